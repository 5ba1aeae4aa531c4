"""Files in which every name has a town in brackets."""

from tests.leagues import days_ago, event_csv, people, ratings
from tests.pipelines.names.old_leagues import store_as_they_are

FIELD = [f"{name} (Leeds)" for name in people(12)]


def test_namesakes_from_two_towns_are_asked_about(league, cli, tmp_path):
    for days, town in ((30, "Derby"), (20, "Truro")):
        field = [f"Ilse Marr ({town})", *FIELD]
        file = event_csv(tmp_path / f"{town}.csv", field, event=town, date=days_ago(days))
        assert cli("ingest", file, "--keep-copies").code == 0
    [question] = cli("names", "review", "--csv").rows
    assert (question["player_a"], question["reason"]) == ("Ilse Marr", "two clubs")
    assert cli("names", "split", "Ilse Marr", "--club", "Truro").code == 0
    assert len(cli("show", "--all", "--csv").rows) == 14


def test_a_league_that_stored_the_brackets_gains_no_player(league, cli, tmp_path):
    store_as_they_are(league, FIELD)
    assert set(ratings(cli)) == set(FIELD)
    assert cli("ingest", event_csv(tmp_path / "new.csv", FIELD[::-1], event="New")).code == 0
    assert [row["events"] for row in cli("show", "--all", "--csv").rows] == ["2"] * 12
    assert cli("names", "review", "--csv").rows == []
