"""A preview says what the command then does."""

import random
from itertools import product

import pytest

import sim
from sim.engine.commands import Attack, Dash, Move, Teleport
from sim.engine.events import Attacked
from sim.engine.previews import odds, places, sight
from sim.engine.previews.forecast import forecast
from sim.engine.previews.reach import Reach
from sim.engine.tactics.players import Players
from sim.files.scenarios.load import from_document


def moments(name, count):
    """A game, at several points of a fight."""
    game = sim.load(name).start(seed=2)
    players = Players(game, "rush")
    for _ in range(count):
        yield game
        for _ in range(5):
            game.apply(players.next_command())


@pytest.mark.parametrize("name", ["breach", "gardens"])
def test_the_reach_is_where_a_move_is_allowed_and_costs_what_it_says(name):
    chance = random.Random(name)
    for game in moments(name, 3):
        body, before = game.actor, game.snapshot()
        reach = Reach(game, body, None, game.check(Dash()) is None)
        for cell in chance.sample(list(product(*map(range, game.scenario.grid.size))), 6):
            assert not reach.holds(cell) or reach.walk(cell, []).refusal is None or cell == body.at
            assert reach.holds(cell) or game.check(Move(cell)) is not None
        for dashes in (0, 1):
            band = [cell for cell in reach.band(dashes, None) if cell != body.at]
            for cell in chance.sample(band, min(3, len(band))):
                walk = reach.walk(cell, [])
                assert walk.dash == bool(dashes) == (game.check(Move(cell)) is not None)
                if not walk.provokes:
                    assert forecast(game, [*[Dash()] * dashes, Move(cell)]).feet == walk.feet
        assert game.snapshot() == before


def test_the_chance_to_hit_is_the_share_of_faces_that_hit():
    game = sim.load("breach").start(seed=1)
    body, target, before = game.actor, game.body("raider"), game.snapshot()
    gun = next(action for action in body.creature.actions if action.shots)
    shown = odds.on_target(game, body, gun, target)
    assert shown.disadvantages
    hits = 0
    for faces in product(range(1, 21), repeat=2):
        answers = sim.Answers([*faces, *[1] * 20])
        events = game.apply(Attack(gun.name, target.id), answers).events
        hits += next(event.hit for event in events if isinstance(event, Attacked))
        game.restore(before)
    assert shown.chance == pytest.approx(hits / 400)


def test_sight_runs_the_length_of_a_long_hall_and_no_farther():
    wall = {"material": "wall", "from": [90, 0, 0], "to": [90, 4, 1]}
    game = from_document({"map": {"size": [120, 5, 2], "fill": [wall]}}).start()
    seen = sight.cells_seen(game, (1, 2, 0), 1)
    cells = product(range(120), range(5), range(2))
    assert all(bool(seen[game.terrain.index(cell)]) == (cell[0] < 90) for cell in cells)


def test_teleport_destinations_are_those_that_the_rule_allows():
    game = sim.load("breach").start(seed=1)
    while not game.actor.creature.teleport:
        game.apply(sim.commands.EndTurn())
    width, depth, _ = game.scenario.grid.size
    allowed = {(x, y, 2) for x, y in product(range(width), range(depth)) if game.check(Teleport((x, y, 2))) is None}
    assert set(places.teleports(game, game.actor, 2)) == allowed != set()
