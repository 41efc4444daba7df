"""What several commands print alike."""

import shutil
import sys
import textwrap
from pathlib import Path

from sim.text import printable


def wrapped(label: str, text: str) -> list[str]:
    """Lines that fit the terminal, and hang under the label."""
    width = max(len(label) + 40, shutil.get_terminal_size((120, 0)).columns)
    return textwrap.wrap(text, width, initial_indent=label, subsequent_indent=" " * len(label))


def say_written(path: Path) -> None:
    """Beside the errors, so that it stays out of output that is piped."""
    print(printable(f"Wrote {path}"), file=sys.stderr)
