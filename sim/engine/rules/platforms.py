"""A2: moving platforms, and what they carry and push."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.body import FLOATING, PERCHED, UNPROPPED, Body
from sim.engine.events import Shifted
from sim.engine.geometry import NO_PULL, STILL, TOWARDS, Point, add, heading, overlaps, same, subtract, unit, zero
from sim.engine.rules import airborne, momentum, space
from sim.engine.sites import passes, stands
from sim.engine.terms import ABSENT, AIRBORNE, GONE, GROUNDED, NOBODY, ON_MAP
from sim.engine.world import Craft
from sim.grid.tables import CLIMBABLE, OUTSIDE, OVERLAY, SOLID

if TYPE_CHECKING:
    from sim.engine.game import Game
# What a platform's next step comes to.
_FREE: Final = 0
_LEAVES: Final = 1
_STOPPED: Final = 2
_ANY_SIZE: Final = 6  # no gap lets a platform through


def velocity(game: Game, frame: i64) -> Point:
    return zero() if frame == NOBODY else game.world.crafts[frame].velocity


def name(game: Game, frame: i64) -> str:
    return "" if frame == NOBODY else game.world.crafts[frame].id


def _touches(craft: Craft, body: Body, direction: i64, bits: i64 = SOLID) -> bool:
    """Whether the platform has a cell in the box that spans the body's step."""
    x, y, z = unit(direction)
    far = body.side - 1
    low = add(body.at, (min(x, 0), min(y, 0), min(z, 0)))
    return craft.place == ON_MAP and craft.meets(
        low, add(body.at, (far + max(x, 0), far + max(y, 0), far + max(z, 0))), bits
    )


def _touches_a_face(craft: Craft, body: Body, bits: i64 = SOLID) -> bool:
    for side in range(i64(NO_PULL)):
        if _touches(craft, body, TOWARDS[side], bits):
            return True
    return False


def met_by(game: Game, body: Body, direction: i64) -> i64:
    for craft in game.world.crafts:
        if _touches(craft, body, direction):
            return craft.index
    return NOBODY


def touched_by(game: Game, body: Body) -> i64:
    for craft in game.world.crafts:
        if _touches_a_face(craft, body):
            return craft.index
    return NOBODY


def _beside(craft: Craft, body: Body) -> bool:
    return overlaps(body.at, body.side, subtract(craft.at, (1, 1, 1)), add(craft.at, craft.extent))


def _carries(game: Game, craft: Craft, body: Body, boarding: bool) -> bool:
    if craft.place != ON_MAP or not _beside(craft, body):
        return False
    if overlaps(body.at, body.side, craft.at, craft.far_corner()):
        return True
    pull = space.pull(game, body)
    if pull == NO_PULL:
        keeps_pace = boarding or body.frame == craft.index or same(momentum.absolute(game, body), craft.velocity)
        return keeps_pace and _touches_a_face(craft, body)
    if _touches(craft, body, TOWARDS[pull]):
        return not airborne.never_lands(body)
    site = space.site(game, body)
    if body.prop == PERCHED and passes(site, TOWARDS[pull]):
        under = space.in_the_way(game, body, TOWARDS[pull])
        return under != NOBODY and game.bodies[under].frame == craft.index
    return not stands(site, pull) and airborne.state(game, body) != AIRBORNE and _touches_a_face(craft, body, CLIMBABLE)


def _carrier(game: Game, body: Body, boarding: bool) -> i64:
    if body.frame != NOBODY and _carries(game, game.world.crafts[body.frame], body, boarding):
        return body.frame
    for craft in game.world.crafts:
        if _carries(game, craft, body, boarding):
            return craft.index
    return NOBODY


def board(game: Game, body: Body) -> None:
    """One who is put somewhere, or goes there, keeps its velocity relative to whatever is there."""
    if game.world.crafts:
        body.frame = _carrier(game, body, True)


def reframe(game: Game, body: Body) -> None:
    """One who drifts on or off a platform keeps its velocity over the map."""
    frame = _carrier(game, body, False)
    if frame != body.frame:
        over_map, offset = momentum.absolute(game, body), body.offset
        for craft in game.world.crafts:
            if craft.index == body.frame or craft.index == frame:
                offset = _offset_across(craft, body, offset, subtract(over_map, craft.velocity), craft.index == frame)
        body.frame = frame
        if space.pull(game, body) == NO_PULL and not body.creature.mounted:
            body.offset = offset
            momentum.steer(game, body, subtract(over_map, velocity(game, frame)), "A2", "entered")


def _offset_across(craft: Craft, body: Body, offset: Point, relative: Point, boards: bool) -> Point:
    """T2: the part of a cell covered carries over, counted from the platform or from the map.

    At the platform's very edge it starts afresh along an axis on which both move, or the two roundings would hand
    the body back and forth.
    """
    x, y, z = subtract(offset, craft.offset) if boards else add(offset, craft.offset)
    if not _beside(craft, body):
        return x, y, z
    own = craft.velocity
    return (
        i64(0) if own[0] and relative[0] else x,
        i64(0) if own[1] and relative[1] else y,
        i64(0) if own[2] and relative[2] else z,
    )


