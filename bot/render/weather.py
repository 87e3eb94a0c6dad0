"""The weather in words, and the coming week as a chart."""

from bot.pictures import Chart, Line, Picture, Plot, Trend
from bot.render.message import Button, Message, Press, Tone, say
from bot.render.text import bold, capital, names, plain, small
from rules_engine.core.events import Outlook
from rules_engine.game.sight.weather import Rollers, rolling_later, rolling_now
from rules_engine.game.state.table import Table
from rules_engine.journey.weather import Weather
from rules_engine.names import listing
from rules_engine.units import DAY, HOUR, Units, show_degrees, show_distance, show_speed
from rules_engine.units.time import show_time_of_day

DEADLY_ALTITUDE = 26_000
DAYS_AHEAD = 7
_WINDS = ((39, "a gale"), (25, "a strong wind"), (13, "a stiff wind"), (4, "a light wind"))
"""Each from so many miles an hour."""


def conditions(outlook: Outlook, units: Units) -> str:
    """Such as `-22°F to -9°F, a stiff wind, snow from 14:00`."""
    span = " to ".join(dict.fromkeys(_degrees(t, units) for t in (outlook.low, outlook.high)))
    wind = next((words for least, words in _WINDS if outlook.wind >= least), "still air")
    start = f" from {outlook.falls_from:02}:00" if outlook.falls_from else ""
    return f"{span}, {wind}" + (f", {outlook.falling}{start}" if outlook.falling else "")


def today(outlook: Outlook, units: Units) -> str:
    return f"today: {conditions(outlook, units)}"


def _scaled(fahrenheit: float, units: Units) -> int:
    return round((fahrenheit - 32) / 1.8 if units is Units.METRIC else fahrenheit)


def _sign(units: Units) -> str:
    return "°C" if units is Units.METRIC else "°F"


def _degrees(fahrenheit: float, units: Units) -> str:
    return f"{_scaled(fahrenheit, units)}{_sign(units)}"


def report(table: Table, weather: Weather) -> Message:
    """Today's, which anyone may see."""
    calendar, units = table.calendar, table.settings.units
    outlook = today(weather.outlook(calendar, table.now), units)
    dawn, dusk = map(show_time_of_day, calendar.twilights(table.now))
    return say(
        _heading(table, weather),
        present(table, weather),
        small(f"{capital(outlook)}. Dawn {dawn}, dusk {dusk}."),
        *_who_rolls(table, weather),
        tone=Tone.CALM,
    )


def started(table: Table, weather: Weather) -> Message:
    message = report(table, weather)
    if (weather.pattern.altitude or 0) >= DEADLY_ALTITUDE:
        height = show_distance(DEADLY_ALTITUDE, table.settings.units)
        message += say(
            f"⚠️ From {height} the air is too thin to live on: under GURPS it kills in minutes. "
            "/undo takes this back.",
            tone=Tone.GRAVE,
        )
    return message


def overruled(table: Table, weather: Weather) -> Message:
    spell = weather.spell_at(table.now)
    lasting = "It runs by itself again."
    if spell:
        said = (spell.temperature, spell.wind, spell.falling)
        what = ("temperature", "wind", spell.falling or "dry spell")
        held = [name for name, value in zip(what, said, strict=True) if value is not None]
        verb = "holds" if len(held) == 1 else "hold"
        lasting = f"The {listing(held)} {verb} until {table.calendar.show(spell.until)}."
    opening = f"**The weather changes.** {present(table, weather)} {lasting}"
    return say(opening, *_who_rolls(table, weather), tone=Tone.CALM)


def stopped() -> Message:
    return say("**The weather** has stopped. Any afflictions stay. Dawn is 06:00 and dusk 18:00.")


def present(table: Table, weather: Weather) -> str:
    """`Now -20°F, wind 12 mph (19 km/h), snow.`"""
    air, units = weather.air, table.settings.units
    wind = f"wind {show_speed(air.wind, units)}" if air.wind else "no wind"
    return f"Now {', '.join(filter(None, (_degrees(air.temperature, units), wind, air.falling)))}."


def _heading(table: Table, weather: Weather) -> str:
    pattern, units = weather.pattern, table.settings.units
    facts = [bold(capital(pattern.climate or "the weather")), table.calendar.show_date(table.now)]
    if pattern.altitude is not None:
        facts.append(f"at {show_distance(pattern.altitude, units)}")
    if pattern.warmer:
        way = "warmer" if pattern.warmer > 0 else "colder"
        facts.append(f"{show_degrees(abs(pattern.warmer), units)} {way} than usual")
    return f"{', '.join(facts)}."


def _who_rolls(table: Table, weather: Weather) -> list[str]:
    def lines(rollers: Rollers, when: str) -> list[str]:
        return [f"{plain(capital(title))}{when}: {names(who)}." for title, who in rollers.items()]

    told = lines(rolling_now(table), "") + lines(rolling_later(table, weather), " later today")
    return told or ["As they stand, nobody has to roll for it today."] * bool(table.here())


def week(table: Table, weather: Weather) -> Message:
    """For the GM alone."""
    calendar, units = table.calendar, table.settings.units
    days = [table.now + ahead * DAY for ahead in range(1, DAYS_AHEAD + 1)]
    lines = [
        f"Day {calendar.day(at)}: {conditions(weather.outlook(calendar, at), units)}" for at in days
    ]
    note = small("Only you see this. Reroll changes the weather from midnight on.")
    coming = Message(
        ["**The coming week**", *lines, note],
        [Button("Reroll", Press("reweather", table.id))],
        pictures=[_chart(table, weather, days)],
    )
    return report(table, weather) + coming


def _chart(table: Table, weather: Weather, days: list[int]) -> Picture:
    calendar, units = table.calendar, table.settings.units
    first = calendar.day(days[0])
    hours = [air for at in days for air in weather.hours(calendar, at)]
    values = [_scaled(air.temperature, units) for air in hours]
    steps = tuple((first + n * HOUR / DAY, value) for n, value in enumerate(values + values[-1:]))
    low, high = min(values) // 5 * 5, max(values) // 5 * 5 + 5
    marks = (0, _scaled(32, units))
    between = sorted({mark for mark in marks if min(mark - low, high - mark) > (high - low) / 8})
    up = tuple((tick, f"{tick}°") for tick in (low, *between, high))
    ends = first + len(days)
    across = tuple((day, str(day) if day < ends else "") for day in range(first, ends + 1))
    trend = Trend("", Line.MAIN, steps, f"{values[-1]}°")
    plot = Plot(f"{_sign(units)}, Day {first} to Day {ends - 1}", (trend,), across, up)
    alt = f"Chart. The coming week runs from {min(values)} to {max(values)}{_sign(units)}."
    return Picture("weather.png", alt, Chart("The coming week", (plot,)))
