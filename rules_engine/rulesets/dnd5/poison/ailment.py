"""What poisons and diseases share: their later saves, and being ended (DND-12)."""

from collections.abc import Iterator

from rules_engine.core import Condition, Mod, Rolled, Subject, Treatment
from rules_engine.core.treatment import CureByName
from rules_engine.rulesets.dnd5.rolls import granted, roll, save
from rules_engine.rulesets.dnd5.sheet import CON
from rules_engine.units import DAY


def until(c: Subject, time_of_day: int) -> int:
    """The wait for the next time that the clock shows this."""
    return (time_of_day - c.time_of_day) % DAY or DAY


def until_dawn(c: Subject) -> int:
    calendar = c.world.calendar
    return until(c, calendar.time_of_day(calendar.next_dawn(c.now)))


class Ailment(Condition, frozen=True, kw_only=True):
    edges: tuple[Mod, ...] = ()
    """The GM's advantage or disadvantage, which outlasts the hazard that it came with."""

    @property
    def slot(self) -> str:
        return str(self.hazard_id)

    @property
    def called(self) -> str:
        return self.affliction

    def resist(self, c: Subject, rule: str, dc: int, tag: str = "") -> Rolled:
        edges = [edge for edge in self.edges if edge not in granted(c)]
        return roll(c, save(c, rule, CON, dc, *edges, tag=tag))

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield Cure(self.called)


class Cure(CureByName, frozen=True):
    rule = "DND-12"

    def finish(self, c: Subject) -> None:
        for ailment in c.own(Ailment):
            if ailment.called == self.name:
                c.drop(ailment)
