"""Hot sun, and the ladder from exhaustion through cramps to heatstroke (D10-18 to D10-28)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from rules_engine.core import Air, Every, Penalty, Priority, Subject, Treatment, tick
from rules_engine.core.common import ACTIVITY, HOT_AIR, RESTING, SHELTER
from rules_engine.core.options import Temperature
from rules_engine.core.state import World
from rules_engine.journey import traveller
from rules_engine.rulesets.d10.heatstroke import CRAMPED, D10HeatIllness, D10Heatstroke, complicate
from rules_engine.rulesets.d10.relief import (
    STEADY_WATER,
    ExtraLitre,
    drinks_steadily,
    relief,
    shaded,
    watered,
)
from rules_engine.rulesets.d10.ruleset import D10, D10Hazard, in_the_weather, roll, under_cover
from rules_engine.units import HOUR, MINUTE, show_temperature

HOT = 80


class D10Heat(D10Hazard, frozen=True):
    temperature: Annotated[Temperature, "Air temperature, such as 105F or 41C"]

    command = "heat weather"
    title = "hot sun"
    ambient = True
    marks = frozenset({HOT_AIR})
    circumstances = (SHELTER, STEADY_WATER)

    @classmethod
    def from_air(cls, air: Air) -> Self:
        return cls(air.temperature)

    @property
    def is_mild(self) -> bool:
        return self.temperature < HOT

    @property
    def grade(self) -> object:
        return self.is_mild

    @property
    def high(self) -> float:
        return self.temperature

    def bites(self, c: Subject) -> bool:
        return self.temperature >= HOT and in_the_weather(c)

    def beats_down(self, c: Subject) -> bool:
        return self.bites(c) and not shaded(c)  # D10-24

    def clocks(self, c: Subject) -> Iterator[Every]:
        illness = c.find(D10HeatIllness)
        if not isinstance(illness, D10Heatstroke):
            if self.beats_down(c) and (illness or not drinks_steadily(c)):
                yield self.every(HOUR, self.swelter, first=self.interval or HOUR)  # D10-24
        elif illness.collapsed and self.bites(c):
            yield Every(30 * MINUTE, self.complication_roll)
        elif self.bites(c):
            yield Every(30 * MINUTE, self.faint_roll)
            if self.beats_down(c):
                yield Every(HOUR, self.collapse)

    @tick("Heat roll")
    def swelter(self, c: Subject) -> None:
        if c.all(D10Cramps):
            if roll(c, "D10-22", "Roll against heatstroke").failed:
                c.put(D10Heatstroke())
        elif c.all(D10Exhaustion):
            if roll(c, "D10-19", "Roll against heat cramps").failed:
                c.put(D10Cramps())
        elif watered(c):
            c.tell("D10-18", "got through the hour on that litre, and needs another")
        elif roll(c, "D10-18", "Roll against heat exhaustion").failed:
            c.put(D10Exhaustion())
        c.drop(c.find(ExtraLitre))

    @tick("Roll to stay conscious")
    def faint_roll(self, c: Subject) -> None:
        if roll(c, "D10-26", "Roll to stay conscious").failed:
            self.collapse(c)

    @tick("Collapses in the sun", priority=Priority.RESCUE)
    def collapse(self, c: Subject) -> None:
        """D10-27. Its priority puts it ahead of a roll that is due at the same moment."""
        c.update(D10Heatstroke(), collapsed=True)

    @tick("Complication roll", dire=True)
    def complication_roll(self, c: Subject) -> None:
        complicate(c)

    def leave(self, c: Subject) -> None:
        if not c.all(D10HeatIllness):
            c.drop(c.find(ExtraLitre))

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if self.bites(c):
            yield from relief(c)

    def figures(self, world: World) -> str:
        temperature = show_temperature(self.temperature, world.units)
        return temperature if self.temperature >= HOT else f"{temperature}, too mild to do harm"

    def situation(self, c: Subject) -> str:
        if shaded(c):
            return "under shelter" if under_cover(c) else "in the shade"
        return f"in the sun {'with' if watered(c) else 'without'} extra water"


class Overheated(D10HeatIllness, frozen=True):
    """A stage that rest in the shade and a litre of water cure, in either order."""

    rested: bool = False

    rest: ClassVar[int]

    def detail(self, c: Subject) -> str:
        if self.rested:
            return "rested; a litre of water will cure it"
        return f"the cure is {self.rest // HOUR} h of rest in the shade and a litre of water"

    def review(self, c: Subject) -> None:
        if in_the_sun(c):
            c.update(self, rested=False)
        elif self.rested and watered(c):
            c.drop(self)
            c.drop(c.find(ExtraLitre))

    def clocks(self, c: Subject) -> Iterator[Every]:
        if not self.rested and c[ACTIVITY] == RESTING and not in_the_sun(c):
            yield Every(self.rest, self.recover)

    @tick("Has rested enough", priority=Priority.RESCUE)
    def recover(self, c: Subject) -> None:
        c.update(self, rested=True)
        if not watered(c):
            c.tell("D10-20", "has rested, and now needs only a litre of water")

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        return relief(c)


class D10Exhaustion(Overheated, frozen=True):
    affliction = "heat exhaustion"
    rest = HOUR  # D10-20


class D10Cramps(Overheated, frozen=True):
    affliction = "heat cramps"
    rest = 8 * HOUR  # D10-23

    def penalties(self, c: Subject) -> tuple[Penalty, ...]:
        return CRAMPED


@D10.overrides(traveller.is_worn_out)
def _is_worn_out(c: Subject) -> bool:
    return bool(c.all(Overheated)) or traveller.is_worn_out.usual(c)


def in_the_sun(c: Subject) -> bool:
    return any(heat.beats_down(c) for heat in c.within(D10Heat))
