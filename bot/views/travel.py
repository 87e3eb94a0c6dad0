"""A journey's buttons, and the replies that they share with `/travel`."""

from collections.abc import Mapping

from bot.interactions.exchange import Exchange
from bot.render import travel as render
from bot.views.presses import press
from bot.views.warning import warn_of_journey
from rules_engine.engine.sharing import consult
from rules_engine.errors import Refusal
from rules_engine.game.actions import travel
from rules_engine.game.play import Play
from rules_engine.game.state.table import Table
from rules_engine.journey.travel import Journey


@press("nextday")
async def next_day(ex: Exchange, journey: int, day: int, prompt_id: int) -> None:
    offer = travel.Offer(journey, day, prompt_id)
    await ex.act_and_post(lambda play: travel.go(play, 1, offer), spent=True)


@press("toend")
async def to_the_end(ex: Exchange, journey: int, day: int, prompt_id: int) -> None:
    offer = travel.Offer(journey, day, prompt_id)
    await ex.act_and_post(lambda play: travel.go(play, None, offer), spent=True)


@press("replan")
async def open_form(ex: Exchange, journey: int) -> None:
    table = await ex.view()
    if ex.actor.user not in table.gms:
        raise Refusal("Only this table's GM can change the journey.")
    await ex.ask(render.change_form(table, _still_under_way(table, journey)))


@press("replanned")
async def submit_form(ex: Exchange, journey: int) -> None:
    _still_under_way(await ex.view(), journey)
    await change(ex, ex.filled, journey)


async def change(ex: Exchange, typed: Mapping[str, object], journey: int | None = None) -> None:
    def action(play: Play) -> None:
        _still_under_way(play.table, journey)
        travel.change(play, typed)

    outcome = await ex.act(action)
    await ex.tell(outcome, await consult(render.plan, outcome.table, changed=True))
    warn_of_journey(ex, outcome.table)


def _still_under_way(table: Table, number: int | None) -> Journey:
    journey = travel.under_way(table)
    if number not in (None, journey.hazard_id):
        raise Refusal("That journey is over. /travel change alters the present one.")
    return journey
