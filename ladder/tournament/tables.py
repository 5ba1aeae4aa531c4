"""How many tables a round has, and who sits at them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

import numpy as np

from ladder.tournament.arrays import Ints


def table_sizes(players: int, size: int, short_tables: bool = True) -> tuple[int, ...]:
    """As many full tables as possible and the rest a seat short. Anyone left over has a bye."""
    for seated in range(players, 1, -1):
        tables = -(-seated // size)
        short = tables * size - seated
        if short == 0 or (short_tables and size > 2 and short <= tables):
            return (size,) * (tables - short) + (size - 1,) * short
    # So many have dropped that not even a short table fills: those who remain share one.
    return (players,) if players > 1 else ()


@dataclass(frozen=True)
class Seating:
    """One round of each tournament in a chunk. They all have the same table sizes."""

    players: Ints  # [tournaments, seats], table after table
    sizes: tuple[int, ...]
    byes: Ints  # [tournaments, byes]

    @classmethod
    def of(cls, tables: Sequence[Sequence[int]], byes: Sequence[int] = ()) -> "Seating":
        """The seating of a single tournament, from wherever it came."""
        seated = [player for table in tables for player in table]
        if len({*seated, *byes}) < len(seated) + len(byes):
            raise ValueError("a player is seated twice")
        if any(len(table) < 2 for table in tables):
            raise ValueError("a table needs at least two players")
        sizes = tuple(len(table) for table in tables)
        return cls(np.array([seated], np.int64), sizes, np.array([list(byes)], np.int64))

    def tables(self, tournament: int = 0) -> list[list[int]]:
        edges = pairwise(accumulate(self.sizes, initial=0))
        return [self.players[tournament, start:stop].tolist() for start, stop in edges]

    def batches(self, width: int) -> Iterator[Ints]:
        """Each run of equal tables as [seats, games]: positions in a flattened state array.

        With seats first, every operation on a seat runs over contiguous memory.
        """
        rows = np.arange(0, len(self.players) * width, width)[:, None]
        start = 0
        for size, run in groupby(self.sizes):
            stop = start + size * len(list(run))
            games = (self.players[:, start:stop] + rows).reshape(-1, size)
            yield np.ascontiguousarray(games.T)
            start = stop
