import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a folder of its own to work in, and another as its home."""
    for name in ("HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
