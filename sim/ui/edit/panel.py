"""The side panel: where in the file it is, the form for that place, and the list of problems."""

import os
from functools import partial

from pygame import Rect

from sim.files.data import get
from sim.files.drafts import fields, regions, things
from sim.files.errors import Place, Problem
from sim.ui import theme
from sim.ui.edit import asking, wording
from sim.ui.edit.bench import Bench
from sim.ui.edit.form import Form
from sim.ui.edit.resizing import ask_detach
from sim.ui.edit.selecting import selected_member
from sim.ui.input import Action
from sim.ui.scene import middle_of
from sim.ui.widgets import Scroll, Ui

TOPS: dict[str, Place] = {"Scenario": (), "Map": ("map",), "Tokens": ("token",)}
MARGIN = 12


class Panel:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self._scrolls: dict[Place, Scroll] = {}
        self._problem_scroll = Scroll()
        self._tabbed: tuple[Place, int] | None = None

    def draw(self, ui: Ui, rect: Rect) -> None:
        bench = self.bench
        ui.panel(rect)
        inner = rect.inflate(-2 * MARGIN, -2 * MARGIN)
        while not fields.read(bench.draft, bench.place)[0].is_branch or not self._exists(bench.place):
            bench.place = bench.place[:-1]
        top = self._draw_tabs(ui, inner)
        top = self._draw_heading(ui, Rect(inner.x, top, inner.width, 30)) if bench.place not in TOPS.values() else top
        top = self._draw_actions(ui, Rect(inner.x, top, inner.width, 26))
        bottom = self._draw_problems(ui, inner)
        self._draw_form(ui, Rect(inner.x, top, inner.width + 4, max(bottom - top, 1)))

    def _exists(self, place: Place) -> bool:
        """A key may be shown before it is written, but not an entry of a list, or one that the user names."""
        draft = self.bench.draft
        entries = [n for n in range(len(place)) if fields.read(draft, place[:n])[0].kind in ("list", "names")]
        return all(fields.read(draft, place[: n + 1])[1] is not None for n in entries)

    def _draw_tabs(self, ui: Ui, inner: Rect) -> int:
        now = self.bench.place[:1] if self.bench.place[:1] in TOPS.values() else ()
        ui.box(Rect(inner.topleft, (inner.width, 30)), theme.WELL, 7)
        wide = inner.width // len(TOPS)
        for n, (name, place) in enumerate(TOPS.items()):
            rect = Rect(inner.x + n * wide, inner.y, wide, 30)
            ui.button(rect, name, partial(self.bench.select, place), selected=place == now, style="flat")
        return inner.y + 40

    def _name(self, place: Place) -> str:
        draft = self.bench.draft
        shape, value = fields.read(draft, place)
        around = fields.read(draft, place[:-1])[0]
        if around.kind == "list":
            return wording.title(around.child(0), value)
        return str(place[-1]) if around.kind == "names" else wording.label(place[-1], shape)

    def _draw_heading(self, ui: Ui, rect: Rect) -> int:
        bench, place = self.bench, self.bench.place
        back = Rect(rect.x, rect.y + 3, 30, 30)
        ui.card(back, "Back", partial(bench.select, place[:-1]), tooltip="Back (Backspace)")
        ui.text("‹", back.move(0, -1), 18, align="centre")
        ui.shortcut("Backspace", partial(bench.select, place[:-1]))
        line = Rect(rect.x + 40, rect.y - 2, rect.width - 40, 16)
        trail = [self._name(place[:depth]) for depth in range(1, len(place))] or ["Scenario"]
        ui.text(" › ".join(trail[-2:]), line, 11, theme.MUTED)
        ui.text(self._name(place), Rect(line.x, line.bottom, line.width, 22), 16, bold=True)
        return rect.y + 44

    def _actions(self, rect: Rect) -> list[tuple[str, Action]]:
        bench, draft, place = self.bench, self.bench.draft, self.bench.place
        if place == ("map",) and draft.base:
            return [("Copy the base in", bench.doing(ask_detach, bench))]
        if place == ("token",) and (member := selected_member(bench)) and member.index is None:
            return [(f"Change {member.id} here", lambda: bench.select(things.adopt(draft, member)))]
        around, entries = fields.read(draft, place[:-1])
        if not place or around.kind not in ("list", "names"):
            return []
        actions: list[tuple[str, Action]] = []
        if isinstance(index := place[-1], str):
            actions.append(("Rename", partial(asking.ask_name, bench, rect, place)))
        else:
            moves = [
                (word, to) for word, to in (("Earlier", index - 1), ("Later", index + 1)) if 0 <= to < len(entries)
            ]
            actions += [(word, bench.doing(self._reorder, to)) for word, to in moves]
        if (thing := bench.selected) and thing.place == place:
            actions.append(("Show", partial(self._show, thing)))
            if thing.kind == "platform":
                actions.append(("To terrain", bench.doing(regions.set_down, draft, thing)))
        return [*actions, ("Remove", bench.doing(self._remove))]

    def _draw_actions(self, ui: Ui, rect: Rect) -> int:
        actions = self._actions(rect)
        for n, (label, action) in enumerate(actions):
            wide = (rect.width + 4) // len(actions)
            ui.button(Rect(rect.x + n * wide, rect.y, wide - 4, rect.height), label, action, size=11)
        return rect.bottom + 10 if actions else rect.y

    def _reorder(self, index: int) -> None:
        fields.reorder(self.bench.draft, self.bench.place, index)
        self.bench.select((*self.bench.place[:-1], index))

    def _remove(self) -> None:
        fields.write(self.bench.draft, self.bench.place, None)
        self.bench.select(self.bench.place[:-1])

    def _show(self, thing: things.Thing) -> None:
        self.bench.view.set_level(thing.box.low[2])
        self.bench.view.look_at(middle_of(self.bench.draft.on_map(thing.box.low)))

    def _draw_form(self, ui: Ui, rect: Rect) -> None:
        form = Form(ui, self.bench, rect.width - 12, lambda place, step: setattr(self, "_tabbed", (place, step)))
        rows, scroll = form.rows(), self._scrolls.setdefault(form.place, Scroll())
        typed = [row.typed for row in rows if row.typed]
        if self._tabbed and self._tabbed[0] in typed:
            form.wanted = typed[(typed.index(self._tabbed[0]) + self._tabbed[1]) % len(typed)]
            scroll.reveal = [row.typed for row in rows].index(form.wanted)
        self._tabbed = None
        for index, row in ui.rows(rect, scroll, [row.height for row in rows]):
            rows[index].draw(row)

    def _draw_problems(self, ui: Ui, inner: Rect) -> int:
        """Draws them at the bottom, and returns where the form must end."""
        problems, width = self.bench.problems[:100], inner.width - 34
        said = [self._words(problem) for problem in problems]
        heights = [ui.height(words, width, 12) + 10 for words in said]
        tall = min(sum(heights) + 2 * len(heights), inner.height // 4)
        title = Rect(inner.x, inner.bottom - tall - 24, inner.width, 24)
        ui.box(Rect(inner.x, title.y - 5, inner.width, 1), theme.LINE, 0)
        colour = theme.DANGER if problems else theme.GOOD
        ui.box(Rect(title.x + 2, title.centery - 4, 8, 8), colour, 4)
        count = len(self.bench.problems)
        ui.text(f"{count or 'No'} problem{'s' * (count != 1)}", title.move(18, 0), 13, bold=bool(count))
        for index, row in ui.rows(Rect(inner.x, title.bottom, inner.width + 4, tall), self._problem_scroll, heights, 2):
            ui.card(row, f"Problem {index + 1}", partial(self.go_to, problems[index]), style="flat")
            ui.box(Rect(row.x + 4, row.y + 5, 3, row.height - 10), theme.DANGER, 1)
            ui.paragraph(said[index], Rect(row.x + 16, row.y + 5, width, 0), 12)
        return title.y - 12

    def _words(self, problem: Problem) -> str:
        draft = self.bench.draft
        if problem.file != str(draft.path):
            return str(problem).removeprefix(f"{draft.path.parent}{os.sep}")[:400]
        return ": ".join(filter(None, (wording.place_words(draft.keys, problem.place), problem.message)))[:400]

    def go_to(self, problem: Problem) -> None:
        if problem.file == str(self.bench.draft.path):
            self.bench.select(problem.place if get(self.bench.draft.editable, problem.place) else problem.place[:-1])
