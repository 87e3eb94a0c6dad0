"""Supplies, weather and journeys when a party splits and joins again."""

import random
from copy import deepcopy

import pytest

from rules_engine.core.common import ACTIVITY, SHELTER
from rules_engine.core.condition import die
from rules_engine.game.actions import parties, supplies, travel, undo
from rules_engine.game.archive import checks
from rules_engine.game.play import Deed
from rules_engine.game.sight.larder import stock_of
from rules_engine.journey.progress import Progress
from rules_engine.journey.supplies import NEEDS, UNIT
from rules_engine.journey.travel import Journey
from rules_engine.journey.weather import Weather
from tests.support.expedition import across, carried, party, restored, set_out, split
from tests.support.tabletop import Hero


def miles(t):
    progress = next(r for r in t.table.party.state.conditions if isinstance(r, Progress))
    return progress.miles(t.table.now)


def test_a_split_divides_by_living_head_and_both_sides_have_the_river():
    t = party("Ana", "Ben", "Cy", "Di", food="30 rations", water="plenty")
    t.apply(Hero(t, "Di"), lambda c: die(c, "a fall"))
    thread = split(t, "Ana, Di")
    assert (carried(t), carried(thread)) == (20, 10)
    assert stock_of(t.table, "water").plenty and stock_of(thread.table, "water").plenty


def test_an_empty_split_takes_nothing_and_the_last_to_move_takes_all():
    t = party("Ana", food="7 rations")
    thread = split(t, None)
    assert (carried(t), carried(thread)) == (7, 0)
    across(t, thread, parties.move, "Ana")
    assert (carried(t), carried(thread)) == (0, 7)


def test_a_table_with_nobody_left_still_hands_over_its_supplies():
    here, there = party(food="7 rations"), party("Ben", number=2)
    across(here, there, parties.merge)
    there.advance("1d")
    assert carried(there) == 6 and "will now be counted here" in there.story


def test_a_river_does_not_go_to_a_table_that_counts_its_water():
    here, there = party("Ana", water="plenty"), party("Ben", number=2, water="16 quarts")
    across(here, there, parties.move, "Ana")
    there.advance("1d")
    assert carried(there, "water") == 8


@pytest.mark.parametrize("stocks", [{}, {"water": "plenty"}, {"food": "0"}])
def test_hunger_and_a_ration_of_ones_own_go_along(stocks):
    here, there = party("Ana", "Ben", food="23 rations"), party("Cy", number=2, **stocks)
    here.act(supplies.ration, {"food": "half"}, "Ana")
    here.advance("2d")
    across(here, there, parties.move, "Ana")
    assert Hero(there, "Ana").afflictions == ["hungry"]
    there.advance("2d")
    assert carried(there) == 10 - 2 * 1.5


@pytest.mark.parametrize("rules", ["simple", "dnd5", "gurps4"])
def test_both_halves_march_on_under_the_same_sky(rules):
    t = set_out(party("Ana", "Ben", rules=rules, food="9 days"), "deep desert", speed="24mi")
    t.advance("1h")
    thread = split(t, "Ben")
    records = [sorted(r.hazard.command for r in x.table.hazards) for x in (t, thread)]
    assert records[0] == records[1]
    for each in (t, thread):
        each.advance("20m")
        checks.check(each.table)
    assert miles(t) == miles(thread) == 4
    assert t.table.backdrop(Weather).air == thread.table.backdrop(Weather).air
    across(thread, t, parties.merge)
    checks.check(t.table)
    assert Hero(t, "Ben").c.exposed == Hero(t, "Ana").c.exposed


def test_a_journey_that_everyone_has_left_goes_no_further():
    t = set_out(party("Ana"))
    t.advance("1h")
    split(t, "Ana")
    t.advance("2h")
    assert miles(t) == 3


@pytest.mark.parametrize("wait", ["1h", "12h"])
def test_whoever_leaves_a_journey_neither_marches_nor_camps(wait):
    here, there = set_out(party("Ana", "Ben")), party(number=2)
    here.advance(wait)
    across(here, there, parties.move, "Ana")
    c = Hero(there, "Ana").c
    assert (c[ACTIVITY], c[SHELTER], c.exposed) == (ACTIVITY.default, SHELTER.default, ())
    assert not there.table.backdrop(Journey)


def test_someone_from_a_camp_falls_in_with_a_march():
    here, there = set_out(party("Ana")), set_out(party("Ben", number=2))
    here.advance("12h")
    across(here, there, parties.merge)
    c = Hero(there, "Ana").c
    assert (c[ACTIVITY], c[SHELTER]) == ("active", "none")


def totals(tables):
    stocks = [[stock_of(t.table, need) for t in tables] for need in NEEDS]
    return [sum(stock.amount for stock in each if stock) for each in stocks]


@pytest.mark.parametrize("seed", range(12))
def test_supplies_are_never_made_or_lost(seed):
    rng = random.Random(seed)
    first = party(*"ABCDEFG", rules=rng.choice(["simple", "dnd5", "gurps4"]), food="101 kg")
    first.act(supplies.restock, "water", 1000 * UNIT + 1, plenty=seed % 3 == 0)
    first.apply(Hero(first, "G"), lambda c: die(c, "a fall"))
    if seed % 2:
        set_out(first).act(travel.go, 1)
    tables = [first, party("H", rules=first.table.settings.rules, number=2)]
    expected = totals(tables)
    for number in range(3, 28):
        here, step = rng.choice(tables), rng.randrange(6)
        names = [found.name for found in here.table.characters]
        who = ", ".join(rng.sample(names, rng.randint(0, len(names)))) or None
        there = rng.choice([t for t in tables if t is not here] or [None])
        if step == 0:
            tables.append(split(here, who, number))
        elif step in (1, 2) and there and who:
            across(here, there, parties.move, who)
        elif step == 3 and there:
            across(here, there, parties.merge)
            tables.remove(here)
        elif step == 4:
            earlier = deepcopy(here.table)
            here.act(supplies.add, {"food": "3 rations"})
            here.advance("8h")
            here.act(undo.revert, earlier, Deed("added food"))
        else:
            here.table, here.mail = restored(here), []
        assert totals(tables) == expected
        for t in tables:
            checks.check(t.table)
