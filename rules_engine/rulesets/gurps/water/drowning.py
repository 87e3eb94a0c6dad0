"""Drowning and revival (WATER-08 to WATER-10)."""

from collections.abc import Iterator

from rules_engine.core import By, Mod, Subject, Switch, Treatment, tick
from rules_engine.core.common import IMMERSED
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.rulesets.gurps.common.scores import ht
from rules_engine.rulesets.gurps.conditions.asphyxia import Asphyxia
from rules_engine.units import MINUTE, show_duration

SMALL_CHILD = GURPS.trait(Switch("small child", "+1 to the last roll against drowning"))

REVIVE = Check("WATER-09", "Revival roll", "First Aid", "Physician")
LAST_ROLL = Check("WATER-10", "Last roll for life, where only a critical success counts", "HT")


class Drowning(Asphyxia, frozen=True):
    in_cold_water: bool = False
    had_last_roll: bool = False

    affliction = "drowning"
    ending = "no longer {}"

    def needs(self, c: Subject) -> str:
        if self.is_saved(c):
            return ""
        return "rescue from the water, then reviving" if c.marked(IMMERSED) else "reviving"

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if not c.marked(IMMERSED) and not self.is_saved(c):
            yield ReviveDrowned()
        if not self.had_last_roll:
            yield AllowLastRoll()


class ReviveDrowned(Treatment, frozen=True):
    rule = "WATER-09"
    title = "revive from drowning"
    routine = True
    vital = True
    takes = MINUTE
    by = By.OTHER
    button = "Revive"

    def finish(self, c: Subject) -> None:
        drowning = c.find(Drowning)
        if not drowning or c.marked(IMMERSED):
            return
        if REVIVE.roll(c.helper).success:
            c.after(0, drowning.come_round)
        else:
            c.tell(self.rule, "still not breathing; the attempt goes on")
            self.persist(c)


class AllowLastRoll(Treatment, frozen=True):
    """WATER-10. The GM may allow it at any time; it is rolled just before death."""

    rule = "WATER-10"
    title = "allow a last roll for life"
    by = By.GM
    button = "Last chance"

    def start(self, c: Subject) -> None:
        if drowning := c.find(Drowning):
            c.after(drowning.deadline(c), self.finish)

    def review(self, c: Subject) -> None:
        if not c.find(Drowning):
            c.drop(self)

    @tick("Last roll for life")
    def finish(self, c: Subject) -> None:
        drowning = c.all(Drowning)[0]
        roll = LAST_ROLL.roll(
            c,
            Mod(self.rule, "small child", int(c[SMALL_CHILD])),
            Mod(self.rule, "cold water", int(drowning.in_cold_water)),
        )
        c.update(drowning, had_last_roll=True)
        if not roll.critical_success:
            return c.tell(self.rule, "only a critical success would have done")
        respite = ht(c) * 5 * MINUTE
        for clock in c.all(Asphyxia):
            c.after(respite, c.update(clock, reprieved=True).succumb)
        return c.tell(self.rule, "clings to life", f"for {show_duration(respite)} more")
