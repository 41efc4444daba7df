"""Jumping, pushing off and thrusting."""

from functools import partial
from math import dist
from typing import TYPE_CHECKING, Any

from pygame import Vector3

from sim.engine import commands
from sim.engine.geometry import FOOT
from sim.engine.previews import places
from sim.engine.previews.threats import provoked
from sim.engine.rules import jumping, zero_g
from sim.grid.model import FEET_PER_CELL, SIDE_STEPS, SIDES, Cell
from sim.ui import theme
from sim.ui.play.tools.base import Aim, Plan, Tool, middle, pull_at, tiles
from sim.ui.scene import Tint
from sim.ui.widgets import Command

if TYPE_CHECKING:
    from sim.ui.play.board import Board


class JumpTool(Tool):
    name = "Jump"
    hint = "Click a place to jump to, or a creature to grab"

    def __init__(self, board: "Board") -> None:
        super().__init__(board)
        self.extend = False
        self.dc: dict[str, int] = {}

    def tints(self) -> list[Tint]:
        game, body, scene = self.game, self.body, self.board.view.scene
        tints = tiles(game, places.jumps(game, body, self.level, self.extend), theme.ACCENT, 0.34)
        if self.level is None and pull_at(game, body.at) == "down":
            level = places.jumps(game, body, body.at[2], self.extend)
            under = ((cell, scene.ground_under(cell)) for cell in level)
            drops = [(x, y, round(ground[2])) for (x, y, z), ground in under if ground and ground[2] < z]
            tints.append(Tint(drops, theme.WARNING))
        return tints

    def options(self) -> list[Command]:
        options = [self.toggle("Stretch", "extend", "Try an Athletics check to jump 2 ft higher (J5)")]
        if not self.board.team:
            options.append(Command("Set DCs", self._ask_dcs, tooltip="For this jump (J7)", selected=bool(self.dc)))
        return options

    def _ask_dcs(self) -> None:
        from sim.ui.forms import Entry, Form

        rules = self.game.rules
        usual = {"obstacle": rules.obstacle_dc, "landing": rules.landing_dc, "extend": rules.extend_dc}
        labels = {"Low obstacle": "obstacle", "Difficult landing": "landing", "Stretch": "extend"}

        def submit(answers: dict[str, Any]) -> None:
            if min(answers.values()) < 0 or max(answers.values()) > 100:
                raise ValueError("A DC must be from 0 to 100.")
            self.set("dc", {key: answers[label] for label, key in labels.items()})

        entries = [Entry(label, (usual | self.dc)[key]) for label, key in labels.items()]
        self.board.window.push(Form("DCs of this jump", entries, submit, "0 waives the check for a low obstacle."))

    def plan(self, aim: Aim) -> Plan:
        body, target = self.body, self.game.find(aim.token)
        if target and target is not body:
            order, end = commands.Jump(None, target.id, self.extend, self.dc), target.at
        elif aim.cell and not target:
            end = self._level_with_take_off(aim.cell)
            order = commands.Jump(end, None, self.extend, self.dc)
        else:
            return Plan()
        plan = self.planned([order], None)
        if not plan.refusal or self.board.match.ruling.force:
            found = self.board.foresee(plan)
            run_up = "Running" if jumping.Leap(self.game, body, end, target, self.extend).running else "Standing"
            kind = "pull-up" if found.leap_kind == "pull-up" else f"{found.leap_kind} jump"
            grab = f" to grab {self.board.name(target.id)}" if target else ""
            plan.words.insert(0, f"{run_up} {kind}{grab} · {found.feet} ft")
            self.warn(plan, provoked(self.game, body, found.leap, [body.side] * len(found.leap)))
            end = found.leap[-1] if found.leap else end
        ends = self.foot(body.at, body.side), self.foot(end, body.side)
        colour = theme.DANGER if plan.refusal else theme.TEXT
        plan.marks.append(lambda overlay: overlay.arc(*ends, 0.5 + dist(*ends) / 6, colour, bool(plan.refusal)))
        return self.cursor(plan, end, body.side)

    def _level_with_take_off(self, cell: Cell) -> Cell:
        """J2: a jump to a lower place is level, and ends in a fall."""
        at = self.body.at
        down = SIDE_STEPS[SIDES.index(pull_at(self.game, at))]
        x, y, z = (own if (aimed - own) * way > 0 else aimed for aimed, own, way in zip(cell, at, down, strict=True))
        return x, y, z


class _Steering(Tool):
    def __init__(self, board: "Board") -> None:
        super().__init__(board)
        self.level = self.body.at[2]

    def way(self, aim: Aim) -> tuple[Cell, Vector3] | None:
        """The cell or token that is aimed at, and how many cells away it is."""
        target = self.game.find(aim.token)
        cell = target.at if target else aim.cell
        return None if cell is None else (cell, Vector3(middle(cell)) - middle(self.body.at))

    def steered(self, plan: Plan, cell: Cell) -> Plan:
        if not plan.refusal or self.board.match.ruling.force:
            speed = self.board.foresee(plan).speeds.get(self.body.id, 0)
            plan.words[0] += f" · {speed} ft a round" if speed else " · comes to rest"
        ends = self.foot(self.body.at, self.body.side), self.foot(cell, self.body.side)
        plan.marks.insert(0, lambda overlay: overlay.line(ends, theme.MUTED, 1))
        return self.cursor(plan, cell, self.body.side)


class PushOffTool(_Steering):
    name = "Push off"
    hint = "Click a place to push off towards"

    def plan(self, aim: Aim) -> Plan:
        found = self.way(aim)
        if not found or not found[1]:
            return Plan()
        cell, (x, y, z) = found
        return self.steered(self.planned([commands.PushOff((x, y, z))], None, "Push off"), cell)


class ThrustTool(_Steering):
    name = "Thrust"
    hint = "Click where to be in a round's time"

    def _towards(self, velocity: Vector3) -> tuple[commands.Thrust, float, bool]:
        """As much of the change to a velocity as it has the thrust for, that change's size, and if it is all of it."""
        change = velocity - Vector3(*map(int, self.body.velocity)) / FOOT
        left = int(zero_g.thrust_left(self.game, self.body)) / FOOT
        whole = change.length() <= left or self.board.match.ruling.force or not left
        if not whole:
            change.scale_to_length(left)
        return commands.Thrust((change.x, change.y, change.z)), change.length(), whole

    def options(self) -> list[Command]:
        order, size, _ = self._towards(Vector3())
        still = "" if size else f"{self.board.name(self.body.id)} is at rest"
        return [Command("Brake", partial(self.board.do, [order]), disabled=still, tooltip="Thrust against the drift")]

    def plan(self, aim: Aim) -> Plan:
        if not (found := self.way(aim)):
            return Plan()
        order, size, whole = self._towards(found[1] * FEET_PER_CELL)
        if not size:
            return Plan()
        words = f"Thrust {size:.0f} ft" + ("" if whole else " (all it has)")
        return self.steered(self.planned([order], None, words), found[0])
