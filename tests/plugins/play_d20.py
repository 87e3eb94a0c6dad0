"""The d20 ruleset through the real bot. `test_plugins` runs this where the ruleset is installed."""

import re
from itertools import product

from pytest import approx

COLD = "gm: /cold weather temperature:-20F"
DC = 10 + 20 // 10
BONUS = (14 - 10) // 2
NEXT = "gm: /time advance duration:1h"
SPORES = 'name = "spores"\ninterval = "10 minutes"\nroll = "CON-2"\nharm = "3 HP"\n'


def table(rules="d20", scores="con:14 hp:20"):
    return f"gm: /table start rules:{rules} pace:manual\nana: /character create name:Ana {scores}"


async def ana(game):
    return (await game.facts())["characters"]["Ana"]


async def test_a_save_is_asked_for_worded_and_paid_for(game):
    said = await game.play(table(), COLD, NEXT)
    assert "CON 14, HP 20/20" in said.text
    assert f"Ana needs DC {DC}\nCON +{BONUS}" in said.public.text
    assert said.pinged == ["ana"]
    said = await game.play("dice 9 3", "ana: click Roll")
    assert "❌ Ana not saved" in said.text
    assert f"rolled {9 + BONUS} (9, +{BONUS}), needed DC {DC}" in said.text
    said = await game.play("ana: /status")
    assert f"HP {20 - 3}/20" in said.text and "3 HP to cold" in said.text
    assert f"cold save (needs DC {DC}) in 1 h" in said.text


async def test_advantage_and_disadvantage_show_both_dice_and_cancel(game):
    await game.play(table(), COLD, "ana: /character set field:clothing value:furs")
    said = await game.play(NEXT, "dice 2 5 1", "ana: click Roll")
    assert "with advantage" in said.text and f"rolled {5 + BONUS} (2 and 5, " in said.text
    assert (await ana(game))["afflictions"] == ["frightened"]
    said = await game.play(NEXT, "dice 15", "ana: click Roll")
    assert "advantage" not in said.text and f"rolled {15 + BONUS} (15, " in said.text
    await game.play("ana: /character set field:clothing value:plain")
    said = await game.play(NEXT, "dice 19 10", "ana: click Roll")
    assert "with disadvantage" in said.text and f"rolled {10 + BONUS} (19 and 10, " in said.text
    assert "no longer frightened" in said.text


async def test_the_bot_adds_the_bonus_to_a_players_own_die(game):
    said = await game.play(table(), COLD, NEXT, "ana: /roll result:21")
    assert "from 1 to 20" in said.text and not game.rolls
    said = await game.play(f"ana: /roll result:{DC - BONUS}")
    assert f"Ana saved\nCold save: rolled {DC}, needed DC {DC}" in said.text


async def test_the_sheet_is_set_adjusted_and_checked(game):
    await game.play(table(), "ana: /character set field:con value:7")
    await game.play("ana: /adjust field:hp change:-6", "gm: /adjust who:Ana field:hp change:2")
    said = await game.play("dice 11", "ana: /check skill:con modifier:1")
    assert f"Ana saved\nConstitution save: rolled {11 - 2 + 1} (11, -1)" in said.text
    assert (await ana(game))["hp"] == 20 - 6 + 2
    said = await game.play("ben: /character create name:Ben ht:12")
    assert "Use con: or hp:" in said.text


async def test_help_and_rules_are_its_own(game):
    said = await game.play(table(), "gm: /help", "ana: /help")
    assert "long rest" in said.to("gm").text and "your d20 as it fell" in said.to("ana").text
    cold = await game.play("ana: /rules topic:cold")
    assert "Furs give advantage" in cold.text
    assert "8 unbroken hours" in (await game.play("ana: /rules topic:d20-04")).text
    assert not re.search(r"GURPS|\bHT\b|\bFP\b|3d6", game.messages.text)


async def test_the_forecast_has_the_odds_of_the_rule(game):
    await game.play(table(scores="con:14 hp:3"), COLD)
    for clothing, dice in (("plain", 1), ("furs", 2)):
        throws = list(product(range(1, 21), repeat=dice))
        fails = sum(max(faces) + BONUS < DC for faces in throws) / len(throws)
        said = await game.play(f"gm: /forecast duration:1h clothing:{clothing}")
        dead = int(re.search(r"dead (\d+)%", said.text)[1])
        assert dead == approx(100 * fails * 2 / 4, abs=1.5)


