"""Keeps a copy of unsaved work in the user's own folder, so that a crash loses only seconds of it."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from platformdirs import user_state_path

from sim.files.data import Table
from sim.files.disk import write_text
from sim.files.drafts.draft import Draft, Stored
from sim.files.errors import FileError
from sim.files.locks import Claim, unclaimed
from sim.files.schema import FORMAT_VERSION, Model, Version, validate
from sim.files.source import Source

INTERVAL = 10.0  # seconds from an edit to its copy


class _Copy(Model):
    format: Version = FORMAT_VERSION
    path: str
    text: str
    writable: bool
    keys: Table


def folder() -> Path:
    return user_state_path("driftgrid") / "drafts"


@dataclass(frozen=True)
class Leftover:
    file: Path
    path: Path  # the draft's own
    written: datetime
    _copy: _Copy

    @property
    def name(self) -> str:
        return str(self._copy.keys.get("name") or self.path.name)

    def draft(self) -> Draft:
        """It remembers its file as it was, so a later change to that is still noticed on saving."""
        return Draft(self._copy.keys, self.path, Stored(self._copy.text, None, self._copy.writable))

    def discard(self) -> None:
        Claim(self.file).remove()


def leftovers() -> list[Leftover]:
    """The copies of work that was neither saved nor discarded, newest first. Open windows' are left out."""
    found = []
    for file in unclaimed(folder(), ".json"):
        with suppress(FileError, OSError, ValueError, RecursionError):
            # A copy holds its file twice over, so the limits on a file would lose it.
            copy = validate(_Copy, Source(file, json.loads(file.read_bytes())))
            if isinstance(copy.keys.get("map"), dict | str):
                found.append(Leftover(file, Path(copy.path), datetime.fromtimestamp(file.stat().st_mtime), copy))
    return sorted(found, key=lambda leftover: leftover.written, reverse=True)


class Autosave:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.file = folder() / f"{os.urandom(6).hex()}.json"
        self._claim = Claim(self.file)
        self._waited = 0.0
        self._written: tuple[Table, Stored] | None = None

    def tick(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited >= INTERVAL:
            self.write()

    def write(self) -> None:
        """Brings the copy up to date, or removes it if all is saved. A failure is a FileError."""
        draft, self._waited = self.draft, 0.0
        if not draft.unsaved:
            self.discard()
        elif self._written != (draft.keys, draft.stored) or not os.path.lexists(self.file):
            stored = draft.stored
            copy = {"path": str(draft.path), "text": stored.text, "writable": stored.writable, "keys": draft.keys}
            self._claim.take()
            write_text(self.file, json.dumps({"format": FORMAT_VERSION} | copy, default=str))
            self._written = draft.keys, stored

    def discard(self) -> None:
        self._claim.remove()

    def release(self) -> None:
        """Leaves the copy, if there is one, to be offered at the next start."""
        self._claim.release()
