"""A reply reaches its audience and nobody else, however late it is."""

import pytest

from bot.offline.script import ReplayError
from tests.bot.trust.setting import (
    ANA,
    COLD,
    FAILURE,
    GAME,
    POST,
    TABLE,
    fail,
    mend,
    table_of,
)

CALLBACK = "POST", "/interactions/*/callback"
THUG = "gm: /character create name:Thug npc:true hp:47"


async def unanswered(game, line, status=404, code=10062):
    """Play a line whose interaction Discord will not take an answer to."""
    fail(game, CALLBACK, status, code, times=1)
    start = len(game.messages)
    with pytest.raises(ReplayError, match="never answered"):
        await game.play(line)
    return type(game.messages)(game.messages[start:])


def was_deferred(game):
    requests = game.server.recorder.http_requests
    return [r.json["type"] for r in requests if r.path.endswith("/callback")][-1] in (5, 6)


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (503, 0)])
async def test_a_public_result_arrives_in_the_channel_with_its_buttons(game, status, code):
    await game.play(TABLE, ANA)
    said = await unanswered(game, COLD, status, code)
    assert "Ana needs 10" in said.public.text and "Join" in said.public.buttons
    assert not said.pinged


async def test_a_result_outlives_an_outage_and_a_restart(game):
    await game.play(TABLE, ANA, "dice 1 2 3")
    fail(game, POST, 503)
    assert not await unanswered(game, "ana: /check skill:HT", 503)
    mend(game)
    assert "Ana made it by 6\nHT roll: rolled 6" in (await game.play("down 1m")).public.text


async def test_a_secret_arrives_for_the_gm_alone(game):
    await game.play(TABLE, ANA)
    (letter,) = await unanswered(game, f"{COLD} secret:true")
    assert (letter.channel, letter.to) == ("DM", "gm") and "Freezing" in letter.plain


async def test_a_players_private_reply_never_becomes_the_gms_view(game):
    await game.play(TABLE, ANA, THUG, f"{COLD} secret:true")
    assert "47" in (await game.play("gm: /status who:all")).text
    (expected,) = await game.play("ana: /status who:all")
    (letter,) = await unanswered(game, "ana: /status who:all")
    assert letter.to == "ana" and letter.plain.partition("\n")[2] == expected.plain
    assert "47" not in letter.plain and not letter.buttons


async def test_a_private_reply_waits_for_status_if_direct_messages_are_closed(game):
    await game.play(TABLE, ANA, THUG)
    game.server.allow_direct_messages(game.server.member("gm"), False)
    assert not await unanswered(game, "gm: /table export")
    assert not any(message.files for message in await game.play("ana: /status"))
    assert (await game.play("gm: /status")).to("gm")[0].files == ["hazardbot-table.json"]
    assert len(await game.play("gm: /status")) == 1


async def test_a_reply_arrives_where_there_is_no_table(game):
    await game.play("dice 6 6")
    assert "12" in (await unanswered(game, "ana: /dice expression:2d6")).public.text


async def test_an_expired_press_still_has_its_result_edited_in(game):
    await game.play(GAME, "wait 30m", FAILURE)
    (edit,) = await unanswered(game, "ana: click Roll")
    assert edit.edited and "rolled 13" in edit.plain


async def test_a_deferred_result_is_still_public(game, slow_table):
    await game.play(TABLE, ANA)
    assert "Ana needs 10" in (await game.play(COLD)).public.text and was_deferred(game)
    kept = game.server.recorder.messages[game.server.channel("general").id].values()
    assert all(message.content != "…" for message in kept)


@pytest.mark.parametrize(
    "line", ["ana: /time pause", "ana: /status", f"{COLD} secret:true", "ana: click End"]
)
async def test_a_deferred_refusal_or_secret_is_still_private(game, slow_table, line):
    await game.play(GAME)
    (reply,) = await game.play(line)
    assert reply.to == line.partition(":")[0] and was_deferred(game)


