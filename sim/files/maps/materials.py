"""S2: the materials of a map, by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from sim.files.errors import Place, unknown
from sim.files.maps.spec import MATERIAL_FLAGS, MOST_MATERIALS, MaterialSpec
from sim.grid.model import MATERIALS, Material
from sim.text import plain

PLAIN = Material("plain", (150, 150, 150))  # what a material that is like no other starts from
_BUILT_IN = {material.name for material in MATERIALS}


class Palette:
    """The inherited materials, with those that a map defines or changes."""

    def __init__(
        self, inherited: Sequence[Material], specs: Mapping[str, MaterialSpec], complain: Callable[[Place, str], None]
    ) -> None:
        self.complain = complain
        self.materials = list(inherited)
        self.indexes = {plain(material.name): index for index, material in enumerate(inherited)}
        waiting: dict[int, tuple[str, MaterialSpec]] = {}
        for name, spec in specs.items():
            index = self.indexes.setdefault(plain(name), len(self.materials))
            if index in waiting:
                complain(("materials", name), f'is the same name as "{waiting[index][0]}"')
            elif index == len(self.materials):
                self.materials.append(replace(PLAIN, name=name))
            waiting[index] = name, spec
        if len(self.materials) > len(MATERIALS) + MOST_MATERIALS:
            complain(("materials",), f"with the base map's, these are over the limit of {MOST_MATERIALS:,}")
        while waiting:
            self._define_chain(waiting)

    def index(self, name: str, place: Place) -> int:
        if (index := self.indexes.get(name, self.indexes.get(plain(name)))) is None:
            self.complain(place, unknown("material", name, (material.name for material in self.materials)))
        return index or 0

    def _define_chain(self, waiting: dict[int, tuple[str, MaterialSpec]]) -> None:
        """Define the first waiting material, after any waiting ones that it is like."""
        chain = {}
        index = next(iter(waiting))
        while index in waiting:
            name, spec = waiting.pop(index)
            like = self.index(spec.like, ("materials", name, "like")) if spec.like else index
            chain[index] = name, spec, like
            if spec.like and like in chain:
                self.complain(("materials", name, "like"), "leads back to this material")
            index = like
        for index, (name, spec, like) in reversed(chain.items()):
            changes = spec.model_dump(exclude_none=True, exclude={"like"})
            old = self.materials[index]
            new = self.materials[index] = replace(self.materials[like], name=old.name, **changes)
            if old.name in _BUILT_IN and any(getattr(new, flag) != getattr(old, flag) for flag in MATERIAL_FLAGS):
                self.complain(("materials", name), "a built-in material can change only its colour; define a new one")
