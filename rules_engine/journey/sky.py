"""Each hour's air, as a pure function of climate, seed and date.

Platforms differ in the last digit of a sine or a power, so none is used here unrounded.
"""

import math
from bisect import bisect_left
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules_engine.core import Air
from rules_engine.core.air import Falling
from rules_engine.core.calendar import DAYS_IN_YEAR, declination
from rules_engine.journey import luck
from rules_engine.journey.climates import CLIMATES as CLIMATES
from rules_engine.journey.climates import Climate, all_year, on
from rules_engine.journey.seasons import Seasons, daily_round, dawn_hour, seasons_of

SNOWS_UP_TO = 33
_COLDER_PER_FOOT = 6.5 * 1.8 * 0.3048 / 1000
_MPH = 3600 / 1609.344
_HIGH_SUN = math.sqrt(0.5)
"""The sine of 45°."""
_USUAL_RANGE = 18

_FAIR = Climate(
    station="",
    latitude=0,
    elevation_m=0,
    high=all_year(18),
    low=all_year(8),
    swing=all_year(1),
    wind=all_year(2),
    humidity=all_year(45),
    cloud=all_year(2),
    wet_days=all_year(0),
    persistence=0.7,
    wind_persistence=0.35,
    wind_spread=0.3,
    wet_after_wet=0,
    wet_hours=1,
)
"""What a GM's own weather starts from."""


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


def latitude(pattern: Pattern) -> float:
    return _named(pattern).latitude


@lru_cache(maxsize=2048)
def day(pattern: Pattern, date: int) -> tuple[Air, ...]:
    """The 24 hours from midnight, on a date that is counted in days from some 1 January."""
    seasons, seed = _seasons(pattern), pattern.seed
    station = seasons.climate.elevation
    altitude = station if pattern.altitude is None else round(pattern.altitude)
    warmer = pattern.warmer
    if pattern.high is None and pattern.low is None:
        warmer -= (altitude - station) * _COLDER_PER_FOOT

    dawn = dawn_hour(seasons.climate.latitude, date)
    daily = daily_round(dawn, *(_rise(seasons, seed, date + days) for days in (-1, 0, 1)))
    temperatures = _temperatures(seasons, seed, date, daily)
    winds = _winds(seasons, seed, date, dawn)
    wet = _wet_hours(seasons, seed, date)
    humidities = _humidities(seasons, seed, date, daily, wet)
    sunny = _sunny_hours(seasons, seed, date)

    hours = []
    for hour in range(24):
        temperature = round(temperatures[hour] * 1.8 + 32 + warmer)
        falling: Falling = ""
        if hour in wet:
            falling = "snow" if temperature <= SNOWS_UP_TO else "rain"
        hours.append(
            Air(temperature, winds[hour], falling, hour in sunny, humidities[hour], altitude)
        )
    return tuple(hours)


def _named(pattern: Pattern) -> Climate:
    return CLIMATES[pattern.climate] if pattern.climate else _FAIR


def _seasons(pattern: Pattern) -> Seasons:
    climate, high, low = _named(pattern), pattern.high, pattern.low
    if high is None:
        if low is None:
            return seasons_of(climate)
        high = low + _USUAL_RANGE
    if low is None:
        low = high - _USUAL_RANGE
    low, high = sorted((low, high))
    highs, lows = all_year((high - 32) / 1.8), all_year((low - 32) / 1.8)
    return seasons_of(replace(climate, high=highs, low=lows, swing=_FAIR.swing))


def _temperatures(seasons: Seasons, seed: int, date: int, daily: list[float]) -> list[float]:
    start, end = (
        on(seasons.middle, midnight)
        + on(seasons.swing, midnight) * luck.lasting(seed, "spell", midnight, seasons.spells)
        for midnight in (date, date + 1)
    )
    unrest = min(0.15 + on(seasons.swing, date) / 12, 0.45)
    flutter = luck.flutter(seed, "temperature", date)
    return [
        start + (end - start) * hour / 24 + daily[hour] + unrest * flutter[hour]
        for hour in range(24)
    ]


