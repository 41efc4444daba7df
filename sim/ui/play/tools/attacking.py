"""Aiming one of a creature's own actions: at tokens, with the odds, or at a place, with the area."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from sim.balance.views.phrases import percent
from sim.engine import commands
from sim.engine.body import Body
from sim.engine.geometry import nearest_foot
from sim.engine.previews import odds
from sim.engine.rules import actions, space
from sim.engine.spec import Action
from sim.engine.terms import ABILITIES, ALLY, CONE, ENEMY, LINE, NO_AREA, NO_SAVE, SELF
from sim.grid.model import Vector
from sim.ui import theme
from sim.ui.play.describe import effect_words
from sim.ui.play.tools.base import Aim, Plan, Tool, middle
from sim.ui.scene import Overlay, Tint
from sim.ui.text import title
from sim.ui.widgets import Command

if TYPE_CHECKING:
    from sim.ui.play.board import Board

MOST_LISTED = 6


def is_on_self(action: Action) -> bool:
    return action.aim == SELF and action.shape not in (CONE, LINE)


def best_attack(board: "Board", target: Body) -> int | None:
    """What a bare click on an enemy uses: the likeliest damage among attacks that cost nothing lasting."""
    game, body = board.game, board.game.actor
    assert body is not None

    def worth(index: int) -> tuple[bool, bool, float]:
        action = body.creature.actions[index]
        chance = odds.on_target(game, body, action, target).chance
        damage = sum(each.dice.doubled_mean() for each in action.outcome.damage) * action.repeats
        legal = game.check(commands.Attack(action.name, target.id)) is None
        return legal, actions.farthest(action) > 5 and not legal, chance * int(damage)

    plain = [
        index
        for index, action in enumerate(body.creature.actions)
        if action.aim == ENEMY and action.shape == NO_AREA and action.outcome.damage
        if not action.uses and action.pool < 0
    ]
    return max(plain, key=worth, default=None)


class AttackTool(Tool):
    def __init__(self, board: "Board", index: int) -> None:
        super().__init__(board)
        self.action = action = self.body.creature.actions[index]
        self.name = title(action.name)
        self.chosen: list[str] = []
        self.most = 1 if action.shape != NO_AREA else max(action.targets, action.repeats)
        self.lifts = action.shape != NO_AREA and not is_on_self(action)
        if is_on_self(action):
            self.hint = "Click anywhere to use it"
        elif self.lifts:
            self.hint = "Click a token or a place"
        else:
            self.hint = "Click a target" if self.most == 1 else f"Click up to {self.most} targets"

    def _order(self, targets: list[str]) -> commands.Attack:
        return commands.Attack(self.action.name, targets[0], None, targets[1:] or None)

    def options(self) -> list[Command]:
        if not self.chosen:
            return []
        use = partial(self.board.do, [self._order(self.chosen)])
        return [Command(f"Use on these {len(self.chosen)}", use, style="primary")]

    def back(self) -> bool:
        had = bool(self.chosen)
        self.set("chosen", self.chosen[:-1])
        return had

    def click(self, aim: Aim, plan: Plan, ctrl: bool) -> None:
        if aim.token and len(self.chosen) + 1 < self.most and (not plan.refusal or self.board.match.ruling.force):
            self.set("chosen", [*self.chosen, aim.token])
        else:
            self.board.commit(plan)

    @cached_property
    def _targets(self) -> list[Body]:
        action, body = self.action, self.body
        return [
            other
            for other in self.game.bodies
            if other.blocks() and not is_on_self(action) and other.hostile_to(body) != (action.aim == ALLY)
            if other.team >= 0 and actions.cannot_target(self.game, body, action, other) is None
        ]

    def draw(self, overlay: Overlay) -> None:
        colour = theme.GOOD if self.action.aim == ALLY else theme.DANGER
        for target in self._targets:
            self.ring(overlay, target, colour)
        for who in dict.fromkeys(self.chosen):
            target = self.game.body(who)
            overlay.line([_middle(self.body), _middle(target)], colour)
            overlay.marker(self.foot(target.at, target.side), f"×{self.chosen.count(who)}", colour)

    def plan(self, aim: Aim) -> Plan:
        target = self.game.find(aim.token)
        if self.action.shape != NO_AREA:
            return self._area(aim, target)
        if target is None:
            return Plan()
        plan = self.planned([self._order([*self.chosen, target.id])], self.foot(target.at, target.side))
        apart = nearest_foot(space.distance(self.game, self.body, target))
        plan.words = [f"{self._on(target)} · {apart} ft"] if plan.refusal else self._odds_words(target, apart)
        colour = theme.DANGER if plan.refusal else theme.TEXT
        ends = _middle(self.body), _middle(target)
        plan.marks.append(lambda overlay: overlay.arrow(*ends, colour, dashed=bool(plan.refusal)))
        return plan

    def _on(self, target: Body) -> str:
        return f"{self.name} on {self.board.name(target.id)}"

    def _odds_words(self, target: Body, apart: int) -> list[str]:
        action, ruling = self.action, self.board.match.ruling
        found = odds.on_target(self.game, self.body, action, target, ruling.edge, ruling.bonus)
        shelter = f" · {found.cover} cover" if found.cover != "none" else ""
        if action.attack_roll:
            words = [
                f"{self._on(target)}: {percent(found.chance, 0)} to hit",
                f"{found.bonus:+} vs AC {found.against}{shelter} · {apart} ft",
            ]
        elif action.outcome.save != NO_SAVE:
            words = [
                f"{self._on(target)}: {percent(found.chance, 0)} to fail the save",
                f"{ABILITIES[action.outcome.save].title()} {found.bonus:+} vs DC {found.against}{shelter}",
            ]
        else:
            words = [self._on(target)]
        return [*words, *_edge_words(found), *filter(None, [effect_words(action.outcome)])]

    def _area(self, aim: Aim, target: Body | None) -> Plan:
        action, body = self.action, self.body
        if is_on_self(action):
            order, target, cell = commands.Attack(action.name), body, body.at
        elif target and target.blocks():
            order, cell = self._order([target.id]), target.at
        elif aim.cell:
            order, target, cell = commands.Attack(action.name, None, aim.cell), None, aim.cell
        else:
            return Plan()
        plan = self.planned([order], self.foot(cell), self.name)
        if plan.refusal and not self.board.match.ruling.force:
            return self.cursor(plan, cell)
        blast = odds.blast(self.game, body, action, target, cell)
        plan.tints.append(Tint(blast.cells, theme.WARNING, "volume", 0.3))
        plan.words = [f"{self.name}: {effect_words(action.outcome)}", *self._victim_words(blast)]
        if action.payload and blast.cells and target is None and blast.origin != cell:
            plan.words.append("It flies on, and bursts at the next surface")
        plan.marks.append(partial(self._draw_blast, blast, middle(blast.origin if action.payload else cell)))
        return self.cursor(plan, cell)

    def _victim_words(self, blast: odds.Blast) -> list[str]:
        if not blast.victims:
            return ["Nobody is in it" if blast.cells else "It flies off the map"]
        words = []
        for each in blast.victims[:MOST_LISTED]:
            victim = self.game.body(each.target)
            friend = " (ally)" if victim.team == self.body.team else ""
            notes = [f"{percent(each.chance, 0)} to fail"] if self.action.outcome.save != NO_SAVE else ["in it"]
            notes += [f"{each.cover} cover"] * (each.cover != "none") + _edge_words(each)
            words.append(f"{self.board.name(victim.id)}{friend}: {' · '.join(notes)}")
        more = len(blast.victims) - MOST_LISTED
        return words + [f"and {more} more"] * (more > 0)

    def _draw_blast(self, blast: odds.Blast, end: Vector, overlay: Overlay) -> None:
        overlay.arrow(_middle(self.body), end, theme.WARNING)
        for cell in blast.cells[:: 1 + len(blast.cells) // 200]:
            overlay.spare([middle(cell)] * 2)
        for each in blast.victims:
            victim = self.game.body(each.target)
            self.ring(overlay, victim, theme.WARNING, 3)


def _middle(body: Body) -> Vector:
    return middle(body.at, body.side)


def _edge_words(found: odds.Odds) -> list[str]:
    reasons = (("Advantage", found.advantages), ("Disadvantage", found.disadvantages))
    words = [f"{kind}: {', '.join(why)}" for kind, why in reasons if why]
    return [f"{' · '.join(words)} (they cancel)"] if len(words) == 2 else words
