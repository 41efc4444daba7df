"""Small pieces of wording that several events share."""

from collections.abc import Iterable, Sequence

from sim.engine.events import Roll
from sim.engine.terms import ROUNDS_PER_MINUTE
from sim.grid.model import Cell

_WAYS = (("west", "east"), ("north", "south"), ("down", "up"))


def cell(at: Cell) -> str:
    return f"[{at[0]}, {at[1]}, {at[2]}]"


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listing(words: Iterable[str]) -> str:
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def clauses(*parts: str) -> str:
    return "; ".join(part for part in parts if part)


def spaced(keyword: str) -> str:
    return keyword.replace("_", " ")


def heading(vector: Cell) -> str:
    """The nearest compass words: north-east, or south and up."""
    most = max(abs(part) for part in vector)
    x, y, z = (ways[part > 0] if 3 * abs(part) > most else "" for part, ways in zip(vector, _WAYS, strict=True))
    return " and ".join(filter(None, ["-".join(filter(None, [y, x])), z]))


def duration(rounds: int) -> str:
    if not rounds or rounds % ROUNDS_PER_MINUTE:
        return count(rounds, "round")
    minutes = rounds // ROUNDS_PER_MINUTE
    return count(minutes, "minute") if minutes % 60 else count(minutes // 60, "hour")


def faces(shown: Sequence[int]) -> str:
    return ", ".join(map(str, shown)) if len(shown) <= 24 else f"{len(shown):,} dice"


def d20(roll: Roll) -> str:
    """Such as: advantage (floating): 4, 16 +4 = 20."""
    if not roll.faces:
        return "no roll"
    edges = [
        f"{name} ({', '.join(map(spaced, causes))})"
        for name, causes in (("advantage", roll.advantages), ("disadvantage", roll.disadvantages))
        if causes
    ]
    edge = f"{' and '.join(edges)}{' cancel' if len(edges) == 2 else ''}: " if edges else ""
    bonus = f" {roll.bonus:+}" if roll.bonus else ""
    extra = f" with {faces(roll.extra)}" if roll.extra else ""
    total = f" = {roll.total}" if bonus or extra or len(roll.faces) > 1 else ""
    return f"{edge}{faces(roll.faces)}{bonus}{extra}{total}"
