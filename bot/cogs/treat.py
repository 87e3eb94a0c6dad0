from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import command
from bot.interactions.exchange import Exchange
from bot.views.treat import begin
from rules_engine.game.actions import treatments
from rules_engine.game.play import Play
from rules_engine.game.sight.offers import Offer
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import roster


def _patients(typing: suggest.Typing) -> list[str]:
    onlooker = Onlooker(typing.table, gm=typing.gm)
    return [c.name for c in typing.table.characters if onlooker.treatments(onlooker.look(c))]


def _treatments(typing: suggest.Typing) -> list[str]:
    onlooker = Onlooker(typing.table, gm=typing.gm)
    c = onlooker.look(roster.own(typing.table, typing.user, typing.options.patient)[0])
    return [treatment.label(c) for treatment in onlooker.treatments(c)]


class Treat(commands.Cog):
    @command(patient=_patients, treatment=_treatments, helper=suggest.own_character)
    async def treat(
        self,
        ex: Exchange,
        patient: str,
        treatment: str | None = None,
        helper: str | None = None,
        modifier: int = 0,
        amount: int = 1,
    ) -> None:
        """Give first aid, attempt a rescue, or otherwise help someone

        Args:
            patient: Who needs it, which may be you
            treatment: What to do. Only what applies is suggested
            helper: Who does it, if not your own character
            modifier: GM only: a bonus or penalty to its roll
            amount: How many buckets, pints or levels, where that matters
        """

        def plan(play: Play) -> Offer:
            found = roster.one(play.table, patient)
            giver = roster.one(play.table, helper) if helper else None
            return treatments.plan(
                play, found, treatment, helper=giver, modifier=modifier, amount=amount
            )

        await begin(ex, plan, modifier=modifier, named=bool(treatment))
