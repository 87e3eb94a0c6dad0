"""Saves, exhaustion, damage, dying and the long rest, in both editions."""

import random
from contextlib import suppress
from functools import partial

import pytest

from rules_engine.core import Subject
from rules_engine.errors import Refusal
from rules_engine.forecast.sandbox import Sandbox
from rules_engine.game import clock
from rules_engine.game.actions import camping
from rules_engine.game.actions.adjust import adjust
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.rulesets.dnd5 import rolls
from rules_engine.rulesets.dnd5.damage import drop_to_zero, hurt
from rules_engine.rulesets.dnd5.dying import Down, Dying
from rules_engine.rulesets.dnd5.exhaustion import Exhaustion, exhaust, level
from rules_engine.rulesets.dnd5.hit_points import Damage, damage_taken, has_hp, hp, max_hp
from rules_engine.rulesets.dnd5.sheet import CON
from rules_engine.units import HOUR
from tests.support.tabletop import Tabletop

NEW, OLD = EDITIONS = "dnd5", "dnd5-2014"


@pytest.fixture(params=EDITIONS)
def rules(request):
    return request.param


@pytest.fixture
def t(rules):
    return Tabletop(rules)


def hit(t, hero, points, kind="fire"):
    t.apply(hero, lambda c: hurt(c, points, kind))


def tire(t, hero, levels, cause="cold"):
    t.apply(hero, lambda c: exhaust(c, levels, cause))


def gm_adjusts(t, field, value=None, change=None):
    t.act(adjust, "Ana", field, value, change)


def dying(t):
    ana = t.add("Ana", HP=10)
    hit(t, ana, 10)
    return ana


def believed(t, hero):
    return Onlooker(t.table, gm=False).look(hero.character)


def secret(t):
    """Start a secret hazard that does nothing, and give a way to act on Ana for it."""
    t.start("cold weather", temperature="50F", secret=True)
    number = t.table.hazards[-1].number
    return lambda change: t.act(
        lambda play: play.stage.apply(play.table.characters[0], change, number)
    )


def hold(monkeypatch, held):
    monkeypatch.setattr(Subject, "blocked", lambda _, loss: "water" if held(loss) else "")


@pytest.mark.parametrize(("score", "bonus"), [(1, -5), (9, -1), (10, 0), (11, 0), (14, 2)])
def test_dnd_01_a_save_succeeds_on_the_dc(t, score, bonus):
    ana = t.add("Ana", Con=score)
    t.start("cold weather", temperature="-10F")
    t.dice(10 - bonus, 9 - bonus)
    t.advance("2h")
    assert [(r.total, r.success) for r in t.rolls()] == [(10, True), (9, False)]
    assert ana.exhaustion == 1


@pytest.mark.parametrize(("bonus", "dc", "face", "success"), [(0, 21, 20, False), (9, 10, 1, True)])
def test_dnd_01_a_natural_1_or_20_is_nothing_special(t, bonus, dc, face, success):
    ana = t.add("Ana", Con_save=bonus)
    t.dice(face)
    assert t.apply(ana, lambda c: rolls.roll(c, rolls.save(c, "", CON, dc))).success is success


@pytest.mark.parametrize(("ups", "downs", "kept"), [(1, 0, 15), (0, 1, 4), (2, 1, 4), (1, 2, 4)])
def test_dnd_02_advantage_and_disadvantage(t, ups, downs, kept):
    mods = [rolls.advantage("", "luck")] * ups + [rolls.disadvantage("", "mud")] * downs
    t.dice(4, 15)
    rolled = t.apply(t.add(), lambda c: rolls.roll(c, rolls.save(c, "", CON, 10, *mods)))
    assert (rolled.total, len(rolled.faces)) == (kept, 1 if ups and downs else 2)


def test_dnd_03_six_levels_from_any_causes_are_death(t):
    ana = t.add()
    tire(t, ana, 2)
    tire(t, ana, 3, "a forced march")
    assert ana.alive
    assert ana.labels == ["exhaustion from cold", "exhaustion from a forced march"]
    tire(t, ana, 1, "a forced march")
    assert not ana.alive


