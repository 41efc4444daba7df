"""driftgrid import"""

import os
import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from sim.cli.options import Flag
from sim.files.errors import FileError
from sim.text import printable

if TYPE_CHECKING:
    from sim.grid.model import Grid


def _between(low: int, high: int) -> Parameter:
    return Parameter(validator=validators.Number(gte=low, lte=high))


def import_(
    files: Annotated[list[Path], Parameter(name="FILE")],
    /,
    *,
    out: Path | None = None,
    height: Annotated[int | None, _between(1, 1024)] = None,
    headroom: Annotated[int | None, _between(0, 1024)] = None,
    ladder: Annotated[list[str] | None, Parameter(negative="")] = None,
    windows: Flag = False,
    voxels_per_cell: Annotated[int | None, _between(1, 256)] = None,
    material: Annotated[list[str] | None, Parameter(negative="")] = None,
    force: Flag = False,
) -> None:
    """Convert a Universal VTT, MagicaVoxel or One Page Dungeon map.

    Parameters
    ----------
    files
        The map. Several flat maps are stacked as storeys, the lowest first.
    out
        The map file to write (.toml). A picture is saved beside it. Default: the first file's name, in this folder.
    height
        The height of a flat map's walls and doors, in 5-ft cells. Default: 3.
    headroom
        Open cells above the walls (default: 0, so nothing gets over them) or above the highest voxel (default: 3).
    ladder
        X,Y: a square where a ladder joins the storeys. May be repeated.
    windows
        Make windows of the Universal VTT portals that are narrow or not closed. Default: all are doors.
    voxels_per_cell
        How many voxels make the side of a cell. Default: 1.
    material
        What a voxel colour is made of: 12=water, "#3a84cc=glass" or "*=rock". May be repeated. Default: wall.
    force
        Replace the map file if it exists.
    """
    from sim.files.importers.common import ImportOptions
    from sim.files.importers.maps import import_map
    from sim.files.maps.save import save_map

    out = out or Path(f"{files[0].stem}.toml")
    if out.suffix.lower() != ".toml":
        raise FileError.of(out, "a map file's name should end in .toml")
    if os.path.lexists(out) and not force:
        raise FileError.of(out, "already exists; add --force to replace it")
    ladders = [_square(text) for text in dict.fromkeys(ladder or ())]
    imported = import_map(files, ImportOptions(height, headroom, ladders, windows, voxels_per_cell, material or ()))
    written = save_map(imported.grid, out)
    lines = [f"Wrote {' and '.join(map(str, written))}", f"Made: {_summary(imported.grid)}.", *imported.notes]
    lines.append(f"Left out: {'; '.join(imported.left_out) or 'nothing'}.")
    print(*map(printable, lines), sep="\n")


def _square(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"\s*(\d{1,6})\s*,\s*(\d{1,6})\s*", text):
        return int(found[1]), int(found[2])
    raise FileError.of(f"--ladder {text}", "should be a square's x and y, such as 4,7")


def _summary(grid: "Grid") -> str:
    from sim.files.importers.common import counted
    from sim.grid.model import MATERIALS

    barriers = Counter(barrier.kind for barrier in grid.barriers)
    water = [index for index, material in enumerate(grid.materials) if material.water]
    parts = [
        " × ".join(map(str, grid.size)) + " cells",
        *counted(int(grid.solid().sum()), "solid cell"),
        *counted(sum(int((grid.voxels == index).sum()) for index in water), "cell of water", "cells of water"),
        *counted(len(grid.materials) - len(MATERIALS), "material of its own", "materials of its own"),
        *counted(barriers["wall"], "thin wall"),
        *counted(barriers["door"], "door"),
        *counted(barriers["window"], "window"),
        *counted(len(grid.pictures), "picture"),
    ]
    return ", ".join(parts)
