"""Jungle rot (ROT-01 to ROT-03)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules_engine.core import Choice, Condition, Every, Subject, Treatment, tick
from rules_engine.core.common import SHELTER, WARM
from rules_engine.core.options import Modifier
from rules_engine.rulesets.gurps.common.injury import injure
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS, GurpsHazard
from rules_engine.rulesets.gurps.common.traits import SEALED
from rules_engine.rulesets.gurps.common.wounds import damage
from rules_engine.rulesets.gurps.conditions.infection import risk_infection
from rules_engine.units import DAY

ROT = "jungle rot"
GRACE = 14 * DAY
CLEAN = "clean and dry"

HYGIENE = GURPS.circumstance(
    Choice(
        "hygiene",
        "Regular washing and dry clothes prevent jungle rot",
        "damp and dirty",
        ("damp and dirty", CLEAN),
    )
)

ROT_ROLL = Check("ROT-01", "Jungle rot roll", "HT", "Survival (Jungle)", tags={"disease"})


def _at_risk(c: Subject) -> bool:
    dry = c[HYGIENE] == CLEAN or c[SHELTER] == WARM or c[SEALED]  # ROT-03, TRAIT-06
    return not dry and not ROT_ROLL.immune(c)


class JungleDamp(GurpsHazard, frozen=True):
    location: Annotated[
        Literal["left foot", "right foot", "torso"], "Where it strikes. Without it: the left foot"
    ] = "left foot"
    infection: Annotated[Modifier, "Your penalty to each sore's infection roll, such as -2"] = 0

    command = "heat jungle"
    title = "unbroken heat and damp"
    ambient = True
    circumstances = (HYGIENE,)

    def clocks(self, c: Subject) -> Iterator[Every]:
        if _at_risk(c):
            yield self.every(DAY, self.rot, first=GRACE + (self.interval or DAY))

    @tick("Jungle rot roll")
    def rot(self, c: Subject) -> None:
        if ROT_ROLL.roll(c).failed:
            c.put(JungleRot(self.location))
            injure(c, 1, ROT, self.location, sudden=False)
            risk_infection(c, ROT, self.location, bonus=self.infection)  # ROT-02

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if _at_risk(c):
            yield WashAndDry()

    def situation(self, c: Subject) -> str:
        return "" if _at_risk(c) else "safe from it"

    def guidance(self) -> Iterator[tuple[str, str]]:
        yield "ROT-03", "Most people keep clean and dry enough, unless fighting or always wet."
        yield "ROT-01", "Warm shelter restarts the 14 days. For a damp night, /camp in a tent."


class JungleRot(Condition, frozen=True):
    part: str

    affliction = ROT

    @property
    def slot(self) -> str:
        return self.part

    def label(self, c: Subject) -> str:
        return f"jungle rot of the {self.part}"

    def detail(self, c: Subject) -> str:
        return "numb and raw"

    def review(self, c: Subject) -> None:
        if not damage(c, ROT, self.part):
            c.drop(self)


class WashAndDry(Treatment, frozen=True):
    rule = "ROT-03"
    title = "wash, dry out and change clothes"
    button = ""

    def finish(self, c: Subject) -> None:
        for damp in c.within(JungleDamp):
            c.cancel(damp.rot)
        c.tell(self.rule, "clean and dry: safe from jungle rot for another fortnight")
