"""What comes with Driftgrid: the scenarios, the parties and the bestiary."""

from pathlib import Path

import pytest

import sim
from sim.files.scenarios.shipped import shipped

FEATURES = sorted((Path(__file__).parent / "bestiary").glob("*.toml"))
FOLDER = shipped()["breach"].parent
DAYS = [path for path in shipped().values() if sim.load(path).day]
FIGHTS = [*(path for path in shipped().values() if path not in DAYS), *sorted(FOLDER.glob("vigil/*.toml"))]


def stem(path):
    return path.stem


def failures(played):
    return [str(problem) for step in played.steps for problem in step.problems()]


@pytest.mark.parametrize("path", FEATURES, ids=stem)
def test_a_creature_has_its_features(path):
    assert failures(sim.run(path)) == []


@pytest.mark.parametrize("path", FIGHTS, ids=stem)
@pytest.mark.parametrize("seed", [0, 1])
def test_a_story_holds_whatever_the_seed(path, seed):
    played = sim.run(path, seed)
    assert failures(played) == []
    assert played.loaded.about
    assert len([step for step in played.loaded.script if step.caption]) >= 5


@pytest.mark.parametrize("path", FIGHTS, ids=stem)
def test_nobody_falls_or_drifts_as_a_fight_opens(path):
    loaded = sim.load(path)
    game = loaded.start()
    assert {type(event).__name__ for event in game.opening} <= {"RoundBegan", "TurnBegan"}


@pytest.mark.parametrize("party", sorted(FOLDER.glob("parties/*.toml")), ids=stem)
def test_a_party_is_included_by_its_bare_name(party, tmp_path):
    file = tmp_path / "camp.toml"
    file.write_text(
        f'include = "{party.stem}"\nmap.size = [3, 3, 1]\nteam.party = {{ from = [0, 0, 0], to = [2, 2, 0] }}'
    )
    loaded = sim.load(file)
    game = loaded.start()
    assert len({sim.status(game, each.id).at for each in loaded.scenario.creatures}) >= 3


def test_every_creature_appears_in_a_scenario():
    entries = {entry.name for entry in sim.load("breach").bestiary.entries()}
    used = {creature["name"] for path in FIGHTS for creature in sim.load(path).document()["creature"]}
    assert entries == used


@pytest.mark.parametrize("name", shipped())
def test_a_batch_plays_to_a_result(name):
    batch = sim.simulate(name, runs=1, jobs=1)
    assert sum(batch.wins.values()) == 1
