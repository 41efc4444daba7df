"""What the Play and Replay tabs share: a game on the map, its animations, the initiative list and the log.

    stage = Stage(session.history, session.game, session.position, window.push)
    stage.view.on_click = self.clicked              # a `Viewport`; set tints on `stage.view.scene`
    stage.play(session.game, session.position)      # after each command: animates it, after those still queued
    stage.show(session.game, session.position)      # after an undo or a seek: jumps there
    stage.update(seconds)                           # in `Screen.update`; see also `busy`, `skip` and `speed`
    stage.draw_map(ui, rect, under, over)
    stage.draw_side(ui, rect)                       # or `draw_initiative` and `draw_log`, to lay them out yourself
    stage.set_sight(Sight("party", hidden_ids, known, seen))   # player view: set it before `play`

For a second window, make a second Stage and give it the same calls.
"""

from sim.ui.stage.stage import SIDE_WIDTH, Stage
from sim.ui.stage.tableau import Figure, Sight, Tableau, tableau_of

__all__ = ["SIDE_WIDTH", "Figure", "Sight", "Stage", "Tableau", "tableau_of"]
