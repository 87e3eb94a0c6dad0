from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import command
from bot.interactions.exchange import Exchange
from bot.render.message import say
from bot.render.status import clock_line
from bot.render.text import plain
from bot.render.time import long_advance, renamed
from bot.views import clock as buttons
from rules_engine.core.calendar import MONTHS
from rules_engine.engine.sharing import consult
from rules_engine.errors import Refusal
from rules_engine.game.actions import calendar, time
from rules_engine.game.turns import turn_length
from rules_engine.units import DAY, parse_duration

_times = suggest.among("dawn", "noon", "dusk", "midnight")


class Time(commands.GroupCog, name="time", description="The game clock"):
    @command(duration=suggest.durations, until=_times)
    async def advance(
        self, ex: Exchange, duration: str | None = None, until: str | None = None
    ) -> None:
        """Move the clock on, through every roll on the way

        Args:
            duration: Such as 30m, 1h30, 2 days or 10 turns
            until: In place of a duration: dawn, noon, dusk, midnight or a time such as 06:30
        """
        if until is not None and duration is None:
            outcome = await ex.act(lambda play: time.advance_until(play, until))
            way = "Towards" if outcome.table.advance_left() else "Until"
            return await buttons.report(ex, outcome, f"⏩ {way} {plain(until.strip())}.")
        if until is not None or duration is None:
            raise Refusal("Give either duration:, such as 2h, or until:, such as dawn.")
        table = await ex.view()
        seconds = parse_duration(duration, turn_length(table))
        if seconds > DAY and table.live() and ex.actor.user in table.gms:
            return await ex.say(await consult(long_advance, table, seconds), private=True)
        return await buttons.advance(ex, seconds)

    @command("set", time=_times, month=suggest.among(*MONTHS))
    async def rename(
        self,
        ex: Exchange,
        time: str | None = None,
        day: int | None = None,
        month: str | None = None,
    ) -> None:
        """Say what time it is now. No time passes, and nothing is rolled

        Args:
            time: Such as 06:30, 6pm, noon or dawn
            day: Today's number, as in Day 12. With month:, the date as well
            month: The time of year, which the weather and the daylight follow
        """
        outcome = await ex.act(lambda play: calendar.rename(play, time, day, month))
        await ex.tell(outcome, renamed(outcome.table))

    @command()
    async def turn(self, ex: Exchange, count: int = 1) -> None:
        """Move the clock on by turns

        Args:
            count: How many; 1 if left out
        """
        await buttons.report(ex, await ex.act(lambda play: time.turn(play, count)))

    @command(speed=suggest.among("1x", "10x", "60x", "1h per day"))
    async def run(self, ex: Exchange, speed: str | None = None) -> None:
        """Let the clock run by itself

        Args:
            speed: Such as 60x, or 1h per day for an hour of game time each real day
        """
        outcome = await ex.act(lambda play: time.run(play, speed))
        await ex.tell(outcome, say(await consult(clock_line, outcome.table)))

    @command()
    async def pause(self, ex: Exchange) -> None:
        """Stop the clock, and call off the rest of any advance"""
        outcome = await ex.act(time.pause)
        await ex.tell(outcome, say(await consult(clock_line, outcome.table)))
