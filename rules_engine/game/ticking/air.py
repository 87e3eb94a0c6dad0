"""Keeping a table's cold, heat, sun and altitude hazards in step with its one air.

Each has one record for as long as the weather runs, which is live whenever the air is not mild.
So the harm that it does adds up under one cause, and time served counts across a mild spell.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules_engine import catalogue
from rules_engine.core import Air, Hazard, Subject
from rules_engine.core.events import Told
from rules_engine.core.ticks import NoDice
from rules_engine.game.state.table import Bearer, Phase, Placed, Table
from rules_engine.journey.travel import Journey
from rules_engine.journey.weather import Weather
from rules_engine.units import HOUR

if TYPE_CHECKING:
    from rules_engine.game.ticking.stage import Stage

LULL = 4
"""The most hours that a hazard may let up for without being said to have eased off."""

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
        blow(stage, weather.air, felt=True, is_new=True)


def take_back(stage: Stage) -> None:
    """Return to the weather anyone who has come out of other air."""
    if weather := stage.table.backdrop(Weather):
        blow(stage, weather.air, felt=False)


def blow(stage: Stage, air: Air, *, felt: bool, is_new: bool = False) -> None:
    table = stage.table
    records = [placed for placed in table.hazards if placed.of_the_weather]
    before = {placed.number: placed.hazard for placed in records}
    fresh = [(placed, _made_from(placed.hazard, air)) for placed in records]
    turned = [(placed, new) for placed, new in fresh if _is_felt(placed, new)]
    watched = [] if table.backdrop(Journey) else [placed for placed, _ in turned]
    bit = [_bites(stage, placed) for placed in watched]
    for placed, new in fresh:
        placed.hazard, placed.phase = new, Phase.ENDED if new.is_mild else Phase.LIVE
    stage.world = table.world()
    live = [placed.number for placed in records if placed.phase is Phase.LIVE]
    changes = [(before[placed.number], new) for placed, new in turned]
    for bearer in table.bearers():
        is_outside = not all(map(bearer.state.exposed.__contains__, live))
        if felt or is_outside or (changes and _notices(stage, bearer, changes)):
            stage.apply(bearer, partial(_feel, before=before))
    for placed, did in zip(watched, bit, strict=True):
        if _bites(stage, placed) != did and (is_new or not _is_a_lull(stage, placed, ahead=did)):
            news = Told("", "eases off" if did else "sets in")
            stage.note(table.party, (news,), placed.number)


def _made_from(hazard: Hazard, air: Air) -> Hazard:
    return replace(hazard.from_air(air) or hazard, hazard_id=hazard.hazard_id)


def _is_felt(placed: Placed, new: Hazard) -> bool:
    if placed.phase is not Phase.LIVE:
        return not new.is_mild
    return new.is_mild or new.grade != placed.hazard.grade


def _notices(stage: Stage, bearer: Bearer, changes: list[tuple[Hazard, Hazard]]) -> bool:
    if not bearer.id:
        return True
    c = stage.subject(bearer, stage.new_context(stage.dice))
    for old, new in changes:
        if old.is_mild or new.is_mild or old.grade_for(c) != new.grade_for(c):
            return True
    return False


def _living(stage: Stage) -> Iterator[Subject]:
    context = stage.new_context(NoDice())
    subjects = (stage.subject(character, context) for character in stage.table.here())
    return (c for c in subjects if c.alive)


def _bites(stage: Stage, placed: Placed) -> bool:
    hazard = placed.hazard
    inside = (c for c in _living(stage) if placed.number in c.exposed)
    return any(_has_clocks(c, hazard) or _runs_a_course(c, hazard) for c in inside)


def _has_clocks(c: Subject, hazard: Hazard) -> bool:
    return any(not every.paused for every in hazard.clocks(c))


def _runs_a_course(c: Subject, hazard: Hazard) -> bool:
    parts = (part for part in c.conditions.values() if part.of_the_hazard)
    keys = {part.key for part in parts if part.hazard_id == hazard.hazard_id}
    return any(timer.owner in keys for timer in c.timers)


def _is_a_lull(stage: Stage, placed: Placed, *, ahead: bool) -> bool:
    """Whether it will soon bite again, or lately did. A short break is not news at either end."""
    table = stage.table
    weather = table.backdrop(Weather)
    if weather is None:
        return False
    times = (table.now + (hours if ahead else -hours) * HOUR for hours in range(1, LULL + 1))
    airs = (weather.air_at(table.calendar, at) for at in times if at >= 0)
    nearby = [each for air in airs if not (each := _made_from(placed.hazard, air)).is_mild]
    return any(_has_clocks(c, hazard) for c in _living(stage) for hazard in nearby)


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
