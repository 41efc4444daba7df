"""A recording as an animated GIF or WebP, drawn without a display."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pygame
from PIL import Image
from pygame import Rect

from sim.files.disk import write_bytes
from sim.files.errors import FileError
from sim.files.recordings import Recording
from sim.ui.input import Input
from sim.ui.replay import encoders
from sim.ui.replay.outputs import Progress
from sim.ui.replay.reel import Reel
from sim.ui.replay.transport import Timeline, draw_caption
from sim.ui.stage import SIDE_WIDTH
from sim.ui.stage.landmarks import draw_landmarks
from sim.ui.still import to_image
from sim.ui.widgets import Ui

# The seconds that a frame lasts, and the most frames of that length: a longer film is less smooth.
PACES = ((0.07, 1500), (0.14, 3000), (0.28, 6000))
LAST_FRAME = 2.5


class Film:
    """The commands after position `first`."""

    def __init__(self, recording: Recording, size: tuple[int, int], speed: float = 1, first: int = 0) -> None:
        self.recording, self.size, self.speed, self.first = recording, size, speed, first

    def _moments(self, step: float) -> Iterator[tuple[Reel, bool]]:
        """The reel at each frame, and whether it differs from the frame before."""
        reel = Reel(self.recording)
        reel.stage.speed = self.speed
        reel.seek(self.first)
        self._aim(reel)
        yield reel, True
        reel.playing = True
        while True:
            position, lively = reel.position, reel.stage.lively
            if not reel.update(step):
                return
            yield reel, lively or reel.stage.lively or reel.position != position

    def _layout(self) -> tuple[Ui, Rect, Rect | None]:
        ui = Ui(Input(print))
        ui.input.scale = max(0.75, min(self.size[0] / 1280, self.size[1] / 720))
        ui.begin(pygame.Surface(self.size, depth=32))
        area = ui.area
        if area.width < 900 or area.height < 400:
            return ui, area, None
        side = Rect(area.right - SIDE_WIDTH, 0, SIDE_WIDTH, area.height)
        return ui, Rect(0, 0, side.x, area.height), side

    def _aim(self, reel: Reel) -> None:
        ui, area, _ = self._layout()
        view = reel.stage.view
        view.camera.rect = ui.pixels(area)
        view.scene.fit(ui.pixels(Rect(area.x + 8, area.y + 36, area.width - 16, max(area.height - 90, 8))), ui.px(56))
        if min(self.size) >= 300:
            reel.stage.close_in(ui)
        reel.stage.finds_level = True
        reel.stage.look_at_the_action()

    def durations(self, step: float, most: int) -> list[float] | None:
        """Of each frame, or None if there are more than `most`."""
        if len(self.recording.entries) - self.first > most:
            return None
        durations: list[float] = []
        for _, changed in self._moments(step):
            if changed:
                durations.append(0)
            durations[-1] += step
            if len(durations) > most:
                return None
        durations[0] += 0.6
        durations[-1] += LAST_FRAME
        return durations

    def frames(self, step: float) -> Iterator[Image.Image]:
        ui, area, side = self._layout()
        timeline = None
        for reel, changed in self._moments(step):
            if changed:
                timeline = timeline or Timeline(reel)
                _draw(ui, area, side, timeline)
                yield to_image(ui.surface)

    def write(self, path: Path, progress: Progress | None = None) -> None:
        paced = ((step, durations) for step, most in PACES if (durations := self.durations(step, most)))
        step, durations = next(paced, (0, []))
        if not durations:
            message = "would be too long a film; raise the speed, or choose a part with `replay --first N --last N`"
            raise FileError.of(path, message)
        frames, milliseconds = self.frames(step), [round(100 * each) * 10 for each in durations]
        encode = encoders.gif if path.suffix.lower() == ".gif" else encoders.webp
        write_bytes(path, encode(iter(progress(frames, len(durations))) if progress else frames, milliseconds))


def _draw(ui: Ui, area: Rect, side: Rect | None, timeline: Timeline) -> None:
    reel = timeline.reel
    ui.begin(ui.surface)
    reel.stage.set_scene()
    reel.stage.view.scene.draw(ui.surface, partial(draw_landmarks, game=reel.game), reel.stage.draw_effects, ui.scale)
    ui.text(reel.recording.name, Rect(area.x + 16, area.y + 8, area.width - 32, 28), 16, bold=True)
    if area.height >= 300:
        timeline.draw(ui, Rect(area.x + 12, area.bottom - 48, area.width - 24, 46))
        draw_caption(ui, Rect(area.x, area.y, area.width, area.height - 40), reel.caption)
    if side:
        reel.stage.draw_side(ui, side)
