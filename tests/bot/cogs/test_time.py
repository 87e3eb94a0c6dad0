"""Paces, reminders, nudges, advances, holds and catching up."""


def party(pace="live", rolls="ask", temperature="20F"):
    return f"""
        gm: /table start rules:gurps3 pace:{pace} rolls:{rolls}
        ana: /character create name:Ana ht:16
        ben: /character create name:Ben ht:16
        gm: /cold weather temperature:{temperature}
    """


def passes(count):
    return "dice " + "2 2 3 " * count


UNGATHERED = "gm: /table settings gather:never"
FRAIL = """
    gm: /table start rules:gurps3 rolls:auto
    ana: /character create name:Ana st:2 ht:10
    gm: /cold weather temperature:20F
"""
COLLAPSE = "dice 6 6 2 1 1"
"""Fails by 4, which costs both her FP; the head, and no damage."""


async def clock(game):
    facts = await game.facts()
    return facts["clock_s"], facts["running"]


async def test_one_reminder_covers_everyone_and_the_clock_waits_for_the_last(game):
    await game.play(party(), passes(2))
    (reminder,) = await game.play("wait 35m")
    assert reminder.pinged == ["ana", "ben"]
    said = await game.play("ben: click Roll")
    assert not said.posts and await clock(game) == (1800, False)
    await game.play("ana: click Roll", "wait 5m")
    assert await clock(game) == (2100, True)


async def test_a_live_table_nudges_once_after_ten_minutes_and_then_waits(game):
    await game.play(party(), passes(1), "wait 30m", "ana: click Roll")
    assert not await game.play("wait 9m")
    (nudge,) = await game.play("wait 1m")
    assert nudge.pinged == ["ben"] and "Roll" in nudge.buttons
    assert not await game.play("wait 30 days")
    assert await clock(game) == (1800, False)


async def test_play_by_post_rolls_for_an_absent_player_until_they_next_act(game):
    await game.play(party("post"), UNGATHERED, passes(7), "wait 30m", "ana: click Roll")
    assert (await game.play("wait 12h")).pinged == ["ben"]
    await game.play("wait 12h")
    assert [roll["character"] for roll in game.rolls] == ["Ana", "Ben"]
    assert (await game.play("wait 30m")).pinged == ["ana"]
    await game.play("ana: click Roll", "ben: /dice expression:3d6")
    assert (await game.play("wait 30m")).pinged == ["ana", "ben"]


async def test_a_manual_clock_moves_only_by_hand(game):
    await game.play(party("manual"))
    assert not await game.play("wait 2 days")
    assert (await game.play("gm: click Skip to roll")).pinged == ["ana", "ben"]
    assert await clock(game) == (1800, False)


async def test_the_waits_are_settings(game):
    await game.play(party(), "gm: /table settings nudge:never absent:5m", passes(2), "wait 30m")
    assert not (await game.play("wait 5m")).pinged
    assert len(game.rolls) == 2


async def test_a_player_may_choose_to_be_rolled_for(game):
    await game.play(party(), "ben: /character set field:rolls value:auto", passes(1))
    (reminder,) = await game.play("wait 30m")
    assert reminder.pinged == ["ana"] and "Ben made it by 9\nCold roll: rolled 7" in reminder.plain


async def test_an_idle_table_pauses_with_one_notice(game):
    await game.play(party(rolls="auto"), passes(12))
    said = await game.play("wait 2 days")
    assert len(game.rolls) == 12 and await clock(game) == (3 * 3600, False)
    assert said.text.count("clock is paused") == 1
    await game.play("gm: click Resume", "wait 10m")
    assert await clock(game) == (3 * 3600 + 600, True)


async def test_with_no_timer_live_it_pauses_silently_and_restarts_with_play(game):
    await game.play("gm: /table start rules:gurps3", "ana: /character create name:Ana")
    assert not await game.play("wait 7 days")
    assert await clock(game) == (3 * 3600, False)
    assert (await game.play("gm: /cold weather temperature:0", "wait 30m")).pinged == ["ana"]


async def test_the_clock_runs_at_another_speed(game):
    await game.play(party("post"), UNGATHERED, "gm: /time run speed:1h per day")
    assert not await game.play("wait 11h")
    assert (await game.play("wait 1h")).pinged == ["ana", "ben"]


async def test_a_fast_clock_posts_at_most_once_in_ten_seconds(game):
    await game.play(party(rolls="auto"), passes(200), "gm: /time run speed:3600x")
    said = await game.play("wait 31s")
    assert len(said.posts) == 4 and len(game.rolls) == 2 * 61


async def test_a_pause_freezes_everything(game):
    await game.play(party(), "wait 10m", "gm: /time pause")
    assert not await game.play("wait 1h")
    assert (await game.play("gm: /time run", "wait 20m")).pinged == ["ana", "ben"]
    assert await clock(game) == (1800, False)


async def test_in_a_long_advance_the_gm_rolls_everything_with_one_press_and_one_digest(game):
    await game.play(party("manual"), passes(96), "gm: /time advance duration:1 day")
    said = await game.play("gm: click Roll everything")
    (digest,) = said.posts
    assert "Ana and Ben are fine\nEach: 47 rolls, none failed" in digest.plain
    assert len(game.rolls) == 96 and await clock(game) == (86400, False)


