import math
from collections import defaultdict
from statistics import NormalDist, fmean

import pytest
from hypothesis import given

from tests.ladder.rating.leagues import (
    UNCHANGING,
    coverage,
    event,
    ladder,
    leagues,
    names,
    rate,
)


def plain_skill(rows):
    """docs/rating.md, line by line, for players with at most one event a date."""
    rating, variance = defaultdict(lambda: 1000), defaultdict(lambda: 160**2)
    played, last, events = defaultdict(int), {}, defaultdict(dict)
    for row in rows:
        events[row["date"]][row["player"]] = row["place"]
    for on, places in sorted(events.items()):
        n = len(places)
        if n < 12:
            continue
        newcomers = sum(not played[player] for player in places)
        surprise, say = {}, {}
        for player, place in places.items():
            variance[player] += 80**2 * (on - last.get(player, on)).days / 365.25
            beaten = sum((other > place) + (other == place) / 2 for other in places.values())
            showing = math.hypot(160, 196) * NormalDist().inv_cdf(beaten / n)
            surprise[player] = showing - rating[player]
            say[player] = 1 / (variance[player] + 196**2 + (not played[player]) * newcomers * 88**2)
        level = fmean(surprise.values(), say.values())
        for player in places:
            played[player], last[player] = played[player] + 1, on
            gain = variance[player] / (variance[player] + 196**2)
            rating[player] += gain * (surprise[player] - level) + 32 / played[player]
            variance[player] *= 1 - gain
    return rating


@given(leagues())
def test_the_model_is_the_one_that_the_docs_describe(rows):
    event_of_date = {row["date"]: row["event"] for row in rows}
    rows = [row for row in rows if event_of_date[row["date"]] == row["event"]]
    ratings = {name: row["rating"] for name, row in ladder(rows, 400, model="skill").items()}
    assert ratings == pytest.approx(plain_skill(rows), abs=1e-9)


def test_uncertainty_shrinks_with_play_and_grows_with_rest():
    after_one = (1 / 160**2 + 1 / 196**2) ** -0.5
    assert ladder(event(12), 0, model="skill")["p00000"]["uncertainty"] == pytest.approx(after_one)
    four_years_on = ladder(event(12), 1461, model="skill")["p00000"]["uncertainty"]
    assert four_years_on == pytest.approx(math.hypot(after_one, 2 * 80))


def test_two_events_on_one_date_are_two_looks():
    twice = ladder(event(13, name="A") + event(13, name="B"), 0, model="skill")["p00006"]
    assert twice["uncertainty"] == pytest.approx((1 / 160**2 + 2 / 196**2) ** -0.5)
    assert twice["rating"] == pytest.approx(1000 + 2 * 32 / 1.5)


def test_the_same_place_is_worth_more_against_stronger_players():
    def newcomer_wins_against(others):
        rated = rate(event(24) + event(["Ada", *others], on=1), model="skill")
        return rated.filter(player="Ada")["delta"].item()

    assert newcomer_wins_against(names(24)[:12]) > newcomer_wins_against(names(24)[12:])


@pytest.mark.parametrize(("seed", "players"), [(1, 300), (2, 1000), (3, 3000)])
def test_90_percent_intervals_cover_the_true_skill_85_to_95_percent_of_the_time(seed, players):
    assert 0.85 <= coverage(seed, players, changing=True) <= 0.95


def test_where_skill_never_changes_intervals_are_too_wide_until_the_settings_say_so():
    assert coverage(1, 1000, changing=False) > 0.9
    assert 0.85 <= coverage(1, 1000, changing=False, rules=UNCHANGING) <= 0.95
