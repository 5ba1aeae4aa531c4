"""How much of a classic rating is luck."""

import math
from datetime import date

import polars as pl

from ladder.rating.classic import expected_percentile
from ladder.rating.curves import fading
from ladder.rules.rating import RatingRules

# A few like finishes prove little, so every player's spread starts from this many of the league's.
_BORROWED_RESULTS = 2


def margins(rated: pl.DataFrame, as_of: date, rules: RatingRules) -> pl.DataFrame:
    """player_no and margin of the regulars, from a classic replay.

    The margin is the standard deviation of the rating that the player would hold if their own
    finishes were drawn again. To first order that needs no drawing: each result adds its stake
    times the spread of their finishes, and each later result corrects a known share of that.
    """
    classic = rules.classic
    own = (
        rated.select(
            "player_no",
            "date",
            "actual",
            "expected",
            "field_strength",
            "multiplier",
            "rating_after",
        )
        .filter(pl.col("date") <= as_of)
        .filter(pl.len().over("player_no") >= rules.ranking.margin_events)
        .sort("player_no", "date", maintain_order=True)
    )
    stake = own["multiplier"] * classic.k
    slope = own["expected"] * (1.0 - own["expected"]) * (math.log(10) / classic.scale)
    own = own.with_columns(
        kept=(1.0 - stake * slope).abs().clip(1e-9, 1).log().cum_sum(),
        latest=pl.col("rating_after").last().over("player_no"),
    )
    felt = stake * (own.select(pl.col("kept").last().over("player_no"))["kept"] - own["kept"]).exp()
    if classic.half_life_days:
        felt *= fading((as_of - own["date"]).dt.total_days(), classic.half_life_days)
    finish = own["actual"] - expected_percentile(own["latest"], own["field_strength"], classic)

    players = (
        own.select("player_no", finish=finish, felt=felt * felt)
        .group_by("player_no", maintain_order=True)
        .agg(pl.sum("felt"), spread=pl.var("finish"), evidence=pl.len() - 1)
    )
    spread = (pl.col("spread") * pl.col("evidence") + pl.mean("spread") * _BORROWED_RESULTS) / (
        pl.col("evidence") + _BORROWED_RESULTS
    )
    return players.select("player_no", margin=(spread * pl.col("felt")).sqrt())
