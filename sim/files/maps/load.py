"""Every way to get a Grid: from a file, from a scenario's `map` key, or from a document."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from sim.files.errors import MOST_PROBLEMS_SHOWN, FileError, Place, in_order
from sim.files.maps.build import build
from sim.files.maps.salvage import salvage
from sim.files.maps.spec import MapSpec
from sim.files.schema import validate
from sim.files.source import Source, read_toml
from sim.grid.model import Grid

MOST_BASES = 16
IMPORTED_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt", ".vox", ".json")  # other tools' maps


def load_map(path: Path | str) -> Grid:
    """Read a map file, the map of a scenario, or another tool's map."""
    return _load(Path(path), ())


def map_in(source: Source) -> Grid:
    """The map of a source that has been read: its `map` key (a table or a path) if it has one, else all of it."""
    return _map_in(source, ())


def build_map(document: dict[str, Any], label: Path | str = "map") -> Grid:
    """Build what `map_document` gave. This never touches the disk; `label` is the file that errors name."""
    source = Source(Path(label), document)
    spec = validate(MapSpec, source)
    if spec.base is not None or any(picture.data is None for picture in spec.picture):
        raise source.error((), "an embedded map cannot name other files")
    return build(spec, source, (), None)


def _load(path: Path, callers: tuple[Path, ...]) -> Grid:
    if path.suffix.lower() in IMPORTED_SUFFIXES:
        from sim.files.importers.maps import import_map

        return import_map([path]).grid
    return _map_in(read_toml(path), callers)


def _map_in(source: Source, callers: tuple[Path, ...]) -> Grid:
    place: Place = ("map",) if "map" in source.data else ()
    if place and isinstance(source.data["map"], str):
        return _follow(source, source.data["map"], place, callers)
    try:
        spec = validate(MapSpec, source, place)
    except FileError as error:
        faults = (problem.place[len(place) :] for problem in error.problems)
        rest = salvage(source.data["map"] if place else source.data, faults)
        if rest is None or len(error.problems) > MOST_PROBLEMS_SHOWN:
            raise
        try:
            _map_in(replace(source, data={"map": rest} if place else rest), callers)
        except FileError as more:
            raise FileError(in_order([*error.problems, *more.problems])) from None
        raise
    base = None if spec.base is None else _follow(source, spec.base, (*place, "base"), callers)
    return build(spec, source, place, base)


def _follow(source: Source, written: str, place: Place, callers: tuple[Path, ...]) -> Grid:
    path = source.find(written, place)
    callers = (*callers, source.path.resolve())
    if path.resolve() in callers:
        circle = " -> ".join(each.name for each in (*callers, path))
        raise source.error(place, f"these maps are built on each other in a circle: {circle}")
    if len(callers) > MOST_BASES:
        raise source.error(place, f"is over the limit of {MOST_BASES} maps built on each other")
    return _load(path, callers)
