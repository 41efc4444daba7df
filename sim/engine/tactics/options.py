"""The best use of a creature's own actions, from where it stands."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.command import Command
from sim.engine.commands import Attack
from sim.engine.geometry import FOOT, Point, add, is_zero, nearest_cell, scale, steps, subtract
from sim.engine.rules import actions, areas, conditions, cover, resources, space
from sim.engine.spec import Action
from sim.engine.tactics import worth
from sim.engine.tactics.kit import Kit, limited
from sim.engine.tactics.mind import Mind
from sim.engine.terms import ACTION, CONE, CUBE, LINE, NO_AREA, NO_COVER, NOBODY, SELF, UP

_FRIENDLY_FIRE: Final = 2  # times as bad as the same harm to an enemy is good


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Option:
    """The best so far: an action on a `target` or `at` a cell, or else a `command` of another kind."""

    def __init__(self, floor: i64 = 0) -> None:
        self.worth = floor
        self.index: i64 = NOBODY
        self.target: Body | None = None
        self.at: Point = (-1, 0, 0)
        self.others: list[str] | None = None
        self.command: Command | None = None

    def found(self) -> bool:
        return self.index != NOBODY or self.command is not None

    def take(self, worth: i64, index: i64, target: Body | None) -> None:
        self.worth, self.index, self.target, self.others, self.command = worth, index, target, None, None

    def offer(self, worth: i64, command: Command) -> None:
        if worth > self.worth:
            self.worth, self.index, self.target, self.command = worth, NOBODY, None, command

    def order(self, body: Body) -> Command | None:
        if self.index == NOBODY:
            return self.command
        name, target = body.creature.actions[self.index].name, self.target
        return Attack(name, None, self.at) if target is None else Attack(name, target.id, None, self.others)


def usable(mind: Mind, body: Body, kit: Kit, use: i64) -> i64:
    """A bit for each action of that use that it could take now. An action under way is finished first."""
    ready: i64 = 0
    under_way: i64 = 0
    if not body.actions and not body.struck and not kit.has_extras:
        return 0
    for index in range(len(kit.uses)):
        action = body.creature.actions[index]
        if kit.uses[index] == use and resources.in_stock(body, index):
            if action.cost == ACTION and resources.follows_on(body, index):
                under_way |= 1 << index
            elif resources.has(body, action.cost) and not _breaks_concentration(mind, body, action):
                ready |= 1 << index
    return under_way or ready


def _breaks_concentration(mind: Mind, body: Body, action: Action) -> bool:
    return bool(mind.game.effects) and actions.needs_concentration(action) and conditions.concentrating(mind.game, body)


def _net_of_cost(kit: Kit, action: Action, worth: i64) -> i64:
    """What can run out must do clearly better than what cannot. Later pools are taken to be the dearer."""
    if not limited(action) or action.recharge_die or worth <= 0:
        return worth
    return max(1, (worth * 7 - kit.threat * (1 + max(0, action.pool))) >> 3)


def against(mind: Mind, body: Body, kit: Kit, ready: i64, foe: Body, best: Option) -> None:
    game = mind.game
    apart = space.distance(game, body, foe)
    if body.has(marks.SPARES_SOURCE) and conditions.caused_by(game, body, marks.SPARES_SOURCE, foe):
        return
    for index in range(len(kit.uses)):
        if ready >> index & 1 and apart <= kit.carries[index] * FOOT:
            action = body.creature.actions[index]
            if action.shape != NO_AREA:
                _aim_area(mind, body, index, foe, best)
                continue
            if kit.plain and _ceiling(mind, body, kit, index, foe) <= best.worth:
                continue
            found = _of_turn(mind, body, kit, index, foe, worth.of_harm(mind, body, action, foe))
            if not kit.shoots and apart > kit.reach * FOOT and action.attack_roll:
                found -= found // 3  # one that fights hand to hand would rather not throw
            if found > best.worth:
                best.take(found, index, foe)


def _of_turn(mind: Mind, body: Body, kit: Kit, index: i64, foe: Body, once: i64) -> i64:
    """With the attacks that follow in the same action, which can do little more than finish the enemy."""
    if not body.struck and kit.volleys[index] > 16:
        once = max(once, min(once * kit.volleys[index] >> 4, worth.stake(mind, foe) * 9 >> 3))
    return _net_of_cost(kit, body.creature.actions[index], once)


def _ceiling(mind: Mind, body: Body, kit: Kit, index: i64, foe: Body) -> i64:
    return _of_turn(mind, body, kit, index, foe, worth.at_best(mind, body, body.creature.actions[index], foe))


def could_beat(mind: Mind, body: Body, kit: Kit, ready: i64, foe: Body, best: Option) -> bool:
    """False if no place could make this enemy the better target."""
    for index in range(len(kit.uses)):
        if ready >> index & 1 and (not kit.plain or _ceiling(mind, body, kit, index, foe) > best.worth):
            return True
    return False


def share_out(mind: Mind, body: Body, best: Option) -> None:
    """An action that takes several targets gets the next enemies too. Rays go to another once one is enough."""
    target = best.target
    if best.index == NOBODY or target is None or not target.hostile_to(body):
        return
    action = body.creature.actions[best.index]
    most = action.targets
    if action.repeats > 1 and action.outcome.damage:
        each = max(1, action.outcome.damage[0].dice.doubled_mean() >> (2 if action.attack_roll else 1))
        most = 1 if 2 * (target.hp + target.shield) > each * (action.repeats + 1) else 2
    if most > 1 and action.shape == NO_AREA:
        others = [mind.foe(number) for number in range(mind.foes)]
        best.others = [
            foe.id
            for foe in others
            if foe is not target and actions.cannot_target(mind.game, body, action, foe) is None
        ][: most - 1]


def _aim_area(mind: Mind, body: Body, index: i64, foe: Body, best: Option) -> None:
    """At the enemy, past it, and between it and each of the others."""
    action = body.creature.actions[index]
    at = nearest_cell(foe.at, foe.side, body.at)
    _try_area(mind, body, index, at, best)
    if action.aim == SELF or action.shape == CONE or action.shape == LINE:
        return
    away = subtract(at, body.at)
    radius = action.extent // (5 if action.shape != CUBE else 10)
    if not action.spares_allies and not is_zero(away):
        beyond = scale(away, radius, steps(away))
        _try_area(mind, body, index, add(at, (beyond[0], beyond[1], 0)), best)
    for number in range(mind.foes):
        other = mind.foe(number)
        between = subtract(other.at, at)
        if other.index > foe.index and radius < steps(between) <= 2 * radius:
            _try_area(mind, body, index, add(at, (between[0] >> 1, between[1] >> 1, between[2] >> 1)), best)


def _try_area(mind: Mind, body: Body, index: i64, aim: Point, best: Option) -> None:
    game, action = mind.game, body.creature.actions[index]
    if not game.terrain.contains(aim):
        return
    kit, area = mind.kit(body), areas.Area(game, body, action, aim)
    at_most: i64 = 0
    for other in game.bodies:
        if other.team != body.team and area.catches(other):
            at_most += _of_blast(mind, body, action, other)
    if _net_of_cost(kit, action, at_most) <= best.worth:
        return
    if action.aim != SELF or area.directed:
        if areas.cannot_aim(game, body, action, aim) is not None:
            return
        if action.payload and cover.hidden_cell(game, body, aim):
            return
    total: i64 = 0
    for victim in area.victims(game, body, action):
        if victim.team == body.team or (victim.is_object() and mind.kit(victim).cargo):
            total -= _FRIENDLY_FIRE * _of_blast(mind, body, action, victim)
        elif victim.life == UP and (victim.hostile_to(body) or mind.must_defeat(body, victim)):
            total += _of_blast(mind, body, action, victim)
    if total > 0 and _net_of_cost(kit, action, total) > best.worth:
        best.take(_net_of_cost(kit, action, total), index, None)
        best.at = aim


def _of_blast(mind: Mind, body: Body, action: Action, victim: Body) -> i64:
    return worth.of_outcome(mind, body, action, action.outcome, victim, NO_COVER, 1)


def for_friends(mind: Mind, body: Body, kit: Kit, ready: i64, best: Option) -> None:
    game = mind.game
    for index in range(len(kit.uses)):
        if not ready >> index & 1:
            continue
        action = body.creature.actions[index]
        total: i64 = 0
        chosen: list[Body] = []
        most = i64(len(game.bodies)) if action.shape != NO_AREA else action.targets
        while len(chosen) < most:
            friend = _neediest(mind, body, index, chosen)
            if friend is None:
                break
            chosen.append(friend)
            total += worth.of_aid(mind, action, friend)
        if chosen and _net_of_cost(kit, action, total) > best.worth:
            best.take(_net_of_cost(kit, action, total), index, chosen[0])
            if action.shape == NO_AREA:
                best.others = [friend.id for friend in chosen[1:]]


def _neediest(mind: Mind, body: Body, index: i64, chosen: list[Body]) -> Body | None:
    game, action = mind.game, body.creature.actions[index]
    neediest: Body | None = None
    most: i64 = 0
    for friend in game.bodies:
        if friend.team != body.team or not friend.blocks() or friend.is_object():
            continue
        if action.aim == SELF and action.shape == NO_AREA and friend is not body:
            continue
        need = worth.of_aid(mind, action, friend)
        if need > most and friend not in chosen and _reaches(mind, body, action, friend, chosen):
            neediest, most = friend, need
    return neediest


def _reaches(mind: Mind, body: Body, action: Action, friend: Body, chosen: list[Body]) -> bool:
    if action.shape != NO_AREA and (chosen or action.aim == SELF):
        return areas.Area(mind.game, body, action, chosen[0].at if chosen else friend.at).catches(friend)
    return actions.cannot_target(mind.game, body, action, friend) is None
