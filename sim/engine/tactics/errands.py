"""E3: what the scenario's goals ask of a creature."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.bounds import Bounds
from sim.engine.command import Command
from sim.engine.commands import PickUp
from sim.engine.rules import carrying, goals, space
from sim.engine.scenario import Switch
from sim.engine.tactics import aims
from sim.engine.tactics.aims import Aim
from sim.engine.tactics.mind import Mind
from sim.engine.terms import BRING, HOLD, NOBODY, ON_MAP, ON_SWITCH, RESERVE, SURVIVE, TOTAL_COVER

_ESCORT: Final = 15  # feet
_PATIENCE: Final = 5  # rounds


def _box(box: Bounds) -> Aim:
    return Aim(box.low, box.high, 0, TOTAL_COVER)


def _pursues(mind: Mind, body: Body, number: i64) -> bool:
    return mind.game.scenario.goals[number].team == body.creature.team and not goals.lost(mind.game, number)


def _contests(mind: Mind, number: i64) -> bool:
    """A hold is under way, which any hostile in the box would break."""
    return mind.game.scenario.goals[number].kind == HOLD and mind.game.progress[number] > 0


def errand(mind: Mind, body: Body) -> Aim | None:
    """Where a goal needs this creature, more than the fight does."""
    for number in range(i64(len(mind.game.scenario.goals))):
        goal = mind.game.scenario.goals[number]
        box = mind.game.goal_boxes[number]
        if box.is_empty() or not (_pursues(mind, body, number) or _contests(mind, number)):
            continue
        if goal.kind == BRING and goal.token:
            aim = _bring(mind, body, mind.game.body(goal.token), box)
            if aim is not None:
                return aim
        elif goals.inside(body, box) or _is_nearest(mind, body, _box(box), None):
            return _box(box)
    return None


def _bring(mind: Mind, body: Body, load: Body, box: Bounds) -> Aim | None:
    if load is body or body.carrying == load.index:
        return _box(box)
    if load.is_object() and load.place == ON_MAP and _is_nearest(mind, body, aims.near(load, 5), load):
        return aims.near(load, 5)
    return None


def _is_nearest(mind: Mind, body: Body, aim: Aim, load: Body | None) -> bool:
    """Of its team, in turns of travel, which count for more in the frail if it must come back with a load."""
    nearest: Body | None = None
    least: i64 = 0
    for other in mind.game.bodies:
        kit = mind.kit(other)
        if other.team != body.team or not other.can_act() or not kit.pace or other.creature.mounted:
            continue
        if load is None or (other.carrying == NOBODY and carrying.cannot_lift(mind.game, other, load) is None):
            cost = mind.ways.open(other, kit, other.cell, aim).cost
            exposure = cost // kit.pace
            if load is not None:
                exposure = 256 * exposure // (other.creature.hp + other.creature.shield)
            if cost >= 0 and (nearest is None or exposure < least):
                nearest, least = other, exposure
    return nearest is body


def pick_up(mind: Mind, body: Body) -> Command | None:
    game = mind.game
    for number in range(i64(len(game.scenario.goals))):
        goal = game.scenario.goals[number]
        if goal.kind == BRING and goal.token and body.carrying == NOBODY and _pursues(mind, body, number):
            if game.body(goal.token).is_object() and game.check(PickUp(goal.token)) is None:
                return PickUp(goal.token)
    return None


def rallying_point(mind: Mind, body: Body) -> Aim | None:
    """For the rest of the team: the place to be held, or the load's side, if no enemy is nearer than the load."""
    for number in range(i64(len(mind.game.scenario.goals))):
        goal = mind.game.scenario.goals[number]
        box = mind.game.goal_boxes[number]
        if not box.is_empty() and (_pursues(mind, body, number) or _contests(mind, number)):
            load = mind.game.body(goal.token) if goal.kind == BRING and goal.token else None
            if load is None or load.place == RESERVE:
                return _box(box)
            apart = space.distance(mind.game, body, load)
            if not mind.foes or apart < space.distance(mind.game, body, mind.foe(0)):
                return aims.near(load, _ESCORT)
    return None


def at_its_post(mind: Mind, body: Body) -> bool:
    aim = rallying_point(mind, body)
    return aim is not None and aim.met(mind.game, body.at, body.side)


def only_survives(mind: Mind, body: Body) -> bool:
    """Time is on its side, or it is hunted and has guards, so it need not go looking for the enemy."""
    if mind.kit(body).hunted:
        for other in mind.game.bodies:
            if other.team == body.team and other.can_act() and not mind.kit(other).hunted and mind.kit(other).pace:
                return mind.game.round <= _PATIENCE
    for number in range(i64(len(mind.game.scenario.goals))):
        if mind.game.scenario.goals[number].kind == SURVIVE and _pursues(mind, body, number):
            return True
    return False


def untried_switches(mind: Mind) -> list[Switch]:
    """Those that would run a trigger for the first time."""
    game = mind.game
    triggers = game.scenario.triggers
    cues = {
        triggers[number].switch
        for number in range(len(triggers))
        if triggers[number].cue == ON_SWITCH and not game.fired[number]
    }
    return [switch for switch in game.scenario.switches if switch.id in cues]
