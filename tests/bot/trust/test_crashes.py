"""SIGKILL at any moment, with `hazardbot run` as a real process. `--kills 200` is the long run."""

import asyncio
import itertools
import math
import random
import re
import sqlite3
from collections import Counter
from contextlib import closing, suppress

import pytest

from bot.offline.script import BadLine
from rules_engine.core.events import Rolled, Thrown
from rules_engine.store import codec
from rules_engine.units import DAY
from tests.bot.trust.setting import ANA, COLD, GAME, POST, TABLE, delete_last_message

ASKING, AUTOMATIC = ("a", "b", "c", "d"), ("e", "f", "g", "h")
INTERVAL = 60
DOWNTIME = 12
"""At 6×, a roll comes due at every table while the bot is down."""
CALLBACK = "POST", "/interactions/*/callback"
UPDATE = "UPDATE", "/interactions/*/callback"
MOMENTS = {
    "at random": None,
    "between commit and send": (POST, False),
    "between send and mark": (POST, True),
    "between commit and reply": (CALLBACK, False),
    "between edit and mark": (UPDATE, True),
}


def query(standin, sql, *parameters):
    with closing(sqlite3.connect(standin.database)) as db:
        return db.execute(sql, parameters).fetchall()


def nothing_is_owed(standin):
    return not query(standin, "SELECT 1 FROM outbox WHERE send_at IS NOT NULL")


def words(message):
    """A stored message's content, and then its card."""
    return "\n".join([message.content, *(embed["description"] for embed in message.embeds)])


def saved(standin, channel):
    """A table, and every event in its journal with its time."""
    sql = "SELECT id, state FROM tables WHERE channel = ?"
    ((number, state),) = query(standin, sql, standin.channel(channel).id)
    rows = query(standin, "SELECT entries FROM journal WHERE table_id = ? ORDER BY last", number)
    entries = [entry for (blob,) in rows for entry in codec.decode_entries(blob)]
    return codec.decode_table(state), [(e.at, event) for e in entries for event in e.events]


async def kill_at(standin, bot, route, *, applied):
    fault = standin.inject(*route, "hang", applied=applied)
    await standin.until(lambda: fault.hits)
    await bot.kill()


async def keep_playing(standin, rng, serials, answers):
    """Press every Roll and throw numbered dice, noting each answer, until the bot has gone."""
    with suppress(BadLine):
        while True:
            channel, serial = rng.choice(ASKING + AUTOMATIC), next(serials)
            await standin.play(f"in #{channel}")
            if any("hz:roll" in str(message.components) for message in standin.stored(channel)):
                await standin.play("ana: click Roll")
            said = await standin.play(f"ben: /dice expression:d1000+{serial}")
            total = re.search(rf"\+{serial}: ([\d,]+)", said.text)[1]
            answers.append((channel, serial, int(total.replace(",", ""))))


async def test_no_kill_loses_an_action_or_a_reminder_or_repeats_a_roll(standin, request):
    kills, rng = request.config.option.kills, random.Random(7)
    serials, answers = itertools.count(1), []
    bot = await standin.start_bot()
    for channel in ASKING + AUTOMATIC:
        await standin.play(
            f"in #{channel}",
            f"{TABLE} pace:post rolls:{'ask' if channel in ASKING else 'auto'}",
            "gm: /table settings gather:never",
            "ana: /character create name:Ana ht:20 fp:100",
            "gm: /cold weather temperature:30F interval:1m",
            "gm: /time run speed:6x",
        )
    await bot.kill()

    hit = Counter()
    for kill, (name, moment) in zip(range(1, kills + 1), itertools.cycle(MOMENTS.items())):
        await standin.until(lambda: not standin.sessions)
        fault = moment and standin.inject(*moment[0], "hang", applied=moment[1])
        bot = await standin.start_bot(ahead=kill * DOWNTIME)
        load = asyncio.create_task(keep_playing(standin, rng, serials, answers))
        if fault:
            await standin.until(lambda fault=fault: fault.hits)
        await asyncio.sleep(rng.uniform(0, 0.3 if fault else 1))
        await bot.kill()
        await load
        hit[name] += 1
        assert "Traceback" not in bot.output

    bot = await standin.start_bot(ahead=kills * DOWNTIME)
    for channel in ASKING + AUTOMATIC:
        await standin.play(f"in #{channel}", "gm: /time pause")
    await standin.until(lambda: nothing_is_owed(standin))
    await bot.kill()

    assert query(standin, "PRAGMA integrity_check") == [("ok",)]
    assert query(standin, "PRAGMA foreign_key_check") == []
    counts = sum((check_table(standin, c, answers) for c in ASKING + AUTOMATIC), Counter())
    assert answers and counts["rolls"] and counts["reminders"]
    print(f"Kills: {dict(hit)}. Answered commands: {len(answers)}. Checked: {dict(counts)}.")


