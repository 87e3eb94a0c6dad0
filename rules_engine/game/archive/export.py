"""The export format. It holds the game as it stands, with no Discord id and no wall time."""

from msgspec import Struct, json
from msgspec.structs import replace

from rules_engine.core import Treatment
from rules_engine.core.state import State
from rules_engine.errors import Refusal
from rules_engine.format import VERSION
from rules_engine.game.actions.crossing import GONE, share_of
from rules_engine.game.state.table import Character, Hold, Phase, Running, Settings, Table

FORMAT = "hazardbot table"


class Export(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    settings: Settings
    now: int
    speed: float
    characters: list[Character]
    """Those who had a player are `unclaimed`. Timers count from `now`."""
    site: State
    hazards: list[Running]
    holds: list[Hold]


def export(table: Table, user: int) -> bytes:
    if user not in table.gms:
        raise Refusal("Only this table's GM can export it, as it holds secrets. See /mydata.")
    hazards = [running for running in table.hazards if running.phase is not Phase.PICKING]
    document = Export(
        FORMAT,
        VERSION,
        table.settings,
        table.now,
        float(table.clock.speed),
        [_anonymous(table, character) for character in table.characters],
        share_of(table.site.state_at(table.now), {0, *(running.number for running in hazards)}),
        [replace(running, channel=0, origin=None) for running in hazards],
        table.holds,
    )
    return json.format(json.encode(document), indent=1)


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
