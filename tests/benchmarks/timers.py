"""Seconds to settle 5,000 tables of four that are due among 100,000, against APScheduler.

Both do the same for each table: load it, run its four cold ticks, and commit its state, journal
and outbox with synchronous=FULL. APScheduler keeps its jobs in a SQLite job store, in WAL mode
with the same durability and no misfire limit. It runs them in line, which is no slower than its
pool of threads. The headline is for tables whose dice the bot rolls; `asked_*` is for tables whose
players are asked. A further run of ours gives the seconds in each phase, and `unbatched_s` is our
time with a commit for each table, as the peer has.
"""

import asyncio
import os
import pickle
import shutil
import sqlite3
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

import sqlalchemy
from apscheduler.executors.debug import DebugExecutor
from apscheduler.jobstores.sqlalchemy import SQLAlchemyJobStore
from apscheduler.schedulers.background import BackgroundScheduler

from rules_engine.dice import SeededDice
from rules_engine.engine import Engine
from rules_engine.engine.waking import Waker
from rules_engine.game.ticking.timeline import Timeline
from rules_engine.store import Change, Record, Store, codec
from rules_engine.store.store import rows_for
from rules_engine.store.writer import Writer, statements
from tests.benchmarks.measuring import compared, stalls, timed, timed_async
from tests.benchmarks.stock import DUE, engine_on, stock
from tests.support.tabletop import run

TABLES, DUE_TABLES, RUNS = 100_000, 5_000, 3
DURABLE = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL"


def phases(path):
    """Our seconds, by what they go on."""
    spent = Counter()

    @contextmanager
    def clock(phase):
        start = time.perf_counter()
        yield
        spent[f"{phase}_s"] += time.perf_counter() - start

    def awaited(method, phase):
        async def timing(*args):
            with clock(phase):
                return await method(*args)

        return timing

    def played(*args, play_until=Timeline.play_until, **named):
        with clock("rules"):
            yield from play_until(*args, **named)

    def encoded(change, encode=Change.encode):
        with clock("encode"):
            return encode(change)

    with (
        patch.object(Store, "due", awaited(Store.due, "find")),
        patch.object(Store, "load", awaited(Store.load, "load")),
        patch.object(Writer, "write", awaited(Writer.write, "commit")),
        patch.object(Timeline, "play_until", played),
        patch.object(Change, "encode", encoded),
    ):
        total = asyncio.run(ours(path, []))
    return {**spent, "clock_posts_and_locks_s": total - spent.total()}


async def ours(path, late):
    async with engine_on(path) as engine, stalls() as seen:

        async def drain():
            waker = Waker(engine)
            while await waker.wake_due():
                pass

        seconds = await timed_async(drain())
    late += seen
    return seconds


class Jobs:
    """What APScheduler's jobs do. They have to be reachable by name."""

    db = left = None
    engine = Engine(None, SeededDice(1), lambda: DUE)
    finished = threading.Event()

    @classmethod
    def settle(cls, number):
        sql = "SELECT state, posts FROM tables LEFT JOIN outbox ON table_id = id WHERE id = ?"
        state, posts = cls.db.execute(sql, (number,)).fetchone()
        record = Record(codec.decode_table(state), codec.decode_posts(posts or b"[]"))
        play = cls.engine.play(record)
        run(play.catch_up())
        with cls.db:
            for statement in statements(rows_for(cls.engine.change(record, play))):
                cls.db.execute(*statement)
        cls.left -= 1
        if not cls.left:
            cls.finished.set()


def scheduler_on(path):
    database = sqlalchemy.create_engine(f"sqlite:///{path}")
    sqlalchemy.event.listen(database, "connect", lambda db, _: db.executescript(DURABLE))
    scheduler = BackgroundScheduler(
        jobstores={"default": SQLAlchemyJobStore(engine=database)},
        executors={"default": DebugExecutor()},
        job_defaults={"misfire_grace_time": None},
        timezone=UTC,
    )
    scheduler.start(paused=True)
    return scheduler


def stock_jobs(path, due):
    scheduler = scheduler_on(path)
    state = scheduler.add_job(Jobs.settle, "interval", minutes=30, args=[0]).__getstate__()
    scheduler.remove_all_jobs()
    scheduler.shutdown()
    now = datetime.now(UTC)

    def row(number):
        when = now + timedelta(days=number not in due)
        job = state | {"id": str(number), "args": (number,), "next_run_time": when}
        return str(number), when.timestamp(), pickle.dumps(job)

    with closing(sqlite3.connect(path)) as db, db:
        db.executemany(
            "INSERT INTO apscheduler_jobs VALUES (?, ?, ?)", map(row, range(1, TABLES + 1))
        )
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def peer(path, jobs):
    scheduler = scheduler_on(jobs)
    with closing(sqlite3.connect(path, check_same_thread=False)) as Jobs.db:
        Jobs.db.executescript(DURABLE)
        Jobs.left = DUE_TABLES
        Jobs.finished.clear()
        seconds = timed(lambda: (scheduler.resume(), Jobs.finished.wait(120)))
        scheduler.shutdown()
    return seconds


def settled(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM outbox").fetchone() == (DUE_TABLES,)


def race(folder, runs, *, asking):
    tables, jobs = folder / f"tables-{asking}.db", folder / "jobs.db"
    due = stock(tables, TABLES, DUE_TABLES, asking=asking)
    if not jobs.exists():
        stock_jobs(jobs, set(due))

    def fresh(original):
        """A copy that is on the disk, so that neither side's first sync pays for making it."""
        copy = Path(shutil.copy(original, tempfile.mkdtemp(dir=folder)))
        with copy.open("r+b") as file:
            os.fsync(file.fileno())
        return copy

    times, late = ([], []), []
    for _ in range(runs):
        times[0].append(asyncio.run(ours(first := fresh(tables), late)))
        times[1].append(peer(second := fresh(tables), fresh(jobs)))
        assert settled(first) and settled(second)
    profile = phases(fresh(tables))
    with patch("rules_engine.engine.waking.BATCH", 1):
        profile["unbatched_s"] = asyncio.run(ours(fresh(tables), []))
    return compared(*times, longest_stall_ms=1000 * max(late), **profile)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        rolled = race(Path(folder), RUNS, asking=False)
        asked = race(Path(folder), 1, asking=True)
    return rolled | {f"asked_{key}": value for key, value in asked.items()}
