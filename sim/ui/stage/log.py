"""What has happened, in words, with the dice and the rule behind each line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from pygame import Rect

from sim.engine import events as e
from sim.files.recordings import Recording
from sim.story import Line, Teller
from sim.story.manual import rule_text, rule_title
from sim.ui import theme
from sim.ui.dialogs import Dialog, Question
from sim.ui.stage.tableau import Sight, Tableau
from sim.ui.widgets import Scroll, Ui

PAGE = 60  # commands; earlier ones are told when asked for
UNSEEN = "Something unseen"
_RULE_WIDTH = 26


class RuleDialog(Question):
    def __init__(self, rule_id: str) -> None:
        super().__init__(f"{rule_id} {rule_title(rule_id)}", rule_text(rule_id) or "The manual has no such rule.")


@dataclass
class _Told:
    """One command's lines, as the sight of that time allowed."""

    events: Sequence[e.Event]
    lines: list[Line]
    hidden: frozenset[str]
    heights: dict[int, list[int]] = field(default_factory=dict)  # by width


class Log:
    def __init__(self, recording: Recording, push: Callable[[Dialog], object] | None) -> None:
        self.recording = recording
        self._push = push
        self._scroll = Scroll(follow=True)
        self._told: dict[int, _Told] = {}
        self._pages = 1
        self._team = ""
        self._sight: Sight | None = None

    def set_sight(self, sight: Sight | None) -> None:
        """What was told stays as it was told, until the view is another team's."""
        self._sight, team = sight, sight.team if sight else ""
        if team != self._team:
            self._team = team
            self._told.clear()

    def to_the_end(self) -> None:
        self._scroll.offset, self._pages = self._scroll.end, 1

    def lines(self, position: int, tableau: Tableau) -> list[Line]:
        """Those of the command that leads to a position."""
        return self._tell(position, tableau).lines

    def _tell(self, position: int, tableau: Tableau, count: int | None = None) -> _Told:
        entry = self.recording.entries[position - 1] if position else None
        events = entry.events if entry else self.recording.setting.events
        told = self._told.get(position)
        if told is None or told.events is not events:
            hidden = self._sight.hidden if self._sight else frozenset()
            if self._sight and position < len(self._sight.seen_before):
                hidden = frozenset(tableau.figures.keys() - self._sight.seen_before[position])
            told = self._told[position] = _Told(events, _worded(events, self._teller(tableau, hidden)), hidden)
            if entry and entry.refusal and entry.actor not in hidden:
                line = self._teller(tableau, hidden).refusal(entry.refusal, entry.actor)
                told.lines.append(Line(f"Refused: {line.headline}", "", line.rule, line.who))
        if count is None or count >= len(events):
            return told
        return _Told(events, _worded(_whole(events[:count]), self._teller(tableau, told.hidden)), told.hidden)

    def _teller(self, tableau: Tableau, hidden: frozenset[str]) -> "_Discreet":
        return _Discreet(tableau, hidden, self._team)

    def draw(self, ui: Ui, rect: Rect, position: int, tableau: Tableau, count: int | None = None) -> None:
        """Up to a position. `count` is how many events of the last command have begun, if not all."""
        first, width = max(0, position - PAGE * self._pages), rect.width - 26 - _RULE_WIDTH
        lines: list[Line] = []
        heights = []
        for number in range(first, position + 1):
            told = self._tell(number, tableau, count if number == position else None)
            if (key := ui.px(width)) not in told.heights:
                told.heights[key] = [_height(ui, line, width) for line in told.lines]
            lines += told.lines
            heights += told.heights[key]
        more = [28] if first else []
        for index, row in ui.rows(rect, self._scroll, [*more, *heights], 3):
            if index < len(more):
                ui.button(row, "Earlier", self._earlier, style="flat", size=12)
            else:
                self._draw_line(ui, row, width, lines[index - len(more)], tableau)

    def _earlier(self) -> None:
        self._pages += 1

    def _open_rule(self, rule: str) -> None:
        if self._push:
            self._push(RuleDialog(rule))

    def _draw_line(self, ui: Ui, row: Rect, width: int, line: Line, tableau: Tableau) -> None:
        figure = tableau.figures.get(line.who)
        colour = theme.team_colour(figure.view.team) if figure else theme.MUTED
        if line.kind != "event":
            words = line.headline + (f" ({line.detail})" if line.detail else "")
            is_round, row = line.kind == "round", Rect(row.x + 4, row.y + 4, row.width - 8, row.height - 4)
            ui.text(words, row, 13 if is_round else 11, theme.TEXT if is_round else colour, True)
            left = row.x + ui.width(words, 13 if is_round else 11, True) + 6
            ui.box(Rect(left, row.centery, row.right - left, 1), theme.LINE if is_round else theme.CARD, 0)
            return
        if line.rule:
            tip = f"Read rule {line.rule}"
            ui.card(row, f"{line.rule}: {line.headline}", partial(self._open_rule, line.rule), False, "", tip, "flat")
        ui.box(Rect(row.x + 3, row.y + 4, 3, row.height - 8), colour, 1)
        below = ui.paragraph(line.headline, Rect(row.x + 14, row.y + 3, width, 0), 13)
        if line.detail:
            ui.paragraph(line.detail, Rect(row.x + 14, below, width + _RULE_WIDTH, 0), 11, theme.MUTED)
        rule = Rect(row.right - _RULE_WIDTH - 6, row.y + 3, _RULE_WIDTH + 2, 18)
        ui.text(line.rule, rule, 11, theme.MUTED, align="right")


def _height(ui: Ui, line: Line, width: int) -> int:
    if line.kind != "event":
        return 28 if line.kind == "round" else 20
    return 6 + ui.height(line.headline, width) + (ui.height(line.detail, width + _RULE_WIDTH, 11) if line.detail else 0)


def _whole(events: Sequence[e.Event]) -> Sequence[e.Event]:
    """Dice are told with the damage that follows them."""
    while events and isinstance(events[-1], e.DiceRolled):
        events = events[:-1]
    return events


class _Discreet(Teller):
    """Keeps from a team the names of those that it does not see, and the exact health of others."""

    def __init__(self, tableau: Tableau, hidden: frozenset[str], team: str) -> None:
        super().__init__()
        self.hidden, self._team = hidden, team
        self.names = {id_: UNSEEN if id_ in hidden else each.view.name for id_, each in tableau.figures.items()}
        self._others = {id_ for id_, each in tableau.figures.items() if team not in ("", each.team)}

    def line(self, event: e.Event) -> Line:
        line = super().line(event)
        return replace(line, detail="") if isinstance(event, e.Hurt | e.Healed) and event.who in self._others else line

    def withholds(self, event: e.Event) -> bool:
        """An attack from hiding is felt, and so it is told; all else about a hidden token is not."""
        if isinstance(event, e.Attacked):
            return event.target in self.hidden and event.who in self.hidden
        if isinstance(event, e.Switched) and self._team:  # a door that is in sight tells of itself
            return event.kind == "door" or event.id in self._others or event.id in self.hidden
        return getattr(event, "who", "") in self.hidden


def _worded(events: Sequence[e.Event], teller: _Discreet) -> list[Line]:
    lines = teller.tell(event for event in events if not teller.withholds(event))
    return [Line(each.headline, rule=each.rule) if each.who in teller.hidden else each for each in lines]
