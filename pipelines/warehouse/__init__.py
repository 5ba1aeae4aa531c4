"""`league.duckdb`: standings as typed, name decisions and the change log."""

from collections.abc import Iterator
from contextlib import contextmanager

from pipelines.league import League
from pipelines.league.files import locked
from pipelines.warehouse.damage import sound_database
from pipelines.warehouse.store import Warehouse


@contextmanager
def open_warehouse(league: League, *, write: bool = False) -> Iterator[Warehouse]:
    """The league's database. DuckDB's readers block its writers, so both wait for the lock."""
    with locked(league.root), sound_database(league, write=write) as connection:
        yield Warehouse(connection)
