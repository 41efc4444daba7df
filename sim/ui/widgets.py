"""The widget kit. Nothing is kept between frames: `Screen.draw` calls these each time with the present values.

    ui.panel(side)
    ui.text("Round 2", Rect(side.x + 16, side.y + 12, 200, 24), size=16, bold=True)
    ui.button(rect, "Dash", self.dash, key="D", disabled="No action left", tooltip="Double your speed")
    for index, row in ui.rows(rect, self.scroll, [44] * len(tokens)):
        ui.card(row, tokens[index].name, partial(self.select, index), selected=index == self.selected)

Rectangles and sizes are in points, which the UI scale turns into pixels. To draw on `ui.surface` yourself, convert
with `ui.px` and `ui.pixels`. Text is never markup. Callbacks run between frames, and a redraw follows.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import Literal

import pygame
from pygame import Rect

from sim.grid.model import Colour
from sim.ui import paint, text, theme
from sim.ui.input import Action, Input, Region, same_region

LINE_SPACING = 1.42
Style = Literal["plain", "flat", "primary", "danger"]
_FILLS = {"plain": theme.CARD, "flat": None, "primary": theme.CONFIRM, "danger": theme.DESTROY}


@dataclass(frozen=True)
class Command:
    """A button of the top bar or a dialog, or an entry of a menu."""

    label: str
    action: Action
    key: str = ""
    disabled: str = ""  # why it cannot be used now
    tooltip: str = ""
    selected: bool = False
    style: Style = "plain"


@dataclass
class Scroll:
    """A list's position, which the screen keeps. With `follow`, a list that is at its end stays there as it grows."""

    offset: float = 0
    follow: bool = False
    end: float = 0
    reveal: int | None = None  # set it to bring that row into view

    def move(self, points: float) -> None:
        self.offset = min(max(self.offset + points, 0), self.end)


