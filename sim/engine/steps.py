"""The one step function: whether a creature can take a step, in which mode, and for how much (S4 to S6, M1 to M6).

A step is one word: its direction, mode and flags, the mover's `state` after it, and its cost. 0 is no step.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i16, i32, i64

from sim.engine import marks
from sim.engine.body import PERCHED, Body
from sim.engine.geometry import (
    AXES,
    BODY_DIAGONAL,
    CELL,
    DIRECTIONS,
    DX,
    DY,
    FACE_DIAGONAL,
    FOOT,
    NO_PULL,
    STILL,
    TOWARDS,
    cube_cell,
    opposite,
    rise,
)
from sim.engine.rules import speeds
from sim.engine.sites import FITS, IN_DIFFICULT, IN_WATER, ON_STAIRS, WAYS, Sites, field_at, holds, passes, stands
from sim.engine.terms import ALTERNATING, CLIMB, EQUAL, FLY, NO_MODE, SWIM, WALK

if TYPE_CHECKING:
    from sim.engine.world import World

SQUEEZED: Final = 1 << 8  # it ends squeezed
LOOSE: Final = 1 << 9  # it goes on foot out over nothing, or into zero-g, and so ends the move
LEDGE: Final = 1 << 10
CROWDED: Final = 1 << 11  # it ends in another body's cell
_STATE_SHIFT: Final = 12  # the state: bit 0 is S5's odd diagonal; the rest is 1 + O6's previous mode, for a Climber
HANGS: Final = 1 << 15  # J6: a jump's last cell, where the jumper tries for a grip
_COST_SHIFT: Final = 16
_SQUEEZES: Final = 2  # of a link between two positions, as is LEDGE
_BLOCKED: Final = -1
UNLIMITED: Final = 1 << 38


def direction_of(step: i64) -> i64:
    return step & 31


def mode_of(step: i64) -> i64:
    return step >> 5 & 7


def state_after(step: i64) -> i64:
    return step >> _STATE_SHIFT & 7


def cost_of(step: i64) -> i64:
    return step >> _COST_SHIFT


def leap(direction: i64, mode: i64) -> i64:
    """A free step that no rule of walking covers, such as one cell of a jump."""
    return direction | mode << 5


def priced(direction: i64, cost: i64) -> i64:
    return direction | cost << _COST_SHIFT


def bars(body: Body, other: Body) -> bool:
    """M3: whether the other's cells cannot be passed through."""
    return body.hostile_to(other) and not other.is_object() and abs(body.creature.size - other.creature.size) < 2


