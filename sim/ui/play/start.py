"""The start screen: games to take up again, recent files, and the shipped scenarios."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from sim.files.recordings import Interrupted, interrupted_games
from sim.files.scenarios.load import load
from sim.files.scenarios.shipped import shipped
from sim.ui import text, theme
from sim.ui.input import Action
from sim.ui.play.recent import recent_files
from sim.ui.scene import Scene
from sim.ui.stage import tableau_of
from sim.ui.still import snapshot
from sim.ui.text import title
from sim.ui.widgets import Command, Scroll, Ui

CARD_WIDTH, GAP, MARGIN = 270, 16, 32
FIRST = "breach"


@dataclass
class _Card:
    path: Path
    name: str
    about: str = ""
    scene: Scene | None = None
    picture: pygame.Surface | None = None

    def read(self) -> None:
        loaded = load(self.path)
        self.name, self.about = loaded.name, loaded.about
        self.scene = Scene(loaded.scenario.grid)
        tableau_of(loaded.start()).put_on(self.scene)


class Start:
    """The thumbnails are made one at a time, after the first frame."""

    def __init__(self, open_file: Callable[[Path], object], browse: Action, resume: Callable[[Interrupted], object]):
        self._open, self._browse, self._resume = open_file, browse, resume
        files = sorted(shipped().items(), key=lambda entry: entry[0] != FIRST)
        self._cards = [_Card(path, title(name)) for name, path in files]
        self._wanted: tuple[int, int] | None = None  # the size of a thumbnail in pixels
        self._scroll = Scroll()
        self.refresh()

    def refresh(self) -> None:
        self._interrupted, self._recent = interrupted_games(), recent_files()

    def update(self) -> bool:
        for card in self._cards:
            if self._wanted and (card.picture is None or card.picture.size != self._wanted):
                if card.scene is None:
                    card.read()
                assert card.scene
                card.picture = snapshot(card.scene, self._wanted)
                return True
        return False

    def _discard(self, game: Interrupted) -> None:
        game.discard()
        self.refresh()

    def draw(self, ui: Ui, area: Rect, carry_on: Command | None) -> None:
        ui.box(area, theme.SPACE, 0)
        width = min(area.width - 2 * MARGIN, 5 * (CARD_WIDTH + 40))
        page = Rect(area.centerx - width // 2, area.y + 18, width, area.height - 26)
        columns = min(4, max(1, (width - 10 + GAP) // (CARD_WIDTH + GAP)))
        wide = (width - 10 + GAP) // columns - GAP
        tall = wide * 9 // 16 - 10
        self._wanted = ui.px(wide - 12), ui.px(tall - 6)
        rows: list[tuple[int, Callable[[Rect], object]]] = [(44, partial(self._heading, ui, carry_on))]
        rows += [(46, partial(self._interruption, ui, game)) for game in self._interrupted]
        if self._recent:
            rows.append((24, lambda row: ui.text("Recent files", row, 16, bold=True)))
            for first in range(0, len(self._recent), columns):
                rows.append((46, partial(self._recent_row, ui, self._recent[first : first + columns], wide)))
            rows.append((24, lambda row: ui.text("Scenarios", row, 16, bold=True)))
        for first in range(0, len(self._cards), columns):
            rows.append((tall + 94, partial(self._card_row, ui, self._cards[first : first + columns], wide, tall)))
        for index, row in ui.rows(page, self._scroll, [height for height, _ in rows], 12):
            rows[index][1](row)

    def _heading(self, ui: Ui, carry_on: Command | None, row: Rect) -> None:
        ui.text("Choose a scenario", Rect(row.topleft, (300, 26)), 20, bold=True)
        words = "Or drop a scenario, a map or a saved game on this window."
        ui.text(words, Rect(row.x, row.y + 26, row.width - 300, 18), 12, theme.MUTED)
        ui.button(Rect(row.right - 130, row.y + 5, 130, 34), "Open a file…", self._browse)
        if carry_on:
            ui.command(Rect(row.right - 298, row.y + 5, 160, 34), carry_on)

    def _interruption(self, ui: Ui, game: Interrupted, row: Rect) -> None:
        ui.box(row, theme.PANEL, 8, theme.WARNING)
        words = f"{game.name} was interrupted on {game.when:%d %B at %H:%M}."
        ui.text(words, Rect(row.x + 14, row.y, row.width - 220, row.height))
        ui.button(Rect(row.right - 196, row.y + 7, 90, 32), "Discard", partial(self._discard, game))
        ui.button(Rect(row.right - 98, row.y + 7, 90, 32), "Resume", partial(self._resume, game), style="primary")

    def _card_row(self, ui: Ui, cards: list[_Card], wide: int, tall: int, row: Rect) -> None:
        for index, card in enumerate(cards):
            rect = Rect(row.x + index * (wide + GAP), row.y, wide, row.height)
            ui.card(rect, card.path.stem, partial(self._open, card.path), tooltip=card.about)
            frame = Rect(rect.x + 6, rect.y + 6, wide - 12, tall - 6)
            ui.box(frame, theme.SPACE, 0)
            if card.picture and card.picture.size == self._wanted:
                ui.picture(card.picture, frame)
            ui.text(card.name, Rect(rect.x + 12, rect.y + tall + 8, wide - 24, 22), 14, bold=True)
            lines = text.wrap(card.about, ui.px(12), ui.px(wide - 24) - 1)
            for number, line in enumerate([*lines[:2], " ".join(lines[2:])]):
                ui.text(line, Rect(rect.x + 12, rect.y + tall + 32 + 17 * number, wide - 24, 17), 12, theme.MUTED)

    def _recent_row(self, ui: Ui, paths: list[Path], wide: int, row: Rect) -> None:
        for index, path in enumerate(paths):
            rect = Rect(row.x + index * (wide + GAP), row.y, wide, row.height)
            ui.card(rect, path.name, partial(self._open, path), tooltip=str(path))
            ui.text(path.name, Rect(rect.x + 12, rect.y + 5, wide - 24, 20), bold=True)
            ui.text(str(path.parent), Rect(rect.x + 12, rect.y + 24, wide - 24, 16), 11, theme.MUTED)
