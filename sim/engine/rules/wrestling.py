"""M9: grappling, shoving and dragging. A creature holds one other at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import HANGING, PERCHED, UNPROPPED, Body, Effect
from sim.engine.command import Refusal
from sim.engine.geometry import (
    NO_PULL,
    STILL,
    TOWARDS,
    Point,
    add,
    gap,
    heading,
    is_zero,
    rise,
    steps,
    unit,
    with_length,
)
from sim.engine.rules import airborne, basics, conditions, momentum, platforms, resources, rolls, space, zero_g
from sim.engine.sites import passes
from sim.engine.terms import ACTION, ATHLETICS, EITHER_SKILL, NOBODY
from sim.grid.model import Cell

if TYPE_CHECKING:
    from sim.engine.game import Game


def cannot_wrestle(body: Body, target: Body) -> Refusal | None:
    if target.creature.size > body.creature.size + 1:
        return Refusal("M9", "too_large", target.id, target.creature.size, body.creature.size + 1)
    return resources.cannot_attack(body, resources.WRESTLING)


def opponent(game: Game, body: Body, id: str) -> Refusal | None:
    """What no ruling can mend."""
    target = game.find(id)
    if target is None or not target.blocks():
        return space.absent(target, id)
    if not body.blocks():
        return resources.unable(body)
    return Refusal("C1", "own_target", id) if target is body else None


def _try(game: Game, body: Body, target: Body, deed: str) -> bool:
    resources.pay_attack(body, resources.WRESTLING)
    basics.tell(game, "M9", body, deed, target.id)
    return rolls.contest(game, body, ATHLETICS, target, EITHER_SKILL)


def _cannot_lay_hands(game: Game, body: Body, target: Body) -> Refusal | None:
    return cannot_wrestle(body, target) or space.out_of_touch(game, body, target, "M9")


def grapple(game: Game, body: Body, id: str) -> Refusal | None:
    refusal = opponent(game, body, id)
    if refusal is not None:
        return refusal
    target = game.body(id)
    refusal = _cannot_lay_hands(game, body, target)
    if game.stops(refusal):
        return refusal
    seize(game, body, target)
    return None


def seize(game: Game, body: Body, target: Body) -> bool:
    if _try(game, body, target, "grapple"):
        conditions.inflict(game, target, conditions.GRAPPLED, body)
    return body.holding == target.index


def take_hold(game: Game, body: Body, target: Body) -> None:
    if body is target or body.holding == target.index:
        return
    let_go(game, body)
    if target.held_by != NOBODY:
        let_go(game, game.bodies[target.held_by])
    body.holding, target.held_by = target.index, body.index
    game.entangled = game.unsettled = True
    drift_as_one(game, body, False)


def let_go(game: Game, body: Body) -> None:
    """Conditions that came with the grip, and can be escaped, end with it."""
    if body.holding == NOBODY:
        return
    held = game.bodies[body.holding]
    body.holding = held.held_by = NOBODY
    game.unsettled = True
    for effect in game.effects:
        if (
            effect.bearer == held.index
            and effect.source == body.index
            and (effect.terms.condition.marks & marks.GRAPPLED or effect.terms.escape)
        ):
            conditions.end(game, effect)


def partner(game: Game, body: Body) -> Body | None:
    index = body.holding if body.holding != NOBODY else body.held_by
    return None if index == NOBODY else game.bodies[index]


def borne(game: Game, body: Body) -> bool:
    """It hangs from one that has some other support."""
    other = partner(game, body)
    return other is not None and other.prop != HANGING and not other.fallen


def part_the_parted(game: Game) -> None:
    game.entangled = False
    for body in game.bodies:
        if body.holding != NOBODY:
            held = game.bodies[body.holding]
            if not (body.blocks() and held.blocks()) or space.out_of_touch(game, body, held, "M9", body.sheet.reach):
                let_go(game, body)
        game.entangled = game.entangled or body.holding != NOBODY or body.prop == PERCHED


def drift_as_one(game: Game, body: Body, driven: bool) -> None:
    """Z6. `driven` means that the body has just set itself going, and so pulls the other off any surface."""
    other = partner(game, body)
    if other is None or not (body.drifting() or other.drifting()):
        return
    loose = (
        space.pull(game, other) == NO_PULL and not other.creature.mounted
        if driven
        else momentum.floats_free(game, other)
    )
    if loose and momentum.floats_free(game, body):
        momentum.join(game, [body, other], "M9")
    else:
        momentum.stop(game, body, other.frame if body.drifting() else body.frame, "M9")


def drags(body: Body, other: Body) -> bool:
    """Whether the other comes along when this one moves."""
    return body.holding == other.index and other.blocks() and not other.creature.mounted


def drag(game: Game, body: Body, path: list[Cell], first: i64) -> None:
    """Bring the held body along the path, from its cell number `first`. One held at a distance keeps that distance."""
    held = game.bodies[body.holding]
    if not drags(body, held):
        return
    leash = max(1, steps(gap(path[first], body.side, held.at, held.side)))
    cell = _cell_just_left(game, body, held, path) if leash == 1 else i64(0)
    if not cell:
        for number in range(first + 1, len(path)):
            _tug(game, body, held, gap(held.at, held.side, path[number], body.side), leash)
        if leash == 1 and not space.adjacent(body, held):
            cell = space.nearest_room(game, held, game.terrain.index(path[-2]))
    if cell:
        _drag_to(game, body, held, game.terrain.point(cell))


def _cell_just_left(game: Game, body: Body, held: Body, path: list[Cell]) -> i64:
    """For large bodies it is the latest with room. 0 if there is none beside the grappler."""
    for back in range(len(path) - 2, -1, -1):
        if steps(gap(path[back], held.side, body.at, body.side)) > 1:
            break
        cell = game.terrain.index(path[back])
        if game.world.sites(held.girth).fits(cell) and space.occupant(game, cell, held.side, held.index) == NOBODY:
            return cell
    return 0


def _tug(game: Game, body: Body, held: Body, away: Point, leash: i64) -> None:
    """One cell nearer, along each axis on which the grappler has gone past the leash."""
    direction = _heading_past(away, leash)
    if (
        direction != STILL
        and passes(space.site(game, held), direction)
        and space.in_the_way(game, held, direction) == NOBODY
    ):
        _drag_to(game, body, held, add(held.at, unit(direction)))


def _heading_past(away: Point, cells: i64) -> i64:
    """The direction of those parts of a vector that are longer than this."""
    x, y, z = away
    return heading((x if abs(x) > cells else i64(0), y if abs(y) > cells else i64(0), z if abs(z) > cells else i64(0)))


def _drag_to(game: Game, body: Body, held: Body, at: Point) -> None:
    space.shift(game, held, at, "M9", "dragged")
    held.prop = HANGING if airborne.can_fly(body) else UNPROPPED
    platforms.board(game, held)


def release(game: Game, body: Body) -> Refusal | None:
    if body.holding == NOBODY:
        return Refusal("M9", "holds_nobody", body.id)
    if not game.stops(None):
        basics.tell(game, "M9", body, "release", game.bodies[body.holding].id)
        let_go(game, body)
    return None


def escapable(game: Game, body: Body) -> Effect | None:
    for effect in game.effects:
        if effect.bearer == body.index and (effect.terms.escape or effect.terms.condition.marks & marks.GRAPPLED):
            return effect
    return None


def escape(game: Game, body: Body) -> Refusal | None:
    effect = escapable(game, body)
    if effect is None:
        return Refusal("M9", "not_held", body.id)
    refusal = resources.cannot_pay(body, ACTION)
    if game.stops(refusal):
        return refusal
    resources.pay(body, ACTION)
    basics.tell(game, "M9", body, "escape", effect.terms.condition.name)
    holder = None if effect.source == NOBODY or effect.source != body.held_by else game.bodies[effect.source]
    if holder is not None and not effect.terms.dc:
        free = rolls.contest(game, body, EITHER_SKILL, holder, ATHLETICS)
    else:
        free = rolls.check(game, body, EITHER_SKILL, effect.terms.dc, "M9")
    if free:
        conditions.end(game, effect)
        if holder is not None:
            let_go(game, holder)
    return None


def shove(game: Game, body: Body, id: str, effect: str) -> Refusal | None:
    refusal = opponent(game, body, id) or (None if effect in ("push", "prone") else space.absent(None, effect))
    if refusal is not None:
        return refusal
    target = game.body(id)
    refusal = _cannot_lay_hands(game, body, target)
    if game.stops(refusal):
        return refusal
    if _try(game, body, target, "shove"):
        if effect == "prone":
            conditions.knock_prone(game, target)
        else:
            push(game, body, target, 5, zero_g.push_speed(body), True)
    return None


def push_direction(game: Game, source: Body, target: Body) -> i64:
    """Straight away; or level, if the floor or the ceiling is in the way of that."""
    away = space.between(source, target)
    direction = _heading_past(away, (steps(away) - 1) >> 1)
    if passes(space.site(game, target), direction):
        return direction
    down = TOWARDS[space.pull(game, target)]
    return direction + rise(space.pull(game, target), direction) * (down - STILL)


def push(game: Game, source: Body, target: Body, feet: i64, speed: i64, recoils: bool) -> None:
    """So many feet, over an edge too; or in zero-g, this much velocity."""
    away = space.between(source, target)
    if target.creature.mounted or is_zero(away):
        return
    game.unsettled = True
    if space.pull(game, target) == NO_PULL:
        if source.holding == target.index or target.holding == source.index:
            let_go(game, source if source.holding == target.index else target)
        zero_g.knock(game, target, source, with_length(away, speed), recoils)
        drift_as_one(game, target, True)
        return
    direction = push_direction(game, source, target)
    for _ in range(feet // 5 if direction != STILL else i64(0)):
        site = space.site(game, target)
        if not passes(site, direction):
            if momentum.leaves_map(game, target.at, target.side, site, direction):
                space.leave(game, target, "S1", "gone")
            return
        if space.in_the_way(game, target, direction) != NOBODY:
            return
        space.shift(game, target, add(target.at, unit(direction)), "M9", "pushed")
        if space.pull(game, target) == NO_PULL:
            momentum.launch(game, target, with_length(unit(direction), speed), "M9", "pushed")
            return
