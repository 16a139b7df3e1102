"""The one way to the database: a connection for writing and short reads, and snapshots for long reads."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from bot.storage.files import Installation, StorageError, check_folder, inspect, migrate

BUSY_SECONDS = 1.0
BATCH_ROWS = 2000
"""How many rows a long job reads or writes before it gives way to others."""
Arguments = Sequence[Any] | Mapping[str, Any]
Row = Sequence[Any]
Result = TypeVar("Result")
_UNSYNCED = "PRAGMA synchronous = NORMAL"
"""How the connection stands between transactions."""

task_has_committed: ContextVar[bool] = ContextVar("task_has_committed", default=False)
"""Lets the answer to an error say truly whether anything was saved."""


class Tx:
    """A connection in the hands of one task. A trip to the connection's thread costs more than most statements do."""

    def __init__(self, connection: aiosqlite.Connection, writes: int = 0) -> None:
        self._connection = connection
        self._waiting: list[Callable[[sqlite3.Connection], object]] = []
        """What the next trip does first."""
        self._is_open = False
        self.writes = writes
        """`Database.writes` when it was handed out."""
        self.is_logging = False
        """A change is open in the undo log."""

    async def run(self, sql: str, arguments: Arguments = ()) -> list[Row]:
        # Fetching everything leaves no open cursor to make the commit fail.
        return await self._trip(lambda connection: connection.execute(sql, arguments).fetchall())

    async def value(self, sql: str, arguments: Arguments = ()) -> Any:
        rows = await self.run(sql, arguments)
        return rows[0][0] if rows else None

    async def many(self, sql: str, rows: Iterable[Arguments]) -> None:
        if rows := list(rows):
            await self._trip(lambda connection: connection.executemany(sql, rows))

    async def write_behind(self, sql: str, rows: Iterable[Arguments]) -> None:
        """As `many`, but in a transaction it goes with the next statement or the commit, which raises its errors."""
        if not self._is_open:
            await self.many(sql, rows)
        elif rows := list(rows):
            self._waiting.append(lambda connection: connection.executemany(sql, rows))

    def read_ahead(self, sql: str, arguments: Arguments) -> list[Row]:
        """The query goes with the next statement. The list is empty until that has run."""
        rows: list[Row] = []
        self._waiting.append(lambda connection: rows.extend(connection.execute(sql, arguments)))
        return rows

    async def batches(self, sql: str, arguments: Arguments = (), size: int = BATCH_ROWS) -> AsyncIterator[list[Row]]:
        """The rows of a long query, a few at a time. For a snapshot, whose closing also closes the cursor."""
        cursor = await self._trip(lambda connection: connection.execute(sql, arguments))
        while batch := await self._trip(lambda _: cursor.fetchmany(size)):
            yield batch

    def begin(self) -> None:
        """The transaction opens with its first statement."""
        self._is_open = True
        self._waiting.append(lambda connection: connection.executescript("PRAGMA synchronous = FULL; BEGIN IMMEDIATE"))

    async def commit(self) -> None:
        self._is_open = False
        # A script first commits what is open.
        script = f"{_UNSYNCED}; {'DELETE FROM open_change' if self.is_logging else ''}"
        await self._trip(lambda connection: connection.executescript(script))

    async def _trip(self, last: Callable[[sqlite3.Connection], Result]) -> Result:
        waiting, self._waiting = self._waiting, []

        def work(connection: sqlite3.Connection) -> Result:
            for step in waiting:
                step(connection)
            return last(connection)

        # aiosqlite has no public way to run several statements with arguments in one trip.
        result: Result = await self._connection._execute(work, self._connection._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.writes = 0
        """How many writes have begun. What was read is still true for as long as this stays the same."""
        self._claim = FileLock(f"{path.resolve()}.lock", blocking=False, thread_local=False)
        self._lock = asyncio.Lock()
        self._scrub_is_due = False
        self._connection: aiosqlite.Connection | None = None

    def claim(self) -> None:
        """Become the only bot on this file, without touching it."""
        check_folder(self.path)
        try:
            if not self._claim.is_locked:
                self._claim.acquire()
        except Timeout:
            raise StorageError(f"Another Hexwing is running on {self.path}. Stop it first.") from None
        except OSError as error:
            raise StorageError(f"Cannot write beside {self.path}: {error.strerror}. Check who owns it.") from None

    async def open(self, installation: Installation, triggers: str) -> None:
        """`triggers` is the script that sets up the undo log."""
        self.claim()
        version = await asyncio.to_thread(inspect, self.path, installation)
        try:
            await asyncio.to_thread(migrate, self.path, version)
            self._connection = await aiosqlite.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
            await self._connection.executescript(
                f"PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; {triggers}"
            )
            async with self.transaction() as tx:
                await tx.run(
                    "INSERT INTO installation (application, shard_id, shard_count)"
                    " SELECT :application, :shard_id, :shard_count"
                    " WHERE :application NOT NULL AND NOT EXISTS (SELECT 1 FROM installation)",
                    installation._asdict(),
                )
        except sqlite3.Error as error:
            raise StorageError(f"Cannot write to {self.path}: {error}. Check its owner and the free space.") from None

    async def close(self) -> None:
        async with self._lock:
            if self._connection:
                await self._connection.close()
                self._connection = None
        self.release()

    def release(self) -> None:
        self._claim.release()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Tx]:
        """For a few rows found by key. Every task shares the connection, so this waits for any transaction to end."""
        async with self._lock:
            yield Tx(self._writer, self.writes)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Tx]:
        """All or nothing, and on the disk when the block ends."""
        async with self._lock:
            connection = self._writer
            self.writes += 1
            tx = Tx(connection, self.writes)
            tx.begin()
            try:
                yield tx
                await tx.commit()
            except BaseException:
                # A cancelled BEGIN still runs, so roll back whether or not one seems to be open.
                await connection.rollback()
                await connection.executescript(f"{_UNSYNCED}; DELETE FROM open_change")
                raise
            task_has_committed.set(True)

    async def unsynced_write(self, sql: str, arguments: Arguments) -> list[Row]:
        """Run one statement that a power cut may undo without harm, so that nobody waits for the disk."""
        async with self.reading() as tx:
            self.writes += 1
            return await tx.run(sql, arguments)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Tx]:
        """The database as it is now, on a read-only connection of its own, so that a long read holds up nobody."""
        address = f"{self.path.absolute().as_uri()}?mode=ro"
        async with aiosqlite.connect(address, uri=True, timeout=BUSY_SECONDS, isolation_level=None) as connection:
            await connection.executescript("BEGIN")
            yield Tx(connection)
        if self._scrub_is_due:
            await self.scrub()

    async def scrub(self) -> None:
        """Empty the write-ahead log, which keeps erased rows. If a snapshot still needs it, that waits for its end."""
        async with self.reading() as tx:
            # Waiting here for a reader would hold up every game.
            await tx.run("PRAGMA busy_timeout = 0")
            try:
                self._scrub_is_due = bool(await tx.value("PRAGMA wal_checkpoint(TRUNCATE)"))
            finally:
                await tx.run(f"PRAGMA busy_timeout = {round(BUSY_SECONDS * 1000)}")

    @property
    def _writer(self) -> aiosqlite.Connection:
        if self._connection is None:
            raise sqlite3.OperationalError("the database is closed")
        return self._connection
