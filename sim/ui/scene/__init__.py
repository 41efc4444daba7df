"""Draws a map, its tokens and overlays on any surface. On a screen, use it through `sim.ui.viewport`.

    scene = Scene(grid)
    scene.tokens = [TokenView("ana", (2, 3, 0), team=0, health=0.8, active=True)]
    scene.tints = [Tint(reach), Tint(dash, theme.WARNING)]     # keep a Tint until its cells change
    scene.set_state(MapState(doors={"airlock": True}))         # doors, fields, zones, nodes, platforms
    scene.set_sight(known, seen)                               # player view
    scene.set_grid(edited, changed=box)                        # or invalidate(box) after an edit in place
    scene.draw(surface, under=lambda overlay: overlay.route([floor_of(cell) for cell in route]))
    scene.pick(pixel), scene.token_at(pixel), scene.camera.cell_at(pixel, level)

Cells and points are world [x, y, z]; pixels are those of the surface.
"""

from sim.ui.scene.badges import badge
from sim.ui.scene.camera import Camera
from sim.ui.scene.overlay import Overlay, floor_of, middle_of
from sim.ui.scene.picking import Pick
from sim.ui.scene.scene import Painter, Scene
from sim.ui.scene.tints import Tint, heat_colours
from sim.ui.scene.views import MapState, TokenView

__all__ = [
    "Camera",
    "MapState",
    "Overlay",
    "Painter",
    "Pick",
    "Scene",
    "Tint",
    "TokenView",
    "badge",
    "floor_of",
    "heat_colours",
    "middle_of",
]
