"""The scenario's goals and switches, on the map and in words."""

from sim.engine.game import Game
from sim.engine.scenario import Goal
from sim.engine.terms import BRING, DEFEAT, HOLD
from sim.story import Teller
from sim.ui import theme
from sim.ui.scene import Overlay, floor_of
from sim.ui.scene.camera import corners
from sim.ui.scene.views import Mask
from sim.ui.text import title


def goal_words(goal: Goal, game: Game, marked: bool = False) -> str:
    """`marked` is for a label on the goal's own place."""
    name, team = Teller(game.scenario).name, title(goal.team)
    rounds = f"{goal.rounds} round{'s' * (goal.rounds != 1)}"
    there, it = ("here", "this") if marked else ("to the marked place", "the marked place")
    aims = {
        BRING: f"bring {name(goal.token) if goal.token else 'anyone'} {there}",
        HOLD: f"hold {it} for {rounds}",
        DEFEAT: f"defeat {name(goal.token)}",
    }
    return f"{team}: {aims.get(goal.kind, f'survive {rounds}')}" + (f", by round {goal.by}" * (goal.by > 0))


def draw_landmarks(overlay: Overlay, game: Game, team: str = "", known: Mask | None = None) -> None:
    scenario, level = game.scenario, overlay.camera.level
    for goal in scenario.goals:
        box = goal.box
        if not box or team not in ("", goal.team) or box.low[2] > level + 1:
            continue
        colour = theme.team_colour(game.team_index(goal.team))
        overlay.side(box, "down", colour, 2.5, dashed=True)
        nearest = max(corners(box)[:4], key=lambda corner: overlay.camera.project(corner)[1])
        overlay.label(nearest, goal_words(goal, game, marked=True), colour, 14, minor=True)
    for switch in scenario.switches:
        if switch.at[2] <= level + 1 and (known is None or known[switch.at]):
            overlay.face(switch.at, colour=theme.DOOR)
            overlay.ring(floor_of(switch.at), 0.22, theme.DOOR, 3)
            overlay.label(floor_of(switch.at), f"{switch.id} · switch", theme.DOOR, 26, minor=True)
