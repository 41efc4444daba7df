"""Levels drawn as text: a row for each y, a symbol for each x."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count

import numpy as np

from sim.grid.model import Cell, Material, Voxels

DEFAULT_LEGEND = {
    ".": "air",
    "#": "wall",
    "%": "rock",
    "+": "glass",
    ":": "rubble",
    "o": "low",
    "/": "stairs",
    "H": "ladder",
    "~": "water",
}
_SPARE_SYMBOLS = "ABCDEFGIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwxyz0123456789@$&*=!?^<>-_|;"
_UNKNOWN, _BLANK = 0xFFFF, 0xFFFE

Drawing = list[list[str]]  # levels of rows


def shared_indent(levels: Drawing) -> str:
    blocks = [rows for rows in levels if len(rows) > 1]
    margins = {row[: len(row) - len(row.lstrip())] for rows in blocks for row in rows if row.strip()}
    return os.path.commonprefix(list(margins))  # noqa: RUF071


def split_rows(layers: Sequence[str], spaces_count: bool) -> Drawing:
    """Each level's rows, less trailing blanks and the indentation that all multi-line levels share."""
    levels = [layer.replace("\r\n", "\n").split("\n") for layer in layers]
    if spaces_count:
        return [rows if rows[-1].strip() else rows[:-1] for rows in levels]
    indent = len(shared_indent(levels))
    for rows in levels:
        skip = indent if len(rows) > 1 else 0
        if rows[0].isspace():  # stray spaces after the opening quotes
            del rows[0]
        rows[:] = [row[skip:].rstrip() for row in rows]
        while rows and not rows[-1]:
            rows.pop()
    return levels


def extent(drawing: Drawing) -> Cell:
    width = max((len(row) for rows in drawing for row in rows), default=0)
    return width, max(map(len, drawing), default=0), len(drawing)


def draw(voxels: Voxels, drawing: Drawing, legend: Mapping[str, int]) -> Iterator[tuple[int, int, str]]:
    """Put a drawing on the voxels, and yield the level, row and message of each mistake. A space changes nothing."""
    width, depth, height = voxels.shape
    # The last entry stands for every character above those of the legend.
    table = np.full(max(map(ord, [" ", *legend])) + 2, _UNKNOWN, np.uint16)
    table[ord(" ")] = _BLANK
    table[[ord(symbol) for symbol in legend]] = list(legend.values())
    reported: set[int] = set()
    for z, rows in enumerate(drawing):
        widest = max(map(len, rows), default=0)
        if not widest:
            continue
        if z >= height:
            yield z, 0, f"this is level {z}, but the size allows only {height} (from 0)"
            return
        if len(rows) > depth:
            yield z, depth, f"has {len(rows)} rows, but the size allows only {depth}"
        elif widest > width:
            y = next(y for y, row in enumerate(rows) if len(row) > width)
            yield z, y, f"row {y} has {len(rows[y])} cells, but the size allows only {width}"
        else:
            text = "".join(row.ljust(widest, "\0") for row in rows).encode("utf-32-le", "replace")
            codes = np.frombuffer(text, "<u4").reshape(len(rows), widest)
            cells = np.where(codes == 0, _BLANK, table.take(codes, mode="clip"))
            np.copyto(voxels[:widest, : len(rows), z], cells.T, where=cells.T < _BLANK)
            for code in np.unique(codes[cells == _UNKNOWN])[:10].tolist() if cells.max() == _UNKNOWN else ():
                if code not in reported:
                    reported.add(code)
                    y, x = np.argwhere(codes == code)[0]
                    known = " ".join(list(legend)[:40])
                    yield z, int(y), f'"{chr(code)}" at [{x}, {y}, {z}] is not in the legend, which has {known}'


def choose_symbols(materials: Sequence[Material], taken: Sequence[str] = ()) -> list[str]:
    """A symbol for each material: the default one, else its initial if that is free, else the next spare."""
    defaults = {name: symbol for symbol, name in DEFAULT_LEGEND.items()}
    letters = (letter for letter in map(chr, chain(range(0xC0, 0x250), count(0x4E00))) if letter.isalpha())
    spares = chain(_SPARE_SYMBOLS, letters)
    chosen = dict.fromkeys(taken)
    for material in materials:
        initials = [each for each in (material.name[0].upper(), material.name[0].lower()) if each in _SPARE_SYMBOLS]
        wanted = [defaults[material.name]] if material.name in defaults else initials
        chosen[next(symbol for symbol in chain(wanted, spares) if symbol not in chosen)] = None
    return list(chosen)[len(taken) :]


def to_text(voxels: Voxels, symbols: Sequence[str]) -> list[str]:
    """The levels up to the highest that holds anything, each drawn whole unless it is all air."""
    codes = np.array([ord(symbol) for symbol in symbols], "<u4")
    width, depth, _ = voxels.shape
    used = voxels.any(axis=(0, 1))
    page = np.full((depth, width + 1), ord("\n"), "<u4")
    layers = [""] * (np.flatnonzero(used).max(initial=-1) + 1)
    for z in np.flatnonzero(used):
        page[:, :width] = codes[voxels[:, :, z].T]
        layers[z] = page.tobytes().decode("utf-32-le")
    return layers
