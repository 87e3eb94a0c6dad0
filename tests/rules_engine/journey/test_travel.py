"""A journey's days, at their edges."""

import random

import pytest
from msgspec.structs import replace

from bot.render.travel import why_stopped
from rules_engine.core import Dead
from rules_engine.core.common import ACTIVITY, RESTING, SHELTER
from rules_engine.core.events import Marched, Outlook
from rules_engine.errors import Refusal
from rules_engine.game.actions import camping, travel
from rules_engine.game.sight import journey as sight
from rules_engine.game.sight.digest import days_of, digest
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Reason
from rules_engine.journey.travel import Journey
from rules_engine.units import DAY, HOUR
from tests.support.tabletop import Tabletop


def set_out(*, hour=8, latitude=0, rules="simple", **plan):
    """By default they walk 3 miles an hour, and dawn is at 06:00."""
    t = Tabletop(rules, seed=1)
    t.ana, t.ben = t.add("Ana"), t.add("Ben")
    t.table.calendar = replace(t.table.calendar, offset=hour * HOUR, latitude=latitude)
    t.act(travel.start, {"terrain": "road", **plan})
    return t


def miles(t):
    return [round(day.miles, 1) for day in t.events(Marched)]


def time_of_day(t):
    return t.table.calendar.time_of_day(t.table.now) / HOUR


@pytest.mark.parametrize("night", [False, True])
@pytest.mark.parametrize("hour", [0, 5, 6, 12, 18, 21, 23])
def test_a_journey_may_start_at_any_hour(hour, night):
    t = set_out(hour=hour, night=night, distance="100mi")
    t.act(travel.go)
    assert sum(miles(t)) == pytest.approx(100)
    assert set(miles(t)[1:-1]) == {24}
    assert sight.progress(t.table).arrived and t.ana.c[ACTIVITY] == RESTING


@pytest.mark.parametrize("night", [False, True])
@pytest.mark.parametrize("latitude", [-85, -60, 0, 60, 72, 85])
def test_a_march_of_24_hours_never_loses_a_day(latitude, night):
    t = set_out(latitude=latitude, night=night, hours=24, days=20)
    t.act(travel.go)
    assert len(miles(t)) == 20
    assert 19 * DAY <= t.table.now <= 21.5 * DAY
    assert min(miles(t)[1:]) >= 3 * 22


def test_a_stay_in_camp_covers_no_ground():
    t = set_out(hours=0, days=4)
    t.act(travel.go)
    assert miles(t) == [0] * 4


def test_a_given_speed_arrives_on_the_day_that_it_should():
    t = set_out(speed="100mi", hours=7, distance="300mi")
    t.act(travel.go)
    assert miles(t) == [100] * 3


@pytest.mark.parametrize("seed", range(3))
def test_one_long_advance_equals_many_short_ones(seed):
    long, short = set_out(distance="500mi"), set_out(distance="500mi")
    steps = [random.Random(seed * 99 + n).randint(1, 9 * HOUR) for n in range(20)]
    long.advance(sum(steps))
    for step in steps:
        short.advance(step)
    assert long.events(Marched) == short.events(Marched) != []
    assert sight.progress(long.table).gone == sight.progress(short.table).gone


def test_camp_ends_the_march_and_march_takes_it_up_without_shifting_the_day():
    t = set_out(distance="100mi")
    t.advance("2h")
    t.act(camping.camp, "snow cave")
    t.advance("3h")
    assert t.ana.c[SHELTER] == "snow cave"
    t.act(camping.march)
    t.advance("3h")
    with pytest.raises(Refusal, match="march is over"):
        t.act(camping.march)
    assert t.ana.c[SHELTER] == "tent"
    t.act(travel.go, 1)
    assert (miles(t), time_of_day(t)) == ([15], 6)


def test_a_change_counts_from_here():
    t = set_out(distance="100mi")
    t.act(travel.go, 1)
    t.act(travel.change, {"distance": "30mi", "hours": "4"})
    t.act(travel.go)
    assert miles(t) == [24, 12, 12, 6]


def test_a_newcomer_falls_in_and_the_end_leaves_everyone_in_camp():
    t = set_out(distance="100mi")
    t.advance("1h")
    cy = t.add("Cy")
    assert cy.c[ACTIVITY] == "active"
    t.act(travel.end)
    t.advance("1h")
    assert (cy.c[ACTIVITY], cy.c[SHELTER]) == (RESTING, "tent")
    assert sight.progress(t.table).miles(t.table.now) == 3


def test_someone_freed_from_a_trap_joins_the_camp():
    t = set_out(rules="gurps3", distance="100mi")
    t.advance("7h59m")
    t.ana.set(Swimming=18)
    t.start("water immerse", "Ana", temperature="70F")
    t.advance("2m")
    assert (t.ben.c[SHELTER], t.ana.c[SHELTER]) == ("tent", "none")
    t.end()
    assert t.ana.c[SHELTER] == "tent"
    t.act(travel.go, 1)
    assert time_of_day(t) == 6 and t.table.backdrop(Journey)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({}, "how far or how long"),
        ({"days": 3651}, "days"),
        ({"distance": "90000mi"}, "10 years"),
        ({"distance": "9mi", "hours": 0}, "never arrive"),
        ({"days": 3, "pace": "fast"}, "no travel paces"),
        ({"days": 3, "forage": True}, "no foraging"),
    ],
)
def test_a_bad_plan_is_refused(plan, cause):
    with pytest.raises(Refusal, match=cause):
        set_out(**plan)


def test_years_of_days_fold_small_and_keep_their_sum():
    days = [Marched(n, 10, None, Outlook(-n, n, 0)) for n in range(1, 3651)]
    kept = days_of(digest([Entry(day.day, 0, "", False, (day,)) for day in days]))
    assert len(kept) <= 128
    assert (kept[0].day, kept[-1].day, sum(day.miles for day in kept)) == (1, 3650, 36500)


def test_a_second_press_of_one_button_is_refused():
    t = set_out(distance="100mi")
    offer = travel.Offer(t.table.backdrop(Journey).hazard_id, 1, t.table.prompt_id)
    t.act(travel.go, 1, offer)
    with pytest.raises(Refusal, match="moved on"):
        t.act(travel.go, 1, offer)
    assert miles(t) == [24]


def test_it_ends_with_a_word_when_everyone_is_dead():
    t = set_out(distance="100mi")
    t.apply(t.ana, lambda c: c.put(Dead("a fall")))
    t.asking = True
    t.apply(t.ben, lambda c: c.put(Dead("a fall")))
    assert not t.table.backdrop(Journey) and t.table.now < DAY
    assert [stop.reason for stop in t.table.stops] == [Reason.DEAD, Reason.OUT_OF_DAYS]
    assert "Nobody is left" in why_stopped(t.table, Reason.OUT_OF_DAYS)
