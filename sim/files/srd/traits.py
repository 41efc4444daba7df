"""A stat block's traits and reactions. Each is known by what its text says, so a homebrew name does no harm."""

import re
from collections.abc import Callable

from sim.files.srd import prose
from sim.files.srd.block import Block, Section, limits, quoted, title_of
from sim.files.srd.effects import ASLEEP, Effects, does_something
from sim.files.srd.prose import AMOUNT, DAMAGE, SOMEONE, N, find, tidy
from sim.files.srd.spec import Feature

Reader = Callable[[Block, str, re.Match[str]], list[str]]  # gives the ways in which the model differs

# Traits that concern only light, stealth, breath, talk, or what happens after the fight.
_MOOT = (
    r"^(?:keen |amphibious|limited amphib|water breathing|hold breath|false appearance|devil's sight|web sense|mimicry"
    r"|echolocation|blind senses|inscrutable|shielded mind|wakeful|elemental demise|ethereal sight|divine awareness"
    r"|sense magic|speak with|labyrinthine recall|iron scent|treasure sense|faultless tracker|shadow stealth)"
    r"|(?:camouflage|illumination|telepathy|telepathic bond|rejuvenation)$"
)
_NAMED = {"pack tactics", "magic resistance", "evasion"}  # built in, and the same wherever they appear


def add_trait(block: Block, feature: Feature, section: Section) -> bool:
    """False if it was not recognised, and so is not accounted for yet."""
    title, text = title_of(feature.name), tidy(feature.desc)
    keys, gaps = limits(feature)
    if title.lower() in _NAMED:
        _give(block, title.lower())
        block.account(section, title, gaps)
        return True
    if (charge := find(_CHARGE, text)) and (differences := _charge(block, title, charge)):
        block.account(section, title, gaps + differences)
        return True
    unread, known = [], False
    for sentence in prose.sentences(text):
        matches = ((reader, find(pattern, sentence)) for pattern, reader in _READERS.items())
        if match := next(((reader, found) for reader, found in matches if found), None):
            before = len(block.actions)
            gaps += match[0](block, title, match[1])
            for action in list(block.actions.values())[before:]:
                action |= keys
            gaps += ["has no limit on its uses"] * (bool(keys) and before == len(block.actions))
            known = True
        else:
            unread.append(sentence)
    if known:
        block.account(section, title, gaps + [quoted(*unread)] * bool(unread))
    return known


def is_moot(feature: Feature) -> bool:
    return bool(find(_MOOT, title_of(feature.name)))


def _give(block: Block, trait: object) -> None:
    block.keys.setdefault("traits", []).append(trait)


def _already_counted(block: Block, title: str, found: re.Match[str]) -> list[str]:
    return []


def _magic_weapons(block: Block, title: str, found: re.Match[str]) -> list[str]:
    for weapon in block.weapons:
        weapon["magical"] = True
    return [] if not found["rest"] or "included in" in found["rest"] else [quoted(found["rest"].strip())]


def _sneak_attack(block: Block, title: str, found: re.Match[str]) -> list[str]:
    needs = " or ".join(need for need in ("advantage", "ally") if find(rf"\b{need}\b", found[0]))
    for weapon in block.weapons:
        rider = {"name": title.lower(), **prose.damage(found), "once": True, "needs": needs}
        weapon["riders"] = [*weapon.get("riders", ()), rider]
    return [] if "disadvantage" in found.string else ["is lost with disadvantage"]


def _bonus_moves(block: Block, title: str, found: re.Match[str]) -> list[str]:
    deeds = [each.lower() for each in re.findall("dash|disengage|dodge|hide", found["deeds"], re.IGNORECASE)]
    usable = [each for each in deeds if each != "hide"]
    for deed in usable:
        block.add(title, {"cost": "bonus", "grants": deed}, f"{title.lower()} {deed}" if len(usable) > 1 else "")
    return ["lacks Hide"] * ("hide" in deeds)


def _aggressive(block: Block, title: str, found: re.Match[str]) -> list[str]:
    block.add(title, {"cost": "bonus", "grants": "dash"})
    return ["is a Dash in any direction"]


def _regeneration(block: Block, title: str, found: re.Match[str]) -> list[str]:
    _give(block, {"name": f"regeneration {prose.amount(found)}", "heals": prose.amount(found)})
    rest = re.sub(r"(?i)^ if it has at least 1 hit points?\.?", "", found["rest"]).strip()
    return [quoted(rest)] * bool(rest)


def _reckless(block: Block, title: str, found: re.Match[str]) -> list[str]:
    _give(block, {"name": "reckless", "marks": ["attack_advantage", "attacked_advantage"]})
    return ["is always on, for all its attacks"]


def _flyby(block: Block, title: str, found: re.Match[str]) -> list[str]:
    _give(block, {"name": "flyby", "marks": ["disengaged"]})
    return ["works on foot too"]


