"""Z1, Z2, Z4 and Z7: what a creature can do about its drift."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.geometry import (
    FOOT,
    NO_PULL,
    TOWARDS,
    Point,
    add,
    dot,
    feet_up,
    from_feet,
    is_zero,
    length,
    subtract,
    unit,
    with_length,
)
from sim.engine.rules import airborne, basics, momentum, moving, platforms, resources, scenery, space, speeds, wrestling
from sim.engine.sites import ON_LADDER, passes, stands
from sim.engine.terms import FLY, NOBODY, ON_MAP, TOP_SPEED
from sim.grid.model import Vector

if TYPE_CHECKING:
    from sim.engine.game import Game
_ROUNDING: Final = 2  # of each part of a vector may lengthen the whole by so much


def push_speed(body: Body) -> i64:
    """Z2: half the Strength score."""
    return body.sheet.strength // 2 * FOOT


def object_at(game: Game, body: Body, side: i64) -> Body | None:
    """Z6: an object against one of the body's faces is a hard surface."""
    if not passes(space.site(game, body), TOWARDS[side]):
        return None
    index = space.in_the_way(game, body, TOWARDS[side])
    return game.bodies[index] if index != NOBODY and game.bodies[index].is_object() else None


def rests_on_object(game: Game, body: Body) -> bool:
    for side in range(i64(NO_PULL)):
        other = object_at(game, body, side)
        if other is not None and not other.drifting() and not body.is_object():
            return True
    return False


@final
class Push:
    """What would come of pushing off in a direction: a refusal, or a velocity in the body's own frame."""

    def __init__(self, game: Game, body: Body, direction: Point) -> None:
        self.velocity = with_length(direction, push_speed(body))
        self.refusal: Refusal | None = Refusal("Z2", "no_surface", body.id)
        self._find_surface(game, body, direction)  # in here, mypyc would take `refusal` never to become None

    def _find_surface(self, game: Game, body: Body, direction: Point) -> None:
        site, push = space.site(game, body), self.velocity
        if site & ON_LADDER:
            self._try(game, body, push, platforms.velocity(game, body.frame))
        for side in range(i64(NO_PULL)):
            other = object_at(game, body, side)
            if self.refusal is None or not (stands(site, side) or other is not None):
                continue
            if dot(direction, unit(TOWARDS[side])) > 0:
                if self.refusal.reason == "no_surface":
                    self.refusal = Refusal("Z2", "into_surface", body.id)
            elif other is not None:
                self._try(game, body, push, momentum.absolute(game, other))
            else:
                self._try(game, body, push, platforms.velocity(game, platforms.met_by(game, body, TOWARDS[side])))

    def _try(self, game: Game, body: Body, push: Point, surface: Point) -> None:
        drift = momentum.speed_of(subtract(momentum.absolute(game, body), surface))
        if drift * FOOT > push_speed(body):
            self.refusal = Refusal("Z2", "too_fast", body.id, drift, push_speed(body) // FOOT)
        else:
            self.refusal = None
            self.velocity = subtract(add(surface, push), platforms.velocity(game, body.frame))


def aim(direction: Vector) -> Point:
    """A vector of any size as ints."""
    longest = max(abs(direction[0]), abs(direction[1]), abs(direction[2])) or 1.0
    return from_feet((direction[0] / longest * 65536, direction[1] / longest * 65536, direction[2] / longest * 65536))


def _not_adrift(game: Game, body: Body, rule: str) -> Refusal | None:
    if body.place != ON_MAP:
        return space.absent(body, body.id)
    if body.creature.mounted:
        return Refusal("A4", "mounted", body.id)
    return None if space.pull(game, body) == NO_PULL else Refusal(rule, "in_gravity", body.id)


def push_off(game: Game, body: Body, direction: Vector) -> Refusal | None:
    """Z2."""
    refusal = _not_adrift(game, body, "Z2")
    if refusal is not None or is_zero(aim(direction)):
        return refusal or Refusal("Z2", "no_direction", body.id)
    push = Push(game, body, aim(direction))
    refusal = moving.cannot_stir(body) or push.refusal
    if refusal is None and body.pushed_off:
        refusal = Refusal("Z2", "pushed_already", body.id)
    if game.stops(refusal):
        return refusal
    body.pushed_off, body.spent = True, max(body.spent, speeds.most(game.bodies, body))
    momentum.launch(game, body, push.velocity, "Z2", "push_off")
    wrestling.drift_as_one(game, body, True)
    return None


def thrust_left(game: Game, body: Body) -> i64:
    """Z4: its own thrust is free. If a turn's changes come to more than that, all of them are flown."""
    flying = speeds.allowance(game.bodies, body, speeds.speed(body, FLY)) * FOOT
    flown = flying - body.spent - _free_so_far(body)
    return max(0, max(body.creature.thrust * FOOT - body.thrusted, flown))


def _free_so_far(body: Body) -> i64:
    return body.thrusted if body.thrusted <= body.creature.thrust * FOOT + _ROUNDING else i64(0)


def thrust(game: Game, body: Body, change: Vector) -> Refusal | None:
    """Z4."""
    refusal = _not_adrift(game, body, "Z4") or scenery.too_fast(change, body.id)
    if refusal is not None:
        return refusal
    vector = from_feet(change)
    size, left = length(vector), thrust_left(game, body)
    refusal = resources.unable(body)
    if refusal is None and size > left + _ROUNDING:
        refusal = Refusal("Z4", "too_much_thrust", body.id, feet_up(size), left // FOOT)
    if game.stops(refusal):
        return refusal
    owed = _free_so_far(body) + min(size, left)
    body.thrusted += min(size, left)
    body.spent += owed - _free_so_far(body)
    momentum.steer(game, body, add(body.velocity, vector), "Z4", "thrust")
    wrestling.drift_as_one(game, body, True)
    return None


def catch(game: Game, body: Body, on: bool) -> Refusal | None:
    """Z7."""
    refusal = resources.unable(body) or (None if body.drifting() else Refusal("Z7", "not_drifting", body.id))
    if game.stops(refusal):
        return refusal
    body.catching = on
    basics.tell(game, "Z7", body, "catch" if on else "let_pass")
    return None


def knock(game: Game, body: Body, source: Body, push: Point, recoils: bool) -> None:
    """M9, E5: add a velocity to a body. A source that floats with no hold takes the opposite momentum."""
    momentum.steer(game, body, add(body.velocity, push), "M9", "pushed")
    if not recoils or source.creature.mounted or space.pull(game, source) != NO_PULL:
        return
    if source.drifting() or not airborne.clings(source, space.site(game, source), NO_PULL):
        speed = min(
            int(length(push)) * int(momentum.weight(game, body)) // int(momentum.weight(game, source)), TOP_SPEED * FOOT
        )
        if speed:
            momentum.steer(game, source, subtract(source.velocity, with_length(push, speed)), "M9", "recoil")
