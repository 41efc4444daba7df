"""All that the acting creature can be told to do, each with the reason if it cannot be done now."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from sim.engine import commands, marks
from sim.engine.command import Command as Order
from sim.engine.command import Refusal
from sim.engine.geometry import NO_PULL, add
from sim.engine.previews import places
from sim.engine.rules import actions, resources, space, speeds, wrestling
from sim.engine.terms import ACTION, DEAD, FLY, HERO, NO_AREA, NOBODY, ON_MAP, REACTION, RISEN
from sim.ui.play.describe import action_words, stock_words
from sim.ui.play.tools.attacking import AttackTool, is_on_self
from sim.ui.play.tools.base import Tool
from sim.ui.play.tools.leaping import JumpTool, PushOffTool, ThrustTool
from sim.ui.play.tools.pointing import PlaceTool, TokenTool
from sim.ui.play.tools.transmat import TransmatTool, passengers
from sim.ui.text import title
from sim.ui.widgets import Command

if TYPE_CHECKING:
    from sim.ui.play.board import Board

_AROUND = [(x, y, z) for x, y, z in product((-1, 0, 1), repeat=3) if x or y or z]
# Refusals of one place, which say nothing of the others.
_OF_THE_PLACE = {"occupied", "solid", "off_map", "not_level", "too_high", "jump_blocked", "into_surface", "unseen"}


@dataclass(frozen=True)
class Stocked(Command):
    stock: str = ""  # what is left of it, as "5/6"


class Offers:
    """`first` belong on the action bar, as far as there is room, and `others` in its menu."""

    def __init__(self, board: "Board") -> None:
        assert board.game.actor is not None
        self.board, self.game, self.body = board, board.game, board.game.actor
        self.first: list[Command] = [Command("Move", partial(board.use, None), "M", tooltip="Move, or click an enemy")]
        self.others: list[Command] = []
        self._situational()
        self.first += self._own_actions()
        self._movement()
        self._standard()

    def _why(self, refusal: Refusal | None) -> str:
        return self.board.words(refusal) if refusal and not self.board.match.ruling.force else ""

    def _whichever(self, orders: Iterable[Order]) -> Refusal | None:
        """The usual refusal, if every one of these is refused for more than its place."""
        refusals = []
        for order in orders:
            if (refusal := self.game.check(order)) is None:
                return None
            if refusal.reason not in _OF_THE_PLACE:
                refusals.append(refusal)
        counts = Counter(refusal.reason for refusal in refusals)
        return max(refusals, key=lambda refusal: counts[refusal.reason], default=None)

    def _at_once(self, label: str, order: Order, key: str = "", tooltip: str = "") -> Command:
        return Command(label, partial(self.board.do, [order]), key, self._why(self.game.check(order)), tooltip)

    def _aimed(self, label: str, make: Callable[[], Tool], key: str, refusal: Refusal | None, tooltip: str) -> Command:
        return Command(label, lambda: self.board.use(make()), key, self._why(refusal), tooltip)

    def _on_token(self, label: str, order: Callable[[str], Order], key: str, tooltip: str) -> Command:
        others = [other for other in self.game.bodies if other.place == ON_MAP and other is not self.body]
        others.sort(key=lambda other: space.distance(self.game, self.body, other))
        refusals = [self.game.check(order(other.id)) for other in others[:30]]
        refusal = None if None in refusals else next(iter(refusals), Refusal("C1", "no_target", label))
        return self._aimed(label, partial(TokenTool, self.board, label, order), key, refusal, tooltip)

    def _file(self, command: Command, pressing: bool = True) -> None:
        (self.first if pressing and not command.disabled else self.others).append(command)

    def _situational(self) -> None:
        """What it most likely wants, being as it is."""
        game, body, board = self.game, self.body, self.board
        if body.creature.kind == RISEN:
            dead = body.life == DEAD
            resurrect = self._at_once("Resurrect", commands.Resurrect(), "", "Its Ghost brings it back (P1)")
            (self.first if dead else self.others).append(resurrect)
            self._file(self._at_once("Capture", commands.Capture(), "", "Its Ghost readies it for Revive (P4)"), dead)
            heal = self._at_once("Ghost heal", commands.Heal(), "", "Full health, for one use of Restoration (P1)")
            self._file(heal, 2 * body.hp <= body.max_hp())
            self._file(self._on_token("Revive", commands.Revive, "", "Bring back a captured Risen (P4)"))
        if body.has(marks.PRONE):
            self._file(self._at_once("Stand up", commands.Stand(), "Z", "For half its speed (M7)"))
        else:
            self.others.append(self._at_once("Drop prone", commands.Drop(), "Z", "Free (M7)"))
        if wrestling.escapable(game, body) or body.held_by != NOBODY:
            self._file(self._at_once("Escape", commands.Escape(), "", "An action, and a check (M9)"))
        if body.holding != NOBODY:
            self._file(self._at_once("Release", commands.Release(), "", "Let go, for free (M9)"))
        for switch in game.scenario.switches:
            if not (use := self._at_once(f"Use {switch.id}", commands.Use(switch.id))).disabled:
                self.first.append(use)
        for door in game.world.doors:
            order = commands.Door(door.id, not door.open)
            if door.id and ((refusal := game.check(order)) is None or refusal.reason == "door_locked"):
                self.first.append(self._at_once(f"{'Shut' if door.open else 'Open'} door", order, "", door.id))
        if body.carrying != NOBODY:
            side = game.bodies[body.carrying].side
            for label, make in (("Throw", commands.Throw), ("Put down", commands.PutDown)):
                tool = partial(PlaceTool, board, label, make, None, side)
                self.first.append(self._aimed(label, tool, "", None, board.name(game.bodies[body.carrying].id)))
        self._zero_g()

    def _zero_g(self) -> None:
        body, board = self.body, self.board
        weightless = body.place == ON_MAP and space.pull(self.game, body) == NO_PULL
        refusal = self._whichever(commands.PushOff(way) for way in _AROUND)
        push = self._aimed("Push off", partial(PushOffTool, board), "P", refusal, "Drift at half its Strength (Z2)")
        (self.first if weightless else self.others).append(push)
        if body.creature.thrust or speeds.speed(body, FLY) or board.match.ruling.force:
            refusal = self.game.check(commands.Thrust((0.5, 0, 0)))
            thrust = self._aimed("Thrust", partial(ThrustTool, board), "H", refusal, "Change its drift (Z4)")
            (self.first if weightless else self.others).append(thrust)
        if body.drifting():
            label, tooltip = ("Let pass", "Drift on past holds") if body.catching else ("Catch hold", "The next (Z7)")
            self.first.append(self._at_once(label, commands.Catch(not body.catching), "C", tooltip))

    def _own_actions(self) -> Iterator[Command]:
        usable = [(index, action) for index, action in enumerate(self.body.creature.actions) if action.cost != REACTION]
        for number, (index, action) in enumerate(usable, 1):
            label = title(action.name)
            key, tooltip = str(number) if number < 10 else "", f"{title(action.name)}\n{action_words(action)}"
            if is_on_self(action) and action.shape == NO_AREA:
                offer = self._at_once(label, commands.Attack(action.name), key, tooltip)
            else:
                refusal = actions.cannot_use(self.body, index)
                offer = self._aimed(label, partial(AttackTool, self.board, index), key, refusal, tooltip)
            yield Stocked(**vars(offer), stock=stock_words(self.body, index))

    def _movement(self) -> None:
        game, body, board = self.game, self.body, self.board
        if any(action.shots for action in body.creature.actions):
            self._file(self._at_once("Reload", commands.Reload(), "L", "An action (C2)"))
        near = [add(body.at, way) for way in _AROUND]
        refusal = self._whichever(map(commands.Jump, near))
        self.first.append(self._aimed("Jump", partial(JumpTool, board), "J", refusal, "Far, high, or to grab (J2, J5)"))
        if body.creature.teleport:
            tool = partial(
                PlaceTool, board, "Teleport", commands.Teleport, partial(places.teleports, game, body), body.side
            )
            refusal = self._whichever(map(commands.Teleport, near))
            tooltip = f"Up to {body.creature.teleport.range} ft, as a bonus action (X1)"
            self.first.append(self._aimed("Teleport", tool, "B", refusal, tooltip))
        if networks := game.scenario.grid.networks:
            refusal = resources.cannot_pay(body, ACTION)
            if not any(passengers(game, network) for network in networks):
                refusal = refusal or Refusal("X5", "no_sender", body.id)
            self.first.append(self._aimed("Transmat", partial(TransmatTool, board), "T", refusal, "An action (X7)"))

    def _standard(self) -> None:
        bodies = self.game.bodies
        self.first += [
            self._on_token("Shove", commands.Shove, "S", "Push 5 ft, over an edge too (M9)"),
            self._on_token("Grapple", commands.Grapple, "G", "Hold a creature (M9)"),
            self._at_once("Dash", commands.Dash(), "D", "Move as far again (T3)"),
            self._at_once("Dodge", commands.Dodge(), "O", "Attacks on it have disadvantage (T3)"),
        ]
        self.others[:0] = [
            self._at_once("Disengage", commands.Disengage(), "X", "Provoke no opportunity attacks (T3)"),
            self._on_token("Knock prone", lambda who: commands.Shove(who, "prone"), "K", "A shove (M9)"),
            self._on_token("Help against", commands.Help, "", "The next attack on an enemy has advantage (T3)"),
        ]
        if any(body.creature.kind == HERO for body in bodies):
            self._file(self._on_token("Stabilize", commands.Stabilize, "", "Stop a hero from dying (C3)"))
        if any(body.is_object() for body in bodies):
            self._file(self._on_token("Pick up", commands.PickUp, "U", "Carry an object (E5)"))
