"""Lines, rings and labels over the map. All places are world points; `floor_of` and `middle_of` give them for cells."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import pygame

from sim.grid.model import SIDE_STEPS, SIDES, Box, Cell, Colour, Vector
from sim.ui import paint, theme
from sim.ui.scene.camera import Camera, corners


def middle_of(cell: Vector, cells: int = 1) -> Vector:
    """The centre of a cell, or of a body `cells` wide whose lowest corner is there."""
    return cell[0] + cells / 2, cell[1] + cells / 2, cell[2] + cells / 2


def floor_of(cell: Vector, cells: int = 1, pull: str = "down") -> Vector:
    """The middle of the face that a body there stands on."""
    x, y, z = middle_of(cell, cells)
    east, south, up = SIDE_STEPS[SIDES.index(pull)]
    return x + east * cells / 2, y + south * cells / 2, z + up * cells / 2


class _Label(NamedTuple):
    minor: bool
    pill: pygame.Surface
    colour: Colour
    point: paint.Point  # what it tells of
    below: float  # pixels from there to its middle


class Overlay:
    """Draws at once, except for labels, which go on top at the end of the frame and step out of each other's way."""

    def __init__(self, target: pygame.Surface, camera: Camera, scale: float) -> None:
        self.target, self.camera, self.scale = target, camera, scale
        self.taken: list[pygame.Rect] = []  # what labels keep clear of
        self._spared: list[pygame.Rect] = []  # along lines, which only the major ones keep clear of
        self._labels: list[_Label] = []

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def line(
        self, points: Sequence[Vector], colour: Colour = theme.TEXT, width: float = 2, dashed: bool = False
    ) -> None:
        pixels = [self.camera.project(point) for point in points]
        paint.stroke(self.target, pixels, colour, self.px(width), self.px(6) if dashed else 0)

    def arrow(
        self, start: Vector, end: Vector, colour: Colour = theme.TEXT, width: float = 2, dashed: bool = False
    ) -> None:
        self.line([start, end], colour, width, dashed)
        self.spare([start, end])
        tip = pygame.Vector2(self.camera.project(end))
        if back := self.camera.project(start) - tip:
            back.scale_to_length(self.px(5 + 2 * width))
            barbs = [tip + back.rotate(30), tip, tip + back.rotate(-30)]
            paint.stroke(self.target, [(x, y) for x, y in barbs], colour, self.px(width))

    def route(self, points: Sequence[Vector], colour: Colour = theme.TEXT) -> None:
        """A line with a dot at each step."""
        self.line(points, colour, 2.5)
        self.spare(points)
        for point in points[1:]:
            self.dot(point, colour, 7 if self.camera.lens.unit > 10 else 3)

    def arc(self, start: Vector, end: Vector, height: float, colour: Colour = theme.TEXT, dashed: bool = True) -> None:
        """A parabola that passes `height` cells over the middle of the straight line."""
        steps = [(pygame.Vector3(start).lerp(end, step / 24), step / 24) for step in range(25)]
        points = [(at.x, at.y, at.z + 4 * height * share * (1 - share)) for at, share in steps]
        self.line(points, colour, 2, dashed)
        self.spare(points)

    def ring(
        self, at: Vector, radius: float, colour: Colour = theme.TEXT, width: float = 2, dashed: bool = False
    ) -> None:
        """A level circle, with its radius in cells."""
        count = 24 if radius < 1 else 64
        angles = [step * math.tau / count for step in range(count + 1)]
        self.line(
            [(at[0] + radius * math.cos(a), at[1] + radius * math.sin(a), at[2]) for a in angles], colour, width, dashed
        )

    def dot(self, at: Vector, colour: Colour = theme.TEXT, size: float = 7) -> None:
        paint.centred(self.target, paint.oval(self.px(size), self.px(size), colour), self.camera.project(at))

    def marker(self, at: Vector, words: str = "", colour: Colour = theme.WARNING) -> None:
        """A small badge right on a point: a round's number, or "!" for a danger."""
        self.taken.append(paint.centred(self.target, paint.pill(words, self.px(10), colour), self.camera.project(at)))

    def face(self, cell: Cell, side: str = "down", colour: Colour = theme.TEXT, cells: int = 1) -> None:
        """Outlines one face of a cell, or of a body `cells` wide: the usual cursor."""
        self.side(Box.sized(cell, (cells,) * 3), side, colour)

    def side(self, box: Box, side: str, colour: Colour, width: float = 2, dashed: bool = False) -> None:
        """Outlines one side of a box."""
        axis, positive = divmod(SIDES.index(side), 2)
        a, b, c, d = (corner for index, corner in enumerate(corners(box)) if index >> axis & 1 == positive)
        self.line([a, b, d, c, a], colour, width, dashed)

    def box(self, box: Box, colour: Colour = theme.TEXT, width: float = 1, dashed: bool = False) -> None:
        cube = corners(box)
        for index in range(4 if self.camera.plan else 8):
            for bit in (1, 2) if self.camera.plan else (1, 2, 4):
                if not index & bit:
                    self.line([cube[index], cube[index | bit]], colour, width, dashed)

    def label(
        self, at: Vector, words: str, colour: Colour = theme.TEXT, below: float = 30, minor: bool = False
    ) -> None:
        """A pill, `below` pixels under a point (over it, if negative). A minor one is left out if there is no room."""
        self.label_pixel(self.camera.project(at), words, colour, below, minor)

    def spare(self, points: Sequence[Vector]) -> None:
        """Keeps labels off a line."""
        side = self.px(12)
        for ends in pairwise(map(self.camera.project, points)):
            if seen := self.camera.rect.clipline(*ends):
                start, count = pygame.Vector2(seen[0]), int(math.dist(*seen) / side) + 1
                along = (start.lerp(seen[1], step / count) for step in range(count + 1))
                self._spared += [pygame.Rect(0, 0, side, side).move_to(center=at) for at in along]

    def keep_clear(self, at: Vector) -> None:
        """Keeps labels off about a cell round a point."""
        unit = self.camera.lens.unit
        self.taken.append(pygame.Rect(0, 0, unit, unit * 0.7).move_to(center=self.camera.project(at)))

    def label_pixel(self, at: paint.Point, words: str, colour: Colour, below: float, minor: bool) -> None:
        if self.camera.rect.inflate(self.px(80), self.px(80)).collidepoint(at):
            pill = paint.pill(words, self.px(11 if minor else 12), colour)
            self._labels.append(_Label(minor, pill, colour, at, below * self.scale))

    def _places(self, label: _Label) -> Iterator[pygame.Rect]:
        """Where it could go, the best first."""
        (x, y), (width, height), step = label.point, label.pill.size, self.px(12)
        away, aside = (1 if label.below >= 0 else -1), width / 2 + 2 * step
        shifts = [(across * width / 2, label.below + away * n * step) for n in range(3) for across in (0, 0.8, -0.8)]
        if not label.minor:
            shifts[3:3] = [(aside, 0), (-aside, 0)]
            far = abs(label.below) + 3 * step
            shifts += [(across, down) for down in (-far, far, -far - height) for across in (0, aside, -aside)]
        for across, down in shifts:
            yield label.pill.get_rect(center=(x + across, y + down)).clamp(self.camera.rect)

    def _cost(self, label: _Label, rect: pygame.Rect) -> float:
        """What it would cover there, and how far it would be from its point."""
        overlaps = (rect.clip(each) for each in rect.collideobjectsall([*self.taken, *self._spared]))
        away = math.dist(rect.center, (label.point[0], label.point[1] + label.below))
        return sum(each.width * each.height for each in overlaps) + away * self.px(3)

    def finish(self) -> None:
        for label in sorted(self._labels, key=lambda label: label.minor):
            if label.minor:
                place = next((rect for rect in self._places(label) if rect.collidelist(self.taken) < 0), None)
            else:
                place = min(self._places(label), key=partial(self._cost, label))
                nearest = pygame.Rect(label.point, (1, 1)).clamp(place.inflate(-self.px(16), 0)).topleft
                if math.dist(nearest, label.point) > self.px(44):
                    paint.stroke(self.target, [label.point, nearest], label.colour, 1, self.px(2))
            if place:
                self.taken.append(self.target.blit(label.pill, place))
        self._labels.clear()
