"""`hold` and `rush`, and the upkeep that every tactic sees to first."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.command import Command
from sim.engine.commands import Capture, Escape, Reload, Resurrect, Stand
from sim.engine.rules import resources, wrestling
from sim.engine.tactics import aims, drifting, options, travel
from sim.engine.tactics.kit import HARM, Kit
from sim.engine.tactics.mind import Mind
from sim.engine.tactics.options import Option
from sim.engine.terms import DEAD

RELOAD: Final = Reload()
ESCAPE: Final = Escape()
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


def _attack_first(mind: Mind, body: Body, kit: Kit, ready: i64) -> Command | None:
    best = Option()
    while ready:
        for number in range(mind.foes):
            options.against(mind, body, kit, ready, mind.foe(number), best)
            if best.found():
                return best.order(body)
        if not mind.look_further(body):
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
    ready, feet = options.usable(mind, body, kit, HARM), farthest(body, kit)
    mind.look(body)
    best = Option()
    number: i64 = 0
    while feet and number < mind.foes:
        foe = mind.foe(number)
        if ready:
            options.against(mind, body, kit, ready, foe, best)
            if best.found():
                return best.order(body)
        aim = aims.near(foe, feet)
        if body.creature.mounted or (not body.drifting() and aim.met(mind.game, body.at, body.side)):
            break
        way = mind.ways.find(body, kit, aim)
        if way.cost >= 0:
            command = travel.advance(mind, body, kit, aim, way, False)
            command = command or hold(mind, body)
            return command or travel.advance(mind, body, kit, aim, way, True)
        number += 1
        if number == mind.foes and mind.look_further(body):
            number = 0
    command = hold(mind, body) if ready or body.actions else None
    return command or (drifting.steer(mind, body, kit, None, None) if body.drifting() else None)
