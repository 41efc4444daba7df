"""Places tokens in the scene. They are drawn over the terrain, and faintly where it would hide them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import floor
from typing import NamedTuple

import pygame

from sim.grid.model import FEET_PER_CELL, SIDE_STEPS, SIDES, Box, Vector
from sim.ui import paint, theme
from sim.ui.scene import badges, picking
from sim.ui.scene.camera import Camera, turn
from sim.ui.scene.overlay import Overlay
from sim.ui.scene.terrain import Terrain
from sim.ui.scene.views import TokenView
from sim.ui.scene.world import World

Blit = tuple[pygame.Surface, pygame.Rect, pygame.Rect]
_BULK = {"tiny": 0.62, "small": 0.82, "large": 1.6, "huge": 2.3, "gargantuan": 3.0}


class Stance(NamedTuple):
    foot: Vector
    ground: Vector | None  # the surface under it; None over nothing
    hidden: bool


class Placed(NamedTuple):
    token: TokenView
    rect: pygame.Rect  # its badge on the screen


def stance(terrain: Terrain, slope: float, token: TokenView) -> Stance:
    foot = token.foot
    x, y, z = token.centre
    u, v = turn(x, y, terrain.cut.rotation)
    hit = picking.pick(terrain, u - slope * z, v - slope * z, slope)
    covered = hit is not None and hit.point[2] > z + token.cells * 0.3
    ground = ground_from(terrain.world, token.centre, token.pull) if token.airborne else foot
    return Stance(foot, ground, covered or (token.at[2] > terrain.cut.level + 1 and not token.airborne))


def ground_from(world: World, centre: Vector, pull: str) -> Vector | None:
    """The first known surface from a point along a pull."""
    side = SIDES.index(pull)
    step, grid = SIDE_STEPS[side], world.grid
    x, y, z = map(floor, centre)
    line = [(x, y, z), (x, y, z)]
    line[side % 2] = (x + step[0] * 1024, y + step[1] * 1024, z + step[2] * 1024)
    barriers = [grid.barriers[index] for index in world.barrier_boxes.touching(Box(*line))]
    barriers = [barrier for barrier in barriers if not world.is_open(barrier)]
    while (cell := (x, y, z)) in grid.box and world.is_known(cell):
        x, y, z = beyond = x + step[0], y + step[1], z + step[2]
        blocked = world.is_known(beyond) and world.solid[grid.voxels[beyond]] if beyond in grid.box else not grid.open
        faces = {pull: cell, SIDES[side ^ 1]: beyond}
        blocked = blocked or any(barrier.side in faces and faces[barrier.side] in barrier.box for barrier in barriers)
        if blocked or (world.is_known(beyond) and world.platform_fills(beyond)):
            point = list(centre)
            point[side // 2] = cell[side // 2] + side % 2
            return point[0], point[1], point[2]
    return None


@lru_cache(maxsize=1024)
def _look(token: TokenView) -> TokenView:
    """Only what its picture depends on, so that a moving token is not painted again."""
    return replace(token, at=(0, 0, 0), note="", active=False, airborne=False)


def draw_tokens(overlay: Overlay, tokens: Sequence[tuple[TokenView, Stance]], labels: bool) -> list[Placed]:
    """Draws them from back to front, and returns them in that order."""
    camera = overlay.camera

    def nearness(entry: tuple[TokenView, Stance]) -> tuple[bool, float]:
        x, y, z = entry[0].centre
        return not entry[0].dead, z if camera.plan else sum(turn(x, y, camera.rotation)) + z

    ordered = sorted(tokens, key=nearness)
    for token, pose in ordered:
        _draw_base(overlay, token, pose)
    faces: list[Blit] = []
    placed = [Placed(token, _draw_figure(overlay, token, pose, labels, faces)) for token, pose in ordered]
    overlay.target.blits(faces, doreturn=False)
    return placed


def _disc(camera: Camera, cells: float) -> tuple[int, int]:
    """The size on the screen of a level circle that many cells across."""
    width = round(cells * camera.lens.unit * (1.5 if camera.plan else 1.414))
    return width, width if camera.plan else width // 2


def _draw_base(overlay: Overlay, token: TokenView, pose: Stance) -> None:
    camera, target = overlay.camera, overlay.target
    colour = theme.MUTED if token.dead or token.is_object else theme.team_colour(token.team)
    across = token.cells * min(_BULK.get(token.size, 1), 1)
    foot = camera.project(pose.foot)
    if token.airborne:
        x, y, z = pose.foot
        end = camera.project(pose.ground or (x, y, min(z, 0)))
        paint.stroke(target, [foot, end], colour, overlay.px(1.4), overlay.px(4))
        if pose.ground:
            paint.centred(target, paint.oval(*_disc(camera, across * 0.7), (0, 0, 0), alpha=80), end)
        paint.centred(target, paint.oval(*_disc(camera, across * 0.7), colour, 1), end)
    elif token.pull != "down":
        overlay.arrow(token.centre, pose.foot, colour)
    elif not pose.hidden and not token.ghost:
        paint.centred(target, paint.oval(*_disc(camera, across * 0.8), (0, 0, 0), alpha=100), foot)
    if token.cells > 1 or pose.hidden:
        paint.centred(target, paint.oval(*_disc(camera, across * 0.96), colour, overlay.px(1.4), 190), foot)
    if token.active:
        ring = paint.oval(*_disc(camera, token.cells + 0.16), theme.TEXT, overlay.px(2))
        paint.centred(target, ring, camera.project(token.centre) if camera.plan else foot)


def _draw_figure(overlay: Overlay, token: TokenView, pose: Stance, labels: bool, faces: list[Blit]) -> pygame.Rect:
    """Draws its bars and marks. Its badge is added to `faces`, to go over the bars of whoever stands in front."""
    camera = overlay.camera
    bulk = token.cells if camera.plan and token.cells > 1 else _BULK.get(token.size, 1)
    radius = max(overlay.px(5), round(camera.lens.unit * bulk * (0.62 if camera.plan else 0.57)))
    upright = not (camera.plan or token.prone or token.dead or token.pull != "down")
    x, y = camera.project(token.centre if camera.plan or token.pull != "down" else pose.foot)
    y -= radius * 1.5 if upright else 0 if camera.plan else radius * 0.3
    picture, middle = badges.figure(_look(token), radius, upright, overlay.scale, pose.hidden or token.ghost)
    rect = picture.get_rect(midtop=(round(x), round(y) - middle))
    split = max(0, middle - radius)
    overlay.target.blit(picture, rect, (0, 0, rect.width, split))
    faces.append((picture, rect.move(0, split), pygame.Rect(0, split, rect.width, rect.height - split)))
    overlay.taken.append(rect)
    notes = [token.note] if token.note else []
    if token.airborne and pose.ground:
        feet = round(pygame.Vector3(pose.foot).distance_to(pose.ground) * FEET_PER_CELL)
        notes += [f"{feet} ft up"] if feet else []
    elif token.airborne:
        notes.append(f"level {round(token.at[2] * FEET_PER_CELL)} ft")
    if notes and labels and not token.dead:
        overlay.label_pixel((x, rect.top), ", ".join(notes), theme.team_colour(token.team), -13, minor=True)
    return pygame.Rect(x - radius, y - radius, 2 * radius, radius * (2.5 if upright else 2))
