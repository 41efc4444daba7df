"""Each way of getting about is here the only way to the enemy."""
# ruff: noqa: E501 (a way is easier to read on one line)

import pytest


def box(material, low, high):
    return f'{{ material = "{material}", from = {list(low)}, to = {list(high)} }}'


WALL = f"map.size = [9, 3, 2]\nmap.fill = [{box('wall', (4, 0, 0), (4, 2, 1))}]\n"
CHASM = (
    "map.open = true\nmap.size = [11, 3, 6]\n"
    + "map.fill = ["
    + box("wall", (0, 0, 1), (3, 2, 1))
    + ", "
    + box("wall", (7, 0, 1), (10, 2, 1))
    + "]\n"
)
VOID = "map.open = true\nmap.g = 0\nmap.size = [14, 9, 5]\n"

# The map, the hero's place and keys, the enemy's place, and a command that must be among those given.
WAYS = {
    "door": ('map.size = [9, 3, 2]\nmap.barrier = [{ from = [4, 0, 0], to = [4, 1, 1], side = "east" }, { from = [4, 2, 0], to = [4, 2, 1], side = "east", kind = "door", id = "gate" }]', (0, 0, 0), "", (8, 0, 0), "Door"),
    "ladder": (f"map.size = [9, 3, 8]\nmap.fill = [{box('wall', (5, 0, 0), (8, 2, 5))}, {box('ladder', (4, 2, 0), (4, 2, 5))}]", (0, 0, 0), "", (8, 0, 6), "Move"),
    "swimming under a wall": (f"map.size = [9, 1, 5]\nmap.fill = [{box('wall', (0, 0, 0), (8, 0, 2))}, {box('water', (3, 0, 0), (5, 0, 2))}, {box('wall', (4, 0, 1), (4, 0, 4))}]", (0, 0, 3), "", (8, 0, 3), "Move"),
    "running jump": (CHASM, (0, 1, 2), "str = 16,", (10, 1, 2), "Jump"),
    "running jump from the very edge": (CHASM, (3, 1, 2), "str = 16,", (10, 1, 2), "Jump"),
    "running jump after a long walk": (CHASM, (0, 0, 2), "str = 16, speed = 15,", (10, 1, 2), "Dash"),
    "slanting jump": (f"map.open = true\nmap.size = [9, 4, 5]\nmap.fill = [{box('wall', (0, 0, 1), (2, 0, 1))}, {box('wall', (6, 1, 1), (8, 1, 1))}]", (0, 0, 2), "str = 18,", (8, 1, 2), "Jump"),
    "high jump": (f"map.size = [9, 3, 5]\nmap.fill = [{box('wall', (5, 0, 0), (8, 2, 1))}]", (0, 0, 0), "str = 16,", (8, 0, 2), "Jump"),
    "dropping": (f"map.size = [9, 3, 5]\nmap.fill = [{box('wall', (0, 0, 0), (3, 2, 2))}]", (0, 0, 3), "", (8, 0, 0), "Move"),
    "flying": (CHASM, (0, 1, 2), "str = 3, speed = { fly = 20 },", (10, 1, 2), "Move"),
    "pushing off": (VOID + f"map.fill = [{box('wall', (0, 0, 0), (0, 2, 2))}, {box('wall', (11, 0, 0), (11, 2, 2))}]", (1, 1, 1), "str = 16,", (10, 1, 1), "PushOff"),
    "pushing off on a slant": (VOID + f"map.fill = [{box('wall', (0, 0, 0), (0, 0, 0))}, {box('wall', (12, 5, 2), (12, 5, 2))}]", (1, 0, 0), "str = 16,", (11, 5, 2), "PushOff"),
    "pushing off round a corner": (f"map.g = 0\nmap.size = [7, 7, 3]\nmap.fill = [{box('wall', (3, 0, 0), (3, 4, 2))}]", (0, 0, 0), "str = 18,", (6, 0, 0), "PushOff"),
    "a gap in zero-g": (CHASM + "map.gravity = [{ from = [4, 0, 0], to = [6, 2, 5], g = 0 }]", (0, 1, 2), "str = 8,", (10, 1, 2), "Move"),
    "thrust": (VOID, (1, 1, 1), "thrust = 10,", (12, 7, 3), "Thrust"),
    "thrust against a drift": (VOID, (4, 4, 2), "thrust = 10, velocity = [-12, 0, 0],", (12, 7, 3), "Thrust"),
    "teleport over a chasm": (CHASM, (0, 1, 2), "str = 3, teleport = { range = 25 },", (10, 1, 2), "Teleport"),
    "teleport through a wall": (WALL, (0, 0, 0), "teleport = { range = 10, through_walls = true },", (8, 2, 0), "Teleport"),
    "transmat": (WALL + 'map.network = [{ id = "net", nodes = [{ id = "a", at = [0, 2, 0], range = 0 }, { id = "b", at = [8, 0, 0], range = 0 }] }]', (3, 0, 0), "", (5, 2, 0), "Transmat"),
    "single-node transmat": (WALL + 'map.network = [{ id = "net", kind = "single", nodes = [{ id = "a", at = [3, 1, 0], range = 10 }] }]', (0, 0, 0), "", (8, 2, 0), "Transmat"),
    "squeezing": (f"map.size = [12, 5, 3]\nmap.fill = [{box('wall', (4, 0, 0), (6, 4, 2))}, {box('air', (4, 2, 0), (6, 2, 0))}]", (0, 0, 0), 'size = "large",', (11, 4, 0), "Move"),
}  # fmt: skip


