"""A game's history in memory: what each command did, and the state after any number of them."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from sim.engine.command import Refusal
from sim.engine.events import Event
from sim.engine.game import Game
from sim.engine.scenario import Scenario
from sim.engine.snapshots import Snapshot
from sim.engine.spec import Creature
from sim.files.data import Table
from sim.files.disk import read_bytes
from sim.files.errors import FileError
from sim.files.recordings.changes import patched
from sim.files.scenarios.load import Loaded

SNAPSHOT_EVERY = 200  # commands


@dataclass(frozen=True)
class Newcomer:
    """A token that the Architect added. `document` has its keys, and the bestiary entries that they name."""

    creature: Creature
    document: Table
    picture: bytes = b""


@dataclass(frozen=True)
class Entry:
    """One command, as a script's step with the dice and reactions that it used, and what came of it."""

    step: Table
    actor: str  # the id of the token whose turn it was, or empty
    events: list[Event]
    changes: Snapshot
    caption: str = ""
    automatic: bool = False  # a tactic chose it
    newcomer: Newcomer | None = None
    refusal: Refusal | None = None  # only a script keeps the commands that were refused
    snapshot: Snapshot | None = None  # the whole state after it, now and then


@dataclass(frozen=True, eq=False)
class Setting:
    """All that comes before the first command."""

    loaded: Loaded
    state: Snapshot
    events: list[Event]
    pictures: dict[str, bytes]  # by token
    carried: bool = False  # its tokens bring their state from an earlier stage of a day

    @cached_property
    def document(self) -> Table:
        return self.loaded.document(script=False)


@dataclass(eq=False)
class Recording:
    """A position counts the commands done: 0 is the start, and `len(recording.entries)` the end."""

    setting: Setting
    entries: list[Entry] = field(default_factory=list)
    cut_short: bool = False  # its file ended in the middle of a command

    @property
    def loaded(self) -> Loaded:
        return self.setting.loaded

    @property
    def name(self) -> str:
        return self.loaded.name

    @property
    def scenario(self) -> Scenario:
        """With every token that was added on the way, so that `tell` has their names."""
        return replace(self.loaded.scenario, creatures=self.creatures(len(self.entries)))

    @property
    def events(self) -> list[Event]:
        return [*self.setting.events, *(event for entry in self.entries for event in entry.events)]

    @property
    def pictures(self) -> dict[str, bytes]:
        """The image file of each token that has one."""
        added = (entry.newcomer for entry in self.entries if entry.newcomer)
        return self.setting.pictures | {each.creature.id: each.picture for each in added if each.picture}

    def until(self, position: int) -> "Recording":
        """A copy that ends at a position."""
        return Recording(self.setting, self.entries[:position])

    def creatures(self, position: int) -> list[Creature]:
        added = [entry.newcomer.creature for entry in self.entries[:position] if entry.newcomer]
        return [*self.loaded.scenario.creatures, *added]

    def state_at(self, position: int) -> Snapshot:
        """The nearest snapshot before a position, with the changes since. No rule is run."""
        if not 0 <= position <= len(self.entries):
            raise IndexError(f"position {position} is not from 0 to {len(self.entries)}")
        base, state = position, None
        while base and (state := self.entries[base - 1].snapshot) is None:
            base -= 1
        state = state or self.setting.state
        for entry in self.entries[base:position]:
            state = patched(state, entry.changes)
        return state

    def game_at(self, position: int) -> Game:
        """A new game, as this one stood at a position."""
        game = blank_game(self.loaded, self.setting.state)
        self.seek(game, position)
        return game

    def seek(self, game: Game, position: int) -> None:
        """Puts a game of this scenario as this one stood at a position."""
        state, creatures = self.state_at(position), self.creatures(position)
        known = len(self.loaded.scenario.creatures)
        if [body.creature for body in game.bodies[known:]] != creatures[known:]:
            game.muster(creatures)
        try:
            game.restore(state)
        except (LookupError, OverflowError, TypeError, ValueError):
            raise FileError.of(self.loaded.path, f"is damaged: the state at step {position} is impossible") from None


def blank_game(loaded: Loaded, state: Snapshot) -> Game:
    """A game to restore states into."""
    return loaded.start(state["game"]["seed"], state["game"]["fight"])


def token_pictures(creatures: list[Creature]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for path in {each.picture for each in creatures if each.picture}:
        with suppress(FileError):  # a picture that has gone must not cost the game
            files[path] = read_bytes(Path(path))
    return {each.id: files[each.picture] for each in creatures if each.picture in files}
