"""A journey, as its table reads it."""

import pytest

COLD = "gm: /cold weather temperature:20F"
NEXT = "gm: click Next day"
ONWARD = ["Next day", "To the end", "Forecast", "Change"]


async def set_out(game, table="pace:manual", plan="speed:20mi distance:100mi", rules="gurps4"):
    return await game.play(
        f"gm: /table start rules:{rules} {table}",
        "ana: /character create name:Ana ht:16",
        "ben: /character create name:Ben ht:16",
        f"gm: /travel start terrain:road {plan}",
    )


@pytest.mark.parametrize("pace", ["manual", "live", "post"])
async def test_the_call_for_rolls_becomes_the_days_digest(game, pace):
    assert "100 miles of road, about 5 days" in (await set_out(game, f"pace:{pace}")).text
    await game.play(COLD)
    call = (await game.play(NEXT)).public.posts
    assert len(call) == 1 and call.pinged == ["ana", "ben"]
    assert "still open" in (await game.play("gm: /travel go days:1")).text
    said = await game.play("ana: click Roll my day", "restart", "ben: click Roll my day")
    assert not said.public.posts
    assert said[-1].plain.startswith("Day 1 · 20 miles, 80 to go")
    assert list(said[-1].buttons)[:4] == ONWARD


async def test_an_absent_player_is_rolled_for(game):
    await set_out(game, "pace:post")
    await game.play(COLD, NEXT, "ana: click Roll my day")
    assert "Day 1 · 20 miles, 80 to go" in (await game.play("wait 24h")).text


async def test_a_running_clock_moves_it(game):
    await set_out(game, "pace:post")
    said = await game.play("wait 25h")
    assert len(said.public.posts) == 1 and "Day 1 · 20 miles, 80 to go" in said.text


async def test_to_the_end_is_one_post_with_a_chart_and_no_continue(game):
    await set_out(game)
    said = (await game.play("gm: /travel go")).public
    assert len(said) == 1 and said.pinged == ["gm"] and "Continue" not in said.buttons
    assert "Days 1 to 5 · 100 miles" in said.text and "journey.png" in game.files


@pytest.mark.parametrize(
    ("line", "between"),
    [(NEXT, []), ("gm: /time advance duration:23h", ["Then on into day 2. By 07:00:"])],
    ids=["to the day's end", "past it"],
)
async def test_a_post_says_when_its_news_runs_past_the_day(game, line, between):
    await set_out(game, "pace:manual rolls:auto")
    lines = (await game.play(COLD, "dice" + " 3" * 150, line)).public[-1].plain.splitlines()
    heading = lines.index("Day 1 · 20 miles, 80 to go")
    assert lines[heading + 1 : -1] == [*between, "✅ Ana and Ben are fine"]


@pytest.mark.parametrize("weather", ["", f"{COLD} secret:true"], ids=["no news", "secret news"])
async def test_a_post_does_not_go_on_into_a_day_with_nothing_to_tell(game, weather):
    await set_out(game, "pace:manual rolls:auto")
    said = await game.play(weather, "dice" + " 3" * 150, "gm: /time advance duration:23h")
    assert "Day 2, 07:00" in said.public.text and "Day 1 · 20 miles" in said.public.text
    assert "Then on into" not in said.public.text


async def test_only_a_gm_moves_it_and_there_is_one_at_a_time(game):
    await set_out(game)
    assert "Only this table's GM" in (await game.play("ana: click Next day")).text
    assert "/travel change" in (await game.play("gm: /travel start terrain:road days:2")).text


async def test_setting_out_is_one_undo_step(game):
    await set_out(game, plan="days:3 climate:taiga month:January food:5 days")
    status = (await game.play("ana: /status")).text
    assert "Day 1 of the journey" in status and "food for 5 days" in status
    assert "the weather" not in status
    status = (await game.play("gm: /undo", "ana: /status"))[-1].plain
    assert "journey" not in status and "food" not in status


async def test_running_out_of_food_is_said_once(game):
    said = await set_out(game, plan="speed:20mi distance:100mi food:2 days")
    assert "The food will not last" in said.text
    said = (await game.play("gm: /travel go")).public
    assert said.text.count("has run out") == 1 and said.pinged == ["gm"]


async def test_a_stall_says_who_it_waits_for_and_push_carries_them(game):
    await set_out(game, "pace:manual rolls:auto", "speed:20mi distance:100mi")
    await game.play("gm: /adjust who:Ana field:HP value:-5")
    said = (await game.play("gm: /travel go days:3")).public
    assert "Three days with no progress. Ana is" in said.text and "caution:push" in said.text
    assert said.pinged == ["gm"] and "Next day" in said.buttons
    assert "Day 4 · 20 miles" in (await game.play("gm: /travel change caution:push", NEXT)).text


async def test_the_form_changes_it(game):
    await set_out(game)
    said = await game.play("gm: click Change", 'gm: fill "Hours on the march each day" "6"')
    assert "6 h a day" in said.public.text


async def test_a_secret_never_shows(game):
    await set_out(game, "pace:manual rolls:auto")
    await game.play("gm: /cold weather temperature:-10F secret:true")
    seen = (await game.play(NEXT, "ana: /status")).seen_by("ana").text
    assert "Day 1" in seen
    signs = ("cold", "freezing", "rolls", "had to stop", "so the party camped", "⚠️", "❌")
    assert not any(sign in seen.lower() for sign in signs)


async def test_next_day_is_on_offer_when_turns_end(game):
    await set_out(game, "pace:manual rolls:auto")
    await game.play("gm: /fire flames who:Ana")
    assert "Next day" in (await game.play("gm: /hazard end")).buttons
