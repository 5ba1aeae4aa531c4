"""Doubtful files in the inbox wait for a person."""

import os

import pytest

from pipelines.intake import file_reading
from pipelines.steps.commit import take_inbox
from tests.leagues import HEADER, event_csv, event_rows, people, write_csv

FIELD = people(14)
SWAPPED = [FIELD[1], FIELD[0], *FIELD[2:]]
APRIL = {"date": "2025-04-12"}


def winners(cli):
    rows = cli("results", "--csv").rows
    return sorted((row["event"], row["player"]) for row in rows if row["place"] == "1")


def test_doubtful_files_wait_unpublished_until_each_is_settled(cli, league):
    event_csv(league.inbox / "a.csv", FIELD, event="April Cup", **APRIL)
    event_csv(league.inbox / "b.csv", SWAPPED, event="April Cup v2", **APRIL)
    event_csv(league.inbox / "c.csv", FIELD[::-1], event="Side event", **APRIL)
    rows = event_rows(people(14, 40), "May Cup", "2025-05-10")
    write_csv(
        league.inbox / "d.csv", HEADER, [*rows[:3], (*rows[3][:3], 77, rows[3][4]), *rows[4:]]
    )
    assert take_inbox(league).refused == []
    assert (winners(cli), list(league.inbox.iterdir())) == ([("April Cup", FIELD[0])], [])
    listed = cli("waiting", "--csv").rows
    assert [(row["number"], row["source"]) for row in listed] == [
        ("1", "b.csv"),
        ("2", "c.csv"),
        ("3", "d.csv"),
    ]
    for row, why in zip(
        listed, ("place was 1st, now 2nd", "14 players are in both", "77"), strict=True
    ):
        assert why in row["reason"]
    assert "b.csv" in cli("status").out

    assert "no stored event" in cli("waiting", "replace", 3).err
    assert cli("waiting", "--league", league.root, "replace", 1).code == 0
    assert cli("waiting", "dismiss", 2, "--league", league.root).code == 0
    assert cli("waiting", "accept", 3).code == 0
    assert winners(cli) == [("April Cup v2", FIELD[1]), ("May Cup", people(1, 40)[0])]
    assert cli("waiting", "--csv").rows == []
    assert "replaced already" in cli("waiting", "accept", 1).err
    assert (league.waiting / "2" / "c.csv").is_file()


def test_accepting_never_adds_a_copy_that_nobody_was_told_of(cli, league):
    event_csv(league.inbox / "a.csv", FIELD, event="Main", **APRIL)
    for name in ("b", "c"):
        event_csv(league.inbox / f"{name}.csv", FIELD[::-1], event=f"Side {name}", **APRIL)
    event_csv(league.inbox / "d.csv", SWAPPED, event="Main", **APRIL)
    take_inbox(league)
    assert cli("waiting", "accept", 1).code == 0
    assert 'copy of "Side b"' in cli("waiting", "accept", 2).err
    assert "can only replace it" in cli("waiting", "accept", 3).err
    assert len(winners(cli)) == 2
    assert cli("waiting", "accept", 2).code == 0


def test_no_one_file_fails_a_run(cli, league, monkeypatch, tmp_path):
    def crashing(path, options, name):
        return 1 / 0 if name == "a.csv" else really(path, options, name=name)

    really = file_reading.read_standings
    monkeypatch.setattr(file_reading, "read_standings", crashing)
    event_csv(league.inbox / "a.csv", FIELD)
    try:
        latin = event_csv(tmp_path / os.fsdecode(b"caf\xe9.csv"), FIELD[::-1], event="Café")
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    assert "fault in ladder" in str(take_inbox(league).refused[0].refusal)
    assert cli("ingest", latin).code == 0
    assert "café.csv" in cli("log", "--csv").rows[0]["summary"]


def test_a_history_lists_every_fault_and_its_good_events_can_be_loaded(cli, league, tmp_path):
    rows = event_rows(FIELD, "Good", "2025-01-11") + event_rows(FIELD[::-1], "Late", "2999-01-01")
    for number in range(7):
        field = people(13, 10 * number)
        rows += event_rows([*field, field[0]], f"Twice {number}", f"2024-0{number + 1}-01")
    history = write_csv(tmp_path / "history.csv", HEADER, rows)
    refused = cli("ingest", history)
    assert all(f'"Twice {number}"' in refused.err for number in range(7))
    assert all(words in refused.err for words in ('"Late"', "future", "--good-events"))
    assert (refused.code, cli("log", "--csv").rows) == (1, [])
    for _ in range(2):
        assert "8 events left out" in cli("ingest", history, "--good-events").err
    assert winners(cli) == [("Good", FIELD[0])]
    [rest] = league.rejected.glob("*.csv")
    assert len(rest.read_text().splitlines()) == 1 + 8 * 14
