"""The main job: weather is applied, the bot reminds on time, players roll, afflictions persist."""

import pytest

SET_UP = """
    gm: /table start rules:gurps3
    ana: /character create name:Ana st:10 ht:12
    gm: /cold weather temperature:-20F
"""


async def test_the_card_names_the_weather_the_target_and_the_buttons(game):
    card = (await game.play(SET_UP))[-1]
    assert "Freezing weather, -20°F (-29°C)" in card.plain
    assert "every 30 min" in card.plain
    assert "Ana needs 10, in winter clothing" in card.plain
    assert card.buttons == ["Join", "Clothing", "Camp", "Skip to roll", "End"]


async def test_the_exchange_survives_a_restart_and_a_second_press_changes_nothing(game):
    await game.play(SET_UP)
    assert not await game.play("wait 29m")
    (reminder,) = await game.play("wait 1m")
    assert "Day 1, 08:30" in reminder.plain
    assert "Ana needs 10\nHT 12, -2 temperature" in reminder.plain
    assert (reminder.pinged, reminder.buttons) == (["ana"], ["Roll", "Roll the rest"])

    (result,) = await game.play("restart", "dice 5 4 4 5", "ana: click Roll")
    assert result.edited and result.buttons == ["Treat"]
    assert "Cold roll: rolled 13 (5+4+4), needed 10" in result.plain
    assert "❌ Ana failed by 3: mild frostbite of the hands · FP 10 → 9" in result.plain
    assert "Penalties: -2 DX" in result.plain
    assert result.plain.endswith("next roll needs 7")

    facts = await game.facts()
    assert facts["characters"]["Ana"]["afflictions"] == ["frostbite"]
    again = await game.play("restart", "ana: repeat")
    assert not again.public and "already been made" in again.to("ana").text
    assert await game.facts() == facts and len(game.rolls) == 1


async def test_a_double_press_does_not_take_the_next_roll_too(game):
    await game.play(SET_UP, "gm: /cold wading interval:30m", "wait 30m", "dice 1 2 3")
    said = await game.play("ana: click Roll", "ana: repeat")
    assert "Trench foot roll" in said.public.text
    assert [roll["rule"] for roll in game.rolls] == ["COLD-01"]


async def test_real_dice_answer_one_roll(game):
    await game.play(SET_UP, "wait 30m")
    refused = await game.play("ana: /roll result:19")
    assert "from 3 to 18" in refused.to("ana").text and not game.rolls
    await game.play("dice 1", "ana: /roll result:11")
    assert [(roll["target"], roll["total"]) for roll in game.rolls] == [(10, 11)]


async def test_the_roll_is_against_the_target_as_it_stands_then(game):
    await game.play(SET_UP, "wait 30m")
    said = await game.play("ana: click Clothing", 'ana: select "Clothing" "arctic gear"')
    assert "Ana needs 14" in said.public.text
    await game.play("ana: click Roll")
    assert game.rolls[0]["target"] == 12 - 2 + 4


async def test_join_needs_no_character_and_a_later_arrival_is_covered(game):
    await game.play(SET_UP, "ben: click Join", "cat: /character create name:Cat")
    (reminder,) = await game.play("wait 30m")
    assert reminder.pinged == ["ana", "ben", "cat"]


