"""A choice shows its target and its odds of harm before any die is rolled."""

import pytest

from tests.bot.play.setting import (
    advance,
    agree,
    dice,
    drown,
    flounder,
    give,
    party,
    poison_in_secret,
    rolled,
    state,
    status,
    stop_the_heart,
)

WADE = f"""
    gm: /cold weather temperature:20F
    {dice(15)}
    gm: /water immerse temperature:45F deep:false who:Ben
    gm: /hazard end hazard:water
"""
"""Ben comes out at full HP and FP, with thermal shock. Untrained, in the frost, Ana needs 0."""
REWARM = "ana: /treat patient:Ben treatment:rewarm"


@pytest.mark.parametrize("line", ["ana: click Treat", "ana: /treat patient:Ben", REWARM])
async def test_rewarming_shows_its_target_and_its_odds_and_rolls_nothing(game, line):
    await game.play(party(), WADE)
    said = await game.play(line)
    assert not rolled(game, "COLD-49")
    assert "Needs 0" in said.to("ana").text
    assert "62% chance of stopping the heart" in said.to("ana").text
    assert "warm shelter" in said.to("ana").text
    assert not said.public and said.buttons == ["Go ahead"]


async def test_going_ahead_rolls_once_against_the_target_that_was_shown(game):
    await game.play(party(), WADE, REWARM, dice(10), "ana: click Go ahead", "ana: repeat")
    assert [(r["target"], r["total"]) for r in game.rolls if r["rule"] == "COLD-49"] == [(0, 10)]
    assert "cardiac arrest" in (await state(game, "Ben"))["afflictions"]


async def test_odds_that_have_worsened_since_they_were_shown_are_shown_again(game):
    await game.play(party(), WADE, "gm: /camp shelter:tent")
    assert "9% chance" in (await game.play(REWARM)).text
    said = await game.play("gm: /march", "ana: click Go ahead")
    assert "62% chance" in said.to("ana").text and not rolled(game, "COLD-49")


async def test_a_gm_is_shown_the_risk_to_an_npc_too(game):
    await game.play(
        party(), "gm: /character create name:Thug npc:true", WADE.replace("Ben", "Thug")
    )
    said = await game.play("gm: /treat patient:Thug treatment:rewarm helper:Ana")
    assert not rolled(game, "COLD-49")
    assert "62% chance of stopping the heart" in said.to("gm").text


async def test_a_secret_changes_nothing_in_what_a_player_is_offered(game):
    await game.play(party(), WADE)
    before = await game.play(REWARM)
    await game.play(poison_in_secret("Ben", 8), poison_in_secret("Ana", 8))
    assert "Go ahead" in before.buttons
    assert (await game.play(REWARM)).text == before.text


async def test_nobody_is_offered_rewarming_who_came_out_unchilled(game):
    await game.play(party(), WADE.replace(dice(15), dice(9)))
    assert "Treat" not in game.messages.buttons
    assert "nothing to do for Ben" in (await game.play("ana: /treat patient:Ben")).text


@pytest.mark.parametrize("line", ["ben: click Treat", "ben: /treat patient:Ana"])
async def test_a_lone_option_is_never_taken_unasked_though_it_is_harmless(game, line):
    await game.play(party(), "gm: /burn damage damage:2 who:Ana")
    asked = await game.play(line)
    assert not asked.public and "give antibiotics" in asked.text and "no harm" in asked.text
    assert "on antibiotics" in (await game.play("ben: click Go ahead")).public.text


async def test_a_harmless_treatment_that_is_named_starts_at_once(game):
    await game.play(party(), "gm: /burn damage damage:2 who:Ana")
    said = await game.play("ben: /treat patient:Ana treatment:antibiotics")
    assert "on antibiotics" in said.public.text and "Go ahead" not in said.buttons


async def test_a_menu_gives_each_choice_its_target_and_its_odds(game):
    await game.play(party(), give("Ben", "Boating", 12), give("Ben", "Swimming", 15), drown())
    menu = repr(await game.play("ben: click Rescue"))
    assert "rescue by boat (Ben needs 12 · ⚠️ 2% chance of capsizing)" in menu
    assert "rescue by swimming (Ben needs 13 · ⚠️ 16% chance of" in menu


async def test_a_swimming_rescue_in_very_cold_water_shows_a_target(game):
    """The rescuer rolls against thermal shock, and a turn later to bring her in."""
    await game.play(party(), give("Ana", "Swimming", 15), dice(9, 9, 9))
    await game.play("gm: /water immerse temperature:45F who:Ana")
    menu = repr(await game.play("ben: click Rescue"))
    assert "rescue by swimming (Ben needs" in menu


