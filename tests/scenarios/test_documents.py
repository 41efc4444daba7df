"""Scenarios and commands as plain data, and back."""

import dataclasses
import json
from pathlib import Path

import pytest

import sim
from sim.engine.command import Command, TurnCommand
from sim.files.scenarios.load import from_document, load_source
from sim.files.scenarios.steps import step_document, step_from
from sim.files.source import parse_toml

EVERYTHING = Path(__file__).parent / "everything.toml"


@pytest.fixture(scope="module")
def everything():
    return sim.load(EVERYTHING)


def by_json(data):
    return json.loads(json.dumps(data, allow_nan=False))


def assert_same(first, second):
    assert dataclasses.replace(first.scenario, grid=second.scenario.grid) == second.scenario
    assert (first.scenario.grid.voxels == second.scenario.grid.voxels).all()
    assert first.script == second.script
    assert first.document() == second.document()


def test_every_command_is_a_step_and_back(everything):
    commands = [step.command for step in everything.script]
    defined = {
        each for module in (sim.commands, sim.rulings) for each in vars(module).values() if isinstance(each, type)
    }
    assert set(map(type, commands)) == {each for each in defined if issubclass(each, Command)} - {Command, TurnCommand}
    for command in commands:
        step = step_from(by_json(step_document(command, sim.Answers([4], [True]))), everything.scenario)
        assert (step.command, step.dice, step.reactions) == (command, [4], [True])


def test_a_document_builds_the_same_scenario(everything):
    assert_same(everything, from_document(by_json(everything.document())))


def test_a_document_needs_none_of_its_files(write, tmp_path):
    write("size = [5, 5, 2]\nfill = [{ material = 'rock', from = [4, 4, 0] }]", "cave.toml")
    write("creature = [{ name = 'Bat', traits = 'tiny' }, { name = 'Eel' }]\ncondition = [{ name = 'tiny' }]", "b.toml")
    write("bestiary = 'b.toml'\ntoken = [{ id = 'ana', hp = 9 }]", "party.toml")
    tokens = "token = [{ id = 'ana', at = [0, 0, 0] }, { id = 'bat', creature = 'bat', at = [1, 0, 0] }]"
    loaded = sim.load(write(f"map = 'cave.toml'\ninclude = 'party.toml'\n{tokens}"))
    for path in tmp_path.iterdir():
        path.unlink()
    assert [each["name"] for each in loaded.document()["creature"]] == ["Bat"]
    assert_same(loaded, from_document(by_json(loaded.document())))
    assert loaded.changed(["token.bat.creature=eel"]).scenario.creatures[1].traits == []


@pytest.mark.parametrize("keys", [{"include": "party.toml"}, {"bestiary": "b.toml"}, {"map": "cave.toml"}])
def test_a_document_cannot_name_a_file(everything, keys):
    with pytest.raises(sim.FileError, match="cannot name other files"):
        from_document(everything.document() | keys)


def test_overrides(everything):
    scenario = everything.changed(
        [
            "token.late.count=3",
            "token.RAIDER.actions.cutter.damage = 2d8",
            "token.raider.speed.fly=15",
            "token.ana.pools.slots.refresh=short",
            "creature.raider.hp=20",
            "map.g=0.5",
            "map.gravity.well.pull=up",
            "goal[0].by=3",
            "rules.run_up=5",
        ]
    ).scenario
    raider, late = scenario.creatures[1], scenario.creatures[3]
    assert (raider.hp, raider.walk, raider.fly, raider.actions[0].outcome.damage[0].dice.sides) == (20, 25, 15, 8)
    assert (late.hp, late.fly, late.actions[0].outcome.damage[0].dice.sides) == (20, 0, 6)
    assert [step.token for step in scenario.triggers[0].steps] == ["late1", "late2", "late3"]
    assert (scenario.grid.g, scenario.grid.fields[0].pull) == (0.5, "up")
    assert (scenario.goals[0].by, scenario.rules.run_up, scenario.rules.max_rounds) == (3, 5, 20)
    assert everything.scenario.creatures[1].hp == 11
    assert everything.changed({"token.late.count": 0}).scenario.triggers[0].steps == []


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("token.raidr.count=5", 'did you mean "raider"'),
        ("token.raider.cuont=5", 'did you mean "count"'),
        ("token.raider.count=many", "should be a whole number"),
        ("map.g=nan", "map.g: should be a finite number"),
        ("goal.9.by=1", "has 4 entries"),
        ("seed.x=1", "single value"),
        ("stage.0.seed=1", "has 0 entries"),
        ("map.g", "should be path=value"),
        ("=3", "names no key"),
    ],
)
def test_a_bad_override(everything, override, message):
    with pytest.raises(sim.FileError, match=message):
        everything.changed([override])


