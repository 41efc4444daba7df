"""Places to shoot from and to shelter in, and how dangerous a place is."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from sim.engine.body import Body
from sim.engine.geometry import DIRECTIONS, FOOT, NO_PULL, TOWARDS, Point, dot, gap, rise, steps, subtract, unit
from sim.engine.memo import mix
from sim.engine.rules import cover, speeds
from sim.engine.search import Node
from sim.engine.sites import IN_WATER, passes, stands
from sim.engine.steps import LOOSE
from sim.engine.tactics.kit import Kit
from sim.engine.tactics.mind import Mind
from sim.engine.tactics.ways import Way
from sim.engine.terms import HALF_COVER, NO_COVER, TOTAL_COVER
from sim.grid.tables import LOW

_FARTHEST: Final = 40 * FOOT  # that it looks for a post
_MOST_SHELTERS: Final = 12
_SHORTLIST: Final = 2
_PER_LEVEL: Final = 48


@final
@mypyc_attr(acyclic=True)
class Post:
    def __init__(self, way: Way, cell: i64) -> None:
        self.way = way
        self.cell = cell


def exposure(mind: Mind, body: Body, at: Point, foe: Body) -> i64:
    """The harm that one enemy could do in its next turn to the body, were it there."""
    game, kit = mind.game, mind.kit(foe)
    apart = gap(foe.at, foe.side, at, body.side)
    feet = 5 * steps(apart)
    harm: i64 = 0
    if kit.melee:
        up = i64(0) if foe.sheet.gaits.fly else height(mind, at, foe.at)
        walk = feet + 10 * max(0, up) - kit.reach
        if walk <= kit.pace:
            harm = kit.melee if walk <= 0 else kit.melee * 7 >> 3
        elif walk <= 2 * kit.pace:
            harm = kit.melee >> 2
    if kit.ranged > harm and feet <= kit.long_range + kit.pace:
        shelter = cover.against(game, foe.at, foe.side, at, body.side, foe.index, body.index)
        share: i64 = 16 if shelter == NO_COVER else 13 if shelter == HALF_COVER else 9 if shelter != TOTAL_COVER else 7
        harm = max(harm, kit.ranged * share >> (4 if feet <= kit.normal_range + kit.pace else 5))
    return harm


def height(mind: Mind, at: Point, over: Point) -> i64:
    """In cells, against the pull at the other place."""
    terrain = mind.game.terrain
    return dot(subtract(over, at), unit(TOWARDS[terrain.pulls[terrain.field(terrain.index(over))]]))


def danger(mind: Mind, body: Body, at: Point) -> i64:
    """The harm to expect there. Enemies have others to choose from, so the worst counts most."""
    total: i64 = 0
    worst: i64 = 0
    for number in range(mind.foes):
        harm = exposure(mind, body, at, mind.foe(number))
        total, worst = total + harm, max(worst, harm)
    return (total + worst) // 3


def shortlist(mind: Mind, body: Body, kit: Kit, foe: Body, to_shoot: bool) -> list[Post]:
    """The posts within its movement that beat its own place, as far as this one enemy and the terrain go."""
    game = mind.game
    left = min(_FARTHEST, speeds.most(game.bodies, body) - body.spent) // (5 * FOOT) * (5 * FOOT)
    near_key = mix(mind.ways.key(kit), body.cell << 24 | left)
    key = mix(
        mix(near_key, body.index << 16 | foe.index),
        (foe.cell << 3 | body.side) << 4 | foe.side << 1 | (1 if to_shoot else 0),
    )
    found = mind.posts.get(key)
    if found is None:
        occupants, game.occupants = game.occupants, mind.ways.nobody
        near = mind.posts.get(near_key)
        if near is None:
            near = _survey(mind, body, kit, left)
            mind.posts.put(near_key, near)
        found = _best(mind, body, kit, foe, near, to_shoot)
        game.occupants = occupants
        mind.posts.put(key, found)
    return found


def _best(mind: Mind, body: Body, kit: Kit, foe: Body, near: list[Post], to_shoot: bool) -> list[Post]:
    found: list[Post] = []
    merits = vec[i64]([_merit(mind, body, kit, foe, post.way.end, to_shoot) - (post.way.cost >> 16) for post in near])
    floor = _merit(mind, body, kit, foe, body.at, to_shoot)
    for _ in range(_SHORTLIST):
        best: i64 = -1
        for number in range(len(merits)):
            if merits[number] > floor and (best < 0 or merits[number] > merits[best]):
                best = number
        if best >= 0:
            found.append(near[best])
            merits[best] = floor
    return found


def _merit(mind: Mind, body: Body, kit: Kit, foe: Body, at: Point, to_shoot: bool) -> i64:
    feet = 5 * steps(gap(at, body.side, foe.at, foe.side))
    merit = min(2, max(0, height(mind, at, foe.at))) * _PER_LEVEL - exposure(mind, body, at, foe)
    if feet > kit.normal_range:
        merit -= kit.ranged
    if to_shoot:
        shelter = cover.against(mind.game, at, body.side, foe.at, foe.side, body.index, foe.index)
        merit -= kit.ranged * (i64(8) if shelter == TOTAL_COVER else shelter) + (kit.ranged if feet <= 5 else i64(0))
    return merit


def _survey(mind: Mind, body: Body, kit: Kit, left: i64) -> list[Post]:
    """The nearest shelters, and the farthest place in each direction, which takes in the highest."""
    mover, search = mind.ways.ready(body, kit, left), mind.ways.search
    search.flood()
    search.begin(body.at, 0, 0)
    chosen: list[Node] = []
    farthest, reaches = vec[i64]([0] * DIRECTIONS), vec[i64]([0] * DIRECTIONS)
    node = search.pop()
    while node is not None:
        search.expand(node)
        site = mover.site(node.cell)
        if node.index and not node.step & LOOSE and mover.full.fits(node.cell) and (mover.fly or not site & IN_WATER):
            if len(chosen) < _MOST_SHELTERS and _is_shelter(mind, node.cell, site):
                chosen.append(node)
            away = subtract(node.at, body.at)
            for direction in range(i64(DIRECTIONS)):
                if dot(away, unit(direction)) > reaches[direction]:
                    farthest[direction], reaches[direction] = node.index, dot(away, unit(direction))
        node = search.pop()
    for index in farthest:
        if index and search.nodes[index] not in chosen:
            chosen.append(search.nodes[index])
    return [Post(Way(end.spent, search.trail(end, vec[i64]()), end.at, None, True), end.cell) for end in chosen]


def _is_shelter(mind: Mind, cell: i64, site: i64) -> bool:
    terrain = mind.game.terrain
    pull = mind.ways.mover.pull(site)
    for side in range(i64(NO_PULL)):
        if not rise(pull, TOWARDS[side]) and terrain.word(cell + terrain.offsets[TOWARDS[side]]) & LOW:
            return True
        # Behind a corner or a pillar; along a plain wall there is nothing to hide behind.
        if not rise(pull, TOWARDS[side]) and stands(site, side) and _wall_ends(mind, cell, site, side):
            return True
    return False


def _wall_ends(mind: Mind, cell: i64, site: i64, wall: i64) -> bool:
    mover = mind.ways.mover
    for side in range(i64(NO_PULL)):
        along = TOWARDS[side]
        if side >> 1 != wall >> 1 and not rise(mover.pull(site), along) and passes(site, along):
            if not stands(mover.site(cell + mover.terrain.offsets[along]), wall):
                return True
    return False


def vantage(mind: Mind, body: Body, at: Point) -> i64:
    """Height over the nearest enemy looks past its cover, and is worth a little harm."""
    foe = mind.foe(0)
    return _PER_LEVEL * (min(2, max(0, height(mind, at, foe.at))) - min(2, max(0, height(mind, body.at, foe.at))))
