import json

import pytest

from sim.cli import run

DUEL = """
name = "Duel"
initiative = "listed"
map.size = [2, 1, 1]
rules.max_rounds = {rounds}
[[token]]
id = "ana"
at = [0, 0, 0]
tactic = "hold"
hp = {hp}
ac = 12
actions = [{{ name = "sword", to_hit = 3, damage = "1d6" }}]
[[token]]
id = "orc"
team = "foe"
at = [1, 0, 0]
tactic = "hold"
hp = {foe_hp}
ac = 13
actions = [{{ name = "axe", to_hit = 4, damage = "1d4" }}]
"""

BRAWL = """
name = "Brawl"
map.size = [6, 3, 2]
team.foe = { from = [4, 0, 0], to = [5, 2, 0] }
[[token]]
id = "ana"
kind = "hero"
at = [0, 1, 0]
hp = 14
hit_dice = "2d8"
actions = [
  { name = "sword", to_hit = 5, damage = "1d8+2" },
  { name = "dart", to_hit = 5, damage = "4d8", range = [30, 30], uses = 1, refresh = "long" },
]
[[token]]
id = "rat"
team = "foe"
count = 2
hp = 6
actions = [{ name = "bite", to_hit = 3, damage = "1d6" }]
"""


@pytest.fixture
def write(tmp_path):
    def write(text, name="fight.toml"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def duel(write):
    return lambda hp=5, foe_hp=6, rounds=100: write(DUEL.format(hp=hp, foe_hp=foe_hp, rounds=rounds), "duel.toml")


@pytest.fixture
def brawl(write):
    return write(BRAWL, "brawl.toml")


@pytest.fixture
def day(write, brawl):
    stages = '{ scenario = "brawl.toml", rest = "short" }, { scenario = "brawl.toml" }, { scenario = "brawl.toml" }'
    return write(f"stage = [{stages}]", "day.toml")


@pytest.fixture
def cli(capsys):
    """Runs a command line, and gives its status, output and errors. With --json, the output is parsed."""

    def cli(*words):
        status = run([str(word) for word in words])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in words and out else out, err

    return cli
