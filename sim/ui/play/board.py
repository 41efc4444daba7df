"""A match on a map, as the Architect or one team sees it, with the tool in use and what a click would do."""

from functools import partial
from math import dist

from pygame import Rect

from sim.engine import commands, rulings
from sim.engine.command import Command as Order
from sim.engine.command import Refusal
from sim.engine.game import Game
from sim.engine.previews.forecast import Forecast, forecast
from sim.engine.scenario import ScenarioError
from sim.engine.terms import DEAD, ON_MAP
from sim.grid.model import FEET_PER_CELL
from sim.ui import theme
from sim.ui.dialogs import Menu
from sim.ui.play.architect import Architect
from sim.ui.play.fog import Fog
from sim.ui.play.match import Match, Ruling
from sim.ui.play.offers import Offers
from sim.ui.play.tools.base import Aim, Plan, Tool
from sim.ui.play.tools.courses import check_words, draw_course
from sim.ui.play.tools.measuring import Ruler
from sim.ui.play.tools.moving import MoveTool
from sim.ui.play.tools.pointing import PlaceTool
from sim.ui.scene import Overlay, Tint
from sim.ui.stage import Sight, Stage
from sim.ui.stage.landmarks import draw_landmarks
from sim.ui.viewport import Pointer
from sim.ui.widgets import Ui
from sim.ui.window import Window

SLIP = 14  # pixels that a click may slide


