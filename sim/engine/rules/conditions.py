"""E2: conditions, and how they begin and end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body, Effect
from sim.engine.command import Refusal
from sim.engine.condition_table import CONDITIONS
from sim.engine.events import ConditionChanged
from sim.engine.geometry import Point, gap, span
from sim.engine.luck import FOR_HEALING, FOR_IMPACT
from sim.engine.rules import cover, harm, rolls, space, wrestling
from sim.engine.spec import Condition, Infliction
from sim.engine.terms import CON, DEAD, NO_SAVE, NOBODY, ON_MAP, UP

if TYPE_CHECKING:
    from sim.engine.game import Game
PRONE: Final = Infliction(CONDITIONS["prone"])
UNCONSCIOUS: Final = Infliction(CONDITIONS["unconscious"])
GRAPPLED: Final = Infliction(CONDITIONS["grappled"])
SURPRISED: Final = Infliction(CONDITIONS["surprised"], rounds=1, through_turn=True)
SURPRISED_NOW: Final = Infliction(CONDITIONS["surprised"], through_turn=True)
_UPSETS_FOOTING: Final = marks.PRONE | marks.IMMOBILE | marks.INCAPACITATED


def derive(game: Game, body: Body) -> None:
    """Work out what its traits and effects add up to. Conditions of one name do not stack."""
    active = body.creature.traits
    for effect in game.effects:
        if effect.bearer == body.index and not _among(active, effect.terms.condition.name):
            active = [*active, effect.terms.condition]
    body.conditions, body.marks, body.ac, body.speed_bonus = active, 0, body.creature.ac, 0
    for condition in active:
        body.marks |= condition.marks
        body.ac += condition.ac
        body.speed_bonus += condition.speed


def _among(conditions: list[Condition], name: str) -> bool:
    for condition in conditions:
        if condition.name == name:
            return True
    return False


def bears(body: Body, name: str) -> bool:
    return _among(body.conditions, name)


def refresh(game: Game, body: Body) -> None:
    before, speed_bonus = body.marks, body.speed_bonus
    derive(game, body)
    if (before ^ body.marks) & _UPSETS_FOOTING or speed_bonus != body.speed_bonus:
        game.unsettled = True
    if body.has(marks.HALF_HEALTH):
        body.hp = min(body.hp, body.max_hp())


def immune(body: Body, condition: Condition) -> bool:
    if body.is_object() and not condition.marks & marks.GRAPPLED:
        return True
    return body.sheet.defended and condition.name in body.creature.immune


def inflict(game: Game, body: Body, terms: Infliction, source: Body | None) -> None:
    condition = terms.condition
    if body.life == DEAD or (terms is not UNCONSCIOUS and immune(body, condition)):
        return
    origin = i64(NOBODY) if source is None else source.index
    if condition.marks & marks.GRAPPLED and source is not None:
        if limp(source):
            return  # M9: even if the Architect forced it, the grip would end at once
        wrestling.take_hold(game, source, body)
    known = bears(body, condition.name)
    if known:
        game.effects = [
            e
            for e in game.effects
            if e.bearer != body.index or e.source != origin or e.terms.condition.name != condition.name
        ]
    clock = body.index if source is None or source.is_object() else origin
    game.effects.append(Effect(terms, body.index, origin, clock, terms.rounds))
    refresh(game, body)
    if game.telling and not known:
        game.events.append(ConditionChanged("E2", body.id, condition.name, True))
    if _overcomes(condition):
        game.unsettled = True
        end_concentration(game, body)
        wrestling.let_go(game, body)
    if condition.name == "unconscious":
        knock_prone(game, body)


def knock_prone(game: Game, body: Body) -> None:
    if not body.has(marks.PRONE):
        inflict(game, body, PRONE, None)


def surprise(game: Game, body: Body) -> None:
    inflict(game, body, SURPRISED_NOW if body is game.actor else SURPRISED, body)


def _overcomes(condition: Condition) -> bool:
    return condition.marks & marks.INCAPACITATED != 0 and condition.name != "surprised"


def limp(body: Body) -> bool:
    """It cannot even keep a grip or resist one, as one that is only surprised can."""
    if body.can_act():
        return False
    for condition in body.conditions:
        if _overcomes(condition):
            return True
    return body.place != ON_MAP or body.life != UP or body.is_object()


def end(game: Game, effect: Effect) -> None:
    if effect not in game.effects:
        return
    game.effects = [other for other in game.effects if other is not effect]
    body, condition = game.bodies[effect.bearer], effect.terms.condition
    refresh(game, body)
    if game.telling and body.life != DEAD and not bears(body, condition.name):
        game.events.append(ConditionChanged("E2", body.id, condition.name, False))
    if condition.marks & marks.GRAPPLED and effect.source == body.held_by != NOBODY:
        wrestling.let_go(game, game.bodies[effect.source])


# `end` and `inflict` may replace `game.effects`, so these loops see the effects as they were.


def lift(game: Game, body: Body, name: str) -> None:
    for effect in game.effects:
        if effect.bearer == body.index and effect.terms.condition.name == name:
            end(game, effect)


def end_marked(game: Game, body: Body, mark: i64) -> None:
    if body.has(mark):
        for effect in game.effects:
            if effect.bearer == body.index and effect.terms.condition.marks & mark:
                end(game, effect)


def end_with(game: Game, body: Body) -> None:
    """The dead lose their conditions, and let go of what they held."""
    end_concentration(game, body)
    wrestling.let_go(game, body)
    for effect in game.effects:
        if effect.bearer == body.index:
            end(game, effect)


def concentrating(game: Game, body: Body) -> bool:
    for effect in game.effects:
        if effect.source == body.index and effect.terms.concentration:
            return True
    return False


def end_concentration(game: Game, body: Body) -> None:
    for effect in game.effects:
        if effect.source == body.index and effect.terms.concentration:
            end(game, effect)


def end_by_rest(game: Game, body: Body, rest: i64) -> None:
    """R4."""
    for effect in game.effects:
        if effect.bearer == body.index and effect.terms.rest <= rest:
            end(game, effect)


def suffer(game: Game, body: Body, amount: i64) -> None:
    """What damage does to conditions."""
    end_marked(game, body, marks.ENDS_WHEN_HURT)
    if concentrating(game, body):
        rolls.save_edge(game, body, CON, False, game.telling)
        if not rolls.save(game, body, CON, max(10, amount >> 1), 0, "E2", "concentration"):
            end_concentration(game, body)


def begin_turn(game: Game, body: Body) -> None:
    for effect in game.effects:
        if effect.clock == body.index and effect.turns:
            effect.turns -= 1
            if not effect.turns and not effect.terms.through_turn:
                end(game, effect)
    for condition in body.conditions:
        harms = condition.harms
        if harms is not None and body.blocks():
            rolled = rolls.amount(game, body, FOR_IMPACT, harms.dice, harms.type, "E2")
            harm.hurt(game, body, rolled, harm.lessened(body, rolled, harms.type, True), None, condition.name, "E2")
        if condition.heals is not None and body.blocks() and 0 < body.hp < body.max_hp():
            health = rolls.amount(game, body, FOR_HEALING, condition.heals, "healing", "E2")
            harm.heal(game, body, health, 0, condition.name, "E2")


def end_turn(game: Game, body: Body) -> None:
    for effect in game.effects:
        terms = effect.terms
        if effect.clock == body.index and terms.through_turn and not effect.turns:
            end(game, effect)
        elif effect.bearer == body.index and terms.save != NO_SAVE and body.place == ON_MAP:
            game.stirred = True
            rolls.save_edge(game, body, terms.save, False, game.telling)
            if rolls.save(game, body, terms.save, terms.dc, 0, "E2"):
                end(game, effect)


def any_timed(game: Game) -> bool:
    for effect in game.effects:
        if effect.timed() and not game.bodies[effect.clock].is_object():
            return True
    return False


def caused_by(game: Game, body: Body, mark: i64, source: Body) -> bool:
    if body.has(mark):
        for effect in game.effects:
            if effect.bearer == body.index and effect.source == source.index and effect.terms.condition.marks & mark:
                return True
    return False


def dodging(body: Body) -> bool:
    return body.has(marks.DODGING) and not body.has(marks.INCAPACITATED | marks.IMMOBILE)


def afraid(game: Game, body: Body) -> bool:
    """It is frightened, and the cause, if that is a creature, is in sight."""
    if body.has(marks.FEARS_SOURCE):
        for effect in game.effects:
            if effect.bearer == body.index and effect.terms.condition.marks & marks.FEARS_SOURCE:
                source = None if effect.source == NOBODY else game.bodies[effect.source]
                if source is None or (source.blocks() and cover.sees(game, body, source)):
                    return True
    return False


def cannot_approach(game: Game, body: Body, to: Point) -> Refusal | None:
    if body.has(marks.FEARS_SOURCE):
        for other in game.bodies:
            if other.blocks() and caused_by(game, body, marks.FEARS_SOURCE, other):
                then = span(gap(to, body.side, other.at, other.side), game.rules.diagonals)
                if then < space.distance(game, body, other):
                    return Refusal("E2", "frightened", other.id)
    return None
