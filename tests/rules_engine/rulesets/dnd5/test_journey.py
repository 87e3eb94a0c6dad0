"""Food, water, pace, forced marches, altitude and foraging, in both editions."""

import pytest
from msgspec.structs import replace

from rules_engine.core import Dead
from rules_engine.core.events import Marched
from rules_engine.game.actions import camping, supplies, tables, travel, weather
from rules_engine.journey import sky, traveller
from rules_engine.journey.supplies import UNIT, Stock
from rules_engine.journey.travel import Journey
from rules_engine.rulesets.dnd5.exhaustion import Exhaustion, exhaust
from rules_engine.rulesets.dnd5.hit_points import Damage
from rules_engine.units import DAY, HOUR
from tests.support.tabletop import Tabletop

NEW, OLD = "dnd5", "dnd5-2014"
HARDY = {"Con save": 30}


@pytest.fixture(params=[NEW, OLD])
def t(request):
    return Tabletop(request.param)


def stock(t, **amounts):
    """In rations and quarts."""
    for need, amount in amounts.items():
        t.act(supplies.restock, need, round(amount * UNIT))


def day_on(t, **amounts):
    stock(t, **amounts)
    t.advance(DAY)


def tire(t, hero, levels, cause="cold"):
    t.apply(hero, lambda c: exhaust(c, levels, cause))


def set_out(t, terrain="road", **plan):
    t.act(travel.start, {"terrain": terrain, "days": 99, "caution": "push", **plan})


def alter(t, **changes):
    def action(play):
        way = play.table.backdrop(Journey)
        play.stage.revise(play.stage.record_of(way), replace(way, **changes))

    t.act(action)


def miles(t):
    return [day.miles for day in t.events(Marched)]


def waits_for(hero):
    return [found.needs(hero.c) for found in hero.c.all(Exhaustion)]


def rests(t):
    return t.told("DND-10").count("finishes a long rest")


@pytest.mark.parametrize(
    ("rules", "con", "day"), [(NEW, 12, 5), (NEW, 8, 5), (OLD, 12, 5), (OLD, 8, 3), (OLD, 1, 2)]
)
def test_dnd_24_case_6_the_first_level_with_no_food_and_one_each_day_after(rules, con, day):
    t = Tabletop(rules)
    ana = t.add(Con=con)
    stock(t, food=0)
    for wait, level in (day * DAY - 1, 0), (1, 1), (DAY, 2):
        t.advance(wait)
        assert ana.exhaustion == level


def test_dnd_24_a_year_without_food_kills_even_in_camp(t):
    ana = t.add()
    stock(t, food=0)
    t.act(camping.camp)
    t.advance(365 * DAY)
    assert ana.c.find(Dead).cause == "exhaustion from hunger"


@pytest.mark.parametrize(
    ("food", "faces", "level"), [(0.5, [], 0), (0.49, [10], 0), (0.49, [9], 1)]
)
def test_dnd_24_under_half_takes_a_dc_10_save_in_2024(food, faces, level):
    t = Tabletop(NEW)
    ana = t.add()
    t.dice(*faces)
    day_on(t, food=food)
    assert (t.targets("DND-24"), ana.exhaustion) == ([10] * len(faces), level)


def test_dnd_24_half_rations_count_half_a_day_in_2014():
    t = Tabletop(OLD)
    ana = t.add()
    for level in 0, 0, 0, 0, 0, 0, 1, 2:
        day_on(t, food=0.5)
        assert ana.exhaustion == level


def test_dnd_24_a_full_day_resets_the_count(t):
    ana = t.add()
    for food in 0, 0, 0, 1, 0, 0, 0:
        day_on(t, food=food)
    assert ana.exhaustion == 0


