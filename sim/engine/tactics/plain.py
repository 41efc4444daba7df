"""`hold` and `rush`, and the upkeep that every tactic sees to first."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.command import Command
from sim.engine.commands import Attack, Capture, Dodge, Escape, Reload, Resurrect, Stand
from sim.engine.geometry import FOOT
from sim.engine.rules import actions, resources, space, wrestling
from sim.engine.tactics import aims, drifting, options, travel
from sim.engine.tactics.kit import HARM, Kit
from sim.engine.tactics.mind import Mind
from sim.engine.tactics.options import Option
from sim.engine.terms import DEAD

RELOAD: Final = Reload()
ESCAPE: Final = Escape()
DODGE: Final = Dodge()
_STAND: Final = Stand()
_RESURRECT: Final = Resurrect()
_CAPTURE: Final = Capture()


def if_allowed(mind: Mind, command: Command) -> Command | None:
    return command if mind.game.check(command) is None else None


def upkeep(mind: Mind, body: Body) -> Command | None:
    if body.life == DEAD:
        return if_allowed(mind, _RESURRECT) or if_allowed(mind, _CAPTURE)
    return if_allowed(mind, _STAND) if body.has(marks.PRONE) else None


def is_empty(body: Body, kit: Kit) -> bool:
    """It has a weapon that only needs reloading."""
    if kit.reloads:
        for index in range(len(kit.uses)):
            action = body.creature.actions[index]
            if action.shots and not body.stock[2 * index + 1] and (not action.uses or body.stock[2 * index]):
                return True
    return False


def farthest(body: Body, kit: Kit) -> i64:
    """In feet, with what it has left or could reload."""
    feet = max(kit.reach, kit.long_range)
    for index in range(len(kit.uses)):
        if kit.uses[index] == HARM and kit.carries[index] > feet and resources.in_stock(body, index):
            feet = kit.carries[index]
    return feet


def idle(mind: Mind, body: Body, kit: Kit) -> Command | None:
    """The use of an action that has no target."""
    if not body.actions:
        return None
    if body.marks and wrestling.escapable(mind.game, body) is not None:
        return ESCAPE
    return RELOAD if is_empty(body, kit) else None


def _attack(mind: Mind, body: Body, kit: Kit, ready: i64, foe: Body) -> Command | None:
    """Its best action on this enemy. With one plain attack there is nothing to weigh."""
    if not kit.plain or ready & (ready - 1):
        best = Option()
        options.against(mind, body, kit, ready, foe, best)
        return best.order(body)
    for index in range(len(kit.uses)):
        if ready >> index & 1 and space.distance(mind.game, body, foe) <= kit.carries[index] * FOOT:
            action = body.creature.actions[index]
            return Attack(action.name, foe.id) if actions.cannot_target(mind.game, body, action, foe) is None else None
    return None


def _attack_first(mind: Mind, body: Body, kit: Kit, ready: i64) -> Command | None:
    while ready:
        for number in range(mind.foes):
            command = _attack(mind, body, kit, ready, mind.foe(number))
            if command is not None:
                return command
        if not mind.look_further():
            break
    return None


def hold(mind: Mind, body: Body) -> Command | None:
    """Never moves, and attacks the nearest enemy that it can."""
    kit = mind.kit(body)
    ready = options.usable(mind, body, kit, HARM)
    if ready:
        mind.look(body)
    return _attack_first(mind, body, kit, ready) or idle(mind, body, kit)


def rush(mind: Mind, body: Body) -> Command | None:
    """Goes the shortest way to where it can attack the nearest enemy, and does."""
    kit = mind.kit(body)
    ready = options.usable(mind, body, kit, HARM)
    if not (ready or body.actions or kit.grants or body.drifting() or travel.movement_left(mind, body)):
        return None
    mind.look(body)
    feet = farthest(body, kit)
    number: i64 = 0
    while feet and number < mind.foes:
        foe = mind.foe(number)
        command = _attack(mind, body, kit, ready, foe) if ready else None
        if command is not None:
            return command
        if body.creature.mounted or (not body.drifting() and aims.is_near(mind.game, body, foe, feet)):
            break
        aim = aims.near(foe, feet)
        way = mind.ways.find(body, kit, aim)
        if way.cost >= 0:
            command = travel.advance(mind, body, kit, aim, way, False)
            command = command or hold(mind, body)
            return command or travel.advance(mind, body, kit, aim, way, True)
        number += 1
        if number == mind.foes and mind.look_further():
            number = 0
    command = hold(mind, body) if ready or body.actions else None
    return command or (drifting.steer(mind, body, kit, None, None) if body.drifting() else None)