@pytest.mark.parametrize(
    ("setting", "button"),
    [
        ((drown(), "gm: /treat patient:Ana treatment:out with no roll"), "Revive"),
        ((stop_the_heart(),), "Resuscitate"),
    ],
    ids=["drowning", "cardiac arrest"],
)
@pytest.mark.parametrize(("wait", "in_time"), [("180s", True), ("181s", False)])
async def test_a_cure_that_cannot_finish_in_time_says_so_first(
    game, setting, button, wait, in_time
):
    """CORE-45, WATER-09: it takes a minute, and one that ends at the fourth comes first."""
    await game.play(party(), *setting, advance(wait))
    said = await game.play(f"ben: click {button}")
    assert ("Done in 1 min" in said.text) is in_time
    assert ("cannot finish in time: Ana has 59 s left" in said.text) is not in_time
    assert ("Go ahead" in said.buttons) is not in_time


async def test_a_roll_that_could_kill_says_so_before_it_is_made(game):
    first = await game.play(party(rolls="ask"), flounder())
    second = await game.play("ana: click Roll", "gm: /time turn")
    assert "fatal" not in first.text and "could be fatal" in second.posts.public.text


@pytest.mark.parametrize("rules", ["gurps4-detailed", "bodyfire", "levels"])
async def test_stepping_into_a_hazard_is_confirmed_with_its_odds(game, rules):
    await game.play(party(rules), "gm: /character create name:Thug npc:true")
    await game.play("gm: /fire flames who:Thug")
    asked = await game.play("ana: click Join")
    assert not asked.public and "chance of harm" in asked.text
    assert "Ana" not in (await game.play("gm: /hazard list")).text
    await game.play("ana: click Go ahead")
    assert "Ana" in (await game.play("gm: /hazard list")).text


async def test_joining_the_weather_takes_one_press(game):
    await game.play(party(), "gm: /cold weather temperature:10F")
    said = await game.play("dee: click Join")
    assert "dee needs 10" in said.public.text and "Go ahead" not in said.buttons


async def test_a_gms_ruling_that_kills_is_confirmed(game):
    await game.play(party("levels"), "gm: /adjust who:Ana field:levels value:10")
    await game.play("gm: click Declare dead")
    assert (await state(game))["alive"]
    await agree(game, "gm: click Declare dead")
    assert not (await state(game))["alive"]


async def test_a_forecast_counts_a_mortal_wound_level(game):
    await game.play(party("levels"), "dice 0 0 0 0", "gm: /poison apply name:strychnine who:Ana")
    said = await game.play("gm: /forecast duration:1h who:Ana")
    assert "dying 100%" in said.text and "after about 30 min" in said.text
    assert "100%" not in (await game.play("gm: /forecast duration:29m who:Ana")).text


@pytest.mark.parametrize(
    ("what_if", "assumed"),
    [
        ("", "resting in warm shelter"),
        ("activity:active", "active in warm shelter"),
        ("activity:active shelter:none", "active in the open"),
    ],
)
async def test_a_forecast_says_what_shelter_it_assumes(game, what_if, assumed):
    await game.play(party(), "gm: /cold weather temperature:-40F", "gm: /camp")
    assert assumed in (await game.play(f"gm: /forecast duration:1h who:Ana {what_if}")).text


@pytest.mark.forecasts
async def test_a_warning_blames_a_hazard_only_for_what_it_adds(game):
    fever = 'gm: /poison apply name:ague disease:true delay:"1 day" resistible:false damage:30'
    await game.play(party())
    cold = await game.play("gm: /cold weather temperature:-40F who:Ana")
    assert "likely to drop Ana" in cold.to("gm").text
    assert "⚠️" not in (await game.play(f"{fever} who:Ana")).text
    assert "drop Ben after about 1 day" in (await game.play(f"{fever} who:Ben")).to("gm").text


@pytest.mark.forecasts
async def test_a_warning_is_given_for_a_hazard_that_brings_a_collapse_much_sooner(game):
    await game.play(party(), poison_in_secret(damage=30, delay="1d"))
    said = await game.play("gm: /cold weather temperature:-40F who:Ana")
    assert "likely to drop Ana after about 1 h" in said.to("gm").text


async def test_a_roll_that_could_take_a_foot_is_foretold_and_says_so(game):
    """COLD-39: severe frostbite has its infection roll after HT/2 days."""
    await game.play(party(), "gm: /cold weather temperature:-20F wind:30mph who:Ana")
    bitten = await game.play(f"{dice(13)} 1 1", advance("30m"))
    assert "frostbite infection roll in 5 days" in bitten.public.text
    await game.play("gm: /hazard end hazard:all", "gm: /camp", advance("4 days 23h"))
    due = await game.play("gm: /table settings rolls:ask", advance("1h"))
    while "infection" not in due.public.text:
        due = await game.play("ana: click Roll")
    assert "A bad roll could do lasting harm" in due.public.text


async def test_a_player_cannot_walk_away_from_a_wound_that_waits_for_their_roll(game):
    await game.play(party(rolls="ask"), "gm: /injure damage:12 who:Ana")
    await game.play("ana: /hazard leave")
    assert "waiting for Ana to roll" in await status(game)


async def test_odds_are_given_where_one_turn_throws_too_many_dice_to_count(game):
    await game.play(party("bodyfire"), "gm: /fire flames location:whole body who:Ben")
    said = await game.play("ana: click Join")
    assert "Go ahead" in said.buttons and "Over 99% chance of harm" in said.text
