"""Volcanoes."""

import pytest

from bot.render.log import log_line
from rules_engine.rulesets.gurps.burns.degrees import degree
from rules_engine.rulesets.gurps.common.wounds import damage
from rules_engine.units import MINUTE
from tests.support.tabletop import Tabletop


def caught_in(command, sheet=None, **options):
    t = Tabletop()
    ana = t.add("Ana", sheet)
    t.start(f"volcano {command}", **options)
    return t, ana


def test_volc_02_lava_burns_each_part_separately():
    """VOLC-02; worked case 10."""
    t, ana = caught_in("lava", location="both feet")
    t.dice(2, 5)
    t.turn()
    assert (ana.hp, degree(ana.c, "left foot"), degree(ana.c, "right foot")) == (3, 2, 3)
    assert "7 damage (1d6, twice)" in t.story
    assert "Right foot damage 1d6: 5." in "\n".join(log_line(t.table, e) for e in t.entries)


@pytest.mark.parametrize(("bare", "dice"), [("no", "1d6-5"), ("yes", "1d6-4")])
def test_volc_03_hardened_lava_is_part_of_a_turn_in_ordinary_flames(bare, dice):
    t, _ = caught_in("crust", {"bare legs": bare})
    t.dice(1)
    t.turn()
    assert [thrown.expression for thrown in t.thrown("FIRE-28")] == [dice]


def test_volc_04_a_pool_of_lava_does_eight_dice_a_turn():
    t, ana = caught_in("pool", {"HP": 50, "DR": 4})
    t.dice(*[2] * 16)
    t.turn(2)
    assert ana.hp == 50 - 2 * 12


def test_volc_05_mud_is_boiling_water():
    t, ana = caught_in("flow")
    t.dice(2, 3, 4)
    t.turn(2)
    t.end()
    t.start("volcano spatter", location="head")
    assert (damage(ana.c, "burn", "torso"), damage(ana.c, "burn", "head")) == (5, 4)


def test_volc_06_an_eruption_burns_concusses_and_threatens_the_lungs():
    t = Tabletop()
    ana = t.add(HT=14, DR=1)
    t.dice(4, 1, 2)
    t.totals(15)
    t.dice(1, 1)
    t.start("volcano eruption", extra=1)
    assert [damage(ana.c, cause) for cause in ("burn", "concussion", "lung")] == [3, 2, 2]


@pytest.mark.parametrize(("shelter", "lost"), [("none", 3), ("tent", 0)])
def test_volc_07_hot_ash_burns_the_exposed_through_their_armour(shelter, lost):
    t, ana = caught_in("ash", {"DR": 5, "Doesn't Breathe": "yes", "shelter": shelter}, hot="yes")
    t.advance("3m")
    assert (damage(ana.c, "burn", "torso"), t.rolls()) == (lost, [])


def test_volc_08_ash_is_darkness_to_all_but_dark_vision():
    assert caught_in("ash")[1].penalties == {"Vision": -9}
    assert caught_in("ash", vision=-10)[1].penalties == {"Vision": -10}
    assert caught_in("ash", {"Dark Vision": "yes"})[1].penalties == {}


def test_ash_makes_them_cough_until_a_success_or_clean_air():
    """VOLC-09."""
    t, ana = caught_in("ash")
    for total, penalty in ((11, -2), (10, None), (11, -2)):
        t.totals(total)
        t.advance("1m")
        assert ana.penalties.get("DX") == penalty
    t.leave(ana)
    assert (t.targets("VOLC-09"), ana.penalties) == ([10] * 3, {})


@pytest.mark.parametrize(
    ("gear", "minutes"), [({"rag over the mouth": "yes"}, 10), ({"breathing gear": "gas mask"}, 30)]
)
def test_volc_10_a_rag_or_mask_works_until_it_clogs(gear, minutes):
    t, ana = caught_in("ash", gear)
    t.totals(11)
    t.advance((minutes + 1) * MINUTE)
    assert t.times("VOLC-09") == [(minutes + 1) * MINUTE]
    t.treat(ana, "change")
    assert ana.timers == {"expire": minutes * MINUTE} and "DX" not in ana.penalties


def test_volc_12_the_crater_is_hot_weather_at_minus_twelve():
    _, ana = caught_in("crater", {"HT": 14})
    assert (ana.terms("heat_roll").target, ana.timers["heat_roll"]) == (2, 30 * MINUTE)


def test_volc_13_volcanic_gas_is_toxic_even_near_the_ground():
    t, ana = caught_in("gas", {"staying low": "yes"})
    t.totals(9)
    t.advance("1m")
    assert (t.targets("CORE-50"), ana.hp) == ([8], 8)


def test_putting_oneself_out_is_no_way_out_of_a_lava_pool():
    """VOLC-04, EXT-21."""
    t = Tabletop()
    ana = t.add()
    t.start("volcano pool")
    t.start("fire ignite")
    t.treat(ana, "plunge")
    assert "sear" in ana.timers
