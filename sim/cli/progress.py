"""A progress bar on the terminal, and Ctrl+C as a request to stop."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from sim.balance.fights.workers import Watcher

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.3  # shorter work shows no bar, and does not pay for importing one


def _bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), "{task.completed:,} of {task.total:,} fights", TimeRemainingColumn(), "Ctrl+C stops"
    # With no refreshing thread, a pool can be forked safely.
    bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False)
    bar.add_task("", total=0)
    return bar


@contextmanager
def watching() -> Iterator[Watcher]:
    """The first Ctrl+C stops the work and keeps what is finished. A second gives that up too."""
    began, bar = time.monotonic(), None

    def show(done: int, expected: int) -> None:
        nonlocal bar
        if time.monotonic() - began > _QUIET_SECONDS:
            bar = bar or closing.enter_context(_bar())
            bar.update(bar.task_ids[0], completed=done, total=expected, refresh=True)

    def interrupt(*_: object) -> None:
        if watcher.stopped:
            raise KeyboardInterrupt
        watcher.stop()

    watcher = Watcher(show if sys.stderr.isatty() else None)
    with ExitStack() as closing:
        closing.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        yield watcher
