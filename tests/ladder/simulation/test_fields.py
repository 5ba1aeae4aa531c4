import random

import numpy as np
import pytest

from ladder.simulation.fields import PRESETS, normal_field, rated_field, uniform_field
from ladder.simulation.spread import estimate_spread
from ladder.tournament.catalogue import FORMATS
from tests.ladder.simulation.plain_loop import plain_tournament


@pytest.mark.parametrize("make", [normal_field, uniform_field])
def test_a_generated_field_has_the_sd_asked_for(make):
    assert np.std(make(200, 80).skills) == pytest.approx(80, rel=0.01)


def test_a_resized_preset_keeps_its_best_and_worst():
    skills = PRESETS["study-28"].resized(13).skills
    assert (len(skills), skills[0], skills[-1]) == (13, 2355, 1650)


def test_ratings_are_taken_as_they_are_or_as_a_cross_section():
    assert rated_field("four", [1, 4, 2, 3]).skills == (4, 3, 2, 1)
    assert rated_field("many", range(801), 4).skills == (700, 500, 300, 100)


def generated_results(spread, events=150):
    """Swiss events of 24, played by the plain loop."""
    luck, rows = random.Random(1), []
    for event in range(events):
        skills = [luck.gauss(1000, 100) for _ in range(24)]
        order = plain_tournament(
            FORMATS["swiss"],
            24,
            5,
            lambda _, player, skills=skills: luck.gauss(skills[player], spread),
            lambda _, players: luck.sample(players, 24),
        )
        rows += [(event, skills[player], place, 5) for place, player in enumerate(order)]
    return np.array(rows)


def estimate(rows):
    return estimate_spread(*rows.T, like=normal_field(24, 100), table_size=4)


@pytest.mark.parametrize("spread", [100, 300])
def test_a_planted_spread_is_recovered_from_final_standings(spread):
    rows = generated_results(spread)
    assert estimate(rows) == pytest.approx(spread, rel=0.08)
    assert estimate(rows[::-1]) == estimate(rows)


def test_no_spread_is_guessed_from_too_few_results_or_ratings_that_foretell_nothing():
    assert estimate(generated_results(100, events=1)) is None
    assert estimate(generated_results(1e9, events=50)) is None
    assert estimate(np.zeros((0, 4))) is None
