"""A token's sheet, which takes the place of the initiative list."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from sim.engine.body import Body
from sim.engine.game import Game
from sim.engine.rules.rolls import modifier
from sim.engine.status import status
from sim.engine.terms import ABILITIES, DOWN, KINDS, LIVES, NOBODY, RISEN, UP
from sim.grid.model import SIZES
from sim.ui import theme
from sim.ui.dialogs import Menu
from sim.ui.play.describe import action_words, stock_words
from sim.ui.text import title
from sim.ui.widgets import Scroll, Ui

if TYPE_CHECKING:
    from sim.ui.play.board import Board

Row = tuple[str, str]  # a heading, and the words under it


def sheet_rows(game: Game, body: Body, whole: bool) -> list[Row]:
    """Without `whole`, only what anyone can see of it."""
    creature, now = body.creature, status(game, body.id)
    state = [now.state if body.life == UP else LIVES[body.life], f"at {list(body.at)}"]
    state += [f"drifting {now.drift} ft a round"] * (now.drift > 0) + ["hidden"] * body.hidden
    for verb, index in (("carrying", body.carrying), ("holding", body.holding)):
        state += [f"{verb} {game.bodies[index].creature.name}"] if index != NOBODY else []
    traits = [trait.name for trait in creature.traits]
    rows = [
        ("Now", " · ".join(state)),
        ("Conditions", ", ".join(each for each in now.conditions if each not in traits)),
    ]
    if whole:
        speeds = ", ".join(f"{mode} {feet} ft" for mode, feet in now.speeds.items() if feet and mode != "jump")
        extras = ["hovers"] * creature.hover + ["magnetic"] * creature.magnetic
        extras += [f"thrust {creature.thrust} ft"] * (creature.thrust > 0)
        extras += [f"teleport {creature.teleport.range} ft"] if creature.teleport else []
        ghost = [f"{body.restoration} of {creature.restoration} uses of Restoration"]
        ghost += ["captured"] * body.captured + ["locked"] * body.locked
        scores = (
            f"{name.title()}\xa0{score}\xa0({modifier(score):+})"
            for name, score in zip(ABILITIES, creature.scores, strict=True)
        )
        saves = (f"{name.title()}\xa0{bonus:+}" for name, bonus in zip(ABILITIES, creature.saves, strict=True))
        pools = (
            f"{pool.name} {body.stock[body.sheet.first_pool + index]}/{pool.size}"
            for index, pool in enumerate(creature.pools)
        )
        rows += [
            ("Death saves", f"{body.successes} passed, {body.failures} failed" if body.life == DOWN else ""),
            ("Speed", " · ".join(filter(None, [speeds, *extras]))),
            ("Ghost", " · ".join(ghost) if creature.kind == RISEN else ""),
            *(
                (f"{title(action.name)} {stock_words(body, index)}", action_words(action))
                for index, action in enumerate(creature.actions)
            ),
            ("Traits", ", ".join(traits)),
            ("Pools", ", ".join(pools)),
            ("Abilities", ", ".join(scores)),
            ("Saves", ", ".join(saves)),
            ("Skills", f"Athletics {creature.athletics:+}, Acrobatics {creature.acrobatics:+}"),
            ("Hit Dice", f"{body.hit_dice} of {creature.hit_dice} d{creature.hit_die}" if creature.hit_dice else ""),
            ("Resists", ", ".join(sorted(creature.resists))),
            ("Vulnerable to", ", ".join(sorted(creature.vulnerable))),
            ("Immune to", ", ".join(sorted(creature.immune))),
            ("Left to the Architect", ", ".join(creature.unmodelled)),
        ]
    return [row for row in rows if row[1]]


def draw_sheet(ui: Ui, area: Rect, board: "Board", body: Body, scroll: Scroll) -> int:
    """From the top of an area, and as tall as it needs to be. Returns the y under it."""
    creature = body.creature
    whole = board.team in ("", creature.team)
    rows, inner = sheet_rows(board.match.game, body, whole), area.width - 34
    gauges = [("Health", body.hp, body.max_hp(), theme.GOOD)] * whole
    gauges += [("Shield", body.shield, creature.shield, theme.SHIELD)] * (
        whole and bool(body.shield or creature.shield)
    )
    heights = [18 + ui.height(words, inner, 12) for _, words in rows]
    head, foot = 60 + 19 * len(gauges), 8 if board.team else 48
    panel = Rect(area.topleft, (area.width, min(head + sum(heights) + 6 * len(rows) + foot, area.height)))
    ui.box(panel, theme.CARD, 10)
    left, width = panel.x + 12, panel.width - 24
    ui.text(board.name(body.id), Rect(left, panel.y + 8, width - 84, 24), 16, theme.team_colour(body.team), True)
    buttons = (
        ("<", partial(board.inspect_next, -1), "The token before (Shift+Tab)"),
        (">", partial(board.inspect_next, 1), "The next token (Tab)"),
        ("×", partial(board.inspect, ""), "Back to the initiative list (Esc)"),
    )
    for index, (label, action, tooltip) in enumerate(buttons):
        rect = Rect(panel.right - 90 + 28 * index, panel.y + 6, 28, 28)
        ui.button(rect, label, action, tooltip=tooltip, style="flat", size=17)
    about = [f"{SIZES[creature.size].title()} {KINDS[creature.kind]}", creature.team, *[f"AC {body.ac}"] * whole]
    ui.text(" · ".join(about), Rect(left, panel.y + 34, width, 16), 12, theme.MUTED)
    for index, (label, value, most, colour) in enumerate(gauges):
        top = panel.y + 55 + 19 * index
        ui.text(f"{label} {value}/{most}", Rect(left, top, 110, 16), 12)
        ui.bar(Rect(left + 112, top + 5, width - 112, 7), int(value) / max(int(most), 1), colour)
    listing = Rect(left, panel.y + head, width + 8, panel.height - head - foot)
    for index, row in ui.rows(listing, scroll, heights, gap=6):
        ui.text(rows[index][0], Rect(row.topleft, (inner, 18)), 12, bold=True)
        ui.paragraph(rows[index][1], Rect(row.x, row.y + 18, inner, 0), 12, theme.MUTED)
    if not board.team:
        button = Rect(left, panel.bottom - 40, width, 30)
        ui.button(button, "Overrule…", lambda: board.window.push(Menu(board.architect.token_menu(body))), selected=True)
    return panel.bottom
