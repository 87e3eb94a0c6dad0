"""Four whole journeys. Each takes one command to set out, and at most one post a day."""

import re

DAY = 86_400


def news(said):
    return said.public.posts


async def alive(game):
    return [found["alive"] for found in (await game.facts())["characters"].values()]


async def test_three_weeks_of_taiga_with_a_climb(game):
    await game.play("""
        gm: /table start rules:gurps4 pace:manual
        ana: /character create name:Ana ht:12
        ben: /character create name:Ben ht:11
        cy: /character create name:Cy ht:10
        di: /character create name:Di ht:11
        gm: /character set who:all field:clothing value:arctic gear
    """)
    await game.play(
        'gm: /travel start terrain:forest days:21 climate:taiga month:February food:"25 days"'
    )
    for day in range(1, 22):
        if day == 11:
            await game.play("gm: /travel change terrain:mountains altitude:12000ft")
        said = await game.play("gm: click Next day")
        for player in [name for name in said.pinged if name != "gm"]:
            said += await game.play(f"{player}: click Roll my day")
        assert len([post for post in news(said) if "journey is done" not in post.plain]) <= 1
        assert f"Day {day} · " in said.text
    facts = await game.facts()
    assert await alive(game) == [True] * 4
    assert facts["journey"]["arrived"] and facts["supplies"]["rations"] == 4 * (25 - 21)
    assert {"BASIC-06", "BASIC-25"} <= {roll["rule"] for roll in game.rolls}
    assert min(roll["at_s"] for roll in game.rolls if roll["rule"] == "BASIC-25") > 9 * DAY


async def test_the_deep_desert_by_post_on_too_little_water(game):
    await game.play("""
        gm: /table start rules:dnd5 pace:post
        ana: /character create name:Ana con:14
        ben: /character create name:Ben con:12
        cy: /character create name:Cy
        di: /character create name:Di con:16
        ed: /character create name:Ed con:8
    """)
    await game.play(
        'gm: /travel start terrain:desert distance:100mi climate:"deep desert" month:July '
        'food:"8 days" water:"3 days" camp:tent'
    )
    posts, stops, pressed = [], 0, []
    for day in range(1, 10):
        if day == 3:
            await game.play("gm: /travel change night:true")
        said = await game.play("wait 1d")
        for player in [name for name in said.pinged if name not in ("gm", "ed")]:
            pressed.append((day, player))
            said += await game.play(f"{player}: click Roll my day")
        posts += news(said)
        if (await game.facts())["journey"]["arrived"]:
            break
        if "gm" in said.pinged:
            stops += 1
            posts += news(await game.play("gm: click Continue"))
    facts = await game.facts()
    assert facts["journey"] == {"miles": 100, "arrived": True}
    assert facts["supplies"]["quarts"] == 0 and stops >= 1
    assert len(posts) <= facts["clock_s"] // DAY + 1 + stops + 1
    assert pressed and len(set(pressed)) == len(pressed)
    assert any(roll["character"] == "Ed" for roll in game.rolls), "the absent are rolled for"
    assert await alive(game) == [True] * 5


async def test_the_tundra_with_a_medic_and_a_crevasse(game):
    await game.play("""
        gm: /table start rules:gurps3 pace:manual rolls:auto
        ana: /character create name:Ana ht:11
        ben: /character create name:Ben ht:11
        doc: /character create name:Doc ht:12
        doc: /character set field:First Aid value:15
        gm: /character set who:all field:clothing value:arctic gear
    """)
    await game.play(
        'gm: /travel start terrain:snow days:10 climate:tundra month:March food:"12 days"'
    )
    said = await game.play(*["gm: click Next day"] * 3)
    assert len(news(said)) == 3
    await game.play("""
        gm: /time advance duration:3h
        gm: /arctic crevasse who:Ben falling:true roped:true
        gm: /time advance duration:50m
        gm: /travel go days:1
    """)
    # Early in March at 59°N the day is about 10.5 h long, and noon is its middle.
    status = (await game.play("gm: /status")).text
    assert re.search(r"Day 5, 06:(30|45)", status) and "Day 5 of the journey" in status
    await game.play("gm: /travel go")
    assert (await game.facts())["journey"]["arrived"] and await alive(game) == [True] * 3
    rewarmers = {roll["character"] for roll in game.rolls if roll["rule"] == "COLD-44"}
    assert rewarmers == {"Doc"}


