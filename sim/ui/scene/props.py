"""Patterns for things that stand in a cell, built from small shaded blocks."""

import math
import random
from collections.abc import Sequence

import pygame

from sim.grid.model import Vector
from sim.ui import paint
from sim.ui.scene.camera import Lens
from sim.ui.scene.faces import LIGHT
from sim.ui.scene.items import GAIN, Pattern, U, V, Z

CRATE_HEIGHT, STUB_HEIGHT, LOW_WALL_HEIGHT = 0.7, 0.4, 0.5
LOWERED = 4  # the bit of a barrier's variant that makes it a stub
OVERHANG = 0.15  # how far out of its cell a prop may reach


class _Sketch:
    def __init__(self, lens: Lens) -> None:
        self.lens = lens
        self.bounds = cell_bounds(lens)
        self.surface = paint.canvas(*self.bounds.size, (110, 110, 110))

    def face(self, points: Sequence[Vector], grey: float, alpha: float = 1.0, stroke: float = 0) -> None:
        flat = (self.lens.flat(*point) for point in points)
        pixels = [((x - self.bounds.x) * paint.FINE, (y - self.bounds.y) * paint.FINE) for x, y in flat]
        level = min(255, round(grey * 255 / GAIN))
        width = max(1, round(stroke * self.lens.unit * paint.FINE)) if stroke else 0
        pygame.draw.polygon(self.surface, (level, level, level, round(alpha * 255)), pixels, width)

    def block(self, low: Vector, high: Vector, grey: float = 1.0, alpha: float = 1.0, top: float = 1.0) -> None:
        for axis in (Z,) if self.lens.plan else (U, V, Z):
            self.face(_side(low, high, axis), grey * (top if axis == Z else LIGHT[axis]), alpha)

    def ring(self, radius: float, grey: float, alpha: float = 1.0, stroke: float = 0, z: float = 0) -> None:
        angles = (step * math.tau / 32 for step in range(32))
        self.face([(0.5 + radius * math.cos(a), 0.5 + radius * math.sin(a), z) for a in angles], grey, alpha, stroke)


def cell_bounds(lens: Lens) -> pygame.Rect:
    """All that a sprite may cover, from its cell's lowest corner."""
    cube = (0, 0, lens.cell, lens.cell) if lens.plan else (-lens.unit, -lens.rise, 2 * lens.unit, lens.unit + lens.rise)
    margin = 2 * math.ceil(lens.unit * OVERHANG * 1.5)
    return pygame.Rect(cube).inflate(margin, margin)


def _side(low: Vector, high: Vector, axis: int, inset: float = 0) -> list[Vector]:
    (u0, v0, z0), (u1, v1, z1) = (value + inset for value in low), (value - inset for value in high)
    if axis == U:
        return [(high[U], v0, z0), (high[U], v1, z0), (high[U], v1, z1), (high[U], v0, z1)]
    if axis == V:
        return [(u0, high[V], z0), (u1, high[V], z0), (u1, high[V], z1), (u0, high[V], z1)]
    return [(u0, v0, high[Z]), (u1, v0, high[Z]), (u1, v1, high[Z]), (u0, v1, high[Z])]


def _span(axis: int, deep: Sequence[float], wide: Sequence[float], high: Sequence[float]) -> tuple[Vector, Vector]:
    """A block's corners, given its extent along `axis`, across it, and upwards."""
    us, vs = (deep, wide) if axis == U else (wide, deep)
    return (us[0], vs[0], high[0]), (us[1], vs[1], high[1])


