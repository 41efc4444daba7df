"""A recorded game on show: the map, the queue of animations, the initiative list and the log."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from pygame import Rect

from sim.engine.game import Game
from sim.files.recordings import Recording
from sim.ui.dialogs import Dialog
from sim.ui.scene import Overlay, Painter
from sim.ui.stage.animation import Animation
from sim.ui.stage.ceilings import ceiling_over
from sim.ui.stage.initiative import Initiative
from sim.ui.stage.log import Log
from sim.ui.stage.tableau import Sight, Tableau, tableau_of
from sim.ui.viewport import Viewport
from sim.ui.widgets import Ui

SIDE_WIDTH = 320
LEGIBLE_UNIT, CLOSE_UNIT = 17, 26  # zooms: the least at which tokens can be told apart, and an easy one


class Stage:
    """`position` counts the commands shown, with the one being animated; the game itself may be further on."""

    def __init__(
        self, recording: Recording, game: Game, position: int, push: Callable[[Dialog], object] | None = None
    ) -> None:
        self.recording = recording
        self.view = Viewport(game.scenario.grid)
        self.log = Log(recording, push)
        self.speed = 1.0
        self.follows = True  # the camera keeps the action in view, once the user has zoomed in
        self.finds_level = False  # and the map is cut so that nothing covers it
        self.selected = ""  # marked in the initiative list
        self.on_select: Callable[[str], object] = self.look_at  # a click in that list
        self.sight: Sight | None = None
        self.animation: Animation | None = None
        self.time = 0.0
        self._initiative = Initiative()
        self._queue: deque[tuple[int, Animation, frozenset[str]]] = deque()
        self._hidden = self._was_hidden = frozenset[str]()  # at the latest position; and before this animation
        self._lingering: list[tuple[Animation, float]] = []
        self._known = len(game.bodies), recording.pictures
        self._drawn: tuple[Animation, float, Tableau] | None = None
        self._panning = False
        self.position = position
        self._latest = self._tableau_of(game)

    @property
    def busy(self) -> bool:
        return self.animation is not None

    @property
    def lively(self) -> bool:
        """Whether the next frame may differ from the last."""
        return self.busy or bool(self._lingering) or self._panning

    @property
    def tableau(self) -> Tableau:
        """What is shown now."""
        if self.animation is None:
            return self._latest
        if not self._drawn or self._drawn[:2] != (self.animation, self.time):
            self._drawn = self.animation, self.time, self.animation.frame(self.time)
        return self._drawn[2]

    def _tableau_of(self, game: Game) -> Tableau:
        if self._known[0] != len(game.bodies):
            self._known = len(game.bodies), self.recording.pictures
        return tableau_of(game, self._known[1])

    def show(self, game: Game, position: int) -> None:
        """Jumps to a position, at which the game stands."""
        self.skip()
        self.position, self._latest = position, self._tableau_of(game)
        self._hidden = self.sight.hidden if self.sight else frozenset()
        self.log.to_the_end()

    def play(self, game: Game, position: int) -> None:
        """Animates the command that has just brought the game to a position."""
        before, self._latest = self._latest, self._tableau_of(game)
        animation = Animation(before, self._latest, self.recording.entries[position - 1].events, self.sight)
        self.log.lines(position, self._latest)  # told now, by the sight of now
        self._queue.append((position, animation, self._hidden))
        self._hidden = self.sight.hidden if self.sight else frozenset()
        if self.animation is None:
            self._next()

    def _next(self) -> None:
        self.animation, self.time = None, 0.0
        if self._queue:
            self.position, self.animation, self._was_hidden = self._queue.popleft()

    def skip(self) -> None:
        """Ends every animation."""
        while self.animation:
            self._next()
        self._lingering.clear()

    def set_sight(self, sight: Sight | None) -> None:
        """None shows everything."""
        if sight and (self.sight is None or self.sight.team != sight.team):
            self.skip()
            self._hidden = sight.hidden
        self.sight = sight
        self.view.scene.set_sight(sight.known if sight else None, sight.seen if sight else None)
        self.log.set_sight(sight)

    def look_at(self, token_id: str) -> None:
        figure = self.tableau.figures.get(token_id)
        if figure and figure.on_map and self._shows(figure.view.id):
            self.view.follow(figure.view.centre)

    def close_in(self, ui: Ui) -> None:
        """If the whole map leaves its tokens too small, zooms in on the action and follows it."""
        actor = self.tableau.figures.get(self.tableau.actor)
        if actor and not self.sight and self.view.camera.lens.unit < LEGIBLE_UNIT * ui.scale:
            self.view.look_at(actor.view.centre, ui.px(CLOSE_UNIT))
            self.follows = True

    def look_at_the_action(self) -> None:
        """As far as `follows` and `finds_level` ask."""
        animation = self.animation
        token_id = (animation.focus_at(self.time) or animation.after.actor) if animation else self._latest.actor
        if self.follows:
            self.look_at(token_id)
        figure = (animation.after if animation else self._latest).figures.get(token_id)
        if self.finds_level and figure and figure.on_map and self._shows(token_id):
            state = (animation.after if animation else self._latest).state
            level, ceiling = int(figure.view.at[2]), ceiling_over(self.view.scene.grid, state, figure.view.at)
            if not level <= self.view.camera.level < ceiling:
                self.view.set_level(max(level, min(ceiling - 1, level + 2)))

    def update(self, seconds: float, paused: bool = False) -> bool:
        """Returns whether anything moved. While `paused` the animation holds still, and only the camera goes on."""
        left = seconds * self.speed
        moved = bool(self._lingering) or (self.busy and not paused)
        self._lingering = [(each, time + left) for each, time in self._lingering if time + left < each.lasts]
        while (animation := self.animation) and not paused:
            self.time += left * animation.haste
            self.look_at_the_action()
            if self.time < animation.duration:
                break
            left = (self.time - animation.duration) / animation.haste
            self._lingering.append((animation, self.time))
            self._next()
        was_panning, self._panning = self._panning, self.view.update(seconds)
        return moved or was_panning or self._panning

    def _shows(self, token_id: str) -> bool:
        """In player view, a token on the move shows for as long as it is in cells that are seen."""
        sight, animation = self.sight, self.animation
        if sight is None:
            return True
        if not (animation and animation.sight):
            return token_id not in sight.hidden
        sight, figure = animation.sight, self.tableau.figures[token_id]
        if figure.team == sight.team or figure.view.at == animation.after.figures[token_id].view.at:
            return token_id not in sight.hidden
        return token_id not in sight.hidden & self._was_hidden and sight.sees(figure.view.at)

    def set_scene(self) -> None:
        """Puts the present moment on the scene; `draw_map` does this itself."""
        tableau, scene = self.tableau, self.view.scene
        scene.tokens = [token for token in tableau.tokens if self._shows(token.id)]
        doors = self.sight.doors if self.sight else None
        scene.set_state(tableau.state if doors is None else replace(tableau.state, doors=doors))

    def draw_effects(self, overlay: Overlay) -> None:
        for animation, time in self._lingering:
            animation.draw(overlay, time)
        if self.animation:
            self.animation.draw(overlay, self.time)

    def draw_map(self, ui: Ui, rect: Rect, under: Painter | None = None, over: Painter | None = None) -> None:
        def on_top(overlay: Overlay) -> None:
            if over:
                over(overlay)
            self.draw_effects(overlay)

        self.set_scene()
        self.view.draw(ui, rect, under, on_top)

    def draw_side(self, ui: Ui, rect: Rect) -> None:
        """A panel with the initiative list over the log."""
        ui.panel(rect)
        inner = Rect(rect.x + 12, rect.y + 4, rect.width - 24, rect.height - 12)
        split = min(self._initiative.height(self.tableau, self.sight), inner.height * 3 // 5)
        self.draw_initiative(ui, Rect(inner.topleft, (inner.width, split)))
        ui.text("Log", Rect(inner.x + 4, inner.y + split + 2, 100, 32), 16, bold=True)
        self.draw_log(ui, Rect(inner.x, inner.y + split + 36, inner.width, max(0, inner.height - split - 36)))

    def draw_initiative(self, ui: Ui, rect: Rect) -> None:
        self._initiative.draw(ui, rect, self.tableau, self.sight, self.selected, self.on_select)

    def draw_log(self, ui: Ui, rect: Rect) -> None:
        animation = self.animation
        begun = bisect_right(animation.starts, self.time) if animation and self.time < animation.duration else None
        self.log.draw(ui, rect, self.position, self._latest, begun)
