"""A map's floors: how they fall into storeys, and what each storey looks like from above."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL.ImageColor import getrgb

from sim.grid.model import Cell, Grid, solid_flags

_MOST_STOREYS = 6
_SELDOM = 0.01  # a level with less than this share of the action begins no storey


@dataclass(frozen=True)
class Storey:
    levels: range
    busiest: int  # the level whose floor is used most


class Ground:
    """Some columns of a map, with its platforms where they begin."""

    def __init__(self, grid: Grid, part: tuple[slice, slice]) -> None:
        self.materials = grid.materials
        voxels = grid.voxels.copy()
        for platform in grid.platforms:
            np.copyto(voxels[platform.box.slices], platform.voxels, where=platform.voxels != 0)
        solid = solid_flags(grid.materials)[voxels]
        borne = np.insert(solid, 0, not grid.open, axis=2)
        for barrier in grid.barriers:
            if barrier.side in ("down", "up"):
                borne[:, :, int(barrier.side == "up") :][barrier.box.slices] = True
        self.voxels, self.solid = voxels[part], solid[part]
        self.floors = borne[part][:, :, :-1] & ~self.solid  # the cells that can be stood in

    def storeys(self, use: Mapping[Cell, float]) -> list[Storey]:
        """A new one begins at a level where the action is mostly over floors that the storey below already shows."""
        by_level: dict[int, dict[tuple[int, int], float]] = {}
        for (x, y, z), weight in use.items():
            if len(below := np.flatnonzero(self.floors[x, y, : z + 1])):
                columns = by_level.setdefault(int(below[-1]), {})
                columns[x, y] = columns.get((x, y), 0) + weight
        totals = {level: sum(columns.values()) for level, columns in sorted(by_level.items())}
        groups: list[list[int]] = [[]]
        shown = np.zeros(self.floors.shape[:2], bool)
        for level in (each for each in totals if totals[each] >= _SELDOM * sum(totals.values())):
            over = sum(weight for column, weight in by_level[level].items() if shown[column])
            if 2 * over > totals[level] and len(groups) < _MOST_STOREYS:
                groups.append([])
                shown[:] = False
            groups[-1].append(level)
            shown |= self.floors[:, :, level]
        bounds = [0, *(group[0] for group in groups[1:]), self.floors.shape[2]]
        return [
            Storey(range(low, high), max(group, key=totals.__getitem__, default=0))
            for low, high, group in zip(bounds, bounds[1:], groups, strict=False)
        ]

    def pixels(self, storey: Storey, plain_floor: str) -> NDArray[np.uint8]:
        """Each column shows its floor nearest to the busiest level, lighter the higher it is, or else a dark solid."""
        nearest_first = np.array(sorted(storey.levels, key=lambda level: abs(level - storey.busiest)))
        floors, solid = self.floors[:, :, nearest_first], self.solid[:, :, nearest_first]
        level, walkable = nearest_first[floors.argmax(axis=2)], floors.any(axis=2)

        def layer(levels: NDArray[np.intp]) -> NDArray[np.uint16]:
            return np.take_along_axis(self.voxels, levels[:, :, None], axis=2)[:, :, 0]

        colours = np.array([getrgb(plain_floor), *(each.colour for each in self.materials[1:])], float)
        here, under = layer(level), np.where(level > 0, layer(np.maximum(level - 1, 0)), 0)
        heights = level[walkable] if walkable.any() else level
        light = 0.62 + 0.5 * np.clip(level - heights.min(), 0, None) / max(3, np.ptp(heights))
        shades = colours[np.where(here > 0, here, under)] * light[:, :, None]
        shades[~walkable] = colours[layer(nearest_first[solid.argmax(axis=2)])][~walkable] * 0.3
        opacity = 255 * (walkable | solid.any(axis=2))
        return np.dstack([shades.clip(0, 255), opacity]).astype(np.uint8)
