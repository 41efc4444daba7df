"""Changing a scenario's document by `path=value`, such as token.raider.count=5 or map.g=0.5."""

import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np

from sim.files.data import Table
from sim.files.errors import FileError, Place, shorten
from sim.files.scenarios.places import Names, Where
from sim.files.scenarios.spec import DaySpec
from sim.files.scenarios.tokens import DEFAULT_WALK
from sim.files.source import Source, parse_toml
from sim.text import plain

Overrides = Iterable[str] | Mapping[str, Any]

_KEY = re.compile(r'"([^"]*)"|([^.\[\]"]+)')
# The key that a bare value stands for, in the tables that have a short form.
_SHORT_FORMS = {"speed": "walk", "teleport": "range", "recharge": "on", "inflicts": "condition", "rest": "kind"}


def parse_value(text: str) -> Any:
    """A value as TOML writes it. Anything else is a word, which so needs no quotes on a command line."""
    try:
        return parse_toml(f"value = {text}", Path()).data["value"]
    except FileError:
        return text.strip()


def split_setting(text: str, label: Path | str, example: str) -> tuple[str, str]:
    """What stands before and after the first = outside quotes."""
    if found := re.fullmatch(r'((?:"[^"]*+"|[^="])*+)=(.*)', text, re.DOTALL):
        return found[1].strip(), found[2]
    raise FileError.of(label, f'"{shorten(text)}" should be path=value, such as token.raider.count={example}')


def apply_overrides(document: Table, overrides: Overrides, label: Path | str = "scenario") -> Table:
    """A changed copy. A list's entry goes by its id or name, or by its number from 0."""
    document = deepcopy(document)
    for path, value in paths_and_values(overrides, label):
        keys = [quoted or bare.strip() for quoted, bare in _KEY.findall(path)]
        where = Where(Source(Path(label), None), (f"cannot set {path}",))
        if not keys:
            raise where.error("it names no key")
        of_a_team = keys[0] == "team" and len(keys) > 1  # a day's own `team` is only a name
        if "stage" in document and (of_a_team or keys[0] not in DaySpec.model_fields):
            _set_in_stages(document, keys, value, where)
        else:
            _set(document, keys, value, where)
    return document


def without_numpy(value: Any) -> Any:
    """As a file would give it: numpy's numbers as Python's, and arrays and tuples as lists."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    return [without_numpy(each) for each in value] if isinstance(value, tuple | list) else value


def gathered(overrides: Overrides) -> dict[str, Any] | tuple[str, ...]:
    """In a form that can be read twice, which a generator cannot."""
    if isinstance(overrides, Mapping):
        return {path: without_numpy(value) for path, value in overrides.items()}
    return (overrides,) if isinstance(overrides, str) else tuple(overrides)


def paths_and_values(overrides: Overrides, label: Path | str) -> list[tuple[str, Any]]:
    given = gathered(overrides)
    if isinstance(given, dict):
        return list(given.items())
    return [(path, parse_value(value)) for path, value in (split_setting(text, label, "5") for text in given)]


def _set_in_stages(day: Table, keys: list[str], value: Any, where: Where) -> None:
    """In a day, a scenario's key is set in every stage that has the thing named."""
    errors = []
    stages = _tables(day["stage"])
    for stage in stages:
        try:
            _set(stage.get("scenario"), keys, value, where)
        except FileError as error:
            errors.append(error)
    if errors and len(errors) == len(stages):
        raise errors[0]


def _tables(listed: Any) -> list[Table]:
    """An earlier override may have put anything in a list's place, which the reader will report."""
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _set(scenario: Any, keys: list[str], value: Any, where: Where) -> None:
    if not isinstance(scenario, dict):
        raise where.error("the stage's scenario should be a table")
    if keys[0] == "stage" and len(keys) > 2 and keys[2] != "rest":
        stages = _tables(scenario.get("stage"))
        stage = stages[_slot(stages, "stage", keys[1], where)]
        inner = keys[3:] if keys[2] == "scenario" else keys[2:]
        if inner:
            return _set(stage.get("scenario"), inner, value, where)
    holder: Any = scenario
    for depth, key in enumerate(keys):
        slot = _slot(holder, keys[depth - 1], key, where)
        if depth == 2 and keys[0] == "token" and isinstance(holder, dict):
            _prepare_token(scenario, holder, key)
        if depth == len(keys) - 1:
            holder[slot] = deepcopy(value)
            break
        if isinstance(holder, dict) and slot not in holder:
            holder[slot] = [] if key in ("token", "actions", "creature", "condition", "goal", "trigger") else {}
        if not isinstance(holder[slot], dict | list):
            short = "size" if keys[depth - 1] == "pools" else _SHORT_FORMS.get(key)
            if short is None:
                raise where.error(f'"{shorten(key)}" is a single value, with no keys of its own')
            holder[slot] = {short: holder[slot]}
        holder = holder[slot]
    return None


def _slot(holder: Any, what: str, key: str, where: Where) -> Any:
    if isinstance(holder, dict):
        return key if key in holder else next((each for each in holder if plain(each) == plain(key)), key)
    named = {
        str(entry[label]).strip(): n
        for label in ("name", "index", "id")
        for n, entry in enumerate(holder)
        if isinstance(entry, dict) and label in entry
    }
    names = Names(what.removesuffix("s"), named)
    if key in names or not re.fullmatch("[0-9]{1,9}", key):
        return named[names.find(key, where)]
    if int(key) >= len(holder):
        raise where.error(f'"{what}" has {len(holder)} entries, numbered from 0')
    return int(key)


def _prepare_token(scenario: Table, token: Table, key: str) -> None:
    """A token's key replaces its creature's whole, so a change inside one starts from a copy of the creature's."""
    for replaced in {"at": ("from", "to"), "from": ("at",)}.get(key, ()):
        token.pop(replaced, None)
    if key in token:
        return
    wanted = plain(str(token.get("creature", "")))
    for creature in _tables(scenario.get("creature")):
        if key in creature and wanted in (plain(str(creature.get(label))) for label in ("name", "index")):
            token[key] = deepcopy(creature[key])
    if key == "speed":
        token.setdefault("speed", {"walk": DEFAULT_WALK})


def by_names(document: Table, place: Place) -> Place:
    """A place as an override spells it. The numbers of a document's entries are not those of the user's file."""
    named, data = [], Where(Source(Path(), document))
    for key in place:
        data = data.at(key)
        entry = data.data if isinstance(key, int) and isinstance(data.data, dict) else {}
        label = entry.get("id") or entry.get("name")
        named.append(label if isinstance(label, str) else key)
    return tuple(named)
