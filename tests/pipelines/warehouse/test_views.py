"""What a maintainer finds in a copy of the database, with nothing but DuckDB."""

import re
import shutil
from pathlib import Path

import duckdb
import pytest

from tests.leagues import days_ago, event_csv, people

PLAYERS = people(12)


@pytest.fixture
def ask(league, tmp_path):
    def ask(sql):
        with duckdb.connect(shutil.copy(league.database, tmp_path / "copy.duckdb")) as copy:
            return copy.sql(sql).fetchall()

    return ask


def test_the_views_leave_out_what_was_replaced_withdrawn_or_undone(cli, ask, tmp_path):
    day = days_ago(30)
    cup = event_csv(tmp_path / "a.csv", PLAYERS, event="Cup", date=days_ago(90))
    cli("ingest", cup, event_csv(tmp_path / "b.csv", people(12, 12), event="Open", date=day))
    cli("edit", "Cup", "--move", f"{PLAYERS[1]}=1")
    cli("remove", "Open", "--date", day)
    reference = (Path(__file__).parents[3] / "docs" / "reference.md").read_text()
    [documented] = re.findall(r"```sql\n(.*?)```", reference, re.S)
    assert (ask(documented), ask("SELECT event FROM events_in_force")) == (
        [(PLAYERS[1], 1)],
        [("Cup",)],
    )
    for number in (4, 3, 5):  # The last takes back the first of these undos.
        assert cli("undo", number).code == 0
    assert ask(documented) == [(PLAYERS[0], 1)]
    assert ask("SELECT change FROM log WHERE undone ORDER BY change") == [(3,), (5,)]


def test_an_entry_keeps_its_number_and_a_number_is_never_given_again(cli, ask, tmp_path):
    def entries():
        return dict(ask("SELECT player, entry FROM results_in_force"))

    cli("ingest", event_csv(tmp_path / "a.csv", PLAYERS, event="Cup"))
    first = {name: number for number, name in enumerate(PLAYERS, 1)}
    assert entries() == first
    cli("edit", "Cup", "--move", f"{PLAYERS[5]}=1", "--drop", PLAYERS[-1])
    del first[PLAYERS[-1]]
    assert entries() == first
    [newcomer] = people(1, 40)
    order = [newcomer, *reversed(PLAYERS[:-1])]
    assert cli("ingest", event_csv(tmp_path / "b.csv", order, event="Cup"), "--replace").code == 0
    assert entries() == first | {newcomer: 13}