@pytest.mark.parametrize("levels", range(1, 6))
def test_dnd_04_and_05_what_each_level_does(t, rules, levels):
    ana = t.add("Ana", HP=21)
    tire(t, ana, levels)
    save, check = rolls.save(ana.c, "", CON, 10), rolls.check(ana.c, "", "Athletics", 10)
    if rules == NEW:
        assert (save.bonus, check.bonus, save.dice, ana.hp) == (-2 * levels, -2 * levels, "", 21)
        assert ana.penalties["ft of speed"] == -5 * levels
    else:
        assert (save.bonus, check.dice, save.dice) == (0, "2d20kl1", "2d20kl1" * (levels >= 3))
        assert ana.hp == max_hp(ana.c) == (10 if levels >= 4 else 21)
        assert ("half speed" in ana.penalties) == (2 <= levels < 5)
        assert ("speed 0" in ana.penalties) == (levels == 5)


def test_dnd_05_a_rest_heals_wounds_up_to_the_halved_maximum():
    t = Tabletop(OLD)
    ana = t.add("Ana", HP=20)
    tire(t, ana, 5)
    hit(t, ana, 3)
    t.act(camping.camp)
    t.advance("8h")
    assert (ana.exhaustion, ana.hp) == (4, 10)
    assert "fire damage" not in ana.labels
    t.advance("24h")
    assert (ana.exhaustion, ana.hp) == (3, 20)


@pytest.mark.parametrize(
    ("guard", "lost"), [("no", 7), ("yes", 3), ("immune", 0), ("vulnerable", 14)]
)
def test_dnd_06_resistance_is_to_one_type(t, guard, lost):
    ana = t.add("Ana", HP=30, fire_resistance=guard)
    hit(t, ana, 7)
    hit(t, ana, 2, "acid")
    assert ana.hp == 30 - lost - 2


def test_dnd_07_without_hp_damage_is_totalled_and_drops_nobody(t):
    ana = t.add(npc=True)
    for points, kind in (300, "fire"), (4, "acid"), (5, "fire"):
        hit(t, ana, points, kind)
    assert {d.kind: d.points for d in ana.c.all(Damage)} == {"fire": 305, "acid": 4}
    assert ana.conscious


@pytest.mark.parametrize(
    ("points", "npc", "conscious", "alive"),
    [
        (9, False, True, True),
        (10, False, False, True),
        (19, False, False, True),
        (20, False, False, False),
        (9, True, True, True),
        (10, True, False, False),
    ],
)
def test_dnd_07_at_0_hp(t, points, npc, conscious, alive):
    ana = t.add("Ana", npc=npc, HP=10)
    hit(t, ana, points)
    assert (ana.conscious, ana.alive) == (conscious, alive)


def test_dnd_07_an_unclaimed_character_is_no_npc(t):
    ana = t.add("Ana", npc=True, HP=10)
    ana.character.unclaimed = True
    t.apply(ana, lambda c: drop_to_zero(c, "suffocation"))
    assert (ana.alive, ana.afflictions) == (True, ["unconscious", "dying"])


def test_dnd_07_beliefs_and_forecasts_can_tell_an_npc(t):
    orc, ana = t.add("Orc", npc=True), t.add("Ana")
    secret(t)
    assert (believed(t, orc).is_npc, believed(t, ana).is_npc) == (True, False)
    one, two = (Sandbox(t.table, h.character, HOUR) for h in (orc, ana))
    assert (one.character.is_npc, two.character.is_npc) == (True, False)
    assert not one.is_like(two)


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ((10, 9, 10, 9), (True, 0, True)),
        ((10, 9, 10, 9, 9), (False, 0, True)),
        ((1,), (True, 0, True)),
        ((1, 9), (False, 0, True)),
        ((9, 9, 20), (True, 1, False)),
    ],
)
def test_dnd_08_death_saves(t, faces, outcome):
    ana = dying(t)
    t.dice(*faces)
    t.advance(6 * len(faces))
    assert (ana.alive, ana.hp, "dying" in ana.afflictions) == outcome


