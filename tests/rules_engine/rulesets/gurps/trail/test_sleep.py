import pytest

from rules_engine.core.events import Changed
from rules_engine.game.actions import tables, travel
from tests.rules_engine.rulesets.gurps.trail.scenes import every_edition, set_out
from tests.support.tabletop import Tabletop


def watched(rules="gurps4", named=None, **values):
    t = Tabletop(rules)
    ana = t.add("Ana", named, **values)
    t.act(tables.configure, values={"track sleep": "yes"})
    return t, ana


def sleep(t, hero, duration):
    hero.set(activity="resting")
    t.advance(duration)
    hero.set(activity="normal")


def sleep_lost(t):
    return sum(e.before - e.after for e in t.events(Changed) if e.cause == "missed sleep")


@every_edition
def test_basic_18_and_basic_19_worked_case_7(rules):
    t, ana = watched(rules)
    for wait, fp in [("16h", 10), ("1m", 9), ("718m", 7), ("1m", 6)]:
        t.advance(wait)
        assert ana.fp == fp
    ana.set(activity="resting")
    for wait, fp in [("479m", 6), ("1m", 7), ("179m", 9), ("1m", 10)]:
        t.advance(wait)
        assert ana.fp == fp


@pytest.mark.parametrize(
    ("named", "slept", "day"),
    [
        ({}, "8h", 16),
        ({}, "465m", 16),
        ({}, "6h", 12),
        ({"Less Sleep": 2}, "6h", 18),
        ({"Extra Sleep": 1}, "8h", 13),
    ],
)
def test_basic_18_each_hour_missed_shortens_the_day_by_two(named, slept, day):
    t, ana = watched(named=named)
    t.advance("14h")
    sleep(t, ana, slept)
    t.advance(f"{day}h")
    assert ana.fp == 10
    t.advance("1m")
    assert ana.fp == 9


def test_basic_18_a_short_rest_neither_shortens_the_day_nor_renews_it():
    t, ana = watched()
    t.advance("2h")
    sleep(t, ana, "10m")
    t.advance("14h")
    assert ana.fp == 10
    t.advance("1m")
    assert ana.fp == 9


def test_basic_19_a_short_waking_does_not_break_the_night():
    t, ana = watched()
    t.advance("17h")
    sleep(t, ana, "4h")
    t.advance("10m")
    sleep(t, ana, "4h")
    assert ana.fp == 10


def test_basic_18_is_only_for_sleepers_and_only_when_tracked():
    t, ana = watched(named={"Doesn't Sleep": "yes"})
    ben = t.add("Ben", HT=10)
    t.advance("17h")
    t.act(tables.configure, values={"track sleep": "no"})
    t.advance("3d")
    assert (ana.fp, ben.fp) == (10, 9)
    sleep(t, ben, "8h")
    assert (ben.fp, ben.timers) == (10, {})


def test_basic_20_at_half_fp_the_idle_roll_every_two_hours():
    t, ana = watched(Will=12)
    t.totals(12, 13)
    t.advance("34h")
    assert ana.penalties == {"DX": -2, "IQ": -2}
    t.advance("2h")
    assert t.times("BASIC-20") == [34 * 3600, 36 * 3600]
    assert t.targets("BASIC-20") == [12, 12]
    assert not ana.c.conscious
    t.advance("8h")
    assert ana.afflictions == []


def test_basic_20_under_a_third_the_busy_roll_too():
    t, ana = watched(activity="active")
    t.totals(9, 9, 9)
    t.advance("42h")
    ana.set(activity="stationary")
    t.advance("1h")
    assert t.times("BASIC-20") == [hours * 3600 for hours in (42, 42.5, 43)]


@pytest.mark.parametrize("night", [False, True])
@pytest.mark.parametrize("wait", range(1, 25, 2))
def test_basic_18_an_ordinary_journey_costs_no_sleep(wait, night):
    t = Tabletop("gurps4")
    t.add("Ana")
    t.advance(f"{wait}h")
    set_out(t, days=4, night=night)
    t.act(travel.go)
    assert sleep_lost(t) == 0


@pytest.mark.parametrize(
    ("options", "bites"),
    [({"hours": 16}, False), ({"hours": 20}, True), ({"hours": 24, "speed": "100mi"}, False)],
)
def test_basic_18_long_marches_cost_sleep(options, bites):
    t = Tabletop("gurps4", seed=1)
    t.add("Ana")
    set_out(t, days=10, **options)
    t.act(travel.go)
    assert bool(sleep_lost(t)) == bites


async def test_basic_18_the_gm_turns_it_on_and_status_says_what_is_needed(game):
    said = await game.play("""
        gm: /table start rules:gurps4
        ana: /character create name:Ana
        gm: /table settings option:"track sleep" value:yes
        gm: /time advance duration:21h
        ana: /status
    """)
    assert "8 h of sleep" in said.text
    assert "short of sleep" in said.text
