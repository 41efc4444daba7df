"""Things that take over the window until they are answered. Show one with `window.push(...)`; Esc dismisses it.

    window.push(Question("Unsaved", "Save it?", [Command("Discard", go_on, style="danger"), Command("Save", save)]))
    window.push(Menu([Command("Heal", heal), Command("Remove", remove, disabled="It is its turn")]))

Those that need typing, `Form` and `FileChooser`, are in `sim.ui.forms`, which is slower to import.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from sim.ui import theme
from sim.ui.input import Action, Region
from sim.ui.screen import HelpSection
from sim.ui.widgets import Command, Scroll, Ui

if TYPE_CHECKING:
    from sim.ui.window import Window

PADDING = 22


class Dialog:
    """Subclass it for a dialog of your own: in `draw`, call `frame` and fill the rectangle that it returns."""

    window: "Window"  # set by `push`
    dims = True
    on_cancel: Action | None = None

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def handle(self, event: pygame.Event) -> bool:
        """Sees each input event first; True keeps it from the widgets."""
        return False

    def update(self, seconds: float) -> bool:
        return False

    def close(self, then: Action | None = None) -> None:
        if self in self.window.dialogs:
            self.window.dialogs.remove(self)
        self.window.redraw()
        if then:
            then()

    def cancel(self) -> None:
        self.close(self.on_cancel)

    def frame(self, ui: Ui, title: str, width: int, height: int, buttons: Sequence[Command]) -> Rect:
        """Draws a titled panel with buttons, round a body of that size or as much of it as fits."""
        rect = Rect(0, 0, min(width + 2 * PADDING, ui.area.width - 16), min(height + 126, ui.area.height - 16))
        rect.center = ui.area.center
        ui.box(rect, theme.PANEL, 12, theme.LINE)
        ui.region(Region(rect))
        ui.text(title, Rect(rect.x + PADDING, rect.y + 16, rect.width - 2 * PADDING, 28), 17, bold=True)
        right = rect.right - PADDING
        for button in reversed(buttons):
            wide = max(84, ui.width(button.label, bold=True) + 28)
            ui.command(Rect(right - wide, rect.bottom - 54, wide, 34), button)
            right -= wide + 8
        return Rect(rect.x + PADDING, rect.y + 56, rect.width - 2 * PADDING, rect.height - 126)


class Question(Dialog):
    """With no answers it is a message. Enter gives the last answer, unless its style is "danger"."""

    def __init__(
        self, title: str, words: str, answers: Sequence[Command] = (), on_cancel: Action | None = None
    ) -> None:
        self.title, self.words, self.answers, self.on_cancel = title, words, answers, on_cancel
        self._scroll = Scroll()

    def draw(self, ui: Ui) -> None:
        buttons = [replace(answer, action=partial(self.close, answer.action)) for answer in self.answers]
        buttons.insert(0, Command("Cancel" if buttons else "Close", self.cancel))
        if buttons[-1].style != "danger":
            buttons[-1] = replace(buttons[-1], style="primary")
            ui.shortcut("Enter", buttons[-1].action, buttons[-1].disabled)
        width = min(460 if len(self.words) < 300 else 720, ui.area.width - 70)
        height = ui.height(self.words, width - 10, 14)
        body = self.frame(ui, self.title, width, height, buttons)
        for _, row in ui.rows(body, self._scroll, [height]):
            ui.paragraph(self.words, Rect(row.topleft, (width - 10, 0)), 14, theme.MUTED)


class Menu(Dialog):
    """Opens at a point, or else at the pointer."""

    dims = False

    def __init__(self, entries: Sequence[Command], at: tuple[float, float] | None = None) -> None:
        self.entries, self.at = entries, at
        self._scroll = Scroll(reveal=next((index for index, entry in enumerate(entries) if entry.selected), None))

    def draw(self, ui: Ui) -> None:
        self.at = self.at or ui.input.mouse
        ui.region(Region(ui.area, on_click=self.cancel))
        widest = max((ui.width(entry.label) + ui.width(entry.key) for entry in self.entries), default=0)
        size = min(max(widest + 60, 150), 420), min(30 * len(self.entries) + 12, ui.area.height - 16)
        rect = Rect(self.at, size).clamp(ui.area.inflate(-8, -8))
        ui.box(rect, theme.PANEL, 9, theme.LINE)
        for index, row in ui.rows(rect.inflate(-12, -12), self._scroll, [30] * len(self.entries), gap=0):
            entry = self.entries[index]
            choose = partial(self.close, entry.action)
            ui.card(row, entry.label, choose, entry.selected, entry.disabled, entry.tooltip, "flat")
            ui.shortcut(entry.key, choose, entry.disabled)
            colour = theme.FAINT if entry.disabled else theme.DANGER if entry.style == "danger" else theme.TEXT
            ui.text(entry.label, row.inflate(-20, 0), colour=colour)
            ui.text(entry.key, row.inflate(-20, 0), 11, theme.MUTED, align="right")


class Help(Dialog):
    def __init__(self, sections: Sequence[HelpSection]) -> None:
        self._lines = [line for heading, entries in sections for line in ((heading, None), *entries)]
        self._scroll = Scroll()

    def draw(self, ui: Ui) -> None:
        keys_width, width = 190, min(620, ui.area.width - 70)
        room = width - keys_width - 10
        heights = [32 if does is None else ui.height(does, room) + 4 for _, does in self._lines]
        body = self.frame(ui, "Mouse and keys", width, sum(heights), [Command("Close", self.cancel, "F1")])
        for index, row in ui.rows(body, self._scroll, heights, gap=0):
            keys, does = self._lines[index]
            if does is None:
                ui.text(keys, row.move(0, 2), 13, theme.ACCENT, bold=True)
            else:
                ui.text(keys, Rect(row.topleft, (keys_width - 10, 18)), bold=True)
                ui.paragraph(does, Rect(row.x + keys_width, row.y, room, 0), colour=theme.MUTED)
