"""What each message asks to have drawn."""

import pytest
from fontTools.ttLib import TTFont

from bot.pictures import anatomy
from bot.pictures.style import font_file
from bot.render.board import controls
from bot.render.captions import captioned, duration_axis, lettered
from bot.render.ledger import ledger
from bot.render.status import status
from bot.render.travel_chart import travel_chart
from bot.worker import forecasting
from rules_engine.core.events import Marched
from rules_engine.rulesets.bodyfire import body as bodyfire
from rules_engine.rulesets.gurps.common import body as gurps
from rules_engine.units import DAY, HOUR, Units
from tests.support.tabletop import Tabletop


def seen(t, view=status, *, gm=True):
    return view(t.table, t.table.characters, gm=gm)


def drawn(message):
    (picture,) = message.pictures
    return {
        figure.caption: {(h.part, h.name, h.severity, h.dice) for h in figure.harms}
        for figure in picture.shows.figures
    }


def table(rules="gurps3", **scores):
    t = Tabletop(rules, seed=0)
    t.add("Ana", **scores)
    return t


def test_the_unhurt_get_no_picture():
    t = table()
    t.start("cold weather", temperature="40F")
    assert not seen(t).pictures and not seen(t, ledger).pictures
    assert not forecasting.report(t.table, t.table.characters, HOUR, {}).message.pictures


def test_status_maps_flames_and_each_degree_of_burn_once_and_says_the_same():
    t = table(HP=20)
    for points, part in ((1, "head"), (2, "left leg"), (11, "right arm")):
        t.start("burn damage", damage=str(points), location=part, who="Ana")
    t.start("fire ignite", location="right arm", who="Ana")
    message = seen(t)
    assert drawn(message)["Ana"] == {
        ("head", "first-degree burn", 0, 0),
        ("left leg", "second-degree burn", 0.5, 0),
        ("right arm", "third-degree burn", 1, 0),
        ("right arm", "on fire", 1, 0),
    }
    panel = controls(t.table, gm=False)
    assert panel.pictures == message.pictures
    assert "Right arm on fire: Ana" in panel.lines[-1]
    for words in ("\n".join(message.lines), message.pictures[0].alt):
        for fact in ("first-degree", "second-degree", "third-degree", "on fire", "left leg"):
            assert fact in words.lower()


def test_gurps_frostbite_is_mapped_by_its_grade():
    t = table(HT=12)
    t.start("cold weather", temperature="-20F")
    t.dice(5, 5, 4, 5, 1)  # Fails by 4, on the hands.
    t.advance("30m")
    assert drawn(seen(t))["Ana"] == {("hands", "moderate frostbite", 1 / 3, 0)}


@pytest.mark.parametrize(
    ("options", "part"), [({}, "extremities"), ({"extremities": "Nose, tail"}, "nose")]
)
def test_d10_frostbite_is_mapped_on_the_parts_that_a_figure_has(options, part):
    t = table("d10")
    t.start("cold weather", temperature="-20F", **options)
    t.advance("30m")
    assert drawn(seen(t))["Ana"] == {(part, "stage 1 frostbite", 0, 0)}


def test_body_fire_shows_the_coming_dice_but_not_an_npcs_to_players():
    t = table("bodyfire")
    t.add("Thug", npc=True)
    t.start("fire flames", location="left foot", who="all")
    t.dice(1, 1, 1, 6)  # Ana catches, and the thug does not.
    t.advance("6s")
    assert drawn(seen(t)) == {
        "Ana": {("left foot", "on fire", 1, 2)},
        "Thug": {("left foot", "in the flames", 0, 2)},
    }
    for message in (seen(t, gm=False), controls(t.table, gm=False)):
        assert drawn(message)["Thug"] == {("left foot", "in the flames", 0, 0)}
        assert message.pictures[0].alt.endswith("Thug: in the flames (left foot).")


@pytest.mark.parametrize(
    ("rules", "command"), [("gurps3", "fire ignite"), ("bodyfire", "fire flames")]
)
def test_a_secret_fire_is_on_the_gms_map_alone(rules, command):
    t = table(rules)
    t.start(command, location="left foot", who="Ana", secret=True)
    t.advance("6s")
    assert "left foot" in seen(t).pictures[0].alt
    assert not seen(t, gm=False).pictures and not controls(t.table, gm=False).pictures


def test_secret_flames_add_nothing_to_the_map_of_known_ones():
    t = table("bodyfire")
    t.start("fire flames", location="left foot", who="Ana")
    t.start("fire flames", location="head", who="Ana", secret=True)
    assert drawn(seen(t, gm=False))["Ana"] == {("left foot", "in the flames", 0, 1)}


def test_a_secret_timer_does_not_bring_an_old_wound_onto_the_panel():
    t = table()
    t.add("Ben")
    t.start("burn damage", damage="1", location="head", who="Ben")
    t.start("fire ignite", who="Ana")
    t.start("fire ignite", who="Ben", secret=True)
    assert list(drawn(controls(t.table, gm=False))) == ["Ana"]


def test_a_crowd_is_cut_to_four_with_players_first_and_the_rest_named():
    t = Tabletop(seed=0)
    for number in range(1, 6):
        t.add(f"Thug {number}", npc=True)
    t.add("Ana")
    t.start("fire ignite", who="all")
    message = seen(t)
    assert list(drawn(message)) == ["Ana", "Thug 1", "Thug 2", "Thug 3"]
    assert message.pictures[0].note == "-# Not pictured: Thug 4 and Thug 5."
    panel = controls(t.table, gm=False)
    assert drawn(panel) == drawn(message) and not panel.pictures[0].note


