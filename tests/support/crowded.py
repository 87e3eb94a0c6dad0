"""A crowded table, and a script that gives every command and the common presses at it."""

import random

from msgspec import structs

from rules_engine import catalogue
from rules_engine.game.actions.tables import new_table
from rules_engine.game.play import Deed
from rules_engine.game.state.table import Mode
from rules_engine.store import Change, Record, UndoStep, codec
from tests.support.hazards import typed_options
from tests.support.process import ROOT
from tests.support.tabletop import GM, Tabletop

SHEET = ROOT / "tests/rules_engine/rulesets/gurps/gcs/sheets/explorer-v5.gcs"
HAZARD = ROOT / "tests/support/thirst.toml"
OVERRIDES = ("modifier", "interval", "duration")
COLD = 'hazard:"freezing weather"'
SCRIPT = f"""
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
    gm: /character set who:all field:clothing value:light
    gm: /undo
    ana: /character use name:"Hero 0"
    ana: /mydata
    gm: /adjust who:all field:fp change:-1
    gm: /hazard list
    gm: /hazard change {COLD} temperature:-5F
    ana: click Clothing
    ana: /hazard leave {COLD}
    ana: click Join
    gm: /hazard leave {COLD} who:party
    gm: /hazard enter {COLD} who:party
    gm: /camp
    gm: click March
    gm: click Camp
    gm: /march
    gm: /table settings
    gm: /table settings nudge:5m
    gm: /table borrow family:fire rules:bodyfire
    gm: /undo
    gm: /table gm member:ben
    gm: /table dms allow:true
    gm: /table gm member:ben remove:true
    gm: /table export
    gm: /radiation ledger
    gm: /forecast duration:10m who:"Hero 0" clothing:light wind:20mph
    gm: /time run
    gm: /time pause
    gm: /time turn
    gm: click Skip to roll
    ana: click Roll
    gm: /roll who:"Hero 1"
    gm: click Roll the rest
    gm: /burn damage damage:3 location:torso who:all
    gm: click NPC numbers
    ana: click Treat
    gm: /treat patient:"Hero 1" treatment:antibiotics
    gm: /time advance duration:1h
    gm: click Roll everything
    gm: /undo
    gm: /hazard end hazard:all
    gm: /undo
    gm: suggest /status who:he
    gm: suggest /treat patient:
    ana: suggest /treat patient:"Hero 0" treatment:
    ana: suggest /character set field:sur
    ana: suggest /check skill:
    ana: suggest /rules topic:drown
    gm: suggest /adjust who:"Hero 0" field:
    gm: suggest /hazard change {COLD} setting:
    gm: suggest /hazard end hazard:
    gm: /hazard define file:"{HAZARD}"
    gm: /hazard defined
    gm: /hazard share name:thirst
    gm: /hazard start name:thirst secret:true
    gm: /status
    ana: /status
    gm: /hazard reveal
    gm: /hazard forget name:thirst
    gm: /undo
    gm: /undo
    gm: /fire flames
    gm: select Who? Everyone
    gm: click Next turn
    gm: /undo
    gm: /undo
    gm: /time set time:6am day:3 month:May
    gm: /weather start climate:taiga
    gm: /weather set wind:30mph
    ana: /weather show
    gm: /weather show
    gm: click Reroll
    gm: /supplies set food:"10 days" water:plenty
    gm: /supplies add food:"3 rations"
    gm: /supplies ration food:half
    gm: /supplies show
    gm: /travel start terrain:road distance:100mi
    gm: /travel change hours:6 distance:0.1mi
    gm: /forecast hours:8 food:"2 days"
    gm: click Forecast
    gm: /travel change distance:100mi
    gm: /travel go days:1
    gm: /travel end
    gm: /weather stop
    gm: /supplies set food:untracked water:untracked
    ana: /character import sheet:"{SHEET}" name:"Hero 0"
    p1: /mydata
    p1: click Erase my data
    p1: click Erase everything
    in #general/scouts
    gm: /table split who:party
    gm: /character move to:general who:"Hero 2"
    gm: /table merge
    in #cellar
    gm: /table restore file:hazardbot-table.json
    ben: /character claim name:"Hero 2"
    gm: /table delete
    gm: click Delete the table
    gm: /table recover
    gm: /table start rules:gurps3
    in #general
    gm: /hazard leave {COLD} who:all
    gm: /table settings rolls:auto
    gm: /time advance duration:1 year
    gm: click Advance anyway
    gm: /undo
    gm: /character remove name:Hero*
    gm: /character create name:Thug count:200
    gm: /table merge into:cellar
"""


def crowded(characters, fields, doses):
    """Characters who each carry some doses, in freezing weather and in radiation fields."""
    t = Tabletop(seed=0)
    t.add("Hero 0", HT=14, HP=500, FP=200)
    for _ in range(doses):
        t.start("radiation dose", rads=0.1)
    for _ in range(fields):
        t.start("radiation field", who=None, rate=0.01)
    t.start("cold weather", who=None, temperature="10F")
    table, (first,) = t.table, t.table.characters
    table.characters += [
        structs.replace(first, id=table.new_id(), name=f"Hero {n}") for n in range(1, characters)
    ]
    return t


async def seat(game, t, entries, undo_steps):
    """Put the table in the game's channel, with that much history. One in four is an NPC."""
    table, server = t.table, game.server
    table.settings.auto_rolls, table.clock.mode = False, Mode.PAUSED
    table.guild, table.channel = server.guild.id, game.player.channel.id
    table.gms, table.using = [server.member("gm").id], {}
    for placed in table.hazards:
        placed.channel = table.channel
    for number, character in enumerate(table.characters):
        player = server.member(f"p{number % 4}" if number else "ana").id
        character.player = 0 if number % 4 == 3 else player
    history = (t.entries * (entries // len(t.entries) + 1))[:entries]
    store, record = game.bot.engine.store, Record(table, [])
    await store.create(Change(record, None, None, history, newcomers=table.seats()))
    step = UndoStep(Deed("waited"), codec.encode(table))
    for _ in range(undo_steps):
        table.counters.undo_step += 1
        await store.save(Change(record, None, None, undo=step))


async def tour(table, play):
    """Start each hazard on everyone and take it back, and then play the script."""
    rng, left = random.Random(0), {command for command, _ in catalogue.HAZARDS}

    async def start_each(table):
        for command in sorted(left.intersection(catalogue.commands(table.ruleset))):
            options = typed_options(table, command, rng).items()
            typed = " ".join(
                f'{name}:"{value}"' for name, value in options if name not in OVERRIDES
            )
            if (await play(f"gm: /{command} {typed} who:all")).public:
                await play("gm: /undo")
            left.remove(command)

    await start_each(table)
    for line in SCRIPT.strip().splitlines():
        await play(line.strip())
    for name, ruleset in catalogue.RULESETS.items():
        if left.intersection(catalogue.commands(ruleset)):
            await play(f"in #{name}")
            await play(f"gm: /table start rules:{name}")
            await play("gm: /character create name:Thug count:5 npc:true")
            await start_each(new_table(0, GM, name, 0))


def no_warning(*_):
    """Stands in, in the worker process, for the forecast that follows a new hazard."""
