"""run, check and schema."""

import json
import subprocess
import sys

import pytest

from sim.cli import run

DUEL = """token = [
  { id = "Аня", at = [0, 0, 0], actions = [{ name = "Sword", to_hit = 4, damage = "1d8+2" }] },
  { id = "rat", at = [1, 0, 0], team = "foe", hp = 9, actions = [{ name = "sword", damage = 1 }] },
]
"""
STRIKE = 'do = "attack", action = "sword", target = "RAT"'


@pytest.fixture
def duel(room):
    return lambda keys, name="duel.toml": str(room(f"{DUEL}script = [{{ {keys} }}]", name))


def test_a_step_is_told_with_its_dice_and_rule(duel, capsys):
    expect = 'expect = { rat.hp = 2, "аня".conditions = [], winner = "undecided" }'
    assert run(["run", duel(f"{STRIKE}, dice = [12, 5], {expect}")]) == 0
    told = "Аня attacks Rat with Sword: hit, 7 damage (12 +4 = 16 vs AC 10; rolled 5 +2 = 7"
    assert told in capsys.readouterr().out


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (f"{STRIKE}, dice = [12, 5], expect.rat.hp = 3", "rat.hp: expected 3, but it is 2"),
        (f'{STRIKE}, dice = [12, 8], expect.winner = "foe"', 'winner: expected "foe", but it is "party"'),
        (f"{STRIKE}, dice = [12]", "too few dice: after [12] it needs a d8"),
        (f"{STRIKE}, dice = [1, 5]", "too many dice: it lists [1, 5], but used [1]"),
        (f"{STRIKE}, dice = [12, 9]", "impossible dice"),
        (f"{STRIKE}, refused = true", "expected the rules to refuse it"),
        ('do = "move", to = [1, 0, 0]', "the rules refused it. M3: "),
        ('do = "check", expect.rat.speeds.walk = 5', "rat.speeds.walk: expected 5, but it is 30"),
    ],
)
def test_a_failure_names_the_step_and_both_values(duel, capsys, keys, message):
    assert run(["run", duel(keys)]) == 1
    assert f"duel.toml:7: step 1: {message}" in capsys.readouterr().err


def test_every_file_is_run_and_the_worst_status_wins(duel, capsys):
    good, failing = duel('do = "check"', "a.toml"), duel('do = "check", refused = true', "b.toml")
    assert run(["run", failing, good]) == 1
    assert "1 of 2 files passed" in capsys.readouterr().out
    assert run(["run", "no-such-scenario", failing, good, "--json"]) == 2
    assert [each["ok"] for each in json.loads(capsys.readouterr().out)] == [False, False, True]


def test_json_has_the_events(duel, capsys):
    assert run(["run", duel(f"{STRIKE}, dice = [12, 5]"), "--json"]) == 0
    [step] = json.loads(capsys.readouterr().out)["steps"]
    assert step["command"]["dice"] == [12, 5]
    assert [each["roll"]["total"] for each in step["events"] if each["event"] == "Attacked"] == [16]


def test_users_text_cannot_steer_the_terminal(duel, capsys):
    assert run(["run", duel('do = "check", caption = "\\u001b[2J[bold]"')]) == 0
    told = capsys.readouterr().out
    assert "[bold]" in told
    assert "\x1b" not in told


def test_run_does_not_import_pygame(duel):
    code = "import sys, sim.cli; sys.exit(sim.cli.run(['run', sys.argv[1]]) or 'pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, duel('do = "check"')], capture_output=True).returncode == 0


def test_check_counts_the_solid_cells(write, capsys):
    path = write('size = [4, 3, 2]\nfill = [{ material = "rock", from = [0, 0, 0], to = [3, 2, 0] }]')
    assert run(["check", str(path), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["kind"], found["size"], found["solid"]) == ("map", [4, 3, 2], 12)


def test_the_schema_has_the_keys_of_maps_tokens_and_steps(capsys):
    assert run(["schema"]) == 0
    tables = json.loads(capsys.readouterr().out)["$defs"]
    assert {"str", "from", "actions"} <= tables["TokenSpec"]["properties"].keys()
    assert tables["JumpCommand"]["properties"]["do"]["const"] == "jump"
    assert "layers" in tables["MapSpec"]["properties"]
