"""Setting, adding and rationing, on a table whose people need 1 ration and 4 quarts a day."""

import pytest

from rules_engine.core.condition import die
from rules_engine.errors import Refusal
from rules_engine.game.actions import supplies
from rules_engine.journey.supplies import Provisions
from tests.support.expedition import carried, party
from tests.support.tabletop import Hero


@pytest.mark.parametrize(
    ("need", "typed", "amount"),
    [
        ("food", "10 days", 30),
        ("food", "Two weeks", 42),
        ("food", "a week's worth of food", 21),
        ("food", "1½d", 4.5),
        ("food", "1,000 rations", 1000),
        ("food", "6 meals", 2),
        ("food", "45 lbs.", 30),
        ("food", "15kg", 22.046),
        ("food", "0", 0),
        ("water", "None", 0),
        ("water", "2 days", 24),
        ("water", "2 rations", 8),
        ("water", "half a gallon", 2),
        ("water", "3 pints", 1.5),
        ("water", "10 L", 10.567),
    ],
)
def test_amounts_as_people_type_them(need, typed, amount):
    assert carried(party("A", "B", "C", **{need: typed}), need) == pytest.approx(amount, abs=1e-3)


@pytest.mark.parametrize(
    ("action", "typed", "cause"),
    [
        (supplies.set_stocks, {"food": "10"}, "could be days"),
        (supplies.set_stocks, {"food": "3 gallons"}, "not an amount of food"),
        (supplies.set_stocks, {"food": "-1 day"}, "less than nothing"),
        (supplies.set_stocks, {"food": "1,000,001 rations"}, "at most 1,000,000 rations"),
        (supplies.set_stocks, {"food": None}, "Give food:, water: or both"),
        (supplies.set_stocks, {"water": "untracked"}, "nothing to stop"),
        (supplies.set_stocks, {"food": "carried"}, "which is not set"),
        (supplies.add, {"food": "-6 rations"}, "They carry 5 rations"),
        (supplies.add, {"water": "-1 quart"}, "not being counted"),
        (supplies.add, {"food": "0"}, "as it is"),
        (supplies.add, {"food": "plenty"}, "/supplies set food:plenty"),
        (supplies.ration, {"water": "half"}, "not being counted"),
        (supplies.ration, {"food": "double"}, "full, half or none"),
        (supplies.ration, {"food": "full"}, "changes nothing"),
    ],
)
def test_refusals_name_their_cause(action, typed, cause):
    with pytest.raises(Refusal, match=cause):
        party("Ana", food="5 days").act(action, typed)


def test_days_are_full_rations_for_the_living_who_are_here():
    t = party("Ana", "Ben", "Cy", "Di", food="1 day")
    t.apply(Hero(t, "Cy"), lambda c: die(c, "a fall"))
    Hero(t, "Di").set(away="yes")
    t.act(supplies.ration, {"food": "half"})
    t.act(supplies.set_stocks, {"food": "10 days"})
    assert carried(t) == 20
    with pytest.raises(Refusal, match="nobody here needs food"):
        party(food="10 days")


@pytest.mark.parametrize(("days", "warnings"), [(5, [3]), (2, [])])
def test_one_warning_comes_two_days_before_the_end(days, warnings):
    t = party("Ana", "Ben", food=f"{days} days")
    t.advance("7d")
    told = [(e.at / 86_400, getattr(event, "text", "")) for e in t.entries for event in e.events]
    assert [at for at, text in told if "will last" in text] == warnings
    assert [at for at, text in told if "has run out" in text] == [days]
    assert Hero(t, "Ana").afflictions == ["hungry"] and "nothing to eat" in t.story


def test_plenty_spares_what_they_carry():
    t = party("Ana", water="8 quarts")
    t.act(supplies.set_stocks, {"water": "plenty"})
    t.advance("3d")
    t.act(supplies.set_stocks, {"water": "carried"})
    t.advance("1d")
    assert carried(t, "water") == 4


def test_what_is_no_longer_counted_is_met_and_the_last_ends_the_meals():
    t = party("Ana", food="none", water="none")
    t.advance("1d")
    t.act(supplies.set_stocks, {"food": "untracked"})
    assert Hero(t, "Ana").afflictions == ["thirsty"]
    t.act(supplies.set_stocks, {"water": "untracked"})
    assert not (t.table.backdrop(Provisions) or t.table.party.state.timers)
    assert Hero(t, "Ana").afflictions == []


def test_a_player_cuts_only_their_own_ration_and_cannot_undo_the_gms_cut():
    t = party("Ana", "Ben", food="10 rations")
    ana = Hero(t, "Ana").actor
    t.act(supplies.ration, {"food": "half"}, by=ana)
    t.advance("2d")
    assert carried(t) == 7
    t.act(supplies.ration, {"food": "full"}, by=ana)
    with pytest.raises(Refusal, match="not your character"):
        t.act(supplies.ration, {"food": "none"}, "Ben", by=ana)
    with pytest.raises(Refusal, match="Only this table's GM"):
        t.act(supplies.add, {"food": "1 day"}, by=ana)
    for who in ("Ana", None):
        t.act(supplies.ration, {"food": "half"}, who)
        with pytest.raises(Refusal, match="Only the GM can raise"):
            t.act(supplies.ration, {"food": "full"}, by=ana)
