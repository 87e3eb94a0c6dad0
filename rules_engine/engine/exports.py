"""Exporting a table, and restoring one. The heavy half of each is kept off the event loop."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from msgspec import Raw

from rules_engine.engine import house
from rules_engine.engine.engine import Engine, Outcome, new_table_id
from rules_engine.game.archive.export import Exported, export, require_exporter
from rules_engine.game.archive.restore import Show, restore
from rules_engine.game.play import Play
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.journal import MAX_ENTRIES
from rules_engine.game.state.table import Table
from rules_engine.store import codec, definitions
from rules_engine.store.store import journal_rows
from rules_engine.store.writer import Rows


@dataclass(frozen=True)
class Contents:
    """What a file holds besides the table as it stands."""

    entries: int
    definitions: list[str]
    """By name."""
    other_gms: int


async def export_table(engine: Engine, actor: Actor, table: Table) -> tuple[Exported, Contents]:
    require_exporter(table, actor.user)
    shelf = await house.shelf(engine, actor)
    parent = await engine.locate(replace(actor, channel=actor.parent, parent=0))
    # The file may be handed on, so it holds nothing that was made for another game.
    elsewhere = shelf.runs - {table.id, parent}
    usable = shelf.usable().values()
    texts = {k.name: k.text for k in usable if shelf.is_theirs(k) and k.home not in elsewhere}
    log = await asyncio.to_thread(_split, await engine.store.whole_journal(table))
    file = await asyncio.to_thread(export, table, log, [*texts.values()])
    return file, Contents(len(log) - file.left_out, list(texts), len(table.gms) - 1)


def _split(batches: list[bytes]) -> list[Raw]:
    return [entry for batch in batches for entry in codec.split_entries(batch)][-MAX_ENTRIES:]


class _Unpacked(NamedTuple):
    state: bytes
    journal: Rows
    definitions: dict[str, str]
    other_gms: int


Elsewhere = Callable[[Callable[[], _Unpacked]], Awaitable[_Unpacked]]
"""Runs a job in another process."""


async def restore_table(
    engine: Engine, actor: Actor, data: bytes, show: Show, elsewhere: Elsewhere
) -> Outcome[Contents]:
    """Start a table in the actor's channel. The file's house-made hazards become theirs."""
    found = await elsewhere(partial(_unpack, data, actor, engine.clock(), show))
    table = codec.decode_table(found.state)
    contents = Contents(table.counters.entries, list(found.definitions), found.other_gms)

    def announce(play: Play) -> Contents:
        play.log("restored the table")
        return contents

    async with engine.locks.locked(actor.guild):
        shelf = replace(await house.shelf(engine, replace(actor, manager=False)), here=table.id)
        had = shelf.texts()
        new = [shelf.new(n, text) for n, text in found.definitions.items() if had.get(n) != text]
        shelf.require_room(len(new))
        return await engine.create(table, actor, announce, found.journal | definitions.saving(new))


def _unpack(data: bytes, actor: Actor, wall: float, show: Show) -> _Unpacked:
    table, log, texts, other_gms = restore(data, new_table_id(), actor, wall, show)
    journal = journal_rows(table, log)
    return _Unpacked(codec.encode(table), journal, texts, other_gms)
