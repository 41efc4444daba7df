"""Searching a field for the value at which a team wins as often as is wanted."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from sim.balance.axes import Axis
from sim.balance.batch import Effort
from sim.balance.fights.setup import Setup
from sim.balance.fights.workers import Workers
from sim.balance.stats import Chance
from sim.balance.sweeps import Point, Survey, Surveyor
from sim.files.errors import FileError

DEFAULT_TOLERANCE = 0.03
_FIRST_LOOK = 7  # values spread over the range, since the win rate need not rise or fall all the way
_FINALISTS = 3


@dataclass(frozen=True)
class Tuning(Survey):
    """`value` is None if none was found. `nearest` is then the best that there was.

    `confirmed` is the nearest value's chance to win under `fresh_seed`, which the search did not use.
    """

    wanted: float
    tolerance: float
    found: bool
    value: Any
    nearest: Any
    confirmed: Chance | None
    fresh_seed: int | None


def run_tuning(setup: Setup, axis: Axis, wanted: float, tolerance: float, effort: Effort, workers: Workers) -> Tuning:
    if not 0 <= wanted <= 1:
        raise FileError.of("--win", "must be from 0% to 100%")
    if not 0.001 <= tolerance < 0.5:
        raise FileError.of("--tolerance", "must be at least 0.1%, and under 50%")
    if effort == Effort():
        effort = Effort(precision=tolerance / 2)
    surveyor = Surveyor(setup, [axis], workers)
    tried = _search(surveyor, axis, wanted, effort)

    def miss(point: Point) -> float:
        return abs(point.win.value - wanted)

    checked: list[tuple[Point, int]] = []
    for rank, point in enumerate(sorted(tried, key=miss)[:_FINALISTS]):
        if checked and (miss(checked[-1][0]) <= tolerance or miss(point) > tolerance + point.win.margin):
            break
        seed = setup.seed + 1 + rank
        if again := surveyor.point(point.values, replace(surveyor.variant(point.values), seed=seed), effort):
            checked.append((again, seed))
    best, fresh_seed = min(checked, key=lambda pair: miss(pair[0]), default=(None, None))
    found = best is not None and miss(best) <= tolerance
    return Tuning(
        **surveyor.survey(tried),
        wanted=wanted,
        tolerance=tolerance,
        found=found,
        value=best.values[0] if best and found else None,
        nearest=best.values[0] if best else None,
        confirmed=best.win if best else None,
        fresh_seed=fresh_seed,
    )


def _search(surveyor: Surveyor, axis: Axis, wanted: float, effort: Effort) -> list[Point]:
    """Look across the whole range, then halve each gap across which the win rate passes the one wanted."""
    last = len(axis.values) - 1
    ordered = all(isinstance(axis.values[n], int | float) for n in (0, last))
    looks = min(_FIRST_LOOK, last + 1) if ordered else last + 1
    waiting = sorted({last * n // max(1, looks - 1) for n in range(looks)})
    for index in (0, last):  # a bad end is reported before any time is spent
        surveyor.variant((axis.values[index],))
    tried: dict[int, Point] = {}
    while waiting:
        surveyor.workers.expect(effort.least * (len(waiting) + 1))
        index = waiting.pop(0)
        values = (axis.values[index],)
        point = surveyor.point(values, surveyor.variant(values), effort)
        if point is None:
            break
        tried[index] = point
        waiting = waiting or _next_indices(tried, wanted)
    return [tried[index] for index in sorted(tried)]


def _next_indices(tried: dict[int, Point], wanted: float) -> list[int]:
    misses = {index: tried[index].win.value - wanted for index in sorted(tried)}
    nearest = min(misses, key=lambda index: abs(misses[index]))
    if abs(misses[nearest]) <= tried[nearest].win.margin / 4:
        return []
    gaps = [(low, high) for low, high in pairwise(misses) if high - low > 1]
    crossings = [(low + high) // 2 for low, high in gaps if misses[low] * misses[high] < 0]
    if crossings or min(misses.values()) < 0 < max(misses.values()) or nearest in (min(misses), max(misses)):
        return crossings[:1]
    # A peak or a trough may hide beside the nearest value.
    return [(low + high) // 2 for low, high in gaps if nearest in (low, high)] if len(tried) < 3 * _FIRST_LOOK else []
