"""Tools that take two places: the ruler, and the box of a hazard."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from sim.engine.geometry import gap, nearest_foot, span
from sim.engine.rules import cover
from sim.engine.terms import COVERS, NOBODY
from sim.grid.model import FEET_PER_CELL, Box, Cell
from sim.ui import theme
from sim.ui.play.tools.base import Aim, Plan, Tool
from sim.ui.scene import Overlay, middle_of

if TYPE_CHECKING:
    from sim.ui.play.board import Board

End = tuple[Cell, int, int]  # a cube's corner and side, and the index of the body that it is, if any


class Ruler(Tool):
    name = "Ruler"
    hint = "Point at a place or a token; click to measure from there"

    def __init__(self, board: "Board", start: Aim | None = None) -> None:
        super().__init__(board)
        actor = self.game.actor
        self.start = self._end(start or Aim(None, actor.id if actor and board.sees(actor.id) else ""))

    def _end(self, aim: Aim) -> End | None:
        if body := self.game.find(aim.token):
            return body.at, body.side, body.index
        return (aim.cell, 1, NOBODY) if aim.cell else None

    def click(self, aim: Aim, plan: Plan, ctrl: bool) -> None:
        self.set("start", self._end(aim))

    def plan(self, aim: Aim) -> Plan:
        if (end := self._end(aim)) is None:
            return Plan()
        if self.start is None or self.start == end:
            return self.cursor(Plan(words=[str(list(end[0]))]), end[0], end[1])
        (at, side, shooter), (to, to_side, target) = self.start, end
        way, diagonals = gap(at, side, to, to_side), self.game.rules.diagonals
        parts = [f"{nearest_foot(span(way, diagonals))} ft"]
        if way[2]:
            parts.append(f"{nearest_foot(span((way[0], way[1], 0), diagonals))} across")
            parts.append(f"{abs(way[2]) * FEET_PER_CELL} {'up' if way[2] > 0 else 'down'}")
        shelter = cover.against(self.game, at, side, to, to_side, shooter, target)
        plan = Plan(words=[" · ".join(parts), f"{COVERS[shelter]} cover" if shelter else "clear line"])
        start, tip = middle_of(at, side), middle_of(to, to_side)

        def draw(overlay: Overlay) -> None:
            overlay.line([start, (tip[0], tip[1], start[2]), tip], theme.MUTED, 1, dashed=True)
            overlay.arrow(start, tip)
            overlay.dot(start)

        plan.marks.append(draw)
        return self.cursor(plan, to, to_side)


class BoxTool(Tool):
    hint = "Click one corner, then the other"

    def __init__(self, board: "Board", name: str, then: Callable[[Box], object]) -> None:
        super().__init__(board)
        self.name, self.then = name, then
        self.corner: Cell | None = None

    def _box(self, aim: Aim) -> Box | None:
        body = self.game.find(aim.token)
        if (cell := body.at if body else aim.cell) is None:
            return None
        return Box.between(self.corner or cell, cell)

    def plan(self, aim: Aim) -> Plan:
        if (box := self._box(aim)) is None:
            return Plan()
        size = " × ".join(str((high - low + 1) * FEET_PER_CELL) for low, high in zip(box.low, box.high, strict=True))
        outline = partial(Overlay.box, box=box, colour=theme.WARNING, width=2)
        return Plan(at=self.foot(aim.cell or box.low), words=[f"{size} ft"], marks=[outline])

    def back(self) -> bool:
        had = self.corner is not None
        self.set("corner", None)
        return had

    def click(self, aim: Aim, plan: Plan, ctrl: bool) -> None:
        if (box := self._box(aim)) and self.corner is None:
            self.set("corner", box.low)
        elif box:
            self.board.use(None)
            self.then(box)
