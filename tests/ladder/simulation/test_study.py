from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder.errors import Refusal
from ladder.simulation.fields import PRESETS, Field, normal_field
from ladder.simulation.loss import loss
from ladder.simulation.outcomes import simulate
from ladder.simulation.play import Luck, play, trace
from ladder.simulation.study import Study, formats_that_fit, sorting_bound
from ladder.tournament.arrays import draw_lots
from ladder.tournament.catalogue import FORMATS
from ladder.tournament.plan import Plan
from ladder.tournament.ranking import rank
from ladder.tournament.seating import seat
from ladder.tournament.state import start, update
from tests.ladder.simulation.plain_loop import plain_loss, plain_tournament

STUDY_28 = PRESETS["study-28"]
# Loss and the best player's wins, from two earlier implementations of the same model.
REFERENCE = {
    "random-order": (100, 0.036),
    "winner-takes-all": (16.44, 0.767),
    "random-tables": (13.48, 0.723),
    "swiss": (13.73, 0.870),
    "swiss-sos": (13.37, 0.855),
    "rated-swiss": (12.63, 0.853),
    "blended": (12.46, 0.852),
}


def study_of(*names, field=STUDY_28, **settings):
    return Study(field, tuple(FORMATS[name] for name in names), **settings)


@pytest.fixture(scope="module")
def report():
    return simulate(study_of(*REFERENCE, "best", runs=20_000, seed=7))


@pytest.mark.parametrize("name", REFERENCE)
def test_the_preset_gives_each_reference_loss(report, name):
    assert report.outcomes[name].loss == pytest.approx(REFERENCE[name][0], rel=0.015)
    assert report.outcomes[name].best_wins == pytest.approx(REFERENCE[name][1], abs=0.012)


def test_best_beats_blended_by_more_than_one_percent(report):
    assert report.outcomes["best"].loss < 0.99 * report.outcomes["blended"].loss
    assert not report.tied("best", "blended")


def test_among_equals_seed_one_averages_13th_under_blended_and_the_middle_by_lot(report):
    assert 14.5 - report.outcomes["blended"].seed_bias == pytest.approx(13.0, abs=0.25)
    by_lot = Study(STUDY_28, (FORMATS["swiss"].changed(ties="lot"),), runs=20_000)
    assert simulate(by_lot).outcomes["swiss"].seed_bias == pytest.approx(0, abs=0.15)


def test_the_matrix_gives_each_player_one_place_and_each_place_one_player(report):
    outcome = report.outcomes["winner-takes-all"]
    assert outcome.finishes.sum(axis=0) == pytest.approx(np.ones(28))
    assert outcome.finishes.sum(axis=1) == pytest.approx(np.ones(28))
    assert outcome.finishes[0, :4].sum() == pytest.approx(outcome.best_top4)
    assert outcome.finishes[0, 3:5] == pytest.approx([0.009, 0.021], abs=0.004)


def test_standard_errors_match_the_scatter_between_seeds():
    reports = [
        simulate(study_of("swiss", "swiss-sos", runs=100, seed=seed), with_bias=False)
        for seed in range(120)
    ]
    own = [(r.outcomes["swiss"].loss, r.outcomes["swiss"].loss_se) for r in reports]
    paired = [r.difference("swiss", "swiss-sos") for r in reports]
    for figures, errors in (np.transpose(own), np.transpose(paired)):
        assert errors.mean() == pytest.approx(figures.std(), rel=0.2)


def test_a_formats_figures_do_not_depend_on_its_company():
    alone = simulate(study_of("swiss", runs=300)).outcomes["swiss"]
    together = simulate(study_of("blended", "swiss", runs=300)).outcomes["swiss"]
    assert (alone.loss, alone.seed_bias) == (together.loss, together.seed_bias)


def test_the_same_format_under_two_names_is_a_tie():
    twins = (FORMATS["swiss"], FORMATS["swiss"].changed(name="twin"))
    assert simulate(Study(STUDY_28, twins, runs=50)).tied("swiss", "twin")