def test_dnd_08_exhaustion_bears_on_death_saves(t, rules):
    ana = dying(t)
    tire(t, ana, 3)
    terms = ana.terms("death_save")
    assert (terms.bonus, terms.dice) == ((-6, "") if rules == NEW else (0, "2d20kl1"))


def test_dnd_08_three_successes_are_stable_until_hurt(t):
    ana = dying(t)
    t.dice(10, 9, 10, 10, 2)
    t.advance(24)
    assert (ana.afflictions, ana.timers) == (["unconscious"], {"come_round": 2 * HOUR})
    hit(t, ana, 1)
    saves = ana.c.find(Dying)
    assert (saves.successes, saves.failures, ana.timers) == (0, 1, {"death_save": 6})


@pytest.mark.parametrize(("face", "stable"), [(7, False), (8, True)])
def test_dnd_09_stabilising_is_dc_10_medicine(t, face, stable):
    ana, ben = dying(t), t.add("Ben", Wis=14)
    t.dice(face, 1)
    t.treat(ana, "stabilise with Medicine", ben)
    assert ("dying" not in ana.afflictions) is stable


def test_dnd_09_a_kit_takes_no_roll_and_1_hp_comes_after_1d4_hours(t):
    ana, ben = dying(t), t.add("Ben")
    t.dice(3)
    t.treat(ana, "stabilise with a healer's kit", ben)
    t.advance(3 * HOUR - 1)
    assert not ana.conscious
    t.advance(1)
    assert (ana.hp, ana.conscious, t.rolls()) == (1, True, [])


def test_dnd_09_ending_dying_by_hand_makes_them_stable(t):
    ana = dying(t)
    t.dice(2)
    gm_adjusts(t, "dying")
    assert (ana.hp, ana.timers) == (0, {"come_round": 2 * HOUR})


def test_dnd_10_a_long_rest_is_8_hours_and_the_next_ends_a_day_later(t):
    ana = t.add("Ana", HP=10)
    tire(t, ana, 3)
    hit(t, ana, 9)
    t.act(camping.camp)
    for wait, after in (8 * HOUR - 1, (3, 1)), (1, (2, 10)), (24 * HOUR - 1, (2, 10)), (1, (1, 10)):
        t.advance(wait)
        assert (ana.exhaustion, ana.hp) == after


@pytest.mark.parametrize("by_damage", [True, False])
def test_dnd_10_damage_or_travel_restarts_the_count(t, by_damage):
    ana = t.add()
    tire(t, ana, 1)
    t.act(camping.camp)
    t.advance("7h")
    if by_damage:
        hit(t, ana, 1)
    else:
        t.act(camping.march)
        t.act(camping.camp)
    t.advance(8 * HOUR - 1)
    assert ana.exhaustion == 1
    t.advance(1)
    assert ana.exhaustion == 0


def test_dnd_10_a_rest_begins_only_with_1_hp(t):
    ana = dying(t)
    t.dice(2)
    gm_adjusts(t, "dying")
    t.act(camping.camp)
    t.advance(10 * HOUR - 1)
    assert ana.hp == 1
    t.advance(1)
    assert ana.hp == 10


def test_dnd_10_a_level_gained_during_the_rest_goes_at_its_end(t):
    ana = t.add()
    t.act(camping.camp)
    t.advance("5h")
    tire(t, ana, 1)
    t.advance("3h")
    assert ana.exhaustion == 0


def test_dnd_10_neither_rest_nor_healing_removes_a_level_that_is_held(t, monkeypatch):
    hold(monkeypatch, lambda loss: isinstance(loss, Exhaustion) and loss.cause == "thirst")
    ana = t.add()
    tire(t, ana, 1, "thirst")
    tire(t, ana, 1, "cold")
    t.act(camping.camp)
    for wait in "8h", "24h":
        t.advance(wait)
        assert ana.labels == ["exhaustion from thirst"]
    with pytest.raises(Refusal):
        gm_adjusts(t, "exhaustion", change=-1)
    gm_adjusts(t, "exhaustion from thirst")
    assert ana.exhaustion == 0


