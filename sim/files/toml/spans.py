"""Where each header, pair and value stands in a valid TOML text."""

import re
import tomllib
from dataclasses import dataclass, field

from sim.files.errors import Place

_STRING = r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+\''''
_TOKEN = re.compile(rf"""#[^\n]*|{_STRING}|[\[\]{{}},=\n]|[^\s\[\]{{}},=#"']+""", re.DOTALL)


@dataclass
class Value:
    start: int
    end: int
    items: list["Value"] = field(default_factory=list)  # of a list
    pairs: list["Statement"] = field(default_factory=list)  # of an inline table, with places relative to it


@dataclass
class Statement:
    """A pair, or a header if it has no value. `section` is the place of the header that it stands under, or is."""

    place: Place
    section: Place
    start: int
    end: int
    value: Value | None = None


def comments(text: str) -> list[str]:
    return [match[0].rstrip() for match in _TOKEN.finditer(text) if text[match.start()] == "#"]


def statements(text: str) -> list[Statement]:
    return _Scan(text).document()


class _Scan:
    def __init__(self, text: str) -> None:
        self.matches = (match for match in _TOKEN.finditer(text) if text[match.start()] != "#")
        self.token, self.start, self.end, self.last_end = "\n", 0, 0, 0

    def advance(self) -> None:
        self.last_end = self.end
        match = next(self.matches, None)
        self.token, self.start, self.end = (match[0], *match.span()) if match else ("", self.end, self.end)

    def skip(self, *tokens: str) -> None:
        while self.token in tokens:
            self.advance()

    def document(self) -> list[Statement]:
        found: list[Statement] = []
        last_entry: dict[Place, int] = {}
        self.skip("\n")
        while self.token:
            found.append(
                self.header(last_entry) if self.token == "[" else self.pair(found[-1].section if found else ())
            )
            self.skip("\n")
        return found

    def header(self, last_entry: dict[Place, int]) -> Statement:
        start = self.start
        self.advance()
        is_list = self.token == "["
        self.skip("[")
        place: Place = ()
        for key in self.keys():
            place = (*place, last_entry[place], key) if place in last_entry else (*place, key)
        if is_list:
            last_entry[place] = last_entry.get(place, -1) + 1
            place = (*place, last_entry[place])
        self.skip("]")
        return Statement(place, place, start, self.last_end)

    def keys(self) -> list[str]:
        written = ""
        while self.token not in ("=", "]"):
            written += self.token
            self.advance()
        if '"' not in written and "'" not in written:
            return written.split(".")
        keys, table = [], tomllib.loads(f"{written} = 0")
        while table:
            [(key, table)] = table.items()
            keys.append(key)
        return keys

    def pair(self, section: Place) -> Statement:
        start, keys = self.start, self.keys()
        self.advance()
        value = self.value()
        return Statement((*section, *keys), section, start, value.end, value)

    def value(self) -> Value:
        opening, value = self.token, Value(self.start, self.end)
        self.advance()
        if opening in ("[", "{"):
            self.skip("\n")
            while self.token not in ("]", "}"):
                if opening == "[":
                    value.items.append(self.value())
                else:
                    value.pairs.append(self.pair(()))
                self.skip(",", "\n")
            self.advance()
        while self.token not in (",", "]", "}", "\n", ""):  # a date and time is two tokens
            self.advance()
        value.end = self.last_end
        return value
