"""Turning a way into this turn's next command."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from sim.engine.body import Body
from sim.engine.command import Command
from sim.engine.commands import Attack, Dash, Door, Jump, Move, Teleport, Transmat
from sim.engine.geometry import CELL, DIRECTIONS, FOOT, add, unit
from sim.engine.rules import conditions, moving, resources, speeds
from sim.engine.steps import CROWDED, LOOSE, cost_of, direction_of, mode_of, state_after
from sim.engine.tactics import drifting, links
from sim.engine.tactics.aims import Aim
from sim.engine.tactics.kit import Kit
from sim.engine.tactics.links import Link
from sim.engine.tactics.mind import Mind
from sim.engine.tactics.ways import Way
from sim.engine.terms import ACTION, GRANTS_DASH, WALK
from sim.grid.model import SIZES, Cell

DASH: Final = Dash()


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Stride:
    """As much of a way's steps as this turn's movement allows: `count` of them, to `end`."""

    def __init__(self, mind: Mind, body: Body, way: Way) -> None:
        game = mind.game
        self.way: Final = way
        self.count: i64 = 0
        self.end = body.at
        self.tired = False  # more movement might take it farther
        if not len(way.steps) or moving.cannot_move(body) is not None:
            return
        mover = game.mover.of(body, game.bodies)
        at, cell, spent, state = body.at, body.cell, body.spent, mover.state
        for number in range(len(way.steps)):
            direction = direction_of(way.steps[number])
            step = mover.step(cell, direction, spent, state)
            if not step or step & LOOSE > way.steps[number] & LOOSE:
                self.tired = mover.crowding(cell + game.terrain.offsets[direction]) >= 0
                break
            at, cell = add(at, unit(direction)), cell + game.terrain.offsets[direction]
            spent, state = spent + cost_of(step), state_after(step)
            if not step & CROWDED and conditions.cannot_approach(game, body, at) is None:
                self.count, self.end = number + 1, at
            if step & LOOSE:
                break

    def arrives(self) -> bool:
        return self.way.whole and self.count == len(self.way.steps)

    def order(self, body: Body) -> Command:
        via: list[Cell] = []
        at = body.at
        for number in range(self.count - 1):
            at = add(at, unit(direction_of(self.way.steps[number])))
            via.append(at)
        return Move(self.end, via)

    def provoked(self, mind: Mind, body: Body) -> i64:
        """M8: the harm to expect on the way."""
        watchers = moving.threats(mind.game, body, self.count)
        harm: i64 = 0
        if watchers is not None:
            for watcher in watchers:
                at = body.at
                for number in range(self.count):
                    ahead = add(at, unit(direction_of(self.way.steps[number])))
                    if moving.provokes(mind.game, watcher, body, at, body.side, ahead, body.side):
                        harm += mind.kit(watcher).blow
                        break
                    at = ahead
        return harm


def movement_left(mind: Mind, body: Body) -> i64:
    left = speeds.most(mind.game.bodies, body) - body.spent
    return left if left >= CELL and moving.cannot_move(body) is None else i64(0)


def granting(body: Body, kit: Kit, grant: i64) -> Command | None:
    """An action of its own that grants this, and leaves it its action."""
    if kit.grants:
        for index in range(len(kit.uses)):
            action = body.creature.actions[index]
            if action.grants == grant and action.cost != ACTION:
                if resources.has(body, action.cost) and resources.in_stock(body, index):
                    return Attack(action.name, body.id)
    return None


def dash(body: Body, kit: Kit) -> Command | None:
    return granting(body, kit, GRANTS_DASH) or (DASH if body.actions else None)


def advance(mind: Mind, body: Body, kit: Kit, aim: Aim, way: Way, hurries: bool) -> Command | None:
    """The next command along the way. Only one that `hurries` spends its action."""
    if body.drifting():
        return drifting.steer(mind, body, kit, aim, way)
    link = way.link
    if not len(way.steps):
        return None if link is None else _cross(mind, body, kit, link, hurries)
    stride = Stride(mind, body, way)
    if stride.count:
        return stride.order(body)
    return dash(body, kit) if hurries and dash_helps(mind, body, stride) else None


def dash_helps(mind: Mind, body: Body, stride: Stride) -> bool:
    if not stride.tired or not (body.actions or mind.kit(body).grants):
        return False
    return after_a_dash(mind, body, stride.way).count > stride.count


def after_a_dash(mind: Mind, body: Body, way: Way) -> Stride:
    body.dashes += 1
    stride = Stride(mind, body, way)
    body.dashes -= 1
    return stride


def _cross(mind: Mind, body: Body, kit: Kit, link: Link, hurries: bool) -> Command | None:
    game = mind.game
    command: Command | None = None
    x, y, z = link.towards
    if link.kind == links.DOOR:
        command = Door(game.world.doors[link.number].id)
    elif link.kind == links.JUMP:
        return _jump(mind, body, kit, link, hurries)
    elif link.kind == links.DRIFT:
        if body.creature.thrust:
            return drifting.burn(mind, body, link)
        command = drifting.push_off(link)
    elif link.kind == links.TELEPORT:
        command = Teleport((x, y, z))
    elif link.kind == links.TRANSMAT and hurries:
        network = game.world.grid.networks[link.number]
        command = Transmat(network.id, {body.id: (x, y, z)}, body.creature.size > SIZES.index(network.bandwidth))
    return command if command is not None and game.check(command) is None else None


def _jump(mind: Mind, body: Body, kit: Kit, link: Link, hurries: bool) -> Command | None:
    """J1: one that stands at the edge steps back and runs up, if the turn has room for that and the jump."""
    game = mind.game
    jump = Jump(link.towards)
    if game.check(jump) is None:
        return jump
    run_up = _run_up(mind, body) if link.number and body.run_up < game.rules.run_up * FOOT else None
    if _could_jump(mind, body, jump, run_up is not None):
        return run_up
    faster = dash(body, kit) if hurries else None
    body.dashes += 1
    enough = faster is not None and _could_jump(mind, body, jump, run_up is not None)
    body.dashes -= 1
    return faster if enough else None


def _could_jump(mind: Mind, body: Body, jump: Jump, runs_up: bool) -> bool:
    spent, run_up = body.spent, body.run_up
    if runs_up:
        body.spent, body.run_up = spent + mind.game.rules.run_up * FOOT, mind.game.rules.run_up * FOOT
    allowed = mind.game.check(jump) is None
    body.spent, body.run_up = spent, run_up
    return allowed


def _run_up(mind: Mind, body: Body) -> Command | None:
    game = mind.game
    mover = game.mover.of(body, game.bodies)
    best: i64 = 0
    for direction in range(i64(DIRECTIONS)):
        step = mover.step(body.cell, direction, 0, 0) if mover.directions(body.cell) >> direction & 1 else i64(0)
        if step and mode_of(step) == WALK and not step & LOOSE and (not best or cost_of(step) < cost_of(best)):
            best = step
    if not best:
        return None
    back = Move(body.at, [add(body.at, unit(direction_of(best)))])
    return back if game.check(back) is None else None
