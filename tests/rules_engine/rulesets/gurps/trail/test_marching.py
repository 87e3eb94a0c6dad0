import pytest

from rules_engine.game.actions import travel
from rules_engine.rulesets.gurps.common.fatigue import overtire
from rules_engine.rulesets.gurps.common.scores import governing
from tests.rules_engine.rulesets.gurps.trail.scenes import (
    every_edition,
    fix_the_air,
    left,
    miles,
    set_out,
    stock,
)
from tests.support.tabletop import Tabletop


@every_edition
@pytest.mark.parametrize(
    ("terrain", "values", "expected"),
    [
        ("forest", {}, 16.7),
        ("plains", {}, 41.7),
        ("road", {"encumbrance": 2}, 20),
        ("road", {"encumbrance": 4, "Move": 4}, 6.7),
    ],
)
def test_basic_21_worked_case_8(rules, terrain, values, expected):
    t = Tabletop(rules)
    t.add("Ana", **values)
    set_out(t, terrain)
    t.advance("8h")
    assert round(miles(t), 1) == expected


@pytest.mark.parametrize(("terrain", "expected"), [("road", 12.5), ("snow", 5)])
def test_basic_21_falling_weather_halves_it_except_in_deep_snow(terrain, expected):
    t = Tabletop("gurps4", seed=1)
    t.add("Ana")
    fix_the_air(t, falling="rain")
    set_out(t, terrain)
    t.advance("6h")
    assert round(miles(t), 1) == expected


@every_edition
@pytest.mark.parametrize(("lost", "expected"), [(6, 5), (7, 2.5)])
def test_basic_21_fatigue_halves_move(rules, lost, expected):
    t = Tabletop(rules)
    ana = t.add("Ana", Move=6)
    t.apply(ana, lambda c: overtire(c, lost, "exertion"))
    set_out(t, caution="push")
    t.advance("1h")
    assert miles(t) == expected


def test_basic_21_hiking_is_rolled_unasked_once_a_day():
    t = Tabletop("gurps4", asking=True)
    ana = t.add("Ana", Hiking=12, Move=6)
    t.totals(12, 13)
    set_out(t)
    t.advance("4h")
    ana.set(activity="resting").set(activity="active")
    t.act(travel.go, 1)
    assert miles(t) == 48
    t.advance("8h")
    assert miles(t) == 48 + 40
    assert t.targets("BASIC-21") == [12, 12]
    assert governing("Hiking") == "HT"


def test_basic_22_riders_neither_roll_nor_tire():
    t = Tabletop("gurps4")
    ana = t.add("Ana", Hiking=12)
    set_out(t, speed="40mi")
    t.advance("4h")
    assert (ana.fp, t.rolls()) == (10, [])


@every_edition
def test_basic_22_the_cost_stands_and_comes_back_with_rest(rules):
    t = Tabletop(rules)
    ana = t.add("Ana", encumbrance=2)
    set_out(t)
    for wait, fp in [("1h", 7), ("7h", 7), ("30m", 10)]:
        t.advance(wait)
        assert ana.fp == fp


@pytest.mark.parametrize(
    ("temperature", "feet", "cost"), [(80, 0, 1), (81, 0, 2), (91, 0, 3), (80, 6000, 2)]
)
def test_basic_22_heat_and_thin_air_add_to_it(temperature, feet, cost):
    t = Tabletop("gurps4")
    ana = t.add("Ana")
    t.start("heat weather", temperature=f"{temperature}F")
    t.start("air thin", altitude=f"{feet}ft")
    set_out(t)
    t.advance("10m")
    assert ana.fp == 10 - cost


@every_edition
def test_basic_22_gives_way_to_other_losses(rules):
    t = Tabletop(rules)
    ana = t.add("Ana", encumbrance=4)
    set_out(t)
    for _ in range(6):
        t.apply(ana, lambda c: overtire(c, 1, "exertion"))
        assert (ana.fp, ana.hp, ana.afflictions) == (4, 10, [])
    t.apply(ana, lambda c: overtire(c, 1, "exertion"))
    assert (ana.fp, ana.afflictions) == (3, ["worn out"])


@pytest.mark.parametrize(
    ("skills", "target"),
    [
        ({}, 5),
        ({"Survival": 12}, 12),
        ({"Survival (Woodlands)": 13, "Survival (Desert)": 15}, 13),
        ({"Survival (Desert)": 15}, 12),
    ],
)
def test_basic_23_one_roll_a_day_against_what_suits(skills, target):
    t = Tabletop("gurps4")
    t.add("Ana", skills)
    stock(t, "food", 10)
    t.totals(target)
    set_out(t, "forest", forage=True)
    t.advance("9h")
    assert t.targets("BASIC-23") == [target]
    assert left(t, "food") == 10


def test_basic_23_five_rolls_on_a_day_given_to_it():
    t = Tabletop("gurps3")
    t.add("Ana", Survival=12)
    stock(t, "food", 10)
    t.totals(12, 13, 9, 9, 9)
    set_out(t, "forest", forage=True, hours=0)
    t.advance("9h")
    assert t.told("BASIC-23") == ["finds 4 meals"]
    assert left(t, "food") == 11
