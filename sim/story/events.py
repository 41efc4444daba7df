"""The words for each event: a headline, and a detail with the dice."""

from collections.abc import Callable
from typing import Any, TypeVar

from sim.engine import events as e
from sim.story.phrases import cell, clauses, count, d20, duration, faces, heading, listing, spaced

Name = Callable[[str], str]  # from a token's id to what it is called
Words = tuple[str, str]
E = TypeVar("E", bound=e.Event)

WORDS: dict[type[e.Event], Callable[[Any, Name], Words]] = {}


def _tells(kind: type[E]) -> Callable[[Callable[[E, Name], Words]], Callable[[E, Name], Words]]:
    return lambda words: WORDS.setdefault(kind, words)


MODES = {"walk": "walks", "fly": "flies", "swim": "swims", "climb": "climbs", "crawl": "crawls"}
JUMPS = {
    "long": "jumps to {to}",
    "high": "jumps up to {to}",
    "pull-up": "jumps, catches the ledge and pulls up to {to}",
    "short": "jumps and falls short",
}
FALLS = {
    "ground": "to {to}",
    "water": "into the water at {to}",
    "zero-g": "into zero-g at {to}",
    "floating": "and hangs between two pulls at {to}",
    "falling": "and is still falling at {to}",
    "gone": "out of the map",
}
SHIFTS = {
    "drift": "drifts to",
    "platform": "moves to",
    "carried": "is carried to",
    "pushed": "is pushed to",
    "dragged": "is dragged to",
    "displaced": "is forced aside to",
    "teleport": "teleports to",
    "transmat": "is sent by transmat to",
    "thrown": "is thrown to",
    "dropped": "is put down at",
    "placed": "is placed at",
}
IMPULSES = {
    "push_off": "pushes off",
    "thrust": "changes course",
    "pushed": "is sent drifting",
    "recoil": "recoils",
    "thrown": "is thrown",
    "joined": "drifts on in company",
    "stopped": "stops",
    "entered": "drifts on into zero-g",
    "set": "is set moving",
}
TESTS = {
    "athletics": "an Athletics check",
    "acrobatics": "an Acrobatics check",
    "medicine": "a Medicine check",
    "str": "a Strength save",
    "dex": "a Dexterity save",
    "con": "a Constitution save",
    "int": "an Intelligence save",
    "wis": "a Wisdom save",
    "cha": "a Charisma save",
    "death": "a death save",
    "concentration": "a save to keep concentrating",
}
FATES = {
    "down": "falls unconscious",
    "stable": "is stable",
    "dead": "dies",
    "destroyed": "is destroyed",
    "gone": "is lost beyond the map",
    "removed": "leaves the map",
    "entered": "enters at {at}",
    "revived": "is back at {at}",
}
DEEDS = {
    "dash": "{who} dashes",
    "disengage": "{who} disengages",
    "dodge": "{who} dodges",
    "help": "{who} distracts {target}",
    "stand": "{who} stands up",
    "drop": "{who} drops prone",
    "reload": "{who} reloads",
    "grapple": "{who} tries to grapple {target}",
    "shove": "{who} tries to shove {target}",
    "escape": "{who} tries to break free",
    "release": "{who} lets go of {target}",
    "catch": "{who} will catch the next hold",
    "let_pass": "{who} will let the next hold pass",
    "capture": "{who}'s Ghost captures its Risen",
    "heal": "{who}'s Ghost heals its Risen",
    "resurrect": "{who}'s Ghost resurrects its Risen",
    "revive": "{who} revives {target}",
    "transmat": "{who} calls a transmat on {thing}",
    "pick_up": "{who} picks up {target}",
    "put_down": "{who} puts down {target}",
    "throw": "{who} throws {target}",
    "use": "{who} uses {thing}",
    "open": "{who} opens {thing}",
    "close": "{who} closes {thing}",
    "stabilize": "{who} tends to {target}",
}
SETTINGS = {
    "door": "The door {id} is now {value}",
    "field": "The gravity of {id} is now {value}",
    "zone": "The Power Zone of {id} is now {value}",
    "node": "The transmat node {id} is now {value}",
    "hp": "{who}'s health is set to {value}",
    "shield": "{who}'s shield is set to {value}",
    "hidden": "{who} is now {value}",
    "initiative": "{who}'s initiative is set to {value}",
}
CUES = {"round": "The time has come", "death": "A death sets something off", "entry": "An arrival sets something off"}
ENDINGS = {
    "standing": "the last team standing",
    "bring": "it brought its charge to the goal",
    "hold": "it held the place",
    "defeat": "it defeated its quarry",
    "survive": "it survived",
    "deadline": "time ran out",
    "rounds": "the limit of rounds was reached",
    "nobody": "nobody is left who could win",
}


