"""Sets of coloured cells, painted into the terrain so that walls hide them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sim.grid.model import SIDES, Box, Cell, Colour
from sim.ui import theme
from sim.ui.scene.block import Cut
from sim.ui.scene.camera import turn_cell, turn_side
from sim.ui.scene.items import Integers, Items, Layer, Pattern, Z, items, joined
from sim.ui.scene.layout import FACE_AXES, SIDEWAYS
from sim.ui.scene.world import World

_KEY = np.array([1 << 40, 1 << 20, 1])
_HEAT = np.array(theme.HEAT)


class Tint:
    """Cells to colour. Make one when the set changes and keep it: an unchanged Tint costs nothing to draw again.

    `cells` is any iterable of cells or an (n, 3) array; `colour` is one colour or one for each cell. `on` is
    - "auto": a tile where a cell has a floor, and a mote where it has none;
    - a side ("down", "north" ...): a tile on that face of each cell, as for creatures that walk on walls;
    - "air": a mote in the middle of each cell;
    - "volume": the see-through outer skin of the whole set, for blasts and selections.
    """

    def __init__(
        self,
        cells: Iterable[Cell] | NDArray[Any],
        colour: Colour | ArrayLike = theme.ACCENT,
        on: str = "auto",
        opacity: float = 0.27,
        outline: bool = True,
    ) -> None:
        if on not in ("auto", "air", "volume", *SIDES):
            raise ValueError(f"a tint cannot be on {on!r}")
        self.cells = np.array(cells if isinstance(cells, np.ndarray) else list(cells), np.int64).reshape(-1, 3)
        self.colours = np.broadcast_to(colour, self.cells.shape)
        self.on, self.strength, self.outline = on, min(max(round(opacity * 15), 1), 15), outline
        self.box = None
        if len(self.cells):
            self.box = Box(tuple(self.cells.min(axis=0).tolist()), tuple(self.cells.max(axis=0).tolist()))

    @classmethod
    def heat(cls, cells: Iterable[Cell] | NDArray[Any], shares: ArrayLike, on: str = "auto") -> "Tint":
        """A heat map: each cell's share, from 0 to 1, picks a colour from `heat_colours`."""
        return cls(cells, heat_colours(shares), on, opacity=0.75, outline=False)

    def items(self, world: World, cut: Cut) -> Items:
        inside = ((self.cells >= 0) & (self.cells < world.grid.size)).all(axis=1)
        shown = np.flatnonzero(inside & (self.cells[:, Z] <= cut.level + 1))
        if world.known is not None:
            shown = shown[world.known[tuple(self.cells[shown].T)]]
        cells, colours = self.cells[shown], self.colours[shown]
        at = np.stack([*turn_cell(cells[:, 0], cells[:, 1], cut.rotation), cells[:, Z]], axis=1)
        if self.on == "volume":
            return joined([self._skin(at, colours, side) for side in ((5,) if cut.plan else (4, 1, 3, 5))])
        if self.on in SIDES[:4] or self.on == "up":
            side = turn_side(SIDES.index(self.on), cut.rotation)
            if not cut.plan:
                return self._tiles(at, colours, side, self.strength)
        floored = np.full(len(at), self.on == "down")
        if self.on == "auto":
            floored = world.floored(cells)
        lift = world.heights[world.grid.voxels[tuple(cells[floored].T)]] % 1
        motes = items(at[~floored], Pattern.MOTE, self.strength, colours[~floored], Layer.OVER, flat=False)
        return joined([self._tiles(at[floored], colours[floored], 4, self.strength, lift), motes])

    def _tiles(
        self, at: Integers, colours: NDArray[Any], side: int, strength: int, lift: NDArray[Any] | None = None
    ) -> Items:
        axis, positive = divmod(side, 2)
        keys = at @ _KEY
        steps = np.array(SIDEWAYS) @ _KEY[list(FACE_AXES[axis])]
        rim = ~np.isin(keys[:, None] + steps, keys) @ (1 << np.arange(4)) * self.outline
        place = at + np.eye(3)[axis] * positive
        if lift is not None:
            place[:, Z] += lift  # on top of a crate or stairs, not hidden under it
        return items(place, Pattern.TINT, (strength << 4 | rim) << 2 | axis, colours, Layer.TINT, axis == Z)

    def _skin(self, at: Integers, colours: NDArray[Any], side: int) -> Items:
        axis, positive = divmod(side, 2)
        keys = at @ _KEY
        outer = ~np.isin(keys + _KEY[axis] * (1 if positive else -1), keys)
        return self._tiles(at[outer], colours[outer], side, max(1, round(self.strength * (0.5, 0.7, 0.9)[axis])))


def heat_colours(shares: ArrayLike) -> NDArray[np.int64]:
    """From cool and dark at 0 to warm and light at 1, in 24 steps."""
    steps = np.round(np.clip(np.asarray(shares, float), 0, 1) * 23) / 23
    stops = np.linspace(0, 1, len(_HEAT))
    return np.stack([np.interp(steps, stops, channel) for channel in _HEAT.T], axis=-1).astype(np.int64)
