"""T1 and T3: initiative, turns, rounds, and letting time pass."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.events import InitiativeRolled, RoundBegan, TimePassed, TurnBegan
from sim.engine.luck import FOR_INITIATIVE
from sim.engine.memo import mix
from sim.engine.rules import conditions, goals, harm, momentum, resources, rolls, triggers
from sim.engine.terms import DEAD, DOWN, LONGEST_WAIT, ON_MAP, RISEN, ROUNDS_PER_MINUTE, TICKS_PER_ROUND

if TYPE_CHECKING:
    from sim.engine.game import Game


def roll_initiative(game: Game, bodies: list[Body]) -> None:
    for body in bodies:
        if not body.is_object():
            if not game.scenario.listed:
                game.edge.clear(game.telling)
                body.initiative = rolls.d20(game, body, FOR_INITIATIVE, body.creature.initiative)
                if game.telling:
                    game.events.append(InitiativeRolled("T3", body.id, game.roll))
            take_slot(game, body)


def take_slot(game: Game, body: Body) -> None:
    order = game.order
    order.append(body)
    slot: i64 = len(order) - 1
    while slot and _goes_first(game, body, order[slot - 1]):
        order[slot] = order[slot - 1]
        slot -= 1
    order[slot] = body
    actor = game.actor
    if actor is not None:
        game.slot = order.index(actor)


def _goes_first(game: Game, body: Body, other: Body) -> bool:
    """A tie goes to the file's order if that is the rule, or else to the better bonus, and then to luck."""
    if body.initiative != other.initiative:
        return body.initiative > other.initiative
    if game.scenario.listed:
        return body.index < other.index
    if body.creature.initiative != other.creature.initiative:
        return body.creature.initiative > other.creature.initiative
    return mix(game.luck.key, body.sheet.key) < mix(game.luck.key, other.sheet.key)


def has_turn(body: Body) -> bool:
    """T1: a dead Risen has its Ghost."""
    return body.can_act() or (body.place == ON_MAP and body.life == DEAD and body.creature.kind == RISEN)


def first_turn(game: Game) -> None:
    _begin_round(game)
    open_first_slot(game)


def open_first_slot(game: Game) -> None:
    _open_slot(game)
    _skip_the_idle(game)


def end_turn(game: Game) -> Refusal | None:
    if not game.stops(None):
        _next_slot(game)
        _skip_the_idle(game)
    return None


def _skip_the_idle(game: Game) -> None:
    """If a whole round finds nobody with anything to do, the turn rests where it is."""
    was_over = game.over
    for _ in range(len(game.order)):
        actor = game.actor
        if actor is None or has_turn(actor) or (game.over and not was_over and not game.telling):
            break
        _next_slot(game)
    _announce(game)


def _announce(game: Game) -> None:
    actor = game.actor
    if actor is not None and has_turn(actor) and (game.telling or (game.tallying and game.mapping)):
        game.events.append(TurnBegan("T1", actor.id, game.round, game.tick, actor.at))


def _next_slot(game: Game) -> None:
    actor = game.actor
    if actor is not None and game.effects:
        conditions.end_turn(game, actor)
        game.follow_up()
    round_start = game.tick - game.tick % TICKS_PER_ROUND
    count: i64 = len(game.order)
    if game.slot + 1 < count:
        momentum.advance(game, max(game.tick, round_start + TICKS_PER_ROUND * (game.slot + 1) // count))
        game.slot += 1
    else:
        game.actor = None
        momentum.advance(game, round_start + TICKS_PER_ROUND)
        game.slot = 0
        if not game.resting:
            goals.end_round(game)
            _begin_round(game)
    _open_slot(game)


def _begin_round(game: Game) -> None:
    game.round += 1
    if game.tallying and not game.waiting:
        game.events.append(RoundBegan("T1", game.round, [body.hp for body in game.bodies]))
    if game.scenario.triggers:
        triggers.notice_round(game)
        game.follow_up()


def _open_slot(game: Game) -> None:
    if not game.order:
        return
    actor = game.actor = game.order[game.slot]
    refresh(actor)
    if actor.conditions or game.effects:
        conditions.begin_turn(game, actor)
    if actor.life == DOWN and actor.place == ON_MAP:
        harm.death_save(game, actor)
    if actor.sheet.recharges and actor.life != DEAD and actor.place == ON_MAP:
        resources.recharge(game, actor)
    game.follow_up()
    if has_turn(actor):
        game.turns += 1


def refresh(body: Body) -> None:
    """T3: what a turn brings."""
    body.spent = body.dashes = body.run_up = body.jumped = body.thrusted = body.struck = 0
    body.odd_diagonal = body.pushed_off = False
    body.actions = 1
    body.has_bonus = body.has_reaction = body.has_ghost = True


def wait(game: Game, rounds: i64) -> Refusal | None:
    if not 0 < rounds <= LONGEST_WAIT * ROUNDS_PER_MINUTE:
        return Refusal("T1", "bad_wait", "", rounds, LONGEST_WAIT)
    if game.stops(None):
        return None
    if game.telling:
        game.events.append(TimePassed("T1", rounds, "", ""))
    pass_time(game, rounds)
    return None


def pass_time(game: Game, rounds: i64) -> None:
    """Everyone passes, until the same creature's turn begins. Rounds in which nothing can happen are skipped."""
    game.waiting = True
    waiter = game.actor
    while rounds:
        rounds -= 1
        game.stirred = False
        _next_slot(game)
        while game.actor is not waiter and not (waiter is None and game.slot == 0):
            _next_slot(game)
        if rounds > 1 and not game.stirred and not conditions.any_timed(game) and (game.resting or not _awaited(game)):
            game.tick += (rounds - 1) * TICKS_PER_ROUND
            game.round += i64(0) if game.resting else rounds - 1
            rounds = 1
    game.waiting = False
    _announce(game)


def _awaited(game: Game) -> bool:
    """Whether the count of rounds may still decide the fight or run a trigger."""
    return (not game.over and goals.contested(game)) or triggers.awaits_round(game)
