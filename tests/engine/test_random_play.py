import pytest

from tests.engine.random_play import play


@pytest.mark.parametrize("seed", range(24))
def test_the_invariants_hold_whatever_is_played(seed):
    _, allowed = play(seed, 120)
    assert allowed.total() > 20


@pytest.mark.parametrize(
    "seed", [398, 742, 3776], ids=["stopping by a platform", "swimming by a platform", "a forced, limp grip"]
)
def test_rare_moments(seed):
    _, allowed = play(seed, 250)
    assert allowed.total() > 20


def test_the_same_seed_gives_the_same_events():
    assert play(100, 100) == play(100, 100)
