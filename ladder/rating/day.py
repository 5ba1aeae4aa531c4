"""One date's results, as a model sees them.

Models work on Polars Series, whose arithmetic costs microseconds a call. The same sums written as
expressions cost a query plan for every date, which would be most of the time of a replay.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate

import polars as pl


class Day:
    """Besides the rows' columns, it knows each player's rated events today (`events_today`) and
    before today (`events_played`), and the days since the last one (`idle_days`, 0 at first).
    """

    def __init__(self, rows: pl.DataFrame, event_sizes: list[int], diary: "_Diary") -> None:
        self._rows = rows
        self._events = list(zip(accumulate(event_sizes, initial=0), event_sizes, strict=False))
        self._event_of_row = self["event_of_day"]
        self.players = self["player_no"]
        self._doubles = _rows_of_repeated(self.players)
        self.events_today = self.player_sum(self["one"])
        self.events_played, self.idle_days = diary.enter(self)

    def __getitem__(self, column: str) -> pl.Series:
        return self._rows.get_column(column)

    def field_mean(self, values: pl.Series) -> pl.Series:
        """For each row, the mean over its event."""
        means = [values.slice(first, size).mean() for first, size in self._events]
        return pl.Series(means, dtype=pl.Float64)[self._event_of_row]

    def player_sum(self, values: pl.Series) -> pl.Series:
        """For each row, the sum over the player's events of the day."""
        if not self._doubles:
            return values
        sums: dict[int, float] = defaultdict(float)
        for row, player in self._doubles.items():
            sums[player] += values.item(row)
        totals = pl.Series([sums[player] for player in self._doubles.values()], dtype=pl.Float64)
        return values.clone().scatter(pl.Series(list(self._doubles), dtype=pl.UInt32), totals)


class _Diary:
    """How often each player has played so far, and when last."""

    def __init__(self, players: int) -> None:
        self._events = pl.zeros(players, eager=True)
        self._last_day = pl.zeros(players, eager=True)

    def enter(self, day: Day) -> tuple[pl.Series, pl.Series]:
        events = self._events[day.players]
        idle = (day["day_no"] - self._last_day[day.players]) * (events > 0).cast(pl.Float64)
        self._events.scatter(day.players, events + day.events_today)
        self._last_day.scatter(day.players, day["day_no"])
        return events, idle


def player_count(entries: pl.DataFrame) -> int:
    """The length of a Series that has a place for every player_no."""
    return int(entries.select(pl.col("player_no").max() + 1).item() or 0)


def days(entries: pl.DataFrame) -> Iterator[Day]:
    """Split results, in replay order, by date. No results give one empty day."""
    rows = entries.with_columns(
        event_of_day=pl.col("event_no").rle_id(),
        day_no=pl.col("date").to_physical().cast(pl.Float64),
        one=1.0,
    )
    rows = rows.with_columns(pl.col("event_of_day") - pl.col("event_of_day").min().over("date"))
    rows = rows.rechunk()
    events = rows.group_by("date", "event_no", maintain_order=True).len()
    first, diary = 0, _Diary(player_count(entries))
    for sizes in events.group_by("date", maintain_order=True).agg("len")["len"].to_list() or [[]]:
        yield Day(rows.slice(first, sum(sizes)), sizes, diary)
        first += sum(sizes)


def _rows_of_repeated(players: pl.Series) -> dict[int, int]:
    """The rows of those who played more than one event, and who they are."""
    if players.n_unique() == len(players):
        return {}
    listed = players.to_list()
    repeated = {player for player, events in Counter(listed).items() if events > 1}
    return {row: player for row, player in enumerate(listed) if player in repeated}
