import json
import random

import polars as pl
import pytest

from pipelines.steps.announcements import queue_announcements
from tests import reference
from tests.dashboards.viewing import open_view
from tests.leagues import HEADER, days_ago, event_rows, people, write_csv
from tests.webhooks import mock_webhook

OPENERS = people(24)


@pytest.fixture
def load(cli, league, tmp_path):
    """Loads one file of events, each a name and its age in days, and gives what was said."""

    def load_events(*events, players=None, code=0):
        rows = []
        for name, age in events:
            field = players or random.Random(name).sample(people(60), 12)
            rows += event_rows(field, name, days_ago(age))
        outcome = cli("ingest", write_csv(tmp_path / f"{events[0][0]}.csv", HEADER, rows))
        assert outcome.code == code, outcome.err
        return outcome.err

    return load_events


def test_the_news_gives_the_winner_movers_top_ten_and_link_and_pings_nobody(
    cli, league, load, monkeypatch
):
    assert "nothing to announce" in cli("announce").err
    league.settings.write_text('site.url = "https://club.example/ladder/"')
    second = [*OPENERS[::-1][:11], "Zed Newcomer"]
    load(("Opener", 20), players=OPENERS)
    load(("@everyone Cup", 3), players=["Yan Upstart", *second])
    rows = event_rows(OPENERS, "Opener", days_ago(20))
    rows += event_rows(["Yan Upstart", *second], "Cup", days_ago(3))
    ratings = reference.classic_ratings([dict(zip(HEADER, row, strict=True)) for row in rows])
    top = sorted(ratings, key=ratings.get, reverse=True)[:10]

    lines = cli("announce").out.splitlines()
    assert lines[0].startswith("@\N{ZERO WIDTH SPACE}everyone Cup")
    assert lines[1] == "Winner: Yan Upstart"
    assert lines[2].startswith(f"Biggest movers: {second[0]} +")
    assert lines[5:15] == [
        f"{rank}. {name} {round(ratings[name])}" + " (new)" * (name not in OPENERS[:10])
        for rank, name in enumerate(top, 1)
    ]
    event_id = cli("results", "--csv").rows[-1]["event_id"]
    assert lines[-1] == f"Full results: https://club.example/ladder/event/{event_id}/"

    earlier = cli("announce", "opener").out
    assert f"1. {OPENERS[0]} 1075\n" in earlier
    assert "Yan Upstart" not in earlier
    assert 'Did you mean "Opener"' in cli("announce", "Openr").err
    assert str(days_ago(20)) in cli("announce", "Opener", "--date", days_ago(1)).err
    cli("names", "hide", "Yan Upstart")
    news = cli("announce").out
    assert "Upstart" not in news

    monkeypatch.setenv("LADDER_PASSWORD", "a long enough password")
    desk = open_view("desk", section="Announce")
    desk.text_input[0].set_value("a long enough password")
    desk.button[0].click().run()
    assert desk.code[0].value == news.strip()


def test_each_new_event_is_posted_once_and_a_history_never(cli, league, load):
    load(("Before the webhook", 4))
    with mock_webhook((204, {}), (500, {})) as (address, posts):
        league.settings.write_text(f'announce.webhook = "{address}"')
        load(("Old", 400), ("Recent", 6))
        assert posts == []

        assert "Posted the news of 1 event" in load(("Fresh", 2))
        assert cli("undo").code == 0
        load(("Fresh", 2))
        assert [post["content"].split(",")[0] for post in posts] == ["Fresh"]

        assert "The news of Second was not posted" in load(("Second", 1), code=1)
        load(("Third", 0))
    assert [post["content"].split(",")[0] for post in posts[2:]] == ["Second", "Third"]
    assert not any(address.encode() in file.read_bytes() for file in league.published.iterdir())


def test_more_than_five_new_events_at_once_are_a_history_however_recent(league):
    def queued(events):
        ids = [f"{events}-{number}" for number in range(events)]
        queue_announcements(league, pl.DataFrame({"event_id": ids, "date": days_ago(1)}))
        return json.loads((league.root / "announced.json").read_text())["waiting"]

    league.settings.write_text('announce.webhook = "http://127.0.0.1/never-called"')
    assert (len(queued(5)), len(queued(6))) == (5, 5)
