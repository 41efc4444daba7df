"""A map with its state, ready to draw and to pick from. See the package's docstring for its use."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
import pygame

from sim.grid.model import Box, Cell, Grid, Vector
from sim.ui.paint import Point
from sim.ui.scene import picking, pictures
from sim.ui.scene.block import MARGIN, Cut
from sim.ui.scene.camera import Camera, Lens
from sim.ui.scene.features import draw_features
from sim.ui.scene.items import Items
from sim.ui.scene.overlay import Overlay, middle_of
from sim.ui.scene.sprites import Sprites
from sim.ui.scene.terrain import Terrain
from sim.ui.scene.tiles import Tiles
from sim.ui.scene.tints import Tint
from sim.ui.scene.tokens import Placed, Stance, draw_tokens, ground_from, stance
from sim.ui.scene.views import MapState, Mask, TokenView
from sim.ui.scene.world import World, grown, true_box

Painter = Callable[[Overlay], None]


class Scene:
    """Set `tokens`, `tints` and `labels` freely between frames. Use one Scene for each view of a map."""

    def __init__(self, grid: Grid) -> None:
        self._world = World(grid)
        self.camera = Camera(pygame.Rect(0, 0, 1280, 720), self._world.reading_level())
        self.tokens: Sequence[TokenView] = ()
        self.tints: Sequence[Tint] = ()
        self.labels = True  # name fields, zones and nodes, and give the heights of tokens
        self.headroom = 0  # a level that `fit` leaves room for, even while the cut is lower
        self._tiles: Tiles | None = None
        self._tinted: dict[Tint, Items] = {}
        self._extras_changed = True
        self._stances: dict[TokenView, Stance] = {}
        self._placed: list[Placed] = []
        self.fit()

    @property
    def grid(self) -> Grid:
        return self._world.grid

    def unreadable_pictures(self) -> list[str]:
        return [str(picture.path) for picture in self.grid.pictures if not pictures.is_readable(picture)]

    def fit(self, within: pygame.Rect | None = None, largest: int = 56) -> None:
        """Shows the whole map up to the level, or all that is known of it."""
        self.camera.fit(self._extent(), within, largest)

    def fitting_unit(self, within: pygame.Rect) -> float:
        """The zoom at which the map would just fill a rectangle, if zoom did not come in steps."""
        bounds = Lens(100, self.camera.plan).bounds(self._extent(), self.camera.rotation)
        return 100 * min(within.width / bounds.width, within.height / bounds.height)

    def _extent(self) -> Box:
        known = self._world.known
        box = (None if known is None else true_box(known)) or self.grid.box
        return Box((*box.low[:2], 0 if self.grid.open else -1), (*box.high[:2], max(self.camera.level, self.headroom)))

    def set_grid(self, grid: Grid, changed: Box | None = None) -> None:
        """Shows another version of the map. If it differs only inside `changed`, only that is drawn again."""
        old, self._world = self._world, World(grid)
        self._world.state = old.state
        same_size = grid.size == old.grid.size
        if same_size:
            self._world.known, self._world.seen = old.known, old.seen
        if changed and same_size and self._tiles:
            self._tiles.terrain.set_world(self._world)
            self.invalidate(changed)
        else:
            self._tiles = None

    def invalidate(self, box: Box) -> None:
        """Call it after changing the voxels of a box in place."""
        self._world.veils.clear()
        if self._tiles:
            self._tiles.terrain.invalidate(box)
            (x0, y0, _), (x1, y1, _) = box.low, box.high
            self._repaint(Box((x0 - MARGIN, y0 - MARGIN, -1), (x1 + MARGIN, y1 + MARGIN, self.camera.level)))
            for tint in self._tinted:
                self._tinted[tint] = tint.items(self._world, self._tiles.terrain.cut)

    def _repaint(self, box: Box | None) -> None:
        self._extras_changed = True
        self._stances.clear()
        if self._tiles and box:
            self._tiles.invalidate(box)

    def set_state(self, state: MapState) -> None:
        """Cheap enough for every frame: only what differs from the last state is drawn again."""
        world, grid, old = self._world, self.grid, self._world.state
        if state == old:
            return
        before = [world.platform_box(platform) for platform in grid.platforms]
        # Copied, so that a caller may go on changing its own dictionaries.
        names = ("doors", "fields", "zones", "nodes", "platforms")
        world.state = replace(state, **{name: dict(getattr(state, name)) for name in names})  # type: ignore[arg-type]
        for platform, was in zip(grid.platforms, before, strict=True):
            if old.platforms.get(platform.id, platform.at) != world.position(platform):
                for box in filter(None, (was, world.platform_box(platform))):
                    self._repaint(grown(box, 1))
        nodes = (node for network in grid.networks for node in network.nodes)
        parts: dict[str, Iterable[tuple[str | None, Box]]] = {
            "doors": ((barrier.id, barrier.box) for barrier in grid.barriers),
            "fields": ((field.id, field.box) for field in world.fields()),
            "zones": ((zone.id, zone.box) for zone in world.zones()),
            "nodes": ((node.id, Box(cell, cell)) for node in nodes for cell in (node.at, *node.pads)),
        }
        for name, boxes in parts.items():
            then, now = getattr(old, name), getattr(state, name)
            for key, box in boxes if then != now else ():
                if then.get(key) != now.get(key):
                    self.invalidate(box)

    def set_sight(self, known: Mask | None, seen: Mask | None = None) -> None:
        """Player view: only `known` cells are drawn or picked, and those not `seen` now are dim. None shows all.

        Both are boolean arrays of the map's size, in which the solid cells that were seen are true as well.
        Tokens are not filtered: leave the hidden ones out of `tokens`.
        """
        world = self._world
        pairs = ((world.known, known), (world.seen, seen))
        world.known, world.seen = (None if mask is None else np.array(mask, bool) for mask in (known, seen))
        world.known_parts.clear()
        world.veils.clear()
        for old, new in pairs:
            if (old is None) != (new is None):
                self._tiles = None
            elif old is not None and (changed := true_box(old != new)):
                self.invalidate(changed)
                if self._tiles:
                    self._tiles.withhold()

    def _view(self) -> Tiles:
        camera, old = self.camera, self._tiles
        camera.level = min(max(camera.level, 0), self.grid.size[2] - 1)
        cut = Cut(camera.rotation, camera.level, camera.plan, camera.low_walls)
        if old and (old.terrain.cut, old.lens) == (cut, camera.lens):
            return old
        terrain = old.terrain if old and old.terrain.cut == cut else Terrain(self._world, cut)
        self._tiles = Tiles(terrain, old.sprites if old and old.lens == camera.lens else Sprites(camera.lens))
        if old and (old.terrain.cut.rotation, old.lens.plan) == (cut.rotation, cut.plan):
            self._tiles.stand_in = old.stand_in or old
        self._tinted.clear()
        self._repaint(None)
        return self._tiles

    def pick(self, pixel: Point) -> picking.Pick | None:
        """The cell and face drawn at a pixel. For a cell in mid-air, use `camera.cell_at`."""
        tiles, (left, top) = self._view(), self.camera.origin
        u, v = tiles.lens.raised(pixel[0] + 0.5 - left, pixel[1] + 0.5 - top, 0)
        return picking.pick(tiles.terrain, u, v, tiles.lens.slope)

    def ground_under(self, cell: Cell, pull: str = "down") -> Vector | None:
        """The first known surface that way from a cell; None if there is nothing."""
        return ground_from(self._world, middle_of(cell), pull)

    def is_floored(self, cell: Cell) -> bool:
        return bool(self._world.floored(np.array([cell]))[0])

    def token_at(self, pixel: Point) -> TokenView | None:
        """The frontmost token whose badge was drawn at a pixel."""
        return next((token for token, rect in self._placed[::-1] if rect.collidepoint(pixel) and not token.ghost), None)

    def token_rect(self, token_id: str) -> pygame.Rect | None:
        return next((rect for token, rect in self._placed if token.id == token_id and not token.ghost), None)

    def draw(
        self,
        target: pygame.Surface,
        under: Painter | None = None,
        over: Painter | None = None,
        scale: float = 1.0,
        hurry: bool = False,
    ) -> bool:
        """Draws into `camera.rect`, calling `under` before the tokens and `over` after them.

        In a hurry, part of a large new view may be left for later frames; the result is then False.
        """
        tiles = self._view()
        self._update_extras(tiles)
        clip = target.get_clip()
        target.set_clip(self.camera.rect.clip(clip))
        complete = tiles.draw(target, self.camera, hurry)
        overlay = Overlay(target, self.camera, scale)
        labels = self.labels and self.camera.lens.unit >= 6
        draw_features(overlay, self._world, labels)
        if under:
            under(overlay)
        self._placed = draw_tokens(overlay, self._tokens_in_view(tiles), labels)
        if over:
            over(overlay)
        overlay.finish()
        target.set_clip(clip)
        return complete

    def _update_extras(self, tiles: Tiles) -> None:
        if list(self._tinted) != list(self.tints):
            for tint in self._tinted.keys() ^ set(self.tints):
                if tint.box:
                    tiles.invalidate(tint.box)
            cut = tiles.terrain.cut
            self._tinted = {tint: self._tinted.get(tint) or tint.items(self._world, cut) for tint in self.tints}
            self._extras_changed = True
        if self._extras_changed:
            tiles.extras = [*tiles.terrain.platform_items(), *self._tinted.values()]
            self._extras_changed = False

    def _tokens_in_view(self, tiles: Tiles) -> list[tuple[TokenView, Stance]]:
        camera = self.camera
        near = camera.rect.inflate(10 * camera.lens.unit, 16 * camera.lens.unit)
        shown = [token for token in self.tokens if near.collidepoint(camera.project(token.at))]
        self._stances = {
            token: self._stances.get(token) or stance(tiles.terrain, tiles.lens.slope, token) for token in shown
        }
        return list(self._stances.items())
