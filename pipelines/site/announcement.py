"""An event's news, as plain text to paste in a chat."""

from datetime import date, timedelta

import polars as pl

from ladder.errors import Refusal
from ladder.rating.workings import Result
from ladder.wording import count, listing
from pipelines.site.explanations import why_not_rated
from pipelines.site.phrases import day, signed, whole
from pipelines.snapshot.reader import Snapshot, with_names
from pipelines.snapshot.scored_results import event_results
from pipelines.snapshot.standings import events_named

NO_LINK = "For a link to the event, give your site's address as url under [site] in ladder.toml."
_TOP, _MOVERS, _WINNERS = 10, 3, 4


def latest_events(snapshot: Snapshot) -> pl.DataFrame:
    """The events played so far, latest first; of those on one date, the largest."""
    sql = "FROM events WHERE date <= $as_of ORDER BY date DESC, players DESC, event_no"
    return snapshot.query(sql, {"as_of": snapshot.as_of})


def event_to_announce(
    snapshot: Snapshot, name: str | None = None, on: date | None = None
) -> Result:
    """An event by id or name, or the latest. Of namesakes, the latest unless a date is given."""
    events = latest_events(snapshot)
    if events.is_empty():
        raise Refusal("There is nothing to announce: no event has been published yet.")
    if name is not None:
        events = events_named(events, name)
    if on is not None and on not in events["date"]:
        dates = listing(events["date"].unique(maintain_order=True))
        raise Refusal(f"There is no such event on {on}. The dates are {dates}.")
    return (events if on is None else events.filter(date=on)).row(0, named=True)


def announcement(snapshot: Snapshot, event: Result) -> str:
    """The winner, the biggest movers, the top ten that evening, and a link if the site has one."""
    rules = snapshot.rules
    players = snapshot.query("SELECT player_no, player, hidden FROM players")
    results = event_results(snapshot, [event["event_no"]], rules.ranking.headline)
    standings = with_names(results, players)
    winners = standings.filter(pl.col("place") == pl.min("place"))["player"]
    lines = [
        f"{event['event']}, {day(event['date'])}: {count(event['players'], 'player')}",
        f"{'Winner' if len(winners) == 1 else 'Winners'}: {listing(winners, _WINNERS)}",
    ]
    if event["rated"]:
        lines += [*_movers(standings), *_top_ten(snapshot, event["date"])]
    else:
        lines.append(why_not_rated(event, rules))
    if rules.site.url:
        lines += ["", f"Full results: {rules.site.url.rstrip('/')}/event/{event['event_id']}/"]
    return "\n".join(lines)


def _movers(standings: pl.DataFrame) -> list[str]:
    risers = standings.filter(pl.col("change") > 0, ~pl.col("hidden"))
    best = risers.sort("delta", descending=True, maintain_order=True).head(_MOVERS)
    moves = [
        f"{row['player']} {signed(row['change'])} to {whole(row['rating_to'])}"
        for row in best.iter_rows(named=True)
    ]
    return [f"Biggest movers: {'; '.join(moves)}"] if moves else []


def _top_ten(snapshot: Snapshot, on: date) -> list[str]:
    before, after = (
        snapshot.ladder(as_of=when).filter(pl.col("rank") <= _TOP)
        for when in (on - timedelta(days=1), on)
    )
    # In a league's first ladder everyone is new, which is no news.
    settled = set(before["player_no"] if before.height else after["player_no"])
    lines = [
        f"{row['rank']}. {row['player']} {whole(row['rating'])}"
        + ("" if row["player_no"] in settled else " (new)")
        for row in after.head(_TOP).iter_rows(named=True)
    ]
    return ["", f"Top ten after {day(on)}:", *lines] if lines else []
