"""Bad input is exit status 2 and a line that names the file and the place."""

import random
from pathlib import Path

import pytest

import sim
from sim.cli import run

ANA = 'token = [{ id = "ana", at = [0, 0, 0], actions = [{ name = "sword", damage = 1 }] }]\n'


def with_keys(keys):
    return f'token = [{{ id = "ana", at = [0, 0, 0], {keys} }}]'


def step(keys):
    return f"{ANA}script = [{{ {keys}, refused = true }}]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_keys("spede = 3"), ':3: token[0].spede: unknown key; did you mean "speed"?'),
        (with_keys("velocity = [nan, 0, 0]"), "velocity[0]: should be a finite number"),
        (with_keys("hp = 99999999999999999999999"), "hp: 99999999999999999999999 is over the limit"),
        (with_keys("speed = { walk = 100001 }"), "speed.walk: 100001 is over the limit of 100,000"),
        (with_keys("wounds = 10"), "wounds: should be less than its hp"),
        (with_keys("count = 2"), "count: needs a start box"),
        (with_keys('creature = "no such beast"'), 'creature: unknown creature "no such beast"'),
        (with_keys('traits = "pack tactic"'), 'did you mean "pack tactics"?'),
        (with_keys('origin = { body = "plant", atmosphere = "gas" }'), 'did you mean "planet"?'),
        (with_keys('actions = [{ name = "a", damage = "1001d6" }]'), "damage: is over the limit of 1,000 dice"),
        (with_keys('immune = ["fire", "paralysed"]'), 'immune[1]: unknown damage type or condition "paralysed"; did'),
        (with_keys('resists = "fire."'), 'did you mean "fire"?'),
        (with_keys('actions = [{ name = "a", damage = 1, type = "lighting" }]'), 'did you mean "lightning"?'),
        (with_keys('picture = "fight.toml"'), "picture: should be an image"),
        ("rules.base_speed.moon.plnet = 50", 'unknown body "plnet"; did you mean "planet"?'),
        (with_keys('actions = [{ name = "a", range = [80, 30] }]'), "range: should be [normal, long]"),
        (with_keys('actions = [{ name = "a", payload = 5 }]'), 'a payload needs a "dc"'),
        (with_keys('actions = [{ name = "a", pool = "ki" }]'), 'unknown pool "ki"'),
        (with_keys('actions = [{ name = "a" }, { name = "a" }]'), "actions[1].name: there is already an action"),
        ('token = [{ id = "ana" }]', "token[0].at: is missing"),
        ('token = [{ id = "ana", at = [8, 0, 0] }]', "token[0].at: [8, 0, 0] is outside the map"),
        ('token = [{ id = "a", at = [0, 0, 0] }, { id = "a", at = [1, 0, 0] }]', "token[1].id: there is already"),
        ('token = [{ id = "a", count = 2, from = [0, 0, 0] }, { id = "a2", at = [1, 0, 0] }]', 'platform "a2"'),
        ('token = [{ id = "a", count = 500, from = [0, 0, 0] }, { id = "b", at = [1, 0, 0] }]', "limit of 500"),
        ('token = [{ id = "a", at = [0, 0, 0] },\n{ id = "b", at = [0, 0, 0] }]', ":4: token[1].at: 'b' at"),
        (f'{ANA}map.fill = [{{ material = "wall", from = [0, 0, 0] }}]', "in a solid"),
        (f"{ANA}team.prty.tactic = 'hold'", 'team.prty: unknown team "prty"; did you mean "party"?'),
        (f"{ANA}format = 2", "needs a newer Driftgrid"),
        ('include = "fight.toml"', "in a circle: fight.toml -> fight.toml"),
        ('include = "nowhere.toml"', "include: there is no file"),
        ('condition = [{ name = "Prone" }]', "is a built-in condition"),
        (step('do = "mvoe"'), 'script[0].do: unknown command "mvoe"; did you mean "move"?'),
        (step('do = "move"'), "script[0].to: is missing"),
        (step('do = "move", to = [0, 0, -1]'), "is outside the map"),
        (step('do = "jump"'), 'needs "to" or "grab"'),
        (step('do = "push_off", direction = [0, 0, 0]'), "should point somewhere"),
        (step('do = "attack", action = "swrod", target = "ana"'), 'did you mean "sword"?'),
        (step('do = "attack", action = "sword"'), 'needs "target" or "at"'),
        (step('do = "grapple", target = "anna"'), 'unknown token "anna"; did you mean "ana"?'),
        (step('do = "door", id = "hatch"'), 'unknown door "hatch"'),
        (step('do = "set", token = "ana"'), 'needs "at" or "hp"'),
        (step('do = "check", expect.bo.hp = 1'), 'expect.bo: unknown token or platform "bo"'),
        (step('do = "check", expect.ana.hpp = 1'), 'expect.ana.hpp: unknown key; did you mean "hp"?'),
        (step('do = "wait", rounds = 1000001'), "over the limit"),
        (f'{ANA}goal = [{{ kind = "defeat" }}]', 'a goal to defeat needs "token"'),
        (f'{ANA}goal = [{{ kind = "defeat", token = "boss" }}]', 'goal[0].token: unknown token "boss"'),
        (f'{ANA}trigger = [{{ round = 2, steps = [{{ do = "dash" }}] }}]', "only the Architect's steps"),
        (f'{ANA}trigger = [{{ switch = "lever" }}]', 'unknown switch "lever"'),
        ("token = " + "[" * 5000 + "]" * 5000, "is nested too deeply"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_mistake_is_named(room, capsys, text, message):
    path = room(text)
    for command in ("check", "run"):
        assert run([command, str(path)]) == 2
        error = capsys.readouterr().err
        assert error.startswith(str(path))
        assert message in error


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b'map.size = [2, 1, 1]\ntoken = [{ id = "a', "is not valid TOML"),
        (b"\x89PNG\r\n\x1a\n\xff\x00", "is not UTF-8 text"),
        (ANA.encode(), "map: is missing"),
        (b'token = [{ id = "ana" }]', 'this is a party, which a scenario names under "include"'),
        (b'creature = [{ name = "rat" }]', "this is a bestiary"),
        (b"size = [2, 2, 2]\n" + ANA.encode(), "write map.size"),
        (b"Map.size = [2, 2, 2]", 'did you mean "map"'),
        (b'stage = [{ scenario = "fight.toml" }]', "is itself a day"),
    ],
)
def test_a_file_that_is_no_scenario(write, content, message):
    with pytest.raises(sim.FileError, match=message):
        sim.load(write(content))


