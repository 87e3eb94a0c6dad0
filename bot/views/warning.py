"""The GM's private warning that a new hazard is likely to drop someone, or a journey to kill."""

import contextlib
from functools import partial

from bot.interactions.exchange import Exchange
from bot.render.message import Message
from bot.worker import forecasting
from bot.worker.pool import Busy
from rules_engine.engine.sharing import consult
from rules_engine.forecast.questions import at_risk
from rules_engine.game.state.table import Placed, Table
from rules_engine.journey.travel import Journey


def warn(ex: Exchange, table: Table, placed: Placed) -> None:
    """Work it out once the reply and any reminder have gone. A busy server goes without."""

    async def tell_the_gm() -> None:
        with contextlib.suppress(Busy):
            if message := await _warning(ex, table, placed):
                await ex.say(message, private=True)

    ex.afterwards.append(tell_the_gm)


def warn_of_journey(ex: Exchange, table: Table) -> None:
    """This also has the worker process ready for the journey's first forecast."""
    if (journey := table.backdrop(Journey)) and (placed := table.placed(journey.hazard_id)):
        warn(ex, table, placed)


async def _warning(ex: Exchange, table: Table, placed: Placed) -> Message:
    if isinstance(placed.hazard, Journey):
        return await ex.bot.worker.run(table.guild, partial(forecasting.journey_warning, table))
    characters, horizon = await consult(at_risk, table, placed)
    job = partial(forecasting.warning, table, placed, characters, horizon)
    return await ex.bot.worker.run(table.guild, job) if characters else Message()
