"""Every ruleset's hazards under the one air."""

import pytest

from rules_engine import catalogue
from rules_engine.core import Air, Hazard
from rules_engine.core.common import SHELTER
from rules_engine.game.actions import camping, supplies, tables, travel, weather
from rules_engine.journey import sky
from rules_engine.journey.supplies import UNIT
from rules_engine.rulesets.dnd5 import clothing
from rules_engine.rulesets.gurps.common.fatigue import exert
from rules_engine.rulesets.gurps.common.traits import WETNESS
from rules_engine.rulesets.gurps.heat.weather import HotWeather
from rules_engine.units import HOUR
from tests.support.tabletop import Tabletop

GURPS = ["gurps3", "gurps4-detailed", "gurps4"]
WEATHERED = [*GURPS, "dnd5", "dnd5-2014", "levels", "d10", "simple"]
MILD, BITTER, SCORCHING = Air(55), Air(-30), Air(122)


@pytest.fixture
def outdoors(monkeypatch):
    """A table whose weather is these hours from 08:00, and then the last of them for good."""

    def make(rules, *airs, seed=1, **values):
        t = Tabletop(rules, seed=seed)
        first = t.table.calendar.date(0)

        def day(_, date):
            hours = ((date - first) * 24 + hour - 8 for hour in range(24))
            return tuple(airs[min(max(hour, 0), len(airs) - 1)] for hour in hours)

        monkeypatch.setattr(sky, "day", day)
        ana = t.add("Ana", **values)
        t.act(weather.begin, sky.Pattern("taiga", 1))
        return t, ana

    return make


def within(hero):
    inside = {hazard.hazard_id for hazard in hero.c.within(Hazard)}
    return sorted(h.command for n, h in hero.c.world.hazards.items() if n in inside and h.command)


def news(t):
    return [text for text in t.told("") if text in ("sets in", "eases off")]


@pytest.mark.parametrize("rules", catalogue.RULESETS)
def test_cold_and_heat_start_and_stop_by_themselves(outdoors, rules):
    t, ana = outdoors(rules, MILD, BITTER, MILD, SCORCHING, MILD)
    seen = []
    for _ in range(5):
        seen.append(within(ana))
        t.advance("1h")
    expected = [[], ["cold weather"], [], ["heat weather"], []]
    assert seen == (expected if rules in WEATHERED else [[]] * 5)


def test_only_weather_reads_the_air():
    read = {name for (name, _), kind in catalogue.HAZARDS.items() if kind.from_air(MILD)}
    assert read == {"cold weather", "heat weather", "heat sun", "air thin"}


@pytest.mark.parametrize(
    ("rules", "mild", "harsh"),
    [
        ("gurps4", 35, 34), ("gurps4", 80, 81), ("gurps3", 33, 32), ("gurps3", 59, 60),
        ("dnd5", 1, 0), ("dnd5", 99, 100), ("d10", 32, 31), ("d10", 79, 80),
        ("levels", -27, -28), ("levels", 119, 120),
    ],
)  # fmt: skip
def test_it_is_mild_up_to_the_first_degree_that_could_touch_anyone(outdoors, rules, mild, harsh):
    t, ana = outdoors(rules, Air(mild), Air(harsh))
    assert not within(ana)
    t.advance("1h")
    assert within(ana)


def test_borrowing_in_mid_weather_changes_the_rule_at_once(outdoors):
    t, _ = outdoors("dnd5", Air(-5))
    t.act(tables.borrow, "cold", "gurps4")
    t.advance("1h")
    assert (t.times("BASIC-06"), t.times("DND-13")) == ([1800, 3600], [])
    t.act(tables.borrow, "cold", "dnd5")
    t.advance("1h")
    assert (t.times("BASIC-06"), t.times("DND-13")) == ([1800, 3600], [7200])


def test_time_served_counts_across_a_mild_spell(outdoors):
    t, _ = outdoors("dnd5", MILD)
    t.act(weather.overrule, 40 * 60, temperature=-5)
    t.advance("3h")
    t.act(weather.overrule, HOUR, temperature=-5)
    t.advance("1h")
    assert t.times("DND-13") == [3 * HOUR + 20 * 60]


