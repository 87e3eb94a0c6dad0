from functools import partial
from pathlib import PurePath

import discord
from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.command import command, taking
from bot.cogs.places import Place, visiting
from bot.interactions.exchange import Exchange
from bot.interactions.uploads import download
from bot.render import sheet as render_sheet
from bot.render import travel
from bot.render.message import say
from bot.render.text import bold, names
from bot.views import moves, sheets
from rules_engine import catalogue
from rules_engine.engine.sharing import consult
from rules_engine.errors import Refusal
from rules_engine.game.actions import characters, fields, importing, tables
from rules_engine.game.state import roster
from rules_engine.names import MAX_NAME, fold

ROLLS = "rolls"


def _scores() -> dict[str, str]:
    """The scores that `/character create` takes, each with its description."""
    described: dict[str, str] = {}
    for ruleset in catalogue.DECLARED:
        for name, description in ruleset.creation.items():
            shared = f"{name}, as the table's rules have it"
            option = characters.option_for(name)
            described[option] = shared if option in described else description
    return described


def _fields(typing: suggest.Typing) -> list[str]:
    """Those that the live hazards read come first."""
    known = (placed.hazard for placed in typing.table.known())
    pressing = [field.name for hazard in known for field in hazard.circumstances]
    rest = sorted((field.name for field in fields.settable(typing.table)), key=lambda n: "(" in n)
    others = (name for ruleset in typing.table.ruleset.lineage for name in ruleset.other_names)
    return [*pressing, ROLLS, *rest, *others]


def _values(typing: suggest.Typing) -> list[str]:
    name = typing.options.field or ""
    if fold(name) == ROLLS:
        return ["ask", "auto"]
    return list(fields.personal_field(typing.table, name).suggestions())


def _claimable(typing: suggest.Typing) -> list[str]:
    return [found.name for found in typing.table.characters if found.unclaimed or typing.gm]


class Characters(commands.GroupCog, name="character", description="Characters and their sheets"):
    @command()
    @taking(_scores(), after="name")
    async def create(
        self,
        ex: Exchange,
        name: str,
        npc: bool = False,
        count: int | None = None,
        player: discord.Member | None = None,
        **scores: int | None,
    ) -> None:
        """Make a character. Only the name is needed

        Args:
            name: What they are called
            npc: GM only: a character of yours, whose numbers players do not see
            count: GM only: make this many identical NPCs, numbered
            player: GM only: make it for this player
        """
        outcome = await ex.act(
            lambda play: characters.create(
                play, name, scores, npc=npc, number=count, player=player.id if player else None
            )
        )
        joins = await consult(render_sheet.joins, outcome.table, outcome.value)
        await ex.tell(outcome, joins + travel.tagging_along(outcome.table, outcome.value))

    @command("import", name=suggest.own_character)
    async def import_(
        self,
        ex: Exchange,
        sheet: discord.Attachment,
        name: str | None = None,
        npc: bool = False,
        player: discord.Member | None = None,
    ) -> None:
        """Make or update a character from a GURPS Character Sheet (GCS) file

        Args:
            sheet: A .gcs file
            name: What to call them, or whom to update, if not the name on the sheet
            npc: GM only: a character of yours, whose numbers players do not see
            player: GM only: import it for this player
        """
        await ex.defer_privately()
        read = importing.importer(await ex.view())
        imported = await ex.bot.worker.run(ex.actor.guild, partial(read, await download(sheet)))
        # Discord turns the spaces in a file's name into underscores.
        name = name or (imported.name or PurePath(sheet.filename).stem.replace("_", " "))[:MAX_NAME]
        user = player.id if player else None
        outcome = await ex.act(
            lambda play: importing.import_sheet(play, imported, name, npc=npc, player=user)
        )
        table, character, is_new = outcome.table, outcome.value.character, outcome.value.is_new
        recognised = await consult(render_sheet.recognised, table, character, is_new=is_new)
        if outcome.private:
            return await ex.tell(outcome, recognised)
        await ex.say(recognised, private=True)
        if not is_new:
            return await ex.tell(outcome, say(f"{bold(character.name)}'s sheet is updated."))
        return await ex.tell(outcome, await consult(render_sheet.joins, table, [character]))

    @command("set", field=_fields, value=_values, who=suggest.who)
    async def set_(self, ex: Exchange, field: str, value: str, who: str | None = None) -> None:
        """Set a score, skill, trait or circumstance, such as clothing

        Args:
            field: Start typing a score, save, skill or trait, or clothing, away, rolls...
            value: Such as 12, light or yes
            who: Whose, if not your own character's
        """
        if fold(field) == ROLLS:
            if who is not None:
                raise Refusal("Each player chooses that. For everyone: /table settings rolls:.")
            chosen = await ex.act(lambda play: tables.choose_rolls(play, value))
            how = "made by the bot" if chosen.value else "asked for"
            return await ex.tell(chosen, say(f"<@{ex.actor.user}>'s rolls will be {how}."))
        return await sheets.set_field(ex, field, value, who)

    @command(who=suggest.character)
    async def show(self, ex: Exchange, who: str | None = None) -> None:
        """See a sheet, with menus for what matters now

        Args:
            who: Whose, if not your own character's
        """
        table, user = await ex.view(), ex.actor.user
        character = roster.one(table, who) if who else roster.own(table, user, None)[0]
        gm = user in table.gms
        editable = gm or character.player == user
        shown = await consult(render_sheet.sheet, table, character, gm=gm, editable=editable)
        await ex.say(shown, private=True)

    @command(name=suggest.own_character)
    async def use(self, ex: Exchange, name: str) -> None:
        """Choose which of your characters your commands mean

        Args:
            name: One of your characters. A GM may choose any
        """
        outcome = await ex.act(lambda play: characters.use(play, name))
        await ex.say(say(f"You now act as {bold(outcome.value.name)}."), private=True)

    @command(name=_claimable)
    async def claim(self, ex: Exchange, name: str, player: discord.Member | None = None) -> None:
        """Take up your character at a restored table

        Args:
            name: Which character
            player: GM only: hand any character, even an NPC, to this player
        """
        user = player.id if player else None
        outcome = await ex.act(
            lambda play: characters.claim(play, [roster.one(play.table, name)], user)
        )
        await ex.tell(outcome, say(f"<@{user or ex.actor.user}> now plays {names(outcome.value)}."))

    @command(who=suggest.who)
    async def move(self, ex: Exchange, to: Place, who: str | None = None) -> None:
        """Take a character to another table, with their wounds and timers

        Args:
            to: The channel or thread of that table
            who: Who goes, if not your own character
        """
        await moves.move(ex, who, visiting(ex.actor, to))

    @command(name=suggest.own_character)
    async def remove(self, ex: Exchange, name: str) -> None:
        """Take a character off the table. The GM can undo it

        Args:
            name: Who goes. A GM may name several, as in Thug*
        """
        outcome = await ex.act(lambda play: characters.remove(play, name))
        await ex.tell(outcome, say(f"Removed {names(outcome.value)}."))