class Ui:
    def __init__(self, inputs: Input) -> None:
        self.input = inputs
        self.surface = pygame.Surface((1, 1))
        self.again = False  # set it while drawing to ask for one more frame
        self._hovered: Region | None = None
        self._clip: Rect | None = None

    def begin(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self._hovered = self.input.held or self.input.under_mouse()
        self._clip, self.again = None, False
        surface.set_clip(None)
        self.block()

    def needs_another_frame(self) -> bool:
        """Also true if this frame put something else under the pointer."""
        return self.again or not same_region(self._hovered, self.input.held or self.input.under_mouse())

    def block(self) -> None:
        """What has been drawn so far takes no input."""
        self.input.regions = []
        self.input.shortcuts = {}

    @property
    def scale(self) -> float:
        return self.input.scale

    @property
    def area(self) -> Rect:
        return Rect(0, 0, self.surface.width / self.scale + 0.999, self.surface.height / self.scale + 0.999)

    def px(self, points: float) -> int:
        return round(points * self.scale)

    def pixels(self, rect: Rect) -> Rect:
        left, top = self.px(rect.left), self.px(rect.top)
        return Rect(left, top, self.px(rect.right) - left, self.px(rect.bottom) - top)

    def region(self, region: Region) -> bool:
        """Makes a rectangle take the mouse, and returns whether the pointer is on it."""
        region.rect = region.rect.clip(self._clip or region.rect)
        self.input.regions.append(region)
        return same_region(self._hovered, region)

    def shortcut(self, key: str, action: Action, disabled: str = "") -> None:
        """Keys are written "M", "Enter", "Esc", "Space", "Tab", "Del", "Left", "Ctrl+Shift+Z". The last claim wins."""
        if key:
            self.input.shortcuts[key.lower()] = action, disabled

    def box(self, rect: Rect, fill: Colour = theme.CARD, radius: float = 8, edge: Colour | None = None) -> None:
        paint.box(self.surface, self.pixels(rect), fill, self.px(radius), edge)

    def panel(self, rect: Rect, radius: float = 0) -> None:
        """A background that keeps the mouse from the map under it."""
        self.box(rect, theme.PANEL, radius, theme.CARD if radius else None)
        self.region(Region(rect))

    def picture(self, picture: pygame.Surface, rect: Rect) -> None:
        """Centres a surface as it is; make it at `ui.px` of the size that you want."""
        paint.centred(self.surface, picture, self.pixels(rect).center)

    def width(self, words: str, size: float = 13, bold: bool = False) -> int:
        return int(text.width(words, self.px(size), bold) / self.scale) + 2

    def text(
        self,
        words: str,
        rect: Rect,
        size: float = 13,
        colour: Colour = theme.TEXT,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """One line, centred in the rectangle's height, and cut short with an ellipsis if need be."""
        area = self.pixels(rect)
        line = text.render(text.shorten(words, self.px(size), area.width, bold), self.px(size), colour, bold)
        spare = (area.width - line.width) * ("left", "centre", "right").index(align) // 2
        self.surface.blit(line, (area.x + spare, area.centery - line.height // 2))

    def height(self, words: str, width: int, size: float = 13, bold: bool = False) -> int:
        """How tall `paragraph` will be."""
        return len(text.wrap(words, self.px(size), self.px(width) - 1, bold)) * round(size * LINE_SPACING)

    def paragraph(
        self, words: str, rect: Rect, size: float = 13, colour: Colour = theme.TEXT, bold: bool = False
    ) -> int:
        """Wrapped text from the top of the rectangle, however tall that is. Returns the y under it."""
        step, top = round(size * LINE_SPACING), rect.top
        for line in text.wrap(words, self.px(size), self.px(rect.width) - 1, bold):
            self.text(line, Rect(rect.x, top, rect.width, step), size, colour, bold)
            top += step
        return top

    def bar(self, rect: Rect, share: float, colour: Colour = theme.GOOD) -> None:
        paint.bar(self.surface, self.pixels(rect), share, colour)

    def card(
        self,
        rect: Rect,
        name: str,
        on_click: Action | None = None,
        selected: bool = False,
        disabled: str = "",
        tooltip: str = "",
        style: Style = "plain",
    ) -> None:
        """A clickable background to draw on. Tests find it by its name."""
        hovered = self.region(Region(rect, name, on_click, disabled, tooltip, solid=False))
        fill = theme.SELECTED if selected else _FILLS[style]
        if disabled:
            fill = fill and theme.mix(theme.CARD, theme.PANEL, 0.6)
        elif hovered and on_click:
            fill = theme.mix(fill, theme.TEXT, 0.1) if fill else theme.HOVER
        if fill:
            self.box(rect, fill, 7)

    def button(
        self,
        rect: Rect,
        label: str,
        on_click: Action,
        key: str = "",
        disabled: str = "",
        tooltip: str = "",
        selected: bool = False,
        style: Style = "plain",
        size: float = 13,
    ) -> None:
        """`disabled` says why it cannot be used. The key is shown under the label if there is room (44 points)."""
        tall = bool(key) and rect.height >= 44
        bold = selected or style != "flat"
        if not tooltip and (self.width(label, size, bold) > rect.width - 4 or (key and not tall)):
            tooltip = label
        self.card(
            rect, label, on_click, selected, disabled, f"{tooltip} ({key})" if tooltip and key else tooltip, style
        )
        self.shortcut(key, on_click, disabled)
        colour = theme.FAINT if disabled else theme.TEXT if bold else theme.MUTED
        self.text(label, rect.inflate(-4, 0).move(0, -8 * tall), size, colour, bold, "centre")
        if tall:
            self.text(key, rect.move(0, 11), 11, theme.mix(colour, theme.CARD, 0.35), align="centre")

    def command(self, rect: Rect, command: Command, style: Style | None = None) -> None:
        look = style if style and command.style == "plain" else command.style
        label, key = command.label, command.key
        self.button(rect, label, command.action, key, command.disabled, command.tooltip, command.selected, look)

    def checkbox(self, rect: Rect, label: str, ticked: bool, on_change: Callable[[bool], object]) -> None:
        self.card(rect, label, partial(on_change, not ticked), style="flat")
        mark = Rect(rect.x + 6, rect.centery - 9, 18, 18)
        self.box(mark, theme.SELECTED if ticked else theme.WELL, 5, theme.ACCENT if ticked else theme.LINE)
        if ticked:
            tick = [(self.px(mark.x + x), self.px(mark.y + y)) for x, y in ((4, 9), (8, 13), (13, 5))]
            paint.stroke(self.surface, tick, theme.TEXT, self.px(2))
        self.text(label, Rect(mark.right + 8, rect.y, rect.width - 36, rect.height))

    def rows(self, rect: Rect, scroll: Scroll, heights: Sequence[int], gap: int = 4) -> Iterator[tuple[int, Rect]]:
        """A scrolling list: yields the index and rectangle of each row in view, for you to draw. Do not `break`."""
        if rect.height <= 0:
            return
        tops = [0, *accumulate(height + gap for height in heights)]
        at_end, scroll.end = scroll.offset >= scroll.end, max(0, tops[-1] - gap - rect.height)
        scroll.move(scroll.end if scroll.follow and at_end else 0)
        if scroll.reveal is not None and 0 <= scroll.reveal < len(heights):
            top = tops[scroll.reveal]
            scroll.offset = min(max(scroll.offset, top + heights[scroll.reveal] - rect.height), top)
        scroll.reveal = None
        self.region(Region(rect, on_wheel=lambda turns: scroll.move(-48 * turns)))
        outer, outer_pixels = self._clip, self.surface.get_clip()
        self._clip = rect.clip(outer or rect)
        self.surface.set_clip(self.pixels(self._clip))
        for index in range(bisect_right(tops, scroll.offset) - 1, len(heights)):
            top = rect.y + tops[index] - round(scroll.offset)
            if top >= rect.bottom:
                break
            yield index, Rect(rect.x, top, rect.width - (10 if scroll.end else 0), heights[index])
        self._clip = outer
        self.surface.set_clip(outer_pixels)
        if scroll.end:
            self._scrollbar(Rect(rect.right - 8, rect.y, 8, rect.height), scroll)

    def _scrollbar(self, track: Rect, scroll: Scroll) -> None:
        length = max(24, track.height**2 / (track.height + scroll.end))
        travel = max(track.height - length, 1)

        def drag(mouse: paint.Point) -> None:
            scroll.move((mouse[1] - track.y - length / 2) / travel * scroll.end - scroll.offset)

        hovered = self.region(Region(track, on_drag=drag, solid=False))
        thumb = Rect(track.x + 2, track.y + travel * scroll.offset / scroll.end, 5, length)
        self.box(thumb, theme.MUTED if hovered else theme.LINE, 2)

    def tooltip(self, region: Region) -> None:
        notes = [
            (words, colour)
            for words, colour in ((region.tooltip, theme.TEXT), (region.disabled, theme.WARNING))
            if words
        ]
        width = min(300, max(self.width(line, 12) + 2 for words, _ in notes for line in words.splitlines()))
        rect = Rect(0, 0, width + 20, sum(self.height(words, width, 12) for words, _ in notes) + 14)
        rect.midbottom = region.rect.centerx, region.rect.top - 6
        if rect.top < 0:
            rect.top = region.rect.bottom + 6
        rect.clamp_ip(self.area.inflate(-8, -8))
        self.box(rect, theme.WELL, 7, theme.LINE)
        top = rect.y + 7
        for words, colour in notes:
            top = self.paragraph(words, Rect(rect.x + 10, top, width, 0), 12, colour)
