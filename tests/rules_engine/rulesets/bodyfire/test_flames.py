import re

import pytest

from rules_engine.core.anatomy import PARTS, parts_named
from rules_engine.errors import Refusal
from rules_engine.rulesets.bodyfire.damage import fire_damage
from rules_engine.rulesets.bodyfire.flames import BodyFire, PartFire
from tests.support.tabletop import Tabletop


def in_flames(location, named=None, *, seed=None, **options):
    t = Tabletop("bodyfire", seed=seed)
    bob = t.add("Bob", named)
    t.start("fire flames", location=location, **options)
    return t, bob


def turn(t, *faces):
    t.dice(*faces)
    t.turn()
    assert not t.source.remaining


def alight(hero):
    fire = hero.c.find(BodyFire)
    return set(fire.alight) if fire else set()


def test_bf_06_bobs_foot_takes_five_damage_in_three_turns():
    """Worked cases 1-3: BF-01, BF-02, BF-03, BF-06, BF-09, BF-10, BF-13, BF-14, BF-15, BF-16."""
    t, bob = in_flames("right foot", {"Toughness": 2, "fire armour (right foot)": "hard leather"})
    turn(t, 3, 1)
    assert alight(bob) == {"right foot"}
    turn(t, 4, 2, 3, 1)
    assert alight(bob) == {"right foot", "right leg"}
    turn(t, 3, 3, 3, 3, 4)
    assert t.told("BF-16") == [
        "no damage this turn",
        "burned this turn 2 damage: right foot 2",
        "burned this turn 3 damage: right leg 1, right foot 2",
    ]
    t.treat(bob, "dive into water")
    assert (fire_damage(bob.c), t.table.now, alight(bob), bob.timers) == (5, 18, set(), {})


def test_bf_04_ignition_is_certain_on_the_sixth_turn_and_damage_stops_at_5d4():
    """Worked case 4: BF-02, BF-04, BF-08."""
    t, bob = in_flames("head")
    for count in range(1, 6):
        turn(t, *[1] * count, 6)
    assert not alight(bob)
    turn(t, *[1] * 5)
    assert alight(bob) == {"head"}
    assert [thrown.total for thrown in t.thrown("BF-02")] == [1, 2, 3, 4, 5, 5]


def test_bf_04_a_part_stays_alight_away_from_the_flame():
    t, bob = in_flames("head")
    turn(t, 1, 1)
    t.end()
    turn(t, 2, 3, 6)
    assert (alight(bob), fire_damage(bob.c)) == ({"head"}, 6)


def test_bf_07_a_soaked_hand_is_certain_to_catch_on_the_third_turn():
    """Worked case 5."""
    t, bob = in_flames("left hand", accelerant="hands")
    turn(t, 1, 3)
    turn(t, 1, 1, 5)
    assert not alight(bob)
    turn(t, 1, 1, 1)
    assert alight(bob) == {"left hand"}


@pytest.mark.parametrize(("soaked", "catches"), [("left arm", True), ("left hand", False)])
def test_bf_07_what_counts_for_spread_is_the_part_that_might_catch(soaked, catches):
    t, bob = in_flames("left hand", {"soaked in fuel": soaked})
    turn(t, 1, 1)
    turn(t, 1, 1, 2)
    assert ("left arm" in alight(bob)) is catches


@pytest.mark.parametrize(
    ("rule", "part", "armour", "damage"),
    [
        ("BF-10", "chest", "none", 6),
        ("BF-11", "chest", "chain", 4),
        ("BF-12", "chest", "plate", 3),  # Worked case 6
        ("BF-13", "chest", "5", 1),
        ("BF-15", "chest", "20", 0),
        ("BF-14", "left hand", "plate", 1),
        ("BF-14", "head", "plate", 3),
    ],
)
def test_a_roll_of_8_less_toughness_2_and_armour(rule, part, armour, damage):
    t, bob = in_flames(part, {"Toughness": 2, "fire armour": armour})
    turn(t, 1, 6)
    turn(t, 4, 1, 3, 6)
    assert fire_damage(bob.c) == damage