def prop_pattern(lens: Lens, pattern: Pattern, variant: int) -> tuple[pygame.Surface, tuple[int, int]]:
    """The picture, and its offset from the cell's lowest corner."""
    sketch = _Sketch(lens)
    match pattern:
        case Pattern.CRATE:
            _crate(sketch)
        case Pattern.RUBBLE:
            _rubble(sketch, variant)
        case Pattern.STAIRS:
            _stairs(sketch, variant)
        case Pattern.LADDER:
            _ladder(sketch, variant)
        case Pattern.STUB:
            sketch.block((0, 0, 0), (1, 1, STUB_HEIGHT), top=1.02)
            for at in (0.25, 0.75):  # hatched like any cut, so that it is not taken for a ledge
                sketch.face([(at, 0, STUB_HEIGHT), (at - 0.25, 0.5, STUB_HEIGHT)], 0.84, stroke=0.06)
                sketch.face([(at + 0.25, 0.5, STUB_HEIGHT), (at, 1, STUB_HEIGHT)], 0.84, stroke=0.06)
            for bit in range(4):
                if variant >> bit & 1:
                    edge = _span(bit // 2, (bit % 2, bit % 2), (0, 1), (STUB_HEIGHT, STUB_HEIGHT))
                    sketch.face(edge, 1.2, stroke=0.04)
        case Pattern.NODE:
            sketch.ring(0.52, 1, 0.16)
            sketch.ring(0.52, 1, stroke=0.06)
            sketch.ring(0.3, 1, stroke=0.05)
            sketch.ring(0.11, 1.2)
        case Pattern.PAD:
            square = _side((0, 0, 0), (1, 1, 0), Z, 0.14)
            sketch.face(square, 1, 0.25)
            sketch.face(square, 1, stroke=0.05)
            sketch.ring(0.16, 1, stroke=0.04)
        case Pattern.MOTE:
            sketch.block((0.4, 0.4, 0.38), (0.6, 0.6, 0.62), 1.2, min(1, variant / 15 + 0.5))
        case _:
            _barrier(sketch, pattern, variant & 3, bool(variant & LOWERED))
    picture = paint.shrink(sketch.surface)
    used = picture.get_bounding_rect()
    return picture.subsurface(used).copy(), (sketch.bounds.x + used.x, sketch.bounds.y + used.y)


def _crate(sketch: _Sketch) -> None:
    low, high = (0.1, 0.1, 0), (0.9, 0.9, CRATE_HEIGHT)
    for spread, alpha in ((-0.06, 0.12), (0.0, 0.24), (0.05, 0.38)):
        sketch.face(_side((0, 0, 0), (1, 1, 0), Z, spread), 0, alpha)
    sketch.block(low, high, 1.05)
    for axis in (Z,) if sketch.lens.plan else (U, V, Z):
        panel = _side(low, high, axis, 0.1)
        sketch.face(panel, LIGHT[axis] * 0.84)
        sketch.face(panel[::2], LIGHT[axis] * 1.05, stroke=0.09)


def _rubble(sketch: _Sketch, seed: int) -> None:
    chance = random.Random(seed)
    sketch.ring(0.45, 0.5, 0.22)
    spots = [
        (u / 3 + chance.uniform(0.08, 0.25), v / 3 + chance.uniform(0.08, 0.25)) for u in range(3) for v in range(3)
    ]
    for u, v in sorted(spots, key=sum):
        size, grey = chance.uniform(0.07, 0.17), chance.uniform(0.8, 1.15)
        peak = (u + chance.uniform(-0.05, 0.05), v + chance.uniform(-0.05, 0.05), size * 1.5)
        feet = [
            (u - size, v - size, 0),
            (u + size, v - size * 0.7, 0),
            (u + size, v + size, 0),
            (u - size * 0.7, v + size, 0),
        ]
        for index, light in ((3, 1.1), (0, 0.95), (1, 0.55), (2, 0.85)):
            sketch.face([feet[index], feet[(index + 1) % 4], peak], grey * light)


def _stairs(sketch: _Sketch, side: int) -> None:
    for step in range(4):
        height = (step + 1 if side % 2 else 4 - step) / 4
        low, high = _span(side // 2, (step / 4, (step + 1) / 4), (0, 1), (0, height))
        sketch.block(low, high, top=0.72 + 0.3 * height)
        sketch.face(_side(low, high, Z), 0.62, stroke=0.02)


def _ladder(sketch: _Sketch, side: int) -> None:
    axis, deep = side // 2, (0.88, 0.95) if side % 2 else (0.05, 0.12)
    if sketch.lens.plan:  # seen from above it would be a line, so it is laid flat
        start = 0.45 if side % 2 else 0
        for wide in ((0.22, 0.3), (0.7, 0.78)):
            sketch.block(*_span(axis, (start, start + 0.55), wide, (0, 1)))
        for rung in (0.06, 0.24, 0.42):
            sketch.block(*_span(axis, (start + rung, start + rung + 0.07), (0.22, 0.78), (0, 1)))
        return
    sketch.block(*_span(axis, deep, (0.22, 0.29), (0, 1)), 1.3)
    for rung in (0.1, 0.43, 0.76):
        sketch.block(*_span(axis, deep, (0.29, 0.71), (rung, rung + 0.06)), 1.3)
    sketch.block(*_span(axis, deep, (0.71, 0.78), (0, 1)), 1.3)


def _barrier(sketch: _Sketch, pattern: Pattern, axis: int, lowered: bool) -> None:
    height = LOW_WALL_HEIGHT if lowered else 1.0
    plan = sketch.lens.plan

    def slab(wide: Sequence[float], high: Sequence[float], half: float, grey: float = 1, alpha: float = 1) -> None:
        sketch.block(*_span(axis, (-half, half), wide, high), grey, alpha, top=1.25)

    if plan and pattern is not Pattern.DOORWAY:
        slab((0, 1), (0, 1), 0.11, 0.15)
    match pattern:
        case Pattern.WALL:
            slab((-0.03, 1.03), (0, height), 0.07)
        case Pattern.WINDOW:
            slab((0, 1), (0, 0.14), 0.06, 0.7)
            slab((0, 0.06), (0.14, height), 0.05, 0.9)
            slab((0.06, 0.94), (0.14, height), 0.02, 1.3, 1 if plan else 0.42)
            slab((0.94, 1), (0.14, height), 0.05, 0.9)
        case Pattern.BARS:
            for post in range(4):
                slab((post / 4 + 0.08, post / 4 + 0.17), (0, height), 0.05, 1.1)
            if not plan:
                slab((0, 1), (height - 0.07, height), 0.05)
        case _:
            slab((0, 0.12), (0, height), 0.1, 0.75)
            if pattern is Pattern.DOOR:
                slab((0.12, 0.485), (0, height * 0.95), 0.06, 1.15)
                slab((0.515, 0.88), (0, height * 0.95), 0.06, 1.15)
            else:
                slab((0.12, 0.88), (0, 0.01), 0.06, 0.9, 0.45)
            slab((0.88, 1), (0, height), 0.1, 0.75)
