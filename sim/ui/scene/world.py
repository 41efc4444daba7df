"""A grid together with its changeable state and what is known of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.engine.world import WHOLE_MAP
from sim.grid.model import (
    SIDES,
    ZERO_G_BELOW,
    Barrier,
    Box,
    Cell,
    Field,
    Grid,
    Material,
    Node,
    Platform,
    Vector,
    Zone,
    solid_flags,
)
from sim.ui import theme
from sim.ui.scene.items import Integers, Pattern
from sim.ui.scene.props import CRATE_HEIGHT
from sim.ui.scene.views import MapState, Mask


def _pattern(material: Material) -> int:
    if material.solid:
        plain = Pattern.PANEL if material.name in ("wall", "floor") else Pattern.PLAIN
        return Pattern.GLASS if material.clear else Pattern.ROCK if material.climbable else plain
    looks = (
        (material.water, Pattern.WATER),
        (material.stairs, Pattern.STAIRS),
        (material.low, Pattern.CRATE),
        (material.climbable, Pattern.LADDER),
        (material.difficult, Pattern.RUBBLE),
        (material.name != "air", Pattern.MOTE),
    )
    return next((pattern for applies, pattern in looks if applies), 0)


class Boxes:
    """Finds which of many boxes touch a region."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self._corners = np.array([(box.low, box.high) for box in boxes], np.int64).reshape(-1, 2, 3)

    def touching(self, box: Box) -> list[int]:
        overlap = (self._corners[:, 0] <= box.high) & (self._corners[:, 1] >= box.low)
        return list(np.flatnonzero(overlap.all(axis=1)))


def grown(box: Box, cells: int) -> Box:
    (x0, y0, z0), (x1, y1, z1) = box.low, box.high
    return Box((x0 - cells, y0 - cells, z0 - cells), (x1 + cells, y1 + cells, z1 + cells))


def true_box(mask: Mask, corner: Cell = (0, 0, 0)) -> Box | None:
    """The smallest box round the true cells of a mask that starts at `corner`."""
    columns = np.asarray(mask.any(axis=2))
    xs, ys = np.flatnonzero(columns.any(axis=1)), np.flatnonzero(columns.any(axis=0))
    if not len(xs):
        return None
    zs = np.flatnonzero(mask[xs[0] : xs[-1] + 1, ys[0] : ys[-1] + 1].any(axis=0).any(axis=0))
    (x0, x1), (y0, y1), (z0, z1) = (
        (int(at[0]) + c, int(at[-1]) + c) for at, c in zip((xs, ys, zs), corner, strict=True)
    )
    return Box((x0, y0, z0), (x1, y1, z1))


def excerpt(array: NDArray[Any], box: Box) -> NDArray[Any]:
    """A copy of a box of an array, with zeros where the box is outside it."""
    part = np.zeros([high - low + 1 for low, high in zip(box.low, box.high, strict=True)], array.dtype)
    inner = array[tuple(slice(max(low, 0), max(high + 1, 0)) for low, high in zip(box.low, box.high, strict=True))]
    starts = (max(-low, 0) for low in box.low)
    part[tuple(slice(start, start + size) for start, size in zip(starts, inner.shape, strict=True))] = inner
    return part


