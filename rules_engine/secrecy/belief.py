"""A character as their player believes them to be, while a secret hazard is at work on them.

Rules play on the truth alone. The belief is derived: take away all that is secret, put back what
a secret has veiled, and let the rules draw their conclusions from the rest. So the degree of a
burn follows only the damage that the player knows of, and no rule need think about secrets.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_engine.core import DYING, Dead, Subject
from rules_engine.core.context import Context
from rules_engine.core.events import Event, Gained, Lost
from rules_engine.core.state import State
from rules_engine.core.ticks import NoDice, settle
from rules_engine.secrecy.subject import as_known


def believed(c: Subject) -> Subject:
    known = as_known(c)
    if known is not c:
        known.context = Context(NoDice(), c.now)
        settle(known)
    return known


def conceal(before: Subject, c: Subject, state: State) -> State:
    """Keep from a run that players will hear of whatever it owes to a secret.

    Its reports of afflictions become those that the belief bears out, and a condition that stands
    only because of a secret passes to that secret.
    """
    secrets = c.world.secrets
    secret = next((rule.hazard_id for rule in c.rules() if rule.hazard_id in secrets), 0)
    if not secret or c.context.hazard_id in secrets:
        return state
    knew = believed(before)
    if (dead := c.find(Dead)) and before.marked(DYING) and not knew.marked(DYING):
        c.reassign(dead.key, secret)  # Whoever was dying in secret dies in secret.
    knows = believed(c)
    was, now = _afflictions(knew), _afflictions(knows)
    mistaken = {
        key
        for belief, truth in ((was, _afflictions(before)), (now, _afflictions(c)))
        for key in (*belief, *truth)
        if belief.get(key) != truth.get(key)
    }
    c.events = [
        (secret if cause not in secrets and _is_about(event, mistaken) else cause, event)
        for cause, event in c.events
    ]
    c.events += [(0, event) for event in _changes(knew, was, now) if event.key in mistaken]
    for key, found in c.conditions.items():
        if key not in knows.conditions and found.hazard_id not in secrets and found.is_shared:
            c.reassign(key, secret)
    return replace(state, conditions=tuple(c.conditions.values()))


def _is_about(event: Event, keys: set[str]) -> bool:
    return isinstance(event, Gained | Lost) and event.key in keys


def _afflictions(c: Subject) -> dict[str, Gained]:
    named = (found for found in c.conditions.values() if found.announced and found.label(c))
    return {found.key: found.gained(c) for found in named}


def _changes(
    knew: Subject, was: dict[str, Gained], now: dict[str, Gained]
) -> Iterator[Gained | Lost]:
    yield from (knew.conditions[key].lost(knew) for key in was if key not in now)
    yield from (new for key, new in now.items() if key not in was or was[key].label != new.label)
