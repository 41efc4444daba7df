"""What a body of one size finds at each position: where it can go, and what it can stand on or hold.

A site is one word, worked out when first needed. Its low 27 bits say which directions pass S6.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr

from sim.engine.geometry import DIRECTIONS, DX, DY, DZ, NO_PULL, TOWARDS, Point, cube_cell, heading, side_of
from sim.engine.terrain import Terrain, stops
from sim.grid.tables import CLIMBABLE, DIFFICULT, FACES, OUTSIDE, SOLID, STAIRS, WATER

FITS: Final = 1 << 13  # the direction STILL, as a literal so that it is folded when compiled
WAYS: Final = (1 << 27) - 1 - FITS
SURFACE: Final = 1 << 27  # one bit a side, and a seventh that is never set, for NO_PULL
ANY_SURFACE: Final = 63 * SURFACE
GRIP: Final = 1 << 34  # one bit a side: a climbable solid
ANY_GRIP: Final = 63 * GRIP
ON_LADDER: Final = 1 << 40
IN_WATER: Final = 1 << 41
IN_DIFFICULT: Final = 1 << 42
ON_STAIRS: Final = 1 << 43
_KNOWN: Final = 1 << 44
_FIELD_SHIFT: Final = 45
_MOST_CELLS: Final = 1 << 21  # in all the versions that are kept

# For each direction, the positions inside the box that spans it.
_SPANS: Final = vec[i64](
    [
        sum({1 << int(heading((x, y, z))) for x in (0, DX[d]) for y in (0, DY[d]) for z in (0, DZ[d])})
        for d in range(DIRECTIONS)
    ]
)


def passes(site: i64, direction: i64) -> bool:
    return site >> direction & 1 != 0


def field_at(site: i64) -> i64:
    return site >> _FIELD_SHIFT


def stands(site: i64, pull: i64) -> bool:
    return site & SURFACE << pull != 0


def holds(site: i64, pull: i64, magnetic: bool) -> bool:
    """M5, Z1: a ladder, or the side of a climbable solid. In zero-g every face is a side."""
    if pull == NO_PULL:
        return site & (ON_LADDER | ANY_GRIP | (ANY_SURFACE if magnetic else 0)) != 0
    return site & (ON_LADDER | (ANY_GRIP ^ 3 * GRIP << (pull & 6))) != 0


@final
@mypyc_attr(acyclic=True)
class Version:
    """The tables for one setting of the doors, fields and platforms."""

    def __init__(self, table: vec[i64], strides: vec[i32]) -> None:
        self.table = table
        self.strides = strides


@final
class Sites:
    def __init__(self, terrain: Terrain, size: i64) -> None:
        self.terrain: Final = terrain
        self.size = size
        self.side = side_of(size)
        self.table = vec[i64]([0] * len(terrain.cells))
        self.strides = vec[i32]([0] * len(terrain.cells))  # kept for `steps`: the directions open to those on foot
        self.key = terrain.shape_key ^ terrain.pull_key
        self.versions: dict[int, Version] = {self.key: Version(self.table, self.strides)}

    def at(self, cell: i64) -> i64:
        site = self.table[cell]
        return site if site else self._survey(cell)

    def fits(self, cell: i64) -> bool:
        return self.at(cell) & FITS != 0

    def _survey(self, cell: i64) -> i64:
        site = _KNOWN | self.terrain.field(cell) << _FIELD_SHIFT
        if self.terrain.clear(cell, (self.side, self.side, self.side), self.size):
            site |= self._ways(cell) | self._surroundings(cell)
            if self.side > 1:
                site |= self._edges(cell, site)
        self.table[cell] = site
        return site

    def _ways(self, cell: i64) -> i64:
        """S6. Larger cubes overlap, so where they fit at every position the faces between are clear too."""
        terrain, side = self.terrain, self.side
        room: i64 = 0
        near: i64 = 0
        for direction in range(i64(DIRECTIONS)):
            neighbour = cell + terrain.offsets[direction]
            word = terrain.word(neighbour)
            near |= word
            if not word & (SOLID | OUTSIDE) and (side == 1 or terrain.clear(neighbour, (side, side, side), self.size)):
                room |= 1 << direction
        if room == WAYS | FITS and not near & FACES:
            return room
        ways: i64 = 0
        for direction in range(i64(DIRECTIONS)):
            if room & _SPANS[direction] == _SPANS[direction] and (
                side > 1 or not near & FACES or self._between(cell, direction)
            ):
                ways |= 1 << direction
        return ways

    def _edges(self, cell: i64, site: i64) -> i64:
        """A large body can meet a thin wall edge on, and that is a surface too."""
        terrain, found = self.terrain, i64(0)
        for side in range(i64(NO_PULL)):
            direction = TOWARDS[side]
            if not passes(site, direction) and terrain.contains(
                terrain.point(cell + terrain.offsets[direction]), self.side
            ):
                found |= SURFACE << side
        return found

    def _between(self, cell: i64, direction: i64) -> bool:
        x, y, z = DX[direction], DY[direction], DZ[direction]
        low = cell + self.terrain.offsets[heading((min(x, 0), min(y, 0), min(z, 0)))]
        return self.terrain.clear(low, (1 + abs(x), 1 + abs(y), 1 + abs(z)), self.size)

    def _surroundings(self, cell: i64) -> i64:
        terrain, side = self.terrain, self.side
        site: i64 = 0
        inside: i64 = 0
        for number in range(side * side * side):
            x, y, z = cube_cell((0, 0, 0), side, number)
            part = cell + x + y * terrain.row + z * terrain.layer
            inside |= terrain.word(part)
            site |= self._faces(part, 0, x) | self._faces(part, 1, y) | self._faces(part, 2, z)
        site |= (ON_LADDER if inside & CLIMBABLE else 0) | (IN_WATER if inside & WATER else 0)
        return site | (IN_DIFFICULT if inside & DIFFICULT else 0) | (ON_STAIRS if inside & STAIRS else 0)

    def _faces(self, part: i64, axis: i64, place: i64) -> i64:
        """What one cell of the body touches along an axis, on which it is `place` cells from the corner."""
        stride = self.terrain.stride(axis)
        found = self._touch(part - stride, part - stride, 2 * axis) if place == 0 else i64(0)
        return found | self._touch(part, part + stride, 2 * axis + 1) if place == self.side - 1 else found

    def _touch(self, face: i64, beyond: i64, side: i64) -> i64:
        if stops(self.terrain.word(face), side >> 1, self.size):
            return SURFACE << side
        word = self.terrain.word(beyond)
        if not word & SOLID:
            return 0
        return (SURFACE | GRIP if word & CLIMBABLE else SURFACE) << side

    def follow_change(self, low: Point, high: Point, shape: bool) -> None:
        """The cells in a box have changed: their `shape`, or only their pull. Other fights will do the same."""
        before, self.key = self.key, self.terrain.shape_key ^ self.terrain.pull_key
        version = self.versions.get(self.key)
        if version is not None:
            self.table, self.strides = version.table, version.strides
            return
        if (len(self.versions) + 1) * len(self.table) <= _MOST_CELLS:
            self.table, self.strides = self.table[:], self.strides[:]
        else:
            del self.versions[before]
        self.versions[self.key] = Version(self.table, self.strides)
        self._forget(low, high, shape)

    def _forget(self, low: Point, high: Point, shape: bool) -> None:
        terrain, back = self.terrain, self.side + 1
        first, last = max(0, low[0] - back), min(terrain.size[0] - 1, high[0] + 2)
        for z in range(max(0, low[2] - back), min(terrain.size[2], high[2] + 3)):
            for y in range(max(0, low[1] - back), min(terrain.size[1], high[1] + 3)):
                for cell in range(terrain.index((first, y, z)), terrain.index((last, y, z)) + 1):
                    self.strides[cell] = 0
                    if shape:
                        self.table[cell] = 0
