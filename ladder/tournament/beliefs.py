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
from ladder.tournament.truncation import truncated_mean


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
    if tied is None and _alike(before.weighted) and _alike(before.precision):
        # In a first round every table is the same, so one stands for all.
        one = _propagate(Belief(before.precision[:, :1], before.weighted[:, :1]), None)
        shape = before.precision.shape
        return Belief(np.broadcast_to(one.precision, shape), np.broadcast_to(one.weighted, shape))
    return _propagate(before, tied)


def _alike(games: Floats) -> bool:
    return bool((games == games[:, :1]).all())


def _schedule(seats: int) -> list[tuple[int, bool, bool]]:
    """Each gap to visit by its upper place, and whether that and the lower place need telling.

    Five trips along the table settle within 0.001 spreads. The number is fixed so that a game's
    result never depends on the other games in its batch.
    """
    last = seats - 2
    down, up = range(1, last + 1), range(last - 1, -1, -1)
    trip = [(gap, gap == last, True) for gap in down] + [(gap, True, gap == 0) for gap in up]
    return [(0, last == 0, True), *trip, *trip, *((gap, True, True) for gap in down)]


def _propagate(before: Belief, tied: Mask | None) -> Belief:
    # Uncertainty about a performance is that about the skill, plus the game's own luck.
    shrink = 1 / (1 + before.precision)
    precision, weighted = before.precision * shrink, before.weighted * shrink
    # Row 0 holds precisions and row 1 weighted means, for what each neighbour says of a place.
    from_above, from_below = np.zeros((2, 2, *precision.shape))
    for upper, tell_upper, tell_lower in _schedule(len(precision)):
        lower = upper + 1
        upper_var = 1 / (precision[upper] + from_above[0, upper])
        lower_var = 1 / (precision[lower] + from_below[0, lower])
        upper_mean = (weighted[upper] + from_above[1, upper]) * upper_var
        lower_mean = (weighted[lower] + from_below[1, lower]) * lower_var
        gap_var = upper_var + lower_var
        shift, narrowing = _observe_gap(
            upper_mean - lower_mean, gap_var, None if tied is None else tied[upper]
        )
        if tell_upper:
            scale = 1 / (gap_var - upper_var * narrowing)
            np.multiply(narrowing, scale, out=from_below[0, upper])
            np.multiply(upper_mean * narrowing + shift, scale, out=from_below[1, upper])
        if tell_lower:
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
    sd = np.sqrt(variance)
    lead = mean / sd
    ratio = truncated_mean(lead)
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
