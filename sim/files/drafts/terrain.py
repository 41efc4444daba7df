"""Writes cells into a map's `layers`, leaving the rest of the drawing, its symbols and its indentation alone."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.files.data import Table, put
from sim.files.drafts.keys import box_of
from sim.files.maps import layers
from sim.grid.boxes import overlap, shifted, spanning
from sim.grid.model import Box, Grid, Material
from sim.text import plain

Mask = NDArray[np.bool_]


def symbols_for(keys: Table, materials: Sequence[Material], wanted: Sequence[int]) -> tuple[Table, list[str]]:
    """The map's keys with a symbol in the legend for each wanted material, and the symbols of all materials."""
    legend = layers.DEFAULT_LEGEND | keys.get("legend", {})
    known = {plain(name): symbol for symbol, name in legend.items() if not symbol.isspace()}
    missing = [materials[index] for index in wanted if plain(materials[index].name) not in known]
    for material, symbol in zip(missing, layers.choose_symbols(missing, list(legend)), strict=True):
        keys = put(keys, ("legend", symbol), material.name)
        known[plain(material.name)] = symbol
    return keys, [known.get(plain(material.name), "?") for material in materials]


def written(keys: Table, grid: Grid, box: Box, mask: Mask) -> Table:
    """A map's keys, changed to give the grid's own cells wherever a mask over a box is true."""
    keys, box, mask = _without_fills_over(keys, box, mask)
    cells = grid.voxels[box.slices]
    keys, symbols = symbols_for(keys, grid.materials, sorted({0, *np.flatnonzero(np.bincount(cells[mask])).tolist()}))
    codes = np.array([ord(symbol) for symbol in symbols], "<u4")
    if "size" not in keys and "base" not in keys:
        keys = keys | {"size": list(grid.size)}
    levels = [*keys.get("layers", ())]
    spaces_count = " " in keys.get("legend", ())
    indent = "" if spaces_count else layers.shared_indent([["", *map(_least_indented, levels)]])
    touched = np.flatnonzero(mask.any(axis=(0, 1))).tolist()
    levels += [""] * (box.low[2] + touched[-1] + 1 - len(levels))
    # What is not drawn shows the base map, and is air if there is none.
    padding = " " if "base" in keys else symbols[0]
    for z in touched:
        level = box.low[2] + z
        rows = _rows(levels[level], indent, spaces_count)
        rows += ["" if "base" in keys else padding * grid.size[0]] * (grid.size[1] - len(rows))
        for y in np.flatnonzero(mask[:, :, z].any(axis=0)).tolist():
            row = box.low[1] + y
            own = codes[grid.voxels[:, row, level]]
            line = np.frombuffer(rows[row].ljust(grid.size[0], padding).encode("utf-32-le"), "<u4").copy()
            drawn = np.zeros(len(line), bool)
            drawn[box.slices[0]] = mask[:, y, z]
            drawn[len(rows[row]) :] |= spaces_count and "base" in keys
            line[drawn] = own[drawn]
            rows[row] = line.tobytes().decode("utf-32-le")
        if not spaces_count and all(row[:1] in ("", " ") for row in rows):
            keys, symbols = symbols_for(keys, grid.materials, [grid.voxels[0, 0, level]])
            rows[0] = symbols[grid.voxels[0, 0, level]] + rows[0][1:]  # or the blanks would be read as indentation
        rows = rows if spaces_count else [(indent + row).rstrip() for row in rows]
        levels[level] = "\n".join(rows).rstrip("\n") + "\n"
    return keys | {"layers": levels}


def _least_indented(level: str) -> str:
    """The row that decides a level's indentation. Most levels have none, and so need no search."""
    if "\n" not in level:
        return ""
    return "x" if level[0].strip() else layers.shared_indent([level.split("\n")]) + level.strip()[:1]


def _rows(level: str, indent: str, spaces_count: bool) -> list[str]:
    return layers.split_rows([level, indent + "x\n"], spaces_count)[0]


def _without_fills_over(keys: Table, box: Box, mask: Mask) -> tuple[Table, Box, Mask]:
    """Fills cover the layers, so those over the mask become part of it, and so do the earlier ones under them."""
    kept: list[Table] = []
    for fill in reversed(keys.get("fill", ())):
        filled = box_of(fill)
        shared = filled and overlap(filled, box)
        if filled and shared and mask[shifted(shared, box.low, -1).slices].any():
            whole = spanning(box.low, box.high, filled.low, filled.high)
            grown = np.zeros(whole.size, bool)
            grown[shifted(box, whole.low, -1).slices] = mask
            grown[shifted(filled, whole.low, -1).slices] = True
            box, mask = whole, grown
        else:
            kept.append(fill)
    return keys if len(kept) == len(keys.get("fill", ())) else put(keys, ("fill",), kept[::-1] or None), box, mask


def material_index(grid: Grid, name: str) -> int | None:
    return next((n for n, material in enumerate(grid.materials) if plain(material.name) == plain(name)), None)
