"""Body fire, wound levels and d10 through Discord, alone and borrowed."""

from tests.support.scenarios import script


async def play(game, name):
    return await game.play(script(name))


async def character(game, name):
    return (await game.facts())["characters"][name]


async def test_bobs_foot_gives_a_total_for_each_turn(game):
    said = await play(game, "bobs-foot")
    assert "burned this turn (3 damage: right leg 1, right foot 2)" in said.public.text
    assert (await character(game, "Bob"))["fire damage"] == 5


async def test_strychnine_takes_an_entered_outcome_and_words_it_with_no_verdict(game):
    said = await play(game, "strychnine")
    assert "Bob needs a high outcome\nPhysique 3, -2 difficulty" in said.text
    assert "Physique roll against strychnine: rolled 1\n" in said.text
    assert "Bob made" not in said.text and "Bob failed" not in said.text
    assert "levels 5/10 (Serious)" in said.to("bob").text
    bob = await character(game, "Bob")
    assert (bob["levels"], bob["alive"]) == (10, False)
    assert "unconscious" not in said.text


async def test_the_heat_ladder_asks_for_each_roll_in_turn(game):
    await play(game, "d10-heat-ladder")
    assert [(roll["at_s"] / 3600, roll["rule"]) for roll in game.rolls] == [
        (2, "D10-18"),
        (3, "D10-19"),
        (4, "D10-22"),
        (4.5, "D10-26"),
        (5, "D10-28"),
    ]
    ana = await character(game, "Ana")
    assert ana["afflictions"] == ["seizure", "after-effects of heatstroke"]


async def test_both_survive_the_cold_water(game):
    said = await play(game, "d10-cold-water")
    assert "unconscious and drowning" in said.text and "unconscious from hypothermia" in said.text
    for found in (await game.facts())["characters"].values():
        assert (found["conscious"], found["afflictions"]) == (True, [])


async def test_frostbite_thaws_in_camp_and_blisters(game):
    await play(game, "d10-frostbite")
    assert (await character(game, "Ana"))["afflictions"] == ["blisters"]


async def test_a_gm_of_any_game_reaches_a_roll_in_two_commands(game):
    said = await play(game, "any-game")
    assert "ana needs 6 or more\non 1d10" in said.text and "HT" not in said.text
    assert [(roll["rule"], roll["total"]) for roll in game.rolls] == [("D10-18", 4)]
    assert (await character(game, "ana"))["afflictions"] == []


async def test_borrowed_fire_keeps_its_own_total_and_turn(game):
    await play(game, "borrowed-fire")
    ana = await character(game, "Ana")
    assert (ana["hp"], ana["fire damage"], (await game.facts())["clock_s"]) == (10, 2, 6)
    await game.play("gm: /time turn", "gm: /table borrow family:fire rules:gurps4-detailed")
    assert (await game.facts())["clock_s"] == 7
    assert "fire damage" not in await character(game, "Ana")


async def test_check_rolls_from_whichever_sheet_has_the_score(game):
    await game.play("gm: /table start rules:simple", "ana: /character create name:Ana")
    said = await game.play("ana: /check skill:HT")
    assert "Use /roll" in said.to("ana").text
    said = await game.play("gm: /poison apply name:strychnine")
    assert "levels" in said.to("gm").text
    await game.play(
        "gm: /table borrow family:poison rules:levels",
        "gm: /table borrow family:fall rules:gurps3",
        "ana: /check skill:physique modifier:1",
        "ana: /check skill:HT",
    )
    assert [(roll["rule"], roll["target"]) for roll in game.rolls] == [
        ("LVL-03", 0),
        ("CORE-07", 10),
    ]


async def test_an_npcs_fire_damage_is_for_the_gm_who_asks_for_it(game):
    """BF-16."""
    await game.play("""
        gm: /table start rules:bodyfire
        ana: /character create name:Ana
        gm: /character create name:Troll npc:true
        gm: /fire flames location:chest who:Troll
        dice 2 6
        gm: click "Next turn"
    """)
    turn = await game.play("dice 3 2 6", 'gm: click "Next turn"')
    assert len(turn.posts) == 1
    assert "Troll: burned this turn · hurt\n" in turn.public.text
    refused = await game.play('ana: click "NPC numbers"')
    assert refused.text == refused.to("ana").text == "Only a GM can see the NPCs' numbers."
    shown = await game.play('gm: click "NPC numbers"')
    assert not shown.public
    assert (
        shown.to("gm").text == "⚠️ Troll: burned this turn (5 damage: chest 5) · fire damage 2 → 7"
    )
