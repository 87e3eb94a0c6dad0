"""How a journey stands, as anyone at the table may know it."""

from math import ceil

from msgspec.structs import replace

from rules_engine.core import Subject
from rules_engine.core.ticks import NoDice
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Character, Table
from rules_engine.game.ticking.stage import Stage
from rules_engine.journey.progress import FEET_IN_A_MILE, Progress
from rules_engine.journey.supplies import Need, Provisions, Stock
from rules_engine.journey.travel import Journey, Stride, progress_of
from rules_engine.journey.weather import Weather


def _party(table: Table) -> Subject:
    stage = Stage(table, NoDice())
    return stage.subject(table.party, stage.new_context(stage.dice))


def progress(table: Table) -> Progress:
    return progress_of(_party(table)).at(table.now)


def travellers(table: Table) -> list[Character]:
    onlooker = Onlooker(table, gm=False)
    return [found for found in table.here() if onlooker.look(found).alive]


def strides(table: Table, journey: Journey) -> list[tuple[Character, Stride]]:
    """As each would march in dry weather, since this hour's rain says little of the way ahead."""
    onlooker, marching = Onlooker(table, gm=False), replace(journey, phase="march")

    def stride(character: Character) -> Stride:
        c = onlooker.look(character)
        for weather in c.within(Weather):
            c.leave(weather)
        return marching.report(c)

    return [(found, stride(found)) for found in travellers(table)]


def miles_left(table: Table, journey: Journey) -> float | None:
    if journey.distance is None:
        return None
    return max(journey.distance - progress(table).miles(table.now), 0)


def days_allowed(table: Table, journey: Journey) -> int | None:
    """Today is one of them."""
    return journey.days and journey.days - progress(table).day + 1


def days_needed(table: Table, journey: Journey) -> int | None:
    """At the party's speed in dry weather. None if there is no distance, or they cannot move."""
    left, reports = miles_left(table, journey), [each for _, each in strides(table, journey)]
    if left is None or not any(each.able for each in reports):
        return None
    daily = journey.speed_of(reports) * journey.hours / FEET_IN_A_MILE
    return max(ceil(round(left / daily, 6)), 1) if daily else None


def supplies(table: Table) -> dict[Need, float | None]:
    """The days that each counted stock will last, or None where there is plenty."""
    if not (provisions := table.backdrop(Provisions)):
        return {}
    party = _party(table)
    plentiful = {stock.need: None for stock in party.all(Stock) if stock.plenty}
    return dict(sorted({**provisions.days_left(party), **plentiful}.items()))
