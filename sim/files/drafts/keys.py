"""Reading and changing a file's plain data, which may hold mistakes. Changes copy: nothing is altered in place."""

from collections.abc import Container, Iterator
from itertools import count
from typing import Any

from sim.files.errors import Place
from sim.files.maps.document import box_keys
from sim.files.scenarios.places import plain
from sim.grid.model import Box, Cell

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


def cell_of(value: Any) -> Cell | None:
    if isinstance(value, list) and len(value) == 3 and all(type(part) is int and abs(part) <= 10**6 for part in value):
        return value[0], value[1], value[2]
    return None


def box_of(table: Any) -> Box | None:
    """The cells that a table gives by `from` and `to`, or by `at`."""
    start = cell_of(get(table, ("from",))) or cell_of(get(table, ("at",)))
    return spanning(start, cell_of(get(table, ("to",))) or start) if start else None


def with_box(table: Table, box: Box) -> Table:
    corners = box_keys(box)
    return without(table, "at", *{"to"} - corners.keys()) | corners


def spanning(*cells: Cell) -> Box:
    xs, ys, zs = zip(*cells, strict=True)
    return Box((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))


def overlap(one: Box, other: Box) -> Box | None:
    (x0, y0, z0), (x1, y1, z1) = map(max, one.low, other.low), map(min, one.high, other.high)
    return Box((x0, y0, z0), (x1, y1, z1)) if x0 <= x1 and y0 <= y1 and z0 <= z1 else None


def plus(cell: Cell, offset: Cell, times: int = 1) -> Cell:
    return cell[0] + offset[0] * times, cell[1] + offset[1] * times, cell[2] + offset[2] * times


def shifted(box: Box, offset: Cell, times: int = 1) -> Box:
    return Box(plus(box.low, offset, times), plus(box.high, offset, times))


def size_of(box: Box) -> Cell:
    return plus(plus(box.high, box.low, -1), (1, 1, 1))


def fresh_name(stem: str, taken: Container[str]) -> str:
    """The stem, or else the stem with a number, such that its plain form is not taken."""
    if plain(stem) not in taken:
        return stem
    stem = stem.rstrip("0123456789")[:90]
    return next(name for n in count(2) if plain(name := f"{stem}{n}") not in taken)
