"""Cold by the book: its roll, and the warmth that undoes it (BASIC-06 to BASIC-09)."""

from collections.abc import Iterator
from typing import Self

from rules_engine.core import Air, Condition, Every, Mod, Subject, tick
from rules_engine.core.common import HOT_AIR, IMMERSED, SHELTER, WARM, out_in_it
from rules_engine.core.subject import steady
from rules_engine.journey.camp import in_camp
from rules_engine.rulesets.gurps.basic.ruleset import BASIC
from rules_engine.rulesets.gurps.cold.air import ARCTIC, ColdAir
from rules_engine.rulesets.gurps.cold.hypothermia import COLD
from rules_engine.rulesets.gurps.common.clothing import CLOTHING, DIVING_SUIT, airtight
from rules_engine.rulesets.gurps.common.fatigue import Fatigue, at_own_rate, overtire, tires
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import resting
from rules_engine.rulesets.gurps.common.traits import SEALED, WETNESS, cold_tolerance
from rules_engine.rulesets.gurps.common.wounds import Wound
from rules_engine.units import MINUTE

NO_ROLLS_FROM = 35
PLAIN_TENTS = ("tent", "snow cave")
TENTS = (*PLAIN_TENTS, "cold-weather tent")

COLD_ROLL = Check("BASIC-06", "Cold roll", "HT", "Survival (Arctic)", tags={COLD, "metabolic"})
_CLOTHES = {
    "none": Mod("BASIC-07", "no clothing", -5),
    "light": Mod("BASIC-07", "light clothing", -5),
    "arctic gear": Mod("BASIC-07", "arctic gear", +5),
}


def cold_roll(c: Subject, felt: float, *extra: Mod, wet: bool) -> None:
    roll = COLD_ROLL.roll(
        c,
        *_clothes(c),
        Mod("BASIC-07", "wet clothes", -5 * wet),
        Mod("BASIC-08", "temperature", -int(max(ARCTIC - felt, 0) // 10)),
        *extra,
    )
    if roll.failed:
        lose_to_cold(c, 1)


def is_wet(c: Subject) -> bool:
    return c[WETNESS] in ("wet", "soaked") and not c[SEALED]  # TRAIT-06


@steady
def _clothes(c: Subject) -> list[Mod]:
    if c[CLOTHING].startswith("heated") or c[DIVING_SUIT].startswith("heated"):
        return [Mod("BASIC-07", "heated suit", +10)]
    if airtight(c):
        return [Mod("BASIC-07", "airtight suit", +5)]
    return [row] if (row := _CLOTHES.get(c[CLOTHING])) else []


def lose_to_cold(c: Subject, points: int) -> None:
    overtire(c, at_own_rate(c, points), COLD)
    c.put(ColdToTheBone(hazard_id=c.context.hazard_id))


class BasicCold(ColdAir, frozen=True):
    ruleset = BASIC
    command = "cold weather"
    instead = (("altitude", "air thin"),)

    fit_shelter = "cold-weather tent"

    @classmethod
    def from_air(cls, air: Air) -> Self:
        return cls(air.temperature, air.wind)

    @property
    def is_mild(self) -> bool:
        return self.temperature >= NO_ROLLS_FROM

    def air(self, c: Subject) -> float:
        return self.temperature + cold_tolerance(c)

    def is_kept_out(self, c: Subject) -> bool:
        """BASIC-09."""
        if (shelter := c[SHELTER]) not in TENTS:
            return False
        return not (shelter in PLAIN_TENTS and self.air(c) < ARCTIC) and resting(c)

    def bites(self, c: Subject) -> bool:
        exposed = self.air(c) < NO_ROLLS_FROM and out_in_it(c) and not self.is_kept_out(c)
        return exposed and tires(c) and not COLD_ROLL.immune(c)

    def between_rolls(self, c: Subject) -> int:
        wind = self.wind if c[SHELTER] == "none" else 0
        return (10 if wind >= 30 else 15 if wind >= 10 else 30) * MINUTE

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.bites(c):
            yield self.every(self.between_rolls(c), self.shiver)

    @tick("Cold roll")
    def shiver(self, c: Subject) -> None:
        shelter = c[SHELTER]
        tent = Mod("BASIC-09", shelter, 2 * (shelter in TENTS))
        cold_roll(c, self.felt(c), tent, wet=is_wet(c))

    def blocks(self, c: Subject, loss: Condition) -> str:
        is_held = isinstance(loss, Fatigue) or (isinstance(loss, Wound) and loss.cause == COLD)
        if not (is_held and self.bites(c)):
            return ""
        deep = self.air(c) < ARCTIC
        return f"rest in a {'cold-weather tent' if deep else 'tent'} or warm shelter"

    def situation(self, c: Subject) -> str:
        return "out of the weather" if self.is_kept_out(c) else super().situation(c)


class ColdToTheBone(Condition, frozen=True):
    """BASIC-09: what a spell of cold has cost stays lost, even after it, until they are warm."""

    @property
    def slot(self) -> str:
        return str(self.hazard_id)

    def _holds(self, loss: Condition) -> bool:
        own = isinstance(loss, Fatigue | Wound) and loss.cause == COLD
        return own and loss.hazard_id == self.hazard_id

    def review(self, c: Subject) -> None:
        if not any(map(self._holds, c.conditions.values())):
            c.drop(self)

    def blocks(self, c: Subject, loss: Condition) -> str:
        if not self._holds(loss):
            return ""
        warm = (c[SHELTER] in (*TENTS, WARM) or c.marked(HOT_AIR)) and not c.marked(IMMERSED)
        return "" if warm or in_camp(c) else "rest in a tent or warm shelter"
