from typing import get_args

from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import command, paired
from bot.interactions.exchange import Exchange
from bot.views.forecast import answer
from rules_engine.core.common import ACTIVITY, SHELTER
from rules_engine.engine.sharing import consult
from rules_engine.forecast.questions import suppose
from rules_engine.game.actions import fields
from rules_engine.journey.way import Pace


def _clothing(typing: suggest.Typing) -> list[str]:
    return list(fields.personal_field(typing.table, "clothing").suggestions())


def _fields(typing: suggest.Typing) -> list[str]:
    return [field.name for field in fields.settable(typing.table) if field is not fields.AWAY]


def _values(typing: suggest.Typing) -> list[str]:
    return list(fields.personal_field(typing.table, typing.options.field or "").suggestions())


class Forecast(commands.Cog):
    @command(
        duration=suggest.durations,
        who=suggest.who,
        clothing=_clothing,
        shelter=suggest.among(*SHELTER.options),
        activity=suggest.among(*ACTIVITY.options),
        food=suggest.among("7 days", "14 days", "plenty", "none"),
        water=suggest.among("3 days", "7 days", "plenty", "none"),
        pace=suggest.among(*get_args(Pace)),
        caution=suggest.among("careful", "push"),
        field=_fields,
        value=_values,
    )
    async def forecast(
        self,
        ex: Exchange,
        *,
        duration: str | None = None,
        who: str | None = None,
        clothing: str | None = None,
        shelter: str | None = None,
        activity: str | None = None,
        temperature: str | None = None,
        wind: str | None = None,
        food: str | None = None,
        water: str | None = None,
        pace: str | None = None,
        hours: str | None = None,
        caution: str | None = None,
        field: str | None = None,
        value: str | None = None,
    ) -> None:
        """GM only: the odds of collapse, lasting harm and death, and of a journey's safe end

        Args:
            duration: How far ahead to look, such as 8h; on a journey, the whole way if left out
            who: Whose odds and what-ifs, if not everyone's
            clothing: What if they wore this
            shelter: What if they had this shelter; on a journey, in camp
            activity: What if they were this active
            temperature: What if it were this temperature
            wind: What if the wind were this strong
            food: What if they carried this much food, such as 14 days
            water: What if they carried this much water, such as 3 days or plenty
            pace: On a 5E journey: what if they went slow, normal or fast
            hours: On a journey: what if they marched this many hours a day
            caution: On a journey: what if they were careful, or chose to push
            field: What if some other score or circumstance were different; give value: too
            value: Its value in that what-if
        """
        other = paired("field", field, value)
        personal = {"clothing": clothing, "shelter": shelter, "activity": activity, **other}
        shared = {
            "temperature": temperature,
            "wind": wind,
            "food": food,
            "water": water,
            "pace": pace,
            "hours": hours,
            "caution": caution,
        }
        table = await ex.view()
        question = await consult(suppose, table, ex.actor, duration, who, personal, shared)
        await answer(ex, table, question)
