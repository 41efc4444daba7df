"""Heat maps: their names, and their scale, for the report and the window."""

from collections import Counter
from collections.abc import Iterable

from sim.balance.results import Heat
from sim.grid.model import Cell

# For each of tally.HEATS: its title, and what its figures count.
KINDS = {"stand": ("Stand", "turns begun"), "hurt": ("Hurt", "damage"), "die": ("Die", "deaths")}


def gathered(heat: Heat, kind: str, teams: Iterable[str]) -> dict[Cell, float]:
    total: Counter[Cell] = Counter()
    for team in teams:
        total.update(heat.get((kind, team), {}))
    return dict(total)


def warmth(value: float, most: float) -> float:
    """From 0 to 1. A square root, or the starting cells would outshine all the rest."""
    return float((value / most) ** 0.5)
