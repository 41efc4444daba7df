"""What only Windows would do, acted out."""

from pathlib import Path

import pytest

import sim
from sim.files.disk import writing


def test_a_file_that_another_program_holds_is_refused_before_the_work(tmp_path, monkeypatch):
    def open_unless_held(path, *arguments, **keywords):
        if path.name == "rows.csv":
            raise PermissionError(13, "Permission denied")
        return real_open(path, *arguments, **keywords)

    (tmp_path / "rows.csv").write_text("old")
    real_open = Path.open
    monkeypatch.setattr(Path, "open", open_unless_held)
    with pytest.raises(sim.FileError, match="cannot be written: permission denied"), writing(tmp_path / "rows.csv"):
        pytest.fail("the work began")
    assert [each.name for each in tmp_path.iterdir()] == ["rows.csv"]


@pytest.mark.parametrize("start", ["//", r"\\", r" /\ ".rstrip(), "/??/UNC/"])
@pytest.mark.parametrize("key", ["map", "map.base", "map.size = [1, 1, 1]\ninclude", "map.size = [1, 1, 1]\nbestiary"])
def test_a_file_cannot_name_one_on_another_machine(tmp_path, monkeypatch, start, key):
    """Merely looking for it would log the user in there."""
    (tmp_path / "fight.toml").write_text(f"{key} = '{start}host/share/x.toml'")
    looked_for = []
    monkeypatch.setattr(Path, "is_file", lambda path: looked_for.append(path))
    with pytest.raises(sim.FileError, match="on another machine"):
        sim.load(tmp_path / "fight.toml")
    assert looked_for == []
