"""Renaming the present moment. Nothing is run, and nothing is lost."""

from functools import partial

from msgspec.structs import replace

from rules_engine.core import Subject
from rules_engine.core.calendar import MONTHS, Calendar
from rules_engine.core.fields import require_between
from rules_engine.errors import Refusal
from rules_engine.game.play import Play
from rules_engine.journey.travel import Journey, progress_of
from rules_engine.journey.weather import Weather
from rules_engine.names import fold, pick
from rules_engine.units.time import parse_time_of_day

MAX_DAY = 100_000
_DAWN = ("dawn", "sunrise", "daybreak", "first light")
_DUSK = ("dusk", "sunset", "sundown", "nightfall")
_NUMBERED = {f"{n + 1:0{width}}": n for n in range(len(MONTHS)) for width in (1, 2)}


def month_named(typed: str) -> int:
    """From 0."""
    if typed.strip() in _NUMBERED:
        return _NUMBERED[typed.strip()]
    return MONTHS.index(pick(typed, MONTHS, "month"))


def next_named(calendar: Calendar, typed: str, after: int) -> int:
    """When it is next that time of day."""
    if fold(typed) in _DAWN:
        return calendar.next_dawn(after)
    if fold(typed) in _DUSK:
        return calendar.next_dusk(after)
    return calendar.next_time(parse_time_of_day(typed), after)


def rename(
    play: Play, time: str | None = None, day: int | None = None, month: str | None = None
) -> None:
    """A day alone is only a count. With a month that it fits, it is the date as well."""
    play.require_gm("set the time")
    calendar, now = play.table.calendar, play.table.now
    if time is None and day is None and month is None:
        raise Refusal("Say what to set: time:, day: or month:.")
    if day is not None:
        require_between("day", day, 1, MAX_DAY)
        calendar = calendar.with_day(now, day)
    if month is not None:
        calendar = calendar.with_month(now, month_named(month), day)
    if time is not None:
        moment = next_named(calendar, time, now - calendar.time_of_day(now) - 1)
        calendar = calendar.with_time(now, calendar.time_of_day(moment))
    play.did(f"set the time to {calendar.show(now)}, {calendar.show_date(now)}")
    _adopt(play, calendar)


def set_month(play: Play, typed: str) -> None:
    """Today becomes its first day, unless it is that month already."""
    _adopt(play, play.table.calendar.with_month(play.table.now, month_named(typed)))


def _adopt(play: Play, calendar: Calendar) -> None:
    table, stage, now = play.table, play.stage, play.table.now
    old, table.calendar = table.calendar, calendar
    stage.refresh()
    if (old.date(now), old.time_of_day(now)) == (calendar.date(now), calendar.time_of_day(now)):
        return
    if weather := table.backdrop(Weather):
        stage.revise(stage.record_of(weather), weather)
    replan_journey(play)


def replan_journey(play: Play) -> None:
    """Fit the present day of any journey to a calendar that has changed."""
    if journey := play.table.backdrop(Journey):
        play.stage.apply(play.table.party, partial(_replan, journey), journey.hazard_id)


def _replan(journey: Journey, party: Subject) -> None:
    """A march that has begun keeps its hours, and the day ends at the first dawn that allows."""
    calendar, now = party.world.calendar, party.now
    old = progress_of(party).at(now)
    new, dawn = old.planned(journey, calendar), calendar.next_dawn(now)
    if old.starts < now:
        if journey.night:
            ends = dawn if calendar.is_dark(now) else now
        else:
            ends = min(new.ends, dawn) if old.stops <= dawn else new.ends
            ends = ends if ends >= old.stops else calendar.next_dawn(old.stops - 1)
        new = replace(old, ends=max(ends, old.stops))
    party.put(new)
    journey.notice(party)
