"""C1: attack rolls, their advantage, and what a hit does."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.edge import Edge
from sim.engine.events import Attacked
from sim.engine.geometry import CELL, FOOT
from sim.engine.luck import FOR_ATTACK, FOR_DAMAGE
from sim.engine.rules import airborne, conditions, cover, harm, outcomes, reactions, resources, rolls, space
from sim.engine.spec import Action, Dice, Rider
from sim.engine.terms import COVERS, NEEDS_ADVANTAGE, NEEDS_ALLY, NO_COVER, NO_SAVE

if TYPE_CHECKING:
    from sim.engine.game import Game


def is_ranged(action: Action, apart: i64) -> bool:
    """A weapon with both a reach and a range is thrown only at what it cannot reach."""
    return apart > action.reach * FOOT or not action.reach


def ally_near(game: Game, attacker: Body, target: Body) -> bool:
    for other in game.bodies:
        if (
            other.team == attacker.team
            and other is not attacker
            and other is not target
            and other.can_act()
            and space.adjacent(other, target)
        ):
            return True
    return False


def _harried(game: Game, attacker: Body) -> bool:
    for other in game.bodies:
        if (
            other.team != attacker.team
            and space.adjacent(other, attacker)
            and other.hostile_to(attacker)
            and other.can_act()
            and cover.sees(game, other, attacker)
        ):
            return True
    return False


def edge_of(game: Game, attacker: Body, action: Action, target: Body, explains: bool) -> Edge:
    edge = game.edge.clear(explains)
    apart = space.distance(game, attacker, target)
    if attacker.marks | target.marks:
        _edge_of_conditions(game, edge, attacker, target, apart)
    if airborne.helpless(game, target):
        edge.gain("target helpless in the air")
    if airborne.helpless(game, attacker):
        edge.lose("helpless in the air")
    if target.squeezed():
        edge.gain("target squeezing")
    if attacker.squeezed():
        edge.lose("squeezing")
    if is_ranged(action, apart):
        if apart > action.normal_range * FOOT:
            edge.lose("long range")
        if _harried(game, attacker):
            edge.lose("hostile within 5 ft")
    return edge


def _edge_of_conditions(game: Game, edge: Edge, attacker: Body, target: Body, apart: i64) -> None:
    edge.from_conditions(attacker, marks.ATTACK_ADVANTAGE, marks.ATTACK_DISADVANTAGE)
    edge.from_conditions(target, marks.ATTACKED_ADVANTAGE, marks.ATTACKED_DISADVANTAGE, "target ")
    if target.has(marks.PRONE):
        if apart <= CELL:
            edge.gain("target prone")
        else:
            edge.lose("target prone")
    if not cover.could_see(attacker, target):
        edge.lose("target unseen")
    if not cover.could_see(target, attacker):
        edge.gain("unseen")
    elif conditions.dodging(target):
        edge.lose("target dodging")
    if conditions.afraid(game, attacker):
        edge.lose("frightened")
    if attacker.has(marks.PACK_TACTICS) and ally_near(game, attacker, target):
        edge.gain("pack tactics")


def face_needed(action: Action, ac: i64, bonus: i64) -> i64:
    """A 1 always misses, and a critical always hits."""
    return max(2, min(action.critical, ac - bonus))


def always_critical(attacker: Body, target: Body) -> bool:
    return target.has(marks.CRITICAL_WHEN_NEAR) and space.adjacent(attacker, target)


def strike(game: Game, attacker: Body, action: Action, target: Body, rule: str) -> None:
    shelter = cover.between(game, attacker, target)
    edge = edge_of(game, attacker, action, target, game.telling)
    total = rolls.d20(game, attacker, FOR_ATTACK, action.to_hit)
    face, net, roll = game.natural, edge.net(), game.roll
    sheltered = cover.bonus(game, shelter)
    hit = face >= face_needed(action, target.ac + sheltered, total - face)
    halved = False
    if hit and target.sheet.reacts:
        halved = reactions.to_hit(
            game, target, attacker, total - target.ac - sheltered if face < action.critical else i64(99)
        )
        hit = face >= face_needed(action, target.ac + sheltered, total - face)
    critical = hit and (face >= action.critical or always_critical(attacker, target))
    if game.telling:
        ranged = is_ranged(action, space.distance(game, attacker, target))
        ac = target.ac + sheltered
        game.events.append(
            Attacked(rule, attacker.id, target.id, action.name, roll, ac, COVERS[shelter], hit, critical, ranged)
        )
    conditions.end_marked(game, attacker, marks.ENDS_WHEN_ATTACKING)
    conditions.end_marked(game, target, marks.ENDS_WHEN_ATTACKED)
    if hit:
        _land(game, attacker, action, target, critical, halved, net)


def rider_applies(game: Game, attacker: Body, rider: Rider, target: Body, net: i64) -> bool:
    if rider.once and attacker.riders_turn == game.turns and attacker.riders_used & _rider_bit(attacker, rider):
        return False
    if not resources.in_pool(attacker, rider.pool, rider.spends):
        return False
    if not rider.needs or (rider.needs & NEEDS_ADVANTAGE and net > 0):
        return True
    return rider.needs & NEEDS_ALLY != 0 and net >= 0 and ally_near(game, attacker, target)


def _rider_bit(attacker: Body, rider: Rider) -> i64:
    return 1 << i64(attacker.sheet.riders.index(rider.name)) % 60


def _riders(game: Game, attacker: Body, action: Action, target: Body, net: i64) -> list[Rider]:
    if not action.riders:
        return action.riders
    found: list[Rider] = []
    for rider in action.riders:
        if rider_applies(game, attacker, rider, target, net):
            resources.draw_on_pool(game, attacker, rider.pool, rider.spends)
            found.append(rider)
    if attacker.riders_turn != game.turns:
        attacker.riders_turn, attacker.riders_used = game.turns, 0
    for rider in found:
        attacker.riders_used |= _rider_bit(attacker, rider) if rider.once else i64(0)
    return found


def _land(game: Game, attacker: Body, action: Action, target: Body, critical: bool, halved: bool, net: i64) -> None:
    """All the damage that allows no save comes as one blow. The action's own save guards only its other effects."""
    outcome, riders = action.outcome, _riders(game, attacker, action, target, net)
    blow = Blow(outcome.damage[0].type if outcome.damage else "", action.magical, 2 if critical else 1)
    for damage in outcome.damage:
        blow.add(game, attacker, target, damage.dice, damage.type)
    for rider in riders:
        if rider.outcome.save == NO_SAVE:
            for damage in rider.outcome.damage:
                blow.add(game, attacker, target, damage.dice, damage.type)
    for condition in attacker.conditions:
        if condition.damage is not None and outcome.damage:
            blow.add(game, attacker, target, condition.damage, "")
    amount = blow.amount >> 1 if halved else blow.amount
    if blow.parts:
        harm.hurt(game, target, blow.rolled, amount, attacker, action.name, "C2", critical)
    if (
        outcomes.has_effects(outcome)
        and target.blocks()
        and not outcomes.saves(game, attacker, action, outcome, target, NO_COVER)
    ):
        outcomes.affect(game, attacker, action, outcome, target)
    for rider in riders:
        if target.blocks() and rider.outcome.save == NO_SAVE:
            outcomes.affect(game, attacker, action, rider.outcome, target)
        elif target.blocks():
            outcomes.resolve(game, attacker, action, rider.outcome, target, NO_COVER)
    if amount and target.sheet.reacts:
        reactions.to_harm(game, target, attacker)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Blow:
    def __init__(self, type: str, magical: bool, times: i64) -> None:
        self.type = type
        self.magical = magical
        self.times = times
        self.parts: i64 = 0
        self.rolled: i64 = 0
        self.amount: i64 = 0

    def add(self, game: Game, attacker: Body, target: Body, dice: Dice, type: str) -> None:
        type = type or self.type
        rolled = rolls.amount(game, attacker, FOR_DAMAGE, dice, type, "C1", self.times)
        self.parts += 1
        self.rolled += rolled
        self.amount += harm.lessened(target, rolled, type, self.magical)
