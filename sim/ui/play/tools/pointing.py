"""Tools for commands that need only one token, or one place."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from sim.engine.body import Body
from sim.engine.command import Command as Order
from sim.engine.terms import ON_MAP
from sim.grid.model import Cell
from sim.ui import theme
from sim.ui.play.tools.base import Aim, Plan, Tool, tiles
from sim.ui.scene import Overlay, Tint

if TYPE_CHECKING:
    from sim.ui.play.board import Board


class TokenTool(Tool):
    hint = "Click a token"
    lifts = False

    def __init__(self, board: "Board", name: str, order: Callable[[str], Order]) -> None:
        super().__init__(board)
        self.name, self.order = name, order

    @cached_property
    def targets(self) -> list[Body]:
        bodies = (body for body in self.game.bodies if body.place == ON_MAP)
        return [body for body in bodies if self.game.check(self.order(body.id)) is None]

    def draw(self, overlay: Overlay) -> None:
        for target in self.targets:
            self.ring(overlay, target, theme.GOOD)

    def plan(self, aim: Aim) -> Plan:
        target = self.game.find(aim.token)
        if target is None:
            return Plan()
        at = self.foot(target.at, target.side)
        plan = self.planned([self.order(target.id)], at, f"{self.name}: {self.board.name(target.id)}")
        if not plan.refusal or self.board.match.ruling.force:
            self.board.foresee(plan)
        return plan


class PlaceTool(Tool):
    """`legal` gives the places to light up, for a level or (None) for the surfaces."""

    def __init__(
        self,
        board: "Board",
        name: str,
        order: Callable[[Cell], Order],
        legal: Callable[[int | None], list[Cell]] | None = None,
        side: int = 1,
    ) -> None:
        super().__init__(board)
        self.name, self.order, self.legal, self.side = name, order, legal, side
        self.hint = "Click a lit place" if legal else "Click a place"

    def tints(self) -> list[Tint]:
        return tiles(self.game, self.legal(self.level), theme.NODE) if self.legal else []

    def plan(self, aim: Aim) -> Plan:
        if aim.cell is None:
            return Plan()
        plan = self.planned([self.order(aim.cell)], None, self.name)
        if not plan.refusal:
            self.board.foresee(plan)
        return self.cursor(plan, aim.cell, self.side)


class SpotTool(Tool):
    """Asks for a cell, for something that is not yet a command."""

    hint = "Click a place"

    def __init__(self, board: "Board", name: str, then: Callable[[Cell], object]) -> None:
        super().__init__(board)
        self.name, self.then = name, then

    def plan(self, aim: Aim) -> Plan:
        return self.cursor(Plan(words=[self.name]), aim.cell) if aim.cell else Plan()

    def click(self, aim: Aim, plan: Plan, ctrl: bool) -> None:
        if aim.cell:
            self.then(aim.cell)
