"""Keeping a table's cold, heat, sun and altitude hazards in step with its one air.

Each has one record for as long as the weather runs, which is live whenever the air is not mild.
So the harm that it does adds up under one cause, and time served counts across a mild spell.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules_engine import catalogue
from rules_engine.core import Air, Hazard, Subject
from rules_engine.core.events import Told
from rules_engine.game.state.table import Phase, Placed, Table
from rules_engine.journey.travel import Journey
from rules_engine.journey.weather import Weather

if TYPE_CHECKING:
    from rules_engine.game.ticking.stage import Stage

_READERS = sorted({name for (name, _), kind in catalogue.HAZARDS.items() if kind.from_air(Air())})
"""The commands whose hazards can be made from the air, under some ruleset."""


def readers(table: Table) -> list[type[Hazard]]:
    """The hazards of this table's rules that its weather runs."""
    kinds = (catalogue.hazards_for(name, table.ruleset_for(name).lineage) for name in _READERS)
    return [found[0] for found in kinds if found and found[0].from_air(Air())]


def attach(stage: Stage) -> None:
    """Give the weather a record for each rule that reads it, and take away any others."""
    table = stage.table
    weather = table.backdrop(Weather)
    wanted = readers(table) if weather else []
    for placed in [placed for placed in table.hazards if placed.of_the_weather]:
        if type(placed.hazard) in wanted:
            wanted.remove(type(placed.hazard))
        else:
            stage.end(placed)
            placed.of_the_weather = False
    if weather and (home := table.placed(weather.hazard_id)):
        for hazard in filter(None, (kind.from_air(weather.air) for kind in wanted)):
            numbered = replace(hazard, hazard_id=table.new_id())
            table.hazards.append(
                Placed(numbered, home.channel, Phase.ENDED, everyone=True, of_the_weather=True)
            )
        blow(stage, weather.air, felt=True)


def blow(stage: Stage, air: Air, *, felt: bool) -> None:
    table = stage.table
    records = [placed for placed in table.hazards if placed.of_the_weather]
    is_told = not table.backdrop(Journey)
    bit = [_bites(table, placed) for placed in records] if is_told else []
    before = {placed.number: placed.hazard for placed in records}
    for placed in records:
        old, was = placed.hazard, placed.phase
        placed.hazard = replace(old.from_air(air) or old, hazard_id=placed.number)
        placed.phase = Phase.ENDED if placed.hazard.is_mild else Phase.LIVE
        felt |= placed.phase is not was or (was is Phase.LIVE and placed.hazard != old)
    stage.world = table.world()
    live = [placed.number for placed in records if placed.phase is Phase.LIVE]
    for bearer in table.bearers():
        if felt or any(number not in bearer.state.exposed for number in live):
            stage.apply(bearer, partial(_feel, before=before))
    for placed, did in zip(records, bit, strict=False):
        if _bites(table, placed) != did:
            news = Told("", "eases off" if did else "sets in")
            stage.note(table.party, (news,), placed.number)


def _bites(table: Table, placed: Placed) -> bool:
    key = placed.hazard.key
    return any(timer.owner == key for found in table.here() for timer in found.state.timers)


def _feel(c: Subject, before: dict[int, Hazard]) -> None:
    hazards = [c.world.hazards[number] for number in before]
    for hazard in hazards:
        if hazard.is_mild:
            c.leave(hazard)
    for hazard in (hazard for hazard in hazards if not hazard.is_mild):
        if hazard.hazard_id in c.exposed:
            c.under(hazard, partial(hazard.changed, old=before[hazard.hazard_id]))
        elif c.is_party or not _has_their_own(c, hazard, before):
            c.enter(hazard)


def _has_their_own(c: Subject, hazard: Hazard, weathers: dict[int, Hazard]) -> bool:
    """Whether the GM has put them in other air, such as an ice cave's."""
    others = (other for other in c.within(Hazard) if other.hazard_id not in weathers)
    return any(other.displaces(hazard) and c.alike(other, hazard) for other in others)
