"""The window and its event loop. A command opens it with `launch("Play", path)`.

A screen reaches it as `self.window`, for `toast`, `push` (a dialog), `show` and `hand` (another tab), `redraw`,
`post` (from another thread) and `open_second` (a window for the players).
"""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from queue import SimpleQueue

import pygame
from platformdirs import user_config_path

from sim.files.disk import read_text, write_text
from sim.files.errors import FileError
from sim.grid.model import Colour
from sim.text import inert
from sim.ui import theme
from sim.ui.chrome import BAR_HEIGHT, Toast, draw_toasts, draw_top_bar, icon
from sim.ui.dialogs import Dialog, Help, Question
from sim.ui.input import KEY_REPEAT, MOUSE_EVENTS, Action, Input
from sim.ui.screen import SCREENS, HelpSection, Screen
from sim.ui.widgets import Command, Ui

ScreenMaker = str | Callable[["Window"], Screen]
SCALES = (0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)
FRAME, NAP = 1 / 60, 1 / 30  # seconds between looks at the event queue, when in use and when idle
MOST_OF_DESKTOP = 0.9  # or the title bar would be off a laptop's screen
TOOLTIP_DELAY = 0.35
TOAST_AT_LEAST = 2  # seconds, after which a click clears it
_HELP: HelpSection = (
    "The window",
    (
        ("Ctrl+1 to Ctrl+4", "Change tab"),
        ("Ctrl++, Ctrl+-", "Larger or smaller interface"),
        ("F1", "This list"),
        ("Cmd", "On a Mac, does all that Ctrl does"),
    ),
)


