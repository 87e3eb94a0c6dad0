from dataclasses import replace
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import command, paired
from bot.cogs.places import Place, visiting
from bot.interactions.exchange import Exchange
from bot.interactions.uploads import download
from bot.render import archive as render_archive
from bot.render import parties as render_parties
from bot.render import table as render
from bot.render.message import say
from bot.render.trouble import recovered
from bot.transport import trouble
from bot.views.tables import choose_letters
from rules_engine import catalogue
from rules_engine.core.fields import Scope
from rules_engine.engine import exports, parties, recovery
from rules_engine.engine.sharing import consult
from rules_engine.engine.tables import deletable
from rules_engine.errors import Refusal
from rules_engine.game.actions import fields, tables
from rules_engine.game.state import table as state

PaceName = Literal["live", "post", "manual"]
Rolls = Literal["ask", "auto"]
UnitsName = Literal["imperial", "metric"]
Radiation = Literal["doses", "points"]

RULESETS = [
    app_commands.Choice(name=f"{name}: {ruleset.summary}", value=name)
    for name, ruleset in catalogue.RULESETS.items()
]

_LONG_LOG = 2000
"""Entries, which take about 10 ms to export or to merge."""


async def _allow_for_the_log(ex: Exchange, table: state.Table | None) -> None:
    if table and table.counters.entries > _LONG_LOG:
        await ex.defer_privately()


def _rule_options(typing: suggest.Typing) -> list[str]:
    return [field.name for field in fields.declared(typing.table, {Scope.SETTING})]


def _rule_values(typing: suggest.Typing) -> list[str]:
    field = fields.find_field(typing.table, typing.options.option or "", {Scope.SETTING})
    return list(field.suggestions())


