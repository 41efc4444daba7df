"""Small stat blocks of our own, in the 5e-bits format."""

import json

from sim.files.scenarios.bestiary import Bestiary
from sim.files.scenarios.tokens import bestiary_creature

REPEAT = (
    "The target can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success."
)
HALF = "on a failed save, or half as much damage on a successful one."


def monster(name="Marsh Brute", **keys):
    scores = {"strength": 16, "dexterity": 12, "constitution": 14, "intelligence": 6, "wisdom": 10, "charisma": 7}
    basics = {"size": "Large", "armor_class": [{"type": "natural", "value": 13}], "hit_points": 40}
    return {"index": name.lower().replace(" ", "-"), "name": name, "speed": {"walk": "30 ft."}} | scores | basics | keys


def feature(name, desc, **keys):
    return {"name": name, "desc": desc, **keys}


def melee(name, hit, reach=5):
    return feature(name, f"Melee Weapon Attack: +5 to hit, reach {reach} ft., one target. Hit: {hit}")


def shelved(folder, *monsters):
    path = folder / "monsters.json"
    path.write_text(json.dumps(monsters))
    return path


def converted(folder, block):
    """Its entry, once the engine's creature has been built from it."""
    bestiary = Bestiary.of(shelved(folder, block))
    name = bestiary.entries(shipped=False)[0].name
    bestiary_creature(name, bestiary)
    return bestiary.find(name).document


BITE = melee("Bite", "7 (1d8 + 3) piercing damage.")
CLAW = melee("Claws", "5 (1d4 + 3) slashing damage.")
SLING = feature(
    "Sling", "Ranged Weapon Attack: +3 to hit, range 30/120 ft., one target. Hit: 3 (1d4 + 1) bludgeoning damage."
)
BREATH = feature(
    "Silt Breath",
    "The brute spews silt in a 15-foot cone. Each creature in that area must make a DC 12 Dexterity saving throw, "
    f"taking 14 (4d6) acid damage {HALF}",
    usage={"type": "recharge on roll", "dice": "1d6", "min_value": 5},
    dc={"dc_type": {"index": "dex"}, "dc_value": 12, "success_type": "none"},
)
SPELLS = feature(
    "Spellcasting",
    "The brute is a 5th-level spellcaster. Its spellcasting ability is Strength (spell save DC 13, +5 to hit with "
    "spell attacks).\n\n- Cantrips (at will): fire bolt, light\n- 1st level (4 slots): cure wounds, magic missile\n"
    "- 2nd level (2 slots): knock\n- 3rd level (1 slot): fireball",
)
EVERYTHING = monster(
    speed={"walk": "30 ft.", "fly": "40 ft.", "hover": True, "burrow": "10 ft."},
    senses={"blindsight": "30 ft.", "passive_perception": 10},
    proficiencies=[
        {"value": 4, "proficiency": {"index": "saving-throw-con", "name": "Saving Throw: CON"}},
        {"value": 7, "proficiency": {"index": "skill-athletics", "name": "Skill: Athletics"}},
    ],
    damage_resistances=["cold", "bludgeoning and piercing from nonmagical weapons that aren't silvered"],
    damage_immunities=["acid", "damage from songs"],
    condition_immunities=[{"index": "prone", "name": "Prone"}],
    special_abilities=[
        feature("Pack Tactics", "It hunts with its kin."),
        feature("Slippery", "The brute can take the Disengage or Hide action as a bonus action on each of its turns."),
        feature("Mending", "The brute regains 5 hit points at the start of its turn. Salt stops this."),
        feature("Keen Smell", "It has a good nose."),
        feature("Bog Luck", "Once a day it rerolls a die."),
        SPELLS,
    ],
    actions=[
        feature(
            "Multiattack",
            "The brute makes three attacks: one with its bite and two with its claws.",
            actions=[{"action_name": "Bite", "count": 1}, {"action_name": "Claws", "count": 2}],
        ),
        melee(
            "Bite",
            "7 (1d8 + 3) piercing damage plus 2 (1d4) cold damage, and the target must succeed on a DC 12 Constitution "
            f"saving throw or be poisoned for 1 minute. {REPEAT}",
        ),
        melee("Claws", "1 slashing damage, and the target is grappled (escape DC 13)."),
        SLING,
        BREATH,
    ],
    reactions=[feature("Parry", "The brute adds 2 to its AC against one melee attack that would hit it.")],
    legendary_actions=[feature("Wallow (Costs 2 Actions)", "The brute rolls in the mud.")],
)