async def test_a_secret_is_kept_until_it_is_revealed(game):
    await game.play(table())
    said = await game.play(f"{COLD} secret:true", "dice 1 4", NEXT, "ana: /status")
    assert (await ana(game))["hp"] == 20 - 4
    assert "HP 20/20" in said.to("ana").text
    assert not re.search("cold|frightened", said.seen_by("ana").text, re.I)
    said = await game.play("gm: /hazard reveal", "ana: /status")
    assert f"HP {20 - 4}/20" in said.to("ana").text and "Frightened" in said.to("ana").text


async def test_play_survives_a_restart_an_export_and_an_undo(game):
    await game.play(table(), COLD, NEXT, "restart", "dice 1 4", "ana: click Roll")
    hurt = await ana(game)
    assert (hurt["hp"], hurt["afflictions"]) == (20 - 4, ["frightened"])
    await game.play("gm: /table export", "gm: /undo")
    assert ((await ana(game))["hp"], (await ana(game))["afflictions"]) == (20, [])
    await game.play("in #cellar", "gm: /table restore file:hazardbot-table.json")
    assert await ana(game) == hurt
    await game.play("ana: /character claim name:Ana")
    assert f"DC {DC}\nCON +{BONUS}, with disadvantage" in (await game.play(NEXT)).text


async def test_a_house_made_hazard_is_a_save(game):
    (game.folder / "spores.toml").write_text(SPORES, encoding="utf-8")
    said = await game.play(table(), "gm: /hazard define file:spores.toml")
    assert "roll a save at -2 every 10 min" in said.text
    await game.play("gm: /hazard start name:spores", "gm: /time advance duration:10m")
    said = await game.play("dice 9", "ana: click Roll")
    assert (game.rolls[0]["total"], game.rolls[0]["target"]) == (9 + BONUS - 2, 10)
    assert (await ana(game))["hp"] == 20 - 3


async def test_a_long_rest_is_eight_unbroken_hours(game):
    await game.play(table(), "ana: /adjust field:hp change:-12", "gm: /camp")
    await game.play("gm: /time advance duration:7h", "gm: /march", "gm: /camp")
    await game.play("gm: /time advance duration:7h59m")
    assert (await ana(game))["hp"] == 20 - 12
    await game.play("gm: /time advance duration:1m")
    assert (await ana(game))["hp"] == 20


async def test_an_edition_overrides_a_function_and_a_hazard(game):
    await game.play(table("gritty"), "ana: /adjust field:hp change:-12", "gm: /camp")
    await game.play("gm: /time advance duration:8h")
    assert (await ana(game))["hp"] == 20 - 12 + 20 // 4
    said = await game.play("gm: /march", COLD, "restart", NEXT)
    assert f"Ana needs DC {DC + 5}\nCON +{BONUS}" in said.text


async def test_a_borrowed_family_lives_side_by_side(game):
    await game.play(table(), "gm: /table borrow family:fire rules:gurps4-detailed", COLD)
    await game.play(NEXT, "dice 1 4", "ana: click Roll")
    await game.play("""
        ana: /character set field:clothing value:furs
        ana: /character set field:clothing (GURPS) value:arctic gear
        gm: /adjust who:Ana field:HP (GURPS) change:-3
        gm: /fire ignite who:Ana
        dice 4
        gm: /time turn
        ana: /roll result:18
        restart
    """)
    facts = await ana(game)
    assert (facts["hp"], facts["hp (gurps)"]) == (20 - 4, 10 - 3 - (4 - 3))
    status = (await game.play("ana: /status")).text
    assert "Frightened (disadvantage on saves)" in status and "Frightened (cannot act)" in status
    await game.play("gm: /table export")
    saved = game.files["hazardbot-table.json"].decode()
    assert re.search(r'"d20.clothing",\s*"furs"', saved)
    assert re.search(r'"gurps.clothing",\s*"arctic gear"', saved)


async def test_standing_rules_run_only_where_their_ruleset_is_played(game):
    """Each table keeps a wound from the other's rules, which it has stopped borrowing."""
    for own, other, pool in (
        ("d20", "gurps4-detailed", "HP (GURPS)"),
        ("gurps4-detailed", "d20", "HP (d20)"),
    ):
        lend = f"gm: /table borrow family:cold rules:{other}"
        await game.play(f"in #{own}", table(own, ""), lend)
        await game.play(f"gm: /adjust who:Ana field:{pool} change:-1")
        wounded = (await ana(game))[pool.lower()]
        await game.play(f"gm: /table borrow family:cold rules:{own}", "gm: /camp")
        await game.play("dice 1 1 1", "gm: /time advance duration:24h", lend)
        assert (await ana(game))[pool.lower()] == wounded
        await game.play("gm: /time advance duration:24h")
        assert (await ana(game))[pool.lower()] == wounded + 1
