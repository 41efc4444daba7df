"""`driftgrid render`: a picture of a map or scenario."""

import re
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from sim.cli.options import Flag
from sim.cli.words import say_written
from sim.files.disk import write_bytes
from sim.files.errors import FileError, shorten

if TYPE_CHECKING:
    from sim.ui.scene import Scene

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
SMALLEST_SIDE, LARGEST_SIDE = 16, 8192
NUMBERED_SIDE = 500  # a smaller plan has no margin for numbers


def render(
    file: Path,
    /,
    *,
    out: Path,
    size: str = "1600x900",
    level: int | None = None,
    rotation: Literal[0, 90, 180, 270] = 0,
    plan: Flag = False,
    full_walls: Flag = False,
) -> None:
    """Draw a map or scenario.

    Parameters
    ----------
    file
        A map, a scenario as it starts, a recording as it ends, or another tool's map.
    out
        The picture to write: .png, .jpg or .webp.
    size
        Its width and height in pixels.
    level
        The highest layer of cells to draw, from 0. By default, the one under the first ceiling.
    rotation
        Degrees to turn the map clockwise.
    plan
        Look from above, with the columns (x) and rows (y) numbered.
    full_walls
        Do not lower the walls that hide rooms.
    """
    if out.suffix.lower() not in FORMATS:
        raise FileError.of(out, f"--out must end in {', '.join(FORMATS)}")
    pixels = parse_size(size)
    scene = _scene(file)
    levels = scene.grid.size[2]
    if level is not None and not 0 <= level < levels:
        raise FileError.of(file, f"--level must be from 0 to {levels - 1} on this map")
    if unreadable := scene.unreadable_pictures():
        raise FileError.of(file, f"its picture {unreadable[0]} cannot be read as an image")
    scene.camera.level = scene.camera.level if level is None else level
    scene.camera.low_walls = not full_walls
    scene.camera.set_view(rotation // 90, plan)

    from sim.ui.scene.rulers import draw_rulers
    from sim.ui.still import snapshot, to_image

    rulers = partial(draw_rulers, size=scene.grid.size) if plan and min(pixels) >= NUMBERED_SIDE else None
    encoded = BytesIO()
    to_image(snapshot(scene, pixels, over=rulers)).save(encoded, FORMATS[out.suffix.lower()], quality=92)
    write_bytes(out, encoded.getvalue())
    say_written(out)


def _scene(file: Path) -> "Scene":
    """All that the file puts on the table."""
    from sim.files.recordings import Session, is_recording
    from sim.files.scenarios.load import load
    from sim.ui.scene import Scene
    from sim.ui.stage import tableau_of

    session = Session.open(file) if is_recording(file) else Session.start(load(file))
    scene = Scene(session.game.scenario.grid)
    tableau_of(session.game, session.history.pictures).put_on(scene)
    return scene


def parse_size(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[x×,]\s*(\d{1,5})\s*", size.lower())
    if not found or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in found.groups()):
        limits = f"each from {SMALLEST_SIDE} to {LARGEST_SIDE}"
        raise FileError.of("--size", f'"{shorten(size)}" is not a width and height such as 1600x900, {limits}')
    return int(found[1]), int(found[2])
