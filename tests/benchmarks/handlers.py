"""Milliseconds in each command, autocomplete and button, through the real cogs.

Each table has a year of history: a full journal and characters in mid-affliction. The time is
from the interaction's arrival to its handler's end, with the simulated Discord calls and the
posts that it causes. Forecasts are left out, and but for the last figure so is the drawing of
pictures, which is done off the event loop.
"""

import asyncio
import contextlib
import io
import random
import tempfile
import time
from collections import defaultdict
from functools import partial
from itertools import takewhile
from pathlib import Path
from statistics import median
from unittest.mock import patch

from discord import app_commands

from bot.views import presses
from rules_engine import catalogue
from rules_engine.game.actions import time as clock_actions
from rules_engine.game.state.journal import MAX_ENTRIES
from rules_engine.store import Change, Record
from tests.benchmarks.measuring import p99_ms
from tests.benchmarks.stock import party
from tests.support.discord import Game
from tests.support.hazards import typed_options
from tests.support.process import ROOT

FILES = {
    "sheet": ROOT / "tests/rules_engine/rulesets/gurps/gcs/sheets/explorer-v5.gcs",
    "hazard": ROOT / "tests/support/thirst.toml",
}
ROUND = """
    gm: /status
    ana: /status
    ana: /help
    ana: /rules topic:frostbite
    ana: /log
    ana: click Older
    gm: /log who:"Hero 3"
    ana: /dice expression:3d6
    ana: /check skill:HT
    ana: /character show
    ana: select Activity active
    ana: /character set field:clothing value:arctic gear
    ana: /character use name:"Hero 0"
    ana: /mydata
    gm: /character remove name:"Hero 3"
    ben: /character create name:Newcomer
    gm: /undo
    gm: /undo
    gm: /adjust who:"Hero 0" field:fp change:-1
    gm: /hazard list
    gm: /hazard change temperature:-5F
    ana: click Clothing
    ana: /hazard leave
    ana: click Join
    gm: /hazard leave who:party
    gm: /hazard enter who:party
    gm: click Camp
    gm: click March
    gm: /camp
    gm: /march
    gm: /table settings
    gm: /table settings nudge:5m
    gm: /table borrow family:fire rules:bodyfire
    gm: /undo
    gm: /table gm member:ben
    gm: /table gm member:ben remove:true
    gm: /table export
    gm: /radiation ledger who:"Hero 0"
    gm: /time run
    gm: /time pause
    gm: /time turn
    gm: click Skip to roll
    ana: click Roll
    gm: /roll who:"Hero 1"
    gm: click Roll the rest
    ana: click Treat
    gm: /treat patient:"Hero 1" treatment:rewarm
    gm: /time advance duration:1h
    gm: click Roll everything
    gm: /undo
    gm: /hazard end
    gm: /undo
    gm: suggest /status who:he
    gm: suggest /treat patient:
    ana: suggest /treat patient:"Hero 0" treatment:
    ana: suggest /character set field:sur
    ana: suggest /character set field:clothing value:
    ana: suggest /check skill:
    ana: suggest /rules topic:drown
    gm: suggest /adjust who:"Hero 0" field:
    gm: suggest /hazard change setting:
    gm: suggest /hazard end hazard:
    gm: suggest /poison apply name:
    in #general/scouts
    gm: /table split who:"Hero 1"
    gm: /character move to:general who:"Hero 1"
    gm: /table merge
    in #cellar
    gm: /table restore file:hazardbot-table.json
    ben: /character claim name:"Hero 2"
    gm: /table delete
    gm: click Delete the table
    gm: /table start rules:gurps4-detailed
    ben: /character import sheet:"{sheet}"
    gm: /table recover
    gm: /table delete
    gm: click Delete the table
    in #general
    gm: /hazard define file:"{hazard}"
    gm: /hazard defined
    gm: /hazard start name:thirst secret:true
    gm: /hazard reveal
    gm: /hazard forget name:thirst
    gm: /undo
    gm: /undo
    gm: /fire flames
    gm: select Who? Everyone
    gm: click Next turn
    gm: /undo
    gm: /undo
"""


async def veteran_table(game, size):
    t = party(asking=False, size=size, pace="manual")
    t.table.settings.rules = "gurps3"
    for character in t.table.characters:
        character.sheet.values.update({"gurps.HP": 500, "gurps.FP": 200})
    for _ in range(12):
        t.act(clock_actions.skip)
    table, server = t.table, game.server
    table.settings.auto_rolls = False
    table.guild, table.channel = server.guild.id, game.player.channel.id
    table.gms = [server.member("gm").id]
    table.hazards[0].channel = table.channel
    for number, character in enumerate(table.characters):
        character.player = server.member("ana" if number == 0 else f"p{number % 5}").id
    history = (t.entries * (MAX_ENTRIES // len(t.entries) + 1))[:MAX_ENTRIES]
    change = Change(Record(table, []), None, None, history, newcomers=table.seats())
    await game.bot.engine.store.create(change)
    return table


def hazard_lines(table, rng):
    for command in catalogue.commands(catalogue.RULESETS["gurps3"]):
        typed = " ".join(f'{k}:"{v}"' for k, v in typed_options(table, command, rng).items())
        yield f"gm: /{command} {typed} who:all"


def words_only(illustrate, message, guild, may_attach):
    return illustrate(message, guild, may_attach=False)


async def session(size, rounds, *, pictures):
    times, spent = defaultdict(list), []

    def timing(handler):
        async def timed(*args):
            start = time.perf_counter()
            await handler(*args)
            spent.append(time.perf_counter() - start)

        return timed

    async def play(line):
        spent.clear()
        said = await game.play(line)
        times[" ".join(takewhile(lambda word: ":" not in word, line.split()[1:]))] += spent
        return said

    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(app_commands.CommandTree, "_call", timing(app_commands.CommandTree._call)),
        patch.object(presses, "dispatch", timing(presses.dispatch)),
        patch("bot.views.warning.warn"),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        async with Game.running(Path(folder)) as game:
            if not pictures:
                game.bot.studio.illustrate = partial(words_only, game.bot.studio.illustrate)
            table, rng = await veteran_table(game, size), random.Random(0)
            await game.play("gm: /status", "ana: /rules topic:cold")
            for _ in range(rounds):
                for line in hazard_lines(table, rng):
                    if (await play(line)).public:
                        await play("gm: /undo")
                for line in ROUND.format(**FILES).strip().splitlines():
                    await play(line)
    return {name: seconds for name, seconds in times.items() if seconds}


def measure():
    result = {}
    for size, rounds in ((4, 5), (200, 1)):
        times = asyncio.run(session(size, rounds, pictures=False))
        every = [seconds for each in times.values() for seconds in each]
        slowest = sorted(times, key=lambda name: -median(times[name]))[:8]
        result |= {
            f"table_of_{size}_interactions": len(every),
            f"table_of_{size}_median_ms": 1000 * median(every),
            f"table_of_{size}_p99_ms": p99_ms(every),
            f"table_of_{size}_slowest": ", ".join(
                f"{name} {1000 * median(times[name]):.0f}" for name in slowest
            ),
        }
    drawn = asyncio.run(session(4, 5, pictures=True)).values()
    return result | {"table_of_4_with_pictures_p99_ms": p99_ms([s for each in drawn for s in each])}
