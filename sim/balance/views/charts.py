"""The data of charts, scaled to run from 0 to 1, for the report and the window to draw."""

from collections import Counter
from dataclasses import dataclass, field

from sim.balance.axes import shown
from sim.balance.results import Batch, Stage
from sim.balance.stats import Spread, quantile
from sim.balance.sweeps import Survey
from sim.balance.tuning import Tuning
from sim.balance.views.phrases import chance_in_full, percent

_MOST_COLUMNS = 20
_MOST_TICKS = 8


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    label: str
    ci95: tuple[float, float] | None = None


@dataclass(frozen=True)
class Lines:
    """Shares against something. `aim` is a share to mark."""

    lines: dict[str, list[Dot]]
    ticks: list[tuple[float, str]] = field(default_factory=list)
    aim: float | None = None


@dataclass(frozen=True)
class Column:
    label: str
    share: float
    height: float


def histogram(rounds: Spread) -> list[Column]:
    """The longest hundredth share the last column, so that a few draws do not squash the rest."""
    if not rounds.counts:
        return []
    first, last = min(rounds.counts), quantile(rounds.counts, 0.99)
    width = 1 + (last - first) // _MOST_COLUMNS
    bins: Counter[int] = Counter()
    for value, runs in rounds.counts.items():
        bins[(min(value, last) - first) // width] += runs
    labels = [str(first + n * width) for n in range(max(bins) + 1)]
    labels[-1] += "+" if max(rounds.counts) > int(labels[-1]) else ""
    return [Column(label, bins[n] / bins.total(), bins[n] / max(bins.values())) for n, label in enumerate(labels)]


def health_lines(stage: Stage) -> Lines:
    last = max(1, min(quantile(stage.rounds.counts, 0.99), stage.last_charted))
    lines = {
        team: [Dot(n / last, min(1, share), f"{percent(share, 0)} after round {n}") for n, share in enumerate(shares)]
        for team, shares in ((team, shares[: last + 1]) for team, shares in stage.health.items())
    }
    return Lines(lines, [(n / last, str(n)) for n in range(0, last + 1, 1 + last // (_MOST_TICKS + 2))])


def day_lines(batch: Batch) -> Lines:
    """The followed team's health as each stage begins and ends. What it regains between them is the rest's."""
    reached = [stage for stage in batch.stages if stage.reached.count]
    dots = [
        Dot((n + along) / len(reached), min(1, share), f"{percent(share, 0)} {when} {stage.name}")
        for n, stage in enumerate(reached)
        for along, share, when in ((0.1, stage.health_before(batch.team), "before"), (0.9, stage.health_after, "after"))
    ]
    every = 1 + len(reached) // (2 * _MOST_TICKS)
    return Lines({batch.team: dots}, [((n + 0.5) / len(reached), str(n + 1)) for n in range(0, len(reached), every)])


def win_lines(survey: Survey) -> Lines:
    """Against the first field, with a line for each value of a second."""
    values = {shown(each.values[0]): each.values[0] for each in survey.points}
    if not all(isinstance(each, int | float) for each in values.values()):
        values = {label: n for n, label in enumerate(values)}
    low, high = min(values.values(), default=0), max(values.values(), default=0)
    places = {label: (value - low) / (high - low) if high > low else 0.5 for label, value in values.items()}
    lines: dict[str, list[Dot]] = {}
    for point in sorted(survey.points, key=lambda each: places[shown(each.values[0])]):
        label = shown(point.values[0])
        name = f"{survey.fields[1]}={shown(point.values[1])}" if len(point.values) > 1 else f"win for {survey.team}"
        dot = Dot(places[label], point.win.value, f"{label}: {chance_in_full(point.win)}", point.win.ci95)
        lines.setdefault(name, []).append(dot)
    ticks: list[tuple[float, str]] = []
    for label, place in sorted(places.items(), key=lambda pair: pair[1]):
        if not ticks or place - ticks[-1][0] >= 0.75 / _MOST_TICKS:
            ticks.append((place, label))
    return Lines(lines, ticks, survey.wanted if isinstance(survey, Tuning) else None)
