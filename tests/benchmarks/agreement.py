"""Points by which a journey's forecast differs from 2,000 real play-throughs, for three journeys.

Real play is `/travel go` with real dice. With so many, its own figures are within about 2 points.
"""

from statistics import median

from rules_engine.forecast import prospect
from tests.support.journeys import forecast_figures, played_figures, winter

PLAYS = 2000
JOURNEYS = {
    "gurps4": {"distance": "130mi", "caution": "push", "food": "3 days", "forage": "yes"},
    "dnd5": {"distance": "75mi", "days": 6, "food": "2 days", "forage": "yes", "hours": 10},
    "gurps3": {"distance": "45mi", "days": 3, "food": "3 days", "month": "March"},
}


def measure():
    result = {}
    for rules, plan in JOURNEYS.items():
        table = winter(rules, **plan)
        expected = prospect(table)
        played, days = played_figures(table, PLAYS)
        figures = forecast_figures(expected)
        gaps = {what: 100 * abs(chance - played[what]) for what, chance in figures.items()}
        doubtful = (what for what in figures if 0.02 < played[what] < 0.98)
        result |= {
            f"{rules}_futures": expected.futures,
            f"{rules}_widest_gap": max(gaps.values()),
            f"{rules}_forecast_and_played": {
                what: (round(figures[what], 3), played[what]) for what in doubtful
            },
            f"{rules}_day_of_arrival": (
                expected.day and expected.day.typical,
                days and median(days),
            ),
        }
    return result