@pytest.mark.parametrize(
    "line",
    [
        "ben: /cold weather temperature:0",
        "ben: /hazard end",
        "ben: /hazard change temperature:0",
        "ben: /hazard leave who:Ana",
        "ben: /time advance duration:1h",
        "ben: /time advance duration:3 days",
        "ben: /time pause",
        "ben: /camp",
        "ben: /undo",
        "ben: /adjust who:Ana field:hp value:1",
        "ben: /adjust who:Ben field:ht value:18",
        "ben: /adjust who:Ben field:alive value:no",
        "ben: /table settings pace:manual",
        "ben: /table gm member:ben",
        "ben: /character create name:Orc npc:true",
        "ben: /character set field:ht value:3 who:Ana",
        "ben: /character remove name:Ana",
        "ben: /roll who:Ana",
        "ben: click Roll",
        "ben: click Roll the rest",
        "ben: click End",
        "ben: click Camp",
    ],
)
async def test_a_player_is_refused_privately_what_is_not_theirs(game, line):
    await game.play(SET_UP, "ben: /character create name:Ben", "ben: /hazard leave", "wait 30m")
    before = await game.facts()
    said = await game.play(line)
    assert len(said.to("ben")) == len(said) == 1
    assert any(why in said.text for why in ("GM", "no roll due"))
    assert await game.facts() == before and not game.rolls


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gm: /cold weather temperature:chilly", "chilly"),
        ("gm: /cold weather temperature:-500F", "absolute zero"),
        ("gm: /cold weather temperature:0 who:Zed", '"Zed"'),
        ("gm: /cold weather temperature:0 modifier:500", "-100 to 100"),
        ("gm: /time advance duration:5", "5"),
        ("gm: /time advance duration:101 years", "100 years"),
        ("gm: /time run speed:4000x", "3,600"),
        ("gm: /table start rules:d10", "already has a table"),
        ("gm: /hazard change setting:colour value:red", "colour"),
        ("gm: /character create name:ana", "already"),
        ("gm: /character create name:Orc count:201", "200"),
        ("gm: /character create name:Orc physique:3", "no physique"),
        ("ana: /character set field:ht value:0", "from 1 to"),
        ("ana: /character set field:clothing value:fur", "winter"),
        ("ana: /character set field:clothng value:light", "clothng"),
        ("ana: /roll", "No roll is due"),
        ("ana: /treat patient:Ana", "nothing to do"),
    ],
)
async def test_a_bad_value_gets_a_private_error_that_names_the_cause(game, line, cause):
    await game.play(SET_UP)
    before = await game.facts()
    (error,) = await game.play(line)
    assert error.to == line.partition(":")[0] and cause in error.plain
    assert await game.facts() == before


async def test_a_channel_with_no_table_offers_to_start_one(game):
    said = await game.play("gm: /status", 'gm: select "Start a table" "gurps4"')
    assert "no table" in said.to("gm").text and "Fourth Edition" in said.public.text
    await game.play("gm: /character create name:Orc npc:true st:13")
    assert (await game.facts())["characters"]["Orc"]["hp"] == 13


async def test_naming_the_weather_again_changes_it_and_keeps_its_timers(game):
    await game.play(SET_UP, "wait 20m", "gm: /cold weather temperature:-40F", "wait 10m")
    await game.play("ana: click Roll")
    assert [(roll["at_s"], roll["target"]) for roll in game.rolls] == [(1800, 12 - 4)]


async def test_a_thread_shares_its_parents_table_and_reminders_go_where_the_hazard_began(game):
    await game.play("gm: /table start rules:gurps3", "ana: /character create name:Ana")
    await game.play("in #general/scouts", "gm: /cold weather temperature:0", "in #general")
    (reminder,) = await game.play("wait 30m")
    assert "scouts" in reminder.channel
    said = await game.play("ana: /roll result:3")
    assert [message.channel for message in said] == ["general", reminder.channel]


async def test_manage_server_can_take_over_in_public(game):
    said = await game.play(SET_UP, "mod: manage server", "mod: /table gm member:mod")
    assert "Manage Server" in said.public[-1].plain
    assert "over" in (await game.play("mod: /hazard end")).public.text


async def test_autocomplete_offers_fields_values_and_treatments(game):
    await game.play(SET_UP, "wait 30m", "dice 5 4 4 5", "ana: click Roll")
    assert (await game.suggest("ana", "/character set field:"))[0] == "clothing"
    assert "Survival (Arctic)" in await game.suggest("ana", "/character set field:surv")
    assert "light" in await game.suggest("ana", "/character set field:clothing value:")
    offered = await game.suggest("ana", "/treat patient:Ana treatment:")
    assert offered == ["rewarm the hands", "rewarm the body"]
    assert await game.suggest("gm", "/status who:party,a") == ["party,all", "party,Ana"]
