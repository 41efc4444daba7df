"""The bar under the map: the timeline with its marks, and the buttons that move along it."""

from collections.abc import Sequence
from functools import lru_cache, partial

import pygame
from pygame import Rect

from sim.engine.terms import TICKS_PER_ROUND
from sim.grid.model import Colour
from sim.ui import paint, theme
from sim.ui.input import Action, Region
from sim.ui.replay.reel import Mark, Reel
from sim.ui.widgets import Command, Ui

HEIGHT = 96
SNAP = 4  # points within which a mark draws the pointer to it
Shape = tuple[tuple[float, float], ...]


def _bar(left: float, right: float) -> Shape:
    return (left, 2), (right, 2), (right, 14), (left, 14)


def _mirrored(shapes: Sequence[Shape]) -> tuple[Shape, ...]:
    return tuple(tuple((16 - x, y) for x, y in shape) for shape in shapes)


# Polygons in a square of 16.
_END = (((0, 3), (7, 8), (0, 13)), ((6, 3), (13, 8), (6, 13)), _bar(13, 15))
_STEP = (((2, 2), (11, 8), (2, 14)), _bar(11.5, 14))
_TICK = (((6, 3), (11, 8), (6, 13), (4.5, 11.5), (8, 8), (4.5, 4.5)),)
_ICONS = {
    "To the start": _mirrored(_END),
    "Back a command": _mirrored(_STEP),
    "Back a tick": _mirrored(_TICK),
    "Run": (((4, 1), (15, 8), (4, 15)),),
    "Pause": (_bar(3, 6.5), _bar(9.5, 13)),
    "Forward a tick": _TICK,
    "Forward a command": _STEP,
    "To the end": _END,
    "death": (
        ((1, 4), (4, 1), (15, 12), (12, 15)),
        ((12, 1), (15, 4), (4, 15), (1, 12)),
    ),
    "collision": (((8, 0), (16, 8), (8, 16), (0, 8)),),
}
_MARK_COLOURS = {"death": theme.DANGER, "collision": theme.WARNING}


@lru_cache(maxsize=64)
def _icon(name: str, side: int, colour: Colour) -> pygame.Surface:
    surface = paint.canvas(side, side, colour)
    for shape in _ICONS[name]:
        pygame.draw.polygon(surface, colour, [(x * surface.width / 16, y * surface.width / 16) for x, y in shape])
    return paint.shrink(surface)


