"""X5 to X7: choosing who goes by transmat, and where to."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from sim.engine import commands
from sim.engine.body import Body
from sim.engine.game import Game
from sim.engine.previews import places
from sim.engine.rules import transmat
from sim.engine.terms import ON_MAP
from sim.grid.model import Cell, Network
from sim.ui import theme
from sim.ui.play.tools.base import Aim, Plan, Tool, tiles
from sim.ui.scene import Overlay, Tint
from sim.ui.widgets import Command

if TYPE_CHECKING:
    from sim.ui.play.board import Board


def passengers(game: Game, network: Network) -> list[Body]:
    """Those whom a working node can send."""
    return [
        body
        for body in game.bodies
        if body.place == ON_MAP
        and any(transmat.serves(game, network, number, body.at, body.side) for number in range(len(network.nodes)))
    ]


class TransmatTool(Tool):
    name = "Transmat"

    def __init__(self, board: "Board") -> None:
        super().__init__(board)
        self.networks = self.game.scenario.grid.networks
        self.boost = False
        self._use(max(self.networks, key=self._preference))

    def _preference(self, network: Network) -> tuple[bool, int]:
        found = passengers(self.game, network)
        return self.body in found, len(found)

    def _use(self, network: Network) -> None:
        self.network = network
        self.moves: dict[str, Cell] = {}
        self.__dict__.pop("_passengers", None)
        self._pick(self.body if self.body in self._passengers else next(iter(self._waiting()), self.body))

    def _pick(self, body: Body) -> None:
        self.hint = f"Click where {self.board.name(body.id)} goes, or another token to send"
        self.passenger = body
        self.board.replan()

    @cached_property
    def _passengers(self) -> list[Body]:
        return passengers(self.game, self.network)

    def _waiting(self) -> list[Body]:
        """The friends who could go too."""
        if self.network.kind == "single" and len(self.moves) >= transmat.capacity(self.network, self.boost):
            return []
        return [body for body in self._passengers if body.id not in self.moves and not body.hostile_to(self.body)]

    def _order(self, moves: dict[str, Cell]) -> commands.Transmat:
        return commands.Transmat(self.network.id, moves, self.boost)

    def tints(self) -> list[Tint]:
        legal = places.transmats(self.game, self.passenger, self.network, self.boost, self.level)
        return tiles(self.game, legal, theme.NODE, 0.4)

    def options(self) -> list[Command]:
        options = [
            Command(network.id, partial(self._use, network), tooltip="Network", selected=network is self.network)
            for network in (self.networks[:6] if len(self.networks) > 1 else ())
        ]
        if self.network.kind == "single":
            options.append(self.toggle("Boost", "boost", "Carry one body, of one size more (X6)"))
        if self.moves:
            send = partial(self.board.do, [self._order(self.moves)])
            options.append(Command(f"Send {len(self.moves)}", send, style="primary"))
        return options

    def back(self) -> bool:
        if not self.moves:
            return False
        self._pick(self.game.body(self.moves.popitem()[0]))
        return True

    def draw(self, overlay: Overlay) -> None:
        for body in self._passengers:
            width = 3 if body is self.passenger else 1
            self.ring(overlay, body, theme.NODE, width)
        for who, cell in self.moves.items():
            body = self.game.body(who)
            overlay.arc(self.foot(body.at, body.side), self.foot(cell, body.side), 2, theme.NODE)
            overlay.marker(self.foot(cell, body.side), self.board.name(who)[:1], theme.NODE)

    def plan(self, aim: Aim) -> Plan:
        if aim.token or aim.cell is None:
            return Plan()
        body = self.passenger
        order = self._order(self.moves | {body.id: aim.cell})
        plan = self.planned([order], None, f"Send {self.board.name(body.id)} here")
        if not plan.refusal:
            ends = self.foot(body.at, body.side), self.foot(aim.cell, body.side)
            plan.marks.append(lambda overlay: overlay.arc(*ends, 2, theme.NODE))
            self.board.foresee(plan)
        return self.cursor(plan, aim.cell, body.side)

    def click(self, aim: Aim, plan: Plan, ctrl: bool) -> None:
        if aim.token:
            self._pick(self.game.body(aim.token))
        elif aim.cell and (not plan.refusal or self.board.match.ruling.force):
            self.moves[self.passenger.id] = aim.cell
            if waiting := self._waiting():
                self._pick(waiting[0])
            else:
                self.board.commit(plan)
        else:
            self.board.commit(plan)
