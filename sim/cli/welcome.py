"""Plain `driftgrid`: the opening scenario, on the table or else in words."""

import sys

from sim.files.scenarios.shipped import shipped

OPENING = "breach"
_RUNS = 300


def welcome() -> None:
    from sim.cli.play import play
    from sim.ui.window import NoDisplay

    try:
        play(shipped()[OPENING])
    except NoDisplay as error:
        print(f"{error}. Here is one fight in words instead, and then many in figures.\n", file=sys.stderr)
        _tell()


def _tell() -> None:
    from sim.balance.api import simulate
    from sim.balance.views.terminal import told_briefly
    from sim.cli.progress import watching
    from sim.story import tell

    with watching() as watcher:
        batch = simulate(shipped()[OPENING], _RUNS, watcher=watcher)
    if batch.examples:
        fight = batch.fight("typical")
        print(f"{batch.name}\n{fight.loaded.about}")
        for line in tell(fight.play(), fight.loaded.scenario):
            print({"round": "\n", "turn": "  "}.get(line.kind, "    "), line, sep="")
    print(
        f"\n{told_briefly(batch)}\n\nFor more: driftgrid batch {OPENING} --report {OPENING}.html, or driftgrid --help"
    )
