import subprocess
import sys

import polars as pl
import pytest

from pipelines.publish.mask import Mask
from pipelines.publish.state import LeagueState
from pipelines.snapshot import open_snapshot
from tests.leagues import HEADER, days_ago, event_csv, event_rows, people, write_csv


def test_an_empty_ladder_says_why(cli, league, tmp_path):
    empty = cli("show", "--csv")
    assert empty.out == "rank,player_id,player,rating,events,last_played\n"
    assert "no events" in empty.err
    cli("ingest", event_csv(tmp_path / "a.csv", people(11)))
    assert "12 players" in cli("show").err
    assert "unrated" in cli("results", "--event", "Spring Open").err
    cli("ingest", event_csv(tmp_path / "b.csv", people(12)[::-1], date=days_ago(800)))
    assert "older than 720 days" in cli("show").err
    assert {row["rank"] for row in cli("show", "--all", "--csv").rows} == {""}
    assert len(cli("show", "--as-of", days_ago(80), "--csv").rows) == 12
    assert cli("show", "--as-of", days_ago(79), "--csv").rows == []
    assert cli("show", "--as-of", days_ago(801), "--all", "--csv").rows == []


def test_results_show_the_arithmetic_for_a_player_named_any_way(cli, league, tmp_path):
    cli("ingest", event_csv(tmp_path / "a.csv", ["Zoë Marsh", *people(23)]))
    [row] = cli("results", "--player", "zoe  marsh", "--csv").rows
    assert ",".join(row) == (
        "event,date,place,player_id,player,typed_name,rating_before,delta,rating_after,"
        "field_strength,expected,actual,multiplier,event_id"
    )
    assert [float(value) for value in list(row.values())[6:-1]] == [
        1000,
        75,
        1075,
        1000,
        0.5,
        1,
        1.5,
    ]
    assert cli("results", "--player", row["player_id"], "--csv").rows == [row]
    assert 'Did you mean "Zoë Marsh"' in cli("results", "--player", "Zoe Marsch").err
    assert len(cli("results", "--model", "skill", "--csv").rows) == 24


@pytest.mark.parametrize("flags", [["--model", "elo"], ["--as-of", "soon"], ["--csv", "--json"]])
def test_wrong_usage_exits_2(cli, league, flags):
    assert cli("show", *flags).code == 2


def test_an_open_snapshot_stays_whole_and_the_next_look_is_fresh(cli, league, tmp_path):
    cli("ingest", event_csv(tmp_path / "a.csv", people(12)))
    old = open_snapshot(league)
    cli("ingest", event_csv(tmp_path / "b.csv", people(12, 12), event="Other"))
    assert (old.ladder().height, open_snapshot(league).ladder().height) == (12, 24)


def test_the_webhook_is_never_published(cli, league, tmp_path):
    league.settings.write_text("[schedule]\nwebhook = 'http://127.0.0.1:1/secret-token'")
    cli("ingest", event_csv(tmp_path / "a.csv", people(12)))
    assert "secret-token" not in str(open_snapshot(league).query("FROM meta").row(0))


def test_a_hidden_name_is_taken_out_of_event_names(cli, league, tmp_path):
    cli("ingest", event_csv(tmp_path / "a.csv", ["Zoë Marsh", *people(11)]))
    cli("names", "hide", "Zoë Marsh")
    state = LeagueState.load(league)
    labels = pl.Series(["The ZOE MARSH Cup", "Marsh Open", None])
    assert Mask(state).texts.text(labels).to_list() == [
        "The Hidden player Cup",
        "Marsh Open",
        None,
    ]


def test_read_only_commands_import_neither_prefect_nor_great_expectations(demo_league):
    program = """
import sys
from pipelines.cli import main
for command in ("show", "results", "log", "status", "season", "backtest", "names review"):
    try:
        main([*command.split(), "--league", sys.argv[1]])
    except SystemExit as stop:
        assert not stop.code, command
sys.exit(bool({"prefect", "great_expectations"} & sys.modules.keys()))
"""
    done = subprocess.run([sys.executable, "-c", program, demo_league.root], capture_output=True)
    assert done.returncode == 0, done.stderr


def test_a_player_is_listed_under_the_faction_of_most_of_their_last_ten(cli, league, tmp_path):
    career = ["Elves"] * 12 + ["Dwarves"] * 6 + ["Orcs"] + [""] * 10
    rows = [
        (*row, faction)
        for week, faction in enumerate(career)
        for row in event_rows(people(12), f"Week {week}", days_ago(300 - 7 * week))
    ]
    assert cli("ingest", write_csv(tmp_path / "a.csv", (*HEADER, "faction"), rows)).code == 0
    assert set(open_snapshot(league).query("FROM players")["faction"]) == {"Dwarves"}
