"""Telling two hazards of one kind apart: `flames` and `flames 2`.

Secret hazards are numbered among themselves, so that no gap in the numbers gives one away.
"""

from itertools import count

from msgspec.structs import replace

from rules_engine.core import Hazard, Subject
from rules_engine.core.events import Told
from rules_engine.core.state import World
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Placed, Table


def called(placed: Placed, world: World) -> str:
    return placed.hazard.name(world) + _suffix(placed.ordinal)


def the(table: Table, hazard: Hazard, world: World) -> str:
    """Its name in mid-sentence."""
    placed = table.placed(hazard.hazard_id)
    return hazard.the(world) + _suffix(placed.ordinal if placed else 1)


def label(table: Table, hazard: Hazard, c: Subject) -> str:
    """What it is to a character who is in it."""
    placed, text = table.placed(hazard.hazard_id), hazard.label(c)
    return text and text + _suffix(placed.ordinal if placed else 1)


def _suffix(ordinal: int) -> str:
    return f" {ordinal}" if ordinal > 1 else ""


def give_name(table: Table, placed: Placed, world: World) -> None:
    """The first number that no live namesake has."""
    name = placed.hazard.name(world)
    others = (r for r in table.live() if r is not placed and r.secret == placed.secret)
    taken = {other.ordinal for other in others if other.hazard.name(world) == name}
    placed.ordinal = next(ordinal for ordinal in count(1) if ordinal not in taken)


def part_namesakes(table: Table, world: World) -> None:
    """Rename the later of any two that a change or a merge has left with one name."""
    seen = set()
    for placed in table.live():
        if (placed.secret, placed.hazard.name(world), placed.ordinal) in seen:
            give_name(table, placed, world)
        seen.add((placed.secret, placed.hazard.name(world), placed.ordinal))


def with_full_name(table: Table, entry: Entry, world: World) -> Entry:
    """Rules know only a hazard's kind, so its number is added to what they have said of it."""
    placed = table.placed(entry.hazard_id)
    if placed is None or placed.ordinal == 1:
        return entry
    hazard = placed.hazard
    short, full = hazard.the(world), the(table, hazard, world)
    events = tuple(
        replace(event, text=event.text.removesuffix(short) + full)
        if isinstance(event, Told) and event.text.endswith(short)
        else event
        for event in entry.events
    )
    is_its_own = entry.name and not entry.character
    name = called(placed, world) if is_its_own else entry.name
    return replace(entry, name=name, events=events)
