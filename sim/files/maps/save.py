"""A Grid as a map file that a person can read and edit."""

import os
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable, String, StringType, Trivia

from sim.files.disk import MOST_BYTES, read_bytes, write_bytes, write_text
from sim.files.errors import FileError
from sim.files.lines import has_comments
from sim.files.maps.document import Table, box_keys, map_document
from sim.files.maps.spec import PICTURE_SUFFIXES, MapSpec
from sim.files.source import read_toml
from sim.grid.model import Grid, Picture


def save_map(grid: Grid, path: Path, *, afresh: bool = False) -> list[Path]:
    """Write the whole map, and return the files written: the map, then any pictures that were in no file.

    A map file that is already there keeps its comments, and the form of the keys that have not changed. Any other
    file is refused. With `afresh`, whatever is there is replaced.
    """
    document = map_document(grid, pictures=False)
    images: dict[Path, bytes] = {}
    if grid.pictures:
        document["picture"] = [
            {"file": relative_path(picture_home(picture, path, images), path), **box_keys(picture.box)}
            for picture in grid.pictures
        ]
    toml = tomlkit.document() if afresh or not os.path.lexists(path) else _existing(path)
    _update(toml, document)
    text = tomlkit.dumps(toml)
    if len(text.encode()) > MOST_BYTES:
        raise FileError.of(path, "would be larger than the limit of 64 MB a file")
    for image, data in images.items():
        write_bytes(image, data)
    write_text(path, text)
    return [path, *images]


def _update(table: tomlkit.TOMLDocument, document: Table) -> None:
    """Make a TOML document hold a map document, touching only the keys that differ."""
    old = table.unwrap()
    for key in old.keys() - document.keys():
        del table[key]
    for key, value in document.items():
        if old.get(key) == value:
            continue
        if key in old and isinstance(value, dict):
            del table[key]  # it may be written as dotted keys, among which a [table] cannot stand
        table[key] = _item(key, value, spaced=key not in old)


def _existing(path: Path) -> tomlkit.TOMLDocument:
    source = read_toml(path)
    if not source.data.keys() <= MapSpec.model_fields.keys():
        raise FileError.of(path, "holds more than a map, which saving over it would lose; choose another name")
    # tomlkit reads slowly, so it reads only where there is something to keep.
    return tomlkit.parse(source.text.replace("\r\n", "\n")) if has_comments(source.text) else tomlkit.document()


def _item(key: str, value: Any, spaced: bool) -> Any:
    if isinstance(value, dict):
        table = tomlkit.table()
        for name, entry in value.items():
            table[name] = _inline(entry) if isinstance(entry, dict) else entry
        return table
    if not isinstance(value, list) or key == "size":
        return value
    trivia = Trivia(indent="\n" if spaced else "")
    if key == "layers":
        return Array(_joined([_level(text) for text in value], " ", ""), trivia)
    return Array(_joined([_inline(entry) for entry in value], "\n  ", "\n"), trivia)


def _joined(items: list[Any], before: str, end: str) -> list[Any]:
    """A list's items with its commas and spacing, made in one go: appending them one by one takes quadratic time."""
    parts = [part for item in items for part in (tomlkit.ws(before), item, tomlkit.ws(","))]
    return [*parts, tomlkit.ws(end)] if end else parts[1:-1]


def _level(text: str) -> String:
    """No symbol needs escaping, so the text goes in as it is."""
    return String(StringType.MLB, text, f"\n{text}", Trivia()) if text else tomlkit.string("")


def _inline(entry: Table) -> InlineTable:
    table = tomlkit.inline_table()
    for key, value in entry.items():
        if key == "layers":
            value = Array(_joined([_level(text) for text in value], " ", ""), Trivia(trail=""))
        elif key == "nodes":
            value = Array(_joined([_inline(node) for node in value], "\n    ", "\n  "), Trivia(trail=""))
        table[key] = value
    return table


def picture_home(picture: Picture, path: Path, images: dict[Path, bytes]) -> Path:
    """The file that holds a picture. One that is in none gets a name beside the map that no other file has."""
    if picture.data is None:
        return picture.path
    suffix = picture.path.suffix if picture.path.suffix.lower() in PICTURE_SUFFIXES else ".png"
    names = (path.parent / f"{path.stem}-floor{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    while True:
        image = next(names)
        if not os.path.lexists(image) and images.setdefault(image, picture.data) == picture.data:
            return image
        if image.is_file() and image.stat().st_size == len(picture.data) and read_bytes(image) == picture.data:
            return image


def relative_path(target: Path, path: Path) -> str:
    try:
        return Path(os.path.relpath(target.parent.resolve() / target.name, path.parent.resolve())).as_posix()
    except ValueError:  # on another drive
        return target.absolute().as_posix()
