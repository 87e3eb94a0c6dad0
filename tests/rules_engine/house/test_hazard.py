import pytest

from rules_engine.errors import Refusal
from rules_engine.game.actions import house
from rules_engine.rulesets.gurps.common.rolls import SKILLS, check_of
from rules_engine.store import codec
from rules_engine.units import HOUR
from tests.rules_engine.house.test_reading import EXAMPLES
from tests.support.tabletop import Tabletop

GAS = """
name = "gas"
interval = "1h"
roll = "HT-1"
modifier = -1
harm = "2 FP, 1d6-3 HP, 1 level"
{top}
[[stage]]
name = "coughing"
penalties = "-1 DX"
[[stage]]
name = "choking"
failures = 3
penalties = "-2 to all rolls, unconscious"
harm = "1 HP, 2 levels"
[[stage]]
name = "dead"
[[treatment]]
name = "rinse"
takes = "10m"
roll = "First Aid+1"
removes = 1
[[treatment]]
name = "mask"
ends = true
"""
FAIL, PASS = (6, 6, 4), (1, 2, 3)


def start(t, text, who="all", *, secret=False, **typed):
    return t.act(house.start, {"it": text}, "it", typed, who, secret=secret)


def gassed(top="", rules="gurps4", **typed):
    t = Tabletop(rules)
    ana = t.add("Ana")
    start(t, GAS.format(top=top), **typed)
    return t, ana


def fail(t, times=1, die=1):
    for _ in range(times):
        t.dice(*FAIL, die)
        t.advance("1h")


@pytest.mark.parametrize("rules", ["gurps3", "gurps4", "gurps4-detailed"])
def test_failures_bring_harm_and_stages_up_to_death(rules):
    t, ana = gassed(rules=rules, modifier=3)
    fail(t, die=5)
    assert (ana.hp, ana.fp, ana.afflictions) == (8, 8, ["coughing"])
    assert check_of(ana.c, "DX").terms(ana.c).target == 9
    t.dice(*PASS)
    t.advance("1h")
    fail(t)
    t.dice(*FAIL)
    t.advance("1h")
    assert (ana.hp, ana.fp, ana.afflictions, ana.conscious) == (7, 6, ["choking"], False)
    t.dice(*FAIL)
    t.advance("1h")
    assert (t.targets("HOUSE"), ana.alive) == ([11, 11, 11, 11, 9], False)


def test_wound_levels_roll_physique_and_take_only_levels():
    t, ana = gassed(rules="levels")
    t.dice(1, 1, 0, 0, 1, 0, 0, 0)
    t.advance("2h")
    assert [(roll.total, roll.success) for roll in t.rolls()] == [(0, True), (-1, False)]
    assert (ana.levels, ana.afflictions) == (1, ["coughing"])
    assert "lost to" not in t.story


@pytest.mark.parametrize("rules", ["d10", "simple", "bodyfire"])
def test_other_games_roll_a_d10_and_are_told_the_running_total(rules):
    t, ana = gassed(rules=rules)
    t.dice(8, 7, 6, 1, 4)
    t.advance("3h")
    assert (t.targets(), ana.afflictions) == ([8, 8, 8], ["coughing"])
    assert "FP lost to gas 0 → 4, HP lost to gas 0 → 4" in t.story
    assert "level" not in t.story


def test_the_best_score_is_used_each_with_its_own_modifier():
    t = Tabletop("gurps4")
    ana, ben = t.add("Ana"), t.add("Ben", {"skill: Gas Lore": 15})
    start(t, 'name = "gas"\ninterval = "1h"\nroll = "HT+1 or gas lore-2"\nharm = "1 FP"')
    assert (ana.terms("endure").target, ben.terms("endure").target) == (11, 13)
    assert not any("lore" in skill.lower() for skill in SKILLS)


def test_out_of_it_failures_wear_off_and_only_then_does_fatigue_return():
    t, ana = gassed('recovery = "3h"')
    fail(t, 2)
    t.end()
    ana.set(activity="resting")
    t.advance(6 * HOUR - 1)
    assert (ana.afflictions, ana.fp) == (["coughing"], 6)
    t.advance(1 + HOUR)
    assert (ana.afflictions, ana.fp, t.table.hazards) == ([], 10, [])


def test_what_never_wears_off_can_be_cleared_by_the_gm():
    t, ana = gassed('recovery = "never"')
    fail(t)
    t.end()
    t.advance("1y")
    assert ana.afflictions == ["coughing"]
    t.treat(ana, "clear gas")
    assert ana.afflictions == []


def test_successes_must_come_in_a_row():
    t, ana = gassed("successes = 2")
    t.dice(*PASS, *FAIL, 1, *PASS, *PASS)
    t.advance("9h")
    assert (len(t.rolls()), t.told("HOUSE"), ana.afflictions) == (4, ["free of gas"], [])


