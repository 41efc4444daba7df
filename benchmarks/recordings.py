"""CPU time to record, save, open, seek in and export 10,000 commands, against the targets.

Run it from the project's folder: python -m benchmarks.recordings
"""

import gc
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = "dummy"

import sim
from sim.engine.tactics.players import Players
from sim.files.recordings import Session, read_recording
from sim.ui.window import Window

COMMANDS = 10_000


def timed(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return 1000 * (time.process_time() - start)


def endless_fight() -> Session:
    """The opening scenario between tactics, with everyone healed before they can fall."""
    session = Session.start(sim.load("breach"))
    game = session.game
    players = Players(game, "hold")
    while session.position < COMMANDS:
        hurt = next((body for body in game.bodies if body.hp < body.creature.hp), None)
        session.apply(sim.rulings.SetToken(hurt.id, hp=hurt.creature.hp) if hurt else players.next_command())
    return session


def main() -> int:
    gc.set_threshold(50_000)  # as the `driftgrid` command does
    session, luck = endless_fight(), random.Random(0)
    places = [luck.randrange(COMMANDS) for _ in range(100)]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        path = Path(folder, "long.driftgrid")
        figures = [
            ("save", timed(lambda: session.save(path)), 500),
            ("open", timed(lambda: read_recording(path)), 2000),
        ]
        print(f"{COMMANDS:,} commands take {path.stat().st_size / 1e6:.1f} MB")
        fight = sim.record("barrow", fight=0)
        for name, recording, suffix, target in (
            ("export as Markdown", session.recording, "md", 3000),
            ("export as a scenario, and run that", session.recording, "toml", 5000),
            (f"a 1120×630 GIF of a fight of {len(fight.entries)} commands", fight, "gif", 15_000),
        ):
            figures.append((name, timed(partial(sim.export, recording, Path(folder, f"out.{suffix}"))), target))
        live = Session(session.recording, journal=True)
        live.apply(sim.commands.EndTurn())
        turns = [timed(lambda: live.apply(sim.commands.EndTurn())) for _ in range(100)]
        live.close()
    figures.append(("record a command, with the journal", sum(turns) / len(turns), 5))
    figures.append(("seek, the slowest of 100", max(timed(lambda n=n: session.seek(n)) for n in places), 50))
    window = Window(size=(1920, 1080), scale=1)
    window.hand("Replay", session.history)
    for _ in range(20):
        window.draw()
    seeks = [timed(lambda n=n: (window.screen.reel.seek(n), window.draw())) for n in places]
    figures.append(("seek and draw 1920×1080, the slowest of 100", max(seeks), 50))
    for name, spent, target in figures:
        print(f"{name:46} {spent:7.1f} ms (target {target} ms)")
    return int(any(spent > target for _, spent, target in figures))


if __name__ == "__main__":
    sys.exit(main())
