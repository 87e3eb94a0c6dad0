"""The cost of moving game time: one tick, long advances, and characters who carry a great deal.

`cold_tick` is the timeline's time for two hours of cold, over the cold rolls made, for unlike
characters in three winters. `expedition` and `journey` go through the engine and SQLite. `load`
is the timeline's time for one character with few hazards or doses, and with ten times as many.
The timeline's times are processor time. All but the longest advances are the least of several runs.
"""

import asyncio
import copy
import tempfile
from itertools import product
from pathlib import Path
from time import process_time

from rules_engine.core import Rolled
from rules_engine.dice import SeededDice
from rules_engine.game.actions import time, travel
from rules_engine.game.play import Play
from rules_engine.game.ticking.stage import Stage
from rules_engine.game.ticking.timeline import Timeline
from rules_engine.store import Change, Record
from rules_engine.units import DAY, HOUR
from tests.benchmarks.measuring import stalls, timed_async
from tests.benchmarks.stock import engine_on
from tests.support.tabletop import GM, Tabletop, run


def play(t, seconds):
    """The least time that the timeline takes over a copy of a table, and what happened."""

    def once():
        stage = Stage(table := copy.deepcopy(t.table), SeededDice(0))
        timeline, until = Timeline(stage), table.now + seconds

        start = process_time()
        while table.now < until:
            table.stops.clear()
            for hold in table.holds:
                hold.released = True
            run(timeline.play_until(until, attended=True))
        return process_time() - start, stage.entries

    return min((once() for _ in range(7)), key=lambda result: result[0])


def cold_tick(rules):
    total, rolls = 0, []
    for temperature in ("-20F", "-5F", "15F"):
        t = Tabletop(rules, seed=0)
        kinds = product(range(10, 15), ("winter", "winter", "arctic gear"))
        for number, (health, clothing) in enumerate(kinds):
            t.add(f"Hero {number}", HT=health, clothing=clothing)
        t.start("cold weather", temperature=temperature)
        seconds, entries = play(t, 2 * HOUR)
        total += seconds
        events = (event for entry in entries for event in entry.events)
        rolls += [e for e in events if isinstance(e, Rolled) and e.terms.title == "Cold roll"]
    failed = sum(roll.failed for roll in rolls)
    return {"us": 1e6 * total / len(rolls), "failed": failed / len(rolls)}


def expedition(days):
    """Hardy enough to stay alive, so that every tick is run."""
    t = Tabletop(seed=0)
    for number in range(6):
        t.add(f"Hero {number}", HT=15, HP=2000, FP=1000, clothing="arctic gear")
    t.start("cold weather", temperature="-20F")
    t.start("cold wading")
    t.start("radiation field", rate="2 per day")
    return t, lambda play: time.advance(play, days * DAY)


def journey(rules, days):
    """It sets out in December, in a climate where the cold lasts for most of the year."""
    t = Tabletop(rules, seed=0)
    for number in range(6):
        if rules == "dnd5":
            clothing = "arctic gear" if number < 4 else "winter"
            t.add(f"Hero {number}", Constitution=14 + number, clothing=clothing)
        else:
            skills = {"Hiking": 12} if number % 2 else {}
            t.add(f"Hero {number}", skills, HT=11 + number % 3, clothing="arctic gear")
    stock = f"{days + 5} days"
    plan = {"terrain": "hills", "days": days, "climate": "tundra", "month": "December"}
    t.act(travel.start, plan | {"food": stock, "water": stock})
    return t, travel.go


async def advance(t, action, days, late):
    with tempfile.TemporaryDirectory() as folder:
        async with engine_on(Path(folder, "tables.db"), t.wall) as engine, stalls() as seen:
            await engine.store.create(Change(Record(t.table, []), None, None))

            async def go():
                table = (await engine.act(GM, action)).table
                while table.advance_left():
                    table = (await engine.act(GM, Play.release)).table
                assert table.now >= (days - 1) * DAY, "it was cut short"

            seconds = await timed_async(go())
    late += seen
    return seconds


def lengths(make, days, late):
    def least(days, runs):
        return min(asyncio.run(advance(*make(days), days, late)) for _ in range(runs))

    short, long = least(days, 3), least(10 * days, 1)
    return {f"{days}_days": short, f"{10 * days}_days": long, "growth": long / short}


def field(t, number):
    t.start("radiation field", rate="1 per day")


def poison(t, number):
    options = {"resistible": "no", "damage": "1", "cycles": "100", "interval": "12h"}
    t.start("poison apply", name=f"venom {number}", **options)


def mixture(t, number):
    if number % 3 == 2:
        t.start("poison contagion", name=f"ague {number}", damage="1")
    else:
        (field, poison)[number % 3](t, number)


def dose(t, number):
    """An hour apart, and large enough that each is still healing after the month's wait."""
    t.act(lambda play: play.stage.apply(play.table.characters[0], _irradiate))
    t.advance("1h")


def _irradiate(c):
    c.ruleset.pools["gurps.rads"].adjust(c, 500)


def load(add, few, wait=0):
    def seconds(count):
        t = Tabletop(seed=0)
        t.add(HT=15, HP=5000, FP=1000)
        for number in range(count):
            add(t, number)
        if wait:
            t.advance(wait)
        return play(t, 3 * DAY)[0]

    light, heavy = seconds(few), seconds(10 * few)
    return {f"{few}_ms": 1000 * light, f"{10 * few}_ms": 1000 * heavy, "growth": heavy / light}


def loads():
    return {
        "fields": load(field, 5),
        "poisons": load(poison, 5),
        "mixture": load(mixture, 5),
        "doses": load(dose, 20, wait=31 * DAY),
    }


def measure():
    late = []
    parts = {
        **{f"cold_tick_{rules}": cold_tick(rules) for rules in ("gurps4", "gurps3")},
        "expedition": lengths(expedition, 30, late),
        "journey_gurps4": lengths(lambda days: journey("gurps4", days), 90, late),
        "journey_dnd5": lengths(lambda days: journey("dnd5", days), 90, late),
        **loads(),
    }
    figures = {f"{part}_{name}": n for part, found in parts.items() for name, n in found.items()}
    return figures | {"longest_stall_ms": 1000 * max(late)}
