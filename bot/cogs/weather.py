from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import command
from bot.interactions.exchange import Exchange
from bot.render import weather as render
from bot.views.weather import tell
from rules_engine.core.calendar import MONTHS
from rules_engine.engine.sharing import consult
from rules_engine.game.actions import weather
from rules_engine.journey import sky


class Weather(commands.GroupCog, name="weather", description="Weather that runs by itself"):
    @command(climate=suggest.among(*sorted(sky.CLIMATES)), month=suggest.among(*MONTHS))
    async def start(
        self,
        ex: Exchange,
        climate: str | None = None,
        month: str | None = None,
        altitude: str | None = None,
        warmer: str | None = None,
        high: str | None = None,
        low: str | None = None,
    ) -> None:
        """Start a climate's weather, which brings cold and heat rolls by itself

        Args:
            climate: Such as taiga or deep desert
            month: The time of year, if not the table's
            altitude: Height above sea level, such as 12000ft
            warmer: Degrees added to every hour, such as 10F, or -10F for colder
            high: Your own usual high for a day, such as 40F; give low: too
            low: Your own usual low for a night, such as 10F
        """
        typed = {"altitude": altitude, "warmer": warmer, "high": high, "low": low}
        outcome = await ex.act(lambda play: weather.start(play, climate, month, **typed))
        await tell(ex, outcome, render.started)

    @command("set", falling=suggest.among("rain", "snow", "none"), duration=suggest.durations)
    async def overrule(
        self,
        ex: Exchange,
        temperature: str | None = None,
        wind: str | None = None,
        falling: str | None = None,
        duration: str | None = None,
    ) -> None:
        """Say what the weather does for a while, such as a blizzard tonight

        Args:
            temperature: Such as -20F
            wind: Such as 40mph
            falling: rain, snow or none
            duration: How long it holds; 12h if left out. 0 ends what you have set
        """
        typed = {"temperature": temperature, "wind": wind, "falling": falling, "duration": duration}
        outcome = await ex.act(lambda play: weather.set_as_typed(play, typed))
        await tell(ex, outcome, render.overruled)

    @command()
    async def show(self, ex: Exchange) -> None:
        """Today's weather. The GM privately sees the coming week too, and can reroll it"""
        table = await ex.view()
        gm = ex.actor.user in table.gms
        wording = render.week if gm else render.report
        await ex.say(await consult(wording, table, weather.running(table)), private=gm)

    @command()
    async def stop(self, ex: Exchange) -> None:
        """Stop the weather, and the rolls that it brings"""
        await ex.tell(await ex.act(weather.stop), render.stopped())
