"""What the scene is told about a game: plain values, with no engine behind them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sim.engine.geometry import side_of
from sim.grid.model import SIZES, Vector
from sim.ui.scene.overlay import floor_of, middle_of

Mask = NDArray[np.bool_]
_CELLS = {name: int(side_of(size)) for size, name in enumerate(SIZES)}


@dataclass(frozen=True)
class TokenView:
    """A token as it should look now. `at` is its lowest corner in cells, and may be fractional."""

    id: str
    at: Vector
    name: str = ""  # its initial, and any number at its end, go on the token; the id if empty
    team: int = 0  # picks a colour and a shape
    size: str = "medium"
    health: float | None = 1.0  # the share left; None hides the bar
    shield: float | None = None
    conditions: tuple[str, ...] = ()
    picture: Path | bytes | None = None  # an image file, or what is in one
    prone: bool = False
    dead: bool = False
    is_object: bool = False
    airborne: bool = False  # gets a drop line, and its height as a label
    pull: str = "down"  # where its floor is
    note: str = ""  # a label above it: "flying" reads "flying, 15 ft up"
    active: bool = False  # has a bright ring
    ghost: bool = False  # faint and not pickable: a preview

    @property
    def cells(self) -> int:
        return _CELLS[self.size]

    @property
    def centre(self) -> Vector:
        return middle_of(self.at, self.cells)

    @property
    def foot(self) -> Vector:
        return floor_of(self.at, self.cells, self.pull)


@dataclass(frozen=True)
class MapState:
    """The parts of a map that change in a game, by id. Whatever is left out is as the grid has it."""

    doors: Mapping[str, bool] = field(default_factory=dict)  # open?
    fields: Mapping[str, tuple[float, str]] = field(default_factory=dict)  # g and pull
    zones: Mapping[str, str] = field(default_factory=dict)  # power
    nodes: Mapping[str, bool] = field(default_factory=dict)  # online?
    platforms: Mapping[str, Vector | None] = field(default_factory=dict)  # lowest corner; None when gone
    diagonals: str = "equal"  # S5, which shapes the ranges of nodes