@pytest.mark.parametrize(
    ("rules", "quarts", "faces", "level"),
    [
        (NEW, 2, [], 0),
        (NEW, 1.9, [], 1),
        (OLD, 4, [], 0),
        (OLD, 3.9, [15], 0),
        (OLD, 2, [14], 1),
        (OLD, 1.9, [], 1),
    ],
)
def test_dnd_25_a_day_on_short_water(rules, quarts, faces, level):
    t = Tabletop(rules)
    ana = t.add()
    t.dice(*faces)
    day_on(t, water=quarts)
    assert (t.targets("DND-25"), ana.exhaustion) == ([15] * len(faces), level)


@pytest.mark.parametrize(("rules", "level"), [(NEW, 2), (OLD, 3)])
def test_dnd_25_case_7_two_days_with_no_water(rules, level):
    t = Tabletop(rules)
    ana = t.add()
    stock(t, water=0)
    t.advance(2 * DAY)
    assert ana.exhaustion == level


@pytest.mark.parametrize(("rules", "high", "quarts"), [(OLD, 90, 4), (OLD, 91, 8), (NEW, 91, 4)])
def test_dnd_25_a_hot_day_takes_2_gallons_in_2014(rules, high, quarts):
    t = Tabletop(rules)
    ana = t.add()
    t.act(weather.begin, sky.Pattern("taiga", 1))
    t.act(weather.overrule, temperature=high)
    assert traveller.daily_need(ana.c) == (1, quarts)


@pytest.mark.parametrize(("size", "times"), [("Tiny", 0.25), ("Small", 1), ("Large", 4)])
def test_dnd_25_size_sets_both_needs(t, size, times):
    assert traveller.daily_need(t.add(size=size).c) == (times, 4 * times)


def test_dnd_25_case_8_thirsts_level_is_held_until_a_full_days_water():
    t = Tabletop(NEW)
    ana = t.add()
    day_on(t, water=0)
    tire(t, ana, 1)
    t.act(camping.camp)
    t.advance("8h")
    assert (ana.labels.count("exhaustion from cold"), waits_for(ana)) == (0, ["a full day's water"])
    stock(t, water=100)
    t.advance("39h")
    assert waits_for(ana) == ["a full day's water"]
    t.advance("1h")
    assert waits_for(ana) == ["a long rest"]
    t.advance("8h")
    assert ana.exhaustion == 0


@pytest.mark.parametrize(("early", "left"), [(-1800, 0), (0, 0), (1800, 0), (2 * HOUR, 1)])
def test_dnd_10_a_rest_that_ends_about_when_a_full_day_does_removes_the_level(t, early, left):
    ana = t.add()
    day_on(t, water=0)
    stock(t, water=100)
    t.advance(16 * HOUR - early)
    t.act(camping.camp)
    t.advance("11h")
    assert ana.exhaustion == left


@pytest.mark.parametrize(
    ("rules", "food", "waits"), [(OLD, 0, ["a long rest with food"]), (OLD, 0.1, []), (NEW, 0, [])]
)
def test_dnd_10_a_level_goes_only_with_something_to_eat_in_2014(rules, food, waits):
    t = Tabletop(rules)
    tire(t, ana := t.add(), 1)
    stock(t, food=food)
    t.act(camping.camp)
    t.advance("8h")
    assert waits_for(ana) == waits


def test_dnd_27_a_player_is_asked_for_the_last_hours_save_before_camp_is_made():
    t = Tabletop(NEW, asking=True)
    t.add()
    set_out(t, hours=9)
    t.advance("9h")
    assert [ask.terms.target for ask in t.table.asks] == [11]
    assert t.table.backdrop(Journey).phase == "march"


