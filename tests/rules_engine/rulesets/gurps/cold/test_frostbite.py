import pytest

from rules_engine.rulesets.gurps.common.rolls import check_of
from rules_engine.rulesets.gurps.common.wounds import open_wound
from rules_engine.units import DAY, HOUR
from tests.support.tabletop import Tabletop

HANDS, FEET, HEAD = 5, 3, 1


def bitten(margin, *faces, named=None, medic=None, indoors=True):
    """Ana, HT 10, fails a cold roll by this much. Then, unless told not to, the weather ends."""
    t = Tabletop()
    ana, ben = t.add("Ana", named), t.add("Ben", medic)
    t.start("cold weather", "Ana", temperature="20F", modifier=-5)
    t.totals(5 + margin)
    t.dice(*faces)
    t.advance("30m")
    assert not t.source.remaining
    t.end() if indoors else t.change(modifier=0)
    return t, ana, ben


def rewarm(t, ana, ben, *totals):
    t.treat(
        ana,
        next(label for label in ana.treatments if "the body" not in label and "warm" in label),
        ben,
    )
    t.totals(*totals)
    t.advance("30m")


def test_cold_31_a_narrow_failure_is_mild_frostbite_that_counts_against_later_rolls():
    """COLD-31, COLD-32, COLD-47: worked case 2."""
    t, ana, ben = bitten(3, HANDS, medic={"First Aid": 12}, indoors=False)
    assert "mild frostbite of the hands" in ana.labels
    assert (ana.hp, ana.fp, ana.penalties["DX"], ana.terms("cold_roll").target) == (10, 9, -2, 7)
    ana.set(shelter="warm")
    rewarm(t, ana, ben, 12)
    assert (t.times("COLD-44"), ana.timers["recover"]) == ([3600], 10 * DAY)
    ana.set(shelter="none")
    assert ana.terms("cold_roll").target == 10
    t.end()
    t.advance(10 * DAY - 1)
    assert "hands crippled" in ana.penalties
    t.advance(1)
    assert ana.afflictions == []


@pytest.mark.parametrize(
    ("rule", "margin", "faces", "grade", "hp", "pain"),
    [
        ("COLD-32", 1, (), "mild", 20, None),
        ("COLD-33", 4, (6,), "moderate", 18, -2),
        ("COLD-33", 6, (3,), "moderate", 20, -2),
        ("COLD-34", 7, (3,), "severe", 17, -3),
        ("COLD-34", 9, (3,), "severe", 17, -3),
        ("COLD-35", 10, (3, 2), "very severe", 15, -3),
    ],
)
def test_the_margin_gives_the_grade(rule, margin, faces, grade, hp, pain):
    _, ana, _ = bitten(margin, FEET, *faces, named={"HP": 20, "DR": 3})
    assert f"{grade} frostbite of the feet" in ana.labels
    assert (ana.hp, ana.penalties.get("pain")) == (hp, pain)
    assert ("legs crippled" if margin > 3 else "feet crippled") in ana.penalties


@pytest.mark.parametrize(("die", "part"), [(2, "lips"), (3, "feet"), (4, "feet"), (6, "hands")])
def test_cold_36_location(die, part):
    """COLD-36."""
    assert bitten(1, die)[1].labels[0].endswith(part)


def test_cold_36_the_most_exposed_part_needs_no_roll():
    """COLD-36."""
    assert bitten(1, named={"most exposed": "feet"})[1].labels == ["mild frostbite of the feet"]


def test_later_failures_strike_the_same_place_which_keeps_its_worst_grade_and_first_margin():
    """COLD-31, COLD-36, COLD-37."""
    t, ana, _ = bitten(4, HANDS, 5, indoors=False)
    for total, faces in ((13, (2,)), (7, ())):
        t.totals(total)
        t.dice(*faces)
        t.advance("30m")
    assert "severe frostbite of the hands" in ana.labels
    assert (ana.hp, ana.terms("cold_roll").target) == (7, 6)
    assert ana.timers["fester"] == 5 * DAY - 3600


@pytest.mark.parametrize(
    ("rule", "part", "points", "dx", "move"),
    [
        ("COLD-40", HANDS, 1, -2, None),
        ("COLD-40", HANDS, 3, -3, None),
        ("COLD-41", FEET, 1, -1, -1),
        ("COLD-41", FEET, 5, -2, -2),
        ("COLD-42", HEAD, 6, None, None),
    ],
)
def test_penalties_by_part(rule, part, points, dx, move):
    _, ana, _ = bitten(7, part, points)
    assert (ana.penalties.get("DX"), ana.penalties.get("Move")) == (dx, move)
    assert any("crippled" in what for what in ana.penalties) == (part != HEAD)