class Table(commands.GroupCog, name="table", description="The game in this channel"):
    @app_commands.choices(rules=RULESETS)
    @command()
    async def start(
        self,
        ex: Exchange,
        rules: str,
        pace: PaceName | None = None,
        rolls: Rolls | None = None,
        units: UnitsName | None = None,
        radiation: Radiation | None = None,
    ) -> None:
        """Start a game in this channel, with you as its GM

        Args:
            rules: Which rules the hazards follow
            pace: live: real time. post: play-by-post, over days. manual: you move the clock
            rolls: ask: players are asked for their rolls. auto: the bot makes them
            units: What a bare number means: °F and feet, or °C and metres
            radiation: For GURPS: track each dose, or a simpler pool of points
        """
        outcome = await ex.engine.start_table(
            ex.actor,
            rules,
            lambda play: tables.configure(
                play, pace=pace, rolls=rolls, units=units, values={"radiation": radiation}
            ),
        )
        await ex.say(render.welcome(outcome.table))

    @command(
        nudge=suggest.among("10m", "12h", "never"),
        absent=suggest.among("1h", "24h", "never"),
        idle=suggest.among("3h", "7 days", "never"),
        gather=suggest.among("12h", "1 day", "never"),
        option=_rule_options,
        value=_rule_values,
    )
    async def settings(
        self,
        ex: Exchange,
        pace: PaceName | None = None,
        rolls: Rolls | None = None,
        units: UnitsName | None = None,
        radiation: Radiation | None = None,
        nudge: str | None = None,
        absent: str | None = None,
        idle: str | None = None,
        gather: str | None = None,
        option: str | None = None,
        value: str | None = None,
    ) -> None:
        """See the table's settings, or as its GM change them

        Args:
            pace: live: real time. post: play-by-post, over days. manual: you move the clock
            rolls: ask: players are asked for their rolls. auto: the bot makes them
            units: What a bare number means: °F and feet, or °C and metres
            radiation: For GURPS: track each dose, or a simpler pool of points
            nudge: How long before a player is reminded again, or never
            absent: How long before a silent player is rolled for, or never
            idle: How long with nobody playing before the clock pauses, or never
            gather: In play-by-post, the real time from one post of rolls to the next, or never
            option: One of the rules' own options; give value: too
            value: What to set that option to
        """
        other = paired("option", option, value)
        waits = {"nudge": nudge, "absent": absent, "idle": idle, "gather": gather}
        values = {"radiation": radiation, **other}
        if not any((pace, rolls, units, *waits.values(), *values.values())):
            return await ex.say(render.settings(await ex.view()), private=True)
        outcome = await ex.act(
            lambda play: tables.configure(
                play, pace=pace, rolls=rolls, units=units, waits=waits, values=values
            )
        )
        return await ex.tell(outcome, render.settings(outcome.table))

    @app_commands.choices(rules=RULESETS)
    @command(family=lambda _: catalogue.families())
    async def borrow(self, ex: Exchange, family: str, rules: str) -> None:
        """Run one family of hazards under other rules

        Args:
            family: Such as fire or cold
            rules: The rules to use for it. Name the table's own to go back
        """
        outcome = await ex.act(lambda play: tables.borrow(play, family, rules))
        family, ruleset = outcome.value
        await ex.tell(outcome, render.borrowed(outcome.table, family, ruleset))

    @command(who=suggest.who)
    async def split(self, ex: Exchange, who: str | None = None) -> None:
        """Give this thread its own table, with the same settings, GMs and hazards

        Args:
            who: The characters who come to this thread
        """
        moved = await parties.split(ex.engine, ex.actor, who)
        ex.deliver_later(moved.origin)
        made = ex.deliver_later(moved.destination)
        await ex.tell(made, await consult(render_parties.split, made.table, made.value))

    @command()
    async def merge(self, ex: Exchange, into: Place | None = None) -> None:
        """Take everyone here, and the log, back to the main table

        Args:
            into: The channel or thread of the table to join, if not this thread's own channel
        """
        if into is None and not ex.actor.parent:
            raise Refusal("Give /table merge in the thread that is rejoining, or add into:.")
        parent = replace(ex.actor, channel=ex.actor.parent, parent=0)
        await _allow_for_the_log(ex, await ex.engine.peek(ex.actor))
        moved = await parties.merge(
            ex.engine, ex.actor, visiting(ex.actor, into) if into else parent
        )
        joined = ex.deliver_later(moved.destination)
        await ex.say(render_parties.merged(joined.table, joined.value))

    @command()
    async def gm(self, ex: Exchange, member: discord.Member, remove: bool = False) -> None:
        """Name another GM. Someone with Manage Server can also take over

        Args:
            member: Who is to be a GM
            remove: Stop them being one instead
        """
        if member.bot:
            raise Refusal("A bot cannot be a GM. Name a person.")
        outcome = await ex.act(lambda play: tables.name_gm(play, member.id, remove=remove))
        by = f", by <@{ex.actor.user}>'s right of Manage Server" if outcome.value else ""
        text = f"{member.mention} is {'no longer' if remove else 'now'} a GM here{by}."
        await ex.say(say(text) + render.offer_of_letters(outcome.table, member.id))

    @command()
    async def dms(self, ex: Exchange, allow: bool) -> None:
        """As a GM, choose whether the bot sends you this table's secrets by direct message

        Args:
            allow: False keeps them for your next /status
        """
        await choose_letters(ex, allow)

    @command()
    async def export(self, ex: Exchange) -> None:
        """Get the table as a file, for safe keeping or another server"""
        table = await ex.view()
        await _allow_for_the_log(ex, table)
        file, contents = await exports.export_table(ex.engine, ex.actor, table)
        await ex.say(render_archive.exported(table, file, contents), private=True)

    @command()
    async def restore(self, ex: Exchange, file: discord.Attachment) -> None:
        """Start a paused table here from an export, with you as its GM

        Args:
            file: A file made by /table export
        """
        await ex.defer_privately()
        data, worker = await download(file), partial(ex.bot.worker.run, ex.actor.guild)
        show = render_archive.every_view
        made = await exports.restore_table(ex.engine, ex.actor, data, show, worker)
        await ex.say(render_archive.brought_back(made.table, made.value), private=True)
        await ex.tell(ex.deliver_later(made), render_archive.restored(made.table))

    @command()
    async def recover(self, ex: Exchange) -> None:
        """Bring here a table of yours whose channel or thread has been deleted"""
        found = await recovery.recover(ex.engine, ex.actor, partial(trouble.is_deleted, ex.bot))
        await ex.tell(ex.deliver_later(found), recovered(found.table))

    @command()
    async def delete(self, ex: Exchange) -> None:
        """Delete this table, its characters and its log. You are asked to confirm"""
        table = await deletable(ex.engine, ex.actor)
        await ex.say(render_archive.confirm_deletion(table), private=True)
