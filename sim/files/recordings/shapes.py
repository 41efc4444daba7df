"""Events and states as plain data, and the checks that data from a file must pass to become them.

A shape is an example: "" for any text, False for a truth value, a range for an integer, [shape] for a list, a tuple
for a list of that length, and a dict for a table. Keys that a shape lacks are dropped, and those that the data lacks
keep a blank value, so that a release with other fields still opens the file.
"""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from sim.engine import events, terms
from sim.engine.events import Event, Roll
from sim.engine.game import Game
from sim.engine.snapshots import Snapshot
from sim.files.data import DEEPEST, Table, generations
from sim.files.errors import Place
from sim.grid.model import POWERS, SIDES, SIZES

INTEGER = range(-(2**63), 2**63)
_AMOUNT = range(-(2**48), 2**48)
_CELL = (range(-(2**12), 2**12),) * 3
_NUMBERS, _WORDS = [_AMOUNT], [""]
_ROLL = {
    "faces": _NUMBERS,
    "bonus": _AMOUNT,
    "extra": _NUMBERS,
    "total": _AMOUNT,
    "advantages": _WORDS,
    "disadvantages": _WORDS,
}
# An event's field has the shape of its name, or else that of its type.
_BY_NAME = {"path": [_CELL], "cells": [_CELL], "modes": _WORDS, "targets": _WORDS, "velocity": (_AMOUNT,) * 3}
_BY_NAME |= {"at": _CELL, "start": _CELL, "end": _CELL}  # compiling leaves a tuple no annotation
_BY_TYPE = {"str": "", "bool": False, "int": _AMOUNT, "i64": _AMOUNT, "list": _NUMBERS, "Roll": _ROLL}
_COUNTERS = ("rolls", "stock")  # lists of the state to which a release may add, at the end
_NEW_EFFECT = {"source": terms.NOBODY, "clock": terms.NOBODY, "turns": 0, "terms": {}}
_KINDS = {kind.__name__: kind for kind in vars(events).values() if isinstance(kind, type) and issubclass(kind, Event)}
del _KINDS["Event"]


class Misshapen(Exception):
    def __init__(self, message: str, place: Place = ()) -> None:
        super().__init__(message)
        self.place = place


def checked(value: Any, shape: Any) -> Any:
    kind = type(shape)
    if kind is range:
        if type(value) is not int or value not in shape:
            raise Misshapen("should be a whole number" if type(value) is not int else "is out of range")
    elif kind is dict:
        if type(value) is not dict:
            raise Misshapen("should be a table")
        known = [key for key in value if key in shape]
        return dict(zip(known, _each(value, known, [shape[key] for key in known]), strict=True))
    elif kind is list or kind is tuple:
        if type(value) is not list or (kind is tuple and len(value) != len(shape)):
            raise Misshapen("should be a list" + (f" of {len(shape)}" if kind is tuple else ""))
        return _each(value, range(len(value)), shape * len(value) if kind is list else shape)
    elif kind is frozenset:
        if type(value) is not str or value not in shape:
            raise Misshapen("names nothing in the scenario")
    elif type(value) is not kind:
        raise Misshapen("should be text" if kind is str else "should be true or false")
    return value


def _each(values: Any, keys: Iterable[Any], shapes: Iterable[Any]) -> list[Any]:
    found = []
    for key, shape in zip(keys, shapes, strict=True):
        try:
            found.append(checked(values[key], shape))
        except Misshapen as error:
            error.place = (key, *error.place)
            raise
    return found


def checked_step(step: Any) -> Table:
    """Its keys are for the release that wrote it, but it must be something that a script could hold."""
    if type(step) is not dict or type(step.get("do")) is not str:
        raise Misshapen('should be a table with "do"', ("step",))
    for depth, values in enumerate(generations(step)):
        if None in values or depth > DEEPEST:
            raise Misshapen("should hold no null" if None in values else "is nested too deeply", ("step",))
    return step


def _blank(shape: Any) -> Any:
    if isinstance(shape, dict):
        return {key: _blank(each) for key, each in shape.items()}
    if isinstance(shape, tuple):
        return [_blank(each) for each in shape]
    return 0 if isinstance(shape, range) else [] if isinstance(shape, list) else shape


@cache
def _event_shape(kind: str) -> Table:
    def by_type(annotation: Any) -> Any:  # it is text when interpreted, and a bare class when compiled
        return _BY_TYPE[getattr(annotation, "__name__", annotation).partition("[")[0]]

    return {each.name: _BY_NAME.get(each.name) or by_type(each.type) for each in fields(_KINDS[kind])}


