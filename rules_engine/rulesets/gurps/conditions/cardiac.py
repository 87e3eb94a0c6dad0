"""Cardiac arrest and resuscitation (CORE-44, CORE-45)."""

from collections.abc import Iterator

from rules_engine.core import By, Subject, Treatment
from rules_engine.rulesets.gurps.common.fatigue import fp, tire
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.conditions.asphyxia import Asphyxia
from rules_engine.units import MINUTE

RESUSCITATE = Check("CORE-45", "Resuscitation", "Physician", "First Aid-4")


def arrest(c: Subject) -> None:
    CardiacArrest().begin_on(c)
    tire(c, fp(c), "cardiac arrest", faints=True)


class CardiacArrest(Asphyxia, frozen=True):
    affliction = "cardiac arrest"
    ending = "has a pulse again"

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if not self.is_saved(c):
            yield Resuscitate()

    def needs(self, c: Subject) -> str:
        return "" if self.is_saved(c) else "resuscitation"


class Resuscitate(Treatment, frozen=True):
    rule = "CORE-45"
    title = "resuscitate"
    routine = True
    vital = True
    takes = MINUTE
    by = By.OTHER
    button = "Resuscitate"

    def finish(self, c: Subject) -> None:
        if not (stopped := c.find(CardiacArrest)):
            return
        if RESUSCITATE.roll(c.helper).success:
            c.after(0, stopped.come_round)
        else:
            c.tell(self.rule, "still no pulse; the attempt goes on")
            self.persist(c)
