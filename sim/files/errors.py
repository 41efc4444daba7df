"""The one error that bad input raises. It imports nothing heavy, since the command line always loads it."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from sim.text import printable

Place = tuple[str | int, ...]  # ("map", "fill", 2, "material") is map.fill[2].material

MOST_PROBLEMS_SHOWN = 50


@dataclass(frozen=True)
class Problem:
    file: str
    message: str
    place: Place = ()
    line: int | None = None

    def __str__(self) -> str:
        keys = "".join(f"[{part}]" if isinstance(part, int) else f".{shorten(part)}" for part in self.place)
        file = f"{self.file}:{self.line}" if self.line else self.file
        return printable(": ".join(part for part in (file, keys.removeprefix("."), self.message) if part))


class FileError(Exception):
    """Every mistake found in a file and in those that it names. As text, it has a line for each."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    @classmethod
    def of(cls, file: Path | str, message: str, place: Place = (), line: int | None = None) -> "FileError":
        return cls([Problem(str(file), message, place, line)])

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:MOST_PROBLEMS_SHOWN]]
        if len(self.problems) > len(lines):
            lines.append("... and more mistakes after these")
        return "\n".join(lines)


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """Each problem once, file by file and from the top down."""
    return sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line or 0))


def shorten(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a message about a wrong word: the nearest valid spelling, or else the choices if they are few."""
    from difflib import SequenceMatcher, get_close_matches

    folded = {choice.casefold(): choice for choice in choices}
    word = shorten(word).casefold()

    def likeness(choice: str) -> tuple[float, bool]:
        matcher = SequenceMatcher(None, choice, word)
        return matcher.ratio() + matcher.quick_ratio(), choice[:1] == word[:1]  # the second ratio favours swaps

    if near := get_close_matches(word, folded):
        return f'; did you mean "{folded[max(near, key=likeness)]}"?'
    if stems := [choice for choice in folded if len(choice) > 2 and word.startswith(choice)]:  # strength, for str
        return f'; did you mean "{folded[max(stems, key=len)]}"?'
    return f"; choose from {', '.join(folded.values())}" if 0 < len(folded) <= 24 else ""


def unknown(what: str, word: str, choices: Iterable[str]) -> str:
    """A whole message, such as: unknown material "wal"; did you mean "wall"?"""
    return f'unknown {what} "{shorten(word)}"{suggest(word, choices)}'


def is_slip(word: str, usual: Collection[str]) -> bool:
    """Where any word is allowed: is this one a letter or a swap away from a usual one?"""
    from difflib import get_close_matches

    return word not in usual and any(
        max((Counter(word) - Counter(near)).total(), (Counter(near) - Counter(word)).total()) <= 1
        for near in get_close_matches(word, usual, cutoff=0.75)
    )
