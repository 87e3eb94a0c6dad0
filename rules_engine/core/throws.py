"""A tick's dice as questions, each with its possible answers and their odds.

A roll against a target is decided only as far as its rule looks. Most ask whether it failed and
nothing more, so they have two futures and not sixteen.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any, cast

from rules_engine.core.context import Context
from rules_engine.core.events import Rolled, RollTerms
from rules_engine.core.rolling import RollStyle
from rules_engine.dice import Expression, Roll, SeededDice, chances, parse

Answers = tuple[Any, ...]
"""What a tick has thrown so far."""

_SAMPLES = 2000
_UNSEEN = (0,)
"""The faces of a roll that was chosen. With none, it would count as a player's own total."""


class Throw:
    """Its answers are compared by identity, or are whole numbers."""

    __slots__ = ("answers", "bounds")

    def __init__(self, weights: Mapping[Any, float]) -> None:
        self.answers = list(weights)
        reached = list(accumulate(weights.values()))
        self.bounds = [weight / reached[-1] for weight in reached]
        """The chance of each answer or an earlier one. The last is exactly 1."""


class Asking(Context, kw_only=True):
    answer: Callable[[Throw], Any]

    def throw(self, expression: Expression) -> Roll:
        if not expression.dice:
            return Roll(expression.constant, ())
        return Roll(self.answer(total_of(expression)), _UNSEEN)

    def judge(self, style: RollStyle, terms: RollTerms) -> Rolled:
        return cast("Rolled", _Undecided(_every_roll(style, terms), self.answer))


@lru_cache(maxsize=256)
def _odds(expression: Expression) -> Mapping[int, float]:
    """Dice that have no exact table are sampled."""
    if exact := chances(expression):
        return exact
    dice = SeededDice(0)
    return Counter(sorted(expression.roll(dice).total for _ in range(_SAMPLES)))


@lru_cache(maxsize=256)
def total_of(expression: Expression) -> Throw:
    return Throw(_odds(expression))


class _Rolls:
    """The ways in which a roll may yet have come out."""

    def __init__(self, weighted: list[tuple[Rolled, float]]) -> None:
        self.weighted = weighted
        self._throws: dict[str, Throw] = {}

    def by(self, fact: str) -> Throw:
        """Its answers are the sets of them that agree on one fact."""
        if fact not in self._throws:
            alike: dict[object, list[tuple[Rolled, float]]] = defaultdict(list)
            for roll, weight in self.weighted:
                alike[getattr(roll, fact)].append((roll, weight))
            weights = {_Rolls(same): sum(weight for _, weight in same) for same in alike.values()}
            self._throws[fact] = Throw(weights)
        return self._throws[fact]


@lru_cache(maxsize=4096)
def _every_roll(style: RollStyle, terms: RollTerms) -> _Rolls:
    odds = _odds(parse(terms.dice or style.dice))
    return _Rolls([(style.judge(terms, _UNSEEN, total), odds[total]) for total in odds])


class _Undecided:
    """Stands in for a `Rolled`."""

    __slots__ = ("_answer", "_rolls")

    def __init__(self, rolls: _Rolls, answer: Callable[[Throw], _Rolls]) -> None:
        self._rolls = rolls
        self._answer = answer

    def __getattr__(self, fact: str) -> object:
        throw = self._rolls.by(fact)
        if len(throw.answers) > 1:
            self._rolls = self._answer(throw)
        return getattr(self._rolls.weighted[0][0], fact)
