"""What a character's rules may take for granted in camp, and under running weather."""

from rules_engine.core import Subject
from rules_engine.core.common import IMMERSED, SHELTER
from rules_engine.journey.supplies import on_offer
from rules_engine.journey.way import way_of
from rules_engine.journey.weather import air_around


def is_camped(c: Subject) -> bool:
    return (way := way_of(c)) is not None and way.is_camped


def in_camp(c: Subject) -> bool:
    """Whether they are by a journey's camp fire or stove, which it has whatever its shelter."""
    return is_camped(c) and not c.marked(IMMERSED)


def is_under_cover(c: Subject) -> bool:
    """In camp, in a tent or better, where someone can be warmed through."""
    return c[SHELTER] not in ("none", "windbreak") and in_camp(c)


def has_water(c: Subject) -> bool:
    return on_offer(c, "water") != 0


def water_to_hand(c: Subject) -> float:
    """The share of their need that they have, without the GM having to say so."""
    counted = on_offer(c, "water")
    return float(air_around(c) is not None) if counted is None else counted
