"""C1: d20 rolls, ability checks, saves and contests."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.edge import Edge
from sim.engine.events import Checked, DiceRolled, Roll
from sim.engine.luck import FOR_ATTACK, FOR_BONUS, FOR_CHECK, FOR_DEATH, FOR_SAVE
from sim.engine.rules import airborne, conditions
from sim.engine.spec import Condition, Dice
from sim.engine.terms import ABILITIES, ACROBATICS, ATHLETICS, DEX, EITHER_SKILL, MEDICINE, SKILLS, WIS

if TYPE_CHECKING:
    from sim.engine.game import Game


def d20(game: Game, body: Body, purpose: i64, bonus: i64) -> i64:
    """Roll with `game.edge`, and return the total. `game.natural` is then the face that counts."""
    edge, luck = game.edge, game.luck
    if body is game.actor and (game.ruled_edge or game.ruled_bonus):
        bonus += game.ruled_bonus
        overrule(game)
    first = luck.die(body, purpose, 20)
    second = luck.die(body, purpose, 20) if edge.net() else first
    game.natural = max(first, second) if edge.net() > 0 else min(first, second)
    mark: i64 = len(luck.faces)
    total = game.natural + bonus
    for condition in body.conditions:
        dice = bonus_dice(condition, purpose)
        if dice is not None:
            total += luck.total(body, FOR_BONUS, dice)
    if game.telling:
        faces: list[int] = [first, second] if edge.net() else [first]
        game.roll = Roll(faces, bonus, luck.faces[mark:], total, edge.advantages, edge.disadvantages)
    return total


def overrule(game: Game) -> None:
    """E6."""
    if game.ruled_edge > 0:
        game.edge.gain("the Architect")
    elif game.ruled_edge < 0:
        game.edge.lose("the Architect")


def bonus_dice(condition: Condition, purpose: i64) -> Dice | None:
    if purpose == FOR_ATTACK:
        return condition.attack
    return condition.save if purpose == FOR_SAVE or purpose == FOR_DEATH else condition.check


def chance(needed: i64, net: i64) -> i64:
    """In 400ths, that a d20 shows at least this."""
    faces = max(0, min(20, 21 - needed))
    if net > 0:
        return 400 - (20 - faces) * (20 - faces)
    return faces * faces if net < 0 else 20 * faces


def skill_bonus(body: Body, skill: i64) -> i64:
    creature = body.creature
    if skill == MEDICINE:
        return modifier(creature.scores[WIS])
    if skill == EITHER_SKILL:
        return max(creature.athletics, creature.acrobatics)
    return creature.athletics if skill == ATHLETICS else creature.acrobatics


def modifier(score: i64) -> i64:
    return (score - 10) >> 1


def _skill_name(body: Body, skill: i64) -> str:
    if skill == EITHER_SKILL:
        skill = ATHLETICS if body.creature.athletics >= body.creature.acrobatics else ACROBATICS
    return SKILLS[skill]


def _skill_roll(game: Game, body: Body, skill: i64) -> i64:
    edge = game.edge.clear(game.telling)
    edge.from_conditions(body, marks.CHECK_ADVANTAGE, marks.CHECK_DISADVANTAGE)
    if conditions.afraid(game, body):
        edge.lose("frightened")
    return d20(game, body, FOR_CHECK, skill_bonus(body, skill))


def check(game: Game, body: Body, skill: i64, dc: i64, rule: str) -> bool:
    success = _skill_roll(game, body, skill) >= dc
    if game.telling:
        game.events.append(Checked(rule, body.id, _skill_name(body, skill), game.roll, dc, success))
    return success


def contest(game: Game, body: Body, skill: i64, other: Body, other_skill: i64) -> bool:
    """M9: a tie goes to the other. One that cannot act does not resist."""
    if conditions.limp(other):
        return True
    own = _skill_roll(game, body, skill)
    roll = game.roll
    theirs = _skill_roll(game, other, other_skill)
    if game.telling:
        game.events.append(Checked("M9", body.id, _skill_name(body, skill), roll, theirs, own > theirs))
        game.events.append(Checked("M9", other.id, _skill_name(other, other_skill), game.roll, own, own <= theirs))
    return own > theirs


def save_edge(game: Game, body: Body, ability: i64, magical: bool, explains: bool) -> Edge:
    edge = game.edge.clear(explains)
    edge.from_conditions(
        body, marks.SAVE_ADVANTAGE | (marks.MAGIC_RESISTANCE if magical else 0), marks.SAVE_DISADVANTAGE
    )
    if ability == DEX:
        edge.from_conditions(body, marks.DEX_SAVE_ADVANTAGE, marks.DEX_SAVE_DISADVANTAGE)
        if conditions.dodging(body):
            edge.gain("dodging")
        if body.squeezed():
            edge.lose("squeezing")
    if ability <= DEX and airborne.helpless(game, body):
        edge.lose("helpless in the air")
    return edge


def cannot_save(body: Body, ability: i64) -> bool:
    return ability <= DEX and (body.has(marks.FAILS_STR_AND_DEX) or body.is_object())


def save(game: Game, body: Body, ability: i64, dc: i64, bonus: i64, rule: str, test: str = "") -> bool:
    """With `game.edge`, as `save_edge` left it."""
    success = False
    if not cannot_save(body, ability):
        success = d20(game, body, FOR_SAVE, bonus + body.creature.saves[ability]) >= dc
    elif game.telling:
        game.roll = Roll([], 0, [], 0, [], [])
    if game.telling:
        game.events.append(Checked(rule, body.id, test or ABILITIES[ability], game.roll, dc, success))
    return success


def amount(game: Game, body: Body | None, purpose: i64, dice: Dice, label: str, rule: str, times: i64 = 1) -> i64:
    """Damage or healing, which is never less than nothing."""
    mark: i64 = len(game.luck.faces)
    total = max(0, game.luck.total(body, purpose, dice, times))
    if game.telling:
        game.events.append(
            DiceRolled(rule, "" if body is None else body.id, label or "damage", game.luck.faces[mark:], total)
        )
    return total
