"""Starting the weather, and the GM's word over it."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from rules_engine.core.air import Falling
from rules_engine.core.common import COLD_AIR, HOT_AIR
from rules_engine.core.fields import Locale
from rules_engine.core.options import Degrees, Delay, Distance, Speed, Temperature, between, option
from rules_engine.errors import Refusal
from rules_engine.game.actions import calendar
from rules_engine.game.play import Play, Reply
from rules_engine.game.state.table import Placed, Table
from rules_engine.game.ticking import air
from rules_engine.game.turns import turn_length
from rules_engine.journey import sky
from rules_engine.journey.travel import Journey
from rules_engine.journey.weather import Settled, Spell, Weather
from rules_engine.names import MAX_NAME, fold, listing, pick
from rules_engine.units import HOUR

USUAL_SPELL = 12 * HOUR
COMMANDS = ("cold weather", "heat weather")
"""The hazards' commands that set the weather while it runs."""
_SEEDS = range(1 << 30)
_REROLL_TRIES = 16
_DRY = ("none", "nothing", "no", "dry", "clear")
_FALLING: dict[str, Falling] = {"rain": "rain", "snow": "snow", "none": ""}
_WORD = ("temperature", "wind", "falling", "duration")

_AIR_TEMPERATURE = Annotated[Temperature, between(-200, 200)]
_MEASURES = {
    name: option(name, kind)
    for name, kind in (
        ("temperature", _AIR_TEMPERATURE),
        ("high", _AIR_TEMPERATURE),
        ("low", _AIR_TEMPERATURE),
        ("warmer", Annotated[Degrees, between(-100, 100)]),
        ("altitude", Annotated[Distance, between(0, 40_000)]),
        ("wind", Annotated[Speed, between(0, 300)]),
        ("duration", Delay),
    )
}


def running(table: Table) -> Weather:
    if weather := table.backdrop(Weather):
        return weather
    raise Refusal("No weather is running. The GM starts it with /weather start.")


def pattern_from(play: Play, climate: str, *, altitude: float | None = None) -> sky.Pattern:
    """A fresh run of the climate that a person has named."""
    try:
        name = pick(climate, sky.CLIMATES, "climate")
    except Refusal:
        typed = climate.strip()[:MAX_NAME]
        raise Refusal(f'"{typed}" is not one of the climates: {_climates()}.') from None
    return sky.Pattern(name, new_seed(play), altitude)


def _climates() -> str:
    return ", ".join(sorted(sky.CLIMATES))


def new_seed(play: Play) -> int:
    return play.stage.dice.draw(1, _SEEDS)[0]


def _measures(table: Table, typed: Mapping[str, object]) -> dict[str, Any]:
    locale = Locale(table.settings.units, turn_length(table))
    given = ((name, str(text)) for name, text in typed.items() if text is not None)
    return {name: _MEASURES[name].parse(text, locale) for name, text in given}


def start(
    play: Play, climate: str | None = None, month: str | None = None, **typed: str | None
) -> None:
    """Without a climate, or a high and a low, it alters the weather that is running."""
    play.require_gm("start the weather")
    table = play.table
    given = _measures(table, typed)
    if ("high" in given) != ("low" in given):
        raise Refusal("high: and low: go together. Give both.")
    if given.get("low", 0) > given.get("high", 0):
        raise Refusal("low: is above high:. Swap them.")
    journey, weather = table.backdrop(Journey), table.backdrop(Weather)
    altitude = journey.altitude if journey else None
    if climate is not None:
        pattern = pattern_from(play, climate, altitude=altitude)
    elif "high" in given:
        pattern = sky.Pattern("", new_seed(play), altitude)
    elif weather and (given or month is not None):
        pattern = weather.pattern
    else:
        raise Refusal(f"Give a climate:, or your own high: and low:. The climates: {_climates()}.")
    play.actor.require_posts("start the weather")
    if month is not None:
        table.calendar = table.calendar.with_month(table.now, calendar.month_named(month))
        play.stage.world = table.world()
    if weather and pattern is weather.pattern:
        play.did("changed the weather")
        amend(play, pattern=replace(pattern, **given))
    else:
        play.did("started the weather")
        begin(play, replace(pattern, **given))
    if month is not None:
        calendar.replan_journey(play)


