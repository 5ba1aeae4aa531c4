from dataclasses import replace
from itertools import count

import pytest

from ladder.rules.study import StudyRules
from ladder.simulation.fields import PRESETS
from ladder.simulation.outcomes import simulate
from ladder.simulation.study import Study
from ladder.tournament.catalogue import FORMATS
from pipelines.simulation.precision import simulate_until_clear
from pipelines.simulation.published import is_published, nightly_study, publish_study

CLOSE = Study(PRESETS["study-28"], (FORMATS["swiss"], FORMATS["seeded-swiss"]), runs=50)
CHUNK = 4000


def test_close_formats_are_played_until_a_difference_of_one_percent_would_show():
    result = simulate_until_clear(CLOSE, clock=lambda: 0)
    fewer = simulate(replace(CLOSE, runs=result.study.runs - CHUNK), with_bias=False)
    noise, earlier = (2 * each.difference("swiss", "seeded-swiss")[1] for each in (result, fewer))
    assert noise <= 0.01 * result.ranked[0].loss < earlier
    again = simulate(result.study, with_bias=False)
    assert again.outcomes["swiss"].loss == pytest.approx(result.outcomes["swiss"].loss)


def test_formats_that_are_far_apart_need_few_runs():
    study = replace(CLOSE, formats=(FORMATS["swiss"], FORMATS["random-order"]))
    assert simulate_until_clear(study, clock=lambda: 0).study.runs == CHUNK


def test_it_stops_after_a_minute_however_close_they_are():
    assert simulate_until_clear(CLOSE, clock=count(step=31).__next__).study.runs == 2 * CHUNK


def test_the_night_improves_on_a_quick_study_once_and_the_day_leaves_it(league):
    study = nightly_study(league, StudyRules(formats=("swiss",)))
    publish_study(league, study)
    assert not is_published(league, study, thorough=True)
    publish_study(league, study, thorough=True)
    assert is_published(league, study, thorough=True)
    assert is_published(league, study)
    assert not is_published(league, replace(study, rounds=5), thorough=True)
