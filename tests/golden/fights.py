"""The first fight of each shipped scenario's batch, as told. `make golden` writes them anew, for a diff to read."""

from pathlib import Path

import sim
from sim.files.scenarios.shipped import shipped
from sim.ui.replay.outputs import story_of


def told(name):
    return story_of(sim.record(name, fight=0))


def kept(name):
    return Path(__file__).with_name(f"{name}.md")


if __name__ == "__main__":
    for name in shipped():
        kept(name).write_text(told(name), "utf-8")
