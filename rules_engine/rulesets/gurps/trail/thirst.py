"""Too little water (BASIC-12, BASIC-16, BASIC-17)."""

from rules_engine.core import Subject
from rules_engine.journey.traveller import days_high
from rules_engine.rulesets.gurps.basic.fatigue import Taxing
from rules_engine.rulesets.gurps.common.fatigue import fatigue, refresh, tires
from rules_engine.rulesets.gurps.common.injury import injure
from rules_engine.rulesets.gurps.trail.privation import Privation, wear_down

THIRST = "thirst"
HOT, DESERT_HEAT = 80, 100
_WHOLE = 0.99
"""Shares are rounded, so this much of something counts as all of it."""


class Thirst(Privation, frozen=True):
    need = "water"
    cause = THIRST
    remedy = "a whole day of rest with enough water"

    def recover(self, c: Subject) -> None:
        refresh(c, fatigue(c, THIRST), THIRST)


def usual_quarts(c: Subject) -> int:
    high = days_high(c) or 0
    return 5 if high > DESERT_HEAT else 3 if high > HOT else 2


def drink(c: Subject, share: float) -> None:
    if share < _WHOLE:
        _parch(c)


def end_the_day(c: Subject, share: float) -> None:
    if share * usual_quarts(c) < _WHOLE:
        _parch(c)
        injure(c, 1, THIRST)


def _parch(c: Subject) -> None:
    if tires(c):
        c.cancel(c.put(Thirst()).recover)
        tolls = (hazard.toll(c) for hazard in c.within(Taxing))
        wear_down(c, 1 + sum(toll.value for toll in tolls if toll.rule == "BASIC-12"), THIRST)
