"""Posts arrive, once, whatever Discord does."""

import pytest
from simcord.backend.serializers import guild_create_payload

from tests.bot.trust.setting import (
    ANA,
    BY_POST,
    COLD,
    EDIT,
    FAILURE,
    GAME,
    POST,
    TABLE,
    delete_last_message,
    deny,
    fail,
    mend,
    posts_in,
    table_of,
    tries,
)

THREAD = "general/scouts"
IN_A_THREAD = TABLE, ANA, f"in #{THREAD}", COLD


@pytest.mark.parametrize("status", [401, 429, 500, 503])
async def test_a_passing_failure_is_retried_ever_more_slowly_with_one_nonce(game, status):
    await game.play(GAME)
    route = posts_in(game.server, "general")
    fail(game, route, status)
    await game.play("wait 30m")
    waits = []
    for _ in range(11):
        waits.append(round(await game.bot.next_wake() - game.server.now()))
        await game.play(f"wait {waits[-1]}s")
    assert waits == [2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600]
    mend(game)
    (reminder,) = await game.play("wait 10m")
    assert reminder.pinged == ["ana"]
    nonces = [request.json["nonce"] for request in tries(game, route)]
    assert nonces == nonces[:1] * 13


@pytest.mark.parametrize(
    ("status", "code"), [(403, 40004), (400, 40006), (403, 40333), (400, 160006), (400, 130000)]
)
async def test_a_refusal_that_will_mend_itself_pauses_nothing(game, status, code):
    await game.play(GAME)
    fail(game, POST, status, code, times=2)
    assert (await game.play("wait 31m")).pinged == ["ana"]
    await game.play(FAILURE, "ana: click Roll")
    assert (await game.facts())["running"]


async def test_a_direct_message_that_was_opened_too_fast_is_sent_later(game):
    await game.play(f"{TABLE} rolls:auto", "gm: /character create name:Thug npc:true", COLD)
    game.server.throttle_direct_messages(times=3)
    assert not (await game.play("dice 4 4 4 1", "wait 30m")).to("gm")
    assert "closed" not in (await game.play("gm: /status")).text
    (letter,) = await game.play("wait 1m")
    assert letter.channel == "DM" and "rolled 12" in letter.plain


async def test_an_export_that_discord_will_not_take_says_so(game):
    await game.play(GAME)
    game.server.recorder.uploads_limited = True
    (reply,) = await game.play("gm: /table export")
    assert (reply.channel, reply.to, reply.files) == ("general", "gm", [])
    assert "would not take hazardbot-table.json" in reply.plain and "limited uploads" in reply.plain


@pytest.mark.parametrize(("status", "code"), [(413, 40005), (413, 0), (400, 50045)])
async def test_so_does_one_that_is_too_large(game, status, code):
    await game.play(GAME)
    fail(game, ("POST", "/interactions/*/callback"), status, code, times=1)
    (reply,) = await game.play("gm: /table export")
    assert "too large" in reply.plain and not reply.files


async def test_back_off_outlives_restarts(game):
    await game.play(GAME)
    fail(game, route := posts_in(game.server, "general"), 503)
    await game.play("wait 31m10s")
    before = len(tries(game, route))
    await game.play("restart", "restart", "down 10s")
    assert len(tries(game, route)) == before == 6


async def test_a_command_ends_the_wait(game):
    await game.play(GAME)
    fail(game, POST, 503)
    await game.play("wait 1h")
    mend(game)
    assert (await game.play("ana: /status")).public.pinged == ["ana"]


async def test_a_backlog_is_one_message(game):
    await game.play(f"{TABLE} rolls:auto", ANA, COLD, "dice " + "1 2 3 " * 5)
    fail(game, POST, 503)
    await game.play("wait 2h31m")
    mend(game)
    (digest,) = await game.play("wait 11m")
    assert len(game.rolls) == 5 and "5 rolls" in digest.plain


