"""The state of a game as plain data, secrets included, for `hazardbot replay --json`."""

from typing import Any

from bot.client import HazardBot
from bot.offline.weather_log import WeatherLog
from bot.worker.forecasting import Answer
from rules_engine.core import Rolled
from rules_engine.game import clock, gathering
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.table import Character, Table
from rules_engine.journey.progress import Progress
from rules_engine.journey.supplies import UNIT, Stock
from rules_engine.journey.travel import Journey
from rules_engine.store import Change


def watch_rolls(bot: HazardBot, rolls: list[dict[str, Any]]) -> None:
    """Add a row to `rolls` for each roll against a target, as it is committed."""

    def note(change: Change) -> None:
        rolls.extend(
            {
                "at_s": entry.at,
                "character": entry.name,
                "rule": event.terms.rule,
                "target": event.terms.target,
                "total": event.total,
            }
            for entry in change.entries
            for event in entry.events
            if isinstance(event, Rolled)
        )

    bot.engine.listeners.append(note)


async def table_facts(
    bot: HazardBot, weather: WeatherLog, guild_id: int, channel_id: int, parent_id: int | None
) -> dict[str, Any]:
    onlooking = Actor(0, "", guild_id, channel_id, parent_id or 0)
    if await bot.engine.peek(onlooking) is None:
        nothing: dict[str, Any] = {
            "weather": [],
            "supplies": {"rations": None, "quarts": None},
            "journey": None,
        }
        return {"clock_s": 0, "running": False, "characters": {}, **nothing}
    table = await bot.engine.view(onlooking)
    onlooker = Onlooker(table, gm=True)
    return {
        "clock_s": table.now,
        "running": clock.is_flowing(table) or gathering.keeps_time(table),
        "characters": {found.name: character_facts(onlooker, found) for found in table.characters},
        "weather": weather.hours(table),
        "supplies": _supplies(table),
        "journey": _journey(table),
    }


def _supplies(table: Table) -> dict[str, float | None]:
    stocks = (found for found in table.party.state.conditions if isinstance(found, Stock))
    counted = {stock.need: stock.amount / UNIT for stock in stocks if not stock.plenty}
    return {"rations": counted.get("food"), "quarts": counted.get("water")}


def _journey(table: Table) -> dict[str, Any] | None:
    for found in table.party.state.conditions:
        if isinstance(found, Progress):
            until = table.now if table.backdrop(Journey) else found.since
            return {"miles": found.miles(until), "arrived": found.arrived}
    return None


def forecast_facts(answer: Answer) -> dict[str, Any]:
    characters = {
        name: {"unconscious": odds.down.value, "dead": odds.dead.value}
        for odds in answer.odds
        for name in odds.names
    }
    return {"characters": characters, "all_arrive": answer.all_arrive}


def character_facts(onlooker: Onlooker, character: Character) -> dict[str, Any]:
    c = onlooker.look(character)
    numbers = onlooker.scores(c) | {pool.name: pool.current(c) for pool in onlooker.every_pool(c)}
    afflictions = (found.affliction for found in c.conditions.values())
    return {
        **{name.lower(): value if value % 1 else int(value) for name, value in numbers.items()},
        "conscious": c.conscious,
        "alive": c.alive,
        "afflictions": list(dict.fromkeys(filter(None, afflictions))),
    }
