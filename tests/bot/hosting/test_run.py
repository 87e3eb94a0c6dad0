"""`hazardbot run` as a real process, against the stand-in."""

import shutil
import signal
import sqlite3
from contextlib import closing

import pytest
from yarl import URL

from bot.client import PERMISSIONS
from bot.hosting.run import sync_commands
from tests.bot.offline.probe import probe
from tests.support.process import hazardbot
from tests.support.standin import TOKEN

SYNC = "PUT", "/applications/*/commands"


async def test_it_makes_its_database_invites_answers_and_stops_on_sigterm(standin):
    bot = await standin.start_bot(HAZARDBOT_DATABASE="new/game.db", HAZARDBOT_LOG_LEVEL="debug")
    invite = URL((await bot.printed(r"https://\S+authorize\S+"))[0]).query
    assert invite["client_id"] == str(standin.recorder.application_id)
    assert invite["permissions"] == str(PERMISSIONS.value)
    assert invite["scope"] == "bot applications.commands"
    assert await standin.play("ana: /dice expression:3d6")

    assert await bot.stop(signal.SIGTERM) == 0
    assert "Traceback" not in bot.output
    assert TOKEN not in bot.output
    # SQLite removes its write-ahead log only on a clean close.
    assert not (standin.folder / "new/game.db-wal").exists()
    with closing(sqlite3.connect(standin.folder / "new/game.db")) as database:
        assert database.execute("select name from sqlite_master").fetchall()


async def test_a_refused_sync_is_tried_at_the_next_start_and_then_no_more(standin):
    standin.inject(*SYNC, 503)
    syncs = []
    for _ in range(3):
        bot = await standin.start_bot()
        assert await bot.stop(signal.SIGINT) == 0
        syncs.append(len(standin.sent(*SYNC)))
    assert syncs == [1, 2, 2]


@pytest.mark.parametrize("by_hand", [False, True])
async def test_commands_are_synced_again_once_a_backup_is_in_place(standin, by_hand):
    async def syncs_after_a_start():
        await (await standin.start_bot()).stop(signal.SIGTERM)
        return len(standin.sent(*SYNC))

    assert await syncs_after_a_start() == 1
    await hazardbot("backup", "copy.db", folder=standin.folder)
    if by_hand:
        shutil.copyfile(standin.folder / "copy.db", standin.database)
    else:
        await hazardbot("restore", "copy.db", folder=standin.folder)
    assert [await syncs_after_a_start(), await syncs_after_a_start()] == [2, 2]


async def test_a_changed_tree_is_synced_again(game):
    await sync_commands(game.bot)
    game.bot.tree.add_command(probe)
    await sync_commands(game.bot)
    assert (await game.play("ana: /probe echo count:1")).text == "[1]"


async def test_it_answers_again_after_the_gateway_drops(standin):
    await standin.start_bot()
    first = list(standin.sessions)
    await standin.close_gateway()
    await standin.until(lambda: standin.sessions and standin.sessions != first)
    assert await standin.play("ana: /dice expression:3d6")


async def test_sigterm_stops_it_while_discord_is_not_answering(standin):
    fault = standin.inject(*SYNC, "hang")
    bot = await standin.launch()
    await standin.until(lambda: fault.hits)
    assert await bot.stop(signal.SIGTERM) == 0


@pytest.mark.parametrize(
    ("variables", "sentence"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set. Open your application"),
        ({"DISCORD_TOKEN": "wrong"}, "Discord rejected DISCORD_TOKEN. Open your application"),
        ({"HAZARDBOT_DATABASE": "notes.txt"}, "notes.txt"),
        ({"HAZARDBOT_DATABASE": "notes.txt/game.db"}, "Set HAZARDBOT_DATABASE"),
    ],
)
async def test_what_the_operator_must_mend_gets_a_sentence(standin, variables, sentence):
    notes = standin.folder / "notes.txt"
    notes.write_text("Not a database. " * 20)
    bot = await standin.launch(**variables)
    await assert_gives_up(bot, sentence)
    assert notes.read_text() == "Not a database. " * 20


async def test_an_outage_at_the_start_gets_a_sentence(standin):
    standin.inject("GET", "/users/@me", 503)
    await assert_gives_up(await standin.launch(), "Cannot reach Discord")


async def test_a_token_reset_while_running_gets_a_sentence(standin):
    bot = await standin.start_bot()
    await standin.close_gateway(4004)
    await assert_gives_up(bot, "Discord rejected DISCORD_TOKEN")


async def assert_gives_up(bot, sentence):
    assert await bot.status() == 1
    assert sentence in bot.output
    assert "Traceback" not in bot.output
