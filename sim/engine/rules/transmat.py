"""X4 to X7: transmat networks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.geometry import FOOT, Point, feet_up, gap, is_zero, overlaps, side_of, span
from sim.engine.rules import basics, momentum, resources, space
from sim.engine.terms import ACTION, ON_MAP
from sim.grid.model import SIZES, Cell, Network, Node

if TYPE_CHECKING:
    from sim.engine.game import Game


def serves(game: Game, network: Network, number: i64, at: Point, side: i64) -> bool:
    """Whether one of the network's nodes sends and receives at this cube."""
    node = network.nodes[number]
    if node.id in game.world.offline:
        return False
    for pad in node.pads:
        if overlaps(at, side, pad, pad):
            return True
    return not node.pads and span(gap(at, side, node.at, 1), game.rules.diagonals) <= node.range * FOOT


def capacity(network: Network, boost: bool) -> int:
    """X6: of a single-node network."""
    return 1 if boost else network.capacity


def cannot_carry(game: Game, network: Network, body: Body, start: Point, to: Point, boost: bool) -> Refusal | None:
    single, size = network.kind == "single", body.creature.size
    bandwidth: i64 = SIZES.index(network.bandwidth) + (1 if boost else 0)
    if size > bandwidth:
        return Refusal("X4", "past_bandwidth", body.id, size, bandwidth)
    rule = "X6" if single else "X5"
    count: i64 = len(network.nodes)
    senders = [number for number in range(count) if serves(game, network, number, start, body.side)]
    if not senders:
        return _out_of_service(game, rule, network.nodes, body, start, body.side, True)
    receivers = senders if single else [number for number in range(count) if senders != [number]]
    for number in receivers:
        if serves(game, network, number, to, side_of(size)):
            return None
    return _out_of_service(game, rule, [network.nodes[number] for number in receivers], body, to, side_of(size), False)


def _out_of_service(
    game: Game, rule: str, nodes: Sequence[Node], body: Body, at: Point, side: i64, sending: bool
) -> Refusal:
    """Why the nearest of these nodes that works does not serve a cube."""
    nearest: Node | None = None
    least: i64 = 0
    for node in nodes:
        feet = feet_up(span(gap(at, side, node.at, 1), game.rules.diagonals))
        if node.id not in game.world.offline and (nearest is None or feet < least):
            nearest, least = node, feet
    if nearest is None:
        return Refusal(rule, "no_sender" if sending else "no_receiver", body.id)
    if nearest.pads:
        return Refusal(rule, "off_pad", body.id)
    return Refusal(rule, "sender_too_far" if sending else "receiver_too_far", body.id, least, nearest.range)


def _no_room(game: Game, bodies: list[Body], moves: dict[str, Cell]) -> Refusal | None:
    """They may take each other's cells, but not share one."""
    for body in bodies:
        space.lift(game, body)
    refusal: Refusal | None = None
    for body in bodies:
        refusal = refusal or space.no_room(game, body, moves[body.id])
        for other in bodies:
            apart = gap(moves[body.id], side_of(body.creature.size), moves[other.id], side_of(other.creature.size))
            if refusal is None and other is not body and is_zero(apart):
                refusal = Refusal("M3", "occupied", other.id)
    for body in bodies:
        space.set_down(game, body, body.at, body.girth)
    return refusal


def transmat(game: Game, user: Body, id: str, moves: dict[str, Cell], boost: bool) -> Refusal | None:
    """X7: it moves all its bodies or none."""
    networks = [network for network in game.world.grid.networks if network.id == id]
    if not networks or not moves:
        return Refusal("X7", "no_target", "transmat") if networks else space.absent(None, id)
    network, bodies = networks[0], list[Body]()
    for name in moves:
        body = game.find(name)
        if body is None or body.place != ON_MAP:
            return space.absent(body, name)
        bodies.append(body)
    refusal = _no_room(game, bodies, moves)
    if refusal is not None:
        return refusal
    refusal = resources.cannot_pay(user, ACTION)
    if boost and network.kind != "single":
        refusal = refusal or Refusal("X6", "no_boost", id)
    elif network.kind == "single" and len(bodies) > capacity(network, boost):
        refusal = refusal or Refusal("X6", "past_capacity", id, len(bodies), capacity(network, boost))
    for body in bodies:
        refusal = refusal or cannot_carry(game, network, body, body.at, moves[body.id], boost)
    if game.stops(refusal):
        return refusal
    resources.pay(user, ACTION)
    basics.tell(game, "X7", user, "transmat", id)
    for body in bodies:
        space.lift(game, body)
    for body in bodies:
        momentum.halt(game, body, "X7")
        space.place(game, body, moves[body.id], "X7", "transmat")
    return None
