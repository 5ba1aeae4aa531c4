import pytest

from pipelines.desk.records import Records, league_stamp
from pipelines.steps.commit import take_inbox
from tests.dashboards.club import FORMER_NAME, HIDDEN, JOSE, RENAMED, build_club
from tests.leagues import event_csv, people


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    return build_club(tmp_path_factory.mktemp("club"))


@pytest.fixture(scope="module")
def records(club):
    return Records(club.league)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("muller jose", [JOSE]),
        (FORMER_NAME, [RENAMED]),
        ("Secreta Vielwood", [HIDDEN]),
        ("zzzz", []),
        (".*", []),
    ],
)
def test_search_forgives_accents_order_typos_and_old_names(records, typed, found):
    assert records.search(typed, 5)["player"].to_list() == found


def test_search_gives_no_more_than_was_asked_for(records):
    assert records.search("ashgrove", 3).height == 3


def test_a_merged_players_old_id_still_finds_them(club, records):
    assert records.search(club.merged_id, 5)["player"].to_list() == ["Dagny Ashgrove"]
    assert records.player(club.merged_id).name == "Dagny Ashgrove"


def test_hidden_players_are_listed_by_their_real_names(records):
    assert records.hidden().select("player", "events").rows() == [(HIDDEN, 1)]


def test_events_are_found_by_any_words_latest_first(records):
    assert records.events()["event"][0] == "Pub Night"
    assert records.events("OPEN spr")["event"].to_list() == ["Spring Open"]


def test_the_stamp_changes_with_the_league_and_not_with_looking_at_it(league):
    empty = league_stamp(league)
    event_csv(league.inbox / "spring.csv", people(12))
    take_inbox(league)
    loaded = league_stamp(league)
    assert Records(league).questions.is_empty()
    assert empty != loaded == league_stamp(league)
