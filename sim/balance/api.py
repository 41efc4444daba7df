"""The balance commands as functions. Their keywords are the command line's options."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

from sim.balance.axes import axis
from sim.balance.batch import Effort, across_tactics, run_batch
from sim.balance.comparison import Comparison, run_comparison
from sim.balance.fights.setup import ScenarioOrFile, Setup, set_up
from sim.balance.fights.workers import Watcher, Workers
from sim.balance.results import Batch
from sim.balance.sweeps import Sweep, run_sweep
from sim.balance.tuning import DEFAULT_TOLERANCE, Tuning, run_tuning
from sim.balance.views.rows import fight_rows
from sim.engine.tactics.players import Tactic
from sim.files.scenarios.overrides import Overrides


class Options(TypedDict, total=False):
    """What every function here takes. `precision` is a share: 0.005 is ±0.5%."""

    seed: int | None
    precision: float | None
    tactic: str | Tactic | Mapping[str, Tactic] | None
    target: str | None
    team: str | None
    overrides: Overrides
    jobs: int | None
    scheduler: str | None
    watcher: Watcher | None


def simulate(
    scenario: ScenarioOrFile,
    runs: int | None = None,
    *,
    heat: bool = False,
    across: bool = False,
    csv: Path | str | None = None,
    **options: Unpack[Options],
) -> Batch:
    """Fight a scenario or a day many times from its start.

    `heat` gathers heat maps, `across` adds the win rate under other tactics, and `csv` gets a row for each fight.
    """
    effort, workers = _effort_and_workers(runs, options)
    setup = _setup(scenario, options)
    with workers, nullcontext() if csv is None else fight_rows(Path(csv), setup) as on_rows:
        batch = run_batch(setup, effort, workers, heat=heat, on_rows=on_rows)
        variants = across_tactics(batch, effort, workers) if across else []
        return replace(batch, across=variants, interrupted=workers.stopped)


def compare(
    a: ScenarioOrFile,
    b: ScenarioOrFile | None = None,
    runs: int | None = None,
    *,
    change: Overrides = (),
    **options: Unpack[Options],
) -> Comparison:
    """Fight two scenarios on the same luck. `change` overrides fields of B alone, which is by default A again."""
    effort, workers = _effort_and_workers(runs, options)
    first = _setup(a, options)
    second = first if b is None else _setup(b, options | {"team": options.get("team") or first.team})
    with workers:
        return run_comparison(first, second.changed(change) if change else second, effort, workers)


def sweep(
    scenario: ScenarioOrFile,
    fields: Mapping[str, str | Iterable[Any]],
    runs: int | None = None,
    **options: Unpack[Options],
) -> Sweep:
    """A batch for each value of one or two fields: {"token.raider.count": range(2, 9)}, or "2..8"."""
    effort, workers = _effort_and_workers(runs, options)
    axes = [axis(path, values) for path, values in fields.items()]
    with workers:
        return run_sweep(_setup(scenario, options), axes, effort, workers)


def tune(
    scenario: ScenarioOrFile,
    field: str,
    values: str | Iterable[Any],
    win: float,
    runs: int | None = None,
    *,
    tolerance: float = DEFAULT_TOLERANCE,
    **options: Unpack[Options],
) -> Tuning:
    """Search a field's values for one at which the team's chance is within `tolerance` of `win`."""
    effort, workers = _effort_and_workers(runs, options)
    searched = axis(field, values, fine=True)
    with workers:
        return run_tuning(_setup(scenario, options), searched, win, tolerance, effort, workers)


def _effort_and_workers(runs: int | None, options: Options) -> tuple[Effort, Workers]:
    if strays := sorted(options.keys() - Options.__optional_keys__):
        raise TypeError(f"unexpected keyword argument {strays[0]!r}")
    workers = Workers(options.get("jobs"), options.get("scheduler"), options.get("watcher") or Watcher())
    return Effort(runs, options.get("precision")), workers


def _setup(scenario: ScenarioOrFile, options: Options) -> Setup:
    return set_up(
        scenario,
        seed=options.get("seed"),
        tactic=options.get("tactic"),
        target=options.get("target"),
        team=options.get("team"),
        overrides=options.get("overrides", ()),
    )
