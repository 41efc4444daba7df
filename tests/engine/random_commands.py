"""Commands of every kind, at random. Most get a few tries at being allowed."""

from sim.engine import commands as c
from sim.engine import rulings as r
from sim.engine.spec import Dice
from sim.grid.model import POWERS, SIDES
from tests.engine.random_scenarios import CONDITIONS, cell, velocity


class RandomCommands:
    def __init__(self, game, luck):
        self.game, self.luck, self.grid = game, luck, game.scenario.grid
        weights = {
            self.move: 14, self.jump: 6, self.attack: 6, self.wrestle: 6, self.drift: 6, self.translocate: 3,
            self.plain: 5, self.handle: 4, self.pass_time: 8, self.set_token: 7, self.set_scene: 3,
        }  # fmt: skip
        self.makers, self.weights = list(weights), list(weights.values())

    def next(self):
        make = self.luck.choices(self.makers, self.weights)[0]
        for _ in range(self.luck.choice([1, 6, 6])):
            command = make()
            if self.game.check(command) is None:
                break
        if self.luck.random() < 0.1:
            return r.Ruled(command, self.luck.random() < 0.7, self.luck.randint(-1, 1), self.luck.randint(0, 5))
        return command

    def near(self, reach, body=None):
        """A cell near a body, which is often on its level, and now and then off the map."""
        at = (body or self.game.actor or self.game.bodies[0]).at
        found = [value + self.luck.choice([0, self.luck.randint(-reach, reach)]) for value in at]
        if self.luck.random() < 0.95:
            found = [max(0, min(side - 1, value)) for value, side in zip(found, self.grid.size, strict=True)]
        return tuple(found)

    def token(self):
        return self.luck.choice(self.game.bodies).id

    def neighbour(self):
        at = self.near(1)
        others = [body for body in self.game.bodies if body is not self.game.actor]
        return min(others, key=lambda body: sum(abs(a - b) for a, b in zip(at, body.at, strict=True))).id

    def door(self):
        return self.luck.choice([door.id for door in self.game.world.doors] or ["nothing"])

    def flip(self):
        return self.luck.random() < 0.5

    def move(self):
        via = [self.near(2)] if self.luck.random() < 0.15 else None
        return c.Move(self.near(3), via, self.luck.choice([None] * 12 + ["walk", "fly", "swim", "climb"]))

    def jump(self):
        if self.luck.random() < 0.3:
            return c.Jump(grab=self.neighbour(), extend=self.flip())
        return c.Jump(self.near(2), extend=self.flip(), dc=self.luck.choice([{}, {"obstacle": 0, "landing": 15}]))

    def attack(self):
        action = self.luck.choice((self.game.actor or self.game.bodies[0]).creature.actions).name
        if self.luck.random() < 0.25:
            return c.Attack(action, at=self.near(4))
        others = [self.token()] if self.luck.random() < 0.1 else None
        return c.Attack(action, self.neighbour() if self.flip() else self.token(), others=others)

    def wrestle(self):
        target = self.neighbour()
        return self.luck.choice(
            [
                *[c.Grapple(target), c.Shove(target)] * 3,
                c.Shove(target, "prone"),
                c.Escape(),
                c.Release(),
                c.Help(target),
            ]
        )

    def drift(self):
        change = tuple(self.luck.randint(-10, 10) for _ in range(3))
        return self.luck.choice(
            [c.PushOff(tuple(velocity(self.luck))), c.Thrust(change), c.Catch(self.luck.random() < 0.9)]
        )

    def translocate(self):
        if self.flip():
            return c.Teleport(self.near(4))
        moves = {self.token(): self.near(4) for _ in range(self.luck.randint(1, 3))}
        return c.Transmat(self.luck.choice(["relay", "beam"]), moves, self.luck.random() < 0.2)

    def plain(self):
        kinds = [c.Drop, c.Stand, c.Stand, c.Stand, c.Dash, c.Disengage, c.Dodge, c.Reload, c.Check]
        return self.luck.choice([*kinds, c.Heal, c.Resurrect, c.Resurrect, c.Capture])()

    def handle(self):
        target = self.neighbour()
        return self.luck.choice(
            [
                *[c.PickUp("crate"), c.PickUp("crate"), c.PutDown(), c.PutDown(self.near(1)), c.Throw(self.near(3))],
                *[c.Door(self.door(), self.flip()), c.Use("lever"), c.Revive(target), c.Stabilize(target)],
            ]
        )

    def pass_time(self):
        if self.luck.random() < 0.85:
            return c.EndTurn()
        if self.luck.random() < 0.8:
            return c.Wait(self.luck.randint(0, 3))
        return c.Rest(self.luck.choice(["brief", "brief", "short", "long"]), spent={"travel": self.luck.randint(0, 1)})

    def set_token(self):
        luck, token = self.luck, self.token()
        return luck.choice(
            [
                *[r.SetToken(token, at=self.near(2)), r.SetToken(token, hp=30, prone=False)] * 3,
                r.SetToken(token, at=tuple(cell(luck, self.grid.size)), velocity=tuple(velocity(luck))),
                r.SetToken(token, hp=0),
                r.SetToken(token, prone=True, shield=3),
                r.SetToken(token, hidden=self.flip(), initiative=luck.randint(0, 20)),
                r.SetCondition(token, luck.choice(CONDITIONS), self.flip(), luck.randint(1, 2)),
                r.Enter(token, self.near(3) if self.flip() else None),
                r.Enter(token),
                r.Remove(token) if luck.random() < 0.3 else r.RollDice(Dice(2, 6)),
            ]
        )

    def set_scene(self):
        luck = self.luck
        field = luck.choice(self.game.world.fields).id
        platform = luck.choice([platform.id for platform in self.grid.platforms] or ["nothing"])
        return luck.choice(
            [
                r.SetDoor(self.door(), self.flip()),
                r.SetField(field, luck.choice([0, 0.5, 1]), luck.choice([None, *SIDES])),
                *[r.SetPlatform(platform, tuple(velocity(luck)))] * 3,
                r.SetNode(f"node{luck.randrange(3)}", luck.random() < 0.7),
                r.SetZone("zone", luck.choice(POWERS)),
                r.Surprise(luck.choice(["party", "foe"])),
                r.Hazard(Dice(2, 6), low=(0, 0, 0), high=tuple(cell(luck, self.grid.size)), dc=12),
            ]
        )
