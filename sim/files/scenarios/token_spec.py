"""The keys of a bestiary's creature and of a scenario's token."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema, model_validator

from sim.engine import terms
from sim.engine.spec import Dice
from sim.files import schema
from sim.files.scenarios.action_spec import ActionSpec, ConditionUse, Inflictions
from sim.files.scenarios.dice import Rolled
from sim.files.scenarios.fields import (
    MOST_TOKENS,
    Amount,
    Bonus,
    MaybeBox,
    Positive,
    Refresh,
    Several,
    Short,
    Tactic,
    TargetChoice,
    Text,
    given,
    short_for,
)
from sim.files.schema import MOST_FEET, Cell, Feet, Id, Model, OneOf, Word
from sim.text import plain

ATMOSPHERES = ("solid", "liquid", "gas", "void")
FACTORS = ("field",)
ORIGIN_TRAITS = ("legs", "fins", "wings", "climber", "jumper")
USED_SKILLS = ("athletics", "acrobatics")
OTHER_SKILLS = (
    *("animal handling", "arcana", "deception", "history", "insight", "intimidation", "investigation", "medicine"),
    *("nature", "perception", "performance", "persuasion", "religion", "sleight of hand", "stealth", "survival"),
)

Score = Annotated[int, Field(ge=0, le=1000)]


class SpeedSpec(Model):
    walk: Feet = 0
    fly: Feet = 0
    swim: Feet = 0
    climb: Feet = 0
    hover: bool = False


class OriginSpec(Model):
    body: Word
    atmosphere: Annotated[str, OneOf(ATMOSPHERES)]
    factors: Several[Annotated[str, OneOf(FACTORS)]] = []
    traits: Several[Annotated[str, OneOf(ORIGIN_TRAITS)]] = []


def _feet_or_all(cost: object) -> int | str:
    if isinstance(cost, str) and plain(cost) == "all":
        return "all"
    if type(cost) is not int or not 0 <= cost <= MOST_FEET:
        raise ValueError(f'should be "all", or feet up to the limit of {MOST_FEET:,}')
    return cost


class TeleportSpec(Model):
    range: Feet
    through_walls: bool = False
    cost: Annotated[
        int | str, PlainValidator(_feet_or_all), WithJsonSchema({"anyOf": [{"type": "integer"}, {"const": "all"}]})
    ] = 0
    sight: bool = False
    uses: Positive | None = None
    refresh: Refresh = "long"


class PoolSpec(Model):
    size: Amount
    refresh: Refresh = "long"


def _one_kind(dice: Dice) -> Dice:
    if dice.more or dice.bonus or dice.count < 0:
        raise ValueError('should be dice of one kind, such as "5d10"')
    return dice


def _routines(value: Any) -> Any:
    return [value] if isinstance(value, list) and value and all(isinstance(each, str) for each in value) else value


Routine = Annotated[list[Text], Field(min_length=1, max_length=terms.MOST_ATTACKS)]


class Stats(Model):
    """What a creature and a token both have."""

    about: Text = ""
    kind: Annotated[str, OneOf(terms.KINDS)] = "creature"
    size: schema.Size = "medium"
    height: Annotated[float, Field(gt=0, le=1000)] | None = None
    weight: Annotated[float, Field(gt=0, le=10_000_000)] | None = None
    strength: Score = Field(10, alias="str")
    dex: Score = 10
    con: Score = 10
    intelligence: Score = Field(10, alias="int")
    wis: Score = 10
    cha: Score = 10
    ac: Score = 10
    hp: Positive = 10
    shield: Amount = 0
    hit_dice: Annotated[Rolled, AfterValidator(_one_kind)] | None = None
    saves: dict[Annotated[str, OneOf(terms.ABILITIES)], Bonus] = {}
    skills: dict[Annotated[str, OneOf((*USED_SKILLS, *OTHER_SKILLS))], Bonus] = {}
    initiative: Bonus | None = None
    speed: Annotated[SpeedSpec, short_for("walk", "integer")] | None = None
    origin: OriginSpec | None = None
    mounted: bool = False
    magnetic: bool = False
    thrust: Feet = 0
    teleport: Annotated[TeleportSpec, short_for("range", "integer")] | None = None
    restoration: Amount | None = None
    actions: Annotated[list[ActionSpec], Field(max_length=terms.MOST_ACTIONS)] = []
    attacks: Annotated[int, Field(ge=1, le=terms.MOST_ATTACKS)] = 1
    multiattack: Annotated[list[Routine], Field(max_length=100), Short(_routines)] = []
    pools: Annotated[dict[Id, Annotated[PoolSpec, short_for("size", "integer")]], Field(max_length=100)] = {}
    resists: Several[Word] = []
    vulnerable: Several[Word] = []
    immune: Several[Word] = []
    traits: Several[ConditionUse] = []
    tactic: Tactic | None = None
    target: TargetChoice | None = None
    picture: Text = ""
    unmodelled: Several[Text] = []


class CreatureSpec(Stats):
    name: Id
    index: Id | None = None


class TokenSpec(Stats, MaybeBox):
    id: Id
    name: Id | None = None
    creature: Id | None = None
    team: Id = "party"
    at: Cell | None = None
    count: Annotated[int, Field(ge=0, le=MOST_TOKENS)] | None = None
    wounds: Amount = 0
    prone: bool = False
    velocity: schema.Velocity = (0.0, 0.0, 0.0)
    conditions: Inflictions = []
    reserve: bool = False
    hidden: bool = False

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if self.at and given(self, "start", "to"):
            raise ValueError('has both "at" and a start box; give one of them')
        return self
