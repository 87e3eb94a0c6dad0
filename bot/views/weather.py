"""The replies that the weather's commands share, and its Reroll button."""

from collections.abc import Callable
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
    await ex.tell(outcome, await consult(wording, outcome.table, weather.running(outcome.table)))


@press("reweather")
async def reroll(ex: Exchange) -> None:
    table = (await ex.act(weather.reroll)).table
    await ex.replace(await consult(render.week, table, weather.running(table)))
