"""Everything in a scenario that a step, goal or trigger may name."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from sim.engine.condition_table import CONDITIONS
from sim.engine.scenario import Scenario
from sim.engine.terms import SELF
from sim.files.maps.spec import WHOLE_MAP
from sim.files.scenarios.bestiary import Bestiary
from sim.files.scenarios.fields import MaybeBox
from sim.files.scenarios.places import Names, Where
from sim.files.schema import off_map
from sim.grid.model import Box, Cell
from sim.text import plain


def cell_on_map(cell: Cell, size: Cell, where: Where) -> Cell:
    if message := off_map(cell, size):
        raise where.error(message)
    return cell


def box_on_map(table: MaybeBox, size: Cell, where: Where) -> Box | None:
    if table.to and not table.start:
        raise where.at("to").error('needs a "from"')
    for key, corner in (("from", table.start), ("to", table.to)):
        if corner:
            cell_on_map(corner, size, where.at(key))
    return table.corners()


class Scope:
    """`groups` are the ids that each token with a count became. A `bestiary` supplies conditions not yet in use."""

    def __init__(
        self, scenario: Scenario, groups: Mapping[str, Sequence[str]] | None = None, bestiary: Bestiary | None = None
    ) -> None:
        self.scenario, self.groups, self.bestiary = scenario, groups or {}, bestiary
        self.size = scenario.grid.size
        grid, creatures = scenario.grid, scenario.creatures
        named: dict[str, Iterable[str | None]] = {
            "token": (each.id for each in creatures),
            "token or platform": [*(each.id for each in creatures), *(each.id for each in grid.platforms)],
            "group": self.groups,
            "team": (each.team for each in creatures),
            "action": (action.name for each in creatures for action in each.actions),
            "door": (each.id for each in grid.barriers if each.kind == "door"),
            "network": (each.id for each in grid.networks),
            "node": (node.id for each in grid.networks for node in each.nodes),
            "field": [WHOLE_MAP, *(each.id for each in grid.fields)],
            "zone": [WHOLE_MAP, *(each.id for each in grid.zones)],
            "platform": (each.id for each in grid.platforms),
            "switch": (each.id for each in scenario.switches),
            "condition": [*CONDITIONS, *(each.name for each in scenario.conditions)],
        }
        self.names = {what: Names(what, filter(None, names)) for what, names in named.items()}

    @cached_property
    def aimless_actions(self) -> set[str]:
        """The plain names of those that need no target."""
        return {plain(action.name) for each in self.scenario.creatures for action in each.actions if action.aim == SELF}

    def find(self, what: str, word: str, where: Where) -> str:
        if what == "condition" and self.bestiary:
            return self.bestiary.condition(word, where).name
        if what == "action" and word not in (actions := self.names[what]).names and word in actions:
            return actions.alike[plain(word)][0]  # any token's spelling will do until the step is played
        if what.startswith("token") and (members := self.members(word, where)):
            raise where.error(f'"{word}" has a count; name one of its tokens, such as "{members[0]}"')
        return self.names[what].find(word, where)

    def members(self, word: str, where: Where) -> Sequence[str] | None:
        """The tokens of a group, if the word names one."""
        groups = self.names["group"]
        return self.groups[groups.find(word, where)] if word in groups and word not in self.names["token"] else None

    def cell(self, cell: Cell, where: Where) -> Cell:
        return cell_on_map(cell, self.size, where)
