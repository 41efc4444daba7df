"""Straight lines through the cells, for sight, cover and projectiles."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.geometry import AXES, DX, DY, DZ, STILL, Point, sign, subtract, zero
from sim.engine.terrain import Terrain
from sim.grid.tables import FACE_CLEAR, FACE_SHIFT, FACE_STOPS, FACES, OPAQUE, SOLID

FINE_BITS: Final = 10
FINE: Final = 1 << FINE_BITS  # a line's ends are given in this many parts of a cell

OPEN: Final = 0
SEEN_THROUGH: Final = 1
HIDDEN: Final = 2
_LARGEST_LOOK: Final = 300  # cells


def centre(at: Point, side: i64 = 1) -> Point:
    """A cube's centre. One of even side has it on a corner, so it is nudged into a cell."""
    half = side * FINE // 2 - (1 - side % 2)
    return at[0] * FINE + half, at[1] * FINE + half, at[2] * FINE + half


def corner(at: Point, side: i64, number: i64) -> Point:
    """One of a cube's eight corners, slightly inset."""
    far = side * FINE - 2
    return (
        at[0] * FINE + 1 + far * (number & 1),
        at[1] * FINE + 1 + far * (number >> 1 & 1),
        at[2] * FINE + 1 + far * (number >> 2),
    )


def cell_of(fine: Point) -> Point:
    return fine[0] >> FINE_BITS, fine[1] >> FINE_BITS, fine[2] >> FINE_BITS


def _to_face(fine: i64, towards: i64) -> i64:
    return FINE - (fine & (FINE - 1)) if towards > 0 else fine & (FINE - 1)


@final
class Ray:
    """Walks a line cell by cell. Through an edge or a corner exactly, it takes a diagonal step."""

    def __init__(self) -> None:
        self.run = zero()
        self.signs = zero()
        self.ahead = zero()  # along each axis, from the start to the next face

    def cast(self, start: Point, end: Point) -> None:
        x, y, z = subtract(end, start)
        self.run, self.signs = (abs(x), abs(y), abs(z)), (sign(x), sign(y), sign(z))
        self.ahead = _to_face(start[0], x), _to_face(start[1], y), _to_face(start[2], z)

    def advance(self) -> i64:
        x, y, z = self.ahead
        run_x, run_y, run_z = self.run
        x_before_y, x_before_z, y_before_z = y * run_x - x * run_y, z * run_x - x * run_z, z * run_y - y * run_z
        direction: i64 = STILL
        if x_before_y >= 0 and x_before_z >= 0 and run_x:
            direction, x = direction + self.signs[0], x + FINE
        if x_before_y <= 0 and y_before_z >= 0 and run_y:
            direction, y = direction + 3 * self.signs[1], y + FINE
        if x_before_z <= 0 and y_before_z <= 0 and run_z:
            direction, z = direction + 9 * self.signs[2], z + FINE
        self.ahead = x, y, z
        return direction


def _of_cell(word: i64) -> i64:
    if not word & SOLID:
        return OPEN
    return HIDDEN if word & OPAQUE else SEEN_THROUGH


def _of_face(word: i64, axis: i64) -> i64:
    """Of the barrier on a cell's positive side."""
    face = word >> (FACE_SHIFT + 4 * axis)
    if not face & FACE_STOPS:
        return OPEN
    return SEEN_THROUGH if face & FACE_CLEAR else HIDDEN


def obstruction(terrain: Terrain, cell: i64, direction: i64) -> i64:
    """What a line meets in one step. One that only grazes an edge passes, if it could go round on either side."""
    to = cell + terrain.offsets[direction]
    if AXES[direction] == 1:
        axis = abs(DY[direction]) + 2 * abs(DZ[direction])
        return max(_of_cell(terrain.word(to)), _of_face(terrain.word(min(cell, to)), axis))
    least = _round_by(terrain, cell, direction, DX[direction])
    return min(
        least,
        min(
            _round_by(terrain, cell, direction, 3 * DY[direction]),
            _round_by(terrain, cell, direction, 9 * DZ[direction]),
        ),
    )


def _round_by(terrain: Terrain, cell: i64, direction: i64, first: i64) -> i64:
    if not first:
        return HIDDEN
    rest = obstruction(terrain, cell + terrain.offsets[STILL + first], direction - first)
    return max(obstruction(terrain, cell, STILL + first), rest)


def trace(terrain: Terrain, ray: Ray, start: Point, end: Point) -> i64:
    """The worst that a line meets between two points."""
    cell, last = terrain.index(cell_of(start)), terrain.index(cell_of(end))
    ray.cast(start, end)
    worst: i64 = OPEN
    while cell != last and worst != HIDDEN:
        direction = ray.advance()
        to = cell + terrain.offsets[direction]
        if AXES[direction] > 1 or (terrain.word(cell) | terrain.word(to)) & (SOLID | FACES):
            worst = max(worst, obstruction(terrain, cell, direction))
        cell = to
    return worst


def is_walled(terrain: Terrain, at: Point, side: i64, cell: Point) -> bool:
    """Whether an unbroken floor or wall lies across the box round a cube and a cell, so that no line need be drawn."""
    low = min(at[0], cell[0]), min(at[1], cell[1]), min(at[2], cell[2])
    nx = max(at[0] + side, cell[0] + 1) - low[0]
    ny = max(at[1] + side, cell[1] + 1) - low[1]
    nz = max(at[2] + side, cell[2] + 1) - low[2]
    first = terrain.index(low)
    return (
        _has_wall(terrain, first, 2, side if cell[2] > at[2] else i64(1), abs(cell[2] - at[2]), nx, ny)
        or _has_wall(terrain, first, 0, side if cell[0] > at[0] else i64(1), abs(cell[0] - at[0]), ny, nz)
        or _has_wall(terrain, first, 1, side if cell[1] > at[1] else i64(1), abs(cell[1] - at[1]), nz, nx)
    )


def _has_wall(terrain: Terrain, first: i64, axis: i64, thickness: i64, apart: i64, width: i64, height: i64) -> bool:
    """Among the layers from the last of the lower end, which is so thick, up to the higher end."""
    across, up = terrain.stride((axis + 1) % 3), terrain.stride((axis + 2) % 3)
    for layer in range(thickness - 1, apart):
        whole = True
        for number in range(width * height):
            word = terrain.word(first + layer * terrain.stride(axis) + number % width * across + number // width * up)
            if not (layer >= thickness and _of_cell(word) == HIDDEN) and _of_face(word, axis) != HIDDEN:
                whole = False
                break
        if whole:
            return True
    return False


def is_empty(terrain: Terrain, at: Point, side: i64, cell: Point) -> bool:
    """Whether the box round a cube and a cell is small enough to look through, and has nothing to stop a line."""
    left, right = min(at[0], cell[0]), max(at[0] + side - 1, cell[0])
    back, front = min(at[1], cell[1]), max(at[1] + side - 1, cell[1])
    bottom, top = min(at[2], cell[2]), max(at[2] + side - 1, cell[2])
    if (right - left + 1) * (front - back + 1) * (top - bottom + 1) > _LARGEST_LOOK:
        return False
    for z in range(bottom, top + 1):
        for y in range(back, front + 1):
            row = terrain.index((0, y, z))
            words: i64 = 0
            for x in range(left, right + 1):
                words |= terrain.word(row + x)
            if words & (SOLID | FACES):
                return False
    return True
