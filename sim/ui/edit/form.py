"""The rows of the side panel for one place of the file. They come from its schema, so every key has one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from pygame import Rect

from sim.files.data import get
from sim.files.drafts import fields, shapes, things
from sim.files.drafts.cast import Member, name_of
from sim.files.drafts.shapes import Shape
from sim.files.errors import Place
from sim.files.maps.spec import parse_colour
from sim.ui import paint, theme
from sim.ui.edit import asking, wording
from sim.ui.edit.bench import Bench
from sim.ui.edit.resizing import ask_size
from sim.ui.edit.selecting import select_member
from sim.ui.input import Action, Region
from sim.ui.scene import badge
from sim.ui.widgets import Ui

LINE, ENTRY, LABEL = 28, 42, 112
UNWRITTEN = theme.mix(theme.FAINT, theme.MUTED, 0.6)
# Drawn or chosen by other means, or not the user's to change.
_NO_ROW = ("format", "layers", "data")


@dataclass(frozen=True)
class Row:
    height: int
    draw: Callable[[Rect], object]
    typed: Place | None = None  # the place that it is typed into, for Tab


def cross(ui: Ui, rect: Rect, name: str, action: Action, tooltip: str) -> None:
    ui.card(rect, name, action, tooltip=tooltip, style="flat")
    ui.text("×", rect, 15, theme.MUTED, align="centre")


class Form:
    """Made afresh for each frame. `wanted` is a place to start typing at, and `on_tab` moves on from one."""

    def __init__(self, ui: Ui, bench: Bench, width: int, on_tab: Callable[[Place, int], object]) -> None:
        self.ui, self.bench, self.width, self._on_tab = ui, bench, width, on_tab
        self.place = bench.place
        self.shape, value = fields.read(bench.draft, self.place)
        self.value = self.shape.full(value)
        self.wanted: Place | None = None
        here = str(bench.draft.path)
        self._problems = [
            each for each in bench.problems if each.file == here and each.place[: len(self.place)] == self.place
        ]

    def rows(self) -> list[Row]:
        rows = self._complaints(self.place)
        if self.shape.kind == "table":
            return rows + self._table()
        if self.place == ("token",):
            rows += [Row(ENTRY, partial(self._token, member)) for member in self.bench.draft.cast.members]
        else:
            for key in self.value if self.shape.kind == "names" else range(len(self.value)):
                rows += self._entry(key)
        return [*rows, Row(LINE + 4, self._add)]

    def _complaints(self, place: Place) -> list[Row]:
        said = [each.message for each in self._problems if each.place == place]
        return [Row(self.ui.height(words, self.width, 11), partial(self._complaint, words)) for words in said]

    def _complaint(self, words: str, rect: Rect) -> None:
        self.ui.paragraph(words, Rect(rect.topleft, (self.width, 0)), 11, theme.DANGER)

    def _is_wrong(self, place: Place) -> bool:
        return any(each.place[: len(place)] == place for each in self._problems)

    def _write(self, place: Place, value: Any) -> Action:
        return self.bench.doing(fields.write, self.bench.draft, place, value)

    def _table(self) -> list[Row]:
        inherited, idle = fields.inherited(self.bench.draft, self.place), shapes.idle_keys(self.shape, self.value)
        hidden = (*_NO_ROW, *(("map",) if not self.place else ()), *(idle - self.value.keys()))
        rows = []
        for key in dict.fromkeys([*wording.ordered(self.shape), *self.value]):
            if key not in hidden or self._is_wrong((*self.place, key)):
                shape, place = self.shape.child(key), (*self.place, key)
                draw = partial(self._field, key, shape, inherited.get(key, shape.default))
                rows += [Row(LINE, draw, place if self._is_typed(place, shape) else None), *self._complaints(place)]
        return rows

    def _is_typed(self, place: Place, shape: Shape) -> bool:
        return (
            not shape.is_branch
            and shape.kind not in ("flag", "choice")
            and place != ("map", "size")
            and place[-1] != "do"
        )

    def _field(self, key: str | int, shape: Shape, fallback: Any, rect: Rect) -> None:
        """A value that is not written here is shown faintly. One that is has a cross, which clears it."""
        ui, place = self.ui, (*self.place, key)
        own = get(self.value, (key,))
        name = str(key) if self.shape.kind == "names" else wording.label(key, shape)
        lead = 26 if isinstance(key, int) else LABEL
        label = Rect(rect.x, rect.y, lead - 6, rect.height)
        ui.region(
            Region(
                label,
                tooltip=wording.HINTS.get(str(key), name if ui.width(name, 12) > label.width else ""),
                solid=False,
            )
        )
        ui.text(name, label, 12, theme.DANGER if self._is_wrong(place) else theme.MUTED)
        field = Rect(rect.x + lead, rect.y, rect.width - lead - 22, rect.height)
        is_section = self.place in ((), ("map",)) and shape.kind in ("list", "names")  # too much to lose by one click
        stays = shape.required or place == ("map", "size") or (is_section and not self._is_wrong(place))
        if own is not None and not stays:
            tooltip = "Clear" if self.shape.kind == "table" else "Remove"
            cross(
                ui, Rect(field.right + 1, rect.y, 21, rect.height), f"Clear {name}", self._write(place, None), tooltip
            )
        value, colour = (fallback, UNWRITTEN) if own is None else (own, theme.TEXT)
        if shape.kind == "flag":
            ui.checkbox(field, "", value is True, lambda ticked: self._write(place, ticked)())
            ui.input.regions[-1].name = name
            return
        if extra := self._extra(place, shape):
            field.width -= 44
            ui.card(Rect(field.right + 3, rect.y, 41, rect.height), f"{extra[0]} {name}", extra[1], tooltip=extra[2])
            ui.text(extra[0], Rect(field.right + 3, rect.y, 41, rect.height), 11, theme.MUTED, align="centre")
        action = self._opener(place, shape, value, field)
        ui.card(field, name, action)
        words = field.inflate(-16, 0)
        if shape.is_branch or shape.kind == "choice" or key == "do":
            ui.text("›" if shape.is_branch else "…", words, 14, theme.MUTED, align="right")
            words.width -= 14
        if shape.refers == "colour":
            words.width -= self._chip(value, words)
        shown = shapes.step_name(self.value).replace("_", " ") if key == "do" else wording.summary(shape, value)
        ui.text(shown, words, 12, colour)
        if place == self.wanted:
            self.wanted = None
            action()

    def _chip(self, value: Any, words: Rect) -> int:
        try:
            paint.box(
                self.ui.surface,
                self.ui.pixels(Rect(words.right - 16, words.centery - 8, 16, 16)),
                parse_colour(value),
                4,
            )
        except ValueError:
            return 0
        return 20

    def _extra(self, place: Place, shape: Shape) -> tuple[str, Action, str] | None:
        if shape.kind == "cell":
            tooltip = "Drag out the box on the map" if place[-1] == "from" else "Click the cell on the map"
            return "Point", partial(asking.ask_place, self.bench, place), tooltip
        if shape.refers == "file" and not shape.is_branch:
            return "Find", partial(asking.ask_file, self.bench, place), "Choose the file"
        return None

    def _opener(self, place: Place, shape: Shape, value: Any, field: Rect) -> Action:
        bench = self.bench
        if shape.is_branch:
            return partial(bench.select, place)
        if place == ("map", "size"):
            return partial(ask_size, bench)
        if place[-1] == "do":
            return partial(asking.ask_verb, bench, field, self.place)
        return partial(asking.ask_value, bench, field, place, shape, value, partial(self._on_tab, place))

    def _entry(self, key: str | int) -> list[Row]:
        shape, place = self.shape.child(key), (*self.place, key)
        if shape.is_branch:
            return [Row(ENTRY, partial(self._card, key, shape))]
        row = Row(LINE, partial(self._field, key, shape, None), place if self._is_typed(place, shape) else None)
        return [row, *self._complaints(place)]

    def _card(self, key: str | int, shape: Shape, rect: Rect) -> None:
        place, value = (*self.place, key), self.value[key]
        name = key if isinstance(key, str) else wording.title(shape, value)
        self.ui.card(rect, name, partial(self.bench.select, place))
        self._card_words(rect, 12, name, wording.summary(shape, value, besides=name), place)
        cross(self.ui, _corner(rect), f"Remove {name}", self._write(place, None), "Remove")

    def _token(self, member: Member, rect: Rect) -> None:
        ui, bench = self.ui, self.bench
        count, included = member.keys.get("count"), member.index is None
        name = name_of(member) + (f" ×{count}" if count is not None else "")
        ui.card(rect, name, partial(select_member, bench, member), selected=included and member.id == bench.guest)
        ui.picture(badge(bench.figures.look_of(member), ui.px(13)), Rect(rect.x + 6, rect.y, 32, rect.height))
        notes = (member.keys.get("creature"), member.keys.get("team", "party"), "included" * included)
        self._card_words(
            rect,
            44,
            name,
            " · ".join(str(note) for note in notes if note),
            ("token", member.index or 0) if not included else None,
        )
        if not included:
            cross(ui, _corner(rect), f"Remove {name}", bench.doing(things.remove_token, bench.draft, member), "Remove")

    def _card_words(self, rect: Rect, left: int, name: str, note: str, place: Place | None) -> None:
        line = Rect(rect.x + left, rect.y + 4, rect.width - left - 32, 18)
        self.ui.text(name, line, 13, theme.DANGER if place and self._is_wrong(place) else theme.TEXT, bold=True)
        self.ui.text(note, line.move(0, 17), 11, theme.MUTED)

    def _add(self, rect: Rect) -> None:
        self.ui.button(rect, "Add", self.bench.doing(asking.add_entry, self.bench, rect, self.place), size=12)


def _corner(rect: Rect) -> Rect:
    return Rect(rect.right - 30, rect.centery - 12, 24, 24)
