"""Tabletops with supplies, weather and a journey, and the steps that join two of them."""

from bot.render.archive import every_view
from rules_engine.game.actions import parties, supplies, travel, weather
from rules_engine.game.archive.export import export
from rules_engine.game.archive.restore import restore
from rules_engine.game.play import Play, Reply
from rules_engine.game.sight.larder import stock_of
from rules_engine.journey import sky
from rules_engine.journey.supplies import UNIT
from rules_engine.store import codec
from tests.support.tabletop import GM, Tabletop, run


def party(*names, rules="simple", number=1, **stocks):
    t = Tabletop(rules, seed=number)
    t.table.id = number
    for name in names:
        t.add(name)
    if stocks:
        t.act(supplies.set_stocks, stocks)
    return t


def set_out(t, climate="taiga", **plan):
    t.act(weather.begin, sky.Pattern(climate, 1))
    t.act(travel.start, {"terrain": "road", "distance": "500mi", **plan})
    return t


def carried(t, need="food"):
    """In rations or quarts, or None if it is not counted."""
    stock = stock_of(t.table, need)
    return stock and stock.amount / UNIT


def across(here, there, action, *args):
    plays = [
        Play(codec.decode_table(codec.encode(t.table)), t.mail, t.source, t.wall)
        for t in (here, there)
    ]
    conclusions = [play.begin(GM, Reply.PUBLIC) for play in plays]
    done = action(*plays, *args)
    for t, play, conclude in zip((here, there), plays, conclusions, strict=True):
        run(conclude())
        t.table = play.table
        t.entries += play.entries
    return done


def split(here, who, number=2):
    thread = Tabletop(seed=number)
    thread.table = parties.offshoot(here.table, number, GM)
    across(here, thread, parties.split, who)
    return thread


def restored(t):
    return restore(export(t.table, t.entries[-20:]).data, t.table.id, GM, t.wall, every_view).table
