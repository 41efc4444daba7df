"""One fight: its state, and the single way to change it."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from sim.engine import snapshots, start
from sim.engine.body import Body, Effect
from sim.engine.bounds import Bounds
from sim.engine.command import Answers, Command, Refusal, Result
from sim.engine.condition_table import CONDITIONS
from sim.engine.edge import Edge
from sim.engine.events import Event, Overruled, Roll
from sim.engine.lines import Ray
from sim.engine.luck import Luck, Unanswered
from sim.engine.memo import MASK, Memo
from sim.engine.rules import goals, gravity, triggers, turns
from sim.engine.scenario import Scenario
from sim.engine.search import Search
from sim.engine.sheet import Sheet
from sim.engine.spec import Creature
from sim.engine.steps import Mover
from sim.engine.terms import BRING, NEUTRAL_TEAM, NOBODY, ON_ENTRY
from sim.engine.world import World

CACHE_BITS: Final = 17


@final
class Game:
    """Fight number `fight` of a scenario, with its first turn begun. Without a `seed` it has the scenario's."""

    def __init__(
        self, scenario: Scenario, seed: int | None = None, fight: i64 = 0, cache_bits: i64 = CACHE_BITS
    ) -> None:
        self.scenario: Final = scenario
        self.rules: Final = scenario.rules
        self.world: Final = World(scenario.grid)
        self.terrain: Final = self.world.terrain
        self.conditions = CONDITIONS | {condition.name: condition for condition in scenario.conditions}
        self.teams: list[str] = []
        self.sheets: list[Sheet] = []
        self.indices: dict[str, int] = {}
        self.goal_boxes = [Bounds(goal.box) for goal in scenario.goals]
        self.trigger_boxes = [Bounds(trigger.box) for trigger in scenario.triggers]
        self.watches_entries = any(trigger.cue == ON_ENTRY for trigger in scenario.triggers)
        self.awaits_arrivals = any(goal.kind == BRING for goal in scenario.goals)

        # Scratch space and caches, which outlive a fight.
        self.occupants = vec[i16]([0] * len(self.terrain.cells))  # 1 + the index of the body in each cell
        self.mover: Final = Mover(self.world, self.rules.diagonals, self.occupants)
        self.search: Final = Search(self.mover)
        self.ray: Final = Ray()
        self.edge: Final = Edge()
        self.sights: Final = Memo(cache_bits + 2)
        self.changes: i64 = 0  # goes up whenever a body moves, falls or rises

        # The state.
        self.seed: i64 = 0
        self.fight: i64 = 0
        self.luck = Luck(0, 0)
        self.bodies: list[Body] = []
        self.order: list[Body] = []
        self.effects: list[Effect] = []
        self.actor: Body | None = None
        self.slot: i64 = 0
        self.round: i64 = 0
        self.tick: i64 = 0
        self.turns: i64 = 0
        self.over = False
        self.winner = ""  # empty for a draw
        self.last_round: i64 = 0  # in which it was decided
        self.progress = vec[i64]()  # rounds held, for each goal
        self.fired = vec[i64]()  # times run, for each trigger

        # Work that the last change left to do.
        self.unsettled = False  # something may have lost its support
        self.entangled = False  # something leans on or holds another
        self.restless = False  # something may be drifting, or in mid-fall
        self.unjudged = False
        self.cued: list[int] = []
        self.stirred = False  # something changed as time passed

        # The command under way.
        self.events: list[Event] = []
        self.telling = True
        self.tallying = True
        self.mapping = True  # a tally reads where each turn begins
        self.natural: i64 = 0  # the face that counted in the last d20 roll
        self.roll = Roll([], 0, [], 0, [], [])  # all of that roll, if it is being told
        self.previewing = False
        self.forced = False
        self.ruled_edge: i64 = 0
        self.ruled_bonus: i64 = 0
        self.moving: i64 = NOBODY
        self.waiting = False
        self.resting = False

        self.opening: list[Event] = []
        for creature in scenario.creatures:
            self.enlist(creature)
        self.reset(scenario.seed if seed is None else i64(seed & MASK), fight)

    def enlist(self, creature: Creature) -> None:
        """Add a creature to the reserve, from where `Enter` brings it in. Its id must be new."""
        if creature.id in self.indices:
            raise ValueError(f"there is already a token {creature.id!r}")
        if creature.team != NEUTRAL_TEAM and creature.team not in self.teams:
            self.teams.append(creature.team)
        sheet = Sheet(creature, self.team_index(creature.team), self.scenario)
        for terms in [*creature.conditions, *start.inflictions(creature)]:
            self.conditions.setdefault(terms.condition.name, terms.condition)
        self.indices[creature.id] = len(self.sheets)
        self.bodies.append(Body(len(self.sheets), sheet))
        self.sheets.append(sheet)

    def muster(self, creatures: list[Creature]) -> None:
        """Have just these creatures, as when an `enlist` is undone. Restore a snapshot next."""
        start.clear(self)
        self.conditions = CONDITIONS | {condition.name: condition for condition in self.scenario.conditions}
        self.teams, self.sheets, self.bodies, self.indices = [], [], [], {}
        for creature in creatures:
            self.enlist(creature)

    def reset(self, seed: i64, fight: i64, survivors: list[Body] | None = None) -> None:
        """Start afresh, keeping the caches. `survivors` bring their state from an earlier encounter (E7)."""
        self.seed, self.fight = seed, fight
        self.luck = Luck(seed, fight)
        if self.tallying:
            self.events = []
        if self.telling:
            self.luck.record(None)
        start.begin(self, survivors)
        self.opening = self.events

    def team_index(self, team: str) -> i64:
        return self.teams.index(team) if team in self.teams else NOBODY

    def find(self, id: str) -> Body | None:
        index: i64 = self.indices.get(id, NOBODY)
        return None if index == NOBODY else self.bodies[index]

    def body(self, id: str) -> Body:
        return self.bodies[self.indices[id]]

    def apply(self, command: Command, answers: Answers | None = None) -> Result:
        """Do a command and say what happened. If `answers` run out, nothing changes and the result has a question."""
        before = None if answers is None else self.snapshot()
        self.events = []
        self.luck.record(answers)
        try:
            refusal = self.perform(command)
        except Unanswered as unanswered:
            assert before is not None
            used = Answers(self.luck.faces, self.luck.choices)
            self.restore(before)
            return Result([], used, None, unanswered.question)
        finally:
            self.luck.given = None
        return Result(self.events, Answers(self.luck.faces, self.luck.choices), refusal)

    def perform(self, command: Command) -> Refusal | None:
        """`apply` without its wrapping: the events are added to `events`."""
        actor = self.actor
        refusal = command.carry_out(self)
        if refusal is None:
            if actor is not None and not command.keeps_run_up():
                actor.run_up = 0
            self.follow_up()
            if self.actor is None and self.order:  # the first creature has come onto an empty map
                turns.open_first_slot(self)
        return refusal

    def check(self, command: Command) -> Refusal | None:
        """Whether a command would be refused. Nothing changes and no die is drawn."""
        self.previewing = True
        try:
            return command.carry_out(self)
        finally:
            self.previewing = False

    def stops(self, refusal: Refusal | None) -> bool:
        """The gate between a command's checks and its effects, which only the Architect can force (E6)."""
        if self.previewing:
            return True
        if refusal is None:
            return False
        if self.forced and self.telling:
            self.events.append(Overruled(refusal.rule, refusal.reason))
        return not self.forced

    def follow_up(self) -> None:
        """Falls, then triggers, then the verdict."""
        if self.unsettled:
            gravity.settle_all(self)
        if self.cued:
            triggers.run_cued(self)
        if self.unjudged:
            goals.judge(self)

    def snapshot(self) -> snapshots.Snapshot:
        """The whole state as plain data, fit for JSON."""
        return snapshots.take(self)

    def restore(self, snapshot: snapshots.Snapshot) -> None:
        snapshots.restore(self, snapshot)
