"""What users have stored opens in every later version."""

import duckdb
import pytest

from ladder.errors import Refusal
from ladder.messages import for_terminal
from pipelines.steps.commit import take_inbox
from pipelines.warehouse import schema
from tests.leagues import contents, event_csv, people


@pytest.fixture
def file(cli, prepared, tmp_path):
    path = event_csv(tmp_path / "a.csv", people(12))

    def load():
        assert cli("ingest", path).code == 0

    prepared(load)
    return path


def test_a_newer_database_is_refused_untouched(cli, league, file):
    with duckdb.connect(league.database) as connection:
        connection.execute("UPDATE meta SET format_version = 99")
    before = contents(league)
    for command in (["ingest", file], ["undo"], ["log"], ["run"], ["backup", file.parent / "b"]):
        outcome = cli(*command)
        assert (outcome.code, "newer" in outcome.err) == (1, True)
    assert contents(league) == before


def test_a_migration_runs_once_and_a_failed_one_leaves_no_trace(cli, league, file, monkeypatch):
    step = file.with_name("next.sql")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step])
    step.write_text("ALTER TABLE changes ADD COLUMN remark VARCHAR; SELECT error('halfway');")
    opening = schema.open_database(league.database, read_only=True)
    with pytest.raises(duckdb.Error, match="halfway"), opening:
        pass
    step.write_text("ALTER TABLE changes ADD COLUMN remark VARCHAR;")
    assert [len(cli("log", "--csv").rows) for _ in range(2)] == [1, 1]
    assert schema.stored_version(league.database) == len(schema.MIGRATIONS)


def test_a_lost_database_never_empties_the_ladder_and_a_rebuild_keeps_links(cli, league, file):
    before = cli("show", "--csv").rows
    league.database.unlink()
    assert cli("undo").code == 1
    with pytest.raises(Refusal, match="missing") as refused:
        take_inbox(league)
    assert "ladder restore" in for_terminal(refused.value.message)
    assert cli("show", "--csv").rows == before
    assert cli("ingest", league.originals).code == 1
    assert cli("check", "--accept-loss").code == 0
    assert cli("ingest", league.originals).code == 0
    assert cli("show", "--csv").rows == before


def test_a_lost_key_file_or_snapshot_is_mended_by_a_run(cli, league, file):
    before = cli("show", "--csv").rows
    league.id_key.unlink()
    league.snapshot.write_bytes(b"garbage")
    assert "ladder run" in cli("show").err
    take_inbox(league)
    assert (cli("show", "--csv").rows, league.id_key.exists()) == (before, True)


def test_a_damaged_database_is_named_with_the_remedy(cli, league, file):
    league.database.write_bytes(b"garbage" * 9999)
    outcome = cli("ingest", file)
    assert (outcome.code, "ladder restore" in outcome.err) == (1, True)
