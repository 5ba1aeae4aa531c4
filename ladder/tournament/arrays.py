"""The engine's arrays. Most have the shape [tournaments, players], and column 0 is seed 1."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
_Value = TypeVar("_Value", bound=np.generic)


def flat(columns: Ints, width: int) -> Ints:
    """Each row's column numbers as positions in a flattened array of that width."""
    return columns + np.arange(0, len(columns) * width, width)[:, None]


@lru_cache(maxsize=4)
def in_seed_order(tournaments: int, players: int) -> Ints:
    """0, 1, 2... in every row. Written out, because NumPy is slow to broadcast along short rows."""
    columns = np.tile(np.arange(players), (tournaments, 1))
    columns.flags.writeable = False
    return columns


def pick(values: NDArray[_Value], columns: Ints) -> NDArray[_Value]:
    """Each row's values at its own columns. Three times as fast as `take_along_axis`."""
    return values.take(flat(columns, values.shape[1]))


def inverse(order: Ints) -> Ints:
    """Where each player stands in an order, from 0."""
    places = np.empty(order.shape, np.int64)
    places.ravel()[flat(order, order.shape[1])] = in_seed_order(*order.shape)
    return places


def sort_order(keys: Sequence[Ints]) -> Ints:
    """Columns from the smallest key to the largest, by the first key first, then by column.

    NumPy sorts plain integers many times faster than it finds a stable order, so the keys and
    the column are packed into one integer whenever they fit.
    """
    width = keys[0].shape[1]
    column_bits = (width - 1).bit_length()
    bits = [(int(key.max()) - int(key.min())).bit_length() for key in keys]
    if sum(bits) + column_bits > 62:
        return np.lexsort(tuple(reversed(keys)))
    packed = keys[0] - keys[0].flat[0]
    for key, size in zip(keys[1:], bits[1:], strict=True):
        packed <<= size
        packed += key
        packed -= key.flat[0]
    packed <<= column_bits
    packed += in_seed_order(*packed.shape)
    packed.sort(axis=1)
    packed &= (1 << column_bits) - 1
    return packed


def order_of(values: Floats, resolution: float = 1e-9) -> Ints:
    """Columns from the smallest value to the largest."""
    return sort_order([(values / resolution).astype(np.int64)])


def draw_lots(
    seed: int, round_no: int, players: int, tournaments: int = 1, chunk: int = 0
) -> Floats:
    """A number from 0 to 1 for each player: round 0 breaks ties, and later rounds shuffle seats.

    A live event draws what the first simulated tournament of that seed draws, and a late entry
    leaves everyone else's number as it was.
    """
    return np.random.default_rng([seed, chunk, round_no, 1]).random((tournaments, players))
