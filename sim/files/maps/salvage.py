"""What is left of a map once its malformed parts are set aside, so that one pass can report the other mistakes too."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from sim.files.errors import Place

# With a mistake in one of these, or in its spelling, later complaints would be mere echoes of it.
_FOUNDATIONS = ("format", "size", "base", "materials", "legend", "layers")


def _stand_in(key: str | int, index: int) -> dict[str, Any]:
    """An entry that does nothing but keep the numbering of its list."""
    corner, name = [0, 0, 0], f"({key} {index})"
    entries: dict[str | int, dict[str, Any]] = {
        "fill": {"from": corner, "material": "air"},
        "barrier": {"from": corner, "side": "up"},
        "gravity": {"from": corner},
        "zone": {"from": corner, "power": "standard"},
        "picture": {"from": corner, "file": "", "data": ""},
        "platform": {"id": name, "at": corner, "size": [1, 1, 1], "material": "air"},
        "network": {"id": name, "nodes": []},
    }
    return entries[key]


def salvage(data: Any, faults: Iterable[Place]) -> dict[str, Any] | None:
    if not isinstance(data, dict):
        return None
    rest = {key: list(value) if isinstance(value, list) else value for key, value in data.items()}
    for key, *inner in faults:
        if get_close_matches(str(key)[:60].casefold(), _FOUNDATIONS, cutoff=0.7):
            return None
        if inner and isinstance(inner[0], int) and key in rest:
            rest[key][inner[0]] = _stand_in(key, inner[0])
        else:
            rest.pop(key, None)
    return rest