async def test_ninety_days_of_wasteland_on_half_rations(game):
    await game.play("""
        gm: /table start rules:gurps4 pace:manual
        ana: /character create name:Ana ht:13
        ben: /character create name:Ben ht:13
        cy: /character create name:Cy ht:13
        gm: /character set who:all field:Survival (Desert) value:13
        gm: /radiation field rate:"0.1 per day"
    """)
    await game.play(
        'gm: /travel start terrain:desert days:90 climate:steppe month:August food:"50 days" '
        "water:plenty forage:true",
        "gm: /supplies ration food:half",
    )
    said, stops = await game.play("gm: /travel go"), 0
    while "Continue" in said[-1].buttons:
        said, stops = said + await game.play("gm: click Continue"), stops + 1
    facts = await game.facts()
    assert facts["journey"]["arrived"] and await alive(game) == [True] * 3
    assert 89 * DAY < facts["clock_s"] <= 90 * DAY + DAY // 4
    assert facts["supplies"]["rations"] > 3 * 50 - 3 * 90, "less than full rations were eaten"
    assert sum(roll["rule"] == "BASIC-23" for roll in game.rolls) >= 3 * 60
    assert all(0 < found["rads"] <= 9.1 for found in facts["characters"].values())
    assert len(news(said)) == 1 + stops


async def test_camp_made_while_the_days_rolls_are_open_stands(game):
    await game.play("""
        gm: /table start rules:dnd5 pace:manual
        ana: /character create name:Ana
        gm: /travel start terrain:snow days:3 climate:polar month:January
        gm: click Next day
    """)
    assert "resting in warm shelter" in (await game.play("gm: /camp")).text
    assert (await game.facts())["clock_s"] == 3600


async def test_a_party_that_all_left_brings_its_miles_home(game):
    await game.play("""
        gm: /table start rules:dnd5 pace:manual
        ana: /character create name:Ana
        gm: /travel start terrain:road distance:96mi climate:coast food:"6 days"
        in #general/scouts
        gm: /table split who:all
        gm: /travel go days:1
        gm: /table merge
        in #general
        gm: /travel go days:1
    """)
    facts = await game.facts()
    assert facts["journey"]["miles"] == 2 * 24 and facts["supplies"]["rations"] == 6 - 2


async def test_a_journey_ends_when_the_last_of_them_dies(game):
    await game.play("""
        gm: /table start rules:dnd5 pace:manual
        ana: /character create name:Ana
        gm: /travel start terrain:road days:30 water:0
    """)
    said = await game.play("gm: /travel go")
    assert "Nobody is left" in said.text and "goes on with the journey" not in said.text


async def test_the_last_meal_of_a_day_that_began_before_dawn_is_in_that_days_post(game):
    await game.play("""
        gm: /table start rules:dnd5 pace:manual
        ana: /character create name:Ana
        ana: /character set field:clothing value:arctic gear
        gm: /travel start terrain:tundra days:9 climate:tundra month:January food:"2 days"
    """)
    text = (await game.play("gm: /travel go")).public.text
    assert "Days 1 to 2" in text and "no food" in text and "has run out" in text


async def test_a_fall_in_a_fight_neither_pitches_camp_nor_spends_anyones_turn(game):
    await game.play("""
        gm: /table start rules:dnd5 pace:manual
        ana: /character create name:Ana hp:5
        ben: /character create name:Ben
        gm: /travel start terrain:road distance:48mi
        gm: /time advance duration:1h
    """)
    said = await game.play("gm: /injure damage:6 who:Ana")
    assert "Stabilise" in said.buttons and "Medicine" not in said.text
    await game.play("gm: /adjust who:Ana field:HP change:5", "gm: /travel go days:1")
    assert (await game.facts())["journey"]["miles"] == 24
