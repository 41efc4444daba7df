"""E4: triggers, and the switches that cue some of them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.events import Triggered
from sim.engine.geometry import CELL, Point, feet_up
from sim.engine.rules import basics, cover, gravity, resources, space
from sim.engine.scenario import ScenarioError, Trigger
from sim.engine.terms import CUES, DEAD, NOBODY, ON_DEATH, ON_ENTRY, ON_MAP, ON_ROUND, ON_SWITCH
from sim.grid.tables import SOLID

if TYPE_CHECKING:
    from sim.engine.game import Game
MOST_IN_A_ROW: Final = 1000


def _cue(game: Game, number: i64) -> None:
    if not (game.scenario.triggers[number].once and game.fired[number]) and number not in game.cued:
        game.fired[number] += 1
        game.cued.append(number)


def _concerns(trigger: Trigger, body: Body) -> bool:
    if trigger.token:
        return trigger.token == body.id
    return not body.is_object() and (not trigger.team or trigger.team == body.creature.team)


def notice_round(game: Game) -> None:
    triggers = game.scenario.triggers
    for number in range(i64(len(triggers))):
        if triggers[number].cue == ON_ROUND and triggers[number].round <= game.round:
            _cue(game, number)


def notice_death(game: Game, body: Body) -> None:
    triggers = game.scenario.triggers
    for number in range(i64(len(triggers))):
        if triggers[number].cue == ON_DEATH and _concerns(triggers[number], body):
            _cue(game, number)


def _notice(game: Game, body: Body, before: Point, side: i64, now: Point) -> None:
    triggers = game.scenario.triggers
    for number in range(i64(len(triggers))):
        trigger, box = triggers[number], game.trigger_boxes[number]
        if trigger.cue == ON_ENTRY and body.life != DEAD:
            enters = box.meets(now, body.side) and not box.meets(before, side)
            if enters and (
                _concerns(trigger, body) or (body.carrying != NOBODY and trigger.token == game.bodies[body.carrying].id)
            ):
                _cue(game, number)


def notice_entry(game: Game, body: Body, before: Point, side: i64) -> None:
    _notice(game, body, before, side, body.at)


def notice_passing(game: Game, body: Body, at: Point) -> None:
    """It falls through this cell."""
    _notice(game, body, body.at, body.side, at)


def awaits_round(game: Game) -> bool:
    triggers = game.scenario.triggers
    for number in range(i64(len(triggers))):
        if triggers[number].cue == ON_ROUND and not (triggers[number].once and game.fired[number]):
            return True
    return False


def will_bring(game: Game, body: Body) -> bool:
    """E3: a team is still in the fight while a round to come will bring in its reserves."""
    triggers = game.scenario.triggers
    for number in range(i64(len(triggers))):
        if triggers[number].cue == ON_ROUND and not game.fired[number]:
            for step in triggers[number].steps:
                if step.brings_in() == body.id:
                    return True
    return False


def run_cued(game: Game) -> None:
    """A step that cannot be done, such as moving a token that is gone, is passed over."""
    ruling = game.forced, game.ruled_edge, game.ruled_bonus
    count: i64 = 0
    while game.cued:
        count += 1
        trigger = game.scenario.triggers[game.cued[0]]
        if count > MOST_IN_A_ROW:
            raise ScenarioError(f"trigger[{game.cued[0]}] and others cue each other for ever")
        del game.cued[0]
        game.stirred = game.unjudged = True
        if game.telling:
            game.events.append(Triggered("E4", CUES[trigger.cue], trigger.say))
        for step in trigger.steps:
            game.forced, game.ruled_edge, game.ruled_bonus = True, 0, 0
            step.carry_out(game)
            gravity.settle_all(game)
    game.forced, game.ruled_edge, game.ruled_bonus = ruling


def use(game: Game, body: Body, id: str) -> Refusal | None:
    """Using a switch is free."""
    switches = [switch for switch in game.scenario.switches if switch.id == id]
    if not switches or body.place != ON_MAP:
        return space.absent(body, body.id) if switches else space.absent(None, id)
    apart = space.distance_to(game, body, switches[0].at)
    refusal = resources.unable(body) or (Refusal("E4", "out_of_reach", id, feet_up(apart), 5) if apart > CELL else None)
    in_wall = game.terrain.word(game.terrain.index(switches[0].at)) & SOLID
    if refusal is None and not in_wall and cover.hidden_cell(game, body, switches[0].at):
        refusal = Refusal("S7", "total_cover", id)
    if game.stops(refusal):
        return refusal
    basics.tell(game, "E4", body, "use", id)
    triggers = game.scenario.triggers
    for number in range(i64(len(triggers))):
        if triggers[number].cue == ON_SWITCH and triggers[number].switch == id:
            _cue(game, number)
    return None
