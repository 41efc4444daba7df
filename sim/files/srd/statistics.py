"""The top of a stat block: size, armour, speeds, abilities and defences."""

import re

from sim.engine import terms
from sim.engine.condition_table import CONDITIONS
from sim.files.srd.block import Block, quoted
from sim.files.srd.effects import ASLEEP
from sim.files.srd.prose import ABILITIES, DAMAGE_TYPES, N, find, tidy
from sim.files.srd.spec import Monster
from sim.grid.model import SIZES

_MODES = ("walk", "fly", "swim", "climb")


def add_statistics(block: Block, monster: Monster) -> None:
    size = find("|".join(SIZES), tidy(monster.size))  # "Medium or Small" is the first
    rating = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}.get(monster.challenge_rating, monster.challenge_rating)
    about = tidy(f"{monster.size} {monster.type}") + (f", challenge {tidy(rating)}" if rating else "")
    block.keys |= {"about": about, "size": size[0].lower() if size else monster.size, "hp": monster.hit_points}
    block.keys |= {name[:3]: getattr(monster, name) for name in ABILITIES}
    if dice := find(r"^ *([1-9]\d{0,2}d[1-9]\d?)\b", monster.hit_dice):
        block.keys["hit_dice"] = dice[1]
    if monster.initiative is not None:
        block.keys["initiative"] = monster.initiative
    _add_armour(block, monster)
    _add_speeds(block, monster)
    _add_proficiencies(block, monster)
    _add_defences(block, monster)
    senses = " ".join(f"{name} {value}" for name, value in monster.senses.items() if value).lower()
    if special := re.findall("blindsight|tremorsense|truesight", senses):
        block.notes.append(f"Senses: {', '.join(dict.fromkeys(special))}")


def _add_armour(block: Block, monster: Monster) -> None:
    """Later entries are the total with what it wears, which counts, or with a spell or a condition, which do not."""
    first, *others = monster.armor_class
    block.keys["ac"] = max(each.value for each in (first, *others) if each is first or each.type == "armor")
    for each in others:
        if each.type != "armor":
            block.notes.append(tidy(f"AC {each.value} ({each.spell or each.condition or each.type or 'at times'})"))


def _add_speeds(block: Block, monster: Monster) -> None:
    written = tidy(", ".join(f"{mode} {value}" for mode, value in monster.speed.items() if value)).lower()
    speed = block.keys["speed"] = {}
    for part in filter(None, re.split(r", ?(?![^()]*\))", written)):
        found = find(rf"^(?:walk )?(?:([a-z]+) )?({N})(?: feet)?\.?(?: \(hover\))?$", part)
        loose = found or find(rf"^(?:walk )?(?:([a-z]+) )?({N})", part)
        mode = (loose[1] or "walk") if loose else ""
        if loose and mode in _MODES and mode not in speed:
            speed[mode] = int(loose[2])
            if found:
                continue
        if not part.startswith("hover"):
            block.notes.append(f"Speed: {part}")
    if "hover" in written:
        speed["hover"] = True
    if not monster.speed:
        speed["walk"] = 30
        block.notes.append("Speed: none is given, so it walks 30 feet")


def _add_proficiencies(block: Block, monster: Monster) -> None:
    saves = {name[:3]: getattr(monster, f"{name}_save") for name in ABILITIES}
    skills = {"athletics": monster.athletics, "acrobatics": monster.acrobatics}
    for each in monster.proficiencies:
        name = (each.proficiency or each.name).lower()
        if save := find(rf"sav(?:ing.throw|e)\W*({'|'.join(terms.ABILITIES)})", name):
            saves[save[1]] = each.value
        elif skill := find("|".join(skills), name):
            skills[skill[0]] = each.value
    for key, bonuses in (("saves", saves), ("skills", skills)):
        block.keys[key] = {name: bonus for name, bonus in bonuses.items() if bonus is not None}


def _add_defences(block: Block, monster: Monster) -> None:
    for key, title, entries in (
        ("vulnerable", "Vulnerability", monster.damage_vulnerabilities),
        ("resists", "Resistance", monster.damage_resistances),
        ("immune", "Immunity", monster.damage_immunities),
    ):
        block.keys[key] = []
        for entry in filter(None, (tidy(part).lower() for each in entries for part in each.split(";"))):
            types, gap = _damage_types(entry)
            block.keys[key] += types
            if not types or gap:
                block.notes.append(f"{title}, in part: {quoted(gap)}" if types else f"{title}: {entry}")
    for name in filter(None, (tidy(part).lower() for each in monster.condition_immunities for part in each.split(","))):
        known = [each for each in CONDITIONS if name in (each, each.split()[0])]  # exhaustion has levels
        block.keys["immune"] += known + [ASLEEP["name"]] * (name == "unconscious")
        block.notes += [] if known else [f"Immunity: {name}"]


def _damage_types(entry: str) -> tuple[list[str], str]:
    """The damage types that a defence covers, and any exception to it that is not modelled."""
    kind = rf"(?:{DAMAGE_TYPES})"
    mundane = r" (?:damage )?(?:from|that is) non-?magical(?: weapons| attacks)?"
    found = find(rf"^({kind}(?:,? (?:and )?{kind})*)(?: damage$|$|({mundane})( (?:that|not) .*)?$)", entry)
    if not found:
        return [], ""
    types = re.findall(kind, found[1])
    physical = ("bludgeoning", "piercing", "slashing")
    return [f"nonmagical {each}" if found[2] and each in physical else each for each in types], (found[3] or "").strip()
