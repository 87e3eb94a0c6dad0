import pytest
from msgspec.structs import replace

from rules_engine.game.actions import supplies, travel, weather
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.journey import sky
from rules_engine.journey.supplies import UNIT, Stock
from rules_engine.journey.travel import progress_of
from rules_engine.units import DAY

every_edition = pytest.mark.parametrize("rules", ["gurps3", "gurps4-detailed", "gurps4"])


def _party(t):
    return Onlooker(t.table, gm=True).look(t.table.party)


def stock(t, need, amount):
    t.act(supplies.restock, need, round(amount * UNIT))


def left(t, need):
    return _party(t).find(Stock, need).amount / UNIT


def halve_food(t):
    def change(play):
        counted = supplies.provisions(play)
        halved = counted.having("food", replace(counted.food, ration="half"))
        play.stage.revise(play.stage.record_of(counted), halved)

    t.act(change)


def set_out(t, terrain="road", **options):
    t.act(travel.start, {"terrain": terrain, "days": 30, **options})


def miles(t):
    return progress_of(_party(t)).miles(t.table.now)


def fix_the_air(t, temperature=60, falling=""):
    t.act(weather.begin, sky.Pattern("taiga", 1))
    t.act(weather.overrule, 3 * DAY, temperature=temperature, wind=0, falling=falling)
