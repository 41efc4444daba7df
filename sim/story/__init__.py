"""Events and refusals in plain words, for the terminal, the window's log and Markdown."""

from sim.story.line import Line, markdown
from sim.story.teller import Teller, tell

__all__ = ["Line", "Teller", "markdown", "tell"]
