"""The Grid of a draft. Entries with mistakes are left out of it, so that there is always a map to draw."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from sim.files.data import Table, without
from sim.files.errors import FileError, Problem
from sim.files.maps.build import build
from sim.files.maps.load import map_in
from sim.files.maps.salvage import salvage
from sim.files.maps.spec import MapSpec
from sim.files.schema import validate
from sim.files.source import Source
from sim.grid.boxes import spanning
from sim.grid.model import Box, Cell, Grid

TERRAIN_KEYS = ("base", "size", "materials", "legend", "layers", "fill")


def map_keys(keys: Table) -> Table:
    """A scenario's map as a table. One that is only named is the base of an empty table."""
    found: Table | str = keys["map"]
    return {"base": found} if isinstance(found, str) else found


@dataclass(frozen=True, eq=False)
class Ground:
    keys: Table
    grid: Grid
    base: Grid | None

    @classmethod
    def of(cls, keys: Table, path: Path, before: "Ground | None" = None) -> "Ground":
        """Builds only what differs from `before`. A mistake in the terrain itself is a FileError."""
        if before and before.keys.get("base") == keys.get("base"):
            base = before.base
        else:
            base = map_in(Source(path, {"map": {"base": keys["base"]}})) if "base" in keys else None
        if before and all(before.keys.get(key) is keys.get(key) for key in TERRAIN_KEYS):
            voxels = before.grid.voxels
        else:
            drawn = {key: keys[key] for key in TERRAIN_KEYS if key in keys}
            voxels = _built(drawn, path, base and replace(base, platforms=())).voxels
        # With no terrain, a platform that overlaps it is still shown.
        rest = without(keys, "layers", "fill") | {"size": list(voxels.shape)}
        bare = base and replace(base, voxels=np.zeros(base.size, np.uint16))
        return cls(keys, replace(_salvaged(rest, path, bare), voxels=voxels), base)

    def problems(self, path: Path) -> list[Problem]:
        under = replace(self.base, voxels=self.grid.voxels) if self.base else Grid(self.grid.voxels)
        try:
            _built(without(self.keys, "layers", "fill") | {"size": list(self.grid.size)}, path, under)
        except FileError as error:
            return list(error.problems)
        return []


def _built(keys: Table, path: Path, base: Grid | None) -> Grid:
    source = Source(path, {"map": keys})
    return build(validate(MapSpec, source, ("map",)), source, ("map",), base)


def _salvaged(keys: Table, path: Path, base: Grid | None) -> Grid:
    while True:
        try:
            return _built(keys, path, base)
        except FileError as error:
            rest = salvage(keys, (problem.place[1:] for problem in error.problems))
            if rest is None or rest == keys:
                raise
            keys = rest


def difference(old: Grid, new: Grid) -> list[Box] | None:
    """Boxes that hold all that looks different in two grids, or None if that may be anywhere."""

    def overall(grid: Grid) -> object:
        return grid.size, grid.materials, grid.open, grid.g, grid.power, grid.pictures

    def placed(grid: Grid) -> list[tuple[object, Box]]:
        nodes = [node for network in grid.networks for node in network.nodes]
        return [
            *((each, each.box) for each in grid.barriers),
            *((each, each.box) for each in grid.fields),
            *((each, each.box) for each in grid.zones),
            *((node, spanning(node.at, *node.pads)) for node in nodes),
            *(((each.id, each.voxels.tobytes()), each.box) for each in grid.platforms),
        ]

    before, after = placed(old), placed(new)
    changed = set(before) ^ set(after)
    reordered = [each for each in before if each not in changed] != [each for each in after if each not in changed]
    if overall(old) != overall(new) or reordered:
        return None
    boxes = [box for _, box in changed]
    if old.voxels is not new.voxels and (unlike := old.voxels != new.voxels).any():
        xs, ys = np.nonzero(unlike.any(axis=2))
        ends: list[Cell] = [(int(xs.min()), int(ys.min()), 0), (int(xs.max()), int(ys.max()), new.size[2] - 1)]
        boxes.append(spanning(*ends))
    return boxes
