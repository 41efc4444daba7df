"""A forecast on the map: where bodies will be each round, what they will hit, and the checks on the way."""

from sim.balance.views.phrases import percent
from sim.engine.previews.forecast import Stop, Test
from sim.grid.model import Cell, Vector
from sim.ui import theme
from sim.ui.scene import Overlay, floor_of

_CHECKS = {"J3": "to clear the obstacle", "J4": "to land on its feet", "J5": "to jump higher", "J6": "to reach"}


def check_words(test: Test) -> str:
    if test.rule == "M9":
        return f"{test.skill.title()} contest: {percent(test.chance, 0)} to win"
    purpose = f" {_CHECKS[test.rule]}" if test.rule in _CHECKS else ""
    return f"{test.skill.title()} DC {test.dc}{purpose}: {percent(test.chance, 0)}"


def stop_words(stop: Stop, names: dict[str, str]) -> str:
    """Empty for a stop at which nothing happens."""
    if stop.kind == "impact":
        struck = names.get(stop.what, stop.what)
        if stop.dice:
            return f"Impact{f' with {struck}' if struck else ''}: DC {stop.dc} or {stop.dice}d6"
        return f"Stops at {struck}" if struck else "Stops safely"
    if stop.kind == "gone":
        return "Lost off the map"
    if stop.kind == "fall" and stop.what != "gone":
        if stop.dice:
            halved = ", halved by water" if stop.what == "water" else ""
            return f"Fall: {stop.dice}d6 for {stop.feet} ft{halved}"
        return "Falls into zero-g" if stop.what == "zero-g" else "Drops safely" if stop.what == "ground" else "Falls"
    return ""


def draw_course(course: list[Stop], names: dict[str, str], side: int, owner: str, overlay: Overlay) -> None:
    """`owner` names the body on a course that is already under way; it is empty for a plan's."""

    def point(cell: Cell) -> Vector:
        return floor_of(cell, side)

    points = [point(stop.at) for stop in course]
    overlay.line(points, theme.ZERO_G, 2, dashed=True)
    overlay.spare(points)
    for index, stop in enumerate(course):
        words = stop_words(stop, names)
        overlay.keep_clear(point(stop.at))
        colour = theme.DANGER if stop.kind == "gone" else theme.WARNING if stop.dice else theme.ZERO_G
        if stop.kind == "round" and stop.at != course[index - 1].at:
            overlay.marker(point(stop.at), str(stop.round), theme.ZERO_G)
        elif stop.kind == "placed":
            overlay.face(stop.at, colour=colour, cells=side)
        elif words:
            overlay.ring(point(stop.at), 0.3 * side, colour)
            when = f" (round {stop.round})" if stop.round > 1 else ""
            overlay.label(point(stop.at), f"{owner}: " * bool(owner) + words + when, colour, -26, bool(owner))
