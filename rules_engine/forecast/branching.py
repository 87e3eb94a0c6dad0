"""Running one tick for a set of futures, once for each way that they part.

A set of futures is the bits of a whole number. A throw shares them evenly among its answers, and
which get which is left to chance.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from rules_engine.core.throws import Answers, Throw
from rules_engine.dice import SeededDice
from rules_engine.forecast.shares import Dealer

T = TypeVar("T")
Futures = int


class Branching:
    def __init__(self, dice: SeededDice) -> None:
        self._dice = dice
        self.dealer = Dealer(dice)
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
        left = self.futures
        for answer, count in self.dealer.share(throw, left.bit_count(), len(self.given)).items():
            chosen = self._any(count, left)
            left ^= chosen
            yield answer, chosen

    def _any(self, count: int, among: Futures) -> Futures:
        """So many of them at random, by tossing for halves."""
        chosen, width = 0, among.bit_length()
        while count and count < among.bit_count():
            half = among & self._dice.toss(width)
            if (size := half.bit_count()) <= count:
                chosen, among, count = chosen | half, among ^ half, count - size
            else:
                among = half
        return chosen | among if count else chosen
