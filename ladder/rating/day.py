"""One date's results, as a model sees them.

Models work on Polars Series, whose arithmetic costs microseconds a call. The same sums written as
expressions cost a query plan for every date, which was most of the time of a replay.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

import polars as pl


@dataclass(frozen=True)
class Day:
    rows: pl.DataFrame
    events: list[tuple[int, int]]
    """Each event's first row and size."""
    has_doubles: bool
    """Whether anyone played two events."""

    def __getitem__(self, column: str) -> pl.Series:
        return self.rows.get_column(column)

    def field_mean(self, values: pl.Series) -> pl.Series:
        """For each row, the mean over its event."""
        means = [values.slice(first, size).mean() for first, size in self.events]
        return pl.Series(means, dtype=pl.Float64)[self["event_of_day"]]

    def player_sum(self, values: pl.Series) -> pl.Series:
        """For each row, the sum over the player's events of the day."""
        if not self.has_doubles:
            return values
        pairs = pl.DataFrame([self["player_no"], values.alias("value")])
        return pairs.select(pl.col("value").sum().over("player_no")).to_series()


def days(entries: pl.DataFrame) -> Iterator[Day]:
    """Split results, in replay order, by date. No results give one empty day."""
    if entries.is_empty():
        nothing = pl.Series("event_of_day", [], pl.UInt32)
        yield Day(entries.with_columns(nothing), [], has_doubles=False)
        return
    event = pl.col("event_no").rle_id()
    rows = entries.with_columns(event_of_day=event)
    rows = rows.with_columns(pl.col("event_of_day") - pl.col("event_of_day").min().over("date"))
    rows = rows.rechunk()
    sizes = rows.group_by("date", "event_no", maintain_order=True).len()
    first = 0
    for day_sizes in sizes.group_by("date", maintain_order=True).agg("len")["len"].to_list():
        edges = [0, *accumulate(day_sizes)]
        today = rows.slice(first, edges[-1])
        doubles = today.get_column("player_no").n_unique() < today.height
        yield Day(today, [(a, b - a) for a, b in pairwise(edges)], doubles)
        first += today.height
