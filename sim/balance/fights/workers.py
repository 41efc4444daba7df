"""Where fights are played: in this process, on a pool of processes, or on a Dask cluster."""

import math
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from sim.balance.fights import chunks
from sim.balance.fights.chunks import Chunk, Wanted
from sim.balance.fights.setup import Setup
from sim.files.errors import FileError

if TYPE_CHECKING:
    from concurrent.futures import Future

    from sim.balance.fights.executors import Crew

MOST_JOBS = 1024
CHUNK_SECONDS = 0.2  # long beside the cost of sending one, and short beside a person's patience
_TRIAL_SECONDS = 0.1  # played here, to learn whether a pool would pay
_POOL_SECONDS = 0.6  # of work, for which it does
_MOST_LOSSES = 5  # of workers in a row, with no chunk finished between


class CrewGone(Exception):
    """No more fights can be played. Its text says why."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class _Pace:
    """Sizes chunks by how long the last one took. No result depends on it."""

    size: int = 1
    seconds_each: float = 0.0

    def note(self, chunk: Chunk, aim: float) -> None:
        self.seconds_each = max(chunk.seconds, 1e-6) / chunk.count
        self.size = max(1, min(8 * max(chunk.count, self.size // 8), int(aim / self.seconds_each)))

    def share(self, left: int, width: int) -> int:
        """Chunks shrink towards the end, so that the workers finish together."""
        return min(left, self.size, max(math.ceil(left / (2 * width)), self.size // 8))


@dataclass
class Watcher:
    """Follows the work, and may `stop` it from another thread or a signal handler: what was finished is kept.

    With `apart`, no fight is played in this process, and the pool is spawned, never forked: that is for a
    program with threads, such as the window.
    """

    progress: Callable[[int, int], None] | None = None  # hears of the fights done, and those expected in all
    apart: bool = False
    stopped: bool = False
    on_failure: Callable[[str], None] = warnings.warn  # hears why the work stopped, if it stopped by itself

    def stop(self) -> None:
        self.stopped = True


@dataclass
class Workers:
    """Use it in a `with` block. A pool is started only once there is enough to do."""

    jobs: int | None = None
    scheduler: str | None = None
    watcher: Watcher = field(default_factory=Watcher)
    done: int = field(default=0, init=False)
    expected: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MOST_JOBS:
            raise FileError.of("--jobs", f"must be from 1 to {MOST_JOBS:,}")
        self._crew: Crew | None = None
        self._closing = ExitStack()
        self._seconds_here = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._crew = None
        self._closing.close()

    @property
    def stopped(self) -> bool:
        return self.watcher.stopped

    def expect(self, fights: int) -> None:
        """Say that at least so many are still to come."""
        self.expected = max(self.expected, self.done + fights)

    def play(self, setups: Sequence[Setup], first: int, last: int, wanted: Wanted) -> Iterator[Chunk]:
        """The fights from `first` up to `last`, each once and in order, however the workers fare."""
        self.expect((last - first) * len(setups))
        for chunk in self._anywhere(setups, first, last, wanted):
            self.done += chunk.count * len(setups)
            yield chunk
            if self.watcher.progress:
                self.watcher.progress(self.done, self.expected)

    def _anywhere(self, setups: Sequence[Setup], first: int, last: int, wanted: Wanted) -> Iterator[Chunk]:
        pace = _Pace()
        while first < last and not self.stopped:
            if self._crew or self._needs_crew(pace.seconds_each / len(setups)):
                try:
                    yield from self._elsewhere(chunks.pack(setups), first, last, wanted, pace)
                except CrewGone as reason:
                    self.watcher.stop()
                    self.watcher.on_failure(str(reason))
                return
            chunk = chunks.play(setups, first, min(pace.size, last - first), wanted)
            self._seconds_here += chunk.seconds
            pace.note(chunk, _TRIAL_SECONDS / 2 if self._seconds_here < _TRIAL_SECONDS else CHUNK_SECONDS)
            first += chunk.count
            yield chunk

    def _needs_crew(self, seconds_each: float) -> bool:
        if self.watcher.apart or self.scheduler is not None:
            return True
        worth_it = seconds_each * (self.expected - self.done) > _POOL_SECONDS
        return (self.jobs or cores()) > 1 and self._seconds_here > _TRIAL_SECONDS and worth_it

    def _hired(self) -> "Crew":
        from sim.balance.fights.executors import Cluster, Pool

        if self._crew is None:
            pooled = self.scheduler is None
            self._crew = Pool(self.jobs or cores(), self.watcher.apart) if pooled else Cluster(str(self.scheduler))
            self._closing.callback(self._crew.close)
        return self._crew

    def _elsewhere(self, packed: bytes, first: int, last: int, wanted: Wanted, pace: _Pace) -> Iterator[Chunk]:
        from concurrent.futures import FIRST_COMPLETED, wait

        crew = self._hired()
        running: dict[Future[Chunk], tuple[int, int]] = {}
        early: dict[int, Chunk] = {}  # finished before their turn
        sent, losses = first, 0
        while first < last and not self.stopped:
            width = crew.width()
            while sent < last and len(running) < 2 * width and len(early) < 8 * width:
                count = pace.share(last - sent, width)
                running[crew.submit(chunks.play_packed, packed, sent, count, wanted)] = sent, count
                sent += count
            finished = wait(running, CHUNK_SECONDS, FIRST_COMPLETED).done
            lost = [future for future in finished if crew.lost(future)]
            for future in finished.difference(lost):
                chunk = early[running.pop(future)[0]] = future.result()
                pace.note(chunk, CHUNK_SECONDS)
                losses = 0
            if lost and not self.stopped:
                losses += 1
                if losses > _MOST_LOSSES:
                    raise CrewGone(f"the workers died {losses} times in a row, near fight {first:,}")
                crew.recover()
                again = [running.pop(future) for future in list(running) if future.done() and crew.lost(future)]
                running |= {crew.submit(chunks.play_packed, packed, *span, wanted): span for span in again}
            while first in early:
                chunk = early.pop(first)
                first += chunk.count
                yield chunk