def test_cold_43_frostbite_brings_no_shock_or_fluid_loss_and_is_told_before_the_crippling():
    """COLD-43."""
    t, ana, _ = bitten(7, HANDS, 6)
    assert (t.told("CORE-25"), t.told("CORE-26"), list(ana.timers)) == ([], [], ["fester"])
    assert t.story.index("severe frostbite") < t.story.index("Hands crippled")


@pytest.mark.parametrize(
    ("rule", "margin", "part", "needs", "total", "lost"),
    [
        ("COLD-38", 5, HANDS, 12, 12, None),
        ("COLD-38", 5, HANDS, 12, 13, "finger lost"),  # worked case 3
        ("COLD-38", 5, FEET, 12, 16, "toe lost"),
        ("COLD-38", 5, FEET, 12, 17, "foot lost"),
        ("COLD-39", 7, HANDS, 6, 8, "finger lost"),
        ("COLD-39", 7, HANDS, 6, 9, "hand lost"),
        ("COLD-39", 7, HEAD, 6, 18, "ear or nose tip lost"),
    ],
)
def test_one_infection_roll_comes_after_half_ht_days(rule, margin, part, needs, total, lost):
    t, ana, _ = bitten(margin, part, 2)
    t.totals(total)
    t.advance("20d")
    assert (t.times(rule), t.targets(rule)) == ([1800 + 5 * DAY], [needs])
    assert next((label for label in ana.labels if "lost" in label), None) == lost


def test_cold_38_minds_dirt_and_antibiotics():
    """COLD-38."""
    t, ana, _ = bitten(5, HANDS, 6, named={"filthy wounds": "yes"})
    assert ana.terms("fester").target == 10
    t.treat(ana, "give antibiotics")
    t.advance("6d")
    assert t.rolls("COLD-38") == []


@pytest.mark.parametrize(("ht", "margin", "faces", "days"), [(10, 5, (6,), 20), (19, 1, (), 3)])
def test_cold_37_crippled_days_run_from_rewarming_and_are_at_least_3(ht, margin, faces, days):
    """COLD-37."""
    t = Tabletop()
    ana = t.add("Ana", {"HT": ht, "First Aid": 12, "most exposed": "feet"})
    t.start("cold weather", temperature="20F", modifier=10 - ht)
    t.totals(10 + margin)
    t.dice(*faces)
    t.advance("30m")
    t.end()
    rewarm(t, ana, ana, 12)
    assert ana.timers["recover"] == days * DAY


@pytest.mark.parametrize(
    ("named", "needs"),
    [
        ({"shelter": "tent"}, 12),
        ({}, 7),
        ({"shelter": "tent", "no warmth": "yes"}, 7),
        ({"no warmth": "yes"}, 2),
    ],
)
def test_arc_19_rewarming_a_part_is_at_minus_5_for_each_of_shelter_and_heat(named, needs):
    """COLD-44, ARC-19."""
    t, ana, ben = bitten(1, HANDS, medic={"Survival (Arctic)": 12}, indoors=False)
    ana.set(named)
    rewarm(t, ana, ben, 4, 4)
    assert t.targets("COLD-44") == [needs]


def test_cold_45_a_physicians_margin_helps_against_infection_and_crippling():
    """COLD-45, COLD-39."""
    t, ana, ben = bitten(7, HANDS, 4, medic={"Physician": 13, "First Aid": 13})
    rewarm(t, ana, ben, 10)
    assert ana.terms("fester").target == 10 + 3
    ana.set(activity="resting")
    t.totals(10, 10, 10, 10, 13)
    t.advance("4d")
    assert (t.targets("CORE-32"), ana.afflictions) == ([13], ["frostbite"])


@pytest.mark.parametrize(
    ("margin", "medic", "needs"), [(7, {"Surgery": 13}, 10), (5, {"Physician": 13}, 15)]
)
def test_cold_39_a_surgeon_or_physician_can_help_later(margin, medic, needs):
    """COLD-39."""
    t, ana, ben = bitten(margin, HANDS, 2, medic=medic)
    t.totals(10)
    t.treat(ana, "guard the hands", ben)
    assert ana.terms("fester").target == needs


def test_cold_46_botched_care_does_damage_and_invites_infection():
    """COLD-46."""
    t, ana, ben = bitten(5, HANDS, 5, medic={"First Aid": 12})
    t.treat(ana, "rewarm the hands", ben)
    t.totals(18)
    t.dice(5)
    t.advance("30m")
    assert (ana.hp, ana.terms("fester").target) == (7, 11)


def test_cold_28_counts_frostbite_from_an_earlier_exposure():
    """COLD-28."""
    t, ana, ben = bitten(1, HANDS, medic={"First Aid": 12})
    rewarm(t, ana, ben, 12)
    t.advance("30d")
    t.start("cold weather", temperature="20F")
    assert (ana.terms("cold_roll").target, ben.terms("cold_roll").target) == (9, 10)


