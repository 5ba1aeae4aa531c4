"""The rating update against numerical integration. All figures are in spreads."""

from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import erfcx

from ladder.tournament.beliefs import Belief, evidence
from ladder.tournament.ranking import rank, ranking_figures
from ladder.tournament.state import update
from ladder.tournament.tables import Seating
from ladder.tournament.truncation import truncated_mean
from tests.ladder.tournament.playing import after, fresh, plan_of

TOLERANCE = 0.002


def updated(means, sds, tied=None):
    precision = np.array(sds, float)[:, None] ** -2
    before = Belief(precision, precision * np.array(means)[:, None])
    belief = before + evidence(before, None if tied is None else np.array(tied)[:, None])
    return belief.mean[:, 0], belief.sd[:, 0]


def exact_posterior(means, sds):
    """Each skill's true posterior mean and SD, integrating over the ordered performances."""
    x = np.linspace(-25, 25, 20_001)
    density = [np.exp(-((x - m) ** 2) / (2 * (s * s + 1))) for m, s in zip(means, sds, strict=True)]
    result = []
    for place, (mean, sd) in enumerate(zip(means, sds, strict=True)):
        above, below = np.ones_like(x), np.ones_like(x)
        for better in density[:place]:
            above = np.cumsum((better * above)[::-1])[::-1] - better * above / 2
        for worse in density[:place:-1]:
            below = np.cumsum(worse * below) - worse * below / 2
        weights = density[place] * above * below
        centre = np.average(x, weights=weights)
        scatter, share = np.average((x - centre) ** 2, weights=weights), sd**2 / (sd**2 + 1)
        result.append((mean + share * (centre - mean), (share + share**2 * scatter) ** 0.5))
    return np.transpose(result)


def propagated(means, sds):
    """The same approximation reached another way: one joint Gaussian, moments by quadrature."""
    players = len(means)
    gaps = np.eye(players)[:-1] - np.eye(players)[1:]
    variance = np.array(sds) ** 2 + 1
    tau, nu = np.zeros((2, players - 1))
    for step in range(12 * players):
        cov = np.linalg.inv(np.diag(1 / variance) + gaps.T * tau @ gaps)
        mean = cov @ (means / variance + gaps.T @ nu)
        k = step % (players - 1)
        gap_var = gaps[k] @ cov @ gaps[k]
        cavity_tau, cavity_nu = 1 / gap_var - tau[k], gaps[k] @ mean / gap_var - nu[k]
        reach = max(cavity_nu / cavity_tau, 0) + 8 / cavity_tau**0.5
        x = (np.arange(3000) + 0.5) * reach / 3000
        weights = np.exp(cavity_nu * x - cavity_tau * x * x / 2)
        centre = np.average(x, weights=weights)
        scatter = np.average((x - centre) ** 2, weights=weights)
        tau[k], nu[k] = 1 / scatter - cavity_tau, centre / scatter - cavity_nu
    share = 1 - 1 / variance
    return means + share * (mean - means), np.sqrt(share + share**2 * np.diag(cov))


def tables(most):
    player = st.tuples(st.floats(-3, 3), st.floats(0.4, 2))
    return st.lists(player, min_size=2, max_size=most).map(np.transpose)


@given(tables(2))
def test_a_game_of_two_gives_the_exact_posterior(table):
    assert np.array(updated(*table)) == pytest.approx(exact_posterior(*table), abs=1e-4)


@given(tables(8))
def test_any_table_agrees_with_propagation_by_quadrature(table):
    assert np.array(updated(*table)) == pytest.approx(np.array(propagated(*table)), abs=TOLERANCE)


@pytest.mark.parametrize(
    ("means", "sd"), [([0, 0, 0, 0], 2), ([0, 0, 0], 2), ([2, 0.5, -0.5, -2], 1.4), ([0] * 7, 1.2)]
)
def test_new_ratings_agree_with_the_exact_posterior_means(means, sd):
    sds = [sd] * len(means)
    assert updated(means, sds)[0] == pytest.approx(exact_posterior(means, sds)[0], abs=TOLERANCE)


def test_the_stored_curve_is_within_a_millionth_of_the_exact_one():
    x = np.linspace(-80, 20, 100_003)
    exact = np.sqrt(2 / np.pi) / erfcx(-x / np.sqrt(2))
    assert abs(truncated_mean(x) - exact).max() < 1e-6


def test_a_huge_upset_stays_finite_and_moves_both_players():
    means, sds = updated([-60, 60], [0.5, 0.5])
    assert means == pytest.approx([-48, 48], abs=0.01)  # Both performed at 0, a fifth of the way.
    assert np.isfinite(sds).all()


def test_a_tie_is_two_equal_performances():
    # The gap of 2 has variance 4, of which each skill owns 1.
    means, sds = updated([1, -1], [1, 1], tied=[True])
    assert means == pytest.approx([0.5, -0.5])
    assert sds == pytest.approx([0.75**0.5] * 2)


def test_equals_who_tie_stay_equal_and_between_their_neighbours():
    plan = plan_of("rated-swiss", size=5)
    seating = Seating.of([[4, 3, 2, 1, 0]], byes=[5])
    state = update(fresh(plan, 6), plan, seating, np.array([[1, 5, 5, 9, 8, 0.0]]))
    mean = state.belief.mean[0]
    assert mean[3] > mean[4] > mean[1] == mean[2] > mean[0]
    assert (mean[5], state.belief.sd[0, 5]) == (0, 2)
    assert rank(state, plan).tolist() == [[3, 4, 5, 1, 2, 0]]


def test_best_gives_late_credit_for_beating_someone_who_proves_strong():
    rounds = [[0, 2], [1, 3]], [[3, 4], [5, 2]]
    for name, leader in [("blended", 0), ("best", 1)]:
        plan = plan_of(name, size=2, rounds=2)
        order = rank(after(plan, 6, *rounds), plan)[0]
        assert next(player for player in order if player < 2) == leader


def test_best_seeded_starts_each_seed_at_a_quarter_of_its_normal_score():
    plan = plan_of("best-seeded")
    scores = [0.25 * NormalDist().inv_cdf((28 - k + 0.625) / 28.25) for k in range(1, 29)]
    assert ranking_figures(fresh(plan, 28), plan)["rating"][0] == pytest.approx(scores)
