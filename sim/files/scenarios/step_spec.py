"""The keys of a script's steps, and the command that each kind of step stands for.

A key has the name of its command's field, but for those in `RENAMED`.
"""

from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from sim.engine import commands, rulings, terms
from sim.engine.command import Command
from sim.files import schema
from sim.files.scenarios.dice import Rolled
from sim.files.scenarios.fields import (
    MOST_ROUNDS,
    Amount,
    Bonus,
    DamageType,
    Dc,
    MaybeBox,
    Minutes,
    Positive,
    RestKind,
    Rounds,
    Several,
    Text,
    given,
)
from sim.files.schema import Cell, Id, Listed, Model, OneOf, Word

Whole = Annotated[int, Field(ge=-(10**9), le=10**9)]


class Expected(Model):
    at: Cell | None = None
    hp: Whole | None = None
    shield: Whole | None = None
    dead: bool | None = None
    prone: bool | None = None
    grappled: bool | None = None
    restoration: Whole | None = None
    state: Annotated[str, OneOf(terms.STATES)] | None = None
    moved: float | None = None
    drift: float | None = None
    speeds: dict[Annotated[str, OneOf(terms.MODES)], Whole] = {}
    conditions: Several[Word] = []


def _word_or_table(value: Any) -> str:
    return "(word)" if isinstance(value, str) else "(table)"


Expectation = Annotated[
    Annotated[Expected, Tag("(table)")] | Annotated[Id, Tag("(word)")], Discriminator(_word_or_table)
]


class StepSpec(Model):
    """What any step may have."""

    one_of: ClassVar[tuple[str, ...]] = ()  # keys of which it needs at least one
    exclusive: ClassVar[tuple[str, ...]] = ()  # keys of which it takes at most one

    do: str
    dice: Listed[Positive] | None = None
    reactions: Listed[bool] | None = None
    refused: bool = False
    expect: dict[Id, Expectation] = {}
    caption: Text = ""
    force: bool = False
    advantage: bool = False
    disadvantage: bool = False
    bonus: Bonus = 0

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        def spelled(keys: tuple[str, ...] | list[str]) -> list[str]:
            return [f'"{type(self).model_fields[key].alias or key}"' for key in keys]

        if self.one_of and all(getattr(self, key) is None for key in self.one_of):
            raise ValueError(f"needs {' or '.join(spelled(self.one_of))}")
        if len(both := given(self, *self.exclusive)) > 1:
            raise ValueError(f"has both {' and '.join(spelled(both))}; give one of them")
        return self


class ToCell(StepSpec):
    to: Cell


class OnTarget(StepSpec):
    target: Id


class OnToken(StepSpec):
    token: Id


class MoveStep(ToCell):
    via: Annotated[list[Cell], Field(max_length=10_000)] | None = None
    mode: Annotated[str, OneOf(terms.MODES[: terms.JUMP])] | None = None


class JumpStep(StepSpec):
    one_of = exclusive = ("to", "grab")
    to: Cell | None = None
    grab: Id | None = None
    extend: bool = False
    dc: dict[Annotated[str, OneOf(("obstacle", "landing", "extend"))], Annotated[int, Field(ge=-1, le=1000)]] = {}


def _not_zero(vector: tuple[float, float, float]) -> tuple[float, float, float]:
    if not any(vector):
        raise ValueError("should point somewhere, and [0, 0, 0] does not")
    return vector


class PushOffStep(StepSpec):
    direction: Annotated[tuple[float, float, float], schema.Triple, AfterValidator(_not_zero)]


class ThrustStep(StepSpec):
    change: schema.Velocity


class CatchStep(StepSpec):
    on: bool = True


class TransmatStep(StepSpec):
    network: Id
    moves: Annotated[dict[Id, Cell], Field(min_length=1)]
    boost: bool = False


class AttackStep(StepSpec):
    exclusive = ("target", "at")
    action: Id
    target: Id | None = None
    at: Cell | None = None
    others: Several[Id] | None = None


class ShoveStep(OnTarget):
    effect: Annotated[str, OneOf(("push", "prone"))] = "push"


class DoorStep(StepSpec):
    id: Id
    open: bool = True


class UseStep(StepSpec):
    switch: Id


class PutDownStep(StepSpec):
    to: Cell | None = None


class WaitStep(StepSpec):
    rounds: Annotated[int, Field(ge=0)] | None = None
    minutes: Minutes | None = None

    @model_validator(mode="after")
    def _some_time(self) -> Self:
        rounds = (self.rounds or 0) + (self.minutes or 0) * terms.ROUNDS_PER_MINUTE
        if rounds > MOST_ROUNDS:
            raise ValueError(f"is over the limit of {terms.LONGEST_WAIT:,} minutes")
        if not rounds:
            raise ValueError('needs "rounds" or "minutes" above 0')
        return self


