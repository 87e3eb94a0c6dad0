TABLE = """
    gm: /table start rules:simple pace:manual
    ana: /character create name:Ana
    ben: /character create name:Ben
"""


async def test_show_tells_anyone_the_amounts_the_days_and_the_rations(game):
    said = await game.play(TABLE, "ana: /supplies show")
    assert "not being counted" in said.text
    said = await game.play('gm: /supplies set food:"6 days" water:"2 gallons"')
    assert "Food: 12 rations, enough for 6 days." in said.text
    assert "⚠️ Water: 8 quarts, enough for 1 day." in said.text
    await game.play("ana: /supplies ration food:half", "gm: /table settings units:metric")
    said = await game.play("ben: /supplies show")
    assert "enough for 8 days.\nHalf rations for Ana." in said.text and "7.6 litres" in said.text


async def test_an_addition_is_undone(game):
    await game.play(TABLE, 'gm: /supplies set food:"6 days"', 'gm: /supplies add food:"-1 day"')
    assert "took away 2 rations of food" in (await game.play("gm: /undo")).text
    assert "12 rations" in (await game.play("gm: /supplies show")).text


async def test_a_split_and_a_merge_say_what_was_taken(game):
    await game.play(TABLE, 'gm: /supplies set food:"6 days" water:plenty')
    said = await game.play("in #general/ridge", "gm: /table split who:Ana")
    assert "Taken along: 6 rations of food." in said.text
    said = await game.play("gm: /table merge", "in #general", "gm: /supplies show")
    assert "12 rations" in said.text and "Water: plenty." in said.text
