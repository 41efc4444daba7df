"""The action bar, and the strip of hints and options above it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from pygame import Rect

from sim.engine import commands
from sim.engine.body import Body
from sim.engine.geometry import FOOT, feet_up
from sim.engine.rules import speeds
from sim.grid.model import Colour
from sim.ui import theme
from sim.ui.dialogs import Menu
from sim.ui.play.offers import Offers, Stocked
from sim.ui.widgets import Command, Ui

if TYPE_CHECKING:
    from sim.ui.play.board import Board

BAR_HEIGHT, STRIP_HEIGHT = 72, 36
COVERED = BAR_HEIGHT + STRIP_HEIGHT + 14
_STATUS, _GAP, _WIDEST = 150, 5, 1180


def _width(ui: Ui, command: Command) -> int:
    return min(max(ui.width(command.label, 12, True) + (14 if command.key else 24), 58), 124)


def _frame(ui: Ui, area: Rect, width: int) -> Rect:
    bar = Rect(0, 0, width, BAR_HEIGHT).move_to(midbottom=(area.centerx, area.bottom - 10))
    ui.panel(bar, 12)
    return bar


def _buttons(ui: Ui, left: int, bar: Rect, buttons: Sequence[Command], padding: int = 0) -> None:
    for command in buttons:
        rect = Rect(left, bar.y + 10, _width(ui, command) + padding, 52)
        note = " · ".join(filter(None, [command.key, command.stock if isinstance(command, Stocked) else ""]))
        colour = _card(ui, rect, command)
        ui.text(command.label, rect.inflate(-6, 0).move(0, -8 * bool(note)), 12, colour, True, "centre")
        ui.text(note, rect.move(0, 11), 11, theme.mix(colour, theme.CARD, 0.35), align="centre")
        left = rect.right + _GAP


def _card(ui: Ui, rect: Rect, command: Command) -> Colour:
    """A button without its words, whose colour it returns."""
    tooltip = "" if command.selected and rect.height > STRIP_HEIGHT else command.tooltip  # it would hide the strip
    ui.card(rect, command.label, command.action, command.selected, command.disabled, tooltip, command.style)
    ui.shortcut(command.key, command.action, command.disabled)
    return theme.FAINT if command.disabled else theme.TEXT


def draw_actions(ui: Ui, area: Rect, board: "Board", offers: Offers) -> None:
    tool = board.tool.name if board.tool else ""
    end = Command("End turn", partial(board.do, [commands.EndTurn()]), "Enter", style="primary")
    more = Command("More", lambda: None, "N", tooltip="Every other thing that it can do")
    bar = _frame(ui, area, min(area.width - 24, _WIDEST))  # whoever acts, so that End turn stays under the pointer
    left, right = bar.x + _STATUS + 10, bar.right - 6 - sum(_width(ui, each) + _GAP for each in (more, end))
    edges = list(accumulate((_width(ui, each) + _GAP for each in offers.first), initial=left))
    count = max(0, bisect_right(edges, right) - 1)
    shown = [replace(offer, selected=offer.label == tool) for offer in offers.first[:count]]
    hidden = sorted([*offers.first[count:], *offers.others], key=lambda offer: bool(offer.disabled))
    for offer in hidden:
        ui.shortcut(offer.key, offer.action, offer.disabled)
    menu = Menu(hidden, (right, bar.top - 16 - 30 * len(hidden)))
    more = replace(more, action=partial(board.window.push, menu), selected=any(each.label == tool for each in hidden))
    _status(ui, Rect(bar.x + 14, bar.y + 8, _STATUS - 18, 56), board, offers.body)
    _buttons(ui, left, bar, shown, min(40, (right - edges[count]) // max(count, 1)))
    _buttons(ui, right, bar, [more, end])


def _status(ui: Ui, rect: Rect, board: "Board", body: Body) -> None:
    most = int(speeds.most(board.game.bodies, body)) // FOOT
    left = max(0, most - int(feet_up(body.spent)))
    ui.text(board.name(body.id), Rect(rect.topleft, (rect.width, 20)), 14, bold=True)
    ui.text(f"{left} of {most} ft", Rect(rect.x, rect.y + 20, 70, 16), 11, theme.MUTED)
    ui.bar(Rect(rect.x + 70, rect.y + 26, rect.width - 70, 6), left / most if most else 0, theme.ACCENT)
    x = rect.x
    for label, has in (("Action", body.actions > 0), ("Bonus", body.has_bonus), ("React", body.has_reaction)):
        ui.box(Rect(x, rect.y + 44, 7, 7), theme.GOOD if has else theme.WELL, 3, None if has else theme.LINE)
        ui.text(label, Rect(x + 9, rect.y + 39, 40, 16), 10, theme.MUTED if has else theme.FAINT)
        x += ui.width(label, 10) + 14


def draw_notice(ui: Ui, area: Rect, headline: str, detail: str, buttons: Sequence[Command]) -> None:
    """In place of the action bar, when nobody at this window has a turn to take."""
    row = sum(_width(ui, each) + _GAP for each in buttons)
    words = min(max(ui.width(headline, 16, True), ui.width(detail, 12)) + 8, area.width - row - 70)
    bar = _frame(ui, area, words + row + 40)
    ui.text(headline, Rect(bar.x + 18, bar.y + (12 if detail else 24), words, 24), 16, bold=True)
    ui.text(detail, Rect(bar.x + 18, bar.y + 38, words, 18), 12, theme.MUTED)
    _buttons(ui, bar.x + words + 34, bar, buttons)


def draw_strip(ui: Ui, area: Rect, hint: str, options: Sequence[Command], push: Callable[[Menu], object]) -> None:
    """What does not fit goes into a menu."""
    widths = [ui.width(option.label, 12, True) + 18 + 13 * bool(option.key) for option in options]
    fitting = bisect_right(list(accumulate(width + 4 for width in widths)), area.width - 60)
    if rest := options[fitting:]:
        for option in rest:
            ui.shortcut(option.key, option.action, option.disabled)
        options, widths = [*options[:fitting], Command("…", partial(push, Menu(rest)))], [*widths[:fitting], 30]
    row = sum(widths) + 4 * len(widths)
    words = max(0, min(ui.width(hint, 12) + 16 if hint else 0, area.width - 40 - row))
    if not (words or options):
        return
    strip = Rect(0, 0, words + row + 8, STRIP_HEIGHT - 4)
    strip.midbottom = area.centerx, area.bottom - BAR_HEIGHT - 14
    ui.panel(strip, 9)
    ui.text(hint, Rect(strip.x + 12, strip.y, max(words - 12, 1), strip.height), 12, theme.MUTED)
    left = strip.x + words + 6
    for option, width in zip(options, widths, strict=True):
        rect = Rect(left, strip.y + 4, width, strip.height - 8)
        colour = _card(ui, rect, option)
        ui.text(option.label, rect.inflate(-16, 0), 12, colour, True)
        ui.text(option.key, rect.inflate(-16, 0), 11, theme.mix(colour, theme.CARD, 0.45), align="right")
        left += width + 4
