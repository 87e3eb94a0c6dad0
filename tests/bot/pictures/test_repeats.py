"""A picture is sent again only when it has changed."""

from dataclasses import replace

import discord

from bot.pictures import marks
from bot.render import results
from bot.render.message import Tone
from bot.transport import payload
from bot.worker.pool import Worker
from bot.worker.studio import Studio
from tests.bot.pictures.test_sending import IGNITE, MAP, TABLE, attachments, pictured
from tests.support.controls import tables

TURN = 'dice 1\ngm: click "Next turn"'
OTHER_ARM = 'gm: /fire ignite location:"right arm" who:all'


async def files(game, *lines):
    return [name for message in (await game.play(*lines)).public.posts for name in message.files]


async def test_the_same_map_is_left_out_even_after_a_restart_but_status_has_it(game):
    assert await files(game, TABLE, IGNITE) == MAP
    said = await game.play(TURN, "restart", TURN)
    assert not any(message.files for message in said.posts) and "№" not in said.posts.text
    assert (await game.play("ana: /status"))[-1].files == MAP


async def test_a_map_that_has_changed_is_sent_and_so_is_the_old_one_after_an_undo(game):
    await game.play(TABLE, IGNITE)
    assert await files(game, OTHER_ARM) == MAP
    assert await files(game, "gm: /undo", "dice 1", "gm: /time turn") == MAP
    assert await files(game, TURN) == []


async def test_a_map_that_was_refused_or_private_has_not_been_posted(game):
    await game.play(TABLE)
    game.server.recorder.uploads_limited = True
    assert await files(game, IGNITE, TURN) == []
    game.server.recorder.uploads_limited = False
    (private,) = await game.play("gm: /status")
    assert (private.to, private.files) == ("gm", MAP)
    assert await files(game, TURN) == MAP
    assert await files(game, TURN) == []


async def test_a_thread_has_not_seen_the_channels_map(game):
    await game.play(TABLE, IGNITE, "in #general/scouts")
    assert await files(game, "dice 1", "gm: /time turn") == MAP


async def test_nothing_is_remembered_once_the_scene_is_over(game):
    await game.play(TABLE, IGNITE, "gm: /undo", "gm: /time advance duration:1m")
    assert [record.mail for record in await tables(game)] == [[]]


async def test_an_edit_keeps_the_picture_that_it_had(game, monkeypatch):
    post, extra = results.post, replace(pictured("Ana"), tone=Tone.WARY)
    monkeypatch.setattr(results, "post", lambda *args: post(*args) + extra)
    await game.play(TABLE, "ben: /character create name:Ben", "cy: /character create name:Cy")
    await game.play("gm: /cold weather temperature:-20F", "gm: /time advance duration:30m")
    (first,) = attachments(game)
    for line in ("ana: click Roll", "restart", "ben: /roll result:3", "cy: click Roll"):
        said = await game.play("dice 1 1 1", line)
        assert all(message.files == ["a.png"] for message in said if message.edited)
    kept = game.server.recorder.messages[game.player.channel.id].values()
    (card,) = (message for message in kept if message.attachments)
    assert card.attachments == [first] and card.edited_timestamp
    assert card.embeds[0]["image"]["url"] == "attachment://a.png"


async def test_a_picture_is_uploaded_again_if_it_differs_or_other_files_go_with_it():
    message = await Studio(Worker()).illustrate(pictured("Ana"), 1, may_attach=True)
    same, other = marks.mark(message.pictures), marks.mark(pictured("Ben").pictures)
    assert payload.single(message, held=same)["files"] is discord.utils.MISSING
    assert len(payload.single(message, held=other)["files"]) == 1
    assert len(payload.single(replace(message, files={"a": b"a"}), held=same)["files"]) == 2
