"""Frames as an animated GIF or WebP, with only one or two of them in memory at a time. Durations are milliseconds."""

from collections.abc import Iterator, Sequence
from io import BytesIO

import numpy as np
from PIL import GifImagePlugin, Image

from sim.ui import theme

_UNCHANGED = 255  # the transparent index of a GIF's palette


def gif(frames: Iterator[Image.Image], durations: Sequence[int]) -> bytes:
    """Each frame holds only what differs from the last. Before version 13, Pillow's `save` would keep them all."""
    opening = next(frames)
    palette = _palette(opening)
    opening = opening.quantize(palette=palette, dither=Image.Dither.NONE)
    parts, _ = GifImagePlugin.getheader(opening, info={"loop": 0, "optimize": False})
    parts += GifImagePlugin.getdata(opening, duration=durations[0], disposal=1)
    before = np.asarray(opening)
    for frame, duration in zip(frames, durations[1:], strict=True):
        now = np.asarray(frame.quantize(palette=palette, dither=Image.Dither.NONE))
        changed = now != before
        left, top, right, bottom = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
        box = np.s_[top:bottom, left:right]
        piece = Image.fromarray(np.where(changed[box], now[box], np.uint8(_UNCHANGED)))
        parts += GifImagePlugin.getdata(piece, (left, top), duration=duration, disposal=1, transparency=_UNCHANGED)
        before = now
    return b"".join([*parts, b";"])


def _palette(frame: Image.Image) -> Image.Image:
    """One for the whole film, so that what stands still does not flicker: the map's colours, and the effects'."""
    bright = (*theme.TEAMS[:3], theme.DANGER, theme.WARNING, theme.GOOD, theme.TEXT, theme.ZERO_G, theme.SHIELD)
    shades = [theme.mix(colour, theme.FLOOR, share) for colour in bright for share in (0, 0.3, 0.6)]
    shades += [theme.mix(colour, theme.PANEL, share) for colour in bright for share in (0.3, 0.65)]
    shades += [theme.mix(theme.DANGER, theme.WARNING, 0.5), theme.SELECTED, theme.CARD, theme.PANEL, theme.WELL]
    own = frame.quantize(_UNCHANGED - len(shades), Image.Quantize.MAXCOVERAGE, kmeans=1).getpalette() or []
    palette = Image.new("P", (1, 1))
    # It is padded with its first colour, so no pixel is given the last index.
    palette.putpalette([*(part for shade in shades for part in shade), *own, *shades[0] * 256][:768])
    return palette


def webp(frames: Iterator[Image.Image], durations: Sequence[int]) -> bytes:
    encoded = BytesIO()
    _Unrolling(frames, len(durations)).save(
        encoded, "WEBP", save_all=True, loop=0, duration=durations, quality=80, method=1, kmin=0, kmax=0
    )
    return encoded.getvalue()


class _Unrolling(Image.Image):
    """Frames that are drawn as the encoder asks for them. Given a list, Pillow would hold them all."""

    def __init__(self, frames: Iterator[Image.Image], count: int) -> None:
        super().__init__()
        self.n_frames, self._frames, self._number = count, frames, -1
        self.seek(0)

    def seek(self, frame: int) -> None:
        if frame > self._number:
            image = next(self._frames)
            self.im, self._mode, self._size, self._number = image.im, image.mode, image.size, frame
