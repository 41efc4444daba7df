"""`driftgrid replay`: watch a script, a recording or a fight of a batch; check it; or write it out."""

import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from sim.cli.options import Flag
from sim.cli.words import say_written
from sim.files.errors import FileError

if TYPE_CHECKING:
    from sim.balance.replays import Showing


def replay(
    file: Path | None = None,
    /,
    *,
    out: Path | None = None,
    verify: Flag = False,
    fight: int | None = None,
    seed: int | None = None,
    stage: int | None = None,
    tactic: str | None = None,
    target: str | None = None,
    set_: Annotated[list[str] | None, Parameter(name="--set", negative="", json_list=False)] = None,
    first: int = 1,
    last: int | None = None,
    size: str = "1120x630",
    speed: float = 1,
    force: Flag = False,
) -> int:
    """Show a script, a recording or one fight of a batch.

    Parameters
    ----------
    file
        A recording, a scenario, a day, or the name of a shipped one.
    out
        Open no window, and write .gif, .webp, .md (the story), .toml (a scenario with its script) or .driftgrid.
    verify
        Open no window; play it again under today's rules, and name the first step that differs.
    fight
        The number of a batch's fight, from 0. Give the --seed, --tactic, --target and --set that the batch had.
    seed
        Roll with this seed in place of the scenario's.
    stage
        The stage of a day, from 1. By default a fight shows the last that it reached.
    tactic
        The tactic of tokens that name none.
    target
        Their choice of target.
    set_
        Change the scenario, as path=value. It may be given many times.
    first
        The step to begin with, from 1.
    last
        The step to end with.
    size
        The width and height of a film, in pixels.
    speed
        How fast a film plays, from 0.25 to 16.
    force
        Replace a scenario or a recording that --out names.
    """
    from sim.balance.replays import showing_of
    from sim.cli.render import parse_size
    from sim.files.recordings import SUFFIX
    from sim.ui.replay.outputs import check_output, export

    if file is None:
        if out or verify or fight is not None:
            raise FileError.of("replay", "needs a file: a recording, a scenario or a day")
        return _watch(None)
    pixels = parse_size(size)
    if not 0.25 <= speed <= 16:
        raise FileError.of("--speed", "must be from 0.25 to 16")
    if out:
        check_output(out, file)
        if out.suffix.lower() in (".toml", SUFFIX) and os.path.lexists(out) and not force:
            raise FileError.of(out, "already exists; add --force to replace it")
    showing = showing_of(file, fight=fight, seed=seed, stage=stage, tactic=tactic, target=target, overrides=set_ or ())
    showing = replace(_part(showing, first, last), start=first - 1)
    if showing.recording.cut_short:
        print(FileError.of(file, "was cut short, and plays up to its last whole command"), file=sys.stderr)
    if not (out or verify):
        return _watch(showing)
    agrees = _verified(showing, file) if verify else True
    problems = list(showing.problems)
    if out:
        problems += export(showing.recording, out, size=pixels, speed=speed, first=first, progress=_bar)
        say_written(out)
    if problems:
        print(FileError(problems), file=sys.stderr)
    return int(bool(problems) or not agrees)


def _bar(frames: Iterable[Any], count: int) -> Iterable[Any]:
    from rich.console import Console
    from rich.progress import track

    quiet = not sys.stderr.isatty()
    return track(frames, "Drawing", count, console=Console(stderr=True), transient=True, disable=quiet)


def _part(showing: "Showing", first: int, last: int | None) -> "Showing":
    count = len(showing.recording.entries)
    if not 1 <= first <= max(count, 1):
        raise FileError.of("--first", f"must be from 1 to {max(count, 1)}, the last step")
    if last is not None and last < first:
        raise FileError.of("--last", f"must be {first} or more")
    if last is None or last >= count:
        return showing
    return replace(showing, recording=showing.recording.until(last), problems=[])


def _verified(showing: "Showing", file: Path) -> bool:
    from sim.files.recordings.verify import verify
    from sim.story.phrases import count
    from sim.text import printable

    if difference := verify(showing.recording):
        print(FileError.of(file, str(difference)), file=sys.stderr)
    else:
        print(printable(f"{file}: {count(len(showing.recording.entries), 'step')} played again, and none differs"))
    return difference is None


def _watch(showing: "Showing | None") -> int:
    from sim.ui.window import launch

    launch("Replay", showing)
    return 0
