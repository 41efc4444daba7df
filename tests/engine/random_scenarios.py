"""Small, crowded scenarios from a seed, with a little of everything that the rules know."""

import random

from sim.files.errors import FileError
from sim.files.scenarios.load import from_document
from sim.grid.model import POWERS, SIDES, SIZES

MATERIALS = ["wall"] * 3 + ["rock"] * 2 + ["glass", "rubble", "low", "stairs", "ladder", "water", "air"]
CONDITIONS = ["prone", "restrained", "stunned", "frightened", "charmed", "blinded", "invisible", "grappled", "burning"]
SPEEDS = [
    {"walk": 30},
    {"walk": 30},
    {"walk": 40, "climb": 20},
    {"walk": 20, "swim": 40},
    {"walk": 30, "fly": 50},
    {"walk": 30, "fly": 15},
    {"fly": 30, "hover": True},
]
ACTIONS = [
    {"name": "blade", "to_hit": 5, "damage": "1d8+2", "riders": {"name": "trip", "inflicts": "prone", "once": True}},
    {"name": "pike", "to_hit": 5, "damage": "1d6", "reach": 10, "push": 10},
    {"name": "claw", "to_hit": 5, "damage": "1d4", "inflicts": {"condition": "grappled", "escape": True, "dc": 12}},
    {"name": "rifle", "to_hit": 4, "damage": "1d10", "range": [15, 60], "shots": 2},
    {"name": "rocket", "damage": "2d6", "range": [30, 80], "payload": 10, "dc": 13, "recharge": 5, "power": True},
    {"name": "gust", "cone": 15, "damage": "1d6", "save": "str", "dc": 14, "push": 10},
    {
        "name": "bolt",
        "line": 30,
        "damage": "1d6",
        "save": "dex",
        "dc": 14,
        "inflicts": {"condition": "burning", "rounds": 2},
    },
    {
        "name": "web",
        "cube": 10,
        "range": 30,
        "save": "dex",
        "dc": 14,
        "inflicts": {"condition": "restrained", "concentration": True},
    },
    {"name": "scare", "range": 30, "save": "wis", "dc": 14, "inflicts": {"condition": "frightened", "save": "wis"}},
    {"name": "darts", "always_hits": True, "repeats": 3, "damage": "1d4", "range": 60, "uses": 2, "refresh": "short"},
    {"name": "mend", "cost": "bonus", "heal": "2d4", "range": 30},
    {"name": "surge", "cost": "free", "grants": "action", "uses": 1},
    {"name": "parry", "cost": "reaction", "when": "hit", "halves": True},
    {
        "name": "rebuke",
        "cost": "reaction",
        "when": "hurt",
        "damage": "1d6",
        "range": 30,
        "save": "dex",
        "dc": 12,
        "push": 5,
    },
]


def cell(luck, size):
    return [luck.randrange(side) for side in size]


def box(luck, size, longest):
    low = cell(luck, size)
    return {
        "from": low,
        "to": [min(side - 1, at + luck.randrange(longest)) for at, side in zip(low, size, strict=True)],
    }


def velocity(luck):
    speed = luck.choice([5, 10, 20, 45, 300])
    return [luck.choice([0, 0, speed, -speed, luck.randint(-speed, speed)]) for _ in range(3)]


def random_map(luck):
    size = [luck.randint(5, 9), luck.randint(3, 7), luck.randint(3, 7)]
    keys = {"size": size, "g": luck.choice([1, 1, 1, 0, 0, 0.16, 2.5]), "open": luck.random() < 0.2}
    keys["fill"] = [{"material": luck.choice(MATERIALS), **box(luck, size, 3)} for _ in range(luck.randrange(12))]
    if keys["open"]:
        keys["fill"].append({"material": "wall", "from": [0, 0, 0], "to": [size[0] - 2, size[1] - 1, 0]})
    keys["barrier"] = [
        {"id": f"door{n}", "kind": luck.choice(["door", "door", "wall", "window"]), "side": luck.choice(SIDES)}
        | box(luck, size, 3)
        | ({"gap": luck.choice(SIZES[:4])} if luck.random() < 0.3 else {})
        for n in range(luck.randrange(5))
    ]
    keys["gravity"] = [
        {"id": f"field{n}", "g": luck.choice([0, 0, 0.5, 1, 1, 60]), "pull": luck.choice(SIDES), **box(luck, size, 6)}
        for n in range(luck.randrange(4))
    ]
    keys["zone"] = [{"id": "zone", "power": luck.choice(POWERS), **box(luck, size, 6)}]
    keys["platform"] = [_platform(luck, size, f"ship{n}") for n in range(luck.choice([0, 0, 1, 1, 2]))]
    nodes = [{"id": f"node{n}", "at": cell(luck, size), "range": 20} for n in range(3)]
    keys["network"] = [
        {"id": "relay", "nodes": nodes[:2], "bandwidth": "large"},
        {"id": "beam", "kind": "single", "nodes": nodes[2:]},
    ]
    return keys


