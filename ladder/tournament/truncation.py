"""The mean of a standard normal once it is known to lie above -x: pdf(x) / cdf(x).

SciPy's `erfcx` gives this exactly, but took over a third of a rated simulation. Straight lines
between stored values are five times as fast, and within 1e-6.
"""

import math
from functools import cache

import numpy as np

from ladder.tournament.arrays import Floats

_LOWEST, _HIGHEST, _STEPS_PER_UNIT = -30, 9, 256


def truncated_mean(x: Floats) -> Floats:
    intercepts, slopes = _lines()
    at = x * _STEPS_PER_UNIT
    at -= _LOWEST * _STEPS_PER_UNIT
    line = at.astype(np.int64)
    mean = slopes.take(line, mode="clip")
    mean *= x
    mean += intercepts.take(line, mode="clip")
    if x.min() < _LOWEST:  # An upset so great that the tail's series is exact.
        far = x[x < _LOWEST]
        mean[x < _LOWEST] = -far - 1 / far + 2 / far**3 - 10 / far**5
    return mean


@cache
def _lines() -> tuple[Floats, Floats]:
    x = np.arange(_LOWEST * _STEPS_PER_UNIT, _HIGHEST * _STEPS_PER_UNIT) / _STEPS_PER_UNIT
    cdf = np.array([math.erfc(-value / math.sqrt(2)) / 2 for value in x.tolist()])
    mean = np.exp(-x * x / 2) / math.sqrt(2 * math.pi) / cdf
    mean[-2:] = 0  # The last line serves for every surer win, which teaches nothing.
    slopes = np.diff(mean) * _STEPS_PER_UNIT
    return mean[:-1] - slopes * x[:-1], slopes
