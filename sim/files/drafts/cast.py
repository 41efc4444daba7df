"""A draft's tokens, with those of the files that it includes, as far as their mistakes allow."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sim.engine.spec import Creature
from sim.files.data import Table, get, listed, put, without
from sim.files.drafts.keys import box_of
from sim.files.errors import FileError
from sim.files.scenarios.bestiary import Bestiary
from sim.files.scenarios.parts import Parts
from sim.files.scenarios.places import Where
from sim.files.scenarios.spec import PartSpec
from sim.files.scenarios.tokens import build_tokens, shown_name
from sim.files.source import Source
from sim.grid.model import Box
from sim.text import plain

CAST_KEYS = ("include", "bestiary", "creature", "condition", "team", "token")
PLACE_KEYS = ("at", "from", "to")


@dataclass(frozen=True, eq=False)
class Member:
    """One entry of `token`, which may stand for several creatures."""

    id: str
    index: int | None  # in the draft's own list; None if only an included file has it
    keys: Table  # its own, over those of included files
    box: Box | None  # where it starts
    creatures: list[Creature]  # none if it has a mistake


class Cast:
    def __init__(self, keys: Table, path: Path) -> None:
        self._keys = {key: keys[key] for key in CAST_KEYS if key in keys}
        self._parts = parts = _sound_parts(self._keys, path)
        self._included = _sound_parts(without(self._keys, "token", "team"), path)
        self.bestiary = Bestiary([*parts.shelves, *parts.own_shelves])
        self.teams = {str(team.where().place[-1]): team.as_written() for team in parts.teams.values()}
        self.files = [*parts.files_read]
        own = [token if isinstance(token, dict) else {} for token in listed(keys, ("token",))]
        ids = [str(token.get("id", "")) for token in own]
        taken_over = set(map(plain, ids))
        self.members = [self._member(id_, None, {}) for id_ in self._included.tokens if plain(id_) not in taken_over]
        self.members += [self._member(id_, n, own[n]) for n, id_ in enumerate(ids)]

    def fits(self, keys: Table) -> bool:
        return all(keys.get(key) is self._keys.get(key) for key in CAST_KEYS)

    def included(self, id_: str) -> Table:
        """What included files say of a token."""
        found = (token for name, token in self._included.tokens.items() if plain(name) == plain(id_))
        return next((token.as_written() for token in found), {})

    def inherited(self, token: Table) -> Table:
        """The keys that a token has without writing them: its bestiary entry's, then those of included files."""
        included, entry = self.included(str(token.get("id", ""))), {}
        with suppress(FileError):
            entry = self.bestiary.find(str((included | token).get("creature", ""))).document
        return without(entry, "name", "index") | included

    def _member(self, id_: str, index: int | None, own: Table) -> Member:
        included = self.included(id_)
        keys = (without(included, *PLACE_KEYS) if own.keys() & set(PLACE_KEYS) else included) | own
        team = self._parts.teams.get(plain(str(keys.get("team", "party"))))
        creatures = []
        if token := self._parts.tokens.get(str(included.get("id", id_)).strip()):
            with suppress(FileError):
                creatures = build_tokens(token, team, self.bestiary, None)
        return Member(id_, index, keys, box_of(keys) or box_of(team and team.as_written()), creatures)


def name_of(member: Member) -> str:
    return str(member.keys.get("name") or shown_name(member.id or "?"))


def _sound_parts(keys: Table, path: Path) -> Parts:
    """Entries with a mistake are set aside until the rest can be read."""
    while True:
        where = Where(Source(path, keys))
        try:
            return Parts(where.read(PartSpec), where)
        except FileError as error:
            place = error.problems[0].place[:2] if error.problems[0].file == str(path) else ()
            if place and get(keys, place) is not None:
                keys = put(keys, place, None)
            else:
                keys = without(keys, next(key for key in (*place[:1], *CAST_KEYS) if key in keys))
