"""The numbers of a plan's columns and rows, round its edges."""

from sim.grid.model import Cell
from sim.ui import paint, text, theme
from sim.ui.scene.overlay import Overlay


def draw_rulers(overlay: Overlay, size: Cell) -> None:
    """As many as there is room for. Each axis is named at its 0."""
    camera, letters = overlay.camera, overlay.px(14)
    room = text.width(f"x {max(size[:2])}", letters)
    step = next(n * 10**power for power in range(9) for n in (1, 2, 5) if n * 10**power * camera.lens.cell >= room)
    outside = overlay.px(16) / camera.lens.cell
    for axis, name in enumerate("xy"):
        for number in range(0, size[axis], step):
            words = text.render(str(number) if number else f"{name} 0", letters, theme.TEXT)
            for edge in (-outside, size[1 - axis] + outside):
                x, y = (edge, number + 0.5) if axis else (number + 0.5, edge)
                paint.centred(overlay.target, words, camera.project((x, y, 0)))
