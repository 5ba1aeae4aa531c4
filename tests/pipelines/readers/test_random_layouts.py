"""True standings in any layout are read as the truth or refused, whatever choice is offered."""

import random

import pytest

from tests.pipelines.readers.random_layouts import tally

# The later ones have no header: an odd first row, a seeding beside the places, or a guest.
SEEDS = [*range(70), 588, 10266, 10382, 10404, 20686, 500317, 500504, 502456]
# Two tie for first in each of two categories.
SEEDS += [902535]


def test_no_layout_is_misread_and_most_are_read_as_they_come():
    outcomes, misread = tally(SEEDS)
    assert misread == []
    assert outcomes["right"] >= 0.6 * len(SEEDS)


@pytest.mark.slow
def test_on_fresh_seeds_no_known_layout_is_misread_and_few_guessed_ones_are():
    """A few files do not hold their truth: a guest with no header may look just like a tie."""
    start = random.SystemRandom().randrange(10**9)
    outcomes, misread = tally(range(start, start + 500))
    assert not outcomes["misread as known"], misread
    assert len(misread) <= 10, misread
