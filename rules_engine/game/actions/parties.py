"""Splitting a party over several tables, and bringing it together again.

Each action takes two plays: the table where the command was given, and the other one.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from rules_engine.core import Hazard, Subject
from rules_engine.core.common import ACTIVITY, SHELTER
from rules_engine.core.events import Told
from rules_engine.errors import Refusal
from rules_engine.game.actions import portions
from rules_engine.game.actions.control import controlled
from rules_engine.game.actions.crossing import Crossing
from rules_engine.game.mail import outbox
from rules_engine.game.play import Play
from rules_engine.game.sight.larder import eaters
from rules_engine.game.state import roster
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.table import Character, Phase, Table
from rules_engine.game.ticking import air
from rules_engine.journey.supplies import Need
from rules_engine.journey.way import Travelling
from rules_engine.names import listing


@dataclass(frozen=True)
class Move:
    crossing: Crossing
    names: list[str]
    """What the travellers were called at the table that they left."""
    arrivals: list[Character]
    supplies: dict[Need, int]
    """What they took with them."""
    now_counted: list[Need]
    """What those at the other table had not been counting."""


def offshoot(table: Table, number: int, actor: Actor) -> Table:
    """An empty table for a thread, with its parent's GMs, settings and clock."""
    settings = replace(table.settings, borrowed=dict(table.settings.borrowed))
    made = Table(number, table.guild, actor.channel, list(table.gms), settings, table.now)
    made.calendar = table.calendar
    made.clock, made.no_dms = replace(table.clock, quiet_asks=0), set(table.no_dms)
    return made


def split(here: Play, thread: Play, who: str | None) -> Move:
    here.require_gm("split the party")
    table = here.table
    travellers = roster.several(table, who) if who is not None else []
    crossing = Crossing(here.stage, thread.stage)
    for placed in table.running():
        if placed.hazard.lasting or any(found in travellers for found in table.inside(placed)):
            crossing.bring(placed).everyone = placed.everyone
    for placed in table.hazards:
        if placed.of_the_weather:
            copy = crossing.record(placed)
            copy.everyone = copy.of_the_weather = True
        if placed.channel == thread.table.channel:
            placed.channel = table.channel
    move = _cross(here, thread, crossing, travellers)
    air.attach(thread.stage)
    if travellers:
        _announce(here, f"{listing(move.names)} went to a table of their own")
    return move


class NeedsConsent(Refusal):
    """A move ends both tables' undo history, so a player's waits for a GM of both."""

    def __init__(self, travellers: list[Character], gms: list[int]) -> None:
        super().__init__("That move needs someone who is a GM at both tables.")
        self.travellers = travellers
        self.gms = gms


def move(here: Play, there: Play, who: str | int | None) -> Move:
    """Take characters to another table: those named, or the one of that number."""
    if isinstance(who, int):
        here.require_gm("allow a move")
        who = roster.numbered(here.table, who).name
    travellers = controlled(here, who)
    own = all(character.player == here.actor.user for character in travellers)
    if not (here.is_gm and there.is_gm):
        if not own:
            raise Refusal("To move an NPC or another's character, you must be a GM at both tables.")
        if not set(there.table.gms) <= set(here.table.gms):
            raise Refusal(
                "That table has a GM who is not one here, so the move needs someone who is a GM "
                "at both. A GM names another with /table gm."
            )
        _require_same_rules(here.table, there.table)
        raise NeedsConsent(travellers, there.table.gms)
    return _join(here, there, travellers)


def merge(here: Play, there: Play) -> Move:
    """Take everyone to another table, with the secrets that may yet be revealed and unsent news."""
    here.require_gm("merge it")
    if not there.is_gm:
        raise Refusal("To merge two tables you must be a GM at both. Its GM can use /table gm.")
    merged = _join(here, there, list(here.table.characters), everything=True)
    for placed in here.table.hazards:
        if placed.secret and placed.phase is not Phase.PICKING:
            merged.crossing.record(placed)
    outbox.hand_over(here.mail, there.table, there.mail, merged.crossing.retold)
    return merged


def _join(
    here: Play, there: Play, travellers: list[Character], *, everything: bool = False
) -> Move:
    _require_same_rules(here.table, there.table)
    residents = [c for _, c in eaters(there.table)]
    joined = _cross(
        here, there, Crossing(here.stage, there.stage), travellers, everything=everything
    )
    if any(isinstance(placed.hazard, Travelling) for placed in joined.crossing.left):
        for arrival in joined.arrivals:
            there.stage.apply(arrival, lambda c: _leave_the_road(c, residents))
    if travellers:
        _announce(there, f"{roster.names(joined.arrivals)} arrived")
    if joined.now_counted:
        _announce(there, f"{listing(joined.now_counted)} came too, and will now be counted here")
    for placed in there.table.running():
        if placed.everyone:
            there.stage.enter(placed, joined.arrivals)
    return joined


def _leave_the_road(c: Subject, residents: list[Subject]) -> None:
    """In place of their journey's camp or march, they do as everyone at the new table does."""
    if c.alive and not any(hazard.confines for hazard in c.within(Hazard)):
        for field in (ACTIVITY, SHELTER):
            usual = {other[field] for other in residents}
            c.set(field, usual.pop() if len(usual) == 1 else field.default)


def _cross(
    here: Play,
    there: Play,
    crossing: Crossing,
    travellers: list[Character],
    *,
    everything: bool = False,
) -> Move:
    names = [character.name for character in travellers]
    taken, begun = portions.hand_over(here, there, crossing, travellers, everything=everything)
    moved = Move(crossing, names, crossing.carry(travellers), taken, begun)
    for play in (here, there):
        play.stage.company.roll_call()
        # No later press is part of an earlier step, since undo stops here.
        play.table.counters.undo_step += 1
    if names:
        here.log(f"moved {listing(names)} to another table")
    return moved


def _announce(play: Play, text: str) -> None:
    play.stage.note(play.table.party, (Told("", text),))


def _require_same_rules(here: Table, there: Table) -> None:
    """Wounds mean nothing under another ruleset, and something else under another edition."""
    theirs = there.rulesets()
    for ruleset in here.rulesets():
        lacking = not set(ruleset.lineage) <= set(there.ruleset.lineage)
        if lacking or any(map(ruleset.is_other_edition_of, theirs)):
            raise Refusal(
                f"This table plays {ruleset.name}, and that one "
                f"{listing(other.name for other in theirs)}, so sheets and wounds would not carry "
                "over. Make the character afresh there, or have the tables use the same rules."
            )
