"""A CSV file with a row for each fight, written as they arrive."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sim.balance.examples import OUTCOMES
from sim.balance.fights.chunks import Rows
from sim.balance.fights.setup import Setup
from sim.engine.series import COLUMNS
from sim.files.disk import writing
from sim.text import inert


def as_text(text: str) -> str:
    """A spreadsheet takes a cell that begins with one of these for a formula, and one with an apostrophe for text."""
    text = inert(text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


@contextmanager
def fight_rows(path: Path, setup: Setup) -> Iterator[Callable[[int, Rows], None]]:
    """Gives a function that takes some fights' rows, and the number of the first."""
    winners = [*map(as_text, setup.teams), ""]  # a draw's winner is -1
    with writing(path, shown=True) as write:
        write(_encoded([map(as_text, ["fight", *COLUMNS, *(f"hp {id}" for id in setup.roster)])]))
        yield lambda first, rows: write(
            _encoded(
                (number, OUTCOMES[outcome], winners[winner], stage + 1, *rest)
                for number, (outcome, winner, stage, *rest) in enumerate(rows.tolist(), first)
            )
        )


def _encoded(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
