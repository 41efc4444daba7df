"""Sums with cells and boxes."""

from sim.grid.model import Box, Cell


def spanning(*cells: Cell) -> Box:
    xs, ys, zs = zip(*cells, strict=True)
    return Box((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))


def overlap(one: Box, other: Box) -> Box | None:
    (x0, y0, z0), (x1, y1, z1) = map(max, one.low, other.low), map(min, one.high, other.high)
    return Box((x0, y0, z0), (x1, y1, z1)) if x0 <= x1 and y0 <= y1 and z0 <= z1 else None


def plus(cell: Cell, offset: Cell, times: int = 1) -> Cell:
    return cell[0] + offset[0] * times, cell[1] + offset[1] * times, cell[2] + offset[2] * times


def shifted(box: Box, offset: Cell, times: int = 1) -> Box:
    return Box(plus(box.low, offset, times), plus(box.high, offset, times))
