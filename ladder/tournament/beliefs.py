"""What games say about skill, as Gaussian beliefs measured in spreads.

A player's performance is their skill plus N(0, 1), and a game reveals the order of performances.
The update is expectation propagation along adjacent finishers, after Herbrich, Minka and Graepel
(2006). Beliefs are kept as precision and precision times mean, in which evidence simply adds.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ladder.tournament.arrays import Floats, Mask
from ladder.tournament.formats import Format

# Trips down the table and back, by table size: enough to settle within 0.001 spreads.
_SWEEPS = {2: 0, 3: 2, 4: 2}
_SWEEPS_AT_LARGE_TABLES = 3


@dataclass(frozen=True)
class Belief:
    precision: Floats
    weighted: Floats  # precision * mean

    @property
    def mean(self) -> Floats:
        return self.weighted / self.precision

    @property
    def sd(self) -> Floats:
        return self.precision**-0.5

    def __add__(self, other: "Belief") -> "Belief":
        return Belief(self.precision + other.precision, self.weighted + other.weighted)

    def __sub__(self, other: "Belief") -> "Belief":
        return Belief(self.precision - other.precision, self.weighted - other.weighted)


def prior(format: Format, shape: tuple[int, int], seeded: int) -> Belief:
    """Beliefs before any game. Columns past the first `seeded` start as an average player."""
    mean = np.zeros(shape[1])
    if format.seed_prior:
        shares = [(seeded - seed + 0.625) / (seeded + 0.25) for seed in range(1, seeded + 1)]
        mean[:seeded] = [format.seed_prior * NormalDist().inv_cdf(share) for share in shares]
    precision = np.full(shape, format.prior_sd**-2)
    return Belief(precision, precision * mean)


def evidence(before: Belief, tied: Mask | None = None) -> Belief:
    """What games add to beliefs given as [places, games], winners first.

    `tied[i]` marks games in which places i and i + 1 are level, taken as equal performances.
    """
    seats = len(before.precision)
    # Uncertainty about a performance is that about the skill, plus the game's own luck.
    shrink = 1 / (1 + before.precision)
    precision, weighted = before.precision * shrink, before.weighted * shrink
    # Row 0 holds precisions and row 1 weighted means, for what each neighbour says of a place.
    from_above, from_below = np.zeros((2, 2, *precision.shape))
    down, up = list(range(1, seats - 1)), list(range(seats - 3, -1, -1))
    for upper in [0, *(down + up) * _SWEEPS.get(seats, _SWEEPS_AT_LARGE_TABLES)]:
        lower = upper + 1
        upper_var = 1 / (precision[upper] + from_above[0, upper])
        lower_var = 1 / (precision[lower] + from_below[0, lower])
        upper_mean = (weighted[upper] + from_above[1, upper]) * upper_var
        lower_mean = (weighted[lower] + from_below[1, lower]) * lower_var
        gap_var = upper_var + lower_var
        shift, narrowing = _observe_gap(
            upper_mean - lower_mean, gap_var, None if tied is None else tied[upper]
        )
        scale = 1 / (gap_var - upper_var * narrowing)
        np.multiply(narrowing, scale, out=from_below[0, upper])
        np.multiply(upper_mean * narrowing + shift, scale, out=from_below[1, upper])
        scale = 1 / (gap_var - lower_var * narrowing)
        np.multiply(narrowing, scale, out=from_above[0, lower])
        np.multiply(lower_mean * narrowing - shift, scale, out=from_above[1, lower])
    said = from_above + from_below
    if tied is not None:
        _share_among_tied(said, np.stack([precision, weighted]), tied)
    said /= 1 + said[0]
    return Belief(said[0], said[1])


def _observe_gap(mean: Floats, variance: Floats, tied: Mask | None) -> tuple[Floats, Floats]:
    """How far a gap's mean moves on proving positive (or zero), and the share of variance lost."""
    from scipy.special import erfcx  # Slow to import, and formats on points never need it.

    sd = np.sqrt(variance)
    lead = mean / sd
    # This is pdf / cdf, in a form that stays exact however great the upset.
    ratio = np.sqrt(2 / np.pi) / erfcx(lead * -np.sqrt(0.5))
    shift, narrowing = ratio * sd, ratio * (ratio + lead)
    if tied is None:
        return shift, narrowing
    return np.where(tied, -mean, shift), np.where(tied, 1.0, narrowing)


def _share_among_tied(said: Floats, own: Floats, tied: Mask) -> None:
    """Give tied players the very same performance, so that equals stay equal to the last digit."""
    performance = said + own
    for upper, level in enumerate(tied):
        performance[:, upper + 1, level] = performance[:, upper, level]
    games = tied.any(axis=0)
    said[:, :, games] = (performance - own)[:, :, games]
