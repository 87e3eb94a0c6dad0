"""A journey's forecast, against the rules' arithmetic and against real play."""

import random

import pytest
from pytest import approx

from rules_engine.core.throws import total_of
from rules_engine.dice import SeededDice, parse
from rules_engine.forecast import budget, prospect
from rules_engine.forecast.branching import Branching
from rules_engine.forecast.journey import Effort
from rules_engine.forecast.together import Together
from rules_engine.game.actions import travel
from rules_engine.journey.travel import Journey
from rules_engine.store import codec
from rules_engine.units import DAY
from tests.support.hazards import CASES, start
from tests.support.journeys import forecast_figures, played_figures, winter
from tests.support.tabletop import Tabletop


def walkers(rules="dnd5", count=2, **plan):
    t = Tabletop(rules, seed=0)
    for number in range(count):
        t.add(f"Hero {number}")
    t.act(travel.start, {"terrain": "road", **plan})
    return t


def test_each_future_gets_one_answer_and_each_answer_its_share():
    branching, shares = Branching(SeededDice(1)), {}
    everyone = (1 << 216) - 1
    for total in branching.each(everyone, lambda: branching.answer(total_of(parse("3d6")))):
        shares[total] = branching.futures
    assert sum(shares.values()) == everyone
    assert [shares[total].bit_count() for total in (3, 7, 10, 18)] == [1, 15, 27, 1]


def test_a_sure_thing_arrives_on_its_day_with_the_rest_of_its_food():
    t = walkers(distance="60mi", food="10 days")
    before, found = codec.encode(t.table), prospect(t.table)
    assert (found.all_arrive.value, found.someone_dies, found.reached) == (1, 0, None)
    assert found.day.low == found.day.high == 3, "24 miles a day"
    assert found.left["food"].typical == 2 * (10 - 2)
    assert found.all_arrive.margin < 0.05 and codec.encode(t.table) == before


def test_shared_water_that_runs_out_kills_them_all():
    """DND-25: a level a day from day 3, and six are death."""
    found = prospect(walkers(days=10, water="2 days").table)
    assert (found.all_arrive.value, found.someone_dies, found.runs_out) == (0, 1, {"water": 1})
    assert [odds.dead.typical // DAY for odds in found.odds] == [7, 7]


def test_the_slowest_member_sets_the_pace():
    """BASIC-21: Move 5 and heavy encumbrance leave Move 2, for 20 miles in 12 h."""
    t = walkers("gurps4", distance="30mi", days=1, hours=6)
    t.add("Mule", encumbrance=3)
    found = prospect(t.table)
    assert found.all_arrive.value == 0 and found.miles[-1].high == approx(10, abs=0.01)


def test_a_budget_costs_futures_before_it_costs_days():
    table = winter("gurps4", days=3)
    found = prospect(table, Effort(400, 6000, 1))
    assert budget.FEWEST <= found.futures < 400 and found.reached is None
    assert prospect(table, Effort(400, 100, 1)).reached < DAY


@pytest.mark.parametrize("rules", ["gurps4", "gurps3", "dnd5"])
def test_playing_apart_is_the_same_as_playing_the_whole_table(rules):
    """With one future, both ways meet the same throws in the same order."""
    table = winter(rules, days=2, food="1 day", forage="yes")
    table.characters = table.characters[3:]
    ends = []
    for apart in (True, False):
        crowd = Together(table, table.characters, 1, 5, apart=apart)
        crowd.play_until(table.now + 3 * DAY, 10**6)
        (party,) = crowd.record.ended
        ends.append(
            (
                party.at,
                party.state.conditions,
                {*filter(crowd.record.fated.get, crowd.record.fated)},
            )
        )
    assert ends[0] == ends[1]


@pytest.mark.parametrize(
    ("rules", "plan"),
    [
        ("dnd5", {"days": 1, "caution": "push", "hours": 16}),
        ("gurps4", {"days": 1, "distance": "40mi", "hours": 12, "climate": "peaks"}),
    ],
)
def test_it_agrees_with_real_play(rules, plan):
    table = winter(rules, **plan)
    expected, (played, _) = forecast_figures(prospect(table)), played_figures(table, 150)
    assert any(0.05 < chance < 0.95 for chance in expected.values())
    assert expected == approx({what: played[what] for what in expected}, abs=0.12)


@pytest.mark.parametrize(("rules", "command"), CASES)
def test_any_hazard_on_the_road_can_be_forecast(rules, command):
    rng = random.Random(command)
    t = walkers(rules, days=1, climate="temperate", food="1 day")
    start(t, command, rng, who="Hero 0", secret=rng.random() < 0.3)
    if t.table.backdrop(Journey):
        before, found = codec.encode(t.table), prospect(t.table, Effort(8, 250, 1))
        assert found.all_arrive.value <= 1 - found.someone_dies
        assert all(odds.dead.value <= odds.down.value for odds in found.odds)
        assert codec.encode(t.table) == before
