"""The row of tools under the map, with the settings of the one in hand above it."""

from functools import partial
from math import ceil

from pygame import Rect

from sim.ui import theme
from sim.ui.edit import options
from sim.ui.edit.bench import Bench
from sim.ui.edit.options import Option
from sim.ui.widgets import Ui

PAD, GAP = 8, 4
WIDEST, NARROWEST, TALL = 78, 62, 48
USUAL_HEIGHT = 140


def draw_toolbar(ui: Ui, area: Rect, bench: Bench) -> None:
    tools, room = list(bench.tools.values()), area.width - 24 - 2 * PAD
    lines = ceil(len(tools) / max(1, (room + GAP) // (NARROWEST + GAP)))
    across, tall = ceil(len(tools) / lines), TALL if lines == 1 else 28
    wide = min(WIDEST, (room + GAP) // across - GAP)
    inner = across * (wide + GAP) - GAP
    rows = _flowed(bench.tool.options(ui), inner)
    settings = len(rows) * (options.HEIGHT + GAP) + (PAD if rows else 0)
    bar = Rect(0, 0, inner + 2 * PAD, lines * (tall + GAP) - GAP + 2 * PAD + settings)
    bar.midbottom = area.centerx, area.bottom - 12
    ui.panel(bar, 12)
    for n, tool in enumerate(tools):
        line, column = divmod(n, across)
        rect = Rect(bar.x + PAD + column * (wide + GAP), bar.y + PAD + settings + line * (tall + GAP), wide, tall)
        take = tool.chosen_again if tool is bench.tool else partial(bench.use, tool)
        ui.button(rect, tool.name, take, tool.key, selected=tool is bench.tool, size=12 if wide > 70 else 11)
    for line, row in enumerate(rows):
        left = bar.centerx - _length(row) // 2
        for n, option in enumerate(row):
            left += _gap(row[n - 1], option) if n else 0
            option.draw(Rect(left, bar.y + PAD + line * (options.HEIGHT + GAP), option.width, options.HEIGHT))
            left += option.width
    hint = Rect(0, 0, min(ui.width(bench.tool.hint, 12) + 22, bar.width), 22)
    hint.midbottom = bar.centerx, bar.top - 6
    ui.box(hint, theme.SPACE, 11)
    ui.text(bench.tool.hint, hint.inflate(-16, 0), 12, theme.MUTED, align="centre")


def _gap(one: Option, other: Option) -> int:
    return 14 if one.apart or other.apart else 3


def _length(row: list[Option]) -> int:
    return sum(option.width for option in row) + sum(map(_gap, row, row[1:]))


def _flowed(settings: list[Option], room: int) -> list[list[Option]]:
    rows: list[list[Option]] = []
    for option in settings:
        if rows and _length([*rows[-1], option]) <= room:
            rows[-1].append(option)
        else:
            rows.append([option])
    return rows
