"""The fluid that burns weep, and replacing it (BURN-10 to BURN-12, BURN-18)."""

from collections.abc import Iterator
from typing import ClassVar

from rules_engine.core import By, Choice, Condition, Every, Mod, Subject, Treatment, tick
from rules_engine.rulesets.gurps.common.fatigue import fatigue
from rules_engine.rulesets.gurps.common.injury import add_wound, take_stock
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.rulesets.gurps.common.wounds import Wound, damage, heal, hp
from rules_engine.rulesets.gurps.heat.exhaustion import HEAT, has_water
from rules_engine.rulesets.gurps.heat.weather import HotWeather
from rules_engine.units import HOUR

FLUID = "fluid loss"
"""The tag of the roll."""
DEHYDRATION = "dehydration"
"""The cause of the wound."""
WEEPING = "weeping"
"""A mark: has a burn of the second degree or worse."""

DRINK, TRANSFUSION = "drink", "blood or plasma"
FLUIDS = GURPS.circumstance(
    Choice("fluids", "A pint an hour for a burn victim", "none", ("none", DRINK, TRANSFUSION))
)

KEEP_FLUID = Check("BURN-10", "Fluid loss roll", "HT", tags={FLUID, "metabolic"})


def begin(c: Subject) -> None:
    if not c.claim(FluidLoss) and not KEEP_FLUID.immune(c):
        c.put(FluidLoss())


def _supply(c: Subject) -> str:
    """BURN-12: what is making good their lost fluid, if anything is."""
    if c[FLUIDS] == TRANSFUSION:
        return TRANSFUSION
    return DRINK if has_water(c) or (c[FLUIDS] == DRINK and c.conscious) else ""


def _wanted(c: Subject) -> str:
    return "" if _supply(c) else "a pint of water an hour" if c.conscious else TRANSFUSION


class Parched(Condition, frozen=True):
    """An affliction that lost fluid makes worse."""

    def parch(self, c: Subject) -> None:
        """Runs for each point that is lost."""
        raise NotImplementedError


class FluidLoss(Condition, frozen=True):
    affliction = FLUID

    def detail(self, c: Subject) -> str:
        return f"replaced by {supply}" if (supply := _supply(c)) else ""

    def needs(self, c: Subject) -> str:
        return _wanted(c) + ", or may die" * (_wanted(c) == TRANSFUSION and hp(c) <= 0)

    def review(self, c: Subject) -> None:
        if not c.marked(WEEPING) and not damage(c, DEHYDRATION):
            c.drop(self)
            c.set(FLUIDS, "none")

    def clocks(self, c: Subject) -> Iterator[Every]:
        if c.marked(WEEPING) and not KEEP_FLUID.immune(c):
            yield Every(HOUR, self.weep)
        if damage(c, DEHYDRATION) and _supply(c):
            yield Every(HOUR, self.replenish)

    @tick("Fluid loss roll")
    def weep(self, c: Subject) -> None:
        hot = any(weather.reaches(c) for weather in c.within(HotWeather))
        if KEEP_FLUID.roll(c, Mod("BURN-11", HEAT, -fatigue(c, HEAT) * hot)).failed:
            before = hp(c)
            add_wound(c, 1, DEHYDRATION)
            for affliction in c.all(Parched):
                affliction.parch(c)
            take_stock(c, before, FLUID)

    @tick("Regains 1 HP of fluid", quiet=True)
    def replenish(self, c: Subject) -> None:
        """BURN-12."""
        heal(c, next(wound for wound in c.all(Wound) if wound.cause == DEHYDRATION))

    def blocks(self, c: Subject, loss: Condition) -> str:
        own = isinstance(loss, Wound) and loss.cause == DEHYDRATION
        return (_wanted(c) or "the next pint") if own else ""

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if not _supply(c):
            yield from (KeepDrinking(), Transfuse()) if c.conscious else (Transfuse(),)


class KeepDrinking(Treatment, frozen=True):
    rule = "BURN-12"
    title = "keep drinking"
    supply: ClassVar[str] = DRINK

    def finish(self, c: Subject) -> None:
        c.set(FLUIDS, self.supply)
        c.tell(self.rule, "lost fluid will be made good", "1 HP each hour")


class Transfuse(KeepDrinking, frozen=True):
    title = "give blood or plasma"
    by = By.OTHER
    supply = TRANSFUSION
