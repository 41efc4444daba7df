"""From a scenario's keys to the engine's Scenario and its script, with every check that needs more than one key."""

from sim.engine import terms
from sim.engine.scenario import Goal, Rules, Scenario, Switch, Trigger
from sim.engine.spec import Creature
from sim.files.data import Table
from sim.files.errors import suggest
from sim.files.scenarios.bestiary import Bestiary
from sim.files.scenarios.fields import MOST_TOKENS
from sim.files.scenarios.parts import Parts
from sim.files.scenarios.places import Mistakes, Names, Where, refuse_twins
from sim.files.scenarios.scope import Scope, box_on_map, cell_on_map
from sim.files.scenarios.spec import GoalSpec, ScenarioSpec, TriggerSpec
from sim.files.scenarios.steps import Step, read_step, read_trigger_step
from sim.files.scenarios.tokens import build_tokens
from sim.files.schema import FORMAT_VERSION
from sim.grid.model import BODY_GRAVITY, Grid
from sim.text import plain


class Encounter:
    """One scenario, built. It keeps where each token was written, and what its document needs."""

    def __init__(self, spec: ScenarioSpec, where: Where, grid: Grid, fallback: Bestiary | None = None) -> None:
        self.where, self.fight = where, spec.fight
        self.parts = parts = Parts(spec, where)
        self.bestiary = Bestiary([*(fallback.shelves if fallback else ()), *parts.shelves, *parts.own_shelves])
        self.token_places: dict[str, Where] = {}
        self.script: list[Step] = []
        self.scenario = Scenario(grid, seed=spec.seed, listed=spec.initiative == "listed", rules=self._rules())
        self.scenario.name = spec.name or grid.name or where.source.stem
        self._groups: dict[str, list[str]] = {}
        self._mistakes = Mistakes()
        self._add_conditions()
        self._add_tokens()
        self._add_switches(spec)
        self._mistakes.raise_any()  # a token that is missing would make a mistake of each step that names it
        scope = Scope(self.scenario, self._groups, self.bestiary)
        self._add_teams(scope)
        self._add_story(spec, scope)
        self._mistakes.raise_any()
        self.scenario.conditions = sorted(self.bestiary.conditions.values(), key=lambda condition: condition.name)

    def _rules(self) -> Rules:
        keys = {name: value for name, (value, _) in self.parts.rules.keys.items() if value is not None}
        if "diagonals" in keys:
            keys["diagonals"] = terms.DIAGONALS.index(keys["diagonals"])
        return Rules(**keys)

    def _add_conditions(self) -> None:
        for shelf in self.parts.own_shelves:
            for name, where in shelf.conditions.items():
                self.bestiary.condition(name, where)

    def _add_tokens(self) -> None:
        grid, creatures = self.scenario.grid, self.scenario.creatures
        platforms = {platform.id for platform in grid.platforms}
        counts = [token.keys["count"][0] if "count" in token.keys else 1 for token in self.parts.tokens.values()]
        if (total := sum(1 if count is None else count for count in counts)) > MOST_TOKENS:
            raise self.where.at("token").error(f"{total:,} tokens are over the limit of {MOST_TOKENS}")
        self._teams: dict[str, str] = {}
        for id_, token in self.parts.tokens.items():
            written = token.keys["team"][0] if "team" in token.keys else "party"
            team = self._teams.setdefault(plain(written), written)
            with self._mistakes.noted():
                built = build_tokens(token, self.parts.teams.get(plain(team)), self.bestiary, grid.size)
                if "count" in token.keys:
                    self._groups[id_] = [creature.id for creature in built]
                for creature in built:
                    if creature.id in self.token_places or creature.id in platforms:
                        raise token.where("id").error(f'there is already a token or platform "{creature.id}"')
                    self._check_origin(creature, token.where("origin"))
                    creature.team = creature.team if creature.team == terms.NEUTRAL_TEAM else team
                    self.token_places[creature.id] = token.where("at" if "at" in token.keys else "start")
                creatures.extend(built)

    def _check_origin(self, creature: Creature, where: Where) -> None:
        if creature.origin is None:
            return
        home, here, table = creature.origin.body, self.scenario.grid.body, self.scenario.rules.base_speed
        if here not in table.get(home, {}) and home != here and not {home, here} <= BODY_GRAVITY.keys():
            known = home in table or home in BODY_GRAVITY
            hint = "" if known else suggest(home, [*BODY_GRAVITY, *table])
            raise where.error(f'O1 has no speed for the body "{home}" without rules.base_speed.{home}.{here}{hint}')

    def _add_switches(self, spec: ScenarioSpec) -> None:
        where, size = self.where.at("switch"), self.scenario.grid.size
        refuse_twins("a switch with the id", ((each.id, where.at(n, "id")) for n, each in enumerate(spec.switch)))
        for n, switch in enumerate(spec.switch):
            with self._mistakes.noted():
                self.scenario.switches.append(Switch(switch.id, cell_on_map(switch.at, size, where.at(n, "at"))))

    def _add_teams(self, scope: Scope) -> None:
        peopled = scope.names["team"]
        scope.names["team"] = Names("team", [*peopled.names, *(t for t in self._teams.values() if t not in peopled)])
        for team in self.parts.teams.values():
            with self._mistakes.noted():
                name = scope.find("team", str(team.where().place[-1]), team.where())
                if team.merged().surprised:
                    self.scenario.surprised.append(name)

    def _add_story(self, spec: ScenarioSpec, scope: Scope) -> None:
        for n, goal in enumerate(spec.goal):
            with self._mistakes.noted():
                self.scenario.goals.append(_goal(goal, self.where.at("goal", n), scope))
        for n, trigger in enumerate(spec.trigger):
            with self._mistakes.noted():
                self.scenario.triggers.append(_trigger(trigger, self.where.at("trigger", n), scope))
        for n in range(len(spec.script)):
            with self._mistakes.noted():
                self.script.append(read_step(self.where.at("script", n), scope))

    def keys(self) -> Table:
        """The scenario as one table that names no other file, but for its map."""
        parts, data = self.parts, self.where.data
        own = [entry for shelf in parts.own_shelves for entry in shelf.entries]
        creatures = self.bestiary.on_one_shelf([*own, *self.bestiary.used_creatures])
        gathered = {
            "rules": parts.rules.as_written(),
            "condition": [where.data for _, where in sorted(self.bestiary.used_conditions.items())],
            "creature": [without_picture(each) for each in creatures],
            "team": {str(team.where().place[-1]): team.as_written() for team in parts.teams.values()},
            "token": [without_picture(token.as_written()) for token in parts.tokens.values()],
        }
        kept = ("about", "seed", "fight", "initiative", "switch", "goal", "trigger", "script")
        keys = {"format": FORMAT_VERSION, "name": self.scenario.name} | {k: v for k, v in gathered.items() if v}
        return keys | {key: data[key] for key in kept if key in data}


