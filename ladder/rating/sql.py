"""Set queries, run by DuckDB on frames in memory."""

from collections.abc import Mapping
from functools import cache

import duckdb
import polars as pl


class ArrowStream:
    """Shows only the Arrow stream of a table, so that neither library loads PyArrow to read it."""

    def __init__(self, table: pl.DataFrame | duckdb.DuckDBPyRelation) -> None:
        self._table = table

    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object:
        return self._table.__arrow_c_stream__(requested_schema)


@cache
def _database() -> duckdb.DuckDBPyConnection:
    # With no temporary directory, a large sort cannot spill files into the current folder.
    return duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": ""})


def query(
    sql: str, params: Mapping[str, object] | None = None, **tables: pl.DataFrame
) -> pl.DataFrame:
    """The result of a query, in which each keyword argument is a table."""
    # A cursor is a connection of its own: threads do not see each other's tables.
    with _database().cursor() as connection:
        for name, table in tables.items():
            connection.register(name, ArrowStream(table))
        return pl.DataFrame(ArrowStream(connection.sql(sql, params=params))).rechunk()
