"""CPU time of the Play tab's frames at 1920×1080 with 50 tokens, of its first frame, and of an idle window.

Run it from the project's folder: python -m benchmarks.frames
The window has no display, so the system's copy of each frame to the screen is not counted.
"""

import math
import os
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np

from sim.files.maps.document import map_document
from sim.files.scenarios.load import from_document
from sim.grid.model import Box
from tests.ui.driver import RIGHT, Driver, pygame
from tests.ui.samples import NUMBER, station

FRAMES = 240
CASES = (((64, 16), 8), ((256, 32), 16))  # a map's side and height, and the most milliseconds for 95% of frames
STALL = 50  # milliseconds
FIRST_FRAME = 1.0  # seconds
IDLE = 0.02  # of a core
UNTIL_THE_FIRST_FRAME = """
from sim.cli import run
from sim.ui.window import Window
Window.run = Window.draw
run(["play", "breach"])
"""


def crowded(side, height):
    """The station, with 50 tokens on its top deck and a sealed room beside the first. Also that room's middle."""
    grid, middle, floor = station(side, height), side // 2, height - 7
    voxels = grid.voxels.copy()
    room = middle + 4, middle + 4, floor
    voxels[middle + 2 : middle + 7, middle + 2 : middle + 7, floor : floor + 5] = NUMBER["glass"]
    voxels[middle + 3 : middle + 6, middle + 3 : middle + 6, floor : floor + 4] = 0
    voxels[middle, middle + 1, floor] = 0
    near = range(middle - 12, middle + 12)
    free = [(x, y, floor) for x in near for y in near if not voxels[x, y, floor : floor + 3].any()]
    free = [cell for cell in free if max(abs(cell[0] - middle - 3), abs(cell[1] - middle - 3)) > 4]
    places = [(middle, middle + 1, floor), *np.random.default_rng(2).permutation(free)[:49].tolist()]
    tokens = [
        {"id": f"crew{n}", "creature": "drone" if n % 7 == 1 else "raider", "team": "ab"[n % 2], "at": list(at)}
        for n, at in enumerate(places)
    ]
    document = {"seed": 1, "initiative": "listed", "map": map_document(replace(grid, voxels=voxels)), "token": tokens}
    return from_document(document), room


def timed(action):
    start = time.process_time()
    action()
    return (time.process_time() - start) * 1000


def pan_and_hover(user):
    """Half of the frames hover about the acting token; the others drag the map round a wide circle."""
    times = []
    for frame in range(FRAMES):
        angle, panning = frame * math.tau / FRAMES * 2, frame >= FRAMES // 2
        share = 1 if panning else 0.15 + frame / FRAMES
        pixel = round(800 + 620 * share * math.cos(angle)), round(500 + 380 * share * math.sin(angle))
        if frame == FRAMES // 2:
            user.send(pygame.MOUSEBUTTONDOWN, pos=pixel, button=RIGHT)
        buttons = (0, 0, panning)
        times.append(timed(lambda at=pixel, held=buttons: user.send(pygame.MOUSEMOTION, pos=at, buttons=held)))
    user.send(pygame.MOUSEBUTTONUP, pos=pixel, button=RIGHT)
    return times


def sealed_room(user, board, room):
    """The slowest frame with the pointer inside it, seen from above so that its walls are not in the way."""
    (x, y, z), times = room, []
    user.key("V")
    user.settle()
    for step in range(9):
        cell = x + step % 3 - 1, y + step // 3 - 1, z
        times.append(timed(partial(user.move, user.cell(board.view, cell))))
        assert board.view.pointer.pick.place == cell and "no way there" in board.plan.refusal
    user.key("V")
    user.settle()
    return max(times)


def brush(user, view, start):
    """The editor's usual change: one cell, drawn again."""
    times = []
    for step in range(12):
        cell = start[0] + step, start[1] + 8, start[2]

        def stroke(cell=cell):
            view.scene.grid.voxels[cell] = NUMBER["rock"]
            view.scene.invalidate(Box(cell, cell))
            user.window.redraw()
            user.settle()

        times.append(timed(stroke))
    return times


def first_frame():
    before = os.times()
    subprocess.run([sys.executable, "-c", UNTIL_THE_FIRST_FRAME], check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def idle(user):
    """The share of a core that a window takes when left alone."""
    user.wait(60)
    user.settle()
    began = time.perf_counter()
    pygame.time.set_timer(pygame.QUIT, 4000, loops=1)
    return timed(user.window.run) / 1000 / (time.perf_counter() - began)


def main():
    missed = False
    print("map          zoom  new view  median    95%   worst  sealed room  brush  (ms)")
    for (side, height), target in CASES:
        loaded, room = crowded(side, height)
        with Driver("Play", (1920, 1080)) as user:
            user.screen.take(loaded, "")
            board = user.screen.table.board
            view, actor = board.view, board.game.actor.at
            view.set_level(actor[2] + 2)
            for unit in (30, 12, 6, 2):
                view.look_at(actor, unit)
                user.window.redraw()
                first = timed(user.settle)
                sealed = sealed_room(user, board, room)
                stroke = np.median(brush(user, view, actor))
                median, most, worst = np.percentile(pan_and_hover(user), (50, 95, 100))
                missed |= most >= target or sealed >= STALL
                name = f"{side}×{side}×{height}"
                frames = f"{median:7.1f} {most:6.1f} {worst:7.1f}"
                print(f"{name:12} {unit:4} {first:9.0f} {frames} {sealed:12.1f} {stroke:6.1f}")
            share = idle(user)
            missed |= share >= IDLE
            print(f"{name:12} target for 95%: {target} ms; idle: {share:.1%} of a core")
    seconds = min(first_frame() for _ in range(3))
    print(f"first frame of `driftgrid play breach`: {seconds:.2f} s")
    missed |= seconds >= FIRST_FRAME
    print("A target was missed." if missed else "Every target was met.")
    return int(missed)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        sys.exit(main())