@pytest.mark.parametrize("rules", WEATHERED)
def test_one_long_advance_equals_many_short_ones(outdoors, rules):
    airs = (Air(40, 20, "rain"), BITTER, Air(-31), MILD, Air(121, sun=True, altitude=9000), MILD)
    (long, ana), (short, twin) = outdoors(rules, *airs), outdoors(rules, *airs)
    long.advance("7h")
    for _ in range(12):
        short.advance("35m")
    assert long.rolls() == short.rolls()
    assert (ana.c.conditions, ana.timers) == (twin.c.conditions, twin.timers)


def test_someone_in_their_own_cold_rolls_against_that_alone_until_they_leave(outdoors):
    t, ana = outdoors("gurps4", Air(20), HT=16)
    t.start("cold weather", "Ana", temperature="-20F")
    t.advance("2h")
    assert t.targets("BASIC-06") == [14] * 4
    t.end()
    t.advance("2h")
    assert t.targets("BASIC-06")[-1] == 16
    assert within(ana) == ["cold weather"]


def test_a_secret_heat_does_not_take_anyone_out_of_the_known_cold(outdoors):
    t, ana = outdoors("gurps4", Air(20), HT=16)
    t.start("heat weather", "Ana", secret=True, temperature="100F")
    t.advance("2h")
    assert within(ana) == ["cold weather", "heat weather"]
    assert news(t) == ["sets in"]


def test_later_arrivals_are_in_it_and_the_away_do_not_roll(outdoors):
    t, ana = outdoors("dnd5", Air(-5))
    ben = t.add("Ben")
    ana.character.away = True
    t.advance("1h")
    assert within(ben) == ["cold weather"]
    assert len(t.rolls("DND-13")) == 1


@pytest.mark.parametrize("rules", [*GURPS, "dnd5", "levels"])
def test_a_short_lull_is_not_news(outdoors, rules):
    hardy = {"HT": 18} if rules in GURPS else {}
    t, _ = outdoors(rules, MILD, BITTER, MILD, BITTER, *[MILD] * 5, BITTER, **hardy)
    t.advance("9h")
    assert news(t) == ["sets in", "eases off", "sets in"]


@pytest.mark.parametrize("rules", WEATHERED)
def test_weather_that_touches_nobody_is_not_news(outdoors, rules):
    t, _ = outdoors(rules, MILD, BITTER, MILD)
    t.act(camping.camp)
    t.advance("8h")
    assert news(t) == []


def test_the_news_names_it(outdoors):
    t, _ = outdoors("gurps4", Air(20))
    assert "Freezing weather" in t.story
    assert "sets in" in t.story


@pytest.mark.parametrize("rules", GURPS)
@pytest.mark.parametrize("night", [Air(-10), MILD])
def test_a_cold_loss_is_made_good_in_the_usual_camp(outdoors, rules, night):
    t, ana = outdoors(rules, Air(-10), night, HT=12, ST=12, clothing="arctic gear")
    t.act(travel.start, {"terrain": "road", "days": 3, "hours": 1})
    t.totals(18)
    t.advance("45m")
    assert ana.fp < 12
    t.advance("12h")
    assert ana.fp == 12


@pytest.mark.parametrize("rules", GURPS)
def test_rain_wets_until_it_stops(outdoors, rules):
    t, ana = outdoors(rules, *[Air(55, falling="rain")] * 4, MILD)
    sealed = t.add("Ben", clothing="vacc suit", wetness="dry")
    t.advance("4h")
    assert (ana.c[WETNESS], sealed.c[WETNESS]) == ("wet", "dry")
    t.advance("2h")
    assert ana.c[WETNESS] == "dry"


def test_dnd_14_rain_wets_until_it_stops(outdoors):
    t, ana = outdoors("dnd5", *[Air(55, falling="rain")] * 5, MILD)
    t.advance("8h")
    assert ana.c[clothing.WETNESS] == "wet"
    t.advance("1h")
    assert ana.c[clothing.WETNESS] == "dry"


