"""A line of text that is typed where it stands, with the names that fit listed beside it."""

# mypy: allow-untyped-calls

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect
from pygame_gui.elements import UITextEntryLine

from sim.text import inert, plain
from sim.ui import theme
from sim.ui.forms import Typed
from sim.ui.input import Region, key_name
from sim.ui.widgets import Scroll, Ui

if TYPE_CHECKING:
    from sim.ui.window import Window

ROW, MOST_ROWS = 26, 12
NEW_LINE = "¶"


class TypingBox(Typed):
    """One is kept and shown again and again, since its text entry is slow to set up."""

    dims = False

    def __init__(self, window: "Window") -> None:
        self.window = window
        self._entry: UITextEntryLine | None = None

    def ask(
        self,
        rect: Rect,
        words: str,
        on_done: Callable[[str], object],
        suggestions: Mapping[str, str] | None = None,
        on_tab: Callable[[int], object] | None = None,
    ) -> None:
        """`suggestions` are names with notes. If `on_done` raises ValueError, the box stays and shows why."""
        self._rect, self._on_done, self._on_tab, self._suggestions = rect, on_done, on_tab, suggestions or {}
        self._first = self._typed = inert(words.replace("\n", NEW_LINE))
        self._fresh, self._listed_only, self._problem = True, False, ""
        self._marked: int | None = None
        self._scroll, self._list = Scroll(), Rect()
        if self not in self.window.dialogs:
            self.window.push(self)

    def choose(self, rect: Rect, names: Mapping[str, str], on_done: Callable[[str], object]) -> None:
        """What is typed only searches the names."""
        self.ask(rect, "", on_done, names)
        self._listed_only, self._marked = True, 0

    def _matches(self) -> list[str]:
        wanted = "" if self._typed == self._first else plain(self._typed)
        found = [name for name in self._suggestions if wanted in plain(name)]
        return sorted(found, key=lambda name: (plain(name) != wanted, not plain(name).startswith(wanted)))

    def commit(self, name: str | None = None) -> bool:
        """Returns whether it has closed."""
        if self not in self.window.dialogs:
            return True
        if name is not None or (self._typed != self._first and not self._listed_only):
            try:
                self._on_done(self._typed.replace(NEW_LINE, "\n").strip() if name is None else name)
            except ValueError as error:
                self._problem = str(error)
                return False
        self.close()
        return True

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            at = [part / self.window.input.scale for part in event.pos]
            if not self._rect.collidepoint(at) and not self._list.collidepoint(at):
                return self._click_away(event)
        if event.type == pygame.KEYDOWN and self._use_key(key_name(event)):
            return True
        if event.type == pygame.KEYDOWN and key_name(event) == "esc":
            return False
        super().handle(event)
        if self._entry and not self._fresh and (typed := inert(self._entry.get_text())) != self._typed:
            self._typed, self._problem, self._marked = typed, "", 0 if self._listed_only else None
        return event.type in (pygame.KEYDOWN, pygame.TEXTINPUT)

    def _click_away(self, event: pygame.Event) -> bool:
        """The click goes on to a button or another field, but must not paint the map."""
        if not self.commit():
            return True
        self.window.draw()
        self.window.input.pixel = event.pos
        under = self.window.input.under_mouse()
        return under is None or under.name == "map"

    def _use_key(self, name: str) -> bool:
        matches = self._matches()
        if name in ("up", "down") and matches:
            step = 1 if name == "down" else -1
            row = min(step, 0) if self._marked is None else self._marked + step
            self._scroll.reveal = self._marked = row % len(matches)
        elif name in ("enter", "tab", "shift+tab", "ctrl+s"):
            on_tab, marked = self._on_tab, self._marked is not None and self._marked < len(matches)
            if not self.commit(matches[self._marked or 0] if marked else None):
                return True
            if name == "ctrl+s":
                self.window.draw()
                return False
            if on_tab and name != "enter":
                on_tab(1 if name == "tab" else -1)
        else:
            return False
        return True

    def draw(self, ui: Ui) -> None:
        rect = self._rect = self._rect.clamp(ui.area)
        if self.renew(ui) or self._fresh or self._entry is None:
            if self._entry:
                self._entry.kill()
            entry = self._entry = UITextEntryLine(ui.pixels(rect), self.manager, initial_text=self._typed)
            entry.edit_position = len(self._typed)
            entry.select_range = [0, len(self._typed)]
            self._fresh = False
        assert self.manager
        if not self._entry.is_focused:
            self.manager.set_focus_set(self._entry)
        self.manager.update(0)
        ui.box(rect.inflate(2, 2), theme.WELL, 7, theme.DANGER if self._problem else theme.ACCENT)
        self.manager.draw_ui(ui.surface)
        if self._listed_only and not self._typed:
            ui.text("Type to search", rect.inflate(-24, 0), 13, theme.FAINT)
        self._list = Rect()
        if self._problem:
            ui.tooltip(Region(rect, disabled=self._problem[:400]))
        elif matches := self._matches():
            self._draw_matches(ui, matches)

    def _draw_matches(self, ui: Ui, matches: list[str]) -> None:
        above, below = self._rect.top - 12, ui.area.height - self._rect.bottom - 12
        height = min(ROW * min(len(matches), MOST_ROWS) + 12, max(above, below))
        width = max(self._rect.width, 340 if any(self._suggestions.values()) else 190)
        top = self._rect.bottom + 4 if height <= below else self._rect.top - 4 - height
        self._list = Rect(self._rect.x, top, width, height).clamp(ui.area.inflate(-8, -8))
        ui.box(self._list, theme.PANEL, 9, theme.LINE)
        for index, row in ui.rows(self._list.inflate(-12, -12), self._scroll, [ROW] * len(matches), gap=0):
            name = matches[index]
            ui.card(row, name, partial(self.commit, name), index == self._marked, style="flat")
            words = row.inflate(-16, 0)
            ui.text(name, words)
            taken = min(ui.width(name) + 12, words.width)
            ui.text(self._suggestions[name], words.move(taken, 0).clip(words), 11, theme.MUTED, align="right")
