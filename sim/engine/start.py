"""Setting a fight up: places, initiative, the first falls and the first turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.geometry import NO_PULL, Point, add, same, subtract
from sim.engine.luck import FOR_START
from sim.engine.rules import conditions, days, platforms, space, turns
from sim.engine.scenario import ScenarioError
from sim.engine.sites import IN_WATER, field_at, stands
from sim.engine.spec import Creature, Infliction
from sim.engine.terms import NOBODY, ON_MAP

if TYPE_CHECKING:
    from sim.engine.game import Game

_GUESSES: Final = 30


def begin(game: Game, survivors: list[Body] | None) -> None:
    clear(game)
    game.world.reset()
    game.bodies = [Body(index, game.sheets[index]) for index in range(len(game.sheets))]
    game.effects, game.order, game.actor = [], [], None
    game.slot = game.round = game.tick = game.turns = game.last_round = 0
    game.over, game.winner = False, ""
    game.progress = vec[i64]([0] * len(game.scenario.goals))
    game.fired = vec[i64]([0] * len(game.scenario.triggers))

    starters = [body for body in game.bodies if body.index < len(game.scenario.creatures) and not body.creature.reserve]
    if survivors is not None:
        starters = days.carry_over(game, starters, survivors)
    for body in starters:
        if same(body.sheet.start_low, body.sheet.start_high):
            arrive(game, body, _fixed_start(game, body))
    for body in starters:
        if body.place != ON_MAP:
            arrive(game, body, _start_in_box(game, body))
    turns.roll_initiative(game, starters)
    for body in starters:
        take_on_conditions(game, body)
        if game.scenario.surprised and body.creature.team in game.scenario.surprised:
            conditions.surprise(game, body)
    game.follow_up()
    turns.first_turn(game)


def clear(game: Game) -> None:
    """Empty the map, and drop whatever a command left half done."""
    for body in game.bodies:
        if body.place == ON_MAP:
            space.lift(game, body)
    game.unsettled = game.entangled = game.restless = game.unjudged = True
    game.forced = game.waiting = game.resting = False
    game.ruled_edge = game.ruled_bonus = 0
    game.moving = NOBODY
    game.cued.clear()


def arrive(game: Game, body: Body, at: Point) -> None:
    body.place = ON_MAP
    body.velocity = body.sheet.velocity
    space.set_down(game, body, at, body.creature.size)
    platforms.board(game, body)


def take_on_conditions(game: Game, body: Body) -> None:
    if body.creature.traits:
        conditions.refresh(game, body)
    for terms in body.creature.conditions:
        conditions.inflict(game, body, terms, None)


def _fixed_start(game: Game, body: Body) -> Point:
    at = body.sheet.start_low
    refusal = space.no_room(game, body, at)
    if refusal is not None:
        where = {"off_map": "partly off the map", "solid": "in a solid"}.get(refusal.reason, f"on {refusal.name!r}")
        raise ScenarioError(f"{body.id!r} at {list(at)} is {where}", body.id)
    return at


def _start_in_box(game: Game, body: Body) -> Point:
    at = free_start(game, body)
    if at[0] < 0:
        raise ScenarioError(f"the start box of {body.id!r} has no room left for it", body.id)
    return at


def free_start(game: Game, body: Body) -> Point:
    """A free place in the start box, by the dice, where the body need not fall if there is one. Else x is -1."""
    low = body.sheet.start_low
    nx, ny, nz = add(subtract(body.sheet.start_high, low), (1, 1, 1))
    cells = nx * ny * nz
    fallback: Point = (-1, 0, 0)
    number: i64 = 0
    guesses: i64 = _GUESSES + (cells >> 10)  # in a vast box, guessing on is far quicker than searching
    for attempt in range(guesses + cells):
        number = game.luck.drawn(body, FOR_START, cells) - 1 if attempt < guesses else (number + 1) % cells
        at = add(low, (number % nx, number // nx % ny, number // (nx * ny)))
        if space.no_room(game, body, at) is None:
            site = game.world.sites(body.creature.size).at(game.terrain.index(at))
            pull = game.terrain.pulls[field_at(site)]
            if (
                stands(site, pull)
                or pull == NO_PULL
                or site & IN_WATER
                or body.sheet.gaits.fly
                or body.creature.mounted
            ):
                return at
            fallback = at
    return fallback


def inflictions(creature: Creature) -> list[Infliction]:
    """Every condition that the creature's actions can bring about."""
    outcomes = [action.outcome for action in creature.actions]
    outcomes += [rider.outcome for action in creature.actions for rider in action.riders]
    return [terms for outcome in outcomes for terms in outcome.inflicts]
