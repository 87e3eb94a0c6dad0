"""The 90-day campaign ends on a ledger that is worked out here from RAD-01 and RAD-06 to RAD-08.

    taken on   rads        tenth   drops of 10 by day 91   left
    day 1      8           0.8     from day 32: done       0.8
    day 6      60/2 = 30   3       from day 37: done       3
    day 22     24/2 = 12   1.2     from day 53: done       1.2
    day 23     24/2 = 12   1.2     from day 54: done       1.2
    day 24     12/2 = 6    0.6     from day 55: done       0.6
    day 51     380/2 = 190 19      days 82 to 91: ten      90, and 19 after eight more

The rolls see 8, 38, 50, 62 and 68 rads, and on day 51 0.8 + 3 + 30 + 190 = 223.8.
"""

from rules_engine.units import DAY
from tests.support.scenarios import script


async def test_ninety_days_in_the_wasteland(game):
    said = await game.play(script("wasteland"))
    assert said[-1].plain.splitlines() == [
        "Radiation ledger, Day 91, 08:00.",
        "Mara: 96.8 rads in all; with no more, 25.8 on Day 99.",
        "- Day 1, well water: 8 rads, 0.8 left for good.",
        "- Day 6, cracked warhead: 30 rads, 3 left for good.",
        "- Day 22, the crater: 12 rads, 1.2 left for good.",
        "- Day 23, the crater: 12 rads, 1.2 left for good.",
        "- Day 24, the crater: 6 rads, 0.6 left for good.",
        "- Day 51, reactor: 190 rads, 90 left. Heals to 19 by Day 99.",
    ]
    rolls = [(r["at_s"] / DAY + 1, r["target"]) for r in game.rolls if r["rule"] == "RAD-10"]
    assert rolls == [(1, 12), (6, 12), (22, 11), (23, 11), (24, 11), (51, 8)]
    facts = await game.facts()
    mara = facts["characters"]["Mara"]
    assert facts["clock_s"] == 90 * DAY
    assert (mara["rads"], mara["hp"], mara["fp"], mara["afflictions"]) == (96.8, 12, 12, [])


async def test_a_field_offers_the_way_out_and_not_a_camp_that_would_not_help(game):
    said = await game.play("gm: /table start rules:gurps4-detailed", "gm: /radiation field rate:10")
    assert {"Leave", "Camp"} & set(said.buttons) == {"Leave"}
