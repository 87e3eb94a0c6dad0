"""`hazardbot check`: upgrades a scratch copy of a database, and loads all that is in it."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import convert

from bot.background import wallclock
from bot.render import results
from bot.render.archive import every_view
from bot.render.entries import story
from bot.render.message import Message
from bot.render.text import counted
from rules_engine.errors import Refusal
from rules_engine.game.state.table import Settings, Table
from rules_engine.house.reading import from_toml
from rules_engine.store import codec, files, schema, soundness

_KINDS = ("Tables", "Undo steps", "Log entries", "Waiting posts", "House-made hazards", "Notes")
_ANY_TABLE = Table(0, 0, 0, [], Settings("simple"))
"""To word a log by, even if its own table cannot be read."""


def check(database: Path) -> int:
    """Print what was found, and return the exit status."""
    try:
        with soundness.naming_damage(database), files.scratch_copy(database) as db:
            version, audit = soundness.identify(db, database), Audit(db)
            audit.run()
            now = schema.version(db)
    except (sqlite3.Error, OSError) as error:
        raise Refusal(
            f"Cannot check {database} ({error}). It must be readable, and the folder for "
            "temporary files must have room for a copy."
        ) from None
    upgraded = f" A copy was upgraded to version {now}." if now > version else ""
    print(f"{database} is version {version}.{upgraded}")
    for kind in _KINDS:
        print(f"{kind}: {audit.counts[kind]:,}")
    for fault in audit.faults:
        print(f"Unsound: {fault}")
    print(f"Found {counted(len(audit.faults), 'fault')}." if audit.faults else "All is sound.")
    return 1 if audit.faults else 0


class Audit:
    """Each thing is decoded and worded as the bot would, and no fault hides the next."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.counts: Counter[str] = Counter()
        self.faults: list[str] = []

    def run(self) -> None:
        with self._at("the file"):
            for flaw in soundness.flaws(self._db):
                self.faults.append(f"the file: {flaw}")
        with self._at("the upgrade"), self._db:
            schema.migrate(self._db)
        # Otherwise one value that is not UTF-8 would end the reading of all that follow it.
        self._db.text_factory = bytes
        self._references()
        self._tables()
        self._undo_steps()
        self._log()
        self._definitions()
        self._notes()
        self._seats_and_departures()

    def _references(self) -> None:
        sql = 'SELECT "table", parent, count(*) FROM pragma_foreign_key_check GROUP BY 1, 2'
        for child, parent, count in self._rows("foreign keys", sql):
            rows = f"{counted(count, 'row')} of {child.decode()}"
            self.faults.append(f"foreign keys: no row of {parent.decode()} matches {rows}")

    def _tables(self) -> None:
        for number, guild, channel, state, posts, *times in self._rows(
            "the tables",
            "SELECT id, guild, channel, state, posts, wake_at, send_at"
            " FROM tables LEFT JOIN outbox ON table_id = id",
        ):
            self.counts["Tables"] += 1
            table = None
            with self._at(f"table {number} (server {guild}, channel {channel})"):
                convert(times, list[float | None])
                table = _shown(state)
                if (table.id, table.guild) != (number, guild):
                    raise ValueError(f"it holds table {table.id} of server {table.guild}")
            if posts is not None:
                self._posts(number, table, posts)

    def _posts(self, number: int, table: Table | None, posts: bytes) -> None:
        with self._at(f"table {number}, waiting posts"):
            for post in codec.decode_posts(posts):
                self.counts["Waiting posts"] += 1
                with self._at(f"table {number}, waiting post {post.id}"):
                    if post.worded:
                        Message.unpacked(post.worded)
                    elif table:
                        results.post(table, post)

    def _undo_steps(self) -> None:
        sql = "SELECT table_id, step, deed, state FROM undo"
        for number, step, deed, state in self._rows("the undo steps", sql):
            self.counts["Undo steps"] += 1
            with self._at(f"table {number}, undo step {step}"):
                _shown(state)
            with self._at(f"table {number}, the deed of undo step {step}"):
                codec.decode_deed(deed)

    def _log(self) -> None:
        sql = "SELECT table_id, last, entries FROM journal"
        for number, last, entries in self._rows("the log", sql):
            with self._at(f"table {number}, log entries up to {last}"):
                for entry in codec.decode_entries(entries):
                    self.counts["Log entries"] += 1
                    story(_ANY_TABLE, entry.events, in_full=True)

    def _definitions(self) -> None:
        sql = "SELECT guild, name, text FROM definitions"
        for guild, name, text in self._rows("the house-made hazards", sql):
            self.counts["House-made hazards"] += 1
            with self._at(f"server {guild}, house-made hazard {_quoted(name)}"):
                name.decode()
                from_toml(text.decode())

    def _notes(self) -> None:
        for key, value in self._rows("the notes", "SELECT key, value FROM notes"):
            self.counts["Notes"] += 1
            with self._at(f"note {_quoted(key)}"):
                text = value.decode()
                if key.decode() == wallclock.NOTE:
                    wallclock.decode_note(text)

    def _seats_and_departures(self) -> None:
        sql = "SELECT table_id, user, character, name FROM seats"
        for number, user, character, name in self._rows("the seats", sql):
            with self._at(f"table {number}, the seat of user {user}"):
                convert((user, character, name.decode()), tuple[int, int, str])
        for guild, at in self._rows("the departures", "SELECT guild, erase_at FROM departures"):
            with self._at(f"server {guild}, its departure"):
                convert(at, float)

    def _rows(self, place: str, sql: str) -> Iterator[Any]:
        with self._at(place):
            yield from self._db.execute(sql)

    @contextmanager
    def _at(self, place: str) -> Iterator[None]:
        """Note whatever goes wrong, and carry on."""
        try:
            yield
        except Exception as error:
            reason = f"{type(error).__name__}: {error}"
            self.faults.append(f"{place}: {' '.join(reason.split())}")


def _shown(state: bytes) -> Table:
    table = codec.decode_table(state)
    every_view(table)
    return table


def _quoted(stored: object) -> str:
    return repr(stored.decode(errors="replace") if isinstance(stored, bytes) else stored)
