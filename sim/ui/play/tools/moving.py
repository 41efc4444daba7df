"""The usual tool: a click moves, opens a door, uses a switch, or attacks an enemy."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from sim.engine import commands
from sim.engine.command import Command as Order
from sim.engine.geometry import NO_PULL, add
from sim.engine.previews.reach import Reach, Walk, least_cover
from sim.engine.rules import airborne, space, speeds
from sim.engine.terms import AIRBORNE, CLIMB, COVERS, FLY, GRANTS_DASH, MODES, SWIM, WALK
from sim.grid.model import FEET_PER_CELL, SIDE_STEPS, SIDES, Cell
from sim.ui import theme
from sim.ui.dialogs import Menu
from sim.ui.play.tools.attacking import AttackTool, best_attack
from sim.ui.play.tools.base import Aim, Plan, Tool, pull_at, tiles
from sim.ui.scene import Overlay, Tint
from sim.ui.widgets import Command

if TYPE_CHECKING:
    from sim.ui.play.board import Board

_DOING = {"fly": "flying", "swim": "swimming", "climb": "climbing"}


class MoveTool(Tool):
    name = "Move"

    def __init__(self, board: "Board") -> None:
        super().__init__(board)
        self.mode: str | None = None
        self.via: list[Cell] = []
        body = self.body
        if speeds.speed(body, FLY) and airborne.state(self.game, body) == AIRBORNE:
            self.level = body.at[2]
        self.lifts = bool(speeds.speed(body, FLY) or speeds.speed(body, SWIM))
        refusal = self.reach.refusal
        self.hint = board.words(refusal) if refusal else "Click a place to move, or an enemy to attack"
        if not refusal and not self.lifts and space.pull(self.game, body) == NO_PULL:
            self.hint = "In zero-g: climb along holds, or push off"
        if not refusal and self.dash is None and body.spent >= speeds.most(self.game.bodies, body) > 0:
            self.hint = "No movement is left. Use anything that is still lit, or end the turn"

    @cached_property
    def dash(self) -> Order | None:
        """The cheapest way to Dash: an action of its own that grants one comes first."""
        own = [commands.Attack(action.name) for action in self.body.creature.actions if action.grants == GRANTS_DASH]
        ways: list[Order] = [*own, commands.Dash()]
        return next((order for order in ways if self.game.check(order) is None), None)

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.game, self.body, self.mode, self.dash is not None)

    def tints(self) -> list[Tint]:
        near, far = (list(filter(self._is_sure, self.reach.band(dashes, self.level))) for dashes in (0, 1))
        if len(near) + len(far) <= 1:
            return []
        if self.level is not None:  # a faint sheet, which is calmer than a mote in every cell
            return [Tint(near, theme.ACCENT, "down", 0.2), Tint(far, theme.WARNING, "down", 0.13)]
        return [*tiles(self.game, near, theme.ACCENT, 0.34), *tiles(self.game, far, theme.WARNING, 0.27)]

    def _is_sure(self, cell: Cell) -> bool:
        """To a team the unseen is solid, but it is not a floor to promise."""
        if self.board.fog is None or self.level is not None:
            return True
        under = add(cell, SIDE_STEPS[SIDES.index(pull_at(self.game, cell))])
        return (
            not self.game.terrain.contains(under)
            or self.board.fog.known[under]
            or self.board.view.scene.is_floored(cell)
        )

    def options(self) -> list[Command]:
        if self.reach.refusal:
            return []
        label = self.mode.title() if self.mode else "Any mode"
        options = [Command(label, self._choose_mode, tooltip="Keep to one way of moving")]
        if self.via:
            options.append(Command("Clear waypoints", partial(self.set, "via", [])))
        return options

    def _choose_mode(self) -> None:
        def choose(mode: str | None) -> None:
            del self.reach
            self.level = None if mode == "walk" else self.level
            self.set("mode", mode)

        modes = [None, *(MODES[mode] for mode in (WALK, FLY, SWIM, CLIMB) if mode != FLY or self.body.sheet.gaits.fly)]
        entries = [
            Command((mode or "any mode").capitalize(), partial(choose, mode), selected=mode == self.mode)
            for mode in modes
        ]
        self.board.window.push(Menu(entries))

    def back(self) -> bool:
        had = bool(self.via)
        self.set("via", self.via[:-1])
        return had

    def click(self, aim: Aim, plan: Plan, ctrl: bool) -> None:
        moves = [order for order in plan.orders if isinstance(order, commands.Move)]
        if ctrl and moves and not plan.refusal:
            self.set("via", [*self.via, moves[0].to])
        elif aim.token and not plan.orders:
            self.board.inspect(aim.token)
        else:
            self.board.commit(plan)

    def draw(self, overlay: Overlay) -> None:
        for number, cell in enumerate(self.via, 1):
            overlay.marker(self.foot(cell, self.body.side), str(number), theme.TEXT)

    def plan(self, aim: Aim) -> Plan:
        if aim.token:
            return self._on_token(aim)
        if door := self.game.world.door(aim.door):
            order = commands.Door(door.id, not door.open)
            refusal = self.game.check(order)
            is_barred = refusal and refusal.reason == "door_locked" and not door.open
            if is_barred or not (refusal and aim.cell and self.reach.holds(aim.cell)):  # or else it walks there
                at = self.foot(aim.cell) if aim.cell else None
                return self.planned([order], at, f"{'Shut' if door.open else 'Open'} the door")
        if aim.cell is None:
            return Plan()
        for switch in self.game.scenario.switches:
            if switch.at == aim.cell and self.game.check(commands.Use(switch.id)) is None:
                return self.cursor(self.planned([commands.Use(switch.id)], None, f"Use {switch.id}"), aim.cell)
        return self._to(self._meant(aim.cell))

    def _on_token(self, aim: Aim) -> Plan:
        target = self.game.body(aim.token)
        if not target.blocks():
            return self._to(target.at)
        index = best_attack(self.board, target) if target.hostile_to(self.body) else None
        if index is not None:
            return AttackTool(self.board, index).plan(aim)
        return Plan()

    def _meant(self, cell: Cell) -> Cell:
        """Pointing at the foot of a drop means stepping off it, and at a sheer wall, the floor under it."""
        reach = self.reach
        if reach.holds(cell):
            return cell
        if edge := reach.edge_above(cell):
            return edge
        below = ((cell[0], cell[1], z) for z in range(cell[2] - 1, -1, -1))
        if self.level is None and not self.board.view.scene.is_floored(cell):
            for under in below:
                if reach.holds(under) or self.board.view.scene.is_floored(under):
                    return under
        return cell

    def _to(self, cell: Cell) -> Plan:
        body = self.body
        if cell == body.at and not self.via:
            return Plan()
        walk = self.reach.walk(cell, self.via)
        # A team's route is the one it was shown, even if the true map has a shorter.
        via = walk.path[1:-1] if self.board.team else self.via
        orders: list[Order] = [commands.Move(cell, via or None, self.mode)]
        if walk.refusal:
            quiet = self.reach.refusal is not None or walk.refusal.reason in ("no_route", "solid")
            plan = Plan(orders, refusal=self.board.words(walk.refusal), quiet=quiet, colour=theme.MUTED)
            return self.cursor(plan, cell, body.side)
        if walk.dash and self.dash:
            orders.insert(0, self.dash)
        plan = Plan(orders, words=self._words(walk), colour=theme.WARNING if walk.dash else theme.TEXT)
        route = [self.foot(each, body.side) for each in walk.path]
        plan.marks.append(lambda overlay: overlay.route(route, plan.colour))
        self.warn(plan, walk.provokes)
        if walk.loose:
            self.board.foresee(plan)
        return self.cursor(plan, cell, body.side)

    def _words(self, walk: Walk) -> list[str]:
        parts = ["Dash"] * walk.dash + [f"{walk.feet} ft", f"{walk.left} left"]
        parts += [_DOING[mode] for mode in dict.fromkeys(walk.modes) if mode in _DOING]
        if rise := walk.path[-1][2] - walk.path[0][2]:
            parts.append(f"{abs(rise) * FEET_PER_CELL} ft {'up' if rise > 0 else 'down'}")
        parts += ["squeezed"] * walk.squeezed
        if shelter := least_cover(self.game, self.body, walk.path[-1]):
            parts.append(f"{COVERS[shelter]} cover")
        words = [" · ".join(parts)]
        if not self._is_sure(walk.path[-1]):
            words.append("Nobody has seen what is underfoot there")
        return words
