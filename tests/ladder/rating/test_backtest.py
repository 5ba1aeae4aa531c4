from itertools import combinations
from statistics import fmean

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from ladder.rating.backtest import accuracy, backtest, paired_gain, scoring_starts
from ladder.rating.loop import replay
from ladder.rating.models import MODELS
from ladder.rating.pairs import pair_accuracy_by_event
from tests import reference_skill
from tests.benchmarks.history import read_history
from tests.ladder.rating.leagues import NEW, day, event, generated_league, names, rate


def summary(rows):
    return backtest({"classic": rate(rows)}).summary.row(0, named=True)


def scores(accuracies, players=10):
    return pl.DataFrame({"accuracy": accuracies, "players": players}).with_row_index("event_no")


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 9), st.integers(0, 20)), max_size=80))
def test_counting_agrees_with_looking_at_every_pair(rows):
    marks = {}
    for (event_a, place_a, rating_a), (event_b, place_b, rating_b) in combinations(sorted(rows), 2):
        if event_a == event_b and place_a != place_b:
            marks.setdefault(event_a, []).append((rating_a > rating_b) + (rating_a == rating_b) / 2)
    schema = {"event_no": pl.UInt32, "place": pl.Int32, "rating": pl.Float64}
    counted = pair_accuracy_by_event(pl.DataFrame(rows, schema, orient="row"))
    assert dict(counted.select("event_no", "accuracy").rows()) == pytest.approx(
        {number: fmean(own) for number, own in marks.items()}
    )


def test_an_event_of_100000_is_scored_as_kendall_would():
    places = pl.int_range(100_000, eager=True)
    ratings = -(places + places.shuffle(seed=1) * 1.000001)
    counted = pair_accuracy_by_event(
        pl.DataFrame({"event_no": 0, "place": places, "rating": ratings})
    )
    tau = stats.kendalltau(places, -ratings).statistic
    assert counted["accuracy"].item() == pytest.approx((1 + tau) / 2)


def test_events_are_weighted_by_their_players_with_an_earlier_event():
    repeated = event([*names(24), *names(30, "new")], on=1)
    upside_down = event(names(12)[::-1], on=2)
    row = summary(event(24) + repeated + upside_down)
    assert (row["pair_accuracy"], row["events"]) == (pytest.approx(24 / 36), 2)


def test_an_event_earlier_on_the_same_date_is_not_an_earlier_event():
    row = summary(event(12, name="A") + event(12, name="B"))
    assert (row["pair_accuracy"], row["low"], row["events"]) == (None, None, 0)


@pytest.mark.parametrize(("events", "first"), [(4, 0), (5, 1), (14, 2), (15, 3)])
def test_the_first_fifth_of_the_events_is_not_scored(events, first):
    assert scoring_starts(rate([r for on in range(events) for r in event(12, on=on)])) == day(first)


def test_the_interval_of_equal_events_is_students():
    sample = [0.5, 0.62, 0.7, 0.55, 0.81]
    expected = stats.ttest_1samp(sample, 0).confidence_interval()
    assert accuracy(scores(sample)) == pytest.approx((fmean(sample), *expected))


def test_a_steady_gain_is_certain_however_much_events_vary():
    gain = paired_gain(scores([0.41, 0.61, 0.81]), scores([0.4, 0.6, 0.8]))
    assert gain == pytest.approx((0.01, 0.01, 0.01))


def test_calibration_compares_expected_with_actual_percentiles():
    row = summary(event(13))
    assert row["percentile_error"] == pytest.approx(fmean(abs(n / 12 - 0.5) for n in range(13)))
    assert row["calibration_error"] == pytest.approx(0)


def test_on_a_generated_league_the_skill_model_predicts_well_and_is_calibrated():
    rows, _ = generated_league(4)
    test = backtest({model: rate(rows, model=model) for model in MODELS})
    skill = test.summary.row(1, named=True)
    # Knowing the true skills would order three pairs in four.
    assert 0.65 < skill["low"] < skill["pair_accuracy"] < skill["high"] < 0.75
    assert skill["compared_with"] == "classic"
    assert skill["calibration_error"] < 0.03
    assert test.calibration.filter(model="skill")["results"].sum() == sum(
        row["date"] >= day(7 * 24) for row in rows
    )


@pytest.mark.parametrize(
    ("name", "classic"),
    [("ninth_age", 66.18), ("netrunner", 60.93), ("xwing", 61.69), ("f1", 66.06)],
)
def test_real_histories_give_the_known_classic_figure_and_a_plain_skill_models(
    histories, name, classic
):
    history = read_history(histories / f"{name}.csv")
    table = backtest({model: replay(history, NEW, model) for model in MODELS}).summary
    _, mornings = reference_skill.skill_history(history.to_dicts(), **reference_skill.NEW_LEAGUE)
    skill = reference_skill.pair_accuracy(mornings, since=mornings[len(mornings) // 5][0])
    assert 100 * table["pair_accuracy"][0] == pytest.approx(classic, abs=0.01)
    assert table["pair_accuracy"][1] == pytest.approx(skill, abs=1e-9)
