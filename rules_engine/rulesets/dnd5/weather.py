"""What hot and cold weather share, with the wind, rain and snow that are only shown (DND-20)."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from rules_engine.core import Air
from rules_engine.core.options import Speed, Temperature
from rules_engine.core.state import World
from rules_engine.rulesets.dnd5.ruleset import SaveHazard
from rules_engine.units import show_speed, show_temperature

STRONG_WIND = 20


class Weather(SaveHazard, frozen=True):
    temperature: Annotated[Temperature, "Air temperature, such as -20F or -29C"]
    wind: Annotated[Speed, "Wind speed, such as 20mph"] = 0
    falling: Annotated[
        Literal["nothing", "heavy rain", "heavy snow"], "Rain or snow that hampers Perception"
    ] = "nothing"

    ambient = True

    @classmethod
    def from_air(cls, air: Air) -> Self:
        return cls(air.temperature)

    @property
    def is_mild(self) -> bool:
        return not self.is_extreme

    @property
    def grade(self) -> object:
        return self.is_extreme

    @property
    def is_extreme(self) -> bool:
        raise NotImplementedError

    def figures(self, world: World) -> str:
        facts = [show_temperature(self.temperature, world.units)]
        if self.wind:
            facts.append(f"wind {show_speed(self.wind, world.units)}")
        if self.falling != "nothing":
            facts.append(self.falling)
        if not self.is_extreme:
            facts.append("too mild for saves")
        return ", ".join(facts)

    def guidance(self) -> Iterator[tuple[str, str]]:
        if self.falling != "nothing":
            yield "DND-20", f"{self.falling.capitalize()}: disadvantage on Perception checks."
        if self.wind >= STRONG_WIND:
            yield "DND-20", "Strong wind: disadvantage on ranged attacks."
