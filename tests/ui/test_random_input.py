import pytest

from tests.ui import monkey


@pytest.mark.parametrize("screen", monkey.SCREENS)
def test_random_input_breaks_nothing(screen):
    sent, used = monkey.run(screen, seed=1, count=200)
    assert sent >= 200 and len(used) > 3


def test_random_input_cannot_write_outside_its_folder(tmp_path):
    with monkey.sandbox(), pytest.raises(AssertionError, match="would have written"):
        (tmp_path / "stray").write_text("")
