"""A1, A3 and A4: who is airborne, who is grounded, and who can fly."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import PERCHED, Body
from sim.engine.geometry import NO_PULL
from sim.engine.rules import conditions, space, speeds, zero_g
from sim.engine.sites import ANY_SURFACE, IN_WATER, ON_LADDER, field_at, holds, stands
from sim.engine.terms import ABSENT, AIRBORNE, CARRIED, CLIMB, DEAD, FLY, GROUNDED, JUMP, LYING, ON_MAP, SWIMMING

if TYPE_CHECKING:
    from sim.engine.game import Game


def can_fly(body: Body) -> bool:
    return body.sheet.gaits.fly > 0 and speeds.speed(body, FLY) > 0


def stays_up(body: Body) -> bool:
    """A4."""
    return body.creature.mounted or can_fly(body) or (body.creature.hover and body.life != DEAD)


def clings(body: Body, site: i64, pull: i64) -> bool:
    """M5: it has a hold, and the wit to use it."""
    return holds(site, pull, body.creature.magnetic) and not conditions.limp(body) and not body.fallen


def hangs_on(body: Body, site: i64, pull: i64) -> bool:
    """A4: a flier that is merely beside a hold has not taken it."""
    return clings(body, site, pull) and (body.gait == CLIMB or not body.sheet.gaits.fly)


def state(game: Game, body: Body) -> i64:
    if body.place != ON_MAP:
        return GROUNDED if body.place == CARRIED else ABSENT
    site = space.site(game, body)
    if site & IN_WATER:
        return SWIMMING
    if body.drifting() or body.gait == JUMP or not _on_a_surface(game, body, site):
        return AIRBORNE
    return LYING if body.has(marks.PRONE) else GROUNDED


def never_lands(body: Body) -> bool:
    """A1: a flier with no walking speed."""
    return not body.sheet.gaits.walk and can_fly(body) and not body.has(marks.PRONE)


def _on_a_surface(game: Game, body: Body, site: i64) -> bool:
    if never_lands(body):
        return False
    pull = game.terrain.pulls[field_at(site)]
    if stands(site, pull) or body.prop == PERCHED:
        return True
    if pull == NO_PULL:
        return site & (ANY_SURFACE | ON_LADDER) != 0 or zero_g.rests_on_object(game, body)
    return hangs_on(body, site, pull) and not body.creature.mounted


def helpless(game: Game, body: Body) -> bool:
    """A3."""
    return state(game, body) == AIRBORNE and not can_fly(body) and not body.is_object()


def flying(game: Game, body: Body) -> bool:
    """C4: airborne on its flying speed."""
    return can_fly(body) and state(game, body) == AIRBORNE
