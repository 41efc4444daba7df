"""Changes a TOML text to hold new data, touching only what differs. No comment is ever dropped.

It works on spans of the text, because tomlkit reads large layers slowly and drops the comments of what it removes.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest
from typing import Any

from sim.files.data import Table, same
from sim.files.errors import Place
from sim.files.toml.spans import Statement, Value, comments, statements
from sim.files.toml.text import dotted as dotted_text
from sim.files.toml.text import has_own_section, list_text, pair_text, section_text, table_text, value_text

_OPENING_COMMENTS = re.compile(r"(?:[ \t]*#.*\n)*")


def patched(text: str, old: Table, new: Table) -> str:
    """`old` is what the text holds now. Its lines end in a bare line feed."""
    patch = _Patch(text if text.endswith("\n") or not text else text + "\n")
    patch.table((), old, new)
    result = patch.result()
    lost = Counter(comments(text)) - Counter(comments(result))
    return result + "".join(f"{comment}\n" for comment in lost.elements())


def nested(text: str, key: str) -> str:
    """The same text with all its keys moved into one table."""
    headers = [each.start for each in statements(text) if each.value is None]
    top = _top(text)
    first, *sections = (text[start:end] for start, end in pairwise([top, *headers, len(text)]))
    inner = "".join(re.sub(r"^\[+", rf"\g<0>{key}.", section) for section in sections)
    return f"{text[:top]}\n[{key}]\n{first}{inner}"


def _top(text: str) -> int:
    opening = _OPENING_COMMENTS.match(text)
    return opening.end() if opening else 0


def _aligned(old: list[Any], new: list[Any]) -> Iterator[tuple[int | None, int | None]]:
    """Which old entry each new one was. Tables go by name or content, and the rest, such as levels, by position."""

    def mark(entry: Any) -> str:
        return repr(entry.get("id") or entry.get("name") or entry) if isinstance(entry, dict) else ""

    if not any(isinstance(entry, dict) for entry in old):
        yield from zip_longest(range(len(old)), range(len(new)))
        return
    for _, a0, a1, b0, b1 in SequenceMatcher(None, [*map(mark, old)], [*map(mark, new)]).get_opcodes():
        yield from zip_longest(range(a0, a1), range(b0, b1))


class _Patch:
    def __init__(self, text: str) -> None:
        self.text = text
        self.within: dict[Place, list[Statement]] = defaultdict(list)  # those at or under each place
        for statement in statements(text):
            for depth in range(len(statement.place) + 1):
                self.within[statement.place[:depth]].append(statement)
        # Start, rank, end and new text. At one position pairs go before sections, and inner sections before outer.
        self.edits: list[tuple[int, int, int, str]] = []

    def result(self) -> str:
        parts, done = [], 0
        for start, _, end, text in sorted(self.edits, key=lambda edit: (edit[0], edit[2] > edit[0], edit[1])):
            parts += [self.text[done:start], text]
            done = max(done, end)
        result = "".join([*parts, self.text[done:]])
        return result if self.text else result.lstrip("\n")

    def insert(self, at: int, text: str, rank: int = 0) -> None:
        self.edits.append((at, rank, at, text))

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        return self.text.index("\n", at) + 1

    def table(self, place: Place, old: Table, new: Table) -> None:
        for key in old.keys() - new.keys():
            self.remove((*place, key))
        for key, value in new.items():
            if key not in old:
                self.add(place, key, value)
            elif not same(old[key], value) and not self.change((*place, key), old[key], value):
                self.remove((*place, key))
                self.add(place, key, value)

    def change(self, place: Place, old: Any, new: Any) -> bool:
        """Whether it could be changed where it stands."""
        first = self.within[place][0]
        if first.value and first.place == place:
            if has_own_section(place, new) and not isinstance(old, dict):
                return False
            self.edits.append((first.value.start, 0, first.value.end, self.value(first.value, old, new)))
        elif not new or type(old) is not type(new):
            return False
        elif isinstance(new, dict):
            self.table(place, old, new)
        elif all(isinstance(entry, dict) for entry in new):
            self.sections(place, old, new)
        else:
            return False
        return True

    def remove(self, place: Place) -> None:
        for statement in self.within[place]:
            start, end = self.line_start(statement.start), self.line_end(statement.end)
            self.edits.append((start, 0, end, "".join(f"{each}\n" for each in comments(self.text[start:end]))))

    def add(self, place: Place, key: str, value: Any) -> None:
        if has_own_section((*place, key), value):
            self.insert(len(self.text), section_text((*place, key), value), 200 + len(place))
            return
        inside = self.within[place]
        if beside := [each for each in inside if len(each.section) <= len(place)]:
            last = beside[-1]
            self.insert(self.line_end(last.end), pair_text((*place[len(last.section) :], key), value) + "\n")
        elif not place:
            self.insert(_top(self.text), pair_text((key,), value) + "\n")
        else:  # only the headers of tables inside it are written
            at, header = self.line_start(inside[0].start), f"[{dotted_text(place)}]\n"
            if (at, 150 + len(place), at, header) not in self.edits:
                self.insert(at, header, 150 + len(place))
            self.insert(at, pair_text((key,), value) + "\n", 150 + len(place))

    def sections(self, place: Place, old: list[Table], new: list[Table]) -> None:
        """A list whose entries are each under a header."""
        at = self.line_start(self.within[place][0].start)
        for was, now in _aligned(old, new):
            if was is None:
                assert now is not None
                self.insert(at, section_text((*place, now), new[now]), 100 - len(place))
                continue
            if now is None:
                self.remove((*place, was))
            else:
                self.table((*place, was), old[was], new[now])
            at = self.line_end(self.within[*place, was][-1].end)

    def indent(self, at: int) -> str:
        line = self.text[self.line_start(at) : at]
        return line[: len(line) - len(line.lstrip())]

    def value(self, span: Value, old: Any, new: Any) -> str:
        if same(old, new):
            return self.text[span.start : span.end]
        if isinstance(old, dict) and isinstance(new, dict):
            return self.inline_table(span, old, new)
        if isinstance(old, list) and isinstance(new, list):
            return self.inline_list(span, old, new)
        return value_text(new, self.indent(span.start))

    def inline_table(self, span: Value, old: Table, new: Table) -> str:
        pairs = []
        for key, value in new.items():
            written = [pair for pair in span.pairs if pair.place[0] == key]
            if written and same(old[key], value):
                pairs += [self.text[pair.start : pair.end] for pair in written]
            elif written and len(written[0].place) == 1 and (inner := written[0].value):
                pairs.append(self.text[written[0].start : inner.start] + self.value(inner, old[key], value))
            else:
                pairs.append(pair_text((key,), value, self.indent(span.start)))
        return table_text(pairs)

    def inline_list(self, span: Value, old: list[Any], new: list[Any]) -> str:
        edges = [span.start + 1, *(at for item in span.items for at in (item.start, item.end)), span.end - 1]
        gaps = [self.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        outer, steps = self.indent(span.start), list(_aligned(old, new))
        entries = {
            now: value_text(new[now], outer + "  ") if was is None else self.value(span.items[was], old[was], new[now])
            for was, now in steps
            if now is not None
        }
        if not any("\n" in gap for gap in gaps):
            return list_text(new, list(entries.values()), outer)
        # A gap's first line ends the entry before it, and its other lines lead to the entry after it.
        parts = [re.sub(r"^((?:\s|#.*\n)*),", r"\1", gap).partition("\n") for gap in gaps]
        ends = [end.rstrip() if newline else "" for end, newline, _ in parts]
        leads = [newline + lead if newline else None for _, newline, lead in parts]
        margin = next(("\n" + lead.rpartition("\n")[2] for lead in leads[:-1] if lead), f"\n{outer}  ")
        text, open_line = "[" + ends[0], not ends[0]
        for was, now in steps:
            lead, end = (margin, "") if was is None else (leads[was], ends[was + 1])
            if now is None:
                kept = comments(f"{lead or ''}\n{end}")
                text, open_line = text + "".join(margin + each for each in kept), open_line and not kept
            else:
                lead = lead or (margin if not open_line else " " if now else "")
                text, open_line = f"{text}{lead}{entries[now]},{end}", not end
        return text + (leads[-1] or ("" if open_line else f"\n{outer}")) + "]"
