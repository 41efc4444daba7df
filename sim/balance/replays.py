"""Whatever can be replayed, as a recording: a saved game, a script, or one fight of a batch."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sim.engine.rules import goals
from sim.files.errors import FileError, Problem
from sim.files.recordings import Recording, is_recording, read_recording
from sim.files.recordings.sources import record_script
from sim.files.scenarios.load import Loaded, load

if TYPE_CHECKING:
    from sim.balance.fights.setup import Fight
    from sim.files.scenarios.overrides import Overrides


@dataclass(frozen=True)
class Showing:
    """`source` is the scenario or day that it came from, and `problems` are those of a script's last step."""

    recording: Recording
    title: str
    source: Loaded
    problems: list[Problem] = field(default_factory=list)
    start: int = 0  # the position to begin at


def showing_of(
    source: Loaded | Path | str,
    *,
    fight: int | None = None,
    seed: int | None = None,
    stage: int | None = None,
    tactic: str | None = None,
    target: str | None = None,
    overrides: "Overrides" = (),
) -> Showing:
    """A scenario gives its script. With none, or with any option of a batch, it gives a fight: by default number 0."""
    of_a_batch = fight is not None or tactic is not None or target is not None or bool(overrides)
    if not isinstance(source, Loaded) and is_recording(source):
        if of_a_batch or seed is not None or stage is not None:
            raise FileError.of(source, "is a recording, which has its own dice: the options of a batch do not apply")
        recording = read_recording(source)
        return Showing(recording, recording.name, recording.loaded)
    loaded = source if isinstance(source, Loaded) else load(source)
    scripted = loaded.stage(1 if stage is None else stage)
    if not of_a_batch and (scripted.script or not goals.contested(scripted.start(seed))):
        recording, problems = record_script(scripted, seed)
        return Showing(recording, recording.name, loaded, problems)

    from sim.balance.fights.setup import set_up

    setup = set_up(loaded, seed=seed, tactic=tactic, target=target, overrides=overrides)
    return showing_of_fight(setup.fight(fight or 0, stage), setup.loaded)


def showing_of_fight(fight: "Fight", source: Loaded | None = None) -> Showing:
    title = f"{fight.loaded.name}, fight {fight.game.fight}"
    return Showing(fight.record(), title, source or fight.loaded)


def record(
    source: Loaded | Path | str,
    *,
    fight: int | None = None,
    seed: int | None = None,
    stage: int | None = None,
    tactic: str | None = None,
    target: str | None = None,
    overrides: "Overrides" = (),
) -> Recording:
    """What `driftgrid replay` would show. A script that fails is a FileError."""
    showing = showing_of(source, fight=fight, seed=seed, stage=stage, tactic=tactic, target=target, overrides=overrides)
    if showing.problems:
        raise FileError(showing.problems)
    return showing.recording
