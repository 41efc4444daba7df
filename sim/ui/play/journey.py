"""New games of a scenario, and the stages of a day (E7) one after another."""

import random

from sim.engine.events import TimePassed
from sim.engine.scenario import ScenarioError
from sim.engine.series import Course
from sim.files.errors import FileError
from sim.files.recordings import Session
from sim.files.scenarios.load import Loaded
from sim.story import Teller


class Journey:
    """Without a seed, here or in the scenario, each game has new dice."""

    def __init__(self, loaded: Loaded, seed: int | None = None) -> None:
        self.loaded, self._given = loaded, seed
        self.stage = 0
        self._course: Course | None = None

    def begin(self) -> Session:
        loaded = self.loaded
        self._seed = (loaded.scenario.seed or random.getrandbits(32)) if self._given is None else self._given
        self.stage = 0
        if loaded.day is None:
            return Session.start(loaded, self._seed, journal=True)
        self._course = Course(loaded.day, [stage.start() for stage in loaded.stages])
        return self._session(self._course)

    @property
    def goes_on(self) -> bool:
        return self._course is not None and self._course.goes_on(self.stage)

    def go_on(self) -> tuple[Session, list[str]]:
        """Takes the day's rests, and starts its next stage. The rests come in words, since neither log has them."""
        assert self._course
        self._course.rest(self.stage)
        game = self._course.games[self.stage]
        rests = [Teller(game.scenario).line(event).headline for event in game.events if isinstance(event, TimePassed)]
        self.stage += 1
        return self._session(self._course), rests

    def _session(self, course: Course) -> Session:
        stage = self.loaded.stages[self.stage]
        try:
            game = course.begin(self.stage, self._seed, 0)
        except ScenarioError as error:
            raise FileError.of(stage.path, str(error)) from None
        return Session.of(stage, game, carried=self.stage > 0, journal=True)
