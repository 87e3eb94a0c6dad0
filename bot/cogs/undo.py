from discord.ext import commands

from bot.cogs.command import command
from bot.interactions.exchange import Exchange
from bot.render import board
from bot.render.message import say
from bot.render.text import plain
from rules_engine.game.state.table import Pace


class Undo(commands.Cog):
    @command()
    async def undo(self, ex: Exchange) -> None:
        """Take back the last action, and everything that the clock has done since"""
        outcome = ex.deliver_later(await ex.engine.undo(ex.actor))
        table = outcome.table
        message = say(
            f"↩️ Undone: {plain(outcome.value.text)}, and all that followed. "
            f"It is {table.calendar.show(table.now)}, and the clock is paused."
        )
        if table.settings.pace is not Pace.MANUAL:
            message.buttons.append(board.resume_button(table))
        await ex.tell(outcome, message)
