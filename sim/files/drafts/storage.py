"""Opening and saving drafts."""

import base64
import os
import tomllib
from dataclasses import replace
from importlib import resources
from pathlib import Path
from typing import Any

from sim.files.data import DEEPEST, Table, generations, get, listed, put, same, without
from sim.files.disk import check_size, file_stem, read_text, write_bytes, write_text
from sim.files.drafts import resize, shapes
from sim.files.drafts.draft import Draft, Refused, Stored
from sim.files.drafts.ground import map_keys
from sim.files.errors import FileError, Problem
from sim.files.maps.document import map_document
from sim.files.maps.load import IMPORTED_SUFFIXES, load_map
from sim.files.maps.save import picture_home, relative_path
from sim.files.maps.spec import MapSpec
from sim.files.recordings import is_recording, read_recording
from sim.files.scenarios.load import Loaded
from sim.files.scenarios.shipped import locate
from sim.files.schema import FORMAT_VERSION, Model, Version, validate
from sim.files.source import Source, named_path, read_toml
from sim.files.toml.patch import nested, patched
from sim.files.toml.spans import comments
from sim.grid.model import Box, Cell, Picture

NEW_SIZE = (24, 16, 6)


class ChangedOnDisk(Exception):
    """Another program has changed the file since it was last read or written here."""


class _Versioned(Model):
    format: Version


def new_draft(path: Path | None = None, size: Cell = NEW_SIZE) -> Draft:
    """An empty scenario. If it has a path, saving makes that file."""
    keys = {"map": {"size": list(size)}}
    return Draft(keys, (path or Path("untitled.toml")).absolute(), Stored("", keys, writable=path is not None))


def is_new(file: Path) -> bool:
    """Is this the name of a TOML file that is neither there nor shipped?"""
    return file.suffix.lower() == ".toml" and not os.path.lexists(locate(file))


def open_draft(file: Path | str) -> Draft:
    """A map, a scenario, another tool's map or a recording's scenario. It may have mistakes, but not in its terrain."""
    path = locate(file).absolute()
    if path.suffix.lower() in IMPORTED_SUFFIXES:
        keys = {"map": without(map_document(load_map(path)), "format")}
        return Draft(keys, path.with_suffix(".toml"), Stored("", keys))
    if is_recording(path):
        return _copy_of(read_recording(path).loaded)
    source = read_toml(path)
    keys = _as_scenario(source)
    try:
        return Draft(keys, path, Stored(source.text, keys, writable=not is_shipped(path)))
    except FileError as error:
        raise FileError(_placed(problem, source) for problem in error.problems) from None


def draft_of(loaded: Loaded) -> Draft:
    """A scenario that another tab has open: its file, if it came from one that can be edited."""
    if loaded.day is None and loaded.path.is_file() and loaded.path.suffix.lower() in (".toml", *IMPORTED_SUFFIXES):
        return open_draft(loaded.path)
    return _copy_of(loaded)


def _copy_of(loaded: Loaded) -> Draft:
    keys = loaded.stage(1).document()
    return Draft(keys, Path(f"{file_stem(loaded.name, 'scenario')}-copy.toml").absolute(), Stored("", keys))


def _as_scenario(source: Source) -> Table:
    data: Table = source.data
    validate(_Versioned, replace(source, data={"format": data.get("format", FORMAT_VERSION)}))
    if len(list(generations(data))) > DEEPEST:
        raise source.error((), "is nested too deeply")
    if "stage" in data:
        raise source.error((), "is a day; open one of its scenarios")
    if not data:
        return new_draft().keys
    if "map" not in data:
        if not data.keys() & {"size", "layers", "base"}:
            raise source.error((), "holds no map; the editor opens maps and scenarios")
        return {"map": data}
    for place in (("map",), ("team",), ("map", "base")):
        allowed = {"map": dict | str, "team": dict, "base": str}[place[-1]]
        if not isinstance(get(data, place), allowed | None):
            raise source.error(place, "should be a file's name" if place[-1] == "base" else "should be a table")
    return data


def _placed(problem: Problem, source: Source) -> Problem:
    if problem.file != str(source.path):
        return problem
    return source.problem(problem.place[0 if "map" in source.data else 1 :], problem.message)


def is_shipped(path: Path) -> bool:
    folders = (Path(str(resources.files(name))).resolve() for name in ("sim.maps", "sim.assets"))
    return any(Path(os.path.realpath(path)).is_relative_to(folder) for folder in folders)


