"""What a benchmark is given, what it finds, and how that is printed."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

HEADING = "| Work | Ours | Beside | Ratio | Target | Result | Signature |\n|---|--:|---|--:|---|---|---|"


@dataclass(frozen=True)
class Options:
    quick: bool
    data: Path | None

    @property
    def rounds(self) -> int:
        return 1 if self.quick else 3


@dataclass(frozen=True)
class Figure:
    """A row of the table. `met` is None where there is no target, or nothing to hold it against."""

    work: str
    ours: str = ""
    beside: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None
    signature: str = ""
    note: str = ""

    def row(self, notes: list[str]) -> str:
        """Its note is added to `notes`, unless it is there."""
        if self.note and self.note not in notes:
            notes.append(self.note)
        work = f"{self.work} [{notes.index(self.note) + 1}]" if self.note else self.work
        result = {True: "met", False: "**missed**", None: "skipped" if self.target else ""}[self.met]
        return f"| {' | '.join([work, self.ours, self.beside, self.ratio, self.target, result, self.signature])} |"


class Skipped(Exception):
    """A peer or a data file is not to be had. The message says why."""


def sign(results: object) -> str:
    """Of plain data that depends on neither the machine nor --quick."""
    return hashlib.sha256(repr(results).encode()).hexdigest()[:8]


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 0.1 else ("ms", 1e3) if seconds >= 1e-4 else ("µs", 1e6)
    return f"{rounded(seconds * scale)} {unit}"