async def test_a_failing_thread_delays_nothing_else_at_its_table(game):
    await game.play(f"{TABLE} rolls:auto", "gm: /character create name:Thug npc:true")
    await game.play(f"in #{THREAD}", COLD, "dice 4 4 4 1")
    fail(game, posts_in(game.server, THREAD), 503)
    assert "rolled 12" in (await game.play("wait 30m")).to("gm").text


@pytest.mark.parametrize(
    ("denied", "named"), [("send_messages", "Send Messages"), ("view_channel", "View Channel")]
)
async def test_a_403_pauses_the_table_until_a_command_finds_it_mended(game, denied, named):
    await game.play(f"{TABLE} rolls:auto", ANA, COLD, "dice 1 2 3")
    deny(game.server, "general", **{denied: True})
    assert not await game.play("wait 2h", "restart", "wait 2d")
    assert len(game.rolls) == 1 and await game.bot.next_wake() is None

    said = await game.play("gm: /time run")
    assert "The clock is paused" in said.public.text and f"lacks {named}" in said.to("gm").text
    for accepted_or_refused in ("ana: /status", "ana: /roll"):
        assert f"lacks {named}" in (await game.play(accepted_or_refused)).to("ana").text
    assert len(tries(game, posts_in(game.server, "general"))) == 1

    deny(game.server, "general")
    assert "Ana made it by 4\nCold roll: rolled 6" in (await game.play("gm: /status")).public.text
    await game.play("gm: click Resume", "wait 30m")
    assert [roll["at_s"] for roll in game.rolls] == [1800, 3600]


async def test_a_403_that_permissions_do_not_show_is_tried_once_for_each_command(game):
    await game.play(GAME)
    fail(game, route := posts_in(game.server, "general"), 403, 50013)
    said = await game.play("wait 5h", "gm: /status", "wait 5h")
    # Discord does not say which permission is lacking, so a card is tried once more as plain text.
    cards = [request for request in tries(game, route) if request.json.get("embeds")]
    assert "Send Messages" in said.to("gm").text
    assert len(cards) <= 2 and len(tries(game, route)) - len(cards) == 2


async def test_a_hazard_does_not_start_where_reminders_cannot_be_posted(game):
    await game.play(TABLE, ANA, f"in #{THREAD}")
    deny(game.server, "general", send_messages_in_threads=True)
    (refusal,) = await game.play(COLD)
    assert refusal.to == "gm" and "lacks Send Messages in Threads" in refusal.plain
    assert not (await table_of(game)).hazards
    assert "Ana needs 10" in (await game.play("in #general", COLD)).public.text


@pytest.mark.parametrize("cause", ["deleted", "locked"])
async def test_play_goes_on_in_the_parent_of_a_lost_thread(game, cause):
    await game.play(*IN_A_THREAD, "wait 30m", FAILURE, "ana: click Roll", "in #general")
    route = posts_in(game.server, THREAD)
    if cause == "deleted":
        game.server.recorder.delete_channel(game.server.channel(THREAD).id)
    else:
        fail(game, route, 403, 160005)
    assert not await game.play("wait 1d")
    assert len(tries(game, route)) == 2

    said = await game.play("gm: /status")
    assert cause in said.to("gm").text and said.public.pinged == ["ana"]
    assert (await game.facts())["characters"]["Ana"]["afflictions"] == ["frostbite"]
    said = await game.play("dice 1 2 3", "ana: click Roll", "gm: click Resume", "wait 30m")
    assert (said[-1].channel, said[-1].pinged) == ("general", ["ana"])


