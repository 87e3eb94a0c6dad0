"""What a scene has cost each character, for whoever keeps their sheet in another tool.

Each character carries the harm that they came into the scene with, so the sum is right whatever
becomes of the table meanwhile.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rules_engine.core.events import Event, Told
from rules_engine.core.state import State
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Character, Table
from rules_engine.units import show_number

NET_HARM = "harm over the scene"
_DAMAGE = "damage"
_BY_TYPE = ("HP", _DAMAGE)
"""The pools that are told by type of damage, in a game that has one named damage."""


def is_net_harm(event: Event) -> bool:
    """Its figures are in the event's detail."""
    return isinstance(event, Told) and not event.rule and event.text == NET_HARM


def take_stock(table: Table, earlier: Mapping[int, State]) -> None:
    """Note the harm of those who are new to the scene, in their `earlier` state if there is one."""
    if new := [found for found in table.characters if found.harm_before is None]:
        onlooker = Onlooker(table, gm=False)
        for found in new:
            state = earlier.get(found.id, State() if found.stand_in else found.state)
            found.harm_before = _harm(onlooker, replace(found, state=state, at=table.now))


def so_far(table: Table) -> list[Entry]:
    """An entry for each character who is the worse for the scene, as players believe it."""
    if not (cast := [found for found in table.characters if found.harm_before is not None]):
        return []
    onlooker = Onlooker(table, gm=False)
    return [
        Entry(table.now, found.id, found.name, not found.player, (Told("", NET_HARM, figures),))
        for found in cast
        if (figures := _net(onlooker, found))
    ]


def close(table: Table) -> list[Entry]:
    entries = so_far(table)
    for found in table.characters:
        found.harm_before = None
    return entries


def _harm(onlooker: Onlooker, character: Character) -> dict[str, float]:
    """By pool's key or type of damage. It counts from the maximum, which may be changed."""
    c = onlooker.look(character)
    pools = onlooker.world.ruleset.pools.values()
    typed = {pool.key.partition(".")[0] for pool in pools if pool.name == _DAMAGE}
    harm: dict[str, float] = {}
    for pool in onlooker.every_pool(c):
        if pool.key.partition(".")[0] not in typed or pool.key.partition(".")[2] not in _BY_TYPE:
            now = pool.current(c)
            harm[pool.key] = now if pool.rising else (pool.maximum(c) or 0) - now
    by_type: Counter[str] = Counter()
    for found in c.conditions.values():
        share = found.share() if found.tag.partition(".")[0] in typed else None
        if share and share.unit in _BY_TYPE:
            by_type[f"{share.cause} {_DAMAGE}"] += share.points
    return {what: points for what, points in {**by_type, **harm}.items() if points}


def _net(onlooker: Onlooker, character: Character) -> str:
    before, after = character.harm_before or {}, _harm(onlooker, character)
    moves = {what: round(after.get(what, 0) - before.get(what, 0), 2) for what in after | before}
    if not any(points > 0 for points in moves.values()):
        return ""
    return ", ".join(_figures(onlooker, character, moves))


def _figures(onlooker: Onlooker, character: Character, moves: dict[str, float]) -> Iterator[str]:
    c, pools = onlooker.look(character), onlooker.world.ruleset.pools
    types = {w: points for w, points in moves.items() if w.endswith(_DAMAGE) and w not in pools}
    yield from (f"{show_number(points)} {what}" for what, points in types.items() if points > 0)
    if healed := -sum(points for points in types.values() if points < 0):
        yield f"{show_number(healed)} healed"
    for key, pool in pools.items():
        if points := moves.get(key):
            sign = "+" if (points > 0) == pool.rising else "-"
            unit = pool.label(c).removesuffix("s") if abs(points) == 1 else pool.label(c)
            yield f"{sign}{show_number(abs(points))} {unit}"
