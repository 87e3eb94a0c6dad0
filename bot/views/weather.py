"""The replies that the weather's commands share, and its Reroll button."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from bot.interactions.exchange import Exchange
from bot.render import weather as render
from bot.render.message import Message
from bot.views.presses import press
from rules_engine.engine import Outcome
from rules_engine.engine.sharing import consult
from rules_engine.game.actions import weather
from rules_engine.game.state.table import Table
from rules_engine.journey.weather import Weather

T = TypeVar("T")


async def tell(
    ex: Exchange, outcome: Outcome[T], wording: Callable[[Table, Weather], Message]
) -> None:
    """The reply says who rolls, so it need not add that the cold sets in or eases off."""
    table = outcome.table
    its_own = {placed.number for placed in table.hazards if placed.of_the_weather}
    news = [each for each in outcome.entries if each.character or each.hazard_id not in its_own]
    heading = await consult(wording, table, weather.running(table))
    await ex.tell(replace(outcome, entries=news), heading)


@press("reweather")
async def reroll(ex: Exchange) -> None:
    table = (await ex.act(weather.reroll)).table
    await ex.replace(await consult(render.week, table, weather.running(table)))
