"""The two kinds of crew that play chunks, each behind a standard Executor."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from importlib import metadata
from typing import Any

from sim.balance.fights.chunks import Chunk
from sim.balance.fights.workers import CrewGone
from sim.files.errors import FileError, shorten

_PATIENCE = 10  # seconds for a scheduler to answer, and again for its first worker to join
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's business
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A pool's workers would otherwise wait for ever on a parent that was killed."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


class Pool:
    def __init__(self, jobs: int, spawned: bool) -> None:
        self.jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self.context = multiprocessing.get_context("spawn" if spawned else None)
        self.executor = ProcessPoolExecutor(self.jobs, self.context, _start_worker)

    def width(self) -> int:
        return self.jobs

    def submit(self, function: Callable[..., Chunk], *arguments: Any) -> Future[Chunk]:
        try:
            return self.executor.submit(function, *arguments)
        except BrokenExecutor as error:
            future: Future[Chunk] = Future()
            future.set_exception(error)
            return future

    def lost(self, future: Future[Chunk]) -> bool:
        return future.cancelled() or isinstance(future.exception(), BrokenExecutor)

    def recover(self) -> None:
        """One death breaks a whole pool."""
        self.close()
        self.executor = ProcessPoolExecutor(self.jobs, self.context, _start_worker)

    def close(self) -> None:
        self.executor.shutdown(cancel_futures=True)


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise FileError.of("--scheduler", "needs Dask: pip install 'driftgrid[cluster]'") from None
        self.address = shorten(address)
        if not address.strip():
            raise self._error("is not an address, such as tcp://127.0.0.1:8786")
        connect: Any = Client
        try:
            self.client = connect(address.strip(), timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            raise self._error(f"cannot be reached: {error}") from None
        try:
            self._check_workers()
        except BaseException:
            self.client.close()
            raise
        self.executor = self.client.get_executor(pure=False)
        self.threads, self.counted_at = 1, float("-inf")

    def _check_workers(self) -> None:
        """Under another version, a fight could end otherwise."""
        try:
            self.client.wait_for_workers(1, _PATIENCE)
        except TimeoutError:
            raise self._error("has no workers: start one with `dask worker ADDRESS`") from None
        ours = metadata.version("driftgrid")
        for worker, theirs in self.client.run(metadata.version, "driftgrid", on_error="return").items():
            if theirs != ours:
                raise self._error(f"has a worker, {worker}, without driftgrid {ours}")

    def width(self) -> int:
        """Workers may join and leave."""
        if time.monotonic() > self.counted_at + 2:
            self.recover()
            with suppress(OSError):  # the scheduler is going, and `recover` will say so
                self.threads = max(1, sum(self.client.nthreads().values()))
            self.counted_at = time.monotonic()
        return self.threads

    def submit(self, function: Callable[..., Chunk], *arguments: Any) -> Future[Chunk]:
        self.recover()
        future: Future[Chunk] = self.executor.submit(function, *arguments)
        return future

    def lost(self, future: Future[Chunk]) -> bool:
        from distributed import KilledWorker

        return future.cancelled() or isinstance(future.exception(), KilledWorker)

    def recover(self) -> None:
        """The scheduler hands a dead worker's chunks to another, so only its own loss is beyond repair."""
        if self.client.status != "running":
            raise CrewGone(f'the scheduler "{self.address}" has gone')

    def close(self) -> None:
        self.executor.shutdown(wait=False)
        self.client.close()

    def _error(self, message: str) -> FileError:
        return FileError.of("--scheduler", f'"{self.address}" {message}')


Crew = Pool | Cluster
