"""What tokens and platforms have in common: a place and a velocity."""

from mypy_extensions import i64, mypyc_attr

from sim.engine.geometry import Point, is_zero, zero
from sim.engine.terms import ON_MAP


@mypyc_attr(acyclic=True)
class Mass:
    def __init__(self, id: str, index: i64, at: Point) -> None:
        self.id = id
        self.index = index
        self.place: i64 = ON_MAP
        self.at = at  # the lowest corner
        self.velocity = zero()  # fixed-point feet a round
        self.offset = zero()  # T2: from the cell's centre, as velocity × moments

    def drifting(self) -> bool:
        return not is_zero(self.velocity)
