"""C2 and C3: damage, healing, and what happens at 0 health."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.events import Checked, FateChanged, Healed, Hurt
from sim.engine.luck import FOR_DEATH, FOR_IMPACT
from sim.engine.rules import conditions, rolls, space, triggers
from sim.engine.spec import Dice
from sim.engine.terms import DEAD, DOWN, HERO, UP

if TYPE_CHECKING:
    from sim.engine.game import Game
STABLE: Final = 3  # death saves


def _listed(types: frozenset[str], type: str, magical: bool) -> bool:
    return len(types) > 0 and (type in types or (not magical and "nonmagical " + type in types))


def lessened(body: Body, amount: i64, type: str, magical: bool) -> i64:
    """C2: what a body's defences leave of some damage."""
    if not body.sheet.defended and not body.conditions:
        return amount
    creature = body.creature
    if _listed(creature.immune, type, magical):
        return 0
    resists = body.has(marks.RESISTS_ALL) or _listed(creature.resists, type, magical)
    for condition in body.conditions:
        resists = resists or _listed(condition.resists, type, magical)
    if resists:
        amount >>= 1
    return 2 * amount if _listed(creature.vulnerable, type, magical) else amount


def impact(game: Game, body: Body, dice: i64, halved: bool, rule: str, cause: str) -> bool:
    """G2, Z5: so many d6 of bludgeoning. True if it took any."""
    rolled = rolls.amount(game, body, FOR_IMPACT, Dice(dice, 6), "bludgeoning", rule)
    amount = lessened(body, rolled >> 1 if halved else rolled, "bludgeoning", True)
    hurt(game, body, rolled, amount, None, cause, rule)
    return amount > 0


def hurt(
    game: Game, body: Body, rolled: i64, amount: i64, source: Body | None, cause: str, rule: str, critical: bool = False
) -> None:
    """C2: the shield takes it first."""
    if body.life == DEAD:
        return
    absorbed = min(body.shield, amount)
    lost = min(body.hp, amount - absorbed)
    body.shield -= absorbed
    body.hp -= lost
    game.stirred = True
    if game.tallying:
        blamed = "" if source is None else source.id
        game.events.append(Hurt(rule, body.id, blamed, cause, rolled, amount, absorbed, lost, body.hp, body.at))
    if not body.hp and amount > absorbed:
        if amount - absorbed - lost >= body.max_hp():
            die(game, body)
        elif body.life == DOWN:
            body.successes = i64(0) if body.successes >= STABLE else body.successes
            _fail_death_saves(game, body, 2 if critical else 1)
        else:
            drop_to_zero(game, body)
    elif amount and game.effects:
        conditions.suffer(game, body, amount)


def meet_fate(game: Game, body: Body, rule: str, fate: str) -> None:
    game.unsettled = game.unjudged = True
    game.changes += 1
    if game.tallying:
        game.events.append(FateChanged(rule, body.id, fate, body.at))


def drop_to_zero(game: Game, body: Body) -> None:
    """C3."""
    if body.creature.kind != HERO:
        die(game, body)
    elif body.life == UP:
        body.life, body.hp, body.successes, body.failures = DOWN, 0, 0, 0
        meet_fate(game, body, "C3", "down")
        conditions.inflict(game, body, conditions.UNCONSCIOUS, None)


def die(game: Game, body: Body) -> None:
    space.lift(game, body)
    body.life, body.hp, body.captured = DEAD, 0, False
    meet_fate(game, body, "C3", "destroyed" if body.is_object() else "dead")
    if game.effects:
        conditions.end_with(game, body)
    if game.scenario.triggers:
        triggers.notice_death(game, body)


def dying(body: Body) -> bool:
    return body.life == DOWN and body.successes < STABLE


def make_stable(game: Game, body: Body) -> None:
    body.successes, body.failures = STABLE, 0
    meet_fate(game, body, "C3", "stable")


def _fail_death_saves(game: Game, body: Body, count: i64) -> None:
    body.failures += count
    if body.failures >= 3:
        die(game, body)


def death_save(game: Game, body: Body) -> None:
    if not dying(body):
        return
    game.stirred = True
    game.edge.clear(game.telling).from_conditions(body, marks.SAVE_ADVANTAGE, marks.SAVE_DISADVANTAGE)
    total = rolls.d20(game, body, FOR_DEATH, 0)
    success = total >= game.rules.death_save_dc and game.natural != 1
    if game.telling:
        game.events.append(Checked("C3", body.id, "death", game.roll, game.rules.death_save_dc, success))
    if game.natural == 20:
        heal(game, body, 1, 0, "death save", "C3")
    elif not success:
        _fail_death_saves(game, body, 2 if game.natural == 1 else 1)
    elif body.successes + 1 == STABLE:
        make_stable(game, body)
    else:
        body.successes += 1


def heal(game: Game, body: Body, health: i64, shield: i64, cause: str, rule: str) -> None:
    health, shield = min(health, body.max_hp() - body.hp), min(shield, body.creature.shield - body.shield)
    health, shield = max(0, health), max(0, shield)
    if body.life == DEAD or not (health or shield):
        return
    body.hp += health
    body.shield += shield
    game.stirred = True
    if game.telling:
        game.events.append(Healed(rule, body.id, cause, health, shield, body.hp))
    if body.life == DOWN and health:
        bring_back(game, body, body.hp, rule)


def bring_back(game: Game, body: Body, hp: i64, rule: str) -> None:
    """One that was dead takes its cell again, or the nearest free one."""
    body.life, body.hp, body.successes, body.failures, body.captured = UP, hp, 0, 0, False
    meet_fate(game, body, rule, "revived")
    conditions.lift(game, body, "unconscious")
    space.make_room(game, body, rule)
