"""Users' text: how it is made safe to show, and when two spellings are one name."""

import re
import unicodedata

JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of Persian, of Indian scripts and of emoji


def printable(text: str) -> str:
    """With control codes spelled out, so that it cannot steer a terminal."""
    return "".join(letter if letter.isprintable() or letter in JOINERS else repr(letter)[1:-1] for letter in text)


def inert(text: str) -> str:
    """With a space for each control code, which would break a line or steer a terminal."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() or letter in JOINERS else " " for letter in text)


def one_line(text: str) -> str:
    return " ".join(inert(text).split())


def plain(name: str) -> str:
    """Without what people vary in typing: case, spaces or hyphens, and how accents are encoded."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())
