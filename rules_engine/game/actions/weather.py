"""Starting the weather, and the GM's word over it."""

from typing import Any

from msgspec.structs import replace

from rules_engine.core.common import COLD_AIR, HOT_AIR
from rules_engine.errors import Refusal
from rules_engine.game.play import Play
from rules_engine.game.state.table import Table
from rules_engine.game.ticking import air
from rules_engine.journey import sky
from rules_engine.journey.weather import Spell, Weather
from rules_engine.names import pick
from rules_engine.units import HOUR

USUAL_SPELL = 12 * HOUR
_SEEDS = range(1 << 30)


def running(table: Table) -> Weather:
    if weather := table.backdrop(Weather):
        return weather
    raise Refusal("No weather is running. The GM starts it with /weather start.")


def pattern_from(play: Play, climate: str, *, altitude: float | None = None) -> sky.Pattern:
    """A fresh run of the climate that a person has named."""
    return sky.Pattern(pick(climate, sky.CLIMATES, "climate"), new_seed(play), altitude)


def new_seed(play: Play) -> int:
    return play.stage.dice.draw(1, _SEEDS)[0]


def begin(play: Play, pattern: sky.Pattern) -> None:
    """It takes the place of any other weather. The caller says what it `did`."""
    table, stage = play.table, play.stage
    table.calendar = replace(table.calendar, latitude=sky.latitude(pattern))
    stage.world = table.world()
    if table.backdrop(Weather):
        return amend(play, pattern=pattern, spell=None)
    for placed in table.known():
        if placed.everyone and placed.hazard.marks & {COLD_AIR, HOT_AIR}:
            stage.close(placed)
    stage.raise_backdrop(Weather(pattern), play.actor.channel)
    return air.attach(stage)


def amend(play: Play, **changes: Any) -> None:
    weather = running(play.table)
    play.stage.revise(play.stage.record_of(weather), replace(weather, **changes))


def overrule(play: Play, duration: int | None = None, **word: Any) -> None:
    play.require_gm("set the weather")
    now = play.table.now
    amend(play, spell=Spell(now, now + (duration or USUAL_SPELL), **word))
    play.did("set the weather")


def stop(play: Play) -> None:
    play.require_gm("stop the weather")
    play.stage.end(play.stage.record_of(running(play.table)))
    air.attach(play.stage)
    play.did("stopped the weather")
