"""Hypothermia and rewarming (COLD-47 to COLD-50)."""

from collections.abc import Iterator

from rules_engine.core import (
    DYING,
    By,
    Condition,
    Every,
    Mod,
    Priority,
    Subject,
    Switch,
    Treatment,
    tick,
)
from rules_engine.core.common import IMMERSED
from rules_engine.journey.camp import in_camp
from rules_engine.rulesets.gurps.cold.surroundings import (
    can_warm_up,
    field_conditions,
    in_the_cold,
    warmed_in_camp,
)
from rules_engine.rulesets.gurps.common.fatigue import (
    Fatigue,
    at_own_rate,
    fatigue,
    refresh,
    spent,
    tire,
)
from rules_engine.rulesets.gurps.common.injury import injure
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS, resting
from rules_engine.rulesets.gurps.conditions.cardiac import arrest
from rules_engine.units import HOUR, MINUTE

COLD = "cold"
WARM_DRINKS = GURPS.circumstance(Switch("warm drinks", "+1 to the roll to rewarm them"))

REWARM = Check("COLD-49", "Rewarming", "Physician", "First Aid", "Survival (Arctic)-2")


def chill(c: Subject, margin: int) -> None:
    """COLD-47: the fatigue that a failed roll against cold air or water costs."""
    if not c.alive or _being_rewarmed(c):  # COLD-49
        return
    before = fatigue(c, COLD)
    tire(c, at_own_rate(c, margin // 2), COLD, faints=True)
    if fatigue(c, COLD) > before:
        c.put(Chilled())
    if spent(c):
        c.put(Chilled())
        c.put(Hypothermia())


def _warming_up(c: Subject) -> bool:
    return (can_warm_up(c) or (in_camp(c) and not in_the_cold(c))) and resting(c)


def _being_rewarmed(c: Subject) -> bool:
    return any(found.working for found in c.all(Rewarm)) or bool(c.find(ShareWarmth))


def warmth_needed(c: Subject) -> str:
    under_way = _warming_up(c) or _being_rewarmed(c)
    return "" if under_way else "rest in warm shelter, or rewarming"


class Chilled(Condition, frozen=True):
    """In need of warmth. Without it the FP lost to cold stay lost (COLD-49)."""

    def clocks(self, c: Subject) -> Iterator[Every]:
        yield Every(HOUR, self.warm_up, paused=not _warming_up(c))

    @tick("Warms up", quiet=True)
    def warm_up(self, c: Subject) -> None:
        refresh(c, 1, COLD)
        if not fatigue(c, COLD):
            c.drop(self)
            c.tell("COLD-49", "warm again", recap="")

    def blocks(self, c: Subject, loss: Condition) -> str:
        own = isinstance(loss, Fatigue) and loss.cause == COLD
        return (warmth_needed(c) or "more time in the warm") if own else ""

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        quicker = fatigue(c, COLD) > 1 or not _warming_up(c)
        if quicker and not c.marked(IMMERSED):  # WATER-35
            yield Rewarm()


class Hypothermia(Condition, frozen=True):
    """COLD-48. Out of the cold the damage pauses, but only warmth ends the danger."""

    affliction = "hypothermia"
    marks = frozenset({DYING})

    def review(self, c: Subject) -> None:
        if not spent(c):
            c.drop(self)

    def clocks(self, c: Subject) -> Iterator[Every]:
        cold = in_the_cold(c)
        arctic = any(hazard.is_arctic(c) for hazard in cold)
        yield Every((5 if arctic else 10) * MINUTE, self.freeze, paused=not cold)

    def needs(self, c: Subject) -> str:
        return warmth_needed(c)

    @tick("Loses 1 HP to hypothermia", dire=True)
    def freeze(self, c: Subject) -> None:
        injure(c, 1, COLD)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if warmed_in_camp(c):
            yield ShareWarmth()


class ShareWarmth(Treatment, frozen=True):
    """A companion's body heat stops the harm while rest in camp restores the FP (COLD-49)."""

    rule = "COLD-49"
    title = "warm with body heat"
    takes = 4 * HOUR
    by = By.OTHER
    routine = True
    vital = True

    def start(self, c: Subject) -> None:
        c.drop(c.find(Hypothermia))
        c.tell(self.rule, "kept warm by a companion's body heat")
        c.after(self.takes, self.finish)

    def review(self, c: Subject) -> None:
        if not warmed_in_camp(c):
            c.drop(self)


class Rewarm(Treatment, frozen=True):
    """COLD-49. The roll comes at the start of the hour."""

    working: bool = False

    rule = "COLD-49"
    title = "rewarm the body"
    takes = HOUR
    risk = "stopping the heart"

    def alternative(self, c: Subject) -> str:
        return "Rest in warm shelter, as from /camp, does it with no risk, at 1 FP an hour."

    def start(self, c: Subject) -> None:
        drinks = Mod("COLD-50", "warm drinks", int(c[WARM_DRINKS]))
        roll = REWARM.roll(c.helper, drinks, *field_conditions(c))
        if roll.critical_failure:
            arrest(c)
        elif roll.success:
            c.drop(c.find(Hypothermia))
        c.after(self.takes, c.update(self, working=roll.success).finish)

    def review(self, c: Subject) -> None:
        if c.marked(IMMERSED):  # WATER-35
            c.tell(self.rule, "the water undoes the rewarming")
            c.drop(self)

    @tick("Rewarming ends", priority=Priority.RESCUE)
    def finish(self, c: Subject) -> None:
        if not self.working:
            return c.tell(self.rule, "an hour of rewarming has done no good")
        c.drop(c.find(Chilled))
        c.tell(self.rule, "warm again")
        if c.conscious:
            return refresh(c, fatigue(c, COLD) // 2, COLD)
        # Rest restores nothing in the cold, so without this point they could never wake there.
        return refresh(c, 1 if in_the_cold(c) else 0, COLD)
