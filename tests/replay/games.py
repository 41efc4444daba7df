"""Games for the tests of recordings."""

import json
import random
from pathlib import Path

import sim
from sim import commands, rulings
from sim.engine.spec import Dice
from sim.engine.tactics.players import Players

FIXTURES = Path(__file__).parent / "format1"
STOWAWAY = FIXTURES / "stowaway.toml"
SAVED = FIXTURES / "stowaway.driftgrid"


def meddling(luck, game):
    token = luck.choice(game.bodies).id
    cell = tuple(luck.randrange(side) for side in game.scenario.grid.size)
    return luck.choice(
        [
            rulings.SetToken(token, at=cell),
            rulings.SetToken(token, velocity=tuple(luck.randrange(-30, 30) for _ in range(3))),
            rulings.SetToken(token, hp=luck.randrange(1, 9), hidden=luck.random() < 0.3),
            rulings.SetCondition(token, luck.choice(["poisoned", "restrained", "prone"]), rounds=luck.randrange(3)),
            rulings.SetField("map", g=luck.choice([0, 0.16, 1])),
            rulings.SetZone("map", luck.choice(["standard", "stifled"])),
            rulings.Hazard(Dice(1, 6), "fire", token, dc=11),
            rulings.Remove(token),
            rulings.Enter(token),
            rulings.Ruled(commands.Move(cell), force=True),
            commands.Wait(1),
        ]
    )


def with_real_dice(session, command, luck):
    answers = sim.Answers([], [])
    while question := session.apply(command, answers).question:
        if question.sides:
            answers.dice.append(luck.randint(1, question.sides))
        else:
            answers.reactions.append(luck.random() < 0.5)


def random_game(file, seed, length=40):
    """A session of tactics, rulings, new tokens, real dice and undoing; and the state after each command."""
    luck = random.Random(seed)
    session = sim.Session.start(sim.load(file), seed)
    game, states = session.game, [session.game.snapshot()]
    players = Players(game, "rush", cache_bits=8)
    for number in range(length):
        roll = luck.random()
        if roll < 0.06 and session.position:
            session.undo()
            players = Players(game, "rush", cache_bits=8)
        elif roll < 0.12:
            cell = [luck.randrange(side) for side in game.scenario.grid.size]
            session.add_token({"id": f"new{number}", "creature": "raider", "team": game.teams[-1], "at": cell})
        elif roll < 0.35:
            session.apply(meddling(luck, game))
        elif roll < 0.6:
            with_real_dice(session, players.next_command(), luck)
        else:
            session.apply(players.next_command(), automatic=True)
        states[session.position :] = [game.snapshot()]
    return session, states


def rewritten(source, target, line, change):
    """A copy of a recording, with `change` done to the table on one line."""
    tables = [json.loads(text) for text in Path(source).read_text("utf-8").splitlines()]
    change(tables[line - 1])
    Path(target).write_text("".join(json.dumps(table) + "\n" for table in tables))
    return str(target)
