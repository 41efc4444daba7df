"""Places to shoot from and to shelter in, and how dangerous a place is."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from sim.engine.body import Body
from sim.engine.game import Game
from sim.engine.geometry import (
    AXES,
    DIRECTIONS,
    DX,
    DY,
    DZ,
    FOOT,
    NO_PULL,
    STRAIGHTEST_FIRST,
    TOWARDS,
    Point,
    add,
    dot,
    gap,
    rise,
    steps,
    subtract,
    unit,
)
from sim.engine.memo import mix
from sim.engine.rules import space
from sim.engine.search import Node
from sim.engine.sites import ANY_SURFACE, IN_WATER, SURFACE, passes, stands
from sim.engine.steps import LOOSE, SQUEEZED, Mover, cost_of, state_after
from sim.engine.tactics.kit import Kit
from sim.engine.tactics.mind import Mind
from sim.engine.tactics.ways import Way
from sim.grid.tables import LOW

_FARTHEST: Final = 40  # feet that it looks for a post
_MOST_SHELTERS: Final = 10
_PER_LEVEL: Final = 48  # what a cell of height over an enemy is worth
_BEARINGS: Final = vec[i64]([d for d in STRAIGHTEST_FIRST if AXES[d] < 3])
_WALLED: Final = 8  # a shelter has a bit for each side with a low obstacle, and this much higher for a wall


@final
@mypyc_attr(acyclic=True)
class Post:
    def __init__(self, way: Way, shelter: i64) -> None:
        self.way = way
        self.at = way.end
        self.cost = way.cost
        self.shelter = shelter


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Menace:
    """What one enemy could do to a body in its next turn. Cover is judged by what is next to a place."""

    def __init__(self, mind: Mind, body: Body, foe: Body) -> None:
        self.kit: Final = mind.kit(foe)
        self.at = foe.at
        self.side = foe.side
        self.own_side = body.side
        self.flies = foe.sheet.gaits.fly > 0
        self.down = unit(TOWARDS[space.pull(mind.game, foe)])

    def height(self, at: Point) -> i64:
        return max(0, dot(subtract(self.at, at), self.down))

    def harm(self, at: Point, shelter: i64) -> i64:
        kit, apart = self.kit, gap(at, self.own_side, self.at, self.side)
        feet = 5 * steps(apart)
        harm: i64 = 0
        if kit.melee:
            walk = feet - kit.reach + (i64(0) if self.flies else 10 * self.height(at))
            if walk <= kit.pace:
                harm = kit.melee if walk <= 0 else kit.melee * 7 >> 3
            elif walk <= 2 * kit.pace:
                harm = kit.melee >> 2
        if kit.ranged > harm and feet <= kit.long_range + kit.pace:
            facing = shelter >> _side_towards(apart)
            share: i64 = 10 if facing >> _WALLED & 1 else 13 if facing & 1 else 16
            harm = max(harm, kit.ranged * share >> (4 if feet <= kit.normal_range + kit.pace else 5))
        return harm

    def merit(self, own: Kit, at: Point, shelter: i64) -> i64:
        """Of a place to shoot at this enemy from."""
        too_far = 5 * steps(gap(at, self.own_side, self.at, self.side)) > own.normal_range
        return min(2, self.height(at)) * _PER_LEVEL - self.harm(at, shelter) - (own.ranged if too_far else i64(0))


def _side_towards(apart: Point) -> i64:
    x, y, z = apart
    if abs(x) >= abs(y) and abs(x) >= abs(z):
        return 1 if x > 0 else 0
    if abs(y) >= abs(z):
        return 3 if y > 0 else 2
    return 5 if z > 0 else 4


def shelter_at(game: Game, body: Body, cell: i64) -> i64:
    terrain, site = game.terrain, game.world.sites(body.girth).at(cell)
    shelter = (site & ANY_SURFACE) // SURFACE << _WALLED
    for side in range(i64(NO_PULL)):
        if terrain.word(cell + terrain.offsets[TOWARDS[side]]) & LOW:
            shelter |= 1 << side
    return shelter


def added_danger(mind: Mind, body: Body, at: Point) -> i64:
    """The harm to expect there, less that here. Enemies have others to choose from, so the worst counts most."""
    shelter_here = shelter_at(mind.game, body, body.cell)
    shelter_there = shelter_at(mind.game, body, mind.game.terrain.index(at))
    total: i64 = 0
    worst_here: i64 = 0
    worst_there: i64 = 0
    for number in range(mind.foes):
        menace = Menace(mind, body, mind.foe(number))
        here, there = menace.harm(body.at, shelter_here), menace.harm(at, shelter_there)
        total, worst_here, worst_there = total + there - here, max(worst_here, here), max(worst_there, there)
    return (total + worst_there - worst_here) // 3


def vantage(mind: Mind, body: Body, at: Point) -> i64:
    """Height over the nearest enemy looks past its cover, and is worth a little harm."""
    menace = Menace(mind, body, mind.foe(0))
    return _PER_LEVEL * (min(2, menace.height(at)) - min(2, menace.height(body.at)))


def best_post(mind: Mind, body: Body, kit: Kit, foe: Body, left: i64) -> Post | None:
    """The free post within its movement that beats its own place by most, as far as this one enemy goes."""
    game, menace = mind.game, Menace(mind, body, foe)
    key = mix(game.world.key() ^ kit.step_key, body.cell << 3 | body.girth)
    posts = mind.posts.get(key)
    if posts is None:
        posts = _survey(mind, body, kit)
        mind.posts.put(key, posts)
    best: Post | None = None
    most = menace.merit(kit, body.at, shelter_at(game, body, body.cell))
    for post in posts:
        if post.cost <= left:
            merit = menace.merit(kit, post.at, post.shelter) - (post.cost >> 15)
            if merit > most and not game.occupants[game.terrain.index(post.at)]:
                best, most = post, merit
    return best


def _survey(mind: Mind, body: Body, kit: Kit) -> list[Post]:
    budget = min(_FARTHEST, kit.pace) * FOOT
    mover = mind.ways.ready(body, kit, budget)
    if mover.fly:
        return [post for direction in _BEARINGS for post in _along(mind, body, mover, direction)]
    search = mind.ways.search
    search.flood()
    search.begin(body.at, 0, 0)
    chosen: list[Node] = []
    # The farthest place in each direction, which takes in the highest: within half its movement, and within all.
    farthest, reaches = vec[i64]([0] * (2 * DIRECTIONS)), vec[i64]([0] * DIRECTIONS)
    node = search.pop()
    while node is not None:
        search.expand(node)
        site = mover.site(node.cell)
        if node.index and not node.step & LOOSE and mover.full.fits(node.cell) and not site & IN_WATER:
            if len(chosen) < _MOST_SHELTERS and _is_shelter(mind, body, node.cell, site):
                chosen.append(node)
            x, y, z = subtract(node.at, body.at)
            for direction in _BEARINGS:
                along = x * DX[direction] + y * DY[direction] + z * DZ[direction]
                if along > reaches[direction]:
                    farthest[2 * direction], reaches[direction] = node.index, along
                    if 2 * node.spent <= budget and AXES[direction] == 1:
                        farthest[2 * direction + 1] = node.index
        node = search.pop()
    chosen += [search.nodes[index] for index in sorted(set(farthest)) if index]
    return [
        Post(Way(end.spent, search.trail(end, vec[i64]()), end.at, None, True), shelter_at(mind.game, body, end.cell))
        for end in chosen
    ]


def _along(mind: Mind, body: Body, mover: Mover, direction: i64) -> list[Post]:
    """A flier looks only in straight lines."""
    route = vec[i64]()
    at, cell = body.at, body.cell
    spent: i64 = 0
    step = mover.step(cell, direction, 0, 0)
    while step and not step & (LOOSE | SQUEEZED):
        route, spent = append(route, step), spent + cost_of(step)
        at, cell = add(at, unit(direction)), cell + mover.offsets[direction]
        step = mover.step(cell, direction, spent, state_after(step))
    return [Post(Way(spent, route, at, None, True), shelter_at(mind.game, body, cell))] if spent else []


def _is_shelter(mind: Mind, body: Body, cell: i64, site: i64) -> bool:
    """Beside a low obstacle, or behind a corner or a pillar. Along a plain wall there is nothing to hide behind."""
    shelter, pull = shelter_at(mind.game, body, cell), mind.ways.mover.pull(site)
    for side in range(i64(NO_PULL)):
        if not rise(pull, TOWARDS[side]):
            if shelter >> side & 1 or (stands(site, side) and _wall_ends(mind, cell, site, side)):
                return True
    return False


def _wall_ends(mind: Mind, cell: i64, site: i64, wall: i64) -> bool:
    mover = mind.ways.mover
    for side in range(i64(NO_PULL)):
        along = TOWARDS[side]
        if side >> 1 != wall >> 1 and not rise(mover.pull(site), along) and passes(site, along):
            if not stands(mover.site(cell + mover.offsets[along]), wall):
                return True
    return False
