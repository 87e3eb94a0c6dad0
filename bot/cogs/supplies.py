from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import command
from bot.interactions.exchange import Exchange
from bot.render.supplies import supplies as account
from rules_engine.engine.sharing import consult
from rules_engine.game.actions import supplies
from rules_engine.game.play import Action
from rules_engine.journey.supplies import RATIONS, Need


class Supplies(commands.GroupCog, name="supplies", description="The party's food and water"):
    @command(
        "set",
        food=suggest.among("10 days", "30 rations", "plenty", "none", "untracked"),
        water=suggest.among("3 days", "10 gallons", "plenty", "carried", "none", "untracked"),
    )
    async def set_(self, ex: Exchange, food: str | None = None, water: str | None = None) -> None:
        """Say what the party carries. They then eat and drink by themselves

        Args:
            food: Such as 10 days (for everyone), 30 rations, 45 lb, plenty, none or untracked
            water: Such as 3 days, 10 gallons, 40 litres, plenty (a river), none or untracked
        """
        await _change(ex, lambda play: supplies.set_stocks(play, {"food": food, "water": water}))

    @command(
        food=suggest.among("3 days", "10 rations", "-1 day"),
        water=suggest.among("1 day", "5 gallons", "-1 day"),
    )
    async def add(self, ex: Exchange, food: str | None = None, water: str | None = None) -> None:
        """Add to what the party carries, or take some away

        Args:
            food: Such as 3 days, 10 rations or 5 kg; -2 rations takes away
            water: Such as 1 day, 5 gallons or 20 litres; -2 quarts takes away
        """
        await _change(ex, lambda play: supplies.add(play, {"food": food, "water": water}))

    @command(food=suggest.among(*RATIONS), water=suggest.among(*RATIONS), who=suggest.who)
    async def ration(
        self,
        ex: Exchange,
        food: str | None = None,
        water: str | None = None,
        who: str | None = None,
    ) -> None:
        """Go on short rations, or back to full

        Args:
            food: full, half or none
            water: full, half or none
            who: Whose. Without it: your own, or for the GM everyone's
        """
        await _change(ex, lambda play: supplies.ration(play, {"food": food, "water": water}, who))

    @command()
    async def show(self, ex: Exchange) -> None:
        """See the food and water, how long they will last, and who is on short rations"""
        await ex.say(await consult(account, await ex.view()), private=True)


async def _change(ex: Exchange, action: Action[list[Need]]) -> None:
    outcome = await ex.act(action)
    await ex.tell(outcome, await consult(account, outcome.table, outcome.value))
