"""What the weather must be drawn from, for its statistics to come out as a climate's."""

import math
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from rules_engine.core.calendar import DAYS_IN_YEAR, FIRSTS, daylight
from rules_engine.journey import luck
from rules_engine.journey.climates import Climate, Monthly, season, smoothed
from rules_engine.units import HOUR

WARMEST_HOUR = 15
_WIDEST_SWING = 10
_BELL = (-1.65, -0.9, -0.49, -0.16, 0.16, 0.49, 0.9, 1.65)
"""The means of the eighths of a normal distribution."""


class Seasons(Struct, frozen=True):
    """Each `Monthly` is a line for `climates.on`. Temperatures are °C."""

    climate: Climate
    middle: Monthly
    """Halfway between dawn's temperature and the afternoon's."""
    rise: Monthly
    """From dawn to the afternoon."""
    swing: Monthly
    """The deviation of warm and cold spells, at midnight."""
    spells: luck.Memory
    wind: Monthly
    winds: luck.Memory
    wind_spread: float
    """The deviation of the square root of a day's wind, over its mean."""
    humidity: Monthly
    cloud: Monthly
    wet: Monthly
    """The chance of a wet day."""
    wet_repeats: float
    """The chance that a day is wet or dry just because the last was."""
    wet_lengths: tuple[float, ...]
    """The chances that a wet day has at most 1, 2, 3... wet hours."""


def dawn_hour(latitude: float, date: int) -> int:
    return min(max(round(daylight(latitude, date % DAYS_IN_YEAR)[0] / HOUR), 3), 8)


def daily_round(dawn: int, last: float, rise: float, following: float) -> list[float]:
    """Each hour's departure from the middle, given yesterday's, today's and tomorrow's rise."""
    night = 24 - WARMEST_HOUR + dawn
    hours = []
    for hour in range(24):
        if hour < dawn:
            start, end, part = last, -rise, 1 - (dawn - hour) / night
        elif hour < WARMEST_HOUR:
            start, end, part = -rise, rise, (hour - dawn) / (WARMEST_HOUR - dawn)
        else:
            start, end, part = rise, -following, (hour - WARMEST_HOUR) / night
        # Both the morning's warming and the evening's cooling come early, and then ease off.
        eased = 1.18 * part * part / (part * part + 0.18)
        hours.append((start + (end - start) * eased) / 2)
    return hours


@lru_cache(maxsize=128)
def seasons_of(climate: Climate) -> Seasons:
    high, low = _usual(climate.high, climate), _usual(climate.low, climate)
    # A day's mean is that of two midnights, which makes it steadier than either.
    persistence = min(climate.persistence + 0.02, 0.86)
    keep = _solve(lambda k: (1 + luck.likeness(_spells(k))) / 2, persistence, -0.5, 0.95)
    middles, rises, swings = [], [], []
    for m, measured in enumerate(smoothed(climate.swing)):
        # Some of a month's swing is only the season moving on.
        drift = (high[(m + 1) % 12] + low[(m + 1) % 12] - high[m - 1] - low[m - 1]) / 4
        variance = max(measured * measured - drift * drift / 12, measured * measured / 4)
        swing = 1.03 * min(math.sqrt(variance), _WIDEST_SWING) / math.sqrt(persistence)
        change = 2 * swing * math.sqrt(1 - persistence)
        middle, rise = _fit_day(
            high[m], low[m], change, dawn_hour(climate.latitude, FIRSTS[m] + 15)
        )
        middles.append(middle)
        rises.append(rise)
        swings.append(swing)
    wet = [days / 100 for days in smoothed(climate.wet_days)]
    goes_on = _solve(lambda k: 25 - math.fsum(_wet_lengths(k)), climate.wet_hours, 0, 1)
    return Seasons(
        climate,
        middle=season(middles),
        rise=season(rises),
        swing=season(swings),
        spells=_spells(keep),
        wind=season(smoothed(climate.wind)),
        winds=luck.memory(1.1 * climate.wind_persistence - 0.055, 6),
        wind_spread=_wind_spread(climate),
        humidity=season(smoothed(climate.humidity)),
        cloud=smoothed([tenths / 10 for tenths in climate.cloud]),
        wet=season(wet),
        wet_repeats=_wet_repeats(wet, climate.wet_after_wet / 100),
        wet_lengths=_wet_lengths(goes_on),
    )


def _usual(measured: Monthly, climate: Climate) -> list[float]:
    """Smoothing flattens summer and winter, so a steady month gets up to a degree of that back."""
    usual = []
    for raw, smooth, swing in zip(measured, smoothed(measured), climate.swing, strict=True):
        trust = max(1.1 - swing / 10, 0)
        usual.append(smooth + min(max(raw - smooth, -trust), trust))
    return usual


def _spells(keep: float) -> luck.Memory:
    return luck.memory(keep, 40, evens_out=True)


def _fit_day(high: float, low: float, change: float, dawn: int) -> tuple[float, float]:
    """The middle and rise that give this high and low, when a spell's coming widens a day too."""
    shape = daily_round(dawn, 1, 1, 1)

    def extremes(rise: float) -> tuple[float, float]:
        days = [
            [rise * shape[hour] + change * bell * (hour / 24 - 0.5) for hour in range(24)]
            for bell in _BELL
        ]
        return math.fsum(map(max, days)) / len(days), math.fsum(map(min, days)) / len(days)

    def width(rise: float) -> float:
        top, bottom = extremes(rise)
        return top - bottom

    rise = _solve(width, high - low, (high - low) / 4, high - low)
    top, bottom = extremes(rise)
    return (high + low - top - bottom) / 2, rise


def _wind_spread(climate: Climate) -> float:
    """The seasons and the hours' flutter already account for some of the measured spread."""
    mean = math.fsum(climate.wind) / 12
    departures = [wind / mean - 1 for wind in smoothed(climate.wind)]
    seasonal = math.fsum(departure * departure for departure in departures) / 12
    variance = climate.wind_spread * climate.wind_spread - seasonal - 0.03 / mean
    return 0.575 * math.sqrt(variance / (1 + seasonal))


def _wet_repeats(wet: list[float], wet_after_wet: float) -> float:
    if not any(wet):
        return 0
    by_chance = math.fsum(chance * chance for chance in wet) / math.fsum(wet)
    return max((wet_after_wet - by_chance) / (1 - by_chance), 0)


def _wet_lengths(goes_on: float) -> tuple[float, ...]:
    chances, longer = [], 1.0
    for _ in range(23):
        longer *= goes_on
        chances.append(1 - longer)
    return (*chances, 1)


def _solve(rising: Callable[[float], float], wanted: float, low: float, high: float) -> float:
    for _ in range(10):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < wanted else (low, middle)
    return (low + high) / 2
