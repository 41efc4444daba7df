"""Advantage and disadvantage on one roll, with the reasons if anyone will read them."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from sim.engine.body import Body


@final
class Edge:
    def __init__(self) -> None:
        self.advantage = False
        self.disadvantage = False
        self.explains = False
        self.advantages: list[str] = []
        self.disadvantages: list[str] = []

    def clear(self, explains: bool) -> Edge:
        self.advantage = self.disadvantage = False
        self.explains = explains
        if explains:
            self.advantages, self.disadvantages = [], []
        return self

    def gain(self, reason: str) -> None:
        self.advantage = True
        if self.explains:
            self.advantages.append(reason)

    def lose(self, reason: str) -> None:
        self.disadvantage = True
        if self.explains:
            self.disadvantages.append(reason)

    def from_conditions(self, body: Body, helps: i64, hinders: i64, prefix: str = "") -> None:
        if body.has(helps | hinders):
            for condition in body.conditions:
                reason = prefix + condition.name if self.explains else ""
                if condition.marks & helps:
                    self.gain(reason)
                if condition.marks & hinders:
                    self.lose(reason)

    def net(self) -> i64:
        """C1: any advantage and any disadvantage cancel."""
        return (1 if self.advantage else 0) - (1 if self.disadvantage else 0)
