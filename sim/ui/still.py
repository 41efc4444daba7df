"""Pictures of a scene without a display, for `render`, thumbnails and the frames of animations.

scene = Scene(grid)
scene.tokens = tokens
surface = snapshot(scene, (320, 180))                        # a thumbnail
frames = [to_image(snapshot(scene, size)) for _ in steps]    # change tokens and state between frames
"""

from typing import TYPE_CHECKING

import pygame

from sim.ui.scene import Painter, Scene

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 16_000_000  # of the larger picture that a small one is shrunk from


def snapshot(
    scene: Scene,
    size: tuple[int, int],
    under: Painter | None = None,
    over: Painter | None = None,
    fit: bool = True,
) -> pygame.Surface:
    """Draws the scene with its camera's level, rotation and view. Without `fit`, its zoom and focus are kept too."""
    camera = scene.camera
    larger = 1.0
    if fit:
        # Zoom comes in steps, which are coarse when cells are small: draw at the next step up, and shrink.
        wanted = scene.fitting_unit(pygame.Rect((0, 0), size).scale_by(0.92))
        unit = 2 * int(wanted / 2 + 1)
        finer = max(unit, 12) if size[0] * size[1] * (12 / wanted) ** 2 < MOST_PIXELS / 4 else unit
        larger = finer / wanted if wanted < 16 else 1.0
    surface = pygame.Surface((round(size[0] * larger), round(size[1] * larger)), depth=32)
    camera.rect = surface.get_rect()
    if fit:
        scene.fit(camera.rect.scale_by(0.925), largest=96)
    labels = scene.labels
    scene.labels = labels and min(size) >= 300
    scene.draw(surface, under, over, scale=larger * min(max(size[1] / 900, 0.8), 2.5))
    scene.labels = labels
    return surface if surface.size == size else pygame.transform.smoothscale(surface, size)


def to_image(surface: pygame.Surface) -> "Image":
    from PIL import Image

    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
