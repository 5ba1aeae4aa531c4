"""Each entrant's chance of a top place, when every showing is skill plus normal luck."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

_LEVELS = 256
_REACH = 6


def place_chances(
    ratings: NDArray[np.float64], spreads: NDArray[np.float64], places: int
) -> NDArray[np.float64]:
    """Row i, column p: the chance that entrant i finishes in the first p + 1 places.

    For each level of showing, count how many of the others do better. Summing over levels, and not
    over random draws, gives equal entrants equal chances.
    """
    levels = np.linspace(
        (ratings - _REACH * spreads).min(), (ratings + _REACH * spreads).max(), _LEVELS
    )
    gaps = (ratings[:, None] - levels) / spreads[:, None]
    better = ndtr(gaps)
    weights = np.exp(-(gaps**2 - (gaps**2).min(axis=1, keepdims=True)) / 2)
    weights /= weights.sum(axis=1, keepdims=True)

    # above[i, k, level]: the chance that exactly k of the entrants listed before i do better.
    nobody = np.zeros((places, _LEVELS))
    nobody[0] = 1
    above = np.empty((len(ratings), places, _LEVELS), dtype=np.float32)
    counts = nobody
    for entrant, chance in enumerate(better):
        above[entrant] = counts
        counts = _with_one_more(counts, chance)

    exactly = np.zeros((len(ratings), places))
    counts = nobody
    before, after = np.indices((places, places))
    for entrant in reversed(range(len(ratings))):
        joint = (above[entrant] * weights[entrant]) @ counts.T
        exactly[entrant] = np.bincount((before + after).ravel(), joint.ravel())[:places]
        counts = _with_one_more(counts, better[entrant])
    chances = exactly.cumsum(axis=1)
    # Someone fills each place. Rescaling takes out what rounding left over.
    filled = np.minimum(np.arange(1, places + 1), len(ratings))
    chances *= filled / chances.sum(axis=0)
    return chances.clip(0, 1).round(7)


def _with_one_more(counts: NDArray[np.float64], chance: NDArray[np.float64]) -> NDArray[np.float64]:
    more = counts * (1 - chance)
    more[1:] += counts[:-1] * chance
    return more
