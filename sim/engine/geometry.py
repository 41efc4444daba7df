"""Directions, fixed-point vectors and S5's measure of distance."""

from math import isqrt, sqrt
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.terms import ALTERNATING, EQUAL
from sim.grid.model import SIDE_STEPS, Vector

Point = tuple[i64, i64, i64]

FRACTION_BITS: Final = 14
FOOT: Final = 1 << FRACTION_BITS
CELL: Final = 5 * FOOT
FACE_DIAGONAL: Final = 115_852  # 5√2 ft
BODY_DIAGONAL: Final = 141_890  # 5√3 ft

# A direction is one of the 27 cells of a 3×3×3 block, x running fastest. The middle one goes nowhere.
DIRECTIONS: Final = 27
STILL: Final = 13
DX: Final = vec[i64]([d % 3 - 1 for d in range(DIRECTIONS)])
DY: Final = vec[i64]([d // 3 % 3 - 1 for d in range(DIRECTIONS)])
DZ: Final = vec[i64]([d // 9 - 1 for d in range(DIRECTIONS)])
AXES: Final = vec[i64]([abs(DX[d]) + abs(DY[d]) + abs(DZ[d]) for d in range(DIRECTIONS)])
STRAIGHTEST_FIRST: Final = vec[i64]([d for axes in (1, 2, 3) for d in range(DIRECTIONS) if AXES[d] == axes])

# A pull is a side, in the order of SIDES, or none.
PULL_DOWN: Final = 4
NO_PULL: Final = 6
TOWARDS: Final = vec[i64]([STILL + x + 3 * y + 9 * z for x, y, z in SIDE_STEPS] + [STILL])
_RISE: Final = vec[i64](
    [-(DX[d] * DX[down] + DY[d] * DY[down] + DZ[d] * DZ[down]) for down in TOWARDS for d in range(DIRECTIONS)]
)


def zero() -> Point:
    """A function, because mypyc cannot read back a constant tuple of i64."""
    return 0, 0, 0


def rise(pull: i64, direction: i64) -> i64:
    """1 if the direction goes up against the pull, -1 if down, 0 if level."""
    return _RISE[pull * DIRECTIONS + direction]


def opposite(direction: i64) -> i64:
    return 2 * STILL - direction


def sign(value: i64) -> i64:
    if value > 0:
        return 1
    return -1 if value < 0 else 0


def heading(v: Point) -> i64:
    """The direction with the vector's signs."""
    return STILL + sign(v[0]) + 3 * sign(v[1]) + 9 * sign(v[2])


def unit(direction: i64) -> Point:
    return direction % 3 - 1, direction // 3 % 3 - 1, direction // 9 - 1


def add(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def subtract(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def times(v: Point, factor: i64) -> Point:
    return v[0] * factor, v[1] * factor, v[2] * factor


def dot(a: Point, b: Point) -> i64:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def is_zero(v: Point) -> bool:
    return v[0] | v[1] | v[2] == 0


def same(a: Point, b: Point) -> bool:
    return is_zero(subtract(a, b))


def steps(v: Point) -> i64:
    """The fewest steps that cover the vector."""
    return max(abs(v[0]), max(abs(v[1]), abs(v[2])))


def divide(top: int, bottom: int) -> i64:
    """To the nearest, halves away from zero, so that mirrored sums come out mirrored."""
    size = (2 * abs(top) + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def scale(v: Point, top: int, bottom: int) -> Point:
    return divide(int(v[0]) * top, bottom), divide(int(v[1]) * top, bottom), divide(int(v[2]) * top, bottom)


def length(v: Point) -> i64:
    if steps(v) >= 1 << 30:
        return isqrt(int(v[0]) * int(v[0]) + int(v[1]) * int(v[1]) + int(v[2]) * int(v[2]))
    square = dot(v, v)
    root = i64(sqrt(float(square))) + 1  # never too small, and made exact below
    while root * root > square:
        root -= 1
    return root


def with_length(v: Point, wanted: i64) -> Point:
    """A vector of any size but zero, made `wanted` long."""
    enlarged = scale(v, 1 << 29, steps(v))
    return scale(enlarged, wanted, length(enlarged))


def from_feet(v: Vector) -> Point:
    return round(v[0] * FOOT), round(v[1] * FOOT), round(v[2] * FOOT)


def nearest_foot(fixed: i64) -> i64:
    return (fixed + FOOT // 2) >> FRACTION_BITS


def feet_up(fixed: i64) -> i64:
    """Rounded up, so that a refusal never says that 30 ft is more than 30 ft."""
    return (fixed + FOOT - 1) >> FRACTION_BITS


def measure(v: Point, diagonals: i64) -> i64:
    """S5: the length of the shortest way along a vector of cells."""
    longest = steps(v)
    if diagonals == EQUAL:
        return longest * CELL
    x, y, z = abs(v[0]), abs(v[1]), abs(v[2])
    shortest = min(x, min(y, z))
    middle = x + y + z - longest - shortest
    if diagonals == ALTERNATING:
        return (longest + (middle >> 1)) * CELL
    return shortest * BODY_DIAGONAL + (middle - shortest) * FACE_DIAGONAL + (longest - middle) * CELL


def span(v: Point, diagonals: i64) -> i64:
    """S5 for ranges: adjacent cells are always within 5 ft."""
    return steps(v) * CELL if steps(v) <= 1 else measure(v, diagonals)


def _gap(a: i64, a_side: i64, b: i64, b_side: i64) -> i64:
    if b >= a + a_side:
        return b - a - a_side + 1
    return b + b_side - 1 - a if a >= b + b_side else i64(0)


def gap(a: Point, a_side: i64, b: Point, b_side: i64) -> Point:
    """From one cube's nearest cell to the other's."""
    if a_side + b_side == 2:
        return subtract(b, a)
    return _gap(a[0], a_side, b[0], b_side), _gap(a[1], a_side, b[1], b_side), _gap(a[2], a_side, b[2], b_side)


def nearest_cell(at: Point, side: i64, to: Point) -> Point:
    """The cell of a cube that is nearest to another cell."""
    return add(to, gap(to, 1, at, side))


def cube_cell(at: Point, side: i64, number: i64) -> Point:
    """Each of a cube's side³ cells, by number."""
    if number == 0:
        return at
    return at[0] + number % side, at[1] + number // side % side, at[2] + number // (side * side)


def side_of(size: i64) -> i64:
    """S4: the cells along a body's edge."""
    return max(1, size - 1)


def overlaps(at: Point, side: i64, low: Point, high: Point) -> bool:
    """Whether a cube has a cell in the box from `low` to `high`."""
    return low[0] - side < at[0] <= high[0] and low[1] - side < at[1] <= high[1] and low[2] - side < at[2] <= high[2]
