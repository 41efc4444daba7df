"""E6: the Architect's rulings on commands and tokens."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine import start
from sim.engine.body import Body
from sim.engine.bounds import Bounds
from sim.engine.command import Command, Refusal
from sim.engine.events import DiceRolled
from sim.engine.geometry import Point, from_feet, side_of
from sim.engine.luck import FOR_ARCHITECT
from sim.engine.rules import conditions, goals, harm, momentum, rolls, scenery, space, turns
from sim.engine.spec import Dice, Infliction
from sim.engine.terms import CARRIED, DEX, DOWN, GONE, ON_MAP, RESERVE, UP
from sim.grid.model import Box, Cell

if TYPE_CHECKING:
    from sim.engine.game import Game
    from sim.engine.rulings import Hazard, SetToken
MOST_HEALTH: Final = 1_000_000_000


def rule(game: Game, command: Command, force: bool, edge: i64, bonus: i64) -> Refusal | None:
    game.forced, game.ruled_edge, game.ruled_bonus = force, edge, bonus
    try:
        refusal = command.carry_out(game)
    finally:
        game.forced, game.ruled_edge, game.ruled_bonus = False, 0, 0
    return refusal


def _cannot_set(game: Game, body: Body, order: SetToken) -> Refusal | None:
    for name, value in (("hp", order.hp), ("shield", order.shield)):
        if value is not None and not 0 <= value <= MOST_HEALTH:
            return Refusal("E6", "bad_number", name, 0, MOST_HEALTH)
    if order.at is not None and not game.terrain.contains(order.at):
        return Refusal("S1", "off_map", body.id)
    if order.at is not None and body.place == CARRIED:
        return space.absent(body, body.id)
    return None if order.velocity is None else scenery.too_fast(order.velocity, body.id)


def set_token(game: Game, order: SetToken) -> Refusal | None:
    """A fall or a death follows as usual. Giving a token that is gone a place brings it back."""
    body = game.find(order.token)
    if body is None or (body.place == GONE and order.at is None):
        return space.absent(body, order.token)
    refusal = _cannot_set(game, body, order)
    if refusal is not None:
        return refusal
    refusal = None if order.at is None else space.no_room(game, body, order.at)
    if game.stops(refusal):
        return refusal
    if order.at is not None:
        _put(game, body, order.at)
    if order.hidden is not None:
        body.hidden = order.hidden
        scenery.switched(game, "hidden", body.id, "hidden" if body.hidden else "shown")
    if order.initiative is not None and body in game.order:
        body.initiative = order.initiative
        game.order.remove(body)
        turns.take_slot(game, body)
        scenery.switched(game, "initiative", body.id, str(order.initiative))
    if order.shield is not None:
        body.shield = order.shield
        scenery.switched(game, "shield", body.id, str(order.shield))
    if order.hp is not None:
        _set_health(game, body, order.hp)
    if order.velocity is not None and body.place == ON_MAP:
        momentum.launch(game, body, from_feet(order.velocity), "E6", "set")
    if order.prone:
        conditions.knock_prone(game, body)
    elif order.prone is not None:
        conditions.lift(game, body, "prone")
    game.unsettled = True
    goals.reopen(game)
    return None


def _set_health(game: Game, body: Body, hp: i64) -> None:
    scenery.switched(game, "hp", body.id, str(hp))
    if hp and body.life != UP:
        harm.bring_back(game, body, hp, "E6")
    elif hp:
        body.hp = hp
    elif body.life == UP:
        harm.drop_to_zero(game, body)


def _put(game: Game, body: Body, at: Point) -> None:
    """At the cell, or as near to it as there is room. One that was off the map joins the fight."""
    girth, side = body.girth, body.side
    if body.place == ON_MAP:
        space.lift(game, body)
    body.girth, body.side = body.creature.size, side_of(body.creature.size)
    cell = game.terrain.index(at) if space.no_room(game, body, at) is None else space.room_near(game, body, at)
    body.girth, body.side = girth, side
    if body.place == ON_MAP and cell:
        space.place(game, body, game.terrain.point(cell), "E6", "placed")
    elif body.place == ON_MAP:
        space.set_down(game, body, body.at, girth)
    elif cell:
        new = body.place == RESERVE
        start.arrive(game, body, game.terrain.point(cell))
        game.restless = True
        harm.meet_fate(game, body, "E4", "entered")
        if new:
            turns.roll_initiative(game, [body])
            start.take_on_conditions(game, body)


def enter(game: Game, id: str, at: Cell | None) -> Refusal | None:
    body = game.find(id)
    if body is None or body.place == ON_MAP or body.place == CARRIED:
        return space.absent(None, id) if body is None else Refusal("E4", "on_map_already", id)
    if at is not None and not game.terrain.contains(at):
        return Refusal("S1", "off_map", id)
    if not game.stops(None):
        where: Point = start.free_start(game, body) if at is None else at
        _put(game, body, where if where[0] >= 0 else body.sheet.start_low)
        goals.reopen(game)
    return None


def remove(game: Game, id: str) -> Refusal | None:
    body = game.find(id)
    if body is None or body.place != ON_MAP:
        return space.absent(body, id)
    if not game.stops(None):
        space.leave(game, body, "E6", "removed")
    return None


def set_condition(game: Game, id: str, name: str, on: bool, rounds: i64) -> Refusal | None:
    body = game.find(id)
    if body is None or name not in game.conditions:
        return space.absent(None, id if body is None else name)
    if not on and name == "unconscious" and body.life == DOWN:
        return Refusal("C3", "incapacitated", id)
    if game.stops(None):
        return None
    if on:
        conditions.inflict(game, body, Infliction(game.conditions[name], max(0, rounds), rounds > 0), None)
    else:
        conditions.lift(game, body, name)
    return None


def surprise(game: Game, team: str) -> Refusal | None:
    if team not in game.teams:
        return space.absent(None, team)
    if not game.stops(None):
        for body in game.bodies:
            if body.creature.team == team and body.place == ON_MAP:
                conditions.surprise(game, body)
    return None


def roll(game: Game, dice: Dice) -> Refusal | None:
    if not game.stops(None):
        mark: i64 = len(game.luck.faces)
        total = game.luck.total(None, FOR_ARCHITECT, dice)
        if game.telling:
            game.events.append(DiceRolled("E6", "", "architect", game.luck.faces[mark:], total))
    return None


def hazard(game: Game, order: Hazard) -> Refusal | None:
    victims = [body for body in game.bodies if body.blocks() and body.id == order.token]
    if order.token is not None and not victims:
        return space.absent(game.find(order.token), order.token)
    if order.low is not None:
        box = Box(order.low, order.high or order.low)
        victims = [body for body in game.bodies if body.blocks() and goals.inside(body, Bounds(box))]
    if game.stops(None) or not victims:
        return None
    saved: list[Body] = []
    for body in victims:
        rolls.save_edge(game, body, DEX, False, game.telling)
        if order.dc and rolls.save(game, body, DEX, order.dc, 0, "E6"):
            saved.append(body)
    rolled = rolls.amount(game, None, FOR_ARCHITECT, order.dice, order.type, "E6")
    for body in victims:
        amount = harm.lessened(body, rolled >> 1 if body in saved else rolled, order.type, True)
        harm.hurt(game, body, rolled, amount, None, "hazard", "E6")
    return None
