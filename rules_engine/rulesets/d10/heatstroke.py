"""Heatstroke, its complications and the recovery from it (D10-25, D10-28 to D10-36)."""

from collections.abc import Iterator
from typing import ClassVar

from rules_engine.core import (
    DYING,
    HELPLESS,
    PERMANENT,
    UNCONSCIOUS,
    By,
    Condition,
    Penalty,
    Subject,
    Switch,
    Treatment,
    die,
)
from rules_engine.journey.camp import has_water, is_under_cover
from rules_engine.rulesets.d10.ruleset import D10, discipline, indoors, roll
from rules_engine.units import DAY, MINUTE

SIMPLE, SERIOUS = 3 * DAY, 45 * DAY  # D10-36

MEAR_LOSS = tuple(
    Penalty("D10-21", attribute, -step)
    for attribute, step in {"Might": 1, "Energy": 1, "Agility": 1, "Resilience": 3}.items()
)
CRAMPED = (discipline("D10-21", -1), *MEAR_LOSS)

MISCARRIAGE = D10.setting(Switch("miscarriage", "Heatstroke can end a pregnancy"))
PREGNANT = D10.circumstance(Switch("pregnant", "Matters only if the table turns on miscarriage"))


class D10HeatIllness(Condition, frozen=True):
    """Any stage of the ladder. They share a key, so each replaces the one before."""

    @property
    def key(self) -> str:
        return D10HeatIllness.tag


class D10Heatstroke(D10HeatIllness, frozen=True):
    collapsed: bool = False

    affliction = "heatstroke"
    ending = "recovered from heatstroke"

    def label(self, c: Subject) -> str:
        return "unconscious from heatstroke" if self.collapsed else "heatstroke"

    def bears(self, mark: str) -> bool:
        return mark == HELPLESS or (self.collapsed and mark in (UNCONSCIOUS, DYING))

    def penalties(self, c: Subject) -> tuple[Penalty, ...]:
        return (discipline("D10-25", -5), *MEAR_LOSS, Penalty("D10-25", "no actions without help"))

    def review(self, c: Subject) -> None:
        if indoors(c):
            self.cure(c)

    def needs(self, c: Subject) -> str:
        return "full shelter, or cooling on the GM's word"

    def cure(self, c: Subject) -> None:
        """D10-35, D10-36."""
        c.drop(self)
        c.put(HeatstrokeSymptoms(), lasts=SIMPLE)
        for complication in c.all(HeatComplication):
            if not c.timer(complication.expire):
                c.after(complication.recovery, complication.expire)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield CoolTheBody()
        if is_under_cover(c) and has_water(c):
            yield CoolInCamp()


class CoolTheBody(Treatment, frozen=True):
    rule = "D10-35"
    title = "bring the temperature down"
    by = By.GM
    button = "Cool down"

    def finish(self, c: Subject) -> None:
        for heatstroke in c.all(D10Heatstroke):
            heatstroke.cure(c)


class HeatstrokeSymptoms(Condition, frozen=True):
    """D10-36. Ruling: the simple symptoms are those of cramps."""

    affliction = "after-effects of heatstroke"

    def penalties(self, c: Subject) -> tuple[Penalty, ...]:
        worse = any(illness.penalties(c) for illness in c.all(D10HeatIllness))
        return () if worse else CRAMPED  # D10-02


class HeatComplication(Condition, frozen=True):
    """It starts to pass once the heatstroke is cured."""

    recovery: ClassVar[int] = SERIOUS


class HeatComa(HeatComplication, frozen=True):
    affliction = "coma"
    ending = "comes out of the coma"
    marks = frozenset({UNCONSCIOUS})


class HeatOrganDamage(HeatComplication, frozen=True):
    affliction = "organ damage"


class HeatSeizure(HeatComplication, frozen=True):
    affliction = "seizure"
    recovery = SIMPLE


class HeatMiscarriage(HeatComplication, frozen=True):
    affliction = "miscarriage"
    marks = frozenset({PERMANENT})


COMPLICATIONS: dict[int, HeatComplication] = {
    3: HeatComa(),  # D10-30
    4: HeatComa(),
    5: HeatOrganDamage(),  # D10-31
    6: HeatSeizure(),  # D10-32
}


def complicate(c: Subject) -> None:
    """D10-28. From 7 up nothing happens (D10-33)."""
    total = roll(c, "D10-28", "Complication roll", safe=7).total + c.context.modifier
    if total <= 2:
        return die(c, D10Heatstroke.affliction)  # D10-29
    if complication := COMPLICATIONS.get(total):
        if c.find(type(complication)):
            c.tell("D10-28", f"{complication.affliction} again")
        c.cancel(c.put(complication).expire)
    if total <= 5 and c[MISCARRIAGE] and c[PREGNANT]:  # D10-34
        c.set(PREGNANT, False)
        c.put(HeatMiscarriage())
    return None


class CoolInCamp(CoolTheBody, frozen=True):
    """A camp with shade and water has the means, so it needs no word from the GM."""

    title = "cool down in camp"
    takes = 30 * MINUTE
    by = By.OTHER
    routine = True
    vital = True
