"""A game that is turned or mirrored, with its gravity and its commands, comes out turned or mirrored."""

import dataclasses
import random
from itertools import permutations, product

import pytest

from sim.engine import events
from sim.engine.command import Command
from sim.engine.rulings import Enter
from sim.engine.status import status
from sim.files.scenarios.load import from_document
from sim.grid.model import SIDE_STEPS, SIDES
from tests.engine.random_commands import RandomCommands
from tests.engine.random_scenarios import random_document

SYMMETRIES = list(product(permutations(range(3)), product((1, -1), repeat=3)))
CELLS = {"at", "from", "to", "low", "high", "via", "moves"}
VECTORS = {"velocity", "offset", "direction", "change"}


class Symmetry:
    def __init__(self, number, size):
        (self.axes, self.signs), self.size = SYMMETRIES[number], size

    def vector(self, value):
        return type(value)(value[axis] * sign for axis, sign in zip(self.axes, self.signs, strict=True))

    def extent(self, value):
        return [value[axis] for axis in self.axes]

    def cell(self, value, extent=(1, 1, 1)):
        """The lowest corner of what was a box of this extent."""
        return type(value)(
            value[axis] if sign > 0 else self.size[axis] - extent[axis] - value[axis]
            for axis, sign in zip(self.axes, self.signs, strict=True)
        )

    def side(self, name):
        return SIDES[SIDE_STEPS.index(self.vector(SIDE_STEPS[SIDES.index(name)]))]

    def of(self, value, key=""):
        """Any part of a file, a command or a snapshot, by the key that it has there."""
        if isinstance(value, Command):
            keys = {each.name: self.of(getattr(value, each.name), each.name) for each in dataclasses.fields(value)}
            if keys.get("low"):
                corners = keys["low"], keys["high"]
                keys["low"], keys["high"] = tuple(map(min, *corners)), tuple(map(max, *corners))
            return type(value)(**keys)
        if isinstance(value, dict):
            turned = {name: self.of(each, key if key == "moves" else name) for name, each in value.items()}
            return turned | {"at": self.cell(value["at"], value["size"])} if key == "platform" else turned
        if isinstance(value, str) and key in ("side", "pull"):
            return self.side(value)
        if not isinstance(value, list | tuple) or not value:
            return value
        if isinstance(value[0], dict | list | tuple):
            return [self.of(each, key) for each in value]
        if key == "size":
            return self.extent(value)
        return self.cell(value) if key in CELLS else self.vector(value) if key in VECTORS else value

    def state(self, game):
        turned = self.of(game.snapshot())
        turned["fields"] = [[g, SIDES.index(self.side(SIDES[side]))] for g, side in turned["fields"]]
        for keys, craft in zip(turned["platforms"], game.world.crafts, strict=True):
            keys["at"] = list(self.cell(craft.at, craft.extent))
        return turned


def upright_document(seed):
    """Every pull is written out, since a map's own always points down; and a cube of even side has no middle."""
    document = random_document(seed, ("tiny", "small", "medium", "medium"))
    keys = document["map"]
    whole = {"id": "all", "from": [0, 0, 0], "to": [side - 1 for side in keys["size"]], "g": keys["g"], "pull": "down"}
    keys["gravity"].insert(0, whole)
    for token in document["token"]:
        token["actions"] = [each | {"cube": 15} if "cube" in each else each for each in token.get("actions", [])]
    return document


def paths(result, symmetry=None):
    walked = [cell for event in result.events if isinstance(event, events.Moved) for cell in event.path]
    return [symmetry.cell(cell) for cell in walked] if symmetry else walked


def chose_a_cell(event):
    """The nearest free cell is often one of several."""
    if isinstance(event, events.Shifted):
        return event.cause in ("displaced", "dropped", "thrown", "dragged") or event.rule == "E6"
    if isinstance(event, events.Fell):
        return event.ending == "falling"
    return isinstance(event, events.FateChanged) and event.fate == "entered"


def play_both(seed, count):
    """Returns how many commands were allowed, and came out alike in every respect."""
    document = upright_document(seed)
    symmetry = Symmetry(seed % (len(SYMMETRIES) - 1) + 1, document["map"]["size"])
    game, image = from_document(document).start(), from_document(symmetry.of(document)).start()
    commands, alike = RandomCommands(game, random.Random(seed)), 0
    for number in range(count):
        image.restore(symmetry.state(game))
        command = commands.next()
        result, mirrored = game.apply(command), image.apply(symmetry.of(command))
        where = f"seed {seed}, command {number}: {command}"
        assert bool(result.refusal) == bool(mirrored.refusal), where
        if result.refusal:
            continue
        if symmetry.state(game) == image.snapshot():
            assert all(status(game, body.id).state == status(image, body.id).state for body in game.bodies), where
            alike += 1
        else:
            tied = isinstance(command, Enter) or any(map(chose_a_cell, [*result.events, *mirrored.events]))
            assert tied or paths(result, symmetry) != paths(mirrored), where
    return alike


@pytest.mark.parametrize("seed", range(len(SYMMETRIES) - 1))
def test_a_turned_game_has_the_same_outcome(seed):
    assert play_both(seed, 50) > 10