def _platform(luck, size, id_):
    hollow = luck.random() < 0.3
    extent = [min(side, luck.randint(3, 4) if hollow else luck.randint(1, 2)) for side in size]
    at = [luck.randint(0, side - part) for side, part in zip(size, extent, strict=True)]
    material = luck.choice(["wall", "rock"])
    return {"id": id_, "at": at, "size": extent, "hollow": hollow, "material": material, "velocity": velocity(luck)}


def _creature(luck, sizes):
    keys = {
        "kind": luck.choice(["creature", "hero", "risen"]),
        "team": luck.choice(["party", "party", "foe", "foe", "neutral"]),
        "size": luck.choice(sizes),
        "str": luck.randint(6, 22),
        "hp": luck.choice([8, 40, 200]),
        "shield": luck.choice([0, 5]),
        "hit_dice": "3d8",
        "thrust": luck.choice([0, 20]),
        "attacks": luck.choice([1, 2]),
        "magnetic": luck.random() < 0.2,
        "mounted": luck.random() < 0.05,
        "teleport": {"range": 25, "through_walls": luck.random() < 0.3, "cost": luck.choice([0, 10, "all"])},
        "actions": [ACTIONS[luck.randrange(3)], *luck.sample(ACTIONS[3:], 4)],
    }
    if luck.random() < 0.75:
        return keys | {"speed": luck.choice(SPEEDS)}
    traits = luck.sample(["legs", "fins", "wings", "climber", "jumper"], 2)
    atmosphere = luck.choice(["solid", "liquid", "gas", "void"])
    return keys | {"origin": {"body": luck.choice(["moon", "giant"]), "atmosphere": atmosphere, "traits": traits}}


def _triggers(luck, size):
    return [
        {"round": luck.randint(2, 4), "steps": [{"do": "set", "field": "map", "g": luck.choice([0, 1])}]},
        {"on": "death", "steps": [{"do": "enter", "token": "spare"}]},
        {
            "on": "entry",
            "repeat": True,
            **box(luck, size, 3),
            "steps": [{"do": "hazard", "damage": "1d4", "token": "t0"}],
        },
        {"on": "entry", **box(luck, size, 3), "steps": [{"do": "set", "field": "map", "pull": luck.choice(SIDES)}]},
        {"on": "entry", **box(luck, size, 3), "steps": [{"do": "set", "token": "t1", "at": cell(luck, size)}]},
        {"switch": "lever", "repeat": True, "steps": [{"do": "remove", "token": "t2"}]},
    ]


def _any_document(luck, sizes):
    keys = random_map(luck)
    size = keys["size"]
    anywhere = {"from": [0, 0, 0], "to": [side - 1 for side in size]}
    tokens = [{"id": f"t{n}", **anywhere, **_creature(luck, sizes)} for n in range(luck.randint(3, 6))]
    tokens.append({"id": "spare", "reserve": True, **anywhere, **_creature(luck, sizes)})
    tokens.append({"id": "crate", "kind": "object", "weight": 60, "hp": 50, "size": luck.choice(sizes), **anywhere})
    return {
        "map": keys,
        "initiative": luck.choice(["listed", "rolled"]),
        "rules": {"diagonals": luck.choice(["equal", "alternating", "exact"])},
        "condition": [{"name": "burning", "harms": {"damage": "1d4"}, "speed": -10}],
        "token": tokens,
        "switch": [{"id": "lever", "at": cell(luck, size)}],
        "trigger": luck.sample(_triggers(luck, size), luck.randrange(4)),
        "goal": [{"kind": "bring", "token": "crate", "by": 9, **box(luck, size, 2)}] if luck.random() < 0.2 else [],
    }


def random_scenario(seed):
    return from_document(random_document(seed))


def random_document(seed, sizes=("tiny", "small", "medium", "medium", "medium", "large", "large", "huge")):
    """The first of this seed's scenarios in which everything has room."""
    luck = random.Random(seed)
    for _ in range(200):
        try:
            document = _any_document(luck, sizes) | {"seed": seed}
            from_document(document).start()
        except FileError as error:
            if "room" not in str(error) and "overlap" not in str(error):
                raise
        else:
            return document
    raise AssertionError(f"seed {seed} gives no scenario")