@pytest.mark.parametrize(
    "name", ["winner-takes-all", "random-tables", "swiss", "swiss-sos", "seeded-swiss", "by-hand"]
)
def test_the_batch_ends_in_the_same_orders_as_a_plain_loop(name):
    luck = Luck(STUDY_28, seed=3, tournaments=25)
    for number, order in enumerate(play(Plan(FORMATS[name], 4, 4), luck)):
        assert order.tolist() == plain_tournament(
            FORMATS[name],
            28,
            4,
            lambda r, seed, t=number: luck.scores(r)[t, seed],
            lambda r, seeds, t=number: sorted(seeds, key=luck.lots(r, True)[t].__getitem__),
        )


@pytest.mark.parametrize(("players", "size", "rounds"), [(16, 4, 5), (13, 2, 3), (23, 7, 3)])
def test_a_chunk_of_one_follows_the_first_simulated_tournament(players, size, rounds):
    field = normal_field(players)
    for format in formats_that_fit(players, size, rounds):
        plan = Plan(format.changed(ties="lot"), size, rounds)
        traced, state = trace(plan, field, seed=5), start(plan, draw_lots(5, 0, players))
        for number, scores in enumerate(traced.scores, 1):
            seating = seat(state, plan, draw_lots(5, number, players), steps=traced.steps)
            state = update(state, plan, seating, scores)
        assert rank(state, plan)[0].tolist() == play(plan, Luck(field, 5, 9))[0].tolist()


@pytest.mark.parametrize(("players", "size"), [(4, 4), (4, 5), (5, 4), (9, 8), (511, 2), (512, 7)])
def test_every_format_that_fits_beats_chance_at_any_size(players, size):
    formats = formats_that_fit(players, size, 3)
    study = Study(normal_field(players), formats, size, 3, runs=2 if players > 500 else 200)
    for outcome in simulate(study, with_bias=False).ranked:
        assert 0 < outcome.loss < (70 if outcome.plan.format.seating else 130)


@given(st.lists(st.floats(0, 3000), min_size=4, max_size=30, unique_by=round), st.randoms())
def test_loss_is_the_weight_of_the_pairs_in_the_wrong_order(skills, luck):
    skills = sorted(skills, reverse=True)
    places = luck.sample(range(len(skills)), len(skills))
    found = loss(np.array(skills), np.array([places, sorted(places), sorted(places)[::-1]]))
    assert found == pytest.approx([plain_loss(skills, places), 0, 200], abs=1e-9)


def test_swapping_equal_players_changes_no_loss_even_across_fourth_place():
    found = loss(np.array([9, 8, 7, 5, 5, 1.0]), np.array([[0, 1, 2, 5, 3, 4], [0, 1, 2, 3, 5, 4]]))
    assert found[0] == pytest.approx(found[1])


def test_seeds_are_the_true_order_without_noise_and_drawn_afresh_with_it():
    assert (Luck(replace(STUDY_28, seed_noise=0), 0, 3).seeds == np.arange(28)).all()
    assert len({tuple(seeds) for seeds in Luck(STUDY_28, 0, 3).seeds}) == 3


def test_sorting_28_players_takes_4_rounds_at_tables_of_four_and_10_at_tables_of_two():
    assert (sorting_bound(28, 4), sorting_bound(28, 2)) == (4, 10)


def test_a_default_study_of_a_huge_event_is_cut_to_its_budget():
    study = Study(normal_field(512), formats_that_fit(512, 4, 6), rounds=6)
    assert study.sized_for(8).work < 12 < study.work


@pytest.mark.parametrize("skills", [(1, 1, 1, 1), (1, 2, 3), (1, 2, 3, float("nan"))])
def test_a_field_with_no_order_to_find_is_refused(skills):
    with pytest.raises(Refusal):
        Field("odd", skills)
