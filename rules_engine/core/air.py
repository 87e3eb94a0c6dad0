"""The one air that every ruleset's cold, heat, sun and altitude rules read."""

from typing import Literal

from msgspec import Struct

Falling = Literal["", "rain", "snow"]


class Air(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """An hour of weather."""

    temperature: int = 55
    """°F."""
    wind: int = 0
    """Miles per hour."""
    falling: Falling = ""
    sun: bool = False
    """Whether it is high and clear enough to burn."""
    humidity: int = 50
    """Relative, as a percentage."""
    altitude: int = 0
    """Feet above sea level."""
