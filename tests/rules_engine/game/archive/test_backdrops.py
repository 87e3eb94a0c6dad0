"""A table that is exported on a journey plays on the same, and an impossible one is refused."""

import json

import pytest

from bot.render.archive import every_view
from rules_engine.dice import SeededDice
from rules_engine.errors import Refusal
from rules_engine.game.actions import calendar, supplies, travel
from rules_engine.game.archive.export import export
from rules_engine.game.archive.restore import restore
from tests.support.expedition import party, restored, set_out
from tests.support.tabletop import GM, Tabletop


def on_the_road(rules="gurps4", **plan):
    t = party("Ana", "Ben", rules=rules, food="4 days", water="plenty")
    t.act(calendar.set_month, "June")
    set_out(t, **plan).act(supplies.ration, {"food": "half"}, "Ben")
    t.advance("1h")
    return t


@pytest.mark.parametrize("rules", ["gurps4", "gurps3", "dnd5", "d10", "simple"])
@pytest.mark.parametrize("wait", ["1h", "37h"])
def test_a_restored_journey_plays_on_the_same(rules, wait):
    t, copy = on_the_road(rules), Tabletop()
    t.advance(wait)
    copy.table = restored(t)
    for each in (t, copy):
        each.source, each.entries = SeededDice(5), []
        each.act(travel.go, 3)
    assert t.entries == copy.entries and t.entries
    assert t.table.calendar == copy.table.calendar


def test_a_voyage_of_many_miles_is_restored():
    t = set_out(party("Ana"), distance="900000mi", speed="100000mi")
    t.act(travel.go, 1)
    assert restored(t).party.state == t.table.party.state_at(t.table.now)


def test_a_finished_journey_is_restored():
    t = set_out(party("Ana"), distance="5mi")
    t.act(travel.go)
    t.advance("5d")
    assert restored(t).party.state == t.table.party.state_at(t.table.now)


def record(document, key):
    return next(placed for placed in document["hazards"] if key in placed["hazard"])


def kept(document, key):
    return next(found for found in document["party"]["conditions"] if key in found)


def twice(document):
    placed = record(document, "pattern")
    document["hazards"].append(placed | {"hazard": placed["hazard"] | {"hazard_id": 999}})


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (twice, "the weather twice"),
        (lambda d: record(d, "pattern")["hazard"]["pattern"].update(climate="moon"), "no climate"),
        (lambda d: record(d, "pattern")["hazard"]["pattern"].update(climate=""), "needs a high"),
        (lambda d: record(d, "pattern")["hazard"]["pattern"].update(warmer=1e9), "temperature"),
        (lambda d: record(d, "terrain").update(of_the_weather=True), "not one that this table's"),
        (lambda d: record(d, "terrain").update(secret=True), "no secrecy"),
        (lambda d: record(d, "terrain")["hazard"].pop("distance"), "neither a distance nor days"),
        (lambda d: record(d, "food")["hazard"].update(meal=4), "3 meals"),
        (lambda d: kept(d, "amount").update(amount=-1), "less than nothing"),
        (lambda d: kept(d, "amount").update(amount=0), "does not match"),
        (lambda d: kept(d, "ends").update(gone=-1), "backwards"),
        (lambda d: kept(d, "ends").update(since=10**9), "misdated"),
        (lambda d: kept(d, "ends").update(ends=10**9), "do not make a day"),
        (lambda d: d["party"]["conditions"].remove(kept(d, "ends")), "no record of its progress"),
        (lambda d: d["party"].update(timers=[]), "no timer"),
        (lambda d: d["calendar"].update(latitude=91), "latitude"),
        (lambda d: d["calendar"].update(offset=-(10**9)), "day is out of range"),
    ],
)
def test_an_impossible_backdrop_is_refused(edit, cause):
    document = json.loads(export(on_the_road().table).data)
    edit(document)
    with pytest.raises(Refusal, match=cause):
        restore(json.dumps(document).encode(), 2, GM, 0, every_view)
