"""The air inside a volcano (VOLC-12, VOLC-13)."""

from typing import Annotated

from rules_engine.core import Air
from rules_engine.core.options import Temperature
from rules_engine.rulesets.gurps.air.breathing import BREATHING_GEAR
from rules_engine.rulesets.gurps.air.smoke import Density, Floor, Smoke
from rules_engine.rulesets.gurps.heat.weather import HotWeather


class CraterHeat(HotWeather, frozen=True):
    temperature: Annotated[Temperature, "Air temperature, if not 150F"] = 150

    command = "volcano crater"
    title = "volcanic heat"

    @classmethod
    def from_air(cls, air: Air) -> None:
        return None


class VolcanicGas(Smoke, frozen=True):
    density: Density = "toxic"
    floor: Floor = "no better"

    command = "volcano gas"
    title = "volcanic gas"
    circumstances = (BREATHING_GEAR,)  # type: ignore[assignment]
