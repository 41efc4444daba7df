"""The grid packed for the engine: one word a cell, with a border one cell thick, x running fastest."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from sim.grid.model import SIDES, SIZES, Barrier, Box, Grid, Material, Voxels

# Bits 0 to 7 are the terrain's material, and bits 8 to 15 that of a platform lying over it. These test both.
SOLID: Final = 0x0101
OPAQUE: Final = 0x0202
CLIMBABLE: Final = 0x0404
DIFFICULT: Final = 0x0808
LOW: Final = 0x1010
STAIRS: Final = 0x2020
WATER: Final = 0x4040
FILLED: Final = 0x8080
TERRAIN: Final = 0x00FF
OVERLAY: Final = 0xFF00
# Four bits for each axis describe the barrier on the cell's positive face.
FACE_SHIFT: Final = 16
FACES: Final = 0xFFF << FACE_SHIFT
FACE_STOPS: Final = 7  # 0 for no barrier, or else 1 + the smallest size that it stops
FACE_CLEAR: Final = 8
OUTSIDE: Final = 1 << 28

Table = NDArray[np.int32]


def material_words(voxels: Voxels, materials: Sequence[Material]) -> Table:
    """Terrain bits for each voxel, indexed [z, y, x]."""

    def word(material: Material) -> int:
        return TERRAIN & (
            SOLID * material.solid
            | OPAQUE * (material.solid and not material.clear)
            | CLIMBABLE * material.climbable
            | DIFFICULT * (material.difficult or material.low)
            | LOW * material.low
            | STAIRS * material.stairs
            | WATER * material.water
        )

    words = np.array([word(material) for material in materials], np.int32)
    words[words != 0] |= FILLED & TERRAIN
    table = np.empty(voxels.shape[::-1], np.int32)
    for y in range(voxels.shape[1]):  # a slice fits the processor's cache; turning a large map whole is far slower
        table[:, y] = words[voxels[:, y]].T
    return table


def _bordered(box: Box, back_axis: int = -1) -> tuple[slice, ...]:
    """A box's place in a bordered table, moved one cell back along `back_axis`."""
    shifts = [axis != back_axis for axis in range(3)]
    return tuple(slice(box.low[axis] + shifts[axis], box.high[axis] + shifts[axis] + 1) for axis in (2, 1, 0))


def _face_word(barrier: Barrier) -> int:
    stops = 1 if barrier.gap is None else SIZES.index(barrier.gap) + 2
    clear = barrier.clear or barrier.kind == "window"
    return (stops | FACE_CLEAR * clear) << FACE_SHIFT + 4 * (SIDES.index(barrier.side) // 2)


def pack_cells(grid: Grid) -> tuple[Table, list[tuple[Barrier, int, list[int]]]]:
    """The cells with every door shut, and for each door its face bits and the cells that hold them."""
    border = OUTSIDE | (0 if grid.open else (SOLID | OPAQUE) & TERRAIN)
    cells = np.pad(material_words(grid.voxels, grid.materials), 1, constant_values=border)
    doors = []
    # Backwards, so that a door keeps only the faces that no later barrier takes.
    for barrier in reversed(grid.barriers):
        axis, positive = divmod(SIDES.index(barrier.side), 2)
        region = _bordered(barrier.box, -1 if positive else axis)
        view = cells[region]
        bare = view & (FACE_STOPS << FACE_SHIFT + 4 * axis) == 0
        view[bare] |= _face_word(barrier)
        if barrier.kind == "door" or barrier.open:
            where = [indices + part.start for indices, part in zip(np.nonzero(bare), region, strict=True)]
            doors.append((barrier, _face_word(barrier), np.ravel_multi_index(where, cells.shape).tolist()))
    return cells.ravel(), doors[::-1]


def pack_fields(grid: Grid) -> Table:
    """For each cell, 1 + the index of the field that it feels, or 0. Empty if the map has no fields."""
    if not grid.fields:
        return np.zeros(0, np.int32)
    table = np.zeros([side + 2 for side in reversed(grid.size)], np.int32)
    for number, field in enumerate(grid.fields, 1):
        table[_bordered(field.box)] = number
    return table.ravel()
