"""Temperatures, distances and speeds. A bare number is in the table's units."""

import re
from enum import StrEnum
from fractions import Fraction

from rules_engine.errors import Refusal
from rules_engine.units.numbers import NUMBER, split_quantity, tidy, unreadable, value_of


class Units(StrEnum):
    IMPERIAL = "imperial"
    METRIC = "metric"


def _spellings(sizes: dict[str, Fraction | int]) -> dict[str, Fraction]:
    return {name: Fraction(size) for names, size in sizes.items() for name in names.split()}


_ABSOLUTE_ZERO = Fraction("-459.67")
_FREEZING = Fraction(32)
_CELSIUS = Fraction(9, 5)
_METRE = 1 / Fraction("0.3048")
_MILE = 5280
_KPH = 1000 * _METRE / _MILE

# Each scale's degree, and its zero, in °F.
_SCALES = {
    **dict.fromkeys(("f", "fahrenheit", "farenheit"), (Fraction(1), Fraction(0))),
    **dict.fromkeys(("c", "celsius", "celcius", "centigrade"), (_CELSIUS, _FREEZING)),
    **dict.fromkeys(("k", "kelvin", "kelvins"), (_CELSIUS, _ABSOLUTE_ZERO)),
}
_FEET = _spellings(
    {
        'in inch inches "': Fraction(1, 12),
        "ft foot feet '": 1,
        "y yd yds yard yards hex hexes": 3,
        "fathom fathoms": 6,
        "mi mile miles": _MILE,
        "league leagues": 3 * _MILE,
        "cm centimetre centimetres centimeter centimeters": _METRE / 100,
        "m metre metres meter meters": _METRE,
        "km kilometre kilometres kilometer kilometers": _METRE * 1000,
    }
)
_MPH = _spellings({"mph": 1, "kph kmh kmph": _KPH, "kn kt kts knot knots": _KPH * 1852 / 1000})
_PER_HOUR = _spellings({"h hr hour": 1, "s sec second": 3600})

_DEGREE_WORD = re.compile(r"^(?:°|deg(?:rees?|s)?\.?) ?| ?°$")
_FROM_A_MARK = re.compile(r"([0-9.].*?) ?(below|above)(?: (zero|0|freezing))?( .+)?")
_FEET_AND_INCHES = re.compile(
    rf"""([0-9]+) ?(?:'|ft|foot|feet) ?({NUMBER}) ?(?:"|''|in|inch|inches)?"""
)
_PER = re.compile(r" ?/ ?| (?:per|an?) ")


def parse_temperature(text: str, units: Units) -> float:
    """A temperature in °F, from `-20F`, `minus 5 C`, `20 below` or `5 above freezing`."""
    words, mark = tidy(text), ""
    if spoken := _FROM_A_MARK.fullmatch(words):
        amount, side, mark, scale = spoken.groups("")
        words = f"{'-' * (side == 'below')}{amount}{scale}"
    degrees, zero = _read_degrees(text, words, units)
    if mark == "freezing":
        zero = _FREEZING
    if zero + degrees < _ABSOLUTE_ZERO:
        raise Refusal(
            f'"{text.strip()}" is below absolute zero, -459.67°F (-273.15°C). '
            "Give a warmer temperature."
        )
    return float(zero + degrees)


def parse_degrees(text: str, units: Units) -> float:
    """A difference between temperatures, in °F: 10°C is 18."""
    return float(_read_degrees(text, tidy(text), units)[0])


def _read_degrees(text: str, words: str, units: Units) -> tuple[Fraction, Fraction]:
    """How far the value is above its scale's zero, and where that zero is, both in °F."""
    if quantity := split_quantity(re.sub("^(?:minus|negative) ", "-", words)):
        value, unit = quantity
        scale = _DEGREE_WORD.sub("", unit.rstrip(".")) or ("c" if units == Units.METRIC else "f")
        if scale in _SCALES:
            degree, zero = _SCALES[scale]
            return value * degree, zero
    raise unreadable(text, "a temperature", "-20F or -29C")


