"""The player view: what a team sees, and a game that holds no more than it knows."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.game import Game
from sim.engine.geometry import Point, add, steps, subtract
from sim.engine.lines import HIDDEN, cell_of, centre, obstruction
from sim.engine.rules import cover
from sim.engine.scenario import Scenario
from sim.engine.snapshots import Snapshot
from sim.engine.terms import DEAD, NOBODY, ON_MAP, RESERVE, RISEN
from sim.grid.model import Grid

FIRST_RADIUS: Final = 24


def eyes(game: Game, team: str) -> list[Body]:
    """The team's creatures that can look about. A dead Risen has its Ghost."""
    return [
        body
        for body in game.bodies
        if body.creature.team == team
        and body.place == ON_MAP
        and not body.is_object()
        and (body.creature.kind == RISEN if body.life == DEAD else not body.has(marks.BLIND))
    ]


def tokens_seen(game: Game, team: str) -> set[str]:
    """Its own, and those others that one of them sees and that the Architect has not hidden."""
    watchers = eyes(game, team)
    seen = {body.id for body in game.bodies if body.creature.team == team and body.place != RESERVE}
    for body in game.bodies:
        if body.place == ON_MAP and not body.hidden and not body.has(marks.INVISIBLE):
            for watcher in watchers:
                if body.id in seen or cover.in_sight(cover.view(game, watcher.at, watcher.side, body.at, body.side)):
                    seen.add(body.id)
                    break
    for body in game.bodies:
        if body.id in seen and body.carrying != NOBODY and not game.bodies[body.carrying].hidden:
            seen.add(game.bodies[body.carrying].id)
    return seen


def cells_seen(game: Game, at: Point, side: i64) -> vec[u8]:
    """A flag for each cell of the terrain: whether a line from the middle of this cube gets into it.

    Lines to a box's outer cells pass through all its other cells. The box doubles until it holds the map, and
    each looks only where the last one saw to its edge.
    """
    seen = vec[u8](bytes(len(game.terrain.cells)))
    eye = centre(at, side)
    done: i64 = 0
    while done < steps(game.terrain.size):
        radius: i64 = max(FIRST_RADIUS, 2 * done)
        _look_round(game, eye, done, radius, seen)
        done = radius
    return seen


def _look_round(game: Game, eye: Point, done: i64, radius: i64, seen: vec[u8]) -> None:
    terrain, here = game.terrain, cell_of(eye)
    west, east = max(0, here[0] - radius), min(terrain.size[0] - 1, here[0] + radius)
    north, south = max(0, here[1] - radius), min(terrain.size[1] - 1, here[1] + radius)
    bottom, top = max(0, here[2] - radius), min(terrain.size[2] - 1, here[2] + radius)
    for z in range(bottom, top + 1):
        for y in range(north, south + 1):
            whole_row = z == bottom or z == top or y == north or y == south
            x: i64 = west
            while x <= east:
                way = subtract((x, y, z), here)
                far = steps(way)
                if far >= done and (not done or seen[terrain.index(add(here, _shortened(way, done, far)))]):
                    _look(game, eye, (x, y, z), seen)
                x += 1 if whole_row else max(1, east - west)


def _shortened(way: Point, wanted: i64, length: i64) -> Point:
    return (
        (2 * way[0] * wanted + length) // (2 * length),
        (2 * way[1] * wanted + length) // (2 * length),
        (2 * way[2] * wanted + length) // (2 * length),
    )


def _look(game: Game, eye: Point, towards: Point, seen: vec[u8]) -> None:
    terrain, ray = game.terrain, game.ray
    cell, last = terrain.index(cell_of(eye)), terrain.index(towards)
    ray.cast(eye, centre(towards))
    seen[cell] = 1
    while cell != last:
        direction = ray.advance()
        if obstruction(terrain, cell, direction) == HIDDEN:
            return
        cell += terrain.offsets[direction]
        seen[cell] = 1


def stand_in(game: Game, grid: Grid) -> Game:
    """A game with the same creatures on another grid, to `mirror` into. It has no goals or triggers to give away."""
    scenario = game.scenario
    bare = Scenario(grid, [], scenario.name, 0, scenario.listed, scenario.rules, scenario.conditions)
    bare.switches = scenario.switches
    return Game(bare)


def mirror(game: Game, into: Game, tokens: set[str], doors: list[bool]) -> None:
    """Gives a stand-in the game's state, with only these tokens on the map, and the doors as they were last seen."""
    for body in game.bodies[len(into.bodies) :]:
        into.enlist(body.creature)
    state: Snapshot = game.snapshot()
    absent = {int(body.index) for body in game.bodies if body.id not in tokens}
    for body in game.bodies:
        token = state["tokens"][body.id]
        if body.index in absent:
            token["place"] = RESERVE
        for link in ("holding", "held_by", "carrying"):
            if token[link] in absent:
                token[link] = NOBODY
    state["doors"] = doors
    into.restore(state)
