"""One command as it unfolds, from the tableau before it to the one after. Any moment can be asked for, in any order.

Events only say how to get there: the last frame is the recorded state, whatever they hold.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import dist

import numpy as np

from sim.engine import events as e
from sim.engine.terms import TICKS_PER_ROUND
from sim.grid.model import Colour, Vector
from sim.ui import theme
from sim.ui.scene import Overlay, middle_of
from sim.ui.stage.effects import Blast, Effect, Shimmer, Shot, Sparks, Words
from sim.ui.stage.motion import Gait, Motion, between
from sim.ui.stage.tableau import Figure, Sight, Tableau
from sim.ui.text import title

STEP, TICK, WORDS_LAST = 0.11, 0.03, 1.1  # seconds
LONGEST = 6.0  # a long wait plays faster, so as to fit
_GLIDE = 0.3  # the longest that a drift of one cell takes
_BLINK = 0.02  # for ticks in which nothing moves
_WITH_THE_CLOCK = ("drift", "platform", "carried")
_SWITCHES = {"door": "doors", "field": "fields", "zone": "zones", "node": "nodes"}


class Animation:
    """Time runs from 0 to `duration`; some effects linger until `lasts`."""

    def __init__(self, before: Tableau, after: Tableau, events: Sequence[e.Event], sight: Sight | None = None) -> None:
        self.before, self.after, self.sight = before, after, sight
        self.duration = 0.0
        self.starts: list[float] = []  # of each event
        self._motions: dict[str, list[Motion]] = defaultdict(list)
        self._looks: dict[str, list[tuple[float, Figure]]] = defaultdict(list)
        self._switched: list[tuple[float, str, str]] = []
        self._effects: list[Effect] = []
        self._foci: list[tuple[float, str]] = []
        self._clock: list[tuple[float, int]] = [(0.0, before.tick)]
        self._calm_since = 0.0  # only the clock has moved things since
        self._said: dict[str, Words] = {}
        for event in events:
            if isinstance(event, e.TurnBegan):
                self._reach(event.tick)
            elif isinstance(event, e.RoundBegan):
                self._reach(after.tick - after.tick % TICKS_PER_ROUND if event.round == after.round else 0)
            self.starts.append(self.duration)
            self._add(event)
        self._reach(after.tick)
        self.haste = max(1, self.duration / LONGEST)
        self.lasts = max([self.duration, *(effect.end for effect in self._effects)])

    def tick_at(self, time: float) -> int:
        times, ticks = zip(*self._clock, strict=True)
        return self.after.tick if time >= self.duration else int(np.interp(time, times, ticks) + 1e-6)

    def time_of(self, tick: int) -> float:
        """When all that happens in a tick is over."""
        if tick >= self.after.tick:
            return self.duration
        index = max(0, bisect_right(self._clock, tick, key=lambda mark: mark[1]) - 1)
        (start, first), (end, last) = self._clock[index], self._clock[min(index + 1, len(self._clock) - 1)]
        return start + (end - start) * max(0, tick - first) / max(1, last - first)

    def frame(self, time: float) -> Tableau:
        if time >= self.duration:
            return self.after
        figures = {id_: self._figure_at(id_, time) for id_ in self.after.figures}
        state = self.before.state
        for part, id_ in {(part, id_) for when, part, id_ in self._switched if when <= time}:
            if id_ in (now := getattr(self.after.state, part)):
                state = replace(state, **{part: {**getattr(state, part), id_: now[id_]}})  # type: ignore[arg-type]
        moved = {id_: motion.at(time) for id_ in state.platforms if (motion := self._motion_at(id_, time))}
        state = replace(state, platforms={**state.platforms, **moved})
        return replace(self.before, figures=figures, state=state, tick=self.tick_at(time))

    def focus_at(self, time: float) -> str:
        """The token that the action is on, if any."""
        index = bisect_right(self._foci, time, key=lambda focus: focus[0])
        return self._foci[index - 1][1] if index else ""

    def draw(self, overlay: Overlay, time: float) -> None:
        sight = self.sight
        for effect in self._effects:
            hidden = sight and (effect.who in sight.hidden or not sight.sees([part - 0.5 + 1e-3 for part in effect.at]))
            if effect.start <= time < effect.end and not hidden:
                effect.draw(overlay, (time - effect.start) / (effect.end - effect.start))

    def _motion_at(self, id_: str, time: float) -> Motion | None:
        motions = self._motions.get(id_, ())
        index = bisect_right(motions, time, key=lambda motion: motion.start)
        return motions[index - 1] if index else None

    def _figure_at(self, id_: str, time: float) -> Figure:
        looks = self._looks.get(id_, ())
        index = bisect_right(looks, time, key=lambda look: look[0])
        figure = looks[index - 1][1] if index else self._first(id_)
        if not (motion := self._motion_at(id_, time)):
            return figure
        view = replace(figure.view, at=motion.at(time))
        if time >= motion.end and motion is self._motions[id_][-1]:
            final = self.after.figures[id_].view
            view = replace(view, airborne=final.airborne, pull=final.pull, note=final.note)
        elif motion.gait != "even":
            view = replace(view, airborne=motion.gait != "blink" or view.airborne)
        return replace(figure, view=view)

    def _first(self, id_: str) -> Figure:
        return self.before.figures.get(id_) or replace(self.after.figures[id_], on_map=False)

    def _latest(self, id_: str) -> Figure:
        return self._looks[id_][-1][1] if self._looks[id_] else self._first(id_)

    def _place(self, id_: str) -> Vector:
        return self._motions[id_][-1].path[-1] if self._motions[id_] else self._latest(id_).view.at

    def _centre(self, id_: str) -> Vector:
        return middle_of(self._place(id_), self._latest(id_).view.cells)

    def _colour(self, id_: str) -> Colour:
        return theme.team_colour(self._latest(id_).view.team)

    def _spend(self, seconds: float, focus: str = "") -> tuple[float, float]:
        start = self.duration
        self._calm_since = self.duration = start + seconds
        self._clock.append((self.duration, self._clock[-1][1]))
        if focus:
            self._foci.append((start, focus))
        return start, self.duration

    def _pass_to(self, tick: int, seconds: float) -> None:
        self.duration += seconds
        self._clock.append((self.duration, tick))

    def _reach(self, tick: int) -> None:
        if tick > self._clock[-1][1]:
            self._pass_to(tick, _BLINK)

    def _move(self, id_: str, path: Sequence[Vector], seconds: float, gait: Gait = "even") -> None:
        self._motions[id_].append(Motion(*self._spend(seconds, id_), list(path), gait))

    def _say(self, id_: str, words: str, colour: Colour = theme.TEXT, size: int = 13, seconds: float = 0.12) -> None:
        start, last = self.duration, self._said.get(id_)
        row = (last.row + 1) % 4 if last and start - last.start < 0.45 else 0
        self._said[id_] = Words(start, start + WORDS_LAST, self._centre(id_), colour, words, size, row, who=id_)
        self._effects.append(self._said[id_])
        self._spend(seconds, id_)

    def _flash(self, kind: type[Effect], at: Vector, colour: Colour, who: str, seconds: float = 0.35) -> None:
        self._effects.append(kind(self.duration, self.duration + seconds, at, colour, who=who))

    def _shoot(self, who: str, at: Vector) -> None:
        source = self._centre(who)
        span = self._spend(min(0.2 + dist(source, at) * 0.015, 0.5), who)
        self._effects.append(Shot(*span, at, self._colour(who), source, who=who))

    def _look(self, id_: str, figure: Figure) -> None:
        self._looks[id_].append((self.duration, figure))

    def _restyle(self, id_: str, **looks: object) -> None:
        figure = self._latest(id_)
        self._look(id_, replace(figure, view=replace(figure.view, **looks)))  # type: ignore[arg-type]

    def _set_health(self, id_: str, hp: int, shield_change: int) -> None:
        figure = self._latest(id_)
        shield = figure.shield + shield_change
        share = shield / figure.max_shield if figure.max_shield else None
        view = replace(figure.view, health=hp / figure.max_hp, shield=share)
        self._look(id_, replace(figure, view=view, hp=hp, shield=shield))

    def _add(self, event: e.Event) -> None:
        who = getattr(event, "who", "")
        if isinstance(event, e.Shifted) and (who in self.after.figures or who in self.after.state.platforms):
            self._shift(event)
        elif isinstance(event, e.Switched) and event.kind in _SWITCHES:
            self._switched.append((self._spend(0.15)[0], _SWITCHES[event.kind], event.id))
        elif who in self.after.figures:
            self._movement(event)
            self._deed(event)
            self._consequence(event)

    def _shift(self, event: e.Shifted) -> None:
        who, path = event.who, [event.start, event.end]
        if event.cause in _WITH_THE_CLOCK or (event.cause, event.rule) == ("pushed", "A2"):
            self._drift(event)
        elif who not in self.after.figures:
            self._move(who, path, STEP)
        elif event.cause in ("teleport", "transmat"):
            colour = theme.NODE if event.cause == "transmat" else theme.ZERO_G
            for cell in path:
                self._flash(Shimmer, middle_of(cell, self._latest(who).view.cells), colour, who, 0.55)
            self._move(who, path, 0.4, "blink")
        else:
            thrown = event.cause in ("thrown", "dropped")
            if thrown:
                self._look(who, replace(self._latest(who), on_map=True))
            self._move(who, path, min(0.06 + 0.05 * dist(*path), 0.4), "leap" if thrown else "even")

    def _drift(self, event: e.Shifted) -> None:
        """All that drifts does so together, and each reaches its cell just as the clock reaches its tick."""
        if (ticks := int(event.tick) - self._clock[-1][1]) > 0:
            self._pass_to(event.tick, min(max(ticks * TICK, 0.2 - self.duration), _GLIDE))
        motions, now = self._motions[event.who], self.duration
        if motions and motions[-1].end == now > self._calm_since:
            motions[-1].path.append(event.end)  # more than one cell in a tick
        else:
            start = max(now - _GLIDE, motions[-1].end if motions else 0)
            motions.append(Motion(start, now, [event.start, event.end]))
        if not self._foci or self._foci[-1][0] < self._calm_since:
            self._foci.append((max(self._calm_since, motions[-1].start), event.who))

    def _movement(self, event: e.Event) -> None:
        match event:
            case e.Moved(who=who, path=path):
                self._move(who, path, min(STEP * (len(path) - 1), 1.5), "aloft" if "fly" in event.modes else "even")
            case e.Jumped(who=who, path=path):
                self._move(who, path, min(0.3 + 0.05 * len(path), 0.9), "leap")
            case e.Fell(who=who, path=path):
                self._move(who, path, min(0.2 * len(path) ** 0.5, 1), "fall")
            case e.Collided(who=who):
                self._flash(Sparks, self._centre(who), theme.WARNING, who)
                self._say(who, "Impact", theme.WARNING)
            case e.VelocityChanged(who=who, cause="push_off" | "thrust" | "recoil"):
                self._flash(Sparks, self._centre(who), theme.ZERO_G, who)
                self._say(who, event.cause.replace("_", " ").capitalize(), theme.ZERO_G, seconds=0.2)

    def _deed(self, event: e.Event) -> None:
        match event:
            case e.Attacked(who=who, target=target) if target in self.after.figures:
                self._attack(event)
            case e.Used(who=who):
                self._say(who, title(event.action), self._colour(who), seconds=0.2)
                for target in dict.fromkeys(event.targets):
                    if target != who and target in self.after.figures:
                        self._shoot(who, self._centre(target))
            case e.Burst(who=who):
                at = middle_of(event.at)
                if dist(at, self._centre(who)) > 1.8:
                    self._shoot(who, at)
                if event.cells:
                    start, _ = self._spend(0.35)
                    self._effects.append(Blast(start, start + 0.75, at, theme.DANGER, [*map(middle_of, event.cells)]))
            case e.Did(who=who):
                self._say(who, event.deed.replace("_", " ").capitalize(), theme.SHIELD, seconds=0.2)
            case e.Checked(who=who):
                words, colour = ("Success", theme.GOOD) if event.success else ("Failure", theme.WARNING)
                self._say(who, words, colour, 12, 0.08)

    def _attack(self, event: e.Attacked) -> None:
        who, target = event.who, event.target
        if event.ranged:
            self._shoot(who, between(self._centre(who), self._centre(target), 1 if event.hit else 1.12))
        else:
            home = self._place(who)
            reach = max(1, dist(self._centre(who), self._centre(target)))
            x, y, z = (
                a + (c - b) * 0.45 / reach for a, b, c in zip(home, *map(self._centre, (who, target)), strict=True)
            )
            self._move(who, [home, (x, y, z), home], 0.24)
        if not event.hit:
            self._say(target, "Miss", theme.MUTED, 14, 0.15)
            return
        self._flash(Sparks, self._centre(target), theme.WARNING if event.critical else theme.TEXT, target, 0.3)
        if event.critical:
            self._say(target, "Critical", theme.WARNING, 15)

    def _consequence(self, event: e.Event) -> None:
        match event:
            case e.Hurt(who=who):
                self._set_health(who, event.hp, -event.absorbed)
                colour = theme.DANGER if event.amount > event.absorbed else theme.SHIELD
                self._say(who, f"−{event.amount}" if event.amount else "No damage", colour, 19 if event.amount else 13)
            case e.Healed(who=who):
                self._set_health(who, event.hp, event.shield)
                self._say(who, f"+{event.health + event.shield}", theme.GOOD if event.health else theme.SHIELD, 19)
            case e.ConditionChanged(who=who):
                final = self.after.figures[who].view
                self._restyle(who, conditions=final.conditions, prone=final.prone)
                if event.gained and event.condition in final.conditions:
                    self._say(who, event.condition.capitalize(), theme.WARNING, 12, 0.08)
            case e.FateChanged(who=who):
                self._fate(who, event.fate, event.at)

    def _fate(self, who: str, fate: str, at: Vector) -> None:
        final = self.after.figures[who]
        view = replace(final.view, at=at, active=self._latest(who).view.active)
        self._look(who, replace(final, view=view, on_map=fate not in ("gone", "removed")))
        if fate in ("entered", "removed", "revived"):
            self._flash(Shimmer, middle_of(at, view.cells), self._colour(who), who, 0.55)
            self._spend(0.25, who)
        else:
            self._say(who, fate.capitalize(), theme.GOOD if fate == "stable" else theme.DANGER, 14, 0.25)