def duel(terrain, at, keys, enemy_at, others=""):
    return f"""{terrain}
token = [
  {{ id = "enemy", team = "foe", at = {list(enemy_at)}, hp = 1, ac = 0, speed = 0, tactic = "hold" }},
  {{ id = "hero", at = {list(at)}, hp = 60, {keys} actions = [{{ name = "sword", to_hit = 20, damage = "5" }}] }},
  {others}
]"""


@pytest.mark.parametrize("tactic", ["tactician", "rush"])
@pytest.mark.parametrize("way", WAYS)
def test_the_only_way_is_found(fight, way, tactic):
    *setting, command = WAYS[way]
    played = fight(duel(*setting), tactic).play(25)
    assert played.game.winner == "party"
    assert command in played.did("hero")


@pytest.mark.parametrize("tactic", ["tactician", "rush"])
@pytest.mark.parametrize(
    "setting",
    [
        (CHASM, (0, 1, 2), "str = 6,", (10, 1, 2)),
        (VOID + f"map.fill = [{box('wall', (0, 0, 0), (0, 0, 0))}]", (1, 0, 0), "str = 16,", (11, 5, 2)),
    ],
)
def test_nobody_leaves_the_map_for_nothing(fight, setting, tactic):
    played = fight(duel(*setting), tactic).play(12)
    assert played["hero"].state != "gone"


def test_a_drifter_catches_the_last_hold(fight):
    rungs = VOID + f"map.fill = [{box('ladder', (6, 1, 1), (6, 1, 1))}]"
    played = fight(duel(rungs, (3, 1, 1), "velocity = [9, 0, 0],", (1, 7, 3))).play(10)
    assert "Catch" in played.did("hero")
    assert played["hero"].state != "gone"


def test_a_switch_is_thrown_to_open_the_way(fight):
    terrain = (
        CHASM
        + """switch = [{ id = "lever", at = [0, 0, 2] }]
map.gravity = [{ id = "pit", from = [4, 0, 0], to = [6, 2, 5], g = 1 }]
trigger = [{ switch = "lever", steps = [{ do = "set", field = "pit", g = 0 }] }]"""
    )
    assert fight(duel(terrain, (3, 2, 2), "str = 6,", (10, 1, 2))).play(25).game.winner == "party"


@pytest.mark.parametrize("tactic", ["tactician", "rush"])
def test_a_friend_on_the_pad_does_not_block_the_way(fight, tactic):
    terrain = (
        WALL
        + 'map.network = [{ id = "net", nodes = [{ id = "a", at = [0, 1, 0], range = 5 }, { id = "b", at = [8, 1, 0], range = 5 }] }]'
    )
    places = [(1, 0), (1, 1), (7, 1), (7, 2)]
    friends = "".join(f'{{ id = "f{x}{y}", at = [{x}, {y}, 0], tactic = "hold" }},' for x, y in places)
    assert fight(duel(terrain, (3, 0, 0), "", (5, 2, 0), friends), tactic).play(10).game.winner == "party"
