"""Running actions against the database.

No table is cached. Each step loads its table, works on that copy and commits it, so a step that
is refused or fails leaves no trace, and a restart needs no special path.
"""

import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules_engine.dice import Dice
from rules_engine.engine.locks import Locks
from rules_engine.engine.sharing import SharedDice, finish, is_large
from rules_engine.errors import Refusal
from rules_engine.game import clock
from rules_engine.game.actions import tables, undo
from rules_engine.game.mail import outbox
from rules_engine.game.mail.posts import Post
from rules_engine.game.play import Action, Deed, Play, Reply
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Table
from rules_engine.store import Change, Record, Store, UndoStep, codec
from rules_engine.store.writer import Rows

T = TypeVar("T")

_RULE_FAILED = (
    "A rule failed, so nothing was done and the clock is paused. The GM's /undo or /hazard end "
    "should clear it."
)
_LAST_RESORT = "Ask the bot's host to restore a backup, or start afresh with /table delete."

log = logging.getLogger(__name__)


class NoTable(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no table in this channel yet. Start one with /table start.")


class TableGone(Refusal):
    def __init__(self) -> None:
        super().__init__("That belongs to a table that is no longer here.")


@dataclass(frozen=True, slots=True)
class Outcome(Generic[T]):
    table: Table
    value: T
    entries: list[Entry]
    """What the reply has to tell, before it is filtered for its audience."""
    private: bool
    has_mail: bool
    stoppages: list[outbox.Stoppage]
    halted: bool
    """Whether the reply has a new halt to announce."""
    confided: bool
    """Whether the GMs are being sent a secret that the reply does not tell."""

    @property
    def is_large(self) -> bool:
        return is_large(self.table, news=self.entries)


class Engine:
    def __init__(self, store: Store, dice: Dice, clock: Callable[[], float]) -> None:
        self.store = store
        self.dice: Dice = SharedDice(dice)
        self.clock = clock
        self.skew = 0.0
        """How far the host's clock has jumped ahead of `clock`."""
        self.locks = Locks()
        self.listeners: list[Callable[[Change], None]] = []
        """Called with each change once it is on the disk."""

    # What people do

    async def start_table(self, actor: Actor, rules: str, set_up: Action[T]) -> Outcome[T]:
        if not actor.guild:
            raise Refusal("A table lives in a server's channel. Start it there.")
        table = tables.new_table(new_table_id(), actor, rules, self.clock())
        return await self.create(table, actor, set_up)

    async def create(
        self, table: Table, actor: Actor, set_up: Action[T], also: Rows | None = None
    ) -> Outcome[T]:
        """Run a new table's first action, and save it with whatever it `also` brings."""
        await self._require_thread_free(actor)
        actor.require_posts("try")
        record = Record(table, [])
        play = self.play(record)
        value = await finish(play.perform(actor, set_up, Reply.PUBLIC), large=is_large(table))
        change = self.change(record, play)
        change.newcomers, change.also = record.table.seats(), also
        await self.store.create(change)
        self.announce(change)
        return outcome(play, value)

    async def _require_thread_free(self, actor: Actor) -> None:
        """A thread is part of its channel's game, unless that game's GM says otherwise."""
        shared = await self.peek(actor) if actor.parent and not actor.manager else None
        if shared and shared.channel != actor.channel and actor.user not in shared.gms:
            raise Refusal(
                "This thread is part of its channel's game. Only that game's GM, or someone with "
                "Manage Server, can give it a table of its own. Use another channel."
            )

    async def act(
        self,
        actor: Actor,
        action: Action[T],
        *,
        table: int | None = None,
        reply: Reply = Reply.PUBLIC,
        slow: Callable[[Reply], object] = lambda _: None,
    ) -> Outcome[T]:
        """Settle what is due, run an action and commit.

        Args:
            table: The table that a button names, in place of the channel's.
            slow: Called once the action has been accepted, and has chosen its audience, if
                it is taking a while.
        """
        async with self.open(actor, table) as (record, play):
            before, seats = codec.encode(play.table), play.table.seats()
            try:
                value = await finish(
                    play.perform(actor, action, reply),
                    large=is_large(play.table, play.mail),
                    slow=lambda: slow(play.reply),
                )
            except Refusal:
                raise
            except Exception:
                await self.commit(await self.paused(record.table.id, caught_up=True))
                raise Refusal(_RULE_FAILED) from None
            change = self.change(record, play)
            change.undo = UndoStep(play.deed, before) if play.deed else None
            change.newcomers = play.table.seats() - seats
            await self.commit(change)
        return outcome(play, value)

    async def look(self, actor: Actor, table: int | None = None) -> Outcome[None]:
        """The table as it stands now, with whatever looking at it has brought about."""
        async with self.open(actor, table) as (record, play):
            if play.changed:
                await self.commit(self.change(record, play))
        return outcome(play, None)

    async def view(self, actor: Actor, table: int | None = None) -> Table:
        return (await self.look(actor, table)).table

    async def view_with_letters(self, actor: Actor) -> Outcome[list[Post]]:
        """The table, and whatever the actor's direct messages refused."""
        async with self.open(actor) as (record, play):
            letters = outbox.collect_parked(record.mail, actor.user)
            if play.changed or letters:
                await self.commit(self.change(record, play))
        return outcome(play, letters)

    async def peek(self, actor: Actor) -> Table | None:
        """The table as last saved, with no waiting: good enough for autocomplete."""
        number = await self.locate(actor)
        records = await self.store.load(number) if number else []
        return records[0].table if records else None

    async def undo(self, actor: Actor) -> Outcome[Deed]:
        async with self.open(actor, even_damaged=True) as (record, play):
            play.actor = actor
            play.require_gm("undo")
            if (step := await self.store.undo_step(play.table)) is None:
                raise Refusal(
                    f"There is nothing to undo. It goes back {undo.MAX_UNDO} actions, and never "
                    "past a restore or a move between tables."
                )
            try:
                number, earlier = play.table.counters.undo_step, codec.decode_table(step.state)
            except codec.UNREADABLE:
                raise Refusal(f"The step before cannot be read. {_LAST_RESORT}") from None
            record.damaged = False
            await finish(
                play.perform(actor, lambda _: undo.revert(play, earlier, step.deed), Reply.PUBLIC),
                large=is_large(play.table, play.mail) or is_large(earlier),
            )
            change = self.change(record, play)
            change.undone = range(number, number + 1)
            await self.commit(change)
        return outcome(play, step.deed)

    async def amend(self, table: int, edit: Callable[[Table, list[Post]], None]) -> Record | None:
        """Change a table's bookkeeping, outside play. Does nothing if the table has gone."""
        async with self.locks.locked(table):
            for record in await self.store.load(table):
                edit(record.table, record.mail)
                await self.commit(self.change(record))
                return record
        return None

    # The parts of a step

    async def locate(self, actor: Actor) -> int | None:
        """The table of the actor's channel. A thread with none of its own has its parent's."""
        return await self.store.locate(actor.guild, actor.channel, actor.parent)

    @asynccontextmanager
    async def open(
        self, actor: Actor, table: int | None = None, *, even_damaged: bool = False
    ) -> AsyncIterator[tuple[Record, Play]]:
        """Lock and load the actor's table, and catch it up."""
        number = table or await self.locate(actor)
        if number is None:
            raise NoTable
        async with self.locks.locked(number):
            records = await self.store.load(number)
            if not records or not _may_reach(actor, records[0].table):
                raise TableGone
            record, play = await self.catch_up(records[0], even_damaged=even_damaged)
            if record.mail and actor.user:
                play.changed |= outbox.hurry(record.mail)
                play.stoppages = outbox.reopen(record.table, record.mail, actor)
                play.changed |= any(s.remedy is not outbox.Remedy.NONE for s in play.stoppages)
            yield record, play
            play.stage.let_go()

    async def catch_up(self, record: Record, *, even_damaged: bool = False) -> tuple[Record, Play]:
        """Bring a locked table up to the present. If a rule fails, it is paused where it was."""
        if not even_damaged:
            require_readable(record)
        play = self.play(record)
        try:
            await finish(play.catch_up(), large=is_large(play.table, play.mail))
        except Exception:
            change = await self.paused(record.table.id)
            await self.commit(change)
            record, play = change.record, self.play(change.record)
            record.had_mail = True
            record.table.clock.anchor = play.wall
        return record, play

    async def paused(self, table: int, *, caught_up: bool = False) -> Change:
        """The change that pauses a table, in place of the step that has just raised."""
        log.exception("Table %d could not be played, and is now paused", table)
        (record,), play = await self.store.load(table), None
        if caught_up:
            record, play = await self.catch_up(record)
        outbox.pause_for_fault(record.table, record.mail)
        return self.change(record, play)

    def play(self, record: Record) -> Play:
        record.table.clock.skew = self.skew
        return Play(record.table, record.mail, self.dice, self.clock())

    def change(self, record: Record, play: Play | None = None) -> Change:
        send_at = outbox.send_at(record.mail, self.clock()) if record.mail else None
        wake_at = clock.wake_at(record.table, record.mail)
        return Change(record, wake_at, send_at, play.entries if play else ())

    async def commit(self, *changes: Change) -> None:
        await self.store.save(*changes)
        self.announce(*changes)

    def announce(self, *changes: Change) -> None:
        for listener in self.listeners:
            for change in changes:
                listener(change)


def new_table_id() -> int:
    """Random, so that a button from a deleted table or another database never finds a new one."""
    return secrets.randbits(52) + 1


def outcome(play: Play, value: T) -> Outcome[T]:
    has_mail = any(post.is_owed for post in play.mail)
    private = play.reply is Reply.PRIVATE
    return Outcome(
        play.table, value, play.told, private, has_mail, play.stoppages, play.halted, play.confided
    )


def require_readable(record: Record) -> None:
    if record.damaged:
        raise Refusal(
            "This table's saved state cannot be read. A GM's /undo goes back to the last "
            f"state that can. If that fails: {_LAST_RESORT}"
        )


def _may_reach(actor: Actor, table: Table) -> bool:
    if not actor.guild:
        return actor.user in table.gms
    return actor.guild == table.guild and table.channel in (actor.channel, actor.parent)
