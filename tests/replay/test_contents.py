"""What a recording holds of the files that its scenario names."""

import json
import random

import pytest

import sim
from sim.files.recordings import read_recording
from sim.files.recordings.export import export_scenario

ANA = "token = [{ id = 'ana', creature = 'bat', at = [0, 0, 0] }]\ncreature = [{ name = 'Bat', hp = 50 }]\n"


@pytest.fixture
def tiled(tmp_path):
    """A saved game whose floor has two pictures by turns, and those in their order."""
    images = [random.Random(seed).randbytes(30_000) for seed in (0, 1)]
    for n, image in enumerate(images):
        (tmp_path / f"{n}.png").write_bytes(image)
    tiles = ", ".join(f"{{ file = '{x % 2}.png', from = [{x}, 0, 0] }}" for x in range(20))
    (tmp_path / "fight.toml").write_text(f"{ANA}map = {{ size = [20, 1, 1], picture = [{tiles}] }}")
    sim.Session.start(sim.load(tmp_path / "fight.toml")).save(tmp_path / "game.driftgrid")
    return tmp_path / "game.driftgrid", images * 10


def test_a_picture_laid_many_times_is_kept_once(tiled):
    path, images = tiled
    pictures = read_recording(path).scenario.grid.pictures
    assert [each.data for each in pictures] == images
    assert path.stat().st_size < 100_000 and len({id(each.data) for each in pictures}) == 2


@pytest.mark.parametrize("index", [2, 99, -1, "0", None, [], True])
def test_a_picture_can_repeat_only_an_earlier_one(tiled, index):
    path, _ = tiled
    path.write_text(path.read_text().replace('"same_as":0', f'"same_as":{json.dumps(index)}', 1))
    with pytest.raises(sim.FileError, match=r"picture\[2\].same_as.*damaged"):
        read_recording(path)


def test_an_exported_newcomer_is_not_taken_for_a_creature_of_its_name(tmp_path):
    (tmp_path / "b.toml").write_text("creature = [{ name = 'Bat', index = 'cave-bat', hp = 7 }]")
    (tmp_path / "fight.toml").write_text(f"{ANA}bestiary = 'b.toml'\nmap.size = [2, 1, 1]")
    session = sim.Session.start(sim.load(tmp_path / "fight.toml"))
    session.add_token({"id": "new", "creature": "cave-bat", "at": [1, 0, 0]})
    assert export_scenario(session.recording, tmp_path / "out.toml") == []
    assert [each.hp for each in sim.load(tmp_path / "out.toml").scenario.creatures] == [50, 7]
