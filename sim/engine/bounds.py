"""A box of cells, in the form that compiled code reads quickly."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64, mypyc_attr

from sim.engine.geometry import Point, overlaps
from sim.grid.model import Box


@final
@mypyc_attr(acyclic=True)
class Bounds:
    """Without a box, it holds nothing."""

    def __init__(self, box: Box | None) -> None:
        self.low: Point = (0, 0, 0) if box is None else box.low
        self.high: Point = (-1, -1, -1) if box is None else box.high

    def meets(self, at: Point, side: i64) -> bool:
        return overlaps(at, side, self.low, self.high)

    def is_empty(self) -> bool:
        return self.high[0] < 0
