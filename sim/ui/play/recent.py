"""The files that were last opened or saved at the table."""

import json
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from sim.files.disk import read_text, write_text
from sim.files.errors import FileError
from sim.files.scenarios.shipped import shipped

MOST = 8
FORMAT = 1


def _list_file() -> Path:
    return user_state_path("driftgrid") / "recent.json"


def recent_files() -> list[Path]:
    """Those that still exist, the latest first. A damaged list is an empty one."""
    with suppress(FileError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        stored = json.loads(read_text(_list_file()))
        if stored.get("format", FORMAT) == FORMAT:
            return [Path(each) for each in stored["files"][:MOST] if os.path.isfile(each)]  # noqa: PTH113 (never raises)
    return []


def remember(path: Path) -> None:
    path = path.resolve()
    if path not in (each.resolve() for each in shipped().values()):
        files = [str(each) for each in dict.fromkeys([path, *recent_files()])][:MOST]
        with suppress(FileError):
            write_text(_list_file(), json.dumps({"format": FORMAT, "files": files}, indent=1))
