"""Flat plans, raised to a height and stacked into a Grid."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.files.errors import FileError
from sim.files.importers.common import Imported, ImportOptions, checked_size
from sim.files.maps.boxes import cover
from sim.files.schema import MOST_LISTED
from sim.grid.model import MATERIALS, Barrier, Box, Cell, Grid, Material, Picture, Voxels, solid_flags

DEFAULT_HEIGHT = 3  # 15 ft: a Huge creature stands without squeezing, and a flier has room
FACE_SIDES = ("east", "south")
INDEX = {material.name: index for index, material in enumerate(MATERIALS)}
COLUMN = len(MATERIALS)
_COLUMN = Material("column", (186, 190, 204), solid=True)
_MASONRY = (92, 72, 60)  # unlike the floor, so that rooms stand out from the stone around them

Face = tuple[int, int, int]  # an index of FACE_SIDES, then the square's x and y


class Door(NamedTuple):
    faces: Sequence[Face]
    name: str = "door"  # a number is added to make its id
    open: bool = False
    bars: bool = False
    secret: bool = False


@dataclass
class Storey:
    path: Path
    name: str
    origin: tuple[float, float]  # where its north-west corner lies in the other tool's coordinates
    squares: Voxels  # a material for each [x, y]: solids reach the ceiling, and the rest lie on the floor
    surround: int = 0  # the material around it, if another storey is larger
    walls: NDArray[np.bool_] | None = None  # indexed by Face
    doors: list[Door] = field(default_factory=list)
    picture: tuple[str, bytes] | None = None  # a file suffix and the image
    notes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def stack(storeys: Sequence[Storey], options: ImportOptions) -> Imported:
    """The first storey is the lowest. By default the map ends at the top of the walls, so nothing gets over them."""
    height = options.height or DEFAULT_HEIGHT
    corners, notes = _align(storeys)
    width, depth = np.max([np.add(c, s.squares.shape) for c, s in zip(corners, storeys, strict=True)], axis=0).tolist()
    top = height * len(storeys)
    voxels = np.zeros(checked_size((width, depth, top + (options.headroom or 0)), storeys[0].path), np.uint16)
    solid = solid_flags((*MATERIALS, _COLUMN))
    barriers: list[Barrier] = []
    pictures, left_out = [], []
    numbers: Counter[str] = Counter()
    for level, (storey, (x, y)) in enumerate(zip(storeys, corners, strict=True)):
        z = level * height
        floor = Box.sized((x, y, z), (*storey.squares.shape, 1))
        voxels[:, :, z] = storey.surround
        voxels[floor.slices] = storey.squares[:, :, None]
        voxels[:, :, z + 1 : z + height] = np.where(solid[voxels[:, :, z]], voxels[:, :, z], 0)[:, :, None]
        if level:
            barriers.append(Barrier(Box((0, 0, z), (width - 1, depth - 1, z)), "down"))
        barriers += _barriers(storey, floor.low, height, numbers)
        barriers += _rim(floor, height, width, depth) if not storey.surround else []
        if storey.picture:
            pictures.append(Picture(Path(f"floor{storey.picture[0]}"), floor, storey.picture[1]))
        label = f"{storey.path.name}: " if len(storeys) > 1 else ""
        notes += [label + note for note in storey.notes]
        left_out += [label + thing for thing in storey.left_out]
    for x, y in options.ladders:
        if len(storeys) == 1 or not (0 <= x < width and 0 <= y < depth):
            reason = "needs several storeys" if len(storeys) == 1 else f"is outside the {width} × {depth} squares"
            raise FileError.of(storeys[0].path, f"the ladder at {x},{y} {reason}")
        voxels[x, y, : top - height + 1] = INDEX["ladder"]
        for z in range(height, top, height):
            barriers.append(
                Barrier(Box((x, y, z), (x, y, z)), "down", "door", id=_next_id("hatch", numbers), open=True)
            )
    if len(storeys) > 1 and not options.ladders:
        notes.append("Nothing joins the storeys yet: add --ladder X,Y, or put in stairs and a hatch.")
    if len(barriers) > MOST_LISTED:
        raise FileError.of(storeys[0].path, f"makes more barriers than the limit of {MOST_LISTED:,}")
    grid = Grid(voxels, _materials(voxels), barriers=tuple(barriers), pictures=tuple(pictures), name=storeys[0].name)
    return Imported(grid, notes, left_out)


def _materials(voxels: Voxels) -> tuple[Material, ...]:
    materials = list(MATERIALS)
    if (voxels == INDEX["wall"]).any():
        materials[INDEX["wall"]] = replace(materials[INDEX["wall"]], colour=_MASONRY)
    return (*materials, _COLUMN) if (voxels == COLUMN).any() else (*materials,)


def _align(storeys: Sequence[Storey]) -> tuple[list[tuple[int, int]], list[str]]:
    """Storeys keep their own coordinates if those put each over the one below. If not, they were drawn side by side."""
    origins = np.array([storey.origin for storey in storeys])
    spans = [(origin, origin + storey.squares.shape) for origin, storey in zip(origins, storeys, strict=True)]
    for (low, high), (next_low, next_high) in pairwise(spans):
        shared = np.minimum(high, next_high) - np.maximum(low, next_low)
        if (2 * shared <= np.minimum(high - low, next_high - next_low)).any():
            return [(0, 0)] * len(storeys), ["The storeys were drawn apart, so their north-west corners are lined up."]
    return [(round(x), round(y)) for x, y in (origins - origins.min(axis=0)).tolist()], []


def _next_id(name: str, numbers: Counter[str]) -> str:
    numbers[name] += 1
    return f"{name}{numbers[name]}"


def _barriers(storey: Storey, corner: Cell, height: int, numbers: Counter[str]) -> list[Barrier]:
    def raised(axis: int, first: Sequence[int], last: Sequence[int]) -> Barrier:
        x, y, z = corner
        return Barrier(
            Box((x + first[0], y + first[1], z), (x + last[0], y + last[1], z + height - 1)), FACE_SIDES[axis]
        )

    barriers = []
    for axis, faces in enumerate(() if storey.walls is None else storey.walls):
        barriers += [raised(axis, box.low, box.high) for box in cover(faces[:, :, None])]
    for door in storey.doors:
        name = _next_id(door.name, numbers)
        for leaf, (first, last) in enumerate(_runs(door.faces), 1):
            barrier = raised(first[0], first[1:], last[1:])
            leaf_id = name if leaf == 1 else f"{name}-{leaf}"
            kind, gap = "window" if door.name == "window" else "door", "tiny" if door.bars else None
            barriers.append(
                replace(barrier, kind=kind, id=leaf_id, open=door.open, gap=gap, clear=door.bars, secret=door.secret)
            )
    return barriers


def _runs(faces: Sequence[Face]) -> list[tuple[Face, Face]]:
    """The first and last face of each straight stretch. A slanting door has several."""
    runs: dict[Face, Face] = {}  # by last face
    for axis, x, y in sorted(faces):
        runs[axis, x, y] = runs.pop((axis, x - axis, y - 1 + axis), (axis, x, y))
    return [(first, last) for last, first in runs.items()]


def _rim(floor: Box, height: int, width: int, depth: int) -> list[Barrier]:
    """Walls where a smaller storey ends. Alone, the map's own edge would have closed its rooms."""
    (x0, y0, z), (x1, y1, _) = floor.low, floor.high
    top = z + height - 1
    edges = (
        (x0 > 0, "west", Box((x0, y0, z), (x0, y1, top))),
        (x1 < width - 1, "east", Box((x1, y0, z), (x1, y1, top))),
        (y0 > 0, "north", Box((x0, y0, z), (x1, y0, top))),
        (y1 < depth - 1, "south", Box((x0, y1, z), (x1, y1, top))),
    )
    return [Barrier(box, side) for inside, side, box in edges if inside]
