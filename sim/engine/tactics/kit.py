"""What a tactic needs to know of a creature, worked out once for all fights."""

from __future__ import annotations

from typing import Final, final
from zlib import crc32

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.memo import mix
from sim.engine.rules import actions, outcomes, rolls
from sim.engine.scenario import Goal
from sim.engine.sheet import Sheet
from sim.engine.spec import Action, Creature, Outcome
from sim.engine.terms import (
    ACTION,
    BRING,
    CONE,
    DEFEAT,
    ENEMY,
    GRANTS_NOTHING,
    LINE,
    NO_AREA,
    NO_SAVE,
    NOBODY,
    REACTION,
    SELF,
)

HP: Final = 256  # worth is counted in these parts of a point of health
CLOSE: Final = 15  # feet: anything that carries no farther is fought with at close quarters
_THROW: Final = 30
_TYPICAL_AC: Final = 14
_TYPICAL_SAVE: Final = 2

# What an action is for.
HARM: Final = 0
AID: Final = 1
TEMPO: Final = 2  # it only grants a Dash, a Disengage, a Dodge or an action
REFLEX: Final = 3


@final
@mypyc_attr(acyclic=True)
class Kit:
    def __init__(self, sheet: Sheet, goals: list[Goal]) -> None:
        creature = sheet.creature
        self.hunted = any(goal.kind == DEFEAT and goal.token == creature.id for goal in goals)
        self.cargo = any(goal.kind == BRING and goal.token == creature.id for goal in goals)
        self.uses: Final = vec[i64]([_use_of(action) for action in creature.actions])
        self.carries: Final = vec[i64]([_carry(action) for action in creature.actions])
        blows = vec[i64]([_typical_blow(action) for action in creature.actions])
        # For each action, the harm of the best routine that it can open, in 16ths of its own.
        self.volleys: Final = vec[i64]([_volley(creature, blows, index) for index in range(len(blows))])
        self.melee: i64 = 0  # the harm that it can do each round, at close quarters and from afar
        self.ranged: i64 = 0
        self.reach: i64 = 0
        self.normal_range: i64 = 0
        self.long_range: i64 = 0
        self.weapon: i64 = 0  # the best from afar
        self.blow: i64 = i64(0) if sheet.opportunity == NOBODY else blows[sheet.opportunity]
        self.aids = self.has_extras = self.reloads = self.grants = False
        self.boosts: i64 = 0  # a bit for each aid that makes attacks better, and leaves it its action
        burst: i64 = 0
        for index in range(len(blows)):
            action = creature.actions[index]
            harm = blows[index] * self.volleys[index] >> 4
            self.reloads = self.reloads or action.shots > 0
            self.aids = self.aids or self.uses[index] == AID
            self.grants = self.grants or action.grants != GRANTS_NOTHING
            self.has_extras = self.has_extras or (self.uses[index] <= AID and action.cost != ACTION)
            if self.uses[index] == AID and action.cost != ACTION and _helps_attacks(action):
                self.boosts |= 1 << index
            if self.uses[index] == HARM and limited(action):
                burst = max(burst, harm)
            elif self.uses[index] == HARM:
                self._arm(index, action, harm)
        harmful = [action for action in creature.actions if _use_of(action) == HARM]
        self.plain = all(_only_hurts(action) for action in harmful)
        self.distances: Final = vec[i64](sorted({feet for action in harmful for feet in _distances(action)}))
        self.farthest = self.distances[len(self.distances) - 1] if len(self.distances) else i64(5)
        steady = max(self.melee, self.ranged)
        self.threat = max(HP, steady + max(0, burst - steady) // 2)
        # It would rather keep its distance, unless it only throws or is far better up close.
        self.shoots = self.ranged > 0 and self.ranged * (9 if self.normal_range > _THROW else 7) >= 7 * self.melee
        gaits = sheet.gaits
        self.pace = gaits.fastest
        self.nerve: i64 = min(creature.hp // 4, 40)  # the most d6 of falls that it risks to get somewhere
        self.stand_in = Body(0, sheet)  # free of conditions, to try ways with
        # Hashes that are the same for all that take the same steps, and for all that get about alike in every way.
        speeds = (gaits.walk, gaits.fly, gaits.swim, gaits.climb, gaits.movement, gaits.climber, gaits.from_origin)
        self.step_key = mix(0, crc32(repr((speeds, creature.size, creature.magnetic)).encode()))
        means = (gaits.jump, gaits.jumper, creature.height, creature.thrust, creature.teleport)
        self.key = mix(self.step_key, crc32(repr((means, sheet.strength, self.nerve)).encode()))

    def _arm(self, index: i64, action: Action, harm: i64) -> None:
        if (action.reach or _carry(action) <= CLOSE) and harm >= self.melee:
            self.melee, self.reach = harm, action.reach or _carry(action)
        if _carry(action) > max(CLOSE, action.reach):
            self.long_range = max(self.long_range, _carry(action))
            if harm >= self.ranged:
                self.ranged, self.normal_range, self.weapon = harm, action.normal_range or _carry(action), index


def limited(action: Action) -> bool:
    return action.uses > 0 or action.pool != NOBODY


def _use_of(action: Action) -> i64:
    outcome = action.outcome
    if action.cost == REACTION:
        return REFLEX
    if action.aim == ENEMY and (action.attack_roll or outcome.damage or outcome.inflicts or outcome.push):
        return HARM
    if action.aim == SELF and action.shape != NO_AREA and (outcome.damage or outcome.save != NO_SAVE):
        return HARM
    helps = outcome.heal is not None or outcome.shield is not None or bool(outcome.inflicts or outcome.cures)
    return AID if helps else TEMPO


def _helps_attacks(action: Action) -> bool:
    return any(
        terms.condition.attack or terms.condition.damage or terms.condition.marks & marks.ATTACK_ADVANTAGE
        for terms in action.outcome.inflicts
    )


def _carry(action: Action) -> i64:
    """How far away its target may be, in feet."""
    if action.shape == CONE or action.shape == LINE or (action.aim == SELF and action.shape != NO_AREA):
        return action.extent
    return actions.farthest(action)


def _only_hurts(action: Action) -> bool:
    return (
        action.attack_roll
        and action.shape == NO_AREA
        and not action.riders
        and not outcomes.has_effects(action.outcome)
    )


def _distances(action: Action) -> list[int]:
    """Those worth moving to. An area that starts at the user catches more from close by."""
    if _carry(action) == action.extent:
        return [max(5, action.extent // 15 * 5)]
    return [feet for feet in (action.reach, action.normal_range) if feet]


def _doubled_damage(outcome: Outcome) -> i64:
    total: i64 = 0
    for damage in outcome.damage:
        total += max(0, damage.dice.doubled_mean())
    return total


def _typical_blow(action: Action) -> i64:
    if _use_of(action) != HARM:
        return 0
    doubled = _doubled_damage(action.outcome)
    for rider in action.riders:
        doubled += _doubled_damage(rider.outcome)
    chance: i64 = 400
    if action.attack_roll:
        chance = rolls.chance(max(2, min(20, _TYPICAL_AC - action.to_hit)), 0)
    elif action.outcome.save != NO_SAVE:
        chance -= rolls.chance(action.outcome.dc - _TYPICAL_SAVE, 0) >> (1 if action.outcome.half else 0)
    return max(1, doubled * action.repeats * chance * HP // 800)


def _volley(creature: Creature, blows: vec[i64], index: i64) -> i64:
    most = blows[index]
    afar = creature.actions[index].reach == 0
    for routine in creature.routines:
        total: i64 = 0
        placed = False
        for bits in routine.slots:
            slot: i64 = bits
            if slot >> index & 1 and not placed:
                total, placed = total + blows[index], True
                continue
            best: i64 = 0
            for other in range(len(blows)):
                if slot >> other & 1 and (not afar or creature.actions[other].long_range):
                    best = max(best, blows[other])
            total += best
        most = max(most, total if placed else i64(0))
    return 16 * most // max(1, blows[index]) if blows[index] > 1 else i64(16)
