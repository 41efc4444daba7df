"""A finding as a column of blocks, for the side panel to scroll through."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from sim.balance.comparison import Comparison
from sim.balance.results import Batch, Finding
from sim.balance.stats import Estimate
from sim.balance.sweeps import Survey
from sim.balance.views import batch_words, charts, survey_words
from sim.balance.views.phrases import Table, Verdict, interval, percent, rate, tactics_table, unmodelled_table
from sim.grid.model import Colour
from sim.ui import paint, theme
from sim.ui.widgets import Ui

_WIDEST_ASIDE = "99.99–100.00%"


@dataclass(frozen=True)
class Block:
    height: int
    draw: Callable[[Rect], object]


class Blocks:
    """`watch` shows one of a batch's named fights. `colours` are the teams' on the map."""

    def __init__(self, ui: Ui, width: int, colours: dict[str, Colour], watch: Callable[[Batch, str], object]) -> None:
        self.ui, self.width, self.colours, self.watch = ui, width, colours, watch

    def of(self, finding: Finding) -> list[Block]:
        if isinstance(finding, Batch):
            return list(self._batch(finding))
        if isinstance(finding, Comparison):
            return list(self._comparison(finding))
        assert isinstance(finding, Survey)
        return list(self._survey(finding))

    def words(self, words: str, size: int = 13, colour: Colour = theme.TEXT, bold: bool = False) -> Block:
        height = self.ui.height(words, self.width, size, bold)
        return Block(
            height + 2, lambda at: self.ui.paragraph(words, Rect(at.topleft, (self.width, 0)), size, colour, bold)
        )

    def _heading(self, words: str) -> Block:
        return Block(34, lambda at: self.ui.text(words, Rect(at.x, at.y + 14, at.width, 20), 13, theme.ACCENT, True))

    def _verdict(self, verdict: Verdict, subtitle: str) -> Iterator[Block]:
        yield self.words(verdict.headline, 20, bold=True)
        yield self.words(f"{subtitle}. Ranges are 95% intervals.", 12, theme.MUTED)
        yield from map(self.words, verdict.sentences)
        yield from (self.words(each, colour=theme.WARNING) for each in verdict.warnings)

    def _bar(self, label: str, figure: str, aside: str, share: float, team: str, detail: str = "") -> Block:
        def draw(at: Rect) -> None:
            line, ui = Rect(at.x, at.y, at.width, 20), self.ui
            right = at.width - ui.width(_WIDEST_ASIDE, 12) - 10
            ui.text(label, Rect(line.topleft, (right - ui.width(figure, bold=True) - 8, 20)))
            ui.text(figure, Rect(line.topleft, (right, 20)), bold=True, align="right")
            ui.text(aside, line, 12, theme.MUTED, align="right")
            ui.bar(Rect(at.x, at.y + 21, at.width, 5), share, self.colours.get(team, theme.MUTED))
            if detail:
                ui.paragraph(detail, Rect(at.x, at.y + 28, self.width, 0), 11, theme.MUTED)

        return Block(30 + (self.ui.height(detail, self.width, 11) if detail else 0), draw)

    def _chance(self, label: str, chance: Estimate, team: str, detail: str = "") -> Block:
        return self._bar(label, rate(chance), interval(chance), chance.value, team, detail)

    def _table(self, table: Table, team: str = "") -> Iterator[Block]:
        """A row becomes a bar if it has a chance, and else a line of words."""
        if table.rows:
            firsts = zip(table.headers, table.rows[0], strict=True)
            measured = [header for header, each in firsts if isinstance(each, Estimate)]
            yield self._heading(": ".join([table.title, *measured[:1]]))
        for row in table.rows:
            label = " · ".join(str(each) for each in row[: table.labels] if each)
            figures = list(zip(table.headers, row, strict=True))[table.labels :]
            chances = [each for _, each in figures if isinstance(each, Estimate)]
            rest = " · ".join(f"{header} {each}" for header, each in figures if each and isinstance(each, str))
            if chances:
                yield self._chance(label, chances[0], team, rest)
            else:
                yield self.words(f"{label}: {rest}" if rest else label, 12, theme.MUTED)

    def _batch(self, batch: Batch) -> Iterator[Block]:
        yield from self._verdict(batch_words.verdict(batch), batch_words.subtitle(batch))
        if not batch.runs:
            return
        yield from self._table(batch_words.across(batch), batch.team)
        yield self._heading("Outcomes")
        yield from (self._chance(f"Win for {team}", each, team) for team, each in batch.win_chance.items())
        yield self._chance("Draw", batch.draw_chance, "")
        yield self._chance(f"Wipe of {batch.team}", batch.wipe_chance, "")
        yield self._heading("Watch a fight")
        yield Block(30, partial(self._examples, batch))
        yield from self._table(batch_words.attrition(batch), batch.team)
        yield self._heading("Who goes down")
        for token in (each for each in batch.tokens if each.team in batch.win_chance):
            detail = f"dead at the end {rate(token.dead_at_end)}"
            detail += f" · {batch_words.killer(token)}" if token.felled_by else ""
            yield self._chance(token.name, token.down, token.team, detail)
        yield self._heading("Health through the day" if batch.is_day else "Health after each round")
        yield self._lines(charts.day_lines(batch) if batch.is_day else charts.health_lines(batch.stages[0]))
        yield self._heading("Rounds")
        yield Block(96, partial(self._columns, charts.histogram(batch.rounds)))
        for team in dict.fromkeys(each.team for each in batch.damage):
            yield self._heading(f"Damage to {batch_words.side(team)}, in a {batch_words.unit(batch)}")
            for blow in [each for each in batch.damage if each.team == team]:
                yield self._bar(blow.name, f"{blow.damage:.1f}", percent(blow.share), blow.share, team)
        for table in (batch_words.spending(batch), *batch_words.small_print(batch)):
            yield from self._table(table)

    def _comparison(self, result: Comparison) -> Iterator[Block]:
        yield from self._verdict(survey_words.comparison_verdict(result), survey_words.comparison_subtitle(result))
        differences, downs, *small_print = survey_words.comparison_tables(result)
        for table in (differences, downs):
            yield self._heading(table.title)
            for label, a, b, *change in table.rows:
                detail = f"B less A: {change[0]} ({change[1]})" if change else ""
                if isinstance(a, Estimate) and isinstance(b, Estimate):
                    yield self._chance(f"A: {label}", a, "")
                    yield self._chance(f"B: {label}", b, result.a.team, detail)
                else:
                    yield self.words(f"{label}: from {a} to {b}. {detail}", 12, theme.MUTED)
        for table in small_print:
            yield from self._table(table)

    def _survey(self, survey: Survey) -> Iterator[Block]:
        yield from self._verdict(survey_words.survey_verdict(survey), survey_words.survey_subtitle(survey))
        if survey.points:
            yield self._heading(f"Win for {survey.team}, by {survey.fields[0]}")
            yield self._lines(charts.win_lines(survey))
        yield from self._table(survey_words.points_table(survey), survey.team)
        yield from self._table(tactics_table(survey.tactics))
        yield from self._table(unmodelled_table(survey.unmodelled))

    def _examples(self, batch: Batch, at: Rect) -> None:
        width = at.width // len(batch.examples)
        for n, (name, fight) in enumerate(batch.examples.items()):
            tooltip = f"Fight {fight.fight}: {batch_words.example(batch, fight)}"
            rect = Rect(at.x + n * width, at.y, width - 4, at.height)
            self.ui.button(rect, name.capitalize(), partial(self.watch, batch, name), tooltip=tooltip)

    def _lines(self, chart: charts.Lines) -> Block:
        def draw(at: Rect) -> None:
            ui, plot = self.ui, Rect(at.x + 38, at.y + 8, at.width - 52, 110)

            def pixel(x: float, y: float) -> paint.Point:
                return ui.px(plot.x + x * plot.width), ui.px(plot.bottom - y * plot.height)

            for share in (0, 0.5, 1):
                level = plot.bottom - share * plot.height
                ui.box(Rect(plot.x, level, plot.width, 1), theme.LINE, 0)
                ui.text(percent(share, 0), Rect(at.x, level - 8, 33, 16), 11, theme.MUTED, align="right")
            if chart.aim is not None:
                paint.stroke(ui.surface, [pixel(0, chart.aim), pixel(1, chart.aim)], theme.WARNING, 1, ui.px(4))
            for place, label in chart.ticks:
                ui.text(
                    label,
                    Rect(plot.x + place * plot.width - 20, plot.bottom + 3, 40, 16),
                    11,
                    theme.MUTED,
                    align="centre",
                )
            for n, (name, dots) in enumerate(chart.lines.items()):
                colour = self.colours.get(name, theme.team_colour(n))
                paint.stroke(ui.surface, [pixel(dot.x, dot.y) for dot in dots], colour, ui.px(2))
                for dot in (each for each in dots if each.ci95):
                    paint.stroke(ui.surface, [pixel(dot.x, end) for end in dot.ci95 or ()], colour, ui.px(2))
                key = Rect(at.x + n % 2 * at.width // 2, plot.bottom + 22 + n // 2 * 16, at.width // 2, 16)
                ui.text(name, key, 11, colour, align="centre")

        return Block(142 + 16 * ((len(chart.lines) + 1) // 2), draw)

    def _columns(self, columns: Sequence[charts.Column], at: Rect) -> None:
        width = min(60, at.width // len(columns))
        for n, column in enumerate(columns):
            left, height = at.centerx + (2 * n - len(columns)) * width // 2, round(76 * column.height)
            self.ui.box(Rect(left + 1, at.y + 78 - height, width - 2, height), theme.ZERO_G, 2)
            if width >= 26 or (len(columns) - n) % 2:
                self.ui.text(
                    column.label, Rect(left + width // 2 - 20, at.y + 80, 40, 16), 11, theme.MUTED, align="centre"
                )
