"""A game with its recording: commands, undo and redo, saving and the journal."""

from dataclasses import replace
from pathlib import Path

from sim.engine.command import Answers, Command, Result
from sim.engine.game import Game
from sim.engine.rulings import Enter
from sim.engine.scenario import ScenarioError
from sim.files.data import Table
from sim.files.errors import FileError
from sim.files.recordings.changes import difference, patched
from sim.files.recordings.codec import read_recording, write_recording
from sim.files.recordings.journal import Interrupted, Journal
from sim.files.recordings.newcomers import newcomer_from
from sim.files.recordings.recording import SNAPSHOT_EVERY, Entry, Newcomer, Recording, Setting, token_pictures
from sim.files.scenarios.fields import MOST_TOKENS
from sim.files.scenarios.load import Loaded
from sim.files.scenarios.steps import step_document
from sim.text import plain


class Session:
    """Change `game` only through `apply` and `add_token`. It takes up a copy of a recording at its end.

    `history` also has the commands that were undone, and `position` counts those that stand.
    """

    def __init__(
        self, recording: Recording, *, path: Path | None = None, journal: bool = False, game: Game | None = None
    ) -> None:
        self.position = len(recording.entries)
        self.history = replace(recording, entries=[*recording.entries])
        self.game = game or recording.game_at(self.position)
        self.path = path
        self.journal = Journal() if journal else None
        self._state = recording.state_at(self.position)
        self._saved = self.last if path else None

    @classmethod
    def start(cls, loaded: Loaded, seed: int | None = None, *, journal: bool = False) -> "Session":
        """A new game of a scenario, or of a day's first stage."""
        loaded = loaded.stage(1)
        return cls.of(loaded, loaded.start(seed), journal=journal)

    @classmethod
    def of(cls, loaded: Loaded, game: Game, *, carried: bool = False, journal: bool = False) -> "Session":
        """Records a game that has just been set up. `carried` says that it has survivors of an earlier stage."""
        pictures = token_pictures(loaded.scenario.creatures)
        setting = Setting(loaded, game.snapshot(), list(game.opening), pictures, carried)
        return cls(Recording(setting), journal=journal, game=game)

    @classmethod
    def open(cls, path: Path | str, *, journal: bool = False) -> "Session":
        return cls(read_recording(path), path=Path(path), journal=journal)

    @classmethod
    def resume(cls, interrupted: Interrupted) -> "Session":
        session = cls(read_recording(interrupted.path), journal=True)
        session._keep_journal()
        if not session.problem:
            interrupted.discard()
        return session

    @property
    def loaded(self) -> Loaded:
        return self.history.loaded

    @property
    def recording(self) -> Recording:
        """A copy of the game so far."""
        return self.history.until(self.position)

    @property
    def last(self) -> Entry | None:
        return self.history.entries[self.position - 1] if self.position else None

    @property
    def unsaved(self) -> bool:
        return self.last is not self._saved

    @property
    def can_undo(self) -> bool:
        return self.position > 0

    @property
    def can_redo(self) -> bool:
        return self.position < len(self.history.entries)

    @property
    def problem(self) -> str:
        """What to tell the user, if the journal cannot be written."""
        return self.journal.problem if self.journal else ""

    def apply(
        self, command: Command, answers: Answers | None = None, *, caption: str = "", automatic: bool = False
    ) -> Result:
        """As `Game.apply`. Mark a tactic's command as `automatic`."""
        actor = self.game.actor
        result = self._attempt(command, answers)
        if not (result.refusal or result.question):
            self.note(command, result, actor.id if actor else "", caption=caption, automatic=automatic)
        return result

    def _attempt(self, command: Command, answers: Answers | None) -> Result:
        """A fault in the scenario, such as triggers that never end, leaves the game as it was."""
        try:
            return self.game.apply(command, answers)
        except ScenarioError as error:
            self.history.seek(self.game, self.position)
            raise FileError.of(self.loaded.path, str(error)) from None

    def add_token(self, token: Table, answers: Answers | None = None) -> Result:
        """Brings in a new token, given by a scenario's keys, in the free cell nearest to its `at`."""
        teams = {plain(team): team for team in self.game.teams}
        if team := teams.get(plain(str(token.get("team", "party")))):
            token = token | {"team": team}
        newcomer, picture = newcomer_from(token, self.loaded.bestiary)
        creature, game = newcomer.creature, self.game
        if creature.id in game.indices or game.world.craft(creature.id):
            raise FileError.of("token", f'there is already a token or platform "{creature.id}"')
        if len(game.bodies) >= MOST_TOKENS:
            raise FileError.of("token", f"there are {MOST_TOKENS} tokens already, which is the limit")
        pictures = token_pictures([replace(creature, picture=picture)])
        newcomer = replace(newcomer, picture=pictures.get(creature.id, b""))
        actor, command = game.actor, Enter(creature.id, creature.start.low)
        game.enlist(creature)
        result = self._attempt(command, answers)
        if result.refusal or result.question:
            self.history.seek(game, self.position)
        else:
            self.note(command, result, actor.id if actor else "", newcomer=newcomer)
        return result

    def note(
        self,
        command: Command,
        result: Result,
        actor: str,
        *,
        caption: str = "",
        automatic: bool = False,
        newcomer: Newcomer | None = None,
    ) -> None:
        """Records a command that has just been applied to `game`."""
        changes = difference(self._state, self.game.snapshot())
        self._state = patched(self._state, changes)
        snapshot = None if (self.position + 1) % SNAPSHOT_EVERY else self._state
        step = step_document(command, result.answers)
        entry = Entry(step, actor, list(result.events), changes, caption, automatic, newcomer, result.refusal, snapshot)
        self.history.entries[self.position :] = [entry]
        self.position += 1
        self._keep_journal()

    def seek(self, position: int) -> None:
        """Undoes or redoes any number of commands."""
        self.history.seek(self.game, position)
        self.position, self._state = position, self.history.state_at(position)
        self._keep_journal()

    def undo(self) -> Entry | None:
        """The command that was taken back, if there was one."""
        entry = self.last
        if entry:
            self.seek(self.position - 1)
        return entry

    def redo(self) -> Entry | None:
        if not self.can_redo:
            return None
        self.seek(self.position + 1)
        return self.last

    def save(self, path: Path | str | None = None) -> None:
        """Writes the commands that stand, by default where it was last saved."""
        path = path or self.path
        if path is None:
            raise ValueError("a game that has never been saved needs a path")
        write_recording(self.recording, path)
        self.path, self._saved = Path(path), self.last

    def _keep_journal(self) -> None:
        if self.journal:
            self.journal.follow(self.history, self.position)

    def close(self, keep: bool = False) -> None:
        """Ends the journal. With `keep`, the game is offered back at the next start."""
        if self.journal:
            self.journal.close(keep)
