from tests.support.scenarios import script


async def play(game, name):
    said = await game.play(script(name))
    rolls = [(roll["at_s"], roll["character"], roll["rule"], roll["target"]) for roll in game.rolls]
    return said, rolls, (await game.facts())["characters"]


async def test_one_command_runs_from_immersion_to_rewarming(game):
    _, rolls, characters = await play(game, "overboard")
    assert rolls == [
        (0, "Ana", "WATER-31", 10),
        (0, "Ana", "CORE-48", 10),
        (0, "Ana", "WATER-02", 8),
        (1, "Ana", "WATER-02", 8),
        (1, "Ana", "CORE-48", 10),
        (1, "Ben", "WATER-24", 7),
        (1, "Ana", "WATER-27", 7),
        (2, "Ana", "WATER-06", 10),
        (3, "Ana", "WATER-06", 10),
        (93, "Ben", "WATER-31", 10),
        (94, "Ben", "WATER-29", 12),
        (154, "Ben", "WATER-09", 13),
        (154, "Ana", "CORE-40", 10),
        (1801, "Ben", "COLD-01", 5),
        (1894, "Ana", "COLD-01", 5),
        (1894, "Ben", "COLD-49", 13),
    ]
    ana = characters["Ana"]
    assert (ana["iq"], ana["conscious"], ana["afflictions"]) == (9, True, ["attribute loss"])


async def test_a_hasty_ascent_brings_the_bends_until_recompression(game):
    _, rolls, characters = await play(game, "the-bends")
    assert [roll for roll in rolls if roll[1] == "Ana"] == [
        (0, "Ana", "BEND-03", 13),
        (0, "Ana", "BEND-04", 8),
        (3600, "Ana", "BEND-04", 8),
    ]
    assert (characters["Ana"]["hp"], characters["Ana"]["afflictions"]) == (5, [])


async def test_the_gm_may_allow_water_10_while_the_clock_waits_before_death(game):
    said = await game.play("""
        gm: /table start rules:gurps3 pace:manual rolls:auto
        ana: /character create name:Ana fp:1
        dice 3 3 3 5 5 5
        gm: /water immerse temperature:75F who:Ana
        gm: /time advance duration:4m
    """)
    assert "about to die" in said.text
    said = await game.play("dice 1 1 2", 'gm: click "Last chance"')
    assert "for 50 min more" in said.text
    assert "about to die" not in said.posts.text
    assert (await game.facts())["characters"]["Ana"]["alive"]
