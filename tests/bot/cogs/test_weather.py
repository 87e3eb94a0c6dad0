"""/weather and /time set, and what the replay's JSON says of them."""

import pytest

from rules_engine.core import Air
from rules_engine.game.actions import supplies, travel
from rules_engine.game.state.actor import Actor
from rules_engine.journey import sky
from rules_engine.journey.supplies import UNIT
from rules_engine.units import DAY, HOUR

TABLE = """
    gm: /table start rules:gurps4 pace:manual
    ana: /character create name:Ana ht:12
"""
EMPTY = "gm: /table start rules:gurps4 pace:manual"
MILD = "gm: /weather start high:66F low:62F"


async def hours(game):
    return (await game.facts())["weather"]


async def act(game, action):
    server = game.server
    gm = Actor(server.member("gm").id, "gm", server.guild.id, game.player.channel.id)
    await game.bot.engine.act(gm, action)


async def test_starting_tells_the_day_and_who_rolls_and_stopping_restores_the_daylight(game):
    said = await game.play(TABLE, "gm: /weather start climate:Taiga month:jan warmer:-45F")
    text = said.public.text
    assert "Taiga, 1 January, 45°F (25°C) colder than usual" in text
    assert "Dawn 09:15, dusk 14:45" in text and "Cold roll: Ana" in text
    assert "sets in" not in text
    said = await game.play("gm: /weather stop", "gm: /time advance until:dusk")
    assert "Day 1, 18:00" in said.text and not game.rolls


async def test_bad_input_is_refused_with_its_cause_and_changes_nothing(game):
    await game.play(TABLE)
    before = await game.facts()
    for line, cause in {
        "gm: /weather start climate:moon": ", ".join(sorted(sky.CLIMATES)),
        "gm: /weather start": "Give a climate:",
        "gm: /weather start high:40F": "go together",
        "gm: /weather start high:10F low:40F": "low: is above high:",
        "gm: /weather start climate:taiga month:Smarch": "no month",
        "gm: /weather start climate:taiga altitude:20mi": "altitude must be",
        "gm: /weather set wind:10mph": "No weather is running",
        "gm: /weather stop": "No weather is running",
        "ana: /weather show": "No weather is running",
        "ana: /weather start climate:taiga": "Only this table's GM",
        "ana: /time set time:noon": "Only this table's GM",
        "gm: /time set": "Say what to set",
        "gm: /time set day:0": "day must be from 1",
        "gm: /time set time:6": "6am or 6pm",
        "gm: /time advance": "either duration:",
        "gm: /time advance duration:1h until:dawn": "either duration:",
    }.items():
        said = await game.play(line)
        assert cause in said.text and not said.public
    assert await game.facts() == before


async def test_a_deadly_altitude_is_warned_of(game):
    said = await game.play(TABLE, "gm: /weather start climate:taiga altitude:25999ft")
    assert "kills in minutes" not in said.text
    assert "kills in minutes" in (await game.play("gm: /weather start altitude:26000ft")).text


async def test_a_second_word_keeps_what_it_does_not_name(game):
    await game.play(TABLE, MILD, "gm: /weather set wind:30mph falling:dry duration:3h")
    said = await game.play("gm: /time advance duration:1h", "gm: /cold weather temperature:50F")
    assert "Now 50°F, wind 30 mph" in said.text and "until Day 1, 11:00" in said.text
    assert "who:all" in (await game.play("gm: /cold weather temperature:5F modifier:2")).text
    assert "by itself again" in (await game.play("gm: /weather set duration:0")).text
    said = await game.play("gm: /cold weather temperature:0F who:all")
    assert "End" in said.buttons
    await game.play("gm: /weather set temperature:60F falling:none duration:4 days")
    said = await game.play("gm: /time advance duration:3 days")
    assert "The weather will go on either way" in said.text
    await game.play("gm: click End them and rest")
    assert len(await hours(game)) == 1 + 72 + 1


async def test_only_the_gm_sees_the_week_and_a_reroll_leaves_today_alone(game, monkeypatch):
    monkeypatch.setattr(sky, "day", lambda p, _: (Air(p.seed % 97, p.seed % 89),) * 24)
    await game.play(EMPTY, "gm: /weather start climate:taiga")
    today = await game.play("ana: /weather show")
    assert "Today:" in today.public.text and "Day 2" not in today.text and not today.buttons
    week = await game.play("gm: /weather show")
    assert not week.public and "Day 8:" in week.text and "weather.png" in game.files
    await game.play("gm: /time advance duration:3 days")
    first = await hours(game)
    await game.play("gm: /undo", "gm: /weather show", "gm: click Reroll", "gm: click Reroll")
    await game.play("gm: /time advance duration:3 days")
    second = await hours(game)
    assert second[:16] == first[:16] and len(second) == len(first)
    assert second[16] != first[16]


