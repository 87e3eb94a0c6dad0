"""What hunger, thirst and missed sleep have in common."""

from collections.abc import Iterator
from typing import ClassVar

from rules_engine.core import Condition, Every, Priority, Subject, tick
from rules_engine.journey.supplies import Need, on_offer
from rules_engine.rulesets.gurps.common.fatigue import (
    Fainted,
    Fatigue,
    faints_when_spent,
    fatigue,
    overtire,
    spent,
)
from rules_engine.rulesets.gurps.common.ruleset import resting
from rules_engine.units import DAY


def wear_down(c: Subject, points: int, cause: str) -> None:
    """CORE-53 in either edition, so that going without kills in the end."""
    overtire(c, points, cause)
    if c.alive and spent(c) and faints_when_spent(c):
        c.put(Fainted())


def is_lost_to(loss: Condition, cause: str) -> bool:
    return isinstance(loss, Fatigue) and loss.cause == cause


class Privation(Condition, frozen=True):
    """Holds back the FP lost to one need, until a whole day of rest in which it is met."""

    need: ClassVar[Need]
    cause: ClassVar[str]
    remedy: ClassVar[str]

    def review(self, c: Subject) -> None:
        if not fatigue(c, self.cause):
            c.drop(self)

    def blocks(self, c: Subject, loss: Condition) -> str:
        return self.remedy if is_lost_to(loss, self.cause) else ""

    def clocks(self, c: Subject) -> Iterator[Every]:
        if resting(c) and on_offer(c, self.need) in (None, 1):
            yield Every(DAY, self.recover)

    @tick("A whole day's rest", priority=Priority.RESCUE)
    def recover(self, c: Subject) -> None:
        """It comes before a meal that is due with it, which may be the last of the stock."""
        raise NotImplementedError
