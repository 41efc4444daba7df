"""A script's step as a command, and a command as a step."""

import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from sim.engine import commands, rulings
from sim.engine.command import Answers, Command
from sim.engine.scenario import Scenario
from sim.engine.spec import Dice
from sim.files.data import Table
from sim.files.errors import unknown
from sim.files.scenarios.dice import dice_text
from sim.files.scenarios.fields import MaybeBox
from sim.files.scenarios.places import Names, Where
from sim.files.scenarios.scope import Scope, box_on_map
from sim.files.scenarios.step_spec import (
    ARCHITECT_STEPS,
    RENAMED,
    SET_STEPS,
    TURN_STEPS,
    AttackStep,
    Expected,
    Kind,
    StepSpec,
)
from sim.files.source import Source
from sim.text import plain

DRAW = "draw"
UNDECIDED = "undecided"

_KINDS = TURN_STEPS | ARCHITECT_STEPS
_VERBS = {command: verb for verb, (_, command) in _KINDS.items()} | {each: "set" for _, each in SET_STEPS.values()}
# What a key names is the same in every step.
_NAMES = {"target": "token", "grab": "token", "id": "door"} | {
    key: key for key in ("action", "network", "switch", "team", *SET_STEPS)
}
SCRIPT_ONLY = ("dice", "reactions", "refused", "expect", "caption")


@dataclass(frozen=True)
class Step:
    """One step of a script, with every name spelled as the scenario spells it."""

    command: Command
    where: Where = field(repr=False, compare=False)
    dice: list[int] | None = None
    reactions: list[bool] | None = None
    refused: bool = False
    expect: dict[str, Table] = field(default_factory=dict)  # by token or platform: fields of its `Status`
    winner: str | None = None  # the team that should have won by now, DRAW or UNDECIDED
    caption: str = ""


def read_step(where: Where, scope: Scope) -> Step:
    spec, kind = _read(where, _KINDS)
    expect, winner = {}, None
    for name, expected in spec.expect.items():
        here = where.at("expect", name)
        if isinstance(expected, Expected):
            subject = scope.find("token or platform", name, here)
            if subject in expect:
                raise here.error(f'"{subject}" is named twice')
            expect[subject] = _expectation(expected, here, scope)
        elif plain(name) == "winner":
            winner = Names("team", [*scope.names["team"].names, DRAW, UNDECIDED]).find(expected, here)
        else:
            raise here.error('should be a table, such as { hp = 7 }; only "winner" takes a word')
    command = _ruled(kind(**arguments(spec, where, scope, kind)), spec)
    if isinstance(spec, AttackStep) and not (spec.target or spec.at or plain(spec.action) in scope.aimless_actions):
        raise where.error('needs "target" or "at"')
    return Step(command, where, spec.dice, spec.reactions, spec.refused, expect, winner, spec.caption)


def read_trigger_step(where: Where, scope: Scope) -> list[Command]:
    """One command or, if the step names a token with a count, one for each of its tokens."""
    spec, kind = _read(where, ARCHITECT_STEPS)
    for key in SCRIPT_ONLY:
        if key in spec.model_fields_set:
            raise where.at(key).error("is for the steps of a script, not those of a trigger")
    members = scope.members(getattr(spec, "token", None) or "", where.at("token"))
    specs = [spec] if members is None else [spec.model_copy(update={"token": member}) for member in members]
    return [_ruled(kind(**arguments(each, where, scope, kind)), spec) for each in specs]


def step_from(document: Table, scenario: Scenario | Scope, label: Path | str = "step") -> Step:
    """Read one step, such as {"do": "move", "to": [1, 2, 0]}. For many steps, pass one `Scope(scenario)`."""
    return read_step(Where(Source(Path(label), document)), scenario if isinstance(scenario, Scope) else Scope(scenario))