async def test_in_a_long_advance_a_player_rolls_all_theirs(game):
    await game.play(party("manual"), passes(8), "gm: /time advance duration:2h")
    await game.play("ana: click Roll all mine")
    assert (await game.play("ben: click Roll")).pinged == ["ben"]
    await game.play("ben: click Roll all mine")
    assert len(game.rolls) == 8 and await clock(game) == (7200, False)


async def test_an_advance_of_over_a_day_offers_to_end_the_hazards_and_rest(game):
    await game.play(party("manual"), "gm: /adjust who:Ana field:fp change:-4")
    (offer,) = await game.play("gm: /time advance duration:2 days")
    assert offer.to == "gm" and "Freezing weather" in offer.plain
    await game.play("gm: click End them and rest", "gm: repeat")
    assert not game.rolls and await clock(game) == (2 * 86400, False)
    assert (await game.facts())["characters"]["Ana"]["fp"] == 10


async def test_quiet_ticks_post_nothing(game):
    await game.play(party(), "gm: /adjust who:Ana field:fp change:-4", "gm: /camp")
    assert not await game.play("wait 20m")
    assert (await game.facts())["characters"]["Ana"]["fp"] == 8


async def test_the_clock_stops_when_a_player_character_collapses_even_in_an_advance(game):
    said = await game.play(FRAIL, COLLAPSE, "gm: /time advance duration:45m")
    assert "Continue" in said[-1].buttons and await clock(game) == (1800, False)
    await game.play("gm: click Continue", "gm: repeat")
    assert await clock(game) == (2700, True)
    assert (await game.facts())["characters"]["Ana"]["hp"] == 9


async def test_a_tick_that_would_kill_is_held_with_its_dice_until_the_gm_continues(game):
    await game.play(FRAIL, COLLAPSE, "wait 30m", "gm: /adjust who:Ana field:hp value:-9")
    await game.play("gm: click Continue", "dice 6 5 4")
    said = await game.play("wait 2h", "restart", "wait 2 days")
    assert len(said) == 1 and said.pinged == ["gm"] and "15" not in said.text
    assert (await game.facts())["characters"]["Ana"]["alive"] and len(game.rolls) == 1
    assert "GM" in (await game.play("ana: click Continue")).to("ana").text

    await game.play("gm: click Continue")
    assert (game.rolls[-1]["rule"], game.rolls[-1]["total"]) == ("CORE-22", 15)
    assert not (await game.facts())["characters"]["Ana"]["alive"]


async def test_a_held_tick_is_called_off_if_its_cause_is_removed(game):
    await game.play(FRAIL, COLLAPSE, "wait 30m", "gm: /adjust who:Ana field:hp value:-9")
    await game.play("gm: click Continue", "dice 6 5 4", "wait 10m", "gm: /camp", "wait 1h")
    assert (await game.facts())["characters"]["Ana"]["alive"] and await clock(game) == (6000, True)


async def test_a_timer_under_a_minute_brings_the_turn_panel(game):
    await game.play(party(rolls="auto"), "gm: /hazard end")
    said = await game.play("gm: /cold weather temperature:20F interval:2s", passes(2))
    assert "Next turn" in said[-1].buttons
    assert not await game.play("wait 1h") and await clock(game) == (0, False)
    assert len((await game.play("gm: click Next turn")).public.posts) == 1
    assert "moved on" in (await game.play("gm: repeat")).to("gm").text
    (panel,) = (await game.play("gm: click Next turn")).public.posts
    assert "Freezing weather: Ana and Ben" in panel.plain and len(game.rolls) == 2


async def test_an_away_characters_timers_are_frozen(game):
    await game.play(party(), "wait 10m", "ben: /character set field:away value:yes", passes(1))
    assert (await game.play("wait 20m")).pinged == ["ana"]
    await game.play("ana: click Roll", "ben: /character set field:away value:no")
    assert (await game.play("wait 20m")).pinged == ["ben"]


async def test_a_hazard_with_a_duration_makes_its_last_roll_and_then_ends(game):
    await game.play(party(), "gm: /hazard change duration:30m", passes(2), "wait 30m")
    said = await game.play("ana: click Roll", "ben: click Roll")
    assert len(game.rolls) == 2 and "over" in said[-1].plain
    assert not await game.play("wait 1h")


async def test_a_stop_says_what_continue_will_do_and_does_not_ping_the_gm_who_caused_it(game):
    said = await game.play(FRAIL, COLLAPSE, "gm: /time advance duration:45m")
    assert "the 15 min that is left" in said[-1].plain and not said.pinged
    await game.play("gm: /time pause", "gm: /time run")
    assert await clock(game) == (1800, True)


async def test_revealing_a_secret_that_left_no_trace_says_only_that(game):
    await game.play(party(), "gm: /cold wading secret:true", "gm: /hazard end hazard:wading")
    (reply,) = await game.play("gm: /hazard reveal")
    assert reply.plain.startswith("Revealed") and len(reply.plain.splitlines()) == 1


async def test_an_advance_while_rolls_are_due_is_added_to_their_reminder(game):
    said = await game.play(party(), "wait 30m", "gm: /time advance duration:1h", passes(6))
    assert said[-1].edited and "1 h of the advance is still to come" in said[-1].plain
    await game.play("gm: click Roll everything")
    assert len(game.rolls) == 6 and await clock(game) == (5400, True)


async def test_a_typed_roll_names_the_players_next_one(game):
    await game.play(party(), "gm: /cold wading interval:30m", "wait 30m")
    reply = (await game.play("ana: /roll result:7"))[0]
    assert "Next: trench foot roll. Ana needs 16" in reply.plain and "Ben" not in reply.plain
