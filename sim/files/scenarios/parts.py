"""What a scenario and the files that it includes say, gathered into one."""

from pathlib import Path

from sim.files.scenarios.bestiary import Shelf, read_shelf
from sim.files.scenarios.fields import given
from sim.files.scenarios.places import Layers, Where, refuse_twins
from sim.files.scenarios.shipped import locate_from
from sim.files.scenarios.spec import PartSpec, RulesSpec, TeamSpec
from sim.files.scenarios.token_spec import TokenSpec
from sim.files.scenarios.tokens import PLACE_KEYS
from sim.files.source import read_toml
from sim.text import plain

MOST_NESTED = 16


class Parts:
    """Included files come first, so the file that includes them has the last word."""

    def __init__(self, spec: PartSpec, where: Where) -> None:
        self.shelves: list[Shelf] = []  # of bestiary files
        self.own_shelves: list[Shelf] = []  # written in the scenario or in a file that it includes
        self.rules = Layers(RulesSpec)
        self.teams: dict[str, Layers[TeamSpec]] = {}  # by plain name
        self.tokens: dict[str, Layers[TokenSpec]] = {}
        self.files_read: set[Path] = set()
        self._bestiaries: set[Path] = set()
        self._add(spec, where, ())

    def _add(self, spec: PartSpec, where: Where, callers: tuple[Path, ...]) -> None:
        for n, written in enumerate(spec.include):
            self._include(written, where.at("include", n), (*callers, where.source.path.resolve()))
        for n, written in enumerate(spec.bestiary):
            path = where.source.find(written, where.at("bestiary", n).place)
            if path.resolve() not in self._bestiaries:
                self._bestiaries.add(path.resolve())
                self.shelves.append(read_shelf(path))
        self.own_shelves.append(Shelf(where))
        if spec.rules:
            self.rules.lay(spec.rules, where.at("rules"))
        for written in where.data.get("team", ()):
            team = where.at("team", written).read(TeamSpec)  # `spec.team` has merged names that differ only in spaces
            layers = self.teams.setdefault(plain(written), Layers(TeamSpec))
            layers.forget(*(PLACE_KEYS if given(team, *PLACE_KEYS) else ()))
            layers.lay(team, where.at("team", written))
        self._add_tokens(spec.token, where.at("token"))

    def _add_tokens(self, tokens: list[TokenSpec], where: Where) -> None:
        refuse_twins("a token with the id", ((each.id, where.at(n, "id")) for n, each in enumerate(tokens)))
        included = {plain(id_): id_ for id_ in self.tokens}
        for n, token in enumerate(tokens):
            id_ = token.id if token.id in self.tokens else included.get(plain(token.id), token.id)
            layers = self.tokens.setdefault(id_, Layers(TokenSpec))
            first_spelling = {"id": layers.keys["id"]} if layers.keys else {}
            layers.forget(*(PLACE_KEYS if given(token, *PLACE_KEYS) else ()))
            layers.lay(token, where.at(n))
            layers.keys |= first_spelling

    def _include(self, written: str, where: Where, callers: tuple[Path, ...]) -> None:
        path = locate_from(written, where)
        real = path.resolve()
        if real in callers:
            circle = " -> ".join(each.name for each in (*callers, path))
            raise where.error(f"these files include each other in a circle: {circle}")
        if len(callers) > MOST_NESTED:
            raise where.error(f"is over the limit of {MOST_NESTED} files included in each other")
        if real not in self.files_read:
            self.files_read.add(real)
            part = Where(read_toml(path))
            if not part.data:
                raise part.error("is empty: there is nothing in it to include")
            self._add(part.read(PartSpec), part, callers)
