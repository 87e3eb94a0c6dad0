import pytest

from rules_engine.core.throws import total_of
from rules_engine.dice import SeededDice, parse
from rules_engine.forecast import forecast
from rules_engine.forecast.shares import Dealer
from rules_engine.store import codec
from rules_engine.units import DAY, HOUR, MINUTE, YEAR
from tests.support.hazards import CASES, scene
from tests.support.tabletop import Tabletop


def test_a_group_gets_each_total_in_proportion_to_its_odds():
    shares = Dealer(SeededDice(1)).share(total_of(parse("3d6")), 216, 0)
    assert [shares[total] for total in (3, 7, 10, 18)] == [1, 15, 27, 1]


@pytest.mark.parametrize(
    ("dice", "mean"), [("1d6-4", -0.5), ("1d4!", 10 / 3), ("2d6kh1", 161 / 36)]
)
def test_lone_futures_get_fair_dice(dice, mean):
    dealer = Dealer(SeededDice(2))
    totals = [total for _ in range(6000) for total in dealer.share(total_of(parse(dice)), 1, 0)]
    assert sum(totals) / len(totals) == pytest.approx(mean, abs=0.1)


@pytest.mark.parametrize(("rules", "command"), CASES)
def test_every_hazard_can_be_forecast_and_the_table_is_untouched(rules, command):
    t, _, _ = scene(rules, command, 0)
    before = codec.encode(t.table)
    for odds in forecast(t.table, t.table.characters, 6 * HOUR, work=300).odds:
        assert 0 <= odds.dead.value <= odds.down.value <= 1
    assert codec.encode(t.table) == before


def test_a_certain_end_comes_at_its_time():
    """CORE-37, CORE-38, CORE-39: breath for 10 s, FP 0 at 20 s, dead at 260 s."""
    t = Tabletop()
    t.add()
    t.start("air suffocate", exertion="heavy")
    (odds,) = forecast(t.table, t.table.characters, HOUR).odds
    assert (odds.down.curve, odds.dead.curve) == (((20, 1.0),), ((260, 1.0),))


def test_a_hazard_that_ends_stops_doing_harm():
    t = Tabletop()
    t.add()
    t.start("air suffocate", exertion="heavy", duration="1m")
    (odds,) = forecast(t.table, t.table.characters, DAY).odds
    assert (odds.down.value, odds.dead.value) == (1, 0)


def test_lasting_harm_counts_when_it_falls_within_the_horizon():
    """COLD-38: moderate frostbite costs a digit on a failed roll against HT+2, after HT/2 days."""
    t = Tabletop()
    t.add()
    t.start("cold weather", temperature="20F", duration="30m")
    t.totals(15), t.dice(5, 1)
    t.advance(30 * MINUTE)
    assert forecast(t.table, t.table.characters, 4 * DAY).odds[0].maimed.value == 0
    maimed = forecast(t.table, t.table.characters, 5 * DAY).odds[0].maimed
    assert maimed.value == pytest.approx(56 / 216, abs=0.01)


def test_characters_who_stand_alike_share_one_forecast():
    t = Tabletop()
    t.add("A"), t.add("B", HT=14), t.add("C")
    t.start("cold weather", temperature="0F")
    names = [odds.names for odds in forecast(t.table, t.table.characters, HOUR).odds]
    assert names == [("A", "C"), ("B",)]


def test_the_work_cap_widens_the_margin_and_then_shortens_the_view():
    t = Tabletop()
    t.add(HT=11)
    t.start("cold weather", temperature="-20F")
    (thin,) = forecast(t.table, t.table.characters, 8 * HOUR, work=3000).odds
    assert thin.reached == 8 * HOUR and thin.futures < 200 and thin.dead.margin > 0.03
    (short,) = forecast(t.table, t.table.characters, YEAR, work=200).odds
    assert 0 < short.reached < 8 * HOUR
