"""A server's data goes 30 days after the bot is removed from it."""

from simcord.backend.serializers import guild_create_payload

GAME = """
    gm: /table start rules:gurps3 pace:post
    gm: /table settings gather:never
    ana: /character create name:Ana
    gm: /cold weather temperature:0F
"""


async def tables(game):
    return len(await game.bot.engine.store.query("SELECT id FROM tables"))


async def gateway(game, event, payload):
    game.server.recorder.emit(event, payload)
    await game.env.settle()


async def remove_bot(game, **extra):
    await gateway(game, "GUILD_DELETE", {"id": str(game.server.guild.id), **extra})


async def add_bot(game):
    backend = game.server.recorder
    payload = guild_create_payload(backend, backend.guilds[game.server.guild.id])
    await gateway(game, "GUILD_CREATE", payload)


async def test_a_removal_stops_all_waking_and_30_days_later_empties_every_sql_table(game):
    await game.play(GAME)
    store = game.bot.engine.store
    async with store.writer.transaction() as db:
        await db.execute("CREATE TABLE later (guild INTEGER)")
        await db.execute("INSERT INTO later VALUES (?)", (game.server.guild.id,))
    await remove_bot(game)
    assert await game.bot.next_wake() is None
    assert not await game.play("wait 29d23h")
    assert await tables(game) == 1
    await game.play("wait 1h1m")
    for name in ("tables", "journal", "undo", "outbox", "seats", "departures", "later"):
        assert await store.query(f"SELECT * FROM {name}") == []


async def test_adding_the_bot_again_cancels_it_and_play_carries_on(game):
    await game.play(GAME, "wait 30m")
    await remove_bot(game)
    await game.play("wait 29d")
    await add_bot(game)
    await game.play("wait 5d", "dice 3 3 3", "ana: /roll")
    assert [roll["at_s"] for roll in game.rolls] == [1800]
    assert (await game.facts())["running"]


async def test_an_outage_is_not_a_removal(game):
    await game.play(GAME)
    await remove_bot(game, unavailable=True)
    assert await game.bot.next_wake() is not None
    assert await game.bot.engine.store.query("SELECT * FROM departures") == []


async def test_a_removal_while_the_bot_was_down_is_noticed_at_start_and_counted_once(game):
    await game.play(GAME)
    del game.server.recorder.guilds[game.server.guild.id]
    await game.play("down 10d", "down 29d")
    assert await tables(game) == 1
    await game.play("down 2d")
    assert await tables(game) == 0


async def test_a_return_while_the_bot_was_down_saves_data_whose_time_had_come(game):
    await game.play(GAME)
    await remove_bot(game)
    await game.play("down 40d")
    assert await tables(game) == 1
    assert await game.bot.engine.store.query("SELECT * FROM departures") == []
