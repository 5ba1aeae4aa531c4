"""One date's results, as a model sees them.

Models work on Polars Series, whose arithmetic costs microseconds a call. The same sums written as
expressions cost a query plan for every date, which would be most of the time of a replay.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

import polars as pl


class Day:
    """The columns of one date's entries, by name, and sums over its events and players."""

    def __init__(self, rows: pl.DataFrame, event_sizes: list[int]) -> None:
        self._rows = rows
        self._events = list(zip(accumulate(event_sizes, initial=0), event_sizes, strict=False))
        self._event_of_row = self["event_of_day"]

    def __getitem__(self, column: str) -> pl.Series:
        return self._rows.get_column(column)

    def field_mean(self, values: pl.Series) -> pl.Series:
        """For each row, the mean over its event."""
        means = [values.slice(first, size).mean() for first, size in self._events]
        return pl.Series(means, dtype=pl.Float64)[self._event_of_row]

    def player_sum(self, values: pl.Series) -> pl.Series:
        """For each row, the sum over the player's events of the day."""
        if not self["plays_again"].any():
            return values
        rows = self["row_of_day"].filter(self["plays_again"])
        players = self["player_no"][rows].to_list()
        sums: dict[int, float] = defaultdict(float)
        for player, value in zip(players, values[rows].to_list(), strict=True):
            sums[player] += value
        return values.clone().scatter(rows, pl.Series([sums[p] for p in players], dtype=pl.Float64))


def days(entries: pl.DataFrame) -> Iterator[Day]:
    """Split entries, in replay order, by date. No entries give one empty day."""
    rows = entries.with_columns(event_of_day=pl.col("event_no").rle_id(), row_of_day=pl.row_index())
    counters = pl.col("event_of_day", "row_of_day")
    rows = rows.with_columns(counters - counters.min().over("date")).rechunk()
    events = rows.group_by("event_no", maintain_order=True).agg(pl.first("date"), pl.len())
    first = 0
    for sizes in events.group_by("date", maintain_order=True).agg("len")["len"].to_list() or [[]]:
        yield Day(rows.slice(first, sum(sizes)), sizes)
        first += sum(sizes)


def all_at_once(entries: pl.DataFrame) -> Day:
    """Every event side by side, for sums that carry nothing from one date to the next."""
    rows = entries.with_columns(event_of_day=pl.col("event_no").rle_id())
    return Day(rows, entries["event_no"].rle().struct.field("len").to_list())
