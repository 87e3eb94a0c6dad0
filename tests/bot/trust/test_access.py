"""An id in a button or a menu gives no more reach than the person who presses it has."""

import inspect
from dataclasses import replace
from itertools import product

import pytest

from bot.render.offers import fingerprint
from bot.views.presses import HANDLERS
from rules_engine.store import codec
from tests.support.controls import on_screen, press, tables
from tests.support.discord import Said

TABLE = """
    gm: /table start rules:gurps3 pace:manual
    gm: /table gm member:co
    ana: /character create name:Anastasia
    gm: /character create name:Warden npc:true ht:83
    gm: /cold weather temperature:-20F
    gm: /poison apply name:Nightshade who:Anastasia delay:"2 days" secret:true
    gm: /adjust who:Anastasia field:HP change:-3
    gm: /burn damage damage:2 who:Anastasia
    gm: /time advance duration:2h
    gm: /fall distance:10ft
"""
ITS_WORDS = ("Anastasia", "Warden", "Nightshade", "Freezing")
PERSONAL = {"erase", "rule", "section", "start", "define", "keep", "selftest"}
"""These name no table."""


async def saved(game, number):
    (record,) = await game.bot.engine.store.load(number)
    return codec.encode(record.table)


@pytest.fixture
async def table(game):
    await game.play(TABLE)
    (record,) = await tables(game)
    return record.table


def presses(table):
    """Every verb, with the table's real ids wherever it takes a number, and a menu's values."""
    numbers = {table.prompt_id, table.asks[0].id, *(c.id for c in table.characters)}
    numbers |= {running.number for running in table.hazards}
    patient, deed = table.characters[0].id, fingerprint("give antibiotics")
    values = {"give": f"{patient}:{deed}", "pick": "all", "claim": str(patient)}
    # These take too many numbers to try every mixture, so each gets those that would work.
    long = {
        "confirm": [(patient, deed, helper, 1, 0, 0) for helper in (0, *numbers)],
        "meant": [(number, "HP", maximum, 7) for number in numbers for maximum in (0, 1)],
        "nextday": [(number, 1, table.prompt_id) for number in numbers],
        "toend": [(number, 1, table.prompt_id) for number in numbers],
        "allow": [(number, table.channel, 0) for number in numbers],
    }
    for verb in HANDLERS.keys() - PERSONAL:
        _, *parameters = inspect.signature(HANDLERS[verb]).parameters.values()
        needed = [p for p in parameters if p.default is p.empty]
        words = ["Treat" if verb == "treat" else "clothing"]
        assert len(needed) < 3 or verb in long
        mixtures = product(*(words if p.annotation is str else numbers for p in needed))
        for args in long.get(verb, mixtures):
            yield ":".join(map(str, ("hz", verb, table.id, *args))), [values.get(verb, "light")]


async def press_all(game, name, control, forged):
    said = Said()
    for custom_id, values in sorted(forged):
        said += await press(game, name, replace(control, id=custom_id), values)
    return said


async def own_table(game, name, channel):
    """A control on a message at a table where this person is the GM."""
    await game.play(f"in #{channel}", f"{name}: /table start rules:gurps3 pace:manual")
    await game.play(f"{name}: /cold weather temperature:10F")
    return next(c for c in on_screen(game) if c.message.channel_id == game.player.channel.id)


async def another_server(game):
    other = game.env.create_guild("Elsewhere")
    game.server._members["eve"] = other.add_member(game.env.create_user("eve"))
    game.server._channels["lobby"] = other.create_text_channel("lobby")
    await game.env.settle()
    return await own_table(game, "eve", "lobby")


async def another_channel(game):
    await game.play("eve: manage server")
    return await own_table(game, "eve", "cellar")


async def a_direct_message(game):
    await own_table(game, "eve", "cellar")
    await game.play(
        "eve: /character create name:Eve",
        "eve: /air suffocate who:Eve secret:true",
        "eve: /time turn",
    )
    inbox = game.server.recorder.dm_channels[game.server.member("eve").id]
    return next(c for c in on_screen(game) if c.message.channel_id == inbox)


