from typing import get_args

from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import command, taking
from bot.interactions.exchange import Exchange
from bot.render import travel as render
from bot.render.time import under_way
from bot.views import travel as buttons
from bot.views.warning import warn_of_journey
from rules_engine.core import Switch
from rules_engine.core.calendar import MONTHS
from rules_engine.core.options import options_of
from rules_engine.engine.sharing import consult
from rules_engine.game.actions import travel
from rules_engine.game.play import Reply
from rules_engine.journey import sky
from rules_engine.journey.travel import Journey
from rules_engine.journey.way import TERRAINS, Pace, Shelter

_SUGGESTED: dict[str, suggest.Suggester] = {
    "terrain": suggest.among(*TERRAINS),
    "climate": lambda _: sky.CLIMATES,
    "food": suggest.among("7 days", "14 days", "30 rations"),
    "water": suggest.among("plenty", "3 days", "7 days"),
    "pace": suggest.among(*get_args(Pace)),
    "camp": suggest.among(*get_args(Shelter)),
    "caution": suggest.among("careful", "push"),
}
_PLAN = options_of(Journey)
_SCENE = {
    "climate": "Weather that runs by itself, such as tundra",
    "food": "What they carry, such as 10 days or 30 rations",
    "water": "What they carry, such as 3 days, 20 gallons or plenty",
}
_OPTIONS = {name: _PLAN[name].help for name in ("distance", "days")} | _SCENE
_OPTIONS |= {name: option.help for name, option in _PLAN.items() if name != "terrain"}
_WHAT_IS_LEFT = {
    "distance": "How far is left, such as 80mi",
    "days": "How many days are left, counting today; or none",
}


def _kind(option: str) -> type:
    return bool if isinstance(_PLAN.get(option), Switch) else str


class Travel(commands.GroupCog, name="travel", description="Journeys, a day at a time"):
    @command(**_SUGGESTED, month=suggest.among(*MONTHS))
    @taking(_OPTIONS | {"month": "The month in which they set out"}, after="terrain", kind=_kind)
    async def start(self, ex: Exchange, terrain: str, **typed: object) -> None:
        """Set out on a journey, with its weather and supplies

        Args:
            terrain: The ground that they cross
        """
        outcome = await ex.act(lambda play: travel.start(play, {"terrain": terrain, **typed}))
        await ex.tell(outcome, await consult(render.plan, outcome.table))
        warn_of_journey(ex, outcome.table)

    @command(**_SUGGESTED)
    @taking(_OPTIONS | _WHAT_IS_LEFT, after="terrain", kind=_kind)
    async def change(self, ex: Exchange, terrain: str | None = None, **typed: object) -> None:
        """Alter the journey from now on

        Args:
            terrain: The ground that they cross
        """
        await buttons.change(ex, {"terrain": terrain, **typed})

    @command()
    async def go(self, ex: Exchange, days: int | None = None) -> None:
        """Play some days of the journey, or all of it

        Args:
            days: How many. If left out, the bot makes every roll to the end
        """
        await ex.act(lambda play: travel.go(play, days), reply=Reply.NONE)
        await ex.say(under_way(), private=True)

    @command()
    async def end(self, ex: Exchange) -> None:
        """Stop the journey here, and make camp"""
        outcome = await ex.act(travel.end)
        await ex.tell(outcome, await consult(render.ended, outcome.table))