@pytest.mark.parametrize(
    ("rule", "part", "neighbours"),
    [
        ("BF-17", "head", "chest"),
        ("BF-18", "vitals", "chest, left leg, right leg"),
        ("BF-19", "chest", "head, vitals, left arm, right arm"),
        ("BF-20", "left leg", "vitals, left foot"),
        ("BF-21", "left arm", "chest, left hand"),
        ("BF-22", "right leg", "vitals, right foot"),
        ("BF-23", "right arm", "chest, right hand"),
        ("BF-24", "left hand", "left arm"),
        ("BF-25", "right hand", "right arm"),
        ("BF-26", "left foot", "left leg"),
        ("BF-27", "right foot", "right leg"),
    ],
)
def test_fire_spreads_along_the_body_map(rule, part, neighbours):
    t, bob = in_flames(part)
    turn(t, 1, 1)
    turn(t, 1, 1, *[1] * len(neighbours.split(", ")))
    assert alight(bob) == {part, *neighbours.split(", ")}


def test_bf_05_an_unlit_part_rolls_once_a_turn_at_a_rising_chance():
    t, bob = in_flames("head")
    turn(t, 1, 1)
    turn(t, 1, 1, 2)
    assert alight(bob) == {"head"}
    turn(t, 1, 1, 1, 2)
    assert alight(bob) == {"head", "chest"}

    t, bob = in_flames("legs")
    turn(t, 1, 1, 1, 1)
    turn(t, 1, 1, 1, 1, 6, 6, 6)  # The vitals, beside both legs, and each foot.
    assert bob.c.find(BodyFire).body_map["vitals"] == PartFire(beside_fire=1)


def test_bf_08_an_exposed_part_beside_a_fire_rolls_for_ignition_and_then_spread():
    t, bob = in_flames("left arm, left hand")
    turn(t, 1, 1, 6, 1)
    turn(t, 1, 1, 1, 1, 3, 1)
    assert alight(bob) == {"left arm", "left hand"}
    assert (len(t.thrown("BF-04")), len(t.thrown("BF-05"))) == (3, 1)


def test_bf_08_counts_return_to_zero_after_a_turn_out_of_the_flame():
    t, bob = in_flames("head")
    turn(t, 1, 6)
    t.change(location="left foot")
    turn(t, 1, 6)
    assert bob.c.find(BodyFire).body_map["head"] == PartFire()


def test_bf_09_a_part_put_out_starts_again_from_nothing():
    t, bob = in_flames("head")
    turn(t, 1, 1)
    t.treat(bob, "put out the head")
    turn(t, 3, 2)
    assert (alight(bob), fire_damage(bob.c)) == (set(), 4)


def test_bf_09_being_put_in_water_puts_the_fire_out():
    t = Tabletop("simple")
    bob = t.add("Bob")
    t.start("fire flames")
    turn(t, 1, 1)
    t.start("water immerse", temperature="75F")
    assert (alight(bob), bob.timers) == (set(), {})


def test_ending_the_flames_with_nothing_alight_stops_the_turns():
    t, bob = in_flames("head")
    turn(t, 1, 6)
    t.end()
    assert bob.timers == {}


@pytest.mark.parametrize("seed", range(3))
def test_unchecked_fire_covers_the_body_and_the_total_is_the_sum_of_the_turns(seed):
    t, bob = in_flames("left foot", seed=seed)
    t.turn(36)  # At most six turns to ignite, and six for each of five steps to the far hand.
    assert alight(bob) == set(PARTS)
    turns = re.findall(r"(\d+) damage:", " ".join(t.told("BF-16")))
    assert fire_damage(bob.c) == sum(map(int, turns))


@pytest.mark.parametrize("text", ["Left Hand and right-hand", "both hands", "hands,", "HANDS"])
def test_parts_read_as_people_type_them(text):
    assert parts_named(text) == ("left hand", "right hand")


@pytest.mark.parametrize("text", ["tail", "left", "none", ","])
def test_a_location_that_names_no_part_is_refused(text):
    with pytest.raises(Refusal, match="part"):
        in_flames(text)
