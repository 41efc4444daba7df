"""Which rule stands in the way of a move that has no route."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.geometry import CELL, FOOT, NO_PULL, Point, feet_up, steps, subtract
from sim.engine.rules import space
from sim.engine.sites import IN_WATER
from sim.engine.steps import direction_of
from sim.engine.terms import MODES, NOBODY

if TYPE_CHECKING:
    from sim.engine.game import Game


def blame(game: Game, body: Body, to: Point, mode: str | None) -> Refusal:
    """The reason is always "no_route"; the rule says why. It searches no farther than the turn's movement."""
    mover = game.mover.of(body, game.bodies)
    if mode is not None:
        mover.keep_to(MODES.index(mode))
        if not mover.limit():
            return Refusal("M1", "no_route", mode)
    cell = game.terrain.index(to)
    there = mover.site(cell)
    if there & IN_WATER and not mover.swim:
        return Refusal("M5", "no_route", body.id)
    blocker = _blocker(game, body, to)
    if blocker != NOBODY:
        return Refusal("M3", "no_route", game.bodies[blocker].id)
    if not mover.fly and space.pull(game, body) == NO_PULL:
        return Refusal("Z1", "no_route", body.id)
    if not mover.fly and not mover.footed(cell, there):
        return Refusal("G3" if mover.pull(there) == NO_PULL else "G2", "no_route", body.id)
    least, left = steps(subtract(to, body.at)) * CELL, max(0, mover.limit() - body.spent)
    return Refusal("S5" if least > left else "M6", "no_route", body.id, feet_up(least), left // FOOT)


def _blocker(game: Game, body: Body, to: Point) -> i64:
    """The first hostile on the route that it would have if nobody were in the way."""
    mover = game.mover
    mover.minds_bodies = False
    node = game.search.find(body.at, to, body.spent, mover.state)
    mover.minds_bodies = True
    if node is None:
        return NOBODY
    cell = body.cell
    for step in game.search.trail(node, vec[i64]()):
        cell += game.terrain.offsets[direction_of(step)]
        if mover.crowding(cell) < 0:
            return space.occupant(game, cell, (mover.full if mover.full.fits(cell) else mover.small).side, body.index)
    return NOBODY
