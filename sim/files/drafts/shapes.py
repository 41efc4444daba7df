"""What may be written at each place of a scenario, worked out from the schemas that read it."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

from sim.files.data import Table, get, put
from sim.files.errors import Place
from sim.files.maps.spec import DOOR_KEYS, MapSpec
from sim.files.scenarios.spec import CUE_KEYS, GOAL_KEYS, ScenarioSpec
from sim.files.scenarios.step_spec import ARCHITECT_STEPS, SET_STEPS, TURN_STEPS
from sim.files.scenarios.steps import SCRIPT_ONLY
from sim.text import plain

Kind = Literal[
    "text", "whole", "number", "either", "flag", "choice", "cell", "triple", "table", "list", "names", "step"
]
_JSON_KINDS: dict[str, Kind] = {"string": "text", "integer": "whole", "number": "number", "boolean": "flag"}
# What the words under a key refer to. A model's name before the key narrows it.
_REFERS = {
    **dict.fromkeys(("token", "target", "grab", "others", "moves", "expect", "RestStep.hit_dice"), "token"),
    **dict.fromkeys(("material", "like", "legend"), "material"),
    **dict.fromkeys(("ConditionSpec.name", "condition", "cures", "Expected.conditions"), "condition"),
    **dict.fromkeys(("base", "file", "picture", "include", "bestiary"), "file"),
    **{key: key for key in ("creature", "team", "switch", "network", "node", "door", "field", "zone", "platform")},
    "action": "action",
    "body": "body",
    "DoorStep.id": "door",
}


@dataclass(frozen=True)
class Shape:
    """ "either" is a whole number or text, such as dice; "names" is a table whose keys the user chooses."""

    kind: Kind
    default: Any = None
    required: bool = False
    choices: tuple[str, ...] = ()  # of a choice, or for the keys of "names"
    refers: str = ""  # what the text names; for "names", what the keys do
    fields: dict[str, "Shape"] = field(default_factory=dict)
    item: "Shape | None" = None
    short: str = ""  # the key of a table that a bare value stands for
    model: str = ""

    @property
    def is_branch(self) -> bool:
        return self.kind in ("table", "list", "names", "step")

    def full(self, value: Any) -> Any:
        """A value without its short form. Whatever is no branch where one belongs gives an empty one."""
        if self.kind == "list":
            routine = self.item and self.item.kind == "list" and isinstance(get(value, (0,)), str)
            return [] if value is None else value if isinstance(value, list) and not routine else [value]
        if self.is_branch and not isinstance(value, dict):
            return {self.short: value} if self.short and value is not None else {}
        return value

    def fitted(self, value: Any) -> "Shape":
        """A step's keys depend on its verb."""
        return _step(step_name(self.full(value)), self.model == "trigger") if self.kind == "step" else self

    def child(self, key: str | int) -> "Shape":
        if self.item is None:
            return self.fields.get(str(key), Shape("text"))
        return Shape("text", refers="team") if self.item.model == "Expected" and key == "winner" else self.item

    def parse(self, typed: str) -> Any:
        """What the user typed as a value, or a ValueError. Nothing gives None."""
        typed = typed.strip()
        if not typed or self.kind in ("text", "choice"):
            return typed or None
        if self.kind == "either":
            return int(typed) if re.fullmatch(r"-?[0-9]{1,18}", typed) else typed
        whole, three = self.kind in ("whole", "cell"), self.kind in ("cell", "triple")
        try:
            numbers = [_number(part, whole) for part in re.split(r"[\s,;×x]+", typed.strip("[]() "))]
        except ValueError:
            numbers = []
        if len(numbers) != (3 if three else 1):
            what = "whole number" if whole else "number"
            raise ValueError(f"Type three {what}s: x, y, z." if three else f"Type a {what}.")
        return numbers if three else numbers[0]


def _number(typed: str, whole: bool) -> float:
    number = int(typed) if whole or typed.lstrip("+-").isdigit() else float(typed)
    if abs(number) >= 2**63 or math.isnan(number):
        raise ValueError(typed)
    return number


def _from_schema(schema: Table, definitions: Table, refers: str = "") -> Shape:
    options = _options(schema, definitions)
    kinds = [str(each.get("type")) for each in options]
    chosen = options[kinds.index("object") if "object" in kinds else 0]
    if "array" in kinds and refers != "colour":
        chosen = next(each for each in reversed(options) if each.get("type") == "array")
    if "prefixItems" in chosen:
        part = chosen["prefixItems"][0]
        return Shape("cell" if part["type"] == "integer" and "maximum" in part else "triple")
    if "items" in chosen:
        return Shape("list", item=_from_schema(chosen["items"], definitions, refers))
    if "properties" in chosen:
        required = chosen.get("required", [])
        fields = {
            key: replace(
                _from_schema(each, definitions, _refers(chosen["title"], key)),
                default=each.get("default"),
                required=key in required,
            )
            for key, each in chosen["properties"].items()
        }
        short = [*required, *fields][0] if len(options) > 1 and chosen["title"] != "Expected" else ""
        return Shape("table", fields=fields, short=short, model=chosen["title"])
    if chosen.get("type") == "object":
        entries = chosen["additionalProperties"]
        item = _from_schema(entries, definitions, refers * (refers == "material")) if entries is not True else None
        choices = tuple(chosen.get("propertyNames", {}).get("enum", ()))
        return Shape("names", choices=choices, item=item, refers=refers * (refers != "material"))
    if words := chosen.get("enum") or ([chosen["const"]] if "const" in chosen else None):
        return Shape("choice", choices=tuple(words))
    kind = "text" if refers == "colour" else _JSON_KINDS.get(kinds[0], "either") if len(kinds) == 1 else "either"
    return Shape(kind, refers=refers if kind == "text" else "")


