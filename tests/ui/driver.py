"""Drives the window without a display, by the events that a mouse and keyboard would send.

with Driver("Play") as user:          # or Driver(MyScreen), for a screen that is not registered
    user.drop(path)
    user.click("End turn")            # a button, card or form entry by name; or a pixel
    user.click(user.cell(user.screen.view, (3, 4, 0)), hold="ctrl")
    user.key("Ctrl+Z")
    user.settle()                     # until animations end
"""

import os
from contextlib import contextmanager

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame

from sim.ui.scene import floor_of
from sim.ui.window import Window

LEFT, MIDDLE, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT
MODS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
KEYS = {"enter": "return", "esc": "escape", "pgup": "page up", "pgdn": "page down", "del": "delete", "+": "="}


class Driver:
    def __init__(self, screen, size=(1280, 720), scale=1.0):
        registered = isinstance(screen, str)
        self.window = Window(size=size, scale=scale) if registered else Window({"Play": screen}, size, scale)
        self._buttons = [0, 0, 0]
        pygame.event.clear()
        self.window.show(screen if registered else "Play")
        self.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.window.close()

    @property
    def screen(self):
        return self.window.screen

    @property
    def dialog(self):
        return self.window.dialogs[-1] if self.window.dialogs else None

    @property
    def toasts(self):
        return [toast.words for toast in self.window.toasts]

    def send(self, kind, **fields):
        self.window.handle(pygame.Event(kind, fields))
        self.wait()

    def wait(self, seconds=0.0):
        """One turn of the event loop. Returns whether it drew."""
        for event in pygame.event.get():
            if event.type >= pygame.USEREVENT:
                self.window.handle(event)
        return self.window.tick(seconds)

    def settle(self, most_seconds=60):
        for _ in range(most_seconds * 10):
            if not self.wait(0.1):
                return
        raise AssertionError("the window never came to rest")

    def find(self, name):
        """The topmost region of that name; its `disabled` and `tooltip` can be checked."""
        regions = [region for region in self.window.input.regions if region.name and region.rect]
        found = [region for region in regions if region.name == name]
        assert found, f"no {name!r} among {[region.name for region in regions]}"
        return found[-1]

    def cell(self, view, cell, side="down"):
        """The pixel in the middle of a cell's face."""
        return tuple(map(int, view.camera.project(floor_of(cell, pull=side))))

    def token(self, view, token_id):
        return view.scene.token_rect(token_id).center

    def _pixel(self, where):
        return self.window.ui.pixels(self.find(where).rect).center if isinstance(where, str) else where

    @contextmanager
    def holding(self, keys):
        pygame.key.set_mods(sum(MODS[key] for key in keys.lower().split("+") if key))
        try:
            yield
        finally:
            pygame.key.set_mods(0)

    def move(self, where):
        self.send(pygame.MOUSEMOTION, pos=self._pixel(where), rel=(0, 0), buttons=tuple(self._buttons))

    def drag(self, start, *path, button=LEFT, hold=""):
        pixels = [self._pixel(where) for where in (start, *path)]
        with self.holding(hold):
            self.move(pixels[0])
            self._buttons[button - 1] = 1
            self.send(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=button)
            for pixel in pixels[1:]:
                self.move(pixel)
            self._buttons[button - 1] = 0
            self.send(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=button)

    def click(self, where, button=LEFT, hold=""):
        self.drag(where, button=button, hold=hold)

    def wheel(self, where, turns):
        self.move(where)
        self.send(pygame.MOUSEWHEEL, x=0, y=turns)

    def key(self, keys):
        held, _, name = keys[:-1].lower().rpartition("+")
        name += keys[-1].lower()
        with self.holding(held):
            fields = {"key": pygame.key.key_code(KEYS.get(name, name)), "mod": pygame.key.get_mods(), "unicode": ""}
            self.send(pygame.KEYDOWN, **fields)
            self.send(pygame.KEYUP, **fields)

    def type(self, words):
        self.send(pygame.TEXTINPUT, text=words)

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    def resize(self, size):
        self.window.native.size = size
        self.send(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    def close(self):
        """Asks to close, as the window's own button does."""
        self.send(pygame.WINDOWCLOSE)

    def save_picture(self, path):
        pygame.image.save(self.window.native.get_surface(), path)
