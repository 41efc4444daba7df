"""A field of a scenario and the values to try for it, such as token.raider.count=2..8 or map.g=0,0.5,1."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from sim.balance.fights.setup import Setup
from sim.files.errors import FileError, shorten
from sim.files.scenarios.overrides import parse_value, split_setting, without_numpy
from sim.files.toml.text import value_text

MOST_POINTS = 400
_NUMBER = r"\s*([-+]?(?:\d{1,9}(?:\.\d{1,9})?|\.\d{1,9}))\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")
_UNSTEPPED = 10  # steps in a sweep of a range that gives no step and is not of a few whole numbers
_FEW = 20


@dataclass(frozen=True)
class Steps:
    """Evenly spaced numbers, which may be too many to list."""

    low: Decimal
    high: Decimal
    step: Decimal
    whole: bool

    def __len__(self) -> int:
        return int((self.high - self.low) / self.step) + 1

    def __getitem__(self, index: int) -> int | float:
        if not 0 <= index < len(self):
            raise IndexError(index)
        value = self.low + index * self.step
        return int(value) if self.whole else float(value)

    def __iter__(self) -> Iterator[int | float]:
        return (self[index] for index in range(len(self)))


@dataclass(frozen=True)
class Axis:
    path: str
    values: Sequence[Any] | Steps


def shown(value: Any) -> str:
    return value if isinstance(value, str) else f"{value:.10g}" if isinstance(value, float) else value_text(value)


def axis(path: str, values: str | Iterable[Any], *, fine: bool = False) -> Axis:
    """`low..high`, `low..high:step` or a list. With no step given, a `fine` range has small ones, for a search."""
    found = _RANGE.fullmatch(values) if isinstance(values, str) else None
    if found:
        return Axis(path, _steps(path, found, fine))
    listed = _listed(path, values) if isinstance(values, str) else [without_numpy(each) for each in values]
    if not listed:
        raise FileError.of(shorten(path), "has no values to try")
    numbers = all(isinstance(each, int | float) for each in listed)
    return Axis(path, sorted(listed) if fine and numbers else listed)  # a search halves the gaps between neighbours


def split_field(text: str) -> tuple[str, str]:
    """A path and its values, from path=values."""
    return split_setting(text, "", "2..8")


def _steps(path: str, found: re.Match[str], fine: bool) -> Steps:
    low, high = sorted(map(Decimal, found.groups()[:2]))
    whole = not any("." in number for number in found.groups() if number)
    if found[3]:
        step = Decimal(found[3])
    elif whole:
        step = Decimal(1 if fine or high - low <= _FEW else round((high - low) / _UNSTEPPED))
    elif fine:
        step = Decimal(10) ** ((high - low).adjusted() - 2)
    else:
        step = (high - low) / _UNSTEPPED or Decimal(1)
    if step <= 0:
        raise FileError.of(shorten(path), "the step of its range must be more than 0")
    return Steps(low, high, step, whole)


def _listed(path: str, text: str) -> list[Any]:
    if isinstance(values := parse_value(f"[{text}]"), list):
        return values
    if ".." in text:
        raise FileError.of(shorten(path), f'"{shorten(text)}" is not a range such as 2..8 or 0..1:0.25')
    return [parse_value(part) for part in text.split(",") if part.strip()]


def suggestions(setup: Setup, first: Sequence[str] = ()) -> list[str]:
    """Fields that are worth varying: the number and the health of the other teams' tokens, then gravity.

    The tokens whose ids are in `first` come first, in that order.
    """
    found: list[tuple[int, str]] = []
    for stage in setup.stages:
        creatures = {each.id: each for each in stage.scenario.creatures}
        for token in stage.document(script=False, pictures=False).get("token", []):
            id = str(token["id"]).strip()
            creature = creatures.get(id) or creatures.get(f"{id}1")
            if creature is None or creature.team not in setup.teams[1:]:
                continue
            path = f"token.{id}" if re.fullmatch(r"[\w-]+", id) else f'token."{id}"'
            rank = first.index(creature.id) if creature.id in first else len(first)
            if isinstance(count := token.get("count"), int):
                found.append((rank, f"{path}.count={max(1, count - 3)}..{count + 3}"))
            step = max(1, creature.hp // 4)
            low = creature.hp - step * min(2, (creature.hp - creature.wounds - 1) // step)
            found.append((rank, f"{path}.hp={low}..{creature.hp + 4 * step}:{step}"))
    return [*dict.fromkeys(text for _, text in sorted(found, key=lambda pair: pair[0])), "map.g=0.16,0.5,1,1.5,2.5"]
