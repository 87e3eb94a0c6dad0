"""News that has yet to arrive is never lost, and direct messages go only to those who want them."""

import re

import pytest

from tests.bot.cogs.test_data import erase, on_disk
from tests.bot.play.setting import advance, clock, party

POISON = (
    "gm: /poison apply name:Nightshade who:Ana resistible:false damage:1 delay:1m interval:1m "
    "cycles:9 secret:true"
)
UNRELATED = "gm: /character set who:Ben field:clothing value:light"


async def waiting(game, gm="gm"):
    """What /status hands over."""
    said = await game.play(f"{gm}: /status")
    return "".join(message.plain for message in said if "waiting for you" in message.text)


async def test_undoing_something_else_keeps_a_letter(game):
    await game.play("gm: close dms", party(), POISON, advance("2m"), UNRELATED, "gm: /undo")
    assert "HP 10 → 8" in await waiting(game)


async def test_an_undo_takes_out_of_a_letter_just_what_it_undoes(game):
    await game.play("gm: close dms", party(), POISON, advance("1m"), advance("5m"), "gm: /undo")
    news = await waiting(game)
    assert "HP 10 → 9" in news and news.count("→") == 1


async def test_undoing_all_of_its_news_leaves_no_letter(game):
    await game.play("gm: close dms", party(), POISON, advance("1m"), "gm: /undo")
    assert await waiting(game) == ""


async def test_an_undo_does_not_bring_back_a_letter_that_has_been_read(game):
    await game.play("gm: close dms", party(), POISON, advance("1m"), UNRELATED, "gm: /status")
    await game.play("gm: /undo")
    assert await waiting(game) == ""


async def test_an_undo_keeps_the_channels_backlog_too(game):
    await game.play(party(pace="live"), POISON.replace(" secret:true", ""))
    game.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await game.play("wait 70s", UNRELATED, "gm: /undo")
    game.server.recorder.faults.clear()
    assert "HP 10 → 9" in (await game.play("wait 15m")).public.text


async def test_a_merge_carries_a_letter_to_the_table_that_is_left(game):
    await game.play("gm: close dms", party(), "in #general/scouts", "gm: /table split who:Ana")
    await game.play(POISON, advance("2m"), "gm: /table merge", "in #general")
    assert "Ana: HP 10 → 8" in await waiting(game)
    assert not re.search(r"HP [89]|→", game.messages.seen_by("ana").text)


async def test_erasure_reaches_the_letters_that_undo_remembers(game):
    await game.play("gm: close dms", party(), POISON, advance("1m"), UNRELATED)
    await erase(game, "ana")
    assert b"Ana" not in await on_disk(game)


def direct(said, name):
    return [message for message in said.to(name) if message.channel == "DM"]


async def test_a_gm_named_by_another_gets_no_direct_message_until_they_ask(game):
    said = await game.play(party(), "gm: /table gm member:kim", POISON, advance("1m"))
    assert direct(said, "gm") and not direct(said, "kim")
    assert "get no direct messages" in (news := await waiting(game, "kim")) and "HP 10 → 9" in news
    said = await game.play(advance("1m"), "kim: click Send me DMs")
    assert "HP 9 → 8" in direct(said, "kim")[0].plain


async def test_that_holds_in_a_split_and_through_an_undo(game):
    await game.play(party(), UNRELATED, "gm: /table gm member:kim", "gm: /undo")
    await game.play("in #general/scouts", "gm: /table split who:Ana", POISON, advance("1m"))
    assert direct(game.messages, "gm") and not direct(game.messages, "kim")


async def test_nobody_else_can_ask_for_them(game):
    await game.play(party(), "gm: /table gm member:kim")
    assert "Only this table's GMs" in (await game.play("ana: click Send me DMs")).text
    said = await game.play("gm: click Send me DMs", POISON, advance("1m"))
    assert not direct(said, "kim") and not direct(said, "ana")


async def test_someone_who_takes_over_has_asked(game):
    await game.play(party(), "kim: manage server", "kim: /table gm member:kim", POISON)
    assert direct(await game.play(advance("1m")), "kim")


@pytest.mark.parametrize("way", ["gm: click Stop these DMs", "gm: /table dms allow:false"])
async def test_any_gm_can_turn_them_off_and_loses_nothing(game, way):
    await game.play(party(), POISON, advance("1m"), way, "restart")
    assert not direct(await game.play(advance("1m")), "gm")
    assert "HP 9 → 8" in await waiting(game)
    assert direct(await game.play("gm: /table dms allow:true", advance("1m")), "gm")


DEADLY = "gm: /radiation dose rads:5000 who:Ana secret:true"


@pytest.mark.parametrize("unreached", ["", "kim: click Send me DMs\nkim: close dms"])
async def test_a_gm_with_no_direct_messages_is_shown_a_secret_stop_of_their_making(game, unreached):
    await game.play(party(), "gm: /table gm member:kim", unreached, DEADLY)
    said = await game.play("kim: /time advance duration:10h")
    assert "Ana is dying" in said.to("kim").text and "dying" not in said.public.text
    stopped = await clock(game)
    for blind in ("/time advance duration:10h", "/time run", "/time turn"):
        assert "Read it in /status" in (await game.play(f"kim: {blind}")).to("kim").text
    assert await clock(game) == stopped
    await game.play("kim: click Continue", "ana: /log")
    assert await clock(game) > stopped
    assert "clock go on" not in game.messages.seen_by("ana").text


async def test_the_other_gms_hear_of_a_secret_that_is_undone(game):
    await game.play(party(), "gm: /table gm member:kim", POISON)
    said = await game.play("kim: /undo")
    assert "undid: started Nightshade" in direct(said, "gm")[0].plain and not said.public