def test_trench_foot_is_rolled_daily_with_its_own_penalty_and_no_fatigue():
    """COLD-51, COLD-52, TRAIT-06."""
    t = Tabletop()
    ana, ben = t.add(clothing="none"), t.add("Ben", {"First Aid": 12, "Sealed": "yes"})
    t.start("cold wading")
    t.totals(13, 7)
    t.advance("2d")
    assert (t.times("COLD-51"), t.targets()) == ([DAY, 2 * DAY], [10, 7])
    assert (ana.afflictions, ana.fp, ana.penalties["Move"]) == (["trench foot"], 10, -1)
    rewarm(t, ana, ben, 12)
    assert (t.targets("COLD-52"), ana.terms("trench_foot").target) == ([12], 10)
    ana.set(shelter="warm")
    assert "trench_foot" not in ana.timers


@pytest.mark.parametrize(
    ("rule", "margin", "faces", "days"),
    [
        ("COLD-32", 3, (), 20 - 10),
        ("COLD-33", 4, (1,), 30 - 10),
        ("COLD-34", 9, (1,), 30 - 10),
        ("COLD-35", 10, (1, 1), 30 - 10),
    ],
)
def test_each_grade_cripples_for_its_days_less_ht(rule, margin, faces, days):
    t, ana, ben = bitten(
        margin, HANDS, *faces, named={"antibiotics": True}, medic={"First Aid": 12}
    )
    rewarm(t, ana, ben, 12)
    t.advance(days * DAY - 1)
    assert any("crippled" in what for what in ana.penalties)
    t.advance(1)
    assert not any("crippled" in what for what in ana.penalties)


def test_cold_44_a_part_thaws_by_itself_after_eight_hours_in_warm_shelter_as_on_a_success():
    """COLD-31, COLD-32: the penalty to cold rolls goes, and the 10 crippled days begin."""
    t, ana, _ = bitten(3, HANDS, indoors=False)
    ana.set(shelter="warm")
    t.advance(8 * HOUR - 1)
    assert "rewarm the hands" in ana.treatments and "recover" not in ana.timers
    t.advance(1)
    assert "rewarm the hands" not in ana.treatments and ana.timers["recover"] == 10 * DAY
    ana.set(shelter="none")
    assert (ana.terms("cold_roll").target, t.rolls("COLD-44")) == (10, [])


def test_cold_44_thawing_leaves_the_damage():
    t, ana, _ = bitten(4, HANDS, 6)
    ana.set(shelter="warm")
    t.advance("8h")
    assert (ana.hp, ana.timers["recover"]) == (8, 20 * DAY)


@pytest.mark.parametrize("shelter", ["none", "tent", "snow cave", "cold-weather tent"])
def test_cold_44_no_lesser_shelter_thaws_a_part(shelter):
    t, ana, _ = bitten(3, HANDS)
    ana.set(shelter=shelter, activity="resting")
    t.advance("30 days")
    assert "rewarm the hands" in ana.treatments


def test_cold_44_the_eight_hours_must_be_unbroken():
    t, ana, _ = bitten(3, HANDS)
    ana.set(shelter="warm")
    t.advance("7h")
    ana.set(shelter="none").set(shelter="warm")
    t.advance(8 * HOUR - 1)
    assert "rewarm the hands" in ana.treatments
    t.advance(1)
    assert "rewarm the hands" not in ana.treatments


@pytest.mark.parametrize(
    ("points", "penalty", "target"),
    [(9, {"DX": -9}, 1), (10, {"DX": -10}, 0), (11, {"DX (the limit)": -10}, 0)],
)
def test_core_04_frostbitten_hands_take_at_most_10_off_dx(points, penalty, target):
    """COLD-40 gives -1 DX a point, with no ceiling of its own."""
    _, ana, _ = bitten(10, HANDS, points // 2, points - points // 2, named={"HP": 40})
    assert {what: n for what, n in ana.penalties.items() if what.startswith("DX")} == penalty
    assert check_of(ana.c, "DX").terms(ana.c).target == target


@pytest.mark.parametrize(
    ("points", "penalty"),
    [(12, {"pain": -8}), (15, {"pain": -10}), (18, {"pain (the limit)": -10})],
)
def test_core_04_the_bound_comes_after_low_pain_threshold_doubles_the_pain(points, penalty):
    """CORE-27: -1 for each 3 points."""
    t = Tabletop()
    ana = t.add("Ana", {"HP": 100, "Low Pain Threshold": "yes"})
    t.apply(ana, lambda c: open_wound(c, points, "injury", "torso"))
    assert ana.penalties == penalty