@pytest.mark.parametrize(
    ("rules", "terrain", "pace", "hours", "level", "expected"),
    [
        *(
            (rules, "road", *row)
            for rules in (NEW, OLD)
            for row in [
                ("fast", 8, 0, 30),
                ("normal", 8, 0, 24),
                ("slow", 8, 0, 18),
                ("fast", 4, 0, 15),
                ("fast", 10, 0, 38),
                ("slow", 10, 0, 22),
            ]
        ),
        (NEW, "forest", "fast", 8, 0, 24),
        (NEW, "swamp", "normal", 8, 0, 18),
        (OLD, "hills", "fast", 8, 0, 30),
        (OLD, "swamp", "fast", 8, 0, 15),
        (NEW, "road", "fast", 8, 2, 30),
        (NEW, "road", "fast", 8, 3, 18),
        (OLD, "road", "fast", 8, 1, 30),
        (OLD, "road", "fast", 8, 2, 18),
        (OLD, "road", "fast", 8, 4, 18),
        (OLD, "road", "fast", 8, 5, 0),
    ],
)
def test_dnd_26_a_days_miles(rules, terrain, pace, hours, level, expected):
    t = Tabletop(rules)
    tire(t, t.add("Ana", HARDY), level)
    t.add("Ben", HARDY)
    set_out(t, terrain, pace=pace, hours=hours)
    t.act(travel.go, 1)
    assert miles(t) == [expected]


def test_dnd_27_case_9_ten_hours_are_30_miles_and_two_saves_each_day(t):
    ana = t.add()
    set_out(t, hours=10)
    t.dice(11, 12, 11, 12)
    t.act(travel.go, 2)
    assert (miles(t), t.targets("DND-27"), ana.exhaustion) == ([30, 30], [11, 12, 11, 12], 0)
    assert t.times("DND-27")[:2] == [9 * HOUR, 10 * HOUR]


def test_dnd_27_case_4_two_levels_of_cold_and_four_of_marching_kill(t):
    tire(t, ana := t.add(), 2)
    set_out(t, hours=12)
    t.dice(*[1] * 7)
    t.advance("12h")
    assert ana.c.find(Dead).cause == "exhaustion from cold and a forced march"


@pytest.mark.parametrize(
    ("hours", "night"), [(12, True), (20, False), (20, True), (23, False), (24, False)]
)
def test_dnd_27_each_days_march_counts_afresh(t, hours, night):
    t.add("Ana", HARDY)
    t.advance("22h")
    set_out(t, hours=hours, night=night)
    t.act(travel.go, 3)
    day = [f"cannot fail the DC {10 + past} Constitution save" for past in range(1, hours - 7)]
    assert t.told("DND-27") == day * 3


def test_dnd_27_riders_make_no_saves_and_the_count_waits_for_them(t):
    t.add()
    set_out(t, hours=12)
    t.advance("5h")
    alter(t, speed=40)
    t.advance("3h")
    alter(t, speed=None)
    t.dice(20)
    t.advance("8h")
    assert t.times("DND-27") == [12 * HOUR]


def test_dnd_27_a_second_journey_carries_on_the_days_count(t):
    t.add()
    set_out(t, distance="18mi")
    t.advance("6h")
    set_out(t, hours=3)
    t.dice(20)
    t.advance("4h")
    assert t.times("DND-27") == [9 * HOUR]


@pytest.mark.parametrize(
    ("feet", "used_to_it", "saves"),
    [(9999, "no", 0), (10000, "no", 2), (20000, "yes", 0), (20001, "yes", 2)],
)
def test_dnd_19_five_hours_count_as_ten(t, feet, used_to_it, saves):
    t.add(acclimatised=used_to_it)
    set_out(t, hours=5, pace="slow", altitude=f"{feet}ft")
    t.dice(20, 20)
    t.act(travel.go, 1)
    assert (t.targets("DND-27"), miles(t)) == ([11, 12][:saves], [18 * 5 / 8])


def test_dnd_19_only_the_hours_up_there_count_double(t):
    t.add()
    set_out(t, hours=7)
    t.advance("5h")
    alter(t, altitude=12000)
    t.dice(20)
    t.advance("4h")
    assert t.times("DND-27") == [7 * HOUR]


def test_dnd_19_thirty_days_acclimatise(t):
    t.add()
    set_out(t, hours=4, altitude="12000ft")
    t.advance(30 * DAY - 1)
    assert not t.told("DND-19")
    t.advance(1)
    assert t.told("DND-19") == ["is acclimatised to the altitude"]


