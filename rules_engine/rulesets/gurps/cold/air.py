"""Cold air and its wind chill, whichever book rolls against it (WIND-01, WIND-02)."""

import math
from functools import lru_cache
from typing import Annotated

from rules_engine.core import Condition, Subject
from rules_engine.core.common import ACTIVITY, COLD_AIR, SHELTER, out_in_it
from rules_engine.core.options import Speed, Temperature
from rules_engine.core.state import World
from rules_engine.rulesets.gurps.cold.surroundings import Chilling
from rules_engine.rulesets.gurps.common.clothing import CLOTHING
from rules_engine.rulesets.gurps.common.fatigue import Fatigue
from rules_engine.rulesets.gurps.common.traits import WETNESS, cold_tolerance
from rules_engine.units import MINUTE, show_speed, show_temperature

ARCTIC = 0  # COLD-03


@lru_cache(maxsize=1024)
def wind_chill(temperature: float, wind: float) -> float:
    """WIND-01, WIND-02."""
    if temperature > 50 or wind <= 3:
        return temperature
    gust = wind**0.16
    chill = 35.74 + 0.6215 * temperature - 35.75 * gust + 0.4275 * temperature * gust
    return min(math.floor(chill + 0.5), temperature)


class ColdAir(Chilling, frozen=True):
    temperature: Annotated[Temperature, "Air temperature, such as -20F or -29C"]
    wind: Annotated[Speed, "Wind speed, plus that of an open vehicle, such as 20mph"] = 0

    title = "freezing weather"
    ambient = True
    marks = frozenset({COLD_AIR})
    circumstances = (CLOTHING, WETNESS, ACTIVITY, SHELTER)

    @property
    def in_the_open(self) -> float:
        return wind_chill(self.temperature, self.wind)

    @property
    def is_mild(self) -> bool:
        """Whether nobody would roll against it."""
        raise NotImplementedError

    def felt(self, c: Subject) -> float:
        air = self.in_the_open if c[SHELTER] == "none" else self.temperature
        return air + cold_tolerance(c)

    def is_arctic(self, c: Subject) -> bool:
        return self.felt(c) < ARCTIC

    def grade_for(self, c: Subject) -> object:
        return self.bites(c) and (self.is_arctic(c), self.between_rolls(c))

    def between_rolls(self, c: Subject) -> int:
        return 30 * MINUTE

    def blocks(self, c: Subject, loss: Condition) -> str:
        """CORE-18."""
        return "rest in warm shelter" if isinstance(loss, Fatigue) and self.bites(c) else ""

    def figures(self, world: World) -> str:
        parts = [show_temperature(self.temperature, world.units)]
        if self.wind:
            parts.append(f"wind {show_speed(self.wind, world.units)}")
        if self.in_the_open != self.temperature:
            parts.append(f"feels like {show_temperature(self.in_the_open, world.units)}")
        if self.is_mild:
            parts.append("too mild for cold rolls")
        return ", ".join(parts)

    def situation(self, c: Subject) -> str:
        clothing = c[CLOTHING]
        if not out_in_it(c):
            return "out of the weather"
        if clothing in ("light", "winter"):
            return f"in {clothing} clothing"
        return "with no clothing" if clothing == "none" else f"in {clothing}"