@pytest.mark.parametrize("parts", [gurps.PARTS, bodyfire.PARTS])
def test_a_rulesets_parts_cover_the_figure_exactly(parts):
    assert sorted(r for part in parts for r in anatomy.regions(part)) == sorted(anatomy.OUTLINES)


@pytest.mark.parametrize(("lost", "filled"), [(0, 10), (1, 9), (20, 5), (39, 1), (45, 0)])
def test_a_bar_is_full_or_empty_only_when_its_pool_is(lost, filled):
    t = table(HP=40)
    if lost:
        t.start("burn damage", damage=str(lost), location="torso", who="Ana")
    assert seen(t).lines[2] == f"{'▰' * filled:▱<10} HP {40 - lost}/40"


def test_the_forecast_charts_those_at_risk_worst_first_with_the_figures_of_its_words():
    t = table(HT=13)
    t.add("Ben", HT=9)
    t.add("Cal")
    t.start("cold weather", temperature="-20F", who="Ana, Ben")
    message = forecasting.report(t.table, t.table.characters, 2 * HOUR, {}).message
    (picture,) = message.pictures
    assert [plot.caption for plot in picture.shows.plots] == ["Ben", "Ana"]
    down, dead = picture.shows.plots[0].trends
    assert (down.steps[0], down.steps[-1][0]) == ((0, 0), 2 * HOUR)
    for words in (message.lines[2], picture.alt):
        assert f"unconscious {down.ending}" in words and f"dead {dead.ending}" in words


def test_the_ledger_plots_ten_rads_a_day_healing_after_thirty_days():
    """RAD-07, RAD-08."""
    t = table("gurps4-detailed", HT=16)
    t.start("radiation dose", rads="30", who="Ana")
    (picture,) = seen(t, ledger).pictures
    steps = picture.shows.plots[0].trends[0].steps
    assert steps[-4:] == ((31, 30), (32, 20), (33, 10), (34, 3))
    assert picture.alt.endswith("Ana: 30 rads now, 3 on Day 34.")


def test_the_ledger_plots_points_coming_back():
    """RP-08."""
    t = Tabletop("gurps4-detailed", seed=0, radiation="points")
    t.add("Ana")
    t.start("radiation dose", rads="20", who="Ana")
    assert seen(t, ledger).pictures[0].shows.plots[0].trends[0].steps == ((1, 8), (2, 9), (3, 10))


def test_the_ledger_plots_neither_secret_doses_nor_npcs_for_players():
    t = table("gurps4-detailed")
    t.add("Ghoul", npc=True)
    t.start("radiation dose", rads="5", who="all")
    t.start("radiation dose", rads="3", who="Ana", secret=True)
    for gm, captions in (
        (True, ["Ana: 8 rads now", "Ghoul: 5 rads now"]),
        (False, ["Ana: 5 rads now"]),
    ):
        assert [plot.caption for plot in seen(t, ledger, gm=gm).pictures[0].shows.plots] == captions


@pytest.mark.parametrize(
    ("name", "caption"),
    [
        ("Ζωή Nguyễn", "Ζωή Nguyễn"),
        ("Zoe\u0308 🔥\u202e", "Zoë"),
        ("𝔄𝔫𝔞", "Ana"),
        ("Bartholomew the Bold", "Bartholomew…"),
        ("Goblin skirmisher 12", "Goblin… 12"),
        ("W" * 64, "W" * 13 + "…"),
        ("Li 李", ""),
        ("ليلى", ""),
    ],
)
def test_a_name_is_lettered_as_far_as_the_font_and_the_room_allow(name, caption):
    assert lettered(name) == caption


def test_names_that_cannot_be_told_apart_in_a_picture_are_numbered_and_explained():
    captions, note = captioned([["Ana", "Ben"], ["*李*"], ["Cal 🔥"], ["Cal"]], 4)
    assert captions == ["Ana, Ben", "№ 2", "№ 3", "№ 4"]
    assert note == r"-# In the picture, № 2 is \*李\*, № 3 is Cal 🔥 and № 4 is Cal."


def test_the_font_has_every_character_that_a_caption_can_hold():
    possible = set("".join(lettered(chr(code)) for code in range(0x2200)) + "№…●▲✖")
    with TTFont(font_file(bold=True)) as font:
        assert not possible - set(map(chr, font.getBestCmap()))


@pytest.mark.parametrize(
    ("seconds", "labels"),
    [
        (1, "now|1 s"),
        (5400, "now|45 min|90 min"),
        (DAY, "now|12 h|24 h"),
        (7 * DAY, "now|3|7 days"),
    ],
)
def test_a_time_axis_has_round_ticks(seconds, labels):
    assert "|".join(label for _, label in duration_axis(seconds)) == labels


def test_a_journeys_chart_leaves_out_whoever_never_flagged():
    days = [Marched(day, 20, None, vigour=(("Ana", 1), ("Ben", 1 / day))) for day in (1, 2)]
    (picture,) = travel_chart(days, Units.IMPERIAL).pictures
    assert "Ben: 50% at worst" in picture.alt and "Ana" not in picture.alt


def test_a_journeys_chart_counts_the_miles_from_setting_out():
    days = [Marched(day, 20, None, so_far=20 * day) for day in (4, 5)]
    (picture,) = travel_chart(days, Units.IMPERIAL).pictures
    assert picture.shows.plots[0].trends[0].steps[-1] == (5, 100)
