"""Telling a file that a running window keeps from one that a crash left behind."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from sim.files.errors import FileError


class Claim:
    """SQLite's is the one lock in the standard library that every system has, and that ends with its process."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: sqlite3.Connection | None = None

    def take(self) -> None:
        """A FileError if another has it, or its folder cannot be written."""
        if self._lock:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = sqlite3.connect(self.path.with_suffix(".lock"), timeout=0)
            self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            self.release()
            raise FileError.of(self.path.parent, f"cannot be written: {error}") from None

    def release(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None

    def remove(self) -> None:
        """The file too."""
        self.release()
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
            self.path.with_suffix(".lock").unlink(missing_ok=True)


def unclaimed(folder: Path, suffix: str) -> list[Path]:
    found = []
    for claim in map(Claim, folder.glob(f"*{suffix}")):
        with suppress(FileError):
            claim.take()
            claim.release()
            found.append(claim.path)
    return found
