"""The buttons of a reminder. Their results are edited into it."""

from bot.interactions.exchange import Exchange
from bot.render.message import say
from bot.views.presses import press
from rules_engine.game.actions import rolls
from rules_engine.game.play import Reply


@press("roll")
async def roll(ex: Exchange, newest: int) -> None:
    await ex.act_and_post(lambda play: rolls.roll(play, up_to=newest))


@press("rest")
async def roll_the_rest(ex: Exchange, newest: int) -> None:
    await ex.act_and_post(lambda play: rolls.roll_the_rest(play, newest))


@press("mine")
async def roll_all_mine(ex: Exchange, newest: int) -> None:
    await ex.act_and_post(lambda play: rolls.roll_through(play, newest, everyone=False))


@press("everything")
async def roll_everything(ex: Exchange, newest: int) -> None:
    await ex.act_and_post(lambda play: rolls.roll_through(play, newest, everyone=True))


@press("back")
async def come_back(ex: Exchange) -> None:
    """Any action ends an absence, so this one need do nothing."""
    await ex.act(lambda _: None, reply=Reply.NONE)
    await ex.say(say("The next post will ask you for your rolls."), private=True)
