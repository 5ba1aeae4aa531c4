"""How a schedule is written down."""

import numpy as np
from numpy.typing import NDArray

# Players are numbered from 0. The last axis is a table's four seats, clockwise, so that partners
# face each other. A round is [table, seat] and a schedule is [round, table, seat].
Seats = NDArray[np.int64]

PARTNERS = np.array([(0, 2), (1, 3)])
OPPONENTS = np.array([(0, 1), (1, 2), (2, 3), (3, 0)])

# The three ways to split four players into two teams.
THREE_SEATINGS = np.array([(0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2)])


def in_every_seating(schedule: Seats) -> Seats:
    """Each round three times over, so that everyone partners each of their table once."""
    return np.concatenate([schedule[..., seating] for seating in THREE_SEATINGS])


def side_by_side(*schedules: Seats) -> Seats:
    """Schedules for separate players, played in the same rounds."""
    return np.concatenate(schedules, axis=-2)


def across_tables(teams: Seats) -> Seats:
    """[..., team, partner] as [..., table, seat]: the first team plays the second, and so on."""
    return teams.reshape(*teams.shape[:-2], -1, 4)[..., [0, 2, 1, 3]]


def times_paired(schedule: Seats, seats: Seats, players: int) -> Seats:
    """[player, player]: how often two players took one of these pairs of seats."""
    pairs = schedule[..., seats].reshape(-1, 2)
    counts = np.bincount(pairs[:, 0] * players + pairs[:, 1], minlength=players * players)
    square = counts.reshape(players, players)
    return square + square.T
