"""The terrain as square pictures, painted when first seen and then only copied to the screen."""

import random
from collections.abc import Iterator
from math import inf
from time import perf_counter

import numpy as np
import pygame

from sim.grid.model import Box
from sim.ui import theme
from sim.ui.scene import pictures
from sim.ui.scene.camera import Camera, Lens
from sim.ui.scene.items import Items, Layer, Z, joined, paint_order
from sim.ui.scene.props import cell_bounds
from sim.ui.scene.sprites import Sprites
from sim.ui.scene.terrain import Key, Terrain

MOST_PIXELS = 20_000_000
PATIENCE = 0.025  # seconds of painting in one frame, after which the rest waits for the next


class Tiles:
    """For one terrain and one lens. Areas are in the pixels of the flattened map, whose origin is the world's."""

    def __init__(self, terrain: Terrain, sprites: Sprites) -> None:
        self.terrain, self.sprites = terrain, sprites
        self.lens: Lens = sprites.lens
        self.side = 64 if self.lens.unit <= 2 else 128 if self.lens.unit <= 12 else 256
        self.extras: list[Items] = []  # tints and platforms
        self.stand_in: Tiles | None = None  # the view before, shown until this one is painted
        self._tiles: dict[Key, pygame.Surface] = {}
        self._stale: set[Key] = set()
        self._reach = cell_bounds(self.lens)

    def _keys(self, area: pygame.Rect) -> Iterator[Key]:
        for row in range(area.top // self.side, (area.bottom - 1) // self.side + 1):
            for column in range(area.left // self.side, (area.right - 1) // self.side + 1):
                yield column, row

    def _area(self, key: Key) -> pygame.Rect:
        return pygame.Rect(key[0] * self.side, key[1] * self.side, self.side, self.side)

    def invalidate(self, box: Box) -> None:
        area = self.lens.bounds(box, self.terrain.cut.rotation).inflate(self.lens.unit, self.lens.unit)
        self._stale.update(key for key in self._tiles if area.colliderect(self._area(key)))

    def withhold(self) -> None:
        """Forgets outdated pictures, which may show what must now be hidden."""
        self.stand_in = None
        while self._stale:
            self._tiles.pop(self._stale.pop(), None)

    def draw(self, target: pygame.Surface, camera: Camera, hurry: bool) -> bool:
        """Returns whether the picture is complete, as it always is unless in a hurry."""
        left, top = camera.origin
        view = camera.rect.move(-left, -top)
        keys = list(self._keys(view))
        wanted = [key for key in keys if key not in self._tiles or key in self._stale]
        wanted.sort(key=lambda key: -pygame.Vector2(self._area(key).center).distance_squared_to(view.center))
        if hurry and not wanted:
            # One tile just out of view, so that panning seldom has a whole row to paint at once.
            around = self._keys(view.inflate(2 * self.side, 2 * self.side))
            wanted = [key for key in around if key not in self._tiles][:1]
        deadline = perf_counter() + PATIENCE if hurry else inf
        while wanted and perf_counter() < deadline:
            key = wanted.pop()
            self._tiles[key] = self._paint(self._area(key))
            self._stale.discard(key)
        if wanted:
            target.fill(theme.SPACE, camera.rect)
            if self.stand_in:
                self.stand_in._stretch(target, camera, self.lens.unit / self.stand_in.lens.unit)
        else:
            self.stand_in = None
        for key in keys:
            if (tile := self._tiles.pop(key, None)) is not None:
                self._tiles[key] = tile  # now the last to be forgotten
                target.blit(tile, (left + key[0] * self.side, top + key[1] * self.side))
        while len(self._tiles) > max(MOST_PIXELS // self.side**2, 2 * len(keys)):
            del self._tiles[next(iter(self._tiles))]
        return not wanted

    def _stretch(self, target: pygame.Surface, camera: Camera, ratio: float) -> None:
        left, top = camera.origin
        side = self.side * ratio
        for (column, row), tile in self._tiles.items():
            rect = pygame.Rect(left + column * side, top + row * side, side + 1, side + 1)
            if ratio <= 4 and rect.colliderect(camera.rect):
                target.blit(pygame.transform.scale(tile, rect.size), rect)

    def _paint(self, area: pygame.Rect) -> pygame.Surface:
        world, cut = self.terrain.world, self.terrain.cut
        tile = pygame.Surface(area.size, depth=32)
        tile.fill(theme.SPACE)
        if world.grid.open:
            _scatter_stars(tile, area)
        reach = self._reach
        near = pygame.Rect(area.x - reach.right, area.y - reach.bottom, area.w + reach.w, area.h + reach.h)
        layouts = [self.terrain.chunk(key).items for key in self.terrain.keys_under(self.lens, near)]
        found = joined([self._inside(part, near) for part in (*layouts, *self.extras)])
        found = found.take(np.argsort(found.order, kind="stable"))
        done = 0
        for picture in sorted(world.grid.pictures, key=lambda picture: picture.box.low[Z]):
            if picture.box.low[Z] <= cut.level:
                under = int(np.searchsorted(found.order, paint_order(0, 0, picture.box.low[Z], Layer.PICTURE, True)))
                self._stamp(tile, area, found.take(slice(done, under)))
                pictures.lay(tile, area, picture, world, self.lens, cut.rotation)
                done = under
        self._stamp(tile, area, found.take(slice(done, None)))
        return tile

    def _inside(self, part: Items, area: pygame.Rect) -> Items:
        x, y = self.lens.flat(*part.at.T)
        return part.take(np.flatnonzero((x > area.left) & (x < area.right) & (y > area.top) & (y < area.bottom)))

    def _stamp(self, tile: pygame.Surface, area: pygame.Rect, part: Items) -> None:
        if not len(part.code):
            return
        codes, which = np.unique(part.code, return_inverse=True)
        surfaces, offsets = zip(*(self.sprites[code] for code in codes.tolist()), strict=True)
        places = np.round(np.stack(self.lens.flat(*part.at.T), axis=1)).astype(np.int64)
        xs, ys = (places + np.array(offsets)[which] - area.topleft).T.tolist()
        tile.fblits(zip(map(surfaces.__getitem__, which.tolist()), zip(xs, ys, strict=True), strict=True))


def _scatter_stars(tile: pygame.Surface, area: pygame.Rect) -> None:
    chance = random.Random(area.x * 100_003 + area.y)
    for _ in range(int(area.w * area.h / 9000 + chance.random())):
        glow = chance.random() ** 2
        size = 2 if glow > 0.7 else 1
        place = chance.randrange(area.w - 1), chance.randrange(area.h - 1)
        tile.fill(theme.mix(theme.SPACE, theme.SHIELD, 0.18 + 0.55 * glow), (place, (size, size)))
