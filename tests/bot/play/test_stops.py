"""Dying and death stop the clock, and turns last as long as their scene."""

import pytest

from rules_engine.units import DAY, HOUR, MINUTE
from tests.bot.play.setting import (
    CONTINUE,
    advance,
    agree,
    clock,
    dice,
    drown,
    flounder,
    give,
    knock_out,
    party,
    poison_in_secret,
    rolled,
    state,
    status,
    stop_the_heart,
)

LIVE = party(pace="live")
BUILDING = (
    give("Ben, Cy", "away", "yes"),
    dice(12, 9, 9),
    "gm: /fire building smoke:ordinary",
)
"""Ana is frightened for two seconds, and does not bolt."""


def dry_out(who="Ana"):
    """Out cold and burnt to HP 8, they lose a pint an hour, and fail the death check at -10."""
    return knock_out(who), f"gm: /burn damage damage:2 who:{who}", dice(*[16] * 19)


async def test_the_clock_stays_stopped_when_a_drowning_character_is_pulled_out(game):
    await game.play(LIVE, give("Ben", "Boating", 15), drown(), "gm: /time turn", dice(9))
    out = await agree(game, "ben: /treat patient:Ana treatment:rescue by boat")
    assert "out of the water" in out.public.text
    assert not await game.play("wait 1h")
    assert await clock(game) == 2
    assert "3 min 59 s left" in out.public.text and "Revive" in out.public.buttons


async def test_the_clock_stops_when_a_shock_stops_the_heart_and_throws_her_clear(game):
    said = await game.play(LIVE, stop_the_heart())
    assert not await game.play("wait 1h")
    assert await clock(game) == 0
    assert "Ana is dying: cardiac arrest (4 min left" in said.public.text
    assert "Resuscitate" in said.public.buttons


async def test_the_clock_stays_stopped_when_she_is_thrown_clear_a_turn_after_her_heart_stops(game):
    held = stop_the_heart().replace(dice(17, 3), dice(17, 16))
    await game.play(LIVE, give("Ana", "HP", 14), held, "dice 1 1 1 1 2 2", dice(3))
    said = await game.play("gm: click Next turn")
    assert "Thrown clear" in said.public.text
    assert not await game.play("wait 1h")
    assert await clock(game) == 1
    assert "3 min 59 s left" in said.public.text and "Resuscitate" in said.public.buttons


@pytest.mark.parametrize(
    ("rules", "lines", "moment"),
    [
        ("d10", ["gm: /water immerse temperature:40F submerged:true who:Ana"], 0),
        ("levels", ["dice 0 0 0 0", "gm: /poison apply name:strychnine who:Ana"], 30 * MINUTE),
    ],
)
async def test_dying_stops_the_clock_under_other_rules(game, rules, lines, moment):
    said = await game.play(party(rules, "live"), *lines, "wait 2h")
    assert await clock(game) == moment
    assert said.public.text.count("Ana is dying") == 1
    assert said.posts.pinged == (["gm"] if moment else []), "a GM is not pinged by their own reply"


async def test_dying_stops_a_count_of_turns_at_that_turn(game):
    await game.play(party(), flounder())
    said = await game.play("gm: /time turn count:60")
    assert await clock(game) == 1 and "4 min left" in said.public.text


async def test_dying_stops_the_clock_only_once(game):
    await game.play(LIVE, stop_the_heart())
    said = await game.play(CONTINUE, "wait 3m")
    assert await clock(game) == 3 * MINUTE and not said.posts.pinged


async def test_someone_dying_already_stops_the_clock_for_a_new_way_of_dying(game):
    """Hypothermia takes her from HP -9 to -10, and she fails the death check by 1."""
    await game.play(
        party(pace="live"),
        "gm: /adjust who:Ana field:FP value:1",
        "gm: /cold weather temperature:10F who:Ana",
        f"{dice(12)} 1",
        "wait 30m",
        "gm: /adjust who:Ana field:HP value:-9",
        dice(11),
    )
    said = await game.play(advance("1h"))
    assert "mortal wound" in (await state(game))["afflictions"]
    assert await clock(game) == 40 * MINUTE
    assert "Ana is dying" in said.public.text and "Stabilise" in said.public.buttons


async def test_a_skip_towards_a_death_leaves_time_for_the_cure(game):
    await game.play(party(), give("Ben", "Physician", 14), stop_the_heart(), "gm: /time turn")
    await game.play("gm: click Skip ahead", "ben: click Resuscitate", dice(9, 9), advance("1m"))
    ana = await state(game)
    assert ana["alive"] and "cardiac arrest" not in ana["afflictions"]


async def test_an_npc_who_is_dying_does_not_stop_the_clock(game):
    await game.play(party(), "gm: /character create name:Thug npc:true", stop_the_heart("Thug"))
    said = await game.play(advance("1h"))
    assert await clock(game) == HOUR and not said.pinged
    assert not (await state(game, "Thug"))["alive"]


async def test_a_death_in_secret_stops_the_clock_and_is_told_only_to_the_gm(game):
    await game.play(party(), poison_in_secret(damage=100, delay="7d"))
    said = await game.play(advance("8 days"), "ana: /status")
    assert await clock(game) == 7 * DAY and not (await state(game))["alive"]
    assert "dead" in said.to("gm").text and "Continue" in said.to("gm").buttons
    assert not any(word in said.seen_by("ana").text for word in ("dead", "dying", "Nightshade"))


async def test_an_advance_stops_at_the_moment_when_someone_unconscious_dies(game):
    await game.play(party("gurps3"), *dry_out())
    said = await game.play(advance("7 days"))
    assert not (await state(game))["alive"]
    assert await clock(game) == 18 * HOUR
    assert "Day 2, 02:00" in said.public.text and "Ana is dead" in said.public.text
    await game.play(CONTINUE)
    assert await clock(game) == 7 * DAY


