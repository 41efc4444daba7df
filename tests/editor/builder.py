"""A user of the Edit tab."""

from tests.ui.driver import Driver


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
