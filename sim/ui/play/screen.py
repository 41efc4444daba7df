"""The Play tab: the start screen, or a game with its files, its tactics and its player view."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from time import perf_counter

from pygame import Rect

from sim.files.disk import file_stem
from sim.files.maps.load import IMPORTED_SUFFIXES
from sim.files.recordings import SUFFIX, Interrupted, Session, interrupted_games, is_recording
from sim.files.scenarios.load import Loaded, load
from sim.ui import theme, viewport
from sim.ui.chrome import BAR_HEIGHT
from sim.ui.dialogs import Menu, Question
from sim.ui.input import Action
from sim.ui.play import table
from sim.ui.play.board import Board
from sim.ui.play.journey import Journey
from sim.ui.play.match import Match
from sim.ui.play.recent import remember
from sim.ui.play.start import Start
from sim.ui.play.table import PlayersScreen, Table
from sim.ui.screen import HelpSection, Screen
from sim.ui.stage.landmarks import goal_words
from sim.ui.widgets import Command, Ui
from sim.ui.window import Window

BREATH = 0.15  # seconds between a tactic's commands
HURRY = 0.03  # seconds of a frame that skipping may take


class Play(Screen):
    covers_all = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.table: Table | None = None
        self.start: Start | None = None
        self.at_start = True
        self.second: Window | None = None
        self._journey: Journey | None = None
        self._lender = ""  # the tab that this game came from
        self._waited = 0.0

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.session.loaded.name if self.session and not self.at_start else ""

    @property
    def session(self) -> Session | None:
        """The Replay tab shows it."""
        return self.table.match.session if self.table else None

    def open(self, path: Path) -> None:
        """The file is read first, so that a bad one costs nothing."""
        if is_recording(path):
            self._offer_session(Session.open(path, journal=True), None, "")
            remember(path)
        else:
            loaded = load(path)
            self._offer_journey(Journey(loaded), "")
            remember(loaded.path)

    def take(self, work: object, sender: str) -> None:
        if isinstance(work, Session):
            self._offer_session(work, None, sender)
        elif isinstance(work, Loaded | Journey):
            self._offer_journey(Journey(work) if isinstance(work, Loaded) else work, sender)
        if not sender and (games := interrupted_games()):
            game = games[0]
            answers = [Command("Discard it", game.discard), Command("Resume", partial(self._resume, game))]
            words = f"{game.name} was not closed properly on {game.when:%d %B at %H:%M}. Every move of it was kept."
            self.window.push(Question("Resume the interrupted game?", words, answers))

    def offer(self) -> Loaded | None:
        source = self._journey or self.session
        return source.loaded if source else None

    def enter(self, previous: Screen | None) -> None:
        if self.table is None and previous and (loaded := previous.offer()):
            self._offer_journey(Journey(loaded), "")

    def _offer_journey(self, journey: Journey, sender: str) -> None:
        self._offer_session(journey.begin(), journey, sender)

    def _offer_session(self, session: Session, journey: Journey | None, sender: str) -> None:
        if sender == self._lender == "Edit" and self.session and not self.session.path:
            self._seat(session, journey, sender)  # one trial replaces another
        else:
            self._when_safe(partial(self._seat, session, journey, sender))

    def _resume(self, game: Interrupted) -> None:
        self._when_safe(lambda: self._seat(Session.resume(game), None, ""))

    def _seat(self, session: Session, journey: Journey | None, sender: str, same_players: bool = False) -> None:
        old, watched = self.table, self._second_board()
        self.close()
        match = Match(self.window, session)
        if old and same_players:
            match.team_tactics, match.token_tactics = old.match.team_tactics, old.match.token_tactics
            match.real_dice, match.asks_reactions = old.match.real_dice, old.match.asks_reactions
        self.table = Table(Board(self.window, match, old.board.team if old and same_players else ""), self._endings)
        self._journey, self._lender, self.at_start = journey, sender, False
        self._waited = 0
        if watched and same_players:
            self._open_second(watched.team)
        if session.loaded.about and not session.position and not sender:
            self.window.toast(session.loaded.about)
        if session.history.cut_short:
            self.window.toast("The file ends early. The game goes on from its last whole command.")

    def _is_unsaved(self) -> bool:
        session = self.session
        return bool(session and session.unsaved and (session.position or session.path))

    def _when_safe(self, proceed: Action) -> None:
        if self.may_close(proceed):
            proceed()

    def may_close(self, proceed: Action) -> bool:
        if not self._is_unsaved():
            return True
        answers = [Command("Don't save", proceed, style="danger"), Command("Save", partial(self._save, False, proceed))]
        self.window.push(Question("Save this game?", "It has moves that are not saved.", answers))
        return False

    def close(self) -> None:
        if self.second:
            self.second.close()
        if self.table:
            self.table.match.session.close(keep=self.window.crashed)

    def _save(self, rename: bool = False, then: Action | None = None) -> None:
        assert self.table
        session = self.table.match.session

        def write(path: Path) -> None:
            session.save(path)
            remember(path)
            self.window.toast(f"Saved as {path.name}")
            if then:
                then()

        if session.path and not rename:
            write(session.path)
        else:
            from sim.ui.forms import FileChooser

            stem = file_stem(session.loaded.name, "game")
            self.window.push(
                FileChooser("Save the game", write, session.path or Path.cwd() / f"{stem}{SUFFIX}", (SUFFIX,), True)
            )

    def _browse(self) -> None:
        from sim.ui.forms import FileChooser

        self.window.push(FileChooser("Open", self.open, None, (".toml", SUFFIX, *IMPORTED_SUFFIXES)))

    def _show_start(self, shown: bool) -> None:
        self.at_start = shown
        if self.start:
            self.start.refresh()

    def _again(self) -> None:
        assert self.table
        journey = self._journey or Journey(self.table.match.session.loaded)
        self._when_safe(lambda: self._seat(journey.begin(), journey, self._lender, same_players=True))

    def _go_on(self, journey: Journey) -> None:
        session, rests = journey.go_on()
        self._seat(session, journey, self._lender, same_players=True)
        for words in rests:
            self.window.toast(words, theme.GOOD)

    def _endings(self) -> list[Command]:
        if self._journey and self._journey.goes_on:
            go_on = partial(self._when_safe, partial(self._go_on, self._journey))
            return [Command("Next encounter", go_on, tooltip="After the day's rests", style="primary")]
        return [
            Command("Scenarios", partial(self._show_start, True)),
            Command("Play again", self._again, style="primary"),
        ]

    def _second_board(self) -> Board | None:
        screen = self.second.screen if self.second and self.second.is_open else None
        return screen.table.board if isinstance(screen, PlayersScreen) else None

    def _open_second(self, team: str) -> None:
        assert self.table
        match = self.table.match
        if self.second:
            self.second.close()
        self.second = self.window.open_second(lambda window: PlayersScreen(Board(window, match, team)))

    def update(self, seconds: float) -> bool:
        if self.at_start or not self.table:
            return bool(self.start and self.start.update())
        table, match = self.table, self.table.match
        stages = [board.stage for board in (table.board, self._second_board()) if board]
        moved = table.board.stage.update(seconds)
        match.hurrying &= match.is_automatic and not match.paused
        self._waited = 0 if any(stage.busy for stage in stages) else self._waited + seconds
        deadline = perf_counter() + HURRY
        while match.is_automatic and not (match.paused or self.window.dialogs) and perf_counter() < deadline:
            if not match.hurrying and self._waited < BREATH:
                break
            match.play_a_command()
            self._waited, moved = 0, True
            for stage in stages if match.hurrying else ():
                stage.skip()
        return moved

    def draw(self, ui: Ui, area: Rect) -> None:
        ui.shortcut("Ctrl+O", self._browse)
        if self.table and not self.at_start:
            board = self.table.board
            self.table.draw(ui, area)
            ui.shortcut("Ctrl+Shift+S", partial(self._save, True))
            ui.shortcut("Ctrl+Y", board.match.redo)
            ui.shortcut("F2", partial(board.watch, "" if board.team else board.match.players_team))
            if not board.team:
                ui.shortcut("F", partial(board.match.rule, force=not board.match.ruling.force))
            return
        self.start = self.start or Start(self.open, self._browse, self._resume)
        back = Command("Back to the game", partial(self._show_start, False), "Esc", style="primary")
        self.start.draw(ui, area, back if self.table else None)

    def _menu(self, entries: Sequence[Command]) -> None:
        self.window.push(Menu(entries, (self.window.input.mouse[0] - 40, BAR_HEIGHT)))

    def _game_menu(self, board: Board) -> None:
        session, window = board.match.session, self.window
        entries = [
            Command("About this scenario", partial(self._about, board)),
            Command("Save as…", partial(self._save, True), "Ctrl+Shift+S"),
            Command("Open…", self._browse, "Ctrl+O"),
            Command("Start again", self._again),
            Command("Scenarios", partial(self._show_start, True)),
        ]
        handed = (
            ("Replay this game", "Replay", session),
            ("Balance this scenario", "Balance", self.offer()),
            ("Edit this scenario", "Edit", self.offer()),
        )
        entries += [Command(label, partial(window.hand, tab, work)) for label, tab, work in handed if not board.team]
        self._menu(entries)

    def _about(self, board: Board) -> None:
        match = board.match
        loaded, scenario = match.session.loaded, match.game.scenario
        goals = [goal_words(goal, match.game) + "." for goal in scenario.goals if board.team in ("", goal.team)]
        goals += ["The last team standing wins."] * scenario.rules.last_standing
        self.window.push(Question(loaded.name, "\n\n".join(filter(None, [loaded.about, "\n".join(goals)]))))

    def _view_menu(self, board: Board) -> None:
        teams = board.match.game.teams
        entries = [Command("Everything, as the Architect", partial(board.watch, ""), selected=not board.team)]
        entries += [
            Command(f"As seen by {team}", partial(board.watch, team), selected=team == board.team) for team in teams
        ]
        entries += [Command(f"Second window for {team}", partial(self._open_second, team)) for team in teams]
        self._menu(entries)

    def commands(self) -> Sequence[Command]:
        if self.at_start or not self.table:
            return ()
        board, match = self.table.board, self.table.match
        session, architect = match.session, board.architect
        secret = "Not in player view" if board.team else ""
        back = [Command(f"Back to {self._lender}", partial(self.window.show, self._lender), "F5")] * bool(self._lender)
        view = f"Seen by {board.team}" if board.team else "Player view"
        return [
            *back,
            Command("Undo", match.undo, "Ctrl+Z", "" if session.can_undo else "Nothing has been done yet"),
            Command("Redo", match.redo, "Ctrl+Shift+Z", "" if session.can_redo else "Nothing has been undone"),
            Command("Save", self._save, "Ctrl+S"),
            Command("Game", partial(self._game_menu, board), tooltip="Goals, files, and starting again"),
            Command("Players", lambda: self._menu(architect.players_menu()), tooltip="People, the computer, real dice"),
            Command(
                "Architect", lambda: self._menu(architect.main_menu()), "", secret, "Overrule, add creatures, rest"
            ),
            Command(view, partial(self._view_menu, board), selected=bool(board.team)),
        ]

    def help(self) -> Sequence[HelpSection]:
        return table.HELP, viewport.HELP
