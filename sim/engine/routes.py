"""M6: the cheapest route to a cell, and all the cells that a creature can reach."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.geometry import FOOT, Point, feet_up, heading, steps, subtract
from sim.engine.rules import conditions, obstacles, space, speeds
from sim.engine.search import Node
from sim.engine.sites import FITS
from sim.engine.steps import CROWDED, LOOSE, UNLIMITED, cost_of, state_after
from sim.engine.terms import MODES, NOBODY
from sim.grid.model import Cell

if TYPE_CHECKING:
    from sim.engine.game import Game
LOOK_AHEAD: Final = 300 * FOOT  # past the turn's movement, to say what a route that is too long would cost


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Route:
    def __init__(self, steps: vec[i64], cost: i64, refusal: Refusal | None = None) -> None:
        self.steps = steps
        self.cost = cost
        self.refusal = refusal


def plan(game: Game, body: Body, to: Point, via: list[Cell] | None, mode: str | None, extra: i64 = 0) -> Route:
    """`extra` lets it go that much farther than the turn allows."""
    mover = game.mover.of(body, game.bodies)
    if mode is not None:
        if mode not in MODES:
            return _refused(space.absent(None, mode))
        mover.keep_to(MODES.index(mode))
    if extra:
        mover.extend_to(mover.limit() + extra)
    refusal = cannot_end_at(game, body, to)
    if refusal is not None:
        return _refused(refusal)
    route, at, spent, state = vec[i64](capacity=16), body.at, body.spent, mover.state
    legs: i64 = 0 if via is None else len(via)
    for leg in range(legs + 1):
        goal = to
        if via is not None and leg < legs:
            goal = via[leg]
        inside = game.terrain.contains(goal)
        if inside and via is not None and steps(subtract(goal, at)) == 1:
            # A waypoint next to the last is stepped to directly.
            step = mover.step(game.terrain.index(at), heading(subtract(goal, at)), spent, state)
            if step and (leg == legs or not step & LOOSE):
                route, at, spent, state = append(route, step), goal, spent + cost_of(step), state_after(step)
                continue
        node = game.search.find(at, goal, spent, state) if inside else None
        if node is None or (leg < legs and node.step & LOOSE):
            return _refused(_no_route(game, body, to, via, mode, extra))
        route, at, spent, state = game.search.trail(node, route), goal, node.spent, node.state
    if not len(route):
        return _refused(Refusal("M6", "already_there", body.id))
    refusal = conditions.cannot_approach(game, body, to)
    return Route(route, spent - body.spent, None if extra else refusal)


def _refused(refusal: Refusal) -> Route:
    return Route(vec[i64](), 0, refusal)


def _no_route(game: Game, body: Body, to: Point, via: list[Cell] | None, mode: str | None, extra: i64) -> Refusal:
    if not extra and game.telling:
        limit = game.mover.limit()
        longer = plan(game, body, to, via, mode, min(LOOK_AHEAD, limit + 30 * FOOT))
        if longer.refusal is None:
            return speeds.lacks("M6", body, longer.cost, limit) or Refusal(
                "M1", "mode_too_slow", body.id, feet_up(longer.cost)
            )
        return obstacles.blame(game, body, to, mode)
    return Refusal("M6", "no_route", body.id)


def cannot_end_at(game: Game, body: Body, to: Point) -> Refusal | None:
    """`game.mover` must be the body's."""
    if not game.terrain.contains(to):
        return Refusal("S1", "off_map", body.id)
    mover, cell = game.mover, game.terrain.index(to)
    if not mover.site(cell) & FITS:
        return Refusal("S2", "solid", body.id)
    other = space.occupant(game, cell, (mover.full if mover.full.fits(cell) else mover.small).side, body.index)
    return None if other == NOBODY else Refusal("M3", "occupied", game.bodies[other].id)


def flood(game: Game, body: Body | None = None, most: i64 = UNLIMITED) -> list[Node]:
    """Where `game.mover` can end a move, cheapest first, from its own cell on. The nodes last until the next search."""
    search, mover = game.search, game.mover
    body = body or mover.bodies[mover.index]
    search.flood()
    search.begin(body.at, body.spent, mover.state)
    found: list[Node] = []
    node = search.pop()
    while node is not None and len(found) < most:
        search.expand(node)
        if not node.step & CROWDED and search.is_best(node):
            found.append(node)
        node = search.pop()
    return found
