from typing import get_args

from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import command
from bot.interactions.exchange import Exchange
from bot.render import travel as render
from bot.render.time import under_way
from bot.views import travel as buttons
from bot.views.warning import warn_of_journey
from rules_engine.core.calendar import MONTHS
from rules_engine.engine.sharing import consult
from rules_engine.game.actions import travel
from rules_engine.game.play import Reply
from rules_engine.journey import sky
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


class Travel(commands.GroupCog, name="travel", description="Journeys, a day at a time"):
    @command(**_SUGGESTED, month=suggest.among(*MONTHS))
    async def start(
        self,
        ex: Exchange,
        *,
        terrain: str,
        distance: str | None = None,
        days: str | None = None,
        climate: str | None = None,
        month: str | None = None,
        food: str | None = None,
        water: str | None = None,
        pace: str | None = None,
        hours: str | None = None,
        speed: str | None = None,
        camp: str | None = None,
        forage: bool | None = None,
        caution: str | None = None,
        night: bool | None = None,
        altitude: str | None = None,
    ) -> None:
        """Set out on a journey, with its weather and supplies

        Args:
            terrain: The ground that they cross
            distance: How far, such as 150mi or 240km
            days: How many days, in place of a distance or as a limit
            climate: Weather that runs by itself, such as tundra
            month: The month in which they set out
            food: What they carry, such as 10 days or 30 rations
            water: What they carry, such as 3 days, 20 gallons or plenty
            pace: 5E: slow, normal or fast
            hours: Hours on the march each day; 8 if left out
            speed: How far a day, for mounts, sleds and ships
            camp: What they camp in, if not a tent fit for the climate
            forage: Everyone looks for food on the way
            caution: careful camps early for anyone who is worn out; push does not
            night: March from dusk, and not from dawn
            altitude: Height above sea level, such as 12000ft
        """
        typed = {
            "terrain": terrain,
            "distance": distance,
            "days": days,
            "climate": climate,
            "month": month,
            "food": food,
            "water": water,
            "pace": pace,
            "hours": hours,
            "speed": speed,
            "camp": camp,
            "forage": forage,
            "caution": caution,
            "night": night,
            "altitude": altitude,
        }
        outcome = await ex.act(lambda play: travel.start(play, typed))
        await ex.tell(outcome, await consult(render.plan, outcome.table))
        warn_of_journey(ex, outcome.table)

    @command(**_SUGGESTED)
    async def change(
        self,
        ex: Exchange,
        *,
        terrain: str | None = None,
        distance: str | None = None,
        days: str | None = None,
        climate: str | None = None,
        food: str | None = None,
        water: str | None = None,
        pace: str | None = None,
        hours: str | None = None,
        speed: str | None = None,
        camp: str | None = None,
        forage: bool | None = None,
        caution: str | None = None,
        night: bool | None = None,
        altitude: str | None = None,
    ) -> None:
        """Alter the journey from now on

        Args:
            terrain: The ground that they cross
            distance: How far is left, such as 80mi
            days: How many days are left, counting today; or none
            climate: Weather that runs by itself, such as tundra
            food: What they now carry, such as 10 days
            water: What they now carry, such as 3 days or plenty
            pace: 5E: slow, normal or fast
            hours: Hours on the march each day, from today
            speed: How far a day, for mounts, sleds and ships; or none
            camp: What they camp in, if not a tent fit for the climate
            forage: Everyone looks for food on the way
            caution: careful camps early for anyone who is worn out; push does not
            night: March from dusk, and not from dawn
            altitude: Height above sea level, such as 12000ft
        """
        typed = {
            "terrain": terrain,
            "distance": distance,
            "days": days,
            "climate": climate,
            "food": food,
            "water": water,
            "pace": pace,
            "hours": hours,
            "speed": speed,
            "camp": camp,
            "forage": forage,
            "caution": caution,
            "night": night,
            "altitude": altitude,
        }
        await buttons.change(ex, typed)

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
