"""The edits that a form makes: setting, clearing, renaming and reordering whatever stands at a place."""

from typing import Any

from sim.files.data import Table, get, listed, put, without
from sim.files.drafts import names, shapes
from sim.files.drafts.draft import Draft, Refused
from sim.files.drafts.keys import fresh_name
from sim.files.errors import Place
from sim.files.maps.spec import NODE_RANGE
from sim.files.scenarios.tokens import DEFAULT_WALK, shown_name
from sim.grid.model import MATERIALS
from sim.text import plain


def inherited(draft: Draft, place: Place) -> Table:
    """The values that the table at a place has from elsewhere, unless it gives its own."""
    table = get(draft.editable, place)
    if len(place) == 2 and place[0] == "token" and isinstance(table, dict):
        keys = {"name": shown_name(str(table.get("id") or "?"))} | draft.cast.inherited(table)
        return keys if "origin" in keys | table else {"speed": DEFAULT_WALK} | keys
    if place == ("map",):
        return {key: getattr(draft.grid, key) for key in ("open", "body", "g", "power")} | {"size": [*draft.grid.size]}
    if place[:2] == ("map", "materials") and len(place) == 3:
        material = next((each for each in draft.grid.materials if plain(each.name) == plain(str(place[2]))), None)
        return without(vars(material), "name") | {"colour": "#" + bytes(material.colour).hex()} if material else {}
    if place[:2] == ("map", "network") and len(place) == 5:
        return {"range": NODE_RANGE.get(str(get(draft.editable, (*place[:3], "kind"))), NODE_RANGE["multi"])}
    if place[:2] == ("map", "barrier") and get(table, ("kind",)) == "window":
        return {"clear": True}
    return {}


def _owned(draft: Draft, place: Place) -> Table:
    """A token's key replaces its bestiary entry's whole, so it is copied before a part of it is changed."""
    keys = draft.editable
    if place[:1] == ("token",) and len(place) > 2 and get(keys, place[:3]) is None:
        return put(keys, place[:3], inherited(draft, place[:2]).get(str(place[2])))  # type: ignore[no-any-return]
    return keys


def read(draft: Draft, place: Place) -> tuple[shapes.Shape, Any]:
    """The shape at a place and its value, written or inherited; None if it has neither."""
    return shapes.descend(shapes.scenario(), _owned(draft, place), place)


def write(draft: Draft, place: Place, value: Any) -> None:
    """None clears a key, or removes an entry."""
    old, parent, key = read(draft, place)[1], place[:-1], place[-1]
    keys = shapes.assigned(shapes.scenario(), _owned(draft, place), place, value)
    shape, table = shapes.descend(shapes.scenario(), keys, parent)
    if key in ("kind", "on") and (idle := shapes.idle_keys(shape, table)):
        keys = put(keys, parent, starter(draft, shape, parent, without(table, *idle)))
    if shape.model == "TokenSpec" and value is not None:
        keys = put(keys, parent, _one_place(table, str(key)))
    if value is None and parent == ("map", "materials"):
        keys = _without_symbols(keys, str(key))
    if value is None and not table and len(parent) == 1 + (parent[:1] == ("map",)):
        keys = put(keys, parent, None)
    what = names.defined_by(parent) if key == ("name" if parent[:1] == ("creature",) else "id") else ""
    if what and isinstance(old, str) and isinstance(value, str) and plain(value) not in names.taken(draft, what):
        keys = names.followed(keys, what, old, value)
    label = next(part for part in reversed(place) if isinstance(part, str))
    draft.change(f"{'Remove' if value is None else 'Change'} {label}", keys)


def _one_place(token: Table, key: str) -> Table:
    """A token has a cell or a start box, and one with a count has a box."""
    if key == "at":
        return without(token, "from", "to")
    if key in ("from", "to", "count") and "at" in token:
        return {"from": token["at"]} | without(token, "at")
    return token


def _without_symbols(keys: Table, material: str) -> Table:
    if any(plain(material) == each.name for each in MATERIALS):
        return keys
    for symbol, name in (get(keys, ("map", "legend")) or {}).items():
        if plain(name) == plain(material):
            if any(symbol in level for level in listed(keys, ("map", "layers"))):
                raise Refused(f"The map still has cells of {material}.")
            keys = put(keys, ("map", "legend", symbol), None)
    return keys


def starter(draft: Draft, shape: shapes.Shape, place: Place, given: Table | None = None) -> Any:
    """A first value for a place: for a table, the given keys and whichever others it then needs."""
    if shape.kind in ("table", "step"):
        table, shape = given or {}, shape.fitted(given)
        needed = [key for key, each in shape.fields.items() if each.required or key in shapes.needed_keys(shape, table)]
        blank = [key for key in [*needed, *table] if table.get(key, "") == ""]
        return table | {key: starter(draft, shape.child(key), (*place, key)) for key in blank}
    if shape.kind == "text" and place[-1] in ("id", "name") and shape.refers in ("", "condition"):
        stem = str(place[-3] if len(place) > 2 else "new").removesuffix("s")
        siblings = read(draft, place[:-2])[1] or ()
        return fresh_name(stem, {plain(str(get(each, place[-1:]))) for each in siblings})
    if shape.kind == "text":
        return "wall" if shape.refers == "material" else next(iter(names.known(draft, shape.refers)), "name")
    firsts = {"cell": [0, 0, 0], "triple": [1, 0, 0], "flag": True, "either": "1d6", "list": [], "names": {}}
    return shape.choices[0] if shape.kind == "choice" else firsts.get(shape.kind, 1)


def rename(draft: Draft, place: Place, name: str) -> None:
    """Changes a key that the user chose, such as a material's or a team's."""
    table = read(draft, place[:-1])[1]
    if name in table:
        raise Refused(f'There is already a "{name}".')
    renamed = {name if key == place[-1] else key: value for key, value in table.items()}
    keys = shapes.assigned(shapes.scenario(), _owned(draft, place), place[:-1], renamed)
    if what := names.defined_by(place):
        keys = names.followed(keys, what, str(place[-1]), name)
    draft.change(f"Rename {place[-1]}", keys)


def reorder(draft: Draft, place: Place, index: int) -> None:
    """Moves an entry of a list to another index."""
    entries = [*read(draft, place[:-1])[1]]
    entries.insert(index, entries.pop(int(place[-1])))
    write(draft, place[:-1], entries)
