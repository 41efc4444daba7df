"""M7 and T3: dropping, standing, and the actions that every creature has."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.condition_table import CONDITIONS
from sim.engine.events import Did
from sim.engine.geometry import FOOT
from sim.engine.rules import conditions, harm, resources, rolls, space, speeds
from sim.engine.spec import Infliction
from sim.engine.terms import ACTION, GRANTS, GRANTS_ACTION, GRANTS_DASH, GRANTS_DODGE, MEDICINE

if TYPE_CHECKING:
    from sim.engine.game import Game
DODGING: Final = Infliction(CONDITIONS["dodging"], rounds=1)
DISENGAGED: Final = Infliction(CONDITIONS["disengaged"], through_turn=True)
DISTRACTED: Final = Infliction(CONDITIONS["distracted"], rounds=1)
STABILIZE_DC: Final = 10


def tell(game: Game, rule: str, body: Body, deed: str, target: str = "") -> None:
    if game.telling:
        game.events.append(Did(rule, body.id, deed, target))


def drop(game: Game, body: Body) -> Refusal | None:
    refusal = resources.unable(body) or (Refusal("M7", "already_prone", body.id) if body.has(marks.PRONE) else None)
    if game.stops(refusal):
        return refusal
    tell(game, "M7", body, "drop")
    conditions.knock_prone(game, body)
    return None


def stand(game: Game, body: Body) -> Refusal | None:
    if not body.has(marks.PRONE):
        return Refusal("M7", "not_prone", body.id)
    # Lying down takes away a flying speed, but not the strength to get up.
    gaits = body.sheet.gaits
    speed = speeds.on_foot(body) or (i64(0) if gaits.walk or body.has(marks.IMMOBILE) else gaits.fly)
    cost = speed // 2 * FOOT
    refusal = resources.unable(body) or (None if speed else Refusal("M7", "no_speed", body.id))
    refusal = refusal or speeds.lacks("M7", body, cost, max(speeds.most(game.bodies, body), speed * FOOT))
    if game.stops(refusal):
        return refusal
    body.spent += cost
    tell(game, "M7", body, "stand")
    conditions.lift(game, body, "prone")
    return None


def take(game: Game, body: Body, deed: str) -> Refusal | None:
    """Dash, Disengage or Dodge, as an action."""
    refusal = resources.cannot_pay(body, ACTION)
    if game.stops(refusal):
        return refusal
    resources.pay(body, ACTION)
    grant(game, body, GRANTS.index(deed))
    return None


def grant(game: Game, body: Body, grants: i64) -> None:
    if grants == GRANTS_ACTION:
        body.actions += 1
        return
    tell(game, "T3", body, GRANTS[grants])
    if grants == GRANTS_DASH:
        body.dashes += 1
    else:
        conditions.inflict(game, body, DODGING if grants == GRANTS_DODGE else DISENGAGED, body)


def help_against(game: Game, body: Body, id: str) -> Refusal | None:
    target = game.find(id)
    if target is None or not target.blocks():
        return space.absent(target, id)
    refusal = resources.cannot_pay(body, ACTION) or space.out_of_touch(game, body, target, "T3")
    refusal = refusal or (None if body.hostile_to(target) else Refusal("T3", "not_hostile", id))
    if game.stops(refusal):
        return refusal
    resources.pay(body, ACTION)
    tell(game, "T3", body, "help", id)
    conditions.inflict(game, target, DISTRACTED, body)
    return None


def stabilize(game: Game, body: Body, id: str) -> Refusal | None:
    """C3: a Wisdom check, as an action."""
    target = game.find(id)
    if target is None or not target.blocks():
        return space.absent(target, id)
    if not harm.dying(target):
        return Refusal("C3", "not_dying", id)
    refusal = resources.cannot_pay(body, ACTION) or space.out_of_touch(game, body, target, "C3")
    if game.stops(refusal):
        return refusal
    resources.pay(body, ACTION)
    tell(game, "C3", body, "stabilize", id)
    if rolls.check(game, body, MEDICINE, STABILIZE_DC, "C3"):
        harm.make_stable(game, target)
    return None