@_tells(e.InitiativeRolled)
def _initiative(event: e.InitiativeRolled, name: Name) -> Words:
    return f"{name(event.who)} rolls {event.roll.total} for initiative", d20(event.roll)


@_tells(e.RoundBegan)
def _round(event: e.RoundBegan, name: Name) -> Words:
    return f"Round {event.round}", ""


@_tells(e.TurnBegan)
def _turn(event: e.TurnBegan, name: Name) -> Words:
    return f"{name(event.who)}'s turn", ""


@_tells(e.Moved)
def _moved(event: e.Moved, name: Name) -> Words:
    verbs = listing(dict.fromkeys(MODES.get(mode, "moves") for mode in event.modes)) or "moves"
    return f"{name(event.who)} {verbs} to {cell(event.path[-1])}", f"{event.feet} ft from {cell(event.path[0])}"


@_tells(e.Jumped)
def _jumped(event: e.Jumped, name: Name) -> Words:
    headline = f"{name(event.who)} {JUMPS[event.kind].format(to=cell(event.path[-1]))}"
    return headline, f"a {'running' if event.running else 'standing'} jump, {event.feet} ft"


@_tells(e.Fell)
def _fell(event: e.Fell, name: Name) -> Words:
    return f"{name(event.who)} falls {event.feet} ft {FALLS[event.ending].format(to=cell(event.path[-1]))}", ""


@_tells(e.Shifted)
def _shifted(event: e.Shifted, name: Name) -> Words:
    verb = "drops back to" if event.rule == "J6" else SHIFTS[event.cause]
    return f"{name(event.who)} {verb} {cell(event.end)}", f"from {cell(event.start)}"


@_tells(e.VelocityChanged)
def _velocity(event: e.VelocityChanged, name: Name) -> Words:
    if not event.speed:
        return f"{name(event.who)} comes to rest", ""
    return (
        f"{name(event.who)} {IMPULSES[event.cause]}",
        f"{event.speed:,} ft a round, {heading(event.velocity)}".rstrip(", "),
    )


@_tells(e.Collided)
def _collided(event: e.Collided, name: Name) -> Words:
    other = name(event.other) if event.other else "a hard surface"
    return f"{name(event.who)} collides with {other} at {cell(event.at)}", f"at {event.speed:,} ft a round"


@_tells(e.Checked)
def _checked(event: e.Checked, name: Name) -> Words:
    headline = f"{name(event.who)} {'passes' if event.success else 'fails'} {TESTS[event.test]}"
    return headline, f"{d20(event.roll)} vs DC {event.dc}"


def contest(first: e.Checked, second: e.Checked, name: Name) -> Words:
    sides = (f"{name(each.who)}'s {each.test.title()} {d20(each.roll)}" for each in (first, second))
    tie = "; a tie changes nothing" if first.dc == second.dc else ""
    return f"{name((first if first.success else second).who)} wins the contest", " vs ".join(sides) + tie


@_tells(e.Used)
def _used(event: e.Used, name: Name) -> Words:
    on = "" if event.targets in ([], [event.who]) else f" on {listing(map(name, dict.fromkeys(event.targets)))}"
    return f"{name(event.who)} uses {event.action}{on}", ""


@_tells(e.Attacked)
def _attacked(event: e.Attacked, name: Name) -> Words:
    result = "critical hit" if event.hit and event.critical else "hit" if event.hit else "miss"
    cover = "" if event.cover in ("", "none") else f", with {event.cover} cover"
    verb = "makes an opportunity attack on" if event.rule == "M8" else "attacks"
    headline = f"{name(event.who)} {verb} {name(event.target)} with {event.action}: {result}"
    return headline, f"{d20(event.roll)} vs AC {event.ac}{cover}"


@_tells(e.Burst)
def _burst(event: e.Burst, name: Name) -> Words:
    subject = f"{name(event.who)}'s {event.action}"
    if not event.cells:
        return f"{subject} flies out of the map", ""
    headline = f"{subject} {'flies on and ' if event.flew_on else ''}bursts at {cell(event.at)}"
    return headline, f"over {count(len(event.cells), 'cell')}"


