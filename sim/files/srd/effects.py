"""What a hit or a failed save does, read clause by clause. Words that no clause takes are quoted as not modelled."""

import re
from collections.abc import Callable

from sim.engine.terms import ROUNDS_PER_MINUTE
from sim.files.data import Table
from sim.files.srd import prose
from sim.files.srd.block import quoted
from sim.files.srd.prose import ABILITY, DAMAGE, SOMEONE, Cursor, N

ASLEEP = {
    "name": "asleep",
    "marks": [
        "incapacitated",
        "immobile",
        "blind",
        "fails_str_and_dex",
        "attacked_advantage",
        "critical_when_near",
        "ends_when_hurt",
    ],
}
SLOWED = {"name": "slowed", "marks": ["half_speed", "no_reactions"]}
WEAKENED = {"name": "weakened", "marks": ["attack_disadvantage", "check_disadvantage"]}
SAVE = (
    rf"(?:must (?:succeed|make)|makes)(?: on)? an? DC ?(?P<dc>{N}) (?P<ability>{ABILITY})"
    rf"(?: or (?P<instead>{ABILITY}))? sav(?:ing throw|e)(?: \(target's choice\))?"
    r"(?P<magic> against this magic)?(?: against (?:disease|poison|being (?:\w+ly )?\w+))?"
)
HEADED_SAVE = rf"(?P<ability>{ABILITY}) saving throw: DC ?(?P<dc>{N})"  # as the 2024 rules write it

CONDITIONS = (
    "blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone|restrained"
    "|stunned|unconscious"
)
_SIZE = "(?:Tiny|Small|Medium|Large|Huge) or smaller"
_TARGET = rf"(?:(?:the|a|that|each) (?:(?:{CONDITIONS}) )?(?:target|creature)|it)"
_ROUNDS = {"round": 1, "minute": ROUNDS_PER_MINUTE, "hour": 60 * ROUNDS_PER_MINUTE, "day": 1440 * ROUNDS_PER_MINUTE}
_ENDINGS = ("rounds", "through_turn", "save", "escape")


