import json

import discord
import pytest

from rules_engine.engine import house
from rules_engine.store import definitions

GAS = 'name = "{}"\ninterval = "1h"\nroll = "none"\nharm = "1 HP"\n'
TABLE = """
    gm: /table start rules:gurps4 pace:manual
    ana: /character create name:Ana
"""


async def define(game, name="gas", text=None, by="gm"):
    (game.folder / "h.toml").write_text(text or GAS.format(name))
    return await game.play(f"{by}: /hazard define file:h.toml")


async def hp(game):
    return (await game.facts())["characters"]["Ana"]["hp"]


async def test_only_a_gm_or_a_manager_keeps_definitions_and_players_never_see_a_name(game):
    await game.play(TABLE)
    await define(game, "nightshade")
    await define(game, by="ana")
    await game.play(
        "ana: /hazard define",
        "ana: /hazard defined",
        "ana: /hazard forget name:n",
        "ana: /hazard start name:x",
        "ana: suggest /hazard start name:",
        "gm: /hazard start name:night secret:true",
        "gm: /time advance duration:2h",
        "ana: /hazard list",
        "ana: /status",
    )
    assert "nightshade" not in game.messages.seen_by("ana").text.lower()
    assert await game.suggest("gm", "/hazard start name:") == ["nightshade"]
    await game.play("in #office", "ana: manage server")
    assert "Saved" in (await define(game, by="ana")).text
    assert "Manage Server" in (await game.play("gm: /hazard forget name:gas")).text


async def test_replacing_hands_back_the_old_one_and_leaves_a_running_one_alone(game):
    await game.play(TABLE)
    await define(game)
    await game.play("gm: /hazard start name:gas")
    await define(game, text=GAS.format("GAS").replace("1 HP", "3 HP"))
    assert b"1 HP" in game.files["gas-old.toml"]
    await game.play("gm: /time advance duration:1h")
    assert await hp(game) == 9
    await game.play("gm: /hazard start name:gas", "gm: /time advance duration:1h")
    assert await hp(game) == 6


async def test_the_file_of_a_removed_definition_brings_it_back(game):
    await game.play(TABLE)
    await define(game)
    said = await game.play("gm: /hazard forget name:gas", "gm: /hazard start name:gas")
    assert "no house-made hazards yet" in said.text
    await game.play("gm: /hazard define file:gas.toml", "restart")
    assert "Gas: 1 HP every 1 h" in (await game.play("gm: /hazard defined name:gas")).text


async def test_definitions_belong_to_one_server_and_are_capped(game, monkeypatch):
    monkeypatch.setattr(house, "MAX_DEFINITIONS", 1)
    await game.play(TABLE)
    owner = game.server.member("gm").id
    elsewhere = definitions.Kept(None, 1, owner, 0, True, "elsewhere", GAS.format("elsewhere"))
    await game.bot.engine.store.writer.write(definitions.saving([elsewhere]))
    assert "Saved" in (await define(game)).text
    assert "at most 1" in (await define(game, "fog")).text
    assert "Saved" in (await define(game)).text
    assert await game.suggest("gm", "/hazard defined name:") == ["gas"]


async def test_a_refused_form_names_the_field_and_hands_back_the_typing(game):
    await game.play(TABLE, "gm: /hazard define", "restart")
    said = await game.play(
        'gm: fill "Name" "*fog*" "Roll, and how often" "HT every 5" "Stages" "damp: -1 DX"'
    )
    assert "Roll, and how often: 5 is ambiguous" in said.to("gm").text
    assert "*fog*" in said.text and "damp: -1 DX" in said.text
    assert "no house-made hazards" in (await game.play("gm: /hazard defined")).text


async def test_a_file_over_10_mib_is_refused_before_it_is_fetched(game, monkeypatch):
    monkeypatch.setattr(discord.Attachment, "read", lambda _: pytest.fail("fetched"))
    await game.play(TABLE)
    assert "larger than 10 MiB" in (await define(game, text="#" * (10 * 2**20 + 1))).text


