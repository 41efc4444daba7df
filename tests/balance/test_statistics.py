"""The figures are right: against exact chances, and as intervals."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest

import sim
from sim.balance import stats


def blow(to_hit, ac, sides):
    """The chance of each amount of damage. A 20 hits with two dice, and a 1 misses."""
    chances, die = Counter(), range(1, sides + 1)
    for face in range(1, 21):
        dice = 2 if face == 20 else int(face > 1 and face + to_hit >= ac)
        for roll in product(die, repeat=dice):
            chances[sum(roll)] += Fraction(1, 20 * sides**dice)
    return chances


SWORD, AXE = blow(3, 13, 6), blow(4, 12, 4)


@cache
def exact_win(hp, foe_hp):
    """Ana strikes first. A round in which both miss changes nothing, so it is left out."""
    total = sum(
        p * q * (1 if dealt >= foe_hp else 0 if taken >= hp else exact_win(hp - taken, foe_hp - dealt))
        for (dealt, p), (taken, q) in product(SWORD.items(), AXE.items())
        if dealt or taken
    )
    return total / (1 - SWORD[0] * AXE[0])


@pytest.mark.parametrize(("hp", "foe_hp"), [(1, 1), (5, 6), (2, 9)])
def test_win_rates_agree_with_exact_ones(duel, hp, foe_hp):
    win = sim.simulate(duel(hp, foe_hp), 1500, seed=hp, jobs=1).win
    assert abs(win.value - exact_win(hp, foe_hp)) < 1.6 * win.margin


@pytest.mark.parametrize("effort", [{"runs": 40}, {"precision": 0.09}])
def test_intervals_cover_the_true_chance_over_many_seeds(duel, effort):
    loaded, truth = sim.load(duel(1, 1)), exact_win(1, 1)
    covered = sum(sim.simulate(loaded, seed=seed, jobs=1, **effort).win.covers(truth) for seed in range(80))
    assert 71 <= covered < 80


@pytest.mark.parametrize("precision", [0.05, 0.02, 0.005])
@pytest.mark.parametrize("truth", [0.01, 0.05, 0.2, 0.5, 0.9])
def test_stopping_at_a_precision_keeps_the_coverage(truth, precision):
    dice, covered = np.random.default_rng(1), 0
    for _ in range(2000):
        runs, wins, goal = 0, 0, stats.next_look(precision, 0, 1)
        while runs < goal:
            runs, wins = goal, wins + int(dice.binomial(goal - runs, truth))
            goal = stats.next_look(precision, runs, stats.chance(wins, runs).margin)
        assert stats.chance(wins, runs).margin <= precision
        covered += stats.chance(wins, runs).covers(truth)
    assert 0.915 < covered / 2000 < 0.98


def test_precision_stops_soon_after_it_is_reached(duel):
    batch = sim.simulate(duel(1, 1), precision=0.03, jobs=1)
    assert 0.027 < batch.win.margin <= 0.03
    assert batch == sim.simulate(duel(1, 1), batch.runs, jobs=1)
    assert sim.simulate(duel(1, 1), 200, precision=0.001, jobs=1).runs == 200


def test_intervals_of_differences_and_means_cover():
    dice = np.random.default_rng(2)
    pairs = dice.multinomial(300, [0.06, 0.02, 0.92], 2000).tolist()
    differences = sum(stats.paired_difference(up, down, 300).covers(0.04) for up, down, _ in pairs)
    means = sum(stats.mean(Counter(row)).covers(20) for row in dice.binomial(40, 0.5, (2000, 8)).tolist())
    assert 1870 < differences < 1945 and 1870 < means < 1930


def test_a_comparison_finds_the_exact_difference_with_fewer_runs(duel):
    result = sim.compare(duel(), change=["token.orc.hp=7"], runs=800, jobs=1)
    assert abs(result.win.value - (exact_win(5, 7) - exact_win(5, 6))) < 1.6 * result.win.margin
    assert result.only_b_won == 0 and result.saving > 3
    assert result.a.wins["party"] - result.b.wins["party"] == result.only_a_won
    assert "B is harder" in str(result)


def test_a_scenario_does_not_differ_from_itself(brawl):
    result = sim.compare(brawl, brawl, 20)
    assert result.a == result.b and result.win.value == result.rounds.value == 0
    assert "No clear difference" in str(result)


def test_a_sweep_is_the_batches_at_its_points(duel):
    result = sim.sweep(duel(), {"token.orc.hp": "2..10:4", "token.ana.hp": [1, 9]}, 40)
    assert [point.values for point in result.points] == list(product([2, 6, 10], [1, 9]))
    assert result.points[3].win == sim.simulate(duel(9, 6), 40).win


def test_tuning_finds_a_value_and_confirms_it_on_fresh_seeds(duel):
    wanted = float(exact_win(2, 3))
    result = sim.tune(duel(2), "token.orc.hp", "1..40", wanted, 200, tolerance=0.08, seed=4, jobs=1)
    assert result.found and abs(exact_win(2, result.value) - wanted) < 0.1
    assert result.fresh_seed != 4
    assert result.confirmed == sim.simulate(duel(2, result.value), 200, seed=result.fresh_seed).win


@pytest.mark.parametrize(("values", "wanted", "why"), [("1..3", 0.99, "runs from"), ([1, 30], 0.3, "jumps from")])
def test_tuning_says_when_no_value_will_do(duel, values, wanted, why):
    result = sim.tune(duel(1), "token.orc.hp", values, wanted, 100, jobs=1)
    assert not result.found and result.value is None and result.nearest in (1, 30)
    assert "No value gives" in str(result) and why in str(result)