def dice_detail(event: e.DiceRolled) -> str:
    """Such as: rolled 3, 4 +2 = 9 fire."""
    purpose = "" if event.purpose in ("architect", "damage", "healing", "hit dice") else f" {event.purpose}"
    if not event.faces:
        return f"a flat {event.total}{purpose}"
    rest = event.total - sum(event.faces)
    total = f" = {event.total}" if rest or len(event.faces) > 1 else ""
    return f"rolled {faces(event.faces)}{f' {rest:+}' if rest else ''}{total}{purpose}"


@_tells(e.DiceRolled)
def _dice(event: e.DiceRolled, name: Name) -> Words:
    if event.purpose == "architect":
        return f"The Architect rolls {event.total}", dice_detail(event)
    return f"{name(event.who) + ' rolls' if event.who else 'The dice show'} {event.total}", dice_detail(event)


def harm(event: e.Hurt) -> str:
    """Such as: 7 to shields, or 9 damage, 4 of it to shields."""
    if not event.amount:
        return "no damage"
    if event.absorbed == event.amount:
        return f"{event.amount} to shields"
    return f"{event.amount} damage" + (f", {event.absorbed} of it to shields" if event.absorbed else "")


@_tells(e.Hurt)
def _hurt(event: e.Hurt, name: Name) -> Words:
    cause = f"the {event.cause}" if event.cause in ("fall", "collision", "hazard") else event.cause
    changed = (
        f"{'down' if event.amount < event.rolled else 'up'} from {event.rolled}" if event.rolled != event.amount else ""
    )
    return f"{name(event.who)} takes {harm(event)} from {cause}", clauses(changed, f"{event.hp} health left")


@_tells(e.Healed)
def _healed(event: e.Healed, name: Name) -> Words:
    gains = [f"{amount} {what}" for amount, what in ((event.health, "health"), (event.shield, "shield")) if amount]
    return f"{name(event.who)} regains {listing(gains) or 'nothing'}", f"from {event.cause}; {event.hp} health now"


@_tells(e.FateChanged)
def _fate(event: e.FateChanged, name: Name) -> Words:
    return f"{name(event.who)} {FATES[event.fate].format(at=cell(event.at))}", ""


@_tells(e.ConditionChanged)
def _condition(event: e.ConditionChanged, name: Name) -> Words:
    who, condition = name(event.who), event.condition
    if condition.endswith(("ed", "ing")) or condition in ("prone", "unconscious", "invisible"):
        return f"{who} is {'' if event.gained else 'no longer '}{condition}", ""
    return f"{who} {'gains' if event.gained else 'loses'} {condition}", ""


@_tells(e.Spent)
def _spent(event: e.Spent, name: Name) -> Words:
    amount = f"{event.amount} of its" if event.resource == "hit dice" else f"{count(event.amount, 'use')} of"
    return f"{name(event.who)} spends {amount} {event.resource}", ""


@_tells(e.Recharged)
def _recharged(event: e.Recharged, name: Name) -> Words:
    headline = f"{name(event.who)}'s {event.action} {'recharges' if event.success else 'does not recharge'}"
    return headline, f"rolled {faces(event.faces)}, needing {event.needed}"


@_tells(e.Did)
def _did(event: e.Did, name: Name) -> Words:
    return DEEDS[event.deed].format(who=name(event.who), target=name(event.target), thing=event.target), ""


@_tells(e.Switched)
def _switched(event: e.Switched, name: Name) -> Words:
    id_ = "the map" if event.id == "map" and event.kind in ("field", "zone") else event.id
    return SETTINGS[event.kind].format(id=id_, who=name(event.id), value=event.value), ""


@_tells(e.TimePassed)
def _time(event: e.TimePassed, name: Name) -> Words:
    if event.rest:
        return f"Team {event.team} takes a {event.rest} rest", duration(event.rounds)
    return f"Everyone waits for {duration(event.rounds)}", ""


@_tells(e.Triggered)
def _triggered(event: e.Triggered, name: Name) -> Words:
    return event.say or CUES.get(event.cue, "The switch sets something off"), ""


@_tells(e.Overruled)
def _overruled(event: e.Overruled, name: Name) -> Words:
    return "The Architect allows it all the same", f"overruled: {spaced(event.reason)}"


@_tells(e.FightEnded)
def _ended(event: e.FightEnded, name: Name) -> Words:
    verdict = f"Team {event.winner} wins" if event.winner else "The fight is a draw"
    return f"{verdict} in round {event.round}", ENDINGS[event.reason]
