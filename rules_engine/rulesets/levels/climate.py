"""Cold, heat and cold water, which run as a poison for as long as they last (LVL-31, LVL-32)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from rules_engine.core import Air, Every, Subject, Treatment, Whole, tick
from rules_engine.core.common import COLD_AIR, HOT_AIR, IMMERSED, SHELTER, WARM
from rules_engine.core.options import Temperature
from rules_engine.core.state import World
from rules_engine.rulesets.levels.ailments import Ailment, Noxious, Severity
from rules_engine.rulesets.levels.ruleset import LEVELS
from rules_engine.rulesets.levels.wounds import counted
from rules_engine.units import show_temperature

MUNDANE = 5
SEASONAL_DRESS = 3
"""The gear rating of people who have dressed for the weather that they live in."""

GEAR = LEVELS.circumstance(
    Whole("weather gear", "The rating of their protective gear, taken off the Severity", high=9)
)


class Weathering(Ailment, frozen=True):
    """Leaving the conditions is the cure. Under cover it has no Severity, and only waits."""

    of_the_hazard = True

    @property
    def affliction(self) -> str:  # type: ignore[override]
        return "exposure" if self.severity else ""

    def label(self, c: Subject) -> str:
        return f"exposure to {self.name}" if self.severity else ""

    def detail(self, c: Subject) -> str:
        """The first may come sooner than its onset, if they were out in it earlier."""
        return f"{counted(self.severity)} at a time"

    def needs(self, c: Subject) -> str:
        return ""

    def clocks(self, c: Subject) -> Iterator[Every]:
        return (replace(every, paused=not self.severity) for every in super().clocks(c))

    def review(self, c: Subject) -> None:
        here = (
            climate for climate in c.within(LevelsClimate) if climate.hazard_id == self.hazard_id
        )
        climate = next(here, None)
        if climate:
            severity, gap = climate.severity_for(c), climate.gap(self.outcome)
            c.update(self, severity=severity, gap=gap, toxicity=climate.toxicity)
        else:
            c.drop(self)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield from ()


class LevelsClimate(Noxious, frozen=True):
    temperature: Annotated[Temperature, "The temperature, such as -20F or 40C"]
    severity: Severity | None = None

    least_gear: int = 0
    """The rating that anyone with less is taken to have."""

    threshold: ClassVar[int]
    """The °F at which the Severity is 1, unless the GM gives one."""
    step: ClassVar[int]
    """The change in °F that adds 1 more."""

    @property
    def harshness(self) -> int:
        steps = int((self.temperature - self.threshold) // self.step)
        return self.severity or max(min(steps + 1, MUNDANE), 0)

    def cover(self, c: Subject) -> int:
        """What their surroundings take off the Severity."""
        if c[SHELTER] == WARM or c.marked(IMMERSED):
            return self.harshness
        return int(c[SHELTER] != SHELTER.default)

    def severity_for(self, c: Subject) -> int:
        return max(self.harshness - max(c[GEAR], self.least_gear) - self.cover(c), 0)  # LVL-32

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.severity_for(c) and not c.find(Weathering, str(self.hazard_id)):
            yield Every(0, self.expose)

    @tick("Physique roll")
    def expose(self, c: Subject) -> None:
        self.afflict(c, Weathering, self.severity_for(c))

    def figures(self, world: World) -> str:
        temperature = show_temperature(self.temperature, world.units)
        if not self.harshness:
            return f"{temperature}, too mild to do harm unless you give severity:"
        return f"{temperature}, {self.course(world, self.harshness)}"

    def situation(self, c: Subject) -> str:
        severity = self.severity_for(c)
        if severity == self.harshness:
            return ""
        return f"protected, at Severity {severity}" if severity else "fully protected"

    def guidance(self) -> Iterator[tuple[str, str]]:
        yield "LVL-32", f"For protective gear, use /character set field:{GEAR.name}."


class LevelsAir(LevelsClimate, frozen=True):
    fit_shelter = WARM

    @classmethod
    def from_air(cls, air: Air) -> Self:
        """Levels do not heal with time, so only the very worst of it may do more than Moderate."""
        dressed = cls(air.temperature, least_gear=SEASONAL_DRESS)
        return dressed if dressed.harshness == MUNDANE else replace(dressed, toxicity="Moderate")

    @property
    def is_mild(self) -> bool:
        return self.harshness <= self.least_gear

    @property
    def grade(self) -> object:
        return self.harshness


class LevelsCold(LevelsAir, frozen=True):
    command = "cold weather"
    title = "cold weather"
    ambient = True
    circumstances = (SHELTER,)
    marks = frozenset({COLD_AIR})
    threshold = 32
    step = -20


class LevelsHeat(LevelsAir, frozen=True):
    command = "heat weather"
    title = "hot weather"
    ambient = True
    circumstances = (SHELTER,)
    marks = frozenset({HOT_AIR})
    threshold = 90
    step = 10

    @property
    def high(self) -> float:
        return self.temperature


class LevelsWater(LevelsClimate, frozen=True):
    command = "water immerse"
    title = "cold water"
    marks = frozenset({IMMERSED})
    confines = True
    threshold = 70
    step = -10

    def cover(self, c: Subject) -> int:
        return 0
