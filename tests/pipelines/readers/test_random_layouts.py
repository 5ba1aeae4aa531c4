"""True standings in any layout are read as the truth or refused, whatever choice is offered."""

import random

import pytest

from tests.pipelines.readers.random_layouts import tally

# The last five have no header: an empty first cell, a seeding beside the places, or a guest.
SEEDS = [*range(70), 588, 10266, 10382, 10404, 20686]


def test_no_layout_is_misread_and_most_are_read_as_they_come():
    outcomes, misread = tally(SEEDS)
    assert misread == []
    assert outcomes["right"] >= 0.6 * len(SEEDS)


@pytest.mark.slow
def test_no_layout_is_misread_on_fresh_seeds():
    """A failure names its seeds, for `SEEDS` above."""
    start = random.SystemRandom().randrange(10**9)
    assert tally(range(start, start + 300))[1] == []
