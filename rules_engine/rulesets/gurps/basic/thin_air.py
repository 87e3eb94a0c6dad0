"""Thin air and altitude sickness (BASIC-25, BASIC-26)."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules_engine.core import UNCONSCIOUS, Air, Condition, Every, Mod, Penalty, Subject, tick
from rules_engine.core.options import Distance
from rules_engine.core.state import World
from rules_engine.rulesets.gurps.air.breathing import breathes_open_air
from rules_engine.rulesets.gurps.basic.fatigue import Taxing
from rules_engine.rulesets.gurps.basic.suffocation import BasicAirless
from rules_engine.rulesets.gurps.common.injury import NO_WAKING
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.units import DAY, HOUR, MONTH, show_distance

THIN = 6_000
EXTREME = 18_000
UNBREATHABLE = 26_000

# Whatever resists the bends resists this too (TRAIT-04).
ALTITUDE_ROLL = Check("BASIC-25", "Altitude roll", "HT", tags={"bends"})


class ThinAir(BasicAirless, Taxing, frozen=True):
    altitude: Annotated[Distance, "Height above sea level, such as 12000ft"]

    ruleset = GURPS
    command = "air thin"
    title = "thin air"
    ambient = True

    @classmethod
    def from_air(cls, air: Air) -> Self:
        return cls(air.altitude)

    @property
    def is_mild(self) -> bool:
        return not self.reaches(THIN)

    def reaches(self, feet: int) -> bool:
        return round(self.altitude, 2) >= feet  # so that a metric height is not just under it

    def is_felt(self, c: Subject) -> bool:
        return self.reaches(THIN) and breathes_open_air(c)

    def sickens(self, c: Subject) -> bool:
        used_to_it = c.find(Acclimatised) and not self.reaches(EXTREME)
        return self.is_felt(c) and not used_to_it and not ALTITUDE_ROLL.immune(c)

    def starves(self, c: Subject) -> bool:
        return self.reaches(UNBREATHABLE) and breathes_open_air(c)

    def toll(self, c: Subject) -> Mod:
        return Mod("BASIC-25", self.title, int(self.is_felt(c)))

    def clocks(self, c: Subject) -> Iterator[Every]:
        yield from super().clocks(c)
        if self.sickens(c) and not c.find(AltitudeComa):
            yield self.every(DAY, self.endure, first=min(self.interval or HOUR, HOUR))

    @tick(ALTITUDE_ROLL.title)
    def endure(self, c: Subject) -> None:
        bearable = not self.reaches(EXTREME)
        roll = ALTITUDE_ROLL.roll(c, Mod("BASIC-25", "moderate altitude", 4 if bearable else 0))
        if roll.success:
            c.drop(c.find(AltitudeSickness))
            if roll.critical and bearable:
                c.put(Acclimatised())
            return
        sick = c.put(AltitudeSickness())
        if roll.critical and not c.timer(sick.collapse):
            c.after(c.dice("BASIC-25", "1d6", "hours until a coma") * HOUR, sick.collapse)

    def figures(self, world: World) -> str:
        height = show_distance(self.altitude, world.units)
        if self.reaches(UNBREATHABLE):
            return f"{height}: too thin to breathe"
        if self.reaches(EXTREME):
            return f"{height}: too high to acclimatise"
        return height if self.reaches(THIN) else f"{height}: too low to matter"

    def credit(self, world: World) -> str:
        """It is the Basic Set's at every table."""
        return ""

    def situation(self, c: Subject) -> str:
        return "" if breathes_open_air(c) else "safe from it"

    def guidance(self) -> Iterator[tuple[str, str]]:
        if self.reaches(THIN):
            yield "BASIC-25", "Each effort that costs FP costs 1 more. An air supply stops it all."


def _in_thicker_air(c: Subject) -> bool:
    return not any(air.sickens(c) for air in c.within(ThinAir))


class Acclimatised(Condition, frozen=True):
    affliction = "acclimatised"
    ending = "no longer {}"

    def clocks(self, c: Subject) -> Iterator[Every]:
        if not any(air.reaches(THIN) for air in c.within(ThinAir)):
            yield Every(MONTH, self.expire)


class AltitudeSickness(Condition, frozen=True):
    affliction = "altitude sickness"

    def needs(self, c: Subject) -> str:
        return "thicker air" if c.timer(self.collapse) or c.find(AltitudeComa) else ""

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        yield Penalty("BASIC-25", "DX", -2)
        yield Penalty("BASIC-25", "IQ", -2)

    def review(self, c: Subject) -> None:
        if _in_thicker_air(c):
            c.drop(self)

    @tick("Falls into a coma", dire=True)
    def collapse(self, c: Subject) -> None:
        c.put(AltitudeComa())


class AltitudeComa(Condition, frozen=True):
    affliction = "coma"
    ending = "comes out of the coma"
    marks = frozenset({UNCONSCIOUS, NO_WAKING})

    def needs(self, c: Subject) -> str:
        return "" if _in_thicker_air(c) else "a day in thicker air"

    def clocks(self, c: Subject) -> Iterator[Every]:
        if _in_thicker_air(c):
            yield Every(DAY, self.expire)
