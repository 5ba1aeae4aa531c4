"""Schedules in which every pair shares a table exactly once."""

import numpy as np

from ladder.tournament.arrays import Ints

# x^2 + x + 1 and x^3 + x + 1, which make the fields of 4 and 8 elements.
_POLYNOMIALS = {4: 0b111, 8: 0b1011}


def rounds_to_meet_everyone(players: int, table_size: int) -> int | None:
    """The length of our schedule for these numbers, or None if we have none."""
    if table_size == 2 and players % 2 == 0:
        return players - 1
    if players == table_size**2 and table_size != 6:  # There is no affine plane of order 6.
        return table_size + 1
    return None


def scheduled_order(players: int, table_size: int, round_no: int) -> Ints:
    """The players of a round, table after table."""
    if table_size == 2:
        # The circle method: seed 1 stays put while the others rotate.
        ring = np.append(0, np.roll(np.arange(1, players), round_no - 1))
        return np.stack([ring, ring[::-1]], axis=1)[: players // 2].ravel()
    # The players are the points of an affine plane, and a round is the lines of one slope.
    size, slope = table_size, (round_no - 1) % (table_size + 1)
    if slope == size:
        return np.arange(players)
    return np.array([x * size + _line(slope, x, c, size) for c in range(size) for x in range(size)])


def _line(slope: int, x: int, offset: int, size: int) -> int:
    """slope * x + offset, in the field with `size` elements."""
    if size not in _POLYNOMIALS:
        return (slope * x + offset) % size
    for bit in range(size.bit_length() - 1):
        offset ^= x if slope >> bit & 1 else 0
        x = x << 1 ^ (_POLYNOMIALS[size] if x << 1 & size else 0)
    return offset
