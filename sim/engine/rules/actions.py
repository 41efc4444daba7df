"""E1: using one of a creature's own actions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.events import Used
from sim.engine.geometry import FOOT, Point, feet_up, nearest_cell
from sim.engine.rules import areas, attacks, basics, conditions, cover, outcomes, payload, resources, space
from sim.engine.spec import Action
from sim.engine.terms import (
    ACTION,
    CONE,
    DEX,
    ENEMY,
    GRANTS_NOTHING,
    LINE,
    NO_AREA,
    NO_COVER,
    NOBODY,
    ON_MAP,
    REACTION,
    SELF,
    UP,
)
from sim.grid.model import Cell

if TYPE_CHECKING:
    from sim.engine.game import Game


def farthest(action: Action) -> i64:
    return max(action.reach, action.long_range)


def cannot_use(body: Body, index: i64) -> Refusal | None:
    action = body.creature.actions[index]
    if action.cost == REACTION:
        return Refusal("E1", "only_a_reaction", action.name)
    refusal = resources.cannot_attack(body, index) if action.cost == ACTION else resources.cannot_pay(body, action.cost)
    return refusal or resources.out_of_stock(body, index)


def out_of_range(action: Action, apart: i64, name: str) -> Refusal | None:
    if apart <= farthest(action) * FOOT:
        return None
    return Refusal(
        "C1", "out_of_range" if action.long_range else "out_of_reach", name, feet_up(apart), farthest(action)
    )


def cannot_target(game: Game, body: Body, action: Action, target: Body) -> Refusal | None:
    if target is body:
        return Refusal("C1", "own_target", body.id) if action.attack_roll else None
    if action.shape != CONE and action.shape != LINE:
        refusal = out_of_range(action, space.distance(game, body, target), target.id)
        if refusal is not None:
            return refusal
    if cover.shielded(game, body, target):
        return Refusal("S7", "total_cover", target.id)
    if action.aim == ENEMY and conditions.caused_by(game, body, marks.SPARES_SOURCE, target):
        return Refusal("E2", "charmed", target.id)
    return None


def _no_such_target(target: Body | None, id: str) -> Refusal:
    return Refusal("C3", "dead", id) if target is not None and target.place == ON_MAP else space.absent(target, id)


def _too_many(action: Action, targets: list[Body]) -> Refusal | None:
    """Only rays and darts may name one target twice."""
    most = max(action.targets, action.repeats)
    twice = action.repeats == 1 and len({target.id for target in targets}) < len(targets)
    return Refusal("E1", "too_many_targets", action.name, len(targets), most) if len(targets) > most or twice else None


def use(game: Game, body: Body, name: str, id: str | None, at: Cell | None, others: list[str] | None) -> Refusal | None:
    index = body.sheet.action_index(name)
    if index == NOBODY or body.place != ON_MAP:
        return space.absent(None, name) if index == NOBODY else space.absent(body, body.id)
    action = body.creature.actions[index]
    refusal = cannot_use(body, index)
    targets: list[Body] = []
    aim = body.at
    if action.aim == SELF and action.shape != CONE and action.shape != LINE:
        targets.append(body)
    elif id is not None:
        for number in range(i64(1 if others is None else 1 + len(others))):
            named = id if others is None or not number else others[number - 1]
            target = game.find(named)
            if target is None or not target.blocks():
                return _no_such_target(target, named)
            refusal = refusal or cannot_target(game, body, action, target)
            targets.append(target)
        aim = nearest_cell(targets[0].at, targets[0].side, body.at)
    elif at is None or not game.terrain.contains(at):
        return Refusal("C1", "no_target", name) if at is None else Refusal("S1", "off_map", name)
    elif action.shape != NO_AREA:
        aim = at
        refusal = refusal or areas.cannot_aim(game, body, action, aim)
    else:
        there = space.occupant(game, game.terrain.index(at), 1, NOBODY)
        if there == NOBODY:
            return Refusal("C1", "no_target", name)
        return use(game, body, name, game.bodies[there].id, None, others)
    if refusal is None and len(targets) > 1:
        refusal = _too_many(action, targets)
    if game.stops(refusal):
        return refusal
    if action.cost == ACTION:
        resources.pay_attack(body, index)
    else:
        resources.pay(body, action.cost)
    resources.draw(game, body, index)
    perform(game, body, action, targets, aim)
    return None


def needs_concentration(action: Action) -> bool:
    for terms in action.outcome.inflicts:
        if terms.concentration:
            return True
    return False


def perform(game: Game, body: Body, action: Action, targets: list[Body], aim: Point) -> None:
    if needs_concentration(action):
        conditions.end_concentration(game, body)
    if game.telling and (not action.attack_roll or action.shape != NO_AREA):
        named = [target.id for target in targets]
        game.events.append(Used("C4" if action.payload else "E1", body.id, action.name, named))
    if action.payload:
        payload.fire(game, body, action, targets[0] if targets else None, aim)
    elif action.shape != NO_AREA:
        areas.burst(game, body, action, areas.Area(game, body, action, aim), None, 0)
    else:
        count: i64 = len(targets)
        for number in range(action.repeats if action.repeats > 1 else count):
            target = targets[number % count]
            if not target.blocks() or body.life != UP:
                continue
            if action.attack_roll:
                attacks.strike(game, body, action, target, "C1")
            else:
                shelter = cover.between(game, body, target) if action.outcome.save == DEX else i64(NO_COVER)
                outcomes.resolve(game, body, action, action.outcome, target, shelter)
    if action.grants != GRANTS_NOTHING:
        basics.grant(game, body, action.grants)
