from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import command
from bot.interactions.exchange import Exchange
from bot.views import sheets
from rules_engine.game.actions import adjust
from rules_engine.game.state import roster


def _targets(typing: suggest.Typing) -> list[str]:
    table, who = typing.table, typing.options.who
    character = roster.own(table, typing.user, (who or "all") if typing.gm else None)[0]
    return list(adjust.targets(table, character, gm=typing.gm))


class Adjust(commands.Cog):
    @command(who=suggest.who, field=_targets)
    async def adjust(
        self,
        ex: Exchange,
        field: str,
        who: str | None = None,
        value: str | None = None,
        change: int | None = None,
    ) -> None:
        """Enter your own wound or healing. A GM can set any score, or end any affliction

        Args:
            field: HP or FP. For a GM, also another score, an affliction, alive or conscious
            who: Whose, if not your own character's
            value: A new number, or yes or no. An affliction ends without one; a time delays it
            change: Add this to the number instead, such as -3
        """
        await sheets.adjust(ex, who, field, value, change)
