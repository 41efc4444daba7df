import pytest

from tests.engine.random_play import play


@pytest.mark.parametrize("seed", range(24))
def test_the_invariants_hold_whatever_is_played(seed):
    _, allowed = play(seed, 120)
    assert allowed.total() > 20


@pytest.mark.parametrize(
    "seed",
    [742, 7789, 3776, 5694],
    ids=["swimming by a lift", "matching its pace", "a limp grip", "gone in a jump"],
)
def test_rare_moments(seed):
    _, allowed = play(seed, 250)
    assert allowed.total() > 20


def test_the_same_seed_gives_the_same_events():
    assert play(100, 100) == play(100, 100)
