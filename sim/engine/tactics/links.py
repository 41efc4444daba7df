"""The ways from one place to another that are not steps: doors, jumps, drifts, teleports and transmat."""

from __future__ import annotations

from math import gcd
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim.engine import routes
from sim.engine.geometry import (
    CELL,
    DIRECTIONS,
    FOOT,
    NO_PULL,
    STILL,
    TOWARDS,
    Point,
    add,
    cube_cell,
    heading,
    is_zero,
    rise,
    scale,
    steps,
    subtract,
    times,
    unit,
    with_length,
    zero,
)
from sim.engine.rules import doors, jumping, platforms, space, teleporting, transmat, zero_g
from sim.engine.sites import ANY_SURFACE, FITS, IN_WATER, ON_LADDER, stands
from sim.engine.steps import LOOSE, Mover, cost_of, direction_of, mode_of
from sim.engine.tactics.aims import Aim
from sim.engine.tactics.courses import ROUND, Course
from sim.engine.tactics.kit import CLOSE, Kit
from sim.engine.terms import WALK
from sim.grid.model import Grid, Network

if TYPE_CHECKING:
    from sim.engine.game import Game

# A link's kind.
LET_GO: Final = 0  # what follows a step over an edge, with no command of its own
DOOR: Final = 1
JUMP: Final = 2
DRIFT: Final = 3
TELEPORT: Final = 4
TRANSMAT: Final = 5

SAFE_SPEED: Final = 9  # Z5: feet a round that no collision hurts at
_PER_DIE: Final = 20 * FOOT  # the detour that is worth a d6 less of harm
_FINEST_BEARING: Final = 3
_WIDEST_LOOK: Final = 12  # cells


def risk(course: Course, kit: Kit) -> i64:
    """As a detour: the harm, and then getting up."""
    return course.dice * _PER_DIE + (kit.pace * FOOT if course.dice else i64(0))


@final
@mypyc_attr(acyclic=True)
class Link:
    """To `cell`, at the `cost` of so many feet of walking."""

    def __init__(self, kind: i64, cell: i64, cost: i64, towards: Point, number: i64 = 0) -> None:
        self.kind = kind
        self.cell = cell
        self.cost = max(cost, CELL)
        self.towards = towards  # the cell to jump to, or a drift's direction
        self.number = number  # the door's or the network's, a drift's feet, or 1 for a jump with a run-up


@final
class Station:
    """A transmat node, and a box round all the cells that it serves."""

    def __init__(self, network: Network, number: i64, node: i64) -> None:
        self.network = network
        self.number = number
        self.node = node
        served = network.nodes[node]
        radius = 0 if served.pads else served.range // 5
        xs, ys, zs = zip(*(served.pads or (served.at,)), strict=True)
        self.low: Point = min(xs) - radius, min(ys) - radius, min(zs) - radius
        self.high: Point = max(xs) + radius, max(ys) + radius, max(zs) + radius
        self.used = False  # in the search under way


def stations(grid: Grid) -> list[Station]:
    return [
        Station(network, number, node)
        for number, network in enumerate(grid.networks)
        for node in range(len(network.nodes))
    ]


