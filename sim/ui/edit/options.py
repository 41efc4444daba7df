"""The settings of a tool, as pieces of the strip above the tool bar."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from sim.grid.model import Material
from sim.ui import theme
from sim.ui.input import Action
from sim.ui.widgets import Ui

HEIGHT = 28


@dataclass(frozen=True)
class Option:
    width: int
    draw: Callable[[Rect], object]
    apart: bool = True  # has room on either side


def button(ui: Ui, label: str, action: Action, key: str = "", disabled: str = "", tooltip: str = "") -> Option:
    def draw(rect: Rect) -> None:
        ui.button(rect, label, action, key, disabled, tooltip, size=12)

    return Option(ui.width(label, 12, True) + 22, draw, apart=False)


def choice(ui: Ui, label: str, words: Sequence[str], now: str, on_change: Callable[[str], object]) -> Option:
    lead = ui.width(label, 12) + 6 if label else 0
    widths = [min(ui.width(word, 12, True) + 16, 110) for word in words]

    def draw(rect: Rect) -> None:
        ui.text(label, rect, 12, theme.FAINT)
        left = rect.x + lead
        ui.box(Rect(left, rect.y, sum(widths), rect.height), theme.WELL, 7)
        for word, width in zip(words, widths, strict=True):
            cell = Rect(left, rect.y, width, rect.height)
            ui.button(cell, word, partial(on_change, word), selected=word == now, style="flat", size=12)
            left += width

    return Option(lead + sum(widths), draw)


def stepper(ui: Ui, label: str, shown: str, on_step: Callable[[int], object], keys: str = "") -> Option:
    """`keys` are the two that step down and up."""
    lead = ui.width(label, 12) + 6

    def draw(rect: Rect) -> None:
        ui.text(label, rect, 12, theme.FAINT)
        well = Rect(rect.x + lead, rect.y, rect.width - lead, rect.height)
        ui.box(well, theme.WELL, 7)
        ui.text(shown, well, 12, bold=True, align="centre")
        for n, (step, sign, word) in enumerate(((-1, "–", "Less"), (1, "+", "More"))):
            end, key = Rect(well.x + n * (well.width - 24), well.y, 24, well.height), keys[n : n + 1]
            name = f"{word} {label.lower()}"
            ui.card(end, name, partial(on_step, step), tooltip=f"{name} ({key})" if key else "", style="flat")
            ui.text(sign, end, 15, theme.MUTED, align="centre")
            ui.shortcut(key, partial(on_step, step))

    return Option(lead + 96, draw)


def dropdown(ui: Ui, label: str, shown: str, on_open: Callable[[Rect], object]) -> Option:
    lead = ui.width(label, 12) + 6

    def draw(rect: Rect) -> None:
        ui.text(label, rect, 12, theme.FAINT)
        field = Rect(rect.x + lead, rect.y, rect.width - lead, rect.height)
        ui.card(field, label, partial(on_open, field))
        ui.text(shown, Rect(field.x + 10, field.y, field.width - 34, field.height), 12, bold=True)
        ui.text("…", field.inflate(-18, 0), 12, theme.MUTED, align="right")

    return Option(lead + min(max(ui.width(shown, 12, True) + 40, 96), 190), draw)


def swatch(ui: Ui, material: Material, selected: bool, on_click: Action, key: str) -> Option:
    """The one that is selected shows its name."""

    def draw(rect: Rect) -> None:
        tooltip = material.name + (f" ({key})" if key else "")
        ui.card(rect, material.name, on_click, selected, tooltip=tooltip, style="flat")
        ui.shortcut(key, on_click)
        chip = Rect(rect.x + 4, rect.y + 4, 20, 20)
        colour = theme.WELL if material.name == "air" else material.colour
        ui.box(chip, colour, 5 if material.solid else 10, theme.mix(colour, theme.TEXT, 0.3))
        if selected:
            ui.text(material.name, Rect(chip.right + 6, rect.y, rect.width - 34, rect.height), 12, bold=True)

    return Option(min(ui.width(material.name, 12, True), 100) + 38 if selected else 28, draw, apart=False)
