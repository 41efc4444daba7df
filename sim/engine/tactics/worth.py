"""What an effect is worth. All is counted in harm that one side is spared or can yet deal, in parts of `HP`."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.geometry import NO_PULL, STILL, add, unit
from sim.engine.rules import (
    airborne,
    attacks,
    conditions,
    cover,
    goals,
    harm,
    momentum,
    outcomes,
    rolls,
    space,
    wrestling,
)
from sim.engine.sites import passes
from sim.engine.spec import Action, Condition, Dice, Outcome
from sim.engine.tactics.courses import Course
from sim.engine.tactics.mind import Mind
from sim.engine.terms import DOWN, EITHER_SKILL, NO_COVER, NO_SAVE, NOBODY, TOTAL_COVER

ROUNDS_LEFT: Final = 3  # how long a fight is taken to go on
SURE: Final = 400  # chances are in 400ths
_OPENINGS: Final = ~(marks.DODGING | marks.DISENGAGED)  # the marks that may help an attack
_MARKED: Final = 3  # times the worth of one on whom a goal hangs


def stake(mind: Mind, body: Body) -> i64:
    """What it is worth to take the body out of the fight."""
    worth = mind.kit(body).threat * ROUNDS_LEFT
    return (worth + 8 * 256) * _MARKED if mind.has_goals and _decides(mind, body) else worth


def _decides(mind: Mind, body: Body) -> bool:
    kit = mind.kit(body)
    if kit.hunted or kit.cargo or (body.carrying != NOBODY and mind.kit(mind.game.bodies[body.carrying]).cargo):
        return True
    for box in mind.holds:
        if goals.inside(body, box):
            return True
    return False


def wound(mind: Mind, target: Body, doubled: i64) -> i64:
    """Of damage with this doubled mean. Damage near its health is about as likely as not to finish it."""
    left = 2 * max(1, target.hp + target.shield)
    if 3 * doubled <= 2 * left:
        return stake(mind, target) * doubled // left
    return stake(mind, target) * min(3 * left, doubled + 4 * left // 3) // (3 * left)


def _damage(target: Body, action: Action, outcome: Outcome) -> i64:
    doubled: i64 = 0
    for damage in outcome.damage:
        doubled += harm.lessened(target, max(0, damage.dice.doubled_mean()), damage.type, action.magical)
    return doubled


def of_harm(mind: Mind, body: Body, action: Action, target: Body) -> i64:
    """One use on one target. It is 0 only if the target is out of the line of fire."""
    game = mind.game
    shelter = cover.between(game, body, target)
    if shelter == TOTAL_COVER:
        return 0
    if not action.attack_roll:
        return max(1, of_outcome(mind, body, action, action.outcome, target, shelter, action.repeats))
    net = attacks.edge_of(game, body, action, target, False).net()
    hit = rolls.chance(attacks.face_needed(action, target.ac + cover.bonus(game, shelter), action.to_hit), net)
    doubled = _damage(target, action, action.outcome)
    extra: i64 = 0
    if outcomes.has_effects(action.outcome):
        extra = (
            _fails(mind, body, action, action.outcome, target, NO_COVER)
            * _effects(mind, body, action.outcome, target)
            // SURE
        )
    for rider in action.riders:
        if attacks.rider_applies(game, body, rider, target, net):
            if rider.outcome.save == NO_SAVE and not outcomes.has_effects(rider.outcome):
                doubled += _damage(target, action, rider.outcome)
            else:
                extra += of_outcome(mind, body, action, rider.outcome, target, NO_COVER, 1)
    if target.marks and attacks.always_critical(body, target):
        doubled += doubled * 2 // 3
    return max(1, hit * (wound(mind, target, doubled * action.repeats) + extra) // SURE)


def at_best(mind: Mind, body: Body, action: Action, target: Body) -> i64:
    """Never less than `of_harm`, wherever the body stands, for an attack that does nothing but damage."""
    doubled = _damage(target, action, action.outcome) * action.repeats
    net: i64 = 0
    if (body.marks | target.marks) & _OPENINGS or target.squeezed() or airborne.helpless(mind.game, target):
        net, doubled = 1, 2 * doubled
    hit = rolls.chance(attacks.face_needed(action, target.ac, action.to_hit), net)
    return max(1, hit * wound(mind, target, doubled) // SURE)


def _fails(mind: Mind, body: Body, action: Action, outcome: Outcome, target: Body, shelter: i64) -> i64:
    if outcome.save == NO_SAVE or rolls.cannot_save(target, outcome.save):
        return SURE
    net = outcomes.save_edge(mind.game, body, action, outcome, target, False).net()
    bonus = target.creature.saves[outcome.save] + outcomes.cover_bonus(mind.game, outcome, shelter)
    return SURE - rolls.chance(outcome.dc - bonus, net)


def of_outcome(mind: Mind, body: Body, action: Action, outcome: Outcome, target: Body, shelter: i64, times: i64) -> i64:
    fails, doubled = _fails(mind, body, action, outcome, target, shelter), _damage(target, action, outcome) * times
    failed = outcomes.verdict(mind.game, action, outcome, target, False) & outcomes.SHARE
    saved = outcomes.verdict(mind.game, action, outcome, target, True) & outcomes.SHARE
    worst = wound(mind, target, doubled * failed >> 1) + _effects(mind, body, outcome, target)
    return (
        fails * min(worst, stake(mind, target)) + (SURE - fails) * wound(mind, target, doubled * saved >> 1)
    ) // SURE


def _effects(mind: Mind, body: Body, outcome: Outcome, target: Body) -> i64:
    for terms in outcome.inflicts:
        if body.holding != NOBODY and terms.condition.marks & marks.GRAPPLED:
            return 0  # M9: it would have to let go of the one it holds
    return (of_push(mind, body, target, outcome.push) if outcome.push else i64(0)) - _conditions(mind, outcome, target)


def _conditions(mind: Mind, outcome: Outcome, target: Body) -> i64:
    """To the one who would bear them."""
    worth: i64 = 0
    for terms in outcome.inflicts:
        condition = terms.condition
        if conditions.bears(target, condition.name) or conditions.immune(target, condition):
            continue
        halves = 2 * min(terms.rounds or i64(ROUNDS_LEFT), ROUNDS_LEFT)
        if terms.through_turn and not terms.rounds:
            halves = 1
        elif condition.marks & (
            marks.PRONE | marks.ENDS_WHEN_ATTACKED | marks.ENDS_WHEN_ATTACKING | marks.ENDS_WHEN_HURT
        ):
            halves = 2
        elif terms.save != NO_SAVE or terms.escape:
            halves = min(halves, 4)
        worth += mind.kit(target).threat * _sway(condition) * halves >> 5
        if condition.harms is not None:
            worth -= wound(mind, target, condition.harms.dice.doubled_mean() * halves >> 1)
        worth += wound(mind, target, _doubled(condition.heals) * halves >> 1)
    return worth


def _doubled(dice: Dice | None) -> i64:
    return i64(0) if dice is None else dice.doubled_mean()


def _sway(condition: Condition) -> i64:
    """What a condition adds to its bearer's part in a round, in 16ths."""
    has = condition.marks
    sway = condition.ac + (2 * _doubled(condition.attack) + _doubled(condition.damage)) // 3
    sway += _doubled(condition.save) // 5 + max(-2, min(2, condition.speed // 10)) + (3 if condition.resists else 0)
    sway -= 16 if has & marks.INCAPACITATED else 0
    sway -= 5 if has & (marks.ATTACK_DISADVANTAGE | marks.BLIND | marks.FEARS_SOURCE) and not has & marks.PRONE else 0
    sway -= 3 if has & (marks.ATTACKED_ADVANTAGE | marks.BLIND | marks.SPARES_SOURCE | marks.PRONE) else 0
    sway -= 3 if has & marks.IMMOBILE else 1 if has & (marks.HALF_SPEED | marks.NO_REACTIONS) else 0
    sway -= 1 if has & (marks.SAVE_DISADVANTAGE | marks.CHECK_DISADVANTAGE) else 0
    sway += 5 if has & (marks.ATTACK_ADVANTAGE | marks.INVISIBLE) else 0
    sway += 4 if has & (marks.ATTACKED_DISADVANTAGE | marks.INVISIBLE | marks.DODGING | marks.RESISTS_ALL) else 0
    return sway + (1 if has & marks.SAVE_ADVANTAGE else 0)