def draw_caption(ui: Ui, area: Rect, words: str) -> None:
    """At the foot of an area."""
    if words:
        width = min(ui.width(words, 15) + 2, 720, area.width - 150)
        rect = Rect(0, 0, width + 32, min(ui.height(words, width, 15) + 18, area.height // 2))
        rect.midbottom = area.centerx, area.bottom - 10
        ui.box(rect, theme.WELL, 9, theme.LINE)
        ui.surface.set_clip(ui.pixels(rect.inflate(0, -10)))
        ui.paragraph(words, Rect(rect.x + 16, rect.y + 9, width, 0), 15)
        ui.surface.set_clip(None)


class Timeline:
    def __init__(self, reel: Reel) -> None:
        self.reel = reel
        self.track = Rect(0, 0, 1, 1)
        self._columns: dict[int, list[Mark]] = {}  # the marks at each x

    def x_of(self, position: float) -> int:
        return self.track.x + round(self.track.width * position / max(self.reel.length, 1))

    def _position_at(self, x: float) -> int:
        near = min(self._columns, key=lambda column: abs(column - x), default=-99)
        if abs(near - x) <= SNAP and self.track.left < x < self.track.right:
            return self._columns[near][0].position
        return round(min(max((x - self.track.x) / self.track.width, 0), 1) * self.reel.length)

    def _drag(self, mouse: paint.Point) -> None:
        position = self._position_at(mouse[0])
        if position != self.reel.position or self.reel.playing or self.reel.stage.busy:
            self.reel.seek(position)

    def _wheel(self, turns: float) -> None:
        self.reel.seek(self.reel.position - round(turns))

    def draw(self, ui: Ui, rect: Rect) -> None:
        reel, track = self.reel, Rect(rect.x + 8, rect.y + 21, max(rect.width - 16, 1), 6)
        if track != self.track:
            self.track, self._columns = track, {}
            for mark in reel.marks:
                self._columns.setdefault(self.x_of(mark.position), []).append(mark)
        hovered = ui.region(Region(rect, "Timeline", on_drag=self._drag, on_wheel=self._wheel))
        animation = reel.stage.animation
        done = reel.position - (1 - min(1, reel.stage.time / (animation.duration or 1)) if animation else 0)
        ui.bar(track, done / max(reel.length, 1), theme.ACCENT)
        self._draw_marks(ui)
        ui.box(Rect(self.x_of(done) - 7, track.centery - 7, 14, 14), theme.TEXT if hovered else theme.SHIELD, 7)
        if hovered:
            position = self._position_at(ui.input.mouse[0])
            marks = [mark.words for mark in self._columns.get(self.x_of(position), ()) if mark.position == position]
            pill = paint.pill("\n".join([f"Step {position:,}", *marks[:4]]), ui.px(11), theme.TEXT)
            place = pill.get_rect(midbottom=(ui.px(self.x_of(position)), ui.px(rect.y - 2)))
            ui.surface.blit(pill, place.clamp(ui.surface.get_rect()))

    def _draw_marks(self, ui: Ui) -> None:
        track, free = self.track, -1
        for x, marks in self._columns.items():
            kinds = {mark.kind: mark for mark in marks}
            if "round" in kinds and x >= free:
                label = kinds["round"].words.removeprefix("Round ")
                ui.box(Rect(x, track.y, 1, 20), theme.MUTED, 0)
                ui.text(label, Rect(x + 4, track.bottom + 3, 60, 14), 10, theme.MUTED)
                free = x + ui.width(label, 10) + 8
            for kind, colour in reversed(_MARK_COLOURS.items()):
                if kind in kinds:
                    ui.picture(_icon(kind, ui.px(10), colour), Rect(x - 6, track.y - 17, 12, 12))


def _icon_button(ui: Ui, rect: Rect, name: str, key: str, action: Action, disabled: str) -> None:
    main = name in ("Run", "Pause")
    ui.card(rect, name, action, main, disabled, f"{name} ({key})", "flat")
    ui.shortcut(key, action if not disabled else lambda: None)
    ui.picture(_icon(name, ui.px(16 if main else 14), theme.FAINT if disabled else theme.TEXT), rect)


def draw_transport(ui: Ui, rect: Rect, timeline: Timeline, commands: Sequence[Command]) -> None:
    reel = timeline.reel
    ui.panel(rect, 12)
    no_back = "" if reel.position or reel.playing else "This is the start."
    no_forward = "This is the end." if reel.at_end else ""
    run = ("Pause", "Space", reel.pause, "") if reel.playing else ("Run", "Space", reel.play, "")
    left, top = rect.x + 12, rect.bottom - 44
    for name, key, action, disabled in (
        ("To the start", "Ctrl+Home", partial(reel.seek, 0), no_back),
        ("Back a command", ",", reel.back, no_back),
        ("Back a tick", "Shift+,", partial(reel.step_tick, -1), no_back),
        run,
        ("Forward a tick", "Shift+.", partial(reel.step_tick, 1), no_forward),
        ("Forward a command", ".", reel.forward, no_forward),
        ("To the end", "Ctrl+End", partial(reel.seek, reel.length), no_forward),
    ):
        width = 46 if key == "Space" else 30
        _icon_button(ui, Rect(left, top, width, 34), name, key, action, disabled)
        left += width + 2
    right = rect.right - 12
    for command in reversed(commands):
        width = max(44, ui.width(command.label, bold=True) + 20)
        if right - width >= left:
            right -= width + 6
            ui.command(Rect(right + 6, top, width, 34), command)
        else:
            ui.shortcut(command.key, command.action)
    if (room := right - left - 16) > 70:
        ui.text(f"Step {reel.position:,} of {reel.length:,}", Rect(left + 12, top, room, 18), 12, bold=True)
        clock = f"Round {reel.stage.tableau.round}, tick {reel.tick % TICKS_PER_ROUND} of {TICKS_PER_ROUND}"
        ui.text(clock, Rect(left + 12, top + 17, room, 16), 11, theme.MUTED)
    timeline.draw(ui, Rect(rect.x + 12, rect.y + 4, rect.width - 24, 46))
