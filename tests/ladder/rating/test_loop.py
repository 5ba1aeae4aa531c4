"""What holds for every model."""

import subprocess
import sys

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from ladder.errors import Refusal
from ladder.rating.loop import replay
from ladder.rating.models import MODELS
from ladder.rating.ranking import ladder_on
from tests.ladder.rating.leagues import (
    RULES,
    day,
    event,
    ladder,
    leagues,
    names,
    rate,
    results,
    rules,
    standings,
)

every_model = pytest.mark.parametrize("model", MODELS)
ALL_OPTIONS = rules(
    skill={"floor": 1.3},
    classic={"half_life_days": 90},
    factions={"adjust": True, "prior_results": 5},
)
any_rules = st.sampled_from([RULES, ALL_OPTIONS])
few = settings(max_examples=15)


@every_model
@few
@given(leagues(), any_rules, st.integers(0, 99))
def test_row_order_changes_nothing(model, rows, own, seed):
    history = results(rows)
    shuffled = history.sample(fraction=1, shuffle=True, seed=seed)
    assert replay(shuffled, own, model).equals(replay(history, own, model))


@every_model
@few
@given(leagues(), any_rules)
def test_the_order_of_events_within_a_date_changes_nothing(model, rows, own):
    backwards = [{**row, "event": f"E{9 - int(row['event'][1:])}"} for row in rows]
    one, other = ladder(rows, 400, own, model), ladder(backwards, 400, own, model)
    assert list(one) == list(other)
    for player, row in one.items():
        assert other[player]["rating"] == pytest.approx(row["rating"], abs=1e-9)


@every_model
@few
@given(standings(smallest=12))
def test_from_equal_ratings_a_better_place_earns_more_and_tied_players_the_same(model, rows):
    steps = rate(rows, model=model).select(pl.col("place", "delta").diff()).drop_nulls()
    for places_lower, change in steps.rows():
        assert change < 0 if places_lower else change == 0


@every_model
@few
@given(leagues(), standings(smallest=12, on=40, name="Changed"), any_rules)
def test_changing_later_results_leaves_every_earlier_prediction_as_it_was(model, rows, extra, own):
    changed = [{**r, "place": 99 - r["place"]} if r["date"] >= day(40) else r for r in rows]

    def predictions(rows):
        rated = rate(rows, own, model).filter(
            pl.col("date") <= day(40), pl.col("event") != "Changed"
        )
        return rated.select("event", "player", "rating_before", "expected").sort("event", "player")

    assert_frame_equal(predictions(changed + extra), predictions(rows), rel_tol=0, abs_tol=1e-9)


@every_model
@few
@given(leagues())
def test_with_no_new_results_no_rating_moves(model, rows):
    def ratings(as_of):
        return {name: row["rating"] for name, row in ladder(rows, as_of, model=model).items()}

    assert ratings(400) == ratings(401) == ratings(4000)


@every_model
@few
@given(leagues(), any_rules)
def test_a_dates_deltas_add_up_to_its_change(model, rows, own):
    rated = rate(rows, own, model)
    change = pl.col("rating_after") - pl.col("rating_before")
    gap = change - pl.sum("delta").over("player", "date")
    assert rated.select((gap.abs() < 1e-9).all()).item()


@every_model
def test_an_event_of_5000_gives_finite_ratings_in_finishing_order(model):
    after = rate(event(5000), model=model)["rating_after"]
    assert after.is_sorted(descending=True)
    assert after.n_unique() == 5000
    assert 600 < after.min() < 1000 < after.max() < 1450
    assert after.mean() == pytest.approx(1000, abs=35)


@every_model
def test_when_everyone_ties_equals_stay_equal_and_the_rest_draw_closer(model):
    tie = event(32, places=[1] * 32, on=1)
    among_newcomers = rate(tie, model=model)["rating_after"]
    assert among_newcomers.n_unique() == 1
    assert among_newcomers[0] == pytest.approx(1000, abs=35)

    tied = rate(event(32) + tie, model=model).filter(date=day(1))
    assert tied["rating_after"].is_sorted(descending=True)
    assert 0 < tied["rating_after"].std() < tied["rating_before"].std()


@every_model
@pytest.mark.parametrize("own", [RULES, ALL_OPTIONS])
@pytest.mark.parametrize("rows", [[], event(1), event(11)])
def test_nothing_to_rate_gives_empty_tables_with_the_usual_columns(model, own, rows):
    empty, usual = (replay(results(r), own, model) for r in (rows, event(12)))
    assert empty.is_empty()
    assert empty.schema == usual.schema
    assert (
        ladder_on(empty, day(0), own, model).schema == ladder_on(usual, day(0), own, model).schema
    )


@every_model
@pytest.mark.filterwarnings("error")
def test_extreme_settings_still_give_finite_numbers(model):
    wild = rules(
        classic={"scale": 1, "k": 1e6, "acceleration": 1e6, "half_life_days": 1e-3},
        skill={"spread": 1e6, "luck": 1, "drift": 0},
        factions={"adjust": True, "prior_results": 1, "half_life_days": 1e-3},
    )
    rows = event(40, factions=["Red", "Blue"] * 20) + event(names(40)[::-1], on=900)
    numbers = rate(rows, wild, model).select(pl.selectors.float())
    assert all(numbers.select(pl.all().is_finite().all()).row(0))


def test_an_unknown_model_is_refused_with_the_choices():
    with pytest.raises(Refusal, match=r"elo.*classic and skill"):
        replay(results(event(12)), RULES, "elo")


def test_importing_the_ladder_loads_no_heavy_library():
    code = "import sys, ladder.rating; print({'numpy', 'scipy', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
