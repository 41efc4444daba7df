"""Smooth-edged shapes in pixels, shared by the widgets and the scene."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

from sim.grid.model import Colour
from sim.ui import text, theme

Point = tuple[float, float]
FINE = 3  # shapes are drawn this many times too large, then shrunk


def canvas(width: int, height: int, fringe: Colour = (0, 0, 0)) -> pygame.Surface:
    """A clear surface, FINE times the size, whose shapes' edges will fade towards `fringe`."""
    surface = pygame.Surface((width * FINE, height * FINE), pygame.SRCALPHA)
    surface.fill((*fringe, 0))
    return surface


def shrink(surface: pygame.Surface) -> pygame.Surface:
    return pygame.transform.smoothscale(surface, (surface.width // FINE, surface.height // FINE))


@lru_cache(maxsize=512)
def _rounded(width: int, height: int, radius: int, fill: Colour, edge: Colour | None) -> pygame.Surface:
    surface = canvas(width, height, edge or fill)
    pygame.draw.rect(surface, edge or fill, surface.get_rect(), border_radius=radius * FINE)
    if edge:
        inner = surface.get_rect().inflate(-2 * FINE, -2 * FINE)
        pygame.draw.rect(surface, fill, inner, border_radius=max(0, radius - 1) * FINE)
    return shrink(surface)


def box(target: pygame.Surface, rect: pygame.Rect, fill: Colour, radius: int = 0, edge: Colour | None = None) -> None:
    """A rounded rectangle. Only its corners are blended, so a large one is cheap."""
    if rect.width <= 0 or rect.height <= 0:
        return
    radius = min(radius, rect.width // 2, rect.height // 2)
    for band in (rect.inflate(-2 * radius, 0), rect.inflate(0, -2 * radius)) if edge else ():
        target.fill(edge or fill, band.clip(target.get_clip()))
    inset = 2 if edge else 0
    for band in (rect.inflate(-max(inset, 2 * radius), -inset), rect.inflate(-inset, -max(inset, 2 * radius))):
        target.fill(fill, band.clip(target.get_clip()))
    if radius:
        disc = _rounded(2 * radius + 2, 2 * radius + 2, radius, fill, edge)
        for x, from_x in ((rect.left, 0), (rect.right - radius, radius + 2)):
            for y, from_y in ((rect.top, 0), (rect.bottom - radius, radius + 2)):
                target.blit(disc, (x, y), (from_x, from_y, radius, radius))


def bar(target: pygame.Surface, rect: pygame.Rect, share: float, colour: Colour) -> None:
    box(target, rect, theme.WELL, rect.height // 2)
    if share > 0:
        filled = max(rect.height, round(rect.width * min(share, 1)))
        box(target, pygame.Rect(rect.topleft, (filled, rect.height)), colour, rect.height // 2)


@lru_cache(maxsize=512)
def pill(words: str, size: int, colour: Colour) -> pygame.Surface:
    """A label on a dark ground. Of several lines, only the first is bold."""
    lines = [text.render(line, size, colour, not row) for row, line in enumerate(words.splitlines()[:12] or [""])]
    step = lines[0].height
    height = step * len(lines) + size // 2
    width = max(height if len(lines) == 1 else 0, max(line.width for line in lines) + size + size // 4)
    surface = pygame.Surface((width, height), pygame.SRCALPHA)
    box(surface, surface.get_rect(), theme.WELL, (step + size // 2) // 2, colour)
    for row, line in enumerate(lines):
        surface.blit(line, ((width - line.width) // 2, size // 4 + row * step))
    return surface


@lru_cache(maxsize=256)
def oval(width: int, height: int, colour: Colour, stroke: int = 0, alpha: int = 255) -> pygame.Surface:
    surface = canvas(max(width, 1), max(height, 1), colour)
    pygame.draw.ellipse(surface, (*colour, alpha), surface.get_rect(), stroke * FINE)
    return shrink(surface)


def centred(target: pygame.Surface, picture: pygame.Surface, at: Point) -> pygame.Rect:
    rect = picture.get_rect(center=(round(at[0]), round(at[1])))
    target.blit(picture, rect)
    return rect


def stroke(target: pygame.Surface, points: Sequence[Point], colour: Colour, width: int = 1, dash: float = 0) -> None:
    """A line through the points. Only the dashes that are in view cost anything."""
    view = pygame.FRect(target.get_clip()).inflate(8, 8)
    travelled = 0.0
    for start, end in pairwise(points):
        length = math.dist(start, end)
        if length and (seen := view.clipline(start, end)):
            first, last = sorted(math.dist(start, point) for point in seen)
            spans = [(first, last)]
            if dash:
                period = dash * 1.8
                begin = first - (first + travelled) % period
                starts = (begin + step * period for step in range(int((last - begin) / period) + 1))
                spans = [(max(at, first), min(at + dash, last)) for at in starts if at + dash > first]
            (x, y), across, down = start, (end[0] - start[0]) / length, (end[1] - start[1]) / length
            for near, far in spans:
                ends = (x + across * near, y + down * near), (x + across * far, y + down * far)
                pygame.draw.aaline(target, colour, *ends, width)
        travelled += length
