"""A stat block's actions. Their text is trusted over the fields beside it, which are often wrong or missing."""

import re

from sim.files.data import Table
from sim.files.srd import prose
from sim.files.srd.block import Block, limits, quoted, title_of
from sim.files.srd.effects import CONDITIONS, HEADED_SAVE, SAVE, Effects, does_something
from sim.files.srd.prose import AMOUNT, COUNT, DICE, SOMEONE, N, find, tidy
from sim.files.srd.spec import Feature

Gaps = list[str] | None  # None: the action is not modelled at all

_ATTACK = (
    r"^(?P<how>melee or ranged|melee|ranged)(?: (?P<what>weapon|spell))? attack(?: roll)?[:.]? ?"
    rf"(?P<bonus>[+-]? ?{N})(?: to hit)?(?P<aim>.{{0,300}}?)\bhit ?: ?(?P<hit>.*)"
)
_DISTANCE = rf"(?P<normal>{N})(?: feet)?(?: ?/ ?(?P<long>{N}))?(?: f[eo]+t)?"
_ANYONE = r"^(?:one (?:target|creature))?$"
_VICTIMS = r"(?:\w+ ){0,3}?(?:creature|target|humanoid)s?\b"
_FOOT = r"[ -]?f[eo]+t"
# A save that needs something else to have happened first, or that a place sets off.
_UNUSABLE = (
    rf"grappl(?:ed by|ing)|charmed (?:by|or)|(?:{CONDITIONS}|sleeping) (?:creature|target)|trigger"
    rf"|that (?:is|has) (?:the )?(?:{CONDITIONS}|{N} hit points)"
    r"|(?:starts|ends) its turn|enters|jumps|\bwall\b|\bobject\b|cylinder"
)
_SELECTIVE = (
    r"provided that [\w ]+|(?:isn't|other than) an? \w+|non-\w+|humanoids?(?: (?:and|or) \w+)?|\w+ or smaller"
    r"|\b[1-9]\d[ -]f[eo]+t[ -]?wide"
)
_CURES = {"poison": "poisoned", "blindness": "blinded", "deafness": "deafened"}


def add_action(block: Block, feature: Feature, cost: str = "action") -> None:
    title = title_of(feature.name)
    keys, gaps = limits(feature)
    keys |= {} if cost == "action" else {"cost": cost}
    intro, *options = re.split(r"\n[\s*_]*([A-Z][\w' -]{1,40})\.[*_]* ", feature.desc)
    if options and find("one of the following", intro):
        found = _add_options(block, title, dict(zip(options[::2], options[1::2], strict=True)), keys)
    else:
        found = _add(block, title, tidy(feature.desc), keys)
        found = _add_from_fields(block, title, feature, keys) if found is None else found
    block.account("action", title, None if found is None else gaps + found)


def _add_options(block: Block, title: str, options: dict[str, str], keys: Table) -> Gaps:
    gaps, names = [], []
    for name, text in options.items():
        found = _add(block, title_of(name), tidy(text), keys)
        gaps += [f"lacks {name}"] if found is None else [f"{name}: {gap}" for gap in found]
        names += block.forms.get(title_of(name).lower(), [])
    block.forms[title.lower()] = names
    if len(names) > 1 and keys.keys() - {"cost"}:
        gaps.append("each is spent and comes back by itself")
    return gaps if names else None


def _add(block: Block, title: str, text: str, keys: Table) -> Gaps:
    if attack := find(_ATTACK, text):
        return _attack(block, title, attack, keys)
    if save := find(SAVE, text) or find(HEADED_SAVE, text):
        return _save(block, title, save, keys)
    if heals := find(rf"^the {SOMEONE} touches .{{0,60}}regains {AMOUNT} hit points(?P<rest>.*)", text):
        cures = [condition for word, condition in _CURES.items() if word in heals["rest"]]
        gaps = ["can heal itself too"] + [quoted(each) for each in prose.sentences(heals["rest"]) if not cures]
        return gaps if block.add(title, {"heal": prose.amount(heals), "cures": cures, **keys}) else None
    if vanishes := find(r"^.{0,60} (?:turns?|becomes?) invisible until \w+ attacks[^.]*concentration[^.]*", text):
        unseen = {"name": "unseen", "marks": ["invisible", "ends_when_attacking"]}
        action = {"aim": "self", "inflicts": {"condition": unseen, "concentration": True}, **keys}
        gaps = ["only an attack or lost concentration ends it"] if find("uses|casts", vanishes[0]) else []
        return gaps if block.add(title, action) else None
    if jumps := find(rf"^the {SOMEONE} teleports(?:, along [^,]*,)? up to ({N}) feet to [^.]* can see\.? ?(.*)", text):
        uses = {"uses": keys.get("uses", 1)} if keys.keys() - {"cost"} else {}
        block.keys["teleport"] = {"range": int(jumps[1]), "sight": True, "through_walls": True, **uses}
        gaps = [] if keys.get("cost") == "bonus" else ["is a bonus action"]
        return gaps + ["does not recharge"] * ("recharge" in keys) + [quoted(jumps[2])] * bool(jumps[2])
    return None


def _attack(block: Block, title: str, attack: re.Match[str], keys: Table) -> Gaps:
    effects = Effects(attack=True)
    effects.read(attack["hit"])
    if not does_something(effects.keys):
        return None
    distances, gaps = _distances(attack["aim"], attack["how"].lower())
    if not distances:
        return None
    spell = (attack["what"] or "").lower() == "spell"
    action = {"to_hit": int(attack["bonus"].replace(" ", "")), **distances, **effects.keys, **keys}
    action |= {"magical": True} if spell else {}
    forms = {title.lower(): action}
    if effects.thrown and distances.keys() == {"reach", "range"}:
        forms[f"{title.lower()} at range"] = {key: action[key] for key in action if key != "reach"} | effects.thrown
        del action["range"]
    for name, form in forms.items():
        if not block.add(title, form, name):
            return None
        block.weapons += [] if spell else [form]
    return gaps + effects.gaps + [quoted(effects.immunity)] * bool(effects.immunity)