def check_table(standin, channel, answers):
    table, events = saved(standin, channel)
    thrown = [(e.expression, e.total) for _, e in events if isinstance(e, Thrown)]
    for serial, total in (answer[1:] for answer in answers if answer[0] == channel):
        assert [t for text, t in thrown if text.endswith(f"+{serial}")] == [total]

    rolls = [(at, e) for at, e in events if isinstance(e, Rolled) and e.terms.rule == "COLD-01"]
    due = list(range(INTERVAL, table.now + 1, INTERVAL))
    assert [at for at, _ in rolls] + [table.now] * len(table.asks) == due

    # Whatever dice were ever on show are the ones that were kept, and they are on show once.
    kept = ["+".join(map(str, roll.faces)) for _, roll in rolls]
    every = ["+".join(map(str, event.faces)) for _, event in events if isinstance(event, Rolled)]
    faces = re.compile(r"rolled \W*\d+\W* \((\d\+\d\+\d)\)")
    seen = [message for message in standin.messages.public if message.channel == channel]
    assert {found for message in seen for found in faces.findall(message.plain)} <= set(every)
    standing = "\n".join(map(words, standin.stored(channel)))
    summed_up = sum(map(int, re.findall(r"(\d+) rolls", standing)))
    on_show = Counter(faces.findall(standing))
    assert (Counter(kept) - on_show).total() <= summed_up
    assert on_show <= Counter(every)

    for at in due if channel in ASKING else ():
        asking = [
            m for m in seen if f"{table.calendar.show(at)} · " in m.plain and "Roll" in m.buttons
        ]
        assert asking, [m.plain for m in seen if table.calendar.show(at - INTERVAL) in m.plain]
        pings = sum(message.pinged == ["ana"] for message in asking if not message.edited)
        # One that arrives as an edit is followed by a ping, unless the roll is made first.
        assert pings == 1 or (not pings and asking[0].edited and at in dict(rolls)), asking
    return Counter(rolls=len(rolls), reminders=len(due) * (channel in ASKING))


@pytest.mark.parametrize("sent", [False, True], ids=["before the send", "before the mark"])
async def test_no_kill_loses_or_repeats_the_daily_post_or_a_roll_of_its_day(standin, sent):
    bot = await standin.start_bot()
    await standin.play(f"{TABLE} pace:post", "ana: /character create name:Ana ht:20", COLD)
    await bot.kill()
    await kill_at(standin, await standin.launch(ahead=DAY), POST, applied=sent)

    bot = await standin.start_bot(ahead=DAY)
    await standin.until(lambda: "Roll my day" in standin.messages.buttons)
    await standin.until(lambda: nothing_is_owed(standin))
    killing = asyncio.create_task(kill_at(standin, bot, UPDATE, applied=sent))
    with suppress(BadLine):
        await standin.play("ana: click Roll my day")
    await killing

    await standin.start_bot(ahead=DAY)
    await standin.until(lambda: nothing_is_owed(standin))
    table, events = saved(standin, "general")
    rolls = [at for at, e in events if isinstance(e, Rolled) and e.terms.rule == "COLD-01"]
    assert rolls == list(range(1800, DAY + 1, 1800)) and not table.asks
    assert standin.messages.posts.pinged == ["ana"]
    assert "48 rolls" in words(standin.stored("general")[-1])


async def test_a_post_that_gained_news_between_send_and_mark_is_edited_and_pings_anew(standin):
    bot = await standin.start_bot()
    await standin.play(TABLE, ANA, "ben: /character create name:Ben", f"{COLD} who:Ana")
    killing = asyncio.create_task(kill_at(standin, bot, POST, applied=True))
    with suppress(BadLine):
        await standin.play("gm: /time advance duration:30m")
    await killing

    outage = standin.inject(*POST, 503, times=math.inf)
    await standin.start_bot()
    await standin.play("ana: /roll result:5", "gm: /hazard enter who:Ben")
    await standin.play("gm: /time advance duration:30m")
    outage.times, start = 0, len(standin.messages)
    await standin.play("gm: /status")
    await standin.until(lambda: nothing_is_owed(standin))
    edit, call = (message for message in standin.messages[start:] if not message.to)
    assert edit.edited and "rolled 5" in edit.plain and "Ben needs 8" in edit.plain
    assert not call.edited and sorted(call.pinged) == ["ana", "ben"]


async def test_a_reminder_deleted_between_send_and_mark_is_posted_again(standin):
    bot = await standin.start_bot()
    await standin.play(GAME)
    await bot.kill()
    await kill_at(standin, await standin.launch(ahead=1800), POST, applied=True)
    delete_last_message(standin)
    await standin.start_bot(ahead=1800)
    await standin.until(lambda: nothing_is_owed(standin))
    first, repeat, fresh = (request.json["nonce"] for request in standin.sent(*POST))
    assert first == repeat != fresh and "Ana** needs" in words(standin.stored("general")[-1])


async def test_the_one_gap_is_a_crash_that_outlasts_the_nonce(standin):
    bot = await standin.start_bot()
    await standin.play(GAME)
    await bot.kill()
    await kill_at(standin, await standin.launch(ahead=1800), POST, applied=True)
    standin.nonces.clear()
    await standin.start_bot(ahead=1800)
    await standin.until(lambda: nothing_is_owed(standin))
    assert standin.messages.posts.pinged == ["ana", "ana"]
    await standin.play("ana: click Roll", "ana: repeat")
    rolls = [e for _, e in saved(standin, "general")[1] if isinstance(e, Rolled)]
    assert [roll.terms.rule for roll in rolls].count("COLD-01") == 1
