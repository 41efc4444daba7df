"""M1: a creature's speeds as they are now, and how far they take it this turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.command import Refusal
from sim.engine.geometry import FOOT, feet_up
from sim.engine.terms import CLIMB, FLY, JUMP, NO_MODE, NOBODY, SWIM, UP, WALK

if TYPE_CHECKING:
    from sim.engine.body import Body


def speed(body: Body, mode: i64) -> i64:
    """In feet."""
    gaits = body.sheet.gaits
    if (mode == CLIMB and gaits.climber) or (mode == JUMP and gaits.jumper):
        return previous_movement(body, body.previous)
    if mode == FLY and body.has(marks.PRONE) and not body.creature.hover:
        return 0
    return _as_affected(body, gaits.of(mode))


def previous_movement(body: Body, mode: i64) -> i64:
    """O6."""
    gaits = body.sheet.gaits
    return _as_affected(body, gaits.movement if mode == NO_MODE else gaits.of(mode))


def _as_affected(body: Body, feet: i64) -> i64:
    if not feet or body.has(marks.IMMOBILE) or body.life != UP:
        return 0
    feet = max(0, feet + body.speed_bonus)
    return feet >> 1 if body.has(marks.HALF_SPEED) else feet


def best(body: Body) -> i64:
    if not body.conditions and not body.sheet.gaits.climber:
        return _as_affected(body, body.sheet.gaits.fastest)
    return max(max(speed(body, WALK), speed(body, FLY)), max(speed(body, SWIM), speed(body, CLIMB)))


def on_foot(body: Body) -> i64:
    """The speed that standing up and jumping are paid from: walking, or the best that it has."""
    return speed(body, WALK) if body.sheet.gaits.walk else best(body)


def allowance(bodies: list[Body], body: Body, feet: i64) -> i64:
    """T3: Dash adds a speed again. M9: dragging halves it."""
    if body.holding != NOBODY:
        held = bodies[body.holding]
        if not held.creature.mounted and body.creature.size - held.creature.size < 2:
            feet >>= 1
    return feet * (1 + body.dashes)


def most(bodies: list[Body], body: Body) -> i64:
    """All the movement of this turn, in fixed-point feet."""
    return allowance(bodies, body, best(body)) * FOOT


def lacks(rule: str, body: Body, cost: i64, limit: i64) -> Refusal | None:
    """Both are fixed-point."""
    if body.spent + cost <= limit:
        return None
    return Refusal(rule, "no_movement", body.id, feet_up(cost), max(0, limit - body.spent) // FOOT)
