TABLE = """
    gm: /table start rules:gurps4-detailed pace:manual rolls:auto
    ana: /character create name:Ana st:11
"""


async def test_a_radiation_pool_shows_only_once_it_matters(game):
    said = await game.play(TABLE, "ana: /status", "ana: /character show")
    assert "rads" not in said.text and "RP 10" not in said.text
    ana = (await game.facts())["characters"]["Ana"]
    assert (ana["rads"], ana["rp"]) == (0, 10)
    await game.play("dice 3 3 3", "gm: /radiation dose rads:8 who:Ana")
    said = await game.play("ana: /status")
    assert "rads 8" in said.text and "RP" not in said.text


async def test_a_points_table_shows_rp_and_when_it_returns(game):
    await game.play(TABLE, "gm: /table settings radiation:points")
    assert "RP 10/10" in (await game.play("ana: /status")).text
    said = await game.play("gm: /radiation dose rads:74 who:Ana", "ana: /radiation ledger")
    assert "RP 3/10, with 4 rads towards the next point" in said.text
    assert "back to full on Day 8" in said.text


async def test_the_ledger_keeps_secret_doses_and_npcs_from_players(game):
    await game.play(
        TABLE,
        "gm: /character create name:Ghoul npc:true",
        "dice 3 3 3 3 3 3",
        "gm: /radiation dose rads:7 origin:polonium who:Ana secret:true",
        "gm: /radiation dose rads:9 who:Ghoul",
        "gm: /radiation field rate:0.25 origin:radon secret:true",
        "gm: /time advance duration:1h",
    )
    said = await game.play("ana: /radiation ledger who:all", "ana: /status")
    assert "Ana: no dose." in said.text and "Ghoul is an NPC" in said.text
    assert not any(word in said.text for word in ("polonium", "radon", "rads"))
    said = await game.play("gm: /radiation ledger")
    assert not said.public
    assert "🔒 Day 1, polonium: 7 rads" in said.text and "Ghoul: 9.25 rads in all" in said.text


async def test_rad_36_the_gm_renames_the_hazard_and_its_unit(game):
    """RAD-36."""
    await game.play(
        TABLE,
        'gm: /table settings option:"radiation name" value:taint',
        'gm: /table settings option:"radiation unit" value:*motes*',
    )
    said = await game.play(
        "dice 4 4 4 2",
        "gm: /radiation dose rads:8 who:Ana",
        "gm: /time advance duration:10h",
        "ana: /status",
        "ana: /radiation ledger",
    )
    assert "Taint burst, 8 *motes*" in said.text and "Taint burns" in said.text
    assert "radiation" not in said.text.lower() and "rads" not in said.text.lower()


async def test_the_parenthood_roll_is_made_on_request(game):
    said = await game.play(
        TABLE,
        "dice 1 1 1 4 4 5",
        "gm: /radiation dose rads:120 who:Ana",
        "gm: /radiation parenthood parent:father who:Ana",
    )
    assert said.public.text.endswith(
        "Ana made it exactly: the child is healthy\nParenthood roll: rolled 13 (4+4+5), needed 13"
    )


async def test_a_table_without_gurps_is_told_how_to_get_a_ledger(game):
    said = await game.play("gm: /table start rules:d10", "gm: /radiation ledger")
    assert "/table borrow family:radiation" in said.to("gm").text
