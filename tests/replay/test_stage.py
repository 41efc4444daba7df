from math import dist
from pathlib import Path

import numpy as np
import pygame
import pytest

import sim
from sim import commands
from sim.ui.scene import Camera, Overlay
from sim.ui.stage import Sight, Stage, tableau_of
from sim.ui.stage.animation import Animation
from tests.replay.games import STOWAWAY

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.toml"))


def test_every_rule_is_animated_from_the_state_before_to_the_state_after():
    surface = pygame.Surface((200, 200))
    for case in CASES:
        recording = sim.record(case)
        game = recording.game_at(0)
        after = tableau_of(game)
        for position, entry in enumerate(recording.entries, 1):
            recording.seek(game, position)
            before, after = after, tableau_of(game)
            animation = Animation(before, after, entry.events)
            times = np.linspace(0, animation.duration, 6)
            ticks = [animation.frame(time).tick for time in times]
            assert ticks == sorted(ticks) and animation.frame(times[-1]) == after, (case.name, position)
            if animation.duration:
                nearly = animation.frame(animation.duration - 1e-6)
                for token in after.tokens:
                    blinks = dist(nearly.figures[token.id].view.at, token.at)
                    assert blinks < 0.01, (case.name, position, token.id)
            for time in times:
                animation.draw(Overlay(surface, Camera(surface.get_rect()), 1), time)


@pytest.fixture
def session():
    return sim.Session.start(sim.load(STOWAWAY))


def staged(session, stage, *orders):
    for command in orders:
        assert session.apply(command).refusal is None
        stage.play(session.game, session.position)


def test_animations_wait_their_turn_and_can_be_skipped(session):
    stage = Stage(session.history, session.game, 0)
    staged(session, stage, commands.Move((0, 2, 1)), commands.Move((0, 4, 1)))
    stage.update(0.1)
    x, y, _ = stage.tableau.figures["zoe"].view.at
    assert 0 < x < 3 and y < 3 and stage.position == 1
    stage.skip()
    assert (stage.tableau.figures["zoe"].view.at, stage.position, stage.busy) == ((0, 4, 1), 2, False)


def test_player_view_gives_away_no_hidden_token(session):
    stage = Stage(session.history, session.game, 0)
    seen = np.zeros(session.game.scenario.grid.size, bool)
    seen[:8] = True
    stage.set_sight(Sight("party", frozenset({"rat", "boss"}), seen, seen))
    turns = [commands.EndTurn(), commands.EndTurn(), commands.Move((10, 3, 1)), commands.Attack("bomb", at=(3, 2, 1))]
    staged(session, stage, *turns)
    while stage.update(0.05):
        stage.set_scene()
        assert [token.id for token in stage.view.scene.tokens] == ["zoe"]
    told = " ".join(str(line) for n in range(5) for line in stage.log.lines(n, stage.tableau))
    assert "Zoë takes" in told and not any(word in told for word in ("Boss", "Rat", "[10, 3, 1]"))