def test_the_gm_s_interval_and_duration_replace_the_definition_s():
    t, _ = gassed('duration = "2h"', interval="20m")
    t.dice(*PASS * 6)
    t.advance("5h")
    assert t.times("HOUSE") == [1200 * step for step in range(1, 7)]
    t, _ = gassed('duration = "2h"', duration="1h")
    t.dice(*PASS)
    t.advance("5h")
    assert (t.times("HOUSE"), t.table.live()) == ([HOUR], [])


def test_warm_shelter_stops_it_only_if_the_definition_says_so():
    for top, rolls in (("shelter = true", False), ("", True)):
        _, ana = gassed(top)
        assert ("endure" in ana.set(shelter="warm").timers) == rolls


def test_a_treatment_takes_its_time_and_its_helper_s_roll():
    t, ana = gassed()
    fail(t)
    ben = t.add("Ben", {"First Aid": 12})
    for total, left in ((14, ["coughing"]), (13, [])):
        t.treat(ana, "rinse", ben)
        t.totals(total)
        t.advance("10m")
        assert (t.targets()[-1], ana.afflictions) == (13, left)
    t.treat(ana, "mask")
    assert not ana.c.exposed


def test_starting_it_again_carries_on_the_count():
    t, ana = gassed()
    fail(t, 2)
    t.end()
    start(t, GAS.format(top=""))
    t.dice(*FAIL)
    t.advance("1h")
    assert ana.afflictions == ["choking"]


def test_the_rolls_stop_when_nothing_worse_can_happen():
    t = Tabletop("d10")
    ana = t.add("Ana")
    start(t, 'name = "gloom"\ninterval = "6s"\nroll = "none"\n[[stage]]\nname = "glum"')
    t.advance("1m")
    assert (ana.afflictions, ana.timers) == (["glum"], {})


@pytest.mark.parametrize("rules", ["gurps3", "gurps4", "gurps4-detailed", "levels", "simple"])
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_one_long_advance_of_an_example_equals_many_short_ones(path, rules):
    states = []
    for steps in (1, 10):
        t = Tabletop(rules, seed=3)
        ana = t.add("Ana")
        start(t, path.read_text(), modifier=0 if path.stem == "haunting" else -6)
        for _ in range(steps):
            t.advance(f"{60 // steps}d")
        states.append((t.story, codec.encode(ana.c.conditions)))
    assert states[0] == states[1]
    assert not (ana.alive and ana.conscious)


def test_harm_to_an_attribute_adds_up_to_a_limit_and_returns_with_the_last_failure():
    t = Tabletop("gurps4")
    ana = t.add("Ana", HT=14)
    start(t, 'name = "rot"\ninterval = "1h"\nroll = "none"\nharm = "3 HT"')
    t.advance("2h")
    assert check_of(ana.c, "HT").terms(ana.c).target == 14 - 6
    t.advance("10h")
    assert [penalty.amount for penalty in ana.c.penalties()] == [-20]
    assert ana.penalties == {"HT (the limit)": -10}
    assert check_of(ana.c, "HT").terms(ana.c).target == 14 - 10
    t.end()
    t.advance("1h")
    assert (ana.penalties, t.table.hazards) == ({}, [])


def test_a_penalty_to_ht_counts_when_choosing_the_best_score():
    t = Tabletop("gurps4")
    ana = t.add("Ana", HT=12, Swimming=11)
    text = 'name = "a"\ninterval = "1h"\nroll = "HT or Swimming"\nharm = "1 FP"\n'
    start(t, text + 'stage = {name = "ill", penalties = "-4 HT"}')
    t.dice(*FAIL)
    t.advance("1h")
    assert (t.targets(), ana.terms("endure").target) == ([12], 11)


def test_a_stage_may_be_in_several_states():
    t = Tabletop("d10")
    ana = t.add("Ana")
    text = 'name = "a"\ninterval = "1h"\nroll = "none"\n'
    start(t, text + 'stage = {name = "dying", penalties = "unconscious"}')
    t.advance("1h")
    assert ana.c.marked("dying") and not ana.conscious


def test_a_kept_definition_is_read_to_the_letter_whatever_its_words_would_mean_if_typed():
    kept = """
        name = "gas"
        interval = "1 day 6 min"
        roll = "Roll HT-2"
        harm = ["1d6 fire"]
        stage = [{name = "death", penalties = ["-1 DX and IQ"]}, {name = "ghost"}]
    """
    t = Tabletop("gurps4")
    ana = t.add("Ana")
    start(t, kept)
    t.dice(*FAIL, 4)
    t.advance("1d 6m")
    assert (t.targets(), ana.alive, ana.hp) == ([10 - 5 - 2], True, 10)
    assert ana.labels == ["death", "lost to gas"]


def test_a_modifier_is_refused_where_the_definition_has_no_roll():
    t = Tabletop()
    t.add()
    with pytest.raises(Refusal, match="has no roll"):
        start(t, 'name = "ash"\ninterval = "1h"\nroll = "none"\nharm = "1 HP"', modifier=-2)
