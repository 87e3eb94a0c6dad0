"""Sewer plague, cackle fever and sight rot (DND-33 to DND-35)."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from rules_engine.core import Condition, Mod, Penalty, Rule, Subject, Treatment, tick
from rules_engine.rulesets.dnd5.exhaustion import NO_LEVEL_FROM_REST, Exhaustion, exhaust, relieve
from rules_engine.rulesets.dnd5.poison.ailment import Ailment, until_dawn
from rules_engine.rulesets.dnd5.rest import NO_HP_FROM_REST, Lingering
from rules_engine.rulesets.dnd5.ruleset import DND
from rules_engine.units import DAY, HOUR

_BLIND = 5
_DOSES = 3


class Disease(Ailment, Lingering, frozen=True):
    showing: bool = False

    rule: ClassVar[str]
    dc: ClassVar[int]
    """To catch it."""
    summary: ClassVar[str]
    symptoms: ClassVar[frozenset[str]] = frozenset()
    """Its marks, once it shows."""
    ending = "recovered from {}"

    def label(self, c: Subject) -> str:
        return self.called if self.showing else f"incubating {self.called}"

    def bears(self, mark: str) -> bool:
        return self.showing and mark in self.symptoms

    def incubation(self, c: Subject) -> int:
        return c.dice(self.rule, "1d4", "days until it shows") * DAY

    @tick("Symptoms begin")
    def show(self, c: Subject) -> None:
        c.update(self, showing=True).set_in(c)

    def set_in(self, c: Subject) -> None:
        """Its first harm."""

    def levels(self, c: Subject) -> list[Exhaustion]:
        """The exhaustion that it has caused."""
        found = c.find(Exhaustion, Exhaustion(self.called, hazard_id=self.hazard_id).slot)
        return [found] if found else []


class SewerPlague(Disease, frozen=True):
    affliction = "sewer plague"
    rule = "DND-33"
    dc = 11
    summary = "exhaustion after 1d4 days, then a save each dawn"
    symptoms = frozenset({NO_HP_FROM_REST, NO_LEVEL_FROM_REST})

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        if self.showing:
            levels = " and remove no exhaustion" * self.bears(NO_LEVEL_FROM_REST)
            yield Penalty(self.rule, f"long rests restore no HP{levels}")

    def set_in(self, c: Subject) -> None:
        exhaust(c, 1, self.called)
        self.await_save(c)

    def await_save(self, c: Subject) -> None:
        c.after(until_dawn(c), self.fight)

    @tick("Constitution save")
    def fight(self, c: Subject) -> None:
        saved = self.resist(c, self.rule, self.dc).success
        self.await_save(c)
        if not saved:
            exhaust(c, 1, self.called)
            return
        relieve(c, 1, self.levels(c), "a successful save")
        if not self.levels(c):
            c.drop(self)

    def review(self, c: Subject) -> None:
        if self.showing and not self.levels(c):
            c.drop(self)


class CackleFever(Disease, frozen=True):
    progress: int = 0

    affliction = "cackle fever"
    rule = "DND-34"
    dc = 10
    summary = "exhaustion after 1d4 days, then a save after each long rest"
    recovery_dc: ClassVar[int] = 13

    def detail(self, c: Subject) -> str:
        return f"saves made: {self.progress} of 3" if self.showing else ""

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        if self.showing:
            yield Penalty(self.rule, "fits of laughter, at the GM's call")

    def set_in(self, c: Subject) -> None:
        exhaust(c, 1, self.called)

    def blocks(self, c: Subject, loss: Condition) -> str:
        return "the end of the fever" if loss in self.levels(c) else ""

    def rested(self, c: Subject) -> None:
        if self.showing:
            c.after(0, self.fight)

    @tick("Constitution save")
    def fight(self, c: Subject) -> None:
        if self.resist(c, self.rule, self.recovery_dc).success:
            self.improve(c, 1, 3)

    def improve(self, c: Subject, gain: int, goal: int) -> None:
        if self.progress + gain >= goal:
            c.drop(self)
        else:
            c.tell(self.rule, self.called, c.update(self, progress=self.progress + gain).detail(c))


class FeverBreaks(Rule, frozen=True):
    """Cackle fever's level goes with it, however it ends."""

    def review(self, c: Subject) -> None:
        for found in c.all(Exhaustion):
            if found.cause == CackleFever.affliction and not any(
                found in fever.levels(c) for fever in c.all(CackleFever)
            ):
                c.under(found, partial(relieve, levels=found.points, among=[found]))