@pytest.mark.parametrize(
    ("terrain", "pace", "faces", "dcs", "found"),
    [
        ("forest", "normal", [8, 1, 4], [10], [3, 24]),
        ("forest", "normal", [7], [10], [0, 0]),
        ("hills", "slow", [12], [15], [0, 0]),
        ("desert", "slow", [17], [20], [0, 0]),
        ("road", "fast", [], [], [0, 0]),
    ],
)
def test_dnd_28_foraging(t, terrain, pace, faces, dcs, found):
    t.add(Wis=14)
    stock(t, food=0, water=0)
    set_out(t, terrain, pace=pace, forage=True, hours=4)
    t.dice(*faces)
    t.advance("5h")
    stocks = [
        each.amount / UNIT for each in t.table.party.state.conditions if isinstance(each, Stock)
    ]
    assert (t.targets("DND-28"), stocks) == (dcs, found)


@pytest.mark.parametrize(
    ("wait", "hours", "night_from"),
    [(0, 8, 99), (5, 8, 99), (12, 8, 99), (17, 8, 99), (0, 16, 99), (0, 8, 2), (14, 8, 0)],
)
def test_dnd_10_each_of_30_days_has_a_long_rest_as_dawn_moves(
    t, monkeypatch, wait, hours, night_from
):
    monkeypatch.setattr("rules_engine.rulesets.dnd5.rest._heal_all", lambda *_: None)
    t.apply(t.add("Ana", HARDY), lambda c: c.put(Damage("cold", points=1)))
    t.table.calendar = replace(t.table.calendar, latitude=60)
    t.advance(wait * HOUR + 60)
    set_out(t, hours=hours, night=not night_from)
    t.act(travel.go, 2)
    alter(t, night=night_from <= 2)
    t.act(travel.go, 28)
    still_asleep = night_from <= 2
    assert 30 - still_asleep <= rests(t) <= 30


def test_dnd_26_a_careful_party_waits_at_3_levels_and_then_goes_on(t):
    tire(t, ana := t.add(), 3)
    set_out(t, caution="careful")
    t.act(travel.go, 4)
    assert miles(t) == [0, 24 if t.table.ruleset.name == NEW else 18, 24, 24]
    assert ana.exhaustion == 0


def test_dnd_26_a_careful_party_does_not_wait_for_water_that_is_not_there():
    t = Tabletop(NEW)
    ana = t.add()
    stock(t, water=0)
    t.advance(3 * DAY)
    set_out(t, caution="careful")
    t.act(travel.go, 1)
    assert miles(t) == [18]
    assert ana.exhaustion == 4


def test_dnd_24_a_player_is_asked_for_each_of_two_saves_that_fall_together():
    t = Tabletop(NEW, asking=True)
    t.add()
    stock(t, food=0.3)
    t.advance("15h")
    set_out(t, hours=9, night=True)
    t.advance("9h")
    asked = []
    while t.table.asks:
        asked.append(t.table.asks[0].terms.rule)
        t.act(lambda play: play.timeline.answer(play.table.asks[0], 20))
    assert sorted(asked) == ["DND-24", "DND-27"]


def test_dnd_26_a_careful_party_with_no_food_still_camps_for_the_cold_in_2014():
    t = Tabletop(OLD)
    tire(t, t.add(), 3)
    stock(t, food=0)
    set_out(t, caution="careful")
    t.act(travel.go, 1)
    assert miles(t) == [0]


@pytest.mark.parametrize(
    ("units", "haul"),
    [
        ("imperial", "2 lb of food and 1 gallon of water"),
        ("metric", "0.9 kg of food and 4 litres of water"),
    ],
)
def test_dnd_28_the_haul_is_told_in_the_tables_units(t, units, haul):
    t.add()
    t.act(tables.configure, units=units)
    stock(t, food=9)
    set_out(t, forage=True, hours=0)
    t.dice(15, 2, 1)
    t.advance("9h")
    assert f"finds {haul}\n" in t.story
