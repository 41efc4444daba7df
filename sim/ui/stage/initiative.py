"""The round, and the tokens in the order of their turns."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from sim.ui import theme
from sim.ui.scene.badges import badge, health_colour
from sim.ui.scene.features import gravity_words
from sim.ui.stage.tableau import Figure, Sight, Tableau
from sim.ui.widgets import Scroll, Ui

HEADING, ROW, SLIM_ROW, GAP = 44, 40, 22, 4


class Initiative:
    def __init__(self) -> None:
        self._scroll = Scroll()
        self._actor = ""

    def listed(self, tableau: Tableau, sight: Sight | None) -> list[Figure]:
        return [tableau.figures[id_] for id_ in tableau.order if not (sight and id_ in sight.hidden)]

    def height(self, tableau: Tableau, sight: Sight | None) -> int:
        """What it needs to show every row."""
        return HEADING + sum(_height(figure) + GAP for figure in self.listed(tableau, sight))

    def draw(
        self, ui: Ui, rect: Rect, tableau: Tableau, sight: Sight | None, selected: str, choose: Callable[[str], object]
    ) -> None:
        heading = Rect(rect.x + 4, rect.y, rect.width - 8, HEADING)
        title = f"Round {tableau.round}"
        ui.text(title, heading, 16, bold=True)
        rest = Rect(heading.x + ui.width(title, 16, True) + 8, heading.y, 0, HEADING)
        rest.width = heading.right - rest.x
        if tableau.verdict:
            ui.text(tableau.verdict, rest, 13, theme.WARNING, True, "right")
        elif not (sight and tableau.actor in sight.hidden):
            colour = theme.MUTED if tableau.power == "standard" else theme.POWER[tableau.power]
            ui.text(
                f"{gravity_words(*tableau.gravity)} · {tableau.power.title()} Power", rest, 12, colour, align="right"
            )
        figures = self.listed(tableau, sight)
        if tableau.actor != self._actor:
            self._actor = tableau.actor
            self._scroll.reveal = next((n for n, each in enumerate(figures) if each.view.id == tableau.actor), None)
        rows = Rect(rect.x, heading.bottom, rect.width, rect.height - HEADING)
        for index, row in ui.rows(rows, self._scroll, [*map(_height, figures)], GAP):
            figure = figures[index]
            id_, exact = figure.view.id, sight is None or sight.team == figure.team
            rolled = f", initiative {figure.initiative}" if figure.initiative else ""
            tooltip = f"{figure.summary(exact)}\nTeam {figure.team}{rolled}"
            ui.card(row, figure.name, partial(choose, id_), id_ == tableau.actor, tooltip=tooltip)
            if id_ == selected:
                ui.box(Rect(row.x, row.y + 6, 3, row.height - 12), theme.TEXT, 1)
            _draw_row(ui, row, figure, exact)


def _is_out(figure: Figure) -> bool:
    return figure.view.dead or not figure.on_map


def _height(figure: Figure) -> int:
    return SLIM_ROW if _is_out(figure) else ROW


def _draw_row(ui: Ui, row: Rect, figure: Figure, exact: bool) -> None:
    view = figure.view
    if _is_out(figure):
        ui.picture(badge(view, ui.px(8)), Rect(row.x + 6, row.y, 32, row.height))
        ui.text(figure.name, Rect(row.x + 44, row.y, row.width - 120, row.height), 12, theme.MUTED)
        ui.text(figure.state, row.inflate(-20, 0), 11, theme.MUTED, align="right")
        return
    ui.picture(badge(view, ui.px(13)), Rect(row.x + 6, row.y, 32, ROW))
    bars = Rect(row.right - 10 - row.width * 0.27, row.y, row.width * 0.27, 6)
    words = Rect(row.x + 44, row.y + 3, bars.x - row.x - 44 - (30 if exact else 4), 18)
    ui.text(figure.name, words, 13, theme.TEXT, True)
    state = ", ".join(dict.fromkeys([figure.state, *view.conditions]))
    ui.text(state, words.move(0, 17), 11, theme.SHIELD if view.active else theme.MUTED)
    health = view.health or 0
    meters = [(health, figure.hp, health_colour(health))]
    meters = meters if view.shield is None else [(view.shield, figure.shield, theme.SHIELD), *meters]
    for number, (share, amount, colour) in enumerate(meters):
        bar = bars.move(0, ROW // 2 - 3 + 13 * number - 6 * (len(meters) - 1))
        ui.bar(bar, share, colour)
        if exact:
            ui.text(str(amount), Rect(bar.x - 33, bar.y - 5, 28, 15), 10, colour, align="right")
