"""The keys of scenarios, of the files that they include, of bestiaries and of days."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from sim.engine import terms
from sim.files import schema
from sim.files.scenarios.action_spec import ConditionSpec
from sim.files.scenarios.fields import (
    MOST_TOKENS,
    Amount,
    Dc,
    MaybeBox,
    Rounds,
    Several,
    Tactic,
    TargetChoice,
    Text,
    given,
    no_slip,
    short_for,
)
from sim.files.scenarios.step_spec import RestKeys
from sim.files.scenarios.token_spec import CreatureSpec, TokenSpec
from sim.files.schema import Cell, Feet, Id, Listed, Model, OneOf, Word
from sim.grid.model import BODY_GRAVITY

MOST_STAGES = 100
MOST_ENTRIES = 10_000  # of goals, triggers, switches, conditions or creatures

Steps = Listed[dict[str, Any]]  # each is checked against the schema of its own command


class RulesSpec(Model):
    """A key that is left out keeps the engine's default."""

    diagonals: Annotated[str, OneOf(terms.DIAGONALS)] | None = None
    max_rounds: Rounds | None = None
    last_standing: bool | None = None
    half_cover: Dc | None = None
    three_quarters_cover: Dc | None = None
    fall_dice: Dc | None = None
    fall_per_round: Annotated[int, Field(ge=5, le=schema.MOST_FEET)] | None = None
    collision_dc: Dc | None = None
    run_up: Feet | None = None
    obstacle_dc: Dc | None = None
    landing_dc: Dc | None = None
    extend_dc: Dc | None = None
    death_save_dc: Dc | None = None
    revive_range: Feet | None = None
    carry_per_strength: Amount | None = None
    base_speed: dict[Word, dict[Annotated[Word, no_slip("body", BODY_GRAVITY)], Feet]] = {}


class TeamSpec(MaybeBox):
    tactic: Tactic | None = None
    target: TargetChoice | None = None
    surprised: bool = False


def _check_keys(table: Model, what: str, needs: tuple[str, ...], takes: tuple[str, ...], all_: tuple[str, ...]) -> None:
    for key in all_:
        spelled = "from" if key == "start" else key
        if key in needs and not given(table, key):
            raise ValueError(f'{what} needs "{spelled}"')
        if key not in needs + takes and given(table, key):
            raise ValueError(f'{what} takes no "{spelled}"')


# For each kind of goal and each cue: the keys that it needs, and those that it may also have.
GOAL_KEYS = {
    "bring": (("start",), ("token", "to")),
    "hold": (("start",), ("to", "rounds")),
    "defeat": (("token",), ()),
    "survive": (("rounds",), ()),
}
CUE_KEYS = {
    "round": (("round",), ()),
    "death": ((), ("token", "team")),
    "entry": (("start",), ("to", "token", "team")),
    "switch": (("switch",), ()),
}


class GoalSpec(MaybeBox):
    team: Id = "party"
    kind: Annotated[str, OneOf(terms.GOALS)]
    token: Id | None = None
    rounds: Rounds = 1
    by: Rounds | None = None

    @model_validator(mode="after")
    def _keys_fit(self) -> Self:
        _check_keys(self, f"a goal to {self.kind}", *GOAL_KEYS[self.kind], ("start", "to", "token", "rounds"))
        return self


class TriggerSpec(MaybeBox):
    on: Annotated[str, OneOf(terms.CUES)] | None = None
    round: Rounds | None = None
    token: Id | None = None
    team: Id | None = None
    switch: Id | None = None
    repeat: bool = False
    say: Text = ""
    steps: Annotated[list[dict[str, Any]], Field(max_length=1000)] = []

    @property
    def cue(self) -> str:
        return self.on or ("round" if self.round else "switch" if self.switch else "")

    @model_validator(mode="after")
    def _keys_fit(self) -> Self:
        if not self.cue:
            raise ValueError('needs a "round", a "switch", or on = "death" or "entry"')
        keys = ("round", "switch", "start", "to", "token", "team")
        _check_keys(self, f"a trigger on {self.cue}", *CUE_KEYS[self.cue], keys)
        return self


class SwitchSpec(Model):
    id: Id
    at: Cell


class FileSpec(Model):
    format: schema.Version = schema.FORMAT_VERSION
    name: schema.Title = ""
    about: Text = ""


class BestiarySpec(FileSpec):
    creature: Annotated[list[CreatureSpec], Field(max_length=MOST_ENTRIES)] = []
    condition: Annotated[list[ConditionSpec], Field(max_length=MOST_ENTRIES)] = []


class PartSpec(BestiarySpec):
    """A file that scenarios include, such as a party."""

    include: Several[Text] = []
    bestiary: Several[Text] = []
    rules: RulesSpec | None = None
    team: Annotated[dict[Id, TeamSpec], Field(max_length=MOST_TOKENS)] = {}
    token: Annotated[list[TokenSpec], Field(max_length=MOST_TOKENS)] = []

    @property
    def names_files(self) -> bool:
        return bool(self.include or self.bestiary or any(each.picture for each in (*self.token, *self.creature)))


class ScenarioSpec(PartSpec):
    map: Any  # the map's own reader checks it
    seed: Annotated[int, Field(ge=-(2**63), le=2**63 - 1)] = 0
    fight: Annotated[int, Field(ge=0, le=2**62)] = 0
    initiative: Annotated[str, OneOf(("rolled", "listed"))] = "rolled"
    goal: Annotated[list[GoalSpec], Field(max_length=MOST_ENTRIES)] = []
    trigger: Annotated[list[TriggerSpec], Field(max_length=MOST_ENTRIES)] = []
    switch: Annotated[list[SwitchSpec], Field(max_length=MOST_ENTRIES)] = []
    script: Steps = []


class StageSpec(Model):
    scenario: Any  # a file, or a scenario's own keys
    rest: Several[Annotated[RestKeys, short_for("kind")]] = []


class DaySpec(FileSpec):
    team: Id = "party"
    stage: Annotated[list[StageSpec], Field(min_length=1, max_length=MOST_STAGES)]
