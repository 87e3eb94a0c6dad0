"""Waking the tables that are due: a batch in one commit, with no table holding up the rest.

A table that is busy is passed over. One whose catch-up takes more than a slice leaves the batch
for a task of its own, as a bulky one does before it is loaded. One that cannot be played is paused.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Generator
from functools import partial

from rules_engine.engine.engine import Engine, require_readable
from rules_engine.engine.sharing import is_large, next_slice, share
from rules_engine.store import Change, Record

BATCH = 100
RETRY = 5
"""Seconds before trying again after the database fails."""
_BREATHER = 0.01
"""Seconds between chances for the rest of the bot to run."""
_LONG_AT_ONCE = 4

Steps = Generator[None, None, Change]

log = logging.getLogger(__name__)


class Waker:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._long: dict[int, asyncio.Task[None]] = {}
        self._long_turns = asyncio.Semaphore(_LONG_AT_ONCE)

    async def wake_due(self) -> int:
        """Settle a batch of the tables that are due, and not busy. Returns how many.

        A catch-up that takes more than one slice goes on by itself, until `settled`.
        """
        if len(self._long) >= BATCH:
            await asyncio.wait(self._long.values(), return_when=asyncio.FIRST_COMPLETED)
        store, locks = self._engine.store, self._engine.locks
        due = await store.due(self._engine.clock(), BATCH + len(locks) + len(self._long))
        free = [table for table in due if not locks.busy(table) and table not in self._long][:BATCH]
        bulky = [table for table in free if due[table]]
        for table in bulky:
            self._set_aside(table, partial(self._wake_alone, table))
        await self._wake_together(set(free).difference(bulky))
        return len(free)

    async def settled(self) -> bool:
        """Wait for the long catch-ups that are under way. Returns whether there were any."""
        return bool(await asyncio.gather(*self._long.values(), return_exceptions=True))

    async def close(self) -> None:
        for task in self._long.values():
            task.cancel()
        await self.settled()

    async def _wake_together(self, batch: set[int]) -> None:
        engine, changes = self._engine, []
        for table in batch:
            await engine.locks.take(table)
        try:
            rested = time.perf_counter()
            for record in await engine.store.load(*batch):
                table, steps = record.table.id, self._catch_up(record)
                large = is_large(record.table, record.mail)
                if change := await self._play_slice(table, steps, large=large):
                    changes.append(change)
                else:
                    batch.remove(table)
                    self._set_aside(table, partial(self._carry_on, table, steps))
                if time.perf_counter() - rested > _BREATHER:
                    await asyncio.sleep(0)
                    rested = time.perf_counter()
            if changes:
                await engine.commit(*changes)
        finally:
            for table in batch:
                engine.locks.release(table)

    async def _carry_on(self, table: int, steps: Steps) -> None:
        """A table leaves its batch with its lock, and with the dice that it has drawn."""
        try:
            async with self._long_turns:
                await self._play_out(table, steps)
        finally:
            self._engine.locks.release(table)

    async def _wake_alone(self, table: int) -> None:
        """It is neither locked nor in memory until its turn comes."""
        engine = self._engine
        async with self._long_turns:
            if not engine.locks.busy(table):
                async with engine.locks.locked(table):
                    for record in await engine.store.load(table):
                        await self._play_out(table, self._catch_up(record))

    def _set_aside(self, table: int, wake: Callable[[], Awaitable[None]]) -> None:
        async def see_through() -> None:
            try:
                await wake()
            except Exception:
                log.exception("Table %d could not be saved, and will be tried again", table)
                await asyncio.sleep(RETRY)
            finally:
                del self._long[table]

        self._long[table] = asyncio.create_task(see_through())

    def _catch_up(self, record: Record) -> Steps:
        """All that can fail at one table, so that none can spoil the commit of a batch."""
        require_readable(record)
        play = self._engine.play(record)
        yield from play.catch_up()
        change = self._engine.change(record, play)
        change.encode()
        play.stage.let_go()
        return change

    async def _play_slice(self, table: int, steps: Steps, *, large: bool) -> Change | None:
        """Returns what there is to commit, or nothing if there is more to play."""
        try:
            done = await share(partial(next_slice, steps), large=large)
        except Exception:
            return await self._engine.paused(table)
        return done[0] if done else None

    async def _play_out(self, table: int, steps: Steps) -> None:
        change = None
        while not change:
            change = await self._play_slice(table, steps, large=True)
        await self._engine.commit(change)
