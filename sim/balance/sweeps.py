"""The same batch at each value of one or two fields."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from sim.balance.axes import MOST_POINTS, Axis
from sim.balance.batch import Effort, run_batch
from sim.balance.fights.setup import Setup
from sim.balance.fights.workers import Workers
from sim.balance.results import PRIVATE, Batch, Finding, unite
from sim.balance.stats import Chance
from sim.files.errors import FileError


@dataclass(frozen=True)
class Point:
    """`values` has one for each field. `deaths` is the mean number in the followed team."""

    values: tuple[Any, ...]
    win: Chance
    draw: Chance
    wipe: Chance
    deaths: float
    mean_rounds: float

    @classmethod
    def of(cls, values: tuple[Any, ...], batch: Batch) -> "Point":
        return cls(values, batch.win, batch.draw_chance, batch.wipe_chance, batch.deaths, batch.mean_rounds)


@dataclass(frozen=True)
class Survey(Finding):
    """Batches of several variants of a scenario."""

    name: str
    seed: int
    team: str
    interrupted: bool
    fields: list[str]
    points: list[Point]
    tactics: dict[str, dict[str, list[str]]]
    unmodelled: dict[str, list[str]]
    setup: Setup = field(repr=False, compare=False, metadata=PRIVATE)


@dataclass(frozen=True)
class Sweep(Survey):
    """The last field varies fastest in `points`."""


class Surveyor:
    """Plays variants, and keeps of each no more than a survey needs."""

    def __init__(self, setup: Setup, axes: Sequence[Axis], workers: Workers) -> None:
        self.setup, self.workers = setup, workers
        self.paths = [each.path for each in axes]
        self.tactics: dict[str, dict[str, list[str]]] = {}
        self.unmodelled: dict[str, list[str]] = {}

    def variant(self, values: tuple[Any, ...]) -> Setup:
        return self.setup.changed(dict(zip(self.paths, values, strict=True)))

    def point(self, values: tuple[Any, ...], variant: Setup, effort: Effort) -> Point | None:
        """None if it was stopped first."""
        batch = run_batch(variant, effort, self.workers)
        for team, players in batch.tactics.items():
            unite(self.tactics.setdefault(team, {}), players)
        unite(self.unmodelled, batch.unmodelled)
        return None if batch.interrupted else Point.of(values, batch)

    def survey(self, points: list[Point]) -> dict[str, Any]:
        """The fields that every kind of Survey has."""
        setup = self.setup
        stopped = self.workers.stopped
        survey = Survey(
            setup.loaded.name, setup.seed, setup.team, stopped, self.paths, points, self.tactics, self.unmodelled, setup
        )
        return vars(survey)


def run_sweep(setup: Setup, axes: Sequence[Axis], effort: Effort, workers: Workers) -> Sweep:
    """Every point has the same seed, so the curve is smoother than its intervals suggest."""
    if len(axes) not in (1, 2) or len({each.path for each in axes}) != len(axes):
        raise FileError.of("sweep", "takes one field, or two different ones")
    if (size := math.prod(len(each.values) for each in axes)) > MOST_POINTS:
        raise FileError.of("sweep", f"{size:,} points are over the limit of {MOST_POINTS}")
    surveyor = Surveyor(setup, axes, workers)
    grid = list(product(*(list(each.values) for each in axes)))
    for values in grid:  # a bad value is reported before any time is spent
        if not workers.stopped:
            surveyor.variant(values)
    points: list[Point] = []
    for values in grid:
        workers.expect(effort.least * (size - len(points)))
        point = surveyor.point(values, surveyor.variant(values), effort)
        if point is None:
            break
        points.append(point)
    return Sweep(**surveyor.survey(points))