class Window:
    def __init__(
        self,
        screens: Mapping[str, ScreenMaker] = SCREENS,
        size: tuple[int, int] | None = None,
        scale: float | None = None,
        top_bar: bool = True,
    ) -> None:
        pygame.display.init()
        if pygame.display.get_driver() == "x11":  # which takes pixels directly, and so need not load OpenGL
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.set_allow_screensaver(True)
        pygame.key.set_repeat(*KEY_REPEAT)
        desktop = pygame.display.get_desktop_sizes()[0]
        scale = scale or max(step for step in SCALES if step <= max(1, desktop[1] / 1080))
        size = size or (
            round(min(1600 * scale, desktop[0] * MOST_OF_DESKTOP)),
            round(min(900 * scale, desktop[1] * MOST_OF_DESKTOP)),
        )
        self.native = pygame.Window("Driftgrid", size, resizable=True)
        self.native.minimum_size = 640, 420
        self.native.set_icon(icon())
        self.native.get_surface()
        self.input = Input(partial(self.toast, colour=theme.WARNING))
        self.input.scale = scale
        self.ui = Ui(self.input)
        self.tab = ""
        self.dialogs: list[Dialog] = []
        self.toasts: list[Toast] = []
        self.others: list[Window] = []
        self.is_open = True
        self.crashed = False  # it is closing by an error or an interrupt, so nobody was asked about unsaved work
        self._makers, self._top_bar = screens, top_bar
        self._screens: dict[str, Screen] = {}
        self._posted: SimpleQueue[Action] = SimpleQueue()
        self._dirty = self._outdated = True  # needs drawing; and its regions may be wrong too
        self._objection: Dialog | None = None  # the question that a screen asked about closing
        self._resting = 0.0  # how long the pointer has been on one region

    @property
    def screen(self) -> Screen:
        return self._screens[self.tab]

    def show(self, tab: str) -> Screen:
        """Changes tab, and returns its screen, so that something can be handed to it."""
        if tab != self.tab:
            if tab not in self._screens:
                maker = self._makers[tab]
                self._screens[tab] = (resolve_name(maker) if isinstance(maker, str) else maker)(self)
            previous = self._screens.get(self.tab)
            if previous:
                previous.leave()
            self.tab = tab
            self.screen.enter(previous)
            self.redraw()
        return self.screen

    def hand(self, tab: str, work: object) -> None:
        """Changes tab, and gives it a `Loaded` scenario or a `Session`: see `Screen.take`."""
        sender = self.tab
        self.show(tab).take(work, sender)

    def redraw(self) -> None:
        self._dirty = self._outdated = True
        for second in self.others:
            second.redraw()

    def toast(self, words: str, colour: Colour = theme.ACCENT) -> None:
        others = [toast for toast in self.toasts if toast.words != words]
        self.toasts = [*others[-3:], Toast(words, colour)]
        self.redraw()

    def push(self, dialog: Dialog) -> None:
        dialog.window = self
        self.dialogs.append(dialog)
        self.redraw()

    def post(self, action: Action) -> None:
        """Has the event loop call `action` soon. It is the only method that other threads may use."""
        self._posted.put(action)

    def open_second(self, maker: ScreenMaker) -> "Window":
        """A window with no top bar, which this one's `redraw` reaches too. See its `is_open`, or call its `close`."""
        second = Window({"second": maker}, (1280, 720), self.input.scale, top_bar=False)
        second.show("second")
        self.others.append(second)
        return second

    def request_close(self, agreed: tuple[Screen, ...] = ()) -> None:
        """Closes, unless a screen objects."""
        if self._objection in self.dialogs:
            return
        for screen in list(self._screens.values()):
            count = len(self.dialogs)
            if screen not in agreed and not screen.may_close(partial(self.request_close, (*agreed, screen))):
                self._objection = self.dialogs[-1] if len(self.dialogs) > count else None
                return
        self.close()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            for other in self.others:
                other.close()
            for screen in self._screens.values():
                screen.close()
            self.native.destroy()

    def _rescale(self, steps: int) -> None:
        nearest = min(range(len(SCALES)), key=lambda index: abs(SCALES[index] - self.input.scale))
        self.input.scale = SCALES[min(max(nearest + steps, 0), len(SCALES) - 1)]
        self.toasts.clear()
        self.toast(f"Interface size {self.input.scale:.0%}")

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            self.push(Question("There is a problem with the file", str(error)))

    def handle(self, event: pygame.Event) -> None:
        for second in self.others:
            if second.is_open and getattr(event, "window", None) is second.native:
                second.handle(event)
                return
        if not self.is_open or self.input.is_echo(event):
            return
        if self._outdated and event.type in (
            pygame.MOUSEBUTTONDOWN,
            pygame.MOUSEBUTTONUP,
            pygame.KEYDOWN,
            pygame.TEXTINPUT,
        ):
            self.draw()  # so that quick input meets what the input before it brought up
        with self._showing_errors():
            if self.dialogs and self.dialogs[-1].handle(event):
                self.redraw()
            elif event.type in MOUSE_EVENTS:
                self._use_mouse(event)
            else:
                self._use_other(event)

    def _use_mouse(self, event: pygame.Event) -> None:
        before = self.input.under_mouse()
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.toasts = [toast for toast in self.toasts if toast.age < TOAST_AT_LEAST]
        self._dirty |= self.input.use_mouse(event)
        self._outdated |= event.type != pygame.MOUSEMOTION
        if event.type != pygame.MOUSEMOTION or self.input.under_mouse() is not before:
            self._resting = 0

    def _use_other(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.input.press_key(event)
        elif event.type == pygame.WINDOWLEAVE and not self.input.held:
            self.input.pixel = -1, -1
        elif event.type == pygame.DROPFILE:
            self.toast("Close the dialog first.") if self.dialogs else self.screen.open(Path(event.file))
        elif event.type in (pygame.WINDOWCLOSE, pygame.QUIT):
            self.request_close()
        elif event.type not in (pygame.KEYUP, pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            return
        self.redraw()

    def tick(self, seconds: float) -> bool:
        """Lets time pass, and draws if need be. Returns whether it drew."""
        with self._showing_errors():
            while self.is_open and not self._posted.empty():
                self.redraw()
                self._posted.get()()
            if self.is_open and self.screen.update(seconds):
                self.redraw()
        if not self.is_open:
            return False
        if self.dialogs and self.dialogs[-1].update(seconds):
            self._dirty = True
        for toast in self.toasts:
            toast.age += seconds
        if any(toast.is_over for toast in self.toasts):
            self.toasts = [toast for toast in self.toasts if not toast.is_over]
            self._dirty = True
        self._dirty |= self._resting < TOOLTIP_DELAY <= self._resting + seconds and self._has_tooltip()
        self._resting += seconds
        drew = self._dirty
        if drew:
            self.draw()
        self.others = [second for second in self.others if second.is_open]
        return any([drew, *(second.tick(seconds) for second in self.others)])

    def _has_tooltip(self) -> bool:
        region = self.input.under_mouse()
        return bool(region and (region.tooltip or region.disabled) and not self.input.held)

    def draw(self) -> None:
        ui, screen = self.ui, self.screen
        self._dirty = self._outdated = False
        ui.begin(self.native.get_surface())
        top = BAR_HEIGHT if self._top_bar else 0
        if not screen.covers_all:
            ui.surface.fill(theme.SPACE)
        screen.draw(ui, pygame.Rect(0, top, ui.area.width, ui.area.height - top))
        if self._top_bar:
            show_help = Command("Help", lambda: self.push(Help([*screen.help(), _HELP])), "F1")
            draw_top_bar(
                ui, screen.title, self.tab, self._makers, self.show, [*screen.commands(), show_help], self.push
            )
        for dialog in self.dialogs:
            ui.block()
            if dialog.dims:
                ui.surface.fill((110, 110, 120), special_flags=pygame.BLEND_RGB_MULT)
            ui.shortcut("Esc", dialog.cancel)
            dialog.draw(ui)
        ui.shortcut("Ctrl++", partial(self._rescale, 1))
        ui.shortcut("Ctrl+-", partial(self._rescale, -1))
        draw_toasts(ui, self.toasts)
        if self._resting >= TOOLTIP_DELAY and self._has_tooltip() and (region := self.input.under_mouse()):
            ui.tooltip(region)
        title = inert(f"{screen.title} – Driftgrid" if screen.title else "Driftgrid")
        if self.native.title != title:
            self.native.title = title
        self.native.flip()
        self._dirty |= ui.needs_another_frame()

    def run(self) -> None:
        last = busy_at = time.perf_counter()
        try:
            while self.is_open:
                began = time.perf_counter()
                events = pygame.event.get()
                closing = any(event.type == pygame.WINDOWCLOSE for event in events)
                for event in events:
                    if self.input.is_late_repeat(event, events):
                        continue
                    if not (closing and event.type == pygame.QUIT):  # the same request, told twice
                        self.handle(event)
                if self.tick(min(began - last, 0.1)) or events:
                    busy_at = began
                last = began
                # pygame.event.wait polls every millisecond, which costs more than this.
                time.sleep(max(0, began + (FRAME if began - busy_at < 1 else NAP) - time.perf_counter()))
        except BaseException:
            self.crashed = True
            raise
        finally:
            self.close()


class NoDisplay(FileError):
    """No window can be opened."""


def launch(tab: str, work: object = None, scale: float | None = None) -> None:
    """Opens the window on a tab, and returns when it is closed. A bad file, or no display, raises FileError.

    `work` is a path for the tab to `open`, or anything else for it to `take`.
    """
    remembered = user_config_path("driftgrid") / "interface-scale"
    with suppress(FileError, ValueError):
        scale = scale or SCALES[SCALES.index(float(read_text(remembered)))]
    try:
        window = Window(scale=scale)
    except pygame.error as error:
        raise NoDisplay.of("driftgrid", f"cannot open a window: {error}") from None
    try:
        if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise NoDisplay.of("driftgrid", "cannot open a window: there is no display")
        screen = window.show(tab)
        if isinstance(work, Path):
            screen.open(work)
        elif work is not None:
            screen.take(work, "")
        scale = window.input.scale
        window.run()
        if window.input.scale != scale:
            with suppress(FileError):
                write_text(remembered, f"{window.input.scale}\n")
    finally:
        window.close()
