"""What a ruleset may say of its travellers. These defaults are for those that say nothing."""

from typing import NamedTuple

from rules_engine.core import Pool, Ruleset, Subject, overridable
from rules_engine.core.ruleset import never_lent
from rules_engine.journey.way import Pace, Travelling


class Provender(NamedTuple):
    rations: float = 0
    """Each is a day's food for one ordinary person."""
    quarts: float = 0


class Intake(NamedTuple):
    """The share of their full need that someone has had, from 0 to 1."""

    food: float
    water: float


# Food and water


@never_lent
def pounds_in_a_ration(rules: Ruleset) -> float:
    return 1.5


@never_lent
def daily_need(c: Subject) -> Provender:
    return Provender(1, 4)


@never_lent
def after_meal(c: Subject, meal: Intake) -> None:
    """Runs in a tick every 8 h, for as long as any supply is counted."""


@never_lent
def after_day(c: Subject, day: Intake) -> None:
    """Runs after every third meal, with the mean of the three."""


def days_high(c: Subject) -> float | None:
    """In °F, if the weather or any heat that they are in says."""
    highs = (c.world.hazards[number].high for number in c.exposed)
    return max((high for high in highs if high is not None), default=None)


# The road


@never_lent
def has_paces(rules: Ruleset) -> bool:
    return False


@never_lent
def pace(c: Subject, way: Travelling) -> Pace:
    """The one that they can keep, which may be slower than the one that was chosen."""
    return way.pace


@never_lent
def can_forage(rules: Ruleset) -> bool:
    return False


@never_lent
def take_the_road(c: Subject) -> None:
    """Runs when they join a journey: the place to put a condition that follows it from then on."""


@never_lent
def walking_speed(c: Subject, way: Travelling) -> float:
    """In miles an hour, as they are now. It rolls nothing and changes nothing."""
    return 3 * way.ground.going


@never_lent
def is_worn_out(c: Subject) -> bool:
    """Whether a careful party stops for them."""
    return has_a_low_pool(c)


def has_a_low_pool(c: Subject, besides: Pool | None = None) -> bool:
    pools = (pool for pool in c.ruleset.pools.values() if not besides or pool.key != besides.key)
    return any(pool.shown(c) and pool.is_low(c, pool.current(c)) for pool in pools)


@never_lent
def forage(c: Subject, way: Travelling) -> Provender:
    """Runs in a tick once a day, and may roll. In a layover they have had the whole day for it."""
    return Provender()


@overridable
def get_wet(c: Subject) -> None:
    """Runs in every review while rain falls on them, so a second run must change nothing."""
