"""What is attached, through the real cogs."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from bot.pictures import BodyMap, Figure, Picture, body_map
from bot.render.message import Message
from bot.transport import payload
from bot.worker.pool import Worker
from bot.worker.studio import MAX_QUEUE, Studio
from rules_engine.core import Harm, Hurt
from tests.bot.trust.setting import deny, posts_in, tries

TABLE = """
    gm: /table start rules:gurps3 pace:manual
    ana: /character create name:李明 hp:30 ht:12
"""
IGNITE = 'gm: /fire ignite location:"left arm" who:all'
MAP = ["body-map.png"]


def attachments(game):
    """Those of the newest message."""
    messages = game.server.recorder.messages[game.player.channel.id]
    return list(messages.values())[-1].attachments


def pictured(caption, alt="alt"):
    figure = Figure(caption, (Harm("head", Hurt.BURNT, "burn"),))
    return Message(["words"], pictures=[Picture("a.png", alt, BodyMap((figure,)), "note")])


async def test_the_panel_and_status_carry_a_map_with_alt_text(game):
    await game.play(TABLE)
    for line in (IGNITE, "ana: /status"):
        said = await game.play(line)
        assert said[-1].files == MAP and "№ 1 is 李明" in said[-1].plain
        assert attachments(game)[0]["description"] == "Body map. 李明: on fire (left arm)."
    assert game.files[MAP[0]].startswith(b"\x89PNG")


async def test_an_edited_reminder_gets_the_picture_of_how_things_then_stand(game):
    await game.play(TABLE, IGNITE)
    said = await game.play("dice 5", 'gm: click "Next turn"')
    assert "Roll" in said[-1].buttons and not said[-1].files
    said = await game.play("dice 1 1 1", "ana: click Roll")
    assert said[-1].edited and said[-1].files == MAP
    assert "second-degree burn (left arm)" in attachments(game)[0]["description"]


def test_an_edit_with_no_picture_takes_the_old_one_away():
    assert payload.as_edit(payload.single(Message(["words"])))["attachments"] == []


async def test_a_post_that_is_refused_is_tried_next_without_its_picture_but_whole():
    message = await Studio(Worker()).illustrate(pictured("Ana"), 1, may_attach=True)
    first, second = (payload.single(message, means) for means in payload.forms(message))
    assert (first["content"], len(first["files"])) == ("words\nnote", 1)
    assert (second["content"], second["files"]) == ("words", [])


def test_a_reply_that_is_kept_for_later_keeps_its_picture():
    assert Message.unpacked(pictured("Ana").packed()) == pictured("Ana")


async def test_without_attach_files_the_words_go_alone(game):
    await game.play(TABLE)
    deny(game.server, "general", attach_files=True)
    said = await game.play(IGNITE, "dice 1", 'gm: click "Next turn"', "ana: /status")
    assert not any(message.files for message in said)
    assert "Left arm on fire" in said[-1].plain and "picture" not in said.text


@pytest.mark.parametrize(("denied", "files"), [("send_messages", MAP), ("attach_files", [])])
async def test_a_thread_is_asked_for_its_own_permissions(game, denied, files):
    await game.play(TABLE, "in #general/scouts")
    deny(game.server, "general", **{denied: True})
    game.server.recorder.uploads_limited = True
    await game.play(IGNITE)
    game.server.recorder.uploads_limited = False
    said = await game.play("dice 1", 'gm: click "Next turn"')
    assert said[-1].files == files
    assert len(tries(game, posts_in(game.server, "general/scouts"))) == 1


async def test_where_uploads_are_limited_only_the_picture_is_lost(game):
    await game.play(TABLE)
    game.server.recorder.uploads_limited = True
    for line in (IGNITE, 'dice 1\ngm: click "Next turn"', "ana: /status"):
        last = (await game.play(line))[-1]
        assert "on fire" in last.plain and not last.files and "№" not in last.plain
        assert last.channel == "general" and "late" not in last.plain
    edit = (await game.play("dice 5 1 1 1", 'gm: click "Next turn"', "ana: click Roll"))[-1]
    assert edit.edited and "second-degree burn" in edit.plain and not edit.files


@pytest.mark.parametrize(
    ("hazard", "command", "file"),
    [
        ("/cold weather temperature:-60F", "/forecast duration:1h", "forecast.png"),
        (
            "/radiation field rate:0.1\ngm: /time advance duration:1h",
            "/radiation ledger",
            "ledger.png",
        ),
    ],
)
async def test_a_chart_comes_with_its_private_reply(game, hazard, command, file):
    await game.play(TABLE, f"gm: {hazard}")
    (reply,) = await game.play(f"gm: {command}")
    assert (reply.to, reply.files) == ("gm", [file]) and game.files[file].startswith(b"\x89PNG")
    assert attachments(game)[0]["description"].startswith("Chart.")


async def test_a_picture_that_recurs_is_drawn_once(monkeypatch):
    drawn = []
    monkeypatch.setattr(body_map, "draw", lambda subject: drawn.append(subject) or b"png")
    studio = Studio(Worker())
    for caption in ("once", "other", "once"):
        message = await studio.illustrate(pictured(caption), 1, may_attach=True)
        assert message.pictures[0].png == b"png"
    assert len(drawn) == 2


async def test_a_picture_that_fails_is_logged_and_the_words_still_go(monkeypatch, caplog):
    monkeypatch.setattr(body_map, "draw", lambda _: 1 / 0)
    message = await Studio(Worker()).illustrate(pictured("broken"), 1, may_attach=True)
    assert message == Message(["words"]) and "ZeroDivisionError" in caplog.text


async def test_a_message_does_not_wait_in_a_long_queue_for_its_picture():
    studio = Studio(Worker())
    rush = (studio.illustrate(pictured("rush"), 1, may_attach=True) for _ in range(MAX_QUEUE + 1))
    assert [len(m.pictures) for m in await asyncio.gather(*rush)] == [1] * MAX_QUEUE + [0]


async def test_alt_text_is_cut_to_discords_limit():
    message = await Studio(Worker()).illustrate(pictured("Ana", "word " * 300), 1, may_attach=True)
    (file,) = payload.single(message)["files"]
    assert 1000 < len(file.description) <= 1024


def test_an_idle_bot_has_loaded_neither_drawing_library():
    script = "import sys, bot.client; bot.client.all_cogs(); print(*sys.modules)"
    root = Path(__file__).parents[3]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    assert "bot.cogs.forecast" in loaded and {"PIL", "matplotlib", "numpy"}.isdisjoint(loaded)
