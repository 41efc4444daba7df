"""CPU time of whole frames at 1920×1080 with 50 tokens, while panning and hovering; and of a brush stroke.

Run it from the project's folder: python -m benchmarks.frames
The window has no display, so the system's copy of each frame to the screen is not counted.
"""

import math
import sys
import time

import numpy as np
import pygame

from sim.grid.model import Box
from sim.ui import theme
from sim.ui.scene import Tint, TokenView, floor_of
from sim.ui.screen import Screen
from sim.ui.viewport import Viewport
from tests.ui.driver import RIGHT, Driver
from tests.ui.samples import NUMBER, station

FRAMES = 240
CASES = (((64, 16), 8), ((256, 32), 16))  # a map's side and height, and the most milliseconds for 95% of frames


class Table(Screen):
    covers_all = True

    def __init__(self, window, grid):
        super().__init__(window)
        self.view = Viewport(grid)
        self.middle = middle = grid.size[0] // 2
        self.floor = floor = grid.size[2] - 7
        self.view.set_level(floor + 2)
        places = np.random.default_rng(2).integers(middle - 12, middle + 12, (50, 2)).tolist()
        self.view.scene.tokens = [
            TokenView(f"Crew {n}", (x, y, floor + 2 * (n % 7 == 0)), team=n % 2, shield=0.5, airborne=n % 7 == 0)
            for n, (x, y) in enumerate(places)
        ]
        near = range(middle - 12, middle + 13)
        self.view.scene.tints = [Tint((x, y, floor) for x in near for y in near)]

    def preview(self, overlay):
        if self.view.pointer and (pick := self.view.pointer.pick):
            steps = np.linspace((self.middle, self.middle, self.floor), pick.place, 12).round().tolist()
            overlay.route([floor_of(step) for step in steps])
            overlay.face(pick.place)
            overlay.label(floor_of(pick.place), f"{pick.place}")

    def draw(self, ui, area):
        side = pygame.Rect(area.right - 320, area.y, 320, area.height)
        self.view.draw(ui, pygame.Rect(area.topleft, (area.width - 320, area.height)), self.preview)
        ui.panel(side)
        for index, token in enumerate(self.view.scene.tokens[:20]):
            row = pygame.Rect(side.x + 12, side.y + 12 + 46 * index, 296, 42)
            ui.card(row, token.id)
            ui.text(token.id, row.inflate(-24, 0), bold=True)
            ui.bar(pygame.Rect(row.right - 120, row.centery - 3, 108, 6), 0.7, theme.GOOD)


def timed(action):
    start = time.process_time()
    action()
    return (time.process_time() - start) * 1000


def pan_and_hover(user):
    """A third of the frames hover; the others drag the map round a wide circle."""
    times = []
    for frame in range(FRAMES):
        angle = frame * math.tau / FRAMES * 1.5
        pixel = round(800 + 620 * math.cos(angle)), round(560 + 420 * math.sin(angle))
        if frame == FRAMES // 3:
            user.send(pygame.MOUSEBUTTONDOWN, pos=pixel, button=RIGHT)
        buttons = (0, 0, frame >= FRAMES // 3)
        times.append(timed(lambda at=pixel, held=buttons: user.send(pygame.MOUSEMOTION, pos=at, buttons=held)))
    user.send(pygame.MOUSEBUTTONUP, pos=pixel, button=RIGHT)
    return times


def brush(user):
    table = user.screen
    times = []
    for step in range(12):
        cell = table.middle + step, table.middle + 2, table.floor

        def stroke(cell=cell):
            table.view.scene.grid.voxels[cell] = NUMBER["rock"]
            table.view.scene.invalidate(Box(cell, cell))
            user.window.redraw()
            user.settle()

        times.append(timed(stroke))
    return times


def main():
    missed = False
    print("map          zoom  new view  median    95%   worst  brush  (ms)")
    for (side, height), target in CASES:
        grid = station(side, height)
        with Driver(lambda window, grid=grid: Table(window, grid), (1920, 1080)) as user:
            table = user.screen
            for unit in (30, 12, 6, 2):
                table.view.look_at((table.middle, table.middle, table.floor), unit)
                user.window.redraw()
                first = timed(user.settle)
                stroke = np.median(brush(user))
                median, most, worst = np.percentile(pan_and_hover(user), (50, 95, 100))
                missed |= most >= target
                name = f"{side}×{side}×{height}"
                print(f"{name:12} {unit:4} {first:9.0f} {median:7.1f} {most:6.1f} {worst:7.1f} {stroke:6.1f}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
