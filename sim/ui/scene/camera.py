"""Where points of the map fall on the screen.

World points are in cells: cell (x, y, z) spans x to x + 1, and so on. View space (u, v, z) is the world turned by
quarter turns, so that the isometric eye always looks from large u, v and z.
"""

from dataclasses import dataclass
from math import floor
from typing import Any

import pygame

from sim.grid.model import SIDE_STEPS, Box, Cell, Vector
from sim.ui.paint import Point

SMALLEST_UNIT, LARGEST_UNIT = 2, 96


def turn(x: Any, y: Any, quarters: int) -> tuple[Any, Any]:
    """Turns a point, or arrays of them, from world to view space. Negative quarters turn back."""
    return ((x, y), (-y, x), (-x, -y), (y, -x))[quarters % 4]


def turn_cell(x: Any, y: Any, quarters: int) -> tuple[Any, Any]:
    u, v = turn(2 * x + 1, 2 * y + 1, quarters)
    return u // 2, v // 2


def turn_side(side: int, quarters: int) -> int:
    x, y, z = SIDE_STEPS[side]
    return SIDE_STEPS.index((*turn(x, y, quarters), z))


def corners(box: Box) -> list[Vector]:
    """A box's eight corners; bit 0, 1 and 2 of the index mean high x, y and z."""
    xs, ys, zs = ((low, high + 1) for low, high in zip(box.low, box.high, strict=True))
    return [(x, y, z) for z in zs for y in ys for x in xs]


@dataclass(frozen=True)
class Lens:
    """A scale and a kind of view. `unit` is half a tile's width, and even, so that cells fall on whole pixels."""

    unit: int
    plan: bool

    @property
    def rise(self) -> int:
        """A level's height in pixels: less than a tile's, or ledges would line up with the floor."""
        return 0 if self.plan else round(self.unit * 0.84)

    @property
    def slope(self) -> float:
        """Cells along u and v that a line of sight covers for each level."""
        return self.rise / self.unit

    @property
    def cell(self) -> int:
        """The side of a cell in the plan, and about the width of a token in both views."""
        return self.unit * 3 // 2

    def flat(self, u: Any, v: Any, z: Any) -> tuple[Any, Any]:
        if self.plan:
            return u * self.cell, v * self.cell
        return (u - v) * self.unit, (u + v) * (self.unit // 2) - z * self.rise

    def raised(self, x: Any, y: Any, z: float) -> tuple[Any, Any]:
        """The u and v at height z that `flat` puts at x, y."""
        if self.plan:
            return x / self.cell, y / self.cell
        across, down = x / (2 * self.unit), (y + z * self.rise) / self.unit
        return down + across, down - across

    def bounds(self, box: Box, rotation: int) -> pygame.Rect:
        xs, ys = zip(*(self.flat(*turn(x, y, rotation), z) for x, y, z in corners(box)), strict=True)
        return pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class Camera:
    """Set `level` (the highest layer of cells drawn) and `low_walls` freely; change the rest by the methods."""

    def __init__(self, rect: pygame.Rect, level: int = 0) -> None:
        self.rect = rect
        self.level = level
        self.low_walls = True  # walls that would hide a room are drawn as stubs
        self.lens = Lens(30, plan=False)
        self.rotation = 0
        self._offset: Point = (0, 0)  # of the world's origin from the middle of `rect`
        self._pivot_height = 0.0

    @property
    def plan(self) -> bool:
        return self.lens.plan

    @property
    def origin(self) -> tuple[int, int]:
        return self.rect.centerx + round(self._offset[0]), self.rect.centery + round(self._offset[1])

    @property
    def focus(self) -> Vector:
        """The point in the middle of the view."""
        return self.point_at(self.rect.center, self._pivot_height)

    def project(self, point: Vector) -> Point:
        u, v = turn(point[0], point[1], self.rotation)
        x, y = self.lens.flat(u, v, point[2])
        left, top = self.origin
        return left + x, top + y

    def point_at(self, pixel: Point, height: float) -> Vector:
        left, top = self.origin
        u, v = self.lens.raised(pixel[0] - left, pixel[1] - top, height)
        x, y = turn(u, v, -self.rotation)
        return x, y, height

    def cell_at(self, pixel: Point, level: int) -> Cell:
        """The cell of a level whose floor is under a pixel, whatever is in the way. It may be off the map."""
        x, y, _ = self.point_at((pixel[0] + 0.5, pixel[1] + 0.5), level)
        return floor(x), floor(y), level

    def pan(self, right: float, down: float) -> None:
        self._offset = self._offset[0] + right, self._offset[1] + down

    def look_at(self, point: Vector, unit: int | None = None) -> None:
        if unit is not None:
            self.lens = Lens(min(max(unit - unit % 2, SMALLEST_UNIT), LARGEST_UNIT), self.plan)
        x, y = self.lens.flat(*turn(point[0], point[1], self.rotation), point[2])
        self._offset, self._pivot_height = (-x, -y), point[2]

    def follow(self, point: Vector, share: float = 1.0) -> bool:
        """Pans `share` of the way that brings a point well into view. False if it is there already."""
        x, y = self.project(point)
        safe = self.rect.scale_by(0.6)
        right, down = min(max(x, safe.left), safe.right) - x, min(max(y, safe.top), safe.bottom) - y
        self.pan(right * share, down * share)
        self._pivot_height = point[2]
        return abs(right) + abs(down) > 1

    def zoom(self, steps: int, pixel: Point | None = None) -> None:
        """Zooms in (or out, if negative), keeping what is under the pixel in place."""
        pixel = pixel or self.rect.center
        held = self.point_at(pixel, self._pivot_height)
        unit = self.lens.unit
        for _ in range(abs(steps)):
            unit = max(unit + 2, 2 * round(unit * 0.6)) if steps > 0 else min(unit - 2, 2 * round(unit / 2.4))
        self.lens = Lens(min(max(unit, SMALLEST_UNIT), LARGEST_UNIT), self.plan)
        x, y = self.project(held)
        self.pan(pixel[0] - x, pixel[1] - y)

    def set_view(self, rotation: int | None = None, plan: bool | None = None) -> None:
        """Turns, or changes between plan and isometric, about the middle of the view."""
        focus = self.focus
        self.rotation = self.rotation if rotation is None else rotation % 4
        self.lens = Lens(self.lens.unit, self.plan if plan is None else plan)
        self.look_at(focus)

    def fit(self, box: Box, within: pygame.Rect | None = None, largest: int = 56) -> None:
        """Shows all of a box, as large as will go, inside `within` (by default, the whole view)."""
        within = within or self.rect
        for unit in range(largest - largest % 2, 0, -2):
            self.lens = Lens(unit, self.plan)
            bounds = self.lens.bounds(box, self.rotation)
            if bounds.width <= within.width and bounds.height <= within.height:
                break
        x, y, z = ((low + high + 1) / 2 for low, high in zip(box.low, box.high, strict=True))
        self.look_at((x, y, z))
        self.pan(within.centerx - self.rect.centerx, within.centery - self.rect.centery)