@final
class Surveyor:
    """Finds the links that leave a cell. It poses the creature's stand-in on an empty map, and asks the rules."""

    def __init__(self, game: Game, kit: Kit, mover: Mover) -> None:
        self.game = game
        self.kit = kit
        self.mover = mover
        self.body = kit.stand_in
        self.found: list[Link] = []

    def at(self, cell: i64) -> Surveyor:
        body, game = self.body, self.game
        body.cell, body.at = cell, game.terrain.point(cell)
        platforms.board(game, body)
        self.found = []
        return self

    def usual(self) -> list[Link]:
        game, body = self.game, self.body
        self._doors()
        if not body.sheet.gaits.fly and space.site(game, body) & FITS:
            if space.pull(game, body) == NO_PULL:
                self._drifts(1)
            else:
                self._jumps(False)
        return self.found

    def far_fetched(self, teleports: bool) -> list[Link]:
        """Those that are dear to find, for when the usual ones lead nowhere."""
        game, body = self.game, self.body
        if teleports:
            self._teleports()
        if not body.sheet.gaits.fly and space.site(game, body) & FITS:
            if space.pull(game, body) == NO_PULL:
                self._drifts(_FINEST_BEARING)
            else:
                self._jumps(True)
        return self.found

    def rests_at(self, cell: i64) -> bool:
        site = self.mover.full.at(cell)
        if not site & FITS:
            return False
        if self.body.sheet.gaits.fly or self.mover.footed(cell, site):
            return True
        return self.mover.pull(site) == NO_PULL and site & ANY_SURFACE != 0

    def follow(self, course: Course, kind: i64, cost: i64, towards: Point, number: i64) -> None:
        if not course.lost and course.dice <= self.kit.nerve and course.cell != self.body.cell:
            cost += course.time * self.kit.pace * FOOT // ROUND + risk(course, self.kit)
            self.found.append(Link(kind, course.cell, cost, towards, number))

    def let_go(self, direction: i64) -> list[Link]:
        course = Course(self.body).let_go(self.game, self.body.cell, direction)
        self.follow(course, LET_GO, 0, zero(), 0)
        return self.found

    def _doors(self) -> None:
        game, body, mover = self.game, self.body, self.mover
        for door in game.world.doors:
            if door.id and not door.open and not door.locked and doors.borders(game, body, door):
                game.world.set_door(door, True)
                for side in range(2 * door.axis, 2 * door.axis + 2):
                    step = mover.step(body.cell, TOWARDS[side], 0, 0)
                    beyond = body.cell + game.terrain.offsets[TOWARDS[side]]
                    if step & LOOSE:
                        course = Course(body).let_go(game, beyond, TOWARDS[side])
                        self.follow(course, DOOR, cost_of(step) + CELL, zero(), door.index)
                    elif step:
                        self.found.append(Link(DOOR, beyond, cost_of(step) + FOOT, zero(), door.index))
                game.world.set_door(door, False)

    def _jumps(self, any_bearing: bool) -> None:
        game, body, mover = self.game, self.body, self.mover
        site, pull = space.site(game, body), space.pull(game, body)
        if not stands(site, pull) or site & IN_WATER:
            return
        room_to_run = False
        edges: i64 = 0
        for direction in range(i64(DIRECTIONS)):
            if direction != STILL and not rise(pull, direction):
                step = mover.step(body.cell, direction, 0, 0)
                edges |= 1 << direction if step & LOOSE else i64(0)
                room_to_run = room_to_run or (step != 0 and not step & LOOSE and mode_of(step) == WALK)
        body.run_up = game.rules.run_up * FOOT if room_to_run else i64(0)
        down = unit(TOWARDS[pull])
        gauge = jumping.Leap(game, body, body.at, None, False)
        cells = min(2 * self.kit.pace, gauge.distance(game, body.sheet.strength) + body.creature.height // 2) // 5 + 1
        if any_bearing:
            self._slanting_jumps(edges, min(cells, _WIDEST_LOOK), down)
            return
        for direction in range(i64(DIRECTIONS)):
            for distance in range(2, cells + 1 if edges >> direction & 1 else i64(0)):
                if self._leap(times(unit(direction), distance)):
                    break
        height = min(self.kit.pace, gauge.rise(game, False) + body.creature.height * 3 // 2) // 5
        for up in range(1, height + 1):
            for direction in range(i64(DIRECTIONS)):
                way = subtract(unit(direction), times(down, up))
                if not rise(pull, direction) and (up > 1 or direction == STILL) and self._is_perch(add(body.at, way)):
                    self._leap(way)

    def _is_perch(self, at: Point) -> bool:
        terrain = self.game.terrain
        if not terrain.contains(at, self.body.side):
            return False
        cell = terrain.index(at)
        return self.rests_at(cell) or terrain.pulls[terrain.field(cell)] != space.pull(self.game, self.body)

    def _slanting_jumps(self, edges: i64, cells: i64, down: Point) -> None:
        side = 2 * cells + 1
        for number in range(side * side if edges else i64(0)):
            across, along = number % side - cells, number // side - cells
            way: Point = (across, along, 0) if down[2] else (across, 0, along) if down[1] else (0, across, along)
            if steps(way) > 1 and self._is_perch(add(self.body.at, way)):
                self._leap(way)

    def _leap(self, way: Point) -> bool:
        """True if there is no point in trying farther that way."""
        game, body = self.game, self.body
        to = add(body.at, way)
        if not game.terrain.contains(to, body.side):
            return True
        run_up, body.run_up = body.run_up, 0
        leap = jumping.Leap(game, body, to, None, False)
        body.run_up = run_up
        runs = leap.refusal is not None or leap.cost > self.kit.pace * FOOT
        if runs:
            leap = jumping.Leap(game, body, to, None, False)
        cost = leap.cost + (run_up if runs else i64(0))
        if leap.refusal is not None or cost > 2 * jumping.limit(game, body) or not len(leap.steps):
            return True
        end = game.terrain.index(leap.end)
        if self.mover.footed(end, self.mover.site(end)):
            self.found.append(Link(JUMP, end, cost + CELL, to, 1 if runs else 0))
            return True
        course = Course(body).let_go(game, end, direction_of(leap.steps[len(leap.steps) - 1]))
        self.follow(course, JUMP, cost + CELL, to, 1 if runs else 0)
        return leap.steps[len(leap.steps) - 1] & LOOSE != 0

    def _drifts(self, finest: i64) -> None:
        side = 2 * finest + 1
        for number in range(side * side * side):
            x, y, z = cube_cell((-finest, -finest, -finest), side, number)
            if gcd(x, y, z) == 1:
                self.drift((x, y, z), None)

    def drift(self, direction: Point, aim: Aim | None) -> list[Link]:
        """By thrust if it has any, which arrives gently, and otherwise by pushing off."""
        game, body = self.game, self.body
        thrust = body.creature.thrust
        if is_zero(direction) or not (thrust or self._can_push(direction)):
            return self.found
        velocity = with_length(direction, i64(SAFE_SPEED * FOOT) if thrust else zero_g.push_speed(body))
        course = Course(body, False, aim).drift(game, body.at, velocity, zero())
        start = self.kit.pace * FOOT // 2  # what is left of the turn is lost
        course.time = course.time * SAFE_SPEED // (SAFE_SPEED + thrust // 2)
        if aim is not None and course.met and aim.feet <= CLOSE:
            # Without thrust, only one who is sure to be stopped sets out for a point in the void.
            if thrust or not course.lost or self.rests_at(game.terrain.index(aim.low)):
                feet = 5 * steps(subtract(game.terrain.point(course.met), body.at))
                cost = start + course.time * self.kit.pace * FOOT // ROUND * feet // max(feet, course.feet)
                self.found.append(Link(DRIFT, course.met, cost, direction, feet))
        self.follow(course, DRIFT, start, direction, course.feet)
        if course.passed_hold:
            caught = Course(body, True).drift(game, body.at, velocity, zero())
            self.follow(caught, DRIFT, start, direction, caught.feet)
        return self.found

    def _can_push(self, direction: Point) -> bool:
        game, body = self.game, self.body
        if not zero_g.push_speed(body) or not space.site(game, body) & (ANY_SURFACE | ON_LADDER):
            return False
        return zero_g.Push(game, body, direction).refusal is None

    def _teleports(self) -> None:
        game, body = self.game, self.body
        source = body.creature.teleport
        if source is None:
            return
        cells: list[int] = []
        if source.through_walls:
            radius = min(source.range // 5, 2 * _WIDEST_LOOK)
            side = 2 * radius + 1
            for number in range(side * side * side):
                at = cube_cell(subtract(body.at, (radius, radius, radius)), side, number)
                if game.terrain.contains(at, body.side):
                    cells.append(game.terrain.index(at))
        else:
            teleporting.haunt(game, body, source)
            cells = [node.cell for node in routes.flood(game, body)]
        for cell in cells:
            if self.rests_at(cell):
                at = game.terrain.point(cell)
                if teleporting.cannot_reach(game, body, source, body.at, at) is None:
                    self.found.append(Link(TELEPORT, cell, self.kit.pace * FOOT, at))

    def teleport_towards(self, goal: Point) -> list[Link]:
        """As far along the line as it can, if it cannot simply walk that way."""
        game, body = self.game, self.body
        source, way = body.creature.teleport, subtract(goal, body.at)
        if source is None or is_zero(way):
            return self.found
        step = self.mover.step(body.cell, heading(scale(way, 1, steps(way))), 0, 0)
        if step and not step & LOOSE and cost_of(step) <= 2 * CELL:
            return self.found
        for cells in range(min(source.range // 5, steps(way) - 1), 1, -1):
            to = add(body.at, scale(way, cells, steps(way)))
            if game.terrain.contains(to, body.side) and self.rests_at(game.terrain.index(to)):
                if teleporting.cannot_reach(game, body, source, body.at, to) is None:
                    if teleporting.has_way(game, body, source, body.at, to):
                        self.found.append(Link(TELEPORT, game.terrain.index(to), self.kit.pace * FOOT, to))
                    break
        return self.found

    def transmats(self, sender: Station, stations: list[Station]) -> list[Link]:
        game, body, network = self.game, self.body, sender.network
        single = network.kind == "single"
        for station in stations:
            if station.network is not network or (station is sender) != single:
                continue
            low, high = station.low, station.high
            for z in range(max(0, low[2] - body.side + 1), min(game.terrain.size[2], high[2] + 1)):
                for y in range(max(0, low[1] - body.side + 1), min(game.terrain.size[1], high[1] + 1)):
                    for x in range(max(0, low[0] - body.side + 1), min(game.terrain.size[0], high[0] + 1)):
                        cell = game.terrain.index((x, y, z))
                        if self.rests_at(cell) and not transmat.cannot_carry(
                            game, network, body, body.at, (x, y, z), single
                        ):
                            self.found.append(Link(TRANSMAT, cell, self.kit.pace * FOOT, (x, y, z), sender.number))
        return self.found
