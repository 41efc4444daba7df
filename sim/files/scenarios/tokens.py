"""From a token's keys, laid over its bestiary entry and its team's settings, to the engine's Creatures."""

import re
from dataclasses import replace
from pathlib import Path

from sim.engine import terms
from sim.engine.condition_table import CONDITIONS
from sim.engine.spec import Action, Creature, Infliction, Origin, Pool, Routine, Teleporter
from sim.files.data import Table
from sim.files.errors import FileError, is_slip, unknown
from sim.files.maps.build import find_picture
from sim.files.scenarios.actions import build_action, build_inflictions
from sim.files.scenarios.bestiary import Bestiary
from sim.files.scenarios.fields import DAMAGE_TYPES, REFRESHES
from sim.files.scenarios.places import Layers, Names, Where, refuse_twins
from sim.files.scenarios.scope import box_on_map, cell_on_map
from sim.files.scenarios.spec import TeamSpec
from sim.files.scenarios.token_spec import OTHER_SKILLS, SpeedSpec, TokenSpec
from sim.files.source import Source
from sim.grid.model import SIZES, Box, Cell
from sim.text import plain

DEFAULT_WALK = 30
PLACE_KEYS = ("at", "start", "to")
_DEFENCES = {*DAMAGE_TYPES, *(f"nonmagical {each}" for each in DAMAGE_TYPES), *CONDITIONS}


def creature_from(document: Table, bestiary: Bestiary | None = None, label: Path | str = "token") -> Creature:
    """One token, such as {"id": "brute", "creature": "ogre", "at": [3, 4, 0]}, apart from any scenario."""
    where = Where(Source(Path(label), document))
    token = Layers(TokenSpec)
    token.lay(where.read(TokenSpec), where)
    if "count" in token.keys:
        raise where.at("count").error("cannot be given for a single token")
    return build_tokens(token, None, bestiary or Bestiary(), None)[0]


def bestiary_creature(name: str, bestiary: Bestiary) -> Creature:
    """A bestiary's entry as the engine would play it, for showing or checking."""
    name = bestiary.find(name).name
    return creature_from({"id": name, "name": name, "creature": name, "at": [0, 0, 0]}, bestiary)


def build_tokens(
    own: Layers[TokenSpec], team: Layers[TeamSpec] | None, bestiary: Bestiary, size: Cell | None
) -> list[Creature]:
    """One creature or, with a `count`, that many. `size` is the map's, if there is one."""
    token = _over_defaults(own, team, bestiary)
    spec = token.merged()
    if spec.wounds >= spec.hp:
        raise token.where("wounds").error(f"should be less than its hp, which is {spec.hp}")
    creature = _creature(spec, token, _start(spec, token, size), bestiary)
    _check_defences(spec, token, bestiary)
    if spec.count is None:
        return [creature]
    return [replace(creature, id=f"{spec.id}{n}", name=f"{creature.name} {n}") for n in range(1, spec.count + 1)]


def _over_defaults(own: Layers[TokenSpec], team: Layers[TeamSpec] | None, bestiary: Bestiary) -> Layers[TokenSpec]:
    token = Layers(TokenSpec)
    if "creature" in own.keys:
        entry = bestiary.find(*own.keys["creature"])
        token.lay(entry.spec, entry.where)
        token.forget("name", "index")
        # What the token replaces takes with it whatever would overrule or refer to the old value.
        if "speed" in own.keys:
            token.forget("origin")
        if "attacks" in own.keys or ("actions" in own.keys and not _still_fits(entry.spec.multiattack, own)):
            token.forget("multiattack")
    if team:
        token.keys |= team.keys
        token.forget("surprised", *(PLACE_KEYS if own.keys.keys() & set(PLACE_KEYS) else ()))
    token.keys |= own.keys
    token.top = own.top
    return token


def _still_fits(routines: list[list[str]], own: Layers[TokenSpec]) -> bool:
    actions = Names("action", (action.name for action in own.merged().actions))
    return all(name in actions for routine in routines for slot in routine for name in slot.split("|"))


def _start(spec: TokenSpec, token: Layers[TokenSpec], size: Cell | None) -> Box:
    if spec.at and spec.count is not None:
        how = f'--set "token.{spec.id}.from={list(spec.at)}" --set "token.{spec.id}.to=[x, y, z]"'
        raise token.where("count").error(f'needs a start box, "from" and "to", in place of "at": in the file, or {how}')
    if spec.at:
        at = cell_on_map(spec.at, size, token.where("at")) if size else spec.at
        return Box(at, at)
    corner = token.where("start" if spec.start else "to")
    box = box_on_map(spec, size, Where(corner.source, corner.place[:-1])) if size else spec.corners()
    if box is None:
        raise token.where().at("at").error('is missing: a token needs "at", or "from" and "to" of its own or its team')
    return box


def _check_defences(spec: TokenSpec, token: Layers[TokenSpec], bestiary: Bestiary) -> None:
    for key in ("resists", "vulnerable", "immune"):
        for n, word in enumerate(getattr(spec, key)):
            if is_slip(word, _DEFENCES):
                where = token.where(key).at(n)
                try:
                    bestiary.condition(word, where)
                except FileError:
                    raise where.error(unknown("damage type or condition", word, _DEFENCES)) from None


