import pytest

from rules_engine.errors import Refusal
from rules_engine.units import (
    Units,
    parse_degrees,
    parse_distance,
    parse_speed,
    parse_temperature,
    show_degrees,
    show_distance,
    show_speed,
    show_temperature,
)

IMPERIAL, METRIC = Units.IMPERIAL, Units.METRIC


@pytest.mark.parametrize("units", Units)
@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (parse_temperature, "-20F", -20),
        (parse_temperature, "−29 °C", -20.2),
        (parse_temperature, "-4,5c", 23.9),
        (parse_temperature, "–40\u00a0ºC", -40),
        (parse_temperature, "10℃", 50),
        (parse_temperature, "10 C°", 50),
        (parse_temperature, "minus 5 degrees Celsius", 23),
        (parse_temperature, "90 deg. F", 90),
        (parse_temperature, "273.15 K", 32),
        (parse_temperature, "-273.15C", -459.67),
        (parse_degrees, "10°C", 18),
        (parse_degrees, "-500F", -500),
        (parse_distance, "35ft", 35),
        (parse_distance, "35’", 35),
        (parse_distance, "5'6\"", 5.5),
        (parse_distance, "10,000 ft", 10_000),
        (parse_distance, "3 yds.", 9),
        (parse_distance, "4 hexes", 12),
        (parse_distance, "30,48 m", 100),
        (parse_distance, "1.609344 KM", 5280),
        (parse_distance, "½ mile", 2640),
        (parse_speed, "20mph", 20),
        (parse_speed, "20 m.p.h.", 20),
        (parse_speed, "20 miles an hour", 20),
        (parse_speed, "16.09344 km/h", 10),
        (parse_speed, "16.09344kph", 10),
        (parse_speed, "4.4704 m/s", 10),
        (parse_speed, "1609.344 knots", 1852),
    ],
)
def test_a_value_with_its_unit_converts_exactly_at_any_table(parse, text, value, units):
    assert parse(text, units) == value


@pytest.mark.parametrize(
    ("parse", "text", "imperial", "metric"),
    [
        (parse_temperature, "-20", -20, -4),
        (parse_temperature, "10°", 10, 50),
        (parse_degrees, "10 degrees", 10, 18),
        (parse_distance, "381", 381, 1250),
        (parse_speed, "16.09344", 16.09344, 10),
    ],
)
def test_a_bare_value_is_in_the_tables_units(parse, text, imperial, metric):
    assert (parse(text, IMPERIAL), parse(text, METRIC)) == (imperial, metric)


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (parse_temperature, "-460F", "absolute zero"),
        (parse_temperature, "-274C", "absolute zero"),
        (parse_temperature, "cold", "not a temperature"),
        (parse_temperature, "20 mph", "not a temperature"),
        (parse_temperature, "10-20", "not a temperature"),
        (parse_distance, "-5 ft", "negative"),
        (parse_distance, "10.000 m", "could mean"),
        (parse_distance, "3 parsecs", "not a distance"),
        (parse_speed, "-5", "negative"),
        (parse_speed, "20 ft", "not a speed"),
        (parse_speed, "20 m/h", "not a speed"),
    ],
)
def test_a_refused_measure_gets_its_reason(parse, text, cause):
    with pytest.raises(Refusal, match=cause):
        parse(text, IMPERIAL)


@pytest.mark.parametrize(
    ("show", "value", "imperial", "metric"),
    [
        (show_temperature, -20, "-20°F (-29°C)", "-28.9°C (-20°F)"),
        (show_temperature, 23.7, "23.7°F (-5°C)", "-4.6°C (24°F)"),
        (show_temperature, 31.99, "32°F (0°C)", "0°C (32°F)"),
        (show_degrees, 18, "18°F (10°C)", "10°C (18°F)"),
        (show_distance, 3, "3 ft (0.9 m)", "0.9 m (3 ft)"),
        (show_distance, 10_000, "10,000 ft (3,048 m)", "3,048 m (10,000 ft)"),
        (show_distance, 52_800, "10 miles (16 km)", "16.1 km (10 miles)"),
        (show_speed, 20, "20 mph (32 km/h)", "32.2 km/h (20 mph)"),
    ],
)
def test_both_units_are_shown_with_the_tables_first(show, value, imperial, metric):
    assert (show(value, IMPERIAL), show(value, METRIC)) == (imperial, metric)


@pytest.mark.parametrize(
    ("text", "imperial", "metric"),
    [
        ("20 below", -20, -4),
        ("20 degrees below zero", -20, -4),
        ("negative 20", -20, -4),
        ("20F below", -20, -20),
        ("20 below zero Celsius", -4, -4),
        ("10 above", 10, 50),
        ("10 below freezing", 22, 14),
    ],
)
def test_a_temperature_may_be_counted_from_zero_or_from_freezing(text, imperial, metric):
    assert [parse_temperature(text, units) for units in (IMPERIAL, METRIC)] == [imperial, metric]


@pytest.mark.parametrize("text", ["-20 below", "20 below normal", "20F below C", "below"])
def test_below_is_refused_where_it_is_unclear(text):
    with pytest.raises(Refusal, match=f'"{text}" is not a temperature'):
        parse_temperature(text, IMPERIAL)
