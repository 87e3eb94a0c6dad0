"""The graph of a sandbox's situations, explored only where some future goes.

A tick cannot be paused at a throw. So it is run from the top with the answers that lead there, and
at each new throw the group is shared out: the run goes on with one share, and the others wait
their turn. Every throw and every result that is met is kept.
"""

from dataclasses import dataclass, field
from typing import Any

from rules_engine.core.throws import Answers, Throw
from rules_engine.dice import Dice
from rules_engine.forecast.sandbox import Sandbox, Situation, Step
from rules_engine.forecast.shares import Dealer


@dataclass(eq=False, slots=True)
class Node:
    situation: Situation
    after: "dict[Answers, Throw | Edge]" = field(default_factory=dict)
    """Given the answers thrown so far in its tick: the next throw, or the result."""


Edge = tuple[int, Node]
"""A node, after a wait in seconds."""


class Futures:
    def __init__(self, sandbox: Sandbox, dice: Dice) -> None:
        self._sandbox = sandbox
        self.dealer = Dealer(dice)
        self._nodes: dict[Situation, Node] = {}
        self.start = self._edge(sandbox.start)
        self.ticks_run = 0

    def spread(self, node: Node, count: int) -> list[tuple[Edge, int]]:
        """Where a group of futures go from a node, and how many go each way."""
        arrived = []
        waiting: list[tuple[Answers, int]] = [((), count)]
        while waiting:
            answers, count = waiting.pop()
            known = node.after.get(answers)
            if known is None:
                arrived.append(self._explore(node, answers, count, waiting))
            elif isinstance(known, Throw):
                shares = self.dealer.share(known, count, len(answers))
                waiting += [((*answers, given), part) for given, part in shares.items()]
            else:
                arrived.append((known, count))
        return arrived

    def _explore(
        self, node: Node, lead: Answers, count: int, waiting: list[tuple[Answers, int]]
    ) -> tuple[Edge, int]:
        thrown: Answers = ()

        def answer(throw: Throw) -> Any:
            nonlocal thrown, count
            if len(thrown) < len(lead):
                given = lead[len(thrown)]
            else:
                node.after[thrown] = throw
                shares = self.dealer.share(throw, count, len(thrown))
                given, count = shares.popitem()
                waiting.extend([((*thrown, other), part) for other, part in shares.items()])
            thrown = (*thrown, given)
            return given

        self.ticks_run += 1
        step = self._sandbox.step(node.situation, answer)
        edge = node.after[thrown] = self._edge(step)
        return edge, count

    def _edge(self, step: Step) -> Edge:
        wait, situation = step
        if (node := self._nodes.get(situation)) is None:
            node = self._nodes[situation] = Node(situation)
        return wait, node
