import pytest

from tests.play.player import ROOM, Player


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def user():
    with Player("Play", (1100, 640)) as user:
        yield user


@pytest.fixture
def play(user, tmp_path):
    """Drops a scenario on the window: a bare room, with these tokens and keys."""

    def drop(*tokens, keys=""):
        path = tmp_path / "room.toml"
        path.write_text(f"{ROOM}{keys}\ntoken = [{', '.join(tokens)}]\n")
        user.drop(path)
        assert user.dialog is None, user.dialog.words
        return user

    return drop
