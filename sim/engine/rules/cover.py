"""S7: sight and cover."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.geometry import TOWARDS, Point, cube_cell, dot, gap, nearest_cell, steps, subtract, unit
from sim.engine.lines import HIDDEN, OPEN, centre, corner, is_empty, is_walled, trace
from sim.engine.memo import MISSING, beside, mix
from sim.engine.terms import HALF_COVER, NO_COVER, NOBODY, THREE_QUARTERS_COVER, TOTAL_COVER
from sim.grid.tables import LOW, SOLID

if TYPE_CHECKING:
    from sim.engine.game import Game
_BLOCKED_LINES: Final = 15
_IN_SIGHT: Final = 16


def view(game: Game, at: Point, side: i64, target: Point, target_side: i64) -> i64:
    """What the terrain leaves of the lines from one cube to another. `level` and `in_sight` read the answer."""
    terrain = game.terrain
    key = beside(mix(terrain.shape_key, terrain.index(target) << 6 | side << 3 | target_side), terrain.index(at))
    found = game.sights.get(key)
    if found == MISSING:
        found = _draw_lines(game, at, side, target, target_side)
        game.sights.put(key, found)
    return found


def _draw_lines(game: Game, at: Point, side: i64, target: Point, target_side: i64) -> i64:
    fewest: i64 = 8
    sight: i64 = 0
    for number in range(target_side * target_side * target_side):
        cell = cube_cell(target, target_side, number)
        if is_empty(game.terrain, at, side, cell):
            return _IN_SIGHT
        if is_walled(game.terrain, at, side, cell):
            continue
        # Along an axis on which two cells are level, the lines stay in that layer, so either corner gives the same.
        alike: i64 = 0
        lines: i64 = 1
        x, y, z = subtract(cell, at)
        if side == 1:
            alike = (0 if x else 1) | (0 if y else 2) | (0 if z else 4)
            lines = (1 if x else 2) * (1 if y else 2) * (1 if z else 2)
        for eye in range(i64(8)):
            if eye & alike:
                continue
            blocked: i64 = 0
            for aim in range(i64(8)):
                if aim & alike:
                    continue
                met = trace(game.terrain, game.ray, corner(at, side, eye), corner(cell, 1, aim))
                if met != OPEN:
                    blocked += lines
                if met != HIDDEN:
                    sight = _IN_SIGHT
                if blocked >= fewest and sight:
                    break
            fewest = min(fewest, blocked)
            if not fewest:
                return sight
    return fewest | sight


def level(view: i64) -> i64:
    blocked = view & _BLOCKED_LINES
    if blocked == 8:
        return TOTAL_COVER
    return i64(THREE_QUARTERS_COVER) if blocked > 4 else min(blocked, HALF_COVER)


def in_sight(view: i64) -> bool:
    return view & _IN_SIGHT != 0


def shielded(game: Game, body: Body, target: Body) -> bool:
    return level(view(game, body.at, body.side, target.at, target.side)) == TOTAL_COVER


def hidden_cell(game: Game, body: Body, at: Point) -> bool:
    if game.terrain.word(game.terrain.index(at)) & SOLID:
        return True
    return level(view(game, body.at, body.side, at, 1)) == TOTAL_COVER


def could_see(body: Body, target: Body) -> bool:
    """As far as their conditions go."""
    return not body.has(marks.BLIND) and not target.has(marks.INVISIBLE)


def sees(game: Game, body: Body, target: Body) -> bool:
    return could_see(body, target) and in_sight(view(game, body.at, body.side, target.at, target.side))


def against(game: Game, at: Point, side: i64, target: Point, target_side: i64, shooter: i64, covered: i64) -> i64:
    """The cover that one cube has from another. The bodies with the last two indices are not in the way."""
    found = level(view(game, at, side, target, target_side))
    apart = gap(at, side, target, target_side)
    if found != NO_COVER or steps(apart) <= 1:
        return found
    terrain = game.terrain
    drop = dot(apart, unit(TOWARDS[terrain.pulls[terrain.field(terrain.index(target))]]))
    if drop > 0 and 2 * drop * drop >= dot(apart, apart):
        return NO_COVER  # from 45° or more above
    here = nearest_cell(at, side, nearest_cell(target, target_side, at))
    end = nearest_cell(target, target_side, here)
    game.ray.cast(centre(here), centre(end))
    cell, last = terrain.index(here), terrain.index(end)
    while True:
        cell += terrain.offsets[game.ray.advance()]
        if cell == last:
            return NO_COVER
        other = i64(game.occupants[cell]) - 1
        if other != NOBODY and other != shooter and other != covered:
            return HALF_COVER
        if terrain.word(cell) & LOW and steps(gap(terrain.point(cell), 1, target, target_side)) == 1:
            return HALF_COVER


def between(game: Game, attacker: Body, target: Body) -> i64:
    return against(game, attacker.at, attacker.side, target.at, target.side, attacker.index, target.index)


def bonus(game: Game, cover: i64) -> i64:
    """To AC and Dexterity saves."""
    if cover == NO_COVER:
        return 0
    return game.rules.half_cover if cover == HALF_COVER else game.rules.three_quarters_cover