def _invisible(block: Block, title: str, found: re.Match[str]) -> list[str]:
    _give(block, "invisible")
    return []


def _resists_magic(block: Block, title: str, found: re.Match[str]) -> list[str]:
    _give(block, "magic resistance")
    return []


def _hurts_to_hit(block: Block, title: str, found: re.Match[str]) -> list[str]:
    block.add(title, {"when": "hurt", "always_hits": True, "reach": int(found["feet"]), **prose.damage(found)})
    return ["takes its reaction, so works once a round"]


def _parry(block: Block, title: str, found: re.Match[str]) -> list[str]:
    guard = {"name": f"parrying +{found['ac']}", "ac": int(found["ac"]), "marks": ["ends_when_attacked"]}
    block.add(title, {"when": "hit", "inflicts": {"condition": guard, "rounds": 1}})
    return ["works against ranged attacks too"]


def _uncanny_dodge(block: Block, title: str, found: re.Match[str]) -> list[str]:
    block.add(title, {"halves": True})
    return []


def _charge(block: Block, title: str, found: re.Match[str]) -> list[str]:
    """Most fights give it one run-up, as the sides meet. It gives no differences if the text is not understood."""
    attack, effects = block.named_attack(found["attack"]), Effects(attack=True)
    effects.read(found["effect"])
    if not attack or not does_something(effects.keys):
        return []
    riders = effects.keys.pop("riders", [])
    if effects.keys:  # the added damage has the weapon's type unless it names another
        riders.insert(0, {"name": title.lower(), "type": attack.get("type", "damage"), **effects.keys})
    charge = attack | {"riders": [*attack.get("riders", ()), *riders], "uses": 1, "refresh": "brief"}
    return ["is a single attack, once a fight, with no run-up", *effects.gaps] if block.add(title, charge) else []


def _aura_of_harm(block: Block, title: str, found: re.Match[str]) -> list[str]:
    block.add(title, {"cost": "bonus", "aim": "self", "sphere": int(found["feet"]), **prose.damage(found)})
    return ["takes its bonus action"]


def _never_sleeps(block: Block, title: str, found: re.Match[str]) -> list[str]:
    block.keys["immune"].append(ASLEEP["name"])
    return [quoted(found["rest"])]


_IT = rf"(?:the {SOMEONE}|it)"
_DEEDS = r"(?P<deeds>(?:dash|disengage|dodge)(?:,? (?:or )?(?:dash|disengage|dodge|hide)){0,3}) action"
_CHARGE = (
    rf"^if {_IT} moves at least {N} feet straight toward a \w+ and then hits it with (?:an?|its) "
    r"(?P<attack>[\w ]{1,40}?)(?: attack)? on the same turn, (?P<effect>.*)"
)
_READERS: dict[str, Reader] = {
    rf"^at the start of each of the {SOMEONE}'s turns, each creature within (?P<feet>{N}) feet of it takes {DAMAGE}": (
        _aura_of_harm
    ),
    rf"^(?P<rest>.{{1,200}}), and magic can't put {_IT} to sleep$": _never_sleeps,
    rf"^the {SOMEONE}'s (?:weapon )?attacks are magical(?P<rest>.*)": _magic_weapons,
    r"\(included in the attacks?\)$": _already_counted,
    r"^to do so, .{0,60} must see the attacker and be wielding a melee weapon$": _already_counted,
    rf"^(?:once per turn, )?{_IT} (?:deals|can deal) an extra {DAMAGE} (?:when it hits|to a creature it hits)"
    r".{0,80}(?:has advantage|within 5 feet of an ally).*": _sneak_attack,
    rf"^(?:on each of its turns, )?{_IT} (?:can use a bonus action to take|takes|can take) the {_DEEDS}"
    r"(?: as a bonus action)?(?: on each of its turns)?$": _bonus_moves,
    rf"^as a bonus action, {_IT} can move up to its speed toward a hostile creature": _aggressive,
    rf"^{_IT} regains {AMOUNT} hit points at the start of (?:each of )?its turns?(?P<rest>.*)": _regeneration,
    r"can gain advantage on all melee weapon attack rolls .{0,40}attack rolls against it have advantage": _reckless,
    rf"^{_IT} doesn't provoke (?:an )?opportunity attacks? when it flies": _flyby,
    rf"^{_IT} (?:is invisible|has the invisible condition)$": _invisible,
    rf"^{_IT} has advantage on saving throws against (?:all other )?spells and (?:other )?magical effects$": (
        _resists_magic
    ),
    rf"^a creature that touches {_IT} or hits it with a melee attack while within (?P<feet>{N}) feet of it "
    rf"takes {DAMAGE}$": _hurts_to_hit,
    rf"^(?:response: )?{_IT} adds (?P<ac>\d\d?) to its AC against (?:one melee|that) attack": _parry,
    rf"^{_IT} halves the damage that it takes from an attack that hits it$": _uncanny_dodge,
}
