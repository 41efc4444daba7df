"""One thing told, and how it is set out in a terminal and in Markdown."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sim.text import inert


@dataclass(frozen=True)
class Line:
    """Plain text, never markup. `who` is the id of the token concerned, if any.

    `kind` is "round" or "turn" for the lines that open those, "refusal", "caption", or "event".
    """

    headline: str
    detail: str = ""
    rule: str = ""
    who: str = ""
    kind: str = "event"

    def __str__(self) -> str:
        if self.kind == "refusal":
            return inert(f"{self.rule}: {self.headline}")
        return inert(self.headline + (f" ({self.detail})" if self.detail else "") + _cited(self))


def _cited(line: Line) -> str:
    return f" [{line.rule}]" if line.rule and line.kind == "event" else ""


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&#|~$!@]|^[-+]|(?<=\d)[.)](?= )|:(?=//))", r"\\\1", inert(text).strip())


def markdown(lines: Iterable[Line]) -> str:
    """A heading for each round, a bold line for each turn, and a list of what happened."""
    blocks: list[str] = []
    for line in lines:
        headline = escape_markdown(line.headline)
        if line.kind == "round":
            blocks.append(f"\n## {headline}\n\n")
        elif line.kind == "turn":
            blocks.append(f"\n**{headline}**\n\n")
        elif line.kind == "caption":
            blocks.append(f"\n> {headline}\n\n")
        else:
            detail = f" *({escape_markdown(line.detail)})*" if line.detail else ""
            rule = f" `{line.rule}`" if line.rule else ""
            blocks.append(f"- {'Refused: ' if line.kind == 'refusal' else ''}{headline}{detail}{rule}\n")
    return re.sub(r"\n{3,}", "\n\n", "".join(blocks)).strip() + "\n"
