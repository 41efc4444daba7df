"""Estimates with 95% intervals, and how many runs an interval of a given width takes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

Z = 1.959963984540054  # 95% of a normal distribution lies within so many standard deviations


@dataclass(frozen=True)
class Estimate:
    value: float
    ci95: tuple[float, float]

    @property
    def margin(self) -> float:
        """Half the interval's width."""
        return (self.ci95[1] - self.ci95[0]) / 2

    def covers(self, value: float) -> bool:
        return self.ci95[0] <= value <= self.ci95[1]


@dataclass(frozen=True)
class Chance(Estimate):
    """Something that happened in `count` runs out `of` so many."""

    count: int
    of: int


@dataclass(frozen=True)
class Spread:
    """Of a whole number. 90% of the runs lie from `p5` to `p95`, and `counts` has the runs at each value."""

    mean: Estimate
    median: int
    p5: int
    p95: int
    counts: dict[int, int]


def chance(count: int, of: int) -> Chance:
    """Wilson's interval, which holds up near 0% and 100%."""
    if not of:
        return Chance(0.0, (0.0, 1.0), 0, 0)
    centre = (count + Z * Z / 2) / (of + Z * Z)
    half = Z * math.sqrt(count * (of - count) / of + Z * Z / 4) / (of + Z * Z)
    return Chance(count / of, (centre - half if count else 0.0, centre + half if count < of else 1.0), count, of)


def paired_difference(gained: int, lost: int, of: int) -> Estimate:
    """Between two chances, from the pairs of runs in which only one came true: Bonett and Price's interval."""
    up, down = (gained + 1) / (of + 2), (lost + 1) / (of + 2)
    half = Z * math.sqrt((up + down - (up - down) ** 2) / (of + 2))
    return Estimate((gained - lost) / max(1, of), (max(-1.0, up - down - half), min(1.0, up - down + half)))


def mean(counts: Mapping[int, int]) -> Estimate:
    """Of values, each with the number of runs that had it."""
    runs, total = sum(counts.values()), sum(value * count for value, count in counts.items())
    if runs < 2:
        return Estimate(total, (total, total))
    squares = sum(value * value * count for value, count in counts.items())
    student = Z + 2.4 / (runs - 1) + 8 / (runs - 1) ** 3 + 2 / (runs - 1) ** 2 * (runs > 2)  # near Student's t
    half = student * math.sqrt((runs * squares - total * total) / (runs - 1)) / runs
    return Estimate(total / runs, (total / runs - half, total / runs + half))


def quantile(counts: Mapping[int, int], share: float) -> int:
    left = share * sum(counts.values())
    for value in sorted(counts):
        left -= counts[value]
        if left <= 0:
            return value
    return 0


def spread(counts: Mapping[int, int]) -> Spread:
    median, low, high = (quantile(counts, share) for share in (0.5, 0.05, 0.95))
    return Spread(mean(counts), median, low, high, dict(sorted(counts.items())))


def runs_for(precision: float, runs: int, margin: float) -> int:
    """How many runs in all should bring a margin down to `precision`."""
    return math.ceil(runs * (margin / precision) ** 2)


def next_look(precision: float, runs: int, margin: float) -> int:
    """After how many runs to look at the interval again, or `runs` itself once it is narrow enough.

    Looks are few and the first is late, since stopping on a lucky streak would make the interval lie.
    """
    if not runs:
        return max(100, math.ceil(5 / precision))
    if margin <= precision:
        return runs
    return min(4 * runs, max(runs_for(precision, runs, margin), runs + runs // 50))
