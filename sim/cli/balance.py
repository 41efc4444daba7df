"""driftgrid batch, compare, sweep and tune."""

from collections.abc import Callable
from dataclasses import dataclass, field
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from sim.cli.options import Flag
from sim.cli.words import say_written
from sim.files.errors import FileError, shorten

if TYPE_CHECKING:
    from sim.balance.api import Options
    from sim.balance.results import Finding

INTERRUPTED = 130

Texts = Annotated[list[str], Parameter(negative="", json_list=False, show_default=False)]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Shared:
    """The options of every balance command.

    Parameters
    ----------
    runs
        How many fights to play: 2,000 unless --precision is given, and then the most.
    precision
        Play until the 95% interval is within this much either way, such as 0.5%.
    seed
        Roll with this seed in place of the scenario's.
    tactic
        Who plays the tokens that name no tactic: tactician, rush or hold.
    target
        Whom those that name no target go for: best, nearest, weakest, dangerous or spread.
    team
        The team to follow. By default the party, or else the first.
    set
        Override a field, such as token.raider.count=5. May be repeated.
    jobs
        How many processes to use. By default, one for each core.
    scheduler
        The address of a Dask scheduler to use instead.
    json
        Print the result as JSON.
    report
        Also write it as one HTML file.
    """

    runs: int | None = None
    precision: str | None = None
    seed: int | None = None
    tactic: str | None = None
    target: str | None = None
    team: str | None = None
    set: Texts = field(default_factory=list)
    jobs: int | None = None
    scheduler: str | None = None
    json: Flag = False
    report: Path | None = None


_DEFAULTS = Shared()


def batch(file: Path, /, *, shared: Shared = _DEFAULTS, across: Flag = False, csv: Path | None = None) -> int:
    """Fight a scenario or a day many times from its start, and say how it goes.

    Parameters
    ----------
    file
        The file, or the name of a shipped scenario.
    across
        Also give the win rate under each other tactic and choice of target.
    csv
        Write a row for each fight to this file.
    """
    from sim.balance.api import simulate

    _check_output("--csv", csv, (".csv",))
    heat = shared.report is not None
    return _answer(shared, lambda options: simulate(file, shared.runs, heat=heat, across=across, csv=csv, **options))


def compare(a: Path, b: Path | None = None, /, *, change: Texts | None = None, shared: Shared = _DEFAULTS) -> int:
    """Fight two scenarios on the same luck, and give the difference.

    Parameters
    ----------
    a
        The scenario as it is.
    b
        The other. By default A again, for use with --change.
    change
        Override a field in B alone. May be repeated.
    """
    from sim.balance import api

    if b is None and not change:
        raise FileError.of(a, "compare it with what? Give a second file, or --change path=value")
    return _answer(shared, lambda options: api.compare(a, b, shared.runs, change=change or (), **options))


def sweep(file: Path, field: str, second: str | None = None, /, *, shared: Shared = _DEFAULTS) -> int:
    """Vary one or two fields of a scenario, and plot the win rate.

    Parameters
    ----------
    file
        The file, or the name of a shipped scenario.
    field
        A path and its values: token.raider.count=2..8, token.ogre.hp=40..80:10 or map.g=0,0.5,1.
    second
        Another, to try with every value of the first.
    """
    from sim.balance import api
    from sim.balance.axes import split_field

    fields = dict(split_field(text) for text in (field, second) if text is not None)
    if second is not None and len(fields) == 1:
        raise FileError.of(shorten(second), "is the same field as the first")
    return _answer(shared, lambda options: api.sweep(file, fields, shared.runs, **options))


def tune(file: Path, field: str, /, *, win: str, tolerance: str = "3%", shared: Shared = _DEFAULTS) -> int:
    """Search a field for the value that gives a win rate, and confirm it on fresh seeds.

    Parameters
    ----------
    file
        The file, or the name of a shipped scenario.
    field
        A path and the values to search: token.raider.count=1..12 or map.g=0.0..2.0.
    win
        The win rate wanted, such as 70%.
    tolerance
        How near to that is near enough.
    """
    from sim.balance import api
    from sim.balance.axes import split_field
    from sim.balance.views.phrases import parse_share

    path, values = split_field(field)
    wanted, near = parse_share("--win", win), parse_share("--tolerance", tolerance)
    return _answer(shared, lambda options: api.tune(file, path, values, wanted, shared.runs, tolerance=near, **options))


def _check_output(option: str, path: Path | None, suffixes: tuple[str, ...]) -> None:
    """Before the fights, not after them. The suffix keeps a slip from overwriting a scenario."""
    if path is not None and path.suffix.lower() not in suffixes:
        raise FileError.of(path, f"{option} must end in {' or '.join(suffixes)}")


def _answer(shared: Shared, ask: "Callable[[Options], Finding]") -> int:
    from sim.balance.views.phrases import parse_share
    from sim.cli.progress import watching

    _check_output("--report", shared.report, (".html", ".htm"))
    if shared.scheduler is not None:
        import logging

        logging.disable(logging.ERROR)  # Dask logs tracebacks for what we say in a line
    failures: list[str] = []
    with watching() as watcher:
        watcher.on_failure = failures.append
        finding = ask(
            {
                "seed": shared.seed,
                "precision": None if shared.precision is None else parse_share("--precision", shared.precision),
                "tactic": shared.tactic,
                "target": shared.target,
                "team": shared.team,
                "overrides": shared.set,
                "jobs": shared.jobs,
                "scheduler": shared.scheduler,
                "watcher": watcher,
            }
        )
    try:
        print(dumps(finding.json(), default=str) if shared.json else finding, flush=True)
    finally:  # a closed pipe must not cost the report
        if shared.report:
            finding.report(shared.report)
            say_written(shared.report)
    if failures:
        raise FileError.of("", failures[0])
    return INTERRUPTED if watcher.stopped else 0
