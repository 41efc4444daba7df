"""The keys of conditions and actions (E1, E2)."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from sim.engine import terms
from sim.engine.marks import MARKS
from sim.files.scenarios.dice import MOST_SIDES, Rolled
from sim.files.scenarios.fields import (
    Ability,
    Amount,
    Bonus,
    DamageType,
    Dc,
    Positive,
    Refresh,
    RestKind,
    Rounds,
    Several,
    Short,
    Text,
    given,
    short_for,
)
from sim.files.schema import MOST_FEET, Feet, Id, Model, OneOf, Word

AREAS = (*terms.SHAPES, "payload")
MOST_REPEATS = 100


class DamageSpec(Model):
    damage: Rolled
    type: DamageType = ""


class ConditionSpec(Model):
    name: Word
    about: Text = ""
    marks: Several[Annotated[str, OneOf(MARKS)]] = []
    ac: Bonus = 0
    speed: Annotated[int, Field(ge=-MOST_FEET, le=MOST_FEET)] = 0
    attack: Rolled | None = None
    save: Rolled | None = None
    check: Rolled | None = None
    damage: Rolled | None = None
    resists: Several[DamageType] = []
    harms: Annotated[DamageSpec, short_for("damage")] | None = None
    heals: Rolled | None = None


# A table with only a name refers to a condition; one with more keys defines it on the spot.
ConditionUse = Annotated[ConditionSpec, short_for("name")]


class InflictionSpec(Model):
    condition: ConditionUse
    rounds: Rounds | None = None
    through_turn: bool = False
    save: Ability | None = None
    escape: bool = False
    dc: Dc | None = None
    rest: RestKind | None = None
    concentration: bool = False


Inflictions = Several[Annotated[InflictionSpec, short_for("condition")]]


class OutcomeSpec(Model):
    name: Id
    damage: Rolled | None = None
    type: DamageType = ""
    plus: Several[DamageSpec] = []
    heal: Rolled | None = None
    shield: Rolled | None = None
    push: Feet = 0
    inflicts: Inflictions = []
    cures: Several[Word] = []
    save: Ability | None = None
    dc: Dc | None = None
    half: bool = False
    pool: Id | None = None
    spends: Amount = 1

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if given(self, "spends") and not self.pool:
            raise ValueError('"spends" needs a "pool"')
        payload = bool(given(self, "payload"))
        if (self.save or payload) and self.dc is None:
            raise ValueError(f'a {"payload" if payload else "save"} needs a "dc"')
        if self.half and not (self.save or payload):
            raise ValueError('"half" needs a "save"')
        if self.dc is not None and not (self.save or payload or any(e.save or e.escape for e in self.inflicts)):
            raise ValueError('"dc" needs a "save" or a "payload"')
        return self


class RiderSpec(OutcomeSpec):
    once: bool = False
    needs: Annotated[str, OneOf(terms.RIDER_NEEDS)] = "nothing"


def _sides(die: object) -> object:
    """6 may be written "d6"."""
    found = re.fullmatch(r"1?d([0-9]{1,9})", die.strip().lower()) if isinstance(die, str) else None
    return int(found[1]) if found else die


class RechargeSpec(Model):
    die: Annotated[int, Field(ge=1, le=MOST_SIDES), Short(_sides, "string")] = 6
    on: Positive
    power: bool = False

    @model_validator(mode="after")
    def _can_be_rolled(self) -> Self:
        if self.on > self.die:
            raise ValueError(f"a d{self.die} never shows {self.on}")
        return self


def _ranges(feet: object) -> object:
    if isinstance(feet, str):  # as a stat block has it: "20/60"
        raise ValueError("should be numbers without quotes, such as 60 or [20, 60]")
    return feet if isinstance(feet, list) else [feet]


def _in_order(ranges: list[int]) -> list[int]:
    if len(ranges) not in (1, 2):
        raise ValueError("should be [normal, long], or one number for both")
    if not 0 < ranges[0] <= ranges[-1]:
        raise ValueError("should be [normal, long], with normal above 0 and no more than long")
    return ranges


Range = Annotated[list[Feet], Short(_ranges), AfterValidator(_in_order)]


class ActionSpec(OutcomeSpec):
    about: Text = ""
    cost: Annotated[str, OneOf(terms.COSTS)] | None = None
    aim: Annotated[str, OneOf(terms.AIMS)] | None = None
    to_hit: Bonus | None = None
    always_hits: bool = False
    critical: Annotated[int, Field(ge=2, le=20)] = 20
    reach: Feet | None = None
    range: Range | None = None
    repeats: Annotated[int, Field(ge=1, le=MOST_REPEATS)] = 1
    targets: Annotated[int, Field(ge=1, le=MOST_REPEATS)] | None = None
    sphere: Feet | None = None
    cube: Feet | None = None
    cone: Feet | None = None
    line: Feet | None = None
    payload: Feet | None = None
    spares_allies: bool = False
    magical: bool = False
    riders: Several[RiderSpec] = []
    grants: Annotated[str, OneOf(terms.GRANTS)] | None = None
    when: Annotated[str, OneOf(terms.REACTS_TO)] | None = None
    halves: bool = False
    shots: Positive | None = None
    uses: Positive | None = None
    refresh: Refresh = "long"
    recharge: Annotated[RechargeSpec, short_for("on", "integer")] | None = None
    power: bool = False

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if len(areas := given(self, *AREAS)) > 1:
            raise ValueError(f'has both "{areas[0]}" and "{areas[1]}", and can have only one area')
        if self.always_hits and self.to_hit is not None:
            raise ValueError('has both "always_hits" and "to_hit"')
        if (self.when or self.halves) and self.cost not in (None, "reaction"):
            raise ValueError('"when" and "halves" are for an action whose cost is "reaction"')
        return self
