"""Counting the pairs that ratings put in the right order, without looking at every pair."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ladder.rating.ranking import TIE


def pair_accuracy_by_event(predictions: pl.DataFrame) -> pl.DataFrame:
    """event_no, players and accuracy, from event_no, place and rating.

    Only pairs with different places count, and equal ratings count half. An event with no such
    pair is left out.
    """
    # Number the distinct ratings of each event from 0, best first.
    by_rating = predictions.select("event_no", "place", "rating").sort(
        "event_no", "rating", descending=[False, True]
    )
    step = (pl.col("rating").diff().abs() > TIE).fill_null(False).cum_sum()
    seeded = by_rating.with_columns(seed=step).with_columns(
        pl.col("seed") - pl.col("seed").min().over("event_no")
    )
    by_place = seeded.sort("event_no", "place", "seed")
    events = by_place.group_by("event_no", maintain_order=True).agg(players=pl.len())
    if events.is_empty():
        return events.with_columns(accuracy=pl.lit(None, pl.Float64))

    event = by_place["event_no"].rle_id().to_numpy()
    players = events["players"].to_numpy().astype(np.float64)
    place, seed = by_place["place"].to_numpy(), by_place["seed"].to_numpy()
    pairs = players * (players - 1) / 2 - _equal_pairs(event, place)
    undecided = _equal_pairs(event, seeded["seed"].to_numpy()) - _equal_pairs(event, place, seed)
    right = pairs - _inversions(event, seed) - undecided / 2
    scored = pairs > 0
    return events.filter(scored).with_columns(accuracy=right[scored] / pairs[scored])


def _equal_pairs(event: NDArray[np.uint32], *keys: NDArray[np.integer]) -> NDArray[np.float64]:
    """Each event's pairs that agree on every key. Equal rows must be next to each other."""
    starts = np.flatnonzero(_changes(event, *keys))
    runs = np.diff(starts, append=len(event))
    return np.bincount(event[starts], runs * (runs - 1) / 2).astype(np.float64)


def _inversions(event: NDArray[np.uint32], seed: NDArray[np.uint32]) -> NDArray[np.float64]:
    """Each event's pairs in which the greater seed comes first.

    Such a pair first differs at one bit, where a 1 comes before a 0. So take the bits from the top,
    and keep rows that agree on all higher bits together and in order: n log n in all.
    """
    inversions = np.zeros(int(event[-1]) + 1)
    for bit in reversed(range(int(seed.max()).bit_length())):
        one = (seed >> bit & 1).astype(bool)
        starts = np.flatnonzero(_changes(event, seed >> (bit + 1)))
        ones_earlier = np.cumsum(one, dtype=np.int32) - one
        zeros = np.add.reduceat(~one, starts, dtype=np.int64)
        passed = np.add.reduceat(ones_earlier * ~one, starts, dtype=np.int64)
        inversions += np.bincount(event[starts], passed - zeros * ones_earlier[starts])
        zeros_first = np.concatenate([np.flatnonzero(~one), np.flatnonzero(one)])
        event, seed = event[zeros_first], seed[zeros_first]
    return inversions


def _changes(*keys: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Whether each row differs from the one before it."""
    changed = np.zeros(len(keys[0]), dtype=bool)
    changed[0] = True
    for key in keys:
        changed[1:] |= key[1:] != key[:-1]
    return changed
