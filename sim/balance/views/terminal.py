"""Findings as plain text."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from unicodedata import east_asian_width

from sim.balance.comparison import Comparison
from sim.balance.results import Batch, Finding
from sim.balance.sweeps import Survey
from sim.balance.views import batch_words, survey_words
from sim.balance.views.phrases import Cell, Table, Verdict, interval, percent, rate, tactics_table, unmodelled_table
from sim.text import inert

_WIDTH = 100
_BAR = 20
_MOST_TOKENS, _MOST_SOURCES = 24, 6
_UNSOURCED = ("fall", "collision")


def told(finding: Finding) -> str:
    if isinstance(finding, Batch):
        blocks = _batch(finding)
    elif isinstance(finding, Comparison):
        heading = _heading("A against B", survey_words.comparison_subtitle(finding))
        blocks = [heading, _verdict(survey_words.comparison_verdict(finding))]
        blocks += map(_table, survey_words.comparison_tables(finding))
    else:
        assert isinstance(finding, Survey)
        blocks = _survey(finding)
    return _joined(blocks)


def told_briefly(batch: Batch) -> str:
    return _joined([*_opening(batch), _table(unmodelled_table(batch.unmodelled))])


def _joined(blocks: list[list[str]]) -> str:
    return "\n\n".join("\n".join(inert(line).rstrip() for line in block) for block in blocks if block)


def _heading(name: str, subtitle: str) -> list[str]:
    return [f"{name}: {subtitle}"]


def _verdict(verdict: Verdict) -> list[str]:
    lines = [*verdict.sentences, *(f"Note: {each}" for each in verdict.warnings)]
    wrapper = textwrap.TextWrapper(_WIDTH, "  ", "    ", break_long_words=False, break_on_hyphens=False)
    return [verdict.headline, *(part for line in lines for part in wrapper.wrap(line))]


def _opening(batch: Batch) -> list[list[str]]:
    blocks = [_heading(batch.name, batch_words.subtitle(batch)), _verdict(batch_words.verdict(batch))]
    return [*blocks, _table(batch_words.outcomes(batch))] if batch.runs else blocks


def _batch(batch: Batch) -> list[list[str]]:
    if not batch.runs:
        return _opening(batch)
    tables = [
        batch_words.attrition(batch),
        _cut(batch_words.tokens("Who falls", batch.tokens), _MOST_TOKENS),
        batch_words.health(batch),
        *(_cut(each, _MOST_SOURCES) for each in batch_words.damage(batch)),
        _cut(batch_words.spending(batch), _MOST_TOKENS),
        batch_words.across(batch),
        *batch_words.small_print(batch),
    ]
    examples = ["Worth watching"]
    for name, fight in batch.examples.items():
        examples += [f"  {name}: {batch_words.example(batch, fight)}", f"    {batch_words.replay(name, fight)}"]
    return [*_opening(batch), *map(_table, tables), examples]


def _survey(survey: Survey) -> list[list[str]]:
    tables = [survey_words.points_table(survey), tactics_table(survey.tactics), unmodelled_table(survey.unmodelled)]
    if len(survey.fields) == 2 and survey.points:
        columns, rows = survey_words.grid(survey)
        cells = [[label, *(_shaded(each.win.value) for each in row.values())] for label, row in rows.items()]
        note = f"95% intervals are within ±{100 * max(each.win.margin for each in survey.points):.1f} points."
        title = f"Win for {survey.team}: {survey.fields[0]} down, {survey.fields[1]} across"
        tables[0] = Table(title, ["", *columns], cells, note=note)
    heading = _heading(survey.name, survey_words.survey_subtitle(survey))
    return [heading, _verdict(survey_words.survey_verdict(survey)), *map(_table, tables)]


def _shaded(share: float) -> str:
    return f"{percent(share, 0)} {'·░▒▓█'[min(4, int(5 * share))] * 2}"


def _cut(table: Table, most: int) -> Table:
    """Falls and collisions are never cut: they are what a map adds to a fight."""
    rows = [row for n, row in enumerate(table.rows) if n < most or row[0] in _UNSOURCED]
    left = len(table.rows) - len(rows)
    return table if left < 2 else replace(table, rows=rows, note=f"and {left} more, in --json and --report")


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def _columns(table: Table) -> Iterator[tuple[list[str], bool]]:
    """Each with its header first, and whether it is set to the left. A column of chances becomes two or three."""
    for n, header in enumerate(table.headers):
        cells: list[Cell] = [row[n] if n < len(row) else "" for row in table.rows]
        yield [header, *(each if isinstance(each, str) else rate(each) for each in cells)], n < table.labels
        if not all(isinstance(each, str) for each in cells):
            yield ["95% interval", *("" if isinstance(each, str) else interval(each) for each in cells)], False
        if n == table.bar:
            bars = ("" if isinstance(each, str) else "█" * round(_BAR * each.value) for each in cells)
            yield ["", *(each.ljust(_BAR, "·") for each in bars)], True


def _wrapped(table: Table) -> Table:
    """A table of words alone runs its last column over several lines."""
    if table.labels < len(table.headers):
        return table
    wrapper = textwrap.TextWrapper(_WIDTH - 20, break_on_hyphens=False)
    rows = [
        [*("" if n else each for each in row[:-1]), line]
        for row in table.rows
        for n, line in enumerate(wrapper.wrap(str(row[-1])) or [""])
    ]
    return replace(table, rows=rows)


def _table(table: Table) -> list[str]:
    if not table.rows:
        return []
    table, columns = _wrapped(table), []
    for texts, left in _columns(table):
        gaps = [_width(text) for text in texts]
        gaps = [max(gaps) - each for each in gaps]
        columns.append([text + " " * gap if left else " " * gap + text for text, gap in zip(texts, gaps, strict=True)])
    lines = ["  ".join(row) for row in zip(*columns, strict=True)]
    return [table.title, *(f"  {line}" for line in [*lines, table.note] if line)]
