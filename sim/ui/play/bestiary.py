"""Choosing a creature to add to the game."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from sim.engine.terms import NEUTRAL_TEAM
from sim.files.errors import FileError
from sim.files.scenarios.bestiary import Bestiary
from sim.files.scenarios.tokens import bestiary_creature
from sim.grid.model import SIZES
from sim.ui import theme
from sim.ui.dialogs import Dialog, Menu
from sim.ui.widgets import Command, Scroll, Ui


class CreaturePicker(Dialog):
    """Typing narrows the list. `on_choose` gets the creature's name, its team, and whether it is hidden."""

    def __init__(self, bestiary: Bestiary, teams: Sequence[str], on_choose: Callable[[str, str, bool], object]) -> None:
        self._bestiary, self._on_choose = bestiary, on_choose
        self._names = [entry.name for entry in bestiary.entries()]
        self._teams = list(dict.fromkeys([*teams, *(("party", "foe") if len(teams) < 2 else ()), NEUTRAL_TEAM]))
        self.team = self._teams[1] if teams else self._teams[0]
        self.hidden = False
        self.typed = ""
        self._summaries: dict[str, str] = {}
        self._scroll = Scroll()

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self.typed = (self.typed + event.text)[:40]
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_BACKSPACE:
            self.typed = self.typed[:-1]
        else:
            return False
        self._scroll.offset = 0
        return True

    def _summary(self, name: str) -> str:
        if name not in self._summaries:
            try:
                creature = bestiary_creature(name, self._bestiary)
                self._summaries[name] = f"{SIZES[creature.size].title()} · AC {creature.ac} · {creature.hp} health"
            except FileError:
                self._summaries[name] = "has a mistake"
        return self._summaries[name]

    def _choose(self, name: str) -> None:
        self.close(partial(self._on_choose, name, self.team, self.hidden))

    def draw(self, ui: Ui) -> None:
        names = [name for name in self._names if self.typed.strip().casefold() in name.casefold()]
        body = self.frame(ui, "Add a creature", 480, 420, [Command("Cancel", self.cancel)])
        search = Rect(body.topleft, (body.width - 250, 32))
        ui.box(search, theme.WELL, 6, theme.LINE)
        ui.text(self.typed or "Type to search", search.inflate(-20, 0), 14, theme.TEXT if self.typed else theme.FAINT)
        teams = [
            Command(team, partial(setattr, self, "team", team), selected=team == self.team) for team in self._teams
        ]
        button = Rect(search.right + 8, body.y, 146, 32)
        ui.button(button, f"Team: {self.team}", partial(self.window.push, Menu(teams, button.bottomleft)))
        ui.checkbox(Rect(button.right + 6, body.y, 90, 32), "Hidden", self.hidden, partial(setattr, self, "hidden"))
        if names:
            ui.shortcut("Enter", partial(self._choose, names[0]))
        rows = Rect(body.x, body.y + 42, body.width, body.height - 42)
        for index, row in ui.rows(rows, self._scroll, [32] * len(names)):
            ui.card(row, names[index], partial(self._choose, names[index]))
            ui.text(names[index], Rect(row.x + 12, row.y, row.width - 230, row.height), bold=True)
            ui.text(self._summary(names[index]), row.inflate(-24, 0), 12, theme.MUTED, align="right")
