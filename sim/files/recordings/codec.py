"""A recording's file: one JSON object on each line, so that any whole lines from the top are a recording too."""

import base64
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from io import BytesIO
from pathlib import Path
from typing import Any

from sim.engine.command import Refusal
from sim.engine.snapshots import Snapshot
from sim.engine.terms import ON_MAP
from sim.files.data import Table
from sim.files.disk import read_bytes, write_bytes
from sim.files.errors import FileError
from sim.files.recordings.changes import patched
from sim.files.recordings.floors import with_repeats, without_repeats
from sim.files.recordings.newcomers import read_newcomer
from sim.files.recordings.recording import SNAPSHOT_EVERY, Entry, Newcomer, Recording, Setting, blank_game
from sim.files.recordings.shapes import (
    INTEGER,
    Misshapen,
    checked,
    checked_step,
    completed,
    event_document,
    events_from,
    state_shape,
)
from sim.files.scenarios.fields import MOST_TOKENS
from sim.files.scenarios.load import from_document
from sim.files.scenarios.places import Where
from sim.files.source import Source

SUFFIX = ".driftgrid"
RECORDING_FORMAT = 1
MOST_MEGABYTES = 512  # pictures are inside it
MOST_LINES, MOST_VALUES = 250_000, 10_000_000  # these bound the memory that reading takes
_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")
_BOM = b"\xef\xbb\xbf"
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_REFUSAL = {"rule": "", "reason": "", "name": "", "needed": INTEGER, "allowed": INTEGER}
_ENTRY = {"n": INTEGER, "actor": "", "caption": "", "automatic": False}


def is_recording(path: Path | str) -> bool:
    """By its suffix or, whatever it is called, by how it begins."""
    path = Path(path)
    try:
        if path.suffix.lower() != SUFFIX and path.is_file():
            with path.open("rb") as stream:
                return b"".join(stream.read(64).removeprefix(_BOM).split()).startswith(b'{"driftgrid":"recording"')
    except (OSError, ValueError):
        return False
    return path.suffix.lower() == SUFFIX


def write_recording(recording: Recording, path: Path | str) -> None:
    entries = (entry_line(number, entry) for number, entry in enumerate(recording.entries, 1))
    write_bytes(Path(path), _within_limits(b"".join([head_lines(recording.setting), *entries]), Path(path)))


def _within_limits(data: bytes, path: Path) -> bytes:
    values = sum(map(data.count, b",[{"))
    if values > MOST_VALUES or data.count(b"\n") > MOST_LINES or len(data) > MOST_MEGABYTES * 2**20:
        limits = f"{MOST_LINES:,} lines, {MOST_VALUES:,} values and {MOST_MEGABYTES} MB"
        raise FileError.of(path, f"is over the limits of a recording: {limits}")
    return data


def _line(table: Table) -> bytes:
    return _ENCODER.encode(table).encode(errors="replace") + b"\n"


def _table(line: bytes) -> Table | None:
    try:
        table = json.loads(line.decode())
    except ValueError:
        return None
    if _SURROGATE.search(line):  # JSON can spell half of a character, which no other file could then hold
        table = json.loads(_line(table))
    return table if isinstance(table, dict) else None


def _picture_text(picture: bytes) -> str:
    return base64.b64encode(picture).decode()


def head_lines(setting: Setting) -> bytes:
    wearers: dict[bytes, list[str]] = {}
    for id_, picture in setting.pictures.items():
        wearers.setdefault(picture, []).append(id_)
    pictures = [{"tokens": ids, "data": _picture_text(picture)} for picture, ids in wearers.items()]
    opening = {"events": [event_document(event) for event in setting.events], "state": setting.state}
    lines: list[Table] = [
        {"driftgrid": "recording", "format": RECORDING_FORMAT, "name": setting.loaded.name},
        {"scenario": without_repeats(setting.document)} | ({"pictures": pictures} if pictures else {}),
        {"n": 0} | ({"carried": True} if setting.carried else {}) | opening,
    ]
    return b"".join(map(_line, lines))


def entry_line(number: int, entry: Entry) -> bytes:
    newcomer = entry.newcomer
    parts = {
        "n": number,
        "actor": entry.actor,
        "automatic": entry.automatic,
        "caption": entry.caption,
        "adds": newcomer and newcomer.document,
        "picture": newcomer and _picture_text(newcomer.picture),
        "step": entry.step,
        "refusal": entry.refusal and asdict(entry.refusal),
        "events": [event_document(event) for event in entry.events],
        "changes": entry.changes,
        "state": entry.snapshot,
    }
    return _line({key: part for key, part in parts.items() if part})


