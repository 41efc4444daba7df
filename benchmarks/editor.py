"""CPU time of the editor on a 256×256×32 map at 1920×1080, from an input event to the last frame that it causes.

Run it from the project's folder: python -m benchmarks.editor
"""

import os
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import numpy as np
import pygame

from benchmarks.frames import timed
from sim.files.maps.save import save_map
from sim.ui.scene import tiles
from tests.editor.builder import Builder
from tests.ui.samples import station

SIDE, HEIGHT, DABS = 256, 32, 40
TWO_FRAMES = 2000 / 60


def stroke(user, row, level):
    def dab(kind, x, **fields):
        def act():
            user.send(kind, pos=user.at(x, row, level), **fields)
            while user.wait():
                pass

        return timed(act)

    first = SIDE // 2 - DABS // 4
    times = [dab(pygame.MOUSEBUTTONDOWN, first, button=1)]
    times += [dab(pygame.MOUSEMOTION, first + step, buttons=(1, 0, 0)) for step in range(1, DABS // 2)]
    user.send(pygame.MOUSEBUTTONUP, pos=user.at(first, row, level), button=1)
    return times


def main():
    tiles.perf_counter = time.process_time  # or a busy machine would spread the painting over extra frames
    save_map(station(SIDE, HEIGHT), Path("station.toml"))
    level, missed = HEIGHT - 6, False
    with Builder((1920, 1080)) as user:
        print(f"open: {timed(lambda: user.drop('station.toml')):.0f} ms")
        user.screen.view.set_level(level)
        user.screen.view.look_at((SIDE // 2, SIDE // 2, level), 30)
        user.add_token("raider", (SIDE // 2 + 3, SIDE // 2 - 4, level))
        user.key("B")
        print("zoom  median    95%   worst  (ms for each move of the brush)")
        for material, unit in zip("2342", (30, 12, 6, 4), strict=True):
            user.key(material)
            user.screen.view.look_at((SIDE // 2, SIDE // 2, level), unit)
            user.window.redraw()
            user.settle()
            times = stroke(user, SIDE // 2, level) + stroke(user, SIDE // 2 + 3, level)
            median, most, worst = np.percentile(times, (50, 95, 100))
            missed |= most > TWO_FRAMES
            print(f"{unit:4} {median:7.1f} {most:6.1f} {worst:7.1f}")
        for name, action in (
            ("look for problems", lambda: user.wait(1)),
            ("undo", lambda: user.key("Ctrl+Z")),
            ("autosave", user.screen.filing.keep_copy),
            ("save", lambda: user.key("Ctrl+S")),
        ):
            print(f"{name}: {timed(action):.0f} ms")
    return int(missed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        with chdir(folder):
            sys.exit(main())
