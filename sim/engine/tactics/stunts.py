"""What a tactician weighs besides its own actions: shoves, escapes, reloads, dodges and rescues."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.command import Command
from sim.engine.commands import Revive, Shove
from sim.engine.geometry import NO_PULL, STILL, STRAIGHTEST_FIRST, Point, rise, subtract, unit
from sim.engine.memo import MISSING, mix
from sim.engine.rules import airborne, attacks, ghosts, momentum, resources, space, wrestling
from sim.engine.sites import field_at, passes, stands
from sim.engine.tactics import aims, options, plain, worth
from sim.engine.tactics.aims import Aim
from sim.engine.tactics.courses import Course
from sim.engine.tactics.kit import AID, HARM, Kit
from sim.engine.tactics.mind import Mind
from sim.engine.tactics.options import Option
from sim.engine.tactics.travel import Stride
from sim.engine.terms import ACTION, DEAD, DOWN, NO_AREA, NOBODY, ON_MAP, RISEN, SELF, UP


def _brink(mind: Mind, foe: Body) -> i64:
    """The direction of the worst drop beside it, or STILL."""
    game = mind.game
    key = mix(game.world.key(), (foe.cell << 3 | foe.girth) << 16 | foe.index)
    worst = mind.brinks.get(key)
    if worst == MISSING:
        site, pull = space.site(game, foe), space.pull(game, foe)
        worst = STILL
        most: i64 = 0
        for direction in STRAIGHTEST_FIRST:
            dice: i64 = 0
            if pull == NO_PULL or rise(pull, direction):
                continue
            if passes(site, direction):
                course = Course(foe).fall(game, foe.cell + game.terrain.offsets[direction])
                dice = i64(99) if course.lost else course.dice
            elif momentum.leaves_map(game, foe.at, foe.side, site, direction):
                dice = 99
            if dice > most:
                worst, most = direction, dice
        mind.brinks.put(key, worst)
    return worst


def shove(mind: Mind, body: Body, foe: Body, best: Option) -> None:
    if space.adjacent(body, foe) and _brink(mind, foe) != STILL and wrestling.cannot_wrestle(body, foe) is None:
        found = worth.of_push(mind, body, foe, 5) * worth.wins_contest(body, foe) // worth.SURE
        if found > best.worth and space.out_of_touch(mind.game, body, foe, "M9") is None:
            best.offer(found, Shove(foe.id))


def behind(mind: Mind, body: Body, foe: Body) -> Aim | None:
    """The place from which to shove an enemy over the edge."""
    direction = _brink(mind, foe)
    if direction == STILL or airborne.stays_up(foe):
        return None
    x, y, z = unit(direction)
    at = subtract(foe.at, (_back(x, body, foe), _back(y, body, foe), _back(z, body, foe)))
    return aims.cell(at) if mind.game.terrain.contains(at, body.side) and _has_floor(mind, body, at) else None


def _back(sign: i64, body: Body, foe: Body) -> i64:
    return sign * (body.side if sign > 0 else foe.side)


def chores(mind: Mind, body: Body, kit: Kit, best: Option) -> None:
    """Other uses of its action, from where it is."""
    game = mind.game
    if body.has(marks.ATTACKED_ADVANTAGE) and wrestling.escapable(game, body) is not None:
        best.offer(kit.threat // 3, plain.ESCAPE)
    if kit.shoots and mind.foes and not resources.in_stock(body, kit.weapon) and plain.is_empty(body, kit):
        best.offer(worth.wound(mind, mind.foe(0), kit.ranged >> 7) // 2 + 1, plain.RELOAD)
    if body.creature.kind == RISEN:
        for friend in game.bodies:
            if _awaits_revival(mind, body, friend) and game.check(Revive(friend.id)) is None:
                best.offer(worth.stake(mind, friend), Revive(friend.id))


def boost(mind: Mind, body: Body, kit: Kit, best: Option) -> Command | None:
    """What makes an attack better comes before it."""
    if best.index == NOBODY or body.creature.actions[best.index].cost != ACTION or kit.uses[best.index] != HARM:
        return None
    first = Option()
    options.for_friends(mind, body, kit, options.usable(mind, body, kit, AID) & kit.boosts, first)
    return first.order(body)


def hold_the_line(mind: Mind, body: Body, kit: Kit, best: Option) -> None:
    """Dodging pays when several enemies have nobody else at hand, and enough friends are left to do the killing."""
    if kit.shoots or not best.found() or body.has(marks.DODGING | marks.IMMOBILE):
        return
    harm: i64 = 0
    beset: i64 = 0
    for number in range(mind.foes):
        foe = mind.foe(number)
        if space.adjacent(body, foe) and foe.can_act() and not attacks.ally_near(mind.game, body, foe):
            harm, beset = harm + mind.kit(foe).melee, beset + 1
    if beset > 1 and _friends(mind, body) >= max(1, mind.seen - 2):
        best.offer(worth.of_own_harm(mind, body, harm * 5 >> 3), plain.DODGE)


def _friends(mind: Mind, body: Body) -> i64:
    return len([other for other in mind.game.bodies if other.team == body.team and other.can_act()]) - 1


def _awaits_revival(mind: Mind, body: Body, friend: Body) -> bool:
    return (
        friend.life == DEAD
        and friend.captured
        and friend.team == body.team
        and friend.place == ON_MAP
        and body.creature.kind == RISEN
        and ghosts.cannot_return(mind.game, friend) is None
    )


def rescue(mind: Mind, body: Body, kit: Kit, best: Option) -> None:
    """Going to a friend who can be revived, or healed back to its feet."""
    for friend in mind.game.bodies:
        if friend.life == UP or friend.team != body.team or friend.place != ON_MAP:
            continue
        feet = (
            mind.game.rules.revive_range
            if _awaits_revival(mind, body, friend)
            else _healing_range(mind, body, kit, friend)
        )
        aim = aims.near(friend, feet)
        if feet and not aim.met(mind.game, body.at, body.side):
            stride = Stride(mind, body, mind.ways.find(body, kit, aim))
            if stride.count:
                gain = worth.stake(mind, friend) // (2 if stride.arrives() else 4)
                best.offer(gain - worth.of_own_harm(mind, body, stride.provoked(mind, body)), stride.order(body))


def _healing_range(mind: Mind, body: Body, kit: Kit, friend: Body) -> i64:
    feet: i64 = 0
    ready = options.usable(mind, body, kit, AID) if friend.life == DOWN else i64(0)
    for index in range(len(kit.uses)):
        action = body.creature.actions[index]
        if ready >> index & 1 and action.outcome.heal is not None and (action.aim != SELF or action.shape != NO_AREA):
            feet = max(feet, kit.carries[index])
    return feet


def _has_floor(mind: Mind, body: Body, at: Point) -> bool:
    site = mind.game.world.sites(body.girth).at(mind.game.terrain.index(at))
    return stands(site, mind.game.terrain.pulls[field_at(site)])
