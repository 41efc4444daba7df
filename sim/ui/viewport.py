"""A map on a screen, with the habits that every tab shares (see HELP) and the level strip.

    view = Viewport(grid)                   # view.scene is its `Scene`: set tokens, tints and state there
    view.on_click = self.clicked            # each handler gets a `Pointer`
    view.draw(ui, area, under=self.routes)  # in Screen.draw; `view.pointer` is then what is hovered, or None
    view.update(seconds)                    # in Screen.update, if you use `follow`

The left button gives `on_press`, then `on_drag` for each move, then `on_release`; and `on_click` before that if the
pointer stayed put. The right button gives `on_menu` if it did not pan.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import dist

import pygame
from pygame import Rect

from sim.grid.model import FEET_PER_CELL, Grid, Vector
from sim.ui import theme
from sim.ui.input import COMMAND_KEYS, Region
from sim.ui.paint import Point
from sim.ui.scene import Camera, Painter, Pick, Scene, TokenView
from sim.ui.screen import HelpSection
from sim.ui.widgets import Ui

HELP: HelpSection = (
    "Looking around",
    (
        ("Right or middle drag", "Pan; so do the arrow keys"),
        ("Wheel, + and -", "Zoom at the pointer"),
        ("PgUp, PgDn", "Cut the map at a higher or lower level"),
        ("[ and ]", "Turn the view"),
        ("V", "Change between plan and 3D"),
        ("Shift+V", "Show near walls in full, or lower them"),
        ("Home", "Fit the whole map"),
    ),
)
DRAG_THRESHOLD = 5
STRIP_WIDTH = 52


@dataclass(frozen=True)
class Pointer:
    pixel: Point
    pick: Pick | None  # the terrain there; `view.camera.cell_at(pixel, level)` gives a cell in mid-air
    token: TokenView | None  # the badge there
    shift: bool
    ctrl: bool
    alt: bool


Handler = Callable[[Pointer], object]


class Viewport:
    def __init__(self, grid: Grid) -> None:
        self.scene = Scene(grid)
        self.on_press: Handler | None = None
        self.on_drag: Handler | None = None
        self.on_release: Handler | None = None
        self.on_click: Handler | None = None
        self.on_menu: Handler | None = None
        self.on_hover: Callable[[Pointer | None], object] | None = None  # before a frame, if `pointer` has changed
        self.on_first_fit: Callable[[Ui], object] | None = None
        self.pointer: Pointer | None = None
        self.pressed: Pointer | None = None  # where the left button went down, until it is released
        self.covered_below = 0  # points at the bottom that the screen draws over, which `fit` keeps clear
        self._fitted = True  # keep fitting as the window changes, until the camera is moved
        self._fitted_for: object = None
        self._pixel: Point = (0, 0)
        self._down: dict[int, Point] = {}
        self._dragged = False
        self._following: Vector | None = None

    @property
    def camera(self) -> Camera:
        return self.scene.camera

    def fit(self) -> None:
        self._fitted, self._fitted_for, self._following = True, None, None

    def refit(self) -> None:
        """There is more or less to show: fits it, unless the user has moved the camera."""
        self._fitted_for = None

    def follow(self, point: Vector) -> None:
        """Glides until a point is well in view. Nothing moves while the whole map is fitted."""
        self._following = None if self._fitted else point

    def look_at(self, point: Vector, unit: int | None = None) -> None:
        """Jumps to a point; `unit` is the zoom, as half a tile's width in pixels."""
        self._fitted = False
        self.camera.look_at(point, unit)

    def update(self, seconds: float) -> bool:
        if self._following and not self.camera.follow(self._following, min(1, seconds * 9)):
            self._following = None
        return self._following is not None

    def set_level(self, level: int) -> None:
        self.camera.level = min(max(level, 0), self.scene.grid.size[2] - 1)

    def _climb(self, levels: float) -> None:
        self.set_level(self.camera.level + round(levels))

    def _set_view(self, turns: int, plan: bool) -> None:
        self.camera.set_view(self.camera.rotation + turns, plan)
        self._fitted_for = None

    def _toggle_walls(self) -> None:
        self.camera.low_walls = not self.camera.low_walls

    def _pan(self, right: float, down: float) -> None:
        self._fitted, self._following = False, None
        self.camera.pan(right, down)

    def _zoom(self, steps: int) -> None:
        self._fitted = False
        self.camera.zoom(steps, self._pixel if self.pointer else None)

    def _pointer_at(self, pixel: Point) -> Pointer:
        mods = pygame.key.get_mods()
        shift, ctrl, alt = (bool(mods & mask) for mask in (pygame.KMOD_SHIFT, COMMAND_KEYS, pygame.KMOD_ALT))
        return Pointer(pixel, self.scene.pick(pixel), self.scene.token_at(pixel), shift, ctrl, alt)

    def _tell(self, handler: Handler | None) -> None:
        if handler:
            handler(self._pointer_at(self._pixel))

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._zoom(event.y)
            return
        before, self._pixel = self._pixel, event.pos
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._dragged = self._dragged and bool(self._down)
            self._down[event.button] = event.pos
            if event.button == pygame.BUTTON_LEFT:
                self.pressed = self._pointer_at(event.pos)
                self._tell(self.on_press)
        elif event.type == pygame.MOUSEMOTION:
            self._move(before, event.buttons)
        elif self._down.pop(event.button, None) is not None:
            if event.button == pygame.BUTTON_LEFT:
                self._tell(None if self._dragged else self.on_click)
                self._tell(self.on_release)
                self.pressed = None
            elif event.button == pygame.BUTTON_RIGHT and not self._dragged:
                self._tell(self.on_menu)

    def _move(self, before: Point, buttons: tuple[int, ...]) -> None:
        self._down = {button: at for button, at in self._down.items() if buttons[button - 1]}  # a release can be lost
        if pygame.BUTTON_LEFT not in self._down:
            self.pressed = None
        if not self._down:
            return
        if not self._dragged:
            before = next(iter(self._down.values()))
            self._dragged = dist(before, self._pixel) >= DRAG_THRESHOLD
        if self._dragged and self._down.keys() - {pygame.BUTTON_LEFT}:
            self._pan(self._pixel[0] - before[0], self._pixel[1] - before[1])
        elif self._dragged:
            self._tell(self.on_drag)

    def draw(self, ui: Ui, rect: Rect, under: Painter | None = None, over: Painter | None = None) -> None:
        """`under` draws overlays before the tokens, and `over` after them."""
        camera = self.camera
        camera.rect = ui.pixels(rect)
        clear = ui.pixels(
            Rect(rect.x + STRIP_WIDTH + 20, rect.y + 24, rect.w - STRIP_WIDTH - 32, rect.h - 36 - self.covered_below)
        )
        if self._fitted and self._fitted_for != clear:
            self._fitted_for = clear
            self.scene.fit(clear, ui.px(56))
        first_fit, self.on_first_fit = self.on_first_fit, None
        if first_fit and self._fitted:
            first_fit(ui)
        hovered = ui.region(Region(rect, "map", on_event=self._handle))
        pointer = self._pointer_at(ui.input.pixel) if hovered else None
        if pointer != self.pointer:
            self.pointer = pointer
            if self.on_hover:
                self.on_hover(pointer)
        if not self.scene.draw(ui.surface, under, over, ui.scale, hurry=True):
            ui.again = True
        self._strip(ui, rect)
        for key, right, down in (("Left", 1, 0), ("Right", -1, 0), ("Up", 0, 1), ("Down", 0, -1)):
            ui.shortcut(key, partial(self._pan, right * ui.px(60), down * ui.px(60)))
        for key, action, step in (
            ("PgUp", self._climb, 1),
            ("PgDn", self._climb, -1),
            ("+", self._zoom, 1),
            ("-", self._zoom, -1),
        ):
            ui.shortcut(key, partial(action, step))
        ui.shortcut("[", partial(self._set_view, -1, camera.plan))

    def _strip(self, ui: Ui, rect: Rect) -> None:
        camera, levels = self.camera, self.scene.grid.size[2]
        count = min(levels, 9, max(1, (rect.height - self.covered_below - 170) // 27))
        lowest = min(max(camera.level - count // 2, 0), levels - count)
        strip = Rect(rect.x + 12, rect.y + 12, STRIP_WIDTH, 27 * (count + 4) + 44)
        ui.panel(strip, 9)
        ui.region(Region(strip, on_wheel=self._climb))
        row = Rect(strip.x + 4, strip.y + 4, STRIP_WIDTH - 8, 25)
        ui.text("Level", row, 11, theme.FAINT, align="centre")
        button = partial(ui.button, style="flat", size=11)
        for level in reversed(range(lowest, lowest + count)):
            row = row.move(0, 27)
            button(row, f"{level * FEET_PER_CELL} ft", partial(self.set_level, level), selected=level == camera.level)
        ui.box(Rect(row.x + 6, row.bottom + 5, row.width - 12, 1), theme.LINE, 0)
        row = row.move(0, 36)
        button(row, "Turn", partial(self._set_view, 1, camera.plan), "]", tooltip="Turn the view")
        button(
            row.move(0, 27),
            "Plan",
            partial(self._set_view, 0, not camera.plan),
            "V",
            tooltip="Look from above",
            selected=camera.plan,
        )
        button(
            row.move(0, 54),
            "Walls",
            self._toggle_walls,
            "Shift+V",
            tooltip="Show near walls in full",
            selected=not camera.low_walls,
        )
        button(row.move(0, 81), "Fit", self.fit, "Home", tooltip="Fit the whole map")