def test_a_day(write, room):
    room('token = [{ id = "ana", at = [0, 0, 0] }]', "one.toml")
    room('token = [{ id = "ana", at = [0, 0, 0] }, { id = "rat", team = "foe", at = [3, 0, 0] }]', "two.toml")
    rests = '["brief", { kind = "short", hit_dice = { ANA = 1 } }]'
    loaded = sim.load(write(f'stage = [{{ scenario = "one.toml", rest = {rests} }}, {{ scenario = "two.toml" }}]'))
    again = from_document(by_json(loaded.document())).changed(["token.rat.hp=3", "token.ana.ac=12", "stage.0.seed=5"])
    for day in (loaded.day, again.day):
        assert [(rest.kind, rest.hit_dice) for rest in day.stages[0].rests] == [("brief", None), ("short", {"ana": 1})]
    first, second = (stage.scenario for stage in again.day.stages)
    assert (first.seed, second.seed, first.creatures[0].ac, second.creatures[0].ac) == (5, 0, 12, 12)
    assert second.creatures[1].hp == 3


def test_a_map_alone_is_a_scenario_without_tokens(write):
    loaded = sim.load(write("size = [3, 2, 1]", "yard.toml"))
    assert (loaded.name, loaded.scenario.grid.size, loaded.scenario.creatures) == ("yard", (3, 2, 1), [])
    assert_same(loaded, from_document(loaded.document()))


@pytest.mark.parametrize(
    "own, words",
    [
        ("name = 'Bat'", ["bat", "cave-bat"]),
        ("name = 'Bat'", ["cave-bat", "bat"]),
        ("name = 'Dire bat', index = 'bat'", ["bat", "cave-bat"]),
        ("name = 'Dire bat', index = 'cave-bat'", ["cave-bat", "bat"]),
    ],
)
def test_a_document_keeps_apart_creatures_that_share_a_name_or_index(write, room, own, words):
    write("creature = [{ name = 'Bat', index = 'cave-bat', hp = 7 }]", "b.toml")
    tokens = ", ".join(f"{{ id = 't{n}', creature = '{word}', at = [{n}, 0, 0] }}" for n, word in enumerate(words))
    loaded = sim.load(room(f"bestiary = 'b.toml'\ncreature = [{{ {own}, hp = 50 }}]\ntoken = [{tokens}]"))
    assert sorted(each.hp for each in loaded.scenario.creatures) == [7, 50]
    assert_same(loaded, from_document(by_json(loaded.document())))


@pytest.mark.parametrize("start", ["", "[[stage]]\n[stage.scenario]\n"])
def test_a_name_taken_from_the_file_is_one_that_a_document_can_hold(start):
    text = start + "map.size = [1, 1, 1]\ntoken = [{ id = 'ana', at = [0, 0, 0] }]"
    loaded = load_source(parse_toml(text, Path("caf\udce9\x1b1.toml")))  # as Linux gives a name in Latin-1
    assert from_document(loaded.document()).name == loaded.name == "caf 1"
