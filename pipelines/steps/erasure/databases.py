"""A league's database, or Prefect's, without the name."""

import sqlite3
from contextlib import closing
from pathlib import Path

import polars as pl

from ladder.events import RESULT_COLUMNS
from ladder.identity.decisions import from_json, to_json
from ladder.identity.eraser import Eraser
from ladder.identity.erasure import ROW, Erasure
from pipelines.warehouse.database import Connection, attach, execute_with, fetch, opened

# Our own words and keys, and the columns in which it matters whose the name is.
_NOT_FREE_TEXT = {"id_key", "kind", "made_at", "event_id", "topic", "header_key", "sha256"}
_ERASED_BY_OWNER = {("name_decisions", "decision")} | {
    ("standings", column.name) for column in RESULT_COLUMNS if column.names_player
}
_TEXT_COLUMNS = """
    SELECT table_name, column_name FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid)
    WHERE data_type = 'VARCHAR'
"""
# Where Prefect keeps what a flow was given and what it said.
_PREFECT_TEXT = {"message", "parameters", "data", "description", "payload", "resource", "related"}
_SECONDS_TO_WAIT = 20


def write_erased_league(source: Path, target: Path, erasure: Erasure) -> None:
    """Write a league's database, of any format, to a new file. `source` is a copy, and is spoilt.

    Changing rows is not enough, since DuckDB leaves the old text in blocks that it has freed.
    """
    with opened(source) as connection:
        _erase_results(connection, erasure)
        stored = fetch(connection, "SELECT DISTINCT decision FROM name_decisions")["decision"]
        erased = [to_json(each) for each in erasure.decisions([from_json(t) for t in stored])]
        _replace(connection, "name_decisions", stored, pl.Series(erased, dtype=pl.String))
        for table, column in connection.sql(_TEXT_COLUMNS).fetchall():
            if column not in _NOT_FREE_TEXT and (table, column) not in _ERASED_BY_OWNER:
                texts = fetch(connection, f'SELECT DISTINCT "{column}" FROM "{table}"')[column]
                _replace(connection, table, texts, erasure.eraser.texts(texts))
    with opened(target) as connection:
        attach(connection, source, "spoilt", read_only=True)
        [(name,)] = connection.sql("SELECT current_database()").fetchall()
        connection.execute(f'COPY FROM DATABASE spoilt TO "{name}"; DETACH spoilt; CHECKPOINT')


def erase_in_prefect(path: Path, eraser: Eraser) -> None:
    """Done in place, since a running server has the file open."""
    with closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT)) as connection:
        columns = connection.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table'"
        ).fetchall()
        for table, column in [pair for pair in columns if pair[1] in _PREFECT_TEXT]:
            sql = f"""SELECT rowid, "{column}" FROM "{table}" WHERE typeof("{column}") = 'text'"""
            rows = connection.execute(sql).fetchall()
            erased = eraser.texts(pl.Series([text for _, text in rows], dtype=pl.String))
            changes = [
                (new, row) for (row, old), new in zip(rows, erased, strict=True) if new != old
            ]
            connection.executemany(f'UPDATE "{table}" SET "{column}" = ? WHERE rowid = ?', changes)
        connection.commit()
        connection.execute("VACUUM")
        [(busy, *_)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    if busy:
        raise sqlite3.OperationalError("its server is busy")


def _erase_results(connection: Connection, erasure: Erasure) -> None:
    rows = fetch(
        connection,
        f"SELECT standings.rowid AS row_id, typed_name, {', '.join(ROW)} "
        "FROM standings JOIN event_versions USING (version)",
    )
    # As typed, another player's row may name them as a partner. Its own name is left alone.
    typed = rows["typed_name"].unique()
    _replace(connection, "standings", typed, erasure.eraser.texts(typed))
    theirs = erasure.their_rows(rows).select("row_id", name=pl.lit(erasure.stand_in))
    sql = "UPDATE standings SET player = name, typed_name = name FROM frame"
    execute_with(connection, f"{sql} WHERE standings.rowid = row_id", theirs)


def _replace(connection: Connection, table: str, old: pl.Series, new: pl.Series) -> None:
    changes = pl.DataFrame({"old_text": old, "new_text": new}).filter(old != new)
    if changes.height:
        sql = (
            f'UPDATE "{table}" SET "{old.name}" = new_text FROM frame WHERE "{old.name}" = old_text'
        )
        execute_with(connection, sql, changes)
