"""Making a table from an export, which anyone may have edited.

There are three sieves: the types and bounds of the format, the checks that the commands make
(`checks`), and a rehearsal on a copy for whatever only the rules themselves could object to.
"""

from collections.abc import Callable
from copy import deepcopy
from itertools import islice

import msgspec
from msgspec.structs import replace

from rules_engine.core.fields import MAX_NOTE
from rules_engine.dice import SeededDice
from rules_engine.errors import Refusal
from rules_engine.format import VERSION
from rules_engine.game.archive import checks
from rules_engine.game.archive.export import FORMAT, Export
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.table import Character, Clock, Table
from rules_engine.game.ticking.timeline import Timeline
from rules_engine.jsonfile import load_object
from rules_engine.units import DAY

_EXPECTED = "a file made by /table export"
_MAX_NUMBER = 10**12
_MAX_DEPTH = 20
_REHEARSAL_SLICES = 10
_REHEARSAL_DICE = 1_000_000


def restore(
    data: bytes, number: int, actor: Actor, wall: float, show: Callable[[Table], object]
) -> Table:
    """A paused table with the actor as its GM, who minds the players' characters for now.

    Args:
        show: Renders a table in every way that it will be seen. It is given a copy.
    """
    document = _document(data)
    try:
        _require_plain(document)
        saved = msgspec.convert(document, Export, str_keys=True)
        table = _table(saved, number, actor, wall)
        checks.check(table)
    except (Refusal, msgspec.ValidationError) as error:
        raise _damaged(str(error)[:MAX_NOTE].rstrip(".")) from None
    try:
        _rehearse(deepcopy(table), show)
    except Exception as error:
        raise _damaged("It holds an affliction or a hazard that the rules cannot run") from error
    return table


def _document(data: bytes) -> dict[str, object]:
    document = load_object(data, _EXPECTED)
    if document.get("format") != FORMAT:
        raise Refusal(f"That file is not a table. Attach {_EXPECTED}.")
    if document.get("version") != VERSION:
        raise Refusal(
            f"That export is not version {VERSION}, the one that this bot reads. If it is from a "
            "newer hazardbot, ask the bot's host to upgrade."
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
    elif isinstance(value, int | float) and not abs(value) <= _MAX_NUMBER:
        raise Refusal(f"The number at {path} is out of range")


def _table(saved: Export, number: int, actor: Actor, wall: float) -> Table:
    table = Table(number, actor.guild, actor.channel, [actor.user], saved.settings, saved.now)
    table.clock = Clock(speed=saved.speed, anchor=wall, active=wall, gathered=wall)
    table.characters = [
        replace(found, player=actor.user if found.unclaimed else 0, at=saved.now, origin=None)
        for found in saved.characters
    ]
    table.site = Character(0, "", state=saved.site, at=saved.now)
    table.hazards = [replace(r, channel=actor.channel, origin=None) for r in saved.hazards]
    table.holds = [replace(hold, released=False) for hold in saved.holds]
    everyone = (table.site, *table.characters)
    table.books.serial = max(
        *(found.id for found in everyone),
        *(running.number for running in table.hazards),
        *(timer.order for found in everyone for timer in found.state.timers),
        0,
    )
    return table


class _CountedDice(SeededDice):
    """Ends a rehearsal in which some edited figure has a rule rolling without end."""

    drawn = 0

    def draw(self, count: int, faces: range) -> list[int]:
        self.drawn += count
        if self.drawn > _REHEARSAL_DICE:
            raise OverflowError("too many dice")
        return super().draw(count, faces)


def _rehearse(table: Table, show: Callable[[Table], object]) -> None:
    """Show the table, try each timer, and play on for a while."""
    show(table)
    timeline, onlooker = Timeline(table, _CountedDice(0)), Onlooker(table, gm=True)
    for character in (table.site, *table.characters):
        c = onlooker.look(character)
        for treatment in onlooker.treatments(c) if character.id else ():
            treatment.label(c)
        for timer in character.state.timers:
            timeline.rehearse(character, timer)
        character.player, character.away = 0, False
    table.holds = []
    timeline.refresh()
    list(islice(timeline.run(table.now + DAY, attended=True), _REHEARSAL_SLICES))
