"""A Grid as a map file that a person can read and edit."""

import os
from itertools import count
from pathlib import Path

from sim.files.disk import check_size, read_bytes, write_bytes, write_text
from sim.files.maps.document import box_keys, map_document
from sim.files.maps.spec import PICTURE_SUFFIXES
from sim.files.toml.text import pair_text, section_text
from sim.grid.model import Grid, Picture


def save_map(grid: Grid, path: Path) -> list[Path]:
    """Write the whole map afresh, and return the files written: the map, then any pictures that were in no file."""
    document = map_document(grid, pictures=False)
    images: dict[Path, bytes] = {}
    if grid.pictures:
        document["picture"] = [
            {"file": relative_path(picture_home(picture, path, images), path), **box_keys(picture.box)}
            for picture in grid.pictures
        ]
    pairs = [pair_text((key,), value) + "\n" for key, value in document.items() if not isinstance(value, dict)]
    sections = [section_text((key,), value) for key, value in document.items() if isinstance(value, dict)]
    text = "".join(pairs + sections)
    check_size(text, path)
    for image, data in images.items():
        write_bytes(image, data)
    write_text(path, text)
    return [path, *images]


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
