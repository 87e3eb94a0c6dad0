"""Snow blindness and its care (ARC-08, ARC-09)."""

from collections.abc import Iterator

from rules_engine.core import (
    Condition,
    Every,
    Penalty,
    Subject,
    Treatment,
    tick,
)
from rules_engine.rulesets.gurps.common.recovery import pain, partial_pain
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.units import DAY

REGAIN_SIGHT = Check("ARC-08", "Roll to see again", "HT", plain=True)


class SnowBlind(Condition, frozen=True):
    nursed: bool = False
    dulled: bool = False

    affliction = "snow blindness"

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        yield Penalty("ARC-08", "blind")
        if self.dulled:
            yield from partial_pain(c, self, "ARC-09", "DX", -2)
        else:
            yield from pain(c, self, "ARC-08", -2)

    def clocks(self, c: Subject) -> Iterator[Every]:
        yield Every(DAY, self.clear, first=3 * DAY)

    @tick("Roll to see again", asks=False)
    def clear(self, c: Subject) -> None:
        if REGAIN_SIGHT.roll(c).success:
            c.drop(self)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if not self.nursed:
            yield NurseEyes()
        if not self.dulled:
            yield DullEyePain()


class NurseEyes(Treatment, frozen=True):
    rule = "ARC-09"
    title = "give cold packs and darkness"
    routine = True

    def finish(self, c: Subject) -> None:
        if blind := c.find(SnowBlind):
            c.update(blind, nursed=True)
            c.tell(self.rule, "more comfortable, though only time will restore their sight")


class DullEyePain(Treatment, frozen=True):
    rule = "ARC-09"
    title = "give codeine or morphine for the eyes"

    def finish(self, c: Subject) -> None:
        if blind := c.find(SnowBlind):
            c.update(blind, dulled=True)
            c.tell(self.rule, "the pain no longer clouds their mind")
