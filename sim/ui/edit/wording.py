"""What forms call the keys of a file, and how they sum up a value. A key that is not listed goes by its own name."""

from typing import Any

from sim.files.data import Table, get
from sim.files.drafts.draft import Draft
from sim.files.drafts.shapes import Shape, step_name
from sim.files.errors import Place

_LABELS = {
    "ac": "Armour class",
    "hp": "Health",
    "dc": "DC",
    "g": "Gravity, g",
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
    "by": "By round",
    "do": "Step",
    "base": "Base map",
    "include": "Included files",
    "bestiary": "Bestiary files",
    "rules": "House rules",
    "fill": "Boxes of terrain",
    "gravity": "Gravity fields",
    "network": "Transmats",
    "switch": "Switches",
}
_PLURAL = ("token", "team", "goal", "trigger", "creature", "condition", "barrier", "zone", "platform", "picture")
# The keys that come first in a form. The others follow in the order of the schema.
_FIRST = {
    "ScenarioSpec": "name about token team goal trigger switch rules initiative seed include bestiary",
    "MapSpec": "size open body g power materials barrier gravity zone network platform picture fill",
    "TokenSpec": "id name creature team at from to count hp shield ac speed size kind actions tactic target reserve",
    "CreatureSpec": "name about hp shield ac speed size kind actions",
    "ActionSpec": "name cost to_hit damage type reach range save dc half inflicts",
    "GoalSpec": "kind team",
    "TriggerSpec": "on round switch token team from to say steps",
}
HINTS = {
    "open": "An open map has no floor or outer walls. An open door lets things through.",
    "body": "The Heavenly Body, which gives the gravity unless that is set. A name of your own needs it set.",
    "g": "1 is a planet's. Below 0.05 is zero-g.",
    "base": "A map that this one is drawn over",
    "at": "x east, y south and z up, from 0",
    "from": "A corner of the box",
    "to": "The opposite corner, or where it goes",
    "creature": "A bestiary entry. Each field that is set here replaces that entry's.",
    "count": "That many tokens, placed in the box by the dice",
    "reserve": "Off the map until an enter step brings it on",
    "hidden": "Unseen in the players' view",
    "gap": "The largest size that passes freely",
    "clear": "It can be seen through",
    "secret": "A door that the players' view shows as a wall",
    "locked": "A door that only a trigger or the Architect can move",
    "pull": "The side that gravity pulls towards",
    "bandwidth": "The largest size that it carries",
    "pads": "The only cells on which it sends and receives",
    "range": "In feet",
    "velocity": "Feet a round along x, y and z",
    "like": "The material that it starts from",
    "legend": "The letters that stand for materials in the file",
    "include": "Files of shared tokens, such as a party",
    "by": "The last round in which it can be done",
    "initiative": "How the order of turns is found or, for a token, its bonus",
    "seed": "The same seed gives the same dice. Without one, each game at the table has new dice.",
    "fight": "Which fight of a batch with that seed this is",
    "repeat": "It fires every time, and not only the first",
    "say": "Shown when it fires",
    "script": "Steps that driftgrid run and the Replay tab play through",
}


def label(key: str | int, shape: Shape | None = None) -> str:
    if isinstance(key, int):
        return str(key + 1)
    many = shape is not None and shape.kind in ("list", "names")
    if key in _LABELS and (many or key not in ("switch", "network")):
        return _LABELS[key]
    return (key + "s" * (many and key in _PLURAL)).replace("_", " ").capitalize().replace(" dc", " DC")


def ordered(shape: Shape) -> list[str]:
    return [
        key for key in dict.fromkeys(["id", *_FIRST.get(shape.model, "").split(), *shape.fields]) if key in shape.fields
    ]


def written(value: Any) -> str:
    """A leaf as it is shown and typed."""
    if isinstance(value, list):
        return ", ".join(map(written, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def title(shape: Shape, value: Any) -> str:
    """What an entry of a list is called."""
    if shape.kind == "step":
        return step_name(shape.full(value)).replace("_", " ")
    if shape.kind != "table":
        return summary(shape, value)
    table = shape.full(value)
    if shape.model == "TriggerSpec":
        return "on " + str(table.get("on") or ("round" if "round" in table else "switch"))
    if shape.model == "BarrierSpec" and not table.keys() & {"id", "kind"}:
        return "floor" if table.get("side") in ("up", "down") else "wall"
    key = next((key for key in ("id", "name", "condition", "kind", "material", "file", "power") if key in table), "")
    return title(shape.child(key), table[key]) if key else shape.model.removesuffix("Spec").lower()


def summary(shape: Shape, value: Any, besides: str = "") -> str:
    """A value on one line, less any part that reads the same as `besides`."""
    if not shape.is_branch or value is None:
        return written(value)
    shape, value = shape.fitted(value), shape.full(value)
    if shape.kind == "list":
        return ", ".join(title(shape.child(0), each) for each in value[:8])
    if shape.kind == "names" and shape.child("").is_branch:
        return ", ".join(list(value)[:8])
    keys = [key for key in list(value)[:8] if key not in ("do", "data", "layers", "about")]
    parts = [(key, summary(shape.child(key), value[key])) for key in keys]
    return " · ".join(
        key if value[key] is True else f"{key} {words}"
        for key, words in parts
        if besides not in (words, f"{key} {words}")
    )


def place_words(keys: Table, place: Place) -> str:
    """A place as people know it, such as: token ana, hp."""
    words: list[str] = []
    for depth, key in enumerate(place):
        if isinstance(key, int) and words:
            entry = get(keys, place[: depth + 1])
            words[-1] += f" {get(entry, ('id',)) or get(entry, ('name',)) or key + 1}"
        elif key != "map" or len(place) == 1:
            words.append(str(key))
    return ", ".join(words)


def creature_notes(draft: Draft) -> dict[str, str]:
    def note(keys: Table) -> str:
        parts = (keys.get("size"), keys.get("kind"), f"{keys.get('hp', 10)} hp", f"AC {keys.get('ac', 10)}")
        return " · ".join(str(part) for part in parts if part and part not in ("medium", "creature"))

    return {entry.name: note(entry.document) for entry in draft.cast.bestiary.entries()}
