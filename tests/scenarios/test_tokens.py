import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sim
from sim.engine import marks, terms
from sim.engine.spec import Dice
from sim.files.scenarios.dice import dice_text, parse_dice


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("1D6 + 2", Dice(1, 6, 2)),
        ("d6", Dice(1, 6)),
        ("7", Dice(0, 1, 7)),
        (7, Dice(0, 1, 7)),
        ("2d6+1d4-1", Dice(2, 6, -1, Dice(1, 4))),
        ("-1d4", Dice(-1, 4)),
        ("1d8 − 1", Dice(1, 8, -1)),
        ("1d6+1d6", Dice(2, 6)),
        ("1000d6", Dice(1000, 6)),
    ],
)
def test_dice(written, dice):
    assert parse_dice(written) == dice
    assert parse_dice(dice_text(dice)) == dice


@pytest.mark.parametrize("written", ["", "d", "2d", "2d6+", "1d0", "1 2", "2d6 3", "600d6+401d4", "1d6*2", 1.5, True])
def test_what_is_not_dice(written):
    with pytest.raises(ValueError, match=r"dice|die"):
        parse_dice(written)


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(st.text("0123456789dD+- ", max_size=12))
def test_any_text_is_dice_that_round_trip_or_an_error(text):
    try:
        dice = parse_dice(text)
    except ValueError:
        return
    assert parse_dice(dice_text(dice)) == dice


def test_defaults_follow_from_size_abilities_and_kind(token):
    ana = token('size = "LARGE", kind = "Risen", str = 17, dex = 7, int = 14, saves = { wis = 5 }')
    assert (ana.name, ana.height, ana.weight, ana.restoration, ana.walk) == ("Ana", 10, 1000, 1, 30)
    assert ana.saves == [3, -2, 0, 2, 5, 0]
    assert (ana.athletics, ana.acrobatics, ana.initiative) == (3, -2, -2)


def test_a_mode_left_out_is_zero(token):
    assert (token("speed = { fly = 40 }").walk, token("speed = {}").walk, token("speed = 25").walk) == (0, 0, 25)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ('damage = "1d6"', {"attack_roll": True, "reach": 5, "long_range": 0}),
        ("damage = 1, range = [30, 90]", {"reach": 0, "normal_range": 30, "long_range": 90}),
        ("damage = 1, reach = 5, range = 20", {"reach": 5, "long_range": 20}),
        ("damage = 1, recharge = { die = 6, on = 5 }", {"uses": 1, "recharge_die": 6, "recharge_on": 5}),
        ('damage = 1, save = "con", dc = 12', {"attack_roll": False, "aim": terms.ENEMY}),
        ("damage = 1, always_hits = true, repeats = 3", {"attack_roll": False, "targets": 3}),
        ('heal = "1d4", cost = "bonus"', {"attack_roll": False, "aim": terms.ALLY, "cost": terms.BONUS}),
        ('grants = "dash"', {"aim": terms.SELF, "grants": terms.GRANTS_DASH}),
        ("halves = true", {"aim": terms.SELF, "cost": terms.REACTION}),
        ("damage = 1, cone = 15", {"shape": terms.CONE, "extent": 15, "attack_roll": False}),
    ],
)
def test_an_actions_defaults(token, keys, expected):
    action = token(f'actions = [{{ name = "it", {keys} }}]').actions[0]
    assert {key: getattr(action, key) for key in expected} == expected


def test_a_payload_is_a_sphere_with_a_dexterity_save_for_half(token):
    [rocket] = token('actions = [{ name = "r", to_hit = 3, damage = "2d10", payload = 10, dc = 13 }]').actions
    assert (rocket.payload, rocket.shape, rocket.extent, rocket.attack_roll) == (True, terms.SPHERE, 10, False)
    assert (rocket.outcome.save, rocket.outcome.dc, rocket.outcome.half) == (terms.DEX, 13, True)


def test_routines(token):
    actions = 'actions = [{ name = "Bite", damage = 1 }, { name = "claw", damage = 1 }, { name = "mend", heal = 1 }]'
    assert [each.slots for each in token(f"attacks = 2, {actions}").routines] == [[3, 3]]
    assert [each.slots for each in token(f'multiattack = ["bite", "claw | bite"], {actions}').routines] == [[1, 3]]
    assert len(token(f'multiattack = [["bite"], ["claw", "claw"]], {actions}').routines) == 2


