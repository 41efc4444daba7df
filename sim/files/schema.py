"""What every schema is made of: a base model, field types, and validation that raises FileError."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails, core_schema

from sim.files.errors import MOST_PROBLEMS_SHOWN, FileError, Place, in_order, shorten, suggest, unknown
from sim.files.source import Source
from sim.grid import model
from sim.text import plain, printable

FORMAT_VERSION = 1
MOST_FEET = 100_000
MOST_KEYS = 10_000  # in one table
MOST_LISTED = 200_000  # in a list with no lower limit of its own


@dataclass(frozen=True)
class _Stray:
    """Stands in for the value of an unknown key, to carry the valid keys to the error message."""

    valid_keys: tuple[str, ...]


class Model(BaseModel):
    """A table in a user's file. It is strict: true is no number, nor "3". Write sequences as `list[...]`."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _mark_strays(cls, data: Any) -> Any:
        keys = _keys(cls)
        if not isinstance(data, dict):
            return data
        # Each mistake takes memory, even those that are never shown.
        if any(type(each) is dict and len(each) > MOST_KEYS for each in (data, *data.values())):
            raise ValueError(f"holds a table with more keys than the limit of {MOST_KEYS:,}")
        if all(key in keys for key in data):
            return data
        return {key: value if key in keys else _Stray(keys) for key, value in data.items()}


@cache
def _keys(schema: type[BaseModel]) -> tuple[str, ...]:
    return tuple(field.alias or name for name, field in schema.model_fields.items())


class OneOf:
    """`Annotated[str, OneOf(SIZES)]` is a keyword that ignores case and spaces, and comes out as it is listed."""

    def __init__(self, choices: Iterable[str]) -> None:
        self.choices = {plain(choice): choice for choice in choices}

    def __call__(self, word: object) -> str:
        if not isinstance(word, str):
            raise ValueError(f"should be a word in quotes: {', '.join(self.choices.values())}")
        if plain(word) not in self.choices:
            raise ValueError(unknown("value", word, self.choices.values()))
        return self.choices[plain(word)]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_before_validator_function(self, core_schema.literal_schema([*self.choices.values()]))


def _three(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 3:
        raise ValueError("should be three numbers, [x, y, z]")
    return tuple(value)


def checked_name(text: str) -> str:
    text = text.strip().replace("\xa0", " ").replace("\u3000", " ")  # no-break and ideographic spaces
    if not 0 < len(text) <= 100 or printable(text) != text:
        raise ValueError("should be 1 to 100 characters, with no control codes")
    return text


def _word(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _plain(text: str) -> str:
    if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", text):
        raise ValueError("should hold no control codes")
    return text


def _known_version(version: int) -> int:
    if version != FORMAT_VERSION:
        raise ValueError(f"this Driftgrid reads format {FORMAT_VERSION}; a higher one needs a newer Driftgrid")
    return version


def _within_speed_limit(vector: model.Vector) -> model.Vector:
    if sum(part * part for part in vector) > MOST_FEET**2:
        raise ValueError(f"is faster than the limit of {MOST_FEET:,} ft")
    return vector


T = TypeVar("T")
Listed = Annotated[list[T], Field(max_length=MOST_LISTED)]
Triple = BeforeValidator(_three)
Coordinate = Annotated[int, Field(ge=-(10**6), le=10**6)]
Cell = Annotated[tuple[Coordinate, Coordinate, Coordinate], Triple]  # whether it is on the map: see `off_map`
Feet = Annotated[int, Field(ge=0, le=MOST_FEET)]
Component = Annotated[float, Field(ge=-MOST_FEET, le=MOST_FEET)]
Vector = Annotated[tuple[Component, Component, Component], Triple]
Velocity = Annotated[Vector, AfterValidator(_within_speed_limit)]
Gravity = Annotated[float, Field(ge=0, le=100)]
Id = Annotated[str, AfterValidator(checked_name)]
Word = Annotated[Id, AfterValidator(_word)]
Title = Annotated[str, Field(max_length=1000), AfterValidator(_plain)]
Version = Annotated[int, AfterValidator(_known_version)]
Side = Annotated[str, OneOf(model.SIDES)]
Size = Annotated[str, OneOf(model.SIZES)]
Power = Annotated[str, OneOf(model.POWERS)]


class BoxModel(Model):
    """A table with `from` and `to`: any two opposite corners, both included."""

    start: Cell = Field(alias="from")
    to: Cell | None = None

    @property
    def box(self) -> model.Box:
        return model.Box.between(self.start, self.to or self.start)


def off_map(cell: model.Cell, size: model.Cell) -> str | None:
    """What to tell the user if a cell is outside a map of this size."""
    if 0 <= cell[0] < size[0] and 0 <= cell[1] < size[1] and 0 <= cell[2] < size[2]:
        return None
    return f"{list(cell)} is outside the map, whose cells run from [0, 0, 0] to {[side - 1 for side in size]}"


M = TypeVar("M", bound=BaseModel)


def validate(schema: type[M], source: Source, place: Place = ()) -> M:
    """Check what stands at a place in a source (by default, all of it), and report every mistake at once."""
    data = source.data
    for part in place:
        data = data[part]
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        details = error.errors(include_url=False)[: MOST_PROBLEMS_SHOWN + 1]
        problems = [source.problem(place + _place(each, data), _message(each)) for each in details]
        raise FileError(in_order(problems)) from None


def _place(error: ErrorDetails, data: Any) -> Place:
    """The error's location without the names of union members, which are not in the user's file."""
    place: list[str | int] = []
    missing = error["type"] == "missing"
    for part in error["loc"][:-1] if missing else error["loc"]:
        if part in (data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()):
            place.append(part)
            data = data[part]
    if missing:
        place.append(error["loc"][-1])
    return tuple(place)


_EXPECTED = {
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "float_type": "a number",
    "finite_number": "a finite number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "list_type": "a list",
    "tuple_type": "a list",
    "dict_type": "a table",
    "model_type": "a table",
    "model_attributes_type": "a table",
}


def _message(error: ErrorDetails) -> str:
    kind, found, context = error["type"], error["input"], error.get("ctx", {})
    if isinstance(found, _Stray):
        return f"unknown key{suggest(str(error['loc'][-1]), found.valid_keys)}"
    if kind in _EXPECTED:
        return f"should be {_EXPECTED[kind]}, not {_describe(found)}"
    match kind:
        case "missing":
            return "is missing"
        case "value_error":
            return str(context["error"])
        case "less_than_equal":
            return f"{_describe(found)} is over the limit of {_limit(context['le'])}"
        case "greater_than_equal":
            return f"should be at least {_limit(context['ge'])}, not {_describe(found)}"
        case "too_long":
            return f"has more entries than the limit of {context['max_length']:,}"
        case "string_too_long":
            return f"is longer than the limit of {context['max_length']:,} characters"
        case "union_tag_invalid":
            return unknown("value", context["tag"], re.findall(r"'([^']*)'", context["expected_tags"]))
    return error["msg"].removeprefix("Input ")


def _limit(bound: float) -> str:
    return f"{bound:,}".removesuffix(".0")


def _describe(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case str():
            return f'"{shorten(value)}"'
        case int() if abs(value) > 10**30:
            return "a huge number"
        case list() | tuple():
            return "a list"
        case dict():
            return "a table"
    return "null" if value is None else shorten(str(value))
