"""What a command asks of the people at the table: the face of a real die, or whether to react."""

import random
from collections.abc import Callable
from functools import partial

from pygame import Rect

from sim.engine import command
from sim.ui import theme
from sim.ui.dialogs import Dialog, Question
from sim.ui.input import Action
from sim.ui.widgets import Command, Ui

MOST_BUTTONS = 20


def ask_reaction(
    who: str, question: command.Question, reply: Callable[[bool], object], cancel: Action | None
) -> Question:
    answers = [Command("No", partial(reply, False), "N"), Command("Yes", partial(reply, True), "Y")]
    return Question("Reaction", f"Does {who} use its reaction for {question.about}?", answers, cancel)


class DieDialog(Dialog):
    """`reply` gets a face, and whether the computer rolls the rest of the command's dice."""

    dims = False

    def __init__(
        self,
        who: str,
        question: command.Question,
        so_far: list[int],
        reply: Callable[[int, bool], object],
        cancel: Action | None,
    ) -> None:
        self.title = f"{who} rolls a d{question.sides}: {question.about}"
        self.sides, self.so_far, self.reply, self.on_cancel = int(question.sides), so_far, reply, cancel
        self.typed = ""

    def _give(self, face: int, rest: bool = False) -> None:
        self.close(partial(self.reply, face, rest))

    def _roll(self, rest: bool) -> None:
        self._give(random.randint(1, self.sides), rest)

    def _type(self, digit: str) -> None:
        self.typed = (self.typed + digit)[: len(str(self.sides))] if digit else self.typed[:-1]

    def draw(self, ui: Ui) -> None:
        face = int(self.typed or 0)
        wrong = "" if 1 <= face <= self.sides else f"Type a face from 1 to {self.sides}"
        buttons = [
            Command("Cancel", self.cancel),
            Command("Roll it", partial(self._roll, False), "R", tooltip="The computer rolls this die"),
            Command("Roll the rest", partial(self._roll, True), "Space", tooltip="And this command's other dice"),
            Command("Enter", partial(self._give, face), "Enter", wrong, style="primary"),
        ]
        faces = range(1, self.sides + 1) if self.sides <= MOST_BUTTONS else range(0)
        body = self.frame(ui, self.title, 436, 34 + 44 * -(-len(faces) // 10), buttons)
        earlier = f"So far: {', '.join(map(str, self.so_far[-8:]))}" if self.so_far else ""
        line = Rect(body.topleft, (body.width, 26))
        if self.typed:
            ui.text(self.typed, line, 18, theme.DANGER if wrong else theme.TEXT, bold=True)
        else:
            ui.text("Click or type the face" if faces else "Type the face", line, colour=theme.MUTED)
        ui.text(earlier, line, 12, theme.MUTED, align="right")
        for each in faces:
            row, column = divmod(each - 1, 10)
            rect = Rect(body.x + 44 * column, body.y + 34 + 44 * row, 40, 40)
            ui.button(rect, str(each), partial(self._give, each), selected=each == face, size=15)
        for digit in "0123456789":
            ui.shortcut(digit, partial(self._type, digit))
        ui.shortcut("Backspace", partial(self._type, ""))
