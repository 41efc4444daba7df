"""Chapter J and O5: long and high jumps."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import PERCHED, Body
from sim.engine.command import Refusal
from sim.engine.events import Jumped
from sim.engine.geometry import (
    FOOT,
    NO_PULL,
    TOWARDS,
    Point,
    add,
    cube_cell,
    dot,
    feet_up,
    heading,
    is_zero,
    measure,
    nearest_foot,
    opposite,
    overlaps,
    same,
    scale,
    steps,
    subtract,
    times,
    unit,
)
from sim.engine.rules import conditions, cover, moving, rolls, space, speeds, wrestling
from sim.engine.sites import IN_DIFFICULT, IN_WATER, field_at, holds, passes, stands
from sim.engine.steps import HANGS, LOOSE, SQUEEZED, direction_of, leap
from sim.engine.terms import ACROBATICS, ATHLETICS, JUMP, NOBODY, ON_MAP, TOTAL_COVER
from sim.engine.terrain import G_UNIT
from sim.grid.model import Cell
from sim.grid.tables import LOW

if TYPE_CHECKING:
    from sim.engine.game import Game
HIGH_JUMP: Final = 3
EXTENDED_JUMP: Final = 5
FORBIDDEN: Final = -1  # J7: in place of the DC of the check for height


@final
class Leap:
    """A jump as planned: `refusal` is the rules' answer, and `possible` whether the Architect could still allow it."""

    def __init__(self, game: Game, body: Body, to: Point, target: Body | None, extend: bool) -> None:
        self.body = body
        self.target = target
        self.pull = space.pull(game, body)
        self.running = body.run_up >= game.rules.run_up * FOOT
        self.steps: vec[i64] = vec[i64]()
        self.end = body.at
        self.kind = "long"
        self.height: i64 = 0  # of what a high jump must reach, in feet
        self.cleared: i64 = 0  # a long jump's gap, fixed-point
        self.cost: i64 = 0
        self.over_low = False
        self.extends = extend and not body.sheet.gaits.from_origin
        self.possible = False
        self.refusal: Refusal | None = None
        if self.pull == NO_PULL:
            self.refusal = Refusal("Z1", "no_jump_in_zero_g", body.id)
            return
        way = subtract(to, body.at) if target is None else space.between(body, target)
        down = unit(TOWARDS[self.pull])
        up = -dot(way, down)
        across = add(way, times(down, up))
        if is_zero(way) or up < 0 or (up and steps(across) > 1):
            self.refusal = Refusal("J2", "already_there" if is_zero(way) else "not_level", body.id)
        elif up:
            self._plan_high(game, up, across)
        else:
            self.extends = False
            self._plan_long(game, way)

    def distance(self, game: Game, feet: i64) -> i64:
        """J1, J7: halved without a run-up, and divided by g. O5 has neither."""
        body = self.body
        if body.sheet.gaits.from_origin:
            return max(0, speeds.speed(body, JUMP) - body.jumped // FOOT)
        strength = game.terrain.strengths[game.terrain.field(body.cell)]
        return max(0, feet) * G_UNIT // (strength if self.running else 2 * strength)

    def rule(self) -> str:
        if self.target is None and self.kind == "long":
            return "J2"
        return "J5" if self.target is None and self.kind == "high" else "J6"

    def rise(self, game: Game, extended: bool) -> i64:
        return self.distance(
            game, (EXTENDED_JUMP if extended else HIGH_JUMP) + rolls.modifier(self.body.sheet.strength)
        )

    def _add(self, game: Game, direction: i64) -> bool:
        """One more cell, if nothing is in the way."""
        body, cell = self.body, game.terrain.index(self.end)
        if not passes(game.world.sites(body.girth).at(cell), direction):
            self.refusal = Refusal(self.rule(), "jump_blocked", "")
            return False
        other = space.occupant(game, cell + game.terrain.offsets[direction], body.side, body.index)
        if other != NOBODY and game.bodies[other].hostile_to(body) and not game.bodies[other].is_object():
            self.refusal = Refusal(self.rule(), "jump_blocked", game.bodies[other].id)
            return False
        self.steps = append(self.steps, leap(direction, JUMP) | (SQUEEZED if body.squeezed() else 0))
        self.end = add(self.end, unit(direction))
        return True

    def _site(self, game: Game) -> i64:
        return game.world.sites(self.body.girth).at(game.terrain.index(self.end))

    def _finish(self, game: Game, flag: i64) -> None:
        other = space.occupant(game, game.terrain.index(self.end), self.body.side, self.body.index)
        self.possible = other == NOBODY
        if other != NOBODY:
            self.refusal = Refusal("M3", "occupied", game.bodies[other].id)
        elif len(self.steps):
            self.steps[len(self.steps) - 1] |= flag

    def _plan_long(self, game: Game, way: Point) -> None:
        """J2. G3 ends it in the first zero-g cell."""
        body, count, diagonals = self.body, steps(way), game.rules.diagonals
        for number in range(1, count + (1 if self.target is None else 0)):
            if not self._add(game, heading(subtract(add(body.at, scale(way, number, count)), self.end))):
                return
            if game.terrain.pulls[field_at(self._site(game))] == NO_PULL:
                break
        site = self._site(game)
        pull = game.terrain.pulls[field_at(site)]
        self.cost = measure(subtract(self.end, body.at), diagonals)
        gap_cells = max(0, len(self.steps) - (body.side if self.target is None else i64(0)))
        self.cleared = measure(scale(way, gap_cells, count), diagonals)
        self.over_low = self._passes_over_low(game)
        catches = self.target is not None or (not stands(site, pull) and holds(site, pull, body.creature.magnetic))
        clears = self.distance(game, body.sheet.strength) + (body.creature.height // 2 if catches else i64(0))
        if self.cleared > clears * FOOT:
            self.refusal = self._too_wide(clears)
        self._finish(game, HANGS if self.target is not None else LOOSE if pull == NO_PULL else 0)

    def _passes_over_low(self, game: Game) -> bool:
        """J3: the cells of the take-off and of the landing do not count."""
        body, at = self.body, self.body.at
        for step in self.steps:
            at = add(at, unit(direction_of(step)))
            for number in range(body.side * body.side * body.side):
                cell = cube_cell(at, body.side, number)
                if game.terrain.word(game.terrain.index(cell)) & LOW and not (
                    overlaps(body.at, body.side, cell, cell) or overlaps(self.end, body.side, cell, cell)
                ):
                    return True
        return False

    def _too_wide(self, clears: i64) -> Refusal:
        body, gap = self.body, feet_up(self.cleared)
        if body.sheet.gaits.from_origin:
            return Refusal("O5", "gap_too_wide", body.id, gap, clears)
        reason = "gap_too_wide_running" if self.running else "gap_too_wide_standing"
        return Refusal(self.rule(), reason, body.id, gap, clears)

    def _plan_high(self, game: Game, up: i64, across: Point) -> None:
        """J5, J6: straight up, and then onto the ledge."""
        body, upward = self.body, opposite(TOWARDS[self.pull])
        self.kind, self.height = "high", 5 * (up if self.target is None else up + body.side - 1)
        adrift = False
        for _ in range(up if self.target is None else up - 1):
            if not self._add(game, upward):
                return
            adrift = game.terrain.pulls[field_at(self._site(game))] == NO_PULL
            if adrift:
                self.height = 5 * len(self.steps)
                break
        if self.target is None and not adrift and not is_zero(across) and not self._add(game, heading(across)):
            return
        rise = self.rise(game, self.extends)
        self.cost = self.cost_at(game, rise)
        if self.cost < 0:
            self.cost = self.height * FOOT
            rule = "O5" if body.sheet.gaits.from_origin else "J6"
            self.refusal = Refusal(rule, "too_high", body.id, self.height, rise + self.arms(game))
        self._finish(game, HANGS if self.target is not None else LOOSE if adrift else 0)

    def arms(self, game: Game) -> i64:
        """J6: how far above its rise it can catch hold, if there is anything there to catch."""
        site = self._site(game)
        pull = game.terrain.pulls[field_at(site)]
        grip = self.target is not None or stands(site, pull) or holds(site, pull, self.body.creature.magnetic)
        return self.body.creature.height * 3 // 2 if grip else i64(0)

    def cost_at(self, game: Game, rise: i64) -> i64:
        """What a high jump with this rise costs, or -1 if it falls short."""
        if self.height > rise + self.arms(game):
            return -1
        if self.target is not None:
            return min(rise, self.height) * FOOT
        onto = 5 if len(self.steps) * 5 > self.height else 0
        return ((self.height if self.height <= rise else 2 * self.height) + onto) * FOOT


def limit(game: Game, body: Body) -> i64:
    return speeds.allowance(game.bodies, body, speeds.on_foot(body)) * FOOT


def _cannot_take_off(game: Game, body: Body) -> Refusal | None:
    refusal = moving.cannot_move(body)
    if refusal is None and body.has(marks.PRONE):
        return Refusal("J1", "jump_while_prone", body.id)
    site = space.site(game, body)
    if refusal is None and (site & IN_WATER or not (stands(site, space.pull(game, body)) or body.prop == PERCHED)):
        return Refusal("J1", "no_footing", body.id)
    return refusal


def _nowhere_to_jump(game: Game, body: Body, to: Cell | None, grab: str | None) -> Refusal | None:
    """What no ruling can mend."""
    if body.place != ON_MAP:
        return space.absent(body, body.id)
    if grab is not None:
        return wrestling.opponent(game, body, grab)
    if to is None:
        return Refusal("J2", "no_target", "jump")
    return None if game.terrain.contains(to) else Refusal("S1", "off_map", body.id)


def _cannot_jump(game: Game, body: Body, plan: Leap, dcs: dict[str, int]) -> Refusal | None:
    refusal = _cannot_take_off(game, body) or plan.refusal
    refusal = refusal or speeds.lacks(plan.rule(), body, plan.cost, limit(game, body))
    if refusal is None and plan.extends and dcs.get("extend", 0) == FORBIDDEN:
        return Refusal("J7", "no_extending", body.id)
    refusal = refusal or conditions.cannot_approach(game, body, plan.end)
    target = plan.target
    if refusal is not None or target is None:
        return refusal
    shielded = cover.level(cover.view(game, plan.end, body.side, target.at, target.side)) == TOTAL_COVER
    return wrestling.cannot_wrestle(body, target) or (Refusal("S7", "total_cover", target.id) if shielded else None)


def jump(
    game: Game, body: Body, to: Cell | None, grab: str | None, extend: bool, dcs: dict[str, int]
) -> Refusal | None:
    refusal = _nowhere_to_jump(game, body, to, grab)
    if refusal is not None:
        return refusal
    target = None if grab is None else game.body(grab)
    plan = Leap(game, body, body.at if to is None else to, target, extend)
    if not plan.possible:
        return plan.refusal
    refusal = _cannot_jump(game, body, plan, dcs)
    if game.stops(refusal):
        return refusal
    rise = plan.rise(game, plan.extends)
    if plan.extends and not rolls.check(game, body, ATHLETICS, dcs.get("extend", game.rules.extend_dc), "J5"):
        rise = plan.rise(game, False)
        plan.cost = plan.cost_at(game, rise)
        if plan.cost < 0 or body.spent + plan.cost > limit(game, body):
            plan.kind, plan.cost, plan.steps = "short", rise * FOOT, vec[i64]()
    if plan.kind == "high" and target is None and plan.height > rise:
        plan.kind = "pull-up"
    body.jumped += plan.cleared + min(rise, plan.height) * FOOT
    _fly(game, body, plan, dcs)
    return None


def _fly(game: Game, body: Body, plan: Leap, dcs: dict[str, int]) -> None:
    start, target = body.at, plan.target
    body.spent += plan.cost
    if game.telling:
        path: list[Cell] = [start]
        for step in plan.steps:
            path.append(add(path[-1], unit(direction_of(step))))
        game.events.append(Jumped(plan.rule(), body.id, path, plan.kind, plan.running, nearest_foot(plan.cost)))
    if plan.kind == "short":
        return
    obstacle = dcs.get("obstacle", game.rules.obstacle_dc)
    trips = plan.over_low and obstacle > 0 and not rolls.check(game, body, ATHLETICS, obstacle, "J3")
    moving.travel(game, body, plan.steps)
    if target is not None:
        game.unsettled = game.entangled = True
        arrived = body.can_act() and target.blocks() and same(body.at, plan.end)
        if arrived and not wrestling.seize(game, body, target) and plan.height:
            space.shift(game, body, start, "J6", "displaced")  # it ends where it began
        game.follow_up()
    if _stumbles(game, body, dcs.get("landing", game.rules.landing_dc)) or trips:
        conditions.knock_prone(game, body)


def _stumbles(game: Game, body: Body, dc: i64) -> bool:
    """J4. One that a fall has already laid low makes no check."""
    if not body.can_act() or body.has(marks.PRONE):
        return False
    site = space.site(game, body)
    rough = site & IN_DIFFICULT != 0 and stands(site, space.pull(game, body))
    return rough and not rolls.check(game, body, ACROBATICS, dc, "J4")