@pytest.mark.parametrize("place", [another_server, another_channel, a_direct_message])
async def test_no_press_from_outside_reads_or_changes_a_table(game, table, place):
    control = await place(game)
    before = await saved(game, table.id)
    forged = list(presses(table))
    said = await press_all(game, "eve", control, forged)
    assert await saved(game, table.id) == before
    assert len(said) == len(forged)
    assert {(message.to, message.plain) for message in said} == {
        ("eve", "That belongs to a table that is no longer here.")
    }


async def test_another_tables_numbers_find_nothing_of_it_at_ones_own(game, table):
    control = await another_server(game)
    before, own = await saved(game, table.id), control.id.split(":")[2]
    forged = [(i.replace(str(table.id), own), v) for i, v in presses(table) if ":delete:" not in i]
    said = await press_all(game, "eve", control, forged)
    assert await saved(game, table.id) == before
    assert not [word for word in ITS_WORDS[:3] if word in said.text]


async def test_a_former_gm_can_do_nothing_with_any_button_and_sees_no_secret(game, table):
    control = next(c for c in on_screen(game, "co") if c.verb == "roll")
    await game.play("gm: /table gm member:co remove:true")
    before = await saved(game, table.id)
    open_to_all = (":join:", ":log:")
    forged = [each for each in presses(table) if not any(v in each[0] for v in open_to_all)]
    said = await press_all(game, "co", control, forged)
    assert await saved(game, table.id) == before
    assert not said.public
    log = await press(game, "co", replace(control, id=f"hz:log:{table.id}:0:0"))
    assert "Anastasia" in log.text and "Nightshade" not in said.text + log.text


async def test_a_former_gms_direct_message_loses_its_power(game):
    control = await a_direct_message(game)
    await game.play("eve: /table gm member:gm", "gm: /table gm member:eve remove:true")
    assert "no longer here" in (await press(game, "eve", control)).to("eve").text
    assert (await game.facts())["clock_s"] == 1


async def test_a_players_menu_stops_working_once_the_character_is_anothers(game, table):
    await game.play("ana: /character show", "gm: /character claim name:Anastasia player:ben")
    said = await game.play('ana: select "Clothing" "light"')
    assert "not your character" in said.to("ana").text


@pytest.mark.parametrize("place", [another_server, another_channel])
async def test_an_export_restored_elsewhere_is_a_new_table_with_no_tie_to_the_old(
    game, table, place
):
    await game.play("gm: /table export")
    await place(game)
    before = await saved(game, table.id)
    await game.play("eve: /table delete", "eve: click Delete the table")
    await game.play("eve: /table restore file:hazardbot-table.json", "eve: /hazard end hazard:all")
    (copy,) = [record.table for record in await tables(game) if record.table.id != table.id]
    assert not copy.people() & table.people()
    assert table.channel not in {running.channel for running in copy.hazards}
    assert await saved(game, table.id) == before


async def test_a_malformed_id_gets_a_clear_private_reply(game, table):
    control = next(c for c in on_screen(game, "gm") if c.verb == "roll")
    before = await saved(game, table.id)
    tails = ("", ":", ":x", ":-1", ":²", f":{10**30}", f":{table.id}:1:2:3:4:5")
    ids = ["hz", "hz:", "hz:nonsense:1", *(f"hz:{verb}{t}" for verb in HANDLERS for t in tails)]
    ids += [f"hz:{verb}:{table.id}{t}" for verb in ("roll", "turn", "join") for t in tails[:6]]
    ids += [f"hz:log:{table.id}:0:{10**30}", f"hz:treat:{table.id}:7", f"hz:party:{table.id}:7"]
    # Each of these lacks what its menu or form would send.
    ids += [
        f"hz:{verb}:{table.id}" for verb in ("give", "claim", "rule", "section", "start", "define")
    ]
    said = await press_all(game, "gm", control, [(each, None) for each in ids])
    menus = [(f"hz:{verb}:{table.id}", [value]) for verb in ("give", "claim") for value in "x²:"]
    said += await press_all(game, "gm", control, menus)
    assert len(said) == len(ids) + len(menus)
    assert {(message.to, message.plain) for message in said} == {
        ("gm", "That button no longer does anything. Use the slash command instead.")
    }
    assert await saved(game, table.id) == before