def shown_name(id_: str) -> str:
    """An id as a name: ana is Ana, and red_guard2 is Red guard 2."""
    words = re.sub(r"(?<=[^\W\d]{2})(?=\d+$)", " ", id_.replace("_", " ")).strip() or id_
    return words[0].upper() + words[1:]


def _creature(spec: TokenSpec, token: Layers[TokenSpec], start: Box, bestiary: Bestiary) -> Creature:
    size = SIZES.index(spec.size)
    scores = [spec.strength, spec.dex, spec.con, spec.intelligence, spec.wis, spec.cha]
    modifiers = [(score - 10) // 2 for score in scores]
    speed = spec.speed or SpeedSpec.model_construct(walk=DEFAULT_WALK)
    pools, listed = Names("pool", spec.pools), token.where("actions")
    refuse_twins("an action named", ((each.name, listed.at(n, "name")) for n, each in enumerate(spec.actions)))
    traits = [bestiary.use_condition(each, token.where("traits").at(n)) for n, each in enumerate(spec.traits)]
    actions = [build_action(each, listed.at(n), pools, bestiary) for n, each in enumerate(spec.actions)]
    conditions = build_inflictions(spec.conditions, token.where("conditions"), bestiary)
    idle_skills = [skill for skill in spec.skills if skill in OTHER_SKILLS]
    origin, picture = spec.origin, token.where("picture")
    return Creature(
        id=spec.id,
        start=start,
        name=spec.name or shown_name(spec.id),
        team=terms.NEUTRAL_TEAM if plain(spec.team) == terms.NEUTRAL_TEAM else spec.team,
        kind=terms.KINDS.index(spec.kind),
        size=size,
        height=int(spec.height or terms.DEFAULT_HEIGHTS[size]),
        weight=max(1, int(spec.weight or terms.DEFAULT_WEIGHTS[size])),
        scores=scores,
        saves=[spec.saves.get(ability, modifiers[n]) for n, ability in enumerate(terms.ABILITIES)],
        athletics=spec.skills.get("athletics", modifiers[terms.STR]),
        acrobatics=spec.skills.get("acrobatics", modifiers[terms.DEX]),
        initiative=modifiers[terms.DEX] if spec.initiative is None else spec.initiative,
        ac=spec.ac,
        hp=spec.hp,
        shield=spec.shield,
        wounds=spec.wounds,
        hit_dice=spec.hit_dice.count if spec.hit_dice else 0,
        hit_die=spec.hit_dice.sides if spec.hit_dice else 8,
        walk=speed.walk,
        fly=speed.fly,
        swim=speed.swim,
        climb=speed.climb,
        hover=speed.hover,
        origin=Origin(origin.body, origin.atmosphere, frozenset(origin.factors), frozenset(origin.traits))
        if origin
        else None,
        mounted=spec.mounted,
        magnetic=spec.magnetic,
        thrust=spec.thrust,
        velocity=spec.velocity,
        teleport=_teleporter(spec),
        restoration=int(spec.kind == "risen") if spec.restoration is None else spec.restoration,
        actions=actions,
        routines=_routines(spec, actions, token.where("multiattack")),
        pools=[Pool(name, pool.size, REFRESHES.index(pool.refresh)) for name, pool in spec.pools.items()],
        resists=frozenset(spec.resists),
        vulnerable=frozenset(spec.vulnerable),
        immune=frozenset(spec.immune),
        traits=traits,
        conditions=[Infliction(CONDITIONS["prone"]), *conditions] if spec.prone else conditions,
        reserve=spec.reserve,
        hidden=spec.hidden,
        tactic=spec.tactic or "",
        target_choice=terms.TARGET_CHOICES.index(spec.target) if spec.target else -1,
        picture=str(find_picture(picture.source, spec.picture, picture.place)) if spec.picture else "",
        unmodelled=spec.unmodelled + ([f"Skills: {', '.join(idle_skills)}"] if idle_skills else []),
    )


def _teleporter(spec: TokenSpec) -> Teleporter | None:
    keys = spec.teleport
    if keys is None:
        return None
    feet = keys.cost if isinstance(keys.cost, int) else 0
    refresh = REFRESHES.index(keys.refresh)
    return Teleporter(keys.range, keys.through_walls, feet, keys.cost == "all", keys.sight, keys.uses or 0, refresh)


def _routines(spec: TokenSpec, actions: list[Action], where: Where) -> list[Routine]:
    bits = {action.name: 1 << n for n, action in enumerate(actions)}
    names = Names("action", bits)

    def slot(choices: str) -> int:
        return sum({bits[names.find(name.strip(), where)] for name in choices.split("|")})

    routines = [Routine([slot(choices) for choices in routine]) for routine in spec.multiattack]
    if spec.attacks > 1:
        weapons = (each for each in actions if each.attack_roll and each.cost == terms.ACTION and each.pool < 0)
        routines.append(Routine([sum(bits[each.name] for each in weapons)] * spec.attacks))
    return routines
