"""A bestiary entry in the making, with an account of how much of each feature went into it."""

import re
from dataclasses import dataclass, field
from typing import Literal

from sim.engine.terms import MOST_ACTIONS
from sim.files.data import Table
from sim.files.errors import shorten
from sim.files.srd.prose import N, find, tidy
from sim.files.srd.spec import Feature, Usage

Share = Literal["whole", "part", "none", "moot"]  # moot: it concerns only light, stealth, breath or talk
Section = Literal["action", "trait", "reaction", "legendary"]
LONGEST_QUOTE = 110


@dataclass
class Block:
    keys: Table
    actions: dict[str, Table] = field(default_factory=dict)
    weapons: list[Table] = field(default_factory=list)  # those of the actions that are weapon attacks
    forms: dict[str, list[str]] = field(default_factory=dict)  # a feature's title, and the actions that it became
    notes: list[str] = field(default_factory=list)
    shares: list[tuple[Section, Share]] = field(default_factory=list)

    def add(self, title: str, action: Table, name: str = "") -> bool:
        """False if there is no room for another action."""
        if len(self.actions) == MOST_ACTIONS:
            return False
        name = name or title.lower()
        while name in self.actions:
            name += "'"
        self.actions[name] = action
        self.forms.setdefault(title.lower(), []).append(name)
        return True

    def named_attack(self, words: str) -> Table | None:
        """The weapon attack of unlimited use that other text calls by these words: "tusks" may be Tusk."""
        for name, action in self.actions.items():
            fits = name.removesuffix("s") == words.lower().removesuffix("s")
            if fits and action in self.weapons and not action.keys() & {"uses", "recharge"}:
                return action
        return None

    def account(self, section: Section, title: str, gaps: list[str] | None) -> None:
        """`gaps` are what is missing from a feature that is modelled, or None if it is not modelled at all."""
        self.shares.append((section, "none" if gaps is None else "part" if gaps else "whole"))
        if gaps is None:
            self.notes.append(title)
        elif gaps:
            self.notes.append(f"{title}, in part: {'; '.join(dict.fromkeys(gaps))}")


def quoted(*parts: str) -> str:
    """A gap that is best told in the stat block's own words."""
    return f'ignores "{shorten(". ".join(parts), LONGEST_QUOTE)}"'


def title_of(name: str) -> str:
    """A feature's name without what follows it in brackets."""
    return shorten(tidy(name.split("(")[0].replace("|", "/")).strip(" .:")) or "Unnamed"


def limits(feature: Feature) -> tuple[Table, list[str]]:
    """The keys that limit a feature's use, from its `usage` or else from its name, and the limits that have none."""
    brackets = [tidy(each) for each in re.findall(r"\(([^()]*)\)", feature.name)]
    usage = feature.usage or next(filter(None, map(_usage_in, brackets)), None)
    gaps = [quoted(each) for each in brackets if find(r"\bonly\b", each)]
    if usage is None:
        return {}, gaps
    keys = usage_keys(usage)
    return ({"uses": 1}, [*gaps, "has one use", quoted(tidy(usage.type))]) if keys is None else (keys, gaps)


def _usage_in(text: str) -> Usage | None:
    if found := find(r"recharges? (?:on )?([1-6])", text):
        return Usage(type="recharge on roll", min_value=int(found[1]))
    if found := find(r"([1-9]\d?) ?/ ?day", text):
        return Usage(type="per day", times=int(found[1]))
    if find("rest", text):
        return Usage(type="recharge after rest", rest_types=["short" if find("short", text) else "long"])
    return None


def usage_keys(usage: Usage) -> Table | None:
    match tidy(usage.type).lower():
        case "recharge on roll":
            die = find(rf"d({N})", usage.dice)
            return {"recharge": {"die": int(die[1]) if die else 6, "on": usage.min_value}}
        case "per day":
            return {"uses": usage.times}
        case "recharge after rest" | "per rest":
            return {"uses": usage.times, "refresh": "short" if find("short", " ".join(usage.rest_types)) else "long"}
        case "at will":
            return {}
    return None
