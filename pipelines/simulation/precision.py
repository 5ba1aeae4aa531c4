"""Playing a study for as long as it takes to tell its formats apart."""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

from ladder.simulation.outcomes import NOISE, StudyResult, result_of
from ladder.simulation.study import MOST_RUNS, Study
from ladder.simulation.tally import Part, play_part

SMALLEST_DIFFERENCE = 0.01  # of a format's loss
PATIENCE_SECONDS = 60.0


def simulate_until_clear(study: Study, clock: Callable[[], float] = time.monotonic) -> StudyResult:
    """Play chunk after chunk, until differences of 1% show or the time is up.

    The figures are those of the same study with as many runs as were played.
    """
    deadline = clock() + PATIENCE_SECONDS
    endless = replace(study, runs=MOST_RUNS)
    tally, chunk = play_part(Part(endless, range(1), with_bias=True)), 1
    while True:
        result = result_of(replace(study, runs=tally.runs), tally)
        if is_clear(result) or clock() >= deadline or tally.runs >= MOST_RUNS:
            return result
        tally += play_part(Part(endless, range(chunk, chunk + 1), with_bias=True))
        chunk += 1


def is_clear(result: StudyResult) -> bool:
    """Whether each two formats are either measured to within 1%, or plainly further apart."""
    for better, worse in combinations(result.ranked, 2):
        gap, error = result.difference(worse.name, better.name)
        noise, small = NOISE * error, SMALLEST_DIFFERENCE * better.loss
        if noise > small and gap - noise < small:
            return False
    return True
