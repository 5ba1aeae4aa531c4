"""Openings for the annealer: any number of players and rounds, with no partner repeated."""

import numpy as np

from ladder.whist import direct
from ladder.whist.finite_field import prime_of
from ladder.whist.perfect import meeting_once, perfect_schedule
from ladder.whist.seats import Seats, across_tables
from ladder.whist.starters import STRANGERS


def full_rounds(players: int) -> int:
    """How many rounds can be played before a partnership has to come round again."""
    return players if players % 4 else players - 1


def opening(players: int, rounds: int) -> Seats:
    """A schedule in which no partner repeats, and byes are within one after every round."""
    if (design := _all_strangers(players)) is not None and rounds <= len(design):
        return design[:rounds]
    # Cut short, a perfect schedule repeats many meetings, which annealing mends. Near its full
    # length, it spreads opponents more evenly than annealing could.
    if (perfect := perfect_schedule(players)) is not None:
        return perfect[:rounds]
    return across_tables(_round_robin(players)[:rounds])


def _all_strangers(players: int) -> Seats | None:
    """The longest schedule that we know in which nobody meets anyone twice."""
    if (design := meeting_once(players)) is not None:
        return design
    if players in STRANGERS:
        return STRANGERS[players].developed()
    if players % 4 == 0 and players >= 16 and prime_of(players // 4):
        return direct.strangers(players // 4)
    return None


def _round_robin(players: int) -> Seats:
    """[round, team, partner]. Each round pairs the players across a mirror through a circle."""
    if players % 4 == 0:
        circle = players - 1
        on_the_mirror = np.c_[np.arange(circle), np.full(circle, circle)]
        return np.concatenate([_mirrored(circle), on_the_mirror[:, None]], axis=1)
    if players % 4 == 1:
        return _mirrored(players)
    if players % 4 == 3:
        # Three neighbours sit out, so the mirror moves on by three, and by one more after a lap.
        moves = np.arange(players) * 3
        centres = (moves + (moves // players if players % 3 == 0 else 0)) % players
        return _mirrored(players)[centres, 1:]
    # Two circles: first each on its own, then each player with a mirror image in the other.
    circle = players // 2
    teams = _mirrored(circle)
    crossed = [teams + np.array([0, circle]), teams + np.array([circle, 0])]
    return np.concatenate([np.hstack([teams, teams + circle]), np.hstack(crossed)])


def _mirrored(circle: int) -> Seats:
    reach = np.arange(1, circle // 2 + 1)[:, None]
    teams: Seats = np.arange(circle)[:, None, None] + reach * np.array([1, -1])
    return teams % circle