class Board:
    """`team` is empty for the Architect, who sees everything."""

    def __init__(self, window: Window, match: Match, team: str = "") -> None:
        self.window, self.match = window, match
        session = match.session
        self.stage = Stage(session.history, session.game, session.position, window.push)
        self.stage.on_select = lambda token: self.inspect("" if token == self.inspected else token)
        self.stage.finds_level = True
        self.view = view = self.stage.view
        view.on_click, view.on_drag, view.on_release, view.on_menu = self._click, self._drag, self._drop, self._menu
        view.scene.headroom = view.camera.level
        view.on_first_fit = self.stage.close_in
        view.on_hover = lambda _: self._set_tints()
        self.architect = Architect(self)
        self.fog: Fog | None = None
        self.inspected = ""
        self.refused: list[Order] = []  # what the Architect could still force
        self._chosen: Tool | None = None
        self._dragged = ""
        self._turn = -1
        self.watch(team)
        match.watchers.append(self)

    @property
    def team(self) -> str:
        return self.fog.team if self.fog else ""

    @property
    def game(self) -> Game:
        """The one to ask previews of, which for a team holds no more than it knows."""
        return self.fog.game if self.fog else self.match.game

    def watch(self, team: str) -> None:
        self.fog = Fog(self.match.session, team) if team else None
        self.window.toasts.clear()  # they were meant for other eyes
        self.game_changed(animate=False)
        self.view.fit()

    def sees(self, token: str) -> bool:
        return token in (self.fog.tokens if self.fog else self.match.game.indices)

    def name(self, token: str) -> str:
        return self.match.name(token)

    def words(self, refusal: Refusal) -> str:
        return self.match.words(refusal)

    def why_not(self, order: Order) -> str:
        refusal = self.game.check(order)
        return self.words(refusal) if refusal else ""

    @property
    def has_turn(self) -> bool:
        """Whether the people at this board are to act."""
        actor = self.match.game.actor
        busy = self.match.is_automatic or self.match.has_ended or self.match.is_asking
        return bool(actor and not busy and self.team in ("", actor.creature.team))

    def game_changed(self, animate: bool) -> None:
        game, position, sight = self.match.game, self.match.session.position, None
        if fog := self.fog:
            fog.catch_up()
            doors = {door.id: is_open for door, is_open in zip(game.world.doors, fog.doors, strict=True) if door.id}
            hidden = frozenset(game.indices.keys() - fog.tokens)
            sight = Sight(fog.team, hidden, fog.known, fog.seen, doors, fog.tokens_at)
        grid = fog.disguise.grid if fog else game.scenario.grid
        if grid is not self.view.scene.grid:
            self.view.scene.set_grid(grid)
        self.stage.set_sight(sight)
        (self.stage.play if animate else self.stage.show)(game, position)
        self._chosen, self.refused = None, []
        self._explored = fog is not None
        self._usual: Tool | None = None
        self._drifts: Forecast | None = None
        self.inspect(self.inspected if self.sees(self.inspected) else "", look=False)
        self.terms_changed()

    def terms_changed(self) -> None:
        self._offers: Offers | None = None
        self.replan()

    def replan(self) -> None:
        """The tool has changed, or one of its settings."""
        self._tints: list[Tint] | None = None
        self._planned: tuple[Aim, Plan] | None = None
        self.window.redraw()

    @property
    def offers(self) -> Offers:
        self._offers = self._offers or Offers(self)
        return self._offers

    @property
    def tool(self) -> Tool | None:
        if self._chosen or not self.has_turn or self.stage.busy:
            return self._chosen
        self._usual = self._usual or MoveTool(self)
        return self._usual

    def use(self, tool: Tool | None) -> None:
        """None goes back to moving."""
        self.stage.skip()
        self._chosen, self.refused = tool, []
        self.replan()

    def toggle_ruler(self) -> None:
        self.use(None if isinstance(self._chosen, Ruler) else Ruler(self))

    def back(self) -> None:
        """What Esc does: one thing less."""
        if self.stage.busy:
            self.stage.skip()
        elif self.tool and self.tool.back():
            return
        elif self._chosen or self.refused:
            self.use(None)
        elif self.match.ruling and not self.team:
            self.match.rule(force=False, edge=0, bonus=0)
        else:
            self.inspect("")

    def inspect(self, token: str, look: bool = True) -> None:
        self.inspected = self.stage.selected = token
        if token and look:
            self.stage.look_at(token)

    def inspect_next(self, step: int) -> None:
        game = self.match.game
        bodies = dict.fromkeys([*game.order, *game.bodies])
        ids = [body.id for body in bodies if body.place == ON_MAP and self.sees(body.id)]
        now = self.inspected or (game.actor.id if game.actor else "")
        if ids:
            self.inspect(ids[(ids.index(now) + step) % len(ids) if now in ids else 0])

    def do(self, orders: list[Order]) -> None:
        self.match.do(orders, partial(self._was_refused, orders))

    def commit(self, plan: Plan) -> None:
        if plan.refusal and not self.match.ruling.force:
            self.window.toast(plan.refusal, theme.WARNING)
            self.refused = [] if self.team else plan.orders
        elif plan.orders:
            self.do(plan.orders)

    def force_refused(self) -> None:
        orders = self.refused
        self.match.rule(force=True)
        self.do(orders)
        if not self.match.window.dialogs:
            self.match.rule(force=False)

    def _was_refused(self, orders: list[Order], refusal: Refusal) -> None:
        """What a team does not know of may stop it, and must not be named."""
        order = orders[-1]
        if not self.team or self.game.check(order) is not None:
            self.window.toast(self.words(refusal), theme.WARNING)
            return
        self.window.toast("Something is in the way.", theme.WARNING)
        path = order.via or [] if isinstance(order, commands.Move) else []
        for end in reversed(range(len(path))):
            shorter = commands.Move(path[end], path[:end] or None, getattr(order, "mode", None))
            if self.match.game.check(shorter) is None:
                self.match.do([shorter])
                return

    @property
    def drifts(self) -> Forecast:
        """Where those already adrift are going."""
        if self._drifts is None:
            moving = [body for body in self.match.game.bodies if body.drifting() or body.fallen]
            self._drifts = self._forecast([], Ruling()) if any(self.sees(body.id) for body in moving) else Forecast()
        return self._drifts

    def _forecast(self, orders: list[Order], ruling: Ruling) -> Forecast:
        try:
            return forecast(self.game, orders, ruling.force, ruling.edge, ruling.bonus)
        except ScenarioError:  # it is explained if the command is given
            return Forecast()

    def foresee(self, plan: Plan) -> Forecast:
        """Adds to a plan the checks that it needs, and the drifts and falls that would follow."""
        found = self._forecast(plan.orders, self.match.ruling)
        plan.words += map(check_words, found.tests)
        for who, course in found.courses.items():
            if course != self.drifts.courses.get(who):
                plan.steers.add(who)
                plan.marks.append(partial(draw_course, course, self.match.names, self.game.body(who).side, ""))
        return found

    def _plan_at(self, tool: Tool, pointer: Pointer) -> tuple[Aim, Plan]:
        aim = tool.aim(pointer)
        if aim.token == self._dragged or not self.sees(aim.token):
            aim = aim._replace(token="")
        if self._planned is None or self._planned[0] != aim:
            self._planned = aim, tool.plan(aim)
        return self._planned

    @property
    def plan(self) -> Plan:
        """What a click would do now."""
        tool, pointer = self.tool, self.view.pointer
        return self._plan_at(tool, pointer)[1] if tool and pointer and not self.stage.busy else Plan()

    def _click(self, pointer: Pointer) -> None:
        if self.stage.busy:
            self.stage.skip()
        elif tool := self.tool:
            tool.click(*self._plan_at(tool, pointer), pointer.ctrl)
        elif pointer.token:
            self.inspect(pointer.token.id)
        self.view.pressed = None

    def _drag(self, pointer: Pointer) -> None:
        pressed = self.view.pressed
        if self._dragged or not pressed or dist(pressed.pixel, pointer.pixel) < SLIP:
            return
        if isinstance(self._chosen, Ruler):
            self._chosen.click(self._chosen.aim(pressed), Plan(), False)
        elif pressed.token and pressed.shift and not self.team:
            who = self._dragged = pressed.token.id
            order = partial(rulings.SetToken, who)
            self.use(PlaceTool(self, f"Put {self.name(who)} here", order, None, pressed.token.cells))
        elif pressed.token and pressed.token.active and self.has_turn:
            self._dragged = pressed.token.id

    def _drop(self, pointer: Pointer) -> None:
        pressed, tool = self.view.pressed, self.tool
        if self._dragged and tool:
            aim, plan = self._plan_at(tool, pointer)
            if self.view.camera.rect.collidepoint(pointer.pixel):
                tool.click(aim, plan, pointer.ctrl)
            if isinstance(self._chosen, PlaceTool) and pressed and pressed.shift:
                self._chosen = None
                self.replan()
        elif pressed and dist(pressed.pixel, pointer.pixel) < SLIP:
            self._click(pointer)
        elif pressed and pressed.token and not isinstance(tool, Ruler):
            free = "" if self.team else " Shift+drag moves it freely."
            self.window.toast(f"{self.name(pressed.token.id)} cannot move now.{free}")
        self._dragged = ""

    def _menu(self, pointer: Pointer) -> None:
        if self._chosen:
            self.use(None)
            return
        self.stage.skip()
        platform = pointer.pick.platform if pointer.pick else None
        self.window.push(Menu(self.architect.menu_at(Tool(self).aim(pointer), platform)))

    def _face_the_actor(self) -> None:
        """As a turn begins, cuts the map so that its creature shows."""
        game, view = self.match.game, self.view
        if self._explored and not self.stage.busy:
            self._explored = False
            view.refit()
        if game.turns != self._turn and not self.stage.busy:
            self._turn = game.turns
            self.stage.look_at_the_action()

    def draw_map(self, ui: Ui, rect: Rect) -> None:
        self._face_the_actor()
        self._set_tints()
        self.stage.draw_map(ui, rect, self._draw_under)

    def _set_tints(self) -> None:
        tool = None if self.stage.busy else self.tool
        if tool and self._tints is None:
            self._tints = tool.tints()
        self.view.scene.tints = [*(self._tints or ()), *self.plan.tints] if tool else []

    def _draw_under(self, overlay: Overlay) -> None:
        draw_landmarks(overlay, self.match.game, self.team, self.fog.known if self.fog else None)
        if self.stage.busy:
            return
        plan = self.plan
        for who, course in self.drifts.courses.items():
            body = self.match.game.body(who)
            if who not in plan.steers and body.life != DEAD and not self.match.has_ended:
                draw_course(course, self.match.names, body.side, self.name(who), overlay)
        if self.tool:
            self.tool.draw(overlay)
        plan.draw(overlay)
        self._draw_names(overlay, plan)

    def _draw_names(self, overlay: Overlay, plan: Plan) -> None:
        """Marks the token whose sheet is open, and names the one under the pointer."""
        figures, pointer = self.stage.tableau.figures, self.view.pointer
        if (figure := figures.get(self.inspected)) and figure.on_map:
            overlay.ring(figure.view.foot, 0.75 * figure.view.cells, theme.WARNING, 2)
        if pointer and pointer.token and not plan.words and (figure := figures.get(pointer.token.id)):
            words = figure.summary(exact=self.team in ("", figure.team))
            overlay.label(figure.view.foot, words, theme.team_colour(figure.view.team), 38)

    def place_words(self) -> str:
        """The cell under the pointer, as the log and the files name it."""
        pick, grid = self.view.pointer and self.view.pointer.pick, self.view.scene.grid
        if not pick:
            return ""
        barrier = pick.barrier
        locked = "locked " if barrier and barrier.locked and not self.team else ""
        what = "secret " * barrier.secret + locked + barrier.kind if barrier else pick.platform
        what = what or (grid.materials[grid.voxels[pick.cell]].name if pick.cell in grid.box else "floor")
        return f"{what} · {list(pick.place)} · {pick.place[2] * FEET_PER_CELL} ft"
