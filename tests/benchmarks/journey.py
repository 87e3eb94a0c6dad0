"""Seconds to forecast 14 days of winter for four unlike characters, against plain sampling.

The headline is for `gurps4`. Each party has a distance to cover in its 14 days which is about what
it can manage, so that the answer is in doubt. `first_s` is the quick answer that is shown first.
"""

from rules_engine.forecast import prospect
from rules_engine.forecast.journey import QUICK
from rules_engine.units import DAY
from tests.benchmarks.measuring import timed
from tests.benchmarks.sampling import race_with
from tests.support.journeys import forecast_figures, winter

DISTANCES = {"gurps4": "250mi", "dnd5": "120mi", "gurps3": "90mi"}
SEEDS = {"gurps4": 8, "dnd5": 8, "gurps3": 4}


def race(rules):
    table = winter(rules, days=14, distance=DISTANCES[rules], food="15 days")

    def ours(seed):
        found = prospect(table, seed=seed)
        return found.futures, list(forecast_figures(found).values())

    first = timed(lambda: prospect(table, QUICK))
    return race_with(ours, table, 15 * DAY, seeds=SEEDS[rules], sample=10) | {"first_s": first}


def measure():
    others = {f"{rules}_{k}": v for rules in ("dnd5", "gurps3") for k, v in race(rules).items()}
    return race("gurps4") | others
