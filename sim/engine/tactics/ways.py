"""Finding a way to an aim, over as many turns as it takes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64, mypyc_attr

from sim.engine.body import Body
from sim.engine.frontier import Frontier
from sim.engine.geometry import (
    CELL,
    FOOT,
    NO_PULL,
    STILL,
    Point,
    cube_cell,
    gap,
    is_zero,
    overlaps,
    steps,
    subtract,
)
from sim.engine.memo import MASK, Shelf, beside, mix
from sim.engine.rules import space, transmat
from sim.engine.search import Node, Search
from sim.engine.sites import FITS
from sim.engine.steps import CROWDED, LOOSE, SQUEEZED, UNLIMITED, Mover, bars, cost_of, direction_of, priced
from sim.engine.tactics.aims import Aim
from sim.engine.tactics.kit import CLOSE, Kit
from sim.engine.tactics.links import DOOR, Link, Station, Surveyor, stations
from sim.engine.terms import NOBODY

if TYPE_CHECKING:
    from sim.engine.game import Game
_LONGEST_LEG: Final = 64  # steps kept of a way
_MOST_NODES: Final = 200_000
_MOST_IDLE_TRIES: Final = 150  # of far-fetched links, in a row, that find no new place
_DETOUR: Final = 60 * FOOT  # the most that going round other bodies may add
_DETOUR_IN_A_CROWD: Final = 15 * FOOT
_CROWD: Final = 14  # bodies within a turn's movement
_TRIES: Final = 6

# What is kept of a cell besides its usual links.
_FALLS: Final = 0
_TRANSMATS: Final = 1
_FAR: Final = 2
_FAR_OR_TELEPORT: Final = 3


@final
@mypyc_attr(acyclic=True)
class Way:
    """The first leg of a way: `steps` to `end`, and then perhaps a `link`. `cost` is all of it, or -1 for none."""

    def __init__(self, cost: i64, route: vec[i64], end: Point, link: Link | None, whole: bool) -> None:
        self.cost = cost
        self.steps: Final = route
        self.end = end
        self.link = link
        self.whole = whole  # the steps go all the way


@final
class Ways:
    """A way depends on the terrain and on the few bodies that get in it, so other fights can use it again."""

    def __init__(self, game: Game, cache_bits: i64) -> None:
        self.game: Final = game
        self.nobody = vec[i16]([0] * len(game.terrain.cells))
        self.obstacles = vec[i16]([0] * len(game.terrain.cells))
        self.mover: Final = Mover(game.world, game.rules.diagonals, self.obstacles)
        self.search: Final = Search(self.mover)
        self.ways: Final[Shelf[Way]] = Shelf(cache_bits)
        self.links: Final[Shelf[list[Link]]] = Shelf(cache_bits)
        self.no_links: list[Link] = []
        self.taken: dict[int, Link] = {}  # by the node that each leads to
        self.untried = Frontier()
        self.in_the_way: Final[list[Body]] = []
        self.teleports = False  # the creature whose way is sought
        self.stations = stations(game.world.grid)
        self.none = Way(-1, vec[i64](), (0, 0, 0), None, False)

    def key(self, kit: Kit) -> i64:
        key = self.game.world.key() ^ kit.key
        for craft in self.game.world.crafts:
            key = mix(key, (craft.velocity[0] * 8191 + craft.velocity[1]) * 8191 + craft.velocity[2] & MASK)
        return key

    def open(self, body: Body, kit: Kit, start: i64, aim: Aim, limit: i64 = UNLIMITED) -> Way:
        """From a cell, as if the map were empty."""
        self._forget_bodies()
        return self._recall(body, kit, start, aim, self._key(body, kit, start, aim) ^ (limit & (UNLIMITED - 1)), limit)

    def find(self, body: Body, kit: Kit, aim: Aim) -> Way:
        direct = self.open(body, kit, body.cell, aim)
        return self.round_bodies(body, kit, aim, direct, direct.cost + _DETOUR)

    def round_bodies(self, body: Body, kit: Kit, aim: Aim, direct: Way, limit: i64) -> Way:
        """Round those that would get in the way this turn. If there is no way round, as if they were not there."""
        self._forget_bodies()
        way = direct
        key: i64 = 0
        for tries in range(i64(_TRIES + 1)):
            known: i64 = len(self.in_the_way)
            self._notice(body, kit, way)
            if len(self.in_the_way) == known:
                return way
            if tries == _TRIES or (not tries and self._in_a_crowd(body, kit)):
                break
            if not tries:
                key = mix(self._key(body, kit, body.cell, aim), limit)
            for number in range(known, i64(len(self.in_the_way))):
                other = self.in_the_way[number]
                key = mix(key, (other.cell << 3 | other.side) << 1 | (1 if bars(body, other) else 0))
            way = self._recall(body, kit, body.cell, aim, key, limit)
            if way.cost < 0:
                return direct
        # Among so many, no other fight will need the same way.
        self.mover.occupants = self.game.occupants
        way = self._search(body, kit, body.cell, aim, min(limit, direct.cost + _DETOUR_IN_A_CROWD))
        self.mover.occupants = self.obstacles
        return direct if way.cost < 0 else way

    def _forget_bodies(self) -> None:
        if self.in_the_way:
            self.in_the_way.clear()

    def _key(self, body: Body, kit: Kit, start: i64, aim: Aim) -> i64:
        return aim.fold(self.game, mix(self.key(kit), start << 1 | (1 if _teleports(body) else 0)))

    def _notice(self, body: Body, kit: Kit, way: Way) -> None:
        game, cell = self.game, body.cell
        left = 2 * kit.pace * FOOT
        for step in way.steps:
            cell += game.terrain.offsets[direction_of(step)]
            self._mind(
                space.occupant(game, cell, body.side if not step & SQUEEZED else max(1, body.side - 1), body.index)
            )
            left -= cost_of(step)
            if left <= 0:
                return
        link = way.link
        if link is not None and link.kind > DOOR:
            self._mind(space.occupant(game, link.cell, body.side, body.index))

    def _in_a_crowd(self, body: Body, kit: Kit) -> bool:
        near: i64 = 0
        if len(self.game.bodies) > _CROWD:
            for other in self.game.bodies:
                if other.blocks() and 5 * steps(space.between(body, other)) <= kit.pace:
                    near += 1
                    if near > _CROWD:
                        return True
        return False

    def _mind(self, index: i64) -> None:
        if index != NOBODY:
            other = self.game.bodies[index]
            for known in self.in_the_way:
                if known is other:
                    return
            self.in_the_way.append(other)

    def _recall(self, body: Body, kit: Kit, start: i64, aim: Aim, key: i64, limit: i64) -> Way:
        way = self.ways.get(key)
        if way is None:
            self._stamp(True)
            way = self._search(body, kit, start, aim, limit)
            self._stamp(False)
            self.ways.put(key, way)
        return way

    def _stamp(self, down: bool) -> None:
        for other in self.in_the_way:
            for number in range(other.side * other.side * other.side):
                self.obstacles[space.part(self.game, other.cell, other.side, number)] = i16(
                    other.index + 1 if down else i64(0)
                )

    def ready(self, body: Body, kit: Kit, limit: i64) -> Mover:
        """The mover of the creature at its best, on an empty map."""
        kit.stand_in.index = body.index
        mover = self.mover.of(kit.stand_in, self.game.bodies)
        mover.extend_to(limit)
        mover.minds_bodies = False
        return mover

    def _search(self, body: Body, kit: Kit, start: i64, aim: Aim, limit: i64) -> Way:
        """The rules are asked about an empty map. Only the mover knows of bodies."""
        game = self.game
        occupants, game.occupants = game.occupants, self.nobody
        way = self._explore(body, kit, start, aim, limit)
        game.occupants = occupants
        return way

    def _explore(self, body: Body, kit: Kit, start: i64, aim: Aim, limit: i64) -> Way:
        game, search = self.game, self.search
        mover = self.ready(body, kit, limit)
        surveyor = Surveyor(game, kit, mover)
        side, at = kit.stand_in.side, game.terrain.point(start)
        if not self._attainable(surveyor, aim):
            return self.none
        if aim.feet:
            search.aim(aim.low, aim.side(), side, aim.feet * FOOT)
        else:
            search.aim(aim.nearest(at), 1, side)
        search.begin(at, 0, 0)
        search.limit = limit
        self.taken.clear()
        for station in self.stations:
            station.used = False
        self.untried.clear()
        self.teleports = _teleports(body)
        key = self.key(kit)
        while search.count < _MOST_NODES:
            node = search.pop()
            if node is None:
                if limit < UNLIMITED or not self._try_harder(surveyor, aim, key):
                    break
            elif node.step & LOOSE and not surveyor.rests_at(node.cell):
                self._offer(node, self._falls(node, surveyor, key), aim)
            elif not node.step & CROWDED and aim.met(game, node.at, side) and self._steady(surveyor, node.cell, aim):
                return self._first_leg(node)
            elif not search.is_spent(node):
                self._expand(node, surveyor, aim, key)
        return self.none

    def _attainable(self, surveyor: Surveyor, aim: Aim) -> bool:
        """Whether there is anywhere to be, within close reach."""
        terrain, side = self.game.terrain, surveyor.body.side
        if not aim.feet or aim.feet > CLOSE:
            return True
        back = aim.feet // 5 + side - 1
        width = back + aim.side() + aim.feet // 5
        for number in range(width * width * width):
            at = cube_cell(subtract(aim.low, (back, back, back)), width, number)
            if terrain.contains(at):
                cell = terrain.index(at)
                site = self.mover.site(cell)
                if site & FITS and not (self.in_the_way and self.mover.crowding(cell)):
                    if surveyor.rests_at(cell) or self.mover.footed(cell, site) or self.mover.pull(site) == NO_PULL:
                        return True
        return False

    def _steady(self, surveyor: Surveyor, cell: i64, aim: Aim) -> bool:
        """A3: nobody stops in the void to shoot."""
        site = self.mover.site(cell)
        return aim.feet <= CLOSE or self.mover.pull(site) != NO_PULL or surveyor.rests_at(cell)

    def _expand(self, node: Node, surveyor: Surveyor, aim: Aim, key: i64) -> None:
        game, mover, body = self.game, self.mover, surveyor.body
        loose = node.step & LOOSE  # it has come to rest against a surface in zero-g
        node.step ^= loose
        mover.minds_bodies = bool(self.in_the_way)
        self.search.expand(node)
        mover.minds_bodies = False
        node.step |= loose
        if node.step & CROWDED:
            return
        links = self.links.get(beside(key, node.cell))
        if links is None:
            links = surveyor.at(node.cell).usual() or self.no_links
            self.links.put(beside(key, node.cell), links)
        self._offer(node, links, aim)
        if not mover.fly and mover.pull(mover.site(node.cell)) == NO_PULL:
            self._offer(node, surveyor.at(node.cell).drift(subtract(aim.nearest(node.at), node.at), aim), aim)
        if self.teleports:
            self._offer(node, surveyor.at(node.cell).teleport_towards(aim.nearest(node.at)), aim)
        for station in self.stations:
            if overlaps(node.at, body.side, station.low, station.high) and not station.used:
                station.used = transmat.serves(game, station.network, station.node, node.at, body.side)
                if station.used:
                    self._offer(node, self._transmats(node, surveyor, station, key), aim)
        if self.search.limit == UNLIMITED:
            self.untried.push(node.spent + 4 * CELL * steps(subtract(aim.nearest(node.at), node.at)), node.index)

    def _falls(self, node: Node, surveyor: Surveyor, key: i64) -> list[Link]:
        key = mix(mix(key, node.cell << 2 | _FALLS), direction_of(node.step))
        links = self.links.get(key)
        if links is None:
            links = surveyor.at(node.cell).let_go(direction_of(node.step)) or self.no_links
            self.links.put(key, links)
        return links

    def _transmats(self, node: Node, surveyor: Surveyor, station: Station, key: i64) -> list[Link]:
        key = mix(mix(key, node.cell << 2 | _TRANSMATS), station.number << 20 | station.node)
        links = self.links.get(key)
        if links is None:
            links = surveyor.at(node.cell).transmats(station, self.stations)
            self.links.put(key, links)
        return links

    def _try_harder(self, surveyor: Surveyor, aim: Aim, key: i64) -> bool:
        """From the most promising places first, until a far-fetched link leads somewhere new."""
        search = self.search
        known = search.count
        tries: i64 = 0
        while self.untried.waiting() and search.count == known and tries < _MOST_IDLE_TRIES:
            node = search.nodes[self.untried.pop()]
            place = mix(key, node.cell << 2 | (_FAR_OR_TELEPORT if self.teleports else _FAR))
            links = self.links.get(place)
            if links is None:
                links = surveyor.at(node.cell).far_fetched(self.teleports) or self.no_links
                self.links.put(place, links)
            tries += 1 if links else 0
            self._offer(node, [link for link in links if not search.has_seen(link.cell)], aim)
        return search.count > known

    def _offer(self, node: Node, links: list[Link], aim: Aim) -> None:
        mover = self.mover
        for link in links:
            at = self.game.terrain.point(link.cell)
            if link.kind > DOOR and (
                (aim.feet and is_zero(gap(at, mover.full.side, aim.low, aim.side())))
                or (self.in_the_way and mover.crowding(link.cell))
            ):
                continue
            index = self.search.offer(node, link.cell, at, priced(STILL, link.cost))
            if index >= 0:
                self.taken[index] = link

    def _first_leg(self, last: Node) -> Way:
        nodes = self.search.nodes
        end = node = last
        link: Link | None = None
        depth: i64 = 0
        while node.parent >= 0:
            depth += 1
            if direction_of(node.step) == STILL:
                end, link, depth = nodes[node.parent], self.taken[node.index], 0
            node = nodes[node.parent]
        while depth > _LONGEST_LEG:
            end, link, depth = nodes[end.parent], None, depth - 1
        return Way(last.spent, self.search.trail(end, vec[i64]()), end.at, link, end is last)


def _teleports(body: Body) -> bool:
    source = body.creature.teleport
    return source is not None and (not source.uses or body.stock[body.sheet.teleports] > 0)
