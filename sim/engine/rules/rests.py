"""Chapter R: brief, short and long rests."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.events import Spent, TimePassed
from sim.engine.luck import FOR_HEALING
from sim.engine.rules import conditions, ghosts, harm, resources, rolls, space, turns
from sim.engine.spec import Dice
from sim.engine.terms import (
    BRIEF,
    CON,
    DEAD,
    LONG,
    LONGEST_WAIT,
    ON_MAP,
    RESTS,
    RISEN,
    ROUNDS_PER_MINUTE,
    SHORT,
    TICKS_PER_ROUND,
)

if TYPE_CHECKING:
    from sim.engine.game import Game
LEAST_MINUTES: Final = (5, 60, 480)
RULE_IDS: Final = ("R1", "R2", "R3")
MOST_WATCH: Final = 120
SPOILING_TRAVEL: Final = 60
MINUTES_PER_DAY: Final = 24 * 60


def _spoiled(kind: i64, minutes: i64, spent: dict[str, int]) -> Refusal | None:
    rule, least = RULE_IDS[kind], LEAST_MINUTES[kind]
    travel, exertion = spent.get("travel", 0), spent.get("march", 0) + spent.get("combat", 0)
    counted = minutes - exertion if kind == BRIEF else minutes
    if counted < least:
        return Refusal(rule, "rest_too_short", RESTS[kind], least, max(0, counted))
    if kind != BRIEF and exertion:
        return Refusal(rule, "rest_spoiled", "combat" if spent.get("combat") else "marching", exertion)
    if (kind == SHORT and travel) or (kind == LONG and travel >= SPOILING_TRAVEL):
        return Refusal(rule, "rest_spoiled", "travel", travel)
    if kind == LONG and spent.get("watch", 0) > MOST_WATCH:
        return Refusal(rule, "watch_too_long", "", spent["watch"], MOST_WATCH)
    return None


def _too_soon(game: Game, body: Body, minutes: i64) -> Refusal | None:
    """R3: it must end 24 hours or more after the last one ended."""
    since = (game.tick // TICKS_PER_ROUND - body.rested_at // TICKS_PER_ROUND) // ROUNDS_PER_MINUTE + minutes
    return None if since >= MINUTES_PER_DAY else Refusal("R3", "rest_too_soon", body.id, MINUTES_PER_DAY, since)


def rest(
    game: Game, name: str, length: int | None, spent: dict[str, int], hit_dice: dict[str, int] | None, team: str | None
) -> Refusal | None:
    actor = game.actor
    if team is None and actor is not None:
        team = actor.creature.team
    members = [
        body for body in game.bodies if body.creature.team == team and body.place == ON_MAP and not body.is_object()
    ]
    if name not in RESTS or not members:
        return space.absent(None, name if members else team or "")
    kind: i64 = RESTS.index(name)
    if length is not None and not 0 <= length <= LONGEST_WAIT:
        return Refusal("T1", "bad_wait", "", 0, LONGEST_WAIT)
    minutes: i64 = LEAST_MINUTES[kind] if length is None else length
    refusal = _spoiled(kind, minutes, spent)
    if refusal is None and kind == LONG:
        refusal = _too_soon(game, actor if actor in members and actor is not None else members[0], minutes)
    for body in members:
        wanted = 0 if hit_dice is None else hit_dice.get(body.id, 0)
        if refusal is None and wanted > (0 if kind == BRIEF else body.hit_dice):
            refusal = Refusal("R2", "no_hit_dice", body.id, wanted, 0 if kind == BRIEF else body.hit_dice)
    if game.stops(refusal):
        return refusal
    if game.telling:
        game.events.append(TimePassed(RULE_IDS[kind], minutes * ROUNDS_PER_MINUTE, name, team or ""))
    for body in members:
        resources.restock(body, BRIEF)  # first, so that no die is rolled for what the rest brings back
    game.resting = True
    turns.pass_time(game, max(1, minutes * ROUNDS_PER_MINUTE))
    game.resting = False
    for body in members:
        counts_as = SHORT if kind == LONG and not game.forced and _too_soon(game, body, 0) else kind
        if body.place == ON_MAP:
            _recover(game, body, counts_as, None if hit_dice is None else hit_dice.get(body.id, 0))
    return None


def _recover(game: Game, body: Body, kind: i64, hit_dice: int | None) -> None:
    """R4: a rest gives the benefits of every shorter one."""
    creature, rule, cause = body.creature, RULE_IDS[kind], f"{RESTS[kind]} rest"
    resources.restock(body, kind)
    conditions.end_by_rest(game, body, kind)
    if creature.kind == RISEN:
        harm.heal(game, body, 0, creature.shield, cause, rule)
    if kind == LONG:
        body.rested_at = game.tick
        ghosts.rest_long(game, body)
        game.unjudged = True
    if kind == LONG and body.hp:
        harm.heal(game, body, body.max_hp(), 0, cause, rule)
        body.hit_dice = min(creature.hit_dice, body.hit_dice + max(1, creature.hit_dice // 2))
    elif kind != BRIEF and body.life != DEAD:
        _spend_hit_dice(game, body, hit_dice)


def _spend_hit_dice(game: Game, body: Body, count: int | None) -> None:
    """R2. With no count given, it spends them while an average roll would not be wasted."""
    die = Dice(1, body.creature.hit_die, rolls.modifier(body.creature.scores[CON]))
    for _ in range(body.hit_dice if count is None else min(body.hit_dice, i64(count))):
        if count is None and body.hp and 2 * (body.max_hp() - body.hp) < max(2, die.doubled_mean()):
            return
        body.hit_dice -= 1
        if game.tallying:
            game.events.append(Spent("R2", body.id, "hit dice", 1))
        harm.heal(game, body, rolls.amount(game, body, FOR_HEALING, die, "hit dice", "R2"), 0, "hit dice", "R2")
