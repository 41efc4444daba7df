import random
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from sim.files.data import get, put, same
from sim.files.toml.patch import nested, patched
from sim.files.toml.spans import comments

AWKWARD = """# opening
name = "a # not a comment"  # on the name
when = 1979-05-27 07:32:00
rules.base_speed.ring.planet = 40 # dotted
"odd key" = 'literal'
token = [ # after the bracket
  # above ana
  { id = "ana", at = [1, 2, 3], expect.ana.hp = 0x10 }, # beside ana
  { id = "bo" }, { id = "cy", actions = [
    { name = "bite" } # no comma
  ] }
  # last words
]

[map.materials] # implicit parent
moss = { like = "wall" }

# above the list
[[creature]]
name = "One"
[[creature.actions]]
name = "claw" # sharp
[creature.actions.recharge]
on = 5

[team.foe]
tactic = "rush"

  [[creature]] # second
  name = "Two"
  speed.walk = 5
# closing"""
VALUES = [
    7,
    0.5,
    True,
    "x",
    'q"\\\x1b\x7f',
    "rows\n#.\n",
    [],
    {},
    [1, 2],
    {"a b": {"c": 1}},
    [{"id": "n"}, {"id": "m"}],
]
EVERYTHING = (Path(__file__).parents[1] / "scenarios" / "everything.toml").read_text()


def places(data, place=()):
    entries = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in entries:
        yield (*place, key)
        yield from places(value, (*place, key))
    if isinstance(data, dict | list):
        yield (*place, len(data) if isinstance(data, list) else f"new{len(data)}")


@pytest.mark.parametrize(("text", "rounds"), [(AWKWARD, 1500), (EVERYTHING, 60)], ids=["awkward", "everything"])
def test_any_change_gives_the_new_data_and_keeps_every_comment(text, rounds):
    old = tomllib.loads(text)
    for seed in range(rounds):
        dice, new = random.Random(seed), old
        for _ in range(dice.randint(1, 5)):
            place = dice.choice(list(places(new)))
            beside = get(new, (*place[:-1], 0))
            new = put(new, place, dice.choice([None, None, beside, beside, dice.choice(VALUES)]))
        result = patched(text, old, new)
        assert same(tomllib.loads(result), new), seed
        assert Counter(comments(result)) == Counter(comments(text)), seed


def test_only_the_changed_value_is_rewritten():
    old = tomllib.loads(AWKWARD)
    result = patched(AWKWARD, old, put(old, ("creature", 1, "speed", "walk"), 30))
    assert result == AWKWARD.replace("speed.walk = 5", "speed.walk = 30") + "\n"


def test_comments_stay_with_their_entries():
    old = tomllib.loads(AWKWARD)
    result = patched(AWKWARD, old, old | {"token": [{"id": "new"}, old["token"][0] | {"at": [0, 0, 0]}]})
    assert '# above ana\n  { id = "ana", at = [0, 0, 0], expect.ana.hp = 0x10 }, # beside ana\n' in result


def test_a_text_can_be_moved_into_a_table():
    assert tomllib.loads(nested(AWKWARD, "inner")) == {"inner": tomllib.loads(AWKWARD)}
