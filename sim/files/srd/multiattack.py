"""Multiattack as routines: from its text if all of that is understood, and otherwise from the fields beside it."""

import re
from itertools import product
from typing import Any

from sim.engine.terms import MOST_ATTACKS
from sim.files.srd import prose
from sim.files.srd.block import Block, quoted, title_of
from sim.files.srd.prose import COUNT, SOMEONE, Cursor, find, tidy
from sim.files.srd.spec import Feature, Monster

Slot = list[str]  # the titles that one attack may be chosen from
Routine = list[Slot]
MOST_ROUTINES = 30

_ITS = r"(?:(?:its|her|his|their|the|an?) )?"
_NAMES = rf"(?P<names>@\d+(?:(?:,| or|, or) (?:with )?{_ITS}@\d+)*)"  # each title in the text is swapped for @n
_KIND = r"(?P<kind>melee |ranged )?(?:weapon )?"
_ITEMS = (
    rf"(?P<n>{COUNT})(?: {_KIND}attacks?)?,? (?:either )?(?:with|to|using) {_ITS}{_NAMES}(?: in any combination)?",
    rf"(?P<n>{COUNT}) {_NAMES} attacks?",
    rf"uses? (?:either )?{_ITS}{_NAMES}(?: (?P<n>twice|three times))?(?: if (?:it can|available))?",
    rf"(?P<n>{COUNT}) {_KIND}attacks?",
)


def add_multiattack(block: Block, feature: Feature, monster: Monster) -> None:
    titles = list(dict.fromkeys(title_of(each.name).lower() for each in monster.actions if each is not feature))
    titles += [title for title in block.forms if title not in titles]
    text = _with_heads(tidy(feature.desc), monster)
    routines, unread = _from_text(text, titles, block)
    gaps = [quoted(*unread)] if unread else []
    if (unread or not routines) and (listed := _from_fields(feature, titles)):
        # The fields list the choices, but not the conditions on them.
        provisos = [each for each in unread if find(r"\b(?:if|while|can't)\b|\dd\d", each)]
        routines, gaps = listed, [quoted(*provisos)] if provisos else []
    missing = {title for routine in routines for slot in routine for title in slot if not block.forms.get(title)}
    written = [
        [" | ".join(names) for slot in routine if (names := [n for title in slot for n in block.forms.get(title, ())])]
        for routine in routines
    ]
    if any(len(routine) > MOST_ATTACKS for routine in written):
        gaps.append(f"stops at {MOST_ATTACKS} attacks")
    known = block.keys.get("multiattack", [])
    usable = [routine[:MOST_ATTACKS] for routine in written if len(routine) > 1]
    if usable:
        block.keys["multiattack"] = [list(each) for each in dict.fromkeys(map(tuple, known + usable))][:MOST_ROUTINES]
    gaps += [f"lacks {', '.join(sorted(missing))}"] * bool(missing)
    block.account("action", title_of(feature.name), gaps if usable else None)


def _with_heads(text: str, monster: Monster) -> str:
    heads = find(rf"has ({COUNT}) heads", " ".join(each.desc for each in monster.special_abilities))
    return re.sub(r"as many ([\w ]{1,30}) as it has heads", rf"{heads[1]} \1", text) if heads else text


def _stem(title: str) -> str:
    return title.removesuffix("s")


def _from_text(text: str, titles: list[str], block: Block) -> tuple[list[Routine], list[str]]:
    """The routines, and the sentences that were not understood."""
    stems = {_stem(title): n for n, title in reversed(list(enumerate(titles)))}
    stems = {_stem(title.split()[-1]): n for n, title in enumerate(titles)} | stems  # a tail stinger is "its stinger"
    names = "|".join(re.escape(stem) for stem in sorted(stems, key=len, reverse=True) if stem) or "(?!)"
    routines: list[Routine] = [[]]
    unread = []
    for sentence in prose.sentences(text):
        marked = re.sub(rf"\b({names})s?\b", lambda found: f"@{stems[found[1]]}", sentence.lower().replace("@", ""))
        trial = [[list(slot) for slot in routine] for routine in routines]
        if _read_sentence(Cursor(marked.replace("--", ": ")), trial, titles, block):
            routines = trial
        else:
            unread.append(sentence)
    return [routine for routine in routines if routine], unread


