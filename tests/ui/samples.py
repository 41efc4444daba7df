"""Maps and tokens for the tests and benchmarks of the window."""

import numpy as np

from sim.grid.model import MATERIALS, Barrier, Box, Field, Grid, Material, Network, Node, Platform, Zone
from sim.ui.scene import TokenView

CUSTOM = (*MATERIALS, Material("moss", (90, 170, 100), solid=True))
NUMBER = {material.name: number for number, material in enumerate(CUSTOM)}


def voxels(size, *fills):
    """Each fill is a material's name, a box's low corner and, optionally, its high corner."""
    array = np.zeros(size, np.uint16)
    for name, low, *high in fills:
        array[Box(low, high[0] if high else low).slices] = NUMBER[name]
    return array


def cargo_ring():
    """Two decks in space, with a zero-g gap between them."""
    cells = voxels(
        (24, 14, 6),
        ("wall", (0, 0, 0), (11, 13, 0)),
        ("wall", (18, 0, 0), (23, 13, 0)),
        ("wall", (0, 0, 0), (23, 0, 3)),
        ("wall", (0, 0, 0), (0, 13, 3)),
        ("wall", (1, 1, 1), (5, 4, 2)),
        ("wall", (6, 1, 1), (6, 2, 1)),
        ("stairs", (7, 1, 1), (7, 2, 1)),
        ("stairs", (6, 1, 2), (6, 2, 2)),
        ("ladder", (3, 5, 1), (3, 5, 2)),
        ("wall", (18, 1, 1), (23, 3, 1)),
        ("wall", (21, 1, 2), (23, 3, 2)),
        ("low", (4, 11, 1)),
        ("low", (8, 9, 1)),
        ("low", (19, 10, 1), (19, 11, 1)),
        ("rubble", (6, 6, 1), (7, 7, 1)),
    )
    nodes = (Node("Bay", (2, 7, 1), 10), Node("Dock", (22, 7, 1), 10, pads=((22, 8, 1), (22, 9, 1))))
    return Grid(
        cells,
        open=True,
        fields=(Field(Box((12, 1, 0), (17, 13, 4)), g=0, id="gap"),),
        networks=(Network("ring", nodes),),
        name="Breach at the Cargo Ring",
    )


def crew():
    return [
        TokenView("Ana", (5, 9, 1), health=0.8, shield=1, active=True),
        TokenView("Kit", (3, 2, 3), shield=0.6, conditions=("dodging",)),
        TokenView("Bo", (14, 7, 3), shield=0.3, airborne=True, note="drifting"),
        TokenView("Drone", (18, 6, 4), team=1, size="small", health=0.7, airborne=True, note="flying"),
        TokenView("Raider 2", (20, 8, 1), team=1, health=0.2),
        TokenView("Sniper", (19, 2, 2), team=1, health=0.5, prone=True),
    ]


def showroom():
    """A closed map with one of everything."""
    cells = voxels(
        (20, 16, 4),
        ("wall", (0, 0, 0), (19, 15, 3)),
        ("air", (1, 1, 0), (18, 14, 3)),
        ("wall", (9, 1, 0), (9, 7, 3)),
        ("air", (9, 4, 0), (9, 4, 1)),
        ("rock", (1, 1, 0), (4, 3, 1)),
        ("stairs", (5, 2, 1)),
        ("rock", (5, 2, 0)),
        ("stairs", (6, 2, 0)),
        ("ladder", (2, 4, 0), (2, 4, 1)),
        ("moss", (11, 1, 0), (16, 5, 0)),
        ("water", (12, 2, 0), (15, 4, 0)),
        ("glass", (6, 6, 0), (7, 6, 1)),
        ("low", (3, 7, 0)),
        ("rubble", (4, 7, 0), (4, 8, 0)),
    )
    barriers = (
        Barrier(Box((1, 10, 0), (8, 10, 3)), "north"),
        Barrier(Box((8, 10, 0), (8, 14, 3)), "east"),
        Barrier(Box((3, 10, 0), (3, 10, 0)), "north", "door", id="front"),
        Barrier(Box((8, 12, 0), (8, 12, 0)), "east", "door", id="side", open=True),
        Barrier(Box((5, 10, 0), (6, 10, 3)), "north", "window"),
        Barrier(Box((8, 14, 0), (8, 14, 3)), "east", gap="small"),
        Barrier(Box((1, 5, 2), (1, 8, 2)), "down"),
    )
    return Grid(
        cells,
        CUSTOM,
        barriers=barriers,
        fields=(Field(Box((10, 8, 0), (12, 11, 3)), pull="north", id="tilt"),),
        zones=(Zone(Box((1, 11, 0), (5, 14, 3)), "stifled", id="dark"),),
        platforms=(Platform("lift", (15, 8, 1), voxels((3, 2, 1), ("wall", (0, 0, 0), (2, 1, 0)))),),
        networks=(Network("net", (Node("Hub", (15, 12, 0), 5),)),),
    )


def station(side, height):
    """Decks of rooms, with doorways and clutter."""
    chance = np.random.default_rng(1)
    cells = np.zeros((side, side, height), np.uint16)
    cells[::12] = cells[:, ::12] = NUMBER["wall"]
    cells[5::12] = cells[:, 5::12] = 0
    for deck in range(0, height, 8):
        cells[:, :, deck] = NUMBER["wall"]
        for name in ("low", "rubble", "rock"):
            cells[:, :, deck + 1][chance.random((side, side)) < 0.015] = NUMBER[name]
    middle = side // 2
    gap = Field(Box((middle - 9, middle - 9, 0), (middle - 3, middle, height - 1)), g=0)
    return Grid(cells, fields=(gap,))
