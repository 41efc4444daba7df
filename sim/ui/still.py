"""Pictures of a scene without a display, for `render`, thumbnails and the frames of animations.

scene = Scene(grid)
scene.tokens = tokens
surface = snapshot(scene, (320, 180))                        # a thumbnail
frames = [to_image(snapshot(scene, size)) for _ in steps]    # change tokens and state between frames
"""

from typing import TYPE_CHECKING

import pygame

from sim.ui import paint, theme
from sim.ui.scene import Painter, Scene

if TYPE_CHECKING:
    from PIL.Image import Image

FILLED = 0.92  # of the picture's width or height
DETAILED_UNIT = 12
LONGEST_SIDE = 6000  # of a picture that will be shrunk: enough for the largest map


def snapshot(
    scene: Scene,
    size: tuple[int, int],
    under: Painter | None = None,
    over: Painter | None = None,
    fit: bool = True,
) -> pygame.Surface:
    """Draws the scene with its camera's level, rotation and view. Without `fit`, its zoom and focus are kept too."""
    margins = pygame.Rect((0, 0), size).scale_by(FILLED)
    larger = _oversize(scene.fitting_unit(margins), size) if fit else 1.0
    width, height = (min(round(side * larger), max(2 * side, LONGEST_SIDE)) for side in size)
    surface = pygame.Surface((width, height), depth=32)
    scene.camera.rect = surface.get_rect()
    if fit:
        scene.fit(surface.get_rect().scale_by(FILLED + 0.005), largest=96)
    labels = scene.labels
    scene.labels = labels and min(size) >= 300
    scene.draw(surface, under, over, scale=larger * min(max(size[1] / 900, 0.8), 2.5))
    scene.labels = labels
    if larger == 1:
        return surface
    picture = pygame.Surface(size, depth=32)
    picture.fill(theme.SPACE)
    shrunk = pygame.transform.smoothscale(surface, (max(1, round(width / larger)), max(1, round(height / larger))))
    paint.centred(picture, shrunk, picture.get_rect().center)
    return picture


def _oversize(unit: float, size: tuple[int, int]) -> float:
    """How much too large to draw before shrinking, since zoom comes in steps that are coarse when cells are small."""
    if unit >= 16:
        return 1.0
    next_step = 2 * int(unit / 2 + 1)
    detail_is_cheap = size[0] * size[1] * (DETAILED_UNIT / unit) ** 2 < 4_000_000
    return max(next_step, DETAILED_UNIT if detail_is_cheap else 0) / unit


def to_image(surface: pygame.Surface) -> "Image":
    from PIL import Image

    return Image.frombytes("RGB", surface.size, surface.get_buffer().raw, "raw", "BGRX", surface.get_pitch())
