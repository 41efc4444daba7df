"""E1: reactions to being hit or hurt. One is offered only when it would make a difference."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.rules import actions, resources
from sim.engine.terms import REACTION, SELF, WHEN_HIT, WHEN_HURT

if TYPE_CHECKING:
    from sim.engine.game import Game


def _ready(body: Body, index: i64, cue: i64) -> bool:
    action = body.creature.actions[index]
    return (
        action.cost == REACTION
        and action.reacts_to == cue
        and body.can_act()
        and resources.has(body, REACTION)
        and resources.in_stock(body, index)
    )


def _take(game: Game, body: Body, index: i64, attacker: Body) -> bool:
    action = body.creature.actions[index]
    target = body if action.aim == SELF else attacker
    if not target.blocks() or actions.cannot_target(game, body, action, target) is not None:
        return False
    if not game.luck.reacts(body, action.name):
        return False
    resources.pay(body, REACTION)
    resources.draw(game, body, index)
    actions.perform(game, body, action, [target], target.at)
    return True


def to_hit(game: Game, body: Body, attacker: Body, margin: i64) -> bool:
    """`margin` is by how much the attack beat its AC. True if the damage is halved."""
    for index in range(i64(len(body.creature.actions))):
        if _ready(body, index, WHEN_HIT):
            action = body.creature.actions[index]
            guard: i64 = 0
            for terms in action.outcome.inflicts:
                guard += terms.condition.ac if action.aim == SELF else i64(0)
            if (not guard or guard > margin or action.halves) and _take(game, body, index, attacker):
                return action.halves
    return False


def to_harm(game: Game, body: Body, attacker: Body) -> None:
    for index in range(i64(len(body.creature.actions))):
        if _ready(body, index, WHEN_HURT) and _take(game, body, index, attacker):
            return