async def test_a_hazard_for_the_chosen_opens_the_picker(game):
    await game.play(TABLE)
    await define(game, text=GAS.format("@everyone") + 'covers = "chosen"')
    await game.play("gm: /hazard start name:@every", 'gm: select "Who?" "Ana"')
    said = await game.play("ana: /hazard leave", "gm: /time advance duration:1h")
    assert (await hp(game), said.pinged) == (9, [])


async def test_it_is_undone_forecast_exported_and_restored_like_any_other(game):
    await game.play(TABLE)
    await define(game)
    await game.play("gm: /hazard start name:gas", "gm: /time advance duration:3h", "gm: /undo")
    assert await hp(game) == 10
    assert "dead 100%" in (await game.play("gm: /forecast duration:70h")).text
    await game.play("gm: /table export", "gm: /hazard forget name:gas", "in #other")
    exported = game.files["hazardbot-table.json"]
    (game.folder / "bad.json").write_bytes(exported.replace(b"1 HP", b"9999d6 HP"))
    assert json.loads(exported)["hazards"]
    assert "harm 1: " in (await game.play("gm: /table restore file:bad.json")).text
    await game.play("gm: /table restore file:hazardbot-table.json", "gm: /time advance duration:2h")
    assert await hp(game) == 8


async def fill(game, roll="none every hour", harm="", stages="", ends=""):
    return await game.play(
        "gm: /hazard define",
        f'gm: fill "Name" "gas" "Roll, and how often" "{roll}" "Harm on a failure" "{harm}" '
        f'"Stages" "{stages}" "What ends it" "{ends}"',
    )


async def test_a_form_in_everyday_words_is_applied(game):
    await game.play(TABLE, "gm: /table settings rolls:auto")
    stages = "ill: -2 HT, -1 DX and IQ; death"
    await fill(game, "Roll HT-2 every hour", "1d6 HP damage, 1d6 fire", stages)
    await game.play("gm: /hazard start name:gas", "dice 3 3 3 1 2", "gm: /time advance duration:1h")
    assert await hp(game) == 10 - 1 - 2
    await game.play("ana: /check skill:DX", "ana: /check skill:IQ")
    await game.play("dice 3 2 2", "gm: /time advance duration:1h")
    assert [roll["target"] for roll in game.rolls] == [10 - 2, 10 - 1, 10 - 1, 10 - 2 - 2]
    assert not (await game.facts())["characters"]["Ana"]["alive"]


async def test_harm_to_attributes_comes_off_their_rolls(game):
    await game.play(TABLE)
    await fill(game, harm="-2 HT, -1 DX and IQ")
    await game.play("gm: /hazard start name:gas", "gm: /time advance duration:2h")
    await game.play(*(f"ana: /check skill:{score}" for score in ("HT", "DX", "IQ")))
    assert [roll["target"] for roll in game.rolls] == [6, 8, 8]


@pytest.mark.parametrize(("rules", "turn"), [("gurps4", 1), ("simple", 6)])
async def test_every_turn_is_a_turn_of_the_table_that_runs_it(game, rules, turn):
    await game.play(TABLE)
    await fill(game, "every turn", "1 FP and 1 HP", ends="three successes")
    await game.play(
        "in #cellar",
        f"gm: /table start rules:{rules} pace:manual",
        "gm: /table settings rolls:auto",
        "ana: /character create name:Ana",
        "gm: /hazard start name:gas modifier:10",
        "dice" + " 3" * (9 if rules == "gurps4" else 3),
        "gm: /time advance duration:1m",
    )
    assert [roll["at_s"] for roll in game.rolls] == [turn, 2 * turn, 3 * turn]


async def test_words_that_are_not_understood_are_named_before_anything_is_saved(game):
    await game.play(TABLE)
    said = await fill(game, "Grit every hour", "1 HP, 1 corruption", "ill: -1 DX, blind")
    for words in ('"Grit" is no', '"1 corruption" is only added up', '"blind" is only shown'):
        assert words in said.to("gm").text
    assert '"1 HP"' not in said.text and '"-1 DX"' not in said.text
    assert "ill: -1 DX, blind" in said.text
    assert "no house-made hazards" in (await game.play("gm: /hazard defined")).text
    assert "Saved" in (await game.play("restart", "gm: click Save it")).to("gm").text
    assert '"blind" is only shown' in (await game.play("gm: /hazard defined name:gas")).text


