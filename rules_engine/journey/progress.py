"""How far a journey has got, and the hours of its present day."""

from msgspec.structs import replace

from rules_engine.core import Condition
from rules_engine.core.calendar import NOON, Calendar
from rules_engine.core.events import Vigour
from rules_engine.journey.way import Travelling
from rules_engine.units import DAY, HOUR

FEET_IN_A_MILE = 5280
MILE = FEET_IN_A_MILE * HOUR
"""Distances are feet an hour times seconds. Being whole, many short advances equal a long one."""
SLEEP = 8 * HOUR
_SHORTEST_DAY = 12 * HOUR


class Progress(Condition, frozen=True, kw_only=True):
    """The party's record. It stays once the journey is over, until the next one."""

    day: int = 1
    gone: int = 0
    gone_before: int = 0
    """As this day began."""
    speed: int = 0
    """In feet an hour, from the time `since`."""
    since: int = 0
    began: int = 0
    starts: int = 0
    """When the day's march does."""
    stops: int = 0
    ends: int = 0
    camped: int | None = None
    """How long after its start the march was given up."""
    is_done: bool = False
    """Whether the march's hours are over."""
    stalled: int = 0
    """Days in a row with no progress."""
    arrived: bool = False
    vigour: Vigour = ()

    dates = ("since", "began", "starts", "stops", "ends")

    def at(self, now: int) -> "Progress":
        return replace(self, gone=self.gone + self.speed * (now - self.since), since=now)

    def miles(self, now: int) -> float:
        return self.at(now).gone / MILE

    def planned(self, way: Travelling, calendar: Calendar) -> "Progress":
        """With the hours of the day that began at `began`. They owe nothing to what befalls it."""
        began, march = self.began, way.hours * HOUR
        ends = day_end(way, calendar, began, first=self.day == 1)
        starts = _set_out(way, calendar, began, first=self.day == 1)
        rest = min(SLEEP, DAY - march) if self.day == 1 and not way.night else 0
        return replace(self, starts=starts, stops=min(starts + march, ends - rest), ends=ends)


def day_end(way: Travelling, calendar: Calendar, began: int, *, first: bool = False) -> int:
    """The next dawn, or the end of a night's march that runs past it."""
    dawn = calendar.next_dawn(began + (SLEEP + HOUR if first else _SHORTEST_DAY))
    if not way.night:
        return dawn
    starts = _set_out(way, calendar, began, first=first)
    in_the_small_hours = calendar.time_of_day(starts) < NOON
    dawn = dawn if in_the_small_hours else calendar.next_dawn(starts)
    return max(dawn, starts + way.hours * HOUR)


def _set_out(way: Travelling, calendar: Calendar, began: int, *, first: bool) -> int:
    is_evening = calendar.time_of_day(began) >= NOON
    if not way.night or ((first or is_evening) and calendar.is_dark(began)):
        return began
    return calendar.next_dusk(began - 1)
