import pytest

from ladder.errors import Refusal
from ladder.simulation.advice import advise
from ladder.simulation.fields import PRESETS, normal_field
from ladder.simulation.outcomes import simulate
from ladder.simulation.points_search import candidate_tables, points_advice, points_study
from ladder.simulation.study import Study
from ladder.tournament.catalogue import FORMATS

STUDY_28 = PRESETS["study-28"]


def advice_on(*formats, field=STUDY_28, **settings):
    formats = tuple(FORMATS[f] if isinstance(f, str) else f for f in formats)
    return advise(simulate(Study(field, formats, runs=1500, **settings), with_bias=False))


def test_advice_names_the_best_the_best_by_hand_and_what_a_round_buys():
    advice = advice_on("winner-takes-all", "swiss", "best", "best-seeded")
    assert (advice.best, advice.by_hand) == ("best", "swiss")
    longer = simulate(Study(STUDY_28, (FORMATS["best"],), rounds=5, runs=1500), with_bias=False)
    text = " ".join(advice.sentences)
    assert f"to {longer.outcomes['best'].loss:.2f}" in text
    assert "Blended Swiss with a head start for seeds has a lower loss" in text
    assert text.startswith("Best format: Blended Swiss with a second look, with")
    assert "about 4 rounds" in text


def test_a_difference_within_noise_is_called_a_tie():
    advice = advice_on("swiss", FORMATS["swiss"].changed(name="twin"), "winner-takes-all")
    assert "It is a tie with twin:" in advice.sentences[0]


def test_advice_owns_up_to_the_bias_of_ties_by_seed():
    for ties, warned in [("seed", True), ("lot", False)]:
        report = simulate(Study(STUDY_28, (FORMATS["swiss"].changed(ties=ties),), runs=2000))
        assert ("not 14.5" in " ".join(advise(report).sentences)) is warned


def test_a_fixed_schedule_is_not_offered_another_round():
    advice = advice_on("rated-everyone-once", field=normal_field(16), rounds=5)
    assert advice.by_hand is None
    assert not any("One more round" in sentence for sentence in advice.sentences)


def test_the_points_search_finds_equal_steps_better_than_rewarding_only_wins():
    only_wins = FORMATS["swiss"].changed(points=(1, 0, 0, 0))
    report = simulate(points_study(Study(STUDY_28, (only_wins,), runs=1000)), with_bias=False)
    assert report.ranked[0].name == "10,7,4,1"
    assert report.tied("1,0,0,0", "10,1,1,1")
    assert "The present one, 1,0,0,0" in points_advice(report)


@pytest.mark.parametrize("size", range(3, 9))
def test_every_candidate_is_a_points_table_and_equal_steps_come_first(size):
    study = points_study(Study(STUDY_28, (FORMATS["swiss"],), table_size=size))
    assert len(study.formats) >= 10
    assert candidate_tables(size)[0][1] == pytest.approx(10 - 9 / (size - 1))


@pytest.mark.parametrize(("name", "size"), [("blended", 4), ("swiss", 2)])
def test_a_search_in_which_points_cannot_matter_is_refused(name, size):
    with pytest.raises(Refusal, match="nothing to search"):
        points_study(Study(STUDY_28, (FORMATS[name],), table_size=size))
