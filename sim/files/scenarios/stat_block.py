"""A creature in words, as the engine will play it."""

from itertools import groupby

from sim.engine import terms
from sim.engine.spec import Action, Creature, Infliction, Outcome, Rider, Routine
from sim.files.scenarios.dice import dice_text
from sim.grid.model import SIZES

_EVERY_EXHAUSTION = ", ".join(f"exhaustion {level}" for level in range(1, 6))


def speeds(creature: Creature) -> str:
    if creature.origin:
        return f"by origin ({creature.origin.body}, {creature.origin.atmosphere})"
    modes = {"walk": creature.walk, "fly": creature.fly, "swim": creature.swim, "climb": creature.climb}
    return _joined(*(feet and f"{mode} {feet}" for mode, feet in modes.items()), creature.hover and "hover") or "none"


def stat_block(creature: Creature) -> list[tuple[str, str]]:
    """Labels and their values, leaving out the empty ones."""
    hop = creature.teleport
    rows = [
        ("Size", SIZES[creature.size]),
        ("Armour class", str(creature.ac)),
        ("Health", _joined(str(creature.hp), creature.shield and f"shield {creature.shield}")),
        ("Speed", speeds(creature)),
        ("Teleport", _joined(f"{hop.range} ft", hop.uses and _uses(hop.uses, hop.refresh)) if hop else ""),
        ("Abilities", _joined(*(f"{name} {n}" for name, n in zip(terms.ABILITIES, creature.scores, strict=True)))),
        ("Saves", _joined(*(f"{name} {n:+}" for name, n in zip(terms.ABILITIES, creature.saves, strict=True)))),
        ("Skills", f"athletics {creature.athletics:+}, acrobatics {creature.acrobatics:+}"),
        ("Vulnerable", _joined(*sorted(creature.vulnerable))),
        ("Resists", _joined(*sorted(creature.resists))),
        ("Immune", _joined(*sorted(creature.immune)).replace(_EVERY_EXHAUSTION, "exhaustion")),
        ("Traits", _joined(*(each.name for each in creature.traits))),
        ("Pools", _joined(*(f"{pool.name}: {pool.size}" for pool in creature.pools))),
        *(("Multiattack", _routine(each, creature.actions)) for each in creature.routines),
        *((action.name[0].upper() + action.name[1:], _action(action, creature)) for action in creature.actions),
    ]
    return [(label, value) for label, value in rows if value]


def _joined(*parts: object, by: str = ", ") -> str:
    return by.join(str(part) for part in parts if part)


def _spends(user: Action | Rider, creature: Creature) -> str:
    return "" if user.pool == terms.NOBODY else f"spends {user.spends} of {creature.pools[user.pool].name}"


def _uses(uses: int, refresh: int) -> str:
    return f"{uses} per {terms.RESTS[refresh]} rest" if refresh < len(terms.RESTS) else f"{uses} in all"


def _routine(routine: Routine, actions: list[Action]) -> str:
    slots = (" or ".join(each.name for n, each in enumerate(actions) if slot >> n & 1) for slot in routine.slots)
    runs = ((names, len(list(run))) for names, run in groupby(slots))
    return _joined(*(names if times == 1 else f"{times} × {names}" for names, times in runs))


def _action(action: Action, creature: Creature) -> str:
    ranges = "/".join(map(str, dict.fromkeys((action.normal_range, action.long_range))))
    from_user = action.aim == terms.SELF or action.shape in (terms.CONE, terms.LINE)
    area = action.shape != terms.NO_AREA and f"{action.extent}-ft {terms.SHAPES[action.shape]}"
    how = _joined(
        action.cost in (terms.BONUS, terms.FREE) and f"{terms.COSTS[action.cost]} action",
        action.cost == terms.REACTION and f"reaction when {terms.REACTS_TO[action.reacts_to]}",
        action.attack_roll and f"{action.to_hit:+} to hit",
        not from_user and action.reach and f"reach {action.reach} ft",
        not from_user and action.long_range and f"range {ranges} ft",
        area and (f"{area} payload" if action.payload else area),
        action.spares_allies and "spares allies",
        f"{action.repeats} times" if action.repeats > 1 else action.targets > 1 and f"{action.targets} targets",
        action.magical and "magical",
    )
    limits = _joined(
        action.shots and f"{action.shots} shots",
        f"recharges on {action.recharge_on}+ of a d{action.recharge_die}"
        if action.recharge_die
        else action.uses and _uses(action.uses, action.refresh),
        _spends(action, creature),
    )
    riders = (
        _joined(
            f"{rider.name}: {_outcome(rider.outcome)}" if rider.once or rider.needs else _outcome(rider.outcome),
            rider.once and "once a turn",
            rider.needs and f"with {terms.RIDER_NEEDS[rider.needs]}",
            _spends(rider, creature),
        )
        for rider in action.riders
    )
    grants = action.grants != terms.GRANTS_NOTHING and f"grants {terms.GRANTS[action.grants]}"
    halves = action.halves and "halves the damage"
    return _joined(how, _outcome(action.outcome), *riders, grants, halves, limits, by="; ")


def _outcome(outcome: Outcome) -> str:
    effects = _joined(
        " + ".join(f"{dice_text(each.dice)} {each.type or 'damage'}" for each in outcome.damage),
        outcome.heal and f"heals {dice_text(outcome.heal)}",
        outcome.shield and f"restores {dice_text(outcome.shield)} shield",
        outcome.push and f"pushed {outcome.push} ft",
        *map(_infliction, outcome.inflicts),
        outcome.cures and f"cures {_joined(*sorted(outcome.cures))}",
    )
    if outcome.save == terms.NO_SAVE:
        return effects
    return f"DC {outcome.dc} {terms.ABILITIES[outcome.save]} save or {effects}{', half on a success' * outcome.half}"


def _infliction(infliction: Infliction) -> str:
    ends = _joined(
        infliction.rounds and f"{infliction.rounds:,} round{'s' * (infliction.rounds > 1)}",
        infliction.save != terms.NO_SAVE and "save ends",
        infliction.escape and f"escape DC {infliction.dc}",
        infliction.concentration and "concentration",
    )
    return f"{infliction.condition.name} ({ends})" if ends else infliction.condition.name