def test_dnd_10_a_healthy_camp_says_nothing_and_falls_idle(t):
    ana = t.add("Ana", HP=10)
    t.act(camping.camp)
    t.entries.clear()
    t.advance("24h")
    assert not [entry for entry in t.entries if entry.character and entry.events]
    assert clock.next_due(t.table) is None
    tire(t, ana, 1)
    t.advance("8h")
    assert ana.exhaustion == 0


@pytest.mark.parametrize(("shelter", "left"), [("tent", 1), ("warm", 0)])
def test_dnd_11_a_rest_may_need_warm_shelter(rules, shelter, left):
    t = Tabletop(rules, **{"rest needs warm shelter": "yes"})
    tire(t, ana := t.add(), 1)
    t.act(camping.camp, shelter)
    t.advance("8h")
    assert ana.exhaustion == left


def test_dnd_11_a_rest_may_take_7_days(rules):
    t = Tabletop(rules, **{"rest takes a week": "yes"})
    tire(t, ana := t.add(), 1)
    t.act(camping.camp)
    t.advance(7 * 24 * HOUR - 1)
    assert ana.exhaustion == 1
    t.advance(1)
    assert ana.exhaustion == 0


@pytest.mark.parametrize("maximum", [0, 10])
def test_dnd_12_adjusting_exhaustion(t, maximum):
    ana = t.add("Ana", HP=maximum)
    steps = (None, 1, 1), (None, 2, 3), (None, -1, 2), ("5", None, 5), ("0", None, 0)
    for value, change, levels in steps:
        gm_adjusts(t, "exhaustion", value, change)
        assert ana.exhaustion == levels
    gm_adjusts(t, "exhaustion", "9")
    assert (ana.exhaustion, ana.alive) == (6, False)


def test_dnd_12_adjusting_hp(t):
    ana = t.add("Ana", HP=10)
    steps = (None, -3, 7), ("2", None, 2), ("0", None, 0), (None, 4, 4), (None, 50, 10)
    for value, change, left in steps:
        gm_adjusts(t, "HP", value, change)
        assert (ana.hp, ana.conscious) == (left, left > 0)


def test_dnd_12_without_hp_it_is_the_damage_that_is_adjusted(t):
    ana = t.add()
    hit(t, ana, 8)
    for change in 5, -5:
        with pytest.raises(Refusal, match="does not keep Ana's HP"):
            gm_adjusts(t, "HP", change=change)
    gm_adjusts(t, "damage", change=-5)
    assert ana.damage == 3
    gm_adjusts(t, "HP", "20")
    assert ana.hp == 17


@pytest.mark.parametrize(("maximum", "left"), [(31, 1), (30, 1), (10, 1), (40, 10)])
def test_dnd_07_giving_a_damaged_sheet_hp_drops_nobody(t, maximum, left):
    ana = t.add()
    hit(t, ana, 30)
    ana.set(HP=maximum)
    assert (ana.hp, ana.conscious) == (left, True)
    gm_adjusts(t, "HP", change=2)
    assert ana.hp == left + 2


def test_dnd_07_taking_hp_off_a_sheet_ends_dying(t):
    ana = dying(t).set(HP=0)
    assert (ana.afflictions, ana.timers, ana.damage) == ([], {}, 10)


@pytest.mark.parametrize("blows", [(20,), (10, 1, 1, 1)])
@pytest.mark.parametrize("npc", [False, True])
def test_the_revived_have_1_hp(t, blows, npc):
    ana = t.add("Ana", npc=npc, HP=10)
    for points in blows:
        hit(t, ana, points)
    assert not ana.alive
    gm_adjusts(t, "alive", "yes")
    assert (ana.hp, ana.conscious, ana.afflictions) == (1, True, [])


