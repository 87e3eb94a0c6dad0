"""Answering `/forecast`, and a journey's Forecast button."""

import logging
from functools import partial

from bot.interactions.exchange import Exchange
from bot.render import prospect as render
from bot.views.presses import press
from bot.worker import forecasting
from rules_engine.engine.sharing import consult
from rules_engine.errors import Refusal
from rules_engine.forecast.questions import Question, suppose
from rules_engine.game.state.table import Table

log = logging.getLogger(__name__)


@press("forecast")
async def forecast(ex: Exchange) -> None:
    table = await ex.view()
    question = await consult(suppose, table, ex.actor, None, None, {}, {})
    if question.horizon:
        raise Refusal("That journey is over. /forecast looks ahead from here.")
    await answer(ex, table, question)


async def answer(ex: Exchange, table: Table, question: Question) -> None:
    characters, horizon, what_ifs, farthest = question
    ex.bot.worker.require_room(table.guild)
    await ex.defer_privately()
    if horizon:
        job = partial(forecasting.report, table, characters, horizon, what_ifs, farthest)
        await ex.say((await ex.bot.worker.run(table.guild, job)).message, private=True)
    else:
        await _look_twice(ex, table, what_ifs)


async def _look_twice(ex: Exchange, table: Table, what_ifs: dict[str, str]) -> None:
    """A first look at the journey, which is then edited into the full forecast."""
    job, run = partial(forecasting.journey_report, table, what_ifs), ex.bot.worker.run
    first = (await run(table.guild, partial(job, full=False))).message
    await ex.say(first + render.more_to_come(), private=True)

    async def look_again() -> None:
        try:
            message = (await run(table.guild, partial(job, full=True))).message
        except Refusal as refusal:
            message = first + render.no_more(str(refusal))
        except Exception:
            log.exception("A journey's forecast failed")
            message = first + render.no_more("The fault is in the bot's log.")
        await ex.amend(message)

    ex.afterwards.append(look_again)
