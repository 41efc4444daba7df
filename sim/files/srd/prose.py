"""The words of a stat block: tidying them, the phrases that recur, and reading them off from the front."""

import re
import unicodedata

from sim.files.data import Table
from sim.files.scenarios import fields

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
DAMAGE_TYPES = "|".join(fields.DAMAGE_TYPES)
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

N = r"\d{1,6}"
ABILITY = "|".join(each[:3] + f"(?:{each[3:]})?" for each in ABILITIES)
COUNT = rf"\b(?:{'|'.join(NUMBERS)}|an?|\d{{1,2}})\b"
DICE = rf"(?:{N})?d{N}(?: ?[+-] ?(?:(?:{N})?d)?{N}){{0,4}}"
AMOUNT = rf"(?:{N} ?\( ?(?P<dice>{DICE}) ?\)|(?P<bare>{DICE}|{N}))"  # 7 (2d6), 2d6 or 7
DAMAGE = rf"{AMOUNT} (?P<magical>magical )?(?:(?P<type>[a-z]+)(?: or (?P<other>{DAMAGE_TYPES}))? )?damage"
SOMEONE = r"(?:[\w'-]+ ){0,3}?[\w'-]+"  # a monster, as its own text calls it

_PLAIN = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2014": "--", "\u2019": "'", "\xad": "", "*": "", "_": ""})


def tidy(text: str) -> str:
    """One line without markup or control codes, in which a full stop ends a sentence."""
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).split())
    text = "".join(filter(str.isprintable, text))
    text = re.sub(r"(?<=\d)[ -]?(?i:ft)\b(?:\.(?! [A-Z][a-z]))?", " feet", text)
    return re.sub(r" (?=[.,])|(?<=\d),(?=\d{3}\b)", "", text)


def sentences(text: str) -> list[str]:
    return [each for each in (part.strip(" .") for part in re.split(r"\.(?: |$)", text)) if each]


def find(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.IGNORECASE | re.ASCII)


def number(word: str) -> int:
    word = word.lower()
    return int(word) if word.isdigit() else NUMBERS.index(word) + 1 if word in NUMBERS else 1


def amount(found: re.Match[str]) -> str:
    return (found["dice"] or found["bare"]).replace(" ", "").lower()


def damage(found: re.Match[str]) -> Table:
    return {"damage": amount(found)} | ({"type": found["type"].lower()} if found["type"] else {})


class Cursor:
    """A sentence that is understood from the front. What nobody takes is what we do not model."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def take(self, pattern: str) -> re.Match[str] | None:
        found = find(rf"^(?:{pattern})(?![\w'])[ ,:;]*", self.rest)
        if found:
            self.rest = self.rest[found.end() :]
        return found
