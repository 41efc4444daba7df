"""Reading a file within the size limit, and writing one without ever leaving half of it."""

import os
import re
import stat
from pathlib import Path

from sim.files.errors import FileError

MOST_MEGABYTES = 64
MOST_BYTES = MOST_MEGABYTES * 2**20


def read_bytes(path: Path, megabytes: int = MOST_MEGABYTES) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileError.of(path, "is a folder, not a file" if path.is_dir() else "is not an ordinary file")
        if status.st_size > megabytes * 2**20:
            raise FileError.of(path, f"is larger than the limit of {megabytes} MB a file")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise FileError.of(path, f"cannot be read: {_reason(error)}") from None


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError.of(path, "is not UTF-8 text; if it is text, save it as UTF-8", line=line) from None


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file in one step, making its folder if need be. A failure leaves the old file as it was."""
    try:
        target = Path(os.path.realpath(path))  # writes through a link, and keeps it
        if target.exists() and not target.is_file():
            raise FileError.of(path, "cannot be written: it is not an ordinary file")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".driftgrid-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise FileError.of(path, f"cannot be written: {_reason(error)}") from None


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def file_stem(title: str, otherwise: str) -> str:
    """A title as the name of a file: "Two decks" is two-decks."""
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or otherwise


def _reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
