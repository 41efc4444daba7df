"""Random commands on a random scenario, with everything checked that must hold whatever is played."""

import random
from collections import Counter
from itertools import product

import numpy as np

from sim.engine import events, marks, routes
from sim.engine.body import UNPROPPED
from sim.engine.command import Answers
from sim.engine.commands import Move
from sim.engine.geometry import NO_PULL, nearest_foot
from sim.engine.rules import airborne, conditions, space
from sim.engine.status import status
from sim.engine.terms import AIRBORNE, CARRIED, DEAD, NOBODY, ON_MAP, UP
from sim.story import Teller
from tests.engine.random_commands import RandomCommands
from tests.engine.random_scenarios import random_scenario


def cells_of(body):
    return list(product(*(range(low, low + body.side) for low in body.at)))


def solid_cells(game):
    """Worked out from the map and the platforms' places, and not from the engine's tables."""
    grid = game.scenario.grid
    solid = grid.solid()
    for platform, craft in zip(grid.platforms, game.world.crafts, strict=True):
        if craft.place == ON_MAP:
            region = solid[tuple(slice(low, low + side) for low, side in zip(craft.at, craft.extent, strict=True))]
            hull = np.array([material.solid for material in grid.materials])[platform.voxels]
            assert not (region & hull).any(), f"{craft.id} is in a solid"
            region |= hull
    return solid


def check_places(game):
    solid, taken = solid_cells(game), {}
    for body in (body for body in game.bodies if body.place == ON_MAP):
        assert game.terrain.contains(body.at, body.side), f"{body.id} is off the map"
        assert game.world.sites(body.girth).fits(body.cell), f"{body.id} does not fit where it is"
        for cell in cells_of(body):
            assert not solid[cell], f"{body.id} is in a solid"
            if body.life != DEAD:
                assert taken.setdefault(cell, body) is body, f"{body.id} is in {taken[cell].id}"
                assert game.occupants[game.terrain.index(cell)] == body.index + 1, f"{body.id} is not in the table"
    assert len(game.occupants) - list(game.occupants).count(0) == len(taken), "an empty cell is marked as taken"


def check_body(game, body):
    assert body.hp >= 0 and body.shield >= 0 and min(body.stock) >= 0
    assert (body.hp > 0) == (body.life == UP), f"{body.id} has {body.hp} health"
    if body.holding != NOBODY:
        held = game.bodies[body.holding]
        assert held.held_by == body.index and held.has(marks.GRAPPLED), f"{body.id} holds one that is not held"
        assert not conditions.limp(body), f"{body.id} holds on, but cannot act"
        assert held.blocks(), f"{body.id} holds one that is not there"
    if body.carrying != NOBODY:
        assert game.bodies[body.carrying].place == CARRIED
    if body.place == ON_MAP and space.pull(game, body) != NO_PULL:
        assert not body.drifting(), f"{body.id} drifts in gravity"
        if airborne.state(game, body) == AIRBORNE:
            assert airborne.stays_up(body) or body.fallen or body.prop != UNPROPPED, f"nothing holds {body.id} up"
    status(game, body.id)


def check_settled(game):
    """Nothing is left hanging in the air for want of a second look."""
    before = game.snapshot()
    game.events, game.unsettled = [], True
    game.follow_up()
    moved = [event for event in game.events if isinstance(event, events.Fell | events.Shifted | events.VelocityChanged)]
    assert not moved, f"it was left unsettled: {moved}"
    game.restore(before)
    assert game.snapshot() == before, "restoring a snapshot changed it"


def check_told(teller, result, actor):
    lines = [teller.refusal(result.refusal, actor)] if result.refusal else teller.tell(result.events)
    for line in lines:
        assert line.headline and line.rule and "{" not in str(line), line


def check_paid(preview, before, result):
    """A move that nothing interrupts ends where it was aimed, for what the preview said."""
    moved = [event for event in result.events if isinstance(event, events.Moved)]
    if not any(isinstance(event, events.Attacked | events.Triggered) for event in result.events):
        actor, cost, to = preview
        assert actor.spent - before["tokens"][actor.id]["spent"] == cost, "the preview's cost was not the cost paid"
        assert [(event.path[-1], event.feet) for event in moved] == [(to, nearest_foot(cost))]


def check_asking(game, command, before, result):
    """Stopping to ask for the last die changes nothing, and the same dice then give the same events."""
    game.restore(before)
    asked = game.apply(command, Answers(result.answers.dice[:-1], result.answers.reactions))
    assert asked.question and game.snapshot() == before, "a question changed the game"
    assert game.apply(command, result.answers).events == result.events, "the same dice gave other events"


def play_one(game, twin, command, teller):
    actor, before = game.actor, game.snapshot()
    foreseen = game.check(command)
    preview = None
    if isinstance(command, Move) and foreseen is None:
        preview = actor, routes.plan(game, actor, command.to, command.via, command.mode).cost, command.to
    assert game.snapshot() == before, "a preview changed the game"
    result = game.apply(command)
    if not getattr(command, "force", False):
        assert result.refusal == foreseen, "the preview and the command disagree"
    if result.refusal:
        assert game.snapshot() == before and not result.events, "a refused command changed the game"
    elif preview:
        check_paid(preview, before, result)
    if result.answers.dice:
        check_asking(game, command, before, result)
    check_told(teller, result, actor.id if actor else "")
    for event in result.events:
        assert game.terrain.open or not (event.rule == "S1" and isinstance(event, events.FateChanged)), event
    # The twin is never previewed, restored or told, as in a batch.
    assert (twin.perform(command) is None) == (result.refusal is None)
    if not result.refusal:
        assert game.snapshot() == twin.snapshot() or game.over, "the same seed gave another game"
        check_places(game)
        for body in game.bodies:
            check_body(game, body)
        check_settled(game)
        if game.over and game.snapshot() != twin.snapshot():
            twin.restore(game.snapshot())  # a batch stops at the verdict, without passing the turn on
    return result


def play(seed, count):
    """Returns every event and refusal, and how often each kind of command was allowed."""
    loaded = random_scenario(seed)
    game, twin, teller = loaded.start(), loaded.start(), Teller(loaded.scenario)
    twin.telling = twin.tallying = False
    commands, happened, allowed = RandomCommands(game, random.Random(seed)), list(game.opening), Counter()
    check_places(game)
    for number in range(count):
        command = commands.next()
        try:
            result = play_one(game, twin, command, teller)
        except Exception as error:
            error.add_note(f"seed {seed}, command {number}: {command}")
            raise
        happened += [result.refusal] if result.refusal else result.events
        allowed[type(command)] += not result.refusal
    return happened, allowed
