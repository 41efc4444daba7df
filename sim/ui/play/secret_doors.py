"""A map as it looks to a team that has not found all of its secret doors."""

from collections.abc import Set
from dataclasses import replace
from itertools import product

from sim.engine.geometry import add
from sim.grid.model import SIDE_STEPS, SIDES, Barrier, Box, Cell, Grid, solid_flags
from sim.ui.scene.views import Mask


class Disguise:
    """The unknown cell behind such a door is filled in like those beside it. Failing that, it is a thin wall."""

    def __init__(self, grid: Grid) -> None:
        self._real = self.grid = grid
        self._solid = solid_flags(grid.materials)
        self._made_of: tuple[dict[Cell, int], list[Barrier]] = {}, list(grid.barriers)

    def update(self, unfound: Set[str], known: Mask, seen: Mask) -> None:
        """Adds to both masks what would be seen of the walls. `grid` is a new object only if it looks different."""
        real, fillings, barriers = self._real, dict[Cell, int](), []
        patches: list[tuple[tuple[slice, ...], bool]] = []
        for barrier in real.barriers:
            if barrier.id not in unfound:
                barriers.append(barrier)
                continue
            step = SIDE_STEPS[SIDES.index(barrier.side)]
            for cell in product(*(range(part.start, part.stop) for part in barrier.box.slices)):
                one: Cell = cell[0], cell[1], cell[2]
                front, behind = (one, add(one, step)) if known[one] else (add(one, step), one)
                if material := self._filling(front, behind, step, known):
                    fillings[behind] = material
                    patches.append((_round_about(behind, step), seen[front]))
                else:
                    barriers.append(Barrier(Box(one, one), barrier.side))
        if (fillings, barriers) != self._made_of:
            self._made_of, voxels = (fillings, barriers), real.voxels.copy()
            for cell, material in fillings.items():
                voxels[cell] = material
            self.grid = replace(real, voxels=voxels, barriers=tuple(barriers))
        for patch, in_sight in patches:
            solid = self._solid[self.grid.voxels[patch]]
            known[patch] |= solid
            seen[patch] |= solid & in_sight

    def _filling(self, front: Cell, behind: Cell, step: Cell, known: Mask) -> int:
        """The material of a solid beside the cell behind, in the plane of the door; or else 0, which is air."""
        grid = self._real
        if front not in grid.box or behind not in grid.box or not known[front] or known[behind]:
            return 0
        ways = (way for way in SIDE_STEPS[:4] if not any(a * b for a, b in zip(way, step, strict=True)))
        beside = (int(grid.voxels[cell]) for way in ways if (cell := add(behind, way)) in grid.box)
        return next((material for material in beside if self._solid[material]), 0)


def _round_about(cell: Cell, step: Cell) -> tuple[slice, ...]:
    """A cell and its neighbours in the plane of a door, all of which would show if the cell were a wall."""
    return tuple(
        slice(at, at + 1) if across else slice(max(at - 1, 0), at + 2) for at, across in zip(cell, step, strict=True)
    )
