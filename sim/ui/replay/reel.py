"""A recording being watched: where it stands, and the ways to move through it. It needs no window."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

from sim.engine import events as e
from sim.files.recordings import Recording
from sim.story import Teller
from sim.ui.dialogs import Dialog
from sim.ui.stage import Stage

PAUSE = 0.22  # seconds between commands
LETTERS_A_SECOND = 20  # a caption stays for long enough to be read


@dataclass(frozen=True)
class Mark:
    position: int  # just after the command in which it happened
    kind: str  # round, death or collision
    words: str


def marks_of(recording: Recording) -> list[Mark]:
    teller, marks = Teller(recording.scenario), []
    for position, events in enumerate([recording.setting.events, *(entry.events for entry in recording.entries)]):
        for event in events:
            if isinstance(event, e.RoundBegan):
                marks.append(Mark(position, "round", f"Round {event.round}"))
            elif isinstance(event, e.Collided):
                marks.append(Mark(position, "collision", teller.line(event).headline))
            elif isinstance(event, e.FateChanged) and event.fate in ("dead", "destroyed", "gone"):
                marks.append(Mark(position, "death", teller.line(event).headline))
    return marks


class Reel:
    """`game` stands at `position`, which counts the command that is being animated, if any."""

    def __init__(self, recording: Recording, push: Callable[[Dialog], object] | None = None) -> None:
        self.recording = recording
        self.length = len(recording.entries)
        self.game = recording.game_at(0)
        self.stage = Stage(recording, self.game, 0, push)
        self.stage.follows = False
        self.marks = marks_of(recording)
        self.playing = False
        self._held = False  # in the middle of a command
        self._shown_for = self._rested_for = 0.0
        ticks = (entry.changes.get("game", {}).get("tick", 0) for entry in recording.entries)
        self._ticks: list[int] = list(accumulate(ticks, max, initial=recording.setting.state["game"]["tick"]))

    @property
    def position(self) -> int:
        return self.stage.position

    @property
    def tick(self) -> int:
        return self.stage.tableau.tick

    @property
    def caption(self) -> str:
        return self.recording.entries[self.position - 1].caption if self.position else ""

    @property
    def at_end(self) -> bool:
        return self.position == self.length and not self.stage.busy

    def seek(self, position: int) -> None:
        position = min(max(position, 0), self.length)
        self.recording.seek(self.game, position)
        self.stage.show(self.game, position)
        self.playing = self._held = False
        self.stage.look_at_the_action()

    def _begin_next(self) -> None:
        position = self.position + 1
        self.recording.seek(self.game, position)
        self.stage.play(self.game, position)
        self._shown_for = self._rested_for = 0

    def play(self) -> None:
        if self.at_end:
            self.seek(0)
        self.playing, self._held = True, False

    def pause(self) -> None:
        self.playing, self._held = False, self.stage.busy

    def forward(self) -> None:
        """Plays one command, or the rest of the one that was paused."""
        if not self._held and self.position < self.length:
            self.stage.skip()
            self._begin_next()
        self.playing = self._held = False

    def back(self) -> None:
        self.seek(self.position - 1)

    def step_tick(self, ticks: int) -> None:
        self.seek_tick(self.tick + ticks)

    def seek_tick(self, tick: int) -> None:
        """Shows the moment at which the clock reaches a tick. A turn's own commands take no ticks."""
        position = bisect_left(self._ticks, tick)
        if not 0 < position <= self.length or self._ticks[position] == tick:
            self.seek(position)
            return
        if not (self.stage.busy and self.position == position):
            self.seek(position - 1)
            self._begin_next()
        assert self.stage.animation
        self.stage.time = self.stage.animation.time_of(tick)
        self.pause()

    def jump_to_mark(self, forward: bool) -> None:
        positions = [0, *(mark.position for mark in self.marks), self.length]
        if forward:
            self.seek(min((each for each in positions if each > self.position), default=self.length))
        else:
            self.seek(max((each for each in positions if each < self.position), default=0))

    def update(self, seconds: float) -> bool:
        """Returns whether anything has changed, or is about to."""
        moved = self.stage.update(seconds, paused=self._held)
        if not self.playing:
            return moved
        self._shown_for += seconds * self.stage.speed
        self._rested_for += 0 if self.stage.busy else seconds * self.stage.speed
        if self.at_end:
            self.playing = False
        elif self._rested_for >= PAUSE and self._shown_for >= min(len(self.caption) / LETTERS_A_SECOND, 12):
            self._begin_next()
        return True
