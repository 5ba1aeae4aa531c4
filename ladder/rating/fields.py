"""What an event's standings settle by themselves: its size, percentiles and multipliers."""

import polars as pl

from ladder.rating.sql import query
from ladder.rules.rating import ClassicRules

_FINISHES = """
WITH placed AS (
    SELECT *,
        count(*) OVER (field ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)::INTEGER
            AS field_size,
        -- Tied players share the middle of the places that they fill: three on 2nd have 3.
        (rank() OVER field + count(*) OVER field) / 2 AS mid_rank
    FROM results
    WINDOW field AS (PARTITION BY event_no ORDER BY place)
)
SELECT row, field_size, mid_rank, (field_size - mid_rank) / (field_size - 1) AS actual
FROM placed
WHERE field_size >= $smallest_event
"""

_MULTIPLIERS = """
WITH parts AS (
    SELECT event_no,
        sizes.multiplier AS size_multiplier,
        CASE WHEN rounds >= $full_rounds THEN 1 ELSE $short_multiplier::DOUBLE END
            AS length_multiplier
    FROM events ASOF JOIN sizes ON field_size >= sizes.players
)
SELECT *, size_multiplier * length_multiplier * $acceleration::DOUBLE AS multiplier
FROM parts
"""


def finishes(results: pl.DataFrame, rules: ClassicRules) -> pl.DataFrame:
    """The results of rated events, in replay order, with field_size, mid_rank and actual."""
    ordered = results.sort("event_no", "place", "player_no")
    placed = query(
        _FINISHES,
        {"smallest_event": rules.smallest_event},
        results=ordered.select("event_no", "place").with_row_index("row"),
    ).sort("row")
    return ordered[placed["row"]].hstack(placed.drop("row"))


def multipliers(events: pl.DataFrame, rules: ClassicRules) -> pl.DataFrame:
    """event_no, size_multiplier, length_multiplier and multiplier of each rated event."""
    return query(
        _MULTIPLIERS,
        {
            "full_rounds": rules.full_rounds,
            "short_multiplier": rules.short_multiplier,
            "acceleration": rules.acceleration,
        },
        events=events.select("event_no", "field_size", "rounds"),
        sizes=pl.DataFrame(
            [(size.players, size.multiplier) for size in rules.sizes],
            schema={"players": pl.Int32, "multiplier": pl.Float64},
            orient="row",
        ),
    )
