"""A token's or platform's way from cell to cell over a stretch of time."""

from dataclasses import dataclass
from math import dist
from typing import Literal

from sim.grid.model import Vector

Gait = Literal["even", "aloft", "leap", "fall", "blink"]


def between(start: Vector, end: Vector, share: float) -> Vector:
    x, y, z = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y, z


@dataclass
class Motion:
    start: float
    end: float
    path: list[Vector]
    gait: Gait = "even"

    def at(self, time: float) -> Vector:
        if time >= self.end:
            return self.path[-1]
        share = max(0, (time - self.start) / (self.end - self.start))
        if self.gait == "blink":
            return self.path[0 if share < 0.5 else -1]
        if self.gait == "leap":
            x, y, z = between(self.path[0], self.path[-1], share)
            over = max(cell[2] for cell in self.path) - max(self.path[0][2], self.path[-1][2])
            rise = max(over, min(0.18 * dist(self.path[0][:2], self.path[-1][:2]), 0.9))
            return x, y, z + 4 * rise * share * (1 - share)
        step, part = divmod((share**2 if self.gait == "fall" else share) * (len(self.path) - 1), 1)
        return between(self.path[int(step)], self.path[min(int(step) + 1, len(self.path) - 1)], part)