def test_a_condition_defined_on_the_spot_takes_the_actions_dc(token):
    inflicts = '{ condition = { name = "Webbed", marks = ["immobile"] }, escape = true }'
    [web] = token(f'actions = [{{ name = "web", save = "dex", dc = 14, inflicts = {inflicts} }}]').actions
    [webbed] = web.outcome.inflicts
    assert (webbed.condition.name, webbed.condition.marks, webbed.dc) == ("webbed", marks.IMMOBILE, 14)


OGRE = """
[[creature]]
name = "Cave Ogre"
index = "ogre"
hp = 59
ac = 11
multiattack = ["club", "club"]
actions = [{ name = "club", damage = "2d8", inflicts = "dazed" }]
[[condition]]
name = "dazed"
ac = -2
"""


def test_a_token_overrides_its_bestiary_entry(write, room):
    write(OGRE, "lib/beasts.toml")
    tokens = """token = [
      { id = "a", creature = "cave-ogre", at = [0, 0, 0], hp = 70 },
      { id = "b", creature = "OGRE", at = [1, 0, 0], actions = [{ name = "rock", damage = 1 }] },
    ]"""
    loaded = sim.load(room(f'bestiary = ["lib/beasts.toml"]\n{tokens}'))
    a, b = loaded.scenario.creatures
    assert (a.hp, a.ac, len(a.routines), b.hp, b.routines) == (70, 11, 1, 59, [])
    assert [(each.name, each.ac) for each in loaded.scenario.conditions] == [("dazed", -2)]
    assert [entry.name for entry in loaded.bestiary.entries(shipped=False)] == ["Cave Ogre"]


def test_counts_teams_and_included_tokens(write, room):
    write('token = [{ id = "Ana", hp = 20, at = [7, 5, 0] }, { id = "bo", tactic = "rush" }]', "party.toml")
    loaded = sim.load(
        room("""include = "party.toml"
        team.party = { from = [0, 0, 0], to = [0, 3, 0], tactic = "hold" }
        team.FOE = { target = "weakest", surprised = true }
        token = [
          { id = "ana", wounds = 5, from = [2, 2, 0] },
          { id = "raider", team = "Foe", count = 2, from = [5, 3, 0], to = [4, 0, 0] },
          { id = "boss", team = "foe", at = [6, 0, 0] },
        ]""")
    )
    ana, bo, first, second, boss = loaded.scenario.creatures
    assert (ana.id, ana.hp, ana.wounds, ana.start.low, ana.tactic) == ("Ana", 20, 5, (2, 2, 0), "hold")
    assert (bo.start.high, bo.tactic) == ((0, 3, 0), "rush")
    assert (first.id, second.name, second.start.low) == ("raider1", "Raider 2", (4, 0, 0))
    assert (boss.team, boss.target_choice, loaded.scenario.surprised) == ("Foe", terms.WEAKEST, ["Foe"])
    assert sim.status(loaded.start(), "Ana").hp == 15


def test_names_and_keywords_as_other_keyboards_type_them(token):
    creature = token('name = "می\u200cرود\xa0Ana", size = "Ｌａｒｇｅ"')
    assert (creature.name, creature.size) == ("می\u200cرود Ana", 3)


def test_skills_that_no_rule_uses_are_listed(token):
    ana = token("skills = { athletics = 4, Sleight_of_Hand = 6 }")
    assert (ana.athletics, ana.unmodelled) == (4, ["Skills: sleight of hand"])


def test_a_recharge_may_hold_its_power_and_spell_its_die(token):
    (nova,) = token('actions = [{ name = "nova", recharge = { die = "D8", on = 7, power = true } }]').actions
    assert (nova.recharge_die, nova.recharge_on, nova.power) == (8, 7, True)


def test_a_team_written_twice_leaves_the_next_its_own_keys(room):
    teams = "team = { party.tactic = 'hold', 'party '.target = 'weakest', foe.tactic = 'rush' }"
    tokens = "token = [{ id = 'ana', at = [0, 0, 0] }, { id = 'orc', team = 'foe', at = [1, 0, 0] }]"
    assert [each.tactic for each in sim.load(room(f"{teams}\n{tokens}")).scenario.creatures] == ["hold", "rush"]
