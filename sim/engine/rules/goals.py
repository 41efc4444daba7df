"""E3: who has won."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.bounds import Bounds
from sim.engine.events import FightEnded
from sim.engine.rules import ghosts, triggers
from sim.engine.terms import BRING, CARRIED, DEAD, DEFEAT, DOWN, GOALS, GONE, HOLD, NOBODY, ON_MAP, RESERVE, SURVIVE, UP

if TYPE_CHECKING:
    from sim.engine.game import Game


def standing(game: Game, body: Body) -> bool:
    if body.place != ON_MAP or body.team == NOBODY or body.is_object():
        return False
    return body.life == UP or (body.life == DEAD and ghosts.returns_alone(game, body))


def inside(body: Body, box: Bounds) -> bool:
    present = body.place == ON_MAP or body.place == CARRIED
    return present and body.life != DEAD and box.meets(body.at, body.side)


def defeated(game: Game, body: Body) -> bool:
    if body.place == RESERVE or body.place == CARRIED:
        return False
    return body.place == GONE or (body.life != UP and not (body.life == DEAD and ghosts.returns_alone(game, body)))


def _met(game: Game, number: i64) -> bool:
    goal = game.scenario.goals[number]
    if goal.kind == DEFEAT:
        return defeated(game, game.body(goal.token))
    if goal.kind != BRING:
        return game.progress[number] >= goal.rounds
    if goal.token:
        return inside(game.body(goal.token), game.goal_boxes[number])
    for body in game.bodies:
        if body.creature.team == goal.team and body.can_act() and inside(body, game.goal_boxes[number]):
            return True
    return False


def lost(game: Game, number: i64) -> bool:
    """It can no longer be met."""
    goal = game.scenario.goals[number]
    if game.progress[number] < 0:
        return True
    return (
        goal.kind == BRING
        and bool(goal.token)
        and defeated(game, game.body(goal.token))
        and game.body(goal.token).life != DOWN
    )


def _in_play(game: Game, team: i64) -> bool:
    for body in game.bodies:
        if body.team == team and (standing(game, body) or (body.place == RESERVE and triggers.will_bring(game, body))):
            return True
    return False


def _out_of_goals(game: Game, team: str) -> bool:
    out = False
    for number in range(i64(len(game.scenario.goals))):
        if game.scenario.goals[number].team == team:
            if not lost(game, number):
                return False
            out = True
    return out


def judge(game: Game) -> None:
    game.unjudged = False
    if game.over:
        return
    goals = game.scenario.goals
    for number in range(i64(len(goals))):
        if not lost(game, number) and _met(game, number):
            _end(game, goals[number].team, GOALS[goals[number].kind])
            return
    present: i64 = 0
    left: i64 = 0
    last: i64 = NOBODY
    forfeit = False
    for team in range(i64(len(game.teams))):
        if not _has_creatures(game, team):
            continue
        present += 1
        if _in_play(game, team):
            if goals and _out_of_goals(game, game.teams[team]):
                forfeit = True
            else:
                left, last = left + 1, team
    if not left and (present > 1 or goals):
        _end(game, "", "nobody")
    elif left == 1 and present > 1 and (game.rules.last_standing or forfeit or not _has_goals(game, game.teams[last])):
        _end(game, game.teams[last], "deadline" if forfeit else "standing")


def _has_creatures(game: Game, team: i64) -> bool:
    for body in game.bodies:
        if body.team == team and not body.is_object() and (body.place != RESERVE or triggers.will_bring(game, body)):
            return True
    return False


def _has_goals(game: Game, team: str) -> bool:
    return team in [goal.team for goal in game.scenario.goals]


def contested(game: Game) -> bool:
    """Whether there is anything to win."""
    return len([team for team in range(len(game.teams)) if _has_creatures(game, team)]) > 1 or bool(game.scenario.goals)


def _held(game: Game, number: i64) -> bool:
    """One of the team is up inside the box, and no hostile is."""
    team, held = game.team_index(game.scenario.goals[number].team), False
    for body in game.bodies:
        if body.team != NOBODY and body.life == UP and not body.is_object() and inside(body, game.goal_boxes[number]):
            if body.team != team:
                return False
            held = True
    return held


def end_round(game: Game) -> None:
    if game.over:
        return
    goals = game.scenario.goals
    for number in range(i64(len(goals))):
        goal = goals[number]
        if game.progress[number] >= 0 and goal.kind == HOLD:
            game.progress[number] = game.progress[number] + 1 if _held(game, number) else i64(0)
        elif game.progress[number] >= 0 and goal.kind == SURVIVE and _in_play(game, game.team_index(goal.team)):
            game.progress[number] += 1
        if goal.by and game.round >= goal.by and not _met(game, number):
            game.progress[number] = -1
    if goals:
        judge(game)
    if game.round >= game.rules.max_rounds and not game.over and contested(game):
        _end(game, "", "rounds")


def _end(game: Game, winner: str, reason: str) -> None:
    game.over, game.winner, game.last_round = True, winner, max(1, game.round)
    if game.telling:
        game.events.append(FightEnded("E3", winner, reason, game.last_round))


def reopen(game: Game) -> None:
    """The Architect has put someone back into a fight that was decided."""
    if game.over and game.winner:
        for body in game.bodies:
            if standing(game, body) and body.creature.team != game.winner and not game.scenario.goals:
                game.over, game.winner = False, ""
                return