def test_those_revived_from_exhaustion_have_five_levels(t):
    tire(t, ana := t.add(), 6)
    gm_adjusts(t, "alive", "yes")
    assert (ana.alive, ana.exhaustion) == (True, 5)


def test_waking_the_dying_gives_them_1_hp(t):
    ana = dying(t)
    gm_adjusts(t, "conscious", "yes")
    assert (ana.hp, ana.afflictions, ana.timers) == (1, [], {})


def test_secret_levels_do_not_show_in_a_halved_maximum():
    t = Tabletop(OLD)
    ana = t.add("Ana", HP=20)
    secret(t)(lambda c: exhaust(c, 3, "a curse"))
    tire(t, ana, 1)
    assert (ana.hp, hp(believed(t, ana)), level(believed(t, ana))) == (10, 20, 1)


def test_a_rest_mends_secret_harm_unseen(t):
    ana = t.add("Ana", HP=20)
    in_secret = secret(t)
    t.act(camping.camp)
    t.advance("24h")
    t.entries.clear()
    in_secret(lambda c: (exhaust(c, 1, "a curse"), hurt(c, 5, "poison")))
    assert not believed(t, ana).timers
    t.advance("8h")
    assert (ana.hp, ana.exhaustion, believed(t, ana).timers) == (20, 0, [])
    assert not [e for e in t.entries if e.character and e.events and not e.secret]


@pytest.mark.parametrize("seed", range(8))
def test_whatever_happens_the_sheet_makes_sense(rules, seed):
    rng, t = random.Random(seed), Tabletop(rules, seed=seed)
    ana = t.add("Ana", npc=seed == 0, HP=12)
    in_secret = secret(t)
    deeds = [
        lambda: hit(t, ana, rng.randint(1, 13)),
        lambda: tire(t, ana, rng.randint(1, 2)),
        lambda: in_secret(partial(hurt, points=rng.randint(1, 13), kind="poison")),
        lambda: in_secret(partial(exhaust, levels=1, cause="a curse")),
        lambda: ana.set(HP=rng.choice([0, 1, 5, 12, 30])),
        lambda: gm_adjusts(t, rng.choice(["HP", "exhaustion"]), change=rng.randint(-3, 3)),
        lambda: gm_adjusts(t, rng.choice(["alive", "alive", "conscious"]), "yes"),
        lambda: t.act(rng.choice([camping.camp, camping.march])),
        lambda: t.advance(rng.choice([6, 60, 9 * HOUR])),
    ]
    for _ in range(80):
        with suppress(Refusal):
            rng.choice(deeds)()
        for c in ana.c, believed(t, ana):
            assert level(c) <= (5 if c.alive else 6)
            if c.alive:
                assert bool(c.find(Down)) == (has_hp(c) and not hp(c))
                assert hp(c) <= max_hp(c)
                assert c.timers if c.find(Down) else not c.find(Dying)
        if ana.alive and has_hp(ana.c):
            assert hp(ana.c) + damage_taken(ana.c) == ana.c.values["dnd5.HP"]


async def test_one_failure_is_one_level_and_one_night_rests_everyone(game, rules):
    await game.play(f"""
        gm: /table start rules:{rules} pace:manual
        ana: /character create name:Ana con:14 hp:10
        ben: /character create name:Ben
        gm: /cold weather temperature:-10F
        gm: /time advance duration:1h
        ana: /roll result:7
        ben: /roll result:9
        ben: /adjust field:exhaustion change:1
        gm: /adjust who:Ana field:HP change:-4
    """)
    party = (await game.facts())["characters"]
    assert (party["Ana"]["exhaustion"], party["Ben"]["exhaustion"]) == (1, 2)
    said = await game.play("""
        gm: /hazard end
        gm: /camp
        gm: /time advance duration:8h
    """)
    facts = await game.facts()
    ana, ben = facts["characters"].values()
    assert (facts["clock_s"], ana["exhaustion"], ana["hp"], ben["exhaustion"]) == (
        9 * HOUR,
        0,
        10,
        1,
    )
    assert "finishes a long rest" in said.text
