"""A document that has been read, and can say where in it a mistake is."""

import json
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sim.files.disk import read_text
from sim.files.errors import FileError, Place, Problem, shorten
from sim.text import one_line

MOST_SCANNED = 2**21  # in longer texts, finding a mistake's line would keep the user waiting
MOST_VALUES = 2_000_000  # tomllib reads about half a million a second
MOST_IN_LAYER = 2**22  # characters: the widest layer with its indentation, and to spare
MOST_IN_LAYERS = 2**25 + 2**22  # the cells of a map and of its platforms, with their line ends
_LONG_STRING = re.compile(r"('''.*?'''|" r'""".*?""")', re.DOTALL)
# tomllib takes time and memory by the square of a dotted key's length. No row of a layer is as long as this.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+')[ \t]*+\."""
_ENDLESS_KEY = re.compile(rf"[\n\[{{,](?:{_KEY_PART}){{520}}")


@dataclass(frozen=True, eq=False)
class Source:
    """`data` as read from `path`. `text` is its TOML, if it came from any."""

    path: Path
    data: Any
    text: str = ""

    @cached_property
    def _lines(self) -> dict[Place, int]:
        from sim.files.toml.lines import key_lines  # only a file with a mistake needs it

        try:
            return key_lines(self.text) if len(self.text) <= MOST_SCANNED else {}
        except RecursionError:
            return {}

    @property
    def stem(self) -> str:
        """The name of what has none of its own. A file's may hold what a `name` key could not."""
        return one_line(self.path.stem)

    def line(self, place: Place) -> int | None:
        """The line of a place, or of the nearest thing around it that is written down."""
        return next((self._lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in self._lines), None)

    def problem(self, place: Place, message: str) -> Problem:
        return Problem(str(self.path), message, place, self.line(place))

    def error(self, place: Place, message: str) -> FileError:
        return FileError([self.problem(place, message)])

    def find(self, written: str, place: Place) -> Path:
        """The file that this one names at a place."""
        path = named_path(written, self.path.parent)
        if path is None:
            raise self.error(place, "names a file on another machine; copy it here, or give a relative path")
        try:
            if path.is_file():
                return path
        except OSError:
            pass
        raise self.error(place, f'there is no file "{shorten(str(path), 200)}"')


def named_path(written: str, folder: Path) -> Path | None:
    """A path that a file in a folder holds. None for a network path: Windows would log in there just to look."""
    written = written.strip().replace("\\", "/")
    return None if written.startswith(("//", "/??/")) else folder / written


def read_toml(path: Path) -> Source:
    return parse_toml(read_text(path), path)


def parse_toml(text: str, path: Path) -> Source:
    if len(text) > MOST_VALUES:
        _refuse_bulk(text, path)
    if _ENDLESS_KEY.search("\n" + text):
        raise FileError.of(path, "is nested too deeply")
    try:
        return Source(path, tomllib.loads(text), text)
    except RecursionError:
        raise FileError.of(path, "is nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        if text.startswith('{"driftgrid"'):
            advice = "`play` and `replay` open it, and `replay --out X.toml` makes a scenario of it"
            raise FileError.of(path, f"is a saved game: {advice}") from None
        raise _syntax_error(str(error), text, path) from None
    except ValueError:
        raise FileError.of(path, "holds a number with too many digits") from None


def _refuse_bulk(text: str, path: Path) -> None:
    """What is plainly past a limit, before tomllib spends seconds on reading it."""
    parts = _LONG_STRING.split(text)
    rest, layers = "".join(parts[::2]), parts[1::2]
    if rest.count(",") + rest.count("\n") > MOST_VALUES:
        raise FileError.of(path, f"is over the limit of {MOST_VALUES:,} values and lines, apart from layers")
    if max(map(len, layers), default=0) > MOST_IN_LAYER:
        raise FileError.of(path, "has a layer far over the limit of 1,024 cells a side")
    if sum(len(layer) - layer.count(" ") for layer in layers) > MOST_IN_LAYERS:
        raise FileError.of(path, "has layers far over the limit of 2^24 cells in all")


def _syntax_error(complaint: str, text: str, path: Path) -> FileError:
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", complaint, re.DOTALL)
    if not found:
        return FileError.of(path, f"is not valid TOML: {shorten(complaint, 200)}", line=text.rstrip().count("\n") + 1)
    line, column = int(found[2]), int(found[3])
    # What a word processor slips in, such as a no-break space or a curly quote, is hard to see.
    letter = text.split("\n", line)[line - 1][column - 1 : column]
    odd = "" if letter.isascii() and letter.isprintable() else f", a {unicodedata.name(letter, repr(letter)).lower()}"
    return FileError.of(path, f"is not valid TOML: {shorten(found[1], 200)} (column {column}{odd})", line=line)


def read_json(path: Path) -> Source:
    text = read_text(path)
    if not text.strip():
        raise FileError.of(path, "is empty")
    if text.count(",") > MOST_VALUES:  # so many small tables would take gigabytes
        raise FileError.of(path, f"is over the limit of {MOST_VALUES:,} values")
    try:
        return Source(path, json.loads(text))
    except RecursionError:
        raise FileError.of(path, "is nested too deeply") from None
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} (column {error.colno})"
        raise FileError.of(path, f"is not valid JSON, or is cut short: {reason}", line=error.lineno) from None
    except ValueError:
        raise FileError.of(path, "holds a number with too many digits") from None