def read_recording(path: Path | str) -> Recording:
    """As far as its last whole command. Any other fault is a FileError that names its line."""
    path = Path(path)
    return _Reader(path).read(_within_limits(read_bytes(path, MOST_MEGABYTES), path))


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.line = 0
        self.cut_short = False

    def error(self, message: str) -> FileError:
        return FileError.of(self.path, message, line=self.line or None)

    @contextmanager
    def naming_the_line(self) -> Iterator[None]:
        try:
            yield
        except Misshapen as error:
            raise FileError.of(self.path, f"{error}; the recording is damaged", error.place, self.line) from None
        except RecursionError:
            raise self.error("is nested too deeply") from None
        except MemoryError:
            raise self.error("is too large for the memory that there is") from None
        except FileError as error:
            raise FileError(replace(each, line=each.line or self.line) for each in error.problems) from None

    def tables(self, data: bytes) -> Iterator[Table]:
        for self.line, text in enumerate(BytesIO(data.removeprefix(_BOM)), 1):
            if text.isspace():
                continue
            if (table := _table(text)) is not None:
                yield table
            elif not text.endswith(b"\n") and (self.line > 1 or b'{"driftgrid":'.startswith(text[:13])):
                self.cut_short = True
            else:
                raise self.error("is not a Driftgrid recording" if self.line == 1 else "is damaged: it is not JSON")

    def read(self, data: bytes) -> Recording:
        tables = self.tables(data)
        with self.naming_the_line():
            recording = Recording(self.setting(tables))
            for table in tables:
                recording.entries.append(self.entry(table, len(recording.entries) + 1))
        recording.cut_short = self.cut_short
        return recording

    def setting(self, tables: Iterator[Table]) -> Setting:
        def following() -> Table:
            if (table := next(tables, None)) is None:
                raise self.error("is cut short before its game begins" if self.line else "is empty")
            return table

        head = following()
        if head.get("driftgrid") != "recording":
            raise self.error("is not a Driftgrid recording")
        if (version := _part(head, "format", range(1, 2**31), 1)) > RECORDING_FORMAT:
            raise self.error(f"is a recording of format {version}, which needs a newer Driftgrid")
        scene = following()
        if not isinstance(scene.get("scenario"), dict) or "stage" in scene["scenario"]:
            raise Misshapen("should be a scenario", ("scenario",))
        loaded = from_document(with_repeats(scene["scenario"]), self.path)
        pictures: dict[str, bytes] = {}
        for each in _part(scene, "pictures", [{"tokens": [""], "data": ""}], []):
            pictures |= dict.fromkeys(each.get("tokens", ()), _picture(each.get("data", "")))
        opening = following()
        luck = _part(opening, "state", {"game": {"seed": INTEGER, "fight": INTEGER}}).get("game", {})
        self.game = blank_game(loaded, {"game": {"seed": 0, "fight": 0} | luck})
        self.fresh = self.state = self.game.snapshot()
        self.shape = state_shape(self.game, self.fresh)
        self.change(opening, "state")
        events = events_from(opening.get("events", []))
        return Setting(loaded, self.state, events, pictures, _part(opening, "carried", False, False))

    def entry(self, table: Table, number: int) -> Entry:
        keys = checked(table, _ENTRY)
        if keys.pop("n", None) != number:
            raise self.error(f"is damaged: step {number} should be here")
        step = checked_step(table.get("step"))
        newcomer = self.newcomer(table) if "adds" in table else None
        changes = self.change(table, "changes") if "changes" in table else {}
        if newcomer:  # fields that the file lacks come from the fresh token
            id_ = newcomer.creature.id
            changes = patched(changes, {"tokens": {id_: self.state["tokens"][id_]}})
        if "state" in table and patched(self.state, self.known(table, "state")) != self.state:
            raise self.error("is damaged: its state is not what the changes before it lead to")
        refusal = _part(table, "refusal", _REFUSAL, {}) if "refusal" in table else None
        return Entry(
            step,
            keys.pop("actor", ""),
            events_from(table.get("events", [])),
            changes,
            newcomer=newcomer,
            refusal=Refusal(**{"rule": "", "reason": ""} | refusal) if refusal else None,
            snapshot=None if number % SNAPSHOT_EVERY else self.state,
            **keys,
        )

    def newcomer(self, table: Table) -> Newcomer:
        newcomer = read_newcomer(Where(Source(self.path, table), ("adds",)))
        id_ = newcomer.creature.id
        if id_ in self.game.indices or len(self.game.bodies) >= MOST_TOKENS:
            raise Misshapen("is one token too many, or has another's id", ("adds",))
        self.game.enlist(newcomer.creature)
        self.fresh = self.game.snapshot()
        self.shape = state_shape(self.game, self.fresh)
        self.state = patched(self.state, {"tokens": {id_: self.fresh["tokens"][id_]}})
        return replace(newcomer, picture=_picture(_part(table, "picture", "", "")))

    def known(self, table: Table, key: str) -> Snapshot:
        return completed(_part(table, key, self.shape), self.fresh)

    def change(self, table: Table, key: str) -> Snapshot:
        changes = self.known(table, key)
        self.state = patched(self.state, changes)
        for id_, keys in changes.get("tokens", {}).items():
            token = self.state["tokens"][id_]
            moved = "at" in keys or "place" in keys
            if moved and token["place"] == ON_MAP and tuple(token["at"]) not in self.game.scenario.grid.box:
                raise Misshapen("is off the map", (key, "tokens", id_, "at"))
        return changes


def _part(table: Table, key: str, shape: Any, default: Any = None) -> Any:
    if key not in table and default is None:
        raise Misshapen("is missing", (key,))
    return checked(table, {key: shape}).get(key, default)


def _picture(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise Misshapen("a picture is not base64") from None
