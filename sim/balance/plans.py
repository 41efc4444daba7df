"""A map from above, and heat maps to lay over it, for the report."""

import base64
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.ImageColor import getrgb

from sim.balance.heat import warmth
from sim.balance.results import Heat, name_of
from sim.engine.geometry import side_of
from sim.engine.scenario import Scenario
from sim.grid.model import ZERO_G_BELOW, Box, Cell, Grid

_MARGIN = 5  # cells shown around the fighting
_WHOLE = 32  # a side of up to so many cells is never cropped

Rectangle = tuple[int, int, int, int]  # x, y, width and height, in cells


@dataclass(frozen=True)
class Marker:
    name: str
    team: str
    box: Rectangle
    scattered: bool  # it starts anywhere in the box


@dataclass(frozen=True)
class Overlay:
    picture: str
    most: float


class Plan:
    """Each column of cells shows its lowest floor, lighter the higher it is."""

    def __init__(self, scenario: Scenario, heat: Heat, floor: str, ramp: list[str]) -> None:
        self.ramp = np.array([getrgb(each) for each in ramp])
        grid = scenario.grid
        starters = [each for each in scenario.creatures if not each.reserve]
        cells = [cell for each in starters for cell in (each.start.low, each.start.high)]
        cells += [cell for hot in heat.values() for cell in hot]
        (left, right), (top, bottom) = (_span([cell[axis] for cell in cells], grid.size[axis]) for axis in (0, 1))
        self.view: Rectangle = left, top, right - left, bottom - top
        self.cropped = self.view[2:] != grid.size[:2]
        self.picture = _png(_floors(grid, np.s_[left:right, top:bottom], floor))
        self.walls, self.doors = (
            "".join(_edges(each.box, each.side) for each in grid.barriers if (each.kind == "door") == doors)
            for doors in (False, True)
        )
        self.fields = [(_rectangle(each.box), each.g < ZERO_G_BELOW) for each in grid.fields]
        self.goals = [_rectangle(each.box) for each in scenario.goals if each.box]
        self.markers = [
            Marker(name_of(each), each.team, _rectangle(each.start), True)
            if each.start.low != each.start.high
            else Marker(name_of(each), each.team, (*each.start.low[:2], side_of(each.size), side_of(each.size)), False)
            for each in starters
        ]

    def overlay(self, cells: Mapping[Cell, float]) -> Overlay:
        """All levels added together."""
        columns: Counter[tuple[int, int]] = Counter()
        for (x, y, _), value in cells.items():
            columns.update({(x, y): value})
        left, top, width, height = self.view
        pixels, most = np.zeros((width, height, 4), np.uint8), max(columns.values(), default=0)
        for (x, y), value in columns.items():
            share = warmth(value, most)
            colour = (np.interp(share, np.linspace(0, 1, len(channel)), channel) for channel in self.ramp.T)
            pixels[x - left, y - top] = (*colour, round(255 * min(1, 0.3 + 2.5 * share)))
        return Overlay(_png(pixels), most)


def _span(places: list[int], size: int) -> tuple[int, int]:
    if size <= _WHOLE or not places:
        return 0, size
    return max(0, min(places) - _MARGIN), min(size, max(places) + _MARGIN + 1)


def _floors(grid: Grid, part: tuple[slice, slice], floor: str) -> NDArray[np.uint8]:
    voxels = grid.voxels.copy()
    for platform in grid.platforms:
        room = voxels[platform.box.slices]
        cells = platform.voxels[: room.shape[0], : room.shape[1], : room.shape[2]]
        np.copyto(room, cells, where=cells != 0)
    voxels = voxels[part]
    solid = np.array([each.solid for each in grid.materials])[voxels]
    below = np.roll(solid, 1, axis=2)
    below[:, :, 0] = not grid.open
    standing = below & ~solid
    level, walkable = standing.argmax(axis=2), standing.any(axis=2)

    def layer(levels: NDArray[np.intp]) -> NDArray[np.uint16]:
        return np.take_along_axis(voxels, levels[:, :, None], axis=2)[:, :, 0]

    colours = np.array([getrgb(floor), *(each.colour for each in grid.materials[1:])], float)
    here, under = layer(level), np.where(level > 0, layer(np.maximum(level - 1, 0)), 0)
    heights = level[walkable] if walkable.any() else level
    light = 0.62 + 0.5 * np.clip(level - heights.min(), 0, None) / max(3, np.ptp(heights))
    shades = colours[np.where(here > 0, here, under)] * light[:, :, None]
    shades[~walkable] = colours[layer(solid.argmax(axis=2))][~walkable] * 0.3
    opacity = 255 * (walkable | solid.any(axis=2))
    return np.dstack([shades.clip(0, 255), opacity]).astype(np.uint8)


def _png(pixels: NDArray[np.uint8]) -> str:
    encoded = BytesIO()
    Image.fromarray(pixels.swapaxes(0, 1)).save(encoded, "PNG")
    return f"data:image/png;base64,{base64.b64encode(encoded.getvalue()).decode()}"


def _rectangle(box: Box) -> Rectangle:
    return box.low[0], box.low[1], box.high[0] - box.low[0] + 1, box.high[1] - box.low[1] + 1


def _edges(box: Box, side: str) -> str:
    """An SVG path along that side of every cell."""
    x, y, width, height = _rectangle(box)
    if side in ("west", "east"):
        return "".join(f"M{x + n + (side == 'east')} {y}v{height}" for n in range(width))
    if side in ("north", "south"):
        return "".join(f"M{x} {y + n + (side == 'south')}h{width}" for n in range(height))
    return ""
