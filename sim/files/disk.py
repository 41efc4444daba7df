"""Reading a file within the size limit, and writing one without ever leaving half of it."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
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


@contextmanager
def writing(path: Path, *, shown: bool = False) -> Iterator[Callable[[bytes], None]]:
    """Gives a function that adds to a file, making its folder if need be. An old file stays until the new is whole.

    If there is no old one, a `shown` file can be read as it grows.
    """
    with _write_errors(path):
        target = Path(os.path.realpath(path))  # writes through a link, and keeps it
        if target.exists():
            _check_replaceable(target, path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target if shown and not target.exists() else target.with_name(f".driftgrid-{os.urandom(6).hex()}.tmp")
        stream = draft.open("xb")

    def write(data: bytes) -> None:
        with _write_errors(path):
            stream.write(data)
            stream.flush()

    try:
        with _write_errors(path):
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
        yield write
        with _write_errors(path):
            os.fsync(stream.fileno())
            stream.close()
            draft.replace(target)
    except BaseException:
        with suppress(OSError):  # the write that failed has said so
            stream.close()
        if draft != target:
            draft.unlink(missing_ok=True)
        raise


def _check_replaceable(target: Path, path: Path) -> None:
    if not target.is_file():
        raise FileError.of(path, "cannot be written: it is not an ordinary file")
    if not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise FileError.of(path, "cannot be written: it is read-only")  # which would not stop its being replaced
    target.open("ab").close()  # Windows refuses while a spreadsheet has it open: better now than after the work


@contextmanager
def _write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise FileError.of(path, f"cannot be written: {_reason(error)}") from None


def write_bytes(path: Path, data: bytes) -> None:
    with writing(path) as write:
        write(data)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def check_size(text: str, path: Path | str) -> None:
    """Before writing what could not be read again."""
    if len(text.encode()) > MOST_BYTES:
        raise FileError.of(path, f"would be larger than the limit of {MOST_MEGABYTES} MB a file")


def file_stem(title: str, otherwise: str) -> str:
    """A title as the name of a file: "Two decks" is two-decks."""
    return re.sub(r"\W+", "-", re.sub("['’]", "", title.lower())).strip("-")[:60] or otherwise


def _reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
