"""The worker process for heavy jobs, and a fair turn at it for each server.

In a thread, a forecast would hold the interpreter lock against SQLite's threads and slow every
command. Each server has at most one job in the common queue, so servers take turns.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import TypeVar, cast

from bot import collector
from bot.worker import parcels
from rules_engine.engine.locks import Locks
from rules_engine.errors import Refusal

T = TypeVar("T")

MAX_WAITING = 3
"""Jobs for one server, the running one included."""

log = logging.getLogger(__name__)


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"This server already has {MAX_WAITING} forecasts, charts or files under way. "
            "Try again in a moment."
        )


class Worker:
    def __init__(self) -> None:
        self._servers = Locks()
        self._queue = asyncio.Lock()
        self._waiting: Counter[int] = Counter()
        self.listeners: list[Callable[[object], None]] = []
        """Each is given the result of every job."""

    def require_room(self, guild: int) -> None:
        if self._waiting[guild] >= MAX_WAITING:
            raise Busy

    async def run(self, guild: int, job: Callable[[], T]) -> T:
        """Run a job that can be pickled, such as a `partial` of a module's function.

        It is run again if the worker dies, so it must change nothing. A refusal comes back as a
        plain `Refusal`.
        """
        self.require_room(guild)
        self._waiting[guild] += 1
        try:
            async with self._servers.locked(guild), self._queue:
                answer = await _send(await asyncio.to_thread(parcels.pack, job))
            result = await asyncio.to_thread(parcels.unpack, answer)
            for listener in self.listeners:
                listener(result)
            return cast("T", result)
        finally:
            self._waiting -= Counter({guild: 1})


async def _send(job: bytes) -> bytes:
    """The first death may be no fault of this job's: the worker may even have died while idle."""
    for _ in range(2):
        try:
            return await asyncio.get_running_loop().run_in_executor(_pool(), _work, job)
        except BrokenProcessPool:
            log.warning("The worker process has died, and the next job will start another")
            _pool.cache_clear()
    raise Refusal(
        "That stopped the bot's worker process twice, perhaps for want of memory, so nothing was "
        "done. Try a shorter forecast or a smaller file, or tell the bot's host."
    )


def _work(job: bytes) -> bytes:
    try:
        return parcels.pack(parcels.unpack(job)())
    except Refusal as refusal:
        # One with arguments of its own could not be unpickled, and that would break the pool.
        raise Refusal(str(refusal)) from None


@cache
def _pool() -> ProcessPoolExecutor:
    """Started on first use, and kept until the bot's process ends."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up)


def _set_up() -> None:
    """Give way to the bot, leave Ctrl-C to it, and go when it goes, however it goes."""
    collector.relax()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
