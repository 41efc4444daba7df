"""E1: saves, and the damage, healing, pushes and conditions that follow."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.edge import Edge
from sim.engine.geometry import FOOT
from sim.engine.luck import FOR_DAMAGE, FOR_HEALING
from sim.engine.rules import airborne, conditions, cover, harm, reactions, rolls, wrestling
from sim.engine.spec import Action, Outcome
from sim.engine.terms import DEX, NO_SAVE

if TYPE_CHECKING:
    from sim.engine.game import Game
# A share of the damage, in halves, and whether the other effects come with it.
SHARE: Final = 3
AFFECTED: Final = 4


def has_effects(outcome: Outcome) -> bool:
    return (
        len(outcome.inflicts) > 0
        or outcome.push > 0
        or outcome.heal is not None
        or outcome.shield is not None
        or len(outcome.cures) > 0
    )


def save_edge(game: Game, user: Body, action: Action, outcome: Outcome, victim: Body, explains: bool) -> Edge:
    edge = rolls.save_edge(game, victim, outcome.save, action.magical, explains)
    if action.payload:
        if airborne.flying(game, victim):
            edge.gain("flying")
        if airborne.helpless(game, user):
            edge.gain("shooter helpless in the air")
    return edge


def cover_bonus(game: Game, outcome: Outcome, shelter: i64) -> i64:
    return cover.bonus(game, shelter) if outcome.save == DEX else i64(0)


def saves(game: Game, user: Body, action: Action, outcome: Outcome, victim: Body, shelter: i64) -> bool:
    if outcome.save == NO_SAVE:
        return False
    save_edge(game, user, action, outcome, victim, game.telling)
    return rolls.save(
        game, victim, outcome.save, outcome.dc, cover_bonus(game, outcome, shelter), "C4" if action.payload else "E1"
    )


def verdict(game: Game, action: Action, outcome: Outcome, victim: Body, saved: bool) -> i64:
    evades = outcome.half and outcome.save == DEX and victim.has(marks.EVASION)
    if not saved:
        return AFFECTED | (1 if evades else 2)
    return 1 if outcome.half and not evades and not (action.payload and airborne.flying(game, victim)) else 0


def judge(game: Game, user: Body, action: Action, outcome: Outcome, victim: Body, shelter: i64) -> i64:
    return verdict(game, action, outcome, victim, saves(game, user, action, outcome, victim, shelter))


def resolve(game: Game, user: Body, action: Action, outcome: Outcome, victim: Body, shelter: i64) -> None:
    deal(game, user, action, outcome, [victim], vec[i64]([judge(game, user, action, outcome, victim, shelter)]))


def deal(game: Game, user: Body, action: Action, outcome: Outcome, victims: list[Body], verdicts: vec[i64]) -> None:
    """The damage is rolled once, and only if someone is hurt."""
    shares: i64 = 0
    for found in verdicts:
        shares |= found & SHARE
    rule = "C4" if action.payload else "E1"
    parts = vec[i64]()
    if shares:
        for damage in outcome.damage:
            parts = append(parts, rolls.amount(game, user, FOR_DAMAGE, damage.dice, damage.type, rule))
    for number in range(len(verdicts)):
        victim, share = victims[number], verdicts[number] & SHARE
        rolled: i64 = 0
        amount: i64 = 0
        for part in range(len(parts)):
            rolled += parts[part]
            amount += harm.lessened(victim, parts[part] * share >> 1, outcome.damage[part].type, action.magical)
        if share and len(parts):
            harm.hurt(game, victim, rolled, amount, user, action.name, rule)
        if verdicts[number] & AFFECTED and victim.blocks():
            affect(game, user, action, outcome, victim)
        if amount and victim.sheet.reacts and victim.hostile_to(user):
            reactions.to_harm(game, victim, user)


def affect(game: Game, user: Body, action: Action, outcome: Outcome, target: Body) -> None:
    """All of an outcome but its damage."""
    health = i64(0) if outcome.heal is None else rolls.amount(game, user, FOR_HEALING, outcome.heal, "healing", "E1")
    shield = i64(0) if outcome.shield is None else rolls.amount(game, user, FOR_HEALING, outcome.shield, "shield", "E1")
    if health or shield:
        harm.heal(game, target, health, shield, action.name, "E1")
    for name in sorted(outcome.cures) if outcome.cures else ():
        conditions.lift(game, target, name)
    for terms in outcome.inflicts:
        if not terms.concentration or user.can_act():
            conditions.inflict(game, target, terms, user)
    if outcome.push:
        wrestling.push(game, user, target, outcome.push, outcome.push * FOOT, False)
