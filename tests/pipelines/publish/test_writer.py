"""Publishing under Windows' rule, imitated: a file that is open cannot be replaced."""

import os
from pathlib import Path

import psutil
import pytest

from pipelines.snapshot import open_snapshot
from tests.leagues import days_ago, event_csv, people


@pytest.fixture
def windows(monkeypatch):
    replace = os.replace

    def replace_unless_open(source, target, **options):
        if str(Path(target).resolve()) in {file.path for file in psutil.Process().open_files()}:
            raise PermissionError(13, "Access is denied", str(target))
        replace(source, target, **options)

    monkeypatch.setattr(os, "replace", replace_unless_open)


def test_neither_a_reader_nor_a_spreadsheet_stops_a_publish(cli, league, tmp_path, windows):
    cli("ingest", event_csv(tmp_path / "first.csv", people(12)))
    first = open_snapshot(league)
    second = event_csv(tmp_path / "second.csv", people(12, 12), event="Cup", date=days_ago(3))
    with (league.published / "ladder.csv").open(encoding="utf-8") as in_excel:
        outcome = cli("ingest", second)
        assert len(in_excel.readlines()) == 1 + 12
    assert (outcome.code, "ladder.csv is open in another program" in outcome.err) == (0, True)
    assert (first.ladder().height, open_snapshot(league).ladder().height) == (12, 24)


def test_an_open_file_that_shows_a_hidden_name_is_owed(cli, league, tmp_path, windows):
    cli("ingest", event_csv(tmp_path / "first.csv", people(12)))
    table, hidden = league.published / "ladder.csv", people(1)[0]
    with table.open(encoding="utf-8"):
        assert [cli("names", "hide", hidden).code, cli("status").code] == [1, 1]
    assert [cli("names", "hide", hidden).code, cli("status").code] == [0, 0]
    assert hidden not in table.read_text()


def test_a_scratch_file_that_a_crash_left_goes_with_the_next_publish(cli, league, tmp_path):
    (scratch := league.published / ".0123456789ab.partial").write_text("Una Quiet")
    cli("ingest", event_csv(tmp_path / "first.csv", people(12)))
    assert not scratch.exists()
