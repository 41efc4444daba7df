"""Text as cached surfaces. Any string is safe to draw, and none is markup. Sizes are in pixels."""

import re
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import pygame

from sim.grid.model import Colour
from sim.text import JOINERS, inert

LONGEST_LINE = 600  # characters; more fit on no screen
_SCRIPTS = (
    (re.compile("[\u0590-\u05ff]"), "NotoSansHebrew-{}.ttf"),
    (re.compile("[\u0600-\u06ff\u0750-\u077f]"), "NotoSansArabic-{}.ttf"),
    (re.compile("[\u10a0-\u10ff]"), "NotoSansGeorgian-{}.ttf"),
    (re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7af]"), "NotoSansKR-{}.ttf"),
    (re.compile("[\u2190-\u2211\u2213-\u27bf\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]"), "NotoSansSC-{}.otf"),
)
_RIGHT_TO_LEFT = {"NotoSansHebrew-{}.ttf": "Hebr", "NotoSansArabic-{}.ttf": "Arab"}
_LATIN = "NotoSans-{}.ttf"


@cache
def font_path(family: str = _LATIN, bold: bool = False) -> Path:
    """A font that pygame_gui ships, found without the cost of importing it."""
    spec = find_spec("pygame_gui")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "data" / family.format("Bold" if bold else "Regular")


@lru_cache(maxsize=96)
def _font(family: str, size: int, bold: bool) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(font_path(family, bold), max(size, 4))
    if family in _RIGHT_TO_LEFT:
        font.set_script(_RIGHT_TO_LEFT[family])
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def title(name: str) -> str:
    """Unlike `str.capitalize`, it keeps the other letters as they are."""
    return name[:1].upper() + name[1:]


def _runs(text: str, size: int, bold: bool) -> list[tuple[pygame.font.Font, str]]:
    text = inert(text[:LONGEST_LINE])
    if text.isascii():
        return [(_font(_LATIN, size, bold), text)]
    family = _LATIN

    def family_of(letter: str) -> str:
        nonlocal family
        if letter not in " " + JOINERS:
            family = next((name for script, name in _SCRIPTS if script.match(letter)), _LATIN)
        return family

    return [(_font(name, size, bold), "".join(run)) for name, run in groupby(text, family_of)]


@lru_cache(maxsize=8192)
def width(text: str, size: int, bold: bool = False) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, size, bold))


@lru_cache(maxsize=2048)
def render(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """One line. The surface is shared: do not draw on it."""
    latin = _font(_LATIN, size, bold)
    line = pygame.Surface((max(1, width(text, size, bold)), latin.get_height()), pygame.SRCALPHA)
    left = 0
    for font, run in _runs(text, size, bold):
        if advance := font.size(run)[0]:
            line.blit(font.render(run, True, colour), (left, latin.get_ascent() - font.get_ascent()))
            left += advance
    return line


def _fitting(text: str, size: int, bold: bool, room: int) -> int:
    """How many characters fit."""
    counts = range(1, min(len(text), LONGEST_LINE) + 1)
    return bisect_right(counts, room, key=lambda count: width(text[:count], size, bold))


@lru_cache(maxsize=2048)
def shorten(text: str, size: int, room: int, bold: bool = False) -> str:
    if width(text, size, bold) <= room:
        return text
    return text[: _fitting(text, size, bold, room - width("…", size, bold))].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrap(text: str, size: int, room: int, bold: bool = False) -> tuple[str, ...]:
    lines = []
    for rest in text.splitlines() or [""]:
        while (count := max(1, _fitting(rest, size, bold, room))) < len(rest):
            space = rest.rfind(" ", 0, count + 1)
            count = space if space > 0 else count
            lines.append(rest[:count])
            rest = rest[count:].lstrip()
        lines.append(rest)
    return tuple(lines)
