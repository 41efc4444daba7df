import copy
import json
import random
import re

import pytest

import sim
from sim import cli
from sim.files.scenarios.load import from_document
from tests.srd.samples import EVERYTHING, converted, feature, monster, shelved

FIGHT = """
bestiary = ["monsters.json"]
initiative = "listed"
map.size = [6, 4, 3]
token = [
  { id = "brute", creature = "marsh-brute", team = "bog", at = [0, 0, 0] },
  { id = "ana", hp = 30, at = [2, 0, 0] },
]
script = [
  { do = "attack", action = "Bite", target = "ana", dice = [15, 4, 2, 20], expect.ana.hp = 21 },
  { do = "attack", action = "Claws", target = "ana", dice = [15], expect.ana = { hp = 20, grappled = true } },
  { do = "attack", action = "Bite", target = "ana", refused = true },
]
"""


def test_a_scenario_uses_a_monster_and_carries_it(tmp_path):
    shelved(tmp_path, EVERYTHING, monster("Broken", hit_points="many"))
    (tmp_path / "fight.toml").write_text(FIGHT)
    loaded = sim.load(tmp_path / "fight.toml")
    assert sim.run(loaded).ok
    assert "Legendary actions: Wallow" in loaded.scenario.creatures[0].unmodelled
    assert from_document(json.loads(json.dumps(loaded.document()))).scenario.creatures == loaded.scenario.creatures


def test_listing_showing_and_exporting(tmp_path, capsys):
    file = str(shelved(tmp_path, EVERYTHING, monster("Marsh Wisp"), monster("Toad")))

    def printed(*arguments):
        assert cli.run(["bestiary", *arguments]) == 0
        return capsys.readouterr().out

    assert re.search(r"Marsh Brute .* Legendary actions", printed(file))
    assert "2 creatures" in printed(file, "marsh")
    shown = printed(file, "MARSH BRUTE")
    assert "DC 12 dex save or 4d6 acid, half on a success" in shown
    assert "- Legendary actions: Wallow" in shown
    assert json.loads(printed(file, "toad", "--json"))["hp"] == 40
    (tmp_path / "own.toml").write_text(printed(file, "--toml"))
    assert printed(str(tmp_path / "own.toml"), "marsh-brute") == shown
    assert "Fighter 5" in printed()
    assert "Multiattack" in printed("fighter-5")
    assert cli.run(["bestiary", file, "toda"]) == 2
    assert 'did you mean "Toad"' in capsys.readouterr().err


def test_a_faulty_monster_is_named_and_the_rest_are_listed(tmp_path, capsys):
    file = str(shelved(tmp_path, monster("Toad"), monster("Newt", hit_points="many")))
    for command in ("bestiary", "check"):
        assert cli.run([command, file]) == 2
        told = capsys.readouterr()
        assert "monsters.json: Newt.hit_points: should be a whole number" in told.err
        assert ("Toad" in told.out) == (command == "bestiary")


@pytest.mark.parametrize(
    "text", ["", "[", "[]", "{}", "7", "[7]", '[{"name": 3}]', '[{"name": "Fireball"}]', "[" * 100_000, "\0\1"]
)
def test_a_wrong_file_gets_one_line(tmp_path, capsys, text):
    (tmp_path / "bad.json").write_text(text)
    assert cli.run(["bestiary", str(tmp_path / "bad.json")]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "bad.json" in line


def places(data):
    for key, value in list(data.items() if isinstance(data, dict) else enumerate(data)):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


ODD = [
    None,
    True,
    -1,
    0,
    10**40,
    1.5,
    float("nan"),
    "",
    " ",
    "(",
    "|",
    "@9",
    "\x1b[2J",
    "\ud800",
    "İ٣",
    [],
    {},
    [[]],
    [{}],
]


def test_fuzzed_fields_give_a_creature_or_a_file_error(tmp_path):
    dice, built = random.Random(5), 0
    for _ in range(400):
        block = copy.deepcopy(EVERYTHING)
        for holder, key in dice.sample(list(places(block)), 2):
            holder[key] = copy.deepcopy(dice.choice(ODD))
        try:
            built += bool(converted(tmp_path, block))
        except sim.FileError as error:
            assert "monsters.json" in str(error)
    assert 50 < built < 400


def test_fuzzed_text_spoils_a_creature_only_by_passing_a_limit(tmp_path):
    dice = random.Random(6)
    sections = ("actions", "special_abilities", "reactions")
    words = [word for key in sections for each in EVERYTHING[key] for word in each["desc"].split()]
    words += [
        "0",
        "999999",
        "9" * 50,
        "0d0",
        "(1d0)",
        "99999d9",
        "\n",
        ".",
        "or",
        *(w for w in ODD if isinstance(w, str)),
    ]
    words.remove("\ud800")
    for _ in range(400):
        block = copy.deepcopy(EVERYTHING)
        for each in (each for key in sections for each in block[key]):
            text = each["desc"].split(" ")
            at = dice.randrange(len(text))
            text[at : at + dice.randrange(3)] = dice.choices(words, k=dice.randrange(3))
            each["desc"] = " ".join(text)
        try:
            assert converted(tmp_path, block)["hp"] == 40
        except sim.FileError as error:
            assert all("limit" in problem.message for problem in error.problems)


@pytest.mark.parametrize(
    "piece", ["a ", "the ", "1", "1d6+", "two bite attacks or ", "is prone ", "(", "within 5 feet "]
)
def test_endless_text_is_read_to_an_end(tmp_path, piece):
    text = piece * (9000 // len(piece))
    leads = ["", "Melee Weapon Attack: +1 to hit. Hit: ", "Each creature must make a DC 9 Wisdom saving throw "]
    features = [feature(name, lead + text) for name in ("Multiattack", "Bite", "Spellcasting") for lead in leads]
    assert converted(tmp_path, monster(actions=features, special_abilities=features))["unmodelled"]
