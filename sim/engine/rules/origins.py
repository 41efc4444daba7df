"""O1 to O5: speeds from a creature's origin."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from sim.engine.scenario import Rules, ScenarioError
from sim.engine.spec import Creature
from sim.engine.terms import CLIMB, FLY, SWIM, WALK
from sim.grid.model import BODY_GRAVITY

AT_HOME: Final = 30
PER_PLACE: Final = 5
FIELD_FACTOR: Final = 5
# O2: walking, swimming and flying, in halves of the Movement Speed.
ATMOSPHERES: Final = {"solid": (2, 1, 0), "liquid": (1, 2, 0), "gas": (1, 0, 2), "void": (0, 2, 1)}


@final
@mypyc_attr(acyclic=True)
class Gaits:
    """A creature's speeds in feet, before any condition."""

    def __init__(self, walk: i64, fly: i64, swim: i64, climb: i64) -> None:
        self.walk = walk
        self.fly = fly
        self.swim = swim
        self.climb = climb
        self.fastest = max(max(walk, fly), max(swim, climb))
        self.from_origin = False
        self.movement: i64 = 0  # O1's S
        self.jump: i64 = 0
        self.climber = False
        self.jumper = False

    def of(self, mode: i64) -> i64:
        if mode == WALK:
            return self.walk
        if mode == FLY:
            return self.fly
        if mode == SWIM:
            return self.swim
        return self.climb if mode == CLIMB else self.jump


def gaits(creature: Creature, here: str, rules: Rules) -> Gaits:
    origin = creature.origin
    if origin is None:
        return Gaits(creature.walk, creature.fly, creature.swim, creature.climb)
    movement = base_speed(creature, origin.body, here, rules) + (FIELD_FACTOR if "field" in origin.factors else 0)
    walk, swim, fly = ATMOSPHERES[origin.atmosphere]
    # O3: each trait adds a half, and the sum is rounded once.
    walk += "legs" in origin.traits
    swim += "fins" in origin.traits
    fly += "wings" in origin.traits
    found = Gaits(movement * walk // 2, movement * fly // 2, movement * swim // 2, movement // 2)
    found.from_origin, found.movement = True, movement
    found.jump = (movement + 10) // 20 * 5  # O5: a quarter, to the nearest 5 ft, a tie going up
    found.climber, found.jumper = "climber" in origin.traits, "jumper" in origin.traits
    return found


def base_speed(creature: Creature, home: str, here: str, rules: Rules) -> i64:
    """O1: the scenario's table, and where that is silent, ours."""
    own = rules.base_speed.get(home, {}).get(here)
    if own is not None:
        return own
    if home == here:
        return AT_HOME
    bodies = list(BODY_GRAVITY)
    if home not in bodies or here not in bodies:
        raise ScenarioError(f"{creature.id!r} has no base speed: give rules.base_speed.{home}.{here}", creature.id)
    return AT_HOME + PER_PLACE * (bodies.index(home) - bodies.index(here))
