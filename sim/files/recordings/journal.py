"""The copy of a game that is kept on disk as it goes, so that it outlives a crash. It is a recording like any other."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from platformdirs import user_state_path

from sim.files.disk import write_bytes
from sim.files.errors import FileError
from sim.files.locks import Claim, unclaimed
from sim.files.recordings.codec import SUFFIX, entry_line, head_lines
from sim.files.recordings.recording import Recording


def _folder() -> Path:
    return user_state_path("driftgrid") / "games"


class Journal:
    """`problem` says why it could not be written, if the last try failed. The next command tries again."""

    def __init__(self) -> None:
        self.path = _folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(4).hex()}{SUFFIX}"
        self.problem = ""
        self._claim = Claim(self.path)
        self._ends: list[int] = []  # the file's length at each position

    def follow(self, recording: Recording, position: int) -> None:
        """Makes the file end at a position. Call it at each move, since it trusts the commands that it holds."""
        del self._ends[position + 1 :]
        try:
            if not (self._ends and self.path.exists()):
                self._begin(recording)
            with self.path.open("r+b") as stream:
                stream.seek(stream.truncate(self._ends[-1]))
                for number in range(len(self._ends), position + 1):
                    stream.write(entry_line(number, recording.entries[number - 1]))
                    stream.flush()  # so that only whole commands are counted, if the disk is full
                    self._ends.append(stream.tell())
            self.problem = ""
        except (OSError, FileError) as error:
            self.problem = f"This game could not be kept safe from a crash: {error}"

    def _begin(self, recording: Recording) -> None:
        self._claim.take()
        head = head_lines(recording.setting)
        write_bytes(self.path, head)
        self._ends = [len(head)]

    def close(self, keep: bool = False) -> None:
        self._ends = []
        if keep:
            self._claim.release()
        else:
            self._claim.remove()


@dataclass(frozen=True)
class Interrupted:
    """A game that was never closed. `Session.resume` takes it up."""

    path: Path
    name: str
    when: datetime  # of its last command

    def discard(self) -> None:
        Claim(self.path).remove()


def interrupted_games() -> list[Interrupted]:
    """The latest first. Games that are open in any window are left out."""
    found = []
    for path in unclaimed(_folder(), SUFFIX):
        with suppress(OSError, ValueError, LookupError, TypeError):
            with path.open("rb") as stream:
                name = str(json.loads(stream.readline())["name"])
            found.append(Interrupted(path, name, datetime.fromtimestamp(path.stat().st_mtime)))
    return sorted(found, key=lambda each: each.when, reverse=True)
