"""Dialogs that need typing. Import this module inside the function that opens one: it loads pygame_gui.

window.push(Form("Token", [Entry("Name", "Ana"), Entry("Health", 30), Entry("Size", "medium", SIZES)], apply))
window.push(FileChooser("Save as", save, Path("map.toml"), (".toml",), saving=True))
"""

# mypy: allow-untyped-calls

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pygame
import pygame_gui
from pygame import Rect
from pygame_gui.elements import UITextEntryLine
from pygame_gui.windows import UIFileDialog

from sim.files.errors import FileError
from sim.grid.model import Colour
from sim.ui import text, theme
from sim.ui.dialogs import Dialog, Menu, Question
from sim.ui.input import MOUSE_EVENTS, Action, key_name
from sim.ui.widgets import Command, Scroll, Ui

BLINK = 0.2  # seconds between frames while nothing but the caret changes


def _theme(ui: Ui) -> dict[str, Any]:
    def code(colour: Colour) -> str:
        return "#" + bytes(colour).hex()

    uses = {
        theme.CARD: "normal_bg",
        theme.HOVER: "hovered_bg",
        theme.SELECTED: "selected_bg active_bg",
        theme.PANEL: "disabled_bg",
        theme.WELL: "dark_bg",
        theme.TEXT: "normal_text hovered_text selected_text active_text text_cursor",
        theme.FAINT: "disabled_text",
        theme.LINE: "normal_border hovered_border disabled_border selected_border active_border",
    }
    font = {"name": "driftgrid", "size": str(ui.px(14)), "regular_path": str(text.font_path())}
    shape = {"shape": "rounded_rectangle", "shape_corner_radius": "6", "shadow_width": "0", "border_width": "1"}
    row = {
        "shape": "rectangle",
        "border_width": "0",
        "text_horiz_alignment": "left",
        "text_horiz_alignment_padding": "8",
    }
    return {
        "defaults": {"colours": {name: code(colour) for colour, names in uses.items() for name in names.split()}},
        "#file_dialog.#home_icon_button": {"font": font},
        "#file_dialog.#parent_icon_button": {"font": font},
        "button": {"font": font, "misc": shape},
        "text_entry_line": {"font": font, "misc": shape | {"padding": "6,2"}},
        "window": {"colours": {"dark_bg": code(theme.PANEL)}, "misc": shape | {"title_bar_height": str(ui.px(32))}},
        "selection_list": {"misc": shape | {"list_item_height": str(ui.px(26))}},
        "selection_list.@selection_list_item": {"colours": {"normal_bg": code(theme.WELL)}, "misc": row},
        "#file_dialog.#file_display_list.#directory_list_item": {"colours": {"normal_text": code(theme.ACCENT)}},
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
            words = self._boxes[index].get_text() if index in self._boxes else text.printable(str(self._values[index]))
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
        self.title, self._on_choose, self._suffixes, self._saving = title, on_choose, suffixes, saving
        self._start = start or Path.cwd()
        self._files: UIFileDialog | None = None

    def draw(self, ui: Ui) -> None:
        if self.renew(ui):
            rect = ui.pixels(Rect(0, 0, 640, 480)).clip(ui.surface.get_rect())
            rect.center = ui.surface.get_rect().center
            start = self._files.current_directory_path if self._files else str(self._start)
            endings = {*self._suffixes, *map(str.upper, self._suffixes)} or None
            self._files = UIFileDialog(
                rect, self.manager, self.title, endings, start, allow_existing_files_only=not self._saving
            )
            self._files.delete_button.kill()
            self._files.refresh_button.kill()
            for button, label, left in (
                (self._files.home_button, "Home", 10),
                (self._files.parent_directory_button, "Up", 14 + ui.px(64)),
            ):
                button.tool_tip_text = None
                button.set_dimensions((ui.px(64), 28))
                button.set_relative_position((left, 7))
                button.set_text(label)
        assert self.manager
        self.manager.update(0)
        self.manager.draw_ui(ui.surface)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame_gui.UI_FILE_DIALOG_PATH_PICKED:
            self._choose(Path(event.text))
        elif event.type == pygame_gui.UI_WINDOW_CLOSE and event.ui_element is self._files:
            self.cancel()
        elif event.type == pygame.KEYDOWN and key_name(event) == "enter" and self._files:
            typed = Path(self._files.current_directory_path, self._files.file_path_text_line.get_text())
            if self._is_choice(typed):
                self._choose(typed)
                return True
        super().handle(event)
        return event.type in MOUSE_EVENTS

    def _is_choice(self, path: Path) -> bool:
        try:
            return path.is_file() or (self._saving and not path.is_dir() and path.parent.is_dir())
        except OSError:
            return False

    def _choose(self, path: Path) -> None:
        if self._saving and self._suffixes and not path.name.lower().endswith(tuple(self._suffixes)):
            path = path.with_name(path.name + self._suffixes[0])
        self.close()
        if self._saving and path.exists():
            replace = Command("Replace", partial(self._on_choose, path), style="danger")
            self.window.push(Question("Replace this file?", f"{path} exists already.", [replace]))
        else:
            self._on_choose(path)
