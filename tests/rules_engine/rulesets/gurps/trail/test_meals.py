import pytest

from rules_engine import rulebook
from rules_engine.core.events import Marched
from rules_engine.game.actions import travel
from rules_engine.rulesets.gurps.common.fatigue import Fatigue
from tests.rules_engine.rulesets.gurps.trail.scenes import (
    every_edition,
    fix_the_air,
    halve_food,
    left,
    set_out,
    stock,
)
from tests.support.tabletop import Tabletop


def going_without(need, amount=0, rules="gurps4", named=None, **values):
    t = Tabletop(rules, seed=1)
    ana = t.add("Ana", named, **values)
    stock(t, need, amount)
    return t, ana


@every_edition
def test_basic_14_and_basic_15_worked_case_5(rules):
    t, ana = going_without("food", rules=rules, activity="resting")
    t.advance("479m")
    assert ana.fp == 10
    t.advance("1m")
    assert ana.fp == 9
    t.advance("40h")
    assert ana.fp == 4
    assert [f.needs(ana.c) for f in ana.c.all(Fatigue)] == ["a whole day of rest on full rations"]
    stock(t, "food", 1)
    t.advance("1439m")
    assert ana.fp == 4
    t.advance("1m")
    assert ana.fp == 7


def test_basic_14_half_meals_add_up():
    t, ana = going_without("food", 10, activity="resting")
    halve_food(t)
    t.advance("8h")
    assert ana.fp == 10
    t.advance("40h")
    assert ana.fp == 7


@every_edition
@pytest.mark.parametrize("need", ["food", "water"])
def test_basic_14_a_year_of_going_without_kills(rules, need):
    t, ana = going_without(need, rules=rules, HT=16, activity="resting")
    t.advance("365d")
    assert not ana.c.alive


def test_basic_15_getting_up_starts_the_day_over():
    t, ana = going_without("food", activity="resting")
    t.advance("1d")
    stock(t, "food", 10)
    t.advance("23h")
    ana.set(activity="normal").set(activity="resting")
    t.advance("23h")
    assert ana.fp == 7
    t.advance("1h")
    assert ana.fp == 10


def test_basic_15_a_short_meal_starts_the_day_over():
    t, ana = going_without("food", activity="resting")
    t.advance("1d")
    stock(t, "food", 0.9)
    t.advance("8h")
    stock(t, "food", 10)
    t.advance("23h")
    assert ana.fp == 7
    t.advance("1h")
    assert ana.fp == 10


def test_basic_15_someone_who_has_fainted_is_fed():
    t, ana = going_without("food", rules="gurps3")
    t.advance("80h")
    assert (ana.fp, ana.c.conscious) == (0, False)
    stock(t, "food", 10)
    t.advance("1d")
    assert (ana.fp, ana.c.conscious) == (3, True)


def test_basic_15_losses_heal_once_counting_stops():
    t, ana = going_without("food", activity="resting")
    t.advance("2d")
    t.act(lambda play: play.stage.end(play.table.running()[0]))
    t.advance("1d")
    assert ana.fp == 7


@every_edition
@pytest.mark.parametrize(
    ("quarts", "fp", "hp"), [(2, 10, 10), (1.9, 7, 10), (1, 7, 10), (0.9, 6, 9), (0, 6, 9)]
)
def test_basic_16_worked_case_6(rules, quarts, fp, hp):
    t, ana = going_without("water", quarts, rules)
    t.advance("1d")
    assert (ana.fp, ana.hp) == (fp, hp)


@pytest.mark.parametrize(("high", "quarts"), [(80, 2), (81, 3), (100, 3), (101, 5)])
def test_basic_16_heat_raises_the_need(high, quarts):
    t, _ = going_without("water", 10, activity="resting")
    fix_the_air(t, high)
    t.advance("1d")
    assert left(t, "water") == 10 - quarts


@pytest.mark.parametrize(("temperature", "lost"), [(90, 1), (91, 2), (121, 3)])
def test_basic_12_heat_adds_to_thirst_and_thin_air_does_not(temperature, lost):
    t, ana = going_without("water", activity="stationary")
    t.start("heat weather", temperature=f"{temperature}F")
    t.start("air thin", altitude="7000ft")
    t.advance("8h")
    assert ana.fp == 10 - lost


def test_basic_17_a_day_of_rest_with_water_restores_it_all():
    t, ana = going_without("water", activity="resting")
    t.advance("2d")
    stock(t, "water", 10)
    t.advance("1439m")
    assert ana.fp == 2
    t.advance("1m")
    assert ana.fp == 10


@pytest.mark.parametrize(
    ("trait", "level", "eaten"),
    [
        ("Doesn't Eat or Drink", "yes", 0),
        ("Reduced Consumption", 1, 2 / 3),
        ("Reduced Consumption", 2, 1 / 3),
        ("Reduced Consumption", 3, 1 / 20),
        ("Reduced Consumption", 4, 1 / 100),
        ("Increased Consumption", 2, 4),
    ],
)
def test_basic_24_traits_change_the_need(trait, level, eaten):
    t, ana = going_without("food", 10, named={trait: level})
    stock(t, "water", 10)
    t.advance("1d")
    assert (left(t, "food"), left(t, "water")) == pytest.approx((10 - eaten, 10 - 2 * eaten))
    assert ana.fp == 10


@every_edition
def test_a_careful_party_on_half_rations_limps_on(rules):
    t = Tabletop(rules, seed=1)
    party = [t.add(f"P{score}", HT=score, ST=score) for score in (9, 10, 12)]
    stock(t, "food", 200)
    halve_food(t)
    set_out(t)
    t.act(travel.go)
    days = "".join("m" if day.miles else "." for day in t.events(Marched))
    assert len(days) == 30
    assert "." in days
    assert "." * 7 not in days
    assert [hero.hp for hero in party] == [9, 10, 12]


@every_edition
def test_every_gurps_table_is_offered_the_rules_of_the_trail(rules):
    found = [rulebook.lookup(f"BASIC-{number}") for number in range(14, 27)]
    assert all(rules in rule.rulesets for rule in found)
