"""Running one tick for a set of futures, once for each way that they part.

A set of futures is the bits of a whole number. Each has dice of its own, as in real play, but all
that throw alike share one run.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from rules_engine.core.throws import Answers, Throw
from rules_engine.dice import SeededDice

T = TypeVar("T")
Futures = int


class Branching:
    def __init__(self, dice: SeededDice) -> None:
        self._dice = dice
        self._waiting: list[tuple[Answers, Futures]] = []
        self._lead: Answers = ()
        self.given: Answers = ()
        """What the present run has thrown so far."""
        self.futures: Futures = 0
        """Those that it stands for."""
        self.runs = 0

    def each(self, futures: Futures, run: Callable[[], T], lead: Answers = ()) -> Iterator[T]:
        """A tick cannot be paused, so each branch runs it from the top with its answers so far."""
        self._waiting = [(lead, futures)]
        while self._waiting:
            self._lead, self.futures = self._waiting.pop()
            self.given = ()
            self.runs += 1
            yield run()

    def answer(self, throw: Throw) -> Any:
        if len(self.given) < len(self._lead):
            answer = self._lead[len(self.given)]
        else:
            (answer, self.futures), *others = self._share(throw)
            self._waiting += [((*self.given, other), futures) for other, futures in others]
        self.given += (answer,)
        return answer

    def narrow(self, futures: Futures) -> None:
        """Go on for only these. The rest will have a run of their own."""
        if rest := self.futures & ~futures:
            self._waiting.append((max(self.given, self._lead, key=len), rest))
            self.futures ^= rest

    def _share(self, throw: Throw) -> Iterator[tuple[Any, Futures]]:
        left, passed = self.futures, 0.0
        for answer, bound in zip(throw.answers, throw.bounds, strict=True):
            if chosen := self._some(left, (bound - passed) / (1 - passed)):
                yield answer, chosen
                if not (left := left ^ chosen):
                    return
            passed = bound

    def _some(self, futures: Futures, chance: float) -> Futures:
        """Each with that chance. All draw a number bit by bit, until it is over or under."""
        if chance >= 1:
            return futures
        under, width = 0, futures.bit_length()
        while futures:
            ones = futures & self._dice.toss(width)
            if (chance := 2 * chance) >= 1:
                under, futures, chance = under | futures ^ ones, ones, chance - 1
            else:
                futures ^= ones
        return under
