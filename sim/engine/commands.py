"""What a creature can be told to do on its turn. Each is named as a script's `do` names it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from sim.engine.command import Command, Refusal, TurnCommand
from sim.engine.rules import (
    actions,
    basics,
    carrying,
    doors,
    ghosts,
    jumping,
    moving,
    resources,
    rests,
    teleporting,
    transmat,
    triggers,
    turns,
    wrestling,
    zero_g,
)
from sim.engine.terms import ROUNDS_PER_MINUTE
from sim.grid.model import Cell, Vector

if TYPE_CHECKING:
    from sim.engine.body import Body
    from sim.engine.game import Game


@final
@mypyc_attr(acyclic=True, free_list_len=1)
@dataclass(init=False)
class Move(TurnCommand):
    to: Cell
    via: list[Cell] | None
    mode: str | None

    def __init__(self, to: Cell, via: list[Cell] | None = None, mode: str | None = None) -> None:
        self.to = to
        self.via = via
        self.mode = mode

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return moving.move(game, actor, self.to, self.via, self.mode)

    def keeps_run_up(self) -> bool:
        return True


@final
@mypyc_attr(acyclic=True, free_list_len=1)
@dataclass(init=False)
class Attack(TurnCommand):
    """Use any of the creature's own actions: on a token (and `others`, if it takes several), a cell, or itself."""

    action: str
    target: str | None
    at: Cell | None
    others: list[str] | None

    def __init__(
        self, action: str, target: str | None = None, at: Cell | None = None, others: list[str] | None = None
    ) -> None:
        self.action = action
        self.target = target
        self.at = at
        self.others = others

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return actions.use(game, actor, self.action, self.target, self.at, self.others)


@final
@mypyc_attr(acyclic=True)
@dataclass(init=False)
class EndTurn(TurnCommand):
    def by(self, game: Game, actor: Body) -> Refusal | None:
        return turns.end_turn(game)


@final
@dataclass
class Jump(TurnCommand):
    """To a cell, or to `grab` a token. `dc` may set the DC of "obstacle", "landing" and "extend" (J7)."""

    to: Cell | None = None
    grab: str | None = None
    extend: bool = False
    dc: dict[str, int] = field(default_factory=dict)

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return jumping.jump(game, actor, self.to, self.grab, self.extend, self.dc)


@final
@dataclass
class Wait(Command):
    rounds: i64 = 0
    minutes: i64 = 0

    def carry_out(self, game: Game) -> Refusal | None:
        return turns.wait(game, self.rounds + self.minutes * ROUNDS_PER_MINUTE)


@final
@dataclass
class Rest(Command):
    """`spent` has minutes of "travel", "march", "combat" and "watch".

    `hit_dice` says how many each token spends; without it each spends them while a die is not wasted.
    The team is the acting creature's, unless one is named.
    """

    kind: str
    minutes: int | None = None
    spent: dict[str, int] = field(default_factory=dict)
    hit_dice: dict[str, int] | None = None
    team: str | None = None

    def carry_out(self, game: Game) -> Refusal | None:
        return rests.rest(game, self.kind, self.minutes, self.spent, self.hit_dice, self.team)


@final
@dataclass
class Check(Command):
    """Nothing happens."""

    def carry_out(self, game: Game) -> Refusal | None:
        return None

    def keeps_run_up(self) -> bool:
        return True


@final
@dataclass
class PushOff(TurnCommand):
    direction: Vector

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return zero_g.push_off(game, actor, self.direction)


@final
@dataclass
class Thrust(TurnCommand):
    change: Vector

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return zero_g.thrust(game, actor, self.change)


@final
@dataclass
class Catch(TurnCommand):
    """Z7: catch the next hold, or with `on` false, let it pass."""

    on: bool = True

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return zero_g.catch(game, actor, self.on)


@final
@dataclass
class Teleport(TurnCommand):
    to: Cell

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return teleporting.teleport(game, actor, self.to)


@final
@dataclass
class Transmat(TurnCommand):
    network: str
    moves: dict[str, Cell]
    boost: bool = False

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return transmat.transmat(game, actor, self.network, self.moves, self.boost)


@final
@dataclass
class Grapple(TurnCommand):
    target: str

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return wrestling.grapple(game, actor, self.target)


@final
@dataclass
class Shove(TurnCommand):
    target: str
    effect: str = "push"  # or prone

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return wrestling.shove(game, actor, self.target, self.effect)


@final
@dataclass
class Escape(TurnCommand):
    """From a grapple, or from a condition that allows it."""

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return wrestling.escape(game, actor)


@final
@dataclass
class Release(TurnCommand):
    def by(self, game: Game, actor: Body) -> Refusal | None:
        return wrestling.release(game, actor)


@final
@dataclass
class Door(TurnCommand):
    id: str
    open: bool = True

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return doors.use(game, actor, self.id, self.open)


@final
@dataclass
class Use(TurnCommand):
    """A switch (E4)."""

    switch: str

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return triggers.use(game, actor, self.switch)


@final
@dataclass
class Drop(TurnCommand):
    """Drop prone."""

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return basics.drop(game, actor)


@final
@dataclass
class Stand(TurnCommand):
    def by(self, game: Game, actor: Body) -> Refusal | None:
        return basics.stand(game, actor)


@final
@dataclass
class Dash(TurnCommand):
    def by(self, game: Game, actor: Body) -> Refusal | None:
        return basics.take(game, actor, "dash")


@final
@dataclass
class Disengage(TurnCommand):
    def by(self, game: Game, actor: Body) -> Refusal | None:
        return basics.take(game, actor, "disengage")


@final
@dataclass
class Dodge(TurnCommand):
    def by(self, game: Game, actor: Body) -> Refusal | None:
        return basics.take(game, actor, "dodge")


@final
@dataclass
class Help(TurnCommand):
    """Give advantage to the next attack on a hostile within 5 ft."""

    target: str

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return basics.help_against(game, actor, self.target)


@final
@dataclass
class Stabilize(TurnCommand):
    """Try to stop a hero within 5 ft from dying."""

    target: str

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return basics.stabilize(game, actor, self.target)


@final
@dataclass
class Reload(TurnCommand):
    def by(self, game: Game, actor: Body) -> Refusal | None:
        return resources.reload(game, actor)


@final
@dataclass
class Heal(TurnCommand):
    """The Ghost heals its Risen (P1)."""

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return ghosts.heal(game, actor)


@final
@dataclass
class Resurrect(TurnCommand):
    def by(self, game: Game, actor: Body) -> Refusal | None:
        return ghosts.resurrect(game, actor)


@final
@dataclass
class Capture(TurnCommand):
    def by(self, game: Game, actor: Body) -> Refusal | None:
        return ghosts.capture(game, actor)


@final
@dataclass
class Revive(TurnCommand):
    target: str

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return ghosts.revive(game, actor, self.target)


@final
@dataclass
class PickUp(TurnCommand):
    target: str

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return carrying.pick_up(game, actor, self.target)


@final
@dataclass
class PutDown(TurnCommand):
    """In a cell within 5 ft, or the nearest free one."""

    to: Cell | None = None

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return carrying.put_down(game, actor, self.to)


@final
@dataclass
class Throw(TurnCommand):
    """Throw the carried object to a cell or, in zero-g, towards it."""

    to: Cell

    def by(self, game: Game, actor: Body) -> Refusal | None:
        return carrying.throw(game, actor, self.to)
