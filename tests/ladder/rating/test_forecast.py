import numpy as np
import polars as pl
import pytest
from scipy import stats

from ladder.rating.calculator import place_values, stakes
from ladder.rating.chances import place_chances
from ladder.rating.forecast import forecast
from ladder.rating.models import MODELS
from ladder.rating.ranking import ladder_on
from tests.ladder.rating.leagues import RULES, day, event, names, rate

PAST = event(32) + event(names(32)[::2], on=1)


def predict(entrants, rounds=5):
    ladders = [ladder_on(rate(PAST, model=model), day(2), RULES, model) for model in MODELS]
    numbers = [int(name[1:]) if name in names(32) else None for name in entrants]
    table = pl.DataFrame({"player": entrants, "player_no": pl.Series(numbers, dtype=pl.UInt32)})
    return forecast(table, *ladders, rounds, RULES)


def replayed(player, place, entrants, rounds):
    """The result that a real event would give."""
    order = [name for name in entrants if name != player]
    order.insert(place - 1, player)
    rated = rate(PAST + event(order, on=2, rounds=rounds))
    return rated.filter(player=player, date=day(2)).row(0, named=True)


@pytest.mark.parametrize("player", ["p00000", "p00021", "Stranger"])
def test_the_break_even_place_is_the_last_that_a_real_event_would_reward(player):
    entrants = [*names(25), "Stranger"]
    row = predict(entrants, rounds=3).filter(player=player).row(0, named=True)
    first, even, below, last = (
        replayed(player, place, entrants, 3)["delta"]
        for place in (1, row["break_even_place"], row["break_even_place"] + 1, 26)
    )
    assert even > 0 >= below
    assert (row["if_first"], row["if_last"]) == pytest.approx((first, last))
    assert row["newcomer"] == (player == "Stranger")


def test_the_calculator_gives_what_a_real_event_would():
    real = replayed("p00004", 7, names(24), 5)
    made_up = place_values(real["rating_before"], real["field_strength"], 24, 5, RULES)
    assert made_up.filter(place=7).select("delta", "rating_after").row(0) == pytest.approx(
        (real["delta"], real["rating_after"])
    )


def test_the_middle_of_an_even_field_gains_nothing_so_is_not_break_even():
    row = stakes(pl.Series([1000.0]), 1000, 13, 5, RULES).row(0, named=True)
    assert (row["expected_place"], row["break_even_place"]) == (7, 6)


@pytest.mark.parametrize("size", [2, 8, 40, 2000])
def test_newcomers_have_equal_chances(size):
    table = predict(names(size, "new"))
    assert table["win_chance"].to_list() == pytest.approx([1 / size] * size, abs=1e-6)
    assert table["top8_chance"].to_list() == pytest.approx([min(1, 8 / size)] * size, abs=1e-6)
    assert table["player"].to_list() == names(size, "new")


def test_the_favourite_comes_first_and_the_chances_add_up():
    table = predict(names(32)[::-1])
    assert table["player"][0] == "p00000"
    assert (table["win_chance"].sum(), table["top8_chance"].sum()) == pytest.approx((1, 8))


def test_a_duel_is_decided_by_the_normal_curve():
    chances = place_chances(np.array([1200.0, 1000.0]), np.array([300.0, 400.0]), 1)
    assert chances[0, 0] == pytest.approx(stats.norm.cdf(200 / 500), abs=1e-6)


def test_the_chances_are_those_of_playing_the_event_many_times():
    rng = np.random.default_rng(0)
    ratings, spreads = rng.normal(1000, 200, 20), rng.uniform(200, 350, 20)
    places = (-rng.normal(ratings, spreads, (50_000, 20))).argsort(axis=1).argsort(axis=1)
    counted = (places[:, :, None] <= np.arange(8)).mean(axis=0)
    assert place_chances(ratings, spreads, 8) == pytest.approx(counted, abs=0.01)


def test_an_event_too_small_to_rate_has_chances_but_no_stakes():
    table = predict(names(11))
    assert table["win_chance"].sum() == pytest.approx(1)
    assert table["break_even_place"].null_count() == 11
    assert table.schema == predict(names(12)).schema
    assert place_values(1000, 1000, 11, 5, RULES).is_empty()
