"""A character's doses as a ledger, and what will be left of them later."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules_engine.core import Subject
from rules_engine.core.extras import Course, Ledger, Page
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.rulesets.gurps.radiation import points
from rules_engine.rulesets.gurps.radiation.doses import (
    DAILY_DROP,
    FIRST_DROP,
    RADS,
    Dose,
    accumulated,
    exact,
)
from rules_engine.rulesets.gurps.radiation.exposure import Intake
from rules_engine.rulesets.gurps.radiation.settings import called, measured
from rules_engine.units import DAY, show_number


@dataclass(frozen=True, slots=True)
class Row:
    """One dose. Its times are game times."""

    hazard_id: int
    origin: str
    taken: int
    count: int
    """More than 1 for the sum of old doses, of which `taken` dates the first."""
    rads: float
    left: float
    floor: float
    next_drop: int | None
    last_drop: int | None


@dataclass(frozen=True, slots=True)
class OpenRow:
    """What has been taken from a field and not yet entered as a dose."""

    hazard_id: int
    origin: str
    rads: float
    rate: float
    closes: int | None


def rows(c: Subject) -> list[Row]:
    """Their doses, oldest first."""
    return [_row(c, dose) for dose in c.all(Dose)]


def _row(c: Subject, dose: Dose) -> Row:
    floor, first, last = dose.floor(c), None, None
    if timer := c.timer(dose.heal):
        first = c.now + timer.remaining
        last = first + (_drops_left(c, dose) - 1) * DAY
    return Row(
        dose.hazard_id,
        dose.origin,
        dose.taken,
        dose.count,
        dose.rads,
        dose.left,
        floor,
        first,
        last,
    )


def open_rows(c: Subject) -> list[OpenRow]:
    return [_open_row(c, intake) for intake in c.all(Intake)]


def _open_row(c: Subject, intake: Intake) -> OpenRow:
    timer = c.timer(intake.reckon)
    closes = c.now + timer.remaining if timer else None
    return OpenRow(intake.hazard_id, intake.origin, exact(intake.so_far(c)), intake.rate, closes)


def dose_at(c: Subject, when: int) -> float:
    """The accumulated dose at a game time from now on, if they take no more."""
    return dose_course(c)(when)


def dose_course(c: Subject) -> Callable[[int], float]:
    """`dose_at` for asking of many times. Each dose's dates are worked out once."""
    firsts = [(dose, _row(c, dose).next_drop) for dose in c.all(Dose)]
    firsts += [(dose, dose.taken + FIRST_DROP if c.alive else None) for dose in _pending(c)]

    def at(when: int) -> float:
        drops = ((dose, 0 if first is None else _drops(first, when)) for dose, first in firsts)
        return exact(sum(dose.after_drops(c, count) for dose, count in drops))

    return at


def healed_by(c: Subject) -> int | None:
    """The game time of the last drop in the accumulated dose, if they take no more."""
    ends = [row.last_drop for row in rows(c) if row.last_drop]
    for dose in _pending(c) if c.alive else ():
        if drops := _drops_left(c, dose):
            ends.append(dose.taken + FIRST_DROP + (drops - 1) * DAY)
    return max(ends, default=None)


def _pending(c: Subject) -> list[Dose]:
    """The doses that what they have taken from fields will be entered as."""
    return [
        Dose.fresh(0, c.now + intake.rest_of_the_day(c), "", exact(intake.so_far(c)))
        for intake in c.all(Intake)
        if not points.on_points(c)
    ]


def _drops_left(c: Subject, dose: Dose) -> int:
    return math.ceil(exact((dose.left - dose.floor(c)) / DAILY_DROP))


def _drops(first: int, when: int) -> int:
    return max((when - first) // DAY + 1, 0)


def points_at(c: Subject, when: int) -> int:
    """RP at a game time from now on, if they take no more (RP-08)."""
    timer = c.timer(points.PointsRecovery().regain)
    days = _drops(c.now + timer.remaining, when) if timer else 0
    return min(points.rp(c) + days * points.daily_recovery(c), points.max_rp(c))


def points_restored(c: Subject) -> int | None:
    """The game time at which RP will be back at its maximum, if they take no more (RP-08)."""
    timer = c.timer(points.PointsRecovery().regain)
    if timer is None:
        return None
    days = math.ceil((points.max_rp(c) - points.rp(c)) / points.daily_recovery(c))
    return c.now + timer.remaining + (days - 1) * DAY


# In words


def _page(c: Subject) -> Page:
    totals = [_points(c)] if points.RP.matters(c) else []
    if accumulated(c):
        totals.append(_total(c))
    lines = [(row.hazard_id, _dose(c, row)) for row in rows(c)]
    lines += [(row.hazard_id, _intake(c, row)) for row in open_rows(c)]
    return Page(" ".join(totals) or "no dose.", lines, _course(c))


def _course(c: Subject) -> Course | None:
    if end := points_restored(c):
        return Course(points.RP.label(c), partial(points_at, c), end)
    return Course(RADS.label(c), dose_course(c), end) if (end := healed_by(c)) else None


def _day(c: Subject, time: int) -> str:
    return f"Day {c.world.calendar.day(time)}"


def _total(c: Subject) -> str:
    text = f"{measured(c.world, accumulated(c))} in all"
    if last := healed_by(c):
        text += f"; with no more, {show_number(dose_at(c, last))} on {_day(c, last)}"
    return f"{text}."


def _dose(c: Subject, row: Row) -> str:
    what = row.origin if row.count == 1 else f"and after, {row.count:,} doses"
    text = (
        f"{_day(c, row.taken)}, {what}: {measured(c.world, row.rads)}, {show_number(row.left)} left"
    )
    if row.next_drop is None or row.last_drop is None:
        return f"{text} for good."
    if row.next_drop == row.last_drop:
        return f"{text}. Heals to {show_number(row.floor)} on {_day(c, row.last_drop)}."
    start = f" from {_day(c, row.next_drop)}" if row.left == row.rads else ""
    return f"{text}. Heals{start} to {show_number(row.floor)} by {_day(c, row.last_drop)}."


def _intake(c: Subject, row: OpenRow) -> str:
    rate = f", at {show_number(row.rate)} an hour" if row.rate else ""
    closes = f" Dose check on {c.world.calendar.show(row.closes)}." if row.closes else ""
    return f"Now, {row.origin}: {measured(c.world, row.rads)} so far{rate}.{closes}"


def _points(c: Subject) -> str:
    text = points.RP.reading(c)
    if odd := points.carried(c):
        text += f", with {measured(c.world, odd)} towards the next point"
    if restored := points_restored(c):
        text += f"; with no more, back to full on {_day(c, restored)}"
    return f"{text}."


GURPS.ledger = Ledger(lambda world: f"{called(world)} ledger", _page)
