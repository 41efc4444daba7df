"""M6 and M8: taking a route, cell by cell, past whoever is watching."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from sim.engine import marks, routes
from sim.engine.body import HANGING, Body
from sim.engine.command import Refusal
from sim.engine.events import Moved
from sim.engine.geometry import CELL, FOOT, NO_PULL, Point, add, gap, measure, nearest_foot, side_of, span, steps, unit
from sim.engine.rules import (
    attacks,
    conditions,
    cover,
    gravity,
    momentum,
    platforms,
    resources,
    space,
    speeds,
    wrestling,
)
from sim.engine.sites import passes
from sim.engine.steps import HANGS, LEDGE, LOOSE, SQUEEZED, UNLIMITED, cost_of, direction_of, mode_of, state_after
from sim.engine.terms import CLIMB, JUMP, MODES, NO_MODE, NOBODY, ON_MAP, REACTION, TOTAL_COVER, WALK
from sim.grid.model import Cell

if TYPE_CHECKING:
    from sim.engine.game import Game


def cannot_stir(body: Body) -> Refusal | None:
    refusal = resources.unable(body)
    if refusal is None and body.creature.mounted:
        return Refusal("A4", "mounted", body.id)
    return refusal or (None if speeds.best(body) else Refusal("M1", "no_speed", body.id))


def cannot_move(body: Body) -> Refusal | None:
    refusal = cannot_stir(body)
    if refusal is None and (body.drifting() or body.pushed_off):
        return Refusal("Z3", "drifting", body.id)
    return refusal or (Refusal("G2", "falling", body.id) if body.fallen else None)


def move(game: Game, body: Body, to: Point, via: list[Cell] | None, mode: str | None) -> Refusal | None:
    if body.place != ON_MAP:
        return space.absent(body, body.id)
    route = routes.plan(game, body, to, via, mode)
    refusal = cannot_move(body) or route.refusal
    if refusal is not None and game.forced:
        return _force(game, body, to, via, mode, refusal)
    if game.stops(refusal):
        return refusal
    travel(game, body, route.steps, mode == "walk")
    return None


def _force(game: Game, body: Body, to: Point, via: list[Cell] | None, mode: str | None, why: Refusal) -> Refusal | None:
    """E6: by a route of any length if there is one, or else straight there."""
    route = routes.plan(game, body, to, via, mode, routes.LOOK_AHEAD)
    refusal = None if route.refusal is None else space.no_room(game, body, to)
    if refusal is not None or game.stops(why):
        return refusal
    momentum.halt(game, body)
    if route.refusal is None:
        travel(game, body, route.steps, mode == "walk")
    else:
        space.place(game, body, to, "E6", "placed")
    return None


def travel(game: Game, body: Body, route: vec[i64], on_foot: bool = False) -> None:
    """Take each step in turn, for as long as the way stays open, and then come to rest."""
    trail = Trail(game, body)
    watchers = threats(game, body, len(route))
    game.moving = body.index
    last: i64 = 0
    for step in route:
        ahead = add(body.at, unit(direction_of(step)))
        girth = body.creature.size - (1 if step & SQUEEZED else 0)
        if watchers is not None and _provoke(game, body, ahead, side_of(girth), watchers, trail):
            trail.disturbed = True
        if trail.disturbed:
            step = _still_open(game, body, step, trail)
            if not step:
                break
            girth = body.creature.size - (1 if step & SQUEEZED else 0)
        _take(game, body, step, ahead, girth)
        trail.add(body, step)
        last = step
        if game.cued:
            trail.pause(game, body)
            game.follow_up()
            trail.disturbed = True
    trail.tell(game, body)
    game.moving = NOBODY
    if body.place == ON_MAP:
        _arrive(game, body, last if body.cell == trail.cell else i64(0), on_foot, trail)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Trail:
    """A move so far. It is told in stretches, so that what interrupts it is told in its place."""

    def __init__(self, game: Game, body: Body) -> None:
        self.cell = body.cell
        self.disturbed = False
        self.keeps = game.telling or body.holding != NOBODY
        self.path: list[Cell] | None = [body.at] if self.keeps else None
        self.modes: list[str] | None = [] if self.keeps else None
        self.told: i64 = 0
        self.dragged: i64 = 0
        self.spent = body.spent

    def add(self, body: Body, step: i64) -> None:
        self.cell = body.cell
        if self.path is not None and self.modes is not None:
            self.path.append(body.at)
            crawls = mode_of(step) == WALK and body.has(marks.PRONE)
            self.modes.append("crawl" if crawls else MODES[mode_of(step)])

    def pause(self, game: Game, body: Body) -> None:
        """Bring the telling, and any body that is being dragged, up to date."""
        self.tell(game, body)
        if body.holding != NOBODY and self.path is not None and self.dragged < len(self.path) - 1:
            wrestling.drag(game, body, self.path, self.dragged)
            self.dragged = len(self.path) - 1

    def tell(self, game: Game, body: Body) -> None:
        if game.telling and self.path is not None and self.modes is not None and self.told < len(self.modes):
            feet, modes = nearest_foot(body.spent - self.spent), self.modes[self.told :]
            if modes[0] != "jump":
                game.events.append(Moved("M6", body.id, self.path[self.told :], modes, feet))
            self.told, self.spent = len(self.modes), body.spent


def _still_open(game: Game, body: Body, step: i64, trail: Trail) -> i64:
    """The step as it is after an interruption, or 0."""
    if body.cell != trail.cell or cannot_move(body) is not None:
        return 0
    if mode_of(step) == JUMP:
        return step if passes(space.site(game, body), direction_of(step)) else i64(0)
    mover = game.mover.of(body, game.bodies)
    if game.forced:
        mover.extend_to(UNLIMITED)
    return mover.step(body.cell, direction_of(step), body.spent, mover.state)


def _take(game: Game, body: Body, step: i64, ahead: Point, girth: i64) -> None:
    mode = mode_of(step)
    if mode == WALK and not body.has(marks.PRONE):
        body.run_up += i64(CELL) if step & LEDGE else measure(unit(direction_of(step)), game.rules.diagonals)
    else:
        body.run_up = 0
    body.spent += cost_of(step)
    body.gait = mode
    if mode != JUMP:
        body.odd_diagonal = state_after(step) & 1 != 0
        body.previous = body.previous if mode == CLIMB else mode
    space.relocate(game, body, ahead, girth)


def _arrive(game: Game, body: Body, last: i64, on_foot: bool, trail: Trail) -> None:
    if body.gait == JUMP:
        body.gait = NO_MODE
    space.make_room(game, body, "M3")
    if body.place != ON_MAP:
        return
    if not body.drifting():
        platforms.board(game, body)
    trail.pause(game, body)
    if last & LOOSE and space.pull(game, body) == NO_PULL:
        gravity.enter_zero_g(game, body, direction_of(last))
        wrestling.drift_as_one(game, body, True)
    elif last & LOOSE and on_foot:
        gravity.fall(game, body, 0)  # M6: a flier stays up unless told to walk
    if last & HANGS:
        body.prop = HANGING
    else:
        gravity.settle(game, body)


def threats(game: Game, body: Body, cells: i64) -> list[Body] | None:
    """The hostiles that could make an opportunity attack on one who goes this many cells."""
    found: list[Body] | None = None
    if not body.has(marks.DISENGAGED):
        for other in game.bodies:
            if (
                other.sheet.melee
                and other.hostile_to(body)
                and other.can_act()
                and resources.has(other, REACTION)
                and steps(space.between(other, body)) < cells + other.sheet.reach // 5
            ):
                if found is None:
                    found = []
                found.append(other)
    return found


def provokes(game: Game, watcher: Body, body: Body, at: Point, side: i64, ahead: Point, side_ahead: i64) -> bool:
    """M8: whether this step takes the body out of the reach of a watcher that sees it."""
    reach = watcher.creature.actions[watcher.sheet.opportunity].reach * FOOT
    diagonals = game.rules.diagonals
    if (
        not span(gap(watcher.at, watcher.side, at, side), diagonals)
        <= reach
        < span(gap(watcher.at, watcher.side, ahead, side_ahead), diagonals)
    ):
        return False
    view = cover.view(game, watcher.at, watcher.side, at, side)
    return (
        cover.level(view) != TOTAL_COVER
        and cover.could_see(watcher, body)
        and not wrestling.drags(body, watcher)
        and resources.in_stock(watcher, watcher.sheet.opportunity)
        and not conditions.caused_by(game, watcher, marks.SPARES_SOURCE, body)
    )


def _provoke(game: Game, body: Body, ahead: Point, side: i64, watchers: list[Body], trail: Trail) -> bool:
    struck = False
    for watcher in watchers:
        if (
            provokes(game, watcher, body, body.at, body.side, ahead, side)
            and body.cell == trail.cell
            and body.can_act()
            and resources.cannot_pay(watcher, REACTION) is None
            and game.luck.reacts(watcher, "opportunity attack")
        ):
            trail.pause(game, body)
            resources.pay(watcher, REACTION)
            resources.draw(game, watcher, watcher.sheet.opportunity)
            attacks.strike(game, watcher, watcher.creature.actions[watcher.sheet.opportunity], body, "M8")
            game.follow_up()
            struck = True
    return struck
