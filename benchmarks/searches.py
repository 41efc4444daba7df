"""Reach and routes, beside dijkstra3d and tcod. Each side is asked the same questions in turn, on a map made ready."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import movingai
from benchmarks.figures import Figure, Options, Skipped, duration, sign
from benchmarks.movingai import Blocks, Query, Traveller
from benchmarks.peers.install import library
from benchmarks.timing import seconds
from sim.engine import routes as ours
from sim.engine.previews.reach import Reach
from sim.engine.steps import direction_of
from sim.grid.model import FEET_PER_CELL, Cell

Ask = Callable[[Cell, Cell], object]  # from a start, to a goal if there is one

SIGNED = 5  # questions
FLAT_MAPS = ("arena.map", "den312d.map", "maze512-32-9.map")
DIJKSTRA3D = (
    "dijkstra3d does less: it cuts corners, and knows no sizes, movement modes or other bodies. "
    "For reach, though, it fills its whole box, where we stop at the flier's speed. "
    "“Cold” is our first pass over the same questions, which fills the caches; the ratio is for later passes."
)
TCOD = (
    "tcod does less: it is flat, cuts corners, and knows no sizes, movement modes or other bodies. "
    "Its figure is the better of `AStar` and `Pathfinder`."
)


def reach(options: Options) -> Iterator[Figure]:
    for size in ((64, 64, 16), (256, 256, 32)):
        luck = np.random.default_rng(0)
        blocks = luck.random(size) < 0.2
        middle = [(x, y, size[2] // 2) for x, y in luck.integers(12, size[0] - 12, (200, 2)).tolist()]
        starts = [at for at in middle if not blocks[at]][: 10 if options.quick else 60]
        for feet in (30, 60):
            yield from _reach(blocks, feet, starts, options)


def _reach(blocks: Blocks, feet: int, starts: list[Cell], options: Options) -> Iterator[Figure]:
    flier = Traveller(blocks, "equal", feet=feet)
    game, body = flier.game, flier.body

    def flood(*_: Cell) -> object:
        game.mover.of(body, game.bodies)
        return ours.flood(game)

    def overlay(*_: Cell) -> Reach:
        return Reach(game, body, None, False)

    def peers() -> list[Ask]:
        distance_field, weights, cells = library("dijkstra3d").distance_field, _weights(blocks), feet // FEET_PER_CELL

        def cropped(start: Cell, _: Cell) -> object:
            box = tuple(slice(max(0, each - cells), each + cells + 1) for each in start)
            return distance_field(weights[box], tuple(min(each, cells) for each in start)) <= cells

        return [cropped]

    work = f"{feet}-ft reach, {'×'.join(map(str, blocks.shape))}"
    queries = [Query(0, at, at, 0) for at in starts]
    figure = _race(Figure(work, target="≤ 1×", note=DIJKSTRA3D), flier, flood, "dijkstra3d", peers, queries, options)
    places = []
    for at in starts[:SIGNED]:
        flier.put(at)
        found = overlay()
        places.append([sorted(found.band(0, level)) for level in range(blocks.shape[2])])
    yield replace(figure, signature=sign(places))
    yield Figure(f"{work}, as the window's overlay", duration(_each(overlay, queries, flier)))


def routes(options: Options) -> Iterator[Figure]:
    path = _map(options, "Complex.3dmap")
    blocks, queries = movingai.read_blocks(path), movingai.read_queries(path, 10 if options.quick else 100)

    def peers(anisotropy: tuple[int, ...] | None) -> list[Ask]:
        # Told the least weight, it need not scan the map for it.
        search = partial(library("dijkstra3d").dijkstra, compass=True, compass_norm=1, anisotropy=anisotropy)
        return [partial(search, _weights(blocks))]

    for diagonals, anisotropy in (("equal", None), ("exact", (1, 1, 1))):
        figure = Figure(f"A route on Complex, {diagonals} diagonals", target="≤ 1×", note=DIJKSTRA3D)
        flier = Traveller(blocks, diagonals)
        yield _routes(figure, flier, "dijkstra3d", partial(peers, anisotropy), queries, options)


def flat(options: Options) -> Iterator[Figure]:
    for name in FLAT_MAPS:
        path = _map(options, name)
        blocks, queries = movingai.read_blocks(path), movingai.read_queries(path, SIGNED if options.quick else 40)
        figure = Figure(f"A route on foot on {path.stem}, exact diagonals", note=TCOD)
        yield _routes(figure, Traveller(blocks, "exact", "walk"), "tcod", partial(_tcod, blocks), queries, options)


def _tcod(blocks: Blocks) -> list[Ask]:
    path = library("tcod").path
    cost = (~blocks[:, :, 0]).astype(np.int8)
    a_star = path.AStar(cost, diagonal=math.sqrt(2))
    graph = path.SimpleGraph(cost=cost, cardinal=70, diagonal=99)

    def pathfinder(start: Cell, goal: Cell) -> object:
        finder = path.Pathfinder(graph)
        finder.add_root(start[:2])
        return finder.path_to(goal[:2])

    return [lambda start, goal: a_star.get_path(*start[:2], *goal[:2]), pathfinder]


def _map(options: Options, name: str) -> Path:
    found = options.data and next(options.data.rglob(name), None)
    if not found:
        raise Skipped(f"it needs --data, a folder that holds MovingAI's {name}")
    return found


def _weights(blocks: Blocks) -> Any:
    return np.asfortranarray(np.where(blocks, np.float32("inf"), np.float32(1)))


def _each(ask: Ask, queries: Sequence[Query], traveller: Traveller | None = None) -> float:
    """The mean time of a question."""
    total = 0.0
    for query in queries:
        if traveller:
            traveller.put(query.start)
        total += seconds(ask, query.start, query.goal)
    return total / len(queries)


def _routes(
    figure: Figure, who: Traveller, peer: str, peers: Callable[[], list[Ask]], queries: list[Query], options: Options
) -> Figure:
    figure = _race(figure, who, lambda _, goal: who.route(goal), peer, peers, queries, options)
    steps = []
    for query in queries[:SIGNED]:
        who.put(query.start)
        route = who.route(query.goal)
        if route.refusal and query.start != query.goal:
            raise RuntimeError(f"{figure.work}: no route from {query.start} to {query.goal}")
        steps.append((route.cost, [direction_of(step) for step in route.steps]))
    return replace(figure, signature=sign(steps))


def _race(
    figure: Figure,
    who: Traveller,
    ask: Ask,
    peer: str,
    peers: Callable[[], list[Ask]],
    queries: list[Query],
    options: Options,
) -> Figure:
    """Our first pass fills the caches, and is shown apart. Of the others, each side's best counts."""
    first = _each(ask, queries, who)
    try:
        rivals, beside = peers(), ""
    except Skipped as why:
        rivals, beside = [], f"{peer}: {why}"
    own = theirs = math.inf
    for _ in range(options.rounds):
        theirs = min([theirs, *(_each(rival, queries) for rival in rivals)])
        own = min(own, _each(ask, queries, who))
    figure = replace(figure, ours=f"{duration(own)} (cold {duration(first)})", beside=beside)
    if not rivals:
        return figure
    met = own <= theirs if figure.target else None
    return replace(figure, beside=f"{peer} {duration(theirs)}", ratio=f"{own / theirs:.2f}× the time", met=met)
