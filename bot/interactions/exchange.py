"""One interaction from start to finish: who asked, what the engine did, and the reply."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

import discord

from bot.interactions.responder import Responder
from bot.pictures import marks
from bot.render.message import Form, Look, Message, say
from bot.render.results import results, unread_secret
from bot.render.table import offer_to_start
from bot.render.text import plain, small
from bot.render.trouble import DAMAGED, UNFORESEEN, UNSAVED, stoppage
from bot.transport import threads
from bot.transport.trouble import lacking
from rules_engine.engine import NoTable, Outcome
from rules_engine.engine.sharing import consult, share
from rules_engine.errors import Refusal
from rules_engine.game.mail import last_map, outbox
from rules_engine.game.mail.posts import Post
from rules_engine.game.play import Action, Play, Reply
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.table import Table

if TYPE_CHECKING:
    from bot.client import HazardBot

T = TypeVar("T")

log = logging.getLogger(__name__)


class DeadButton(Refusal):
    def __init__(self) -> None:
        super().__init__("That button no longer does anything. Use the slash command instead.")


def actor_of(interaction: discord.Interaction) -> Actor:
    channel = interaction.channel
    return Actor(
        user=interaction.user.id,
        name=interaction.user.display_name,
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else 0,
        manager=interaction.permissions.manage_guild,
        bot_lacks=lacking(interaction),
    )


class Exchange:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.bot = cast("HazardBot", interaction.client)
        self.engine = self.bot.engine
        self.actor = actor_of(interaction)
        self.table_id: int | None = None
        """The table that a pressed button names. A command uses its channel's."""
        self.afterwards: list[Callable[[], Awaitable[None]]] = []
        """Extras to see to once the reply and the table's posts have gone."""
        self._responder = Responder(interaction)
        self._values = cast("dict[str, list[str]]", interaction.data or {}).get("values", [])
        self._table: Table | None = None
        self._owing: set[int] = set()
        self._explanations: dict[int, Message] = {}

    @property
    def chosen(self) -> list[str]:
        """The values picked from a menu: at least one."""
        if self._values:
            return self._values
        raise DeadButton

    def take_button(self) -> str:
        """The id of the button chosen from a More menu. Like any button, it brings no values."""
        values, self._values = self._values, []
        if len(values) != 1:
            raise DeadButton
        return values[0]

    @property
    def filled(self) -> dict[str, str]:
        """What was typed in each box of a form."""
        labels = cast("dict[str, list[dict[str, dict[str, str]]]]", self.interaction.data)
        if "components" not in labels:
            raise DeadButton
        boxes = (label["component"] for label in labels["components"])
        return {box["custom_id"]: box.get("value") or "" for box in boxes}

    @asynccontextmanager
    async def guarded(self) -> AsyncIterator[None]:
        """Turn any failure into a private reply, and then deliver what the step has posted."""
        timer = self.bot.defer_after and asyncio.get_running_loop().call_later(
            self.bot.defer_after, self._responder.defer_meanwhile
        )
        try:
            try:
                self.actor = await threads.checked(self.actor, self.interaction)
                yield
            except Exception as error:
                await self.say(_apology(error), private=True)
                if self.actor.bot_lacks and not self._table:
                    # It may have been refused only because the table is paused for this.
                    with suppress(Refusal):
                        await self.view()
            for explanation in self._explanations.values():
                await self.say(explanation, private=True)
        finally:
            if timer:
                timer.cancel()
            for table in self._owing:
                await self.bot.courier.deliver(table)
        for extra in self.afterwards:
            await extra()

    # The engine

    async def view(self) -> Table:
        return self.deliver_later(await self.engine.look(self.actor, self.table_id)).table

    async def act(self, action: Action[T], *, reply: Reply = Reply.PUBLIC) -> Outcome[T]:
        """Run an action whose results the reply will tell. A long one is deferred meanwhile."""
        outcome, outdated = await self._act(action, reply)
        # The reply has to follow the edit, and must not wait behind a channel that is stuck.
        if outdated and not self.bot.courier.is_busy(outcome.table.id):
            await self.bot.courier.revise(outcome.table.id, outdated, self._responder.revise)
        return outcome

    async def act_and_post(self, action: Action[T], *, spent: bool = False) -> Outcome[T]:
        """Run a press whose results are posted. If it is `spent`, its message loses its buttons."""
        outcome, outdated = await self._act(action, Reply.NONE)
        if outdated:
            await self.bot.courier.revise(outcome.table.id, outdated, self._responder.revise)
        elif spent:
            await self._responder.remove_buttons()
        await self._responder.defer()
        return outcome

    async def _act(self, action: Action[T], reply: Reply) -> tuple[Outcome[T], int]:
        """The outcome, and the pressed message if that is a post which is now owed an edit."""
        mail: list[Post] = []
        if reply is Reply.PUBLIC and not self.actor.guild:
            reply = Reply.PRIVATE

        def defer(chosen: Reply) -> None:
            self._responder.defer_meanwhile(private=chosen is Reply.PRIVATE)

        def watched(play: Play) -> T:
            nonlocal mail
            mail = play.mail
            return action(play)

        outcome = self.deliver_later(
            await self.engine.act(self.actor, watched, table=self.table_id, reply=reply, slow=defer)
        )
        pressed = self.interaction.message
        return outcome, pressed.id if pressed and outbox.edit_owed(mail, pressed.id) else 0

    def deliver_later(self, outcome: Outcome[T]) -> Outcome[T]:
        """See to an outcome's posts, and explain any that were refused, once the reply has gone."""
        table = self._table = outcome.table
        if outcome.has_mail:
            self._owing.add(table.id)
        for found in outcome.stoppages:
            self._explanations[found.channel] = stoppage(table, found, self.actor)
        if outcome.confided and self.actor.user in table.gms:
            self.afterwards.append(partial(self._point_to_letter, table.id))
        return outcome

    async def _point_to_letter(self, table: int) -> None:
        """A GM whom no direct message reaches must not move the clock on in the dark."""
        for record in await self.engine.store.load(table):
            if outbox.has_parked(record.mail, self.actor.user):
                await self.say(await consult(unread_secret, record.table), private=True)

    # Replies

    async def defer_privately(self) -> None:
        """Buy time at once, for work that is known to be slow."""
        await self._responder.defer()

    async def tell(self, outcome: Outcome[T], heading: Message) -> None:
        """Reply with what an action did and what came of it, to the audience that it chose."""
        gm = outcome.private and self.actor.user in outcome.table.gms
        told = await share(
            partial(results, outcome.table, outcome.entries, gm=gm, news=outcome.halted),
            large=outcome.is_large,
        )
        told.pings = [user for user in told.pings if user != self.actor.user]
        if not outcome.private and await self._repeats_map(outcome.table, told):
            told.pictures = marks.without_body_map(told.pictures)
        main = Message(buttons=[b for b in told.buttons if b.look is Look.MAIN])
        await self.say((main + heading).run_on(told), private=outcome.private)

    async def say(self, message: Message, *, private: bool = False) -> None:
        sent = await self._responder.send(await self._illustrated(message), private=private)
        if self._responder.lost:
            await self._forward(message, private=private)
        elif sent.body_map and not private:
            await self._note_map(sent.body_map)

    async def amend(self, message: Message) -> None:
        """Put a message in place of the first reply, which was private and of one page."""
        await self._responder.amend(await self._illustrated(message))
        if self._responder.lost:
            await self._forward(message, private=True)

    async def ask(self, form: Form) -> None:
        await self._responder.ask(form)

    async def replace(self, message: Message) -> None:
        """Put a message in place of the one whose button was pressed."""
        await self._responder.replace(await self._illustrated(message))
        if self._responder.lost:
            pressed = self.interaction.message
            await self._forward(message, private=not pressed or pressed.flags.ephemeral)

    async def _repeats_map(self, table: Table, message: Message) -> bool:
        body_map = marks.of_body_map(message.pictures)
        records = await self.engine.store.load(table.id) if body_map else []
        return any(last_map.is_repeat(r.mail, body_map, self.actor.channel) for r in records)

    async def _note_map(self, body_map: str) -> None:
        if self._table and self._table.turns and self.actor.guild:
            note = partial(last_map.note, body_map=body_map, channel=self.actor.channel)
            try:
                await self.engine.amend(self._table.id, note)
            except sqlite3.Error as error:
                log.error("A body map could not be noted: %s", error)

    async def _illustrated(self, message: Message) -> Message:
        allowed = self.interaction.app_permissions.attach_files
        return await self.bot.studio.illustrate(message, self.actor.guild, may_attach=allowed)

    async def _forward(self, message: Message, *, private: bool) -> None:
        """Send a reply just as it was worded: to the channel, or directly to the one who asked."""
        actor, table = self.actor, self._table
        if private or not actor.guild:
            if not (table and actor.user in table.gms):
                # Only a GM's presses reach a table from a direct message.
                message = replace(message, buttons=[], menus=[])
            channel, reader = 0, actor.user
        else:
            channel, reader = actor.channel, 0
        message = say(small(f"A late reply to <@{actor.user}>.")) + message
        number = table.id if table else 0
        await self.bot.courier.forward(message, number, channel=channel, reader=reader)


def _apology(error: Exception) -> Message:
    if isinstance(error, NoTable):
        return offer_to_start()
    if isinstance(error, Refusal):
        return say(plain(str(error)))
    log.error("An interaction failed", exc_info=error)
    if type(error) is sqlite3.DatabaseError:  # A corrupt file. Other faults have subclasses.
        return say(DAMAGED)
    return say(UNSAVED if isinstance(error, sqlite3.OperationalError) else UNFORESEEN)
