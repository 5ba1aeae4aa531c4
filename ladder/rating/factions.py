"""Faction strength: how far each faction finishes above or below its players' expectation."""

from datetime import date

import polars as pl

from ladder.rating.classic import expected_percentile
from ladder.rating.sql import query
from ladder.rules.rating import RatingRules

_STRENGTH = """
WITH by_player AS (
    SELECT faction, count(*) AS results, sum(surprise) AS total, sum(surprise * surprise) AS squares
    FROM surprises
    GROUP BY faction, player_no
), by_faction AS (
    SELECT faction,
        sum(results) AS results,
        count(*) AS players,
        sum(total) / sum(results) AS strength,
        sum(squares) AS squares,
        sum(total * total) AS total_total,
        sum(total * results) AS total_results,
        sum(results * results) AS results_results
    FROM by_player
    GROUP BY faction
), reach AS (
    SELECT *,
        -- The wider of two standard errors: results as independent draws with the league's
        -- spread, and players as the draws, since one underrated regular is one piece of evidence.
        1.96 * sqrt(greatest(
            sum(squares) OVER () / sum(results) OVER () / results,
            (total_total - 2 * strength * total_results + strength ** 2 * results_results)
                / results ** 2
        )) AS reach
    FROM by_faction
)
SELECT faction, strength, strength - reach AS low, strength + reach AS high,
    results::INTEGER AS results, players::INTEGER AS players
FROM reach
ORDER BY round(strength, 9) DESC, faction
"""


def with_factions(rated: pl.DataFrame, results: pl.DataFrame) -> pl.DataFrame:
    """Rated results with the faction that each was played with."""
    # One key joins several times as fast as two.
    key = pl.col("event_no").cast(pl.Int64) * 2**32 + pl.col("player_no")
    factions = results.drop_nulls("faction").select("faction", result=key)
    keyed = rated.with_columns(result=key)
    return keyed.join(factions, "result", how="left", maintain_order="left").drop("result")


def faction_strength(
    rated: pl.DataFrame, rules: RatingRules, since: date = date.min, until: date = date.max
) -> pl.DataFrame:
    """faction, strength, low, high, results and players, strongest first.

    `rated` is a classic replay with a faction column. Strength is the mean of actual less expected
    percentile, so 0.05 is two places in a field of 41. `low` and `high` are its 95% interval.
    """
    period = rated.filter(pl.col("date").is_between(since, until))
    expected = period["expected"]
    if "faction_edge" in period.columns:
        # The replay expected this strength already. Ask what the players alone would have done.
        field = period.select(pl.mean("rating_before").over("event_no")).to_series()
        expected = expected_percentile(period["rating_before"], field, rules.classic)
    surprises = period.select("faction", "player_no", surprise=period["actual"] - expected)
    return query(_STRENGTH, surprises=surprises.drop_nulls("faction"))
