"""Sends mouse and key events to whatever was drawn in the last frame."""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_lowercase

import pygame

from sim.ui.paint import Point

Action = Callable[[], object]
KEY_REPEAT = 350, 40  # milliseconds before the first, and between the others
COMMAND_KEYS = pygame.KMOD_CTRL | pygame.KMOD_GUI
MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
_REPEATING = {"left", "right", "up", "down", "pgup", "pgdn", "+", "-", ",", ".", "ctrl+z", "ctrl+shift+z", "ctrl+y"}
_REPEATING |= {"shift+,", "shift+."}
_KEY_NAMES = {"return": "enter", "escape": "esc", "page up": "pgup", "page down": "pgdn", "delete": "del", "=": "+"}
_SIGNS = set("[],.+0123456789")
_BY_POSITION = dict(enumerate(ascii_lowercase, pygame.KSCAN_A)) | {
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
}


def key_name(event: pygame.Event) -> str:
    """As shortcuts are written, in lower case: "m", "enter", "pgup", "ctrl+shift+z". Cmd counts as Ctrl."""
    name, mods = pygame.key.name(event.key), event.mod
    name = name[1] if len(name) == 3 and name[0] == "[" else name  # the number pad
    if event.unicode in _SIGNS:  # whether or not this keyboard needs Shift or AltGr to type it
        name, mods = event.unicode, 0 if mods & pygame.KMOD_ALT else mods & COMMAND_KEYS
    elif not name:  # a letter of another alphabet
        name = _BY_POSITION.get(event.scancode, "")
    name = _KEY_NAMES.get(name, name)
    mods &= ~pygame.KMOD_SHIFT if name == "+" else mods
    held = (("ctrl+", COMMAND_KEYS), ("alt+", pygame.KMOD_LALT), ("shift+", pygame.KMOD_SHIFT))
    return "".join(prefix for prefix, mask in held if mods & mask) + name


@dataclass
class Region:
    """A part of the window that takes the mouse. Later regions cover earlier ones."""

    rect: pygame.Rect
    name: str = ""
    on_click: Action | None = None
    disabled: str = ""  # why it cannot be used
    tooltip: str = ""
    on_drag: Callable[[Point], object] | None = None  # from the press until the release
    on_wheel: Callable[[float], object] | None = None  # also under regions that have none
    on_event: Callable[[pygame.Event], object] | None = None  # every mouse event, as it came
    solid: bool = True  # False lets the wheel through


def same_region(one: Region | None, other: Region | None) -> bool:
    """Regions are made afresh for each frame, so they are told apart by name and place."""
    return (one and (one.name, one.rect)) == (other and (other.name, other.rect))


class Input:
    def __init__(self, explain: Callable[[str], object]) -> None:
        self.scale = 1.0
        self.pixel: Point = (-1, -1)  # the pointer, in the window's pixels
        self.regions: list[Region] = []
        self.shortcuts: dict[str, tuple[Action, str]] = {}
        self.held: Region | None = None
        self._button = 0
        self._used_key: int | None = None
        self._explain = explain

    @property
    def mouse(self) -> Point:
        return self.pixel[0] / self.scale, self.pixel[1] / self.scale

    def under_mouse(self) -> Region | None:
        mouse = self.mouse
        return next((region for region in reversed(self.regions) if region.rect.collidepoint(mouse)), None)

    def is_echo(self, event: pygame.Event) -> bool:
        """Is it the letter of a shortcut just used, or a repeat of that key? Neither may act a second time."""
        if event.type == pygame.KEYDOWN and event.key == self._used_key:
            return key_name(event) not in _REPEATING
        if event.type == pygame.KEYDOWN or (event.type == pygame.KEYUP and event.key == self._used_key):
            self._used_key = None
        return event.type == pygame.TEXTINPUT and self._used_key is not None

    def is_late_repeat(self, event: pygame.Event, batch: list[pygame.Event]) -> bool:
        """A shortcut that takes long, such as a large undo, seems to be held though its key was let go meanwhile."""
        repeats = event.type == pygame.KEYDOWN and event.key == self._used_key
        return repeats and any(each.type == pygame.KEYUP and each.key == event.key for each in batch)

    def press_key(self, event: pygame.Event) -> None:
        if found := self.shortcuts.get(key_name(event)):
            self._used_key = event.key
            self._act(*found)

    def _act(self, action: Action | None, disabled: str) -> None:
        if disabled:
            self._explain(disabled)
        elif action:
            action()

    def use_mouse(self, event: pygame.Event) -> bool:
        """Returns whether the window may look different now."""
        before = self.under_mouse()
        if event.type == pygame.MOUSEWHEEL:
            self._turn_wheel(event)
            return True
        if event.type != pygame.MOUSEMOTION and event.button > pygame.BUTTON_RIGHT:
            return False  # the wheel again, as buttons
        self.pixel = event.pos
        under = self.under_mouse()
        if event.type == pygame.MOUSEBUTTONDOWN and self.held is None:
            self.held, self._button = under, event.button
        target, left = self.held or under, self._button == pygame.BUTTON_LEFT
        released = event.type == pygame.MOUSEBUTTONUP and event.button == self._button and self.held is not None
        if self.held and self.held.on_drag and left:
            self.held.on_drag(self.mouse)
        busy = self.held is not None
        if released:
            self.held = None
        if target and target.on_event:
            target.on_event(event)
            return True
        if released and left and under and same_region(under, target):
            self._act(under.on_click, under.disabled)
        return busy or under is not before

    def _turn_wheel(self, event: pygame.Event) -> None:
        for region in reversed(self.regions):
            if region.rect.collidepoint(self.mouse):
                if region.on_wheel:
                    region.on_wheel(event.y)
                elif region.on_event:
                    region.on_event(event)
                if region.on_wheel or region.solid:
                    return