def _rise(seasons: Seasons, seed: int, date: int) -> float:
    """A clear day warms and cools more than a wet one."""
    clearer = 0.5 - luck.share(seed, "cloud", date)
    drier = on(seasons.wet, date) - _is_wet(seasons, seed, date)
    spread = 0.2 + 0.6 * on(seasons.cloud, date)
    if seasons.climate.swing == _FAIR.swing:
        spread = 0.15
    return on(seasons.rise, date + 0.5) * (1 + spread * (clearer + drier / 2))


def _winds(seasons: Seasons, seed: int, date: int, dawn: int) -> list[int]:
    last, today, following = (_days_wind(seasons, seed, date + days) for days in (-1, 0, 1))
    flutter = luck.flutter(seed, "gust", date)
    # The wind gets up as the day warms, by less where there is little warming.
    stir = min(on(seasons.rise, date) / 25, 0.55)
    warmth = daily_round(dawn, stir, stir, stir)
    usual_warmth = math.fsum(warmth) / 24
    winds = []
    for hour in range(24):
        other = max(abs(hour - 11.5) - 6, 0) / 12
        wind = today + ((last if hour < 12 else following) - today) * other
        wind *= 1 + warmth[hour] - usual_warmth
        winds.append(max(round((wind + 0.55 * math.sqrt(wind) * flutter[hour]) * _MPH), 0))
    return winds


def _days_wind(seasons: Seasons, seed: int, date: int) -> float:
    """In m/s. Squaring gives many light days and a few gales."""
    spread = seasons.wind_spread
    root = 1 + spread * luck.lasting(seed, "wind", date, seasons.winds)
    return on(seasons.wind, date + 0.5) * root * root / (1 + spread * spread)


def _is_wet(seasons: Seasons, seed: int, date: int) -> bool:
    while luck.share(seed, "repeat", date) < seasons.wet_repeats:
        date -= 1
    return luck.share(seed, "wet", date) < on(seasons.wet, date + 0.5)


def _wet_hours(seasons: Seasons, seed: int, date: int) -> set[int]:
    """One spell, or the end of last night's and the start of tonight's."""
    if not _is_wet(seasons, seed, date):
        return set()
    length = 1 + bisect_left(seasons.wet_lengths, luck.share(seed, "length", date))
    where = luck.share(seed, "start", date)
    overnight = seasons.climate.wet_hours / 16
    early = _is_wet(seasons, seed, date - 1) and luck.share(seed, "night", date) < overnight
    late = _is_wet(seasons, seed, date + 1) and luck.share(seed, "night", date + 1) < overnight
    if early and late:
        morning = 1 + int(where * (length - 1))
        return {*range(morning), *range(24 - length + morning, 24)}
    start = 0 if early else 24 - length if late else int(where * (25 - length))
    return set(range(start, start + length))


def _humidities(
    seasons: Seasons, seed: int, date: int, daily: list[float], wet: set[int]
) -> list[int]:
    """It falls as the day warms, and is high while anything falls."""
    usual = on(seasons.humidity, date + 0.5)
    start, end = (luck.share(seed, "damp", midnight) - 0.5 for midnight in (date, date + 1))
    usual_warmth = math.fsum(daily) / 24
    humidities = []
    for hour in range(24):
        damper = 1.5 * (start + (end - start) * hour / 24) - 0.14 * (daily[hour] - usual_warmth)
        odds = usual / (100 - usual) * (damper + math.sqrt(1 + damper * damper))
        if hour in wet:
            odds = 2 * odds + 2
        humidities.append(round(100 * odds / (1 + odds)))
    return humidities


def _sunny_hours(seasons: Seasons, seed: int, date: int) -> range:
    cloud = on(seasons.cloud, date + 0.5)
    wet = on(seasons.wet, date + 0.5)
    # Wet days account for some of the cloud, and the rest is shared among the dry ones.
    if _is_wet(seasons, seed, date) or luck.share(seed, "cloud", date) * (1 - wet) > 1 - cloud:
        return range(0)
    north, tilt = math.radians(seasons.climate.latitude), declination(date % DAYS_IN_YEAR)
    level, arc = math.sin(north) * math.sin(tilt), math.cos(north) * math.cos(tilt)
    either_side = sum(
        round(level + arc * math.cos(math.tau * (hour + 0.5) / 24), 6) >= _HIGH_SUN
        for hour in range(6)
    )
    return range(12 - either_side, 12 + either_side)
