import polars as pl
import pytest
from scipy import stats

from ladder.rating.backtest import backtest
from ladder.rating.faction_form import edges_on
from ladder.rating.factions import faction_strength
from ladder.rating.models import MODELS
from tests.ladder.rating.leagues import RULES, day, event, generated_league, rate, rules

ADJUSTED = rules(factions={"adjust": True})
RED_ON_TOP = ["Red"] * 6 + ["Blue"] * 6 + [None]


@pytest.fixture(scope="module")
def planted():
    return generated_league(5, faction_edge=0.6)[0]


def test_strength_is_the_mean_finish_above_expectation():
    table = faction_strength(rate(event(13, factions=RED_ON_TOP)), RULES)
    assert table.select("faction", "results", "players").rows() == [("Red", 6, 6), ("Blue", 6, 6)]
    assert table["strength"].to_list() == pytest.approx([9.5 / 12 - 0.5, 3.5 / 12 - 0.5])


def test_only_the_chosen_period_counts():
    rows = [row for on in range(4) for row in event(13, on=on, factions=RED_ON_TOP)]
    assert faction_strength(rate(rows), RULES, day(1), day(2))["results"].to_list() == [12, 12]
    assert faction_strength(rate(rows), RULES, since=day(4)).is_empty()


def test_one_result_gets_an_interval_that_proves_nothing():
    table = faction_strength(rate(event(13, factions=["Rare"] + ["Common"] * 12)), RULES)
    rare = table.row(0, named=True)
    assert rare["low"] < 0 < rare["strength"] < rare["high"]


@pytest.mark.parametrize("own", [RULES, ADJUSTED])
def test_a_planted_advantage_is_recovered(planted, own):
    # Against the three quarters of opponents who lack it; two showings differ with a spread of 2.
    truth = 0.75 * (stats.norm.cdf(0.6 / 2) - 0.5)
    strong, *others = faction_strength(rate(planted, own), own).to_dicts()
    assert strong["faction"] == "Strong"
    assert 0 < strong["low"] < truth < strong["high"]
    assert all(other["high"] < strong["low"] for other in others)


def test_intervals_rarely_see_an_advantage_that_is_not_there():
    tables = [faction_strength(rate(generated_league(s, events=40)[0]), RULES) for s in range(15)]
    alarms = pl.concat(tables).filter((pl.col("low") > 0) | (pl.col("high") < 0))
    assert alarms.height <= 6  # 3 of the 60 are expected.


def test_the_adjustment_is_the_shrunk_mean_of_earlier_surprises():
    own = rules(factions={"adjust": True, "prior_results": 6, "half_life_days": 10})
    rated = rate(event(13, factions=RED_ON_TOP) + event(13, on=10, factions=RED_ON_TOP), own)
    assert rated.filter(date=day(0))["faction_edge"].to_list() == [0] * 13
    points = (9.5 / 12 - 0.5) * 868.589
    later = rated.filter(date=day(10))["faction_edge"]
    assert (later[0], later[-1]) == pytest.approx((points * 3 / (3 + 6), 0))


@pytest.mark.parametrize("model", MODELS)
def test_the_backtest_sees_that_allowing_for_a_real_advantage_helps(planted, model):
    replays = {"off": rate(planted, RULES, model), "on": rate(planted, ADJUSTED, model)}
    off, on = backtest(replays).summary.to_dicts()
    assert off["accuracy_with_factions"] is None
    assert on["accuracy_with_factions"] > off["pair_accuracy"] + 0.005
    assert on["percentile_error"] < off["percentile_error"]


@pytest.mark.parametrize("half_life", [0, 60])
def test_a_forecasts_edges_are_those_that_the_next_event_is_rated_with(half_life):
    own = rules(factions={"adjust": True, "half_life_days": half_life, "prior_results": 10})
    rated = rate(generated_league(2, events=10, faction_edge=1)[0], own)
    last = rated["date"].max()
    used = dict(rated.filter(date=last).select("faction", "faction_edge").rows())
    assert edges_on(rated.filter(pl.col("date") < last), last, own) == pytest.approx(used)
