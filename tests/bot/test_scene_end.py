"""Ending a scene, its net harm, and the names of two hazards of one kind."""

PARTY = """
gm: /table start rules:gurps4 pace:manual
ana: /character create name:Ana
ben: /character create name:Ben
"""
SINGED = """
gm: /fire flames who:Ana
dice 3
gm: click Next turn
"""


async def told(game, script):
    return (await game.play(script)).public.posts.markdown


async def test_only_the_scene_s_own_harm_is_given_across_a_restart_and_an_undo(game):
    await game.play(PARTY + "gm: /adjust who:Ana field:HP change:-3" + SINGED + "restart")
    first = await told(game, "gm: click End scene")
    assert "The scene is over" in first
    assert "`Ana: -2 HP`" in first
    assert "Ben:" not in first
    await game.play("gm: /undo")
    assert "`Ana: -2 HP`" in await told(game, "gm: /hazard end")


async def test_the_weather_outlasts_the_scene(game):
    await game.play(PARTY + "gm: /cold weather temperature:-20F" + SINGED + "gm: click End scene")
    listed = (await game.play("gm: /hazard list")).text
    assert "Freezing weather" in listed
    assert "Flames" not in listed


async def test_whoever_still_burns_is_named_and_not_put_out(game):
    await game.play(PARTY + SINGED.replace("dice 3", "dice 5"))
    text = await told(game, "gm: click End scene")
    assert "not over for **Ana**" in text
    assert "on fire" in text
    assert "Harm so far" in text


async def test_the_gm_may_then_end_it_anyway(game):
    await game.play(PARTY + SINGED.replace("dice 3", "dice 5") + "gm: click End scene")
    text = await told(game, "gm: click End it anyway")
    assert "The scene is over" in text and "`Ana: -4 HP`" in text
    assert "Next turn" not in (await game.play("gm: /status")).buttons


async def test_an_npc_s_harm_is_for_the_gm_alone(game):
    await game.play(PARTY + "gm: /character create name:Thug npc:true")
    await game.play(SINGED.replace("Ana", "Thug"))
    said = await game.play("gm: click End scene")
    assert [each.to for each in said if "Thug: -2 HP" in each.text] == ["gm"]


async def test_5e_gives_damage_by_type_with_or_without_hit_points(game):
    await game.play("""
gm: /table start rules:dnd5 pace:manual
ana: /character create name:Ana
ben: /character create name:Ben hp:30
dice 4 4 4 4
gm: /fire flames damage:1d6 who:all
gm: click Next turn
""")
    text = await told(game, "gm: click End scene")
    assert "`Ana: 8 fire damage`" in text
    assert "`Ben: 8 fire damage`" in text


async def test_a_fire_keeps_its_name_and_a_secret_one_leaves_no_gap(game):
    await game.play(PARTY + "gm: /fire flames who:Ana\ngm: /fire flames who:Ben secret:true")
    assert "**Flames 2**" in await told(game, "gm: /fire flames who:Ben")
    assert "Flames 2: Ben" in await told(game, "gm: /hazard end hazard:flames")
    assert "**Flames 2**: over" in await told(game, "gm: /hazard end hazard:flames 2")


async def test_skip_to_roll_reaches_the_first_save_in_frigid_water(game):
    said = await game.play("""
gm: /table start rules:dnd5 pace:manual
ana: /character create name:Ana
gm: /water immerse temperature:35F who:Ana
gm: click Skip to roll
""")
    assert "ana" in said.pinged
    assert (await game.facts())["clock_s"] == 11 * 60


async def test_a_scene_that_ends_by_itself_gives_its_harm_and_keeps_an_npc_s_back(game):
    await game.play(PARTY + "gm: /character create name:Thug npc:true")
    await game.play("gm: /fire flames who:Ana, Thug", "dice 3 3", "gm: click Next turn")
    said = await game.play("gm: /hazard leave who:Ana, Thug")
    assert said.public.text.count("-2 HP") == 1
    assert "Thug" in said.to("gm").text
    assert "-2 HP" in said.to("gm").text
    assert (await game.play("ana: /log")).text.count("-2 HP") == 1
