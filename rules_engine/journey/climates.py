"""Real stations' figures, and the smooth seasons that are drawn through them."""

import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files

from msgspec import Struct, convert

from rules_engine.core.calendar import DAYS_IN_YEAR

Monthly = tuple[float, ...]


class Climate(Struct, frozen=True, forbid_unknown_fields=True):
    """`climates.toml` says what each figure is."""

    station: str
    latitude: float
    elevation_m: float
    high: Monthly
    low: Monthly
    swing: Monthly
    wind: Monthly
    humidity: Monthly
    cloud: Monthly
    wet_days: Monthly
    persistence: float
    wind_persistence: float
    wind_spread: float
    wet_after_wet: float
    wet_hours: float

    @property
    def elevation(self) -> int:
        """Feet above sea level."""
        return round(self.elevation_m / 0.3048)


CLIMATES: Mapping[str, Climate] = convert(
    tomllib.loads(files("rules_engine.journey").joinpath("climates.toml").read_text("utf-8")),
    dict[str, Climate],
)


def all_year(figure: float) -> Monthly:
    return (figure,) * 12


def smoothed(months: Sequence[float], weight: int = 2) -> Monthly:
    """Each month averaged with its neighbours, counting `weight` times as much as either."""
    return tuple(
        (months[m - 1] + weight * months[m] + months[(m + 1) % 12]) / (weight + 2)
        for m in range(12)
    )


def season(means: Sequence[float]) -> Monthly:
    """The mid-month values of a line that has these monthly means."""
    middles = tuple(means)
    for _ in range(8):
        drawn = smoothed(middles, 6)
        middles = tuple(middles[m] + means[m] - drawn[m] for m in range(12))
    return middles


def on(middles: Monthly, date: float) -> float:
    """Where a season's line stands on a date."""
    month, part = divmod(date % DAYS_IN_YEAR * 12 / DAYS_IN_YEAR - 0.5, 1)
    return middles[int(month)] * (1 - part) + middles[(int(month) + 1) % 12] * part