def _read_sentence(cursor: Cursor, routines: list[Routine], titles: list[str], block: Block) -> bool:
    if cursor.take(r"in [\w ]{1,30} form(?=,)"):
        routines.append([])
    if swap := cursor.take(
        rf"it can replace (?P<n>one|any) (?:of those )?attacks? with (?:a use of |an? )?(?:@\d+ to cast )?{_NAMES}"
        r"(?: attack)?$"
    ):
        for routine in routines:
            for slot in routine[-1:] if swap["n"] == "one" else routine:
                slot += _slot(swap, titles, block)
        return True
    if swap := cursor.take(
        rf"it can use {_ITS}{_NAMES} (?:in place|instead) of "
        r"(?:any (?:melee )?attack|(?:its|one) @(?P<old>\d+)(?: attack)?)$"
    ):
        old = titles[int(swap["old"])] if swap["old"] else None
        for routine in routines:
            for slot in [each for each in routine if old in each][:1] if old else routine:
                slot += _slot(swap, titles, block)
        return True
    cursor.take(r"if it has an? @\d+ drawn")
    while cursor.rest:
        if cursor.take("or|alternatively"):
            routines.append([])
        cursor.take("and(?:, if it can)?")
        cursor.take(rf"(?:the {SOMEONE}|it|she|he|they)(?= (?:then|can|also|makes?|uses?) )")
        cursor.take("(?:then |can |also )*(?:makes?(?: either)?|then|can|also)")
        cursor.take(rf"{COUNT} {_KIND}attacks(?=:)")
        item = next(filter(None, map(cursor.take, _ITEMS)), None)
        if item is None or len(routines) > MOST_ROUTINES or not (slot := _slot(item, titles, block)):
            return False
        times = prose.number((item["n"] or "one").replace("twice", "two").split()[0])
        routines[-1] += [list(slot) for _ in range(min(times, MOST_ATTACKS + 1 - len(routines[-1])))]
        if rare := cursor.take(rf"only one of which can be (?:with )?{_ITS}{_NAMES}(?: attack)?"):
            for later in routines[-1][1:]:
                later[:] = [title for title in later if title not in _slot(rare, titles, block)]
    return True


def _slot(item: re.Match[str], titles: list[str], block: Block) -> Slot:
    if names := item.groupdict().get("names"):
        return [titles[int(n)] for n in re.findall(r"@(\d+)", names) if int(n) < len(titles)]
    needed = {"melee ": {"reach"}, "ranged ": {"range"}}.get(item["kind"], {"reach", "range"})
    weapons = {name for name, keys in block.actions.items() if keys in block.weapons and keys.keys() & needed}
    unlimited = {name for name in weapons if not block.actions[name].keys() & {"uses", "recharge", "cost"}}
    return [title for title in titles if unlimited.intersection(block.forms.get(title, ()))]


def _from_fields(feature: Feature, titles: list[str]) -> list[Routine]:
    """Each routine is the fixed `actions` and one of the `action_options`."""
    known = {_stem(title): title for title in titles}

    def slots(items: Any) -> Routine:
        routine: Routine = []
        for item in _tables(items):
            title = title_of(str(item.get("action_name") or item.get("name"))[:200]).lower()
            routine += [[known.get(_stem(title), title)]] * min(_times(item.get("count")), MOST_ATTACKS + 1)
        return routine

    source = feature.action_options.get("from") if isinstance(feature.action_options, dict) else None
    options = _tables(source.get("options") if isinstance(source, dict) else source)
    choices = [slots(option.get("items", [option])) for option in options]
    return [fixed + chosen for fixed, chosen in product([slots(feature.actions)], choices or [[]]) if fixed or chosen]


def _tables(items: Any) -> list[dict[str, Any]]:
    return [each for each in items[:MOST_ROUTINES] if isinstance(each, dict)] if isinstance(items, list) else []


def _times(count: Any) -> int:
    """A count in dice is its mean, rounded down."""
    found = find(r"^(\d{1,2})(?:d(\d{1,2}))?$", str(count))
    return int(found[1]) * (int(found[2] or 1) + 1) // 2 if found else 1
