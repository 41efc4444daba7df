"""The cells that a game is played on, with its doors and platforms laid over them, and the pull in each."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from sim.engine.geometry import DIRECTIONS, DX, DY, DZ, NO_PULL, PULL_DOWN, Point
from sim.engine.memo import mix
from sim.grid.model import Grid
from sim.grid.tables import FACE_SHIFT, FACE_STOPS, FACES, OUTSIDE, SOLID, Table, pack_fields

G_UNIT: Final = 1000  # gravity is kept in thousandths
ZERO_G: Final = 50  # G1: anything less


def stops(word: i64, axis: i64, size: i64) -> bool:
    """S3: whether the barrier on a cell's positive face stops a body of this size."""
    smallest = word >> (FACE_SHIFT + 4 * axis) & FACE_STOPS
    return smallest != 0 and size >= smallest - 1


@final
class Terrain:
    def __init__(self, grid: Grid, cells: Table) -> None:
        self.size: Point = grid.size
        self.open = grid.open
        self.row: i64 = self.size[0] + 2
        self.layer: i64 = self.row * (self.size[1] + 2)
        self.cells: Final = vec[i32](cells)
        self.offsets: Final = vec[i64]([DX[d] + DY[d] * self.row + DZ[d] * self.layer for d in range(DIRECTIONS)])
        self.field_of: Final = vec[i32](pack_fields(grid))
        fields = len(grid.fields) + 1
        self.strengths: Final = vec[i64]([0] * fields)
        self.bearings = vec[i64]([PULL_DOWN] * fields)  # kept through zero-g, for when the field comes back
        self.pulls: Final = vec[i64]([NO_PULL] * fields)
        self.upright = True  # every pull is along z
        # Hashes of the switches as they stand, for caches that outlive a fight.
        self.shape_key: i64 = 0
        self.pull_key: i64 = 0

    def index(self, at: Point) -> i64:
        return at[0] + 1 + (at[1] + 1) * self.row + (at[2] + 1) * self.layer

    def point(self, cell: i64) -> Point:
        z = cell // self.layer
        rest = cell - z * self.layer
        y = rest // self.row
        return rest - y * self.row - 1, y - 1, z - 1

    def contains(self, at: Point, side: i64 = 1) -> bool:
        size = self.size
        return 0 <= at[0] <= size[0] - side and 0 <= at[1] <= size[1] - side and 0 <= at[2] <= size[2] - side

    def word(self, cell: i64) -> i64:
        return i64(self.cells[cell])

    def field(self, cell: i64) -> i64:
        return i64(self.field_of[cell]) if len(self.field_of) else i64(0)

    def stride(self, axis: i64) -> i64:
        if axis == 0:
            return 1
        return self.row if axis == 1 else self.layer

    def clear(self, low: i64, extent: Point, size: i64) -> bool:
        """Whether a box holds no solid, and no barrier that stops this size. Its lowest corner is `low`."""
        nx, ny, nz = extent
        for z in range(nz):
            for y in range(ny):
                for x in range(nx):
                    word = self.word(low + x + y * self.row + z * self.layer)
                    if word & (SOLID | OUTSIDE):
                        return False
                    if word & FACES and (
                        (x < nx - 1 and stops(word, 0, size))
                        or (y < ny - 1 and stops(word, 1, size))
                        or (z < nz - 1 and stops(word, 2, size))
                    ):
                        return False
        return True

    def set_field(self, field: i64, strength: i64, bearing: i64) -> None:
        self.strengths[field] = strength
        self.bearings[field] = bearing
        before = self.pulls[field]
        self.pulls[field] = bearing if strength >= ZERO_G else i64(NO_PULL)
        if before != self.pulls[field]:
            self.upright = True
            for pull in self.pulls:
                self.upright = self.upright and pull >= PULL_DOWN

    def field_key(self, field: i64) -> i64:
        return mix(mix(0, field << 3 | self.bearings[field]), self.strengths[field])
