"""A user of the Edit tab, and one who does anything at all."""

import pygame

from sim.ui.forms import FileChooser
from tests.ui.driver import LEFT, RIGHT, Driver

KEYS = "S B X F E I W G Z T P C M R V Esc Esc Enter Tab Del Backspace PgUp PgDn Shift+PgUp Shift+PgDn [ 0 1 2 7 , ."
CHORDS = "Up Down Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+C Ctrl+X Ctrl+V Ctrl+S Ctrl+A Ctrl+N Home F5 + -"
TYPED = [
    "3",
    "-1",
    "0",
    "2.5",
    "1e99",
    "9" * 30,
    "1, 2, 0",
    "40 40 40",
    "-5,0,0",
    "foe",
    "raider",
    "wall",
    "2d6",
    "#f80",
]
TYPED += ["", " ", "é 名", 'a"b\\', "x" * 300, "level-3", "../gone.toml", "nan", "prone", "?", "\0"]


class Builder(Driver):
    def __init__(self, size=(1280, 720)):
        super().__init__("Edit", size)

    @property
    def draft(self):
        return self.screen.draft

    @property
    def problems(self):
        """As the panel shows them after a pause."""
        self.wait(1)
        return [problem.message for problem in self.screen.bench.problems]

    def at(self, *cell):
        return self.cell(self.screen.view, cell)

    def corner(self, *point):
        return tuple(map(round, self.screen.view.camera.project(point)))

    def stroke(self, *cells, hold=""):
        self.drag(*(self.at(*cell) for cell in cells), hold=hold)

    def reach(self, name):
        """Scrolls the panel until a row is in view, and clicks it."""
        panel = self.window.native.size[0] - 320, 300
        for turns in (100, *[-5] * 12):
            if any(region.name == name and region.rect.height > 20 for region in self.window.input.regions):
                break
            self.wheel(panel, turns)
        self.click(name)

    def answer(self, words):
        self.type(words)
        self.key("Enter")

    def fill_in(self, name, words):
        self.reach(name)
        self.answer(words)

    def choose_file(self, name):
        self.key("Ctrl+A")
        self.type(name)
        self.key("Enter")

    def add_token(self, creature, cell):
        self.key("C")
        if not self.dialog:
            self.key("C")
        self.answer(creature)
        self.click(self.at(*cell))

    def do_anything(self, dice):
        width, height = self.window.native.size

        def pixel():
            near = dice.random() < 0.8 and self.at(*(dice.randrange(side) for side in self.draft.grid.size))
            return near or (dice.randrange(width), dice.randrange(height))

        named = [each for each in self.window.input.regions if each.name and each.rect and each.name != "map"]
        named = [each for each in named if each.rect.x > width - 340 and each.rect.y > 90] * 5 + named
        roll = dice.random()
        if isinstance(self.dialog, FileChooser):  # it stays in the test's own folder
            self.key("Esc") if roll < 0.5 else self.choose_file(f"saved{dice.randrange(3)}.toml")
        elif self.dialog and roll < 0.5:
            self.type(dice.choice(TYPED))
            self.key(dice.choice(["Enter", "Enter", "Tab", "Esc"]))
        elif named and roll < 0.55 + 0.3 * bool(self.dialog):
            self.click(dice.choice(named).rect.center)
        elif roll < 0.7:
            self.drag(*(pixel() for _ in range(dice.randint(1, 3))), hold=dice.choice(["", "", "", "shift", "alt"]))
        elif roll < 0.76:  # a button that stays down while other things happen
            button, down = dice.choice([LEFT, LEFT, RIGHT]), dice.random() < 0.5
            self._buttons[button - 1] = down
            self.send(pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP, pos=pixel(), button=button)
            self.move(pixel())
        elif roll < 0.79:
            self.wheel(pixel() if roll < 0.77 else (width - 320, 300), dice.choice([-8, -3, 2]))
        elif roll < 0.795:
            self.resize(dice.choice([(640, 420), (900, 600), (1280, 720)]))
        else:
            self.key(dice.choice(f"{KEYS} {CHORDS}".split()))
        self.wait(dice.choice([0, 0, 0.3]))
