"""What a place would earn on the classic ladder, worked out by the code that rates real events."""

import polars as pl

from ladder.rating.classic import Classic, expected_percentile, points_earned
from ladder.rating.fields import finishes
from ladder.rules.rating import RatingRules

_NO_GAIN = 1e-12


def place_values(
    rating: float, field_strength: float, players: int, rounds: int, rules: RatingRules
) -> pl.DataFrame:
    """place, actual, expected, multiplier, delta and rating_after, for each untied place.

    `field_strength` is the mean rating of all the players, this one included. An event too small
    to be rated has no rows.
    """
    event = _made_up_event(players, rounds, rules).with_columns(
        rating=float(rating), field=float(field_strength)
    )
    expected = expected_percentile(event["rating"], event["field"], rules.classic)
    delta = points_earned(event["actual"], expected, event["multiplier"], rules.classic)
    return event.select(
        "place",
        "actual",
        expected.alias("expected"),
        "multiplier",
        delta=delta,
        rating_after=delta + rating,
    )


def stakes(
    ratings: pl.Series, field_strength: float, players: int, rounds: int, rules: RatingRules
) -> pl.DataFrame:
    """For each rating: expected_place, break_even_place, if_first and if_last.

    The break-even place is the worst one that still gains points. All but the expected place are
    null at an event too small to be rated.
    """
    event = _made_up_event(players, rounds, rules)
    field = pl.repeat(field_strength, len(ratings), dtype=pl.Float64, eager=True)
    expected = expected_percentile(ratings.cast(pl.Float64), field, rules.classic)
    table = pl.DataFrame({"expected": expected}).select(
        expected_place=expected_place(pl.col("expected"), pl.lit(players))
    )
    if event.is_empty():
        nothing = pl.lit(None, pl.Float64)
        return table.with_columns(
            break_even_place=nothing.cast(pl.Int32), if_first=nothing, if_last=nothing
        )
    without_gain = event["actual"].reverse().search_sorted(expected + _NO_GAIN, side="right")
    first, last = (
        points_earned(finish["actual"], expected, finish["multiplier"], rules.classic)
        for finish in (event.head(1), event.tail(1))
    )
    return table.with_columns(
        break_even_place=(players - without_gain.cast(pl.Int32)).replace(0, None),
        if_first=first,
        if_last=last,
    )


def expected_place(expected: pl.Expr, players: pl.Expr) -> pl.Expr:
    """The place that an expected percentile stands for: 0.5 of 41 players is 21st."""
    return players - expected * (players - 1)


def _made_up_event(players: int, rounds: int, rules: RatingRules) -> pl.DataFrame:
    seats = pl.DataFrame({"player_no": pl.int_range(players, dtype=pl.UInt32, eager=True)})
    standings = seats.with_columns(
        event_no=pl.lit(0, pl.UInt32),
        rounds=pl.lit(rounds, pl.Int32),
        place=pl.col("player_no").cast(pl.Int32) + 1,
    )
    return Classic(rules).prepare(finishes(standings, rules.classic))
