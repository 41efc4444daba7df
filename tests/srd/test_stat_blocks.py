import pytest

from tests.srd.samples import (
    BITE,
    BREATH,
    CLAW,
    EVERYTHING,
    HALF,
    REPEAT,
    SLING,
    SPELLS,
    converted,
    feature,
    melee,
    monster,
)

SAVE = "must succeed on a DC 12 Constitution saving throw or"
HELD = {"escape": True, "dc": 13}


def action_of(folder, written):
    entry = converted(folder, monster(actions=[written]))
    actions = [{key: value for key, value in each.items() if key != "name"} for each in entry.get("actions", [])]
    return actions[0] if actions else None, " ".join(entry.get("unmodelled", []))


def test_statistics_and_what_is_left_out(tmp_path):
    entry = converted(tmp_path, EVERYTHING)
    assert (entry["size"], entry["ac"], entry["hp"], entry["str"]) == ("large", 13, 40, 16)
    assert entry["speed"] == {"walk": 30, "fly": 40, "hover": True}
    assert (entry["saves"], entry["skills"]) == ({"con": 4}, {"athletics": 7})
    assert entry["resists"] == ["cold", "nonmagical bludgeoning", "nonmagical piercing"]
    assert entry["immune"] == ["acid", "prone"]
    assert entry["traits"] == ["pack tactics", {"name": "regeneration 5", "heals": "5"}]
    assert {"name": "slippery", "cost": "bonus", "grants": "disengage"} in entry["actions"]
    notes = "\n".join(entry["unmodelled"])
    assert notes.startswith("Legendary actions: Wallow\n")
    for missing in ("Hide", "Salt stops this", "Bog Luck", "Keen Smell", "burrow", "blindsight", "silvered", "songs"):
        assert missing in notes
    assert "Bite" not in notes


@pytest.mark.parametrize(
    ("hit", "keys", "noted"),
    [
        ("1 piercing damage.", {"damage": "1", "type": "piercing"}, ""),
        ("4 (1d8) magical cold damage.", {"damage": "1d8", "type": "cold", "magical": True}, ""),
        (
            "The target makes a DC 9 Strength or Dexterity saving throw. On a failure, it is knocked prone.",
            {"riders": [{"name": "prone", "save": "str", "dc": 9, "inflicts": [{"condition": "prone"}]}]},
            "no Dexterity save",
        ),
        ("2D6 \u2212 1 Fire damage", {"damage": "2d6-1", "type": "fire"}, ""),
        (
            "4 (1d8) cold damage, or 5 (1d10) cold damage if used with two hands, plus 2 (1d4) acid damage.",
            {"damage": "1d8", "type": "cold", "plus": [{"damage": "1d4", "type": "acid"}]},
            "two hands",
        ),
        (
            f"The target must make a DC 11 Constitution saving throw, taking 9 (2d8) poison damage {HALF}",
            {"riders": [{"name": "poison", "save": "con", "dc": 11, "damage": "2d8", "type": "poison", "half": True}]},
            "",
        ),
        (
            f"If the target is Medium or smaller, it {SAVE} be pushed up to 10 feet away and knocked prone.",
            {"riders": [{"name": "prone", "save": "con", "dc": 12, "push": 10, "inflicts": [{"condition": "prone"}]}]},
            "Medium or smaller",
        ),
        (
            "The target is grappled (escape DC 13). Until this grapple ends, the target is restrained.",
            {"inflicts": [{"condition": "grappled", **HELD}, {"condition": "restrained", **HELD}]},
            "",
        ),
        # Where words are not understood, what they qualify is left out.
        ("1 damage. If the moon is full, the target takes 7 (2d6) fire damage.", {"damage": "1"}, "moon"),
        ("1 damage, and the target takes 7 (2d6) fire damage every hour.", {"damage": "1"}, "every hour"),
        (f"1 damage, and the target {SAVE} be paralyzed until dawn.", {"damage": "1"}, "until dawn"),
        ("1 damage. The target is knocked prone if it fails a DC 9 Strength save.", {"damage": "1"}, "knocked prone"),
        (f"1 damage. The target {SAVE} be eaten. The target is blinded for 1 minute.", {"damage": "1"}, "eaten"),
    ],
)
def test_hits(tmp_path, hit, keys, noted):
    action, notes = action_of(tmp_path, melee("Strike", hit, reach=10))
    assert action == {"to_hit": 5, "reach": 10, **keys}
    assert noted in notes if noted else not notes


