"""A tab of the window. To add one, subclass `Screen` and give it a line in `SCREENS`.

    class Viewer(Screen):
        def open(self, path):
            self.view = Viewport(load_map(path))      # a FileError is shown to the user
            self.view.on_click = lambda pointer: self.window.toast(str(pointer.pick))

        def draw(self, ui, area):
            self.view.draw(ui, area)
            ui.button(Rect(area.right - 110, area.y + 10, 100, 32), "Fit", self.view.fit, key="F")

Tabs pass work to each other with `window.hand("Play", loaded)`, which calls that tab's `take`. A tab that is shown with
nothing open can start on `previous.offer()` in `enter`.

The window is redrawn after every click, key and posted call, and for as long as `update` returns True.
In tests, drive it with `tests.ui.driver.Driver`.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from sim.ui.input import Action
from sim.ui.widgets import Command, Ui

if TYPE_CHECKING:
    from sim.files.scenarios.load import Loaded
    from sim.ui.window import Window

# A tab's name, and its class as "module:Class", which is imported when the tab is first shown.
SCREENS: dict[str, str] = {
    "Play": "sim.ui.play.screen:Play",
    "Edit": "sim.ui.edit.screen:EditScreen",
    "Replay": "sim.ui.replay.screen:ReplayScreen",
    "Balance": "sim.ui.balance.screen:BalanceScreen",
}

HelpSection = tuple[str, Sequence[tuple[str, str]]]  # a heading, and pairs of keys and what they do


class Screen:
    title = ""  # beside the product's name in the top bar
    covers_all = False  # True if `draw` paints every pixel, which saves clearing the window first

    def __init__(self, window: "Window") -> None:
        self.window = window

    def draw(self, ui: Ui, area: pygame.Rect) -> None:
        """Draws all of `area`, which is in points, and so declares what can be clicked and which keys work."""
        raise NotImplementedError

    def update(self, seconds: float) -> bool:
        """Called often while shown, with the time since last; return True while something moves, to be redrawn."""
        return False

    def commands(self) -> Sequence[Command]:
        """The buttons at the right of the top bar."""
        return ()

    def help(self) -> Sequence[HelpSection]:
        """What F1 lists. Add `viewport.HELP` if there is a map."""
        return ()

    def open(self, path: Path) -> None:
        """A file was named on the command line, or dropped on the window."""
        self.window.toast("This tab does not open files.")

    def take(self, work: object, sender: str) -> None:
        """The tab named `sender` ("" for the command line) hands over a `Loaded` scenario or a `Session`."""
        self.window.toast("This tab cannot take that.")

    def offer(self) -> "Loaded | None":
        """The scenario that is open here, for another tab to start on."""
        return None

    def enter(self, previous: "Screen | None") -> None:
        """This tab is now shown, in place of `previous`."""

    def leave(self) -> None:
        """Another tab is about to be shown."""

    def may_close(self, proceed: Action) -> bool:
        """Return False to keep the window open, as with unsaved work; ask, then call `proceed` to go on closing."""
        return True

    def close(self) -> None:
        """The window is closing for good: stop any background work."""