class Effects:
    """The keys of an action's outcome. On an attack, each save starts a rider; otherwise the one save guards it all."""

    def __init__(self, *, attack: bool) -> None:
        self.attack = attack
        self.keys: Table = {}
        self.outcome = self.keys  # where the next effect goes
        self.thrown: Table | None = None  # other damage, at range
        self.immunity = ""  # the sentence that makes a target immune after one try
        self.gaps: list[str] = []
        self._unread: list[str] = []
        self._lost = False  # a sentence was not understood, and later effects may depend on it
        self._linked: Table | None = None  # how the next condition ends, if with an earlier one
        self._limits: list[str] = []

    def read(self, text: str) -> None:
        for sentence in prose.sentences(text):
            cursor = Cursor(sentence)
            self._linked, self._limits = None, []
            understood = sentence
            while cursor.rest and (clause := self._next(cursor)):
                if clause not in _LEAD_INS.values():
                    understood = cursor.rest
                    self.gaps += self._limits
            if understood:
                self._unread.append(understood)
                self._lost = True
        self._finish()

    def _next(self, cursor: Cursor) -> "Clause | None":
        for pattern, clause in (*_TERMS.items(), *(() if self._lost else _EFFECTS.items()), *_LEAD_INS.items()):
            before = cursor.rest
            if found := cursor.take(pattern):
                if clause(self, found) is not False:
                    return clause
                cursor.rest = before
        return None

    def _finish(self) -> None:
        riders = self.keys.pop("riders", [])
        for outcome in (self.keys, *riders):
            kept = [each for each in outcome.pop("inflicts", []) if not self._unread or _is_safe(each)]
            if kept:
                outcome["inflicts"] = kept
            if sum("save" in each for each in kept) > 1:
                self.gaps.append("each of its conditions has its own save")
            if "damage" not in outcome:
                outcome.pop("half", None)
        for rider in filter(does_something, riders):
            cause = rider.get("type") or next((each["condition"] for each in rider.get("inflicts", ())), "push")
            self.keys.setdefault("riders", []).append({"name": cause if isinstance(cause, str) else "effect", **rider})
        if self._unread:
            self.gaps.append(quoted(*self._unread))

    def _ongoing(self) -> list[Table]:
        return [each for each in self.outcome.get("inflicts", ()) if each["condition"] != "prone"]

    def _inflict(self, condition: str | Table, terms: Table | None = None) -> None:
        self.outcome.setdefault("inflicts", []).append({"condition": condition, **(terms or {})})

    # Each clause below returns False if it does not fit what came before.

    def save(self, found: re.Match[str]) -> bool:
        if self.attack:
            self.outcome = {}
            self.keys.setdefault("riders", []).append(self.outcome)
        elif "save" in self.keys:
            return False
        if instead := found.groupdict().get("instead"):
            self.gaps.append(f"allows no {instead} save")
        self.outcome |= {"save": found["ability"][:3].lower(), "dc": int(found["dc"])}
        return True

    def damage(self, found: re.Match[str]) -> None:
        if "damage" in self.outcome:
            self.outcome.setdefault("plus", []).append(prose.damage(found))
        else:
            self.outcome |= prose.damage(found)
        if found["magical"]:
            self.keys["magical"] = True
        if found["other"]:
            self.gaps.append(f"is never {found['other'].lower()}")

    def damage_at_range(self, found: re.Match[str]) -> None:
        self.thrown = prose.damage(found)

    def damage_each_turn(self, found: re.Match[str]) -> bool:
        if self._linked is None and not self.meanwhile(found):
            return False
        harms = prose.damage(found)
        self._inflict({"name": f"{' '.join(harms.values())} a turn", "harms": harms}, self._linked)
        if found["edge"].lower() == "end" or not prose.find("^(its|the target's)$", found["whose"]):
            self.gaps.append("its lasting damage comes as the target's turn starts")
        return True

    def half(self, found: re.Match[str]) -> bool:
        if "save" in self.outcome:
            self.outcome["half"] = True
        return "save" in self.outcome

    def condition(self, found: re.Match[str]) -> bool:
        name = found["name"].lower()
        if (name == "grappled" and not found["dc"]) or _has_proviso(found):
            return False
        if found["dc"]:
            self._linked = {"escape": True, "dc": int(found["dc"])}
        self._inflict(name, {} if name == "prone" else self._linked)
        return True

    def slow(self, found: re.Match[str]) -> None:
        self._inflict(SLOWED)

    def weaken(self, found: re.Match[str]) -> None:
        self._inflict(WEAKENED)
        self.gaps.append("hinders all attacks and checks, and no saves")

    def push(self, found: re.Match[str]) -> bool:
        if _has_proviso(found):
            return False
        self.outcome["push"] = int(found["feet"])
        return True

    def _last_until(self, terms: Table) -> bool:
        open_ended = [each for each in self._ongoing() if not each.keys() & {"rounds", "escape"}]
        for each in open_ended:
            each |= terms
        return bool(open_ended)

    def duration(self, found: re.Match[str]) -> bool:
        return self._last_until({"rounds": max(1, int(found["n"])) * _ROUNDS[found["unit"].lower()]})

    def next_turn(self, found: re.Match[str]) -> bool:
        # The engine counts the source's turns, and the target's next turn lies within one round of them.
        own = prose.find("^(its|the target's)$", found["whose"])
        through = found["edge"].lower() == "end" and not own
        return self._last_until({"rounds": 1} | ({"through_turn": True} if through else {}))

    def repeat_save(self, found: re.Match[str]) -> bool:
        if "save" not in self.outcome:
            return False
        for each in self._ongoing():
            each["save"] = self.outcome["save"]
        return True

    def break_free(self, found: re.Match[str]) -> bool:
        return self._last_until({"escape": True, "dc": int(found["dc"])})

    def wake(self, found: re.Match[str]) -> bool:
        sleepers = [each for each in self._ongoing() if each["condition"] == "unconscious"]
        for each in sleepers:
            each["condition"] = ASLEEP
            self._inflict("prone")
        return bool(sleepers)

    def immune(self, found: re.Match[str]) -> None:
        self.immunity = found[0]

    def left_out(self, found: re.Match[str]) -> None:
        self.gaps.append(quoted(found[0].strip(" ,")))

    def nothing(self, found: re.Match[str]) -> None:
        pass

    # Lead-ins count only if an effect follows them.

    def filler(self, found: re.Match[str]) -> None:
        pass

    def on_failure(self, found: re.Match[str]) -> bool:
        return "save" in self.outcome and not does_something(self.outcome)

    def only_some(self, found: re.Match[str]) -> None:
        self._limits.append(quoted(found[0].strip(" ,")))

    def meanwhile(self, found: re.Match[str]) -> bool:
        for earlier in self._ongoing()[:1]:
            self._linked = {key: value for key, value in earlier.items() if key != "condition"}
        return self._linked is not None

    def until_doused(self, found: re.Match[str]) -> None:
        self._linked = {"escape": True, "dc": 0}


def does_something(outcome: Table) -> bool:
    return bool(outcome.keys() & {"damage", "inflicts", "push", "riders"})


def _has_proviso(found: re.Match[str]) -> bool:
    """Whether what follows makes the effect rare, so that always having it would be further off than never."""
    return bool(prose.find(r"^(?:if|unless|when)\b.*(?:sav|DC|advantage|mov|fail|hit)", found.string[found.end() :]))


def _is_safe(infliction: Table) -> bool:
    """Whether to keep a condition though some words were not understood, which may be the ones that end it."""
    if infliction["condition"] == "charmed" and infliction.get("rounds", 0) > ROUNDS_PER_MINUTE:
        return "save" in infliction
    return infliction["condition"] in ("prone", "poisoned", "deafened") or bool(infliction.keys() & set(_ENDINGS))


