"""Who may see what. Every entry passes through `visible` on its way to a person."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules_engine.core.events import (
    Changed,
    Event,
    Gained,
    Gravity,
    Lost,
    Rolled,
    Taken,
    Told,
    Verdict,
)
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Table
from rules_engine.names import listing

_TAKES = "takes"


def is_secret(table: Table, entry: Entry) -> bool:
    return bool(entry.secret) and entry.secret not in table.revealed


def waits_in_secret(table: Table) -> bool:
    """Whether the clock needs a GM's press for a reason that only GMs may know."""
    if halts := table.halts():
        return any(table.is_secret(cause.hazard_id) for cause in halts)
    if not any(placed.secret for placed in table.hazards):
        return False
    return Onlooker(table, gm=True).in_turns() and not Onlooker(table, gm=False).in_turns()


def visible(table: Table, entries: Iterable[Entry], *, gm: bool) -> list[Entry]:
    """The entries as a GM or a player may see them."""
    if gm:
        return list(entries)
    known = (entry for entry in entries if not is_secret(table, entry))
    seen = (replace(entry, events=tuple(_for_players(table, entry))) for entry in known)
    return [entry for entry in seen if entry.events]


def _for_players(table: Table, entry: Entry) -> Iterator[Event]:
    if entry.npc:
        yield from _without_numbers(entry.events)
        yield from _signs(table, entry.events)
        return
    for event in entry.events:
        if isinstance(event, Changed) and not entry.secret:
            before = event.before + event.unseen - event.drift
            yield Changed(
                event.pool, before, event.after + event.unseen, event.cause, course=event.course
            )
        else:
            yield event


def _without_numbers(events: Iterable[Event]) -> Iterator[Event]:
    """What an onlooker can tell of an NPC. An event not named here is withheld."""
    for event in events:
        match event:
            case Rolled() if not event.terms.pass_or_fail:
                yield Told("", "rolls", event.terms.title)
            case Rolled():
                yield Verdict(event.terms.title, event.success)
            case Taken():
                yield Told("", f"{_TAKES} {event.what}")
            case Gained():
                yield Gained(
                    event.key, event.label, "", (), event.gravity, event.at, event.permanent
                )
            case Told(aside=False):
                yield replace(event, detail="")
            case Lost():
                yield event


def is_a_sign_of_harm(table: Table, told: Told) -> bool:
    """Whether it is what onlookers see of an NPC who is worse off."""
    signs = (pool.signs[pool.rising] for pool in table.ruleset.pools.values() if pool.signs)
    return not told.rule and any(sign in told.text for sign in (*signs, _TAKES))


def _signs(table: Table, events: Iterable[Event]) -> Iterator[Told]:
    """Which way an NPC's pools have gone, as in `hurt and tiring`."""
    moves: dict[str, float] = {}
    for event in events:
        if isinstance(event, Changed):
            moves[event.pool] = moves.get(event.pool, 0) + event.after - event.before
        elif isinstance(event, Gained) and event.gravity is Gravity.DEAD:
            return
    pools = (pool for pool in table.ruleset.pools.values() if moves.get(pool.name))
    if seen := [pool.signs[moves[pool.name] > 0] for pool in pools if pool.signs]:
        yield Told("", listing(seen))
