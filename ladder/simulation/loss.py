"""How far a finishing order is from the true one."""

import numpy as np

from ladder.tournament.arrays import Floats, Ints

TOP, TOP_WEIGHT = 4, 3


def loss(skills: Floats, places: Ints) -> Floats:
    """The weight of the pairs in the wrong order, where a random order averages 100.

    A pair weighs its skill gap, tripled if its better player is one of the four best (or as good
    as the fourth). `skills` is best first; `places` is [tournaments, players], from 0.
    """
    players = len(skills)
    gaps = (skills - skills[-1]) / (skills[0] - skills[-1])
    # Each wrong pair adds its better skill and takes off its worse one. Over all of a player's
    # pairs that nets out to the places they lost, so the plain weights need no pairs at all.
    lost = np.ascontiguousarray(places.T, dtype=np.int16)
    wrong = np.einsum("p,pt->t", gaps, lost - np.arange(players, dtype=np.int16)[:, None])
    total = float((gaps * (players - 1 - 2 * np.arange(players))).sum())
    for top in np.flatnonzero(skills >= skills[TOP - 1]):
        extra = (TOP_WEIGHT - 1) * (gaps[top] - gaps[top + 1 :])
        wrong += np.einsum("p,pt->t", extra, lost[top + 1 :] < lost[top])
        total += extra.sum()
    scaled: Floats = np.maximum(wrong, 0) * (200 / total)
    return scaled
