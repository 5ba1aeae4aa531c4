from datetime import date

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder.rating.calculator import place_values
from ladder.rating.classic import expected_percentile, points_earned
from ladder.rating.loop import replay
from ladder.rating.ranking import ladder_on
from tests import reference
from tests.benchmarks.history import read_history
from tests.ladder.rating.leagues import RULES, day, event, ladder, leagues, names, rate, rules

PARTS = ("rating_before", "field_strength", "expected", "actual", "multiplier", "delta")


def assert_agrees(rated, expected):
    assert rated.height == len(expected)
    for column in (*PARTS, "rating_after"):
        for *key, value in rated.select("event", "date", "player", column).rows():
            assert abs(value - expected[tuple(key)][column]) < 1e-9, (column, key)


@pytest.mark.parametrize(
    ("rating", "field", "expected", "within"),
    [
        (1000, 1000, 0.5, 0),
        (1000, 1134, 0.35, 0.005),
        (1500, 1040, 0.893, 0.0005),
        (1400, 1040, 0.840, 0.0005),
        (1300, 1040, 0.768, 0.0005),
        (800, 1040, 0.249, 0.0005),
    ],
)
def test_the_expected_percentile_follows_the_lead_over_the_field(rating, field, expected, within):
    assert place_values(rating, field, 32, 5, RULES)["expected"][0] == pytest.approx(
        expected, abs=within
    )


@pytest.mark.parametrize(
    ("players", "rounds", "gain"),
    [
        (32, 5, 93.75),
        (31, 5, 75),
        (24, 5, 75),
        (23, 5, 37.5),
        (12, 5, 37.5),
        (12, 3, 22.5),
        (32, 4, 56.25),
        (32, 9, 93.75),
    ],
)
def test_a_win_among_newcomers_depends_on_size_and_rounds(players, rounds, gain):
    rated = rate(event(players, rounds=rounds))
    assert rated["expected"].to_list() == [0.5] * players
    assert rated["delta"][0] == pytest.approx(gain)
    assert rated["delta"][-1] == pytest.approx(-gain)


def test_an_event_of_eleven_is_not_rated():
    assert rate(event(11)).is_empty()


def test_always_finishing_in_the_top_tenth_levels_off_near_1500():
    rating, after = pl.Series([1000.0]), {}
    multiplier = rate(event(32))["multiplier"].head(1)
    for number in range(1, 61):
        expected = expected_percentile(rating, pl.Series([1040.0]), RULES.classic)
        rating += points_earned(pl.Series([0.9]), expected, multiplier, RULES.classic)
        after[number] = round(rating.item())
    assert (after[7], after[10], after[60]) == (1329, 1383, 1515)


@pytest.mark.parametrize("places", [[1, 2, 2, 2, *range(5, 13)], [1, 2, 2, 2, *range(3, 11)]])
def test_three_tied_for_second_finish_as_third_however_the_rest_are_numbered(places):
    rated = rate(event(12, places=places))
    assert rated["mid_rank"].to_list() == [1, 3, 3, 3, *range(5, 13)]
    assert rated["actual"][1] == pytest.approx(9 / 11)


def test_two_events_on_one_date_both_start_from_that_morning_and_add_up():
    rows = event(["Ada", *names(31)], name="A") + event(["Ada", *names(23, "q")], name="B")
    ada = rate(rows).filter(player="Ada")
    assert ada["rating_before"].to_list() == [1000, 1000]
    assert ada["delta"].to_list() == pytest.approx([93.75, 75])
    assert ada["rating_after"].to_list() == pytest.approx([1168.75, 1168.75])


def test_every_number_is_a_setting():
    own = rules(
        classic={
            "start": 1500,
            "scale": 400,
            "k": 10,
            "acceleration": 2,
            "sizes": [{"players": 3, "multiplier": 3}, {"players": 2, "multiplier": 5}],
            "full_rounds": 7,
            "short_multiplier": 0.25,
        }
    )
    rated = rate(event(2, rounds=6) + event(3, rounds=7, on=1), own)
    assert rated["rating_after"][0] == pytest.approx(1500 + 10 * 0.5 * 5 * 0.25 * 2)
    assert rated["delta"][2] == pytest.approx(10 * (1 - 1 / (1 + 10 ** (-12.5 / 400))) * 3 * 2)


def test_a_gain_halves_in_one_half_life_and_the_faded_rating_is_what_plays():
    fading = rules(classic={"half_life_days": 100})
    assert ladder(event(32), 200, fading)["p00000"]["rating"] == pytest.approx(1000 + 93.75 / 4)
    second = rate(event(32) + event(32, on=100), fading).filter(date=day(100))
    assert second["rating_before"][0] == pytest.approx(1000 + 93.75 / 2)


@given(leagues(), st.sampled_from([0, 30, 365]))
def test_any_league_agrees_with_the_plain_python_ladder(rows, half_life):
    own = rules(classic={"half_life_days": half_life})
    assert_agrees(rate(rows, own), reference.classic_results(rows, half_life))
    ratings = {player: row["rating"] for player, row in ladder(rows, 100, own).items()}
    assert ratings == pytest.approx(reference.classic_ratings(rows, day(100), half_life), abs=1e-9)


@pytest.mark.parametrize("name", ["ninth_age", "netrunner", "xwing", "f1"])
def test_real_histories_agree_with_the_plain_python_ladder(histories, name):
    history = read_history(histories / f"{name}.csv")
    rows = reference.read_history(histories / f"{name}.csv")
    labels = history.select("event_no", "player_no", "event", "player")
    rated = replay(history, RULES).join(labels, ["event_no", "player_no"])
    assert_agrees(rated, reference.classic_results(rows))
    table = ladder_on(rated, date(2100, 1, 1), RULES).join(labels.unique("player_no"), "player_no")
    ratings = dict(table.select("player", "rating").rows())
    assert ratings == pytest.approx(reference.classic_ratings(rows), abs=1e-9)
