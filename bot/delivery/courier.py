"""Delivering the outbox: send with a stable nonce, then mark as sent.

A table's posts go in one round, on a task of its own, so they keep their order and a stuck channel
delays no other. Whatever fails is put off or parked in the outbox itself, where the scheduler
finds it again, so no round waits to retry and a restart forgets nothing.

A press can edit its own message outside Discord's rate limit. The round makes that edit too, so
only one version of a post is ever on its way.
"""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial

import discord

from bot.delivery import posting
from bot.delivery.leeway import Leeway
from bot.pictures import marks
from bot.render import results
from bot.render.message import Message
from bot.transport import trouble
from bot.transport.fallback import Sent
from bot.worker.studio import Studio
from rules_engine.engine import Engine
from rules_engine.engine.sharing import is_large, share
from rules_engine.engine.waking import RETRY
from rules_engine.game.mail import last_map, outbox
from rules_engine.game.mail.posts import Post
from rules_engine.game.state.table import Table
from rules_engine.store import Record

MAX_ROUNDS = 64
"""The most tables that the scheduler has in delivery at once."""

Amendment = Callable[[Table, list[Post]], None]
Editor = Callable[[Message, str], Awaitable[Sent | None]]
"""Edits a message, given what it has attached, by way of a press. None unless known to work."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Press:
    message: int
    edit: Editor
    served: asyncio.Event = field(default_factory=asyncio.Event)


class Courier:
    def __init__(self, client: discord.Client, engine: Engine, studio: Studio) -> None:
        self._client = client
        self._engine = engine
        self._studio = studio
        self._leeway = Leeway(client, lambda: engine.clock())
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._again: set[int] = set()
        self._presses: dict[int, list[_Press]] = {}
        self.waiting: dict[int, None] = {}
        """The tables whose round has yet to start, oldest first."""
        self.delivered = 0
        """How many posts and edits have gone."""

    def deliver(self, table: int) -> asyncio.Future[None]:
        """Send what a table owes, ahead of any queue."""
        return asyncio.shield(self._start(table))

    async def revise(self, table: int, message: int, edit: Editor) -> None:
        """Bring one post's message up to date through a press, and send nothing else.

        The press goes unused if another has shown its change by the time that its turn comes.
        """
        press = _Press(message, edit)
        self._presses.setdefault(table, []).append(press)
        self._running(table)
        await press.served.wait()

    def is_busy(self, table: int) -> bool:
        return table in self._rounds

    def queue(self, tables: list[int]) -> None:
        """Send what these tables owe, as their turns come."""
        self.waiting.update(dict.fromkeys(tables))
        while self.waiting and len(self._rounds) < MAX_ROUNDS:
            self._start(next(iter(self.waiting)))

    async def drain(self) -> None:
        while self._rounds:
            await asyncio.wait(self._rounds.values())

    async def close(self) -> None:
        self.waiting.clear()
        rounds = list(self._rounds.values())
        for task in rounds:
            task.cancel()
        await asyncio.gather(*rounds, return_exceptions=True)

    async def forward(self, message: Message, table: int, *, channel: int, reader: int) -> None:
        """Get a reply to a channel, or to its one reader, now that its interaction is lost.

        It goes through the table's outbox. With no table or no disk, it has one try.
        """

        def enclose(found: Table, mail: list[Post]) -> None:
            mail.append(Post(found.new_id(), channel, worded=message.packed(), reader=reader))

        try:
            if await self._engine.amend(table, enclose):
                return await self.deliver(table)
        except sqlite3.Error as error:
            log.error("A reply could not be saved: %s", error)
        try:
            place = await posting.destination(self._client, channel, reader)
            nonce, embeds = secrets.token_hex(8), self._leeway.may_embed(channel)
            await posting.put(place, message.read_by(reader), nonce=nonce, embeds=embeds)
        except trouble.FAILURES as error:
            log.warning("A reply could not be delivered: %s", trouble.describe(error))

    def _start(self, table: int) -> asyncio.Task[None]:
        self.waiting.pop(table, None)
        self._again.add(table)
        return self._running(table)

    def _running(self, table: int) -> asyncio.Task[None]:
        if table not in self._rounds:
            self._rounds[table] = asyncio.create_task(self._round(table))
        return self._rounds[table]

    async def _round(self, table: int) -> None:
        try:
            while self._presses.get(table) or table in self._again:
                saved = None
                while presses := self._presses.get(table):
                    saved = await self._serve(table, presses.pop(0))
                if table in self._again:
                    self._again.discard(table)
                    await self._send_all(table, saved or await self._load(table))
        except Exception:
            log.exception("Delivery failed for table %d", table)
        finally:
            for press in self._presses.pop(table, ()):
                press.served.set()
            del self._rounds[table]
            self.queue([])

    async def _serve(self, table: int, press: _Press) -> Record | None:
        """Returns the table as it has just been saved, if the press made its edit."""
        try:
            record = await self._load(table)
            if not (record and (post := outbox.edit_owed(record.mail, press.message))):
                return None
            message = await self._compose(record, post)
            if not (message and (sent := await press.edit(message, post.attached))):
                self._again.add(table)
                return None
        finally:
            press.served.set()
        self.delivered += 1
        return await self._record(
            table, self._arrival(post, posting.Receipt(post.message, sent=sent))
        )

    async def _send_all(self, table: int, record: Record | None) -> None:
        while record and (post := outbox.next_post(record.mail, self._engine.clock())):
            if self._presses.get(table):
                # A press goes first: it has three seconds, and may save this request.
                self._again.add(table)
                return
            record = await self._record(table, await self._attempt(record, post))

    async def _load(self, table: int) -> Record | None:
        return next(iter(await self._engine.store.load(table)), None)

    async def _record(self, table: int, amendment: Amendment) -> Record | None:
        """Save what came of a post, however long that takes. To forget is to send it twice."""
        while True:
            try:
                return await self._engine.amend(table, amendment)
            except sqlite3.Error as error:
                log.error("A delivery at table %d could not be saved: %s", table, error)
                await asyncio.sleep(RETRY)

    async def _attempt(self, record: Record, post: Post) -> Amendment:
        """Try a post once, and return what that changes."""
        table = record.table
        if (message := await self._compose(record, post)) is None:
            return partial(outbox.abandon, unspeakable=post)
        receipt = posting.Receipt()
        if message:
            try:
                place = await posting.destination(self._client, post.channel, post.person)
                receipt = await posting.put(
                    place,
                    message,
                    nonce=f"{table.id:x}-{post.id:x}",
                    over=post.message,
                    embeds=self._leeway.may_embed(post.channel),
                    held=post.attached,
                )
            except Exception as error:
                return self._after(error, table, post)
            self.delivered += 1
            if post.channel and receipt.sent.embeds_refused:
                self._leeway.refused_embeds(post.channel)
        return self._arrival(post, receipt)

    async def _compose(self, record: Record, post: Post) -> Message | None:
        """A post's words and pictures. None if a faulty rule keeps it from being worded."""
        table = record.table
        try:
            worded = await share(partial(results.post, table, post), large=is_large(table, [post]))
            message = worded.read_by(post.person)
        except Exception:
            log.exception("A rule failed at table %d, which is now paused", table.id)
            return None
        body_map = "" if post.worded else marks.of_body_map(message.pictures)
        if last_map.is_repeat(record.mail, body_map, post.channel, post.message):
            message = replace(message, pictures=marks.without_body_map(message.pictures))
        allowed = self._leeway.may_attach(post.channel)
        return await self._studio.illustrate(message, table.guild, may_attach=allowed)

    def _arrival(self, post: Post, receipt: posting.Receipt) -> Amendment:
        return partial(
            outbox.mark_delivered,
            sent=post,
            message=receipt.message,
            wall=self._engine.clock(),
            stale=receipt.stale,
            attached=receipt.sent.attached,
            body_map=receipt.sent.body_map,
        )

    def _after(self, error: Exception, table: Table, post: Post) -> Amendment:
        wall = self._engine.clock()
        if trouble.has_code(error, trouble.UNKNOWN_MESSAGE) or (
            post.message and trouble.has_code(error, trouble.ARCHIVED)
        ):
            return partial(outbox.repost, lost=post, wall=wall)
        guild = self._client.get_guild(table.guild)
        in_outage = post.channel and guild and guild.unavailable
        if (barrier := trouble.barrier(error)) and not in_outage:
            log.info("A post of table %d was refused: %s", table.id, error)
            return partial(outbox.refuse, refused=post, barrier=barrier)
        unforeseen = None if isinstance(error, trouble.FAILURES) else error
        reason = trouble.describe(error)
        log.warning("A post of table %d is put off: %s", table.id, reason, exc_info=unforeseen)
        wait = error.retry_after if isinstance(error, discord.RateLimited) else 0
        return lambda _, mail: outbox.postpone(mail, post, wall, wait)
