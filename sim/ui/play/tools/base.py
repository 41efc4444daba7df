"""A tool turns the pointer into an `Aim`, and that into a `Plan`: what a click would do, and how to show it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from sim.engine.body import Body
from sim.engine.command import Command as Order
from sim.engine.game import Game
from sim.engine.geometry import NO_PULL
from sim.grid.model import FEET_PER_CELL, SIDES, Cell, Colour, Vector
from sim.ui import theme
from sim.ui.scene import Overlay, Painter, Tint, floor_of, middle_of
from sim.ui.viewport import Pointer
from sim.ui.widgets import Command

if TYPE_CHECKING:
    from sim.ui.play.board import Board


class Aim(NamedTuple):
    cell: Cell | None
    token: str = ""
    door: str = ""


@dataclass
class Plan:
    orders: list[Order] = field(default_factory=list)
    at: Vector | None = None  # where the words go
    words: list[str] = field(default_factory=list)
    refusal: str = ""
    quiet: bool = False  # a refusal so usual that it is told only after a click
    colour: Colour = theme.TEXT
    marks: list[Painter] = field(default_factory=list)
    tints: list[Tint] = field(default_factory=list)
    steers: set[str] = field(default_factory=set)  # the tokens whose courses it shows

    def draw(self, overlay: Overlay) -> None:
        for mark in self.marks:
            mark(overlay)
        lines = [*self.words, *([self.refusal] if self.refusal and not self.quiet else [])]
        if self.at and lines:
            overlay.keep_clear(self.at)
            colour = theme.DANGER if self.refusal and not self.quiet else self.colour
            overlay.label(self.at, "\n".join(lines), colour, 26 + 9 * len(lines))


def middle(cell: Cell, cells: int = 1) -> Vector:
    """`middle_of`, for the engine's integers."""
    return middle_of(cell, cells)


def pull_at(game: Game, cell: Cell) -> str:
    """The side that a body there stands on; in zero-g, as it is drawn."""
    terrain = game.terrain
    pull = terrain.pulls[terrain.field(terrain.index(cell))] if terrain.contains(cell) else NO_PULL
    return "down" if pull == NO_PULL else SIDES[pull]


def tiles(game: Game, cells: Iterable[Cell], colour: Colour, opacity: float = 0.27) -> list[Tint]:
    """Tints that lie on each cell's own floor."""
    by_pull: dict[str, list[Cell]] = {}
    for cell in cells:
        by_pull.setdefault(pull_at(game, cell) if game.scenario.grid.fields else "down", []).append(cell)
    return [Tint(some, colour, "auto" if pull == "down" else pull, opacity) for pull, some in by_pull.items()]


class Tool:
    """It lasts until the game next changes, so it may keep whatever it works out."""

    name = ""  # of the button that is lit while it is in use
    hint = ""
    lifts = True  # it can aim at a level in mid-air

    def __init__(self, board: "Board") -> None:
        self.board, self.game = board, board.game
        self.level: int | None = None  # None aims at surfaces

    @property
    def body(self) -> Body:
        assert self.game.actor is not None
        return self.game.actor

    def plan(self, aim: Aim) -> Plan:
        raise NotImplementedError

    def tints(self) -> list[Tint]:
        """The cells to light up wherever the pointer is."""
        return []

    def draw(self, overlay: Overlay) -> None:
        """Marks that do not depend on the pointer."""

    def options(self) -> list[Command]:
        return []

    def click(self, aim: Aim, plan: Plan, ctrl: bool) -> None:
        self.board.commit(plan)

    def back(self) -> bool:
        """Takes back the last choice made with it, if there is one."""
        return False

    def set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.board.replan()

    def toggle(self, label: str, name: str, tooltip: str) -> Command:
        value = getattr(self, name)
        return Command(label, partial(self.set, name, not value), tooltip=tooltip, selected=value)

    def aim(self, pointer: Pointer) -> Aim:
        pick = pointer.pick
        door = pick.barrier.id or "" if pick and pick.barrier and pick.barrier.kind == "door" else ""
        return Aim(self.cell_under(pointer), pointer.token.id if pointer.token else "", door)

    def cell_under(self, pointer: Pointer) -> Cell | None:
        """A surface, unless the level that is aimed at comes before it, or nothing is there."""
        pick, level = pointer.pick, self.level
        if pick and (level is None or pick.point[2] > level):
            cell = pick.place
        else:
            cell = self.board.view.camera.cell_at(pointer.pixel, self.own_level() if level is None else level)
        return cell if self.game.terrain.contains(cell) else None

    def own_level(self) -> int:
        return self.game.actor.at[2] if self.game.actor else 0

    def lift(self, levels: int) -> None:
        level = (self.own_level() if self.level is None else self.level) + levels
        self.set("level", min(max(level, 0), self.game.terrain.size[2] - 1))
        camera = self.board.view.camera
        camera.level = max(camera.level, min(level, self.game.terrain.size[2]) - 1)

    def height_options(self) -> list[Command]:
        if not self.lifts:
            return []
        height = "Surface" if self.level is None else f"At {self.level * FEET_PER_CELL} ft"
        flip = partial(self.set, "level", self.own_level() if self.level is None else None)
        return [
            Command("Lower", partial(self.lift, -1), "Q", tooltip="Aim one level lower"),
            Command(height, flip, tooltip="Aim at surfaces, or at one height", selected=self.level is not None),
            Command("Higher", partial(self.lift, 1), "E", tooltip="Aim one level higher"),
        ]

    def foot(self, cell: Cell, cells: int = 1) -> Vector:
        return floor_of(cell, cells, pull_at(self.game, cell))

    def ring(self, overlay: Overlay, body: Body, colour: Colour, width: float = 2) -> None:
        overlay.ring(self.foot(body.at, body.side), 0.62 * int(body.side), colour, width)

    def warn(self, plan: Plan, strikes: dict[str, Cell]) -> None:
        """Adds to a plan the opportunity attacks that it provokes."""

        def draw(overlay: Overlay) -> None:
            for who, cell in strikes.items():
                watcher, struck = self.game.body(who), self.foot(cell, self.body.side)
                overlay.arrow(self.foot(watcher.at, watcher.side), struck, theme.DANGER)
                overlay.marker(struck, "!", theme.DANGER)

        if strikes:
            plan.words.append(f"Opportunity attack: {', '.join(map(self.board.name, strikes))}")
            plan.marks.append(draw)

    def planned(self, orders: list[Order], at: Vector | None, *words: str) -> Plan:
        """With the refusal of the first order, if there is one."""
        return Plan(orders, at, list(words), self.board.why_not(orders[0]))

    def cursor(self, plan: Plan, cell: Cell, cells: int = 1) -> Plan:
        """Outlines a cell, with a line down to what is under it if it is in mid-air."""
        colour = theme.DANGER if plan.refusal and not plan.quiet else plan.colour
        pull, foot = pull_at(self.game, cell), self.foot(cell, cells)
        ground = self.board.view.scene.ground_under(cell, pull)

        def draw(overlay: Overlay) -> None:
            overlay.face(cell, pull, colour, cells)
            if ground != floor_of(cell, 1, pull):
                end = ground or (cell[0] + 0.5, cell[1] + 0.5, 0)
                overlay.line([floor_of(cell, 1, pull), end], colour, 1.4, dashed=True)
                overlay.ring(end, 0.3, colour, 1)

        return replace(plan, at=plan.at or foot, marks=[*plan.marks, draw])
