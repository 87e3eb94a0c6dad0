"""How late a reminder leaves a quiet bot, and how fast a burst does, on the loopback stand-in.

`requests_per_roll` counts what Discord's global limit counts, for a reminder and the presses of
its four players, one after another.
"""

import asyncio
import contextlib
import io
import re
import sqlite3
import tempfile
import time
from pathlib import Path
from statistics import median

from rules_engine.game import clock
from rules_engine.store import codec
from tests.benchmarks.stock import stock
from tests.support.standin import StandIn

LONE, BURST, LEAD = 20, 500, 4
PLAYERS = "ana", "ben", "cai", "dee"


def schedule(standin, moments):
    """Give each stocked table a channel of its own, and a first roll at one of these wall times."""
    channels = []
    with contextlib.closing(sqlite3.connect(standin.database)) as db, db:
        rows = db.execute("SELECT state FROM tables").fetchall()
        for (state,), moment in zip(rows, moments, strict=True):
            table = codec.decode_table(state)
            table.channel = table.hazards[0].channel = standin.channel(f"c{table.id}").id
            table.guild = standin.guild.id
            table.clock.anchor = table.clock.active = moment - 1800
            sql = "UPDATE tables SET guild = ?, channel = ?, wake_at = ?, state = ? WHERE id = ?"
            row = (
                table.guild,
                table.channel,
                clock.wake_at(table, []),
                codec.encode(table),
                table.id,
            )
            db.execute(sql, row)
            channels.append(table.channel)
    return channels


async def watch(folder):
    async with StandIn.running(folder) as standin:
        start, offset = time.time() + LEAD, time.time() - time.monotonic()
        moments = [start + n / 4 for n in range(LONE)] + [start + LONE / 4 + 1] * BURST
        channels = schedule(standin, moments)
        await standin.start_bot()
        await standin.until(
            lambda: len(standin.sent("POST", "/channels/*/messages")) >= len(moments)
        )
        await asyncio.sleep(1)
        posts = standin.sent("POST", "/channels/*/messages")
        left = {int(post.path.split("/")[2]): post.at + offset for post in posts}
        late = [left[channel] - moment for channel, moment in zip(channels, moments, strict=True)]
        calls = [request.at for request in standin.requests if "/channels/" in request.path]
    return {
        "median_late_ms": 1000 * median(late[:LONE]),
        "worst_late_ms": 1000 * max(late[:LONE]),
        "requests_per_reminder": len(calls) / len(moments),
        "burst_s": max(late[LONE:]),
        "most_requests_in_a_second": max(sum(0 <= b - a < 1 for b in calls) for a in calls),
    }


async def requests_per_roll(folder):
    async with StandIn.running(folder) as standin:
        bot = await standin.start_bot()
        await standin.play(
            "gm: /table start rules:gurps3",
            *(f"{player}: /character create name:{player}" for player in PLAYERS),
            "gm: /cold weather temperature:-20F",
        )
        await bot.kill()
        await standin.start_bot(ahead=1800)
        await standin.until(lambda: "Roll" in standin.messages.buttons)
        for player in PLAYERS:
            await asyncio.sleep(0.25)
            await standin.play(f"{player}: click Roll")
            shown = re.compile(rf"\b{player}\b.* (made it|failed)")
            await standin.until(lambda shown=shown: shown.search(standin.messages.text))
        await asyncio.sleep(1)
        (post, *_) = standin.sent("POST", "/channels/*/messages")
        return sum(request.is_limited for request in standin.requests if request.at >= post.at)


def measure():
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        stock(Path(folder, "hazardbot.db"), LONE + BURST, LONE + BURST)
        figures = asyncio.run(watch(Path(folder)))
    with tempfile.TemporaryDirectory() as folder:
        return figures | {"requests_per_roll": asyncio.run(requests_per_roll(Path(folder)))}
