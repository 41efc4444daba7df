"""Figures and lists in words, and the shapes in which the terminal, the report and the window set them out."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sim.balance.stats import Estimate
from sim.files.errors import FileError, shorten
from sim.story.phrases import listing

Cell = str | Estimate  # an estimate in a table is a chance, shown with its interval


@dataclass(frozen=True)
class Table:
    """The first `labels` columns are words and the rest figures. `bar` is the column of chances to draw, if any."""

    title: str
    headers: list[str]
    rows: Sequence[Sequence[Cell]]
    labels: int = 1
    bar: int | None = None
    note: str = ""


@dataclass(frozen=True)
class Verdict:
    headline: str
    sentences: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def percent(share: float, digits: int = 1) -> str:
    """Never 0% or 100% for what only nearly is."""
    least = 10.0**-digits
    if 0 < 100 * share <= least / 2:
        return f"<{least:g}%"
    return f">{100 - least:g}%" if 0 < round(100 * (1 - share), 9) <= least / 2 else f"{share:.{digits}%}"


def parse_share(option: str, text: str) -> float:
    """70% or 0.7."""
    number = text.strip().removesuffix("%")
    try:
        share = float(number) / (100 if number != text.strip() else 1)
    except ValueError:
        share = math.nan
    if not 0 <= share <= 1:
        raise FileError.of(option, f'"{shorten(text)}" should be a percentage such as 2%, or a share such as 0.02')
    return share


def _digits(estimate: Estimate) -> int:
    return 2 if estimate.margin < 0.002 else 1


def rate(estimate: Estimate) -> str:
    return percent(estimate.value, _digits(estimate))


def interval(estimate: Estimate) -> str:
    low, high = (f"{100 * end:.{_digits(estimate)}f}" for end in estimate.ci95)
    return f"{low}–{high}%"


def chance_in_full(estimate: Estimate) -> str:
    return f"{rate(estimate)} (95% interval {interval(estimate)})"


def change(estimate: Estimate, scale: int = 1, digits: int = 2) -> tuple[str, str]:
    """A difference, and its interval."""
    value, low, high = (f"{scale * each:+z.{digits}f}" for each in (estimate.value, *estimate.ci95))
    return value, f"{low} to {high}"


def some(names: Sequence[str], most: int = 4) -> str:
    return listing(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def tactics_table(tactics: Mapping[str, Mapping[str, list[str]]]) -> Table:
    rows = [
        [team, player, some(ids) if len(players) > 1 else "all"]
        for team, players in tactics.items()
        for player, ids in players.items()
    ]
    return Table("Who played", ["team", "tactic", "tokens"], rows, labels=3)


def unmodelled_table(unmodelled: Mapping[str, list[str]]) -> Table:
    alike: dict[str, list[str]] = {}
    for id, things in unmodelled.items():
        alike.setdefault("; ".join(things), []).append(id)
    return Table("Not modelled", ["tokens", "abilities"], [[some(ids), things] for things, ids in alike.items()], 2)


def cautions(unmodelled: Mapping[str, list[str]], interrupted: bool) -> list[str]:
    warnings = ["Stopped early: these are the results of what was finished."] if interrupted else []
    if unmodelled:
        warnings.append(f"Some abilities of {some(list(unmodelled))} are not modelled: see the list below.")
    return warnings
