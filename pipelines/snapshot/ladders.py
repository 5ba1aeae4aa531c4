"""A replay as a ladder of named players."""

from datetime import date

import polars as pl

from ladder.rating.ranking import ladder_on
from ladder.rules import Rules


def named_ladder(
    rated: pl.DataFrame, players: pl.DataFrame, as_of: date, rules: Rules, model: str
) -> pl.DataFrame:
    ladder = ladder_on(rated, as_of, rules, model, unranked_among(players))
    return ladder.join(players, on="player_no", how="left", maintain_order="left")


def unranked_among(players: pl.DataFrame) -> pl.Series:
    """The `player_no` of those who keep their results but hold no rank, on any date."""
    return players.filter("unranked")["player_no"]
