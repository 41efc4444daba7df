"""The map as a fight begins, coloured by where tokens stand, are hurt or die."""

from functools import partial

from pygame import Rect

from sim.balance.results import Batch
from sim.balance.views import heat
from sim.files.scenarios.load import Loaded
from sim.grid.model import FEET_PER_CELL, Cell
from sim.ui import theme
from sim.ui.scene import Overlay, Tint, floor_of, heat_colours
from sim.ui.stage.tableau import tableau_of
from sim.ui.viewport import Viewport
from sim.ui.widgets import Command, Ui

_ROW = 36
_FAINTEST = 0.01  # of the hottest cell: in enough fights, something happens everywhere
_SCALE_STEPS = 24


class HeatMap:
    def __init__(self, loaded: Loaded) -> None:
        self.stages = loaded.every_stage
        self.batch: Batch | None = None
        self.kind = "hurt"
        self.team = ""  # empty is everyone
        self.tokens = True
        self.cells: dict[Cell, float] = {}
        self._go_to(0)

    def show(self, batch: Batch) -> None:
        self.batch = batch
        self._colour()

    def _go_to(self, stage: int) -> None:
        self._start = tableau_of(self.stages[stage].start())
        self.stage, self.view = stage, Viewport(self.stages[stage].scenario.grid)
        self._start.put_on(self.view.scene)
        self._colour()

    def _choose(self, what: str, value: object) -> None:
        setattr(self, what, value)
        self._colour()

    def _teams(self) -> list[str]:
        return list(self.batch.stages[self.stage].health) if self.batch else []

    def _colour(self) -> None:
        self.team = self.team if self.team in self._teams() else ""
        gathered = self.batch.stages[self.stage].heat if self.batch else {}
        self.cells = heat.gathered(gathered, self.kind, [self.team] if self.team else self._teams())
        most = max(self.cells.values(), default=0)
        shares = {cell: heat.warmth(each, most) for cell, each in self.cells.items() if each >= _FAINTEST * most}
        self.view.scene.tints = [Tint.heat(shares, list(shares.values()))] if shares else []
        self.view.scene.tokens = self._start.tokens if self.tokens else ()

    def _figure(self, value: float) -> str:
        return f"{value:.3g} {heat.KINDS[self.kind][1]} a fight"

    def _label(self, overlay: Overlay) -> None:
        pick = self.view.pointer.pick if self.view.pointer else None
        if pick and pick.place in self.cells:
            overlay.face(pick.place)
            overlay.label(
                floor_of(pick.place), f"{self._figure(self.cells[pick.place])}, {pick.place[2] * FEET_PER_CELL} ft up"
            )

    def _groups(self) -> list[list[Command]]:
        def choice(label: str, what: str, value: object, key: str = "") -> Command:
            return Command(label, partial(self._choose, what, value), key, selected=getattr(self, what) == value)

        stages = [
            Command(f"Stage {n + 1}", partial(self._go_to, n), tooltip=each.name, selected=n == self.stage)
            for n, each in enumerate(self.stages)
        ]
        kinds = [choice(title, "kind", kind, str(n)) for n, (kind, (title, _)) in enumerate(heat.KINDS.items(), 1)]
        teams = [choice("Everyone", "team", ""), *(choice(team, "team", team) for team in self._teams())]
        tokens = Command("Tokens", partial(self._choose, "tokens", not self.tokens), "T", selected=self.tokens)
        return [stages if len(stages) > 1 else [], *([kinds, teams, [tokens]] if self.batch else [])]

    def draw(self, ui: Ui, area: Rect) -> None:
        """The buttons flow in rows along the bottom."""
        placed, left, top = [], 8, 0
        for group in filter(None, self._groups()):
            for command in group:
                width = min(140, ui.width(command.label, bold=True) + 20)
                if left + width > area.width - 32:
                    left, top = 8, top + _ROW
                placed.append((command, Rect(left, top + 7, width, 30)))
                left += width + 3
            left += 16
        height = top + _ROW + 8 + 24 * bool(self.batch) if placed else 0
        self.view.covered_below = height
        self.view.draw(ui, area, over=self._label)
        if not placed:
            return
        bar = Rect(0, area.bottom - height - 12, max(300, *(rect.right + 8 for _, rect in placed)), height)
        bar.centerx = area.centerx
        ui.panel(bar, 10)
        for command, rect in placed:
            ui.command(rect.move(bar.topleft), command, "flat")
        if self.batch:
            self._scale(ui, Rect(bar.x + 16, bar.bottom - 26, bar.width - 32, 18))

    def _scale(self, ui: Ui, rect: Rect) -> None:
        if not self.cells:
            ui.text("It never happened.", rect, 12, theme.MUTED, align="centre")
            return
        words = f"up to {self._figure(max(self.cells.values()))}"
        step = max(1, (rect.width - ui.width(words, 12) - 10) // _SCALE_STEPS)
        for n, (red, green, blue) in enumerate(heat_colours([n / _SCALE_STEPS for n in range(_SCALE_STEPS)]).tolist()):
            ui.box(Rect(rect.x + n * step, rect.centery - 3, step, 6), (red, green, blue), 0)
        ui.text(words, rect, 12, theme.MUTED, align="right")
