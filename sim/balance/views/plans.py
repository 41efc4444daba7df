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

from sim.balance.results import Heat, name_of
from sim.balance.views.ground import Ground
from sim.balance.views.heat import warmth
from sim.engine.geometry import side_of
from sim.engine.scenario import Scenario
from sim.grid.model import ZERO_G_BELOW, Box, Cell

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


def plans_of(scenario: Scenario, heat: Heat, floor: str, ramp: list[str]) -> list["Plan"]:
    """One for each storey that is fought on, from the ground up."""
    use: Counter[Cell] = Counter()
    for cells in heat.values():
        use.update(cells)
    starts = [each.start for each in scenario.creatures if not each.reserve]
    use.update(cell for box in starts for cell in (box.low, box.high))
    grid = scenario.grid
    (left, right), (top, bottom) = (_span([cell[axis] for cell in use], grid.size[axis]) for axis in (0, 1))
    view = left, top, right - left, bottom - top
    ground = Ground(grid, np.s_[left:right, top:bottom])
    storeys = ground.storeys({(x - left, y - top, z): weight for (x, y, z), weight in use.items()})
    return [Plan(scenario, view, each.levels, _png(ground.pixels(each, floor)), ramp) for each in storeys]


class Plan:
    """What lies on some levels of the map."""

    def __init__(self, scenario: Scenario, view: Rectangle, levels: range, picture: str, ramp: list[str]) -> None:
        grid = scenario.grid
        self.view, self.levels, self.picture = view, levels, picture
        self.ramp = np.array([getrgb(each) for each in ramp])
        self.cropped = view[2:] != grid.size[:2]
        self.title = "" if len(levels) == grid.size[2] else f"levels {levels[0]} to {levels[-1]}"
        barriers = [each for each in grid.barriers if self._holds(each.box)]
        self.walls, self.doors = (
            "".join(_edges(each.box, each.side) for each in barriers if (each.kind == "door") == doors)
            for doors in (False, True)
        )
        self.fields = [(_rectangle(each.box), each.g < ZERO_G_BELOW) for each in grid.fields if self._holds(each.box)]
        self.goals = [_rectangle(each.box) for each in scenario.goals if each.box and self._holds(each.box)]
        self.markers = [
            Marker(name_of(each), each.team, _rectangle(each.start), True)
            if each.start.low != each.start.high
            else Marker(name_of(each), each.team, (*each.start.low[:2], side_of(each.size), side_of(each.size)), False)
            for each in scenario.creatures
            if not each.reserve and self._holds(each.start)
        ]

    def _holds(self, box: Box) -> bool:
        return box.low[2] <= self.levels[-1] and box.high[2] >= self.levels[0]

    def overlay(self, cells: Mapping[Cell, float]) -> Overlay:
        """Its levels added together."""
        left, top, width, height = self.view
        columns = np.zeros((width, height))
        for (x, y, z), value in cells.items():
            columns[x - left, y - top] += value * (z in self.levels)
        most, pixels = float(columns.max()), np.zeros((width, height, 4), np.uint8)
        shares = np.array([warmth(value, most) for value in columns[columns > 0].tolist()])
        colours = [np.interp(shares, np.linspace(0, 1, len(channel)), channel) for channel in self.ramp.T]
        pixels[columns > 0] = np.stack([*colours, 255 * np.minimum(1, 0.3 + 2.5 * shares)], axis=1)
        return Overlay(_png(pixels), most)


def _span(places: list[int], size: int) -> tuple[int, int]:
    if size <= _WHOLE or not places:
        return 0, size
    return max(0, min(places) - _MARGIN), min(size, max(places) + _MARGIN + 1)


def _png(pixels: NDArray[np.uint8]) -> str:
    encoded = BytesIO()
    Image.fromarray(pixels.swapaxes(0, 1)).save(encoded, "PNG")
    return f"data:image/png;base64,{base64.b64encode(encoded.getvalue()).decode()}"


def _rectangle(box: Box) -> Rectangle:
    return *box.low[:2], *box.size[:2]


def _edges(box: Box, side: str) -> str:
    """An SVG path along that side of every cell."""
    x, y, width, height = _rectangle(box)
    if side in ("west", "east"):
        return "".join(f"M{x + n + (side == 'east')} {y}v{height}" for n in range(width))
    if side in ("north", "south"):
        return "".join(f"M{x} {y + n + (side == 'south')}h{width}" for n in range(height))
    return ""
