import pytest

import sim
from sim.engine.tactics.players import Players


class Fight:
    """A scenario, played by its tactics one command at a time. Any refusal fails the test."""

    def __init__(self, path, tactic, seed, **settings):
        self.game = sim.load(path).start(seed)
        self.players = Players(self.game, tactic, **settings)
        self.log = []

    def play(self, rounds):
        while not self.game.over and self.game.round <= rounds:
            self.step()
        return self

    def turn(self):
        """The commands of one turn, without the last."""
        first = len(self.log)
        while not isinstance(self.step(), sim.commands.EndTurn) and not self.game.over:
            pass
        return [command for _, command in self.log[first:] if not isinstance(command, sim.commands.EndTurn)]

    def step(self):
        who, command = self.game.actor.id, self.players.next_command()
        assert self.game.apply(command).refusal is None
        self.log.append((who, command))
        return command

    def did(self, who):
        return {type(command).__name__ for actor, command in self.log if actor == who}

    def __getitem__(self, id):
        return sim.status(self.game, id)


@pytest.fixture
def fight(tmp_path):
    def start(text, tactic="tactician", seed=1, **settings):
        path = tmp_path / "fight.toml"
        path.write_text('initiative = "listed"\n' + text)
        return Fight(path, tactic, seed, **settings)

    return start
