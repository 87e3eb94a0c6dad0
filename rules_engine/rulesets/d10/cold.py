"""Freezing air on bare skin (D10-10 to D10-12, D10-17)."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules_engine.core import Air, By, Every, Exposure, Subject, Switch, Treatment, tick
from rules_engine.core.common import COLD_AIR, SHELTER
from rules_engine.core.options import Name, Temperature
from rules_engine.core.state import World
from rules_engine.names import listing
from rules_engine.rulesets.d10.frostbite import WORST, D10Amputation, D10Frostbite, of
from rules_engine.rulesets.d10.hypothermia import start_cooling
from rules_engine.rulesets.d10.ruleset import D10, D10Hazard, in_the_weather, roll, under_cover
from rules_engine.units import HOUR, MINUTE, show_temperature

FREEZING = 32

COVERED = D10.circumstance(
    Switch("covered up", "Hands, feet and face are wrapped against the cold")
)


class D10Cold(D10Hazard, frozen=True):
    temperature: Annotated[Temperature, "Air temperature, such as -20F or -29C"]
    extremities: Annotated[Name | None, "Parts to track apart, such as hands, face"] = None
    hypothermia: Annotated[bool, "It chills to the core, so run the hypothermia clock"] = False

    of_the_weather: bool = False
    """They saw it coming, and wrap up unasked."""

    command = "cold weather"
    title = "freezing weather"
    ambient = True
    marks = frozenset({COLD_AIR})
    circumstances = (SHELTER, COVERED)

    @classmethod
    def from_air(cls, air: Air) -> Self:
        return cls(air.temperature, of_the_weather=True)

    @property
    def is_mild(self) -> bool:
        return self.temperature >= FREEZING and not self.hypothermia

    @property
    def grade(self) -> object:
        return self.is_mild

    @property
    def parts(self) -> list[str]:
        named = (part.strip().lower() for part in (self.extremities or "").split(","))
        return list(dict.fromkeys(filter(None, named))) or [""]

    def bites(self, c: Subject) -> bool:
        bare = not c[COVERED] and not under_cover(c)
        return self.temperature < FREEZING and in_the_weather(c) and bare

    def untouched(self, c: Subject) -> list[str]:
        """The parts that have yet to freeze. A named one that was amputated never will."""
        whole = (part for part in self.parts if not (part and c.find(D10Amputation, part)))
        return [part for part in whole if not c.find(D10Frostbite, part)]

    def freezing(self, c: Subject) -> list[D10Frostbite]:
        return [frostbite for frostbite in c.all(D10Frostbite) if frostbite.stage < WORST]

    def review(self, c: Subject) -> None:
        if self.of_the_weather and not c.find(WrappedUp, str(self.hazard_id)):
            c.put(WrappedUp())
            c.set(COVERED, True)
        if self.hypothermia and in_the_weather(c):
            start_cooling(c)  # D10-10
        if not (self.bites(c) and self.untouched(c)):
            c.cancel(self.nip)
        elif not c.timer(self.nip):
            c.after(30 * MINUTE, self.nip)

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.bites(c) and self.freezing(c):
            yield self.every(HOUR, self.frostbite_roll, first=self.interval or HOUR)  # D10-17

    @tick("Frostnip")
    def nip(self, c: Subject) -> None:
        """D10-11."""
        for part in self.untouched(c):
            c.put(D10Frostbite(part))

    @tick("Frostbite roll")
    def frostbite_roll(self, c: Subject) -> None:
        """D10-12."""
        for frostbite in self.freezing(c):
            if roll(c, "D10-12", f"Roll against frostbite{of(frostbite.part)}").failed:
                frostbite.worsen(c)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if c[COVERED]:
            yield Uncover()
        elif self.bites(c):
            yield CoverUp() if c.able else CoverThemUp()

    def figures(self, world: World) -> str:
        facts = [show_temperature(self.temperature, world.units)]
        if self.temperature >= FREEZING:
            facts.append("not below freezing, so no frostbite")
        elif any(self.parts):
            facts.append(f"on the {listing(self.parts)}")
        return ", ".join(facts)

    def guidance(self) -> Iterator[tuple[str, str]]:
        if self.temperature < FREEZING:
            yield "D10-12", "Bare skin gets frostnip in 30 min. Then a d10 each hour may worsen it."

    def situation(self, c: Subject) -> str:
        if under_cover(c):
            return "under shelter"
        return "covered up" if c[COVERED] else "with skin uncovered"


class WrappedUp(Exposure, frozen=True):
    """They have done so once in this spell of cold, so whoever uncovers stays uncovered."""


class CoverUp(Treatment, frozen=True):
    """D10-17."""

    rule = "D10-17"
    title = "cover up"
    by = By.SELF
    button = "Cover up"

    def finish(self, c: Subject) -> None:
        c.set(COVERED, True)
        c.tell(self.rule, "no frostbite rolls while covered")


class CoverThemUp(CoverUp, frozen=True):
    by = By.OTHER


class Uncover(Treatment, frozen=True):
    rule = "D10-17"
    title = "uncover"
    by = By.SELF
    button = "Uncover"

    def finish(self, c: Subject) -> None:
        c.set(COVERED, False)
