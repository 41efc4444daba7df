"""The icon, the top bar and the toasts."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect

from sim.grid.model import Colour
from sim.ui import paint, theme
from sim.ui.dialogs import Dialog, Menu
from sim.ui.widgets import Command, Ui

BAR_HEIGHT = 46
TAB_WIDTH = 78


@dataclass
class Toast:
    words: str
    colour: Colour
    age: float = 0  # seconds

    @property
    def is_over(self) -> bool:
        return self.age >= min(2.5 + len(self.words) / 25, 10)


def icon() -> pygame.Surface:
    """A cube, in place of pygame's snake."""
    surface = paint.canvas(64, 64, theme.ACCENT)
    middle = pygame.Vector2(surface.get_rect().center)
    for turn, shade in ((0, 0.0), (120, 0.55), (240, 0.3)):
        corners = [middle + pygame.Vector2(middle.x - 4, 0).rotate(turn + angle) for angle in (210, 270, 330)]
        pygame.draw.polygon(surface, theme.mix(theme.ACCENT, theme.WELL, shade), [middle, *corners])
    return paint.shrink(surface)


def draw_top_bar(
    ui: Ui,
    title: str,
    tab: str,
    tabs: Collection[str],
    show: Callable[[str], object],
    commands: Sequence[Command],
    push: Callable[[Dialog], object],
) -> None:
    bar = Rect(0, 0, ui.area.width, BAR_HEIGHT)
    ui.panel(bar)
    ui.text("Driftgrid", Rect(16, 0, 90, BAR_HEIGHT), 17, bold=True)
    widths = [ui.width(command.label, bold=True) + 16 for command in commands]
    tabs_width = len(tabs) * TAB_WIDTH
    left = max(112, min(bar.centerx - tabs_width // 2, bar.right - sum(widths) - tabs_width - 24))
    if left > 170:
        ui.text(title, Rect(114, 1, left - 126, BAR_HEIGHT), colour=theme.MUTED)
    for index, name in enumerate(tabs):
        rect = Rect(left + index * TAB_WIDTH, 8, TAB_WIDTH - 4, 30)
        ui.button(rect, name, partial(show, name), f"Ctrl+{index + 1}", selected=name == tab, style="flat")
    right = bar.right - 8
    if sum(widths) > right - left - tabs_width:
        for command in commands:
            ui.shortcut(command.key, command.action, command.disabled)
        commands, widths = [Command("Menu", partial(push, Menu(commands, (right, BAR_HEIGHT))))], [60]
    for command, width in zip(commands[::-1], widths[::-1], strict=True):
        right -= width
        ui.command(Rect(right, 8, width, 30), command, "flat")


def draw_toasts(ui: Ui, toasts: Sequence[Toast]) -> None:
    top = BAR_HEIGHT + 26
    for toast in toasts:
        width = min(ui.width(toast.words) + 2, 520, ui.area.width - 60)
        rect = Rect(ui.area.centerx - width // 2 - 16, top, width + 32, ui.height(toast.words, width) + 18)
        ui.box(rect, theme.PANEL, 9, toast.colour)
        ui.paragraph(toast.words, Rect(rect.x + 16, rect.y + 9, width, 0))
        top = rect.bottom + 6
