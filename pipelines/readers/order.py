"""Do these places follow those scores? `steps` answers exactly, and `agreement` by degrees."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

# Agreement runs from 1, for the same order, through 0, for none, to -1, for the reverse.
FOLLOWS_CLOSELY, FOLLOWS, REVERSED = 0.9, 0.4, -0.8
# With fewer players than these, chance or a top cut explains the same.
FEWEST_REVERSED, FEWEST_UNRELATED = 5, 8


class Steps(NamedTuple):
    """How often the score goes down, and up, from one place to the next."""

    falls: int
    rises: int

    @property
    def run_one_way(self) -> bool:
        return not (self.falls and self.rises)

    @property
    def nearly_all_fall(self) -> bool:
        """A drop may be listed last whatever they scored."""
        return self.falls > 0 and self.rises <= self.falls // 10


def steps(
    scores: pl.Series, places: pl.Series | None = None, within: Sequence[pl.Series] = ()
) -> Steps:
    """With no `places`, from row to row. Each group `within` is a ranking of its own."""
    if places is None and not within:
        changes = scores.drop_nulls().diff()
    else:
        groups = {f"group {n}": group for n, group in enumerate(within)}
        place = pl.int_range(len(scores), eager=True) if places is None else places
        rows = pl.DataFrame({**groups, "place": place, "score": scores}).drop_nulls()
        rows = rows.sort(*groups, "place", maintain_order=True)
        alike = (pl.col(name) == pl.col(name).shift() for name in groups)
        is_step = pl.all_horizontal(pl.col("place").diff() > 0, *alike)
        changes = rows.select(pl.col("score").diff().filter(is_step)).to_series()
    return Steps(int((changes < 0).sum()), int((changes > 0).sum()))


def agreement() -> pl.Expr:
    """Spearman's correlation of `score` with `place`, over the most that tied scores allow."""
    ranks = pl.col("score").rank()
    most = (ranks.var() / pl.int_range(pl.len()).var()).sqrt()
    return (-pl.corr(pl.col("place").rank(), ranks) / most).fill_nan(None)


def contradicts(measured: pl.Expr, players: pl.Expr, bar: pl.Expr | float = FOLLOWS) -> pl.Expr:
    """Whether an `agreement` is too low for places and scores of one event."""
    return is_reverse(measured, players) | ((measured < bar) & (players >= FEWEST_UNRELATED))


def is_reverse(measured: pl.Expr, players: pl.Expr) -> pl.Expr:
    return (measured < REVERSED) & (players >= FEWEST_REVERSED)
