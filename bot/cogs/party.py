from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import command
from bot.interactions.exchange import Exchange
from bot.views import camping as buttons
from rules_engine.core.common import ACTIVITY, RESTING, SHELTER


class Party(commands.Cog):
    @command(shelter=suggest.among(*reversed(SHELTER.options)), who=suggest.who)
    async def camp(self, ex: Exchange, shelter: str | None = None, who: str | None = None) -> None:
        """Everyone rests, under shelter

        Args:
            shelter: What cover they have. Without it: warm, which stops weather rolls
            who: Who camps, if not everyone
        """
        await buttons.camp(ex, shelter, who)

    @command(
        activity=suggest.among(*(a for a in ACTIVITY.options if a != RESTING)), who=suggest.who
    )
    async def march(
        self, ex: Exchange, activity: str | None = None, who: str | None = None
    ) -> None:
        """Everyone leaves shelter and moves on

        Args:
            activity: How hard they go. Without it: active
            who: Who marches, if not everyone
        """
        await buttons.march(ex, activity, who)
