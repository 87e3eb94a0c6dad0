"""Sharing a group of futures out among the totals of a throw."""

from bisect import bisect_left
from typing import Any

from rules_engine.core.throws import Throw
from rules_engine.dice import Dice

_GRAINS = range(1 << 30)
_STEPS = ((5**0.5 - 1) / 2, 2**0.5 - 1, 3**0.5 - 1, 7**0.5 - 2, 11**0.5 - 3)


class Dealer:
    """Shares groups out evenly, both within each group and from one group to the next.

    A group is spaced evenly along the odds, so each total gets its due to within one. Successive
    groups start an irrational step apart, so neighbours get unlike luck. The first start is
    random, which leaves every future exactly the odds of real dice. A tick's first throw, its
    second and so on each have their own sequence.
    """

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self._starts: dict[int, float] = {}

    def shuffle(self) -> None:
        """Forget the sequences, so that the next tick's luck owes nothing to this one's."""
        self._starts.clear()

    def share(self, throw: Throw, count: int, depth: int) -> dict[Any, int]:
        """How many of `count` futures get each answer."""
        start = self._starts.get(depth) or self.dice.draw(1, _GRAINS)[0] / len(_GRAINS)
        self._starts[depth] = (start + _STEPS[depth % len(_STEPS)]) % 1
        if count == 1:
            return {throw.answers[bisect_left(throw.bounds, 1 - start)]: 1}
        shares, given = {}, 0
        for answer, bound in zip(throw.answers, throw.bounds, strict=True):
            if (reached := int(bound * count + start)) > given:
                shares[answer], given = reached - given, reached
        return shares
