"""The chance of an attack, a save or a check, with the reasons for it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.edge import Edge
from sim.engine.game import Game
from sim.engine.geometry import nearest_cell
from sim.engine.luck import FOR_ATTACK, FOR_CHECK, FOR_SAVE
from sim.engine.rules import areas, attacks, cover, outcomes, payload, rolls
from sim.engine.spec import Action, Dice
from sim.engine.terms import COVERS, DEX, NO_AREA, NO_COVER, NO_SAVE
from sim.grid.model import Cell

_MOST_FACES: Final = 200  # past this many, a bonus of dice counts as its mean


@final
@dataclass
class Odds:
    """`chance` is that of the attack hitting, or of the target failing its save. `against` is the AC or the DC."""

    target: str
    chance: float
    bonus: int
    against: int
    cover: str
    advantages: list[str]
    disadvantages: list[str]


@final
@dataclass
class Blast:
    origin: Cell
    cells: list[Cell]
    victims: list[Odds]


def _added(totals: dict[int, float], dice: Dice | None) -> dict[int, float]:
    if dice is None:
        return totals
    count, sides = int(dice.count), int(dice.sides)
    if abs(count) * sides > _MOST_FACES:
        return {total + int(dice.doubled_mean()) // 2: share for total, share in totals.items()}
    for _ in range(abs(count)):
        spread: dict[int, float] = {}
        for total, share in totals.items():
            for face in range(1, sides + 1):
                after = total + (face if count > 0 else -face)
                spread[after] = spread.get(after, 0.0) + share / sides
        totals = spread
    return _added({total + int(dice.bonus): share for total, share in totals.items()}, dice.more)


def _bonuses(body: Body, purpose: i64, bonus: int) -> dict[int, float]:
    """Each bonus that the roll could have, once its conditions' dice are added, and how likely it is."""
    totals = {bonus: 1.0}
    for condition in body.conditions:
        totals = _added(totals, rolls.bonus_dice(condition, purpose))
    return totals


def _to_meet(body: Body, purpose: i64, bonus: int, dc: int, net: i64) -> float:
    chance = 0.0
    for total, share in _bonuses(body, purpose, bonus).items():
        chance += share * int(rolls.chance(dc - total, net)) / 400
    return chance


def to_pass(body: Body, bonus: int, dc: int, net: int) -> float:
    """The chance of an ability check."""
    return _to_meet(body, FOR_CHECK, bonus, dc, net)


def to_win(body: Body, bonus: int, net: int, other: Body, other_bonus: int, other_net: int) -> float:
    """M9: the chance of winning a contest, in which a tie goes to the other."""
    chance = 0.0
    for total, share in _bonuses(other, FOR_CHECK, other_bonus).items():
        for face in range(1, 21):
            shown = int(rolls.chance(face, other_net) - rolls.chance(face + 1, other_net)) / 400
            chance += share * shown * to_pass(body, bonus, face + total + 1, net)
    return chance


def _odds(target: Body, chance: float, bonus: int, against: int, shelter: i64, edge: Edge) -> Odds:
    return Odds(target.id, chance, bonus, against, COVERS[shelter], edge.advantages, edge.disadvantages)


def _to_hit(game: Game, user: Body, action: Action, target: Body, ruled_edge: int, ruled_bonus: int) -> Odds:
    shelter = cover.between(game, user, target)
    edge = attacks.edge_of(game, user, action, target, True)
    game.ruled_edge = ruled_edge
    rolls.overrule(game)
    game.ruled_edge = 0
    ac, bonus, chance = target.ac + cover.bonus(game, shelter), int(action.to_hit) + ruled_bonus, 0.0
    for total, share in _bonuses(user, FOR_ATTACK, bonus).items():
        chance += share * int(rolls.chance(attacks.face_needed(action, ac, total), edge.net())) / 400
    return _odds(target, chance, bonus, ac, shelter, edge)


def _to_fail(game: Game, user: Body, action: Action, target: Body, shelter: i64) -> Odds:
    outcome = action.outcome
    if outcome.save == NO_SAVE or rolls.cannot_save(target, outcome.save):
        return _odds(target, 1.0, 0, outcome.dc, NO_COVER, game.edge.clear(True))
    edge = outcomes.save_edge(game, user, action, outcome, target, True)
    bonus = int(outcomes.cover_bonus(game, outcome, shelter)) + target.creature.saves[outcome.save]
    chance = 1 - _to_meet(target, FOR_SAVE, bonus, outcome.dc, edge.net())
    return _odds(target, chance, bonus, outcome.dc, shelter if outcome.save == DEX else NO_COVER, edge)


def on_target(game: Game, user: Body, action: Action, target: Body, ruled_edge: int = 0, ruled_bonus: int = 0) -> Odds:
    """For an action without an area."""
    if action.attack_roll:
        return _to_hit(game, user, action, target, ruled_edge, ruled_bonus)
    return _to_fail(game, user, action, target, cover.between(game, user, target))


def blast(game: Game, user: Body, action: Action, target: Body | None, at: Cell) -> Blast:
    """For an action with an area, aimed at a token or else at a cell."""
    assert action.shape != NO_AREA
    if target is not None:
        at = nearest_cell(target.at, target.side, user.at)
    elif action.payload:
        cell = payload.bursts_at(game, user, at)
        if not cell:
            return Blast(at, [], [])
        at = game.terrain.point(cell)
    area = areas.Area(game, user, action, at)
    victims = [
        _to_fail(game, user, action, body, NO_COVER if action.payload and body is target else area.shelter(game, body))
        for body in area.victims(game, user, action)
    ]
    return Blast(area.origin, area.cells(game), victims)
