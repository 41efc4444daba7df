"""Heat maps: their names, and the colours that the report and the window give them."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from sim.balance.results import Heat
from sim.grid.model import Cell, Colour

# For each of tally.HEATS: its title, and what its figures count.
KINDS = {"stand": ("Stand", "turns begun"), "hurt": ("Hurt", "damage"), "die": ("Die", "deaths")}
RAMP: tuple[Colour, ...] = ((84, 44, 150), (178, 54, 134), (240, 104, 70), (252, 186, 66), (255, 250, 190))


def gathered(heat: Heat, kind: str, teams: Iterable[str]) -> dict[Cell, float]:
    total: Counter[Cell] = Counter()
    for team in teams:
        total.update(heat.get((kind, team), {}))
    return dict(total)


def warmth(value: float, most: float) -> float:
    """From 0 to 1. A square root, or the starting cells would outshine all the rest."""
    return float((value / most) ** 0.5)


def ramp(share: float) -> Colour:
    stops = np.linspace(0, 1, len(RAMP))
    red, green, blue = (round(np.interp(share, stops, channel)) for channel in zip(*RAMP, strict=True))
    return red, green, blue
