"""Heat by the book (BASIC-11 to BASIC-13)."""

from typing import Annotated, Self

from rules_engine.core import Air, Condition, Mod, Modifiers, Per, Subject
from rules_engine.core.common import ACTIVITY, SHELTER, out_in_it
from rules_engine.core.options import Temperature
from rules_engine.core.state import World
from rules_engine.rulesets.gurps.basic.fatigue import Taxing
from rules_engine.rulesets.gurps.basic.ruleset import BASIC
from rules_engine.rulesets.gurps.common.clothing import COOLED_SUIT
from rules_engine.rulesets.gurps.common.fatigue import Fatigue, at_own_rate, overtire, tires
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import resting
from rules_engine.rulesets.gurps.common.traits import ENCUMBRANCE
from rules_engine.rulesets.gurps.common.wounds import Wound
from rules_engine.rulesets.gurps.heat.air import HotAir
from rules_engine.rulesets.gurps.heat.exhaustion import HEAT
from rules_engine.units import show_temperature

NO_ROLLS_TO = 80

HEAT_ROLL = Check(
    "BASIC-11",
    "Heat roll",
    "HT",
    "Survival (Desert)",
    tags={HEAT, "metabolic"},
    table=Modifiers(Per("BASIC-11", ENCUMBRANCE, 1, -1, "encumbrance")),
)


class BasicHeat(HotAir, Taxing, frozen=True):
    ruleset = BASIC
    command = "heat weather"
    circumstances = (ACTIVITY, ENCUMBRANCE, COOLED_SUIT)

    @classmethod
    def from_air(cls, air: Air) -> Self | None:
        return cls(air.temperature)

    @property
    def is_mild(self) -> bool:
        return self.temperature <= NO_ROLLS_TO

    def reaches(self, c: Subject) -> bool:
        exposed = self.felt(c) > NO_ROLLS_TO and out_in_it(c) and not c[COOLED_SUIT]
        return exposed and tires(c) and not HEAT_ROLL.immune(c)

    def bites(self, c: Subject) -> bool:
        return not resting(c) and c[ACTIVITY] != "stationary" and self.prevails(c)

    def heat_roll(self, c: Subject) -> None:
        over = int((self.felt(c) - NO_ROLLS_TO) // 10)
        roll = HEAT_ROLL.roll(c, Mod("BASIC-11", "temperature", -over))
        if roll.critical_failure:
            c.tell("BASIC-11", "heat stroke")
            overtire(c, at_own_rate(c, c.dice("BASIC-11", "1d6", "FP lost")), HEAT)
        elif roll.failed:
            overtire(c, at_own_rate(c, 1), HEAT)

    def toll(self, c: Subject) -> Mod:
        felt = self.felt(c)
        extra = 2 if felt >= 121 else 1 if felt >= 91 else 0
        return Mod("BASIC-12", "the heat", extra * self.prevails(c))

    def blocks(self, c: Subject, loss: Condition) -> str:
        """BASIC-13."""
        own = isinstance(loss, Fatigue | Wound) and loss.cause == HEAT
        exposed = own and c[SHELTER] == "none" and self.reaches(c)
        return "rest in shelter or cooler air" if exposed else ""

    def figures(self, world: World) -> str:
        mild = ", too mild for heat rolls" * self.is_mild
        return show_temperature(self.temperature, world.units) + mild


class BasicCraterHeat(BasicHeat, frozen=True):
    """VOLC-12."""

    temperature: Annotated[Temperature, "Air temperature, if not 150F"] = 150

    command = "volcano crater"
    title = "volcanic heat"

    @classmethod
    def from_air(cls, air: Air) -> None:
        return None
