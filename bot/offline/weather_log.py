"""Each hour's weather, worked out from the versions of it that have been committed."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from rules_engine.core import Air
from rules_engine.core.calendar import Calendar
from rules_engine.core.events import Told
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Table
from rules_engine.journey.weather import Weather
from rules_engine.store import Change
from rules_engine.units import HOUR


class _Version(NamedTuple):
    since: int
    weather: Weather | None
    calendar: Calendar


class WeatherLog:
    def __init__(self) -> None:
        self._versions: dict[int, list[_Version]] = {}

    def note(self, change: Change) -> None:
        """Only a deed alters the weather, and the clock may have gone on since in the same step."""
        table = change.record.table
        deeds = [entry.at for entry in change.entries if _is_deed(entry)]
        since = min([*deeds[-1:], table.now])
        weather = table.backdrop(Weather)
        weather = weather and replace(weather, air=Air(), peak=0)
        versions = self._versions.setdefault(table.id, [])
        while versions and versions[-1].since >= since:
            versions.pop()
        if not versions or versions[-1][1:] != (weather, table.calendar):
            versions.append(_Version(since, weather, table.calendar))

    def hours(self, table: Table) -> list[dict[str, Any]]:
        """From each start, leaving out any time for which it was stopped."""
        versions = self._versions.get(table.id, [])
        ends = [*(version.since for version in versions[1:]), table.now + 1]
        rows: list[dict[str, Any]] = []
        due = None
        for (since, weather, calendar), end in zip(versions, ends, strict=False):
            due = None if weather is None else since if due is None else due
            while weather and due is not None and due < end:
                air = weather.air_at(calendar, due)
                figures = {"temperature_f": air.temperature, "wind_mph": air.wind}
                rows.append({"at_s": due, **figures, "falling": air.falling})
                due += HOUR
        return rows


def _is_deed(entry: Entry) -> bool:
    is_the_tables = entry.quiet and not entry.character and not entry.hazard_id
    return is_the_tables and all(isinstance(event, Told) and event.aside for event in entry.events)
