"""Removing things for good: a table, a person's traces, or a server."""

import asyncio
from collections.abc import Callable, Collection

import aiosqlite

from rules_engine.game.archive.erasure import Eraser
from rules_engine.game.state.table import Seat
from rules_engine.store import codec
from rules_engine.store.store import Change, Store, write_changes


async def seats(store: Store, table: int) -> list[Seat]:
    return await store.query("SELECT user, character, name FROM seats WHERE table_id = ?", table)


async def tables_of(store: Store, user: int) -> list[int]:
    """Every table, in any server, at which a person has had a part."""
    rows = await store.query("SELECT DISTINCT table_id FROM seats WHERE user = ?", user)
    return [number for (number,) in rows]


async def delete_table(store: Store, table: int, *changes: Change) -> None:
    """Remove a table and its history, together with changes to others."""
    async with store.writer.transaction() as db:
        await db.execute("DELETE FROM tables WHERE id = ?", (table,))
        await write_changes(db, *changes)
    await store.shredder.shred()


async def erase_person(store: Store, change: Change, eraser: Eraser) -> None:
    """Save a table that a person has been erased from, and erase them from its past as well."""
    table = change.record.table.id

    def from_journal(blob: bytes) -> bytes:
        return codec.encode(eraser.entries(codec.decode_entries(blob)))

    def from_deed(blob: bytes) -> bytes:
        return codec.encode(eraser.deed(codec.decode_deed(blob)))

    def from_state(blob: bytes) -> bytes:
        earlier = codec.decode_table(blob)
        eraser.table(earlier)
        return codec.encode(earlier)

    async with store.writer.transaction() as db:
        await write_changes(db, change)
        await _rewrite(db, "journal", "entries", table, from_journal)
        await _rewrite(db, "undo", "deed", table, from_deed)
        await _rewrite(db, "undo", "state", table, from_state)
        await db.execute("DELETE FROM seats WHERE table_id = ? AND user = ?", (table, eraser.user))
    await store.shredder.shred()


# Servers


async def servers(store: Store) -> set[int]:
    """Every server of which anything is kept."""
    sql = " UNION ".join(f"SELECT guild FROM {name}" for name in await _by_server(store))
    return {guild for (guild,) in await store.query(sql)}


async def tables_in(store: Store, guild: int) -> list[int]:
    rows = await store.query("SELECT id FROM tables WHERE guild = ?", guild)
    return [number for (number,) in rows]


async def departures(store: Store) -> dict[int, float]:
    """When each server that has removed the bot is to be erased."""
    return dict(await store.query("SELECT guild, erase_at FROM departures"))


async def add_departure(store: Store, guild: int, erase_at: float) -> None:
    await store.writer.write(
        {"INSERT OR IGNORE INTO departures VALUES (?, ?)": [(guild, erase_at)]}
    )


async def cancel_departures(store: Store, guilds: Collection[int]) -> None:
    await store.writer.write({"DELETE FROM departures WHERE guild = ?": [(g,) for g in guilds]})


async def delete_server(store: Store, guild: int) -> None:
    names = await _by_server(store)
    async with store.writer.transaction() as db:
        for name in names:
            await db.execute(f"DELETE FROM {name} WHERE guild = ?", (guild,))
    await store.shredder.shred()


async def _by_server(store: Store) -> list[str]:
    """The SQL tables that have a `guild` column. The others follow theirs by cascade."""
    rows = await store.query(
        "SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
        " WHERE t.type = 'table' AND c.name = 'guild'"
    )
    return [name for (name,) in rows]


async def _rewrite(
    db: aiosqlite.Connection, name: str, column: str, table: int, edit: Callable[[bytes], bytes]
) -> None:
    sql = f"SELECT rowid, {column} FROM {name} WHERE table_id = ?"
    rows = await db.execute_fetchall(sql, (table,))
    changed = await asyncio.to_thread(
        lambda: [(edited, row) for row, blob in rows if (edited := edit(blob)) != blob]
    )
    await db.executemany(f"UPDATE {name} SET {column} = ? WHERE rowid = ?", changed)
