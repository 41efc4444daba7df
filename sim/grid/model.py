"""A map as it stands before a game begins. Arrays are indexed [x, y, z]: x east, y south, z up."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int, int]
Vector = tuple[float, float, float]
Colour = tuple[int, int, int]
Voxels = NDArray[np.uint16]

FEET_PER_CELL: Final = 5
# A side's index is 2 × its axis, plus 1 if it faces the positive way.
SIDES: Final = ("west", "east", "north", "south", "down", "up")
SIDE_STEPS: Final = ((-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1))
SIZES: Final = ("tiny", "small", "medium", "large", "huge", "gargantuan")
POWERS: Final = ("standard", "abundant", "hindered", "stifled")
BARRIER_KINDS: Final = ("wall", "window", "door")
# O1: Heavenly Bodies from lightest to heaviest, with their gravity.
BODY_GRAVITY: Final = {"void": 0.0, "asteroid": 0.03, "moon": 0.16, "planet": 1.0, "giant": 2.5}
ZERO_G_BELOW: Final = 0.05


@dataclass(frozen=True)
class Box:
    """The cells from `low` to `high`, both included."""

    low: Cell
    high: Cell

    @classmethod
    def sized(cls, low: Cell, size: tuple[int, ...]) -> "Box":
        return cls(low, (low[0] + size[0] - 1, low[1] + size[1] - 1, low[2] + size[2] - 1))

    @classmethod
    def between(cls, corner: Cell, opposite: Cell) -> "Box":
        (x0, y0, z0), (x1, y1, z1) = corner, opposite
        return cls((min(x0, x1), min(y0, y1), min(z0, z1)), (max(x0, x1), max(y0, y1), max(z0, z1)))

    @property
    def size(self) -> Cell:
        (x0, y0, z0), (x1, y1, z1) = self.low, self.high
        return x1 - x0 + 1, y1 - y0 + 1, z1 - z0 + 1

    @property
    def slices(self) -> tuple[slice, slice, slice]:
        (x0, y0, z0), (x1, y1, z1) = self.low, self.high
        return slice(x0, x1 + 1), slice(y0, y1 + 1), slice(z0, z1 + 1)

    def __contains__(self, cell: Cell) -> bool:
        return all(low <= value <= high for low, value, high in zip(self.low, cell, self.high, strict=True))


@dataclass(frozen=True)
class Material:
    """S2: what fills a cell."""

    name: str
    colour: Colour
    solid: bool = False
    climbable: bool = False  # a solid whose sides are holds, or an open cell that is one (a ladder)
    clear: bool = False  # a solid that can be seen through
    difficult: bool = False
    low: bool = False  # a low obstacle: half cover, and a check to jump over
    stairs: bool = False
    water: bool = False


MATERIALS: Final = (
    Material("air", (0, 0, 0)),
    Material("wall", (124, 136, 164), solid=True),
    Material("rock", (142, 116, 98), solid=True, climbable=True),
    Material("glass", (150, 214, 236), solid=True, clear=True),
    Material("rubble", (168, 148, 120), difficult=True),
    Material("low", (190, 134, 78), difficult=True, low=True),
    Material("stairs", (160, 170, 192), stairs=True),
    Material("ladder", (222, 184, 92), climbable=True),
    Material("water", (58, 132, 204), water=True),
)


def solid_flags(materials: Iterable[Material]) -> NDArray[np.bool_]:
    """Indexed by voxels, it says which of them are solid."""
    return np.array([material.solid for material in materials])


@dataclass(frozen=True)
class Barrier:
    """S3: a thin surface on one side of every cell in a box."""

    box: Box
    side: str
    kind: str = "wall"
    gap: str | None = None
    id: str | None = None
    open: bool = False
    clear: bool = False  # seen through like a window, whatever its kind: a portcullis
    secret: bool = False  # a door that passes for a wall in player view, until it is seen open
    locked: bool = False  # a door that only the Architect, or a trigger, opens and shuts


@dataclass(frozen=True)
class Field:
    """G1: a pull. One with an id can be changed during a game."""

    box: Box
    g: float = 1.0
    pull: str = "down"
    id: str | None = None


@dataclass(frozen=True)
class Zone:
    """P2 to P5: a Power Zone. One with an id can be changed during a game."""

    box: Box
    power: str
    id: str | None = None


@dataclass(frozen=True, eq=False)
class Platform:
    """A2: a body of cells. `voxels` indexes the grid's materials, and `at` is its lowest corner."""

    id: str
    at: Cell
    voxels: Voxels
    velocity: Vector = (0, 0, 0)

    @property
    def box(self) -> Box:
        return Box.sized(self.at, self.voxels.shape)


@dataclass(frozen=True)
class Node:
    id: str
    at: Cell
    range: int
    pads: tuple[Cell, ...] = ()
    online: bool = True


@dataclass(frozen=True)
class Network:
    """X4 to X6: a transmat network."""

    id: str
    nodes: tuple[Node, ...]
    kind: str = "multi"
    bandwidth: str = "medium"
    capacity: int = 2


@dataclass(frozen=True)
class Picture:
    """An image stretched over the floor of a box's lowest level."""

    path: Path
    box: Box
    data: bytes | None = field(default=None, repr=False)  # the image, if it is in no file; `path` is then only a name


@dataclass(frozen=True, eq=False)
class Grid:
    """A whole map. In each list, later entries overwrite earlier ones."""

    voxels: Voxels  # indexes `materials`, which begins with MATERIALS
    materials: tuple[Material, ...] = MATERIALS
    open: bool = False
    body: str = "planet"
    g: float = 1.0
    power: str = "standard"
    barriers: tuple[Barrier, ...] = ()
    fields: tuple[Field, ...] = ()
    zones: tuple[Zone, ...] = ()
    platforms: tuple[Platform, ...] = ()
    networks: tuple[Network, ...] = ()
    pictures: tuple[Picture, ...] = ()
    name: str = ""

    @property
    def size(self) -> Cell:
        x, y, z = self.voxels.shape
        return x, y, z

    @property
    def box(self) -> Box:
        x, y, z = self.size
        return Box((0, 0, 0), (x - 1, y - 1, z - 1))

    def solid(self) -> NDArray[np.bool_]:
        return solid_flags(self.materials)[self.voxels]