def without_picture(table: Table) -> Table:
    return {key: value for key, value in table.items() if key != "picture"}


def _optional(what: str, word: str | None, where: Where, scope: Scope) -> str:
    return scope.find(what, word, where.at(what)) if word else ""


def _goal(spec: GoalSpec, where: Where, scope: Scope) -> Goal:
    team = scope.find("team", spec.team, where.at("team"))
    if team == terms.NEUTRAL_TEAM:
        raise where.at("team").error("the neutral team never wins, so it can have no goal")
    token, box = _optional("token", spec.token, where, scope), box_on_map(spec, scope.size, where)
    return Goal(team, terms.GOALS.index(spec.kind), token, box, spec.rounds, spec.by or 0)


def _trigger(spec: TriggerSpec, where: Where, scope: Scope) -> Trigger:
    return Trigger(
        cue=terms.CUES.index(spec.cue),
        steps=[each for n in range(len(spec.steps)) for each in read_trigger_step(where.at("steps", n), scope)],
        say=spec.say,
        round=spec.round or 0,
        token=_optional("token", spec.token, where, scope),
        team=_optional("team", spec.team, where, scope),
        box=box_on_map(spec, scope.size, where),
        switch=_optional("switch", spec.switch, where, scope),
        once=not spec.repeat,
    )
