"""The list of sprites that make up a piece of the scene, as arrays.

Each sprite is a grey pattern times a colour, placed at a cell of view space. A face belongs to the cell in front of it.
Painting goes level by level: first all that lies flat on the level's floor, then what stands on it, from the back.
"""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integers = NDArray[np.int64]
U, V, Z = range(3)  # the axis that a face looks along
GAIN = 1.25  # patterns are stored this much too dark, which leaves room for highlights


class Pattern(IntEnum):
    # Faces: the variant's two lowest bits are the axis.
    PANEL = auto()
    ROCK = auto()
    PLAIN = auto()
    CAP = auto()
    GLASS = auto()
    WATER = auto()
    GRATING = auto()
    GHOST = auto()
    SHADOW = auto()
    TINT = auto()
    WASH = auto()
    HATCH = auto()
    PULL = auto()
    LINES = auto()
    # Props.
    CRATE = auto()
    RUBBLE = auto()
    STAIRS = auto()
    LADDER = auto()
    STUB = auto()
    WALL = auto()
    WINDOW = auto()
    BARS = auto()
    DOOR = auto()
    DOORWAY = auto()
    NODE = auto()
    PAD = auto()
    MOTE = auto()


class Layer(IntEnum):
    SURFACE = 0
    PICTURE = 1
    SHADOW = 2
    MARK = 3
    TINT = 4
    BARRIER = 5
    PROP = 6
    OVER = 7


def paint_order(u: Any, v: Any, z: Any, layer: int, flat: bool) -> Any:
    return np.ceil(z) * 2.0**20 + (layer if flat else (u + v + 8192) * 8 + layer)


@dataclass(frozen=True)
class Items:
    at: NDArray[np.float32]  # rows of u, v, z
    order: NDArray[np.float64]
    code: Integers  # pattern, variant and colour

    def take(self, chosen: Any) -> "Items":
        return Items(self.at[chosen], self.order[chosen], self.code[chosen])

    def moved(self, u: float, v: float, z: float) -> "Items":
        flat = self.order % 2.0**20 < 8
        order = self.order + np.ceil(z) * 2.0**20 + np.where(flat, 0, (np.ceil(u + v) * 8))
        return Items(self.at + np.array([u, v, z], np.float32), order, self.code)


def items(at: NDArray[Any], pattern: ArrayLike, variant: ArrayLike, colour: ArrayLike, layer: int, flat: bool) -> Items:
    """Pattern, variant and colour are each one value, or one for each row of `at`."""
    rgb = np.minimum(np.asarray(colour) * GAIN, 255).astype(np.int64) @ np.array([1 << 16, 1 << 8, 1])
    code = np.asarray(pattern, np.int64) << 40 | np.asarray(variant, np.int64) << 24 | rgb
    place = at.astype(np.float64)
    order = paint_order(place[:, U], place[:, V], place[:, Z], layer, flat)
    return Items(at.astype(np.float32), order, np.broadcast_to(code, len(at)))


def joined(parts: list[Items]) -> Items:
    parts = parts or [items(np.zeros((0, 3)), 0, 0, (0, 0, 0), 0, True)]
    return Items(
        np.concatenate([part.at for part in parts]),
        np.concatenate([part.order for part in parts]),
        np.concatenate([part.code for part in parts]),
    )
