"""The export format. It holds the game and its log, with no Discord id and no wall time."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from rules_engine.core import Treatment
from rules_engine.core.calendar import Calendar
from rules_engine.core.state import State
from rules_engine.errors import Refusal
from rules_engine.format import VERSION
from rules_engine.game.actions.crossing import GONE, share_of
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Character, Hold, Phase, Placed, Settings, Table

FORMAT = "hazardbot table"
MAX_FILE = 10 * 2**20
"""Bytes. Discord takes this much from anyone."""
MAX_LOG = 64 * 2**20
"""Bytes, once unpacked."""
_PACKING = 4
"""A sixth larger than at zlib's usual level, in little over half the time."""


class Export(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    settings: Settings
    now: int
    speed: float
    characters: list[Character]
    """Those who had a player are `unclaimed`. Timers count from `now`."""
    party: State
    hazards: list[Placed]
    holds: list[Hold]
    other_gms: int = 0
    definitions: list[list[str]] = []
    """House-made hazards, each as its lines of TOML."""
    revealed: set[int] = set()
    """The secrets in the log that players may now read."""
    calendar: Calendar = Calendar()
    log: bytes = b""
    """An entry on each line, oldest first, packed with zlib so that a full log fits."""


class Exported(NamedTuple):
    data: bytes
    left_out: int
    """How many of the log's oldest entries there was no room for."""


def require_exporter(table: Table, user: int) -> None:
    if user not in table.gms:
        raise Refusal("Only this table's GM can export it, as it holds secrets. See /mydata.")


def export(
    table: Table, log: Sequence[Entry | Raw] = (), definitions: Sequence[str] = ()
) -> Exported:
    """A file that is small enough to be restored. The log's entries may be JSON already."""
    hazards = [placed for placed in table.hazards if placed.phase is not Phase.PICKING]
    document = Export(
        FORMAT,
        VERSION,
        table.settings,
        table.now,
        float(table.clock.speed),
        [_anonymous(table, character) for character in table.characters],
        share_of(table.party.state_at(table.now), {0, *(placed.number for placed in hazards)}),
        [replace(placed, channel=0, origin=None) for placed in hazards],
        table.holds,
        max(len(table.gms) - 1, 0),
        [text.split("\n") for text in definitions],
        table.revealed,
        table.calendar,
    )
    kept = log
    while True:
        lines = json.Encoder().encode_lines(kept)
        compact = json.encode(replace(document, log=zlib.compress(lines, _PACKING)))
        for data in (json.format(compact, indent=1), compact):
            if len(data) <= MAX_FILE and len(lines) <= MAX_LOG:
                return Exported(data, len(log) - len(kept))
        if not kept:
            raise Refusal(
                f"This table comes to more than {MAX_FILE // 2**20} MiB, the most that a file may "
                "be. Remove the NPCs that are done with, or ask the bot's host for a backup."
            )
        kept = kept[len(kept) // 4 + 1 :]


def _anonymous(table: Table, character: Character) -> Character:
    state = character.state_at(table.now)
    conditions = tuple(
        replace(found, helper=GONE)
        if isinstance(found, Treatment) and found.helper and not table.character(found.helper)
        else found
        for found in state.conditions
    )
    return replace(
        character,
        player=0,
        unclaimed=character.unclaimed or bool(character.player),
        state=replace(state, conditions=conditions),
        at=0,
        origin=None,
        stand_in=False,
        helped=None,
    )
