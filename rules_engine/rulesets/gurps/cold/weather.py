"""Freezing weather: the half-hourly cold roll (COLD-01 to COLD-30, COLD-54)."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec.structs import replace

from rules_engine.core import (
    Air,
    Every,
    Mod,
    Modifiers,
    Per,
    Priority,
    Subject,
    Switch,
    When,
    tick,
)
from rules_engine.core.common import ACTIVITY, RESTING, SHELTER, WARM, out_in_it
from rules_engine.core.options import Degrees, Distance
from rules_engine.core.state import World
from rules_engine.rulesets.gurps.cold import frostbite, hypothermia
from rules_engine.rulesets.gurps.cold.air import ARCTIC, ColdAir
from rules_engine.rulesets.gurps.common.body import dr
from rules_engine.rulesets.gurps.common.clothing import CLOTHING, DIVING_SUIT, REFLEC, airtight
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.rulesets.gurps.common.traits import (
    BUILD,
    DRUNKENNESS,
    SEALED,
    WETNESS,
)
from rules_engine.units import MINUTE, show_distance, show_temperature

FREEZING = 32

COTTON = GURPS.circumstance(Switch("cotton", "Dressed in cotton, which is far worse when wet"))
BARE_METAL = GURPS.circumstance(Switch("holding metal", "Holding metal in bare hands"))
FUEL = GURPS.circumstance(Switch("handling fuel", "Handling petrol or other volatile fuel"))
POOR_CIRCULATION = GURPS.trait(Switch("Poor Circulation", "-1 to cold rolls"))

CLOTHES = Modifiers(
    When("COLD-06", CLOTHING, "heated vacc suit", +10, "heated vacc suit"),
    When("COLD-07", CLOTHING, "vacc suit", +6, "vacc suit"),
    When("COLD-08", CLOTHING, "arctic gear", +4, "arctic gear"),
    When("COLD-09", CLOTHING, "airtight suit", +1, "airtight suit"),
    When("COLD-10", CLOTHING, "light", -5, "light clothing"),
    When("COLD-11", CLOTHING, "none", -7, "no clothing"),
)
COLD_ROLL = Check(
    "COLD-01",
    "Cold roll",
    "HT",
    "Survival (Arctic)",
    tags={"cold", "frostbite", "metabolic"},
    # Rows on one field are alternatives (COLD-04). Medieval armour has no row (COLD-12).
    table=Modifiers(
        *CLOTHES.rows,
        When("COLD-13", REFLEC, True, +1, "reflec"),
        When("COLD-19", ACTIVITY, "heavy", +2, "heavy exercise"),
        When("COLD-20", ACTIVITY, "active", +1, "active"),
        When("COLD-21", ACTIVITY, "stationary", -1, "stationary"),
        When("COLD-21", ACTIVITY, RESTING, -1, "stationary"),
        When("COLD-22", SHELTER, "windbreak", +1, "windbreak"),
        When("COLD-23", SHELTER, "tent", +2, "tent"),
        When("COLD-23", SHELTER, "snow cave", +2, "snow cave"),
        When("COLD-24", SHELTER, "cold-weather tent", +4, "cold-weather tent"),
        When("COLD-25", BARE_METAL, True, -1, "bare hands on metal"),
        When("COLD-26", FUEL, True, -1, "handling fuel"),
        Per("COLD-27", DRUNKENNESS, 3, -1, "drunk"),
        When("COLD-28", frostbite.BEFORE, True, -1, "frostbitten before"),
        When("COLD-29", BUILD, "skinny", -1, "skinny"),
        When("COLD-30", POOR_CIRCULATION, True, -1, "poor circulation"),
    ),
)
WET = {
    "damp": Mod("COLD-16", "damp", -1),
    "wet": Mod("COLD-15", "wet", -2),
    "soaked": Mod("ARC-18", "soaked", -5),
}
WET_COTTON = Mod("COLD-14", "wet cotton", -5)


def _outer_suit(c: Subject) -> list[Mod]:
    """What a hard or cooled suit adds, where its row beats that of the clothes under it."""
    if not airtight(c):
        return []
    rule, row = ("COLD-06", +10) if c[DIVING_SUIT] == "heated hard suit" else ("COLD-09", +1)
    under = sum(mod.value for mod in CLOTHES.read(c))
    return [Mod(rule, "outer suit", max(row - under, 0))]


class ColdWeather(ColdAir, frozen=True):
    altitude: Annotated[Distance, "Height above sea level, such as 12000ft"] = 0
    chill: Annotated[Degrees, "Degrees of wind chill, if you would rather set it yourself"] = 0
    sinking: Annotated[bool, "Life support has failed: 10°F colder after each roll"] = False

    command = "cold weather"
    fit_shelter = WARM

    @classmethod
    def from_air(cls, air: Air) -> Self:
        return cls(air.temperature, air.wind, air.altitude)

    @property
    def in_the_open(self) -> float:
        """COLD-02."""
        return self.temperature - self.chill if self.chill else super().in_the_open

    @property
    def is_mild(self) -> bool:
        return self.in_the_open > FREEZING

    def bites(self, c: Subject) -> bool:
        if self.felt(c) > FREEZING or not out_in_it(c) or COLD_ROLL.immune(c):
            return False
        return not (airtight(c) and dr(c) >= 5)  # COLD-05

    def begin(self, c: Subject) -> None:
        frostbite.note_history(c)

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.bites(c):
            yield self.every(self.between_rolls(c), self.cold_roll)

    @tick("Cold roll")
    def cold_roll(self, c: Subject) -> None:
        below_zero = int(max(ARCTIC - self.felt(c), 0))
        roll = COLD_ROLL.roll(
            c,
            Mod("COLD-17", "temperature", -(below_zero // 10)),
            Mod("COLD-18", "altitude", -int(self.altitude // 10_000)),
            *_outer_suit(c),
            *self._wetness(c),
        )
        if roll.failed:
            frostbite.strike(c, roll.margin)
            hypothermia.chill(c, roll.margin)

    def _wetness(self, c: Subject) -> list[Mod]:
        wetness = c[WETNESS]
        if wetness == "dry" or c[SEALED]:
            return []
        return [WET_COTTON if wetness == "wet" and c[COTTON] else WET[wetness]]

    def party_clocks(self, party: Subject) -> Iterator[Every]:
        if self.sinking and self.temperature >= -450:
            yield self.every(30 * MINUTE, self.sink)

    @tick("Gets colder", priority=Priority.EXPIRY)
    def sink(self, party: Subject) -> None:
        """COLD-54."""
        colder = replace(self, temperature=self.temperature - 10)
        party.revise(colder)
        party.tell(
            "COLD-54", f"it is now {show_temperature(colder.temperature, party.world.units)}"
        )

    def figures(self, world: World) -> str:
        height = f", at {show_distance(self.altitude, world.units)}" if self.altitude else ""
        return super().figures(world) + height

    def idle_options(self, world: World) -> Iterator[tuple[str, str]]:
        if self.chill:
            yield "wind", "chill: takes its place unless it is 0"
