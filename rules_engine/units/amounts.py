"""Amounts of food and water. The rules work in rations and US quarts."""

import re
from fractions import Fraction
from typing import NamedTuple

from rules_engine.errors import Refusal
from rules_engine.units.measures import Units
from rules_engine.units.numbers import COUNTS, split_quantity, tidy, unreadable

_LITRE = 1 / Fraction("0.946352946")
_KILOGRAM = 1 / Fraction("0.45359237")
_MEASURES: dict[str, tuple[str, Fraction | int]] = {
    "d day days": ("days", 1),
    "w wk wks week weeks": ("days", 7),
    "fortnight fortnights": ("days", 14),
    "month months": ("days", 30),
    "y yr yrs year years": ("days", 365),
    "ration rations": ("rations", 1),
    "meal meals": ("meals", 1),
    "lb lbs pound pounds": ("pounds", 1),
    "oz ounce ounces": ("pounds", Fraction(1, 16)),
    "kg kgs kilo kilos kilogram kilograms": ("pounds", _KILOGRAM),
    "g gram grams": ("pounds", _KILOGRAM / 1000),
    "qt qts quart quarts": ("quarts", 1),
    "pt pts pint pints": ("quarts", Fraction(1, 2)),
    "gal gals gallon gallons": ("quarts", 4),
    "l ltr litre litres liter liters": ("quarts", _LITRE),
    "ml": ("quarts", _LITRE / 1000),
}
_UNITS = {name: size for names, size in _MEASURES.items() for name in names.split()}
_FITTING = {"food": ("days", "rations", "meals", "pounds"), "water": ("days", "rations", "quarts")}
_EXAMPLES = {
    "food": "10 days, 30 rations, 45 lb, 20 kg or plenty",
    "water": "10 days, 40 quarts, 10 gallons, 40 litres or plenty",
}
_SPELT = {**COUNTS, "a": "1", "an": "1", "half a": "1/2", "half an": "1/2"}
_SPELT_COUNT = re.compile(rf"^(?:{'|'.join(sorted(_SPELT, key=len, reverse=True))})(?= )")
_PADDING = re.compile(r"'s?|\.$| worth| (?:of )?(?:food|water)$| of rations$")


class Amount(NamedTuple):
    number: Fraction
    measure: str
    """`days` for the whole party, `rations` of a day for one, `meals`, `pounds` or `quarts`."""


def parse_amount(text: str, what: str) -> Amount:
    """An amount of `food` or `water`, which may be negative."""
    words = _SPELT_COUNT.sub(lambda count: _SPELT[count[0]], _PADDING.sub("", tidy(text)))
    quantity = split_quantity("0" if words in ("none", "nothing", "empty") else words)
    if quantity:
        number, unit = quantity
        if not unit and not number:
            return Amount(number, "rations" if what == "food" else "quarts")
        if not unit:
            other = "rations or pounds" if what == "food" else "quarts or litres"
            raise Refusal(
                f'"{text.strip()}" could be days of {what} for the whole party, or {other}. '
                f"Say which, as in {_EXAMPLES[what]}."
            )
        measure, size = _UNITS.get(unit, ("", 0))
        if measure in _FITTING[what]:
            return Amount(number * size, measure)
    raise unreadable(text, f"an amount of {what}", _EXAMPLES[what])


def show_amount(number: float, what: str, units: Units) -> str:
    """Rations of food or quarts of water: `30 rations`, `37.9 litres`."""
    unit = "ration" if what == "food" else "quart"
    if what == "water" and units == Units.METRIC:
        number, unit = float(number / _LITRE), "litre"
    if 0 < number < 0.05:
        return f"under 0.1 {unit}s"
    figure = f"{number:,.1f}".removesuffix(".0")
    return f"{figure} {unit}{'' if figure == '1' else 's'}"
