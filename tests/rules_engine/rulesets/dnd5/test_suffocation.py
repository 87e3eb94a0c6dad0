import pytest

from rules_engine.rulesets.dnd5.exhaustion import exhaust
from rules_engine.rulesets.dnd5.exhaustion import level as levels
from rules_engine.rulesets.dnd5.hit_points import Damage, heal, hp
from tests.support.tabletop import Tabletop


@pytest.fixture(params=["dnd5", "dnd5-2014"])
def rules(request):
    return request.param


@pytest.fixture
def t(rules):
    return Tabletop(rules)


@pytest.mark.parametrize(("con", "breath"), [(14, 180), (10, 60), (9, 30), (1, 30)])
def test_dnd_18_breath_lasts_by_constitution(t, con, breath):
    ana = t.add(Con=con)
    t.start("air suffocate")
    t.advance(breath - 1)
    assert ana.labels == ["holding their breath"]
    t.advance(1)
    assert ana.labels == ["suffocating"]


def test_worked_case_5_in_2024_they_are_dead_at_216_s():
    t = Tabletop("dnd5")
    ana = t.add(Con=14)
    t.start("air suffocate")
    t.advance(215)
    assert (levels(ana.c), ana.c.alive) == (5, True)
    t.advance(1)
    assert not ana.c.alive


@pytest.mark.parametrize("earlier", [0, 2])
def test_worked_case_5_in_2024_air_removes_its_own_levels(earlier):
    t = Tabletop("dnd5")
    ana = t.add(Con=14)
    t.apply(ana, lambda c: exhaust(c, earlier, "cold"))
    t.start("air suffocate")
    t.advance(200)
    assert levels(ana.c) == earlier + 3
    t.leave(ana)
    assert levels(ana.c) == earlier


@pytest.mark.parametrize(("con", "at"), [(14, 198), (10, 72), (8, 42)])
def test_worked_case_5_in_2014_they_drop_to_0_hp(con, at):
    t = Tabletop("dnd5-2014")
    ana = t.add(Con=con, HP=20)
    t.start("air suffocate")
    t.advance(at - 1)
    assert hp(ana.c) == 20
    t.advance(1)
    assert (hp(ana.c), levels(ana.c), ana.c.conscious) == (0, 0, False)


def test_dnd_18_in_2014_nothing_heals_or_stabilises_until_they_breathe():
    t = Tabletop("dnd5-2014")
    ana = t.add(Con=14, HP=20)
    t.start("air suffocate")
    t.advance(198)
    t.apply(ana, lambda c: heal(c, 5, c.all(Damage)))
    assert hp(ana.c) == 0
    assert "stabilise with Medicine" not in ana.treatments
    t.leave(ana)
    assert "stabilise with Medicine" in ana.treatments
    t.apply(ana, lambda c: heal(c, 5, c.all(Damage)))
    assert hp(ana.c) == 5


def test_dnd_18_in_2014_a_sheet_with_no_hp_is_told_once():
    t = Tabletop("dnd5-2014")
    t.add(Con=14)
    t.start("air suffocate")
    t.advance("10m")
    assert t.told("DND-07") == ["drops to 0 HP roll death saves wherever you keep HP"]


def test_dnd_18_giving_the_command_again_is_no_fresh_breath(t):
    ana = t.add(Con=14)
    t.start("air suffocate")
    t.advance(100)
    t.start("air suffocate")
    assert ana.timers == {"expire": 80}


def test_dnd_18_with_no_breath_or_no_need_of_it(t):
    ana, bo = t.add(), t.add("Bo", needs_no_air="yes")
    t.start("air suffocate", breath="none")
    assert (ana.labels, bo.labels, bo.timers) == (["suffocating"], [], {})


async def test_dnd_18_the_gm_lets_them_reach_air(game, rules):
    said = await game.play(f"""
        gm: /table start rules:{rules}
        ana: /character create name:Ana con:14
        gm: /air suffocate who:Ana
    """)
    assert "Breath runs out in 3 min" in said.text
    assert "Ana: breathing again" in (await game.play("gm: click Reach air")).text
