"""Where a creature can go this turn, and the route to one such place."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Final, final

from mypy_extensions import i64

from sim.engine import routes
from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.game import Game
from sim.engine.geometry import FOOT, Point, add, nearest_foot, side_of, unit
from sim.engine.previews.threats import provoked
from sim.engine.rules import conditions, cover, gravity, moving
from sim.engine.steps import LOOSE, SQUEEZED, direction_of, mode_of
from sim.engine.terms import MODES, NO_COVER, TOTAL_COVER
from sim.grid.model import Cell

MOST_PLACES: Final = 70_000  # the nearest, so that no speed can stall the window


@final
class Reach:
    """The places in which a move can end; with `dash`, also those that one more Dash would add."""

    def __init__(self, game: Game, body: Body, mode: str | None, dash: bool) -> None:
        self.game = game
        self.body = body
        self.mode = mode
        self.dashes: dict[int, int] = {}  # by cell: how many more it takes to get there
        self.footed: list[int] = []
        self.edges: dict[int, int] = {}  # where a fall would end, and the cheapest cell to fall from
        self.refusal = moving.cannot_move(body)
        if self.refusal is None:
            self._flood(0)
            if dash:
                self._flood(1)

    def _flood(self, dashes: i64) -> None:
        game, body = self.game, self.body
        body.dashes += dashes
        mover = game.mover.of(body, game.bodies)
        body.dashes -= dashes
        if self.mode is not None:
            mover.keep_to(MODES.index(self.mode))
        for node in routes.flood(game, None, MOST_PLACES):
            cell = node.cell
            if cell not in self.dashes and conditions.cannot_approach(game, body, node.at) is None:
                self.dashes[cell] = dashes
                if mover.footed(cell, mover.site(cell)):
                    self.footed.append(cell)
                elif node.step & LOOSE:
                    girth = body.creature.size - (1 if node.step & SQUEEZED else 0)
                    self.edges.setdefault(gravity.Drop(game, girth, cell, 0).cell, cell)

    def holds(self, at: Cell) -> bool:
        return self.game.terrain.contains(at) and self.game.terrain.index(at) in self.dashes

    def edge_above(self, at: Cell) -> Cell | None:
        """The place to step out to, so as to fall to this one."""
        terrain = self.game.terrain
        if terrain.contains(at) and terrain.index(at) in self.edges:
            return terrain.point(self.edges[terrain.index(at)])
        return None

    def band(self, dashes: int, level: int | None) -> list[Cell]:
        """The places that take so many more Dashes: those of one level, or else those with a footing."""
        terrain = self.game.terrain
        if level is None:
            return [terrain.point(cell) for cell in self.footed if self.dashes[cell] == dashes]
        return [
            terrain.point(cell)
            for cell, needed in self.dashes.items()
            if needed == dashes and cell // terrain.layer - 1 == level
        ]

    def walk(self, to: Cell, via: list[Cell]) -> Walk:
        """The route that `Move` would take. A place out of reach is refused without a search."""
        game, body = self.game, self.body
        game.mover.of(body, game.bodies)
        refusal = self.refusal or routes.cannot_end_at(game, body, to)
        if refusal is not None or not self.holds(to):
            return Walk(refusal or conditions.cannot_approach(game, body, to) or Refusal("M6", "no_route", body.id))
        walk = self._walk(to, via, 0)
        return self._walk(to, via, 1) if walk.refusal is not None and 1 in self.dashes.values() else walk

    def _walk(self, to: Cell, via: list[Cell], dashes: i64) -> Walk:
        game, body, telling = self.game, self.body, self.game.telling
        game.telling = False  # or a refusal would search on, to say how long the route is
        body.dashes += dashes
        route = routes.plan(game, body, to, via, self.mode)
        body.dashes -= dashes
        game.telling = telling
        walk = Walk(route.refusal, [body.at], dashes > 0, nearest_foot(route.cost))
        walk.left = max(0, game.mover.limit() - body.spent - route.cost) // FOOT
        at, sides = body.at, [int(body.side)]
        for step in route.steps:
            at = add(at, unit(direction_of(step)))
            sides.append(side_of(body.creature.size - (1 if step & SQUEEZED else 0)))
            walk.path.append(at)
            walk.modes.append(MODES[mode_of(step)])
            walk.loose, walk.squeezed = step & LOOSE != 0, step & SQUEEZED != 0
        walk.provokes = provoked(game, body, walk.path, sides)
        return walk


@final
@dataclass
class Walk:
    """A route as planned. `path` begins where the creature is, and there is a mode for each step."""

    refusal: Refusal | None
    path: list[Cell] = field(default_factory=list)
    dash: bool = False
    feet: int = 0
    left: int = 0
    modes: list[str] = field(default_factory=list)
    provokes: dict[str, Cell] = field(default_factory=dict)  # who would strike, and where
    loose: bool = False  # it ends over nothing, or in zero-g
    squeezed: bool = False


def least_cover(game: Game, body: Body, at: Point) -> i64:
    """S7: the cover that it would have there from the best placed of its enemies; none if it has none."""
    least: i64 = TOTAL_COVER + 1
    for other in game.bodies:
        if least and other.hostile_to(body) and other.can_act():
            least = min(least, cover.against(game, other.at, other.side, at, body.side, other.index, body.index))
    return NO_COVER if least > TOTAL_COVER else least
