"""What each tactic chooses to do."""

import pytest

import sim
from sim.engine.commands import Attack, Move

SWORD = '{ name = "sword", to_hit = 5, damage = "1d8+3" }'
BOW = '{ name = "bow", to_hit = 5, damage = "1d8+3", range = [80, 320] }'
FIELD = "map.size = [20, 9, 5]\n"


def token(id, at, *actions, keys=""):
    team = "" if id[0] in "ab" else 'team = "foe", '
    return f'{{ id = "{id}", at = {list(at)}, {team}{keys}{", " if keys else ""}actions = [{", ".join(actions)}] }}'


def cast(*tokens):
    return "token = [" + ", ".join(tokens) + "]\n"


def attacks(commands):
    return [(command.action, command.target) for command in commands if isinstance(command, Attack)]


THREE_FOES = cast(
    token("ana", (0, 4, 0), BOW),
    token("near", (4, 4, 0), '{ name = "club", to_hit = 0, damage = "1" }', keys="hp = 30, wounds = 5"),
    token("weak", (8, 1, 0), SWORD, keys="hp = 30, wounds = 26"),
    token("deadly", (9, 7, 0), '{ name = "maul", to_hit = 9, damage = "6d6" }', keys="hp = 300, wounds = 20"),
    token("fresh", (12, 2, 0), SWORD, keys="hp = 30"),
)


@pytest.mark.parametrize("tactic", ["tactician", "rush", "hold"])
@pytest.mark.parametrize(
    ("choice", "target"), [("nearest", "near"), ("weakest", "weak"), ("dangerous", "deadly"), ("spread", "fresh")]
)
def test_target_choice(fight, tactic, choice, target):
    assert attacks(fight(FIELD + THREE_FOES, tactic, target=choice).turn()) == [("bow", target)]


@pytest.mark.parametrize(("tactic", "target"), [("tactician", "weak"), ("rush", "near"), ("hold", "near")])
def test_default_target(fight, tactic, target):
    assert attacks(fight(FIELD + THREE_FOES, tactic).turn()) == [("bow", target)]


def test_hold_never_moves(fight):
    played = fight(FIELD + cast(token("ana", (0, 0, 0), SWORD), token("orc", (5, 0, 0), SWORD)), "hold").play(5)
    assert played.did("ana") == {"EndTurn"}


def test_rush_goes_no_farther_than_it_must(fight):
    played = fight(FIELD + cast(token("ana", (0, 0, 0), SWORD), token("orc", (5, 0, 0), keys="hp = 99")), "rush")
    assert attacks(played.turn()) == [("sword", "orc")]
    assert played["ana"].at == (4, 0, 0)


def test_it_picks_the_damage_that_works(fight):
    flame = '{ name = "flame", to_hit = 5, damage = "2d8+3", type = "fire" }'
    imp = token("imp", (1, 0, 0), SWORD, keys='hp = 40, immune = "fire"')
    assert attacks(fight(FIELD + cast(token("ana", (0, 0, 0), flame, SWORD), imp)).turn()) == [("sword", "imp")]


def test_an_archer_keeps_its_range(fight):
    played = fight(FIELD + cast(token("ana", (10, 4, 0), BOW), token("orc", (14, 4, 0), SWORD, keys="hp = 99")))
    played.turn()
    assert played["ana"].at[0] < 7


def test_an_archer_takes_cover(fight):
    crate = 'map.fill = [{ material = "low", from = [3, 6, 0] }]\n'
    played = fight(FIELD + crate + cast(token("ana", (2, 4, 0), BOW), token("orc", (15, 6, 0), BOW, keys="hp = 99")))
    played.turn()
    assert played["ana"].at == (2, 6, 0)


def test_an_archer_takes_height(fight):
    tower = 'map.fill = [{ material = "wall", from = [0, 0, 0], to = [1, 8, 1] }, { material = "ladder", from = [2, 4, 0], to = [2, 4, 1] }]\n'  # noqa: E501
    played = fight(FIELD + tower + cast(token("ana", (3, 4, 0), BOW), token("orc", (9, 4, 0), SWORD, keys="hp = 99")))
    played.turn()
    assert played["ana"].at[2] == 2