DND.always(FeverBreaks())


class SightRot(Disease, frozen=True):
    dimness: int = _BLIND
    doses: int = 0

    affliction = "sight rot"
    rule = "DND-35"
    dc = 15
    summary = "blinded until three daily doses of ointment"

    def incubation(self, c: Subject) -> int:
        return 0

    def detail(self, c: Subject) -> str:
        return f"doses of ointment: {self.doses} of {_DOSES}" if self.showing else ""

    def needs(self, c: Subject) -> str:
        return "ointment, once a day" if self.showing else ""

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        if self.showing and self.dimness >= _BLIND:
            yield Penalty(self.rule, "blinded")
        elif self.showing:
            yield Penalty(self.rule, "to rolls that need sight", -self.dimness)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if self.showing and not c.timer(self.dose_due):
            yield Ointment()
        yield from super().treatments(c)

    @tick("Next dose of ointment")
    def dose_due(self, c: Subject) -> None:
        c.tell(self.rule, "is due the next dose of ointment")

    def anoint(self, c: Subject) -> None:
        c.tell(self.rule, "ointment applied", f"dose {self.doses + 1} of {_DOSES}")
        if self.doses + 1 >= _DOSES:
            c.drop(self)
        else:
            c.after(DAY, c.update(self, doses=self.doses + 1).dose_due)


class Ointment(Treatment, frozen=True):
    rule = "DND-35"
    title = "apply ointment"

    def finish(self, c: Subject) -> None:
        for rot in c.own(SightRot):
            rot.anoint(c)


DISEASES: dict[str, type[Disease]] = {
    kind.affliction: kind for kind in (SewerPlague, CackleFever, SightRot)
}


class SewerPlague2014(SewerPlague, frozen=True):
    summary = "exhaustion after 1d4 days, then a save after each long rest"
    symptoms = frozenset({NO_HP_FROM_REST})

    def await_save(self, c: Subject) -> None:
        """The rest brings it."""

    def rested(self, c: Subject) -> None:
        if self.showing:
            c.after(0, self.fight)

    def review(self, c: Subject) -> None:
        """A rest may take its last level, but only a save ends it."""


class CackleFever2014(CackleFever, frozen=True):
    summary = "exhaustion after 1d4 hours, then a save after each long rest"

    def incubation(self, c: Subject) -> int:
        return c.dice(self.rule, "1d4", "hours until it shows") * HOUR

    def detail(self, c: Subject) -> str:
        return f"DC {self.recovery_dc - self.progress}" if self.showing else ""

    def fight(self, c: Subject) -> None:
        if self.resist(c, self.rule, self.recovery_dc - self.progress).success:
            self.improve(c, c.dice(self.rule, "1d6", "off the DC"), self.recovery_dc)


class SightRot2014(SightRot, frozen=True):
    dimness: int = 1

    summary = "after a day, sight that fails with each long rest until three doses of ointment"

    def incubation(self, c: Subject) -> int:
        return DAY

    def modifiers(self, c: Subject, tags: frozenset[str]) -> Iterator[Mod]:
        if self.showing and tags & {"Perception", "Investigation"}:
            yield Mod(self.rule, self.called, -self.dimness)

    def rested(self, c: Subject) -> None:
        if self.showing and self.dimness < _BLIND:
            dimness = c.update(self, dimness=self.dimness + 1).dimness
            now = "blinded" if dimness == _BLIND else f"-{dimness} to rolls that need sight"
            c.tell(self.rule, "sight rot worsens", now)


DISEASES_2014: dict[str, type[Disease]] = {
    kind.affliction: kind for kind in (SewerPlague2014, CackleFever2014, SightRot2014)
}
