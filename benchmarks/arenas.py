"""Equal teams on three maps, from both ends: how often `tactician` beats `rush`."""

import sys
import tempfile
from pathlib import Path

import sim

SWORD = 'hp = 24, ac = 16, str = 16, actions = [{ name = "sword", to_hit = 5, damage = "1d8+3" }]'
BOW = 'hp = 16, ac = 14, dex = 16, actions = [{ name = "bow", to_hit = 5, damage = "1d8+3", range = [80, 320] }]'
TEAMS = {
    "mixed": [SWORD, BOW, SWORD, BOW],
    "swords": [SWORD] * 4,
    "bows": [BOW] * 4,
    "level 3": [f'creature = "{name}-3"' for name in ("fighter", "rogue", "cleric", "wizard")],
}
# The western half of each level. The eastern half is its mirror image.
MAPS = {
    "pillars": [
        """
        ............
        ....#.......
        .......o....
        ..o......#..
        ............
        .....#......
        ............
        ..o......#..
        .......o....
        ....#.......
        """
    ]
    * 2,
    "rooms": [
        """
        .....#......
        .....#..##..
        ........##..
        .....#......
        .....#####.#
        .....#......
        .....#..o...
        ............
        .....#...#..
        .....#......
        """
    ]
    * 2,
    "terraces": [
        """
        ...####.....
        ..:####/....
        ...####...o.
        ............
        ........:...
        ........::..
        ............
        .....###..o.
        ..../###....
        .....###....
        """,
        """
        ............
        ......o.....
        """,
        ".",
    ],
}


def scenario(arena: str, team: str, clever: str) -> str:
    """`clever` is the end, west or east, that the tactician has."""
    layers = [
        "\n".join(row.ljust(12, ".") + row.ljust(12, ".")[::-1] for row in level.split()) for level in MAPS[arena]
    ]
    tokens = [
        f'{{ id = "{end}{number}", team = "{end}", at = [{x}, {3 + number}, 0], '
        f'tactic = "{"tactician" if end == clever else "rush"}", {keys} }},'
        for end, x in (("west", 1), ("east", 22))
        for number, keys in enumerate(TEAMS[team])
    ]
    drawn = ", ".join(f'"""\n{layer}\n"""' for layer in layers)
    return f"map.size = [24, 10, {len(layers)}]\nmap.layers = [{drawn}]\ntoken = [\n" + "\n".join(tokens) + "\n]\n"


def win_rate(arena: str, team: str, end: str, runs: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "arena.toml")
        path.write_text(scenario(arena, team, end))
        return sim.simulate(path, runs=runs, seed=1, jobs=1).wins.get(end, 0) / runs


if __name__ == "__main__":
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    for team in TEAMS:
        rates = [
            f"{arena} {win_rate(arena, team, 'west', runs):.0%} / {win_rate(arena, team, 'east', runs):.0%}"
            for arena in MAPS
        ]
        print(f"{team:8}", *rates, sep="   ", flush=True)
