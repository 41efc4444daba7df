"""One question of balance, answered on other processes while the window stays live."""

import threading
from collections.abc import Callable
from functools import partial

from sim.balance.fights.workers import Watcher
from sim.balance.results import Finding
from sim.files.errors import FileError
from sim.ui.input import Action


class Job:
    """`post` runs a call in the window's thread. `finish` is called there, with the finding or what went wrong."""

    def __init__(
        self,
        ask: Callable[[Watcher], Finding],
        post: Callable[[Action], None],
        finish: Callable[["Job", Finding | FileError], None],
    ) -> None:
        self.done = self.expected = 0
        self.failure = ""  # why the fights stopped, if nobody stopped them
        self.watcher = Watcher(self._note, apart=True, on_failure=partial(setattr, self, "failure"))
        self._post = post
        self._thread = threading.Thread(target=self._work, args=(ask, finish))
        self._thread.start()

    def _note(self, done: int, expected: int) -> None:
        self.done, self.expected = done, expected
        self._post(lambda: None)  # any posted call brings a redraw

    def _work(self, ask: Callable[[Watcher], Finding], finish: Callable[["Job", Finding | FileError], None]) -> None:
        outcome: Finding | FileError = FileError.of("", "the fights could not be played: see the terminal")
        try:
            outcome = ask(self.watcher)
        except FileError as error:
            outcome = error
        finally:
            self._post(partial(finish, self, outcome))

    def wait(self) -> None:
        self._thread.join()
