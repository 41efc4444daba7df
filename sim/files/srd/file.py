"""The file: a list of monsters, or one. A monster is converted only when it is first used."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sim.files.disk import read_bytes
from sim.files.errors import FileError
from sim.files.scenarios.entry import Entry
from sim.files.scenarios.places import Where
from sim.files.schema import checked_name
from sim.files.source import Source, read_json

if TYPE_CHECKING:
    from sim.files.srd.block import Block

MOST_MONSTERS = 20_000


def holds_monsters(path: Path) -> bool:
    """Tells this format from the maps that are JSON too."""
    return path.suffix.lower() == ".json" and b'"hit_points"' in read_bytes(path)


def read_monsters(path: Path) -> list[Entry]:
    source = read_json(path)
    data = source.data
    if isinstance(data, dict) and "hit_points" in data:
        places = [Where(source)]
    elif not isinstance(data, list):
        raise FileError.of(path, "is not a list of monsters in the 5e-bits format")
    elif not 0 < len(data) <= MOST_MONSTERS:
        raise FileError.of(path, f"should hold from 1 monster to the limit of {MOST_MONSTERS:,}")
    else:
        places = [Where(source, (n,)) for n in range(len(data))]
    entries = [_entry(where) for where in places]
    if not any("hit_points" in where.data for where in places):
        raise FileError.of(path, 'is not a list of monsters in the 5e-bits format: nothing in it has "hit_points"')
    return entries


def _entry(where: Where) -> Entry:
    data = where.data
    if not isinstance(data, dict) or not isinstance(data.get("name"), str):
        raise where.error('should be a monster, with a "name"')
    try:
        name = checked_name(data["name"])
        index = checked_name(data["index"]) if isinstance(data.get("index"), str) and data["index"].strip() else ""
    except ValueError as error:
        raise where.error(f"its name and index {error}") from None
    return Entry(name, index, where, partial(_converted, name, index, where))


def block_of(name: str, where: Where) -> "Block":
    from sim.files.srd.convert import convert
    from sim.files.srd.spec import Monster

    return convert(_named(name, where.data, where).read(Monster))


def _converted(name: str, index: str, where: Where) -> Where:
    from sim.files.srd.convert import entry_of

    return _named(name, entry_of(block_of(name, where)) | ({"index": index} if index else {}), where)


def _named(name: str, data: object, where: Where) -> Where:
    """A mistake is easier to find by the monster's name than by its number in the file."""
    return Where(Source(where.source.path, {name: data}), (name,))