def parse_distance(text: str, units: Units) -> float:
    """A distance in feet. A hex is a yard."""
    tidied = tidy(text)
    if height := _FEET_AND_INCHES.fullmatch(tidied):
        return float(value_of(height[1]) + value_of(height[2]) / 12)
    if quantity := split_quantity(tidied):
        value, unit = quantity
        if size := _FEET.get(unit.rstrip(".") or ("m" if units == Units.METRIC else "ft")):
            return _not_negative(value * size, "distance")
    raise unreadable(text, "a distance", "35 ft, 12 yd, 10 m, 2 km or 3 miles")


def parse_miles(text: str, units: Units) -> float:
    """The length of a journey, where a bare number is miles or kilometres."""
    if (quantity := split_quantity(tidy(text))) and not quantity[1]:
        text += " km" if units == Units.METRIC else " miles"
    return parse_distance(text, units) / _MILE


def parse_speed(text: str, units: Units) -> float:
    """A speed in miles an hour."""
    if quantity := split_quantity(tidy(text)):
        value, unit = quantity
        if size := _speed_unit(
            unit.replace(".", "") or ("kph" if units == Units.METRIC else "mph")
        ):
            return _not_negative(value * size, "speed")
    raise unreadable(text, "a speed", "20 mph, 30 km/h, 8 m/s or 15 knots")


def _speed_unit(unit: str) -> Fraction | None:
    match _PER.split(unit):
        case ["m", "h" | "hr"]:
            return None  # More likely meant as miles than as metres.
        case [length, time] if length in _FEET and time in _PER_HOUR:
            return _FEET[length] * _PER_HOUR[time] / _MILE
    return _MPH.get(unit)


def _not_negative(value: Fraction, what: str) -> float:
    if value < 0:
        raise Refusal(f"A {what} cannot be negative. Leave out the minus sign.")
    return float(value)


def show_temperature(fahrenheit: float, units: Units) -> str:
    """`-20°F (-29°C)`, with the table's units first."""
    return _both(units, (fahrenheit, "°F"), ((fahrenheit - 32) / _CELSIUS, "°C"))


def show_degrees(fahrenheit: float, units: Units) -> str:
    """A difference between temperatures: `18°F (10°C)`."""
    return _both(units, (fahrenheit, "°F"), (fahrenheit / _CELSIUS, "°C"))


def show_distance(feet: float, units: Units) -> str:
    """`35 ft (11 m)`. Miles and kilometres take over above the height of any mountain."""
    if feet >= 6 * _MILE:
        return _both(units, (feet / _MILE, " miles"), (feet / _METRE / 1000, " km"))
    return _both(units, (feet, " ft"), (feet / _METRE, " m"))


def show_miles(miles: float, units: Units) -> str:
    """In the table's units alone: `150 miles`, `8.5 km`."""
    value, unit = (miles / _KPH, "km") if units == Units.METRIC else (miles, "miles")
    figure = _figure(value, 0 if value >= 100 else 1)
    return f"{figure} {unit.removesuffix('s') if figure == '1' else unit}"


def show_speed(mph: float, units: Units) -> str:
    """`20 mph (32 km/h)`."""
    return _both(units, (mph, " mph"), (mph / _KPH, " km/h"))


def _both(units: Units, imperial: tuple[float, str], metric: tuple[float, str]) -> str:
    """The table's own figure to a tenth; the other whole, unless it is a small length or speed."""
    (own, own_unit), (other, other_unit) = (
        (metric, imperial) if units == Units.METRIC else (imperial, metric)
    )
    places = 0 if abs(other) >= 10 or other_unit.startswith("°") else 1
    return f"{_figure(own, 1)}{own_unit} ({_figure(other, places)}{other_unit})"


def _figure(value: float, places: int) -> str:
    return f"{float(value):z,.{places}f}".removesuffix(".0")
