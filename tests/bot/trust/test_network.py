"""Discord's faults over real HTTP, where the library's own retries and the pacing run too."""

import asyncio
import math
from bisect import bisect_left
from dataclasses import replace

import discord
import pytest

from bot.client import HazardBot
from bot.delivery import courier, posting
from rules_engine.game.actions import characters, hazards, rolls, time
from rules_engine.game.play import Reply
from rules_engine.game.state.actor import Actor
from tests.bot.trust.setting import POST, posts_in
from tests.support.standin import TOKEN


class Host:
    """The bot in this process, signed in to the stand-in, with a clock that the test moves."""

    def __init__(self, standin):
        self.standin = standin
        self.now = 1e9
        self.bot = HazardBot(standin.database, clock=lambda: self.now, background=False)

    async def seat(self, channel, party=("Ana",)):
        """A table at which a cold roll comes due in half an hour."""
        place, guild = self.standin.channel(channel).id, self.standin.guild.id
        actor = Actor(self.standin.member("ana").id, "ana", guild, place)

        def set_up(play):
            for number, name in enumerate(party):  # Those with one target share a line.
                characters.create(play, name, {"ht": 10 + number % 10})
            hazards.start(play, "cold weather", {"temperature": "-20F"})

        await self.bot.engine.start_table(actor, "gurps3", set_up)

    async def after(self, seconds):
        self.now += seconds
        await self.bot.tick()


@pytest.fixture
async def host(standin, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{standin.port}/api/v10")
    host = Host(standin)
    async with host.bot:
        await host.bot.login(TOKEN)
        yield host


@pytest.mark.parametrize("applied", [False, True])
@pytest.mark.parametrize("fault", [429, 500, 503, "drop"])
async def test_a_reminder_arrives_once_whether_or_not_the_failed_request_took(host, fault, applied):
    await host.seat("general")
    host.standin.inject(*POST, fault, applied=applied)
    await host.after(1800)
    await host.after(2)
    assert len(host.standin.sent(*POST)) == 2
    assert [message.pinged for message in host.standin.messages] == [["ana"]]


async def test_a_post_that_gains_a_roller_in_flight_is_edited_and_pings_them(host, monkeypatch):
    await host.seat("general")
    ben = Actor(host.standin.member("ben").id, "ben", host.standin.guild.id, host.standin.here.id)
    ana = replace(ben, user=host.standin.member("ana").id)
    engine, put = host.bot.engine, posting.put

    async def overtaken(*args, **options):
        monkeypatch.setattr(posting, "put", put)
        await engine.act(ben, lambda play: characters.create(play, "Ben", {}))
        await engine.act(ana, lambda play: rolls.roll(play, entered=5), reply=Reply.NONE)
        await engine.act(ana, lambda play: time.advance(play, 1800))
        return await put(*args, **options)

    monkeypatch.setattr(posting, "put", overtaken)
    await host.after(1800)
    first, edit, call = host.standin.messages
    assert first.pinged == ["ana"] and edit.edited and "Ana and Ben need" in edit.plain
    assert not call.edited and sorted(call.pinged) == ["ana", "ben"]


async def test_the_schedulers_own_loop_sleeps_through_a_back_off(host, monkeypatch):
    await host.seat("general")
    outage = host.standin.inject(*POST, 503, times=math.inf)
    scheduler, ticks = host.bot.scheduler, []
    tick = scheduler.tick
    monkeypatch.setattr(scheduler, "tick", lambda: ticks.append(1) or tick())
    host.now += 1800
    loop = asyncio.create_task(scheduler.run())
    await host.standin.until(lambda: outage.hits)
    await asyncio.sleep(0.5)
    loop.cancel()
    assert (outage.hits, len(ticks)) == (1, 1)


async def test_a_long_rate_limit_is_waited_out_in_the_outbox(host):
    await host.seat("general")
    host.standin.inject(*POST, 429, retry_after=900)
    await host.after(1800)
    assert await host.bot.next_wake() == host.now + 900
    await host.after(900)
    assert host.standin.messages.pinged == ["ana"]


async def test_a_channel_that_never_answers_delays_no_other(host):
    for channel in ("stuck", "free"):
        await host.seat(channel)
        host.now += 1
    stuck = host.standin.inject(*posts_in(host.standin, "stuck"), "hang", times=math.inf)
    host.now += 1800
    await host.bot.scheduler.tick()
    await host.standin.until(lambda: host.standin.messages and stuck.hits)
    assert [message.channel for message in host.standin.messages] == ["free"]


async def test_a_burst_keeps_to_50_a_second_with_few_tasks_and_one_post_each(host, monkeypatch):
    monkeypatch.setattr(courier, "MAX_ROUNDS", 8)
    channels = [f"room{number}" for number in range(120)]
    for channel in channels:
        await host.seat(channel)
    standin, idle, busiest = host.standin, len(asyncio.all_tasks()), 0
    standin.requests.clear()
    burst = asyncio.create_task(host.after(1800))
    while not burst.done():
        busiest = max(busiest, len(asyncio.all_tasks()))
        await asyncio.wait([burst], timeout=0.01)
    await burst
    assert sorted(message.channel for message in standin.messages) == sorted(channels)
    times = [request.at for request in standin.requests]
    assert len(times) == len(channels)
    assert max(bisect_left(times, at + 1) - n for n, at in enumerate(times)) <= 50
    # A round may also have a connection, which is two tasks at the stand-in's end.
    assert busiest - idle <= 4 * courier.MAX_ROUNDS


async def test_a_reminder_too_long_for_embeds_arrives_where_uploads_are_limited(host):
    host.standin.recorder.uploads_limited = True
    await host.seat("general", [f"Sailor of the Long Ship {n}" for n in range(200)])
    await host.after(1800)
    (reminder,) = host.standin.messages
    assert reminder.pinged == ["ana"] and "Roll" in reminder.buttons and not reminder.files
    assert "Ship 190 need 8" in reminder.plain and "limited uploads" in reminder.plain


@pytest.mark.parametrize(
    ("embeds", "files", "ending"),
    [
        ("allowed", "allowed", "embed"),
        ("refused", "allowed", "file"),
        ("dropped", "allowed", "file"),
        ("refused", "refused", "cut"),
        ("dropped", "refused", "cut"),
    ],
)
async def test_a_long_reminder_needs_neither_embeds_nor_files(host, embeds, files, ending):
    standin = host.standin
    standin.embeds, standin.files = embeds, files
    await host.seat("general", [f"Sailor of the Long Ship {n}" for n in range(100)])
    await host.after(1800)
    (reminder,) = standin.stored("general")
    assert reminder.components and standin.messages.posts.pinged == ["ana"]
    assert await host.bot.next_wake() == host.now + 600
    match ending:
        case "embed":
            assert "Ship 99" in reminder.embeds[-1]["description"]
        case "file":
            assert b"Ship 99" in standin.recorder.files["the-rest.txt"]
        case "cut":
            assert "Embed Links" in reminder.content and "/log" in reminder.content