Clause = Callable[[Effects, re.Match[str]], bool | None]

# These qualify the effects so far, so they are safe to take even after words that were not understood.
_TERMS: dict[str, Clause] = {
    r"(?:on a fail(?:ed save|ure),? )?(?:or|and) half (?:as much(?: damage)?|damage) on a success(?:ful (?:one|save))?"
    r"|success: half damage(?: only)?"
    rf"|(?:on a success(?:ful save)?|if the saving throw is successful), {_TARGET} takes (?:only )?half"
    r"(?: as much| the)?(?: \w+)? damage(?: and isn't [\w ]{1,40}$)?": Effects.half,
    rf"(?:these effects last )?for (?P<n>{N}) (?P<unit>round|minute|hour|day)s?": Effects.duration,
    rf"until the (?P<edge>start|end) of (?P<whose>its|the {SOMEONE}'s) next turn": Effects.next_turn,
    r"(?:can |must )?repeats? the sav(?:ing throw|e) at the end of (?:each of its turns|its next turn)"
    r"(?:, ending the (?:effect|\w+ condition)(?: on itself| early)? on a success(?:ful save)?)?": Effects.repeat_save,
    rf"as an action, {_TARGET} can make a DC (?P<dc>{N}) Strength check, [\w ]{{1,40}} on a success": (
        Effects.break_free
    ),
    r"(?:this effect ends for a creature|the target wakes up) if (?:it|the creature) takes damage": Effects.wake,
    r"(?:if a|on a success|a target that succeeds).{0,120} is immune to .{0,80} 24 hours": Effects.immune,
    r"on a success, the effect ends(?: on the target)?$|until (?:this|the) grapple ends$": Effects.nothing,
}
_EFFECTS: dict[str, Clause] = {
    SAVE + "(?:,? or)?": Effects.save,
    HEADED_SAVE: Effects.save,
    rf"(?:or |plus )?{DAMAGE} (?:if|while|with|when|against|in(?! melee))\b[^,]*": Effects.left_out,
    rf"in melee,? or {DAMAGE} at range": Effects.damage_at_range,
    rf"(?:takes? )?{DAMAGE} at the (?P<edge>start|end) of each of (?P<whose>its|the {SOMEONE}'s) turns": (
        Effects.damage_each_turn
    ),
    rf"at the (?P<edge>start) of each of (?P<whose>the target's) turns, {_TARGET} takes {DAMAGE}": (
        Effects.damage_each_turn
    ),
    rf"(?:plus |takes? |taking )?(?:an (?:extra|additional) )?{DAMAGE}(?: \({SOMEONE}'s choice\))?"
    r"(?! (?:at the|every|for every|for each|each|per|if|while|when|to)\b)": Effects.damage,
    r"(?:(?:is|be|becomes?|falls?|has the|have the) )?(?:also )?(?:magically )?(?:knocked )?"
    rf"(?P<name>{CONDITIONS})(?: conditions?)?(?: by webbing)?(?: \(escape DC (?P<dc>{N})\))?": Effects.condition,
    r"can't (?:use|take) reactions, its speed is halved": Effects.slow,
    r"(?:has|have) disadvantage on strength-based attack rolls, strength checks, and strength saving throws": (
        Effects.weaken
    ),
    rf"(?:is|be) (?:pushed|flung) (?:up to |up )?(?P<feet>{N}) feet(?: straight)?"
    rf"(?: away(?: from (?:it|the {SOMEONE})(?= and|,|$| in a))?)?": Effects.push,
    r"can't regain hit points|unable to breathe|at risk of suffocating|in a random direction"
    rf"|the {SOMEONE} can't [\w ]{{1,30}} another target|from one of \w+ \w+"
    rf"|if (?:it is a {_SIZE} creature and )?the {SOMEONE} (?:isn't already|doesn't have)[^,]*": Effects.left_out,
    r"ignites$|is subjected to the following effect$|on a failed save$": Effects.nothing,
}
_LEAD_INS: dict[str, Clause] = {
    r"if (?:the target|it) is a creature(?: or a flammable object)?(?=,)"
    rf"|and|in addition|begins to turn to stone|{_TARGET}": Effects.filler,
    rf"if (?:the target|it) is (?:(?:a )?{_SIZE}(?: creature)?|a humanoid"
    r"|a creature (?:other than|that isn't) [\w ]{1,40})(?=,)": (Effects.only_some),
    r"on a fail(?:ed save|ure)|(?:first )?failure": Effects.on_failure,
    rf"until (?:this|the) (?:grapple|poison) ends|while (?:{CONDITIONS})(?: in this way)?(?=,)": Effects.meanwhile,
    r"until a (?:creature|target) takes an action to douse the fire": Effects.until_doused,
}