def test_a_party_is_checked_without_a_map(write, capsys):
    assert run(["check", "level-5"]) == 0
    assert "a valid party" in capsys.readouterr().out
    assert run(["check", str(write('token = [{ id = "ana", creature = "nobody" }]'))]) == 2
    assert 'token[0].creature: unknown creature "nobody"' in capsys.readouterr().err
    assert run(["check", str(write(ANA))]) == 2


@pytest.mark.parametrize(
    ("name", "overrides"),
    [
        ("breach", ["creature=3", "token.captain.speed.walk=1"]),
        ("breach", ["creature=[{hp=3}]", "token.captain.hp=1"]),
        ("vigil", ["stage=3", "map.g=1"]),
        ("vigil", ["stage=[{}]", "stage.0.map.g=1"]),
    ],
)
def test_an_override_after_one_that_spoils_the_file(name, overrides):
    with pytest.raises(sim.FileError):
        sim.load(name, overrides)


def test_a_token_larger_than_the_map_is_named(write):
    with pytest.raises(sim.FileError, match="partly off the map"):
        sim.load(write("map.size = [3, 1, 1]\n" + with_keys('size = "gargantuan"'))).start()


def test_a_mistake_in_an_included_file_names_that_file(write, room):
    party = write('\n[[token]]\nid = "ana"\ntraits = "flurb"', "party.toml")
    with pytest.raises(sim.FileError) as caught:
        sim.load(room('include = "party.toml"\ntoken = [{ id = "ana", at = [0, 0, 0] }]'))
    assert [(each.file, each.line) for each in caught.value.problems] == [(str(party), 4)]


def test_a_long_chain_of_includes_is_refused(write, room):
    for n in range(20):
        write(f'include = "{n + 1}.toml"', f"{n}.toml")
    with pytest.raises(sim.FileError, match="limit of 16"):
        sim.load(room('include = "0.toml"'))


def test_a_name_that_fits_two_is_refused(room):
    tokens = 'token = [{ id = "Ana", at = [0, 0, 0] }, { id = "ana", at = [1, 0, 0] }]\n'
    assert sim.load(room(tokens + 'script = [{ do = "shove", target = "ana" }]')).script[0].command.target == "ana"
    with pytest.raises(sim.FileError, match='could be "Ana" or "ana"'):
        sim.load(room(tokens + 'script = [{ do = "shove", target = "ANA" }]'))


def leaves(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from leaves(data[key], (*path, key))


def test_a_wrong_value_anywhere_is_a_file_error_or_loads():
    from sim.files.scenarios.load import from_document

    loaded = sim.load(Path(__file__).parent / "everything.toml")
    places = list(leaves(loaded.document()))[1:]
    values = [None, True, -1, 0, 10**40, 1.5, float("nan"), "", "ana", "\x1b", [], [[]], [1], {}, {"name": "x"}]
    luck, refused = random.Random(1), 0
    for _ in range(300):
        holder = document = loaded.document()
        *parents, key = luck.choice(places)
        for parent in parents:
            holder = holder[parent]
        holder[key] = luck.choice(values)
        try:
            from_document(document)
        except sim.FileError:
            refused += 1
    assert refused > 200


def test_words_of_ones_own_are_no_slips(room):
    keys = 'immune = "Charged", resists = ["solar", "ｆｉｒｅ"]'
    ana = sim.load(room(with_keys(keys) + '\ncondition = [{ name = "charged" }]')).changed({}).scenario.creatures[0]
    assert (ana.immune, ana.resists) == ({"charged"}, {"solar", "fire"})


def test_anothers_action_is_a_mistake_and_no_refusal(room, capsys):
    tokens = ANA.replace("[{ id", '[{ id = "bo", at = [1, 0, 0] }, { id')
    path = room(tokens + 'script = [{ do = "attack", action = "sword", target = "ana", refused = true }]')
    assert run(["run", str(path)]) == 2
    assert 'script[0].action: it is the turn of "bo", who has no "sword"' in capsys.readouterr().err


def test_a_bad_override_is_named_as_it_was_typed():
    with pytest.raises(sim.FileError, match=r"token\.captain\.hp: should be at least 1"):
        sim.load("breach", ["token.captain.hp=0"])


def test_a_newcomers_slips_get_advice(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cave.toml").write_text('token = [{ id = "a", creature = "owlbear" }]')
    sim.export(sim.record("breach"), "friday.driftgrid")
    advice = {"cave": 'did you mean "cave.toml"', "cave.toml": "needs bestiary =", "friday.driftgrid": "a saved game"}
    for file, words in advice.items():
        assert run(["check", file]) == 2
        assert words in capsys.readouterr().err