def event_document(event: Event) -> Table:
    values = {name: getattr(event, name) for name in _event_shape(type(event).__name__)}
    if is_dataclass(roll := values.get("roll")):
        values["roll"] = {name: getattr(roll, name) for name in _ROLL}
    return {"event": type(event).__name__, **values}


def events_from(documents: Any) -> list[Event]:
    """A kind of event that this release does not have is left out."""
    if type(documents) is not list or not all(type(each) is dict for each in documents):
        raise Misshapen("should be a list of tables", ("events",))
    found = []
    for number, document in enumerate(documents):
        try:
            if kind := _KINDS.get(checked(document.get("event"), "")):
                found.append(_event(kind, document))
        except Misshapen as error:
            error.place = ("events", number, *error.place)
            raise
    return found


def _event(kind: type[Event], document: Table) -> Event:
    shape = _event_shape(kind.__name__)
    values = checked(document, shape)
    if len(values) < len(shape):
        values = _blank(shape) | values
    for name, value in values.items():
        if type(shape[name]) is tuple:
            values[name] = tuple(value)
        elif name in ("path", "cells"):
            values[name] = [tuple(cell) for cell in value]
        elif name == "roll":
            values[name] = Roll(**_blank(_ROLL) | value)
    if values.get("path") == []:
        raise Misshapen("is empty", ("path",))
    return kind(**values)


def state_shape(game: Game, fresh: Snapshot) -> Table:
    """The shape of any state of a game with these tokens. `fresh` is one such state."""
    ids, count = frozenset(game.indices), len(game.bodies)
    somebody, platform = range(terms.NOBODY, count), range(terms.NOBODY, len(game.world.crafts))
    mass = {"at": _CELL, "place": range(len(terms.PLACES))}
    mode = range(terms.NO_MODE, len(terms.MODES))
    body = mass | dict.fromkeys(("holding", "held_by", "carrying"), somebody)
    body |= {"life": range(len(terms.LIVES)), "girth": range(len(SIZES)), "frame": platform}
    body |= {"gait": mode, "previous": mode} | dict.fromkeys(_COUNTERS, _NUMBERS)
    shape: Table = _like(fresh)
    shape["game"] |= {"slot": range(max(count, 1)), "tick": range(2**48), "round": range(2**48)}
    shape["tokens"] = {id_: keys | body for id_, keys in shape["tokens"].items()}
    shape["platforms"] = tuple(keys | mass for keys in shape["platforms"])
    effect = {"condition": frozenset(game.conditions), "bearer": range(count), "source": somebody, "clock": somebody}
    effect_terms = dict.fromkeys(("rounds", "dc"), _AMOUNT) | {"save": range(-1, len(terms.ABILITIES))}
    effect_terms |= {"rest": range(terms.NO_REST + 1)}
    flags = dict.fromkeys(("through_turn", "escape", "concentration"), False)
    return shape | {
        "rolls": _NUMBERS,
        "order": [ids],
        "offline": [""],
        "effects": [effect | {"turns": _AMOUNT, "terms": effect_terms | flags}],
        "zones": (range(len(POWERS)),) * len(fresh["zones"]),
        "fields": ((range(2**32), range(len(SIDES))),) * len(fresh["fields"]),
    }


def completed(state: Snapshot, fresh: Snapshot) -> Snapshot:
    """A checked state, or its changes. A list is replaced whole, so what this release has more in one is filled in."""
    tokens = [(keys, fresh["tokens"][id_]) for id_, keys in state.get("tokens", {}).items()]
    for keys, first in [(state, fresh), *tokens]:
        for name in keys.keys() & _COUNTERS:
            keys[name] = (keys[name] + first[name][len(keys[name]) :])[: len(first[name])]
    if "platforms" in state:
        state["platforms"] = [first | keys for first, keys in zip(fresh["platforms"], state["platforms"], strict=True)]
    if "effects" in state:
        if not all("condition" in keys and "bearer" in keys for keys in state["effects"]):
            raise Misshapen("an effect should have a condition and a bearer")
        state["effects"] = [_NEW_EFFECT | keys for keys in state["effects"]]
    return state


def _like(example: Any) -> Any:
    if isinstance(example, dict):
        return {key: _like(each) for key, each in example.items()}
    if isinstance(example, list):
        return tuple(map(_like, example))
    return type(example)() if isinstance(example, bool | str) else INTEGER
