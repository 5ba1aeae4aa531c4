import polars as pl
import pytest

from ladder.rating.ranking import ranks
from tests.ladder.rating.leagues import day, event, ladder, names, rules

WINNER = "p00000"


def test_a_player_is_ranked_on_day_720_and_not_on_day_721():
    last_day, day_after = (ladder(event(32), as_of)[WINNER] for as_of in (720, 721))
    assert (last_day["rank"], last_day["active"], last_day["active_until"]) == (1, True, day(720))
    assert (day_after["rank"], day_after["active"]) == (None, False)
    assert day_after["rating"] == 1093.75


def test_one_event_brings_a_player_back_with_all_their_history():
    back = ladder(event(32) + event([WINNER, *names(11, "q")], on=2000), 2000)[WINNER]
    assert (back["rank"], back["events"], back["last_played"]) == (1, 2, day(2000))
    assert back["rating"] - back["movement"] == pytest.approx(1093.75)


def test_an_unrated_event_is_not_activity():
    row = ladder(event(32) + event(11, on=700), 721)[WINNER]
    assert (row["active"], row["events"], row["last_played"]) == (False, 1, day(0))


def test_events_after_the_date_are_ignored():
    rows = event(12, on=5) + event(32, on=6)
    assert ladder(rows, 5) == ladder(event(12, on=5), 5)
    assert ladder(rows, 4) == {}


def test_inactive_players_follow_the_ranking_by_rating():
    rows = event(names(32, "old")[::-1]) + event(names(12, "new"), on=800)
    assert list(ladder(rows, 800)) == names(12, "new") + names(32, "old")[::-1]


def test_equal_ratings_share_a_rank_and_the_next_is_skipped():
    table = ladder(event(12, places=[1, 2, 2, *range(4, 13)]), 0)
    assert [row["rank"] for row in table.values()][:5] == [1, 2, 2, 4, 5]


def test_ratings_within_a_billionth_are_equal():
    table = pl.DataFrame({"player_no": range(4), "rating": [7.0, 7 + 5e-10, 7 - 2e-9, 8.0]})
    assert ranks(table, "rating").sort("player_no")["rank"].to_list() == [2, 2, 4, 1]


def test_a_rating_is_provisional_until_the_third_event():
    rows = [row for on in range(3) for row in event(12, on=on)]
    assert [ladder(rows, on)[WINNER]["provisional"] for on in range(3)] == [True, True, False]


@pytest.mark.parametrize(
    ("tiers", "tier"), [([1100], None), ([1093.75, 1050, 1100], 1093.75), ([], None)]
)
def test_the_tier_is_the_highest_one_reached(tiers, tier):
    assert ladder(event(32), 0, rules(ranking={"tiers": tiers}))[WINNER]["tier"] == tier


def test_the_peak_outlasts_a_bad_day_and_movement_shows_it():
    row = ladder(event(32) + event(names(32)[::-1], on=1), 1)[WINNER]
    loss = 187.5 / (1 + 10 ** (-93.75 / 500))
    assert (row["peak"], row["movement"]) == pytest.approx((1093.75, -loss))
