"""What heat does to the body, and its care (HEAT-02, HEAT-13 to HEAT-16)."""

from collections.abc import Iterator

from rules_engine.core import (
    By,
    Condition,
    Every,
    Mod,
    Penalty,
    Subject,
    Switch,
    Treatment,
    Whole,
    tick,
)
from rules_engine.journey.supplies import on_offer
from rules_engine.rulesets.gurps.common.fatigue import (
    Fatigue,
    at_own_rate,
    fatigue,
    refresh,
    tire_then_injure,
)
from rules_engine.rulesets.gurps.common.recovery import pain
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS, GurpsHazard, resting
from rules_engine.rulesets.gurps.common.traits import TECH_LEVEL
from rules_engine.rulesets.gurps.common.wounds import damage
from rules_engine.units import MINUTE

HEAT = "heat"
COOL_OFF = "Cool off"
"""The button for everything that a character can do for themselves about the heat."""

WATER_SHORT = GURPS.circumstance(
    Whole("quarts short", "Of the day's water: 2 quarts, 3 in a hot climate, 5 in desert", high=100)
)
HOSPITAL = GURPS.circumstance(
    Switch("equipped hospital", "+4 to a physician who treats their heat")
)

CRAMP_ROLL = Check("HEAT-16", "Roll against heat cramps", "HT", tags={"metabolic"})
TREAT_HEAT = Check("HEAT-14", "Treating heat illness", "Physician")


def overheat(c: Subject, margin: int) -> None:
    """HEAT-02."""
    tired, hurt = fatigue(c, HEAT), damage(c, HEAT)
    tire_then_injure(c, at_own_rate(c, margin // 2), HEAT)
    if not c.alive:
        return
    if fatigue(c, HEAT) > tired:
        c.put(HeatExhaustion())
    if damage(c, HEAT) > hurt:
        c.put(HeatStroke())
    if (fatigue(c, HEAT), damage(c, HEAT)) != (tired, hurt):
        c.put(HeatThirst())


def has_water(c: Subject) -> bool:
    """Whether they drink what they need without being told to."""
    return c.conscious and not c[WATER_SHORT] and on_offer(c, "water") != 0


def quench(c: Subject) -> None:
    """The pint of HEAT-13."""
    if thirst := c.find(HeatThirst):
        c.update(thirst, watered=True)


class HeatIllness(Condition, frozen=True):
    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if not c.find(HeatCare):
            yield TreatHeatIllness()


class HeatExhaustion(HeatIllness, frozen=True):
    affliction = "heat exhaustion"

    def review(self, c: Subject) -> None:
        if not fatigue(c, HEAT):
            c.drop(self)


class HeatStroke(HeatIllness, frozen=True):
    affliction = "heat stroke"

    def review(self, c: Subject) -> None:
        if not damage(c, HEAT):
            c.drop(self)


class HeatCramps(Condition, frozen=True):
    affliction = "heat cramps"

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        yield from pain(c, self, "HEAT-16", -2)


class HeatThirst(Condition, frozen=True):
    """HEAT-13: cramps and the FP lost to heat stay until they have drunk and then rested."""

    watered: bool = False

    announced = False

    def label(self, c: Subject) -> str:
        return "needs a rest" if self.watered else "needs a pint of water and a rest"

    def blocks(self, c: Subject, loss: Condition) -> str:
        own = isinstance(loss, Fatigue) and loss.cause == HEAT
        return ("10 min of rest" if self.watered else "a pint of water and a rest") if own else ""

    def review(self, c: Subject) -> None:
        if not fatigue(c, HEAT) and not c.find(HeatCramps):
            c.drop(self)

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.watered and resting(c):
            yield Every(10 * MINUTE, self.cool_down)
        elif resting(c) and has_water(c):
            yield Every(0, self.drink)

    @tick("Drinks", quiet=True)
    def drink(self, c: Subject) -> None:
        quench(c)

    @tick("Cools down", quiet=True)
    def cool_down(self, c: Subject) -> None:
        c.drop(self)
        c.drop(c.find(HeatCramps))
        refresh(c, 1, HEAT)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if not self.watered:
            yield QuenchThirst()


class QuenchThirst(Treatment, frozen=True):
    rule = "HEAT-13"
    title = "drink a pint of water"
    by = By.SELF
    button = COOL_OFF

    def finish(self, c: Subject) -> None:
        quench(c)
        c.tell(self.rule, "will start to recover after ten minutes of rest")


class HeatCare(Condition, frozen=True):
    """HEAT-14. It lasts until it is called off or there is nothing left to treat."""

    bonus: int

    ending = "no longer {}"

    def label(self, c: Subject) -> str:
        return "under a physician's care for the heat"

    def detail(self, c: Subject) -> str:
        return f"{self.bonus:+} to heat rolls"

    def modifiers(self, c: Subject, tags: frozenset[str]) -> Iterator[Mod]:
        if HEAT in tags:
            yield Mod("HEAT-14", "physician's care", self.bonus)

    def review(self, c: Subject) -> None:
        if not c.all(HeatIllness):
            c.drop(self)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield EndHeatCare()


class TreatHeatIllness(Treatment, frozen=True):
    rule = "HEAT-14"
    title = "give a physician's care for the heat"
    routine = True

    def finish(self, c: Subject) -> None:
        if TREAT_HEAT.roll(c.helper, Mod("HEAT-15", "hospital", 4 * c[HOSPITAL])).success:
            c.put(HeatCare(c.helper[TECH_LEVEL] // 2))


class EndHeatCare(Treatment, frozen=True):
    rule = "HEAT-14"
    title = "end the care for the heat"
    button = ""

    def finish(self, c: Subject) -> None:
        c.drop(c.find(HeatCare))


class CrampRisk(GurpsHazard, frozen=True):
    """HEAT-16."""

    command = "heat cramps"
    title = "risk of heat cramps"
    lasting = False

    def begin(self, c: Subject) -> None:
        if CRAMP_ROLL.immune(c):
            c.tell("TRAIT-03", "needs no roll")
        elif CRAMP_ROLL.roll(c).failed:
            c.put(HeatCramps())
            c.put(HeatThirst())
