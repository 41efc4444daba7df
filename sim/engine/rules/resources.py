"""T3, C2, C5 and E1: what a turn and a creature have to spend."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.command import Refusal
from sim.engine.events import Recharged, Spent
from sim.engine.luck import FOR_RECHARGE
from sim.engine.rules import basics, space
from sim.engine.sheet import SHOTS, USES
from sim.engine.spec import Routine
from sim.engine.terms import ABUNDANT, ACTION, BONUS, DEAD, FREE, MOST_ACTIONS, NOBODY, ON_MAP, REACTION

if TYPE_CHECKING:
    from sim.engine.game import Game
WRESTLING: Final = MOST_ACTIONS  # in place of an action's index: a grapple or shove (M9)


def unable(body: Body) -> Refusal | None:
    if body.can_act():
        return None
    if body.place != ON_MAP:
        return space.absent(body, body.id)
    return Refusal("C3", "dead", body.id) if body.life == DEAD else Refusal("E2", "incapacitated", body.id)


def has(body: Body, cost: i64) -> bool:
    if cost == ACTION:
        return body.actions > 0
    if cost == BONUS:
        return body.has_bonus
    return cost == FREE or (body.has_reaction and not body.has(marks.NO_REACTIONS))


def cannot_pay(body: Body, cost: i64) -> Refusal | None:
    refusal = unable(body)
    if refusal is not None or has(body, cost):
        return refusal
    if cost == ACTION:
        return Refusal("T3", "no_action", body.id)
    return Refusal("T3", "no_bonus_action", body.id) if cost == BONUS else Refusal("T3", "no_reaction", body.id)


def pay(body: Body, cost: i64) -> None:
    if cost == ACTION:
        body.actions, body.struck = max(0, body.actions - 1), 0
    elif cost == BONUS:
        body.has_bonus = False
    elif cost == REACTION:
        body.has_reaction = False


def follows_on(body: Body, index: i64) -> bool:
    """Whether the action under way has room for this attack too."""
    if body.struck:
        for routine in body.creature.routines:
            if body.struck >> 6 * (len(routine.slots) - 1) == 0 and _fills(
                body, routine, body.struck << 6 | index + 1, 0
            ):
                return True
    return False


def _fills(body: Body, routine: Routine, struck: i64, taken: i64) -> bool:
    if not struck:
        return True
    index = (struck & 63) - 1
    wanted = (body.sheet.melee or i64(-1)) if index == WRESTLING else 1 << index
    tried: i64 = 0
    for place in range(i64(len(routine.slots))):
        slot: i64 = routine.slots[place]
        if not taken >> place & 1 and slot & wanted and slot != tried:
            if _fills(body, routine, struck >> 6, taken | 1 << place):
                return True
            tried = slot
    return False


def cannot_attack(body: Body, index: i64) -> Refusal | None:
    return unable(body) if follows_on(body, index) else cannot_pay(body, ACTION)


def pay_attack(body: Body, index: i64) -> None:
    if not follows_on(body, index):
        pay(body, ACTION)
    if body.creature.routines:
        body.struck = body.struck << 6 | index + 1


def in_stock(body: Body, index: i64) -> bool:
    action = body.creature.actions[index]
    return (
        (not action.uses or body.stock[2 * index + USES] > 0)
        and (not action.shots or body.stock[2 * index + SHOTS] > 0)
        and in_pool(body, action.pool, action.spends)
    )


def in_pool(body: Body, pool: i64, amount: i64) -> bool:
    return pool == NOBODY or body.stock[body.sheet.first_pool + pool] >= amount


def out_of_stock(body: Body, index: i64) -> Refusal | None:
    if in_stock(body, index):
        return None
    action = body.creature.actions[index]
    if action.shots and not body.stock[2 * index + SHOTS]:
        return Refusal("C2", "no_shots", action.name)
    if action.uses and not body.stock[2 * index + USES]:
        return Refusal("C5", "no_uses", action.name)
    left = body.stock[body.sheet.first_pool + action.pool]
    return Refusal("E1", "pool_empty", body.creature.pools[action.pool].name, action.spends, left)


def draw(game: Game, body: Body, index: i64) -> None:
    action = body.creature.actions[index]
    if action.shots:
        body.stock[2 * index + SHOTS] = max(0, body.stock[2 * index + SHOTS] - 1)
    if action.uses:
        spend(game, body, 2 * index + USES, 1, action.name)
    draw_on_pool(game, body, action.pool, action.spends)


def draw_on_pool(game: Game, body: Body, pool: i64, amount: i64) -> None:
    if pool != NOBODY:
        spend(game, body, body.sheet.first_pool + pool, amount, body.creature.pools[pool].name)


def spend(game: Game, body: Body, place: i64, amount: i64, name: str) -> None:
    body.stock[place] = max(0, body.stock[place] - amount)
    if game.tallying:
        game.events.append(Spent("C5", body.id, name, amount))


def needs_reload(body: Body) -> bool:
    for index in range(i64(len(body.creature.actions))):
        if body.stock[2 * index + SHOTS] < body.sheet.stock[2 * index + SHOTS]:
            return True
    return False


def reload(game: Game, body: Body) -> Refusal | None:
    """C2."""
    refusal = cannot_pay(body, ACTION) or (None if needs_reload(body) else Refusal("C2", "loaded", body.id))
    if game.stops(refusal):
        return refusal
    pay(body, ACTION)
    for index in range(i64(len(body.creature.actions))):
        _fill(body, 2 * index + SHOTS)
    basics.tell(game, "C2", body, "reload")
    return None


def _fill(body: Body, place: i64) -> None:
    body.stock[place] = body.sheet.stock[place]


def recharge(game: Game, body: Body) -> None:
    """C5, P3."""
    for index in range(i64(len(body.creature.actions))):
        action = body.creature.actions[index]
        if action.recharge_die and body.stock[2 * index + USES] < action.uses:
            abundant = action.power and game.world.power_at(body.at) == ABUNDANT
            first = game.luck.die(body, FOR_RECHARGE, action.recharge_die)
            second = game.luck.die(body, FOR_RECHARGE, action.recharge_die) if abundant else i64(0)
            back = max(first, second) >= action.recharge_on
            body.stock[2 * index + USES] += 1 if back else 0
            game.stirred = True
            if game.telling:
                faces: list[int] = [first, second] if abundant else [first]
                game.events.append(
                    Recharged("P3" if abundant else "C5", body.id, action.name, faces, action.recharge_on, back)
                )


def restock(body: Body, rest: i64) -> None:
    """R1, R4: any rest reloads, is long enough for a recharge, and restores the uses of every shorter one."""
    creature = body.creature
    for index in range(i64(len(creature.actions))):
        _fill(body, 2 * index + SHOTS)
        if creature.actions[index].refresh <= rest or creature.actions[index].recharge_die:
            _fill(body, 2 * index + USES)
    for index in range(i64(len(creature.pools))):
        if creature.pools[index].refresh <= rest:
            _fill(body, body.sheet.first_pool + index)
    if creature.teleport is not None and creature.teleport.refresh <= rest:
        _fill(body, body.sheet.teleports)
