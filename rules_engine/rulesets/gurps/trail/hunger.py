"""Missed meals (BASIC-14, BASIC-15)."""

from rules_engine.core import Subject
from rules_engine.journey.supplies import MEALS
from rules_engine.rulesets.gurps.common.fatigue import refresh, tires
from rules_engine.rulesets.gurps.trail.privation import Privation, wear_down

HUNGER = "hunger"
_PARTS = 600


class Hunger(Privation, frozen=True):
    short: int = 0
    """What short meals have come to since the last whole one missed, in 600ths of a meal."""

    need = "food"
    cause = HUNGER
    remedy = "a whole day of rest on full rations"

    def review(self, c: Subject) -> None:
        if not self.short:
            super().review(c)

    def recover(self, c: Subject) -> None:
        c.update(self, short=0)
        refresh(c, MEALS, HUNGER)


def eat(c: Subject, share: float) -> None:
    if (lacking := round((1 - share) * _PARTS)) and tires(c):
        hunger = c.find(Hunger) or Hunger()
        missed, short = divmod(hunger.short + lacking, _PARTS)
        c.cancel(c.update(hunger, short=short).recover)
        if missed:
            wear_down(c, missed, HUNGER)