def test_it_does_not_walk_away_from_a_deadly_blade(fight):
    ogre = token("ogre", (5, 4, 0), '{ name = "maul", to_hit = 9, damage = "4d8" }', keys="hp = 60")
    rat = token("rat", (0, 0, 0), SWORD, keys="hp = 20")
    played = fight(FIELD + cast(token("ana", (4, 4, 0), SWORD, keys="hp = 20"), ogre, rat))
    assert played.turn() == [Attack("sword", "ogre")]


def test_it_disengages_when_that_is_cheap(fight):
    slip = '{ name = "slip", cost = "bonus", grants = "disengage" }'
    played = fight(FIELD + cast(token("ana", (9, 4, 0), BOW, slip), token("orc", (10, 4, 0), SWORD, keys="hp = 99")))
    first, second, *rest = played.turn()
    assert (first.action, type(second)) == ("slip", Move)
    assert attacks(rest) == [("bow", "orc")]


def test_a_blast_is_aimed_away_from_friends(fight):
    blast = '{ name = "blast", sphere = 10, range = 120, save = "dex", dc = 30, damage = "8", uses = 1 }'
    foes = [token(f"orc{y}", (11, y, 0), SWORD, keys="hp = 20") for y in (3, 4, 5)]
    played = fight(FIELD + cast(token("ana", (0, 4, 0), blast), token("bo", (10, 4, 0), SWORD, keys="hp = 20"), *foes))
    played.turn()
    assert [played[id].hp for id in ("bo", "orc3", "orc4", "orc5")] == [20, 12, 12, 12]


@pytest.mark.parametrize("start", [(3, 4, 6), (1, 1, 6)])
def test_it_shoves_an_enemy_off_a_ledge(fight, start):
    cliff = 'map.size = [9, 9, 8]\nmap.fill = [{ material = "wall", from = [0, 0, 0], to = [4, 8, 5] }]\n'
    played = fight(
        cliff
        + cast(token("ana", start, SWORD, keys="str = 20"), token("orc", (4, 4, 6), SWORD, keys="hp = 40, ac = 18"))
    )
    assert sim.commands.Shove("orc") in played.turn()


@pytest.mark.parametrize("tactic", ["tactician", "rush", "hold"])
def test_it_reloads(fight, tactic):
    gun = '{ name = "gun", to_hit = 5, damage = "1", range = [80, 320], shots = 1 }'
    played = fight(FIELD + cast(token("ana", (0, 0, 0), gun), token("orc", (9, 0, 0), keys="hp = 99")), tactic).play(3)
    assert [
        type(command).__name__ for who, command in played.log if isinstance(command, Attack | sim.commands.Reload)
    ] == ["Attack", "Reload", "Attack"]


def test_it_goes_to_heal_a_fallen_friend(fight):
    cure = '{ name = "cure", heal = "5", uses = 1 }'
    orc = token(
        "orc",
        (19, 0, 0),
        '{ name = "dart", always_hits = true, damage = "6", range = 60, uses = 1 }',
        keys='tactic = "hold"',
    )
    played = fight(
        FIELD
        + cast(orc, token("ana", (4, 0, 0), SWORD, cure), token("bo", (8, 0, 0), SWORD, keys='kind = "hero", hp = 6'))
    )
    played.turn()
    assert played["bo"].hp == 0
    played.turn()
    assert played["bo"].hp == 5


def test_the_risen_capture_and_revive(fight):
    orc = token(
        "orc",
        (19, 0, 0),
        '{ name = "dart", always_hits = true, damage = "6", range = 60, uses = 1 }',
        keys='tactic = "hold", hp = 99',
    )
    risen = [
        token("bo", (8, 0, 0), SWORD, keys='kind = "risen", hp = 6'),
        token("ana", (4, 0, 0), SWORD, keys='kind = "risen"'),
    ]
    played = fight(FIELD + 'map.power = "hindered"\n' + cast(orc, *risen)).play(1)
    assert "Capture" in played.did("bo")
    assert "Revive" in played.did("ana")
    assert played["bo"].hp == 6