async def test_a_table_whose_own_channel_is_deleted_is_recovered_by_its_gm(game):
    await game.play("in #cellar", GAME, "wait 30m", FAILURE, "ana: click Roll")
    await game.play("in #general", TABLE)
    assert "not a GM of any" in (await game.play("in #attic", "gm: /table recover")).text
    game.server.recorder.delete_channel(game.server.channel("cellar").id)
    (letter,) = await game.play("wait 1h")
    assert letter.to == "gm" and "/table recover" in letter.plain

    assert "not a GM of any" in (await game.play("ana: /table recover")).text
    assert "already has a table" in (await game.play("in #general", "gm: /table recover")).text
    said = await game.play("in #attic", "gm: /table recover")
    assert "Ana needs 7" in said.public.text and said.pinged == ["ana"]
    await game.play("dice 1 2 3", "ana: click Roll")
    assert (await game.facts())["characters"]["Ana"]["afflictions"] == ["frostbite"]


async def test_nobody_is_rolled_for_as_absent_while_the_bot_cannot_post(game):
    await game.play(BY_POST, ANA, COLD, "wait 30m")
    deny(game.server, "general", send_messages=True)
    await game.play("wait 3d")
    deny(game.server, "general")
    await game.play("gm: /time run", "wait 23h")
    assert not game.rolls
    await game.play("dice 1 2 3", "wait 1h1m")
    assert len(game.rolls) == 1


async def test_a_post_that_automod_rejects_does_not_jam_the_table(game):
    await game.play(f"{TABLE} rolls:auto", ANA, COLD, "dice 1 2 3 2 2 3")
    fail(game, POST, 400, 200000, times=1)
    assert "AutoMod" in (await game.play("wait 1h", "gm: /time run")).to("gm").text
    assert "rolled 7" in (await game.play("wait 30m")).public.text


async def test_a_deleted_reminder_is_posted_again_when_it_is_next_edited(game):
    await game.play(TABLE, ANA, "ben: /character create name:Ben", COLD, "wait 30m")
    delete_last_message(game.server)
    again = (await game.play(FAILURE, "ana: /roll"))[-1]
    assert not again.edited and again.pinged == ["ben"] and "Ana failed by 3" in again.plain
    assert (await game.play("dice 1 2 3", "ben: click Roll"))[-1].edited


async def test_the_nudge_stands_in_for_a_deleted_reminder(game):
    await game.play(GAME, "wait 30m")
    delete_last_message(game.server)
    (nudge,) = await game.play("wait 10m")
    assert "Ana needs 10" in nudge.plain and nudge.pinged == ["ana"]
    assert "Ana failed by 3" in (await game.play(FAILURE, "ana: click Roll")).public.text


async def test_a_nudge_that_became_a_reminder_does_not_offer_a_later_roll(game):
    await game.play(GAME, "wait 30m", "dice 1 2 3 1 2 3")
    for route in (POST, EDIT):
        fail(game, route, 503)
    await game.play("wait 10m", "ana: /roll", "gm: /time advance duration:30m")
    mend(game)
    await game.play("wait 1m")
    fail(game, EDIT, 503)
    await game.play("ana: /roll", "gm: /time advance duration:30m")
    mend(game)
    edit, reminder = await game.play("wait 1m")
    assert "Roll" not in edit.buttons and "09:30" in reminder.plain


async def test_results_for_an_archived_thread_are_posted_since_it_takes_no_edit(game):
    await game.play(*IN_A_THREAD, "wait 30m", "in #general")
    fail(game, EDIT, 400, 50083)
    result = (await game.play(FAILURE, "ana: /roll"))[-1]
    assert (result.channel, result.edited) == (THREAD, False) and "rolled 13" in result.plain
    assert (await game.facts())["running"]


async def test_refusals_during_a_servers_outage_pause_nothing(game):
    await game.play(GAME)
    backend, guild = game.server.recorder, game.server.guild.id
    backend.emit("GUILD_DELETE", {"id": str(guild), "unavailable": True})
    fail(game, POST, 404, 10004)
    await game.play("wait 1h")
    mend(game)
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[guild]))
    assert (await game.play("wait 10m")).pinged == ["ana"]
    await game.play(FAILURE, "ana: click Roll")
    assert (await game.facts())["running"]
