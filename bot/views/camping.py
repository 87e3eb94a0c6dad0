"""Camp and March, as buttons and as commands. Each offers the other, for the same characters."""

from bot.interactions.exchange import Exchange
from bot.render import camping as render
from bot.views.presses import number, press
from rules_engine.game.actions import camping
from rules_engine.game.state.table import Table


@press("camp")
async def press_camp(ex: Exchange, who: int | str | None = None) -> None:
    outcome = await ex.act(lambda play: camping.camp(play, None, _pressed(play.table, who)))
    await ex.tell(outcome, render.camped(outcome.table, outcome.value, named=who is not None))


@press("march")
async def press_march(ex: Exchange, who: int | str | None = None) -> None:
    outcome = await ex.act(lambda play: camping.march(play, None, _pressed(play.table, who)))
    await ex.tell(outcome, render.marching(outcome.table, outcome.value, named=who is not None))


def _pressed(table: Table, who: int | str | None) -> camping.Who:
    if who is None:
        return None
    numbers = set(map(number, str(who).split(".")))
    return [found for found in table.characters if found.id in numbers]