def _distances(aim: str, how: str) -> tuple[Table, list[str]]:
    """An attack's reach and range, from the words between its bonus and its hit."""
    keys: Table = {}
    gaps = []
    if reach := find(rf"reach {_DISTANCE}", aim):
        keys["reach"] = max(5, int(reach["normal"]))
        gaps += ["reaches 5 feet"] * (int(reach["normal"]) < 5)
    elif how != "ranged":
        keys["reach"] = 5
    if span := find(rf"ranged? {_DISTANCE}", aim):
        normal = max(5, int(span["normal"]))
        keys["range"] = [normal, max(normal, int(span["long"] or 0))]
    for found in filter(None, (reach, span)):
        aim = aim.replace(found[0], "")
    parts = (part.strip(" ,.").removeprefix("or").strip(" ,") for part in re.split(r"(?<=\))", aim))
    return keys, gaps + [quoted(part) for part in parts if not find(_ANYONE, part)]


def _save(block: Block, title: str, save: re.Match[str], keys: Table) -> Gaps:
    lead, rest = save.string[: save.start()], save.string[save.end() :]
    if save.re.pattern == HEADED_SAVE:  # the targets follow a headed save
        targets, _, after = rest.partition(". ")
        lead, rest = f"{lead} {targets}", f". {after}"
    aim = None if find(_UNUSABLE, lead) or len(prose.sentences(lead)) > 4 else _aim(lead)
    effects = Effects(attack=False)
    effects.read(save[0] + rest)
    if aim is None or not does_something(effects.keys):
        return None
    gaps = [quoted(each) for each in re.findall(_SELECTIVE, lead, re.IGNORECASE)] + effects.gaps
    if "cone" in aim and find("cube", lead) and not find("cone", lead):
        gaps.insert(0, "its cube is a cone")
    if "reach" in aim and find("space", lead):
        gaps.insert(0, "takes one creature within 5 feet")
    if effects.immunity and "sphere" in aim and not keys.keys() - {"cost"}:
        keys = keys | {"uses": 1}  # after one use, all who were near are affected or immune
    elif effects.immunity:
        gaps.append("nobody becomes immune to it")
    magical = {"magical": True} if find("magic", lead + save[0]) else {}
    return gaps if block.add(title, aim | effects.keys | magical | keys) else None


def _aim(lead: str) -> Table | None:
    """The area or the range of a save, from the words before it."""
    point = find(rf"point [^.]{{0,40}}?within ({N}) feet", lead)
    far: Table = {"range": int(point[1])} if point else {}
    choosy = {"spares_allies": True} if find("choice|one or more|each enemy|hostile", lead) else {}
    if found := find(rf"({N}){_FOOT}(?:[ -]long)?(?:,? {N}{_FOOT}[ -]?wide)? (cone|line)\b", lead):
        return {found[2].lower(): int(found[1]), **choosy}
    if found := find(rf"\bline\b[^.]{{0,40}}?({N}) feet long", lead):
        return {"line": int(found[1]), **choosy}
    if found := find(rf"({N}){_FOOT} cube", lead):
        return {"cube" if point else "cone": int(found[1]), **far, **choosy}  # only cones and lines start at the user
    around = lead.replace(point[0], "") if point else lead
    found = find(rf"({N}){_FOOT}[ -](?:radius|emanation)", around) or find(
        rf"(?:\beach|\bevery|\ball|one or more) (?!of which)[^.]{{0,80}}?within ({N}) feet", around
    )
    if found:
        return {"sphere": int(found[1]), **(far or {"aim": "self"}), **choosy}
    if found := find(rf"({COUNT}) bolts [^.]{{0,120}}within ({N}) feet", lead):
        return {"repeats": prose.number(found[1]), "range": int(found[2])}
    if found := find(rf"({COUNT}) {_VICTIMS}[^.]{{0,60}}?within ({N}) feet", lead):
        several = {"targets": prose.number(found[1])} if prose.number(found[1]) > 1 else {}
        return {"range" if int(found[2]) > 5 else "reach": max(5, int(found[2])), **several}
    return {"reach": 5} if find(rf"creature in the {SOMEONE}'s space", lead) else None


def _add_from_fields(block: Block, title: str, feature: Feature, keys: Table) -> Gaps:
    """An attack whose text is not in the usual words, or is missing."""
    listed = feature.damage if isinstance(feature.damage, list) else [feature.damage]
    first = listed[0] if listed and isinstance(listed[0], dict) else {}
    dice, kind = tidy(str(first.get("damage_dice"))), first.get("damage_type")
    if not feature.attack_bonus or not find(rf"^(?:{DICE}|{N})$", dice):
        return None
    text = tidy(feature.desc)
    kind = find(prose.DAMAGE_TYPES, str(kind))
    bonus = first.get("damage_bonus")
    action = {"to_hit": feature.attack_bonus, "damage": dice + (f"{bonus:+}" if type(bonus) is int and bonus else "")}
    distances = _distances(text, "ranged" if find(r"\brange", text) else "melee")[0]
    action |= distances | ({"type": kind[0].lower()} if kind else {}) | keys
    if not distances or not block.add(title, action):
        return None
    block.weapons.append(action)
    return ["its text was not understood, so it has only its attack bonus and first damage"]
