"""Making a table from an export, which anyone may have edited.

There are three sieves: the types and bounds of the format, the checks that the commands make
(`checks`), and a rehearsal on a copy for whatever only the rules themselves could object to.
"""

from collections.abc import Callable
from copy import deepcopy
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rules_engine.core.fields import MAX_NOTE
from rules_engine.dice import SeededDice
from rules_engine.errors import Refusal
from rules_engine.format import VERSION, Unreadable, upgrade
from rules_engine.game.actions.house import MAX_DEFINITIONS
from rules_engine.game.archive import checks, log
from rules_engine.game.archive.export import FORMAT, Export
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.journal import MAX_ENTRIES, Entry
from rules_engine.game.state.table import Clock, Party, Table
from rules_engine.game.ticking.stage import Stage
from rules_engine.game.ticking.timeline import Timeline
from rules_engine.house.reading import from_toml, to_toml
from rules_engine.jsonfile import load_object
from rules_engine.units import DAY

_EXPECTED = "a file made by /table export"
_MAX_NUMBER = 10**12
_MAX_DISTANCE = 10**18
"""A journey's progress is counted in very small steps."""
_MAX_DEPTH = 20
_REHEARSAL_SLICES = 10
_REHEARSAL_DICE = 1_000_000


class Restored(NamedTuple):
    table: Table
    log: list[Entry]
    definitions: dict[str, str]
    """The text of each house-made hazard, by name."""
    other_gms: int


Show = Callable[[Table, list[Entry]], object]
"""Renders a table and its log in every way that they will be seen."""


def restore(data: bytes, number: int, actor: Actor, wall: float, show: Show) -> Restored:
    """A paused table with the actor as its GM, who minds the players' characters for now."""
    document = _document(data)
    try:
        _require_plain(document | {"log": ""})
        upgrade("export", document, document["version"])
        saved = msgspec.convert(document, Export, str_keys=True)
        entries = log.unpack(saved.log, MAX_ENTRIES)
        table = _table(saved, entries, number, actor, wall)
        checks.check(table)
        definitions = _definitions(saved)
    except (Refusal, Unreadable, msgspec.ValidationError) as error:
        raise _damaged(str(error)[:MAX_NOTE].rstrip(".")) from None
    try:
        show(deepcopy(table), entries)
        _rehearse(deepcopy(table))
    except Exception as error:
        raise _damaged("It holds an affliction or a hazard that the rules cannot run") from error
    return Restored(table, entries, definitions, saved.other_gms)


def _definitions(saved: Export) -> dict[str, str]:
    if len(saved.definitions) > MAX_DEFINITIONS:
        raise Refusal(f"It has more than {MAX_DEFINITIONS} house-made hazards")
    with checks.at("A house-made hazard"):
        read = [from_toml("\n".join(lines)) for lines in saved.definitions]
    return {definition.name: to_toml(definition) for definition in read}


def _document(data: bytes) -> dict[str, Any]:
    document = load_object(data, _EXPECTED)
    if document.get("format") != FORMAT:
        raise Refusal(f"That file is not a table. Attach {_EXPECTED}.")
    if document.get("version") not in range(1, VERSION + 1):
        raise Refusal(
            f"That export is not one of versions 1 to {VERSION}, which this bot reads. If it is "
            "from a newer hazardbot, ask the bot's host to upgrade."
        )
    return document


def _damaged(cause: str) -> Refusal:
    return Refusal(f"Nothing was restored. {cause}. Mend that, or attach an unedited export.")


def _require_plain(value: object, path: str = "$", depth: int = 0) -> None:
    """The limits that hold everywhere, even for fields that declare none."""
    if depth > _MAX_DEPTH:
        raise Refusal("It is nested too deeply")
    if isinstance(value, dict):
        for key, item in value.items():
            _require_plain(key, path, depth + 1)
            _require_plain(item, f"{path}.{key}", depth + 1)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _require_plain(item, f"{path}[{index}]", depth + 1)
    elif isinstance(value, str):
        if len(value) > MAX_NOTE or len(f"{value} ".splitlines()) > 1:
            raise Refusal(f"Text must be one line of at most {MAX_NOTE:,} characters, at {path}")
    elif isinstance(value, int | float):
        most = _MAX_DISTANCE if path.endswith((".gone", ".gone_before")) else _MAX_NUMBER
        if not abs(value) <= most:
            raise Refusal(f"The number at {path} is out of range")


def _table(saved: Export, entries: list[Entry], number: int, actor: Actor, wall: float) -> Table:
    table = Table(number, actor.guild, actor.channel, [actor.user], saved.settings, saved.now)
    table.clock = Clock(speed=saved.speed, anchor=wall, active=wall, gathered=wall)
    table.characters = [
        replace(found, player=actor.user if found.unclaimed else 0, at=saved.now, origin=None)
        for found in saved.characters
    ]
    table.party = Party(saved.party, saved.now)
    table.hazards = [replace(r, channel=actor.channel, origin=None) for r in saved.hazards]
    table.holds = [replace(hold, released=False) for hold in saved.holds]
    table.revealed, table.calendar = saved.revealed, saved.calendar
    everyone = table.bearers()
    table.counters.serial = max(
        *(found.id for found in everyone),
        *(placed.number for placed in table.hazards),
        *(timer.order for found in everyone for timer in found.state.timers),
        # Whatever the log tells of may be long gone, and its number must not be used again.
        *(max(entry.character, entry.hazard_id, entry.secret, entry.patient) for entry in entries),
        *saved.revealed,
        0,
    )
    if table.counters.serial > _MAX_NUMBER:
        raise Refusal("A number in its log is out of range")
    return table


class _CountedDice(SeededDice):
    """Ends a rehearsal in which some edited figure has a rule rolling without end."""

    drawn = 0

    def draw(self, count: int, faces: range) -> list[int]:
        self.drawn += count
        if self.drawn > _REHEARSAL_DICE:
            raise OverflowError("too many dice")
        return super().draw(count, faces)


def _rehearse(table: Table) -> None:
    """Try each timer, and play on for a while."""
    timeline, onlooker = Timeline(Stage(table, _CountedDice(0))), Onlooker(table, gm=True)
    for character in table.bearers():
        c = onlooker.look(character)
        for treatment in onlooker.treatments(c) if character.id else ():
            treatment.label(c)
        for timer in character.state.timers:
            timeline.rehearse(character, timer)
    for character in table.characters:
        character.player, character.away = 0, False
    table.holds = []
    timeline.stage.refresh()
    list(islice(timeline.play_until(table.now + DAY, attended=True), _REHEARSAL_SLICES))
