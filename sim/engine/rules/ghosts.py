"""Chapter P: Ghosts, Restoration and the Power Zones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.events import Spent
from sim.engine.rules import basics, harm, resources, space, turns
from sim.engine.terms import ABUNDANT, ACTION, DEAD, HINDERED, ON_MAP, RISEN, STIFLED

if TYPE_CHECKING:
    from sim.engine.game import Game


def _no_use(game: Game, body: Body) -> Refusal | None:
    """P3: in an Abundant zone it needs none."""
    if body.restoration or game.world.power_at(body.at) == ABUNDANT:
        return None
    return Refusal("P1", "no_restoration", body.id)


def _spend_use(game: Game, body: Body) -> None:
    if body.restoration and game.world.power_at(body.at) != ABUNDANT:
        body.restoration -= 1
        if game.tallying:
            game.events.append(Spent("P1", body.id, "restoration", 1))


def _wrong_state(body: Body, dead: bool) -> Refusal | None:
    if body.creature.kind != RISEN:
        return Refusal("P1", "not_risen", body.id)
    if body.place != ON_MAP:
        return space.absent(body, body.id)
    return None if dead == (body.life == DEAD) else Refusal("P1", "not_dead" if dead else "dead", body.id)


def _ghost_busy(body: Body) -> Refusal | None:
    return None if body.has_ghost else Refusal("P1", "ghost_acted", body.id)


def cannot_return(game: Game, body: Body) -> Refusal | None:
    """P5: the lock bars every kind of resurrection, in every zone."""
    return Refusal("P5", "ghost_locked", body.id) if body.locked else _no_use(game, body)


def needs_reviving(game: Game, body: Body) -> bool:
    return game.world.power_at(body.at) >= HINDERED


def returns_alone(game: Game, body: Body) -> bool:
    """E3: such a one is still standing."""
    return body.creature.kind == RISEN and not needs_reviving(game, body) and cannot_return(game, body) is None


def heal(game: Game, body: Body) -> Refusal | None:
    """P1."""
    refusal = _wrong_state(body, False)
    if refusal is not None:
        return refusal
    refusal = _ghost_busy(body) or _no_use(game, body)
    if game.stops(refusal):
        return refusal
    body.has_ghost = False
    basics.tell(game, "P1", body, "heal")
    _spend_use(game, body)
    harm.heal(game, body, body.max_hp(), 0, "Restoration", "P1")
    return None


def resurrect(game: Game, body: Body) -> Refusal | None:
    """P1."""
    refusal = _wrong_state(body, True)
    if refusal is not None:
        return refusal
    refusal = Refusal("P4", "needs_revive", body.id) if needs_reviving(game, body) else cannot_return(game, body)
    refusal = refusal or _ghost_busy(body)
    if game.stops(refusal):
        return refusal
    basics.tell(game, "P1", body, "resurrect")
    _restore(game, body, "P1")
    turns.refresh(body)
    body.has_ghost = False
    return None


def _restore(game: Game, body: Body, rule: str) -> None:
    _spend_use(game, body)
    body.locked = body.locked or game.world.power_at(body.at) == STIFLED
    body.shield = 0
    harm.bring_back(game, body, body.max_hp(), rule)


def capture(game: Game, body: Body) -> Refusal | None:
    """P4."""
    refusal = _wrong_state(body, True)
    if refusal is not None:
        return refusal
    refusal = Refusal("P4", "captured_already", body.id) if body.captured else _ghost_busy(body)
    refusal = refusal or (None if needs_reviving(game, body) else Refusal("P4", "no_capture_needed", body.id))
    if game.stops(refusal):
        return refusal
    body.has_ghost, body.captured = False, True
    basics.tell(game, "P4", body, "capture")
    return None


def revive(game: Game, body: Body, id: str) -> Refusal | None:
    """P4."""
    target = game.find(id)
    if target is None or body.place != ON_MAP:
        return space.absent(None, id) if target is None else space.absent(body, body.id)
    refusal = _wrong_state(target, True)
    if refusal is not None:
        return refusal
    refusal = Refusal("P4", "not_risen", body.id) if body.creature.kind != RISEN else resources.cannot_pay(body, ACTION)
    refusal = refusal or (None if target.captured else Refusal("P4", "not_captured", id)) or cannot_return(game, target)
    refusal = refusal or space.out_of_touch(game, body, target, "P4", game.rules.revive_range)
    if game.stops(refusal):
        return refusal
    resources.pay(body, ACTION)
    basics.tell(game, "P4", body, "revive", id)
    _restore(game, target, "P4")
    return None


def rest_long(game: Game, body: Body) -> None:
    """Half the uses come back. P5: the lock lifts only where Power flows."""
    uses = body.creature.restoration
    body.restoration = min(uses, body.restoration + max(1, uses // 2))
    body.locked = body.locked and needs_reviving(game, body)