def state(game: Game, craft: Craft) -> i64:
    if craft.place != ON_MAP:
        return ABSENT
    pull = game.terrain.pulls[game.terrain.field(game.terrain.index(craft.at))]
    game.world.lay(craft, False)
    rests = pull != NO_PULL and _meets_terrain(game, craft, TOWARDS[pull]) == _STOPPED
    game.world.lay(craft, True)
    return GROUNDED if rests else AIRBORNE


def _meets_terrain(game: Game, craft: Craft, direction: i64) -> i64:
    """The platform must be off the overlay."""
    terrain, worst = game.terrain, i64(_FREE)
    x, y, z = unit(direction)
    back, extent = terrain.offsets[heading((min(x, 0), min(y, 0), min(z, 0)))], (1 + abs(x), 1 + abs(y), 1 + abs(z))
    nx, ny, nz = craft.extent
    for k in range(nz):
        for j in range(ny):
            for i in range(nx):
                word = craft.word((i, j, k))
                cell = terrain.index(add(craft.at, (i, j, k)))
                ahead = terrain.word(cell + terrain.offsets[direction])
                if ahead & OUTSIDE and terrain.open:
                    worst = _LEAVES
                elif (
                    ahead & OUTSIDE
                    or (word and ahead & OVERLAY)
                    or (word & SOLID and not terrain.clear(cell + back, extent, _ANY_SIZE))
                ):
                    return _STOPPED
    return worst


def cross_all(game: Game) -> None:
    """T2: leaders go first, so one that is blocked waits to see whether the others clear the way."""
    if not game.world.crafts:
        return
    waiting = [craft for craft in game.world.crafts if craft.place == ON_MAP and momentum.crossing(craft) != STILL]
    while waiting:
        blocked = [craft for craft in waiting if not _cross(game, craft)]
        if len(blocked) == len(waiting):
            for craft in blocked:
                momentum.halt(game, craft, "A2")
            return
        waiting = blocked


def _cross(game: Game, craft: Craft) -> bool:
    direction = momentum.crossing(craft)
    bodies = [body for body in game.bodies if body.place == ON_MAP]
    for body in bodies:
        reframe(game, body)
    riders = [body for body in bodies if body.frame == craft.index]
    game.unsettled = True
    game.world.lay(craft, False)
    met = _meets_terrain(game, craft, direction)
    if met == _LEAVES:
        craft.place, craft.velocity = GONE, zero()
        for body in riders:
            space.leave(game, body, "S1", "gone")
        return True
    start = craft.at
    craft.at = add(start, unit(direction))
    moved: list[Body] = []
    for body in bodies:
        if met == _FREE and _touches(craft, body, STILL) and not _make_way(game, craft, body, direction, moved):
            met = _STOPPED
    if met == _STOPPED:
        craft.at = start
        game.world.lay(craft, True)
        return False
    for body in riders:
        if not _make_way(game, craft, body, direction, moved):
            body.frame = NOBODY
    momentum.enter_next_cell(craft, direction)
    game.world.lay(craft, True)
    if game.telling:
        game.events.append(Shifted("A2", craft.id, start, craft.at, "platform", game.tick))
    _bring_along(game, craft, moved, direction)
    return True


def _make_way(game: Game, craft: Craft, body: Body, direction: i64, moved: list[Body]) -> bool:
    """Add the body to those that move with the platform, after all in its way; or leave `moved` as it was."""
    if body in moved:
        return True
    if (body.creature.mounted and body.frame != craft.index) or momentum.meets_a_surface(game, body, direction):
        return False
    count = len(moved)
    for number in range(body.side * body.side * body.side if body.blocks() else i64(0)):
        other = space.occupant(
            game, space.part(game, body.cell + game.terrain.offsets[direction], body.side, number), 1, body.index
        )
        if other != NOBODY and not _make_way(game, craft, game.bodies[other], direction, moved):
            del moved[count:]
            return False
    moved.append(body)
    return True


def _bring_along(game: Game, craft: Craft, moved: list[Body], direction: i64) -> None:
    for body in moved:
        prop, ahead = body.prop, add(body.at, unit(direction))
        if game.terrain.contains(ahead, body.side):
            space.shift(game, body, ahead, "A2", "carried" if body.frame == craft.index else "pushed")
            body.prop = prop if prop != FLOATING else i64(UNPROPPED)
        else:
            space.leave(game, body, "S1", "gone")
    for body in moved:
        if body.place == ON_MAP and body.frame != craft.index and space.pull(game, body) == NO_PULL:
            speed = momentum.speed_of(subtract(momentum.absolute(game, body), craft.velocity))
            momentum.stop(game, body, craft.index, "A2")
            if speed and _touches_a_face(craft, body):
                momentum.collide(game, body, speed, craft.id)