def begin(play: Play, pattern: sky.Pattern) -> None:
    """It takes the place of any other weather. The caller says what it `did`."""
    table, stage = play.table, play.stage
    _move_to(play, sky.latitude(pattern))
    if table.backdrop(Weather):
        return amend(play, pattern=pattern, spell=None, settled=None)
    for placed in table.known():
        if placed.everyone and placed.hazard.marks & {COLD_AIR, HOT_AIR}:
            stage.close(placed)
    stage.raise_backdrop(Weather(pattern), play.actor.channel)
    return air.attach(stage)


def _move_to(play: Play, latitude: float) -> None:
    table = play.table
    if latitude != table.calendar.latitude:
        table.calendar = replace(table.calendar, latitude=latitude)
        play.stage.world = table.world()
        calendar.replan_journey(play)


def amend(play: Play, **changes: Any) -> None:
    weather = running(play.table)
    play.stage.revise(play.stage.record_of(weather), replace(weather, **changes))


def set_as_typed(play: Play, typed: Mapping[str, object]) -> None:
    play.require_gm("set the weather")
    table = play.table
    holds = running(table).spell_at(table.now)
    word = _measures(table, {name: text for name, text in typed.items() if name != "falling"})
    duration = word.pop("duration", None)
    word = {name: round(value) for name, value in word.items()}
    if (falling := typed.get("falling")) is not None:
        said = "none" if fold(str(falling)) in _DRY else str(falling)
        word["falling"] = _FALLING[pick(said, _FALLING, "kind of falling weather")]
    if not word and (duration is None or not holds):
        raise Refusal("Say what the weather does: give temperature:, wind: or falling:.")
    if word and duration == 0:
        raise Refusal("Give a duration longer than nothing, such as 8h.")
    overrule(play, duration, **word)


def stand_in(play: Play, command: str, typed: Mapping[str, object]) -> Placed:
    """Take a hazard's command as the GM's word on the weather."""
    given = {name: text for name, text in typed.items() if text is not None}
    extra = [f"{name}:" for name in given if name not in _WORD]
    if extra or not given:
        fault = f"takes no {listing(extra, 'or')}" if extra else "needs a temperature: or wind:"
        raise Refusal(
            f"While the weather runs, /{command} sets it, and {fault}"
            f"{' option' * bool(extra)}. Add who:all to start a hazard of its own."
        )
    set_as_typed(play, given)
    return play.stage.record_of(running(play.table))


def overrule(play: Play, duration: int | None = None, **word: Any) -> None:
    """While an earlier word holds, what this one leaves out is kept, its end included."""
    play.require_gm("set the weather")
    now = play.table.now
    spell = running(play.table).spell_at(now) or Spell(now, now + USUAL_SPELL)
    until = spell.until if duration is None else now + duration
    play.did("set the weather")
    amend(play, spell=replace(spell, since=now if word else spell.since, until=until, **word))


def reroll(play: Play) -> None:
    """From midnight, since today's has been told. Of a few runs, it takes the best join."""
    play.require_gm("reroll the weather")
    weather, today = running(play.table), play.table.calendar.date(play.table.now)
    play.reply = Reply.PRIVATE
    play.did("rerolled the coming weather")
    settled = Settled(today, weather.pattern_on(today).seed)
    tonight = sky.day(weather.pattern_on(today), today)[-1].temperature
    runs = [replace(weather.pattern, seed=new_seed(play)) for _ in range(_REROLL_TRIES)]
    best = min(runs, key=lambda run: abs(sky.day(run, today + 1)[0].temperature - tonight))
    amend(play, pattern=best, settled=settled)


def stop(play: Play) -> None:
    play.require_gm("stop the weather")
    record = play.stage.record_of(running(play.table))
    play.did("stopped the weather")
    play.stage.end(record)
    air.attach(play.stage)
    _move_to(play, 0)
