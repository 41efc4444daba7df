"""The map's layouts for one cut, made chunk by chunk as they are needed, and kept in bounded memory."""

from collections.abc import Iterator
from math import ceil, floor

import numpy as np
import pygame

from sim.grid.model import Box, Platform, Vector
from sim.ui.scene.block import MARGIN, Block, Cut
from sim.ui.scene.camera import Lens, turn
from sim.ui.scene.items import Items, Z
from sim.ui.scene.layout import Layout
from sim.ui.scene.world import World, excerpt

CHUNK = 32
FEWEST_LEVELS_TO_HIDE = 5
MOST_BYTES = 96_000_000
Key = tuple[int, int]


def chunk_of(x: int, y: int) -> Key:
    """Chunks start at -1, because a face on the map's edge may belong to the cell outside."""
    return (x + 1) // CHUNK, (y + 1) // CHUNK


def _weight(layout: Layout) -> int:
    return layout.voxels.size * 3 + len(layout.items.code) * 28 + len(layout.barriers) * 250


class Terrain:
    def __init__(self, world: World, cut: Cut) -> None:
        self.world, self.cut = world, cut
        self.last_chunk = chunk_of(*world.grid.size[:2])
        self._chunks: dict[Key, Layout] = {}
        self._bytes = 0
        self._platforms: dict[str, tuple[object, Layout]] = {}

    def set_world(self, world: World) -> None:
        """Keeps the chunks, so the caller must invalidate what differs."""
        self.world = world
        self._platforms.clear()

    def chunk(self, key: Key) -> Layout:
        layout = self._chunks.pop(key, None)
        if layout is None:
            layout = Layout(Block.of_terrain(self.world, self.cut, self._box(key)))
            self._bytes += _weight(layout)
            while self._bytes > MOST_BYTES and self._chunks:
                self._drop(next(iter(self._chunks)))
        self._chunks[key] = layout
        return layout

    def _drop(self, key: Key) -> None:
        if key in self._chunks:
            self._bytes -= _weight(self._chunks.pop(key))

    def _box(self, key: Key) -> Box:
        x, y = key[0] * CHUNK - 1, key[1] * CHUNK - 1
        width, depth, _ = self.world.grid.size
        high = min(x + CHUNK - 1, width) + MARGIN, min(y + CHUNK - 1, depth) + MARGIN, self.cut.level + 2
        box = Box((x - MARGIN, y - MARGIN, -2), high)
        return Box((*box.low[:2], self._lid(box)), high)

    def _lid(self, box: Box) -> int:
        """The highest layer that hides all of a box below it, so that work can start there; or the box's lowest."""
        level = self.cut.level
        if level < FEWEST_LEVELS_TO_HIDE:
            return box.low[Z]
        low, high = np.array(box.low[:2]), np.array(box.high[:2])
        last = np.array(self.world.grid.size[:2]) - 1
        towards_eye = np.array(turn(1, 1, -self.cut.rotation)) * (not self.cut.plan)
        # Past the map's near edges there is nothing, and one sees in under any layer.
        low = np.where(towards_eye < 0, low - level, np.maximum(low, 0))
        high = np.where(towards_eye > 0, high + level, np.minimum(high, last))
        over = self.world.voxels(Box((low[0], low[1], 0), (high[0], high[1], level)))
        lids = np.flatnonzero(self.world.opaque.take(over).all(axis=0).all(axis=0))
        return int(lids[-1]) if len(lids) else box.low[Z]

    def _keys(self, low: Key, high: Key) -> Iterator[Key]:
        for column in range(max(low[0], 0), min(high[0], self.last_chunk[0]) + 1):
            for row in range(max(low[1], 0), min(high[1], self.last_chunk[1]) + 1):
                yield column, row

    def invalidate(self, box: Box) -> None:
        (x0, y0, z0), (x1, y1, z1) = box.low, box.high
        reach = MARGIN + self.cut.level
        for key in self._keys(chunk_of(x0 - reach, y0 - reach), chunk_of(x1 + reach, y1 + reach)):
            if key in self._chunks and z0 <= self._chunks[key].corner[Z] <= z1:  # its lid may have a hole now
                self._drop(key)
        for key in self._keys(chunk_of(x0 - MARGIN, y0 - MARGIN), chunk_of(x1 + MARGIN, y1 + MARGIN)):
            self._drop(key)

    def keys_under(self, lens: Lens, area: pygame.Rect) -> Iterator[Key]:
        """The chunks with cells whose corner may fall in an area of the flattened map."""
        heights = (-1, self.cut.level + 1)
        corners = (area.topleft, area.topright, area.bottomleft, area.bottomright)
        xs, ys = zip(*(turn(*lens.raised(*at, z), -self.cut.rotation) for at in corners for z in heights), strict=True)
        for key in self._keys(chunk_of(floor(min(xs)) - 1, floor(min(ys)) - 1), chunk_of(ceil(max(xs)), ceil(max(ys)))):
            x, y = key[0] * CHUNK - 1, key[1] * CHUNK - 1
            box = Box((x, y, -1), (x + CHUNK - 1, y + CHUNK - 1, self.cut.level))
            if lens.bounds(box, self.cut.rotation).inflate(2, 2).colliderect(area):
                yield key

    def platforms(self) -> Iterator[tuple[Platform, Layout, Vector]]:
        """Each platform's layout as if it were at the origin, and how far from there it is in view space."""
        for platform in self.world.grid.platforms:
            if (at := self.world.position(platform)) is not None:
                u, v = turn(at[0], at[1], self.cut.rotation)
                yield platform, self._platform(platform, at), (u, v, at[Z])

    def platform_items(self) -> list[Items]:
        return [layout.items.moved(*offset) for _, layout, offset in self.platforms()]

    def _platform(self, platform: Platform, at: Vector) -> Layout:
        width, depth, height = platform.voxels.shape
        x, y, z = map(round, at)
        voxels = platform.voxels
        if self.world.known is not None:
            mask = self.world.known if self.world.seen is None else self.world.seen
            voxels = voxels * excerpt(mask, Box.sized((x, y, z), voxels.shape))
        level = min(max(self.cut.level - z, -1), height - 1)
        key = level, voxels.tobytes() if voxels is not platform.voxels else None
        if platform.id not in self._platforms or self._platforms[platform.id][0] != key:
            box = Box((-1 - MARGIN, -1 - MARGIN, -1), (width + MARGIN, depth + MARGIN, height + 1))
            block = Block(self.world, self.cut._replace(level=level), box, excerpt(voxels, box))
            self._platforms[platform.id] = key, Layout(block, terrain=False)
        return self._platforms[platform.id][1]
