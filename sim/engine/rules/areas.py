"""E1: spheres, cubes, cones and lines in three dimensions."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.events import Burst
from sim.engine.geometry import (
    FOOT,
    Point,
    add,
    cube_cell,
    dot,
    gap,
    nearest_cell,
    overlaps,
    span,
    steps,
    subtract,
    zero,
)
from sim.engine.lines import OPEN, centre, trace
from sim.engine.rules import actions, airborne, cover, outcomes, space
from sim.engine.spec import Action
from sim.engine.terms import ALLY, CONE, CUBE, LINE, NOBODY, SELF, SPHERE, TOTAL_COVER
from sim.grid.model import Cell

if TYPE_CHECKING:
    from sim.engine.game import Game


@final
@mypyc_attr(acyclic=True)
class Area:
    """An action's area, as aimed. Cover is judged from `origin`."""

    def __init__(self, game: Game, user: Body, action: Action, aim: Point) -> None:
        self.shape = action.shape
        self.feet = action.extent
        self.diagonals = game.rules.diagonals
        self.directed = action.shape == CONE or action.shape == LINE
        around_user = action.aim == SELF and not self.directed
        self.spared = user.index if self.directed or (around_user and action.outcome.heal is None) else i64(NOBODY)
        self.origin = user.at if around_user else nearest_cell(user.at, user.side, aim) if self.directed else aim
        self.side = user.side if around_user else i64(1)
        self.axis = subtract(aim, self.origin)

    def covers(self, cell: Point) -> bool:
        away = gap(self.origin, self.side, cell, 1)
        if self.shape == CUBE:
            # A cube of even side has the aim just short of its middle.
            cells = max(1, self.feet // 5)
            low = (cells - 1) >> 1
            return overlaps(add(away, (low, low, low)), 1, zero(), (cells - 1, cells - 1, cells - 1))
        if span(away, self.diagonals) > self.feet * FOOT:
            return False
        if self.shape == SPHERE:
            return True
        along, scale = dot(away, self.axis), dot(self.axis, self.axis)
        off_axis = dot(away, away) * scale - along * along  # squared, times `scale`
        # A cone is as wide as it is long; a line is 5 ft wide, and has no gaps on a slant.
        return along > 0 and (2 * off_axis < scale or (self.shape == CONE and 4 * off_axis <= along * along))

    def catches(self, body: Body) -> bool:
        if (
            not body.blocks()
            or body.index == self.spared
            or steps(gap(self.origin, self.side, body.at, body.side)) * 5 > self.feet
        ):
            return False
        for number in range(body.side * body.side * body.side):
            if self.covers(cube_cell(body.at, body.side, number)):
                return True
        return False

    def shelter(self, game: Game, body: Body) -> i64:
        """S7: a blast's cover is judged from the burst."""
        at_burst = space.occupant(game, game.terrain.index(self.origin), 1, NOBODY)
        return cover.against(game, self.origin, self.side, body.at, body.side, at_burst, body.index)

    def victims(self, game: Game, user: Body, action: Action) -> list[Body]:
        return [
            body
            for body in game.bodies
            if self.catches(body)
            and not (action.spares_allies and body.team == user.team)
            and not (action.aim == ALLY and body.hostile_to(user))
            and self.shelter(game, body) != TOTAL_COVER
        ]

    def cells(self, game: Game) -> list[Cell]:
        """To be shown: those that can be seen from the origin's centre, up to 150 ft away."""
        terrain, found = game.terrain, list[Cell]()
        radius = min(self.feet // 5, 30) + self.side
        x, y, z = self.origin
        for k in range(max(0, z - radius), min(terrain.size[2], z + radius + 1)):
            for j in range(max(0, y - radius), min(terrain.size[1], y + radius + 1)):
                for i in range(max(0, x - radius), min(terrain.size[0], x + radius + 1)):
                    if (
                        self.covers((i, j, k))
                        and trace(terrain, game.ray, centre(self.origin, self.side), centre((i, j, k))) == OPEN
                    ):
                        found.append((i, j, k))
        return found


def cannot_aim(game: Game, body: Body, action: Action, aim: Point) -> Refusal | None:
    apart = space.distance_to(game, body, aim)
    if action.shape == CONE or action.shape == LINE:
        return None if apart else Refusal("E1", "no_direction", body.id)
    refusal = actions.out_of_range(action, apart, "")
    if refusal is None and not action.payload and cover.hidden_cell(game, body, aim):
        return Refusal("S7", "total_cover", "")
    return refusal


def burst(game: Game, user: Body, action: Action, area: Area, target: Body | None, verdict: i64) -> None:
    """A `target` has had its save already, with this verdict. The others make theirs in the order of the file."""
    if game.telling:
        flew_on = target is not None and not verdict and action.payload and airborne.flying(game, target)
        game.events.append(
            Burst("C4" if action.payload else "E1", user.id, action.name, area.origin, area.cells(game), flew_on)
        )
    victims: list[Body] = [] if target is None else [target]
    verdicts = vec[i64]([] if target is None else [verdict])
    for victim in area.victims(game, user, action):
        if victim is not target:
            victims.append(victim)
            verdicts = append(
                verdicts, outcomes.judge(game, user, action, action.outcome, victim, area.shelter(game, victim))
            )
    outcomes.deal(game, user, action, action.outcome, victims, verdicts)
