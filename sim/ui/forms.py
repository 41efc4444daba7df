"""Dialogs that need typing. Import this module inside the function that opens one: it loads pygame_gui.

window.push(Form("Token", [Entry("Name", "Ana"), Entry("Health", 30), Entry("Size", "medium", SIZES)], apply))
window.push(FileChooser("Save as", save, Path("map.toml"), (".toml",), saving=True))
"""

# mypy: allow-untyped-calls
# ruff: noqa: PTH110, PTH111, PTH112, PTH113 (os.path never raises for a name too long or a closed folder)

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pygame
import pygame_gui
from pygame import Rect
from pygame_gui.elements import UITextEntryLine

from sim.files.errors import FileError
from sim.grid.model import Colour
from sim.text import inert
from sim.ui import text, theme
from sim.ui.dialogs import Dialog, Menu, Question
from sim.ui.input import KEY_REPEAT, Action, key_name
from sim.ui.widgets import Command, Scroll, Ui

BLINK = 0.2  # seconds between frames while nothing but the caret changes


def _theme(ui: Ui) -> dict[str, Any]:
    def code(colour: Colour) -> str:
        return "#" + bytes(colour).hex()

    uses = {"dark_bg": theme.WELL, "selected_bg": theme.SELECTED, "normal_border": theme.LINE}
    uses |= dict.fromkeys(("normal_text", "selected_text", "text_cursor"), theme.TEXT)
    font = {"name": "driftgrid", "size": str(ui.px(14)), "regular_path": str(text.font_path())}
    shape = {"shape": "rounded_rectangle", "shape_corner_radius": "6", "shadow_width": "0", "border_width": "1"}
    return {
        "defaults": {"colours": {name: code(colour) for name, colour in uses.items()}},
        "text_entry_line": {"font": font, "misc": shape | {"padding": "6,2"}},
    }


class Typed(Dialog):
    """Holds a pygame_gui manager, made afresh when the window's size or scale changes."""

    manager: pygame_gui.UIManager | None = None
    _made_for: object = None
    _since_input = 0.0

    def renew(self, ui: Ui) -> bool:
        if self._made_for == (ui.surface.size, ui.scale):
            return False
        self._made_for = ui.surface.size, ui.scale
        self.manager = pygame_gui.UIManager(ui.surface.size, _theme(ui), enable_live_theme_updates=False)
        return True

    def handle(self, event: pygame.Event) -> bool:
        if self.manager:
            self.manager.process_events(event)
        self._since_input = 0
        return False

    def update(self, seconds: float) -> bool:
        if self.manager:
            self.manager.update(seconds)
        before, self._since_input = self._since_input, self._since_input + seconds
        return before < BLINK or before // BLINK != self._since_input // BLINK

    def close(self, then: Action | None = None) -> None:
        """pygame_gui leaves the key repeat and the pointer's shape as its text box last had them."""
        pygame.key.set_repeat(*KEY_REPEAT)
        if self.manager:
            self.manager.clear_and_reset()
            self.manager.update(0)
        super().close(then)


@dataclass(frozen=True)
class Entry:
    """A line of a form. The answer has the type of `value`: text, a whole number, a number, or a tick."""

    label: str
    value: str | int | float | bool = ""
    choices: Sequence[str] = ()

    def parse(self, typed: str) -> str | int | float:
        if isinstance(self.value, str):
            return typed.strip()
        try:
            if math.isfinite(number := type(self.value)(typed)):
                return number
        except (ValueError, OverflowError):
            pass
        raise ValueError(f"{self.label} must be a {'whole ' if isinstance(self.value, int) else ''}number.")