async def test_a_deferred_reply_is_edited_into_its_placeholder(game, slow_table):
    await game.play(GAME)
    requests = game.server.recorder.http_requests
    requests.clear()
    (reply,) = await game.play("gm: /table export")
    assert (reply.to, reply.files) == ("gm", ["hazardbot-table.json"])
    assert [(r.method, r.path.rpartition("/")[2]) for r in requests] == [
        ("POST", "callback"),
        ("PATCH", "@original"),
    ]


async def test_a_reply_that_must_ping_is_a_new_message_and_its_placeholder_goes(game):
    await game.play(f"{TABLE} rolls:auto", "gm: /table gm member:co", ANA)
    await game.play("gm: /character create name:Elk ht:20 count:60")
    await game.play("gm: /cold weather temperature:-60F")
    standing = game.server.recorder.messages[game.player.channel.id]
    before = len(standing)
    (reply,) = (await game.play("gm: /time advance duration:1d")).public
    assert was_deferred(game) and (reply.edited, reply.pinged) == (False, ["co"])
    assert len(standing) == before + 1


async def test_a_placeholder_is_cleared_away_even_if_its_reply_has_to_go_by_post(game, slow_table):
    await game.play(TABLE, ANA)
    fail(game, ("POST", "/webhooks/*"), 503)
    (late,) = await game.play(COLD)
    assert "late reply" in late.plain and late.to is None and was_deferred(game)


async def test_a_reply_that_discord_fails_to_send_arrives_by_post(game):
    await game.play(TABLE, ANA)
    assert "Ana needs 10" in (await unanswered(game, COLD, 400, 40043)).public.text


async def test_a_late_public_reply_still_pings(game):
    await game.play(TABLE, ANA, "in #cellar", TABLE, "in #general")
    assert (await unanswered(game, "ana: /character move to:#cellar")).pinged == ["gm"]


async def test_a_deferred_press_still_posts_its_result(game, slow_table):
    await game.play(GAME, "wait 30m")
    assert "rolled 13" in (await game.play(FAILURE, "ana: click Roll")).public.text
    assert was_deferred(game)


async def test_a_failure_after_a_public_defer_is_still_private(game):
    await game.play(f"{TABLE} rolls:auto", "gm: /character create name:Elk ht:20 count:30")
    await game.play("gm: /cold weather temperature:30F")
    async with game.bot.engine.store.writer.transaction() as db:
        await db.execute("PRAGMA query_only = ON")
    start = len(game.messages)
    with pytest.raises(ReplayError, match="readonly"):
        await game.play("gm: /time advance duration:4h")
    (apology,) = game.messages[start:]
    assert was_deferred(game) and apology.to == "gm" and "nothing happened" in apology.plain
    assert (await table_of(game)).now == 0


async def test_a_command_that_has_since_been_removed_is_still_answered(game):
    game.bot.tree.remove_command("dice")
    with pytest.raises(ReplayError, match="CommandNotFound"):
        await game.play("ana: /dice expression:3d6")
    assert "has changed" in game.messages.to("ana").text


async def test_a_gms_buttons_work_from_a_late_direct_message(game):
    await game.play(TABLE, ANA, "ben: /character create name:Ben")
    (letter,) = await unanswered(game, "gm: /fall distance:6ft")
    menu = letter.text.splitlines()[-1].partition(" ▾")[0]
    said = await game.play(f'gm: select "{menu}" "Ben"')
    assert "Ben" in said.public.text


async def test_discord_py_keeps_no_view_and_an_edit_removes_spent_buttons(game):
    said = await game.play(GAME, "ana: /character show", "wait 30m", FAILURE, "ana: click Roll")
    assert said[-1].edited and "Roll" not in said[-1].buttons
    views = game.bot._connection._view_store
    assert not any(views._views.values()) and not views._synced_message_views
