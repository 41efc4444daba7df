"""The window and everything that draws.

- `sim.ui.screen`: subclass `Screen` and list it in `SCREENS` to add a tab. Start here.
- `sim.ui.widgets`: the `Ui` that a screen draws its panels with. `sim.ui.dialogs`: questions, forms and file choosers.
- `sim.ui.viewport`: a map on a screen, with the shared mouse and key habits.
- `sim.ui.scene`: the map, its tokens and overlays, on any surface.
- `sim.ui.still`: pictures without a display. `sim.ui.window`: the event loop.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "driftgrid")  # or a task bar calls it __main__.py
