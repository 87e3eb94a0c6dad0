"""Hot weather: the half-hourly heat roll (HEAT-01, HEAT-03 to HEAT-12, HEAT-17, HEAT-18)."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules_engine.core import (
    Air,
    By,
    Exposure,
    Mod,
    Modifiers,
    Per,
    Subject,
    Switch,
    Treatment,
)
from rules_engine.core.common import ACTIVITY, out_in_it
from rules_engine.core.options import Degrees
from rules_engine.core.state import World
from rules_engine.journey.supplies import on_offer
from rules_engine.journey.traveller import daily_need
from rules_engine.rulesets.gurps.common.body import dr
from rules_engine.rulesets.gurps.common.clothing import COOLED_SUIT, REFLEC, suited
from rules_engine.rulesets.gurps.common.fatigue import tires
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS, resting
from rules_engine.rulesets.gurps.common.traits import DRUNKENNESS, ENCUMBRANCE
from rules_engine.rulesets.gurps.common.wounds import damage
from rules_engine.rulesets.gurps.conditions.weather import FEVER
from rules_engine.rulesets.gurps.heat.air import HotAir
from rules_engine.rulesets.gurps.heat.exhaustion import (
    COOL_OFF,
    HEAT,
    WATER_SHORT,
    overheat,
    quench,
)
from rules_engine.units import show_temperature

HOT = 70
SWELTERING = 90
INSULATION = 10
MUGGY_FROM = 80

FEVERISH = GURPS.circumstance(Switch("fever", "-1 to heat rolls"))
INSULATED = GURPS.circumstance(
    Switch("insulating gear", "Full plate or the like: 10°F hotter, as any suit or reflec is")
)

HEAT_ROLL = Check(
    "HEAT-01",
    "Heat roll",
    "HT",
    "Survival (Desert)",
    tags={HEAT, "metabolic"},
    table=Modifiers(
        Per("HEAT-06", WATER_SHORT, 1, -1, "short of water"),
        Per("HEAT-09", DRUNKENNESS, 5, -1, "drunk"),
    ),
)
RELIEF = {
    "douse with water": Mod("HEAT-10", "doused", +1),
    "drink something cool": Mod("HEAT-11", "cool drink", +1),
    "use ice": Mod("HEAT-12", "ice", +3),
}


def insulated(c: Subject) -> bool:
    """HEAT-17."""
    return c[INSULATED] or c[REFLEC] or (suited(c) and not c[COOLED_SUIT])


def mugginess(air: Air) -> int:
    """HEAT-03: the degrees that the weather's humidity adds."""
    if air.temperature < MUGGY_FROM:
        return 0
    return 10 if air.humidity >= 75 else 5 if air.humidity >= 60 else 0


class HotWeather(HotAir, frozen=True):
    humidity: Annotated[Degrees, "Degrees that very humid air adds, such as 10F"] = 0
    extreme: Annotated[bool, "Too hot even for a suit with cooling"] = False

    command = "heat weather"
    circumstances = (ACTIVITY, INSULATED, COOLED_SUIT, ENCUMBRANCE, WATER_SHORT)

    @classmethod
    def from_air(cls, air: Air) -> Self | None:
        return cls(air.temperature, mugginess(air))

    @property
    def is_mild(self) -> bool:
        return self.temperature + self.humidity + INSULATION < HOT

    def felt(self, c: Subject) -> float:
        """HEAT-03, HEAT-17, TRAIT-01."""
        return super().felt(c) + self.humidity + INSULATION * insulated(c)

    def reaches(self, c: Subject) -> bool:
        if c[COOLED_SUIT] and not self.extreme:  # HEAT-18
            return False
        return self.felt(c) >= HOT and out_in_it(c) and tires(c) and not HEAT_ROLL.immune(c)

    def bites(self, c: Subject) -> bool:
        return not resting(c) and self.prevails(c)

    def heat_roll(self, c: Subject) -> None:
        relief = c.memory(HeatRelief)
        roll = HEAT_ROLL.roll(
            c,
            Mod("HEAT-05", "temperature", -int(max(self.felt(c) - SWELTERING, 0) // 5)),
            Mod("HEAT-04", "armour", -min(dr(c), c[ENCUMBRANCE])),
            *_short_rations(c),
            *_illness(c),
            *(RELIEF[deed] for deed in relief.deeds),
        )
        c.drop(relief)
        if roll.failed:
            overheat(c, roll.margin)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if self.bites(c):
            relief = c.find(HeatRelief, str(self.hazard_id)) or HeatRelief()
            yield from (CoolOff(deed) for deed in RELIEF if deed not in relief.deeds)

    def figures(self, world: World) -> str:
        air = show_temperature(self.temperature, world.units)
        humid = show_temperature(self.temperature + self.humidity, world.units)
        return f"{air}, humid, feels like {humid}" if self.humidity else air

    def situation(self, c: Subject) -> str:
        return super().situation(c) or ("in insulating gear" if insulated(c) else "")


def _short_rations(c: Subject) -> list[Mod]:
    """HEAT-06, for what the supplies leave them short beyond the GM's own figure."""
    share = on_offer(c, "water")
    if share is None:
        return []
    quarts = int(daily_need(c).quarts * (1 - share))
    return [Mod("HEAT-06", "short of water", -max(quarts - c[WATER_SHORT], 0))]


def _illness(c: Subject) -> list[Mod]:
    return [
        Mod("HEAT-07", "disease", -(damage(c, "disease") // 3)),
        Mod("HEAT-08", "fever", -(c[FEVERISH] or c.marked(FEVER))),
    ]


class HeatRelief(Exposure, frozen=True):
    """What they have done towards their next roll."""

    deeds: tuple[str, ...] = ()


class CoolOff(Treatment, frozen=True):
    deed: str

    rule = "HEAT-10"
    title = "cool off"
    by = By.SELF
    button = COOL_OFF

    @property
    def slot(self) -> str:
        return self.deed

    def label(self, c: Subject) -> str:
        return self.deed

    def finish(self, c: Subject) -> None:
        relief, bonus = c.memory(HeatRelief), RELIEF[self.deed]
        c.update(relief, deeds=tuple(sorted({*relief.deeds, self.deed})))
        if bonus.rule == "HEAT-11":
            quench(c)
        c.tell(bonus.rule, f"{bonus.value:+} to the next heat roll")
