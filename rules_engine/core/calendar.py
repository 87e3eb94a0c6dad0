"""What a table calls each moment: its day, its time of day and its season.

Game time is seconds since the table began, and nothing here changes it.
"""

import math
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from rules_engine.units import DAY, HOUR, MINUTE, show_clock

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
FIRSTS = (0, *accumulate(LENGTHS))
"""The day of the year on which each month begins, from 0."""
DAYS_IN_YEAR = FIRSTS[-1]

NOON = 12 * HOUR
_USUAL_DAYLIGHT = 6 * HOUR, 18 * HOUR


class Calendar(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    offset: int = 0
    """The seconds from the start of Day 1 to the table's first moment."""
    first_date: int = FIRSTS[4]
    """The date of Day 1, in days since some year began. It is 1 May until the GM says otherwise."""
    latitude: float = 0

    def show(self, at: int) -> str:
        """`Day 1, 08:00`."""
        return show_clock(at + self.offset)

    def time_of_day(self, at: int) -> int:
        return (at + self.offset) % DAY

    def day(self, at: int) -> int:
        """The number by which people know it, from 1."""
        return (at + self.offset) // DAY + 1

    def date(self, at: int) -> int:
        """Days since some year began. It goes on counting through later years."""
        return self.first_date + (at + self.offset) // DAY

    def month(self, at: int) -> int:
        """From 0."""
        return bisect_right(FIRSTS, self.date(at) % DAYS_IN_YEAR) - 1

    def show_date(self, at: int) -> str:
        """`1 May`."""
        month = self.month(at)
        return f"{self.date(at) % DAYS_IN_YEAR - FIRSTS[month] + 1} {MONTHS[month]}"

    def twilights(self, at: int) -> tuple[int, int]:
        """That day's dawn and dusk, as times of day."""
        return daylight(self.latitude, self.date(at) % DAYS_IN_YEAR)

    def with_time(self, at: int, time_of_day: int) -> "Calendar":
        """In which that moment is another time of the same day."""
        return replace(self, offset=self.offset + time_of_day - self.time_of_day(at))

    def with_day(self, at: int, day: int) -> "Calendar":
        """In which that moment's day has another number, and the same date."""
        days = day - self.day(at)
        return replace(self, offset=self.offset + days * DAY, first_date=self.first_date - days)

    def with_month(self, at: int, month: int, day: int | None = None) -> "Calendar":
        """Without a day that fits, it is the first, unless it is that month already."""
        if day is None or day > LENGTHS[month]:
            if month == self.month(at):
                return self
            day = 1
        shift = FIRSTS[month] + day - 1 - self.date(at) % DAYS_IN_YEAR
        return replace(self, first_date=self.first_date + shift)

    def next_time(self, time_of_day: int, after: int) -> int:
        """When the clock next shows this."""
        return after + ((time_of_day - self.time_of_day(after)) % DAY or DAY)

    def next_dawn(self, after: int) -> int:
        return self._next_twilight(0, after)

    def next_dusk(self, after: int) -> int:
        return self._next_twilight(1, after)

    def is_dark(self, at: int) -> bool:
        return self.next_dawn(at) < self.next_dusk(at)

    def _next_twilight(self, which: int, after: int) -> int:
        midnight, date = after - self.time_of_day(after), self.date(after)
        today = midnight + daylight(self.latitude, date % DAYS_IN_YEAR)[which]
        if today > after:
            return today
        return midnight + DAY + daylight(self.latitude, (date + 1) % DAYS_IN_YEAR)[which]


def declination(date: int) -> float:
    """How far north of the equator the sun stands, in radians."""
    return -math.radians(23.44) * math.cos(math.tau * (date + 10) / DAYS_IN_YEAR)


@lru_cache(maxsize=4096)
def daylight(latitude: float, date: int) -> tuple[int, int]:
    """Dawn and dusk, to the quarter hour. They are 06:00 and 18:00 if the sun has neither."""
    cosine = -math.tan(math.radians(latitude)) * math.tan(declination(date))
    if abs(cosine) >= 1:
        return _USUAL_DAYLIGHT
    quarter = 15 * MINUTE
    half = round(math.acos(cosine) / math.tau * DAY / quarter) * quarter
    half = min(max(half, quarter), NOON - quarter)
    return NOON - half, NOON + half