@pytest.mark.parametrize(
    "goal",
    [
        '{ kind = "bring", token = "box", from = [0, 8, 0], by = 6 }',
        '{ kind = "bring", from = [0, 8, 0], by = 2 }',
        '{ kind = "hold", from = [9, 8, 0], rounds = 2, by = 4 }',
        '{ kind = "defeat", token = "box", by = 6 }',
    ],
)
def test_it_pursues_the_goal(fight, goal):
    box = '{ id = "box", at = [9, 0, 0], kind = "object", team = "neutral", weight = 20, hp = 5, ac = 1 }'
    orc = token("orc", (19, 4, 0), keys='hp = 999, tactic = "hold"')
    assert (
        fight(FIELD + f"goal = [{goal}]\n" + cast(token("ana", (0, 0, 0), SWORD), orc, box)).play(8).game.winner
        == "party"
    )


def test_a_tactic_of_ones_own(fight):
    def pacifist(game, body):
        return sim.commands.Dodge()  # refused the second time, which ends the turn

    played = fight(
        FIELD + cast(token("ana", (0, 0, 0), SWORD), token("orc", (1, 0, 0), SWORD)), custom={"party": pacifist}
    )
    played.play(100)
    assert played.did("ana") == {"Dodge", "EndTurn"}
    assert played.game.winner == "foe"


def test_a_boost_comes_before_the_attack(fight):
    rage = '{ name = "rage", cost = "bonus", aim = "self", inflicts = { condition = "raging", rounds = 10 } }'
    text = FIELD + cast(token("ana", (0, 0, 0), SWORD, rage), token("orc", (1, 0, 0), SWORD, keys="hp = 30"))
    played = fight(text + 'condition = [{ name = "raging", damage = 2 }]')
    assert attacks(played.turn()) == [("rage", "ana"), ("sword", "orc")]


def test_a_wall_between_is_no_reason_not_to_dash(fight):
    wall = 'map.fill = [{ material = "wall", from = [0, 4, 0], to = [18, 4, 4] }]\n'
    played = fight(FIELD + wall + cast(token("ana", (0, 3, 0), SWORD), token("orc", (4, 5, 0), SWORD)))
    played.turn()
    assert "Dash" in played.did("ana")


CRATE = '{ id = "crate", kind = "object", weight = 10, at = [14, 4, 0] }'
BRING = 'goal = [{ kind = "bring", token = "crate", from = [0, 0, 0], to = [0, 8, 0] }]\n'


def test_the_sturdy_one_fetches_the_load(fight):
    party = token("ana", (4, 4, 0), BOW, keys="hp = 10"), token("bo", (3, 5, 0), BOW, keys="hp = 40")
    played = fight(FIELD + BRING + cast(*party, token("orc", (19, 0, 0), keys="hp = 99, speed = {}"), CRATE)).play(2)
    assert "PickUp" in played.did("bo") - played.did("ana")


def test_one_that_holds_a_box_does_not_pace_in_and_out(fight):
    goal = 'goal = [{ kind = "hold", rounds = 5, from = [0, 0, 0], to = [1, 1, 0] }]\n'
    party = token("ana", (0, 0, 0), SWORD), token("bo", (1, 1, 0), SWORD)
    played = fight(FIELD + goal + cast(*party, token("orc", (19, 8, 0), keys="speed = {}"))).play(3)
    assert "Move" not in played.did("ana") | played.did("bo")


def test_a_locked_door_is_no_way(fight):
    door = 'map.barrier = [{ kind = "door", locked = true, from = [5, 0, 0], to = [5, 8, 4], side = "east" }]\n'
    played = fight(FIELD + door + cast(token("ana", (0, 3, 0), SWORD), token("orc", (19, 5, 0), SWORD))).play(2)
    assert not {"Move", "Door"} & played.did("ana")
