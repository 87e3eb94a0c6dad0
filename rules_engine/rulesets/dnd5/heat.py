"""Extreme heat (DND-15)."""

from collections.abc import Iterator
from typing import Annotated

from rules_engine.core import Condition, Every, Subject, Switch, tick
from rules_engine.core.common import HOT_AIR, SHELTER, out_in_it
from rules_engine.core.options import Temperature
from rules_engine.core.state import World
from rules_engine.journey.camp import water_to_hand
from rules_engine.rulesets.dnd5.damage import resists
from rules_engine.rulesets.dnd5.endurance import may_fail, save_or_tire
from rules_engine.rulesets.dnd5.rolls import disadvantage
from rules_engine.rulesets.dnd5.ruleset import DND
from rules_engine.rulesets.dnd5.sheet import ARMOUR
from rules_engine.rulesets.dnd5.weather import Weather
from rules_engine.units import HOUR

EXTREME = 100
FIRST_DC = 5
STIFLING = ("medium", "heavy")

HAS_WATER = DND.circumstance(Switch("drinking water", "Having it stops saves against extreme heat"))


class ExtremeHeat(Weather, frozen=True):
    temperature: Annotated[Temperature, "Air temperature, such as 105F or 41C"]
    water: Annotated[bool, "Everyone has drinking water, so nobody has to save"] = False

    command = "heat weather"
    title = "hot weather"
    marks = frozenset({HOT_AIR})
    circumstances = (ARMOUR, HAS_WATER, SHELTER)

    @property
    def is_extreme(self) -> bool:
        return self.temperature >= EXTREME

    @property
    def high(self) -> float:
        return self.temperature

    def name(self, world: World) -> str:
        return "extreme heat" if self.is_extreme else self.title

    def protection(self, c: Subject) -> str:
        if resists(c, "fire"):
            return "proof against the heat"
        return "with drinking water" if self.water or c[HAS_WATER] or water_to_hand(c) else ""

    def bites(self, c: Subject) -> bool:
        return self.is_extreme and out_in_it(c) and not self.protection(c)

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.bites(c):
            yield self.every(HOUR, self.endure)

    @tick("Heat builds")
    def endure(self, c: Subject) -> None:
        """The hours that they cannot fail still raise the DC."""
        spell = c.claim(Sweltering) or Sweltering()
        if may_fail(c, self, dc := FIRST_DC + spell.hours):
            armour = [disadvantage("DND-15", f"{c[ARMOUR]} armour")] * (c[ARMOUR] in STIFLING)
            save_or_tire(c, "DND-15", dc, "heat", *armour)
        c.update(spell, hours=spell.hours + 1)

    def situation(self, c: Subject) -> str:
        if not (self.is_extreme and out_in_it(c)):
            return ""
        return self.protection(c) or "with no drinking water"

    def guidance(self) -> Iterator[tuple[str, str]]:
        if self.is_extreme and not self.water:
            yield "DND-15", "A failed save is a level of exhaustion, and the DC rises each time."
            yield "DND-15", "If they have water to drink, give the command again with water:True."
        yield from super().guidance()


class Sweltering(Condition, frozen=True):
    """The hours of heat behind them. It outlasts the weather, so stepping out resets nothing."""

    hours: int = 0

    def clocks(self, c: Subject) -> Iterator[Every]:
        if not any(heat.bites(c) for heat in c.within(ExtremeHeat)):
            yield Every(HOUR, self.cool)

    @tick("Heat DC starts over", quiet=True)
    def cool(self, c: Subject) -> None:
        c.drop(self)
