"""Dice as people write them: 2d6+3, 1D6 + 2, d6, 7, 2d6+1d4-1."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import GetPydanticSchema, WithJsonSchema
from pydantic_core import core_schema

from sim.engine.spec import Dice
from sim.files.errors import shorten

MOST_DICE = 1000
MOST_SIDES = 10_000
MOST_BONUS = 1_000_000
MOST_GROUPS = 50
_LONGEST = 10_000
_TERM = re.compile(r"\s*([+-])\s*(?:([0-9]{0,30})\s*d\s*([0-9]{1,30})|([0-9]{1,30}))\s*")


def parse_dice(written: object) -> Dice:
    """The dice that a text or a whole number stands for, or a ValueError that says what is wrong."""
    if isinstance(written, bool) or not isinstance(written, str | int):
        raise ValueError('should be dice in quotes, such as "2d6+3"')
    if isinstance(written, int):
        return _checked([], written)
    if len(written) > _LONGEST:
        raise ValueError(f"is over the limit of {MOST_DICE:,} dice and {_LONGEST:,} characters in one expression")
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", written)).strip().lower()
    text = text if text.startswith(("+", "-")) else f"+{text}"
    groups: list[Dice] = []
    bonus = position = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if not term:
            raise ValueError(f'"{shorten(written)}" is not dice; write them as "2d6+3", "d6" or "7"')
        position, sign = term.end(), -1 if term[1] == "-" else 1
        if term[4]:
            bonus += sign * int(term[4])
        else:
            _add(groups, sign * int(term[2] or 1), int(term[3]))
    return _checked(groups, bonus)


def _add(groups: list[Dice], count: int, sides: int) -> None:
    if not 1 <= sides <= MOST_SIDES:
        raise ValueError(f"a die should have from 1 side to the limit of {MOST_SIDES:,}")
    if abs(count) + sum(abs(group.count) for group in groups) > MOST_DICE:
        raise ValueError(f"is over the limit of {MOST_DICE:,} dice in one expression")
    if groups and groups[-1].sides == sides and groups[-1].count * count > 0:
        groups[-1].count += count
    elif count:
        groups.append(Dice(count, sides))
    if len(groups) > MOST_GROUPS:
        raise ValueError(f"is over the limit of {MOST_GROUPS} groups of dice in one expression")


def _checked(groups: list[Dice], bonus: int) -> Dice:
    if abs(bonus) > MOST_BONUS:
        raise ValueError(f"adds more than the limit of {MOST_BONUS:,}")
    first, *rest = groups or [Dice()]
    first.bonus = bonus
    for group, following in zip(groups, rest, strict=False):
        group.more = following
    return first


def dice_text(dice: Dice) -> str:
    terms, bonus = "", 0
    group: Dice | None = dice
    while group is not None:
        terms += f"{group.count:+}d{group.sides}" if group.count else ""
        bonus, group = bonus + group.bonus, group.more
    return (terms + (f"{bonus:+}" if bonus or not terms else "")).removeprefix("+")


def _schema(source: Any, handler: Any) -> core_schema.CoreSchema:
    return core_schema.no_info_plain_validator_function(parse_dice)


Rolled = Annotated[Dice, GetPydanticSchema(_schema), WithJsonSchema({"type": ["string", "integer"]})]
