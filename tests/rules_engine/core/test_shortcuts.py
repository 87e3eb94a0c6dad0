"""Passing a rule or a character by must give the same play as asking them all."""

import pytest

from rules_engine.core import Hazard, Subject
from rules_engine.game.actions import travel
from rules_engine.game.ticking import stage
from rules_engine.rulesets.gurps.cold.air import ColdAir
from tests.support.tabletop import Tabletop


def laden(rules, seed, method):
    t = Tabletop(rules, seed=seed, radiation=method)
    ana, _ = t.add("Ana", HT=14, HP=300), t.add("Ben", HT=9)
    t.add("Unit", Machine="yes", Electrical="yes")
    for number in range(3):
        t.start("radiation field", rate=f"{3 * number + 1} per day")
        t.start("poison apply", name=f"venom {number}", cycles="9", interval="1d", resistance="-6")
    t.start("poison contagion", name="ague", cycles="5", interval="1d")
    t.advance("3d")
    ana.set({"gear PF": 2})
    t.start("radiation dose", rads="60")
    t.advance("2d")
    t.end()
    t.advance("40d")
    return t.table, t.entries


@pytest.mark.parametrize("method", ["doses", "points"])
@pytest.mark.parametrize("rules", ["gurps3", "gurps4"])
@pytest.mark.parametrize("seed", range(3))
def test_self_contained_rules_miss_nothing(monkeypatch, rules, seed, method):
    quick = laden(rules, seed, method)
    monkeypatch.setattr(Subject, "stirred", property(lambda _: None, lambda *_: None))
    assert laden(rules, seed, method) == quick


def journey(rules, seed):
    t = Tabletop(rules, seed=seed)
    t.add("Ana", {"Temperature Tolerance": 2}, HT=12, clothing="arctic gear")
    t.add("Ben", HT=10, clothing="winter")
    climate = ("tundra", "steppe", "temperate")[seed]
    plan = {"terrain": "hills", "days": 6, "climate": climate, "month": "March", "camp": "tent"}
    t.act(travel.start, plan)
    t.act(travel.go)
    return [found.state.conditions for found in t.table.characters], t.entries


@pytest.mark.parametrize("rules", ["gurps3", "gurps4"])
@pytest.mark.parametrize("seed", range(3))
def test_those_whom_an_hours_air_does_not_wake_miss_nothing(monkeypatch, rules, seed):
    quick = journey(rules, seed)
    monkeypatch.setattr(ColdAir, "grade_for", Hazard.grade_for)
    assert journey(rules, seed) == quick


@pytest.mark.parametrize("rules", ["gurps3", "gurps4"])
def test_figures_kept_from_tick_to_tick_are_never_stale(monkeypatch, rules):
    quick = laden(rules, 0, "doses"), journey(rules, 0)
    monkeypatch.setattr(stage, "subject_for", lambda _: lambda *given: Subject(*given[:-1]))
    assert (laden(rules, 0, "doses"), journey(rules, 0)) == quick
