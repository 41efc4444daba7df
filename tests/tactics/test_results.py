"""What the tactics come to over many fights."""

import random
from dataclasses import replace

import pytest

import sim
from benchmarks import arenas, variants
from sim.engine.game import CACHE_BITS
from sim.engine.tactics.players import Players
from sim.files.scenarios.shipped import shipped
from tests.engine.random_commands import RandomCommands
from tests.engine.random_scenarios import random_scenario

compiled_only = pytest.mark.skipif(
    sim.Game.__init__.__class__.__name__ == "function", reason="thousands of fights take minutes interpreted"
)


def played(game, players, fight):
    game.reset(1, fight)
    players.play_out()
    return game.events


def seated(scenario, cache_bits):
    game = sim.Game(scenario, None, 0, cache_bits)
    return game, Players(game, cache_bits=cache_bits)


SCENARIOS = {
    **{name: lambda name=name: sim.load(name) for name in shipped()},
    "skirmish": lambda: sim.load(variants.SKIRMISH),
    **{f"random {seed}": lambda seed=seed: random_scenario(seed) for seed in (0, 1, 2, 4)},
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_fight_is_the_same_with_caches_cold_warm_and_full(name):
    scenario = SCENARIOS[name]().scenario
    scenario = replace(scenario, rules=replace(scenario.rules, max_rounds=6))
    warm, full = seated(scenario, CACHE_BITS), seated(scenario, 2)
    for fight in range(3):
        cold = played(*seated(scenario, CACHE_BITS), fight)
        assert played(*warm, fight) == cold
        assert played(*full, fight) == cold
    assert played(*warm, 2) == cold


@pytest.mark.parametrize("seed", range(12))
def test_a_tactic_finds_an_allowed_command_whatever_has_happened(seed):
    game, luck = random_scenario(seed).start(), random.Random(seed)
    chaos, players = RandomCommands(game, luck), Players(game, luck.choice(["tactician", "rush"]))
    for _ in range(30):
        game.apply(chaos.next())
        assert game.apply(players.next_command()).refusal is None


@compiled_only
@pytest.mark.parametrize("end", ["west", "east"])
@pytest.mark.parametrize("arena", arenas.MAPS)
def test_the_tactician_beats_rush_with_an_equal_team(arena, end):
    assert arenas.win_rate(arena, "mixed", end, 2000) >= 0.6


@compiled_only
@pytest.mark.parametrize("name", shipped())
def test_a_shipped_scenario_is_a_contest(name):
    batch = sim.simulate(name, runs=300, seed=1, jobs=1)
    assert 30 <= batch.wins["party"] <= 270
    assert batch.runs - sum(count for team, count in batch.wins.items() if team) <= 6
