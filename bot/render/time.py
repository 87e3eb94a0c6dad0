"""The check before a long advance, and the reply to setting the time."""

from bot.render import hazards
from bot.render.message import Button, Look, Message, Press, Tone, say
from bot.render.text import capital
from bot.render.weather import present
from rules_engine.core import Backdrop
from rules_engine.game.state.table import Table
from rules_engine.journey.supplies import Provisions
from rules_engine.journey.travel import Journey
from rules_engine.journey.weather import Weather
from rules_engine.names import listing
from rules_engine.units import show_duration
from rules_engine.units.time import show_time_of_day

_GOING_ON: dict[type[Backdrop], str] = {
    Weather: "the weather",
    Provisions: "the use of supplies",
    Journey: "the journey",
}


def long_advance(table: Table, seconds: int) -> Message:
    def advance(*, rest: bool) -> Press:
        return Press("advance", table.id, (seconds, int(rest), table.prompt_id))

    choices = [
        Button(
            "End them" if table.backdrop(Journey) else "End them and rest",
            advance(rest=True),
            Look.MAIN,
        ),
        Button("Advance anyway", advance(rest=False)),
    ]
    warning = say(f"{show_duration(seconds)} is a long time, and these are still running:")
    going = [name for kind, name in _GOING_ON.items() if table.backdrop(kind)]
    aside = [f"{capital(listing(going))} will go on either way."] if going else []
    return warning + hazards.index(table, gm=True) + Message(aside, choices, tone=Tone.WARY)


def advanced(moved: int, asked: int) -> str:
    """How far the clock has gone, which is less than was asked if something has stopped it."""
    if moved >= asked:
        return f"⏩ {show_duration(asked)}."
    if not moved:
        return f"⏩ {show_duration(asked)} to go."
    return f"⏩ {show_duration(moved)} of {show_duration(asked)} so far."


def under_way() -> Message:
    return say("On the way. The journey's news is posted in the channel.")


def renamed(table: Table) -> Message:
    calendar, now = table.calendar, table.now
    dawn, dusk = map(show_time_of_day, calendar.twilights(now))
    weather = table.backdrop(Weather)
    return say(
        f"It is **{calendar.show(now)}**, on {calendar.show_date(now)}. No time has passed.",
        f"{present(table, weather)} Dawn {dawn}, dusk {dusk}." if weather else "",
    )
