"""Posting the news of each new event to the players' channel, once.

New events are queued before they are published and posted afterwards, so neither a crash nor a
channel that is down loses one. Queue and post as the league's only writer.
"""

from contextlib import suppress
from datetime import date, timedelta
from hashlib import sha256

import polars as pl
from pydantic import BaseModel

from ladder import remedies
from ladder.errors import Refusal
from ladder.messages import Message
from ladder.wording import count, listing
from pipelines.league import League
from pipelines.league.files import write_atomically
from pipelines.league.folder import today
from pipelines.league.webhook import Undelivered, WebhookGone, send
from pipelines.site.announcement import announcement, latest_events
from pipelines.snapshot import open_snapshot
from pipelines.warehouse.seal import read_seal

NEWS_DAYS = 31  # An older event is history.
MOST_AT_ONCE = 5  # More than a weekend's events in one load are a history too.
_NEW_ADDRESS = "Put a new address under [announce] in ladder.toml, or take that one out."


class _Posts(BaseModel):
    """Events by id. It holds no names."""

    waiting: list[str] = []
    posted: list[str] = []
    fault: str = ""  # why the last post failed
    gone: str = ""  # a digest of the address that was given up on


def queue_announcements(league: League, events: pl.DataFrame) -> None:
    """Note which of the events that are about to be published are news."""
    rules = league.rules()
    seal = read_seal(league)
    if not rules.announce.webhook or (seal and seal.starts_afresh):  # A restore brings no news.
        return
    posts = _read(league)
    known = [*posts.waiting, *posts.posted]
    with suppress(Refusal):  # With a damaged snapshot, every event looks new, as in a history.
        known += open_snapshot(league).query("SELECT event_id FROM events")["event_id"].to_list()
    new = events.filter(~pl.col("event_id").is_in(known))
    if 0 < new.height <= MOST_AT_ONCE and (new["date"] >= _oldest_news(today(rules))).all():
        posts.waiting += new["event_id"].to_list()
        posts.gone = ""
        _write(league, posts)


def post_announcements(league: League) -> list[str]:
    """Post the queued events that are still published and still news. Says what happened."""
    address, posts = league.rules().announce.webhook, _read(league)
    if (due := _due(league, posts)).is_empty():
        return []
    if posts.gone == _digest(address):
        return owed_lines(league)
    snapshot = open_snapshot(league)
    for event in due.reverse().iter_rows(named=True):
        try:
            send(address, announcement(snapshot, event))
        except Undelivered as refusal:
            posts.fault = str(refusal)
            posts.gone = _digest(address) if isinstance(refusal, WebhookGone) else ""
            _write(league, posts)
            raise Refusal(*owed_lines(league)) from None
        posts.waiting.remove(event["event_id"])
        posts.posted.append(event["event_id"])
        posts.fault = posts.gone = ""
        _write(league, posts)
    return [f"Posted the news of {count(due.height, 'event')}."]


def owed_lines(league: League, under_way: bool = False) -> list[str]:
    """What is still to be posted. While a run is `under_way`, only if it has failed before."""
    posts = _read(league)
    if (under_way and not posts.fault) or (due := _due(league, posts)).is_empty():
        return []
    is_gone = posts.gone == _digest(league.rules().announce.webhook)
    return [
        Message(
            f"The news of {listing(due['event'].reverse())} was not posted. ",
            f"{posts.fault or 'Its run was cut short.'}\n",
            _NEW_ADDRESS if is_gone else remedies.DELIVER_AGAIN,
        )
    ]


def _due(league: League, posts: _Posts) -> pl.DataFrame:
    if not (posts.waiting and league.rules().announce.webhook):
        return pl.DataFrame()
    snapshot = open_snapshot(league)
    return latest_events(snapshot).filter(
        pl.col("event_id").is_in(posts.waiting), pl.col("date") >= _oldest_news(snapshot.as_of)
    )


def _digest(address: str) -> str:
    return sha256(address.encode()).hexdigest()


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
