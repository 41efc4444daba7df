"""T2, Z3 and Z5 to Z7: drifting, and what stops it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.events import Collided, VelocityChanged
from sim.engine.geometry import (
    CELL,
    FOOT,
    NO_PULL,
    STILL,
    Point,
    add,
    divide,
    heading,
    is_zero,
    length,
    nearest_foot,
    rise,
    same,
    scale,
    sign,
    subtract,
    times,
    unit,
    with_length,
    zero,
)
from sim.engine.mass import Mass
from sim.engine.rules import airborne, gravity, harm, platforms, rolls, space, wrestling
from sim.engine.sites import ANY_SURFACE, IN_WATER, ON_LADDER, passes, stands
from sim.engine.terms import DEAD, EITHER_SKILL, NO_MODE, NOBODY, ON_MAP, TICKS_PER_ROUND, TOP_SPEED

if TYPE_CHECKING:
    from sim.engine.game import Game
MOMENTS: Final = 1 << 12  # in a tick; at top speed a cell still takes a dozen
ACROSS: Final = CELL * TICKS_PER_ROUND * MOMENTS  # a cell, as velocity × moments
NEVER_DUE: Final = 1 << 60


def speed_of(velocity: Point) -> i64:
    """Z3: the true length, to the nearest foot."""
    return nearest_foot(length(velocity))


def steer(game: Game, mass: Mass, velocity: Point, rule: str, cause: str) -> None:
    """Change a velocity, keeping the part of a cell already covered."""
    if length(velocity) > TOP_SPEED * FOOT:
        velocity = with_length(velocity, TOP_SPEED * FOOT)
    changed = not same(velocity, mass.velocity)
    mass.velocity = velocity
    game.restless = True
    if changed and game.world.crafts:
        game.unsettled = True  # A2: who keeps pace with a platform may have changed
    if is_zero(velocity):
        mass.offset = zero()
        if isinstance(mass, Body):
            mass.catching = False
    if game.telling and changed:
        game.events.append(VelocityChanged(rule, mass.id, scale(velocity, 1, FOOT), speed_of(velocity), cause))


def launch(game: Game, mass: Mass, velocity: Point, rule: str, cause: str) -> None:
    """T2: a drift starts from the centre of a cell."""
    mass.offset = zero()
    steer(game, mass, velocity, rule, cause)


def halt(game: Game, mass: Mass, rule: str = "G3") -> None:
    if mass.drifting():
        steer(game, mass, zero(), rule, "stopped")


def absolute(game: Game, body: Body) -> Point:
    """Its velocity over the map."""
    return add(body.velocity, platforms.velocity(game, body.frame))


def _wait_for(offset: i64, velocity: i64) -> i64:
    if not velocity:
        return NEVER_DUE
    return max(0, ACROSS // 2 - offset * sign(velocity) + abs(velocity) - 1) // abs(velocity)


def due(mass: Mass) -> i64:
    """The moments until it reaches a face of its cell."""
    offset, velocity = mass.offset, mass.velocity
    return min(
        _wait_for(offset[0], velocity[0]), min(_wait_for(offset[1], velocity[1]), _wait_for(offset[2], velocity[2]))
    )


def crossing(mass: Mass) -> i64:
    """The direction of the faces that it has reached."""
    offset = mass.offset
    x, y, z = mass.velocity
    return heading(
        (
            i64(0) if _wait_for(offset[0], x) else x,
            i64(0) if _wait_for(offset[1], y) else y,
            i64(0) if _wait_for(offset[2], z) else z,
        )
    )


def coast(mass: Mass, moments: i64) -> None:
    mass.offset = add(mass.offset, times(mass.velocity, moments))


def enter_next_cell(mass: Mass, direction: i64) -> None:
    mass.offset = subtract(mass.offset, times(unit(direction), ACROSS))


def advance(game: Game, end: i64) -> None:
    """T2: run the clock to a tick, from one crossing to the next."""
    left = (end - game.tick) * MOMENTS
    while game.restless and left:
        masses: list[Mass] = [craft for craft in game.world.crafts if craft.place == ON_MAP and craft.drifting()]
        masses += [body for body in game.bodies if body.place == ON_MAP and body.drifting()]
        if not masses:
            break
        soonest = left
        for mass in masses:
            soonest = min(soonest, due(mass))
        left -= soonest
        game.tick, game.stirred = end - left // MOMENTS, True
        for mass in masses:
            coast(mass, soonest)
        platforms.cross_all(game)
        for mass in masses:
            if isinstance(mass, Body):
                _cross(game, mass, [])
        game.follow_up()
    game.tick = end
    if game.restless:
        _resume_falls(game)


def _resume_falls(game: Game) -> None:
    restless = False
    for craft in game.world.crafts:
        restless = restless or craft.drifting()
    for body in game.bodies:
        restless = restless or (body.place == ON_MAP and (body.drifting() or body.fallen > 0))
        if body.fallen:
            game.stirred = True
            game.unsettled = game.unsettled or body.falls_at <= game.tick
    game.restless = restless
    game.follow_up()


def _cross(game: Game, body: Body, followers: list[Body]) -> None:
    direction = crossing(body)
    if direction == STILL or body.place != ON_MAP:
        return
    site = space.site(game, body)
    if not passes(site, direction):
        if leaves_map(game, body.at, body.side, site, direction):
            space.leave(game, body, "S1", "gone")
        else:
            _crash(game, body, direction)
        return
    ahead = space.in_the_way(game, body, direction)
    if ahead != NOBODY:
        leader = game.bodies[ahead]
        if crossing(leader) != STILL and leader not in followers:
            _cross(game, leader, [*followers, body])
            _cross(game, body, [*followers, leader])
        else:
            _meet(game, body, leader)
        return
    came_from = body.cell
    enter_next_cell(body, direction)
    space.shift(game, body, add(body.at, unit(direction)), "T2", "drift")
    body.gait = NO_MODE
    gravity.settle(game, body, came_from)
    if body.catching and body.drifting() and airborne.clings(body, space.site(game, body), NO_PULL):
        _catch_hold(game, body)


def leaves_map(game: Game, at: Point, side: i64, site: i64, direction: i64) -> bool:
    """S1: it goes over the edge of an open map, with no surface to stop it."""
    if not game.terrain.open or game.terrain.contains(add(at, unit(direction)), side):
        return False
    for towards in range(i64(NO_PULL)):
        if stands(site, towards) and rise(towards, direction) < 0:
            return False
    return True


def _crash(game: Game, body: Body, direction: i64) -> None:
    """Z5: it stops dead against the terrain or a platform, and so do those that drift as one behind it (Z6)."""
    craft, partner = platforms.met_by(game, body, direction), wrestling.partner(game, body)
    speed, behind = _speed_past(game, body, craft), _following(game, body, direction)
    abreast = partner is not None and partner.drifting() and meets_a_surface(game, partner, direction)
    for member in behind:
        stop(game, member, craft, "Z5")
    collide(game, body, speed, platforms.name(game, craft))
    if abreast and partner is not None:
        collide(game, partner, speed, platforms.name(game, craft))


def meets_a_surface(game: Game, body: Body, direction: i64) -> bool:
    site = space.site(game, body)
    return not passes(site, direction) and not leaves_map(game, body.at, body.side, site, direction)


def _following(game: Game, body: Body, direction: i64) -> list[Body]:
    """The body, and those of its group that would run into it or into each other."""
    group, line = _drifting_with(game, body), [body]
    for leader in line:
        for member in group:
            if (
                member not in line
                and passes(space.site(game, member), direction)
                and space.in_the_way(game, member, direction) == leader.index
            ):
                line.append(member)
    return line


def _catch_hold(game: Game, body: Body) -> None:
    """Z7: that is a collision."""
    craft = platforms.touched_by(game, body)
    speed = _speed_past(game, body, craft)
    stop(game, body, craft, "Z7")
    collide(game, body, speed, platforms.name(game, craft), "Z7")


def _speed_past(game: Game, body: Body, craft: i64) -> i64:
    return speed_of(subtract(absolute(game, body), platforms.velocity(game, craft)))


def stop(game: Game, body: Body, frame: i64, rule: str) -> None:
    """M9: a grappling pair drifts, and so stops, as one."""
    partner = wrestling.partner(game, body)
    if partner is not None and partner.drifting():
        halt(game, partner, rule)
        partner.frame = frame
    halt(game, body, rule)
    body.frame = frame
    if game.world.crafts:
        game.unsettled = True


def collision_dc(game: Game, speed: i64) -> i64:
    return game.rules.collision_dc + speed // 10


def collide(game: Game, body: Body, speed: i64, other: str, rule: str = "Z5") -> None:
    """Z5: hitting a hard surface hurts in proportion to speed, not distance."""
    if game.telling:
        game.events.append(Collided(rule, body.id, other, speed, body.at))
    tens = speed // 10
    if (
        tens
        and body.life != DEAD
        and not body.is_object()
        and not rolls.check(game, body, EITHER_SKILL, collision_dc(game, speed), "Z5")
    ):
        harm.impact(game, body, tens, False, "Z5", "collision")


def floats_free(game: Game, body: Body) -> bool:
    if body.place != ON_MAP or body.creature.mounted or space.pull(game, body) != NO_PULL:
        return False
    return body.drifting() or not space.site(game, body) & (ANY_SURFACE | ON_LADDER | IN_WATER)


def _meet(game: Game, body: Body, other: Body) -> None:
    """Z6."""
    speed = speed_of(subtract(absolute(game, body), absolute(game, other)))
    group = _drifting_with(game, body)
    if floats_free(game, other):
        join(game, group + [member for member in _drifting_with(game, other) if member not in group], "Z6")
    else:
        for member in group:
            stop(game, member, other.frame, "Z6")
    if other.is_object():
        collide(game, body, speed, other.id)
    elif body.is_object():
        collide(game, other, speed, body.id)


def _drifting_with(game: Game, body: Body) -> list[Body]:
    """Z6: adjacent bodies with one velocity count as one."""
    group = [body]
    others = [
        other
        for other in game.bodies
        if other is not body
        and other.blocks()
        and same(absolute(game, other), absolute(game, body))
        and floats_free(game, other)
    ]
    for member in group:
        near = [other for other in others if space.adjacent(member, other)]
        if near:
            group += near
            others = [other for other in others if other not in near]
    return group


def weight(game: Game, body: Body) -> i64:
    load = i64(0) if body.carrying == NOBODY else game.bodies[body.carrying].creature.weight
    return max(1, body.creature.weight + load)


def join(game: Game, group: list[Body], rule: str) -> None:
    """They go on together, from their cells' centres, at the mean of their velocities by weight."""
    total = x = y = z = 0
    for body in group:
        pounds, velocity = int(weight(game, body)), absolute(game, body)
        total += pounds
        x, y, z = x + pounds * int(velocity[0]), y + pounds * int(velocity[1]), z + pounds * int(velocity[2])
    mean = divide(x, total), divide(y, total), divide(z, total)
    for body in group:
        launch(game, body, subtract(mean, platforms.velocity(game, body.frame)), rule, "joined")
