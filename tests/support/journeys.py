"""Journeys whose outcome is in doubt, and their figures by forecast and by real play."""

from collections import Counter

from rules_engine.core.events import Gained, Gravity
from rules_engine.dice import SeededDice
from rules_engine.forecast.fates import lasting_harm
from rules_engine.game.actions import time, travel
from rules_engine.game.play import Play, Reply
from rules_engine.game.sight import journey as sight
from rules_engine.game.state.table import Reason
from rules_engine.game.ticking.timeline import has_quick_timer
from rules_engine.journey.travel import Journey
from rules_engine.store import codec
from tests.support.tabletop import GM, Tabletop, run

GURPS = (
    {"HT": 10, "clothing": "arctic gear"},
    {"HT": 11, "clothing": "arctic gear", "Hiking": 12, "First Aid": 14},
    {"HT": 12, "clothing": "arctic gear", "encumbrance": 1},
    {"HT": 13, "clothing": "winter", "Hiking": 13},
)
FIFTH = (
    {"Constitution": 10, "clothing": "arctic gear", "Wisdom": 16},
    {"Constitution": 12},
    {"Constitution": 14, "Wisdom": 12},
    {"Constitution": 17},
)


def winter(rules, seed=1, **plan):
    """Four unlike characters on the tundra in January."""
    t = Tabletop(rules, seed=seed)
    sheets = FIFTH if rules.startswith("dnd5") else GURPS
    for name, sheet in zip(("Ana", "Ben", "Cy", "Di"), sheets, strict=True):
        t.add(name, sheet)
    t.act(travel.start, {"terrain": "hills", "climate": "tundra", "month": "January", **plan})
    return t.table


def forecast_figures(prospect):
    figures = {"all arrive": prospect.all_arrive.value, "stalls": prospect.stalls}
    figures |= {f"no {need}": chance for need, chance in prospect.runs_out.items()}
    for odds in prospect.odds:
        fates = {"down": odds.down, "maimed": odds.maimed, "dead": odds.dead}
        figures |= {f"{odds.names[0]} {name}": chance.value for name, chance in fates.items()}
    return figures


def play_through(table, seed):
    """What befalls a copy of a table if its GM goes to the end, and continues past every stop."""
    table, dice = codec.decode_table(codec.encode(table)), SeededDice(seed)
    befell, action = set(), travel.go
    while table.backdrop(Journey):
        play = Play(table, [], dice, 0)
        run(play.perform(GM, action, Reply.PUBLIC))
        befell |= {"stalls" if s.reason is Reason.STALLED else s.reason.value for s in table.stops}
        for entry in play.entries:
            gravities = {event.gravity for event in entry.events if isinstance(event, Gained)}
            if gravities & {Gravity.UNCONSCIOUS, Gravity.DEAD}:
                befell.add(f"{entry.name} down")
            if Gravity.DEAD in gravities:
                befell |= {f"{entry.name} dead", "a death"}
        befell |= {f"{c.name} maimed" for c in table.characters if lasting_harm(c.state)}
        action = Play.release if table.advance_left() else _next_step(table)
    progress = sight.progress(table)
    if progress.arrived and "a death" not in befell:
        befell.add("all arrive")
    return befell, progress


def _next_step(table):
    return time.turn if any(map(has_quick_timer, table.characters)) else travel.go


def played_figures(table, plays):
    """With the journey's day of each arrival."""
    results = [play_through(table, seed) for seed in range(plays)]
    counts = Counter(what for befell, _ in results for what in befell)
    days = sorted(progress.day for _, progress in results if progress.arrived)
    return Counter({what: count / plays for what, count in counts.items()}), days
