"""A secret hazard, whichever it is, changes nothing in the days of a journey."""

import random
from functools import cache

import pytest

from rules_engine.core.events import Gained, Marched
from rules_engine.game.actions import travel
from rules_engine.game.sight.audience import visible
from tests.support.hazards import CASES, start
from tests.support.tabletop import Tabletop

SLOW = ("poison", "radiation", "cold", "heat", "fall", "injure", "burn")


def on_the_road(rules):
    t = Tabletop(rules, seed=1)
    t.add("Ana"), t.add("Ben")
    t.act(travel.start, {"terrain": "road", "days": "1", "food": "4 days", "water": "4 days"})
    return t


def told(t):
    events = [e for entry in visible(t.table, t.entries, gm=False) for e in entry.events]
    return [event for event in events if isinstance(event, Marched | Gained)]


@cache
def untroubled(rules):
    t = on_the_road(rules)
    t.act(travel.go)
    return told(t)


@pytest.mark.parametrize(("rules", "command"), [c for c in CASES if c[1].startswith(SLOW)])
def test_it_shows_in_no_miles_meals_or_halts(rules, command):
    t = on_the_road(rules)
    start(t, command, random.Random(command), who="Ana", secret=True)
    t.advance("2h")
    if t.table.live():
        t.end()
    t.act(travel.go)
    assert told(t) == untroubled(rules)