def save(draft: Draft, path: Path | None = None, *, overwrite: bool = False) -> None:
    """Writes the draft to its own file, or to another, which becomes its own. If that fails, nothing has changed."""
    own = path is None or (draft.stored.writable and os.path.realpath(path) == os.path.realpath(draft.path))
    if own and not draft.stored.writable:
        raise Refused("This needs a name of its own.")
    target = draft.path if own or path is None else path.absolute()
    if not own and os.path.realpath(target) in map(os.path.realpath, _files_named(draft)):
        raise FileError.of(target, "is a file that this one is built from; choose another name")
    _check_target(draft, target, own and not overwrite)
    images: dict[Path, bytes] = {}
    shipped_base = not own and draft.base and is_shipped(draft.path.parent / map_keys(draft.keys)["base"])
    keys = resize.detached(draft) if shipped_base else draft.keys
    relocation = _Relocation(draft, target, images)
    text = file_text(draft.stored.text, keys if own else relocation(keys))
    check_size(text, target)
    for image, data in images.items():
        write_bytes(image, data)
    write_text(target, text)
    if not own:
        draft.change("Copy the base map in", keys)
        draft.move(target, relocation)
    draft.stored = Stored(text, draft.keys, writable=True)


def _check_target(draft: Draft, target: Path, expect_stored: bool) -> None:
    if is_shipped(target) or target.suffix.lower() in IMPORTED_SUFFIXES:
        raise FileError.of(target, "would replace a shipped or imported file; choose another name or folder")
    if expect_stored and os.path.lexists(target):
        try:
            changed = read_text(target) != draft.stored.text
        except FileError:
            changed = True
        if changed:
            raise ChangedOnDisk(target)


def _files_named(draft: Draft) -> list[Path]:
    found = []

    def note(shape: shapes.Shape, value: Any) -> Any:
        if shape.refers == "file" and isinstance(value, str) and "\0" not in value:
            found.append(named_path(value, draft.path.parent))
        return value

    shapes.rewritten(shapes.scenario(), draft.keys, note)
    return [*filter(None, found), *draft.cast.files]


def file_text(original: str, keys: Table) -> str:
    """The original text, changed to hold the keys. A map file stays one until it gains what only a scenario holds."""
    text = original.replace("\r\n", "\n")
    old = tomllib.loads(text)
    if old and "map" not in old:
        if keys.keys() == {"map"} and map_keys(keys).keys() <= MapSpec.model_fields.keys():
            keys = map_keys(keys)
        else:
            text, old = nested(text, "map"), {"map": old}
    result = patched(text, old, keys)
    try:
        sound = same(tomllib.loads(result), keys)
    except tomllib.TOMLDecodeError:
        sound = False
    if not sound:  # a layout that cannot be patched gives way, and its comments follow the keys
        result = patched("", {}, keys) + "".join(f"{comment}\n" for comment in comments(text))
    return result.replace("\n", "\r\n") if "\r\n" in original else result


class _Relocation:
    """Makes the names of files relative to a new path, and gives an imported picture a file of its own."""

    def __init__(self, draft: Draft, target: Path, images: dict[Path, bytes]) -> None:
        self.folder, self.target, self.images = draft.path.parent, target, images
        self.homes: dict[str, str] = {}
        self.unpacks = not draft.stored.text

    def __call__(self, keys: Table) -> Table:
        moved: Table = shapes.rewritten(shapes.scenario(), keys, self._renamed)
        for n, picture in enumerate(listed(moved, ("map", "picture"))):
            if self.unpacks and isinstance(data := get(picture, ("data",)), str):
                if data not in self.homes:
                    image = Picture(Path(str(picture.get("file"))), Box((0, 0, 0), (0, 0, 0)), base64.b64decode(data))
                    self.homes[data] = relative_path(picture_home(image, self.target, self.images), self.target)
                moved = put(moved, ("map", "picture", n), without(picture, "data") | {"file": self.homes[data]})
        return moved

    def _renamed(self, shape: shapes.Shape, value: Any) -> Any:
        if shape.refers != "file" or not isinstance(value, str) or self.folder == self.target.parent:
            return value
        path = named_path(value, self.folder)
        if path is None or Path(value).is_absolute() or not os.path.isfile(path):  # noqa: PTH113 (it never raises)
            return value
        return path.stem if is_shipped(path) and path.parent.name == "parties" else relative_path(path, self.target)
