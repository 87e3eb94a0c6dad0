import hashlib
from functools import cache
from itertools import pairwise
from statistics import correlation, fmean, pstdev

import pytest

from rules_engine.core.calendar import FIRSTS
from rules_engine.journey import sky
from rules_engine.journey.sky import CLIMATES, Pattern

YEARS = 6


@cache
def months(name, years=YEARS, seed=1):
    """Every month in turn, as its days."""
    pattern = Pattern(name, seed)
    return [
        [sky.day(pattern, 365 * year + date) for date in range(first, end)]
        for year in range(years)
        for first, end in pairwise(FIRSTS)
    ]


def year_of(pattern):
    return [sky.day(pattern, date) for date in range(365)]


def celsius(day):
    return [(air.temperature - 32) / 1.8 for air in day]


def smooth(figures):
    return [(figures[m - 1] + 2 * figures[m] + figures[(m + 1) % 12]) / 4 for m in range(12)]


def persistence(by_month):
    departures = []
    for month in by_month:
        mean = fmean(month)
        departures += [value - mean for value in month]
    return correlation(departures[:-1], departures[1:])


def measure(played):
    """The figures of climates.toml, with the monthly ones as lists."""
    means = [[fmean(celsius(day)) for day in month] for month in played]
    winds = [[fmean([air.wind for air in day]) * 0.44704 for day in month] for month in played]
    wet = [[sum(bool(air.falling) for air in day) for day in month] for month in played]
    every_wind = [wind for month in winds for wind in month]
    every_wet = [hours for month in wet for hours in month]

    def monthly(figure, of):
        return [fmean(map(figure, of[m::12])) for m in range(12)]

    return {
        "high": monthly(lambda month: fmean(max(celsius(day)) for day in month), played),
        "low": monthly(lambda month: fmean(min(celsius(day)) for day in month), played),
        "swing": monthly(pstdev, means),
        "wind": monthly(fmean, winds),
        "humidity": monthly(lambda m: fmean([air.humidity for day in m for air in day]), played),
        "wet_days": monthly(lambda month: 100 * fmean(map(bool, month)), wet),
        "persistence": persistence(means),
        "wind_persistence": persistence(winds),
        "wind_spread": pstdev(every_wind) / fmean(every_wind),
        "wet_after_wet": 100 * fmean([b > 0 for a, b in pairwise(every_wet) if a] or [0]),
        "wet_hours": fmean([hours for hours in every_wet if hours] or [1]),
    }


@pytest.mark.parametrize("name", ["tundra", "temperate", "deep desert", "jungle"])
def test_a_climate_is_like_its_station(name):
    climate, got = CLIMATES[name], measure(months(name))
    for figure in ("high", "low"):
        assert got[figure] == pytest.approx(smooth(getattr(climate, figure)), abs=2)
    for figure in got.keys() - {"high", "low"}:
        ours, real = got[figure], getattr(climate, figure)
        if isinstance(ours, list):
            ours, real = fmean(ours), fmean(real)
        assert ours == pytest.approx(real, rel=0.2), figure


@pytest.mark.parametrize("name", CLIMATES)
def test_every_hour_is_believable(name):
    hours = [air for day in year_of(Pattern(name, 2)) for air in day]
    assert len(hours) == 365 * 24
    for air, following in pairwise(hours):
        assert -70 < air.temperature < 125
        assert abs(following.temperature - air.temperature) <= 12
        assert 0 <= air.wind < 160 and 0 < air.humidity <= 100
        assert air.falling in ("", "snow" if air.temperature <= 33 else "rain")
        assert not (air.sun and air.falling)


def test_it_is_coldest_near_dawn_and_warmest_in_mid_afternoon_with_no_step_at_midnight():
    days = [day for month in months("temperate") for day in month]
    usual = [fmean(day[hour].temperature for day in days) for hour in range(24)]
    assert usual.index(min(usual)) in (5, 6, 7)
    assert usual.index(max(usual)) in (14, 15, 16)
    over = fmean(abs(b[0].temperature - a[23].temperature) for a, b in pairwise(days))
    assert over <= fmean(abs(day[23].temperature - day[22].temperature) for day in days) * 1.2


def test_a_day_has_one_wet_spell_besides_last_nights():
    for day in year_of(Pattern("tundra", 3)):
        assert sum(bool(b.falling and not a.falling) for a, b in pairwise(day)) <= 1


def test_the_sun_burns_only_when_it_is_high():
    def sunny(name, dates):
        days = [sky.day(Pattern(name, 1), date) for date in dates]
        return {hour for day in days for hour, air in enumerate(day) if air.sun}

    assert sunny("deep desert", range(165, 180)) == {9, 10, 11, 12, 13, 14}
    assert sunny("desert", range(31)) == sunny("polar", range(365)) == set()


def test_it_is_6_5_c_colder_for_each_1000_m_above_the_station_and_warmer_adds():
    station = sky.day(Pattern("taiga", 1), 40)
    above = sky.day(Pattern("taiga", 1, altitude=2703 / 0.3048), 40)
    warmer = sky.day(Pattern("taiga", 1, warmer=10), 40)
    for usual, high, warm in zip(station, above, warmer, strict=True):
        assert (usual.altitude, high.altitude) == (2306, 8868)
        assert usual.temperature - high.temperature in (23, 24)
        assert warm.temperature - usual.temperature == 10
    assert sky.day(Pattern("taiga", 1, altitude=0), 40)[0].altitude == 0


@pytest.mark.parametrize("name", ["", "taiga"])
@pytest.mark.parametrize(("high", "low"), [(110, 70), (-10, -20)])
def test_a_gms_high_and_low_hold_all_year_at_any_altitude(name, high, low):
    days = year_of(Pattern(name, 1, altitude=9000, high=high, low=low))
    for extreme, wanted in ((max, high), (min, low)):
        got = [extreme(air.temperature for air in day) for day in days]
        assert fmean(got) == pytest.approx(wanted, abs=1)
        assert all(abs(temperature - wanted) <= 8 for temperature in got)


def test_a_gms_own_weather_is_dry_with_a_light_wind_unless_it_names_a_climate():
    own = Pattern("", 1, high=60, low=40)
    hours = [air for day in year_of(own) for air in day]
    assert not any(air.falling for air in hours)
    assert 3 < fmean(air.wind for air in hours) < 7
    assert sky.latitude(own) == 0

    named = Pattern("peaks", 1, high=60, low=40)
    ours, real = year_of(named), year_of(Pattern("peaks", 1))
    assert [bool(a.falling) for d in ours for a in d] == [bool(a.falling) for d in real for a in d]
    assert fmean(air.wind for day in ours for air in day) == pytest.approx(34, rel=0.2)
    assert sky.latitude(named) == 44.27


def test_any_date_can_be_asked_for_in_any_order():
    pattern, dates = Pattern("steppe", 5), [-(10**6), -366, -1, 0, 1, 10**9]
    first = [sky.day(pattern, date) for date in dates]
    sky.day.cache_clear()
    assert [sky.day(pattern, date) for date in reversed(dates)] == first[::-1]
    assert len({*first, sky.day(Pattern("steppe", 6), 0)}) == len(dates) + 1


def test_the_weather_of_a_stored_seed_never_changes():
    """A table stores only its seed, so a new digest means new weather in games under way."""
    days = [sky.day(Pattern(name, 7), date) for name in CLIMATES for date in range(-30, 365, 30)]
    hours = [(a.temperature, a.wind, a.falling, a.sun, a.humidity) for day in days for a in day]
    assert hashlib.sha256(repr(hours).encode()).hexdigest()[:16] == "3a8dd70d82b699a3"
