"""Where a creature wants to be."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from sim.engine.body import Body
from sim.engine.geometry import FOOT, Point, add, gap, is_zero, overlaps, span
from sim.engine.memo import mix
from sim.engine.rules import cover
from sim.engine.terms import THREE_QUARTERS_COVER, TOTAL_COVER

if TYPE_CHECKING:
    from sim.engine.game import Game


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Aim:
    """Within `feet` of the cube at `low`, which has no more cover than so. With no feet: in the box to `high`."""

    def __init__(self, low: Point, high: Point, feet: i64, most_cover: i64) -> None:
        self.low = low
        self.high = high
        self.feet = feet
        self.most_cover = most_cover

    def side(self) -> i64:
        return self.high[0] - self.low[0] + 1

    def met(self, game: Game, at: Point, side: i64) -> bool:
        if not self.feet:
            return overlaps(at, side, self.low, self.high)
        return _within(game, at, side, self.low, self.side(), self.feet, self.most_cover)

    def nearest(self, to: Point) -> Point:
        low, high = self.low, self.high
        return max(low[0], min(high[0], to[0])), max(low[1], min(high[1], to[1])), max(low[2], min(high[2], to[2]))

    def fold(self, game: Game, key: i64) -> i64:
        place = game.terrain.index(self.low) << 26 | game.terrain.index(self.high)
        return mix(mix(key, self.feet << 2 | self.most_cover), place)


def _within(game: Game, at: Point, side: i64, goal: Point, goal_side: i64, feet: i64, most_cover: i64) -> bool:
    apart = gap(at, side, goal, goal_side)
    if span(apart, game.rules.diagonals) > feet * FOOT or is_zero(apart):
        return False
    return most_cover == TOTAL_COVER or cover.level(cover.view(game, at, side, goal, goal_side)) <= most_cover


def is_near(game: Game, body: Body, other: Body, feet: i64) -> bool:
    """Whether the body already meets the aim `near` the other."""
    return _within(game, body.at, body.side, other.at, other.side, max(5, feet), THREE_QUARTERS_COVER)


def near(body: Body, feet: i64, most_cover: i64 = THREE_QUARTERS_COVER) -> Aim:
    far = body.side - 1
    return Aim(body.at, add(body.at, (far, far, far)), max(5, feet), most_cover)


def cell(at: Point) -> Aim:
    return Aim(at, at, 0, TOTAL_COVER)