def step_document(command: Command, answers: Answers | None = None) -> Table:
    """A command as a JSON-ready step, with the dice and reactions that it used. `step_from` turns it back."""
    step: Table
    if isinstance(command, rulings.Ruled):
        step = step_document(command.command)
        keys = {"force": command.force, "advantage": command.edge > 0, "disadvantage": command.edge < 0}
        step |= {key: value for key, value in (keys | {"bonus": command.bonus}).items() if value}
    else:
        step = {"do": _VERBS[type(command)]}
        renamed = RENAMED.get(type(command), {})
        for each in dataclasses.fields(command):  # type: ignore[arg-type]
            value = getattr(command, each.name)
            if value is not None and not _goes_without_saying(command, each.name, value):
                step[renamed.get(each.name, each.name)] = _written(value)
    if answers and answers.dice is not None:
        step["dice"] = list(answers.dice)
    if answers and answers.reactions:
        step["reactions"] = list(answers.reactions)
    return step


def step_text(command: Command) -> str:
    """A command on one short line, such as: move to=[2, 0, 2]."""
    keys = step_document(command)
    shown = {
        key: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False) for key, value in keys.items()
    }
    return " ".join([shown.pop("do"), *(f"{key}={value}" for key, value in shown.items())])


def _goes_without_saying(command: Command, name: str, value: object) -> bool:
    if isinstance(command, commands.Rest) and name == "minutes":
        return False
    return not value and name in ("extend", "boost", "dc", "spent", "rounds", "minutes", "type")


def _written(value: Any) -> Any:
    if isinstance(value, Dice):
        return dice_text(value)
    if isinstance(value, dict):
        return {key: _written(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_written(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def _read(where: Where, kinds: dict[str, Kind]) -> tuple[StepSpec, type[Command]]:
    data = where.data
    if not isinstance(data, dict) or not isinstance(data.get("do"), str):
        raise where.error('needs "do", the name of a command in quotes')
    verb = plain(data["do"])
    if verb == "set":
        subject = next((key for key in SET_STEPS if key in data), None)
        if subject is None:
            raise where.error(f'"set" needs one of these keys: {", ".join(sorted(SET_STEPS))}')
        schema, command = SET_STEPS[subject]
    elif verb in kinds:
        schema, command = kinds[verb]
    elif verb in _KINDS:
        raise where.at("do").error(f"a trigger takes only the Architect's steps: set, {', '.join(kinds)}")
    else:
        raise where.at("do").error(unknown("command", data["do"], ["set", *kinds]))
    return where.read(schema), command


def arguments(spec: BaseModel, where: Where, scope: Scope, kind: type[Command]) -> Table:
    """The command's fields, from the keys that were written."""
    fields = {key: name for name, key in RENAMED.get(kind, {}).items()}
    found: Table = {}
    for key, value in spec:
        if key in spec.model_fields_set and key not in StepSpec.model_fields and value is not None:
            found[fields.get(key, key)] = _resolved(key, value, where.at(key), scope)
    if isinstance(spec, MaybeBox) and (box := box_on_map(spec, scope.size, where)):
        del found["start"]
        found |= {"low": box.low, "high": box.high}
    return found


def _resolved(key: str, value: Any, where: Where, scope: Scope) -> Any:
    match key:
        case "to" | "at":
            return scope.cell(value, where)
        case "via":
            return [scope.cell(cell, where.at(n)) for n, cell in enumerate(value)]
        case "others":
            return [scope.find("token", name, where.at(n)) for n, name in enumerate(value)]
        case "moves" | "hit_dice":
            by_token = {
                scope.find("token", name, where.at(name)): scope.cell(each, where.at(name)) if key == "moves" else each
                for name, each in value.items()
            }
            if len(by_token) < len(value):
                raise where.error("names one token twice")
            return by_token
    return scope.find(_NAMES[key], value, where) if key in _NAMES else value


def _ruled(command: Command, spec: StepSpec) -> Command:
    edge = int(spec.advantage) - int(spec.disadvantage)
    return rulings.Ruled(command, spec.force, edge, spec.bonus) if spec.force or edge or spec.bonus else command


def _expectation(expected: Expected, where: Where, scope: Scope) -> Table:
    wanted = {key: _written(value) for key, value in expected if key in expected.model_fields_set}
    if expected.at:
        scope.cell(expected.at, where.at("at"))
    if "conditions" in wanted:
        here = where.at("conditions")
        wanted["conditions"] = sorted({scope.find("condition", name, here) for name in expected.conditions})
    return wanted
