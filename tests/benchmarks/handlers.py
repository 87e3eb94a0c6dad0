"""Milliseconds in every command, autocomplete, button, menu and form, through the real cogs.

Each table has a full log of real play, and characters in mid-affliction. An interaction is timed
from its arrival to its first response, and to its handler's end, with the simulated Discord calls
and the posts that it causes. `deferred` ones say at once that they will take a while. A forecast
counts up to its acknowledgement. Pictures, which are drawn off the event loop, count only in the
figures that name them. It fails if anything in the command tree or `presses.HANDLERS` is missed.
"""

import asyncio
import contextlib
import io
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from unittest.mock import patch

from discord import InteractionResponse, InteractionType, app_commands

from bot.views import presses
from rules_engine.game.actions import time as clock_actions
from rules_engine.game.state.journal import MAX_ENTRIES
from tests.benchmarks.measuring import p99_ms
from tests.benchmarks.stock import party
from tests.support.crowded import COLD, seat, tour
from tests.support.discord import Game

RESPONSES = ("send_message", "edit_message", "send_modal", "autocomplete", "defer")
SHOWN = 5
PRESSES = f"""
    gm: /burn damage damage:3 location:torso who:"Hero 0"
    gm: click Treat
    ana: click Treat
    ana: select Treat "Hero 0: rewarm the body"
    ana: click Go ahead
    gm: /undo
    gm: /treat patient:"Hero 1" treatment:"rewarm the body"
    gm: suggest /character set field:clothing value:
    ana: /rules topic:frostbite
    ana: select "More on this" Hypothermia
    ana: /rules topic:COLD-31
    ana: select "Related rules" COLD-32
    gm: manage server
    gm: /help
    gm: click Self-test
    gm: /character set who:"Hero 1" field:HP value:5
    gm: click 5 HP left
    gm: /undo
    gm: /hazard change {COLD} temperature:-5F
    gm: click Clothing
    gm: select Clothing winter
    gm: /time advance duration:2h
    ana: click Roll all mine
    gm: click Roll everything
    gm: /character remove name:"Hero 3"
    gm: /character create name:Thug npc:true
    gm: /burn damage damage:3 location:torso who:Thug
    gm: click NPC numbers
    gm: /fire flames who:"Hero 0"
    ana: click Leave
    gm: click End
    gm: /heat weather temperature:100F who:"Hero 0"
    ana: /character show
    ana: select "Turn on or off" "Cooled suit: no"
    gm: /hazard define
    gm: fill "Name" "gas" "Roll, and how often" "HT every 5m" "Harm on a failure" "1 luck"
    gm: click Save it
    gm: /hazard start name:gas secret:true who:Thug
    gm: click Stop these DMs
    gm: /hazard end hazard:gas
    gm: /hazard end hazard:all
    gm: /travel start terrain:snow distance:60mi climate:taiga month:January food:"20 days"
    gm: click Next day
    ana: click Roll my day
    gm: click Roll the rest
    gm: click To the end
    gm: /undo
    gm: /travel end
    gm: /table export
    in #cellar
    gm: /table restore file:hazardbot-table.json
    ben: select Claim "Hero 2"
    gm: /table delete
    gm: click Delete the table
    gm: /status
    gm: select "Start a table" gurps3
    in #general
    ana: /character move to:cellar
    gm: click Let Hero 0 go
    in #road
    gm: /table start rules:gurps4 pace:manual
    ana: /character create name:Guide ht:14
    gm: /character create name:Porter count:{{others}} npc:true
    gm: /travel start terrain:road distance:60mi climate:coast month:July food:"20 days"
    gm: click Change
    gm: fill "Hours on the march each day" "6"
    gm: click Next day
    gm: /undo
    gm: /travel change hours:8
    gm: click To the end
    in #attic
    gm: /table start rules:dnd5 pace:post
    gm: /cold weather temperature:-20F
    cy: click Join
    cy: fill "Constitution score" "1"
    wait 2 days
    gm: click Continue
    in #pantry
    gm: /table start rules:dnd5 pace:manual
    ana: /character create name:Ana hp:10
    gm: /poison apply name:Nightshade damage:12 dc:30 who:Ana secret:true
    gm: click Reveal
    in #kiln
    gm: /table start rules:gurps4 pace:manual
    ana: /character create name:Ana
    gm: /fire flames who:Ana
    dice 5
    gm: click Next turn
    gm: click End scene
    gm: click End it anyway
    in #loft
    gm: /table start rules:gurps3 pace:post
    cy: /character create name:Cy ht:20 iq:14
    gm: /cold weather temperature:0F
    wait 2 days
    cy: click Ask me again
    gm: /time pause
    gm: /table settings rolls:auto
    dice 2 2 2 2 2 2 2 2 2
    gm: /fire building smoke:ordinary who:Cy
    gm: /time turn count:10
    gm: click End turns
    gm: /fire flames who:Cy
    gm: /time turn
    gm: click End scene
    gm: /undo
    gm: /undo
    gm: /undo
    gm: /heat weather temperature:100F
    gm: click Resume
"""
"""What the tour leaves out."""


