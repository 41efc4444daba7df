import pytest

from tests.engine.random_play import play


@pytest.mark.parametrize("seed", range(24))
def test_the_invariants_hold_whatever_is_played(seed):
    _, allowed = play(seed, 120)
    assert allowed.total() > 20


RARE = {
    742: "swimming to a stop by a platform",
    7789: "matching a platform's pace",
    3776: "a forced grip by one who is limp",
    5694: "gone in mid-jump, and back",
    10282: "entering where there is no room",
}


@pytest.mark.parametrize("seed", RARE, ids=RARE.values())
def test_rare_moments(seed):
    _, allowed = play(seed, 250)
    assert allowed.total() > 20


def test_the_same_seed_gives_the_same_events():
    assert play(100, 100) == play(100, 100)
