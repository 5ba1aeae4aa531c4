import shutil
from pathlib import Path

import duckdb
import polars as pl
import pytest

from ladder.events import as_standings
from pipelines.league import League
from pipelines.league.author import made_by
from pipelines.publish.state import LeagueState
from pipelines.steps.corrections import change_log, undo
from pipelines.warehouse import open_warehouse, schema
from pipelines.warehouse.changes import NewChange
from tests.leagues import HEADER, event_rows, people

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "league-v1" / "folder.zip"


def record(league, records):
    with open_warehouse(league, write=True) as warehouse:
        warehouse.add([NewChange("note", "", records={"notes": records})])


def test_records_count_until_their_change_is_undone_and_the_log_names_the_author(league):
    with made_by("kit@club.example"):
        record(league, ['"a"', '"b"'])
    record(league, ['"c"'])
    assert LeagueState.load(league).records == {"notes": ['"a"', '"b"', '"c"']}
    undo(league, 1)
    with open_warehouse(league) as warehouse:
        assert warehouse.records() == {"notes": ['"c"']}
        assert warehouse.records_of(1, "notes") == ['"a"', '"b"']
    assert change_log(league)["author"].to_list() == ["kit@club.example", None, None]


@pytest.mark.parametrize(
    ("column", "value", "rated"),
    [("field_size", 12, True), ("field_size", 13, False), ("team", "A", False), ("wins", 3, True)],
)
def test_teams_and_the_top_of_a_larger_field_are_stored_but_not_rated(league, column, value, rated):
    rows = pl.DataFrame(event_rows(people(12)), HEADER, orient="row")
    rows = rows.with_columns(
        pl.lit(value).alias(column), pl.col("date").str.to_date(), event_id=pl.lit("e1")
    )
    with open_warehouse(league, write=True) as warehouse:
        warehouse.add([NewChange("ingest", "", standings=as_standings(rows))])
    state = LeagueState.load(league)
    assert state.standings[column].to_list() == [value] * 12
    assert (state.events["rated"].item(), state.rated().height) == (rated, 12 * rated)


@pytest.fixture
def format_1(tmp_path):
    shutil.unpack_archive(FORMAT_1, tmp_path)
    return League.open(tmp_path)


def test_a_migration_that_stops_half_way_leaves_format_1_whole(format_1, tmp_path, monkeypatch):
    first, second, _ = schema.MIGRATIONS
    broken = tmp_path / "broken.sql"
    broken.write_text(second.read_text() + "COMMIT; CHECKPOINT; SELECT error('stopped');")
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [first, broken])
        with pytest.raises(duckdb.Error, match="stopped"):
            change_log(format_1)
    assert schema.stored_version(format_1.database) == 1
    assert change_log(format_1).height == 13
    assert schema.stored_version(format_1.database) == 3


def test_a_format_1_league_that_cannot_be_written_is_still_read(format_1, monkeypatch):
    monkeypatch.setattr(schema.os, "access", lambda *_: False)
    stored = format_1.database.read_bytes()
    assert LeagueState.load(format_1).events["event"].to_list() == ["Spring", "Summer", "Autumn"]
    assert format_1.database.read_bytes() == stored


@pytest.mark.parametrize(
    "words",
    [
        'IO Error: Could not set lock on file "league.duckdb": Conflicting lock is held in python',
        'IO Error: Cannot open file "league.duckdb": The process cannot access the file because '
        "it is being used by another process.",
        'IO Error: Cannot open file "league.duckdb": Der Prozess kann nicht auf die Datei '
        "zugreifen.\n\nFile is already open in \nC:\\Python\\python.exe (PID 7)",
    ],
)
def test_a_database_in_use_is_not_called_damaged(format_1, monkeypatch, words):
    def in_use(*_, **__):
        raise duckdb.IOException(words)

    monkeypatch.setattr(schema, "opened", in_use)
    with pytest.raises(OSError, match="open in another program"):
        change_log(format_1)
