"""The tools that change cells: brush, box, fill, erase and pick."""

from functools import partial

import numpy as np
from pygame import Rect

from sim.files.drafts import barriers, fields, regions, things
from sim.files.drafts.draft import Refused
from sim.files.drafts.keys import fresh_name
from sim.files.drafts.names import known, taken
from sim.grid.boxes import plus, shifted, spanning
from sim.grid.model import SIDE_STEPS, SIDES, Box, Cell
from sim.ui import theme
from sim.ui.edit import options
from sim.ui.edit.options import Option
from sim.ui.edit.tool import IN_THE_BASE, Tool
from sim.ui.scene import Overlay
from sim.ui.viewport import Pointer
from sim.ui.widgets import Ui

MOST_SWATCHES = 18
WIDEST_BRUSH = 15


class Painting(Tool):
    def options(self, ui: Ui) -> list[Option]:
        bench = self.bench
        materials = bench.draft.grid.materials
        shown = sorted({*range(min(len(materials), MOST_SWATCHES)), bench.material})
        swatches = [
            options.swatch(
                ui, materials[n], n == bench.material, partial(self._take, materials[n].name), f"{n}" * (n < 10)
            )
            for n in shown
        ]
        if len(materials) > MOST_SWATCHES:
            swatches.append(options.dropdown(ui, "More", "", self._choose))
        new = options.button(ui, "New", bench.doing(self._define), tooltip="Define a material like this one")
        return [*swatches, new, self.height_option(ui), self.surface_option(ui)]

    def _take(self, name: str) -> None:
        self.bench.material_name = name

    def _choose(self, rect: Rect) -> None:
        self.bench.typing.choose(rect, dict.fromkeys(known(self.bench.draft, "material"), ""), self._take)

    def _define(self) -> None:
        bench = self.bench
        name = fresh_name("material", taken(bench.draft, "material"))
        like = bench.draft.grid.materials[bench.material or 1].name
        fields.write(bench.draft, ("map", "materials", name), {"like": like})
        bench.select(("map", "materials", name))
        self._take(name)


class Brush(Painting):
    name, key, hint = "Brush", "B", "Drag to paint. PgUp and PgDn change the level."
    width = 1

    @property
    def material(self) -> int:
        return self.bench.material

    def options(self, ui: Ui) -> list[Option]:
        return [*super().options(ui), self.width_option(ui)]

    def width_option(self, ui: Ui) -> Option:
        def step(by: int) -> None:
            self.width = min(max(self.width + by, 1), WIDEST_BRUSH)

        return options.stepper(ui, "Width", str(self.width), step)

    def _dab(self, cell: Cell) -> Box | None:
        back, ahead = (self.width - 1) // 2, self.width // 2
        return self.box(plus(cell, (back, back, 0), -1), plus(cell, (ahead, ahead, 0)))

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        self._stroke(self.end)

    def drag(self, pointer: Pointer) -> None:
        before = self.end
        super().drag(pointer)
        if self.start and self.end != before:
            self._stroke(before)

    def _stroke(self, before: Cell) -> None:
        """The pointer skips cells when it moves fast, so the line between is painted too."""
        count = max(abs(a - b) for a, b in zip(before, self.end, strict=True)) + 1
        line = np.linspace(before, self.end, count).round().astype(int).tolist()
        dabs = [dab for x, y, z in line if (dab := self._dab((x, y, z)))]
        if dabs:
            whole = spanning(*(corner for dab in dabs for corner in (dab.low, dab.high)))
            mask = np.zeros(whole.size, bool)
            for dab in dabs:
                mask[shifted(dab, whole.low, -1).slices] = True
            self.bench.draft.paint(self.name, whole, self.material, mask, self.gesture)
            self.show(whole)

    def dragged(self) -> Box | None:
        return self._dab(self.end) if self.start else None

    def preview(self, pointer: Pointer | None) -> Box | None:
        return self.dragged() if self.start or pointer is None else self._dab(self.aim(pointer).cell)

    def measure(self, box: Box) -> str:
        return ", ".join(map(str, box.low))


class Erase(Brush):
    name, key, hint = "Erase", "E", "Drag over cells, or over thin walls and floors. Click a token to remove it."
    colour, takes_away = theme.DANGER, True
    _faces: str | None = None  # the side of the barrier that the drag began on

    @property
    def material(self) -> int:
        return 0

    def options(self, ui: Ui) -> list[Option]:
        return [self.height_option(ui), self.width_option(ui), self.surface_option(ui)]

    def press(self, pointer: Pointer) -> None:
        self._faces = None
        if pointer.token:
            things.remove_token(self.bench.draft, self.bench.figures.members[pointer.token.id])
            self.bench.deselect()
        elif face := _face(pointer):
            Tool.press(self, pointer)
            self._faces = face[1]
            self.drag(pointer)
        else:
            super().press(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._faces is None:
            super().drag(pointer)
        elif self.start and (face := _face(pointer)) and (face[1] in SIDES[4:]) == (self._faces in SIDES[4:]):
            draft, (cell, side) = self.bench.draft, face
            before = draft.keys
            barriers.cut(draft, Box(cell, cell), side, self.gesture)
            if draft.keys is before and draft.base and pointer.pick and pointer.pick.barrier in draft.base.barriers:
                raise Refused(IN_THE_BASE)

    def draw(self, overlay: Overlay, pointer: Pointer | None) -> None:
        if pointer and not pointer.token and (self._faces or not self.start) and (face := _face(pointer)):
            overlay.face(*face, self.colour)
        elif not (pointer and pointer.token) and not (self.start and self._faces):
            super().draw(overlay, pointer)


def _face(pointer: Pointer) -> tuple[Cell, str] | None:
    """The face of the barrier that is pointed at."""
    pick = pointer.pick
    if pick is None or pick.barrier is None:
        return None
    flat = pick.barrier.side in SIDES[4:]
    if flat == (pick.side in SIDES[4:]):
        return plus(pick.cell, SIDE_STEPS[SIDES.index(pick.side)]), SIDES[SIDES.index(pick.side) ^ 1]
    return pick.place, pick.edge


class BoxTool(Painting):
    name, key, hint = "Box", "X", "Drag out a box. Hold Shift for only its sides. PgUp and PgDn change the level."

    def finish(self, box: Box, pointer: Pointer) -> None:
        mask = np.ones(box.size, bool)
        mask[1:-1, 1:-1] = not pointer.shift
        self.bench.draft.paint(self.name, box, self.bench.material, mask)


class Fill(Painting):
    name, key, hint = "Fill", "F", "Click to fill the joined cells of one material, as far as any wall."

    def dragged(self) -> Box | None:
        return self.box(self.end, self.end) if self.start else None

    def finish(self, box: Box, pointer: Pointer) -> None:
        regions.flood(self.bench.draft, self.end, self.bench.material, box)


class Pick(Tool):
    name, key, hint = "Pick", "I", "Click a cell to paint with its material."
    on_surface = takes_away = True

    def dragged(self) -> Box | None:
        return self.box(self.start.cell, self.start.cell) if self.start else None

    def finish(self, box: Box, pointer: Pointer) -> None:
        grid = self.bench.draft.grid
        self.bench.material_name = grid.materials[grid.voxels[box.low]].name
        self.bench.use("Brush")
