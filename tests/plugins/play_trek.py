"""Rules about the party and the hour. `test_plugins` runs this where the ruleset is installed."""

import re
from itertools import product

import pytest
from pytest import approx

FOUR = ("Ana", "Ben", "Cy", "Di")
TABLE = "\n".join(
    [
        "gm: /table start rules:trek pace:manual",
        "gm: /time set time:00:00",
        *(f"{name.lower()}: /character create name:{name}" for name in FOUR),
    ]
)
DAY = "gm: /time advance duration:24h"


async def forecast(game, options):
    """Each character's chance of death, in percent."""
    said = await game.play(f"gm: /forecast {options}")
    lines = re.findall(r"^(.+): unconscious.* dead (\d+)%", said.text, re.M)
    return {name: int(dead) for names, dead in lines for name in names.split(", ")}


async def deaths(game):
    """What has really happened, in the same form."""
    characters = (await game.facts())["characters"]
    return {name: 0 if facts["alive"] else 100 for name, facts in characters.items()}


def only(*dead):
    return {name: 100 * (name in dead) for name in FOUR}


async def left(game):
    return int(re.search(r"hunger \((\d+) left", (await game.play("gm: /status")).text)[1])


async def afflicted(game, name):
    return (await game.facts())["characters"][name]["afflictions"]


@pytest.mark.parametrize(
    ("options", "starving"),
    [("", FOUR), ("rations:10", FOUR[2:]), ("rations:12", ()), ("rations:2 forage:3", FOUR[3:])],
)
async def test_the_third_days_meal_is_forecast_as_it_plays(game, options, starving):
    await game.play(TABLE, "gm: /time advance duration:5h", f"gm: /trek hunger {options}")
    assert await forecast(game, "duration:71h59m") == only()
    assert await forecast(game, "duration:72h") == only(*starving)
    assert await forecast(game, "duration:72h who:Di") == {"Di": only(*starving)["Di"]}
    await game.play(DAY, DAY, "gm: /time advance duration:23h59m")
    assert await deaths(game) == only()
    await game.play("gm: /time advance duration:1m")
    assert await deaths(game) == only(*starving)


async def test_someone_who_is_away_eats_nothing(game):
    await game.play(TABLE, "gm: /trek hunger", "ana: /character set field:away value:yes")
    assert await forecast(game, "duration:72h") == {"Ben": 0, "Cy": 0, "Di": 100}
    await game.play(DAY, DAY, DAY)
    assert await deaths(game) == only("Di")


async def test_the_odds_of_sharing_with_rats(game):
    """Each meal takes one or two, evenly. Someone starves if the meals before theirs took all 8."""
    await game.play(TABLE, "gm: /trek hunger rats:true")
    exact = {
        name: 100 * sum(sum(meals) >= 8 for meals in product((1, 2), repeat=before)) / 2**before
        for before, name in enumerate(FOUR, 4)
    }
    assert await forecast(game, "duration:48h") == approx(exact, abs=2)
    assert await forecast(game, "duration:48h who:Ben") == approx({"Ben": exact["Ben"]}, abs=2)
    await game.play("dice 1 1 6 6 6 6", DAY, DAY)
    assert await deaths(game) == only("Cy", "Di")


async def test_reviews_and_clocks_react_to_what_someone_else_eats(game):
    await game.play(TABLE, "gm: /trek hunger rations:4", "gm: /time advance duration:23h")
    assert "worried" not in game.messages.text
    await game.play("gm: /time advance duration:1h59m")
    assert await afflicted(game, "Ana") == ["worried"]
    await game.play("gm: /time advance duration:1m")
    assert await afflicted(game, "Ana") == ["worried", "despairing"]
    await game.play("gm: /trek hunger rations:5")
    assert await afflicted(game, "Ana") == ["despairing"]


async def test_rations_survive_a_restart_an_export_and_an_undo(game):
    await game.play(TABLE, "gm: /trek hunger rations:9", DAY, "restart")
    assert await left(game) == 9 - 4
    await game.play("gm: /table export", "gm: /undo")
    assert await left(game) == 9
    await game.play("in #cellar", "gm: /table restore file:hazardbot-table.json")
    assert await left(game) == 9 - 4
    await game.play(DAY)
    assert await left(game) == 9 - 4 - 4


async def test_rations_outlast_the_hazard_that_brought_them(game):
    await game.play(TABLE, "gm: /trek hunger rations:9", DAY, "gm: /hazard end")
    await game.play("gm: /table export", "in #cellar")
    await game.play("gm: /table restore file:hazardbot-table.json", "gm: /trek hunger")
    assert await left(game) == 9 - 4


@pytest.mark.parametrize(("start", "safe_hours"), [("", 20), ("17h30m", 2), ("23h30m", 20)])
async def test_the_night_is_forecast_as_it_plays(game, start, safe_hours):
    await game.play(TABLE, f"gm: /time advance duration:{start}" * bool(start), "gm: /cold stalker")
    assert await forecast(game, f"duration:{safe_hours}h59m") == only()
    assert await forecast(game, f"duration:{safe_hours + 1}h") == only(*FOUR)
    assert await forecast(game, f"duration:{safe_hours + 1}h who:Cy") == {"Cy": 100}
    await game.play(f"gm: /time advance duration:{safe_hours}h59m")
    assert await deaths(game) == only()
    await game.play("gm: /time advance duration:1m")
    assert await deaths(game) == only(*FOUR)


async def test_the_odds_of_a_whole_night(game):
    """It pounces at 21:00, 22:00 and 23:00, and no more after midnight."""
    await game.play(TABLE, "gm: /time advance duration:18h", "gm: /cold stalker clumsy:true")
    exact = 100 * (1 - (4 / 6) ** 3)
    assert await forecast(game, "duration:12h") == approx(dict.fromkeys(FOUR, exact), abs=2)
