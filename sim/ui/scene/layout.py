"""Decides which sprites a block of the map is drawn with."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sim.grid.model import MATERIALS, POWERS, SIDES, ZERO_G_BELOW, Barrier, Box, Cell, Colour
from sim.ui import theme
from sim.ui.scene.block import BACK, Block, shifted
from sim.ui.scene.camera import turn_side
from sim.ui.scene.faces import NEIGHBOURS
from sim.ui.scene.items import Integers, Items, Layer, Pattern, U, V, Z, items, joined
from sim.ui.scene.props import LOW_WALL_HEIGHT, LOWERED, STUB_HEIGHT
from sim.ui.scene.views import Mask

FACE_AXES = ((V, Z), (U, Z), (U, V))
SIDEWAYS = NEIGHBOURS[:4]
REMEMBERED = np.array([0.4, 0.42, 0.5])  # dims what is known but not seen now
WEIGHTLESS = 7  # in an array of pulls, where 1 to 6 are sides
_WALL, _GLASS = MATERIALS[1].colour, MATERIALS[3].colour


class Layout:
    """`items` to draw, and for picking: each cell's height in hundredths, and the barriers that show."""

    def __init__(self, block: Block, terrain: bool = True) -> None:
        self._block, self._terrain = block, terrain
        world = block.world
        self._parts: list[Items] = []
        self._pattern = world.patterns.take(block.voxels) * ~block.lowered
        self._opaque = world.opaque.take(block.voxels) & ~block.lowered
        self._solid = world.solid.take(block.voxels) & ~block.lowered
        self._stubs = block.lowered & shifted(self._solid, z=-1)
        self._open = ~self._opaque & block.own
        self._floored = shifted(self._solid, z=-1)
        self._axes = (Z,) if block.cut.plan else (U, V, Z)
        self.corner = block.corner
        self.voxels = block.voxels
        self.heights = (world.heights * 100).astype(np.uint8).take(block.voxels) * ~block.lowered
        self.heights[self._stubs] = STUB_HEIGHT * 100
        self.barriers: dict[tuple[int, int, int, int], tuple[Barrier, float]] = {}  # by axis and the cell in front
        if block.cut.plan:
            self._open &= ~np.logical_or.accumulate(self._opaque[:, :, ::-1], axis=Z)[:, :, ::-1]
        self._barriers()
        self._faces()
        self._shadows()
        self._props()
        self._lowered_walls()
        if terrain:
            self._gravity()
            self._zones_and_nodes()
        self.items = joined(self._parts)
        del self._block, self._parts, self._pattern, self._opaque, self._solid, self._stubs, self._open, self._floored

    def _add(
        self,
        cells: Integers,
        pattern: ArrayLike,
        variant: ArrayLike,
        colour: ArrayLike,
        layer: Layer,
        axis: int | None = None,
    ) -> None:
        """Adds sprites in cells; with `axis`, they lie on the cells' back faces."""
        if not len(cells):
            return
        block = self._block
        if block.seen is not None:
            seen = block.seen.ravel()[cells]
            if axis is not None:
                seen |= block.seen.ravel()[cells - block.strides[axis]]
            colour = np.asarray(colour) * np.where(seen[:, None], 1, REMEMBERED)
        self._parts.append(items(block.places(cells), pattern, variant, colour, layer, flat=axis == Z))

    def _decal(self, mask: Mask, pattern: Pattern, detail: ArrayLike, colour: Colour, axis: int) -> None:
        self._add(np.flatnonzero(mask & self._open), pattern, np.asarray(detail) << 2 | axis, colour, Layer.MARK, axis)

    def _faces(self) -> None:
        block = self._block
        cubes = self._solid | (self._pattern == Pattern.WATER)
        for axis in self._axes:
            behind = shifted(self._pattern * cubes, *BACK[axis])
            cells = np.flatnonzero((behind != 0) & (behind != self._pattern) & self._open)
            if not len(cells):
                continue
            pattern = behind.ravel()[cells].astype(np.int64)
            source = cells - block.strides[axis]
            at = block.places(source)
            noise = (at @ np.array([73856093, 19349663, 83492791], np.int64)) >> 7 & 3
            tone = 1 + (noise - 1.5) * 0.012 * (pattern != Pattern.PLAIN)
            opaque = self._opaque.ravel()[source]
            if axis == Z:
                detail = block.bits(~self._solid, source, SIDEWAYS)
                pattern[block.whole.ravel()[cells] & ~self._stubs.ravel()[cells] & opaque] = Pattern.CAP
                tone[pattern == Pattern.CAP] *= 0.46 if block.cut.plan else 1
                depth = np.minimum(block.cut.level - at[:, Z], 8)
                tone *= 1.1 - 0.46 * (1 - 0.75**depth)
            else:
                detail = self._floored.ravel()[cells] * 4
            detail = (detail | noise * (pattern == Pattern.ROCK) << 4) * opaque
            colour = block.world.colours[block.voxels.ravel()[source]] * tone[:, None]
            if not self._terrain:
                colour = (colour * 2 + theme.PLATFORM) / 3
            self._add(cells, pattern, detail << 2 | axis, colour, Layer.SURFACE, axis)

    def _shadows(self) -> None:
        cells = np.flatnonzero(self._floored & self._open)
        bits = self._block.bits(self._opaque | self._stubs, cells, NEIGHBOURS)
        for corner, sides in enumerate((0b0101, 0b0110, 0b1001, 0b1010), start=4):
            bits &= ~((bits & sides != 0) << corner)  # a side's shadow already covers its corners
        self._add(cells[bits != 0], Pattern.SHADOW, bits[bits != 0] << 2 | Z, (0, 0, 0), Layer.SHADOW, Z)

    def _props(self) -> None:
        block = self._block
        cells = np.flatnonzero((self._pattern >= Pattern.CRATE) & self._open)
        if not len(cells):
            return
        pattern = self._pattern.ravel()[cells]
        variant = (block.places(cells) @ [3, 5, 1]) % 4 * (pattern == Pattern.RUBBLE)
        leaning = (pattern == Pattern.STAIRS) | (pattern == Pattern.LADDER)
        variant[leaning] = self._lean(cells[leaning])
        self._add(cells, pattern, variant, block.world.colours[block.voxels.ravel()[cells]], Layer.PROP)

    def _lean(self, cells: Integers) -> Any:
        """The side that stairs rise to, or a ladder stands against: a ledge if there is one, or else a wall."""
        block = self._block
        sides = [turn_side(side, block.cut.rotation) for side in range(4)]  # ties break alike in every rotation
        steps = (np.array(SIDEWAYS) @ block.strides[:2])[sides]
        ahead, behind = cells[:, None] + steps, cells[:, None] - steps
        whole, stairs = block.whole.ravel(), self._pattern.ravel() == Pattern.STAIRS
        support = whole[ahead]
        if block.barriers is not None:
            support = support | (block.barriers[Z].ravel()[ahead + 1] != 0)
        score = support * (2 + 4 * ~whole[ahead + 1]) + 4 * stairs[ahead + 1] + 4 * stairs[behind - 1] + ~whole[behind]
        return np.array(sides)[score.argmax(axis=1)]

    def _lowered_walls(self) -> None:
        block = self._block
        if not block.lowered.any():
            return
        cells = block.find(self._stubs)
        colours = block.world.colours[block.voxels.ravel()[cells]]
        self._add(cells, Pattern.STUB, block.bits(~self._stubs, cells, SIDEWAYS), colours, Layer.PROP)
        for axis in self._axes:
            behind = shifted(block.lowered, *BACK[axis])
            cells = np.flatnonzero(behind & ~block.lowered & self._open)
            rim = block.bits(~behind, cells, SIDEWAYS, FACE_AXES[axis]) * (axis == Z)
            self._add(cells, Pattern.GHOST, rim << 2 | axis, _WALL, Layer.MARK, axis)

    def _barriers(self) -> None:
        block = self._block
        if block.barriers is None:
            return
        world = block.world
        floors = block.barriers[Z] != 0
        self._floored = self._floored | floors
        room = block.known & ~block.whole
        for axis in (U, V, Z):
            present = block.barriers[axis] != 0
            lowered = np.zeros_like(present)
            if axis != Z and (block.cut.low_walls or block.cut.plan):
                hides = shifted(room, *BACK[axis])
                if block.seen is not None:  # what is just behind it may be unknown, and what is beyond that known
                    hides |= shifted(hides, *BACK[1 - axis])
                    hides |= shifted(hides, -1, -1)
                lowered = hides | block.cut.plan
                present &= ~(lowered & shifted(present, z=-1) & ~self._floored & ~shifted(self._floored, *BACK[axis]))
            cells = np.flatnonzero(present & self._open)
            if not len(cells):
                continue
            numbers, which = np.unique(block.barriers[axis].ravel()[cells], return_inverse=True)
            barriers = [world.grid.barriers[number - 1] for number in numbers]
            looks = [_barrier_look(barrier, world.is_open(barrier), axis) for barrier in barriers]
            pattern, colour = (np.array(column)[which] for column in zip(*looks, strict=True))
            low = lowered.ravel()[cells] & (pattern != Pattern.DOOR) & (pattern != Pattern.DOORWAY)
            if axis == Z:
                variant = np.where(pattern == Pattern.TINT, 15 << 2 | Z, Z)
                plain = np.array([barrier.kind == "wall" and not barrier.gap for barrier in barriers])[which]
                for some, layer in ((plain, Layer.SURFACE), (~plain, Layer.MARK)):  # under a picture, and over it
                    self._add(cells[some], pattern[some], variant[some], colour[some], layer, Z)
            else:
                self._add(cells, pattern, axis | low * LOWERED, colour, Layer.BARRIER, axis)
            for (u, v, z), index, stub in zip(block.places(cells).tolist(), which.tolist(), low.tolist(), strict=True):
                self.barriers[axis, u, v, z] = barriers[index], LOW_WALL_HEIGHT if stub else 1.0

    def _painted(self, boxes: list[tuple[Box, int]]) -> Any:
        """Each known, open cell's value from the last box that holds it, or None if all are 0."""
        block = self._block
        values = np.zeros(block.voxels.shape, np.uint8)
        for box, value in boxes:
            values[block.slices(box)] = value
        values[:, :, block.top + 1 :] = 0
        return values * (block.known & ~block.lowered) if values.any() else None

    def _gravity(self) -> None:
        world, rotation = self._block.world, self._block.cut.rotation
        boxes = []
        for field in world.fields():
            pull = WEIGHTLESS if field.g < ZERO_G_BELOW else 1 + turn_side(SIDES.index(field.pull), rotation)
            boxes.append((field.box, 0 if world.is_usual(field) else pull))
        if (pulls := self._painted(boxes)) is None:
            return
        for axis in self._axes:
            surface = self._floored if axis == Z else shifted(self._solid, *BACK[axis])
            weightless = pulls == WEIGHTLESS
            underside = ~shifted(weightless, z=-1) if axis == Z else False
            self._decal(weightless & (surface | underside), Pattern.WASH, 3, theme.ZERO_G, axis)
            for side in range(6):
                along = side // 2
                detail = 4 if along == axis else FACE_AXES[axis].index(along) * 2 + side % 2
                if along != axis or side % 2 == 0:
                    self._decal((pulls == side + 1) & surface, Pattern.PULL, detail, theme.GRAVITY, axis)

    def _zones_and_nodes(self) -> None:
        block = self._block
        world = block.world
        zones = [
            (zone.box, (POWERS.index(zone.power) + 1) * (zone.power != world.grid.power)) for zone in world.zones()
        ]
        if (powers := self._painted(zones)) is not None:
            for number, power in enumerate(POWERS, start=1):
                self._decal((powers == number) & self._floored, Pattern.HATCH, 0, theme.POWER[power], Z)
        for picture in world.grid.pictures:
            if (covered := self._painted([(picture.box, 1)])) is not None:
                covered[:, :, max(picture.box.low[Z] - block.corner[Z] + 1, 0) :] = 0
                self._decal((covered != 0) & self._floored, Pattern.LINES, 0, (0, 0, 0), Z)
        for node in (node for network in world.grid.networks for node in network.nodes):
            colour = theme.NODE if world.is_online(node) else theme.MUTED
            for cell, pattern in (*((pad, Pattern.PAD) for pad in node.pads), (node.at, Pattern.NODE)):
                self._mark(cell, pattern, colour)

    def _mark(self, cell: Cell, pattern: Pattern, colour: Colour) -> None:
        if cell in self._block.box and (here := self._painted([(Box(cell, cell), 1)])) is not None:
            self._add(self._block.find(here != 0), pattern, 0, colour, Layer.BARRIER, Z)


def _barrier_look(barrier: Barrier, is_open: bool, axis: int) -> tuple[Pattern, Colour]:
    flat = axis == Z
    if barrier.kind == "door":
        colour = theme.ZERO_G if barrier.secret else theme.DOOR
        if is_open:
            return Pattern.TINT if flat else Pattern.DOORWAY, colour
        return Pattern.PANEL if flat else Pattern.DOOR, colour
    if barrier.kind == "window":
        return Pattern.GLASS if flat else Pattern.WINDOW, _GLASS
    if barrier.gap:
        return Pattern.GRATING if flat else Pattern.BARS, _WALL
    return (Pattern.PANEL, theme.FLOOR) if flat else (Pattern.WALL, theme.mix(_WALL, theme.TEXT, 0.2))
