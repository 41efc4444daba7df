"""Cells, boxes and ids as a draft's keys write them, which may hold mistakes."""

from collections.abc import Container
from itertools import count
from typing import Any

from sim.files.data import Table, get, without
from sim.files.maps.document import box_keys
from sim.grid.boxes import spanning
from sim.grid.model import Box, Cell
from sim.text import plain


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


def fresh_name(stem: str, taken: Container[str]) -> str:
    """The stem, or else the stem with a number, such that its plain form is not taken."""
    if plain(stem) not in taken:
        return stem
    stem = stem.rstrip("0123456789")[:90]
    return next(name for n in count(2) if plain(name := f"{stem}{n}") not in taken)
