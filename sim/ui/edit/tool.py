"""What every tool does with the pointer: finding the cell that is meant, and dragging out boxes."""

from dataclasses import dataclass
from math import floor

from sim.grid.boxes import overlap, spanning
from sim.grid.model import FEET_PER_CELL, Box, Cell, Colour, Vector
from sim.ui import theme
from sim.ui.edit import options
from sim.ui.edit.bench import Bench
from sim.ui.edit.options import Option
from sim.ui.scene import Overlay, Tint, TokenView, floor_of, middle_of
from sim.ui.viewport import Pointer
from sim.ui.widgets import Ui

IN_THE_BASE = 'That is part of the base map. To change it, choose "Copy the base in" under Map.'
GRID_REACH = 3  # cells of grid drawn round the pointer


@dataclass(frozen=True)
class Aim:
    """A cell, and the height of the point that was aimed at. A drag stays in that plane, whatever it builds there."""

    cell: Cell
    plane: float
    nudge: Vector = (0, 0, 0)  # from a point on a face into the cell

    def under(self, bench: Bench, pointer: Pointer) -> Cell:
        x, y, _ = bench.view.camera.point_at((pointer.pixel[0] + 0.5, pointer.pixel[1] + 0.5), self.plane)
        return floor(x + self.nudge[0]), floor(y + self.nudge[1]), self.cell[2]


def _at_point(cell: Cell, point: Vector) -> Aim:
    x, y, _ = middle_of(cell)
    return Aim(cell, point[2], ((x - point[0]) / 50, (y - point[1]) / 50, 0))


class Tool:
    name, key, hint = "", "", ""
    colour: Colour = theme.TEXT
    on_surface = False  # works on what is under the pointer, and not on the level that the map is cut at
    takes_away = False  # on a surface it means the cell behind that, not the one before it
    is_flat = False  # its cursor is a square on the floor, and not a box
    height = 1  # in cells; 0 is every level

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.start: Aim | None = None
        self.end: Cell = (0, 0, 0)
        self.gesture = object()

    def chosen(self) -> None:
        """It has just become the tool in hand."""

    def chosen_again(self) -> None:
        """Its button or key was used while it was in hand."""

    def options(self, ui: Ui) -> list[Option]:
        return []

    def aim(self, pointer: Pointer) -> Aim:
        bench, pick = self.bench, pointer.pick
        if pick and self.on_surface != pointer.alt:
            cell = pick.cell if self.takes_away and pick.cell[2] >= 0 else pick.place
            if cell in bench.draft.grid.box:
                return _at_point(cell, pick.point)
        if pick and pick.cell[2] == bench.level and not pick.barrier and pick.cell in bench.draft.grid.box:
            return _at_point(pick.cell, pick.point)
        return Aim(bench.view.camera.cell_at(pointer.pixel, bench.level), bench.level)

    def press(self, pointer: Pointer) -> None:
        self.start, self.gesture = self.aim(pointer), object()
        self.end = self.start.cell

    def drag(self, pointer: Pointer) -> None:
        if self.start:
            self.end = self.start.under(self.bench, pointer)

    def release(self, pointer: Pointer) -> None:
        box, self.start = self.dragged(), None
        if box:
            self.finish(box, pointer)
            self.show(box)

    def finish(self, box: Box, pointer: Pointer) -> None:
        """A click or a drag has ended, on the map."""

    def cancel(self) -> None:
        """Ends a drag, and keeps what it has already done."""
        self.start = None

    def box(self, one: Cell, other: Cell) -> Box | None:
        """The part on the map of the box between two cells, as tall as the tool's height."""
        draft = self.bench.draft
        low, high = (one[2], one[2] + self.height - 1) if self.height else (0, draft.grid.size[2])
        return overlap(spanning((*one[:2], low), (*other[:2], high)), draft.grid.box)

    def dragged(self) -> Box | None:
        return self.box(self.start.cell, self.end) if self.start else None

    def preview(self, pointer: Pointer | None) -> Box | None:
        if self.start or pointer is None:
            return self.dragged()
        cell = self.aim(pointer).cell
        return self.box(cell, cell)

    def draw(self, overlay: Overlay, pointer: Pointer | None) -> None:
        if box := self.preview(pointer):
            self.draw_guides(overlay, box, self.end if self.start else box.low)
            if not self.is_flat:
                overlay.box(box, self.colour, 1)
            overlay.side(box, "down", self.colour)
            below = 20 + overlay.camera.lens.unit / 2 / overlay.scale
            overlay.label(floor_of((*box.high[:2], box.low[2])), self.measure(box), self.colour, below)

    def ghosts(self, pointer: Pointer | None) -> list[TokenView]:
        return []

    def tints(self, pointer: Pointer | None) -> list[Tint]:
        return []

    def measure(self, box: Box) -> str:
        return " × ".join(map(str, box.size)) if self.start else ", ".join(map(str, box.low))

    def draw_guides(self, overlay: Overlay, box: Box, cell: Cell) -> None:
        """In mid-air a cell cannot be placed by eye, so it gets a patch of grid and a line to the ground."""
        grid = self.bench.draft.grid
        x, y, z = self.bench.draft.on_map((*cell[:2], box.low[2]))
        below = z
        while below and not grid.voxels[x, y, below - 1]:
            below -= 1
        if below == z and (z or not grid.open):
            return
        faint = theme.mix(theme.ACCENT, theme.SPACE, 0.45)
        x0, y0 = max(x - GRID_REACH, 0), max(y - GRID_REACH, 0)
        x1, y1 = min(x + GRID_REACH + 1, grid.size[0]), min(y + GRID_REACH + 1, grid.size[1])
        for east in range(x0 + 1, x1):
            overlay.line([(east, y0, z), (east, y1, z)], faint, 1)
        for south in range(y0 + 1, y1):
            overlay.line([(x0, south, z), (x1, south, z)], faint, 1)
        if below < z and not overlay.camera.plan:
            overlay.line([floor_of((x, y, z)), floor_of((x, y, below))], theme.ACCENT, 1, dashed=True)
            overlay.ring(floor_of((x, y, below)), 0.25, theme.ACCENT, 1)

    def show(self, box: Box) -> None:
        """What is built on a surface must not vanish above the cut."""
        self.bench.view.set_level(max(self.bench.level, box.low[2]))

    def height_option(self, ui: Ui) -> Option:
        levels = self.bench.draft.grid.size[2]

        def step(by: int) -> None:
            height = min(self.height or levels + 1, levels + 1) + by
            self.height = 0 if height > levels else max(height, 1)

        return options.stepper(ui, "Height", f"{self.height * FEET_PER_CELL} ft" if self.height else "all", step, ",.")

    def surface_option(self, ui: Ui) -> Option:
        def change(word: str) -> None:
            self.on_surface = word == "Surface"

        return options.choice(
            ui, "On", ("This level", "Surface"), "Surface" if self.on_surface else "This level", change
        )
