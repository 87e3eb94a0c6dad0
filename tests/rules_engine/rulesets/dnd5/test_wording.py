"""How a 5E table reads, and what it takes to be understood at one."""

import pytest

from bot.render.entries import tell
from bot.render.status import status
from rules_engine.game.sight.digest import digest
from rules_engine.rulesets.dnd5.damage import hurt
from tests.support.tabletop import Tabletop

START = "gm: /table start rules:dnd5"
ANA = "ana: /character create name:Ana con:14"
COLD = "gm: /cold weather temperature:-10F"
editions = pytest.mark.parametrize("rules", ["dnd5", "dnd5-2014"])


@editions
async def test_a_first_save_takes_two_commands_two_presses_and_one_number(game, rules):
    await game.play(f"gm: /table start rules:{rules}", COLD)
    said = await game.play("ana: click Join", 'ana: fill "Constitution score" "14"', "wait 1h")
    assert "Constitution save\nana needs DC 10\nrolling at +2" in said.text
    said = await game.play("dice 7", "ana: click Roll")
    assert "❌ ana failed" in said.text
    assert "DC 10 Constitution save against the cold: rolled 9 (d20 7, +2)" in said.text


async def test_a_character_made_after_joining_keeps_the_score(game):
    await game.play(START, COLD, "ana: click Join", 'ana: fill "Constitution score" "14"')
    await game.play("ana: /character create name:Vex dex:16")
    ((name, made),) = (await game.facts())["characters"].items()
    assert (name, made["con"], made["dex"]) == ("Vex", 14, 16)


async def test_a_bad_score_at_join_makes_nobody_and_an_empty_one_is_10(game):
    await game.play(START, COLD, "ana: click Join")
    said = await game.play('ana: fill "Constitution score" "99"')
    assert "from 1 to 30" in said.text
    assert not (await game.facts())["characters"]
    await game.play("ana: click Join", 'ana: fill "Constitution score" ""')
    assert [found["con"] for found in (await game.facts())["characters"].values()] == [10]


async def test_dnd_02_disadvantage_is_called_for_and_shows_both_dice(game):
    await game.play(START, ANA, f"{COLD} disadvantage:True")
    assert "Next: DC 10 Constitution save" in (await game.play("ana: /status")).text
    said = await game.play("wait 1h")
    assert "Ana needs DC 10\nrolling at +2, with disadvantage (the GM)" in said.text
    assert "rolled 9 (lower of 15 and 7, +2)" in (await game.play("dice 15 7", "ana: /roll")).text
    assert (
        "+0, with disadvantage (+2 base, -2 exhaustion; the GM)"
        in (await game.play("wait 1h")).text
    )


async def test_dnd_02_an_own_result_is_the_d20(game):
    await game.play(START, f"{ANA} con_save:5", COLD, "wait 1h")
    assert "the d20 that you kept" in (await game.play("ana: /roll result:21")).text
    assert "rolled 25 (d20 20, +5)" in (await game.play("ana: /roll result:20")).text


@editions
async def test_a_secret_is_not_named_in_an_open_roll(game, rules):
    await game.play(f"gm: /table start rules:{rules}", ANA, f"{COLD} secret:True")
    await game.play("dice 1", "wait 1h")
    assert (await game.facts())["characters"]["Ana"]["exhaustion"] == 1
    said = await game.play("ana: /check skill:Stealth", "ana: /log", "ana: /status")
    text = said.seen_by("ana").text
    assert "circumstances" in text
    assert "exhaustion" not in text.replace("exhaustion 0/6", "")


