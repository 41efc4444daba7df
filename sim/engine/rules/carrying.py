"""E5: carrying, putting down and throwing objects. A creature carries one at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.geometry import (
    FOOT,
    NO_PULL,
    Point,
    add,
    feet_up,
    gap,
    is_zero,
    nearest_cell,
    scale,
    side_of,
    steps,
    with_length,
    zero,
)
from sim.engine.rules import basics, conditions, cover, momentum, resources, space, wrestling, zero_g
from sim.engine.terms import ACTION, CARRIED, NOBODY, ON_MAP
from sim.grid.model import Cell

if TYPE_CHECKING:
    from sim.engine.game import Game
LONGEST_THROW: Final = 60
THROW_EFFORT: Final = 75  # feet × pounds, for each point of Strength


def cannot_lift(game: Game, body: Body, load: Body) -> Refusal | None:
    most = game.rules.carry_per_strength * body.sheet.strength
    if load.creature.mounted:
        return Refusal("A4", "mounted", load.id)
    return Refusal("E5", "too_heavy", load.id, load.creature.weight, most) if load.creature.weight > most else None


def pick_up(game: Game, body: Body, id: str) -> Refusal | None:
    """It is free."""
    refusal = wrestling.opponent(game, body, id)
    if refusal is not None:
        return refusal
    load = game.body(id)
    if not load.is_object() or body.carrying != NOBODY:
        return Refusal("E5", "hands_full", body.id) if load.is_object() else Refusal("E5", "not_an_object", id)
    refusal = resources.unable(body) or cannot_lift(game, body, load) or space.out_of_touch(game, body, load, "E5")
    if game.stops(refusal):
        return refusal
    basics.tell(game, "E5", body, "pick_up", id)
    if momentum.floats_free(game, body) and momentum.floats_free(game, load):
        momentum.join(game, [body, load], "E5")
    conditions.end_with(game, load)
    space.lift(game, load)
    load.place, load.at, load.velocity, load.offset, load.fallen = CARRIED, body.at, zero(), zero(), 0
    body.carrying = load.index
    game.unsettled = game.unjudged = True
    return None


def let_go(game: Game, body: Body, at: Point, cause: str = "dropped") -> None:
    """The load comes down in the free cell nearest to `at`, with its bearer's drift."""
    load = game.bodies[body.carrying]
    body.carrying, load.girth, load.side = NOBODY, load.creature.size, side_of(load.creature.size)
    cell = space.room_near(game, load, at)
    load.cell = 0
    if not cell:
        space.leave(game, load, "E5", "gone")
        return
    load.place = ON_MAP
    space.place(game, load, game.terrain.point(cell), "E5", cause)
    if body.drifting():
        momentum.launch(game, load, body.velocity, "E5", "joined")


def _cannot_send(game: Game, body: Body, to: Point, feet: i64) -> Refusal | None:
    apart = space.distance_to(game, body, to)
    if apart > feet * FOOT:
        return Refusal("E5", "out_of_range", "", feet_up(apart), feet)
    return Refusal("S7", "total_cover", "") if cover.hidden_cell(game, body, to) else None


def _nothing_to_send(game: Game, body: Body, to: Point) -> Refusal | None:
    if body.carrying == NOBODY:
        return Refusal("E5", "carries_nothing", body.id)
    return None if game.terrain.contains(to) else Refusal("S1", "off_map", body.id)


def put_down(game: Game, body: Body, to: Cell | None) -> Refusal | None:
    """It is free."""
    at: Point = body.at if to is None else to
    refusal = _nothing_to_send(game, body, at)
    if refusal is not None:
        return refusal
    refusal = _cannot_send(game, body, at, 5)
    if game.stops(refusal):
        return refusal
    basics.tell(game, "E5", body, "put_down", game.bodies[body.carrying].id)
    let_go(game, body, at)
    return None


def throw_range(body: Body, load: Body) -> i64:
    return max(5, min(LONGEST_THROW, THROW_EFFORT * body.sheet.strength // max(1, load.creature.weight)))


def throw(game: Game, body: Body, to: Point) -> Refusal | None:
    """An action. In zero-g the load leaves at half the thrower's Strength, and the thrower recoils."""
    refusal = _nothing_to_send(game, body, to)
    away = gap(body.at, body.side, to, 1)
    if refusal is not None or is_zero(away):
        return refusal or Refusal("E5", "no_direction", body.id)
    load, weightless = game.bodies[body.carrying], space.pull(game, body) == NO_PULL
    refusal = resources.cannot_pay(body, ACTION) or (
        None if weightless else _cannot_send(game, body, to, throw_range(body, load))
    )
    if game.stops(refusal):
        return refusal
    resources.pay(body, ACTION)
    basics.tell(game, "E5", body, "throw", load.id)
    if not weightless:
        let_go(game, body, to, "thrown")
        return None
    ahead = add(nearest_cell(body.at, body.side, to), scale(away, 1, steps(away)))
    let_go(game, body, body.at if cover.hidden_cell(game, body, ahead) else ahead, "thrown")
    zero_g.knock(game, load, body, with_length(away, zero_g.push_speed(body)), True)
    return None
