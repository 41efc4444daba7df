"""Universal VTT: a picture, with its walls and portals as lines measured in squares."""

import base64
import io
import math
import warnings
from itertools import pairwise
from typing import Any

import numpy as np
from PIL import Image

from sim.files.importers import tracing
from sim.files.importers.common import Foreign, Many, Point, checked_size, counted, title_of, understand
from sim.files.importers.storeys import Door, Face, Storey
from sim.files.source import Source

MOST_WALL_SQUARES = 200_000
MOST_STROKES = 50_000
MOST_PIXELS = 2**27
_SLIVER = 0.02  # of a square: a size that is over a whole number by less is only rounding
_NARROWEST_DOOR = 0.9  # squares. Dungeondraft's windows are about three quarters of one wide
_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp"}


class Resolution(Foreign):
    map_origin: Point | None = None
    map_size: Point


class Portal(Foreign):
    bounds: tuple[Point, Point]
    closed: bool = True

    @property
    def like_a_window(self) -> bool:
        """The format has no word for one. Dungeondraft writes a portal that lets light through as not closed."""
        a, b = self.bounds
        return not self.closed or math.dist((a.x, a.y), (b.x, b.y)) < _NARROWEST_DOOR


class Export(Foreign):
    resolution: Resolution
    line_of_sight: Many[Many[Point]] | None = None
    objects_line_of_sight: Many[Many[Point]] | None = None
    portals: Many[Portal] | None = None
    lights: list[Any] | None = None
    image: str | None = None


def read(source: Source, windows: bool) -> Storey:
    export = understand(Export, source)
    exact, origin = export.resolution.map_size, export.resolution.map_origin or Point(x=0, y=0)
    width, depth, _ = checked_size((math.ceil(exact.x - _SLIVER), math.ceil(exact.y - _SLIVER), 1), source.path)
    storey = Storey(source.path, title_of(source.path), (origin.x, origin.y), np.zeros((width, depth), np.uint16))
    _trace(export, storey, source, windows)
    storey.left_out += counted(len(export.lights or ()), "light")
    if export.image:
        try:
            storey.picture = _picture(export.image, (width / exact.x, depth / exact.y))
        except (Image.DecompressionBombError, OverflowError):
            storey.left_out.append(f"the picture, which is over the limit of {MOST_PIXELS:,} pixels")
        except (OSError, ValueError, SyntaxError, EOFError):
            storey.left_out.append("the picture, which is not a whole PNG, JPEG or WebP image inside the file")
    return storey


def _trace(export: Export, storey: Storey, source: Source, windows: bool) -> None:
    size, portals = storey.squares.shape, export.portals or []
    outlines = [*(export.line_of_sight or ()), *(export.objects_line_of_sight or ())]
    strokes = [*outlines, *(portal.bounds for portal in portals)]
    rows = np.array([(n, a.x, a.y, b.x, b.y) for n, line in enumerate(strokes) for a, b in pairwise(line)])
    rows = rows.reshape(-1, 5)
    segments, kept = tracing.clip(rows[:, 1:].reshape(-1, 2, 2) - storey.origin, size)
    owners = rows[kept, 0].astype(np.intp)
    if tracing.lengths(segments).sum() > MOST_WALL_SQUARES or len(np.unique(owners)) > MOST_STROKES:
        limit = f"{MOST_STROKES:,} walls and portals, {MOST_WALL_SQUARES:,} squares long in all"
        raise source.error(("line_of_sight",), f"is over the limit of {limit}")

    is_portal = owners >= len(outlines)
    walls = storey.walls = np.zeros((2, *size), bool)
    faces, _ = tracing.crossings(np.concatenate([segments[~is_portal], tracing.bridges(segments, owners)]), size)
    walls[tuple(faces.T)] = True

    leaves = segments[is_portal]
    faces, blockers = tracing.crossings(leaves, size)
    claimed: dict[Face, int] = {tuple(face): n for face, n in zip(faces.tolist(), blockers.tolist(), strict=True)}
    for n in sorted(set(range(len(leaves))) - set(blockers.tolist())):
        if face := tracing.nearest_face(leaves[n], walls):
            claimed.setdefault(face, n)
    doorways: dict[int, list[Face]] = {}
    for face, n in claimed.items():
        walls[face] = False  # some tools draw the wall on through the doorway
        doorways.setdefault(n, []).append(face)
    shown = [portals[n] for n in owners[is_portal] - len(outlines)]
    glazed = {n for n in doorways if shown[n].like_a_window}
    storey.doors = [
        Door(doorways[n], "window") if windows and n in glazed else Door(doorways[n], open=not shown[n].closed)
        for n in sorted(doorways)
    ]

    outside = counted(len(rows) - len(portals) - int((~is_portal).sum()), "wall segment")
    outside += counted(len(portals) - len(leaves), "portal")
    storey.left_out += [f"{things} outside the picture" for things in outside]
    lost = counted(len(leaves) - len(doorways), "portal")
    storey.left_out += [f"{things} on the map's edge, or with no face between two squares to take" for things in lost]
    for things in counted(0 if windows else len(glazed), "door"):
        storey.notes.append(f"Narrow or open in the file, as windows are: {things}. Add --windows to make them so.")


def _picture(text: str, stretch: tuple[float, float]) -> tuple[str, bytes]:
    """The embedded image, padded out to whole squares. Some tools put a path here, which is never followed."""
    data = base64.b64decode(text.rpartition(",")[2] + "==")
    with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=list(_SUFFIXES)) as image:
        suffix = _SUFFIXES.get(image.format or "", ".jpg")  # a JPEG with a preview has a format of its own
        padded = round(image.width * max(stretch[0], 1)), round(image.height * max(stretch[1], 1))
        if padded[0] * padded[1] > MOST_PIXELS:
            raise Image.DecompressionBombError
        if padded == image.size:
            _check_whole(image)
            return suffix, data
        stream = io.BytesIO()
        whole = image.convert("RGB" if suffix == ".jpg" else "RGBA").crop((0, 0, *padded))
        whole.save(stream, Image.registered_extensions()[suffix], quality=92, compress_level=1, method=0)
        return suffix, stream.getvalue()


def _check_whole(image: Image.Image) -> None:
    """Pillow's `verify` checks only a PNG. A cut WebP fails to open, and a JPEG must be decoded, at its least size."""
    if image.draft(None, (1, 1)):
        image.load()
    else:
        image.verify()