async def test_a_digest_says_when_an_npc_died(game):
    await game.play(party("gurps3"), "gm: /character create name:Thug npc:true")
    await game.play(*dry_out("Thug"))
    said = await game.play(advance("7 days"))
    assert await clock(game) == 7 * DAY
    assert "dead on Day 2, 02:00" in said.public.text


async def test_turns_in_a_burning_building_outlast_the_fright(game):
    await game.play(LIVE, *BUILDING)
    said = await game.play("gm: /time turn count:10")
    assert "no longer frightened" in said.text
    await game.play("wait 4m")
    assert (await clock(game), [roll["at_s"] for roll in game.rolls]) == (10, [0, 0])
    assert {"Next turn", "End turns"} <= set(said.buttons)


async def test_the_gm_alone_ends_the_turns_and_the_clock_then_runs(game):
    await game.play(LIVE, *BUILDING, "gm: /time turn count:10")
    assert "Only this table's GM" in (await game.play("ana: click End turns")).to("ana").text
    said = await game.play("gm: click End turns", dice(9), "wait 1m")
    assert "Turns are over" in said.public.text
    assert (await clock(game), game.rolls[-1]["at_s"]) == (70, MINUTE)


@pytest.mark.parametrize("way_out", ["ana: click Leave", "gm: /hazard end"])
async def test_turns_end_when_nothing_of_the_scene_is_left_and_the_bot_says_so(game, way_out):
    await game.play(LIVE, *BUILDING, "gm: /time turn count:10")
    said = await game.play(way_out, "wait 1m")
    assert "Turns are over, and the clock runs again" in said.public.text
    assert await clock(game) == 70


async def test_turns_go_on_through_a_swimmers_five_quiet_minutes(game):
    await game.play(LIVE, give("Ana", "Swimming", 10), dice(14, 9))
    await game.play("gm: /water immerse temperature:75F who:Ana", "gm: /time turn", "wait 10m")
    assert (await clock(game), rolled(game, "WATER-02")) == (1, [("Ana", 0), ("Ana", 1)])


async def test_turns_survive_a_restart(game):
    await game.play(LIVE, *BUILDING, "gm: /time turn count:10", "down 10m", "wait 4m")
    assert await clock(game) == 10


async def test_a_roll_that_showed_no_risk_does_not_bring_the_roof_down_unasked(game):
    building = "gm: /fire building smoke:ordinary collapse:true who:Ana"
    await game.play(party(pace="live", rolls="ask"), building, dice(6, 6))
    await game.play("ana: click Roll", "ana: click Roll", dice(3), "wait 1m")
    said = await game.play(f"{dice(6)} 4 4 4 4 4 4", dice(15), "ana: click Roll")
    assert (await state(game))["hp"] == 10 and said.posts.pinged == ["gm"]
    await game.play(CONTINUE)
    assert not (await state(game))["alive"]


async def test_an_advance_stops_only_for_someones_first_faint(game):
    """At HP -1 each lost pint calls for a roll to stay conscious, and each hour for one to wake."""
    await game.play(party(), "gm: /burn damage damage:2 who:Ana", give("Ana", "water", "short"))
    await game.play("gm: /adjust who:Ana field:HP value:0", dice(16, 16))
    said = await game.play(advance("3h"))
    assert await clock(game) == HOUR and "or may die" in said.public.text
    await game.play(dice(16, 5, 16, 16), CONTINUE)
    assert await clock(game) == 3 * HOUR and len(rolled(game, "CORE-21")) == 2


async def test_continue_leaves_the_roll_button_on_a_roll_that_is_still_due(game):
    await game.play(party(rolls="ask"), "gm: /adjust who:Ana field:FP value:1")
    await game.play("gm: /cold weather temperature:0F who:Ana, Ben", advance("2h"))
    await game.play(dice(9), "ana: click Roll all mine", f"{dice(9, 12)} 1", "ben: click Roll")
    assert {"Roll", "Continue"} <= set(game.messages.public[-1].buttons)
    await game.play(CONTINUE)
    buttons = game.messages.public[-1].buttons
    assert "Roll" in buttons and "Continue" not in buttons


async def test_continue_on_a_paused_clock_offers_to_resume_it(game):
    await game.play(LIVE, stop_the_heart(), "gm: /time pause", "gm: /status")
    assert "Resume" in (await game.play(CONTINUE)).to("gm").buttons


async def test_a_collapse_from_heatstroke_is_a_way_of_dying(game):
    await game.play(party("d10"), "gm: /heat weather temperature:100F who:Ana", "dice" + " 1" * 5)
    said = await game.play(advance("1 day"))
    assert "Ana is dying: unconscious from heatstroke" in said.public.text


async def test_a_stop_says_what_each_way_of_dying_needs(game):
    await game.play(party(), stop_the_heart(), dice(11))
    said = await game.play("gm: /injure damage:12 who:Ana")
    assert "needs resuscitation" in said.public.text and "stabilising" in said.public.text


async def test_someone_going_down_in_the_weather_can_be_taken_to_camp_with_one_press(game):
    await game.play(party(), "gm: /adjust who:Ana field:FP value:1", f"{dice(12)} 1")
    await game.play("gm: /cold weather temperature:0F who:Ana", advance("1h"), "gm: click Camp")
    assert "in warm shelter" in await status(game)


async def test_a_stop_goes_with_its_character(game):
    await game.play(LIVE, stop_the_heart(), "gm: /character remove name:Ana", "wait 10m")
    assert await clock(game) == 10 * MINUTE
