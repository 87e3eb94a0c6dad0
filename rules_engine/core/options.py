"""A hazard's options, read from its annotations.

    temperature: Annotated[Temperature, "Air temperature, such as -20F"]

A field with a sentence in its annotation is an option, and the sentence is its description in
Discord. Its type says how typed text is read: a quantity from this module, a `Literal` of
choices, `bool`, or `int`, `float` or `str` with bounds from `between` or hints from `Suggest`.
The option has the field's name, unless `Called` gives it another.
"""

import types
import typing
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from rules_engine import dice, units
from rules_engine.core.fields import Switch, require_between
from rules_engine.errors import Refusal
from rules_engine.names import MAX_NAME, clean, pick
from rules_engine.units import Units


@dataclass(frozen=True)
class Quantity:
    """How to read a value that people write with a unit."""

    parse: Callable[[str, Units], Any]
    show: Callable[[Any, Units], str]


@dataclass(frozen=True)
class Suggest:
    """What autocomplete offers for an option that takes other text too."""

    values: tuple[str, ...]


@dataclass(frozen=True)
class Called:
    """An option's name, where its field cannot have it: every rule already has a `source`."""

    name: str


def between(low: float, high: float) -> Meta:
    return Meta(ge=low, le=high)


_TIME = Quantity(lambda text, _: units.parse_duration(text), lambda s, _: units.show_duration(s))
_DICE = Quantity(lambda text, _: dice.parse_damage(text)[0].text, lambda text, _: str(text))

Temperature = Annotated[
    float, between(-460, 10_000), Quantity(units.parse_temperature, units.show_temperature)
]
"""°F."""
Degrees = Annotated[float, between(0, 500), Quantity(units.parse_degrees, units.show_degrees)]
"""A difference in °F."""
Distance = Annotated[float, between(0, 1e6), Quantity(units.parse_distance, units.show_distance)]
"""Feet."""
Speed = Annotated[float, between(0, 1000), Quantity(units.parse_speed, units.show_speed)]
"""Miles per hour."""
Duration = Annotated[int, between(1, 100 * units.YEAR), _TIME]
"""Seconds."""
Delay = Annotated[int, between(0, 100 * units.YEAR), _TIME]
"""Seconds, which may be none."""
DiceText = Annotated[str, Meta(max_length=200), _DICE]
"""Dice of damage."""
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Modifier = Annotated[int, between(-100, 100)]


@dataclass(frozen=True)
class Option:
    name: str
    field: str
    """The field that it sets."""
    help: str
    kind: type
    """`bool`, `int`, `float` or `str`."""
    required: bool
    choices: tuple[str, ...]
    suggestions: tuple[str, ...]
    quantity: Quantity | None
    bounds: tuple[float, float] | None

    @classmethod
    def of(cls, field: str, annotation: Any, *, required: bool = False) -> "Option":
        parts = list(_unwrap(annotation))
        base = parts[-1]
        choices = typing.get_args(base) if typing.get_origin(base) is Literal else ()
        hints = (part.values for part in parts if isinstance(part, Suggest))
        bounds = ((p.ge, p.le) for p in parts if isinstance(p, Meta) and p.ge is not None)
        return cls(
            name=next((part.name for part in parts if isinstance(part, Called)), field),
            field=field,
            help=next((part for part in parts if isinstance(part, str)), ""),
            kind=str if choices else base,
            required=required,
            choices=choices,
            suggestions=next(hints, choices),
            quantity=next((part for part in parts if isinstance(part, Quantity)), None),
            bounds=next(((low, high) for low, high in bounds if high is not None), None),
        )

    def parse(self, text: str, table_units: Units, turn: int | None = None) -> Any:
        """A time may be given in turns if `turn` says how many seconds one lasts."""
        if self.choices:
            return pick(text, self.choices, self.name)
        if self.kind is bool:
            return Switch(self.name, self.help).parse(text)
        try:
            value = self._read(text, table_units, turn)
        except Refusal as refusal:
            raise Refusal(f"{self.name}: {refusal}") from None
        if self.bounds and self.quantity and not self.bounds[0] <= value <= self.bounds[1]:
            low, high = (self.quantity.show(bound, table_units) for bound in self.bounds)
            raise Refusal(f'{self.name} must be from {low} to {high}, not "{text}".')
        if self.bounds:
            require_between(self.name, value, *self.bounds)
        return value

    def label(self, text: str) -> str:
        """What `parse` sets aside from dice of damage, such as the `cut` of `2d+1 cut`."""
        return dice.parse_damage(text)[1] if self.quantity is _DICE else ""

    def _read(self, text: str, table_units: Units, turn: int | None) -> Any:
        if self.quantity is _TIME:
            return units.parse_duration(text, turn)
        if self.quantity:
            return self.quantity.parse(text, table_units)
        if self.kind is int:
            return units.parse_whole(text)
        return units.parse_number(text) if self.kind is float else clean(text, "value")


def _unwrap(annotation: Any) -> Iterator[Any]:
    """The metadata of an annotation, outermost first, and last its bare type."""
    origin = typing.get_origin(annotation)
    if origin is Annotated:
        inner, *metadata = typing.get_args(annotation)
        yield from reversed(metadata)
        yield from _unwrap(inner)
    elif origin in (typing.Union, types.UnionType):
        yield from _unwrap(next(a for a in typing.get_args(annotation) if a is not type(None)))
    else:
        yield annotation


MODIFIER = Option.of("modifier", Annotated[Modifier, "Your own bonus or penalty to its rolls"])
INTERVAL = Option.of("interval", Annotated[Duration, "Time between rolls, if not the rule's"])
DURATION = Option.of("duration", Annotated[Duration, "End it after this long, such as 8h"])


@cache
def options_of(kind: type[msgspec.Struct]) -> Mapping[str, Option]:
    """The options that a hazard class declares, in order."""
    declared = (
        Option.of(field.name, field.type, required=field.required)
        for field in msgspec.structs.fields(kind)
    )
    return {option.name: option for option in declared if option.help}
