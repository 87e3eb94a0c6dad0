"""Pictures as plain data. `bot.render` says what to draw, and `bot.worker.studio` draws it.

Only `body_map` and `chart` import Pillow and matplotlib, and nothing imports those two until a
picture is wanted, so an idle bot carries neither.
"""

from enum import Enum, auto
from typing import ClassVar

from msgspec import Struct

from rules_engine.core import Harm


class Figure(Struct, frozen=True):
    caption: str
    harms: tuple[Harm, ...]
    """Each on a part that `anatomy` knows."""


class BodyMap(Struct, frozen=True, tag=True):
    figures: tuple[Figure, ...]

    ROOM: ClassVar[int] = 4


class Line(Enum):
    MAIN = auto()
    LESSER = auto()
    GRAVE = auto()


class Trend(Struct, frozen=True):
    name: str
    """Empty where the caption says it all."""
    line: Line
    steps: tuple[tuple[float, float], ...]
    """Each value holds until the next."""
    ending: str
    """The last value, as it is written beside the line."""
    band: tuple[tuple[float, float], ...] = ()
    """The low and the high at each step. A line that has them runs straight from step to step."""


Axis = tuple[tuple[float, str], ...]
"""Ticks with their labels. The first and the last are its ends."""


class Plot(Struct, frozen=True):
    caption: str
    trends: tuple[Trend, ...]
    across: Axis
    up: Axis


class Chart(Struct, frozen=True, tag=True):
    title: str
    plots: tuple[Plot, ...]

    ROOM: ClassVar[int] = 6


class Picture(Struct, frozen=True):
    name: str
    alt: str
    shows: BodyMap | Chart
    note: str = ""
    """A line for the message, which is added only if the picture goes with it."""
    png: bytes = b""
    """Empty until it is drawn."""