def of_aid(mind: Mind, action: Action, friend: Body) -> i64:
    """Healing waits until it is needed, and none of it would be wasted."""
    outcome, whole = action.outcome, stake(mind, friend)
    if friend.life == DOWN:
        return whole * 2 // 3 + _doubled(outcome.heal) if outcome.heal is not None else i64(0)
    worth = _conditions(mind, outcome, friend)
    health, shield = _doubled(outcome.heal) >> 1, _doubled(outcome.shield) >> 1
    most = friend.max_hp() + friend.creature.shield
    if 2 * friend.hp <= friend.max_hp():
        worth += whole * min(health, friend.max_hp() - friend.hp) // most
    if friend.creature.shield - friend.shield >= min(shield, friend.creature.shield):
        worth += whole * min(shield, friend.creature.shield) // most
    for condition in friend.conditions:
        if condition.name in outcome.cures:
            worth += max(0, -mind.kit(friend).threat * _sway(condition) >> 3)
    return worth


def of_push(mind: Mind, body: Body, target: Body, feet: i64) -> i64:
    return of_tumble(mind, target, wrestling.push_direction(mind.game, body, target), feet)


def of_tumble(mind: Mind, target: Body, direction: i64, feet: i64) -> i64:
    """Of the fall that follows a push."""
    game = mind.game
    if direction == STILL or airborne.stays_up(target) or space.pull(game, target) == NO_PULL:
        return 0
    sites, at = game.world.sites(target.girth), target.at
    for _ in range(feet // 5):
        site = sites.at(game.terrain.index(at))
        if not passes(site, direction):
            if momentum.leaves_map(game, at, target.side, site, direction):
                return stake(mind, target)
            break
        ahead = add(at, unit(direction))
        if space.occupant(game, game.terrain.index(ahead), target.side, target.index) != NOBODY:
            break
        at = ahead
    course = Course(target).fall(game, game.terrain.index(at))
    if course.lost:
        return stake(mind, target)
    # One that is hurt lies prone too, and has a long way back.
    return (
        min(stake(mind, target), wound(mind, target, 7 * course.dice) + mind.kit(target).threat)
        if course.dice
        else i64(0)
    )


def wins_contest(body: Body, target: Body) -> i64:
    """M9: the chance that its Athletics beats the other's."""
    if not target.can_act():
        return SURE
    lead = max(-19, min(20, body.creature.athletics - rolls.skill_bonus(target, EITHER_SKILL)))
    return (19 + lead) * (20 + lead) // 2 if lead <= 0 else SURE - (20 - lead) * (21 - lead) // 2


def of_own_harm(mind: Mind, body: Body, harm_taken: i64) -> i64:
    """`harm_taken` is in parts of `HP`."""
    return (
        2 * stake(mind, body) * harm_taken // (256 * (body.hp + body.shield + body.creature.hp + body.creature.shield))
    )
