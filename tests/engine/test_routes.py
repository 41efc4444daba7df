"""The search, with its estimates and shortcuts, against plain Dijkstra over the same step function."""

import heapq
import random
from itertools import product

import pytest

from sim.engine import routes
from sim.engine.geometry import DIRECTIONS, STILL
from sim.engine.rulings import SetCondition
from sim.engine.steps import CROWDED, LOOSE, cost_of, state_after
from sim.engine.terms import ON_MAP
from tests.engine.random_commands import RandomCommands
from tests.engine.random_scenarios import random_scenario


def dijkstra(game, body):
    """The least cost, and then the fewest steps, to each cell in which a move can end."""
    mover, best, seen = game.mover.of(body, game.bodies), {}, set()
    queue = [(body.spent, 0, body.cell, mover.state, 0)]
    while queue:
        spent, count, cell, state, flags = heapq.heappop(queue)
        if (cell, state, flags) in seen:
            continue
        seen.add((cell, state, flags))
        if not flags & CROWDED:
            best.setdefault(game.terrain.point(cell), (spent - body.spent, count))
        for direction in () if flags & LOOSE else set(range(DIRECTIONS)) - {STILL}:
            if step := mover.step(cell, direction, spent, state):
                there = cell + game.terrain.offsets[direction]
                heapq.heappush(
                    queue, (spent + cost_of(step), count + 1, there, state_after(step), step & (LOOSE | CROWDED))
                )
    return best


def compare(seed, goals):
    game, luck = random_scenario(seed).start(), random.Random(seed)
    commands = RandomCommands(game, luck)
    for _ in range(20):
        game.apply(commands.next())
    cells, found = list(product(*map(range, game.terrain.size))), 0
    for body in (body for body in game.bodies if body.place == ON_MAP and body.can_act()):
        game.apply(SetCondition(body.id, "frightened", on=False))
        best = dijkstra(game, body)
        flooded = {node.at: node.spent - body.spent for node in routes.flood(game)}
        assert flooded == {at: cost for at, (cost, _) in best.items()}, f"seed {seed}: {body.id}'s reach"
        del best[body.at]
        for to in luck.sample(sorted(best), min(goals, len(best))) + luck.sample(cells, 2):
            route = routes.plan(game, body, to, None, None)
            planned = None if route.refusal else (route.cost, len(route.steps))
            assert planned == best.get(to), f"seed {seed}: {body.id} from {body.at} to {to}"
            found += planned is not None
    return found


@pytest.mark.parametrize("seeds", [range(first, first + 4) for first in range(0, 20, 4)], ids=str)
def test_a_route_is_the_cheapest_and_then_the_shortest(seeds):
    assert sum(compare(seed, 6) for seed in seeds) > 10
