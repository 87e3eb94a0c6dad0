"""Cold water, hypothermia and frostbite."""

import pytest

from rules_engine.errors import Refusal
from rules_engine.game.actions import camping, hazards
from rules_engine.units import DAY, HOUR, MINUTE
from tests.support.tabletop import Tabletop

NUMB = {"to discipline checks": -5}


@pytest.fixture
def t():
    return Tabletop("d10")


@pytest.fixture
def ana(t):
    return t.add()


def flips_at(t, time, fact):
    t.advance(time - 1 - t.table.now)
    before = fact()
    t.advance(1)
    return not before and fact()


def test_d10_05_d10_06_d10_07_cold_water_numbs_at_11_minutes_stuns_at_60_and_kills_at_360(t, ana):
    """Worked case 1: D10-03, D10-05, D10-06, D10-07."""
    t.start("water immerse", temperature="40F")
    assert flips_at(t, MINUTE, lambda: "cold shock" not in ana.afflictions)
    assert flips_at(t, 11 * MINUTE, lambda: ana.penalties == NUMB)
    assert flips_at(t, HOUR, lambda: not ana.conscious)
    assert flips_at(t, 6 * HOUR, lambda: not ana.alive)


def test_d10_08_leaving_the_water_does_not_stop_the_clock(t, ana):
    """Worked case 2."""
    t.start("water immerse", temperature="40F")
    t.advance("5m")
    t.leave(ana)
    assert flips_at(t, 11 * MINUTE, lambda: ana.penalties == NUMB)


def test_d10_03_warm_water_does_nothing_until_it_turns_cold(t, ana):
    t.start("water immerse", temperature="71F")
    assert ana.timers == {}
    t.change(temperature="70F")
    assert ana.afflictions == ["cold shock", "hypothermia"]


def test_d10_04_going_under_in_cold_shock_stuns_in_1_minute_and_kills_in_4(t, ana):
    t.start("water immerse", temperature="40F")
    t.advance("30s")
    t.treat(ana, "goes right under")
    assert flips_at(t, 90, lambda: not ana.conscious)
    assert flips_at(t, 270, lambda: not ana.alive)


def test_d10_04_the_drowning_cannot_walk_out_but_can_be_pulled_out(t, ana):
    ben = t.add("Ben")
    t.start("water immerse", "Ana", temperature="40F", submerged=True)
    with pytest.raises(Refusal, match="no state to get out"):
        t.act(hazards.move, None, "Ana", inside=False, by=ana.actor)
    t.advance("3m")
    t.treat(ana, "pull out", ben)
    t.advance("5m")
    assert (ana.conscious, ana.afflictions) == (True, ["hypothermia"])


def test_d10_04_going_under_after_the_first_minute_is_harmless(t, ana):
    t.start("water immerse", temperature="40F")
    t.advance("1m")
    t.change(submerged=True)
    assert ana.afflictions == ["hypothermia"]


def test_d10_09_warming_ends_the_clock_the_penalty_and_the_swoon(t, ana):
    t.start("water immerse", temperature="40F")
    t.advance("359m")
    t.treat(ana, "warm thoroughly")
    assert (ana.conscious, ana.penalties, ana.timers, ana.c.exposed) == (True, {}, {}, ())


def test_d10_09_only_a_camp_made_after_the_ducking_warms(t, ana):
    t.act(camping.camp)
    t.start("water immerse", temperature="40F")
    t.leave(ana)
    assert ana.afflictions == ["hypothermia"]
    t.act(camping.camp)
    assert ana.afflictions == []


def test_d10_10_the_gm_may_run_the_clock_in_cold_air(t, ana):
    t.start("cold weather", temperature="40F", hypothermia=True)
    assert (ana.afflictions, ana.timers) == (["hypothermia"], {"numb": 11 * MINUTE})


def freeze(t, stage, **options):
    t.start("cold weather", temperature="0F", **options)
    t.dice(*[1] * (stage - 1))
    t.advance(30 * MINUTE + (stage - 1) * HOUR)


def test_frostnip_comes_at_30_minutes_and_each_low_hourly_roll_adds_a_stage(t, ana):
    """Worked case 3: D10-01, D10-11, D10-12, D10-13."""
    t.start("cold weather", temperature="31F")
    t.dice(5, 6, 2)
    for minutes, stage in ((30, 1), (90, 2), (210, 3)):
        assert flips_at(t, minutes * MINUTE, lambda s=stage: f"stage {s}" in str(ana.labels))
    assert t.times("D10-12") == [90 * MINUTE, 150 * MINUTE, 210 * MINUTE]


def test_d10_11_needs_air_below_freezing(t, ana):
    t.start("cold weather", temperature="32F")
    assert ana.timers == {}


def test_d10_01_the_gms_modifier_moves_the_target(t, ana):
    freeze(t, 2, modifier=2)
    assert t.targets() == [4]


@pytest.mark.parametrize(
    ("rule", "stage", "blisters", "forming", "healing"),
    [
        ("D10-14", 3, "minor blisters", 4 * HOUR, 6 * DAY),
        ("D10-15", 4, "severe blisters", DAY, 18 * DAY),
        ("D10-16", 5, "severe blisters", DAY, 18 * DAY),
    ],
)
def test_blisters_follow_the_thaw(t, ana, rule, stage, blisters, forming, healing):
    freeze(t, stage)
    t.end()
    t.advance("2d")
    t.treat(ana, "thaw")
    assert flips_at(t, t.table.now + forming, lambda: blisters in ana.labels)
    assert flips_at(t, t.table.now + healing, lambda: blisters not in ana.labels)


@pytest.mark.parametrize(
    ("treatment", "left"), [("cure the gangrene", "nerve damage"), ("amputate", "amputation")]
)
def test_d10_16_stage_5_ends_the_rolls_and_leaves_lasting_harm(t, ana, treatment, left):
    freeze(t, 5)
    assert (ana.timers, ana.afflictions) == ({}, ["frostbite", "nerve damage", "gangrene"])
    t.act(camping.camp)
    t.treat(ana, treatment)
    t.advance("1 year")
    assert ana.afflictions == [left]


def test_d10_17_covering_up_keeps_the_stage_and_fresh_exposure_is_a_full_hour(t, ana):
    freeze(t, 2)
    t.advance("59m")
    t.treat(ana, "cover up")
    t.advance("1d")
    t.treat(ana, "uncover")
    assert (ana.labels, ana.timers) == (["stage 2 frostbite: red skin"], {"frostbite_roll": HOUR})


def test_d10_17_a_tent_covers_and_warm_shelter_thaws(t, ana):
    freeze(t, 2)
    t.act(camping.camp, "tent")
    assert (ana.afflictions, ana.timers) == (["frostbite"], {})
    t.act(camping.camp)
    assert ana.afflictions == []
    t.act(camping.march)
    assert ana.timers == {"nip": 30 * MINUTE}


def test_d10_17_the_gm_may_add_tracks(t, ana):
    freeze(t, 1, extremities="Hands, face")
    t.dice(6, 5)
    t.advance("1h")
    assert ana.labels == [
        "stage 1 frostbite of the hands: frostnip",
        "stage 2 frostbite of the face: red skin",
    ]
