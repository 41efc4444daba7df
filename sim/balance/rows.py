"""CSV files, written as their rows arrive."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sim.balance.chunks import Rows
from sim.balance.examples import OUTCOMES
from sim.balance.setup import Setup
from sim.engine.series import COLUMNS
from sim.files.errors import FileError
from sim.story.line import inert


def as_text(text: str) -> str:
    """A spreadsheet takes a cell that begins with one of these for a formula, and one with an apostrophe for text."""
    text = inert(text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


@contextmanager
def csv_file(path: Path, header: Iterable[str]) -> Iterator[Callable[[Iterable[Iterable[object]]], None]]:
    """Gives a function that writes rows. The file is begun with the first, so a failed start spoils no old one."""
    stream = None

    def write(rows: Iterable[Iterable[object]]) -> None:
        nonlocal stream
        try:
            if stream is None:
                path.parent.mkdir(parents=True, exist_ok=True)
                stream = path.open("w", encoding="utf-8", newline="")
                csv.writer(stream).writerow(map(as_text, header))
            csv.writer(stream).writerows(rows)
            stream.flush()
        except OSError as error:
            raise FileError.of(path, f"cannot be written: {(error.strerror or str(error)).lower()}") from None

    try:
        yield write
    finally:
        if stream is not None:
            with suppress(OSError):  # the write that failed has said so
                stream.close()


@contextmanager
def fight_rows(path: Path, setup: Setup) -> Iterator[Callable[[int, Rows], None]]:
    winners = [*map(as_text, setup.teams), ""]  # a draw's winner is -1
    with csv_file(path, ["fight", *COLUMNS, *(f"hp {id}" for id in setup.roster)]) as write:
        yield lambda first, rows: write(
            (number, OUTCOMES[outcome], winners[winner], stage + 1, *rest)
            for number, (outcome, winner, stage, *rest) in enumerate(rows.tolist(), first)
        )
