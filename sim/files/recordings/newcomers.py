"""Tokens added in the middle of a game, as documents that need no bestiary file."""

from dataclasses import replace
from pathlib import Path

from sim.files.data import Table
from sim.files.recordings.recording import Newcomer
from sim.files.scenarios.bestiary import Bestiary, Shelf
from sim.files.scenarios.build import without_picture
from sim.files.scenarios.places import Where
from sim.files.scenarios.spec import PartSpec
from sim.files.scenarios.tokens import creature_from
from sim.files.source import Source


def newcomer_from(token: Table, bestiary: Bestiary) -> tuple[Newcomer, str]:
    """The newcomer, exactly as it will be read back, and the path of its picture if it has one."""
    used = Bestiary(bestiary.shelves)
    picture = creature_from(token, used).picture
    document = {
        "token": [without_picture(token)],
        "creature": [without_picture(each) for each in used.on_one_shelf(used.used_creatures)],
        "condition": [where.data for where in used.used_conditions.values()],
    }
    return read_newcomer(Where(Source(Path("token"), {key: part for key, part in document.items() if part}))), picture


def read_newcomer(where: Where) -> Newcomer:
    spec = where.read(PartSpec)
    if spec.names_files:
        raise where.error("a token in a recording cannot name other files")
    if len(spec.token) != 1:
        raise where.at("token").error("should list one token")
    creature = creature_from(where.data["token"][0], Bestiary([Shelf(where)]), where.source.path)
    return Newcomer(replace(creature, reserve=True), where.data)
