"""Hot air, whichever book rolls against it."""

from collections.abc import Iterator
from typing import Annotated

from rules_engine.core import Every, Subject, tick
from rules_engine.core.common import HOT_AIR
from rules_engine.core.options import Temperature
from rules_engine.rulesets.gurps.common.ruleset import GurpsHazard
from rules_engine.rulesets.gurps.common.traits import heat_tolerance
from rules_engine.units import MINUTE


class HotAir(GurpsHazard, frozen=True):
    temperature: Annotated[Temperature, "Air temperature, such as 100F or 38C"]

    title = "hot weather"
    ambient = True
    marks = frozenset({HOT_AIR})

    @property
    def high(self) -> float:
        return self.temperature

    def felt(self, c: Subject) -> float:
        return self.temperature - heat_tolerance(c)  # TRAIT-01

    def reaches(self, c: Subject) -> bool:
        """Whether it would make them roll if they were active."""
        raise NotImplementedError

    def prevails(self, c: Subject) -> bool:
        """Of two kinds of heat that reach them, only the hotter counts."""
        return self.reaches(c) and not any(
            (other.felt(c), other.hazard_id) > (self.felt(c), self.hazard_id) and other.reaches(c)
            for other in c.within(HotAir)
            if c.alike(other, self)
        )

    def bites(self, c: Subject) -> bool:
        """Whether they roll against it."""
        raise NotImplementedError

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.bites(c):
            yield self.every(30 * MINUTE, self.heat_roll)

    @tick("Heat roll")
    def heat_roll(self, c: Subject) -> None:
        raise NotImplementedError

    def situation(self, c: Subject) -> str:
        if not self.reaches(c):
            return "untroubled by it"
        return "" if self.bites(c) else "not rolling against it for now"