@pytest.mark.parametrize(("rules", "field"), [("gurps3", WETNESS), ("dnd5", clothing.WETNESS)])
def test_they_dry_overnight_in_a_tent_in_the_cold(outdoors, rules, field):
    t, ana = outdoors(rules, Air(50, falling="rain"), Air(-1), clothing="arctic gear")
    t.act(travel.start, {"terrain": "road", "days": 3, "hours": 1, "camp": "tent"})
    t.advance("1h")
    assert ana.c[field] == "wet"
    t.advance("2h")
    assert (ana.c[SHELTER], ana.c[field]) == ("tent", "dry")


@pytest.mark.parametrize(("quarts", "saves"), [(None, False), (8, False), (0, True)])
def test_dnd_15_goes_by_the_supplies(outdoors, quarts, saves):
    t, _ = outdoors("dnd5", SCORCHING)
    if quarts is not None:
        t.act(supplies.restock, "water", quarts * UNIT)
    t.advance("2h")
    assert bool(t.rolls("DND-15")) is saves


@pytest.mark.parametrize(("quarts", "rolls"), [(None, False), (8, False), (0, True)])
def test_d10_18_goes_by_the_supplies(outdoors, quarts, rolls):
    t, _ = outdoors("d10", SCORCHING)
    if quarts is not None:
        t.act(supplies.restock, "water", quarts * UNIT)
    t.advance("1h")
    assert bool(t.rolls("D10-18")) is rolls


def test_heat_06_empty_skins_count_against_the_roll(outdoors):
    t, _ = outdoors("gurps3", Air(85), HT=14)
    t.advance("30m")
    t.act(supplies.restock, "water", 0)
    t.advance("30m")
    fed, parched = t.targets("HEAT-01")
    assert fed == 14
    assert parched <= 14 - 2


@pytest.mark.parametrize(
    ("temperature", "humidity", "added"),
    [(79, 100, 0), (80, 59, 0), (80, 60, 5), (80, 74, 5), (80, 75, 10)],
)
def test_heat_03_humid_weather_feels_hotter(temperature, humidity, added):
    assert HotWeather.from_air(Air(temperature, humidity=humidity)).humidity == added


@pytest.mark.parametrize(
    ("clothes", "air", "lost"),
    [
        ("winter", Air(75, sun=True), 0),
        ("light", Air(75, sun=True), 1),
        ("none", Air(70, sun=True), 2),
        ("none", Air(69, sun=True), 0),
        ("none", Air(75), 0),
    ],
)
def test_sun_04_the_daily_sun_burns_the_lightly_dressed_once(outdoors, clothes, air, lost):
    t, ana = outdoors("gurps4", air, clothing=clothes)
    t.dice(6)
    t.advance("3d")
    assert ana.hp == 10 - lost


@pytest.mark.parametrize("rules", GURPS)
@pytest.mark.parametrize(("feet", "cost"), [(5999, 1), (6000, 2)])
def test_basic_25_the_weathers_altitude_taxes_effort_at_every_table(outdoors, rules, feet, cost):
    t, ana = outdoors(rules, Air(altitude=feet))
    t.apply(ana, lambda c: exert(c, 1))
    assert ana.fp == 10 - cost


@pytest.mark.parametrize("rules", GURPS)
def test_basic_25_can_be_started_at_every_table(rules):
    t = Tabletop(rules, seed=1)
    t.add("Ana", HT=11)
    t.start("air thin", None, altitude="12000ft")
    t.advance("1h")
    assert t.targets("BASIC-25") == [11 + 4]


@pytest.mark.parametrize("rules", ["d10", "levels"])
@pytest.mark.parametrize("air", [BITTER, SCORCHING])
def test_a_journey_through_hard_weather_comes_through_by_default(outdoors, rules, air):
    t, ana = outdoors(rules, air)
    t.act(travel.start, {"terrain": "road", "distance": "200mi"})
    t.act(travel.go, 10)
    assert ana.c.able
    assert travel.progress_of(ana._onlooker.look(t.table.party)).arrived
