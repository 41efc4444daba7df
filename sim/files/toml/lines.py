"""The line of each key of a TOML text. tomllib keeps no positions, so this is worked out once a mistake is found."""

import re
from bisect import bisect_left

from sim.files.errors import Place
from sim.files.toml.spans import Statement, Value, statements

_BEGINS_BELOW = re.compile(r"""("{3}|'{3})\r?\n""")


def key_lines(text: str) -> dict[Place, int]:
    """The line of every key and list entry in valid TOML. A multi-line string's is that of its first row."""
    line_ends = [match.start() for match in re.finditer("\n", text)]
    lines: dict[Place, int] = {}

    def line_at(offset: int) -> int:
        return 1 + bisect_left(line_ends, offset)

    def note_statement(within: Place, statement: Statement) -> None:
        place = (*within, *statement.place)
        for depth in range(len(within) + 1, len(place) + 1):
            lines.setdefault(place[:depth], line_at(statement.start))
        if statement.value:
            note_value(place, statement.value)

    def note_value(place: Place, value: Value) -> None:
        lines[place] = line_at(value.start) + bool(_BEGINS_BELOW.match(text, value.start))
        for index, item in enumerate(value.items):
            note_value((*place, index), item)
        for pair in value.pairs:
            note_statement(place, pair)

    for statement in statements(text):
        note_statement((), statement)
    return lines