def _refers(model: str, key: str) -> str:
    return _REFERS.get(f"{model}.{key}") or _REFERS.get(key, "colour" if key == "colour" else "")


def _options(schema: Table, definitions: Table) -> list[Table]:
    if "$ref" in schema:
        return [definitions[schema["$ref"].rpartition("/")[2]]]
    if branches := schema.get("anyOf") or schema.get("oneOf"):
        return [option for each in branches for option in _options(each, definitions) if option.get("type") != "null"]
    return [schema]


def _of_model(model: type[BaseModel]) -> Shape:
    schema = model.model_json_schema()
    return _from_schema(schema, schema.get("$defs", {}))


def _with(table: Shape, **fields: Shape) -> Shape:
    return replace(table, fields=table.fields | fields)


@cache
def scenario() -> Shape:
    """The reader checks the map and each step apart from the rest; here they are put in their places."""
    whole = _of_model(ScenarioSpec)
    trigger = _with(whole.child("trigger").child(0), steps=Shape("list", item=Shape("step", model="trigger")))
    return _with(
        whole,
        map=replace(_of_model(MapSpec), short="base", required=True),
        trigger=Shape("list", item=trigger),
        script=Shape("list", item=Shape("step")),
    )


def step_names(in_trigger: bool) -> list[str]:
    return [*(() if in_trigger else TURN_STEPS), *ARCHITECT_STEPS, *(f"set {key}" for key in SET_STEPS)]


def step_name(step: Table) -> str:
    verb = plain(str(step.get("do", "")))
    return f"set {next((key for key in SET_STEPS if key in step), 'token')}" if verb == "set" else verb


def new_step(name: str) -> Table:
    """A `set` step is told by the key of what it sets, so that is written at once."""
    verb, _, subject = name.partition(" ")
    return {"do": verb, subject: ""} if subject else {"do": verb}


@cache
def _step(name: str, in_trigger: bool) -> Shape:
    kinds = TURN_STEPS | ARCHITECT_STEPS | {f"set {key}": kind for key, kind in SET_STEPS.items()}
    shape = _of_model(kinds.get(name, kinds["check"])[0])
    common = _of_model(kinds["check"][0]).fields
    order = sorted(shape.fields, key=lambda key: key != "do" and key in common)
    return replace(shape, fields={key: shape.fields[key] for key in order if not (in_trigger and key in SCRIPT_ONLY)})


def variants(shape: Shape) -> tuple[str, dict[str, tuple[set[str], set[str]]]]:
    """For goals and triggers: the key that gives the kind, and for each kind the keys that it needs and may have."""
    tables: dict[str, tuple[str, Mapping[str, tuple[tuple[str, ...], tuple[str, ...]]]]]
    tables = {"GoalSpec": ("kind", GOAL_KEYS), "TriggerSpec": ("on", CUE_KEYS)}
    key, kinds = tables.get(shape.model, ("", {}))

    def spelled(keys: tuple[str, ...]) -> set[str]:
        return {"from" if each == "start" else each for each in keys}

    return key, {kind: (spelled(needs), spelled(needs + takes)) for kind, (needs, takes) in kinds.items()}


def _variant(shape: Shape, table: Table) -> tuple[set[str], set[str]] | None:
    key, kinds = variants(shape)
    return kinds.get(plain(str(table.get(key) or next((kind for kind in kinds if kind in table), ""))))


def needed_keys(shape: Shape, table: Table) -> set[str]:
    variant = _variant(shape, table)
    return variant[0] if variant else set()


def idle_keys(shape: Shape, table: Table) -> set[str]:
    """The keys that mean nothing to this kind of goal, trigger or barrier."""
    if shape.model == "BarrierSpec":
        return set() if plain(str(table.get("kind"))) == "door" else set(DOOR_KEYS)
    variant = _variant(shape, table)
    return {key for _, uses in variants(shape)[1].values() for key in uses} - variant[1] if variant else set()


def descend(shape: Shape, value: Any, place: Place) -> tuple[Shape, Any]:
    """The shape at a place and the value there, without its short form."""
    for key in place:
        shape, value = shape.fitted(value).child(key), get(shape.full(value), (key,))
    return shape.fitted(value), shape.full(value) if value is not None else None


def assigned(shape: Shape, value: Any, place: Place, new: Any) -> Any:
    """As `put`, but short forms on the way are written out."""
    if not place:
        return new
    shape, value = shape.fitted(value), shape.full(value)
    return put(value, place[:1], assigned(shape.child(place[0]), get(value, place[:1]), place[1:], new))


def rewritten(shape: Shape, value: Any, change: Callable[[Shape, Any], Any]) -> Any:
    """A value with each leaf, and each key that the user chose, passed through a function. The rest is shared."""
    if not shape.is_branch:
        return change(shape, value)
    shape = shape.fitted(value)
    if isinstance(value, list) and shape.item:
        entries = [rewritten(shape.item, each, change) for each in value]
        return value if entries == value else entries
    if shape.kind == "list":
        return rewritten(shape.child(0), value, change)
    if not isinstance(value, dict):
        return rewritten(shape.child(shape.short), value, change)
    names = Shape("text", refers=shape.refers)
    table = {change(names, key): rewritten(shape.child(key), each, change) for key, each in value.items()}
    return value if table == value else table
