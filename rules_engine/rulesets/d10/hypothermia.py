"""The hypothermia clock, which runs until the victim is warm (D10-05 to D10-10)."""

from collections.abc import Iterator
from enum import IntEnum

from rules_engine.core import (
    DYING,
    UNCONSCIOUS,
    By,
    Condition,
    Penalty,
    Priority,
    Subject,
    Treatment,
    die,
    tick,
)
from rules_engine.core.common import IMMERSED
from rules_engine.journey.camp import is_under_cover
from rules_engine.rulesets.d10.ruleset import D10Hazard, discipline, indoors
from rules_engine.units import HOUR, MINUTE


class Chill(IntEnum):
    COOLING = 0
    NUMB = 1
    SENSELESS = 2


_LABELS = ("hypothermia setting in", "hypothermia: numb and clumsy", "unconscious from hypothermia")


class D10Hypothermia(Condition, frozen=True):
    """It outlasts the water (D10-08)."""

    stage: Chill = Chill.COOLING

    affliction = "hypothermia"
    ending = "no more hypothermia"

    def label(self, c: Subject) -> str:
        return _LABELS[self.stage]

    def bears(self, mark: str) -> bool:
        return self.stage is Chill.SENSELESS and mark in (UNCONSCIOUS, DYING)

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        if self.stage >= Chill.NUMB:
            yield discipline("D10-05", -5)

    def review(self, c: Subject) -> None:
        if indoors(c) and not c.marked(IMMERSED):
            c.drop(self)

    def needs(self, c: Subject) -> str:
        return "warm shelter, or warming on the GM's word"

    @tick("Dexterity fails")
    def numb(self, c: Subject) -> None:
        c.after(49 * MINUTE, c.update(self, stage=Chill.NUMB).pass_out)  # D10-06: at 60 minutes

    @tick("Falls unconscious", dire=True)
    def pass_out(self, c: Subject) -> None:
        c.after(5 * HOUR, c.update(self, stage=Chill.SENSELESS).succumb)  # D10-07

    @tick("Death", priority=Priority.DEADLINE)
    def succumb(self, c: Subject) -> None:
        die(c, self.affliction)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield WarmThoroughly()
        if is_under_cover(c):
            yield WarmInCamp()


def start_cooling(c: Subject) -> None:
    if not c.claim(D10Hypothermia):
        c.after(11 * MINUTE, c.put(D10Hypothermia()).numb)  # D10-05


class WarmThoroughly(Treatment, frozen=True):
    """D10-09. It takes them out of the water too."""

    rule = "D10-09"
    title = "warm thoroughly"
    by = By.GM
    button = "Warm up"

    def finish(self, c: Subject) -> None:
        for water in c.within(D10Hazard):
            if water.bears(IMMERSED):
                c.leave(water)
        c.drop(c.find(D10Hypothermia))


class WarmInCamp(Treatment, frozen=True):
    """D10-09. A camp has the means, so it needs no word from the GM."""

    rule = "D10-09"
    title = "warm through in camp"
    takes = 30 * MINUTE
    button = "Warm up"
    routine = True
    vital = True

    def finish(self, c: Subject) -> None:
        c.drop(c.find(D10Hypothermia))
