"""Posting the news of each new event to the players' channel, once.

New events are queued before they are published and posted afterwards, so neither a crash nor a
channel that is down loses one. Call both steps as the league's only writer.
"""

from contextlib import suppress
from datetime import date, timedelta

import polars as pl
from pydantic import BaseModel

from ladder.errors import Refusal
from ladder.wording import count
from pipelines.league import League
from pipelines.league.files import write_atomically
from pipelines.league.folder import today
from pipelines.league.webhook import Undelivered, send
from pipelines.site.announcement import announcement, latest_events
from pipelines.snapshot import open_snapshot

NEWS_DAYS = 31  # An older event is history.
MOST_AT_ONCE = 5  # More than a weekend's events in one load are a history too.


class _Posts(BaseModel):
    """Events by id. It holds no names."""

    waiting: list[str] = []
    posted: list[str] = []


def queue_announcements(league: League, events: pl.DataFrame) -> None:
    """Note which of the events that are about to be published are news."""
    rules = league.rules()
    if not rules.announce.webhook:
        return
    posts = _read(league)
    known = [*posts.waiting, *posts.posted]
    with suppress(Refusal):  # With a damaged snapshot, every event looks new, as in a history.
        known += open_snapshot(league).query("SELECT event_id FROM events")["event_id"].to_list()
    new = events.filter(~pl.col("event_id").is_in(known))
    if 0 < new.height <= MOST_AT_ONCE and (new["date"] >= _oldest_news(today(rules))).all():
        posts.waiting += new["event_id"].to_list()
        _write(league, posts)


def post_announcements(league: League) -> list[str]:
    """Post the queued events that are still published and still news. Says what happened."""
    address, posts = league.rules().announce.webhook, _read(league)
    if not (address and posts.waiting):
        return []
    snapshot = open_snapshot(league)
    due = latest_events(snapshot).filter(
        pl.col("event_id").is_in(posts.waiting), pl.col("date") >= _oldest_news(snapshot.as_of)
    )
    for event in due.reverse().iter_rows(named=True):
        try:
            send(address, announcement(snapshot, event))
        except Undelivered as refusal:
            return [
                f"The news of {event['event']} was not posted. {refusal} It will be tried again "
                "at the next update."
            ]
        posts.waiting.remove(event["event_id"])
        posts.posted.append(event["event_id"])
        _write(league, posts)
    return [f"Posted the news of {count(due.height, 'event')}."] if due.height else []


def _oldest_news(on: date) -> date:
    return on - timedelta(days=NEWS_DAYS)


def _read(league: League) -> _Posts:
    """Published events are never queued, so a lost or damaged file repeats no post."""
    try:
        return _Posts.model_validate_json(league.announced.read_bytes())
    except (FileNotFoundError, ValueError):
        return _Posts()


def _write(league: League, posts: _Posts) -> None:
    write_atomically(league.announced, posts.model_dump_json() + "\n")
