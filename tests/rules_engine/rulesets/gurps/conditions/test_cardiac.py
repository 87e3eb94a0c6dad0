import pytest

from rules_engine.rulesets.gurps.conditions.cardiac import arrest
from tests.support.tabletop import Tabletop


def arrested(skills):
    t = Tabletop()
    ana, ben = t.add(), t.add("Ben", skills)
    t.apply(ana, arrest)
    return t, ana, ben


def test_core_44_cardiac_arrest_kills_in_four_minutes():
    """CORE-44, CORE-39."""
    t, ana, _ = arrested({})
    t.advance(239)
    assert (ana.fp, ana.conscious, ana.alive) == (0, False, True)
    t.advance(1)
    assert not ana.alive


@pytest.mark.parametrize(("skills", "needs"), [({"First Aid": 14}, 10), ({"Physician": 12}, 12)])
def test_core_45_takes_a_minute_and_within_two_does_no_lasting_harm(skills, needs):
    """CORE-45."""
    t, ana, ben = arrested(skills)
    t.totals(needs + 1, needs)
    for _ in range(2):
        t.treat(ana, "resuscitate", ben)
        t.advance("1m")
    t.advance("10m")
    assert (t.times("CORE-45"), t.targets("CORE-45")) == ([60, 120], [needs, needs])
    assert (ana.conscious, ana.iq) == (True, 10)


@pytest.mark.parametrize(("total", "iq"), [(10, 10), (11, 9)])
def test_an_attempt_that_ends_at_four_minutes_beats_death_and_risks_the_brain(total, iq):
    """CORE-45, CORE-40."""
    t, ana, ben = arrested({"Physician": 12})
    t.advance("3m")
    t.treat(ana, "resuscitate", ben)
    t.totals(12, total)
    t.advance("2m")
    assert (ana.alive, ana.iq) == (True, iq)


def test_core_45_goes_on_after_a_failure_until_it_succeeds():
    """CORE-45."""
    t, ana, ben = arrested({"Physician": 12})
    t.totals(13, 12)
    t.treat(ana, "resuscitate", ben)
    t.advance("12m")
    assert (t.times("CORE-45"), ana.conscious) == ([60, 120], True)


def test_core_45_lets_a_better_helper_take_over_after_a_failure():
    """CORE-45. The attempt that is going on keeps the time that it has had."""
    t, ana, ben = arrested({"First Aid": 10})
    t.totals(13, 14, 10)
    t.treat(ana, "resuscitate", ben)
    t.advance(70)
    t.treat(ana, "resuscitate", t.add("Cat", {"Physician": 14}))
    t.advance(60)
    assert (t.times("CORE-45"), t.targets("CORE-45")) == ([60, 120], [6, 14])
