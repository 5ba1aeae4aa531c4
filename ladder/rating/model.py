"""What a rating model must provide. The replay loop and the ladder know nothing else about it."""

import math
from collections.abc import Mapping
from typing import Protocol

import polars as pl

from ladder.rating.day import Day

Columns = dict[str, pl.Series]


class Model(Protocol):
    newcomer: Mapping[str, float]
    """What is carried for each player, and its value at first. One of the names is "rating".

    Each is published with every result, as NAME_before and NAME_after.
    """

    parts: tuple[str, ...]
    """The columns of `prepare` that are published with every result."""

    def prepare(self, entries: pl.DataFrame) -> pl.DataFrame:
        """Add, for all dates at once, the columns that depend on no rating."""

    def rest(self, players: Columns, days: pl.Series) -> Columns:
        """What players carry after so many days without an event."""

    def play(self, players: Columns, day: Day, strength: pl.Series) -> tuple[Columns, Columns]:
        """What players carry at the end of the day, and each result's arithmetic.

        The arithmetic includes `field_strength`, `expected` and `delta`. `strength` is the rating
        to judge each player by: their own, plus their faction's edge if the league allows for it.
        """


def fading(days: pl.Series, half_life: float) -> pl.Series:
    """The share of anything that is left after so many days."""
    return (days / half_life * -math.log(2)).exp()
