"""Perfect schedules: every two players partner once and oppose twice."""

from functools import cache

import numpy as np

from ladder.whist import direct
from ladder.whist.combined import fill_holes, product
from ladder.whist.finite_field import prime_of
from ladder.whist.seats import Seats, in_every_seating
from ladder.whist.starters import PERFECT


@cache
def perfect_schedule(players: int) -> Seats | None:
    """The schedule, if one is known. With 4n + 1 players, player r sits out round r.

    One is known for every count of the form 4n or 4n + 1 up to 101, and for many beyond.
    """
    if players < 4 or players % 4 > 1:
        return None
    for construction in (_by_formula, _from_starter, _as_product, _from_frame):
        schedule = construction(players)
        if schedule is not None:
            # The smaller the seated players' total, the later the one who is missing.
            schedule = schedule[np.argsort(-schedule.sum(axis=(1, 2)), kind="stable")]
            schedule.flags.writeable = False
            return schedule
    return None


def meeting_once(players: int) -> Seats | None:
    """A schedule in which every two players share a table exactly once, if one is known."""
    if players == 4:
        return np.arange(4).reshape(1, 1, 4)
    if players % 12 == 4 and prime_of(players // 3):
        return direct.moore(players // 3)
    return None


def _by_formula(players: int) -> Seats | None:
    if players % 4 == 1:
        return direct.baker(players) if prime_of(players) else None
    if (design := meeting_once(players)) is not None:
        return in_every_seating(design)
    couples = players // 4
    return direct.mixed_doubles(couples) if couples >= 5 and prime_of(couples) == couples else None


def _from_starter(players: int) -> Seats | None:
    if (starter := PERFECT.get(players)) is None:
        return None
    if not starter.symmetry.frame:
        return starter.developed()
    filler = perfect_schedule(starter.symmetry.layers + 1)
    return None if filler is None else fill_holes(starter.developed(), filler, guests=1)


def _as_product(players: int) -> Seats | None:
    for groups, size in _groupings(players):
        if groups % 4 == 0 or size % 4 == 1:
            outer, inner = perfect_schedule(groups), perfect_schedule(size)
            if outer is not None and inner is not None:
                return product(outer, groups, inner, size)
    return None


def _from_frame(players: int) -> Seats | None:
    # Four guests need a filler in which one table keeps together for three rounds, as in 20's.
    for guests in (1, 4):
        for groups, size in _groupings(players - guests):
            if groups % 4 == 1 and (guests == 1 or size == 16):
                outer, filler = perfect_schedule(groups), perfect_schedule(size + guests)
                if outer is not None and filler is not None:
                    return fill_holes(direct.weave(outer, size), filler, guests)
    return None


def _groupings(players: int) -> list[tuple[int, int]]:
    """The ways to form at least four equal groups whose size is a prime power from 4."""
    sizes = range(4, players // 4 + 1)
    return [(players // size, size) for size in sizes if players % size == 0 and prime_of(size)]
