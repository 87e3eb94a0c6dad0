"""What a character's rules may take for granted in camp, and under running weather."""

from rules_engine.core import Subject
from rules_engine.core.common import IMMERSED
from rules_engine.journey.supplies import on_offer
from rules_engine.journey.way import way_of
from rules_engine.journey.weather import air_around


def in_camp(c: Subject) -> bool:
    """Whether they are in a journey's camp, which has a fire or a stove whatever its shelter."""
    way = way_of(c)
    return way is not None and way.is_camped and not c.marked(IMMERSED)


def water_to_hand(c: Subject) -> float:
    """The share of their need that they have, without the GM having to say so."""
    counted = on_offer(c, "water")
    return float(air_around(c) is not None) if counted is None else counted
