"""Where a drift or a fall would end, by the terrain alone."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim.engine.body import Body
from sim.engine.geometry import FOOT, NO_PULL, Point, add, is_zero, length, times, unit, with_length, zero
from sim.engine.mass import Mass
from sim.engine.rules import gravity, momentum, zero_g
from sim.engine.sites import ANY_SURFACE, IN_WATER, ON_LADDER, field_at, holds, passes
from sim.engine.tactics.aims import Aim
from sim.engine.terrain import G_UNIT

if TYPE_CHECKING:
    from sim.engine.game import Game
ROUND: Final = 64  # a course's time is in these parts of a round
_MOST_LEGS: Final = 4  # of falling and drifting in turn


@final
@mypyc_attr(acyclic=True)
class Course:
    """It ends at `cell` after `time`, with `dice` d6 of harm at stake, unless the body is `lost`."""

    def __init__(self, body: Body, catching: bool = False, aim: Aim | None = None) -> None:
        self.body = body
        self.catching = catching
        self.aim = aim
        self.cell: i64 = 0
        self.time: i64 = 0
        self.dice: i64 = 0
        self.lost = False
        self.legs: i64 = 0
        self.passed_hold = False
        self.feet: i64 = 0  # of the first leg, if it is a drift
        self.met: i64 = 0  # the first cell of a drift that meets the aim

    def drift(self, game: Game, at: Point, velocity: Point, offset: Point) -> Course:
        terrain, body = game.terrain, self.body
        sites, mass = game.world.sites(body.girth), Mass("", 0, at)
        mass.velocity, mass.offset = velocity, offset
        speed, aim = momentum.speed_of(velocity), self.aim
        cell = came_from = terrain.index(at)
        site = sites.at(cell)
        moments: i64 = 0
        falls = False
        while not is_zero(velocity):
            wait = momentum.due(mass)
            momentum.coast(mass, wait)
            moments += wait
            direction = momentum.crossing(mass)
            if not passes(site, direction):
                self.lost = momentum.leaves_map(game, mass.at, body.side, site, direction)
                break
            momentum.enter_next_cell(mass, direction)
            came_from, cell, mass.at = cell, cell + terrain.offsets[direction], add(mass.at, unit(direction))
            site = sites.at(cell)
            falls = terrain.pulls[field_at(site)] != NO_PULL
            if falls or site & IN_WATER:
                break
            if aim is not None and not self.met and aim.met(game, mass.at, body.side):
                self.met = cell
            if holds(site, NO_PULL, body.creature.magnetic):
                self.passed_hold = True
                if self.catching:
                    break
        time = moments * ROUND // (momentum.MOMENTS * 60)
        if not self.legs:
            self.feet = time * length(velocity) // (ROUND * FOOT)
        self.cell, self.time, self.legs = cell, self.time + time, self.legs + 1
        if falls and not body.sheet.gaits.fly:
            return self.fall(game, cell, speed, came_from)
        self.dice += i64(0) if falls or site & IN_WATER else speed // 10
        return self

    def fall(self, game: Game, cell: i64, speed: i64 = 0, came_from: i64 = 0) -> Course:
        drop = gravity.Drop(game, self.body.girth, cell, speed * G_UNIT)
        self.cell, self.dice, self.legs = drop.cell, self.dice + drop.dice(game), self.legs + 1
        if drop.ending == gravity.INTO_ZERO_G and self.legs < _MOST_LEGS:
            if drop.cell == came_from:
                return self
            velocity = times(unit(drop.down), drop.feet // G_UNIT * FOOT)
            return self.drift(game, game.terrain.point(drop.cell), velocity, zero())
        self.lost = drop.ending > gravity.INTO_WATER
        return self

    def let_go(self, game: Game, cell: i64, direction: i64) -> Course:
        """G2, G3: a step or a jump has ended here, with nothing to stand on."""
        site = game.world.sites(self.body.girth).at(cell)
        if game.terrain.pulls[field_at(site)] != NO_PULL:
            return self.fall(game, cell)
        if site & (ANY_SURFACE | ON_LADDER):
            self.cell = cell
            return self
        velocity = with_length(unit(direction), zero_g.push_speed(self.body))
        return self.drift(game, game.terrain.point(cell), velocity, zero())
