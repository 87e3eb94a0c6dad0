"""Each hour's air, as a pure function of climate, seed and date."""

from msgspec import Struct

from rules_engine.core import Air


class Pattern(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """All that the weather depends on, besides the date."""

    climate: str
    """One of `CLIMATES`, or empty for a GM's own."""
    seed: int
    altitude: float | None = None
    """Feet above sea level, if not the station's."""
    warmer: float = 0
    """°F added to every hour."""
    high: float | None = None
    """A GM's own usual high and low in °F, all year round, in place of the climate's."""
    low: float | None = None


CLIMATES = {"taiga": 60.72, "deep desert": 23.97}


def latitude(pattern: Pattern) -> float:
    return CLIMATES.get(pattern.climate, 0)


def day(pattern: Pattern, date: int) -> tuple[Air, ...]:
    """The 24 hours from midnight, on a date that is counted in days from some 1 January."""
    mean = pattern.warmer + (92 if "desert" in pattern.climate else 10)
    return tuple(Air(round(mean + 12 - 2 * abs(hour - 14)), 8) for hour in range(24))
