"""The keys of a 5e-bits monster that we use, in each of the shapes that the file's editions have had."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from sim.files.scenarios.fields import Amount, Bonus, Dc, Positive, Several, Short, short_for
from sim.files.scenarios.token_spec import Score
from sim.files.schema import Id

MOST_FEATURES = 100


def _text(value: object) -> object:
    return "\n".join(value) if isinstance(value, list) and all(isinstance(each, str) for each in value) else value


def _name(value: object) -> object:
    return value.get("name") or value.get("index") if isinstance(value, dict) else value


Prose = Annotated[str, Field(max_length=10_000), BeforeValidator(_text)]
Label = Annotated[str, Field(max_length=200), BeforeValidator(_name)]  # a word, or a reference to one


class Loose(BaseModel):
    """Other people's data: unknown keys are ignored, null is as good as absent, and "3" will do for 3."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value not in (None, "")} if type(data) is dict else data


class Usage(Loose):
    type: Label = ""
    times: Positive = 1
    dice: Label = "1d6"
    min_value: Positive = 6
    rest_types: Several[Label] = []


class Spell(Loose):
    name: Label
    level: Annotated[int, Field(ge=0, le=9)] = 0
    usage: Usage | None = None


class Casting(Loose):
    level: Annotated[int, Field(ge=0, le=30)] = 0
    ability: Label = ""
    dc: Dc | None = None
    modifier: Bonus | None = None
    slots: dict[Annotated[int, Field(ge=0, le=9)], Amount] = {}
    spells: Several[Annotated[Spell, short_for("name")]] = []


class Feature(Loose):
    """An action, a reaction or a trait."""

    name: Label
    desc: Prose = ""
    usage: Usage | None = None
    spellcasting: Casting | None = None
    attack_bonus: Bonus | None = None
    # These vary too much to insist on a shape, and only stand in where the text is not understood.
    damage: Any = None
    actions: Any = None
    action_options: Any = None


class Armour(Loose):
    value: Score
    type: Label = ""
    spell: Label = ""
    condition: Label = ""


class Proficiency(Loose):
    value: Bonus
    proficiency: Label = ""
    name: Label = ""


Features = Annotated[list[Feature], Field(max_length=MOST_FEATURES)]
Measures = Annotated[dict[Label, bool | Label | None], Field(max_length=20)]


class Monster(Loose):
    name: Id
    size: Label = "medium"
    type: Label = ""
    challenge_rating: Label = ""
    armor_class: Annotated[Several[Annotated[Armour, short_for("value")]], Field(min_length=1)]
    hit_points: Positive
    hit_dice: Label = ""
    speed: Annotated[Measures, short_for("walk")] = {}
    senses: Annotated[Measures, Short(lambda value: value if isinstance(value, dict) else {"": value})] = {}
    strength: Score
    dexterity: Score
    constitution: Score
    intelligence: Score
    wisdom: Score
    charisma: Score
    initiative: Bonus | None = None
    proficiencies: Several[Proficiency] = []
    damage_vulnerabilities: Several[Label] = []
    damage_resistances: Several[Label] = []
    damage_immunities: Several[Label] = []
    condition_immunities: Several[Label] = []
    special_abilities: Features = []
    actions: Features = []
    bonus_actions: Features = []
    reactions: Features = []
    legendary_actions: Features = []
    mythic_actions: Features = []
    lair_actions: Features = []

    # The oldest editions give these in place of `proficiencies`.
    strength_save: Bonus | None = None
    dexterity_save: Bonus | None = None
    constitution_save: Bonus | None = None
    intelligence_save: Bonus | None = None
    wisdom_save: Bonus | None = None
    charisma_save: Bonus | None = None
    athletics: Bonus | None = None
    acrobatics: Bonus | None = None
