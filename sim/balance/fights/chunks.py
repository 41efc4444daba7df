"""A stretch of a batch's fights: how it is played, here or on a worker, and how stretches add up."""

import threading
import time
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.balance.fights.setup import Setup
from sim.engine.series import COLUMNS, Kind
from sim.engine.tally import Counts
from sim.files.scenarios.load import from_document

Rows = NDArray[np.int64]  # one for each fight: series.COLUMNS, and then the health left to each of the roster


@dataclass(frozen=True)
class Part:
    """What some fights of one setup came to."""

    counts: Counts
    stages: list[Counts]
    kinds: dict[Kind, tuple[int, int]]
    rows: Rows


@dataclass(frozen=True)
class Chunk:
    first: int
    count: int
    parts: list[Part]  # one for each setup
    seconds: float


@dataclass
class Totals:
    """The sum of parts, whose size does not grow with the number of fights. They must be added in order."""

    runs: int = 0
    counts: Counter[tuple[Any, ...]] = field(default_factory=Counter)
    stages: list[Counter[tuple[Any, ...]]] = field(default_factory=list)
    kinds: Counter[Kind] = field(default_factory=Counter)
    firsts: dict[Kind, int] = field(default_factory=dict)

    def add(self, part: Part, runs: int) -> None:
        self.runs += runs
        self.counts.update(part.counts)
        self.stages = self.stages or [Counter() for _ in part.stages]
        for total, counts in zip(self.stages, part.stages, strict=True):
            total.update(counts)
        for kind, (count, first) in part.kinds.items():
            self.kinds[kind] += count
            self.firsts.setdefault(kind, first)


@dataclass(frozen=True)
class Wanted:
    """What is gathered only on request."""

    heat: bool = False
    rows: bool = False


def play(setups: Sequence[Setup], first: int, count: int, wanted: Wanted) -> Chunk:
    began = time.perf_counter()
    parts = []
    for setup in setups:
        series = setup.series(first, count, heat=wanted.heat, rows=wanted.rows)
        rows = np.array(series.table(), np.int64).reshape(-1, len(COLUMNS) + len(setup.roster))
        parts.append(Part(series.counts(), [tally.counts() for tally in series.tallies], series.examples(), rows))
    return Chunk(first, count, parts, time.perf_counter() - began)


def pack(setups: Sequence[Setup]) -> bytes:
    """All that a worker needs: it opens no file, and a user's tactic travels as code."""
    import cloudpickle

    packed = [
        (
            setup.loaded.document(script=False, pictures=False),
            str(setup.loaded.path),
            {each.name: getattr(setup, each.name) for each in fields(setup) if each.name != "loaded"},
        )
        for setup in setups
    ]
    return zlib.compress(cloudpickle.dumps(packed), 1)


_last = threading.local()  # a Dask worker may have several threads, and a game serves one


def play_packed(packed: bytes, first: int, count: int, wanted: Wanted) -> Chunk:
    import pickle

    if getattr(_last, "packed", None) != packed:
        unpacked = pickle.loads(zlib.decompress(packed))
        _last.setups = [Setup(from_document(document, path), **rest) for document, path, rest in unpacked]
        _last.packed = packed
    return play(_last.setups, first, count, wanted)
