"""The colours of assets/theme.toml, by name."""

import tomllib
from importlib.resources import files

from sim.grid.model import POWERS, Colour

_THEME = tomllib.loads(files("sim.assets").joinpath("theme.toml").read_text(encoding="utf-8"))


def _parse(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


def _named(name: str) -> Colour:
    return _parse(_THEME["colours"][name])


SPACE, PANEL, CARD, HOVER, LINE, WELL = map(_named, ("space", "panel", "card", "hover", "line", "well"))
TEXT, MUTED, FAINT = map(_named, ("text", "muted", "faint"))
SELECTED, CONFIRM, DESTROY = map(_named, ("selected", "confirm", "destroy"))
ACCENT, GOOD, WARNING, DANGER, SHIELD = map(_named, ("accent", "good", "warning", "danger", "shield"))
FLOOR, DOOR, ZERO_G, GRAVITY, NODE, PLATFORM = map(_named, ("floor", "door", "zero_g", "gravity", "node", "platform"))
POWER = {power: _named(power) for power in POWERS}
HEAT = tuple(map(_parse, _THEME["heat"]))
TEAMS = tuple(map(_parse, _THEME["teams"]))


def team_colour(team: int) -> Colour:
    return TEAMS[team % len(TEAMS)]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
