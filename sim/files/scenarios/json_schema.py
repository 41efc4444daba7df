"""The JSON Schema of the files, for completion in a text editor."""

from functools import reduce
from operator import or_
from typing import Any, Literal

from pydantic import TypeAdapter, create_model

from sim.files.maps.spec import MapSpec
from sim.files.scenarios.spec import BestiarySpec, DaySpec, PartSpec, ScenarioSpec, StageSpec, TriggerSpec
from sim.files.scenarios.step_spec import ARCHITECT_STEPS, SET_STEPS, TURN_STEPS, Kind


def _steps(kinds: list[tuple[str, Kind]]) -> list[Any]:
    return [
        create_model(f"{command.__name__}Command", __base__=schema, do=(_only(verb), ...))
        for verb, (schema, command) in kinds
    ]


def _only(word: str) -> Any:
    return Literal[word]


def _any_of(*types: Any) -> Any:
    return reduce(or_, types)


def _list_of(models: list[Any]) -> Any:
    return list.__class_getitem__(_any_of(*models))


def json_schema(kind: str = "any") -> dict[str, Any]:
    """The loader checks a map and each step on its own; here they are put in their places."""
    architect = _steps([*ARCHITECT_STEPS.items(), *(("set", each) for each in SET_STEPS.values())])
    trigger = create_model("Trigger", __base__=TriggerSpec, steps=(_list_of(architect), []))
    scenario = create_model(
        "Scenario",
        __base__=ScenarioSpec,
        map=(str | MapSpec, ...),
        trigger=(_list_of([trigger]), []),
        script=(_list_of(_steps([*TURN_STEPS.items()]) + architect), []),
    )
    stage = create_model("Stage", __base__=StageSpec, scenario=(_any_of(str, scenario), ...))
    day = create_model("Day", __base__=DaySpec, stage=(_list_of([stage]), ...))
    files: dict[str, Any] = {
        "scenario": scenario,
        "map": MapSpec,
        "day": day,
        "bestiary": BestiarySpec,
        "party": PartSpec,
    }
    schema = TypeAdapter(_any_of(*files.values()) if kind == "any" else files[kind]).json_schema()
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": f"Driftgrid file ({kind})"}
