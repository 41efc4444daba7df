"""Patterns that cover one face of a cell. Each pixel belongs to exactly one face, so they tile without seams."""

from typing import Any

import numpy as np
import pygame

from sim.ui.scene.camera import Lens
from sim.ui.scene.items import GAIN, Pattern, U, Z

LIGHT = (0.52, 0.72, 1.0)  # by axis
NEIGHBOURS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))  # the bits of a rim or a shadow


def face_pattern(lens: Lens, pattern: Pattern, variant: int) -> tuple[pygame.Surface, tuple[int, int]]:
    """The picture, and its offset from the cell's lowest corner."""
    axis, detail = variant & 3, variant >> 2
    along = np.array(lens.flat(0, 1, 0) if axis == U else lens.flat(1, 0, 0))
    other = np.array(lens.flat(0, 1, 0) if axis == Z else lens.flat(0, 0, 1))
    outline = np.array([(0, 0), along, other, along + other])
    (left, top), (right, bottom) = outline.min(axis=0), outline.max(axis=0)
    area = along[0] * other[1] - along[1] * other[0]
    if not area:
        return pygame.Surface((0, 0), pygame.SRCALPHA), (0, 0)
    x, y = np.ogrid[left:right, top:bottom]
    s = ((x + 0.5) * other[1] - (y + 0.5) * other[0]) / area
    t = ((y + 0.5) * along[0] - (x + 0.5) * along[1]) / area
    grey, alpha = _shade(pattern, axis, detail, s, t, 1 / (lens.cell if lens.plan else lens.unit * 0.9))
    surface = pygame.Surface(s.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(surface)[:] = np.clip(np.broadcast_to(grey, s.shape) * 255 / GAIN, 0, 255)[..., None]
    inside = (s >= 0) & (s < 1) & (t >= 0) & (t < 1)
    pygame.surfarray.pixels_alpha(surface)[:] = np.clip(alpha * inside, 0, 1) * 255
    return surface, (int(left), int(top))


def _shade(pattern: Pattern, axis: int, detail: int, s: Any, t: Any, pixel: float) -> tuple[Any, Any]:
    """Brightness and opacity at each point (s, t) of the face."""

    def within(distance: Any, reach: float) -> Any:
        return np.clip((reach - distance) / pixel + 0.5, 0, 1)

    to_sides = (s, 1 - s, t, 1 - t)
    border = np.minimum(np.minimum(s, 1 - s), np.minimum(t, 1 - t))
    crisp = min(1.0, 0.09 / pixel)  # lines fade when cells are tiny
    seam = within(border, pixel * 0.55) * crisp

    def rim(reach: float) -> Any:
        return np.maximum.reduce([within(to_sides[bit], reach) * (detail >> bit & 1) for bit in range(4)])

    match pattern:
        case Pattern.PANEL | Pattern.ROCK | Pattern.PLAIN | Pattern.CAP:
            grey = 1 - seam * (0.1 if pattern in (Pattern.PLAIN, Pattern.CAP) else 0.22)
            if pattern is Pattern.PANEL:
                grey = grey + 0.035 * crisp * (within(abs(border - 0.11), pixel * 0.4) - (s + t - 1) * 0.5)
            elif pattern is Pattern.ROCK:
                grey = grey + _facets(s, t, detail >> 4) * crisp
            elif pattern is Pattern.CAP:
                grey = 0.86 * (grey + 0.09 * crisp * within(abs((s + t * 2) * 2 % 1 - 0.5), 0.16))
            if axis == Z:
                return grey + (1.22 - grey) * rim(pixel * 1.3) * crisp, 1
            return grey * LIGHT[axis] * (1 - (detail >> 2 & 1) * 0.3 * np.clip(1 - t * 1.4, 0, 1) ** 2), 1
        case Pattern.GLASS:
            glint = within(abs(s - t * 0.6 - 0.2), 0.05) + within(abs(s - t * 0.6 - 0.36), 0.015)
            return 0.3 + LIGHT[axis] * 0.7 + glint * 0.3, 0.26 + 0.18 * glint + 0.45 * seam
        case Pattern.WATER:
            ripple = within(abs((t + 0.06 * np.sin(s * 2 * np.pi)) * 2 % 1 - 0.5), 0.04) * (
                np.sin(s * 6.28 + t * 9) > 0
            )
            return 0.3 + LIGHT[axis] * 0.7 + ripple * (axis == Z) * 0.4, 0.62 + ripple * 0.2 * (axis == Z) + seam * 0.1
        case Pattern.GRATING:
            bars = np.maximum(within(abs(s * 4 % 1 - 0.5) / 4, 0.03), within(border, 0.08))
            return 1 - seam * 0.3, 0.12 + bars * 0.88
        case Pattern.GHOST:
            return 1.1, 0.035 + 0.16 * rim(pixel) * crisp
        case Pattern.SHADOW:
            lit = np.ones_like(s)
            for bit, (du, dv) in enumerate(NEIGHBOURS):
                if detail >> bit & 1:
                    gap = np.hypot((s, 0, 1 - s)[du + 1], (t, 0, 1 - t)[dv + 1])
                    lit = lit * (1 - 0.46 * np.clip(1 - gap / 0.62, 0, 1) ** 2)
            return 0, 1 - lit
        case Pattern.TINT:
            strength = (detail >> 4) / 15
            return 1, np.maximum(strength * (1 - 0.8 * crisp * within(border, 0.045)), 0.85 * rim(pixel * 1.4))
        case Pattern.WASH:
            return 1, detail / 15 * (1 + 0.35 * seam)
        case Pattern.HATCH:
            return 1, 0.1 + 0.16 * within(abs((s * 2 + t) * 2 % 1 - 0.5), 0.12)
        case Pattern.PULL:
            # Detail 0 to 3 points towards that side of the face; 4 is into the face.
            if detail == 4:
                return 1, 0.13 + 0.4 * within(abs(np.hypot(s - 0.5, t - 0.5) - 0.07), 0.02)
            across = abs((t if detail < 2 else s) - 0.5)
            return 1, 0.08 + 0.5 * within(abs(to_sides[detail] - 0.4 - across), 0.04) * within(across, 0.2)
        case _:
            return 0, seam * 0.25


def _facets(s: Any, t: Any, seed: int) -> Any:
    """Uneven stone: each point takes the brightness of the nearest of a few random ones."""
    across, down, tone = np.random.default_rng(seed).random((3, 9))
    nearest = np.hypot(s[..., None] - across, t[..., None] - down).argmin(axis=-1)
    return (tone[nearest] - 0.5) * 0.17
