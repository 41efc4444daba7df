"""`driftgrid play`: the table."""

from pathlib import Path


def play(file: Path | None = None, /, *, seed: int | None = None) -> None:
    """Open the table.

    Parameters
    ----------
    file
        A scenario, a day, a map, a saved game, or the name of a shipped scenario. Without it, the start screen.
    seed
        For the dice of a new game. By default the scenario's, or else a new one each time.
    """
    from sim.files.recordings import Session, is_recording
    from sim.files.scenarios.load import load
    from sim.ui.play.journey import Journey
    from sim.ui.play.recent import remember
    from sim.ui.window import launch

    work: Session | Journey | None = None
    if file and is_recording(file):
        work = Session.open(file, journal=True)
        remember(file)
    elif file:
        work = Journey(load(file), seed)
        remember(work.loaded.path)
    launch("Play", work)
