"""Where each key of a TOML text stands. tomllib keeps no positions, so this scan runs once a mistake is found."""

import re
import tomllib
from collections.abc import Iterator

from sim.files.errors import Place

_STRING = r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+\''''
TOKEN = re.compile(rf"""#[^\n]*|{_STRING}|[\[\]{{}},=\n]|[^\s\[\]{{}},=#"']+""", re.DOTALL)


def key_lines(text: str) -> dict[Place, int]:
    """The line of every key and list entry in valid TOML. A multi-line string's is that of its first row."""
    return _Scan(text).document()


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for match in TOKEN.finditer(text):
        token = match[0]
        if token[0] != "#":
            yield token, line
            line += token.count("\n")


class _Scan:
    def __init__(self, text: str) -> None:
        self.tokens = _tokens(text)
        self.lines: dict[Place, int] = {}
        self.token, self.line = "\n", 1

    def advance(self) -> None:
        self.token, self.line = next(self.tokens, ("", self.line))

    def skip(self, *tokens: str) -> None:
        while self.token in tokens:
            self.advance()

    def document(self) -> dict[Place, int]:
        table: Place = ()
        last_entry: dict[Place, int] = {}
        while self.token:
            if self.token == "[":
                table = self.header(last_entry)
            elif self.token != "\n":
                self.pair(table)
            self.skip("]", "\n")
        return self.lines

    def header(self, last_entry: dict[Place, int]) -> Place:
        self.advance()
        is_list = self.token == "["
        self.skip("[")
        *parents, name = self.keys()
        place: Place = ()
        for key in parents:
            place = self.note((*place, key))
            if place in last_entry:
                place = (*place, last_entry[place])
        place = self.note((*place, name))
        if is_list:
            last_entry[place] = last_entry.get(place, -1) + 1
            place = self.note((*place, last_entry[place]))
        return place

    def note(self, place: Place) -> Place:
        self.lines.setdefault(place, self.line)
        return place

    def keys(self) -> list[str]:
        written = ""
        while self.token not in ("=", "]", ""):
            written += self.token
            self.advance()
        if '"' not in written and "'" not in written:
            return written.split(".")
        keys, table = [], tomllib.loads(f"{written} = 0")
        while table:
            [(key, table)] = table.items()
            keys.append(key)
        return keys

    def pair(self, place: Place) -> None:
        for key in self.keys():
            place = self.note((*place, key))
        self.advance()
        self.value(place)

    def value(self, place: Place) -> None:
        opening = self.token
        self.lines[place] = self.line + (opening[:3] in ('"""', "'''") and opening[3] in "\r\n")
        if opening not in ("[", "{"):
            while self.token not in (",", "]", "}", "\n", ""):
                self.advance()
            return
        self.advance()
        self.skip("\n")
        index = 0
        while self.token not in ("]", "}", ""):
            if opening == "[":
                self.value((*place, index))
            else:
                self.pair(place)
            index += 1
            self.skip(",", "\n")
        self.advance()
