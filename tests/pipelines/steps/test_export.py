"""Leaving, or starting afresh, as the guide has it."""

import shutil

import pytest

from tests.leagues import days_ago, people, write_csv
from tests.pipelines.names import honoured
from tests.pipelines.names.old_leagues import store_as_they_are
from tests.pipelines.races.tour import ADA, BORIS, CHIDI, build_tour, edit


@pytest.fixture
def afresh(league, cli, tmp_path):
    def follow_the_guide():
        plain, fresh = tmp_path / "plain", tmp_path / "fresh"
        assert cli("export", plain).code == 0
        assert cli("init", fresh).code == 0
        shutil.copy(plain / "ladder.toml", fresh)
        loaded = cli("ingest", plain / "standings.csv", "--keep-copies", "--league", fresh)
        assert loaded.code == 0, loaded.err
        return fresh

    return follow_the_guide


def tables(cli, folder, *commands):
    """Without the ids, which are new. Players who tie may come in either order."""
    found = (cli(*command, "--csv", "--league", folder).rows for command in commands)
    return [sorted(sorted((row | {"player_id": ""}).items()) for row in rows) for rows in found]


def test_clubs_unranked_players_and_closed_seasons_come_along(league, cli, afresh, tmp_path):
    shutil.copytree(build_tour(tmp_path / "tour").root, league.root, dirs_exist_ok=True)
    assert cli("close-season", "Old").code == 0
    edit(league, '"Major", 2, 1', '"Major", 5, 1')
    edit(league, f'["{BORIS}"]', f'["{CHIDI}"]')
    cli("names", "unrank", ADA)
    cli("names", "hide", BORIS)
    fresh = afresh()
    races = [("season", "--race", "Tour", "--season", name) for name in ("Old", "New")]
    asked = [("show", "--all"), ("season",), *races, (*races[1], "--clubs")]
    assert tables(cli, fresh, *asked) == tables(cli, league.root, *asked)
    assert ADA not in [
        row["player"] for row in cli("show", "--csv", "--league", fresh).rows if row["rank"]
    ]
    clubs = cli(*asked[-1], "--csv", "--league", fresh).rows
    assert [row["club"] for row in clubs] == ["Rooks", "Pawns"]
    assert not any(BORIS in path.read_text() for path in (tmp_path / "plain").iterdir())


def test_nothing_named_after_a_hidden_player_gets_out(league, cli, afresh, tmp_path):
    honoured.build(league)
    cli("names", "hide", honoured.GRETA)
    fresh = afresh()
    for path in (tmp_path / "plain").iterdir():
        assert "hollowmere" not in path.read_text().lower()
    race = ("season", "--race", "Hidden player Trophy", "--season")
    asked = [("show", "--all"), (*race, "New"), (*race, "Hidden player Year")]
    assert tables(cli, fresh, *asked) == tables(cli, league.root, *asked)


def test_an_excluded_namesake_stays_excluded(league, cli, afresh, tmp_path):
    players = [("Ann Lee", "Leeds"), ("Ann Lee", "York"), *((name, None) for name in people(10))]
    rows = [("Open", days_ago(0), 4, place, *who) for place, who in enumerate(players, 1)]
    header = ("event", "date", "rounds", "place", "player", "club")
    cli("ingest", write_csv(tmp_path / "open.csv", header, rows))
    winner = cli("show", "--csv").rows[0]["player_id"]
    race = f'name = "Tour"\npoints = "13 - place"\nqualifying_places = 1\nexcluded = ["{winner}"]'
    league.settings.write_text(f"format_version = 1\n[[races]]\n{race}\n")
    rows = cli("season", "--race", "Tour", "--csv", "--league", afresh()).rows
    assert [float(row["points"]) for row in rows if row["qualified"] == "true"] == [11]


@pytest.mark.parametrize("bracketed", [12, 7])
def test_a_name_keeps_the_brackets_that_it_was_shown_with(league, cli, afresh, bracketed):
    names = [f"{name} (Leeds)" if n < bracketed else name for n, name in enumerate(people(12))]
    store_as_they_are(league, names)
    assert [row["player"] for row in cli("show", "--csv", "--league", afresh()).rows] == names
