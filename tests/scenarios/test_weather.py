"""The heat and arctic chains, through the real commands and buttons."""

from tests.support.scenarios import script


async def play(game, name):
    said = await game.play(script(name))
    return said, (await game.facts())["characters"]


def rolled(game):
    return [(roll["at_s"], roll["character"], roll["target"]) for roll in game.rolls]


async def test_ice_helps_one_heat_roll_and_water_with_rest_restores_fatigue(game):
    _, characters = await play(game, "desert-march")
    assert rolled(game) == [(1800, "Ana", 9), (3600, "Ana", 12)]
    assert (characters["Ana"]["fp"], characters["Ana"]["afflictions"]) == (10, [])


async def test_only_the_guide_rolls_in_a_whiteout_and_only_bare_eyes_go_blind(game):
    said, characters = await play(game, "whiteout")
    assert rolled(game) == [(hour * 3600, "Ana", 12) for hour in range(1, 7)]
    assert "Ana failed by 2: lost in the whiteout" in said.public.text
    assert [found["afflictions"] for found in characters.values()] == [[], ["snow blindness"]]


async def test_sunburn_blinds_and_sight_returns_on_the_fourth_day(game):
    said, characters = await play(game, "snow-blindness")
    assert rolled(game) == [(0, "Ana", 10), (3 * 86400, "Ben", 10), (4 * 86400, "Ben", 10)]
    assert "Ben: blistered face and hands. Snow blindness" in said.public.text
    assert characters["Ben"]["afflictions"] == ["sunburn"]


async def test_a_crevasse_asks_for_both_rolls_and_then_deals_the_fall(game):
    _, characters = await play(game, "crevasse")
    assert rolled(game) == [(0, "Ana", 5), (0, "Ana", 10)]
    assert characters["Ana"]["hp"] == 8


async def test_a_failed_climb_slides_until_they_stop_short(game):
    said, characters = await play(game, "ice-slide")
    assert rolled(game) == [(0, "Ana", 10), (0, "Ana", 12), (1, "Ana", 10)]
    assert "stops after 3 yards (7 in all)" in said.public.text
    assert characters["Ana"]["afflictions"] == []


async def test_a_snow_cave_takes_everyone_out_of_the_wind(game):
    said, _ = await play(game, "snow-cave")
    assert rolled(game) == [(7200, "Ben", 10)]
    assert "Ana needs 12" in said[-1].plain


async def test_a_card_gives_the_rules_interval_and_not_its_first_wait(game):
    said = await game.play("""
        gm: /table start rules:gurps3
        ana: /character create name:Ana
        gm: /heat jungle
    """)
    assert "Jungle rot roll every day; the next in 15 days" in said.text


async def test_cold_01_weather_above_freezing_says_that_it_needs_no_rolls(game):
    await game.play("gm: /table start rules:gurps3")
    mild = await game.play("gm: /cold weather temperature:33F")
    freezing = await game.play("gm: /cold weather temperature:32F")
    assert "too mild for cold rolls" in mild.text
    assert "too mild" not in freezing.text
