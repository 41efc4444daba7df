"""From an action's keys to the engine's Action, with the defaults that follow from its other keys."""

from sim.engine import terms
from sim.engine.spec import Action, Damage, Infliction, Outcome, Rider
from sim.files.scenarios.action_spec import AREAS, ActionSpec, InflictionSpec, OutcomeSpec, RiderSpec
from sim.files.scenarios.bestiary import Bestiary
from sim.files.scenarios.fields import REFRESHES
from sim.files.scenarios.places import Names, Where

DEFAULT_REACH = 5


def build_action(spec: ActionSpec, where: Where, pools: Names, bestiary: Bestiary) -> Action:
    area = next((name for name in AREAS if getattr(spec, name) is not None), None)
    extent = getattr(spec, area) if area else 0
    cost = spec.cost or ("reaction" if spec.when or spec.halves else "action")
    harms = spec.damage is not None or bool(spec.plus)
    aim = spec.aim or _likely_aim(spec, cost, harms)
    needs_no_roll = spec.always_hits or spec.save or area or aim != "enemy" or not harms
    ranges = spec.range or ([extent] if area in ("cone", "line") and spec.reach is None else [0])
    outcome = _outcome(spec, where, bestiary)
    if area == "payload":
        outcome.half = spec.half or "half" not in spec.model_fields_set
        outcome.save = terms.ABILITIES.index(spec.save or "dex")
    return Action(
        name=spec.name,
        outcome=outcome,
        cost=terms.COSTS.index(cost),
        aim=terms.AIMS.index(aim),
        attack_roll=area != "payload" and (spec.to_hit is not None or not needs_no_roll),
        to_hit=spec.to_hit or 0,
        critical=spec.critical,
        reach=spec.reach if spec.reach is not None else 0 if ranges[0] else DEFAULT_REACH,
        normal_range=ranges[0],
        long_range=ranges[-1],
        repeats=spec.repeats,
        targets=spec.targets or spec.repeats,
        shape=terms.NO_AREA if area is None else terms.SPHERE if area == "payload" else terms.SHAPES.index(area),
        extent=extent,
        spares_allies=spec.spares_allies,
        payload=area == "payload",
        magical=spec.magical,
        riders=[_rider(each, where.at("riders", n), pools, bestiary) for n, each in enumerate(spec.riders)],
        grants=terms.GRANTS.index(spec.grants) if spec.grants else terms.GRANTS_NOTHING,
        reacts_to=terms.REACTS_TO.index(spec.when or "hit"),
        halves=spec.halves,
        shots=spec.shots or 0,
        uses=spec.uses or int(spec.recharge is not None),
        refresh=REFRESHES.index(spec.refresh),
        recharge_die=spec.recharge.die if spec.recharge else 0,
        recharge_on=spec.recharge.on if spec.recharge else 0,
        power=spec.power or bool(spec.recharge and spec.recharge.power),
        pool=_pool(spec, where, pools),
        spends=spec.spends,
    )


def _rider(spec: RiderSpec, where: Where, pools: Names, bestiary: Bestiary) -> Rider:
    outcome, needs = _outcome(spec, where, bestiary), terms.RIDER_NEEDS.index(spec.needs)
    return Rider(spec.name, outcome, spec.once, needs, _pool(spec, where, pools), spec.spends)


def _pool(spec: OutcomeSpec, where: Where, pools: Names) -> int:
    return list(pools.names).index(pools.find(spec.pool, where.at("pool"))) if spec.pool else terms.NOBODY


def _likely_aim(spec: ActionSpec, cost: str, harms: bool) -> str:
    if harms or spec.save or spec.push or spec.to_hit is not None:
        return "enemy"
    if spec.grants or cost == "reaction":
        return "self"
    return "ally" if spec.heal or spec.shield or spec.cures else "enemy"


def _outcome(spec: OutcomeSpec, where: Where, bestiary: Bestiary) -> Outcome:
    first = [] if spec.damage is None else [Damage(spec.damage, spec.type)]
    return Outcome(
        damage=first + [Damage(each.damage, each.type) for each in spec.plus],
        heal=spec.heal,
        shield=spec.shield,
        push=spec.push,
        inflicts=build_inflictions(spec.inflicts, where.at("inflicts"), bestiary, spec.dc),
        cures=frozenset(bestiary.condition(name, where.at("cures", n)).name for n, name in enumerate(spec.cures)),
        save=_save(spec.save),
        dc=spec.dc or 0,
        half=spec.half,
    )


def _save(ability: str | None) -> int:
    return terms.ABILITIES.index(ability) if ability else terms.NO_SAVE


def build_inflictions(
    specs: list[InflictionSpec], where: Where, bestiary: Bestiary, default_dc: int | None = None
) -> list[Infliction]:
    built = []
    for n, spec in enumerate(specs):
        dc = default_dc if spec.dc is None else spec.dc
        if dc is None and (spec.save or spec.escape):
            raise where.at(n).error('a condition that ends on a save or an escape needs a "dc"')
        built.append(
            Infliction(
                condition=bestiary.use_condition(spec.condition, where.at(n)),
                rounds=spec.rounds or 0,
                through_turn=spec.through_turn,
                save=_save(spec.save),
                escape=spec.escape,
                dc=dc or 0,
                rest=REFRESHES.index(spec.rest or "never"),
                concentration=spec.concentration,
            )
        )
    return built
