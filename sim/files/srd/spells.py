"""A caster's spells. A stat block only names them; what they do is in assets/spells.toml."""

import re
from functools import cache
from importlib import resources
from pathlib import Path

from sim.files.data import Table
from sim.files.source import read_toml
from sim.files.srd import prose
from sim.files.srd.block import Block, Section, limits, title_of, usage_keys
from sim.files.srd.prose import ABILITY, find, tidy
from sim.files.srd.spec import Casting, Feature, Spell, Usage

_CANTRIP_LEVELS = (1, 5, 11, 17)  # a cantrip gains a die at each
_OWN_KEYS = ("level", "attack", "higher", "adds_modifier", "lacks")
_LIST = r"(?i)(?:(at will)|([1-9]) ?/ ?day(?: each)?|([1-9])(?:st|nd|rd|th)[ -]level \((\d) slots?)\)?[*_]*:(.*)"


@cache
def _book() -> Table:
    return dict(read_toml(Path(str(resources.files("sim.assets"))) / "spells.toml").data)


def casts_spells(feature: Feature) -> bool:
    return feature.spellcasting is not None or bool(find("spellcasting", feature.name))


def add_spells(block: Block, feature: Feature, section: Section) -> None:
    casting = _casting(feature)
    shared = limits(feature)[0]
    missing, gaps, known = [], [], []
    for spell in casting.spells:
        name = title_of(spell.name.replace("\u2019", "'")).lower()
        page = _book().get(name)
        limit = usage_keys(spell.usage) if spell.usage else shared or None
        level = max(spell.level, page["level"]) if page else 0
        if page and _add(block, name, level, casting, limit):
            gaps += [f"{name} lacks {page['lacks']}"] if "lacks" in page else []
            known += [name] if limit is None else []
        else:
            missing.append(name)
    _fill_idle_slots(block, known, casting)
    gaps += [f"lacks {', '.join(missing)}"] * bool(missing)
    gaps += ["a spell takes a higher slot only if no other would use it"] * bool(known and len(casting.slots) > 1)
    title = title_of(feature.name)
    if len(missing) == len(casting.spells):
        block.account(section, f"{title}: {', '.join(missing)}" if missing else title, None)
    else:
        block.account(section, title, gaps)


def _fill_idle_slots(block: Block, known: list[str], casting: Casting) -> None:
    """A slot that no spell of its own level would use casts the highest damaging spell that grows with it."""
    levels = {name: _book()[name]["level"] for name in known}
    for slot in sorted(casting.slots.keys() - levels.values()):
        growing = [name for name in known if 0 < levels[name] < slot and {"higher", "damage"} <= _book()[name].keys()]
        if growing:
            _add(block, max(growing, key=levels.__getitem__), slot, casting, None)


def _add(block: Block, name: str, level: int, casting: Casting, limit: Table | None) -> bool:
    """`limit` is None for a spell that takes a slot."""
    page = _book()[name]
    action: Table = {key: value for key, value in page.items() if key not in _OWN_KEYS} | {"magical": True}
    if "teleport" in page:
        uses = casting.slots.get(level, 0) if limit is None else limit.get("uses")
        if uses == 0 or "teleport" in block.keys:
            return False
        block.keys["teleport"] = page["teleport"] | ({"uses": uses} if uses else {})
        return True
    if limit is None and level:
        if not casting.slots.get(level):
            return False
        limit = {"pool": f"slot {level}"}
    if page.get("attack") or "save" in page:
        if casting.dc is None:
            return False
        to_hit = casting.dc - 8 if casting.modifier is None else casting.modifier
        action |= {"to_hit": to_hit} if page.get("attack") else {"dc": casting.dc}
    dice = "heal" if "heal" in page else "damage"
    steps = level - page["level"] if page["level"] else sum(casting.level >= each for each in _CANTRIP_LEVELS[1:])
    if steps and page.get("higher") == "repeat":
        action["repeats"] = page.get("repeats", 1) + steps
    elif steps and "higher" in page:
        action[dice] += f"+{page['higher']}" * steps
    if page.get("adds_modifier"):
        action[dice] += f"{(block.keys.get(casting.ability[:3].lower(), 10) - 10) // 2:+}"
    if not block.add(name, action | (limit or {}), f"{name} {level}" if level > page["level"] else ""):
        return False
    if limit and "pool" in limit:
        block.keys.setdefault("pools", {})[limit["pool"]] = casting.slots[level]
    return True


def _casting(feature: Feature) -> Casting:
    """The `spellcasting` field, with whatever it leaves out taken from the text."""
    casting, text = (feature.spellcasting or Casting()).model_copy(deep=True), tidy(feature.desc)
    if dc := find(r"save DC (\d\d?)\b", text):
        casting.dc = int(dc[1])
    to_hit = find(r"([+-]\d\d?) to hit", text)
    casting.modifier = int(to_hit[1]) if to_hit else casting.modifier or None  # the field has 0 for "not given"
    if level := find(r"(\d\d?)(?:st|nd|rd|th)[ -]level spellcaster", text):
        casting.level = int(level[1])
    if ability := find(rf"ability is ({ABILITY})\b", text) or find(rf"using ({ABILITY})\b", text):
        casting.ability = ability[1]
    if not casting.spells:
        for at_will, times, slot, slots, names in re.findall(_LIST, feature.desc)[: len(prose.NUMBERS) * 2]:
            usage = Usage(type="at will") if at_will else Usage(type="per day", times=int(times)) if times else None
            casting.slots |= {int(slot): int(slots)} if slot else {}
            listed = re.sub(r"\([^()]*\)", "", names).split(",")
            casting.spells += [Spell(name=title_of(name), usage=usage) for name in listed if name.strip()]
    return casting
