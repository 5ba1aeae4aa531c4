"""Reading all of a DuckDB file. Opening one checks only its first block."""

from pathlib import Path

import duckdb

from pipelines.warehouse.database import Connection, opened

# DuckDB gives some messages about a damaged file as bytes that are not text.
UNREADABLE = (duckdb.Error, ValueError)


def read_everything(connection: Connection) -> None:
    """Each block has a checksum, so this raises if any value has changed on the disk."""
    sql = "SELECT table_name FROM duckdb_tables() WHERE database_name = current_database()"
    for (table,) in connection.execute(sql).fetchall():
        connection.execute(f'SELECT bit_xor(hash(COLUMNS(*))) FROM "{table}"').fetchall()


def is_readable(path: Path) -> bool:
    try:
        with opened(path, read_only=True) as connection:
            read_everything(connection)
            connection.execute("SELECT format_version FROM meta").fetchall()
    except UNREADABLE:
        return False
    return True