@final
class Mover:
    """One creature's means of moving, as they are now. `of` points it at a creature."""

    def __init__(self, world: World, diagonals: i64, occupants: vec[i16]) -> None:
        self.world: Final = world
        self.terrain: Final = world.terrain
        self.pulls, self.offsets = world.terrain.pulls, world.terrain.offsets
        self.diagonals = diagonals
        self.occupants = occupants
        self.bodies: list[Body] = []
        self.index: i64 = 0
        self.size: i64 = -1
        self.full = self.small = world.sites(2)
        self.walk: i64 = 0  # each is how far into the turn's movement that mode may still be used
        self.fly: i64 = 0
        self.swim: i64 = 0
        self.climb: i64 = 0
        self.swim_extra: i64 = 0
        self.climb_extra: i64 = 0
        self.crawl: i64 = 0
        self.perch: i64 = 0
        self.state: i64 = 0
        self.climber = False
        self.magnetic = False
        self.minds_bodies = True
        self.phantom = False  # X1: it flies through anything that it could squeeze along, and pays only the length

    def of(self, body: Body, bodies: list[Body]) -> Mover:
        self.bodies, self.index = bodies, body.index
        size = body.creature.size
        if size != self.size:
            self.size, self.full, self.small = size, self.world.sites(size), self.world.sites(max(0, size - 1))
        gaits = body.sheet.gaits
        self.walk, self.fly = self._budget(body, WALK), self._budget(body, FLY) if gaits.fly else i64(0)
        self.swim_extra = 0 if gaits.swim or gaits.from_origin else 1
        self.climb_extra = 0 if gaits.climb or gaits.from_origin else 1
        self.swim = self.walk if self.swim_extra else self._budget(body, SWIM)
        self.climb = self.walk if self.climb_extra else self._budget(body, CLIMB)
        self.crawl = 1 if body.has(marks.PRONE) else 0
        self.perch = body.cell if body.prop == PERCHED else i64(0)
        self.climber, self.magnetic = gaits.climber, body.creature.magnetic
        self.state = (1 if body.odd_diagonal else 0) | ((body.previous + 1) << 1 if self.climber else i64(0))
        self.minds_bodies, self.phantom = True, False
        return self

    def _budget(self, body: Body, mode: i64) -> i64:
        return speeds.allowance(self.bodies, body, speeds.speed(body, mode)) * FOOT

    def keep_to(self, mode: i64) -> None:
        self.walk = self.walk if mode == WALK else i64(0)
        self.fly = self.fly if mode == FLY else i64(0)
        self.swim = self.swim if mode == SWIM else i64(0)
        self.climb = self.climb if mode == CLIMB else i64(0)

    def extend_to(self, limit: i64) -> None:
        """Let every mode that it has go on to `limit`, as it could over several turns."""
        self.walk = limit if self.walk else i64(0)
        self.fly = limit if self.fly else i64(0)
        self.swim = limit if self.swim else i64(0)
        self.climb = limit if self.climb else i64(0)
        self.climber = False
        self.state &= 1

    def haunt(self, limit: i64) -> None:
        self.walk = self.swim = self.climb = self.crawl = self.state = 0
        self.fly = limit
        self.phantom, self.minds_bodies, self.climber = True, False, False

    def on_foot(self) -> bool:
        return self.walk | self.swim | self.climb != 0

    def limit(self) -> i64:
        return max(max(self.walk, self.fly), max(self.swim, self.climb))

    def site(self, cell: i64) -> i64:
        """S4: where it does not fit, it is the smaller cube."""
        site = self.full.at(cell)
        return site if site & FITS else self.small.at(cell)

    def pull(self, site: i64) -> i64:
        field = field_at(site)  # apart, so that the compiled lookup takes no reference
        return self.pulls[field]

    def directions(self, cell: i64) -> i64:
        """A bit for each direction that is worth pricing."""
        ways = (self.full.at(cell) | self.small.at(cell)) & WAYS if self.fly else i64(0)
        if not self.on_foot():
            return ways
        strides = i64(self.full.strides[cell])
        return ways | (strides if strides else self._find_strides(cell)) & WAYS

    def _find_strides(self, cell: i64) -> i64:
        strides: i64 = FITS
        here = self.site(cell)
        for direction in range(i64(DIRECTIONS)):
            link = self._link(cell, here, direction)
            if link != _BLOCKED:
                there = self.site(cell + self.offsets[direction])
                if self._footwork(here, there, direction, link, True, True) != NO_MODE:
                    strides |= 1 << direction
        self.full.strides[cell] = i32(strides)
        return strides

    def _link(self, cell: i64, here: i64, direction: i64) -> i64:
        """How the terrain lets it by: straight, over a LEDGE, squeezing, or not at all."""
        if passes(self.full.at(cell), direction):
            return 0
        if self._ledge(self.full, cell, self.pull(here), direction):
            return LEDGE
        if self.small is self.full:
            return _BLOCKED
        squeezes = self.full.fits(cell) or not self.full.fits(cell + self.offsets[direction])
        if passes(self.small.at(cell), direction):
            return _SQUEEZES if squeezes else 0
        if self._ledge(self.small, cell, self.pull(here), direction):
            return LEDGE | (_SQUEEZES if squeezes else 0)
        return _BLOCKED

    def _ledge(self, sites: Sites, cell: i64, pull: i64, direction: i64) -> bool:
        """M4: up and then across, or across and then down. In zero-g, round a corner either way."""
        if AXES[direction] != 2:
            return False
        if pull == NO_PULL:
            first = STILL + (DX[direction] if DX[direction] else 3 * DY[direction])
            return self._bend(sites, cell, first, direction) or self._bend(
                sites, cell, direction - first + STILL, direction
            )
        return rise(pull, direction) != 0 and self._bend(sites, cell, _above_the_lower(pull, direction), direction)

    def _bend(self, sites: Sites, cell: i64, first: i64, direction: i64) -> bool:
        corner = cell + self.offsets[first]
        return passes(sites.at(cell), first) and passes(sites.at(corner), direction - first + STILL)

    def _footwork(self, here: i64, there: i64, direction: i64, link: i64, footed: bool, magnetic: bool) -> i64:
        """M4 to M6, Z1: the mode of a step that is not flown."""
        if there & IN_WATER:
            return SWIM if footed or not link & LEDGE else NO_MODE
        if not footed:
            return NO_MODE
        pull = self.pull(here)
        pull_there = pull if field_at(there) == field_at(here) else self.pull(there)
        if pull == NO_PULL:
            return CLIMB if stands(there, pull_there) or holds(there, pull_there, magnetic) else NO_MODE
        up = rise(pull, direction)
        if stands(there, pull_there):
            if up <= 0 or rise(pull_there, direction) == 0 or (link & LEDGE and here & ON_STAIRS):
                return WALK
            return CLIMB if link & LEDGE or here & IN_WATER or holds(here, pull, magnetic) else NO_MODE
        if holds(there, pull_there, magnetic):
            return CLIMB
        return WALK if up == 0 else NO_MODE

    def footed(self, cell: i64, site: i64) -> bool:
        pull = self.pull(site)
        return stands(site, pull) or site & IN_WATER != 0 or holds(site, pull, self.magnetic) or cell == self.perch

    def crowding(self, cell: i64) -> i64:
        """M3: 0 if it would share no cell there, CROWDED if it would, and less than 0 if a hostile bars the way."""
        if self.full.side == 1 and not self.occupants[cell]:
            return 0
        side = self.full.side if self.full.side == 1 or self.full.fits(cell) else self.small.side
        crowding: i64 = 0
        for number in range(side * side * side):
            x, y, z = cube_cell((0, 0, 0), side, number)
            occupant = i64(self.occupants[cell + x + y * self.terrain.row + z * self.terrain.layer]) - 1
            if occupant >= 0 and occupant != self.index:
                if bars(self.bodies[self.index], self.bodies[occupant]):
                    return _BLOCKED
                crowding = CROWDED
        return crowding

    def step(self, cell: i64, direction: i64, spent: i64, state: i64) -> i64:
        here, to = self.full.at(cell), cell + self.offsets[direction]
        link: i64 = 0
        flags = direction
        if passes(here, direction):
            there = self.full.at(to)
        else:
            here = self.site(cell)
            link = self._link(cell, here, direction)
            if link == _BLOCKED:
                return 0
            there = self.site(to)
            flags |= link & LEDGE | (0 if self.full.fits(to) else SQUEEZED)
        pull = self.pull(here)
        level_ledge = link & LEDGE != 0 and pull != NO_PULL
        if self.minds_bodies:
            crowding = self.crowding(to)
            if crowding < 0 or (
                level_ledge and self.crowding(cell + self.offsets[_above_the_lower(pull, direction)]) < 0
            ):
                return 0
            flags |= crowding

        length: i64 = CELL
        if self.diagonals != EQUAL and AXES[direction] > 1 and not level_ledge:
            if self.diagonals == ALTERNATING:
                length += CELL * (state & 1)
                state ^= 1
            else:
                length = FACE_DIAGONAL if AXES[direction] == 2 else BODY_DIAGONAL

        # M2: each of these adds the length once more.
        hindrances = self.crawl + (1 if link & _SQUEEZES and not self.phantom else 0)
        flown = length * (1 + hindrances + (1 if flags & CROWDED else 0))
        flies = spent + flown <= self.fly and not link & LEDGE and (self.phantom or not there & IN_WATER)
        mode = self._footwork(here, there, direction, link, self.footed(cell, here), self.magnetic)
        if mode != NO_MODE:
            hindrances += 1 if flags & CROWDED or there & IN_DIFFICULT else 0
            budget = self.walk
            if mode == SWIM:
                hindrances, budget = hindrances + self.swim_extra, self.swim
            elif mode == CLIMB:
                hindrances, budget = hindrances + self.climb_extra, self._climbing_budget(state)
            elif not stands(there, self.pull(there)):
                flags |= LOOSE
            cost = length * (1 + hindrances)
            if spent + cost <= budget and not (flies and (flown < cost or flags & LOOSE)):
                return self._word(flags, mode, state, cost)
        return self._word(flags & ~LOOSE, FLY, state, flown) if flies else i64(0)

    def _climbing_budget(self, state: i64) -> i64:
        if not self.climber or not self.climb:
            return self.climb
        body = self.bodies[self.index]
        return speeds.allowance(self.bodies, body, speeds.previous_movement(body, (state >> 1) - 1)) * FOOT

    def _word(self, flags: i64, mode: i64, state: i64, cost: i64) -> i64:
        if self.climber and mode != CLIMB:
            state = state & 1 | (mode + 1) << 1
        return flags | mode << 5 | state << _STATE_SHIFT | cost << _COST_SHIFT


def _above_the_lower(pull: i64, direction: i64) -> i64:
    """From the start of a ledge step, the way to the cell above the lower of its two."""
    up = opposite(TOWARDS[pull])
    return up if rise(pull, direction) > 0 else direction + up - STILL
