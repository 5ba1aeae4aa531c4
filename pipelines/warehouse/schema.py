"""Creating `league.duckdb` and bringing it up to date.

To change the format, add the next numbered file to `migrations/`. Never edit a released one.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import duckdb

from ladder import remedies
from ladder.errors import Refusal
from pipelines.league.files import replacing
from pipelines.league.settings import refuse_newer
from pipelines.warehouse.database import Connection, attach, connect, opened

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))

# How DuckDB says that another program has the file: on Linux and macOS, and on Windows.
_IN_USE = ("could not set lock", "used by another process", "file is already open in")


@contextmanager
def open_database(path: Path, *, read_only: bool) -> Iterator[Connection]:
    """A connection to the current format. A newer format is refused untouched."""
    if read_only and not path.exists():
        with _empty_database().cursor() as connection:
            yield connection
        return
    version = stored_version(path) if path.exists() else 0
    if version < len(MIGRATIONS):
        if read_only and not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
            with _copy_in_memory(path) as connection:
                yield _migrated(connection, version)
            return
        _upgrade(path, version)
    with opened(path, read_only=read_only) as connection:
        yield connection


def stored_version(path: Path) -> int:
    try:
        with opened(path, read_only=True) as connection:
            [(version,)] = connection.execute("SELECT format_version FROM meta").fetchall()
    except (duckdb.Error, ValueError) as error:
        if any(sign in str(error).lower() for sign in _IN_USE):
            raise OSError(f"{path} is open in another program. Close it and try again") from error
        raise Refusal(
            f"{path} cannot be opened: {error}\nIt may be damaged. ",
            remedies.RESTORE_BACKUP,
            " Nothing was changed.",
        ) from None
    refuse_newer(version, path, known=len(MIGRATIONS))
    return int(version)


def _upgrade(path: Path, version: int) -> None:
    """Migrate a copy and swap it in, so that a crash at any moment leaves one whole format."""
    with replacing(path) as scratch:
        if path.exists():
            with opened(path) as connection:
                connection.execute("CHECKPOINT")  # Folds in the journal that a crash may have left.
            shutil.copy(path, scratch)
        with opened(scratch) as connection:
            _migrated(connection, version).execute("CHECKPOINT")


def _copy_in_memory(path: Path) -> Connection:
    connection = connect()
    attach(connection, path, "stored", read_only=True)
    connection.execute("COPY FROM DATABASE stored TO memory; DETACH stored")
    return connection


@cache
def _empty_database() -> Connection:
    """What every league holds before its first change."""
    return _migrated(connect(), 0)


def _migrated(connection: Connection, version: int) -> Connection:
    connection.begin()
    for migration in MIGRATIONS[version:]:
        connection.execute(migration.read_text(encoding="utf-8"))
    connection.execute("UPDATE meta SET format_version = ?", [len(MIGRATIONS)])
    connection.commit()
    return connection
