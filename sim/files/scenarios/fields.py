"""Field types that tokens, actions, steps and scenarios share."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, GetJsonSchemaHandler
from pydantic_core import core_schema

from sim.engine import terms
from sim.files.errors import is_slip, unknown
from sim.files.schema import Cell, Model, OneOf, Word
from sim.grid.model import Box

MOST_TOKENS = 500
MOST_ROUNDS = terms.LONGEST_WAIT * terms.ROUNDS_PER_MINUTE
REFRESHES = (*terms.RESTS, "never")
DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
T = TypeVar("T")


@dataclass(frozen=True)
class Short:
    """Marks a type that has a short form: `expand` turns that into the full one, and leaves anything else alone.

    `form` is the short form's JSON Schema; without it, that is one entry of the list.
    """

    expand: Callable[[Any], Any]
    form: str = ""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_before_validator_function(self.expand, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        full = handler(schema)
        return {"anyOf": [{"type": self.form} if self.form else full["items"], full]}


def short_for(key: str, form: str = "string") -> Short:
    """A bare value stands for a table with that one key."""
    return Short(lambda value: value if isinstance(value, dict) else {key: value}, form)


def no_slip(what: str, usual: Collection[str]) -> AfterValidator:
    """Any word but a misspelling of a usual one, which would silently match nothing."""

    def checked(word: str) -> str:
        if is_slip(word, usual):
            raise ValueError(unknown(what, word, usual))
        return word

    return AfterValidator(checked)


Several = Annotated[list[T], Field(max_length=1000), Short(lambda value: value if isinstance(value, list) else [value])]
DamageType = Annotated[Word, no_slip("damage type", DAMAGE_TYPES)]
Amount = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]
Bonus = Annotated[int, Field(ge=-1000, le=1000)]
Dc = Annotated[int, Field(ge=0, le=1000)]
Rounds = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
Minutes = Annotated[int, Field(ge=0, le=terms.LONGEST_WAIT)]
Text = Annotated[str, Field(max_length=10_000)]
Ability = Annotated[str, OneOf(terms.ABILITIES)]
RestKind = Annotated[str, OneOf(terms.RESTS)]
Refresh = Annotated[str, OneOf(REFRESHES)]
Tactic = Annotated[str, OneOf(terms.TACTICS)]
TargetChoice = Annotated[str, OneOf(terms.TARGET_CHOICES)]


class MaybeBox(Model):
    """A table that may have `from` and `to`."""

    start: Cell | None = Field(None, alias="from")
    to: Cell | None = None

    def corners(self) -> Box | None:
        return Box.between(self.start, self.to or self.start) if self.start else None


def given(table: Model, *names: str) -> list[str]:
    """Which of these keys the user wrote."""
    return [name for name in names if name in table.model_fields_set]
