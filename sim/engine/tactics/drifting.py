"""What to do in mid-drift: thrust, catch a hold, or push off anew."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.body import Body
from sim.engine.command import Command
from sim.engine.commands import Catch, PushOff, Thrust
from sim.engine.geometry import FOOT, Point, length, subtract, with_length, zero
from sim.engine.rules import airborne, zero_g
from sim.engine.steps import UNLIMITED
from sim.engine.tactics import links
from sim.engine.tactics.aims import Aim
from sim.engine.tactics.courses import ROUND, Course
from sim.engine.tactics.kit import Kit
from sim.engine.tactics.links import SAFE_SPEED, Link
from sim.engine.tactics.mind import Mind
from sim.engine.tactics.ways import Way


def steer(mind: Mind, body: Body, kit: Kit, aim: Aim | None, way: Way | None) -> Command | None:
    """With no aim, it only tries to stay on the map."""
    link = None if way is None or len(way.steps) else way.link
    if link is not None and link.kind != links.DRIFT:
        link = None
    if airborne.can_fly(body) or (body.creature.thrust and link is None):
        return _thrust(mind, body, zero()) or _catch(mind, body, kit, aim)
    if link is not None and body.creature.thrust:
        return burn(mind, body, link) or _catch(mind, body, kit, aim)
    if (
        link is not None
        and _course(mind, body, body.velocity, False).lost
        and _course(mind, body, body.velocity, True).lost
    ):
        push = push_off(link)
        if mind.game.check(push) is None:
            return push
    return _catch(mind, body, kit, aim)


def push_off(link: Link) -> Command:
    x, y, z = link.towards
    return PushOff((float(x), float(y), float(z)))


def burn(mind: Mind, body: Body, link: Link) -> Command | None:
    """As fast as it can go along the link, and still slow down in time."""
    speed = max(SAFE_SPEED, min(SAFE_SPEED + body.creature.thrust, link.number - 3))
    if not body.drifting() and body.creature.thrust < speed and zero_g.push_speed(body) <= speed * FOOT:
        push = push_off(link)
        if mind.game.check(push) is None:
            return push
    return _thrust(mind, body, with_length(link.towards, speed * FOOT))


def _thrust(mind: Mind, body: Body, wanted: Point) -> Command | None:
    change, left = subtract(wanted, body.velocity), zero_g.thrust_left(mind.game, body)
    if body.thrusted or left <= 0 or not length(change):
        return None
    if length(change) > left:
        change = with_length(change, left)
    return Thrust((change[0] / FOOT, change[1] / FOOT, change[2] / FOOT))


def _course(mind: Mind, body: Body, velocity: Point, catching: bool) -> Course:
    return Course(body, catching).drift(mind.game, body.at, velocity, body.offset)


def _catch(mind: Mind, body: Body, kit: Kit, aim: Aim | None) -> Command | None:
    """Z7: it catches the next hold if the way on from there is better than from the end of the drift."""
    passing = _course(mind, body, body.velocity, False)
    if not passing.passed_hold:
        return None
    caught = _course(mind, body, body.velocity, True)
    catches = _prospect(mind, body, kit, aim, caught) < _prospect(mind, body, kit, aim, passing)
    return Catch(catches) if catches != body.catching else None


def _prospect(mind: Mind, body: Body, kit: Kit, aim: Aim | None, course: Course) -> i64:
    if course.lost:
        return 2 * UNLIMITED
    onward = i64(0) if aim is None else mind.ways.open(body, kit, course.cell, aim).cost
    return (i64(UNLIMITED) if onward < 0 else onward) + course.time * kit.pace * FOOT // ROUND + links.risk(course, kit)


def save_itself(mind: Mind, body: Body, kit: Kit) -> Command | None:
    """For one with nowhere to go."""
    return steer(mind, body, kit, None, None) if _course(mind, body, body.velocity, body.catching).lost else None
