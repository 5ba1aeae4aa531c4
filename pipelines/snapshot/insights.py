"""What the whole league's results say: the backtest, faction strength and the season race."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import polars as pl

from ladder.errors import Refusal
from ladder.identity.keys import plain_key, search_key
from ladder.rating.backtest import Backtest, backtest
from ladder.rating.factions import faction_strength, with_factions
from ladder.rating.margin import margins
from ladder.rating.proposal import Trial, try_rules
from ladder.rating.season import find_season, qualifying_line, season_race, seasons
from ladder.rules import Rules
from ladder.rules.rating import Season
from ladder.wording import listing
from pipelines.snapshot.reader import Snapshot, with_names

_SEASON_RESULTS = """
    SELECT date, player_no, rounds, field_size, mid_rank
    FROM rated_classic
    WHERE date BETWEEN $start AND $end {narrower}
"""
_NARROWER = {
    "region": "AND event_no IN (SELECT event_no FROM events WHERE region = $region)",
    "faction": """AND (event_no, player_no) IN (
        SELECT event_no, player_no FROM results
        WHERE faction = $faction AND date BETWEEN $start AND $end
    )""",
}
_FACTION_RESULTS = """
    SELECT rated.*, faction
    FROM rated_classic AS rated JOIN results USING (event_no, player_no)
    WHERE rated.date BETWEEN $since AND $until AND results.date BETWEEN $since AND $until
"""


@dataclass(frozen=True)
class Race:
    season: Season
    table: pl.DataFrame
    """rank, player_id, player, points, events, to_improve, qualified and hidden."""
    line: float | None
    """The points of the last qualifying place."""


def insight_tables(
    results: pl.DataFrame, rated: Mapping[str, pl.DataFrame], rules: Rules, as_of: date
) -> dict[str, pl.DataFrame]:
    """The tables that are too slow to work out while a visitor waits. They hold no names."""
    classic, record = rated["classic"], backtest(rated)
    current = find_season(None, classic["date"].unique(), as_of, rules.season)
    return {
        "margins": margins(classic, as_of, rules),
        "backtest": record.summary,
        "calibration": record.calibration,
        "faction_strength": faction_strength(with_factions(classic, results), rules),
        "current_race": season_race(classic, current, rules.season),
    }


def backtest_record(snapshot: Snapshot) -> Backtest:
    return Backtest(snapshot.query("FROM backtest"), snapshot.query("FROM calibration"))


def proposal_trial(snapshot: Snapshot, proposal: Rules, as_of: date) -> Trial:
    """What other rules would do to the published league. Its top 20 has the players' columns."""
    results = snapshot.query("SELECT * EXCLUDE (typed_name, region) FROM results")
    trial = try_rules(results, as_of, snapshot.rules, proposal)
    return Trial(trial.changed, trial.backtest, _named(snapshot, trial.top))


def faction_table(
    snapshot: Snapshot, since: date | None = None, until: date | None = None
) -> pl.DataFrame:
    """Faction strength over a period; by default, over all time."""
    if since is None and until is None:
        return snapshot.query("FROM faction_strength")
    period = {"since": since or date.min, "until": until or date.max}
    if period["since"] > period["until"]:
        raise Refusal(f"The period starts on {since}, after it ends on {until}. Swap the dates.")
    return faction_strength(snapshot.query(_FACTION_RESULTS, period), snapshot.rules)


def league_seasons(snapshot: Snapshot) -> list[Season]:
    """Latest first."""
    return seasons(_event_dates(snapshot) or [snapshot.as_of], snapshot.rules.season)


def season_named(snapshot: Snapshot, name: str | None = None) -> Season:
    """A season by name, or the current one."""
    return find_season(name, _event_dates(snapshot), snapshot.as_of, snapshot.rules.season)


def season_table(
    snapshot: Snapshot, season: Season, region: str | None = None, faction: str | None = None
) -> Race:
    """The race overall, or among a region's events, a faction's results, or both."""
    asked = {"region": region, "faction": faction}
    chosen = {kind: _label(snapshot, kind, v) for kind, v in asked.items() if v is not None}
    if not chosen and season == season_named(snapshot):
        race = snapshot.query("FROM current_race")
    else:
        sql = _SEASON_RESULTS.format(narrower=" ".join(_NARROWER[kind] for kind in chosen))
        results = snapshot.query(sql, {"start": season.start, "end": season.end, **chosen})
        race = season_race(results, season, snapshot.rules.season)
    table = _named(snapshot, race).select(
        "rank", "player_id", "player", "points", "events", "to_improve", "qualified", "hidden"
    )
    return Race(season, table, qualifying_line(race, snapshot.rules.season))


def labels(snapshot: Snapshot, kind: str) -> list[str]:
    """Each "region", or each "faction", that a race can be narrowed to."""
    sql = {
        "region": "SELECT DISTINCT region FROM events",
        "faction": "SELECT DISTINCT faction FROM results",
    }
    return sorted(snapshot.query(sql[kind]).to_series().drop_nulls(), key=str.casefold)


def _label(snapshot: Snapshot, kind: str, typed: str) -> str:
    known = pl.Series(labels(snapshot, kind), dtype=pl.String)
    if typed in known:
        return typed
    for key in (plain_key, search_key):
        matches = known.filter(key(known) == key(pl.Series([typed]))[0])
        if len(matches) == 1:
            return str(matches.item())
    choices = f"Choose from {listing(known, 30)}." if len(known) else "No result names one."
    raise Refusal(f'There is no {kind} "{typed}". {choices}')


def _event_dates(snapshot: Snapshot) -> list[date]:
    return snapshot.query("SELECT DISTINCT date FROM events WHERE rated")["date"].to_list()


def _named(snapshot: Snapshot, table: pl.DataFrame) -> pl.DataFrame:
    players = snapshot.query("SELECT player_no, player_id, player, hidden FROM players")
    return with_names(table, players)
