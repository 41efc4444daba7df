"""The scenarios that come with Driftgrid, which a bare name finds wherever a file is taken."""

import os
from importlib import resources
from pathlib import Path

from sim.files.errors import FileError, suggest
from sim.files.scenarios.places import Where
from sim.text import plain


def _folder() -> Path:
    return Path(str(resources.files("sim.maps")))


def shipped() -> dict[str, Path]:
    """The shipped scenarios and days, by name. The maps and parties that they share lie in folders below."""
    return {path.stem: path for path in sorted(_folder().glob("*.toml"))}


def _named(name: str) -> Path | None:
    files = [*shipped().values(), *sorted(_folder().glob("*/*.toml"))]
    return next((path for path in files if plain(name) in (plain(path.stem), plain(path.name))), None)


def locate(file: Path | str) -> Path:
    """The file itself if there is one, or else the shipped scenario of that name."""
    path = Path(file)
    if os.path.isfile(path) or len(path.parts) != 1:  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return path
    if found := _named(path.name):
        return found
    if path.suffix or os.path.lexists(path):
        return path
    own = f"{path.name}.toml"
    hint = f'; did you mean "{own}"?' if os.path.lexists(own) else suggest(path.name, shipped())
    raise FileError.of(path, f"there is no such file or shipped scenario{hint}")


def locate_from(written: str, where: Where) -> Path:
    """The same for a name in a file, beside which it is looked for first."""
    try:
        return where.source.find(written, where.place)
    except FileError:
        if found := _named(written):
            return found
        raise


def shipped_parties() -> list[str]:
    return sorted(path.stem for path in _folder().glob("parties/*.toml"))
