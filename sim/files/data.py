"""A file's plain data, which may hold mistakes. Changes copy: nothing is altered in place."""

from collections.abc import Iterator
from typing import Any

from sim.files.errors import Place

Table = dict[str, Any]
DEEPEST = 32  # far more than any key needs


def get(data: Any, place: Place) -> Any:
    """What stands at a place, or None."""
    for key in place:
        if isinstance(data, dict):
            data = data.get(key)
        elif isinstance(data, list) and isinstance(key, int) and key < len(data):
            data = data[key]
        else:
            return None
    return data


def listed(data: Any, place: Place) -> list[Any]:
    found = get(data, place)
    return found if isinstance(found, list) else []


def put(data: Any, place: Place, value: Any) -> Any:
    """A copy with a value at a place. None removes what is there, and the number after a list's last appends."""
    if not place:
        return value
    key = place[0]
    inner = put(get(data, (key,)), place[1:], value)
    if isinstance(key, int):
        entries = listed(data, ())
        return [*entries[:key], *([] if inner is None else [inner]), *entries[key + 1 :]]
    table = (data if isinstance(data, dict) else {}) | {key: inner}
    return without(table, key) if inner is None else table


def appended(data: Table, place: Place, *entries: Any) -> Table:
    changed: Table = put(data, place, [*listed(data, place), *entries] or None)
    return changed


def without(table: Table, *keys: str) -> Table:
    return {key: value for key, value in table.items() if key not in keys}


def generations(data: Any) -> Iterator[list[Any]]:
    """The values at each depth, from the outside in. Unlike recursion, it is safe on any nesting."""
    values = [data]
    while values:
        yield values
        branches = (each.values() if type(each) is dict else each for each in values if type(each) in (dict, list))
        values = [value for branch in branches for value in branch]


def same(one: Any, other: Any) -> bool:
    """Equal as TOML values, in which true is not 1."""
    if one is other or type(one) is not type(other):
        return one is other
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(same(value, other[key]) for key, value in one.items())
    if isinstance(one, list):
        return len(one) == len(other) and all(map(same, one, other))
    return bool(one == other)