async def test_the_json_has_each_hour_across_a_word_an_undo_a_restart_and_a_stop(game):
    wait = "gm: /time advance duration:2h"
    await game.play(EMPTY, wait, MILD, wait, "gm: /weather set temperature:45F duration:3h", wait)
    await game.play("gm: /weather set temperature:44F", wait, "gm: /undo", "gm: /undo", "restart")
    await game.play(wait, "gm: /weather stop", wait, MILD, wait)
    rows = await hours(game)
    assert [row["at_s"] // HOUR for row in rows] == [2, 3, 4, 5, 6, 7, 10, 11, 12]
    assert [row["temperature_f"] for row in rows[2:5]] == [45, 45, 45]
    assert set(rows[0]) == {"at_s", "temperature_f", "wind_mph", "falling"}


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_a_running_clock_posts_the_weather_once_a_game_day(game, pace):
    await game.play(f"gm: /table start rules:gurps4 pace:{pace}", MILD)
    speed, wait = ("1 day per hour", "1h") if pace == "live" else ("1 day per day", "1d")
    await game.play(f"gm: /time run speed:{speed}")
    for _ in range(2):
        said = await game.play(f"wait {wait}")
        assert len(said.posts) == 1 and said.text.lower().count("today:") == 1


async def test_a_long_advance_tells_only_the_last_days_weather(game):
    await game.play(EMPTY, MILD)
    said = await game.play("gm: /time advance duration:30 days")
    assert len(said.posts) == 1 and said.text.lower().count("today:") == 1


async def test_setting_the_time_runs_nothing_and_a_day_alone_is_only_a_count(game):
    await game.play(TABLE, "gm: /weather start climate:taiga month:February")
    before = await game.facts()
    said = await game.play("gm: /time set day:200")
    assert "Day 200, 08:00, on 1 February" in said.text and await game.facts() == before
    said = await game.play("gm: /time set day:14 month:July time:6.30pm")
    assert "Day 14, 18:30, on 14 July" in said.text
    assert (await game.facts())["clock_s"] == 0 and not game.rolls
    assert "Day 40, 18:30, on 1 June" in (await game.play("gm: /time set day:40 month:6")).text


async def test_until_always_goes_forward(game):
    await game.play(TABLE)
    for until, hour in (("08:00", 24), ("noon", 28), ("midnight", 40), ("dawn", 46), ("5am", 69)):
        await game.play(f"gm: /time advance until:{until}")
        assert (await game.facts())["clock_s"] == hour * HOUR


@pytest.mark.parametrize(("time", "to_dawn"), [("07:00", 23), ("15:00", 15), ("23:00", 7)])
async def test_a_journey_keeps_its_miles_and_its_next_day_starts_at_dawn(game, time, to_dawn):
    await game.play(TABLE)
    assert (await game.facts())["journey"] is None
    await act(game, lambda play: travel.start(play, {"terrain": "road", "days": 9, "speed": 16}))
    await game.play("gm: /time advance duration:4h", f"gm: /time set time:{time}")
    assert (await game.facts())["journey"] == {"miles": 8, "arrived": False}
    await game.play("gm: /time advance until:dawn")
    facts = await game.facts()
    assert facts["clock_s"] == (4 + to_dawn) * HOUR <= 2 * DAY and facts["journey"]["miles"] == 16
    await game.play("gm: /time advance duration:1h")
    assert (await game.facts())["journey"]["miles"] == 18


async def test_the_json_counts_only_the_supplies_that_are_tracked(game):
    await game.play(TABLE)
    await act(game, lambda play: supplies.restock(play, "food", 5 * UNIT))
    assert (await game.facts())["supplies"] == {"rations": 5, "quarts": None}


async def test_a_pending_roll_keeps_its_wait_and_a_metric_table_reads_celsius(game):
    await game.play(
        "gm: /table start rules:gurps4 pace:manual units:metric",
        "ana: /character create name:Ana",
        MILD,
    )
    said = await game.play("gm: /weather set temperature:-10 wind:0 falling:snow")
    assert "Now -10°C, no wind, snow" in said.text and "°F" not in said.text
    assert (await hours(game))[0]["temperature_f"] == 14
    await game.play("gm: /time advance duration:10m", "gm: /time set time:21:45")
    assert (await game.play("gm: /time advance duration:1h")).pinged == ["ana"]
    assert (await game.facts())["clock_s"] == HOUR / 2


async def test_the_air_follows_a_new_time_of_day(game, monkeypatch):
    monkeypatch.setattr(sky, "day", lambda *_: tuple(Air(50 + hour) for hour in range(24)))
    assert "Now 64°F" in (await game.play(EMPTY, MILD, "gm: /time set time:14:45")).text
    said = await game.play("gm: /time advance duration:15m", "ana: /weather show")
    assert "Now 65°F" in said.text