@editions
def test_dnd_07_damage_is_a_line_to_copy_and_is_totalled(rules):
    t = Tabletop(rules)
    ana = t.add("Ana", activity="resting")
    t.apply(ana, lambda c: hurt(c, 7, "fire"))
    assert t.story.endswith("**Ana**: takes `7 fire damage`")
    for wait, points, kind in (
        ("9h", 2, "fire"),
        ("1h", 3, "cold"),
        ("1h", 4, "fire"),
        ("1h", 1, "cold"),
    ):
        t.advance(wait)
        t.apply(ana, lambda c, points=points, kind=kind: hurt(c, points, kind))
    (line,) = tell(t.table, digest(t.entries), gm=False)
    assert line.endswith("takes `13 fire damage` and `4 cold damage` · heals 7 damage")
    lines = status(t.table, [ana.character], gm=False).lines
    assert "- Taken so far: `6 fire damage`, `4 cold damage`" in lines


async def test_fields_are_set_as_people_type_them(game):
    await game.play(START, "ana: /character create name:Ana")
    typed = {
        "Constitution": 14,
        "dex": 16,
        "Constitution save": "+5",
        "wis saving throw": -1,
        "stealth": 7,
        "armor": "heavy",
        "cold immunity": "yes",
        "fire resistance": "true",
        "vulnerable to acid": "yes",
        "hit points": 20,
    }
    await game.play(*(f'ana: /character set field:"{k}" value:{v}' for k, v in typed.items()))
    suggested = await game.play("ana: suggest /character set field:consti")
    assert "Constitution save" in suggested.text
    text = (await game.play("ana: /character show")).text
    for words in (
        "Dex 16, Con 14",
        "HP 20/20",
        "Saves: Con +5, Wis -1",
        "Skills: Stealth +7",
        "armour heavy",
        "Immunities: cold",
        "Resistances: fire",
        "Vulnerabilities: acid",
    ):
        assert words in text


async def test_dnd_01_a_check_has_no_dc_unless_one_is_given(game):
    await game.play(START, f"{ANA} con_save:5")
    said = await game.play("dice 3", "ana: /check skill:con")
    assert said.text == "Ana: rolled 5\nConstitution check: rolled 5 (d20 3, +2)"
    said = await game.play("dice 10", 'ana: /check skill:"con save" dc:15')
    assert said.text == "✅ Ana made it\nDC 15 Constitution save: rolled 15 (d20 10, +5)"
    said = await game.play("dice 10", "ana: /check skill:stealth modifier:4 dc:15")
    assert said.text == "❌ Ana failed\nDC 15 Stealth check: rolled 14 (d20 10, +4)"


async def test_rules_with_no_dcs_refuse_one(game):
    await game.play("gm: /table start rules:gurps3", "ana: /character create name:Ana")
    assert "have no DCs" in (await game.play("ana: /check skill:HT dc:10")).text


async def test_help_says_nothing_of_gurps(game):
    await game.play(START)
    text = (await game.play("gm: /help", "ana: /help")).text
    assert "the d20 that you kept" in text
    assert "gurps" not in text.lower()


async def test_a_modifier_is_not_taken_for_a_score(game):
    await game.play("gm: /table start rules:dnd5", "ana: /character create name:Ana")
    said = await game.play("ana: /character set field:Con value:+2")
    assert "not its modifier" in said.text
    assert (await game.facts())["characters"]["Ana"]["con"] == 10


async def test_open_damage_adds_up_though_a_secret_has_taken_the_hp_that_it_would(game):
    await game.play("""
        gm: /table start rules:dnd5 pace:manual
        ana: /character create name:Ana hp:8
        gm: /injure damage:6 who:Ana secret:true
    """)
    for before, after in ((8, 5), (5, 2)):
        said = await game.play("gm: /injure damage:3 who:Ana")
        assert said.public.text.endswith(f"Ana: HP {before} → {after}")
        assert f"HP {after}/8" in (await game.play("ana: /status")).text
    assert (await game.facts())["characters"]["Ana"]["hp"] == 0


async def test_an_npcs_check_with_no_dc_is_not_said_to_succeed(game):
    await game.play("gm: /table start rules:dnd5", "gm: /character create name:Thug npc:true")
    said = await game.play("gm: /check skill:Stealth who:Thug")
    assert "Thug: rolls (Stealth check)" in said.public.text