@pytest.mark.parametrize(
    ("lead", "aim"),
    [
        ("It spits in a 30-foot line that is 5 ft. wide. Each creature in that line", {"line": 30}),
        ("It spits a line of tar that is 20 ft. long and 5 ft. wide. Each creature there", {"line": 20}),
        ("Each creature within 10 ft. of the brute", {"sphere": 10, "aim": "self"}),
        ("Each creature of its choice within 10 feet", {"sphere": 10, "aim": "self", "spares_allies": True}),
        (
            "It hurls mud at a point it can see within 60 feet. Each creature within 10 feet of it",
            {"sphere": 10, "range": 60},
        ),
        ("Each creature in a 20-foot-radius sphere centered on a point within 90 feet", {"sphere": 20, "range": 90}),
        ("It glares at one creature it can see within 30 feet of it. The target", {"range": 30}),
        ("One creature grappled by the brute within 5 feet", None),
        ("Any creature that starts its turn within 10 feet of the brute", None),
        ("Whoever hears it", None),
    ],
)
def test_areas(tmp_path, lead, aim):
    action, notes = action_of(tmp_path, feature("Burst", f"{lead} {SAVE} be stunned for 1 minute. {REPEAT}"))
    stun = {"save": "con", "dc": 12, "inflicts": [{"condition": "stunned", "rounds": 10, "save": "con"}]}
    assert (action, notes) == ((aim | stun, "") if aim else (None, "Burst"))


def test_the_text_is_trusted_over_the_fields_in_any_edition(tmp_path):
    breath = {"cone": 15, "save": "dex", "dc": 12, "damage": "4d6", "type": "acid", "half": True}
    headed = "Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone. "
    headed += "Failure: 14 (4d6) Acid damage. Success: Half damage."
    for written in (BREATH, feature("Silt (Recharge 5\u20136)", BREATH["desc"]), BREATH | {"desc": headed}):
        assert action_of(tmp_path, written) == (breath | {"recharge": {"die": 6, "on": 5}}, "")


def test_other_ways_to_write_an_attack(tmp_path):
    expected = {"to_hit": 5, "reach": 5, "damage": "1d8+3", "type": "piercing"}
    for desc in (
        "Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage",
        "*Melee Weapon Attack:* +5 to hit, reach 5ft. one target.\r\n*Hit:* 7 (1d8+3) piercing damage.",
    ):
        assert action_of(tmp_path, feature("Bite", desc)) == (expected, "")
    fields = {"attack_bonus": 5, "damage": [{"damage_type": {"index": "piercing"}, "damage_dice": "1d8+3"}]}
    action, notes = action_of(tmp_path, feature("Bite", "Chomp!", **fields))
    assert action == expected
    assert "not understood" in notes


def test_the_shapes_of_older_editions(tmp_path):
    old = monster(index=7, subtype=None, armor_class=15, speed="20 ft., fly 50 ft. (hover)", constitution_save=6)
    old |= {
        "damage_immunities": "fire, poison; slashing from nonmagical attacks",
        "condition_immunities": "prone, stunned",
    }
    entry = converted(tmp_path, old | {"proficiencies": [{"name": "Saving Throw: WIS", "value": 3}]})
    assert (entry["ac"], entry["speed"]) == (15, {"walk": 20, "fly": 50, "hover": True})
    assert entry["saves"] == {"con": 6, "wis": 3}
    assert entry["immune"] == ["fire", "poison", "nonmagical slashing", "prone", "stunned"]
    assert "unmodelled" not in entry


def test_a_shield_counts_and_a_spell_does_not(tmp_path):
    worn = [{"type": "dex", "value": 11}, {"type": "armor", "value": 13}, {"type": "spell", "value": 16}]
    entry = converted(tmp_path, monster(armor_class=worn, speed={"swim": "40 ft."}))
    assert (entry["ac"], entry["speed"], entry["unmodelled"]) == (13, {"swim": 40}, ["AC 16 (spell)"])


