"""Weather that runs by itself, and the GM's word over it."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rules_engine.core import Air, Backdrop, Priority, Subject, tick
from rules_engine.core.air import Falling
from rules_engine.core.calendar import Calendar
from rules_engine.core.common import IMMERSED, SHELTER
from rules_engine.core.context import Blow
from rules_engine.core.events import Outlook
from rules_engine.journey import sky, traveller
from rules_engine.journey.way import Travelling
from rules_engine.units import HOUR

_ROOFLESS = ("none", "windbreak")


class Spell(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The GM's word for a while. What it leaves out goes on as it would have."""

    since: int
    until: int
    temperature: int | None = None
    wind: int | None = None
    falling: Falling | None = None

    def over(self, air: Air) -> Air:
        temperature = air.temperature if self.temperature is None else self.temperature
        usual: Falling = air.falling and ("snow" if temperature <= sky.SNOWS_UP_TO else "rain")
        falling = usual if self.falling is None else self.falling
        wind = air.wind if self.wind is None else self.wind
        sun = air.sun and not falling
        return replace(air, temperature=temperature, wind=wind, falling=falling, sun=sun)


class Settled(Struct, frozen=True, forbid_unknown_fields=True):
    """The days up to a date, which keep the seed that they had before a reroll."""

    date: int
    seed: int


class Weather(Backdrop, frozen=True):
    pattern: sky.Pattern
    spell: Spell | None = None
    air: Air = Air()
    """As it is this hour."""
    peak: int = 0
    """Today's high."""
    settled: Settled | None = None

    title = "the weather"

    @property
    def high(self) -> float:
        return self.peak

    def pattern_on(self, date: int) -> sky.Pattern:
        if self.settled and date <= self.settled.date:
            return replace(self.pattern, seed=self.settled.seed)
        return self.pattern

    def spell_at(self, at: int) -> Spell | None:
        return self.spell if self.spell and self.spell.since <= at < self.spell.until else None

    def air_at(self, calendar: Calendar, at: int) -> Air:
        date = calendar.date(at)
        air = sky.day(self.pattern_on(date), date)[calendar.time_of_day(at) // HOUR]
        spell = self.spell_at(at)
        return spell.over(air) if spell else air

    def hours(self, calendar: Calendar, at: int) -> list[Air]:
        """The day that holds a moment, from midnight."""
        midnight = at - calendar.time_of_day(at)
        return [self.air_at(calendar, midnight + hour * HOUR) for hour in range(24)]

    def outlook(self, calendar: Calendar, at: int) -> Outlook:
        hours = self.hours(calendar, at)
        temperatures = [air.temperature for air in hours]
        wet = next((hour for hour, air in enumerate(hours) if air.falling), 0)
        wind = round(sum(air.wind for air in hours) / len(hours))
        return Outlook(min(temperatures), max(temperatures), wind, hours[wet].falling, wet)

    def party_begin(self, party: Subject) -> None:
        self.changed(party, self)

    def changed(self, c: Subject, old: Self) -> None:
        if c.is_party:
            c.at(c.world.calendar.next_dawn(c.now), self.dawn)
            self._blow(c, afresh=True)

    @tick(priority=Priority.EXPIRY, quiet=True)
    def turn(self, party: Subject) -> None:
        """It follows the rolls that are due on the hour, which are for the hour gone by."""
        spell_ends = self.spell is not None and self.spell.until == party.now
        self._blow(party, afresh=spell_ends or not party.time_of_day)

    def _blow(self, party: Subject, *, afresh: bool) -> None:
        calendar, now = party.world.calendar, party.now
        air, peak = self.air_at(calendar, now), self.peak
        if afresh:
            peak = max(air.temperature, self.outlook(calendar, now).high)
        party.revise(replace(self, air=air, peak=peak), felt=False)
        party.orders.append(Blow(air, afresh or air.falling != self.air.falling))
        next_hour = now + HOUR - party.time_of_day % HOUR
        ends = self.spell.until if self.spell and self.spell.until > now else next_hour
        party.at(min(next_hour, ends), self.turn)

    @tick(priority=Priority.EXPIRY, quiet=True)
    def dawn(self, party: Subject) -> None:
        """A journey's own post tells the weather."""
        if not party.within(Travelling):
            party.record(self.outlook(party.world.calendar, party.now))
        party.at(party.world.calendar.next_dawn(party.now), self.dawn)

    def review(self, c: Subject) -> None:
        """Each game that the table plays or borrows keeps its own account of wetness."""
        if is_rained_on(c):
            for game in c.ruleset.roots:
                game.replacements.get(traveller.get_wet, traveller.get_wet.usual)(c)


def air_around(c: Subject) -> Air | None:
    weathers = c.within(Weather)
    return weathers[0].air if weathers else None


def is_rained_on(c: Subject) -> bool:
    air = air_around(c)
    rains = air is not None and air.falling == "rain"
    return rains and c[SHELTER] in _ROOFLESS and not c.marked(IMMERSED)
