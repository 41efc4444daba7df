"""How a token looks: its badge, with bars and marks above it. Panels may use `badge` too."""

import math
import re
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pygame

from sim.grid.model import Colour
from sim.text import inert
from sim.ui import paint, text, theme
from sim.ui.scene import pictures
from sim.ui.scene.views import TokenView

# Each team's outline: its corners, their reach and the angle of the first.
_SHAPES = ((48, 1.0, 0), (6, 1.08, 0), (4, 1.2, 0), (5, 1.1, 90), (4, 1.24, 45), (8, 1.06, 22.5), (3, 1.25, 90))
MOST_MARKS = 4


def initials(token: TokenView) -> str:
    name = inert(token.name or token.id).strip()
    number = re.search(r"(?<=.)\d{1,2}$", name)
    return name[:1].upper() + (number[0] if number else "")


def badge(token: TokenView, radius: int) -> pygame.Surface:
    """The token's face in its team's colour and shape, centred on a square 2.5 radii wide."""
    return _badge(initials(token), token.team, token.is_object, token.dead, token.picture, radius)


@lru_cache(maxsize=256)
def _portrait(source: Path | bytes) -> pygame.Surface | None:
    if (image := pictures.load(BytesIO(source) if isinstance(source, bytes) else source, 256)) is None:
        return None
    whole = pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
    side = min(image.size)
    return whole.subsurface(((image.width - side) // 2, (image.height - side) // 4), (side, side))


def _colour(team: int, is_object: bool, dead: bool) -> Colour:
    return theme.FAINT if dead else theme.MUTED if is_object else theme.team_colour(team)


@lru_cache(maxsize=512)
def _badge(
    letters: str, team: int, is_object: bool, dead: bool, picture: Path | bytes | None, radius: int
) -> pygame.Surface:
    colour = _colour(team, is_object, dead)
    side = 2 * math.ceil(radius * 1.25)
    surface = paint.canvas(side, side, theme.WELL)
    count, reach, start = _SHAPES[4 if is_object else team % len(_SHAPES)]
    middle = pygame.Vector2(surface.get_rect().center)

    def outline(share: float) -> list[pygame.Vector2]:
        spoke = pygame.Vector2(radius * paint.FINE * reach * share, 0)
        return [middle + spoke.rotate(start + 360 * corner / count) for corner in range(count)]

    pygame.draw.polygon(surface, theme.WELL, outline(1.0))
    pygame.draw.polygon(surface, colour, outline(0.95))
    pygame.draw.polygon(surface, theme.mix(colour, theme.WELL, 0.76), outline(0.78))
    portrait = _portrait(picture) if picture else None
    if portrait:
        window = paint.canvas(side, side)
        area = pygame.draw.polygon(window, theme.MUTED if dead else (255, 255, 255), outline(0.78))
        fitted = pygame.transform.smoothscale(portrait, (max(area.size),) * 2)
        window.blit(fitted, fitted.get_rect(center=area.center), special_flags=pygame.BLEND_RGBA_MULT)
        surface.blit(window)
    if dead:
        for angle in (45, 135):
            arm = pygame.Vector2(radius * paint.FINE * 0.85, 0).rotate(angle)
            pygame.draw.line(surface, theme.DESTROY, middle - arm, middle + arm, max(1, radius * paint.FINE // 5))
    surface = paint.shrink(surface)
    if not portrait and radius >= 6:
        size = round(radius * (0.95, 0.95, 0.78, 0.6)[min(len(letters), 3)])
        paint.centred(surface, text.render(letters, size, theme.TEXT, True), (side / 2, side / 2))
    return surface


@lru_cache(maxsize=512)
def figure(token: TokenView, radius: int, pointed: bool, scale: float, faint: bool) -> tuple[pygame.Surface, int]:
    """The badge on its point, under its bars and marks; and how far down the picture the badge's middle is."""
    face = badge(token, radius)
    if token.prone or token.dead:
        face = pygame.transform.smoothscale(face, (face.width, max(1, face.height * 2 // 3)))
    detailed = radius >= 8 and not token.dead
    shares = ((token.shield, theme.SHIELD), (token.health, health_colour(token.health or 0)))
    bars = [(share, colour) for share, colour in shares if share is not None and detailed]
    names = [name[:2].title() for name in token.conditions] if detailed else []
    if len(names) > MOST_MARKS:
        names[MOST_MARKS - 1 :] = [f"+{len(names) - MOST_MARKS + 1}"]
    marks = [paint.pill(name, round(8 * scale), theme.WARNING) for name in names]
    thickness, row = max(3, round(min(radius * 0.3, 6 * scale))), sum(mark.width for mark in marks)
    bars_top = marks[0].height + 1 if marks else 0
    middle = bars_top + len(bars) * (thickness + 1) + face.height // 2
    surface = pygame.Surface((max(face.width, row), middle + radius * 3 // 2 + 2), pygame.SRCALPHA)
    centre = surface.width // 2
    if pointed:
        tip = paint.canvas(radius, radius, theme.WELL)
        corners = [(0, 0), (tip.width, 0), (tip.width / 2, tip.height)]
        pygame.draw.polygon(tip, _colour(token.team, token.is_object, token.dead), corners)
        surface.blit(paint.shrink(tip), (centre - radius // 2, middle + radius // 2))
    paint.centred(surface, face, (centre, middle))
    for index, (share, colour) in enumerate(bars):
        rect = pygame.Rect(centre - radius, bars_top + index * (thickness + 1), 2 * radius, thickness)
        paint.bar(surface, rect, share, colour)
    left = centre - row // 2
    for mark in marks:
        left = surface.blit(mark, (left, 0)).right
    if faint:
        surface.fill((255, 255, 255, 140), special_flags=pygame.BLEND_RGBA_MULT)
    return surface, middle


def health_colour(share: float) -> Colour:
    return theme.GOOD if share > 0.5 else theme.WARNING if share > 0.25 else theme.DANGER