@pytest.mark.parametrize(
    ("desc", "routines"),
    [
        ("The brute makes two claw attacks.", [["claws"] * 2]),
        ("The brute makes two melee attacks or three ranged attacks.", [["bite | claws"] * 2, ["sling"] * 3]),
        ("It makes two attacks: one with its bite and one with its claws or sling.", [["bite", "claws | sling"]]),
        ("The brute can use its Silt Breath. It then makes one attack with its bite.", [["silt breath", "bite"]]),
        ("It makes two Claws attacks. It can replace one attack with a Bite attack.", [["claws", "claws | bite"]]),
        ("The brute makes two attacks, using Bite or Sling in any combination.", [["bite | sling"] * 2]),
        ("The brute makes two melee attacks, only one of which can be a bite attack.", [["bite | claws", "claws"]]),
        ("It makes two claw attacks. It can use its Bite in place of one claw attack.", [["claws | bite", "claws"]]),
        ("The brute makes one bite attack, or as many as its mood allows.", None),
    ],
)
def test_multiattack_from_its_text(tmp_path, desc, routines):
    entry = converted(tmp_path, monster(actions=[feature("Multiattack", desc), BITE, CLAW, SLING, BREATH]))
    assert (entry.get("multiattack"), "unmodelled" in entry) == (routines, routines is None)


def test_multiattack_from_its_fields(tmp_path):
    options = [{"action_name": "Sling", "count": "1d4"}, {"items": [{"action_name": "Gulp", "count": 1}]}]
    listed = {"actions": [{"action_name": "Claw", "count": 2}], "action_options": {"from": {"options": options}}}
    entry = converted(tmp_path, monster(actions=[feature("Multiattack", "It flails.", **listed), CLAW, SLING]))
    assert entry["multiattack"] == [["claws", "claws", "sling", "sling"], ["claws", "claws"]]
    assert entry["unmodelled"] == ["Multiattack, in part: lacks gulp"]


def test_spells_take_the_casters_numbers(tmp_path):
    entry = converted(tmp_path, monster(special_abilities=[SPELLS]))
    spells = {each["name"]: each for each in entry["actions"]}
    assert (spells["fire bolt"]["to_hit"], spells["fire bolt"]["damage"]) == (5, "1d10+1d10")
    assert (spells["fireball"]["dc"], spells["fireball"]["pool"]) == (13, "slot 3")
    assert (spells["cure wounds"]["heal"], spells["magic missile 2"]["repeats"]) == ("1d8+3", 4)
    assert entry["pools"] == {"slot 1": 4, "slot 2": 2, "slot 3": 1}
    assert "lacks light, knock" in entry["unmodelled"][0]


def test_every_spell_in_the_book_can_be_cast(tmp_path):
    import tomllib
    from importlib.resources import files

    book = tomllib.loads((files("sim.assets") / "spells.toml").read_text())
    spells = [{"name": name, "level": 9, "usage": {"type": "per day", "times": 2}} for name in book]
    caster = feature("Innate Spellcasting", "", spellcasting={"dc": 14, "spells": spells})
    entry = converted(tmp_path, monster(special_abilities=[caster]))
    assert len(entry["actions"]) == len(book) - 1
    assert {each["uses"] for each in [*entry["actions"], entry["teleport"]]} == {2}


def test_legendary_actions_go_on_a_plain_attack(tmp_path):
    options = [feature("Sniff", "The brute makes a Wisdom check."), feature("Snap", "The brute makes a bite attack.")]
    entry = converted(tmp_path, monster(actions=[BITE], legendary_actions=options))
    bite, snap = entry["actions"]
    assert snap == bite | {"name": "legendary snap", "cost": "bonus", "repeats": 3}
    assert entry["unmodelled"][0].startswith("Legendary actions, in part") and "lacks Sniff" in entry["unmodelled"][0]


@pytest.mark.parametrize(("weapon", "modelled"), [("claw", True), ("horn", False)])
def test_a_charge_is_one_attack_a_fight(tmp_path, weapon, modelled):
    text = (
        f"If the brute moves at least 20 ft. straight toward a target and then hits it with a {weapon} attack on the "
        f"same turn, the target takes an extra 7 (2d6) damage. If the target is a creature, it {SAVE} be knocked prone."
    )
    entry = converted(tmp_path, monster(actions=[CLAW], special_abilities=[feature("Rush", text)]))
    assert (entry["unmodelled"] != ["Rush"]) == modelled == (len(entry["actions"]) == 2)
    for rush in entry["actions"][1:]:
        extra, trip = rush["riders"]
        assert (rush["uses"], extra["damage"], extra["type"], trip["dc"]) == (1, "2d6", "slashing", 12)