class RestKeys(Model):
    kind: RestKind
    minutes: Minutes | None = None
    spent: dict[Annotated[str, OneOf(("travel", "march", "combat", "watch"))], Minutes] = {}
    hit_dice: dict[Id, Dc] | None = None


class RestStep(StepSpec, RestKeys):
    team: Id | None = None


class SetTokenStep(OnToken):
    one_of = ("at", "hp", "shield", "velocity", "prone", "hidden", "initiative")
    at: Cell | None = None
    hp: Amount | None = None
    shield: Amount | None = None
    velocity: schema.Velocity | None = None
    prone: bool | None = None
    hidden: bool | None = None
    initiative: Bonus | None = None


class SetConditionStep(OnToken):
    condition: Word
    on: bool = True
    rounds: Rounds | None = None


class SetDoorStep(StepSpec):
    door: Id
    open: bool


class SetNodeStep(StepSpec):
    node: Id
    online: bool


class SetFieldStep(StepSpec):
    one_of = ("g", "pull")
    field: Id
    g: schema.Gravity | None = None
    pull: schema.Side | None = None


class SetZoneStep(StepSpec):
    zone: Id
    power: schema.Power


class SetPlatformStep(StepSpec):
    platform: Id
    velocity: schema.Velocity


class EnterStep(OnToken):
    at: Cell | None = None


class SurpriseStep(StepSpec):
    team: Id


class RollStep(StepSpec):
    roll: Rolled


class HazardStep(StepSpec, MaybeBox):
    one_of = exclusive = ("token", "start")
    damage: Rolled
    type: DamageType = ""
    token: Id | None = None
    dc: Dc = 0


Kind = tuple[type[StepSpec], type[Command]]

TURN_STEPS: dict[str, Kind] = {
    "move": (MoveStep, commands.Move),
    "jump": (JumpStep, commands.Jump),
    "push_off": (PushOffStep, commands.PushOff),
    "thrust": (ThrustStep, commands.Thrust),
    "catch": (CatchStep, commands.Catch),
    "teleport": (ToCell, commands.Teleport),
    "transmat": (TransmatStep, commands.Transmat),
    "attack": (AttackStep, commands.Attack),
    "grapple": (OnTarget, commands.Grapple),
    "shove": (ShoveStep, commands.Shove),
    "escape": (StepSpec, commands.Escape),
    "release": (StepSpec, commands.Release),
    "door": (DoorStep, commands.Door),
    "use": (UseStep, commands.Use),
    "drop": (StepSpec, commands.Drop),
    "stand": (StepSpec, commands.Stand),
    "dash": (StepSpec, commands.Dash),
    "disengage": (StepSpec, commands.Disengage),
    "dodge": (StepSpec, commands.Dodge),
    "help": (OnTarget, commands.Help),
    "stabilize": (OnTarget, commands.Stabilize),
    "reload": (StepSpec, commands.Reload),
    "heal": (StepSpec, commands.Heal),
    "resurrect": (StepSpec, commands.Resurrect),
    "capture": (StepSpec, commands.Capture),
    "revive": (OnTarget, commands.Revive),
    "pick_up": (OnTarget, commands.PickUp),
    "put_down": (PutDownStep, commands.PutDown),
    "throw": (ToCell, commands.Throw),
    "end_turn": (StepSpec, commands.EndTurn),
    "wait": (WaitStep, commands.Wait),
    "rest": (RestStep, commands.Rest),
    "check": (StepSpec, commands.Check),
}
ARCHITECT_STEPS: dict[str, Kind] = {
    "enter": (EnterStep, rulings.Enter),
    "remove": (OnToken, rulings.Remove),
    "surprise": (SurpriseStep, rulings.Surprise),
    "roll": (RollStep, rulings.RollDice),
    "hazard": (HazardStep, rulings.Hazard),
}
# `set` is the Architect's too. The first of these keys that a step has says what it sets.
SET_STEPS: dict[str, Kind] = {
    "condition": (SetConditionStep, rulings.SetCondition),
    "token": (SetTokenStep, rulings.SetToken),
    "node": (SetNodeStep, rulings.SetNode),
    "door": (SetDoorStep, rulings.SetDoor),
    "field": (SetFieldStep, rulings.SetField),
    "zone": (SetZoneStep, rulings.SetZone),
    "platform": (SetPlatformStep, rulings.SetPlatform),
}
# A command's field, and its key.
RENAMED: dict[type[Command], dict[str, str]] = {
    rulings.RollDice: {"dice": "roll"},
    rulings.Hazard: {"dice": "damage", "low": "from", "high": "to"},
}
