"""S7: sight and cover."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.geometry import TOWARDS, Point, cube_cell, dot, gap, nearest_cell, steps, unit
from sim.engine.lines import HIDDEN, OPEN, centre, corner, trace
from sim.engine.memo import MISSING, mix
from sim.engine.terms import HALF_COVER, NO_COVER, NOBODY, THREE_QUARTERS_COVER, TOTAL_COVER
from sim.grid.tables import LOW

if TYPE_CHECKING:
    from sim.engine.game import Game
_BLOCKED_LINES: Final = 15
_IN_SIGHT: Final = 16


def view(game: Game, at: Point, side: i64, target: Point, target_side: i64) -> i64:
    """What the terrain leaves of the lines from one cube to another. `level` and `in_sight` read the answer."""
    terrain = game.terrain
    key = mix(terrain.shape_key, (terrain.index(at) << 26 | terrain.index(target)) << 6 | side << 3 | target_side)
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
        for eye in range(i64(8)):
            blocked: i64 = 0
            for aim in range(i64(8)):
                met = trace(game.terrain, game.ray, corner(at, side, eye), corner(cell, 1, aim))
                blocked += 0 if met == OPEN else 1
                sight |= 0 if met == HIDDEN else _IN_SIGHT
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
