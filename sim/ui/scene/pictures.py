"""Users' images: a map's picture laid on its floor, and tokens' portraits."""

import warnings
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame
from numpy.typing import NDArray

from sim.grid.model import Box, Picture
from sim.ui.scene.camera import Lens, turn
from sim.ui.scene.layout import REMEMBERED
from sim.ui.scene.world import World

if TYPE_CHECKING:
    from PIL import Image

LONGEST_SIDE = 4096
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")  # Pillow would hand some others to Ghostscript, which runs them


def load(source: Path | BytesIO, longest: int) -> "Image.Image | None":
    """The image, no larger than asked; None if it cannot be read, since the map is still of use without it."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=FORMATS) as image:
            image.thumbnail((longest, longest))
            return image.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


@lru_cache(maxsize=16)
def _reduced(picture: Picture, halvings: int) -> "Image.Image | None":
    if not halvings:
        image = load(picture.path if picture.data is None else BytesIO(picture.data), LONGEST_SIDE)
        return image and image.convert("RGBa")  # premultiplied now, or Pillow does it for every tile
    larger = _reduced(picture, halvings - 1)
    return larger and larger.reduce(2)


def is_readable(picture: Picture) -> bool:
    return _reduced(picture, 0) is not None


def lay(tile: pygame.Surface, area: pygame.Rect, picture: Picture, world: World, lens: Lens, rotation: int) -> None:
    """Draws the part of a picture that falls in an area of the flattened map, on the known floor."""
    from PIL import Image

    (x0, y0, z), (x1, y1, _) = picture.box.low, picture.box.high
    floor = Box((x0, y0, z), (x1, y1, z))
    if not lens.bounds(floor, rotation).colliderect(area) or (image := _reduced(picture, 0)) is None:
        return
    cells = np.array([x1 - x0 + 1, y1 - y0 + 1])
    image = _reduced(picture, max(0, int(np.log2(image.width / cells[0] / lens.cell)))) or image
    corner, right, down = (
        np.array(turn(*lens.raised(area.x + dx, area.y + dy, z), -rotation)) for dx, dy in ((0, 0), (1, 0), (0, 1))
    )
    to_cells = np.stack([right - corner, down - corner, corner - (x0, y0)], axis=1)

    def warped(source: Image.Image, smoothing: Image.Resampling) -> Image.Image:
        matrix = to_cells * (source.size / cells)[:, None]
        return source.transform(area.size, Image.Transform.AFFINE, matrix.ravel().tolist(), smoothing)

    if floor not in world.veils:
        world.veils[floor] = _veil(world, floor)
    colours = warped(image, Image.Resampling.BILINEAR).convert("RGBA")
    cover = warped(Image.fromarray(world.veils[floor]), Image.Resampling.NEAREST)
    piece = pygame.image.frombytes(colours.tobytes(), area.size, "RGBA")
    piece.blit(pygame.image.frombytes(cover.tobytes(), area.size, "RGBA"), special_flags=pygame.BLEND_RGBA_MULT)
    tile.blit(piece)


def _veil(world: World, floor: Box) -> NDArray[np.uint8]:
    """A pixel for each cell to multiply the picture by: clear over holes and the unknown, dim where not seen."""
    shown = world.within(world.known, floor)
    shown[shown] = world.floored(np.argwhere(shown) + floor.low)
    veil = np.full((*shown.shape[:2], 4), 255, np.uint8)
    veil[~world.within(world.seen, floor)[:, :, 0], :3] = REMEMBERED * 255
    veil[:, :, 3] *= shown[:, :, 0]
    return veil.swapaxes(0, 1).copy()
