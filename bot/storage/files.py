"""The database as a file: whose it is, bringing it up to date, and copying it."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

APPLICATION_ID = int.from_bytes(b"HexW")
MIGRATIONS = [
    path.read_text(encoding="utf-8")
    for path in sorted((files("bot.storage") / "migrations").iterdir(), key=lambda path: path.name)
]


class StorageError(Exception):
    """The database cannot be used. The message gives the cause and the cure."""


class Installation(NamedTuple):
    application: int | None
    """None before the bot has logged in and learnt it."""
    shard_id: int
    shard_count: int


def check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise StorageError(f"The database's folder, {path.parent}, does not exist. Create it first.")
    if path.is_dir():
        raise StorageError(f"{path} is a folder. Set `database` to a file in it, such as {path / 'hexwing.db'}.")
    if not all(os.access(each, os.W_OK) for each in (path.parent, path) if each.exists()):
        raise StorageError(f"Cannot write to {path}. Let this user write to it and to its folder.")


def inspect(path: Path, expected: Installation) -> int:
    """The file's format version, 0 if it is new. Refuses a file that this bot must not write to."""
    if not path.exists():
        return 0
    with _read_only(path) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise StorageError(f"{path} is another program's database. Set `database` to a new file.")
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StorageError(f"{path} was written by a newer Hexwing. Upgrade, or restore an older backup.")
        row = connection.execute("SELECT application, shard_id, shard_count FROM installation").fetchone()
    found = Installation(*row) if row else expected
    if expected.application not in (None, found.application):
        raise StorageError(
            f"{path} belongs to another Discord application ({found.application}). Use its token, or a new database."
        )
    if found[1:] != expected[1:]:
        raise StorageError(
            f"{path} was made for shard_id {found.shard_id} and shard_count {found.shard_count}."
            " Use those settings, or a new database."
        )
    return version


def verify(path: Path) -> None:
    with _read_only(path) as connection:
        if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise StorageError(f"{path} is damaged ({verdict.splitlines()[-1]}). Restore a backup.")


def migrate(path: Path, version: int) -> None:
    """Run the migrations after `version`, each all or nothing, having first taken a backup."""
    if 0 < version < len(MIGRATIONS):
        copy = path.with_name(f"{path.name}.format-{version}.backup")
        copy.unlink(missing_ok=True)
        _copy(path, copy)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL").fetchall()
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            connection.executescript(f"BEGIN IMMEDIATE; {script} {stamp} COMMIT;")


def back_up(path: Path, copy: Path, expected: Installation) -> None:
    """Write a consistent copy of a sound database, which is safe while a bot is running."""
    if not path.is_file() or not inspect(path, expected):
        raise StorageError(f"There is no database at {path}. Check the `database` setting.")
    verify(path)
    _copy(path, copy)


def _copy(path: Path, copy: Path) -> None:
    if copy.exists():
        raise StorageError(f"{copy} already exists. Choose a new name.")
    with _read_only(path) as connection:
        connection.execute("PRAGMA user_version")
        try:
            connection.execute("VACUUM INTO ?", (str(copy),))
        except sqlite3.Error as error:
            copy.unlink(missing_ok=True)
            raise StorageError(f"Cannot write {copy}: {error}. Check its folder and the free space.") from None


def restore(path: Path, copy: Path, expected: Installation) -> Path | None:
    """Returns the new name of what was at `path`. The caller must have claimed the database."""
    if not copy.is_file() or not inspect(copy, expected):
        raise StorageError(f"There is no backup at {copy}.")
    verify(copy)
    incoming = path.with_name(f"{path.name}.incoming")
    incoming.unlink(missing_ok=True)
    _copy(copy, incoming)
    with closing(sqlite3.connect(incoming)) as connection, connection:
        # Buttons posted since the backup hold the very ids and revisions that would come next.
        leap = {"leap": 10**6 + secrets.randbelow(10**6)}
        connection.execute("UPDATE games SET revision = revision + :leap", leap)
        connection.execute(
            "INSERT INTO sqlite_sequence SELECT 'games', 0"
            " WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'games')"
        )
        connection.execute("UPDATE sqlite_sequence SET seq = seq + :leap WHERE name = 'games'", leap)
    aside = path.with_name(f"{path.name}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    # A write-ahead log that a crash has left would be played into the backup, and corrupt it.
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    incoming.rename(path)
    return aside if aside.exists() else None


@contextmanager
def _read_only(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise StorageError(f"Cannot open the database {path}: {error}. Check the path, or use a backup.") from None
