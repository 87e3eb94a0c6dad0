"""Sharing a group of futures out among the totals of a throw."""

from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from itertools import accumulate

from rules_engine.dice import Dice, Expression, chances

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

    def share(self, expression: Expression, count: int, throw: int) -> dict[int, int]:
        """How many of `count` futures get each total. Dice with no table are simply rolled."""
        if (table := _bounds(expression)) is None:
            return Counter(expression.roll(self.dice).total for _ in range(count))
        totals, bounds = table
        start = self._starts.get(throw) or self.dice.draw(1, _GRAINS)[0] / len(_GRAINS)
        self._starts[throw] = (start + _STEPS[throw % len(_STEPS)]) % 1
        if count == 1:
            return {totals[bisect_left(bounds, 1 - start)]: 1}
        shares, given = {}, 0
        for total, bound in zip(totals, bounds, strict=True):
            if (reached := int(bound * count + start)) > given:
                shares[total], given = reached - given, reached
        return shares


@lru_cache(maxsize=256)
def _bounds(expression: Expression) -> tuple[list[int], list[float]] | None:
    """Every total, with the chance of it or less, if the dice have a table."""
    if (table := chances(expression)) is None:
        return None
    reached = list(accumulate(table.values()))
    # Rounding can leave the sum just short of 1, and then a future would get no total.
    return list(table), [chance / reached[-1] for chance in reached]
