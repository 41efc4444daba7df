"""The default tactic. It weighs each action by its expected effect, and each place by what it allows and risks."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine import marks
from sim.engine.body import Body
from sim.engine.command import Command
from sim.engine.commands import Disengage, Heal, Stabilize, Use
from sim.engine.geometry import CELL, FOOT, Point
from sim.engine.rules import attacks, cover, ghosts, harm, resources, space
from sim.engine.tactics import aims, drifting, errands, options, plain, posts, stunts, travel, worth
from sim.engine.tactics.aims import Aim
from sim.engine.tactics.kit import AID, HARM, HP, Kit
from sim.engine.tactics.mind import Mind
from sim.engine.tactics.options import Option
from sim.engine.tactics.travel import Stride
from sim.engine.tactics.ways import Way
from sim.engine.terms import (
    ABUNDANT,
    BEST,
    GRANTS_ACTION,
    GRANTS_DASH,
    GRANTS_DISENGAGE,
    GRANTS_DODGE,
    NO_COVER,
    RISEN,
    TOTAL_COVER,
    UP,
)

_SIDESTEP: Final = 3 * CELL
_WORTH_A_MOVE: Final = HP // 6
_DISENGAGE: Final = Disengage()
_HEAL: Final = Heal()


def tactician(mind: Mind, body: Body) -> Command | None:
    kit = mind.kit(body)
    if body.creature.kind == RISEN and _wants_restoring(mind, body) and mind.game.check(_HEAL) is None:
        return _HEAL
    ready = options.usable(mind, body, kit, HARM)
    left = travel.movement_left(mind, body)
    if not ready and not left and not body.actions and not kit.aids and not kit.grants and not body.drifting():
        if not mind.has_goals:
            return None
    mind.look(body)
    if mind.has_goals:
        command = errands.pick_up(mind, body)
        aim = errands.errand(mind, body) if command is None else None
        if command is not None or aim is not None:
            command = command if aim is None else _run_errand(mind, body, kit, aim)
            return command or _act(mind, body, kit, ready, 0) or _bide(mind, body, kit)
    if body.drifting():
        command = _rally(mind, body, kit) if errands.rallying_point(mind, body) else _seek(mind, body, kit, False)
        command = command or drifting.save_itself(mind, body, kit)
        if command is not None:
            return command
    if ready or body.actions or kit.aids or kit.grants:
        command = _charge(mind, body, kit, left) or _act(mind, body, kit, ready, left)
        if command is not None:
            return command
    if mind.has_goals and not _engaged(mind, body, kit):
        command = _rally(mind, body, kit)
        if command is not None or errands.at_its_post(mind, body):
            return command or _bide(mind, body, kit)
    if body.actions or not kit.shoots:
        return _seek(mind, body, kit, True) or _bide(mind, body, kit)
    return _take_cover(mind, body, kit, left) or _bide(mind, body, kit)


def _charge(mind: Mind, body: Body, kit: Kit, left: i64) -> Command | None:
    """A Dash that costs no action, if that is what it takes to strike this turn."""
    dash = travel.granting(body, kit, GRANTS_DASH) if body.actions and left and not kit.shoots and mind.foes else None
    if dash is None:
        return None
    way = mind.ways.find(body, kit, aims.near(mind.foe(0), kit.reach))
    return dash if way.whole and left < way.cost <= left + kit.pace * FOOT else None


def _engaged(mind: Mind, body: Body, kit: Kit) -> bool:
    return mind.foes > 0 and space.distance(mind.game, body, mind.foe(0)) <= max(kit.reach, 5) * FOOT


def _wants_restoring(mind: Mind, body: Body) -> bool:
    """P1: a last use is better kept for coming back, where that needs no help."""
    if mind.game.world.power_at(body.at) == ABUNDANT:
        return 4 * body.hp <= 3 * body.max_hp()
    return 3 * body.hp <= body.max_hp() and (body.restoration > 1 or ghosts.needs_reviving(mind.game, body))


def _run_errand(mind: Mind, body: Body, kit: Kit, aim: Aim) -> Command | None:
    way = mind.ways.find(body, kit, aim)
    if way.cost < 0:
        return _throw_switch(mind, body, kit) or _seek(mind, body, kit, False)
    stride = Stride(mind, body, way)
    if stride.count and not body.drifting():
        if body.actions and 4 * stride.provoked(mind, body) > (body.hp + body.shield) * HP:
            return travel.granting(body, kit, GRANTS_DISENGAGE) or _DISENGAGE
        return _slip_away(mind, body, kit, stride)
    return travel.advance(mind, body, kit, aim, way, True)


def _slip_away(mind: Mind, body: Body, kit: Kit, stride: Stride) -> Command:
    disengage = travel.granting(body, kit, GRANTS_DISENGAGE)
    return disengage if disengage is not None and stride.provoked(mind, body) else stride.order(body)


def _risk(mind: Mind, body: Body, kit: Kit, stride: Stride) -> i64:
    provoked = stride.provoked(mind, body)
    return (
        i64(0)
        if not provoked or travel.granting(body, kit, GRANTS_DISENGAGE)
        else 2 * worth.of_own_harm(mind, body, provoked)
    )


def _act(mind: Mind, body: Body, kit: Kit, ready: i64, left: i64) -> Command | None:
    """The best thing to do from here, or the move to a place with a better one."""
    best = Option()
    here = Option()
    for number in range(mind.foes if ready else i64(0)):
        foe = mind.foe(number)
        options.against(mind, body, kit, ready, foe, here)
        stunts.shove(mind, body, foe, here)
        if mind.choice(body) != BEST:
            if not here.found() and left:
                _close_in(mind, body, kit, ready, foe, left, best)
            if here.found() or best.found():
                break
    if body.actions:
        stunts.chores(mind, body, kit, here)
        stunts.hold_the_line(mind, body, kit, here)
    if kit.aids:
        options.for_friends(mind, body, kit, options.usable(mind, body, kit, AID), here)
    throws = not kit.shoots and _out_of_reach(mind, body, kit, here.target)
    if body.spent and here.found() and not throws:
        left = 0  # it has moved to do this, and does not think again
    if left and (ready or body.actions):
        best.worth = max(best.worth, here.worth + (here.worth >> 4))
        for number in range(mind.foes if ready and mind.choice(body) == BEST else i64(0)):
            _close_in(mind, body, kit, ready, mind.foe(number), left, best)
        if ready and kit.shoots and mind.foes:
            _find_post(mind, body, kit, ready, left, here, best)
        if body.actions and (kit.aids or body.creature.kind == RISEN):
            stunts.rescue(mind, body, kit, best)
        if best.found() and best.worth > here.worth:
            return best.order(body)
    if not here.found():
        return _surge(mind, body, kit)
    if left and throws:
        command = _seek(mind, body, kit, False)  # it throws once it has come as near as it can
        if command is not None:
            return command
    options.share_out(mind, body, here)
    return (stunts.boost(mind, body, kit, here) if kit.boosts else None) or here.order(body)


def _out_of_reach(mind: Mind, body: Body, kit: Kit, target: Body | None) -> bool:
    return target is not None and target.hostile_to(body) and space.distance(mind.game, body, target) > kit.reach * FOOT


def _from(mind: Mind, body: Body, kit: Kit, ready: i64, at: Point, foe: Body, floor: i64) -> i64:
    """The worth of its best action on an enemy, were it there; 0 if that is no more than `floor`."""
    there, was, cell = Option(max(0, floor)), body.at, body.cell
    body.at, body.cell = at, mind.game.terrain.index(at)
    options.against(mind, body, kit, ready, foe, there)
    stunts.shove(mind, body, foe, there)
    body.at, body.cell = was, cell
    return there.worth if there.found() else i64(0)


def _close_in(mind: Mind, body: Body, kit: Kit, ready: i64, foe: Body, left: i64, best: Option) -> None:
    """To each distance from which it has something new to do to this enemy."""
    apart = space.distance(mind.game, body, foe)
    if apart - kit.farthest * FOOT > left:
        return
    if options.could_beat(mind, body, kit, ready, foe, best):
        for feet in kit.distances:
            if apart - feet * FOOT <= left and (not kit.shoots or apart <= 3 * CELL or feet > kit.reach):
                if not aims.is_near(mind.game, body, foe, feet):
                    _weigh(mind, body, kit, ready, foe, aims.near(foe, feet), left, best)
    if apart - CELL <= left and body.actions:
        behind = stunts.behind(mind, body, foe)
        if behind is not None:
            _weigh(mind, body, kit, ready, foe, behind, left, best)


def _weigh(mind: Mind, body: Body, kit: Kit, ready: i64, foe: Body, aim: Aim, left: i64, best: Option) -> None:
    way = mind.ways.open(body, kit, body.cell, aim, body.spent + left)
    if way.whole and 0 < way.cost <= left:
        if not kit.plain and not _from(mind, body, kit, ready, way.end, foe, best.worth):
            return
        _weigh_way(mind, body, kit, ready, foe, mind.ways.round_bodies(body, kit, aim, way, left), best)


def _weigh_way(mind: Mind, body: Body, kit: Kit, ready: i64, foe: Body, way: Way, best: Option) -> None:
    stride = Stride(mind, body, way)
    if not stride.count or not stride.arrives():
        return
    gain = _from(mind, body, kit, ready, stride.end, foe, i64(0) if kit.shoots else best.worth)
    if not gain:
        return
    cost = _risk(mind, body, kit, stride)
    if kit.shoots:
        cost += worth.of_own_harm(mind, body, posts.added_danger(mind, body, stride.end))
    # Any attack beats none; the nearer of two that are equal leaves more movement.
    value = max(1, gain - cost - stride.count)
    if value > best.worth:
        best.offer(value, _slip_away(mind, body, kit, stride))


def _find_post(mind: Mind, body: Body, kit: Kit, ready: i64, left: i64, here: Option, best: Option) -> None:
    """A shot that is hampered, by an enemy at hand or by cover, may be better from elsewhere."""
    game, nearest, foe = mind.game, mind.foe(0), here.target
    if foe is None or not foe.hostile_to(body):
        return
    if space.adjacent(body, nearest):
        post = posts.best_post(mind, body, kit, nearest, left)
        if post is not None:
            _weigh_way(mind, body, kit, ready, foe, post.way, best)
    elif cover.level(cover.view(game, body.at, body.side, foe.at, foe.side)) != NO_COVER:
        way = mind.ways.open(body, kit, body.cell, aims.near(foe, kit.normal_range, NO_COVER), min(left, _SIDESTEP))
        _weigh_way(mind, body, kit, ready, foe, way, best)


def _take_cover(mind: Mind, body: Body, kit: Kit, left: i64) -> Command | None:
    if not left or not mind.foes or (mind.has_goals and errands.rallying_point(mind, body)):
        return None
    if space.distance(mind.game, body, mind.foe(0)) > kit.normal_range * FOOT and not errands.only_survives(mind, body):
        return _seek(mind, body, kit, False)
    post = posts.best_post(mind, body, kit, mind.foe(0), left)
    if post is None:
        return None
    gain = posts.vantage(mind, body, post.at) - posts.added_danger(mind, body, post.at)
    if gain <= _WORTH_A_MOVE:
        return None
    stride = Stride(mind, body, post.way)
    if travel.granting(body, kit, GRANTS_DISENGAGE) is None:
        gain -= stride.provoked(mind, body)
    return _slip_away(mind, body, kit, stride) if stride.arrives() and gain > _WORTH_A_MOVE else None


def _surge(mind: Mind, body: Body, kit: Kit) -> Command | None:
    """Another action, if there is an enemy at hand to spend it on."""
    surge = None if body.actions else travel.granting(body, kit, GRANTS_ACTION)
    for number in range(mind.foes if surge is not None else i64(0)):
        if aims.is_near(mind.game, body, mind.foe(number), kit.normal_range if kit.shoots else kit.reach):
            return surge
    return None


def _seek(mind: Mind, body: Body, kit: Kit, hurries: bool) -> Command | None:
    """Towards the first enemy that there is a way to: to its best distance if it can, or else to any."""
    if body.creature.mounted or (mind.has_goals and errands.only_survives(mind, body)):
        return None
    liked, farthest = kit.normal_range if kit.shoots else kit.reach, plain.farthest(body, kit)
    if not farthest:
        return _rally(mind, body, kit)
    while True:
        for number in range(mind.foes):
            foe = mind.foe(number)
            if not body.drifting() and aims.is_near(mind.game, body, foe, liked or farthest):
                return None
            aim = aims.near(foe, liked or farthest)
            way = mind.ways.find(body, kit, aim)
            if way.cost < 0 and farthest > liked:
                aim = aims.near(foe, kit.normal_range if kit.normal_range > liked else farthest)
                way = mind.ways.find(body, kit, aim)
            if way.cost < 0 and farthest > aim.feet:
                aim = aims.near(foe, farthest)
                way = mind.ways.find(body, kit, aim)
            if way.cost >= 0:
                return _approach(mind, body, kit, aim, way, hurries)
        if not mind.look_further():
            break
    mind.look(body)
    return _throw_switch(mind, body, kit) or _rally(mind, body, kit)


def _approach(mind: Mind, body: Body, kit: Kit, aim: Aim, way: Way, hurries: bool) -> Command | None:
    stride = Stride(mind, body, way)
    if stride.count:
        if not body.actions and _risk(mind, body, kit, stride):
            return None
        return _slip_away(mind, body, kit, stride)
    # One that will get there next turn anyway does better to keep its guard up, or to reload.
    hurries = hurries and (not way.whole or way.cost > kit.pace * FOOT) and not plain.is_empty(body, kit)
    if hurries and body.actions and stride.tired and _runs_into_a_charge(mind, body, way):
        hurries = False
    command = travel.advance(mind, body, kit, aim, way, hurries)
    if command is None and body.actions and (kit.grants or not body.spent) and travel.dash_helps(mind, body, stride):
        return travel.granting(body, kit, GRANTS_DASH) or (travel.DASH if not body.spent else None)
    return command


def _runs_into_a_charge(mind: Mind, body: Body, way: Way) -> bool:
    """Whether a Dash would only take it from its friends, to meet an enemy that is coming anyway."""
    end = travel.after_a_dash(mind, body, way).end
    for number in range(mind.foes):
        foe = mind.foe(number)
        kit = mind.kit(foe)
        if kit.melee and kit.pace and not kit.shoots and foe.can_act() and not attacks.ally_near(mind.game, body, foe):
            near = space.distance_to(mind.game, foe, end) <= (2 * kit.pace + kit.reach) * FOOT
            if near and not cover.hidden_cell(mind.game, foe, end):
                return True
    return False


def _rally(mind: Mind, body: Body, kit: Kit) -> Command | None:
    aim = errands.rallying_point(mind, body) if mind.has_goals else None
    if aim is None or (not body.drifting() and aim.met(mind.game, body.at, body.side)):
        return None
    return travel.advance(mind, body, kit, aim, mind.ways.find(body, kit, aim), True)


def _throw_switch(mind: Mind, body: Body, kit: Kit) -> Command | None:
    """Where there is no way, a switch may open one."""
    for switch in errands.untried_switches(mind) if mind.game.scenario.switches else []:
        if mind.game.check(Use(switch.id)) is None:
            return Use(switch.id)
        aim = Aim(switch.at, switch.at, 5, TOTAL_COVER)
        way = mind.ways.find(body, kit, aim)
        if way.cost > 0:
            return travel.advance(mind, body, kit, aim, way, True)
    return None


def _bide(mind: Mind, body: Body, kit: Kit) -> Command | None:
    """With nothing better to do."""
    if not body.actions:
        return None if body.has(marks.DODGING) or not mind.foes else travel.granting(body, kit, GRANTS_DODGE)
    command = plain.idle(mind, body, kit)
    if command is not None:
        return command
    for friend in mind.game.bodies:
        if friend.life != UP and friend.team == body.team and harm.dying(friend):
            if mind.game.check(Stabilize(friend.id)) is None:
                return Stabilize(friend.id)
    if kit.reloads and resources.needs_reload(body):
        return plain.RELOAD
    shelter = posts.shelter_at(mind.game, body, body.cell)
    for number in range(mind.foes):
        if posts.Menace(mind, body, mind.foe(number)).harm(body.at, shelter):
            return plain.DODGE
    return None
