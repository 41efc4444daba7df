"""The keys of a file that is being edited, the map that they give, and their history."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from sim.files.data import Table, listed, same
from sim.files.drafts import terrain
from sim.files.drafts.cast import Cast
from sim.files.drafts.ground import Ground, difference, map_keys
from sim.files.errors import FileError, Problem
from sim.files.scenarios.build import Encounter
from sim.files.scenarios.load import Loaded, load_source
from sim.files.scenarios.places import Where
from sim.files.scenarios.spec import ScenarioSpec
from sim.files.source import Source
from sim.grid.boxes import overlap, shifted
from sim.grid.model import Box, Cell, Grid

MOST_STEPS = 1000
MOST_HISTORY = 2**28  # characters of layers that only the history holds


class Refused(ValueError):
    """An edit that cannot be made, with the reason in words. The draft is as it was."""


@dataclass(frozen=True)
class Version:
    keys: Table
    label: str = ""  # the edit that led to it
    weight: int = 0


@dataclass(frozen=True)
class Stored:
    """The file as it was last read or written."""

    text: str = ""
    keys: Table | None = None  # None if the draft has work that is in no file
    writable: bool = False  # False for a new, imported or shipped one, which must be saved under a new name


class Draft:
    """`keys` are always a scenario's: a map file's own are under "map". Names of files are relative to `path`."""

    def __init__(self, keys: Table, path: Path, stored: Stored) -> None:
        self.path, self.stored = path, stored
        self._versions, self._now = [Version(keys)], 0
        self._ground = Ground.of(map_keys(keys), path)
        self._cast: Cast | None = None
        self._problems: list[Problem] | None = None
        self._repaint: list[Box] | None = None
        self._gesture: object = None

    @property
    def keys(self) -> Table:
        return self._versions[self._now].keys

    @property
    def editable(self) -> Table:
        """The keys with the map as a table, ready to be changed."""
        return self.keys | {"map": self._ground.keys}

    @property
    def grid(self) -> Grid:
        return self._ground.grid

    @property
    def base(self) -> Grid | None:
        return self._ground.base

    @property
    def cast(self) -> Cast:
        if self._cast is None or not self._cast.fits(self.keys):
            self._cast = Cast(self.keys, self.path)
        return self._cast

    @property
    def name(self) -> str:
        return str(self.keys.get("name") or self.grid.name or self.path.stem)

    @property
    def unsaved(self) -> bool:
        return not same(self.keys, self.stored.keys)

    @property
    def undo_label(self) -> str:
        return self._versions[self._now].label if self._now else ""

    @property
    def redo_label(self) -> str:
        return self._versions[self._now + 1].label if self._now + 1 < len(self._versions) else ""

    def change(self, label: str, keys: Table, gesture: object = None) -> None:
        """Makes one step of history, or adds to the last if that was part of the same gesture."""
        if isinstance(self.keys["map"], str) and keys["map"] == map_keys(self.keys):
            keys = keys | {"map": self.keys["map"]}
        if not same(keys, self.keys):
            self._show(keys)
            self._record(label, keys, gesture)

    def paint(self, label: str, box: Box, cells: ArrayLike, mask: ArrayLike = True, gesture: object = None) -> None:
        """Gives materials, by index, to those cells of a box that are in the mask and on the map."""
        inside = overlap(box, self.grid.box)
        if inside is None:
            return
        part = shifted(inside, box.low, -1).slices
        region, wanted = self.grid.voxels[inside.slices], np.broadcast_to(cells, box.size)[part]
        unlike = np.broadcast_to(mask, box.size)[part] & (region != wanted)
        if unlike.any():
            region[unlike] = wanted[unlike]
            self._ground = replace(self._ground, keys=terrain.written(self._ground.keys, self.grid, inside, unlike))
            self._mark([inside])
            self._record(label, self.editable, gesture)

    def undo(self) -> None:
        self._go(max(self._now - 1, 0))

    def redo(self) -> None:
        self._go(min(self._now + 1, len(self._versions) - 1))

    def abandon(self, gesture: object) -> None:
        """Takes back what a gesture has done so far, leaving nothing to redo."""
        if gesture is self._gesture and self._now:
            self.undo()
            del self._versions[self._now + 1 :]

    def move(self, path: Path, rewrite: Callable[[Table], Table]) -> None:
        """Gives the draft another file. `rewrite` makes the names of files in any version relative to that."""
        self._versions = [replace(version, keys=rewrite(version.keys)) for version in self._versions]
        self.path, self._cast, self._gesture = path, None, None
        self._ground = Ground.of(map_keys(self.keys), path)
        self._mark(None)

    def take_repaint(self) -> list[Box] | None:
        """Where the grid has changed since this was last asked; None for everywhere."""
        boxes, self._repaint = self._repaint, []
        return boxes

    def problems(self) -> list[Problem]:
        """What `driftgrid check` would say of the file."""
        if self._problems is None:
            self._problems = self._ground.problems(self.path)
            where = Where(Source(self.path, self.keys))
            try:
                loaded = Loaded(self.path, Encounter(where.read(ScenarioSpec), where, self.grid))
                if loaded.scenario.creatures and not self._problems:
                    loaded.start()
            except FileError as error:
                self._problems += error.problems
        return self._problems

    def load(self) -> Loaded:
        """The scenario as it would be read from its file. Later edits do not reach it."""
        return load_source(Source(self.path, self.keys))

    def on_map(self, cell: Cell) -> Cell:
        """The nearest cell of the map."""
        x, y, z = (min(max(part, 0), side - 1) for part, side in zip(cell, self.grid.size, strict=True))
        return x, y, z

    def _go(self, index: int) -> None:
        self._show(self._versions[index].keys)
        self._now, self._gesture = index, None

    def _show(self, keys: Table) -> None:
        before = self._ground
        if map_keys(keys) is not before.keys:
            try:
                self._ground = Ground.of(map_keys(keys), self.path, before)
            except FileError as error:
                raise Refused(str(error.problems[0]).removeprefix(f"{self.path}: ")) from None
        self._mark([] if self._ground is before else difference(before.grid, self.grid))

    def _mark(self, boxes: list[Box] | None) -> None:
        self._problems = None
        self._repaint = None if boxes is None or self._repaint is None else self._repaint + boxes

    def _record(self, label: str, keys: Table, gesture: object) -> None:
        joins = gesture is not None and gesture is self._gesture
        versions = self._versions[: self._now + (not joins)]
        shared = set(map(id, listed(versions[-1].keys, ("map", "layers"))))
        weight = sum(len(level) for level in listed(keys, ("map", "layers")) if id(level) not in shared)
        versions.append(Version(keys, label, weight))
        while len(versions) > MOST_STEPS + 1 or sum(each.weight for each in versions[2:]) > MOST_HISTORY:
            del versions[0]
        self._versions, self._now, self._gesture = versions, len(versions) - 1, gesture
