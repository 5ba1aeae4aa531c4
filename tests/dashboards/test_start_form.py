from urllib.parse import parse_qsl, urlsplit

import pytest

from dashboards.live.start_link import start_address
from pipelines.access.sessions import sign_in
from pipelines.live.hosted import host, hosted_events
from tests.dashboards.test_event_pages import PASSWORD, labelled, press, stored, whist_page
from tests.dashboards.viewing import markup, open_view, table_rows, words
from tests.ladder.live.days import event_of
from tests.leagues import event_csv, people


@pytest.fixture
def form(league, monkeypatch):
    """Follows a link to the form, signed in, and names the event."""
    monkeypatch.setenv("LADDER_PASSWORD", PASSWORD)

    def follow(address="./organizer"):
        app = open_view("organizer", **dict(parse_qsl(urlsplit(address).query)))
        app.session_state["access.ticket"] = sign_in(league, PASSWORD)
        labelled(app.run().text_input, "Event name").set_value("Cup")
        return app

    return follow


@pytest.mark.parametrize("typed", ["8", "Ann\nBo, 900\nCy\nDi, 1200\nEd\nFlo\nGus\nHal\nIvy"])
def test_the_whist_page_starts_the_very_schedule_that_it_showed(form, league, typed):
    whist = whist_page(typed, 2)
    [address] = markup(whist).xpath("//a[. = 'Start this event']/@href")
    app = form(address)
    press(app, "Start the event")
    played = [
        [" & ".join(name.removeprefix("Player #") for name in team) for team in (t[::2], t[1::2])]
        for round in stored(league).schedule
        for t in round.tables
    ]
    assert played == [row[2:] for row in table_rows(whist) if row[1] != "Bye"]
    labelled(app.selectbox, "Player to drop").select_index(0)
    press(app, "Drop")
    assert "score cards are void" in words(app)


def test_the_labs_link_fills_in_the_form_and_a_top_cut_can_be_added(form, league):
    app = form(start_address("best", rounds=3, table_size=2, ties="lot", points=(3, 0)))
    app.text_area[0].set_value("\n".join(people(8)))
    labelled(app.selectbox, "Top cut").select(4)
    press(app, "Start the event")
    event = stored(league)
    assert (event.format.name, event.format.ties, event.format.points) == ("best", "lot", (3, 0))
    assert (event.planned_rounds, event.table_size, event.top_cut.players) == (3, 2, 4)
    assert "Round 1 of 5 is not seated yet · 8 players · Blended Swiss" in words(app)
    assert "A win is worth 3 points" in words(app)


def test_the_list_is_shown_as_read_with_who_is_new(form, league, cli, tmp_path):
    cli("ingest", event_csv(tmp_path / "old.csv", [*people(12), "Ace 1500"]))
    one, two = people(2)
    app = form()
    app.text_area[0].set_value(f"{one} 1125\n{two} (990)\nNia Fox - 1200\nAgent 47\nAce 1500").run()
    assert table_rows(app) == [
        [one, "1125"],
        [two, "990"],
        ["Nia Fox new", "1200"],
        ["Agent 47 new", "–"],
        ["Ace 1500", "–"],
    ]
    assert hosted_events(league) == {}


def test_one_token_starts_one_event(league):
    assert host(league, event_of(4), "abc123") == host(league, event_of(4, seed=1), "abc123")
    assert stored(league).seed == 0
