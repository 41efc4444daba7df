"""E6: the Architect's menus. Whatever needs typing is in `forms`."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from sim.engine import rulings
from sim.engine.body import Body
from sim.engine.command import Command as Order
from sim.engine.terms import CARRIED, ON_MAP, TACTICS
from sim.engine.world import Doorway
from sim.grid.model import POWERS, Cell
from sim.ui.dialogs import Menu
from sim.ui.play import forms
from sim.ui.play.match import OWN_TACTIC
from sim.ui.play.tools.base import Aim
from sim.ui.play.tools.measuring import BoxTool, Ruler
from sim.ui.play.tools.pointing import PlaceTool
from sim.ui.text import title
from sim.ui.widgets import Command

if TYPE_CHECKING:
    from sim.ui.play.board import Board


class Architect:
    def __init__(self, board: "Board") -> None:
        self.board, self.match, self.game = board, board.match, board.match.game

    def _order(self, label: str, order: Order, selected: bool = False) -> Command:
        return Command(label, partial(self.match.do, [order]), selected=selected)

    def _submenu(self, label: str, entries: Iterable[Command], none: str = "") -> Command:
        listed = list(entries)
        return Command(f"{label}…", partial(self.board.window.push, Menu(listed)), disabled="" if listed else none)

    def _form(self, label: str, opener: Callable[..., object], *arguments: object) -> Command:
        return Command(f"{label}…", partial(opener, self.board, *arguments))

    def _placing(self, label: str, name: str, order: Callable[[Cell], Order], side: int) -> Command:
        return Command(label, lambda: self.board.use(PlaceTool(self.board, name, order, None, side)))

    def _switch(self, label: str, name: str, tooltip: str) -> Command:
        value = getattr(self.match, name)
        flip = partial(setattr, self.match, name, not value)
        return Command(f"{label}: {'on' if value else 'off'}", flip, tooltip=tooltip, selected=value)

    def main_menu(self) -> list[Command]:
        game, board = self.game, self.board
        absent = [body for body in game.bodies if body.place not in (ON_MAP, CARRIED)]
        entering = (
            self._placing(
                board.name(body.id), f"Bring in {board.name(body.id)}", partial(rulings.Enter, body.id), body.side
            )
            for body in absent
        )
        hazard = partial(forms.hazard, board, None)
        return [
            *self.ruling_entries(),
            self._form("Add a creature", forms.add_creature, None),
            self._submenu("Bring in", entering, "No token is waiting off the map"),
            Command("Damage an area…", lambda: board.use(BoxTool(board, "Damage an area", hazard))),
            self._form("Roll dice", forms.roll),
            self._form("Type the initiative", forms.initiative),
            self._submenu(
                "Surprise", (self._order(title(team), rulings.Surprise(team)) for team in game.teams), "No teams"
            ),
            self._submenu("Change the map", self._map_entries(None, None)),
            self._form("Rest", forms.rest),
            self._form("Let time pass", forms.wait),
        ]

    def ruling_entries(self) -> list[Command]:
        ruling, rule = self.match.ruling, self.match.rule
        force = "The next command is done even if the rules refuse it"
        return [
            Command("Force the next command", partial(rule, force=not ruling.force), "F", "", force, ruling.force),
            Command("Give advantage", partial(rule, edge=0 if ruling.edge > 0 else 1), selected=ruling.edge > 0),
            Command("Give disadvantage", partial(rule, edge=0 if ruling.edge < 0 else -1), selected=ruling.edge < 0),
            self._form("Give a bonus", forms.bonus),
        ]

    def players_menu(self) -> list[Command]:
        match = self.match
        teams = []
        for team in dict.fromkeys(body.creature.team for body in self.game.bodies if not body.is_object()):
            tactic = match.team_tactics.get(team, "")
            label = f"{title(team)}: {_player(tactic).lower()}"
            teams.append(self._submenu(label, self._tactics(tactic, partial(match.hand_team, team))))
        return [
            *teams,
            self._switch("Real dice", "real_dice", "People roll for the tokens that they play, and enter the faces"),
            self._switch("Ask before reactions", "asks_reactions", "Otherwise each is taken when it can be"),
        ]

    def _tactics(self, now: str, choose: Callable[[str], object]) -> list[Command]:
        tips = {each: f"As {each}, whatever tactic the scenario gives" for each in TACTICS}
        tips[OWN_TACTIC] = "Each token by the tactic that the scenario gives it, or else as tactician"
        return [
            Command(_player(each), partial(choose, each), tooltip=tips.get(each, ""), selected=each == now)
            for each in ("", OWN_TACTIC, *TACTICS)
        ]

    def token_menu(self, body: Body) -> list[Command]:
        who, name = body.id, self.board.name(body.id)
        held = {condition.name for condition in body.conditions}
        conditions = (
            self._order(title(each), rulings.SetCondition(who, each, each not in held), each in held)
            for each in sorted(self.game.conditions, key=lambda each: (each not in held, each))
        )
        entries = [
            self._form("Change", forms.change_token, body),
            self._form("Damage", forms.hazard, who, None),
            self._submenu("Conditions", [self._form("For some rounds", forms.timed_condition, who), *conditions]),
            self._placing("Move freely", f"Put {name} here", partial(rulings.SetToken, who), body.side),
            self._order(
                "Show to players" if body.hidden else "Hide from players", rulings.SetToken(who, hidden=not body.hidden)
            ),
        ]
        if not body.is_object():
            tactics = self._tactics(self.match.tactic_of(body), partial(self.match.hand_token, who))
            entries.append(self._submenu("Played by", tactics))
        return [*entries, Command("Remove", partial(self.match.do, [rulings.Remove(who)]), style="danger")]

    def menu_at(self, aim: Aim, platform: str | None) -> list[Command]:
        """For a right click. A team's view has only what is not the Architect's."""
        board = self.board
        entries = [Command("Measure from here", lambda: board.use(Ruler(board, aim)))]
        if aim.token:
            entries.insert(0, Command("Sheet", partial(board.inspect, aim.token)))
        if board.team:
            return entries
        if aim.token:
            return entries + self.token_menu(self.game.body(aim.token))
        if door := self.game.world.door(aim.door):
            entries.append(self._door(door))
        if aim.cell:
            entries += [self._form("Add a creature here", forms.add_creature, aim.cell)]
            entries += self._map_entries(aim.cell, platform)
        return entries

    def _door(self, door: Doorway) -> Command:
        return self._order(f"{'Shut' if door.open else 'Open'} {door.id}", rulings.SetDoor(door.id, not door.open))

    def _map_entries(self, cell: Cell | None, platform: str | None) -> list[Command]:
        """The named parts of the map at a cell, or all of them."""
        world, entries = self.game.world, list[Command]()
        for index, field in enumerate(world.fields):
            if field.id and (cell is None or cell in field.box):
                entries.append(self._form(f"Gravity of {field.id}", forms.gravity, index))
        for index, zone in enumerate(world.zones):
            if zone.id and (cell is None or cell in zone.box):
                now = POWERS[world.powers[index]]
                powers = [self._order(title(each), rulings.SetZone(zone.id, each), each == now) for each in POWERS]
                entries.append(self._submenu(f"Power of {zone.id}", powers))
        for node in world.nodes:
            if cell is None or cell in (node.at, *node.pads):
                offline = node.id in world.offline
                entries.append(
                    self._order(f"Switch {node.id} {'on' if offline else 'off'}", rulings.SetNode(node.id, offline))
                )
        for craft in world.crafts:
            if craft.place == ON_MAP and (cell is None or craft.id == platform):
                entries.append(self._form(f"Velocity of {craft.id}", forms.platform, craft))
        return entries + [self._door(door) for door in world.doors if door.id and cell is None]


def _player(tactic: str) -> str:
    return "A person" if not tactic else "The computer" if tactic == OWN_TACTIC else f"The computer, as {tactic}"
