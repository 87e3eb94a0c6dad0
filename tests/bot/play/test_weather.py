"""Nobody is in two kinds of weather, and time spent out in it counts."""

import pytest

from rules_engine.units import DAY, MINUTE
from tests.bot.play.setting import advance, dice, give, party, rolled, state, status

COLD = "gm: /cold weather temperature:-20F"
HEAT = "gm: /heat weather temperature:104F"
ALONE = give("Ben, Cy", "away", "yes")
SHELTER = "ana: /character set field:shelter value:{}"


@pytest.mark.parametrize("rules", ["gurps3", "gurps4", "gurps4-detailed", "levels", "d10"])
@pytest.mark.parametrize(("first", "second"), [(COLD, HEAT), (HEAT, COLD)], ids=["heat", "cold"])
async def test_new_weather_replaces_its_opposite(game, rules, first, second):
    await game.play(party(rules), first)
    said = await game.play(second)
    (running,) = (await game.play("gm: /hazard list")).text.splitlines()
    assert second.rpartition(":")[2].replace("F", "°F") in running
    (ended,) = (line for line in said.public.text.splitlines() if line.endswith(": over"))
    assert ended.startswith(("Freezing", "Cold") if first == COLD else "Hot")


@pytest.mark.parametrize("who", ["Ana", "Thug"])
async def test_opposite_weather_for_some_replaces_it_only_for_them(game, who):
    await game.play(party(), "gm: /character create name:Thug npc:true", COLD, f"{HEAT} who:{who}")
    await game.play(dice(*[4] * 5), advance("30m"))
    assert rolled(game, "HEAT-01") == [(who, 30 * MINUTE)]
    assert {name for name, _ in rolled(game, "COLD-01")} == {"Ana", "Ben", "Cy", "Thug"} - {who}


async def test_secret_heat_does_not_give_itself_away_by_ending_the_cold(game):
    await game.play(party(), COLD)
    before = await status(game)
    assert not (await game.play(f"{HEAT} secret:true")).public
    assert await status(game) == before


DODGES = {
    "a command": (SHELTER.format("warm"), SHELTER.format("none")),
    "a menu": ("ana: click Clothing\nana: select Shelter warm", "ana: select Shelter none"),
    "leaving": ("ana: /hazard leave", "ana: /hazard enter"),
    "camp": ("gm: /camp", "gm: /march"),
}


@pytest.mark.parametrize(("indoors", "out"), DODGES.values(), ids=DODGES)
async def test_a_roll_that_is_due_is_still_due_after_a_moment_in_shelter(game, indoors, out):
    await game.play(party(pace="live", rolls="ask"), ALONE, COLD, "wait 30m", indoors)
    said = await game.play(out)
    assert said.posts.pinged == ["ana"]
    await game.play(dice(4), "ana: click Roll")
    assert rolled(game, "COLD-01") == [("Ana", 30 * MINUTE)]


@pytest.mark.parametrize(("indoors", "out"), DODGES.values(), ids=DODGES)
async def test_time_out_in_the_cold_counts_and_time_in_shelter_does_not(game, indoors, out):
    await game.play(party(), ALONE, COLD, advance("29m"), indoors, advance("1h"), out)
    await game.play(dice(4, 4), advance("31m"))
    assert rolled(game, "COLD-01") == [("Ana", 90 * MINUTE), ("Ana", 120 * MINUTE)]


async def test_time_out_in_the_cold_counts_under_wound_levels(game):
    await game.play(party("levels"), ALONE, "dice 0 0 0 0", f"{COLD} onset:1h", advance("59m"))
    await game.play("gm: /camp", advance("1h"), "gm: /march")
    assert (await state(game))["levels"] == 0
    await game.play(advance("1m"))
    assert (await state(game))["levels"] > 0


async def test_d10_17_fresh_exposure_starts_a_full_interval(game):
    await game.play(party("d10"), ALONE, COLD, advance("89m"), give("Ana", "covered up", "yes"))
    await game.play(give("Ana", "covered up", "no"), "dice 9", advance("1h"))
    assert rolled(game, "D10-12") == [("Ana", 149 * MINUTE)]


@pytest.mark.parametrize("way", ["a command", "a menu"])
async def test_a_change_that_spares_a_player_a_roll_is_posted(game, way):
    await game.play(party(pace="live", rolls="ask"), ALONE, COLD, "wait 29m")
    said = await game.play(DODGES[way][0])
    assert "spared for now: cold roll" in said.public.text


async def test_a_change_in_a_menu_that_spares_no_roll_is_not_posted(game):
    await game.play(party(), COLD, "ana: click Clothing")
    assert not (await game.play("ana: select Shelter tent")).public


async def test_shelter_from_secret_weather_is_not_said_to_spare_a_roll(game):
    await game.play(party(), f"{COLD} secret:true")
    assert (await game.play(SHELTER.format("warm"))).text == "Ana: shelter is now warm."


async def test_nights_of_rest_add_up_to_a_day_of_healing(game):
    await game.play(party(), "gm: /adjust who:Ana field:HP change:-3", dice(9))
    for _ in range(3):
        assert (await state(game))["hp"] == 7
        await game.play("gm: /march", advance("16h"), "gm: /camp", advance("8h"))
    assert [roll["at_s"] for roll in game.rolls] == [3 * DAY]
    assert (await state(game))["hp"] == 8
