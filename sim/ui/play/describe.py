"""Actions and resources in a few words, for buttons, tooltips and sheets."""

from sim.engine.body import Body
from sim.engine.sheet import SHOTS, USES
from sim.engine.spec import Action, Outcome
from sim.engine.terms import ABILITIES, COSTS, GRANTS, GRANTS_NOTHING, NO_AREA, NO_SAVE, NOBODY, RESTS, SELF, SHAPES
from sim.files.scenarios.dice import dice_text
from sim.ui.text import title


def effect_words(outcome: Outcome) -> str:
    parts = [f"{dice_text(damage.dice)} {damage.type}".strip() for damage in outcome.damage]
    parts += [f"heals {dice_text(outcome.heal)}"] if outcome.heal else []
    parts += [f"restores {dice_text(outcome.shield)} shield"] if outcome.shield else []
    parts += [f"pushes {outcome.push} ft"] if outcome.push else []
    parts += [terms.condition.name for terms in outcome.inflicts]
    parts += [f"cures {name}" for name in sorted(outcome.cures)]
    return ", ".join(parts)


def action_words(action: Action) -> str:
    """What it costs, how it is aimed, and what it does."""
    outcome = action.outcome
    parts = [{"bonus": "bonus action"}.get(COSTS[action.cost], COSTS[action.cost]).capitalize()]
    parts += [f"{action.to_hit:+} to hit"] if action.attack_roll else []
    if outcome.save != NO_SAVE:
        parts.append(f"{ABILITIES[outcome.save].title()} save DC {outcome.dc}{' for half' if outcome.half else ''}")
    if action.aim != SELF and action.long_range:
        ranges = dict.fromkeys((action.normal_range, action.long_range))
        parts.append(f"range {'/'.join(map(str, ranges))} ft")
    elif action.aim != SELF and action.shape == NO_AREA:
        parts.append(f"reach {action.reach} ft")
    parts += [f"{action.extent}-ft {SHAPES[action.shape]}"] if action.shape != NO_AREA else []
    parts += [f"{action.repeats} times"] if action.repeats > 1 else []
    parts += [f"{action.targets} targets"] if action.targets > 1 else []
    parts += [f"grants {title(GRANTS[action.grants])}"] if action.grants != GRANTS_NOTHING else []
    parts += [effect_words(outcome), *(f"{rider.name}: {effect_words(rider.outcome)}" for rider in action.riders)]
    if action.recharge_die:
        parts.append(f"recharges on {action.recharge_on}+ of a d{action.recharge_die}")
    elif action.uses and action.refresh < len(RESTS):
        parts.append(f"back after a {RESTS[action.refresh]} rest")
    return " · ".join(filter(None, parts))


def stock_words(body: Body, index: int) -> str:
    """What is left of an action's shots, uses or pool, as "5/6"; empty if it has no limit."""
    action = body.creature.actions[index]
    if action.uses or action.shots:
        place = 2 * index + (USES if action.uses else SHOTS)
    elif action.pool != NOBODY:
        place = body.sheet.first_pool + action.pool
    else:
        return ""
    return f"{body.stock[place]}/{body.sheet.stock[place]}"
