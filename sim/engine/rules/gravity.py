"""G2 and G3: falling, and crossing into and out of zero-g."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.body import FLOATING, HANGING, PERCHED, UNPROPPED, Body
from sim.engine.events import Fell
from sim.engine.geometry import FOOT, NO_PULL, STILL, TOWARDS, times, unit, with_length, zero
from sim.engine.rules import (
    airborne,
    carrying,
    conditions,
    harm,
    momentum,
    platforms,
    space,
    triggers,
    wrestling,
    zero_g,
)
from sim.engine.sites import ANY_SURFACE, IN_WATER, ON_LADDER, field_at, passes, stands
from sim.engine.terms import DEAD, NO_MODE, NOBODY, ON_MAP, TICKS_PER_ROUND
from sim.engine.terrain import G_UNIT

if TYPE_CHECKING:
    from sim.engine.game import Game
ENDINGS: Final = ("ground", "water", "zero-g", "floating", "falling", "gone")
ON_GROUND: Final = 0
INTO_WATER: Final = 1
INTO_ZERO_G: Final = 2
BETWEEN_FIELDS: Final = 3
NOT_YET: Final = 4
OFF_THE_MAP: Final = 5
_MOST_REBOUNDS: Final = 20  # off other bodies, in one fall


@final
class Drop:
    """The course of a fall through the terrain alone. `feet` is in thousandths."""

    def __init__(self, game: Game, size: i64, cell: i64, feet: i64) -> None:
        terrain, sites = game.terrain, game.world.sites(size)
        self.cells = vec[i64]([cell])
        self.feet = feet
        self.down: i64 = STILL
        self.ending: i64 = NOT_YET
        turned = False
        round_cells: i64 = 0  # how much of it one round's fall covers, if that is not all
        round_feet: i64 = 0
        while True:
            site = sites.at(cell)
            pull = terrain.pulls[field_at(site)]
            below = cell + terrain.offsets[TOWARDS[pull]]
            turned = turned or (self.down != STILL and self.down != TOWARDS[pull])
            if site & IN_WATER:
                self.ending = INTO_WATER
            elif pull == NO_PULL:
                self.ending = INTO_ZERO_G
            elif stands(site, pull):
                self.ending = ON_GROUND
            elif not passes(site, TOWARDS[pull]):
                self.ending = OFF_THE_MAP
            elif turned and below in self.cells:
                self.ending = BETWEEN_FIELDS
            else:
                if not round_cells and self.feet - feet >= game.rules.fall_per_round * G_UNIT:
                    round_cells, round_feet = len(self.cells), self.feet
                self.feet += weight_of(game, cell)
                self.down, cell = TOWARDS[pull], below
                self.cells = append(self.cells, cell)
                continue
            break
        # A fall in a circle ends at once, or under a strong pull it would go round for ever, a round at a time.
        if round_cells and self.ending != BETWEEN_FIELDS:
            self.cells, self.feet, self.ending = self.cells[:round_cells], round_feet, NOT_YET
        self.cell = self.cells[len(self.cells) - 1]

    def dice(self, game: Game) -> i64:
        return impact_dice(game, self.feet) if self.ending <= INTO_WATER else i64(0)


def weight_of(game: Game, cell: i64) -> i64:
    """G2: each cell that a body falls out of counts as 5 × g feet."""
    return 5 * game.terrain.strengths[game.terrain.field(cell)]


def impact_dice(game: Game, feet: i64) -> i64:
    return min(game.rules.fall_dice, feet // (10 * G_UNIT))


def settle_all(game: Game) -> None:
    """Let everything that has lost its support fall, and then part the grapples that no longer reach."""
    while game.unsettled:
        while game.unsettled:
            game.unsettled = False
            for body in game.bodies:
                if body.index != game.moving:
                    settle(game, body)
        if game.entangled:
            wrestling.part_the_parted(game)


def settle(game: Game, body: Body, came_from: i64 = 0) -> None:
    """`came_from` is the zero-g cell out of which it has just drifted."""
    if body.carrying != NOBODY and body.place == ON_MAP and conditions.limp(body):
        carrying.let_go(game, body, body.at)
    if body.place == ON_MAP:
        space.make_room(game, body, "M3")
    if body.place != ON_MAP:
        return
    if game.world.crafts:
        platforms.reframe(game, body)
    site = space.site(game, body)
    pull = game.terrain.pulls[field_at(site)]
    if body.creature.mounted:
        body.velocity = zero()
    elif pull == NO_PULL:
        body.fallen, body.falls_at, body.prop = 0, 0, UNPROPPED
        if came_from and site & IN_WATER:
            momentum.halt(game, body)
    else:
        speed = momentum.speed_of(body.velocity) if body.drifting() else i64(0)
        momentum.halt(game, body)
        if airborne.stays_up(body):
            body.fallen = body.falls_at = 0
        elif speed > 0 or (body.falls_at <= game.tick and (body.fallen > 0 or not _supported(game, body, site, pull))):
            fall(game, body, body.fallen + speed * G_UNIT, came_from)


def _supported(game: Game, body: Body, site: i64, pull: i64) -> bool:
    if stands(site, pull) or site & IN_WATER:
        body.prop = UNPROPPED
        return True
    if body.prop == PERCHED:
        return passes(site, TOWARDS[pull]) and space.in_the_way(game, body, TOWARDS[pull]) != NOBODY
    if body.prop == HANGING:
        return wrestling.borne(game, body)
    return body.prop == FLOATING or airborne.hangs_on(body, site, pull)


def fall(game: Game, body: Body, feet: i64, came_from: i64 = 0, rebounds: i64 = 0) -> None:
    drop = Drop(game, body.girth, body.cell, feet)
    perched = False
    if drop.ending != OFF_THE_MAP and body.blocks() and _taken(game, body, drop.cell):
        aside = (
            space.nearest_room(game, body, drop.cell, _side_towards(drop.down)) if rebounds < _MOST_REBOUNDS else i64(0)
        )
        if aside:
            drop.cells = append(drop.cells, aside)
            into_zero_g, drop.ending = drop.ending == INTO_ZERO_G, NOT_YET
            _come_down(game, body, drop, aside)
            if into_zero_g and space.pull(game, body) == NO_PULL:
                _drift_on(game, body, drop)
            else:
                fall(game, body, drop.feet, 0, rebounds + 1)
            return
        while len(drop.cells) > 1 and _taken(game, body, drop.cell):
            drop.cells = drop.cells[: len(drop.cells) - 1]
            drop.cell = drop.cells[len(drop.cells) - 1]
            drop.feet -= weight_of(game, drop.cell)
        perched, drop.ending = True, ON_GROUND
    _come_down(game, body, drop, drop.cell)
    body.fallen = body.falls_at = 0
    if drop.ending == OFF_THE_MAP:
        space.leave(game, body, "S1", "gone")
    elif drop.ending == BETWEEN_FIELDS:
        body.prop = FLOATING
    elif drop.ending == NOT_YET:
        body.fallen, body.falls_at, game.restless = drop.feet, game.tick + TICKS_PER_ROUND, True
    elif drop.ending == INTO_ZERO_G:
        if not (len(drop.cells) == 2 and drop.cell == came_from):
            _drift_on(game, body, drop)
    else:
        if perched:
            body.prop, game.entangled = PERCHED, True
        _land(game, body, drop)
    if game.world.crafts and body.place == ON_MAP:
        platforms.reframe(game, body)


def _drift_on(game: Game, body: Body, drop: Drop) -> None:
    """G3: its feet fallen become its speed."""
    speed = min(drop.feet // G_UNIT, game.rules.fall_per_round)
    body.fallen = body.falls_at = 0
    momentum.launch(game, body, times(unit(drop.down), speed * FOOT), "G3", "entered")


def _taken(game: Game, body: Body, cell: i64) -> bool:
    return space.occupant(game, cell, body.side, body.index) != NOBODY


def _side_towards(direction: i64) -> i64:
    for side in range(i64(NO_PULL)):
        if TOWARDS[side] == direction:
            return side
    return NO_PULL


def _come_down(game: Game, body: Body, drop: Drop, cell: i64) -> None:
    terrain = game.terrain
    if game.telling and (len(drop.cells) > 1 or drop.feet):
        path = [terrain.point(passed) for passed in drop.cells]
        game.events.append(
            Fell("G2", body.id, [(x, y, z) for x, y, z in path], drop.feet // G_UNIT, ENDINGS[drop.ending])
        )
    if game.watches_entries:
        for passed in drop.cells:
            triggers.notice_passing(game, body, terrain.point(passed))
    if cell != body.cell:
        space.relocate(game, body, terrain.point(cell), body.girth)
        partner = wrestling.partner(game, body)
        if partner is not None and partner.prop == HANGING:
            partner.prop = UNPROPPED  # J6: both fall
    body.gait, body.prop, body.run_up = NO_MODE, UNPROPPED, 0


def _land(game: Game, body: Body, drop: Drop) -> None:
    count = drop.dice(game)
    if count and body.life != DEAD and harm.impact(game, body, count, drop.ending == INTO_WATER, "G2", "fall"):
        conditions.knock_prone(game, body)


def enter_zero_g(game: Game, body: Body, direction: i64) -> None:
    """G3: one who walks or jumps in is at rest if it touches a surface, and otherwise drifts on."""
    if not space.site(game, body) & (ANY_SURFACE | ON_LADDER):
        momentum.launch(game, body, with_length(unit(direction), zero_g.push_speed(body)), "G3", "entered")
