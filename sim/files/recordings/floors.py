"""A map may lay one picture many times, as a floor's tile. A recording's file holds each image only once."""

from sim.files.data import Table, get, listed, put, without
from sim.files.recordings.shapes import Misshapen

_PLACE = ("map", "picture")


def without_repeats(scenario: Table) -> Table:
    """Each repeat has `same_as`, the index of the first, in place of its `data`."""
    firsts: dict[str, int] = {}
    pictures = []
    for index, picture in enumerate(listed(scenario, _PLACE)):
        first = firsts.setdefault(picture["data"], index)
        pictures.append(picture if first == index else without(picture, "data") | {"same_as": first})
    return put(scenario, _PLACE, pictures) if pictures else scenario


def with_repeats(scenario: Table) -> Table:
    """Any other mistake in a picture is left for the map's reader."""
    pictures = [*listed(scenario, _PLACE)]
    for index, picture in enumerate(pictures):
        if isinstance(picture, dict) and "same_as" in picture:
            first = picture["same_as"]
            if type(first) is not int or not 0 <= first < index:
                raise Misshapen("should be the index of an earlier picture", (*_PLACE, index, "same_as"))
            pictures[index] = without(picture, "same_as") | {"data": get(pictures, (first, "data"))}
    return put(scenario, _PLACE, pictures) if pictures else scenario
