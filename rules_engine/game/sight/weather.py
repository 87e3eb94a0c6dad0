"""Whom today's weather will have rolling, as far as the players know."""

from msgspec.structs import replace

from rules_engine.core import Air
from rules_engine.dice import SeededDice
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Character, Table
from rules_engine.game.ticking.stage import Stage
from rules_engine.journey.weather import Spell, Weather
from rules_engine.units import HOUR

Rollers = dict[str, list[Character]]
"""By the title of the roll."""


def rolling_now(table: Table) -> Rollers:
    onlooker, rollers = Onlooker(table, gm=False), Rollers()
    hazards = [placed.hazard for placed in table.running() if placed.of_the_weather]
    for account in (Account(onlooker, found) for found in table.here() if hazards):
        coming = (each for hazard in hazards for each in account.coming_in(hazard))
        for title in dict.fromkeys(each.title for each in coming if account.c.alive):
            rollers.setdefault(title, []).append(account.character)
    return rollers


def rolling_later(table: Table, weather: Weather) -> Rollers:
    """Who else would roll, as they stand, in the coldest or the hottest hour left of today."""
    calendar, now = table.calendar, table.now
    hours = weather.hours(calendar, now)[calendar.time_of_day(now) // HOUR + 1 :]
    hours.sort(key=lambda air: air.temperature)
    seen = {(title, found.id) for title, who in rolling_now(table).items() for found in who}
    later = Rollers()
    for air in dict.fromkeys(hours[:1] + hours[-1:]):
        for title, who in rolling_now(_supposing(table, weather, air)).items():
            if others := [found for found in who if (title, found.id) not in seen]:
                later.setdefault(title, []).extend(others)
                seen.update((title, found.id) for found in others)
    return later


def _supposing(table: Table, weather: Weather, air: Air) -> Table:
    stage = Stage(table.scratch(), SeededDice(0))
    spell = Spell(table.now, table.now + HOUR, air.temperature, air.wind, air.falling)
    stage.revise(stage.record_of(weather), replace(weather, spell=spell))
    return stage.table
