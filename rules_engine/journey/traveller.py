"""What a ruleset may say of its travellers. These defaults are for those that say nothing."""

from typing import NamedTuple

from rules_engine.core import Ruleset, Subject, overridable
from rules_engine.journey.way import Travelling


class Provender(NamedTuple):
    rations: float = 0
    """Each is a day's food for one ordinary person."""
    quarts: float = 0


class Intake(NamedTuple):
    """The share of their full need that someone has had, from 0 to 1."""

    food: float
    water: float


# Food and water


@overridable
def pounds_in_a_ration(rules: Ruleset) -> float:
    return 1.5


@overridable
def daily_need(c: Subject) -> Provender:
    return Provender(1, 4)


@overridable
def after_meal(c: Subject, meal: Intake) -> None:
    """Runs in a tick every 8 h, for as long as any supply is counted."""


@overridable
def after_day(c: Subject, day: Intake) -> None:
    """Runs after every third meal, with the mean of the three."""


def days_high(c: Subject) -> float | None:
    """In °F, if the weather or any heat that they are in says."""
    highs = (c.world.hazards[number].high for number in c.exposed)
    return max((high for high in highs if high is not None), default=None)


# The road


@overridable
def has_paces(rules: Ruleset) -> bool:
    return False


@overridable
def can_forage(rules: Ruleset) -> bool:
    return False


@overridable
def take_the_road(c: Subject) -> None:
    """Runs when they join a journey: the place to put a condition that follows it from then on."""


@overridable
def walking_speed(c: Subject, way: Travelling) -> float:
    """In miles an hour, as they are now. It rolls nothing and changes nothing."""
    return 3 * way.ground.going


@overridable
def is_worn_out(c: Subject) -> bool:
    """Whether a careful party stops for them."""
    for pool in c.ruleset.pools.values():
        if pool.shown(c) and (full := pool.maximum(c)):
            now = pool.current(c)
            if 2 * now >= full if pool.rising else 3 * now < full:
                return True
    return False


@overridable
def forage(c: Subject, way: Travelling) -> Provender:
    """Runs in a tick once a day, and may roll. In a layover they have had the whole day for it."""
    return Provender()


@overridable
def get_wet(c: Subject) -> None:
    """Runs in every review while rain falls on them, so a second run must change nothing."""
