"""Draws the manual's pictures from the product itself: `make pictures`."""

import os
import re
import tempfile
from pathlib import Path

import sim
from tests.play.player import Player
from tests.ui.driver import Driver

HERE = Path(__file__).parent


def table() -> None:
    with Player("Play") as user:
        user.drop(sim.load("breach").path)
        user.settle()
        user.hover("raider")
        user.settle()
        user.save_picture(HERE / "table.png")


def editor(scenario: Path) -> None:
    with Driver("Edit") as user:
        user.drop(scenario)
        user.settle()
        user.save_picture(HERE / "editor.png")


def balance(scenario: Path) -> None:
    with Driver("Balance") as user:
        user.drop(scenario)
        user.screen.job.wait()
        user.settle()
        user.save_picture(HERE / "balance.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder  # not the user's own recent files
        ford = Path(folder, "ford.toml")
        (text,) = re.findall(r"```toml\n(.*?)```", (HERE.parent / "tutorial.md").read_text("utf-8"), re.DOTALL)
        ford.write_text(text.replace("count = 2", "count = 7"), "utf-8")
        table()
        editor(ford)
        balance(ford)
        sim.export(sim.record("breach"), HERE / "breach.webp")
