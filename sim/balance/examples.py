"""The fights of a batch that are worth watching."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from sim.balance.command_lines import replay_command
from sim.balance.fights.chunks import Totals
from sim.balance.fights.setup import Setup
from sim.balance.stats import quantile
from sim.engine.series import DRAWN, Kind

OUTCOMES = ("lost", "drawn", "won")  # by series.LOST, DRAWN and WON


@dataclass(frozen=True)
class Example:
    """`margin` is the percentage of its health that the followed team had left, less that of its enemies."""

    fight: int
    outcome: str
    stage: int  # the last reached, from 1
    margin: int
    rounds: int
    command: str | None


def examples(setup: Setup, totals: Totals) -> dict[str, Example]:
    if not totals.kinds:
        return {}
    kinds = sorted(totals.kinds)

    def merit(kind: Kind) -> tuple[int, ...]:
        """A quick win is better than a slow one, and a quick defeat worse."""
        outcome, stage, margin, rounds = kind
        return outcome, stage, margin, rounds if outcome < DRAWN else -rounds

    def distance(kind: Kind) -> tuple[int, ...]:
        outcome, stage, margin, rounds = kind
        return outcome == DRAWN, -stage, abs(margin), -outcome, -rounds

    chosen = {
        "typical": _typical(totals.kinds),
        "closest": min(kinds, key=distance),
        "best": max(kinds, key=merit),
        "worst": min(kinds, key=merit),
    }
    return {name: _example(setup, kind, totals.firsts[kind]) for name, kind in chosen.items()}


def _example(setup: Setup, kind: Kind, fight: int) -> Example:
    outcome, stage, margin, rounds = kind
    return Example(fight, OUTCOMES[outcome], stage + 1, margin, rounds, replay_command(setup, fight, stage + 1))


def _typical(kinds: Counter[Kind]) -> Kind:
    """Of the commonest ending, the median margin; and of those, the median length."""

    def commonest(counts: Counter[int]) -> int:
        return max(counts, key=lambda value: (counts[value], value))

    def median(counts: Counter[int]) -> int:
        return quantile(counts, 0.5)

    picks: list[Callable[[Counter[int]], int]] = [commonest, commonest, median, median]
    left = dict(kinds)
    for place, pick in enumerate(picks):
        counts: Counter[int] = Counter()
        for kind, count in left.items():
            counts[kind[place]] += count
        value = pick(counts)
        left = {kind: count for kind, count in left.items() if kind[place] == value}
    return next(iter(left))
