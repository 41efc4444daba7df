"""Coloured sprites by code, kept in bounded memory."""

import pygame

from sim.ui.scene.camera import Lens
from sim.ui.scene.faces import face_pattern
from sim.ui.scene.items import Pattern
from sim.ui.scene.props import prop_pattern

MOST_PIXELS = 8_000_000
Sprite = tuple[pygame.Surface, tuple[int, int]]


class Sprites(dict[int, Sprite]):
    """Index it with an item's code."""

    def __init__(self, lens: Lens) -> None:
        self.lens = lens
        self._patterns: dict[int, Sprite] = {}
        self._pixels = 0

    def __missing__(self, code: int) -> Sprite:
        if self._pixels > MOST_PIXELS:
            self.clear()
            self._patterns.clear()
            self._pixels = 0
        if code >> 24 not in self._patterns:
            pattern = Pattern(code >> 40)
            draw = face_pattern if pattern < Pattern.CRATE else prop_pattern
            self._patterns[code >> 24] = draw(self.lens, pattern, code >> 24 & 0xFFFF)
        grey, offset = self._patterns[code >> 24]
        picture = grey.copy()
        picture.fill((code >> 16 & 255, code >> 8 & 255, code & 255), special_flags=pygame.BLEND_RGB_MULT)
        self._pixels += picture.width * picture.height + 100
        self[code] = picture, offset
        return picture, offset
