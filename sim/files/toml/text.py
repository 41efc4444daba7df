"""Plain data as TOML, in the style of the shipped files."""

import json
import re
from collections.abc import Sequence
from typing import Any

from sim.files.errors import Place

WIDTH = 100  # a list that is longer than this gets a line for each entry


def dotted(place: Place) -> str:
    keys = [key for key in place if isinstance(key, str)]
    return ".".join(key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _quoted(key) for key in keys)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")  # JSON's escapes are TOML's too


def value_text(value: Any, indent: str = "") -> str:
    """`indent` is that of the line on which the value begins."""
    if isinstance(value, dict):
        return table_text([pair_text((key,), each, indent) for key, each in value.items()])
    if isinstance(value, list | tuple):
        return list_text(value, [value_text(each, indent + "  ") for each in value], indent)
    if isinstance(value, str) and "\n" in value and value.replace("\n", "").isprintable():
        return '"""\n' + value.replace("\\", "\\\\").replace('"', '\\"') + '"""'
    if isinstance(value, str):
        return _quoted(value)
    return str(value).lower() if isinstance(value, bool) else str(value)  # numbers and dates print as TOML has them


def pair_text(place: Place, value: Any, indent: str = "") -> str:
    return f"{dotted(place)} = {value_text(value, indent)}"


def table_text(pairs: Sequence[str]) -> str:
    return "{ " + ", ".join(pairs) + " }" if pairs else "{}"


def list_text(values: Sequence[Any], entries: Sequence[str], indent: str) -> str:
    line = "[" + ", ".join(entries) + "]"
    if len(line) <= WIDTH or not any(isinstance(each, dict) for each in values):
        return line
    return "[" + "".join(f"\n{indent}  {entry}," for entry in entries) + f"\n{indent}]"


def has_own_section(place: Place, value: Any) -> bool:
    """Is this a table that reads best under a header?"""
    return isinstance(value, dict) and place in (("map",), ("map", "materials"), ("materials",), ("team",), ("rules",))


def section_text(place: Place, table: dict[str, Any]) -> str:
    """A header with its pairs, and then any sections inside it."""
    inner = {key: value for key, value in table.items() if has_own_section((*place, key), value)}
    header = f"[[{dotted(place)}]]" if isinstance(place[-1], int) else f"[{dotted(place)}]"
    pairs = "".join(pair_text((key,), value) + "\n" for key, value in table.items() if key not in inner)
    return f"\n{header}\n{pairs}" + "".join(section_text((*place, key), value) for key, value in inner.items())
