"""A box of the map copied into view space, cut at the level, with the walls that hide rooms lowered."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.grid.model import SIDES, Box, Cell
from sim.ui.scene.camera import turn_cell, turn_side
from sim.ui.scene.items import Integers, U, V, Z
from sim.ui.scene.views import Mask
from sim.ui.scene.world import World, grown

BACK = ((-1, 0, 0), (0, -1, 0), (0, 0, -1))  # by axis
MARGIN = 3  # cells round a block's own that affect how it looks


class Cut(NamedTuple):
    """All that decides which sprites there are, whatever the zoom."""

    rotation: int
    level: int
    plan: bool
    low_walls: bool


def shifted(array: NDArray[Any], u: int = 0, v: int = 0, z: int = 0) -> NDArray[Any]:
    """Each cell's neighbour at that offset. It is meaningless at the edges, which the margin covers."""
    return np.roll(array.ravel(), -((u * array.shape[1] + v) * array.shape[2] + z)).reshape(array.shape)


class Block:
    """`box` is in world cells and includes the margin: MARGIN round the sides, one above and below."""

    def __init__(self, world: World, cut: Cut, box: Box, voxels: NDArray[np.uint16]) -> None:
        self.world, self.cut, self.box = world, cut, box
        self.corner = self._view_corners(box)[0]
        self.voxels = self.turned(voxels)
        self.top = cut.level - box.low[Z]  # the index of the highest layer drawn
        self.strides = (self.voxels.shape[1] * self.voxels.shape[2], self.voxels.shape[2], 1)
        self.whole = world.solid.take(self.voxels)  # solid before any cutting
        self.voxels[:, :, max(self.top + 1, 0) :] = 0
        self.own = np.zeros(self.voxels.shape, bool)
        self.own[MARGIN:-MARGIN, MARGIN:-MARGIN, 1:-1] = True
        self.known: Mask = np.ones(self.voxels.shape, bool)
        self.seen: Mask | None = None
        self.lowered = np.zeros(self.voxels.shape, bool)
        self.barriers: NDArray[np.int32] | None = None  # by axis: 1 + the index of the one on a cell's back face

    @classmethod
    def of_terrain(cls, world: World, cut: Cut, box: Box) -> "Block":
        block = cls(world, cut, box, world.voxels(box))
        block.known = block.turned(world.within(world.known, box))
        if world.seen is not None:
            block.seen = block.turned(world.within(world.seen, box))
        ceiling = world.grid.size[Z] - box.low[Z]
        if not world.grid.open and ceiling < block.whole.shape[Z]:
            block.whole[:, :, ceiling] = True
        block._place_barriers()
        if cut.low_walls:
            block._lower_walls()
        return block

    def turned(self, array: NDArray[Any]) -> NDArray[Any]:
        return np.rot90(array, self.cut.rotation).copy()

    def _view_corners(self, box: Box) -> tuple[Cell, Cell]:
        (u0, v0), (u1, v1) = (turn_cell(x, y, self.cut.rotation) for x, y, _ in (box.low, box.high))
        return (min(u0, u1), min(v0, v1), box.low[Z]), (max(u0, u1), max(v0, v1), box.high[Z])

    def slices(self, box: Box, forward: int | None = None) -> tuple[slice, ...]:
        """Where a world box is in the arrays; one cell further along the axis `forward`."""
        low, high = self._view_corners(box)
        starts = (self.corner[axis] - (axis == forward) for axis in range(3))
        return tuple(slice(max(a - at, 0), max(b - at + 1, 0)) for a, b, at in zip(low, high, starts, strict=True))

    def find(self, mask: Mask) -> Integers:
        """The flat indexes of the block's own cells in a mask."""
        return np.flatnonzero(mask & self.own)

    def places(self, cells: Integers) -> Integers:
        places: Integers = np.stack(np.unravel_index(cells, self.voxels.shape), axis=1) + self.corner
        return places

    def _place_barriers(self) -> None:
        touching = self.world.barrier_boxes.touching(grown(self.box, 1))
        if not touching:
            return
        self.barriers = np.zeros((3, *self.voxels.shape), np.int32)
        for index in touching:
            barrier = self.world.grid.barriers[index]
            axis, positive = divmod(turn_side(SIDES.index(barrier.side), self.cut.rotation), 2)
            self.barriers[axis][self.slices(barrier.box, axis if positive else None)] = index + 1
        self.barriers[:, :, :, self.top + 1 :] = 0
        for axis, back in enumerate(BACK):
            self.barriers[axis] *= self.known | shifted(self.known, *back)

    def _lower_walls(self) -> None:
        """Lowers what has open space just behind it, if the cut runs through it or it is a tall, thin wall."""
        solid = self.world.solid.take(self.voxels)
        room = self.known & ~solid
        near = room | shifted(room, u=-1) | shifted(room, v=-1) | shifted(room, -1, -1)
        far = near | shifted(near, u=-1) | shifted(near, v=-1) | shifted(near, -1, -1)
        hiding = self.world.opaque.take(self.voxels) & far
        if not hiding.any():
            return
        square = solid & shifted(solid, u=1) & shifted(solid, v=1) & shifted(solid, 1, 1)
        thick = square | shifted(square, u=-1) | shifted(square, v=-1) | shifted(square, -1, -1)
        joined = np.logical_or.reduce([shifted(solid, u, v) for u, v in ((1, 0), (-1, 0), (0, 1), (0, -1))])
        thin = hiding & ~thick & joined
        tops = thin & shifted(thin, z=-1) & shifted(thin, z=-2) & ~shifted(solid, z=1)
        tops[:, :, self.top] |= self.whole[:, :, self.top + 1]
        run = np.zeros(solid.shape[:2], bool)
        for z in range(self.top, 0, -1):
            run = (run | tops[:, :, z]) & hiding[:, :, z]
            self.lowered[:, :, z] = run
        if self.cut.plan:  # from above, only lintels hide anything
            lintels = (self.lowered & thin & shifted(room, z=-1)).any(axis=Z)
            self.lowered &= lintels[:, :, None]

    def bits(self, mask: Mask, cells: Integers, steps: Any, axes: tuple[int, int] = (U, V)) -> Integers:
        """For each cell, one bit for each step along `axes` that lands in the mask."""
        offsets = np.array(steps) @ [self.strides[axes[0]], self.strides[axes[1]]]
        found: Integers = mask.ravel()[cells[:, None] + offsets] @ (1 << np.arange(len(offsets)))
        return found
