"""Sunburn (SUN-01 to SUN-11)."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from rules_engine.core import Air, Choice, Condition, Every, Mod, Penalty, Subject, Switch, tick
from rules_engine.core.common import SHELTER
from rules_engine.core.options import DiceText
from rules_engine.core.state import World
from rules_engine.rulesets.gurps.burns.degrees import WEAKENED, degree
from rules_engine.rulesets.gurps.common.clothing import CLOTHING, airtight
from rules_engine.rulesets.gurps.common.injury import injure
from rules_engine.rulesets.gurps.common.recovery import has_pain, pain, wound_pain
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS, GurpsHazard
from rules_engine.rulesets.gurps.common.wounds import damage
from rules_engine.rulesets.gurps.conditions.infection import risk_infection
from rules_engine.units import DAY, HOUR

SUNBURN = "sunburn"
SECOND_DEGREE = 2
SHIRTSLEEVES = 70
"""In °F. In cooler weather nobody has enough skin bare to burn."""

BURNS = {
    "dark": ("SUN-03", "1d6-5"),
    "medium": ("SUN-04", "1d6-4"),
    "light": ("SUN-05", "1d6-3"),
    "very light": ("SUN-06", "1d6+2"),
}
"""By skin tone. Very dark skin does not burn (SUN-02)."""
RISK = {"low": +2, "normal": 0, "high": -2}  # SUN-11

SKIN = GURPS.trait(
    Choice("skin tone", "How badly the sun burns them", "medium", ("very dark", *BURNS))
)
USED_TO_SUN = GURPS.circumstance(Switch("used to sun", "Lately much in the sun: dark skin is safe"))
SUN_COVER = GURPS.circumstance(
    Choice(
        "sun cover",
        "Clothes, a hat, sunscreen or mud. Partial cover halves sunburn",
        "none",
        ("none", "partial", "full"),
    )
)

AVOID_SUNBURN = Check(
    "SUN-07", "Roll to avoid sunburn", "IQ", "First Aid", "Survival", tags={"metabolic"}
)


def sun_reaches(c: Subject) -> bool:
    """SUN-02, SUN-03, SUN-10, TRAIT-04."""
    if c[SKIN] not in BURNS or (c[SKIN] == "dark" and c[USED_TO_SUN]):
        return False
    covered = c[SUN_COVER] == "full" or airtight(c) or c[SHELTER] != "none"
    return not covered and not AVOID_SUNBURN.immune(c)


def past_cover(c: Subject, points: int) -> int:
    """SUN-10."""
    return points // 2 if c[SUN_COVER] == "partial" else points


class Sunshine(GurpsHazard, frozen=True):
    doubt: Annotated[bool, "They might avoid it: roll IQ, First Aid or Survival first"] = False
    risk: Annotated[
        Literal["low", "normal", "high"],
        "With doubt: high in tropics or desert, on water or snow; low under cloud",
    ] = "normal"
    damage: Annotated[DiceText, "Your own damage, in place of that for their skin tone"] = ""
    unhealthy: Annotated[bool, "Unhealthy surroundings: a bad burn may be infected"] = False

    of_the_weather: bool = False
    """It is the daily sun, which people have the sense to dress for."""
    shining: bool = True

    command = "heat sun"
    title = "burning sun"
    ambient = True
    circumstances = (SUN_COVER, SHELTER, USED_TO_SUN)

    @classmethod
    def from_air(cls, air: Air) -> Self:
        return cls(of_the_weather=True, shining=air.sun and air.temperature >= SHIRTSLEEVES)

    @property
    def is_mild(self) -> bool:
        return not self.shining

    def reaches(self, c: Subject) -> bool:
        """Against the daily sun, whoever is burnt already keeps covered until they have healed."""
        if self.of_the_weather and (c[CLOTHING] not in ("none", "light") or c.find(Sunburnt)):
            return False
        return sun_reaches(c)

    def is_partly_covered(self, c: Subject) -> bool:
        return c[SUN_COVER] == "partial" or (self.of_the_weather and c[CLOTHING] == "light")

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.reaches(c):
            yield self.every(8 * HOUR, self.scorch)

    @tick("Sunburn")
    def scorch(self, c: Subject) -> None:
        extra = 0
        if self.doubt:
            roll = AVOID_SUNBURN.roll(c, Mod("SUN-11", f"{self.risk} risk", RISK[self.risk]))
            if roll.critical_success:
                return None
            if roll.success:
                return self._burn(c, 0)
            extra = roll.margin // 5
        rule, dice = ("SUN-01", self.damage) if self.damage else BURNS[c[SKIN]]
        points = (c.dice(rule, dice) + extra) // (2 if self.is_partly_covered(c) else 1)  # SUN-10
        return self._burn(c, points) if points or not self.of_the_weather else None

    def _burn(self, c: Subject, points: int) -> None:
        injure(c, points, SUNBURN, "torso", sudden=False)
        if not c.alive:
            return
        total = damage(c, SUNBURN, "torso")
        burn = c.put(Sunburnt(total >= SECOND_DEGREE))
        if not points:
            c.after(DAY, burn.fade)
        elif self.unhealthy and burn.blistered:
            risk_infection(c, SUNBURN, "torso", bonus=0)  # SUN-09

    def figures(self, world: World) -> str:
        damage = f"{self.damage} damage" if self.damage else ""
        risk = f"{self.risk} risk" if self.risk != "normal" and self.doubt else ""
        return ", ".join(filter(None, (damage, risk, "unhealthy" * self.unhealthy)))

    def situation(self, c: Subject) -> str:
        if not self.reaches(c):
            return "safe from it"
        return f"{c[SKIN]} skin, {'partly covered' if self.is_partly_covered(c) else 'uncovered'}"

    def guidance(self) -> Iterator[tuple[str, str]]:
        yield (
            "SUN-01",
            "It shines until you end it or they camp. Set skin tone with /character set.",
        )

    def idle_options(self, world: World) -> Iterator[tuple[str, str]]:
        if not self.doubt:
            yield "modifier", "there is no roll without doubt:"
            if self.risk != "normal":
                yield "risk", "there is no roll without doubt:"


class Sunburnt(Condition, frozen=True):
    """SUN-08. It lasts while there is damage, and for a day after a burn that did none."""

    blistered: bool = False

    affliction = SUNBURN

    def label(self, c: Subject) -> str:
        return f"{'second' if self.blistered else 'first'}-degree sunburn"

    def modifiers(self, c: Subject, tags: frozenset[str]) -> Iterator[Mod]:
        """It is recorded on the torso, which counts once if it has another burn too."""
        if self.blistered and not WEAKENED.isdisjoint(tags) and degree(c, "torso") < 2:
            yield Mod("BURN-13", SUNBURN, -1)

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        points = damage(c, SUNBURN, "torso")
        yield from pain(c, self, "SUN-08", 2 * wound_pain(points) if points else -1)  # BURN-02
        if has_pain(c.rules_behind(self)):
            yield Penalty("SUN-08", "sunburnt areas crippled")

    def review(self, c: Subject) -> None:
        points = damage(c, SUNBURN, "torso")
        if points or c.timer(self.fade):
            c.update(self, blistered=points >= SECOND_DEGREE)
        else:
            c.drop(self)

    @tick("Sunburn fades", quiet=True)
    def fade(self, c: Subject) -> None:
        """Nothing happens but the end of the wait, which is what `review` looks for."""
