"""What flashes over the map: shots, blows, bursts, impacts and rising words. Each is drawn at a share of its life."""

import math
from dataclasses import dataclass, field
from functools import lru_cache

import pygame

from sim.grid.model import Colour, Vector
from sim.ui import paint, text, theme
from sim.ui.scene import Overlay
from sim.ui.stage.motion import between

MOST_FLAMES = 300


@dataclass
class Effect:
    start: float
    end: float
    at: Vector
    colour: Colour
    who: str = field(default="", kw_only=True)  # a token that it would give away

    def draw(self, overlay: Overlay, share: float) -> None:
        raise NotImplementedError


def _glow(overlay: Overlay, at: Vector, cells: float, colour: Colour, strength: float) -> None:
    size = 4 * max(1, round(cells * overlay.camera.lens.unit * 0.4))  # coarse steps, so that few are painted
    paint.centred(overlay.target, _halo(size, colour, round(strength * 8)), overlay.camera.project(at))


@lru_cache(maxsize=256)
def _halo(size: int, colour: Colour, eighths: int) -> pygame.Surface:
    halo = pygame.Surface((32, 32), pygame.SRCALPHA)
    halo.fill((*colour, 0))
    for radius in range(16, 0, -1):
        pygame.draw.circle(halo, (*colour, round(min(1, (1 - radius / 17) * 1.5) * eighths * 31)), (16, 16), radius)
    return pygame.transform.smoothscale(halo, (size, size))


@dataclass
class Shot(Effect):
    """A tracer to `at`."""

    source: Vector

    def draw(self, overlay: Overlay, share: float) -> None:
        head, tail = (between(self.source, self.at, min(max(part, 0), 1)) for part in (share * 1.3, share * 1.3 - 0.3))
        overlay.line([self.source, head], theme.mix(self.colour, theme.SPACE, 0.45), 1)
        overlay.line([tail, head], self.colour, 4)
        overlay.line([between(tail, head, 0.5), head], theme.TEXT, 2)
        _glow(overlay, head, 0.6, self.colour, 0.9)
        if share < 0.3:
            _glow(overlay, self.source, 0.9, self.colour, 1 - share / 0.3)


class Sparks(Effect):
    def draw(self, overlay: Overlay, share: float) -> None:
        _glow(overlay, self.at, 1.3, self.colour, 0.8 * (1 - share))
        centre, unit = pygame.Vector2(overlay.camera.project(self.at)), overlay.camera.lens.unit
        for ray in range(8):
            way = pygame.Vector2(unit * (1, 0.75)[ray % 2], 0).rotate(45 * ray + 12)
            inner, outer = centre + way * (0.3 + 0.9 * share), centre + way * (0.7 + 0.5 * share)
            paint.stroke(overlay.target, [(inner.x, inner.y), (outer.x, outer.y)], self.colour, overlay.px(2))


class Shimmer(Effect):
    """Where a token vanishes or appears."""

    def draw(self, overlay: Overlay, share: float) -> None:
        x, y, z = self.at
        _glow(overlay, self.at, 1.6, self.colour, math.sin(share * math.pi))
        for ring in range(3):
            overlay.ring((x, y, z - 0.5 + 1.6 * ((share + ring / 3) % 1)), 0.5, self.colour, 1.5)


@dataclass
class Blast(Effect):
    """It spreads from `at` through the middles of its cells."""

    cells: list[Vector]

    def draw(self, overlay: Overlay, share: float) -> None:
        cells = self.cells[:: 1 + len(self.cells) // MOST_FLAMES]
        reach = max((math.dist(cell, self.at) for cell in cells), default=0) + 0.5
        for cell in cells:
            age = share * 1.7 - 0.7 * math.dist(cell, self.at) / reach
            if 0 < age < 1:
                _glow(overlay, cell, 1.5, self.colour if age > 0.3 else theme.WARNING, 0.4 * math.sin(age * math.pi))
        _glow(overlay, self.at, 1 + 2 * share, theme.TEXT, max(0, 1 - 2.5 * share))


@dataclass
class Words(Effect):
    """They rise from a token. `row` keeps them clear of those just before."""

    words: str
    size: int = 13
    row: int = 0

    def draw(self, overlay: Overlay, share: float) -> None:
        picture = _outlined(self.words, overlay.px(self.size), self.colour)
        picture.set_alpha(round(255 * min(1, 4 * (1 - share))))
        x, y = overlay.camera.project(self.at)
        above = overlay.camera.lens.unit * 1.3 + overlay.px(10 + 26 * share**0.6 + 19 * self.row)
        overlay.taken.append(paint.centred(overlay.target, picture, (x, y - above)))


@lru_cache(maxsize=128)
def _outlined(words: str, size: int, colour: Colour) -> pygame.Surface:
    words, edge = text.shorten(words, size, 20 * size, True), max(1, size // 9)
    dark = text.render(words, size, theme.WELL, True)
    picture = pygame.Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    picture.fblits([(dark, (x * edge, y * edge)) for x in range(3) for y in range(3)])
    picture.blit(text.render(words, size, colour, True), (edge, edge))
    return picture
