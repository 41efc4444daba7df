"""What follows from a creature and its scenario, worked out once for all fights."""

from __future__ import annotations

from typing import Final, final
from zlib import crc32

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from sim.engine.geometry import Point, from_feet
from sim.engine.memo import mix
from sim.engine.rules import origins
from sim.engine.scenario import Scenario
from sim.engine.spec import Action, Creature
from sim.engine.terms import ACTION, NOBODY, OBJECT, REACTION, STR

USES: Final = 0
SHOTS: Final = 1


@final
@mypyc_attr(acyclic=True)
class Sheet:
    def __init__(self, creature: Creature, team: i64, scenario: Scenario) -> None:
        self.creature: Final = creature
        self.team = team  # NOBODY for the neutral team
        self.is_object = creature.kind == OBJECT
        self.key = mix(0, crc32(creature.id.encode()))
        self.start_low: Point = creature.start.low
        self.start_high: Point = creature.start.high
        self.velocity = from_feet(creature.velocity)
        self.strength: i64 = creature.scores[STR]
        self.gaits: Final = origins.gaits(creature, scenario.grid.body, scenario.rules)
        actions = creature.actions
        self.melee: i64 = 0  # a bit for each melee attack
        self.opportunity: i64 = NOBODY  # M8: the first of them
        self.reach: i64 = 5
        for index in range(len(actions)):
            if is_melee_attack(actions[index]):
                self.opportunity = self.opportunity if self.melee else i64(index)
                self.melee |= 1 << index
                self.reach = max(self.reach, actions[index].reach)
        self.reacts = any(action.cost == REACTION for action in actions)
        self.recharges = any(action.recharge_die > 0 for action in actions)
        self.defended = bool(creature.resists or creature.vulnerable or creature.immune)
        self.riders = sorted({rider.name for action in actions for rider in action.riders if rider.once})
        # All that can run out: each action's uses and shots, then the pools, then the teleport's uses.
        stores = [
            store
            for action in actions
            for store in ((f"uses of {action.name}", action.uses), (f"shots of {action.name}", action.shots))
        ]
        stores += [(f"pool {pool.name}", pool.size) for pool in creature.pools]
        self.first_pool: i64 = 2 * len(actions)
        self.teleports: i64 = len(stores)
        stores.append(("teleport", creature.teleport.uses if creature.teleport else i64(0)))
        self.stock = vec[i64]([count for _, count in stores])
        self.stock_names = [name for name, _ in stores]

    def action_index(self, name: str) -> i64:
        actions = self.creature.actions
        for index in range(len(actions)):
            if actions[index].name == name:
                return index
        return NOBODY


def is_melee_attack(action: Action) -> bool:
    return action.attack_roll and action.reach > 0 and action.cost == ACTION