async def test_a_files_draft_is_saved_only_by_someone_who_still_may(game):
    await game.play(TABLE)
    await define(game, text=GAS.format("gas").replace("HP", "luck"))
    await game.play("gm: /table delete", "gm: click Delete the table")
    assert "Manage Server" in (await game.play("gm: click Save it")).text


async def test_what_is_known_to_be_the_tables_affair_is_saved_at_once_and_said(game):
    await game.play("gm: /table start rules:simple")
    said = await fill(game, harm="1 HP", stages="ill: -1 DX, half Move")
    for words in ("Saved", '"1 HP" is only added', '"-1 DX" is only shown', '"half Move" is only'):
        assert words in said.text


async def test_an_untracked_total_is_in_status_until_the_gm_ends_it(game):
    async def status():
        return (await game.play("ana: /status")).text

    await game.play(TABLE)
    await fill(game, harm="2 sanity")
    await game.play("gm: /hazard start name:gas", "gm: /time advance duration:2h")
    await game.play("gm: /hazard end", "gm: /time advance duration:1 day", "restart")
    assert "Lost to gas (4 sanity)" in await status()
    await game.play(
        "gm: /hazard start name:gas", "gm: /time advance duration:1h", "gm: /hazard end"
    )
    await game.play(
        "gm: /table export", "in #other", "gm: /table restore file:hazardbot-table.json"
    )
    assert (await game.play("gm: /status")).text.count("Lost to gas (6 sanity)") == 1
    await game.play("in #general", "gm: /adjust who:Ana field:lost to gas")
    assert "sanity" not in await status()


async def test_a_secret_hazards_total_is_the_gms_alone(game):
    await game.play(TABLE)
    await fill(game, harm="2 sanity")
    await game.play("gm: /hazard start name:gas secret:true", "gm: /time advance duration:1h")
    await game.play("gm: /hazard end", "ana: /status", "gm: /status")
    assert "Lost to gas (2 sanity)" in game.messages.to("gm").text
    assert "sanity" not in game.messages.seen_by("ana").text


@pytest.mark.parametrize("count", ["fail 3 times", "third failure", "on the 3rd failed roll"])
async def test_a_stage_comes_at_the_count_of_failures_that_its_words_give(game, count):
    await game.play(TABLE, "gm: /table settings rolls:auto")
    await fill(game, "HT every hour", "", f"{count}: ill")
    await game.play(
        "gm: /hazard start name:gas", "dice" + " 5" * 9, "gm: /time advance duration:2h"
    )
    assert "ill" not in (await game.play("ana: /status")).text.lower().split()
    assert "Ana failed by 5: ill\n" in (await game.play("gm: /time advance duration:1h")).text


@pytest.mark.parametrize("ending", ["pass 2 rolls", "succeed twice", "2 successes in a row"])
async def test_it_ends_at_the_count_of_successes_that_its_words_give(game, ending):
    await game.play(TABLE, "gm: /table settings rolls:auto")
    await fill(game, "HT every hour", "1 FP", "", ending)
    await game.play(
        "gm: /hazard start name:gas", "dice" + " 2" * 6, "gm: /time advance duration:9h"
    )
    assert len(game.rolls) == 2


async def test_a_count_that_is_unclear_is_refused(game):
    await game.play(TABLE)
    said = await fill(game, "HT every hour", "1 FP", "", "a few successes")
    assert "unclear as a count" in said.text


async def test_a_treatment_says_how_long_it_takes_and_takes_that_long(game):
    await game.play(TABLE)
    cure = '[[stage]]\nname = "dizzy"\n[[treatment]]\nname = "fresh air"\ntakes = "30m"\n'
    await define(game, text=GAS.format("gas") + cure)
    await game.play("gm: /hazard start name:gas", "gm: /time advance duration:1h")
    assert "30 min" in (await game.play("ana: click Treat")).to("ana").text
    await game.play("ana: click Go ahead", "gm: /time advance duration:29m")
    assert "Dizzy" in (await game.play("ana: /status")).text
    await game.play("gm: /time advance duration:1m")
    assert "Dizzy" not in (await game.play("ana: /status")).text
