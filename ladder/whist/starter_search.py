"""Finds the stored starters again: `python -m ladder.whist.starter_search`.

A starter works when each of its rounds seats one player from every orbit of the multipliers, and
when no orbit of pairs occurs too often. The search keeps the first condition and walks towards the
second, taking the best move that is not tabu.
"""

import itertools
import random

import numpy as np

from ladder.whist.seats import OPPONENTS, PARTNERS, Seats
from ladder.whist.starters import PERFECT, STRANGERS, Symmetry

_NEVER_MEET = -1

# For each kind of seat pair, how often one orbit of pairs may fill it.
Limits = tuple[tuple[Seats, int], ...]
AS_IN_WHIST: Limits = ((PARTNERS, 1), (OPPONENTS, 2))
AS_STRANGERS: Limits = ((np.concatenate([PARTNERS, OPPONENTS]), 1),)


def find_starter(symmetry: Symmetry, limits: Limits) -> str:
    """A starter, written as it is stored."""
    # Python promises the same `random()` sequence in every release, so nothing else is drawn from.
    draw = random.Random(0).random
    pair_orbits = _pair_orbits(symmetry)
    multiples = symmetry.images()[0, 0]
    resting = 0 if symmetry.pivots else symmetry.layers
    orbits = np.unique(multiples.min(axis=0)[resting:])
    rounds = symmetry.layers if symmetry.frame and not symmetry.layers_turn else 1
    seats = np.tile(orbits, rounds)

    # A move exchanges two seats of one round, or a seat with itself, and multiplies the first.
    # Players who only change chairs would get the search nowhere.
    idle = (0, 1, 2, 3) if limits is AS_STRANGERS else (0, 2)
    same_round = [
        (a, b, multiplier)
        for a, b in itertools.combinations_with_replacement(range(len(seats)), 2)
        for multiplier in range(len(multiples))
        if a // len(orbits) == b // len(orbits) and (multiplier or a ^ b not in idle)
    ]
    first, second, multiplier = np.array(same_round).T
    moves = np.arange(len(first))
    rest_until = np.zeros(len(seats))
    for step in itertools.count():
        tried = np.tile(seats, (len(moves), 1))
        tried[moves, first] = seats[second]
        tried[moves, second] = multiples[multiplier, seats[first]]
        faults = _faults(tried.reshape(len(moves), -1, 4), pair_orbits, limits)
        if faults.min() == 0:
            return _written(tried[faults.argmin()].reshape(rounds, -1, 4))
        faults[np.maximum(rest_until[first], rest_until[second]) > step] = len(seats) ** 2
        # Multipliers make wide plains of equal moves, which only a stumble gets off.
        stumble = symmetry.frame and draw() < 0.1
        best = moves if stumble else np.flatnonzero(faults == faults.min())
        move = best[int(draw() * len(best))]
        seats = tried[move]
        rest_until[[first[move], second[move]]] = step + 1 + 4 * draw()
    raise AssertionError


def _pair_orbits(symmetry: Symmetry) -> Seats:
    """[player, player]: one number for all the pairs that the symmetry carries to each other."""
    images = symmetry.images().reshape(-1, symmetry.players)
    ordered = (images[:, :, None] * symmetry.players + images[:, None, :]).min(axis=0)
    # Two pivots would meet in every round, so they are kept apart like a frame's group.
    group = np.arange(symmetry.players).clip(max=symmetry.modulus * symmetry.layers)
    if symmetry.frame:
        group //= symmetry.layers
    return np.where(group[:, None] == group, _NEVER_MEET, np.minimum(ordered, ordered.T))


def _faults(tables: Seats, pair_orbits: Seats, limits: Limits) -> Seats:
    """For each candidate, the pairs that are surplus to their orbit or lie within a group."""
    faults = np.zeros(len(tables), dtype=np.int64)
    for seats, allowed in limits:
        found = pair_orbits[tables[..., seats[:, 0]], tables[..., seats[:, 1]]]
        found = np.sort(found.reshape(len(tables), -1))
        faults += (found[:, allowed:] == found[:, :-allowed]).sum(axis=1)
        faults += (found == _NEVER_MEET).sum(axis=1)
    return faults


def _written(starter: Seats) -> str:
    rounds = [", ".join(" ".join(map(str, table)) for table in tables) for tables in starter]
    return " | ".join(rounds)


if __name__ == "__main__":
    for starters, goal in ((PERFECT, AS_IN_WHIST), (STRANGERS, AS_STRANGERS)):
        for size, stored in starters.items():
            tables = find_starter(stored.symmetry, goal)
            print(size, tables, "(as stored)" if tables == stored.tables else "(new)", flush=True)