@dataclass
class Timing:
    line: str
    arrived: float
    first: float = 0
    done: float = 0
    deferred: bool = False


class Stopwatch:
    def __init__(self, game):
        self.game = game
        self.timings = []
        self.reached = set()
        self._line = ""

    def play(self, line):
        self._line = line
        return self.game.play(line)

    def patches(self):
        tree = app_commands.CommandTree
        yield patch.object(tree, "_call", self._handling(tree._call, _command_name))
        yield patch.object(presses, "dispatch", self._handling(presses.dispatch, _verb))
        for name in RESPONSES:
            yield patch.object(InteractionResponse, name, self._responding(name))

    def _handling(self, handler, name_of):
        async def timed(owner, subject):
            self.timings.append(timing := Timing(self._line, time.perf_counter()))
            await handler(owner, subject)
            timing.done = time.perf_counter() - timing.arrived
            if "/forecast" in timing.line and "suggest" not in timing.line:
                timing.done = timing.first
            self.reached.add(name_of(subject))

        return timed

    def _responding(self, name):
        respond = getattr(InteractionResponse, name)

        async def timed(*args, **kwargs):
            result = await respond(*args, **kwargs)
            timing = self.timings[-1]
            timing.first, timing.deferred = time.perf_counter() - timing.arrived, name == "defer"
            return result

        return timed


def _command_name(interaction):
    is_command = interaction.type is InteractionType.application_command
    return f"/{interaction.command.qualified_name}" if is_command else ""


def _verb(custom_id):
    return custom_id.split(":")[1]


def veterans(size, skips, seed=0):
    t = party(asking=False, size=size, pace="manual", seed=seed)
    t.table.settings.rules = "gurps3"
    for character in t.table.characters:
        character.sheet.values.update({"gurps.HP": 500, "gurps.FP": 200})
    for _ in range(skips):
        t.act(clock_actions.skip)
    return t


@cache
def full_log():
    """No stretch of it repeats another, as that would flatter whatever packs it."""
    entries, seeds = [], count()
    while len(entries) < MAX_ENTRIES:
        entries += veterans(20, 24, next(seeds)).entries
    return entries[:MAX_ENTRIES]


async def veteran_table(game, size):
    t = veterans(size, 12)
    t.start("radiation field", who=None, rate=0.01)
    await seat(game, SimpleNamespace(table=t.table, entries=full_log()), MAX_ENTRIES, 0)
    return t.table


def words_only(illustrate, message, guild, may_attach):
    return illustrate(message, guild, may_attach=False)


def commands_of(game):
    return [c for c in game.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


async def the_tour(table, watch):
    await tour(table, watch.play)


async def the_rest(table, watch):
    play, size = watch.play, len(table.characters)
    for command in commands_of(watch.game):
        for option in command.parameters:
            if option.autocomplete:
                await play(f"gm: suggest /{command.qualified_name} {option.display_name}:")
    for line in PRESSES.format(others=size - 1).splitlines():
        if line.strip():
            await play(line.strip())


async def session(size, script, *, pictures):
    """Returns the timings, and the commands and presses that were not reached."""
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        stack.enter_context(patch("bot.views.warning.warn"))
        stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        async with Game.running(Path(folder)) as game:
            if not pictures:
                game.bot.studio.illustrate = partial(words_only, game.bot.studio.illustrate)
            table, watch = await veteran_table(game, size), Stopwatch(game)
            await game.play("gm: /status", "ana: /rules topic:cold")
            for each in watch.patches():
                stack.enter_context(each)
            await script(table, watch)
            everything = {*presses.HANDLERS, *(f"/{c.qualified_name}" for c in commands_of(game))}
            return watch.timings, everything - watch.reached


def play_everything(size, *, pictures):
    toured, left = asyncio.run(session(size, the_tour, pictures=pictures))
    pressed, missed = asyncio.run(session(size, the_rest, pictures=pictures))
    assert not left & missed, f"add to PRESSES: {sorted(left & missed)}"
    return toured + pressed


def slowest(timings, figure):
    worst = defaultdict(float)
    for timing in timings:
        worst[timing.line] = max(worst[timing.line], getattr(timing, figure))
    lines = sorted(worst, key=worst.get, reverse=True)[:SHOWN]
    return [f"{1000 * worst[line]:.0f} ms {line[:60]}" for line in lines]


def figures(name, timings):
    result = {
        "interactions": len(timings),
        "median_ms": 1000 * median(t.done for t in timings),
        "first_response_p99_ms": p99_ms([t.first for t in timings]),
        "completion_p99_ms": p99_ms([t.done for t in timings]),
        "undeferred_completion_p99_ms": p99_ms([t.done for t in timings if not t.deferred]),
        "slowest_to_respond": slowest(timings, "first"),
        "slowest_to_complete": slowest(timings, "done"),
    }
    return {f"{name}_{key}": value for key, value in result.items()}


def measure():
    return (
        figures("table_of_4", play_everything(4, pictures=False))
        | figures("table_of_200", play_everything(200, pictures=False))
        | figures("table_of_4_with_pictures", play_everything(4, pictures=True))
    )