class Form(Typed):
    """`on_submit` gets the answers by label. If it raises ValueError or FileError, the form stays and shows why."""

    def __init__(
        self,
        title: str,
        entries: Sequence[Entry],
        on_submit: Callable[[dict[str, Any]], object],
        words: str = "",
        submit: str = "OK",
        on_cancel: Action | None = None,
    ) -> None:
        self.title, self.entries, self.words, self.problem = title, entries, words, ""
        self.on_cancel, self._on_submit, self._submit_label = on_cancel, on_submit, submit
        self._values: list[Any] = [entry.value for entry in entries]
        self._typed = [
            at for at, entry in enumerate(entries) if not entry.choices and not isinstance(entry.value, bool)
        ]
        self._boxes: dict[int, UITextEntryLine] = {}
        self._scroll = Scroll()

    def _submit(self) -> None:
        try:
            typed = {index: self.entries[index].parse(box.get_text()) for index, box in self._boxes.items()}
            self._on_submit({entry.label: typed.get(at, self._values[at]) for at, entry in enumerate(self.entries)})
        except (ValueError, FileError) as error:
            self.problem = str(error)
        else:
            self.close()

    def _focus(self, index: int) -> None:
        assert self.manager
        box = self._boxes[index]
        box.show()
        self.manager.set_focus_set(box)
        box.edit_position = len(box.get_text())
        box.select_range = [0, box.edit_position]
        self._scroll.reveal = index

    def handle(self, event: pygame.Event) -> bool:
        name = key_name(event) if event.type == pygame.KEYDOWN else ""
        if name in ("tab", "shift+tab") and self._typed:
            now = next((at for at, index in enumerate(self._typed) if self._boxes[index].is_focused), -1)
            self._focus(self._typed[(now + (1 if name == "tab" else -1)) % len(self._typed)])
            return True
        return name not in ("enter", "esc") and super().handle(event)

    def _choose(self, index: int, rect: Rect) -> None:
        options = [
            Command(choice, partial(self._values.__setitem__, index, choice), selected=choice == self._values[index])
            for choice in self.entries[index].choices
        ]
        self.window.push(Menu(options, rect.bottomleft))

    def draw(self, ui: Ui) -> None:
        width = min(460, ui.area.width - 70)
        notes = [
            (words, colour)
            for words, colour in ((self.words, theme.MUTED), (self.problem[:600], theme.DANGER))
            if words
        ]
        height = sum(ui.height(words, width) + 8 for words, _ in notes) + 38 * len(self.entries)
        buttons = [Command("Cancel", self.cancel), Command(self._submit_label, self._submit, "Enter", style="primary")]
        body = self.frame(ui, self.title, width, height, buttons)
        top = body.top
        for words, colour in notes:
            top = ui.paragraph(words, Rect(body.x, top, width, 0), colour=colour) + 8
        body = Rect(body.x, top, width, body.bottom - top)
        if self.renew(ui):
            self._make_boxes(ui.pixels(Rect(0, 0, width - 180, 32)))
        shown = set()
        for index, row in ui.rows(body, self._scroll, [32] * len(self.entries), gap=6):
            entry, value, field = self.entries[index], self._values[index], Rect(row.x + 170, row.y, width - 180, 32)
            if isinstance(entry.value, bool):
                ui.checkbox(row, entry.label, value, partial(self._values.__setitem__, index))
                continue
            ui.text(entry.label, Rect(row.topleft, (162, 32)), colour=theme.MUTED)
            ui.card(field, entry.label, partial(self._choose, index, field) if entry.choices else None)
            if entry.choices:
                ui.text(str(value), field.inflate(-24, 0), 14)
                ui.text("…", field.inflate(-24, 0), 14, theme.MUTED, align="right")
            else:
                self._boxes[index].set_position(ui.pixels(field).topleft)
                shown.add(index)
        for index, box in self._boxes.items():
            if bool(box.visible) != (index in shown):
                box.show() if index in shown else box.hide()
        assert self.manager
        self.manager.update(0)
        ui.surface.set_clip(ui.pixels(body))
        self.manager.draw_ui(ui.surface)
        ui.surface.set_clip(None)

    def _make_boxes(self, rect: Rect) -> None:
        for index in self._typed:
            words = self._boxes[index].get_text() if index in self._boxes else inert(str(self._values[index]))
            self._boxes[index] = UITextEntryLine(rect.copy(), self.manager, initial_text=words)
        if self._typed:
            self._focus(self._typed[0])


