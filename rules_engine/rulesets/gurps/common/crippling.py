"""Crippled limbs, and whether they mend (CORE-31, CORE-32)."""

from rules_engine.core import PERMANENT, Condition, Mod, Subject, tick
from rules_engine.core.events import Lost
from rules_engine.rulesets.gurps.common.body import EXTREMITIES, LIMBS
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.scores import max_hp
from rules_engine.rulesets.gurps.common.wounds import damage
from rules_engine.units import MONTH

MEND = Check("CORE-32", "Recovery from crippling", "HT")


def cripples(c: Subject, part: str, points: int) -> bool:
    """CORE-31."""
    share = 2 if part in LIMBS else 3 if part in EXTREMITIES else 0
    return points * share > max_hp(c)


def cripple_if_due(c: Subject, part: str) -> None:
    """CORE-31, on the part's running total."""
    if cripples(c, part, damage(c, part=part)):
        cripple(c, part)


def cripple(c: Subject, part: str) -> None:
    """Put a part out of use until its damage has healed and CORE-32 is rolled."""
    if not (found := c.find(Crippled, part)):
        c.put(Crippled(part))
    elif found.outlook == "months":
        c.cancel(found.expire)
        c.update(found, outlook="")


class Crippled(Condition, frozen=True):
    part: str
    outlook: str = ""
    """Once rolled for: `months` or `permanent`."""
    care: int = 0
    """A physician's bonus to that roll."""

    affliction = "crippled"

    @property
    def slot(self) -> str:
        return self.part

    def lost(self, c: Subject) -> Lost:
        return Lost(self.key, f"{self.part} no longer crippled")

    def label(self, c: Subject) -> str:
        how_long = {"": "", "months": " for months", "permanent": " for good"}[self.outlook]
        return f"{self.part} crippled{how_long}"

    def needs(self, c: Subject) -> str:
        return "" if self.outlook else "healing"

    def bears(self, mark: str) -> bool:
        return mark == PERMANENT and self.outlook == "permanent"

    def review(self, c: Subject) -> None:
        if not self.outlook and not damage(c, part=self.part) and not c.timer(self.mend):
            c.after(0, self.mend)

    @tick("Recovery from crippling", asks=False)
    def mend(self, c: Subject) -> None:
        roll = MEND.roll(c, Mod("COLD-45", "physician's care", self.care))
        if roll.success:
            c.drop(self)
        elif roll.margin <= 3:
            months = c.dice("CORE-32", "1d6", "months")
            c.after(months * MONTH, c.update(self, outlook="months").expire)
        else:
            c.update(self, outlook="permanent")
