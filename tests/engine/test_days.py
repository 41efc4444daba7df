"""E7: what is carried from one encounter to the next."""

from sim.engine.commands import Attack, Capture, EndTurn, Rest, Revive
from sim.engine.rules import days
from sim.engine.rulings import SetToken
from sim.engine.status import status
from sim.files.scenarios.load import from_document

BLAST = {"name": "blast", "damage": "1", "always_hits": True, "uses": 1}
ENCOUNTER = {
    "initiative": "listed",
    "map": {"size": [4, 1, 1], "power": "stifled"},
    "token": [
        {"id": "ana", "at": [1, 0, 0], "kind": "risen", "shield": 5, "restoration": 3, "actions": [BLAST]},
        {"id": "bo", "at": [2, 0, 0], "kind": "risen"},
        {"id": "cy", "at": [3, 0, 0]},
        {"id": "foe", "at": [0, 0, 0], "team": "foe"},
    ],
}


def next_encounter(*commands, changes=()):
    game, later = from_document(ENCOUNTER).start(), from_document(ENCOUNTER).changed(changes).start()
    assert [game.apply(command).refusal for command in commands] == [None] * len(commands)
    later.reset(0, 0, days.survivors(game, "party"))
    return later


def test_health_shields_and_uses_are_carried_and_the_dead_stay_out():
    game = next_encounter(Attack("blast", "foe"), SetToken("ana", hp=4, shield=2), SetToken("cy", hp=0))
    assert (status(game, "ana").hp, status(game, "ana").shield, status(game, "foe").hp) == (4, 2, 10)
    assert status(game, "cy").state == "gone"
    assert game.check(Attack("blast", "foe")).rule == "C5"


def test_uses_are_carried_by_name_when_the_actions_change():
    flare = BLAST | {"name": "flare"}
    game = next_encounter(Attack("blast", "foe"), changes={"token.ana.actions": [flare, BLAST]})
    assert game.check(Attack("blast", "foe")).rule == "C5"
    assert game.check(Attack("flare", "foe")) is None


def test_a_lock_is_carried():
    dying = SetToken("ana", hp=0), Capture(), EndTurn()
    game = next_encounter(*dying, Revive("ana"))
    for command in dying:
        game.apply(command)
    assert (game.check(Revive("ana")).rule, status(game, "ana").restoration) == ("P5", 2)


def test_the_time_of_the_last_long_rest_is_carried():
    game = next_encounter(Rest("long"))
    assert game.check(Rest("long", 1439)).rule == "R3"
    assert game.check(Rest("long", 1440)) is None
