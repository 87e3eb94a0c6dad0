"""Fatigue with no floor, and what adds to the cost of an effort (BASIC-01, BASIC-12, BASIC-25)."""

from functools import partial

from rules_engine.core import Mod, Subject
from rules_engine.rulesets.gurps.basic.ruleset import BASIC
from rules_engine.rulesets.gurps.common import fatigue
from rules_engine.rulesets.gurps.common.fatigue import EXERTION, overtire, tires
from rules_engine.rulesets.gurps.common.ruleset import GURPS, GurpsHazard


@BASIC.overrides(fatigue.tire)
def _tire(c: Subject, points: int, cause: str, *, faints: bool = False) -> None:
    overtire(c, points, cause)


BASIC.overrides(fatigue.tire_then_injure)(overtire)


class Taxing(GurpsHazard, frozen=True):
    """Surroundings in which every effort costs more."""

    def toll(self, c: Subject) -> Mod:
        """The FP that it adds to each loss, which may be 0."""
        raise NotImplementedError


@GURPS.overrides(fatigue.exert)
def _exert(c: Subject, points: int) -> None:
    fatigue.tire(c, points, EXERTION)
    for hazard in c.within(Taxing):
        c.under(hazard, partial(_pay, hazard.toll(c)))


def _pay(toll: Mod, c: Subject) -> None:
    if toll.value and tires(c) and c.alive:
        c.tell(toll.rule, f"{toll.value} more FP for {toll.label}")
        fatigue.tire(c, toll.value, EXERTION)
