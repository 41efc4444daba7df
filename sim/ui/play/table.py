"""A board laid out in a window: the map, the side panel, the action bar and the sheet."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from sim.ui import theme
from sim.ui.play import bar, forms
from sim.ui.play.board import Board
from sim.ui.play.match import OWN_TACTIC
from sim.ui.play.sheet import draw_sheet
from sim.ui.screen import HelpSection, Screen
from sim.ui.stage import SIDE_WIDTH
from sim.ui.widgets import Command, Scroll, Ui

HELP: HelpSection = (
    "Playing",
    (
        ("Left click or drag", "Move; on an enemy, attack; on a door or switch, use it; on a friend, show its sheet"),
        ("Ctrl+click", "Add a waypoint"),
        ("Q, E", "Aim lower or higher, to fly, swim, push off or place an area in mid-air"),
        ("1 to 9", "The creature's own actions. The bar and its More menu show the other keys"),
        ("Enter", "End the turn"),
        ("A", "Let the computer play the rest of the turn"),
        ("Space", "Skip animations"),
        ("Tab, Shift+Tab", "The sheet of the next token, or the one before"),
        ("R", "The ruler"),
        ("Right click", "What can be done with a token or a place; or put the tool away"),
        ("Shift+drag", "The Architect moves any token, at no cost"),
        ("F", "The Architect forces the next command"),
        ("Esc", "Take back the last choice"),
        ("Ctrl+Z, Ctrl+Shift+Z", "Undo and redo"),
        ("Ctrl+S, Ctrl+Shift+S", "Save, and save under another name"),
        ("Ctrl+O", "Open a file; or drop one on the window"),
        ("F2", "Player view on or off"),
    ),
)


class Table:
    """`endings` gives the buttons to offer once the fight is over."""

    def __init__(self, board: Board, endings: Callable[[], Sequence[Command]] = tuple) -> None:
        self.board, self.match, self._endings = board, board.match, endings
        self._sheet = Scroll()
        self._first_round = board.match.game.round
        board.view.covered_below = bar.COVERED

    def draw(self, ui: Ui, area: Rect) -> None:
        board = self.board
        side = min(SIDE_WIDTH, max(250, area.width * 23 // 100))
        room = Rect(area.topleft, (area.width - side, area.height))
        board.draw_map(ui, room)
        self._draw_side(ui, Rect(room.right, area.y, side, area.height))
        ui.shortcut("Esc", board.back)
        ui.shortcut("Space", self._skip)
        ui.shortcut("Tab", partial(board.inspect_next, 1))
        ui.shortcut("Shift+Tab", partial(board.inspect_next, -1))
        self._draw_bar(ui, room)
        self._draw_strip(ui, room)
        ui.text(board.place_words(), Rect(room.right - 312, room.y + 5, 300, 18), 12, theme.MUTED, align="right")

    def _draw_side(self, ui: Ui, side: Rect) -> None:
        board = self.board
        if (body := self.match.game.find(board.inspected)) is None:
            board.stage.draw_side(ui, side)
            return
        ui.panel(side)
        inner = side.inflate(-20, -16)
        top = draw_sheet(ui, Rect(inner.topleft, (inner.width, inner.height * 4 // 5)), board, body, self._sheet) + 8
        board.stage.draw_log(ui, Rect(inner.x, top, inner.width, inner.bottom - top))

    def _skip(self) -> None:
        self.board.stage.skip()
        self.match.hurrying = self.match.is_automatic

    def _draw_bar(self, ui: Ui, room: Rect) -> None:
        board, game = self.board, self.match.game
        if self.match.has_ended and board.stage.busy:
            bar.draw_notice(ui, room, "…", "", [Command("Skip", self._skip, "Space")])
        elif self.match.has_ended:
            verdict = board.stage.tableau.verdict
            more = [Command("Play on", self.match.play_past_the_verdict, tooltip="To rest, or to explore")]
            bar.draw_notice(ui, room, verdict, f"in round {game.last_round}", [*more, *self._endings()])
        elif board.has_turn:
            bar.draw_actions(ui, room, board, board.offers)
        elif game.actor is None:
            add = Command("Add a creature…", partial(forms.add_creature, board, None), style="primary")
            bar.draw_notice(ui, room, "Nobody is here yet", "", [] if board.team else [add])
        else:
            self._draw_waiting(ui, room)

    def _draw_waiting(self, ui: Ui, room: Rect) -> None:
        board, match = self.board, self.match
        acting = board.stage.tableau.actor
        headline = f"{board.name(acting)}'s turn" if board.sees(acting) else "Another's turn"
        if match.is_asking:
            bar.draw_notice(ui, room, headline, "Waiting for a die or a reaction", [])
        elif match.is_automatic:
            label = "Resume" if match.paused else "Pause"
            pause = Command(
                label, partial(match.pause, not match.paused), "P", style="primary" if match.paused else "plain"
            )
            buttons = [pause, Command("Skip", self._skip, "Space", tooltip="On to a person's turn")]
            bar.draw_notice(ui, room, headline, "Paused" if match.paused else "The computer plays it", buttons)
        else:
            auto = [Command("Auto", match.lend_turn, "A", tooltip="Let the computer play it")]
            bar.draw_notice(ui, room, headline, "The Architect plays it", auto if board.window is match.window else [])

    def _draw_strip(self, ui: Ui, room: Rect) -> None:
        board, ruling = self.board, self.match.ruling
        tool = board.tool
        options = [*tool.options(), *tool.height_options()] if tool else []
        if tool and tool.name != "Move":
            options.append(Command("Cancel", partial(board.use, None), tooltip="Or Esc, or a right click"))
        if board.refused:
            options.append(
                Command("Allow it anyway", board.force_refused, tooltip="Overrule the rules (E6)", style="danger")
            )
        if ruling:
            parts = ["forced"] * ruling.force + ["advantage"] * (ruling.edge > 0) + ["disadvantage"] * (ruling.edge < 0)
            words = ", ".join(parts + [f"{ruling.bonus:+}"] * (ruling.bonus != 0))
            clear = partial(self.match.rule, force=False, edge=0, bonus=0)
            options.append(Command(f"Next: {words} ×", clear, tooltip="Take the ruling back", style="danger"))
        options.append(Command("Ruler", board.toggle_ruler, "R", selected=bool(tool and tool.name == "Ruler")))
        if board.has_turn and not self.match.game.over:
            options.append(
                Command("Auto", self.match.lend_turn, "A", tooltip="The computer plays the rest of this turn")
            )
            options += self._hand_over()
        bar.draw_strip(ui, room, tool.hint if tool else "", options, board.window.push)

    def _hand_over(self) -> list[Command]:
        """In the first round after opening, shows someone who is playing alone how to get an opponent."""
        game = self.match.game
        team = game.actor.creature.team if game.actor else ""
        is_settled = team in (self.match.players_team, *self.match.team_tactics)
        if is_settled or game.round > self._first_round or self.board.team:
            return []
        hand = partial(self.match.hand_team, team, OWN_TACTIC)
        return [Command(f"Let the computer play team {team}", hand, tooltip="Change it under Players", style="primary")]


class PlayersScreen(Screen):
    """The whole of a second window. The players can take their own turns in it."""

    covers_all = True

    def __init__(self, board: Board) -> None:
        super().__init__(board.window)
        self.table = Table(board)
        self.title = f"As seen by {board.team}"

    def draw(self, ui: Ui, area: Rect) -> None:
        self.table.draw(ui, area)

    def update(self, seconds: float) -> bool:
        return self.table.board.stage.update(seconds)

    def open(self, path: Path) -> None:
        self.window.toast("Drop it on the main window.")

    def close(self) -> None:
        self.table.match.watchers.remove(self.table.board)
