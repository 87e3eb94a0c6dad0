"""What is true of any calendar, weather, supplies and journey that the commands can make."""

from collections import Counter
from collections.abc import Iterator

from rules_engine.core import Backdrop
from rules_engine.game.sight.larder import stock_of
from rules_engine.game.state.table import Table
from rules_engine.game.ticking import air
from rules_engine.journey import sky
from rules_engine.journey.progress import FEET_IN_A_MILE, Progress
from rules_engine.journey.supplies import MEALS, NEEDS, GoingShort, Provisions, Stock
from rules_engine.journey.travel import MAX_STALL, Journey
from rules_engine.journey.way import MAX_DAYS
from rules_engine.journey.weather import Weather
from rules_engine.units import DAY

_MOST_DAYS = 4_000_000
_LONGEST_DAY = 3 * DAY
_MOST_DEGREES = 10_000
_MOST_FEET = 1_000_000
_FASTEST = 1_000_000 * FEET_IN_A_MILE

Claims = Iterator[tuple[object, str]]
"""Each is something that must hold, with what is wrong if it does not."""


def claims(table: Table) -> Claims:
    for part in (_calendar, _records, _weather, _supplies, _journey):
        yield from part(table)


def _calendar(table: Table) -> Claims:
    calendar = table.calendar
    yield 1 <= calendar.day(table.now) <= _MOST_DAYS, "The calendar's day is out of range"
    yield abs(calendar.first_date) <= _MOST_DAYS, "The calendar's first date is out of range"
    yield abs(calendar.latitude) <= 90, "The calendar's latitude must be from -90 to 90"


def _records(table: Table) -> Claims:
    running = [placed for placed in table.running() if isinstance(placed.hazard, Backdrop)]
    for title, count in Counter(placed.hazard.title for placed in running).items():
        yield count == 1, f"It has {title} twice"
    ticking = {timer.owner for timer in table.party.state.timers}
    for placed in running:
        title = placed.hazard.title
        is_plain = placed.everyone and not placed.secret and placed.duration is None
        yield is_plain, f"There can be no secrecy, duration or choice of who for {title}"
        yield placed.hazard.key in ticking, f"The party has no timer for {title}"
    unused = air.readers(table) if table.backdrop(Weather) else []
    for placed in (placed for placed in table.hazards if placed.of_the_weather):
        fits = type(placed.hazard) in unused and not placed.secret
        yield fits, f"Hazard {placed.number} is not one that this table's weather runs"
        unused.remove(type(placed.hazard))
    for character in table.characters:
        owns = any(isinstance(found, Stock | Progress) for found in character.state.conditions)
        yield not owns, f"Character {character.id} has a record that only the party keeps"


def _weather(table: Table) -> Claims:
    if not (weather := table.backdrop(Weather)):
        return
    pattern, spell = weather.pattern, weather.spell
    if pattern.climate:
        known = ", ".join(sky.CLIMATES)
        yield pattern.climate in sky.CLIMATES, f'There is no climate "{pattern.climate}": {known}'
    else:
        high, low = pattern.high, pattern.low
        is_whole = high is not None and low is not None and low <= high
        yield is_whole, "Weather with no climate needs a high, and a low that is not above it"
    degrees = [pattern.warmer, pattern.high, pattern.low, weather.air.temperature, weather.peak]
    winds = [weather.air.wind]
    if spell:
        yield spell.since <= spell.until, "The GM's spell of weather ends before it begins"
        degrees.append(spell.temperature)
        winds.append(spell.wind or 0)
    is_sane = all(abs(each or 0) <= _MOST_DEGREES for each in degrees)
    yield is_sane, "A temperature of the weather's is out of range"
    yield min(winds) >= 0, "The wind cannot be negative"
    yield abs(pattern.altitude or 0) <= _MOST_FEET, "The weather's altitude is out of range"


def _supplies(table: Table) -> Claims:
    counted = table.backdrop(Provisions)
    for need in NEEDS:
        if stock := stock_of(table, need):
            yield stock.amount >= 0, f"The {need} cannot be less than nothing"
            is_kept = counted and stock.hazard_id == counted.hazard_id
            yield is_kept, f"There is {need}, but no supplies that it belongs to"
        if counted:
            supply = counted.supply(need)
            has_any = (stock.plenty or stock.amount > 0) if stock else None
            yield supply.has_any == has_any, f"The supplies' has_any does not match the {need}"
            yield 0 <= supply.served <= 1, f"The share of {need} served must be from 0 to 1"
    yield not counted or 0 <= counted.meal <= MEALS, f"A day has {MEALS} meals"
    for character in table.characters:
        for short in (r for r in character.state.conditions if isinstance(r, GoingShort)):
            is_sane = 0 <= short.last <= 1 and 0 <= short.missed <= MEALS
            yield is_sane, f"Character {character.id} has missed an impossible share of meals"


def _journey(table: Table) -> Claims:
    journey = table.backdrop(Journey)
    progress = next((r for r in table.party.state.conditions if isinstance(r, Progress)), None)
    if journey:
        yield journey.distance or journey.days, "The journey has neither a distance nor days"
        is_kept = progress and progress.hazard_id == journey.hazard_id
        yield is_kept, "The journey has no record of its progress"
    if progress is None:
        return
    yield 1 <= progress.day <= MAX_DAYS, f"The journey's day must be from 1 to {MAX_DAYS:,}"
    yield 0 <= progress.gone_before <= progress.gone, "The journey's miles run backwards"
    yield 0 <= progress.speed <= _FASTEST, "The journey's speed is out of range"
    yield 0 <= progress.stalled <= MAX_STALL, "The journey's stalled days are out of range"
    yield progress.began <= progress.since <= table.now, "The journey's progress is misdated"
    if journey:
        hours = (progress.starts, progress.stops, progress.ends, table.now)
        is_today = all(abs(at - progress.began) <= _LONGEST_DAY for at in hours)
        yield is_today and progress.stops <= progress.ends, "The journey's hours do not make a day"