class FileChooser(Typed):
    """When `saving`, a name without a known suffix gets the first one, and replacing a file is confirmed."""

    def __init__(
        self,
        title: str,
        on_choose: Callable[[Path], object],
        start: Path | None = None,
        suffixes: Sequence[str] = (),
        saving: bool = False,
    ) -> None:
        self.title, self._on_choose, self._suffixes, self._saving = title, on_choose, tuple(suffixes), saving
        start = (start or Path.cwd()).absolute()
        self._box: UITextEntryLine | None = None
        self._enter(next(each for each in (start, *start.parents) if os.path.isdir(each)))
        self._fill("" if start == self.folder else start.name)

    def _fill(self, name: str) -> None:
        self._name, self._box, self.problem = name, None, ""

    def _is_wanted(self, name: str) -> bool:
        return not self._suffixes or name.lower().endswith(self._suffixes)

    def _enter(self, folder: Path) -> None:
        self.folder, self._scroll, self.problem = folder, Scroll(), ""
        self._listed: list[tuple[bool, str]] = []  # whether it is a file, and its name
        try:
            found = [(not os.path.isdir(each), each.name) for each in folder.iterdir() if each.name[0] != "."]
        except OSError as error:
            self.problem = f"This folder cannot be read: {error.strerror}"
            return
        wanted = (each for each in found if not each[0] or self._is_wanted(each[1]))
        self._listed = sorted(wanted, key=lambda each: (each[0], each[1].casefold()))

    def _click(self, is_file: bool, name: str) -> None:
        """A second click on a file chooses it."""
        if not is_file:
            self._enter(self.folder / name)
        elif name == self._name:
            self._choose(self.folder / name)
        else:
            self._fill(name)

    def _submit(self) -> None:
        path = Path(os.path.normpath(self.folder / os.path.expanduser(self._name.strip())))
        if not self._name.strip():
            self.problem = "Type a name." if self._saving else "Choose a file."
        elif os.path.isdir(path):
            self._fill("")
            self._enter(path)
        elif os.path.isdir(path.parent) if self._saving else os.path.isfile(path):
            self._choose(path)
        else:
            self.problem = f"There is no such {'folder' if self._saving else 'file'}."

    def _choose(self, path: Path) -> None:
        if self._saving and not self._is_wanted(path.name):
            path = path.with_name(path.name + self._suffixes[0])
        choose = partial(self.close, partial(self._on_choose, path))
        if self._saving and os.path.exists(path):
            replace = Command("Replace", choose, style="danger")
            self.window.push(Question("Replace this file?", f"{path} exists already.", [replace]))
        else:
            choose()

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or key_name(event) not in ("enter", "esc"):
            super().handle(event)
        if self._box and (typed := self._box.get_text()) != inert(self._name):
            self._name, self.problem = typed, ""
        return False

    def draw(self, ui: Ui) -> None:
        submit = Command("Save" if self._saving else "Open", self._submit, "Enter", style="primary")
        body = self.frame(ui, self.title, 600, 400, [Command("Cancel", self.cancel), submit])
        ui.button(Rect(body.x, body.y, 56, 30), "Up", partial(self._enter, self.folder.parent))
        ui.button(Rect(body.x + 60, body.y, 64, 30), "Home", partial(self._enter, Path.home()))
        place = str(self.folder)
        while ui.width(place) > body.width - 136 and len(place) > 2:
            place = "…" + place[2:]
        ui.text(place, Rect(body.x + 136, body.y, body.width - 136, 30), colour=theme.MUTED)
        self._draw_list(ui, Rect(body.x, body.y + 38, body.width, body.height - 78))
        ui.text(self.problem, Rect(body.x, body.bottom + 16, body.width - 190, 34), colour=theme.DANGER)
        ui.text("Name", Rect(body.x, body.bottom - 32, 56, 32), colour=theme.MUTED)
        self._draw_box(ui, Rect(body.x + 60, body.bottom - 32, body.width - 60, 32))

    def _draw_list(self, ui: Ui, rect: Rect) -> None:
        ui.box(rect, theme.WELL, 6, theme.LINE)
        if not self._listed:
            ui.text(f"No {', '.join(self._suffixes) or 'visible'} files here", rect, colour=theme.FAINT, align="centre")
        for index, row in ui.rows(rect.inflate(-8, -8), self._scroll, [26] * len(self._listed), gap=0):
            is_file, name = self._listed[index]
            ui.card(row, name, partial(self._click, is_file, name), is_file and name == self._name, style="flat")
            ui.text(
                name if is_file else name + os.sep, row.inflate(-16, 0), 13, theme.TEXT if is_file else theme.ACCENT
            )

    def _draw_box(self, ui: Ui, rect: Rect) -> None:
        renewed = self.renew(ui)
        assert self.manager
        if renewed or self._box is None:
            self.manager.clear_and_reset()
            name = inert(self._name)
            self._box = UITextEntryLine(ui.pixels(rect), self.manager, initial_text=name)
            self._box.edit_position = len(Path(name).stem)
            self._box.select_range = [0, self._box.edit_position]
        if not self._box.is_focused:
            self.manager.set_focus_set(self._box)
        self.manager.update(0)
        self.manager.draw_ui(ui.surface)
