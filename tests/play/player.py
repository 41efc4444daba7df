"""A person at the Play tab, who has only the mouse and keys."""

from sim.engine.status import status
from tests.ui.driver import RIGHT, Driver

ROOM = """
seed = 1
initiative = "listed"
map.size = [12, 8, 4]
"""
RAT = '{ id = "rat", team = "foe", at = [10, 6, 0], hp = 500 }'


class Player(Driver):
    @property
    def board(self):
        return self.screen.table.board

    @property
    def session(self):
        return self.board.match.session

    @property
    def game(self):
        return self.session.game

    @property
    def steps(self):
        return [entry.step for entry in self.session.recording.entries]

    @property
    def preview(self):
        """What the label at the pointer says."""
        plan = self.board.plan
        return "\n".join([*plan.words, plan.refusal]).strip()

    def status(self, token):
        return status(self.game, token)

    def at(self, place, side="down"):
        """The pixel of a cell, or of a token by its id."""
        view = self.board.view
        return self.token(view, place) if isinstance(place, str) else self.cell(view, place, side)

    def hover(self, place):
        self.move(self.at(place))
        return self.preview

    def finish(self):
        """Skips the animation."""
        if self.screen.table and not self.dialog and self.board.stage.busy:
            self.key("Space")

    def point(self, place, **how):
        self.click(self.at(place), **how)
        self.finish()

    def press(self, *names):
        for name in names:
            self.click(name)
        self.finish()

    def act(self, name):
        """From the action bar, or else from its menu."""
        shown = [region.name for region in self.window.input.regions]
        self.press(*([name] if name in shown else ["More", name]))

    def menu(self, place, *names):
        self.click(self.at(place), button=RIGHT)
        self.press(*names)

    def fill(self, **answers):
        """Types into the open form, by the first word of each label, and submits it."""
        for entry in self.dialog.entries:
            if not entry.choices and not isinstance(entry.value, bool):
                if (value := answers.get(entry.label.split()[0])) is not None:
                    self.type(str(value))
                self.key("Tab")
        for entry in self.dialog.entries:
            value = answers.get(entry.label.split()[0])
            if entry.choices and value is not None:
                self.press(entry.label, value)
            elif isinstance(entry.value, bool) and value not in (None, entry.value):
                self.press(entry.label)
        self.key("Enter")
        self.finish()