class World:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.state = MapState()
        self.known: Mask | None = None
        self.seen: Mask | None = None
        self.known_parts: dict[Box, Box | None] = {}  # remembered until `known` changes
        self.veils: dict[Box, NDArray[np.uint8]] = {}  # what shows of each picture, until the map changes
        self.barrier_boxes = Boxes([barrier.box for barrier in grid.barriers])
        # Tables by material. The last entry is the floor under a closed map.
        materials = (*grid.materials, Material("floor", theme.FLOOR, solid=True))
        self.floor = len(materials) - 1
        self.patterns = np.array([_pattern(material) for material in materials], np.uint8)
        self.colours = np.array([material.colour for material in materials], np.float32)
        self.solid = solid_flags(materials)
        self.opaque = self.solid & (self.patterns != Pattern.GLASS)
        heights: dict[int, float] = {Pattern.CRATE: CRATE_HEIGHT, Pattern.STAIRS: 0.6, Pattern.WATER: 1.0}
        self.heights = np.where(self.solid, 1.0, [heights.get(pattern, 0.0) for pattern in self.patterns])

    def is_open(self, barrier: Barrier) -> bool:
        return self.state.doors.get(barrier.id or "", barrier.open)

    def is_online(self, node: Node) -> bool:
        return self.state.nodes.get(node.id, node.online)

    def is_known(self, cell: Cell) -> bool:
        return self.known is None or (cell in self.grid.box and bool(self.known[cell]))

    def position(self, platform: Platform) -> Vector | None:
        return self.state.platforms.get(platform.id, platform.at)

    def platform_box(self, platform: Platform) -> Box | None:
        """The cells that a platform is nearest to filling."""
        if (at := self.position(platform)) is None:
            return None
        x, y, z = map(round, at)
        return Box.sized((x, y, z), platform.voxels.shape)

    def platform_fills(self, cell: Cell) -> bool:
        boxes = ((platform, self.platform_box(platform)) for platform in self.grid.platforms)
        return any(
            box and cell in box and self.solid[platform.voxels[tuple(np.subtract(cell, box.low))]]
            for platform, box in boxes
        )

    def floored(self, cells: Integers) -> Mask:
        """Which cells have known terrain, a thin floor or a platform right under them."""
        grid = self.grid
        below = cells - (0, 0, 1)
        solid = self.solid[grid.voxels[tuple(below.T)]] & (True if self.known is None else self.known[tuple(below.T)])
        floored: Mask = np.where(below[:, 2] < 0, not grid.open, solid)
        for barrier in grid.barriers:
            if barrier.side in ("down", "up") and not self.is_open(barrier):
                held = cells if barrier.side == "down" else below
                floored |= ((held >= barrier.box.low) & (held <= barrier.box.high)).all(axis=1)
        for platform in grid.platforms:
            if box := self.platform_box(platform):
                local = below - box.low
                over = ((local >= 0) & (local < platform.voxels.shape)).all(axis=1)
                floored[over] |= self.solid[platform.voxels[tuple(local[over].T)]]
        return floored

    def fields(self) -> list[Field]:
        """The first is the whole map's, as with zones."""
        fields = Field(self.grid.box, self.grid.g, id=WHOLE_MAP), *self.grid.fields
        changes = ((field, self.state.fields.get(field.id or "")) for field in fields)
        return [replace(field, g=change[0], pull=change[1]) if change else field for field, change in changes]

    def zones(self) -> list[Zone]:
        zones = Zone(self.grid.box, self.grid.power, WHOLE_MAP), *self.grid.zones
        return [replace(zone, power=self.state.zones.get(zone.id or "", zone.power)) for zone in zones]

    def is_usual(self, field: Field) -> bool:
        """Does it pull just as the whole map did at the start? The engine keeps g to a thousandth."""
        if field.g < ZERO_G_BELOW:
            return self.grid.g < ZERO_G_BELOW
        return abs(field.g - self.grid.g) < 0.001 and field.pull == SIDES[4]

    def voxels(self, box: Box) -> NDArray[np.uint16]:
        """The materials in a box, with air for the unknown, and the floor under a closed map."""
        part = excerpt(self.grid.voxels, box)
        if self.known is not None:
            part *= excerpt(self.known, box)
        if not self.grid.open and box.low[2] <= -1 <= box.high[2]:
            ground = Box((*box.low[:2], 0), (*box.high[:2], 0))
            part[:, :, -1 - box.low[2]] = self.within(self.known, ground)[:, :, 0] * self.floor
        return part

    def within(self, mask: Mask | None, box: Box) -> Mask:
        """A box of a mask; no mask means the whole map."""
        return excerpt(np.broadcast_to(True, self.grid.size) if mask is None else mask, box)

    def reading_level(self) -> int:
        """The level that shows the most: under the first ceiling, or else at the top of what is built."""
        solid = self.solid[self.grid.voxels]
        floors = (~solid[:, :, 1:] & solid[:, :, :-1]).sum(axis=(0, 1))
        floors = np.concatenate([[0 if self.grid.open else (~solid[:, :, 0]).sum()], floors])
        first = int(np.argmax(floors >= floors.max() * 0.3))
        room = ~solid[:, :, first] & (solid[:, :, first - 1] if first else True)
        for barrier in self.grid.barriers:
            if barrier.side in ("down", "up"):
                xs, ys, zs = barrier.box.slices
                above = barrier.side == "up"
                solid[xs, ys, max(zs.start + above, first + 1) : zs.stop + above] = True  # a thin ceiling
        covered = np.flatnonzero(solid[:, :, first:][room].sum(axis=0) > room.sum() * 0.5)
        if len(covered):
            return first + int(covered[0]) - 1
        built = true_box(self.grid.voxels != 0)
        tops = [built.high[2] + 1 if built else 0, first + 2, *(barrier.box.high[2] for barrier in self.grid.barriers)]
        tops += [platform.at[2] + platform.voxels.shape[2] for platform in self.grid.platforms]
        return min(max(tops), self.grid.size[2] - 1)
